//! The tokens of DOT.

use crate::read::bytes::Text;
use crate::read::formats::{cut_off, peek_past_comments, set};
use crate::read::report::quoted;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// A name or a number, which may be a keyword.
    Word,
    Quoted,
    Html,
    /// `--` or `->`.
    Link,
    Mark(u8),
    End,
}

/// Holds one token, whose text is in `value`.
pub struct Lexer<'a, 'b> {
    pub text: &'a mut Text<'b>,
    pub token: Token,
    pub value: Vec<u8>,
}

fn in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | 0x80..)
}

impl Lexer<'_, '_> {
    pub fn is_id(&self) -> bool {
        matches!(self.token, Token::Word | Token::Quoted | Token::Html)
    }

    pub fn is_keyword(&self, keyword: &str) -> bool {
        self.token == Token::Word && self.value.eq_ignore_ascii_case(keyword.as_bytes())
    }

    /// Moves on if the token is this mark.
    pub fn skip(&mut self, mark: u8) -> Result<bool> {
        let found = self.token == Token::Mark(mark);
        if found { self.step().map(|()| true) } else { Ok(false) }
    }

    /// Swaps the id's text into `id`, and moves on.
    pub fn take_id(&mut self, id: &mut Vec<u8>) -> Result<()> {
        if !self.is_id() {
            return Err(self.unexpected("a name"));
        }
        std::mem::swap(id, &mut self.value);
        self.step()
    }

    pub fn unexpected(&self, wanted: &str) -> Error {
        match self.token {
            Token::End => cut_off(),
            _ => Error::in_file(format!("{} stands where {wanted} should be", quoted(self.text.taken()))),
        }
    }

    pub fn step(&mut self) -> Result<()> {
        let first = peek_past_comments(self.text)?;
        if self.text.rest().len() == 1 {
            self.text.more()?;
        }
        self.token = match (first, self.text.rest().get(1)) {
            (None, _) => Token::End,
            (Some(b'-'), Some(b'-' | b'>')) => {
                self.text.advance(2);
                Token::Link
            }
            (Some(b'"'), _) => self.string()?,
            (Some(b'<'), _) => self.html()?,
            (Some(first), _) if in_word(first) || first == b'-' => {
                self.take_closed(word_length)?;
                set(&mut self.value, self.text.taken());
                Token::Word
            }
            (Some(first), _) => {
                self.text.advance(1);
                Token::Mark(first)
            }
        };
        Ok(())
    }

    #[inline]
    fn take_closed(&mut self, length: impl FnMut(&[u8]) -> Option<usize>) -> Result<()> {
        if self.text.take_piece(length)? { Ok(()) } else { Err(cut_off()) }
    }

    /// Strings may be joined by `+`, and broken over lines by a backslash.
    fn string(&mut self) -> Result<Token> {
        self.value.clear();
        loop {
            let mut rest = self.text.take_quoted(true)?;
            while let Some(at) = rest.iter().position(|&byte| byte == b'\\') {
                let (kept, skipped): (&[u8], _) = match &rest[at + 1..] {
                    [b'"', ..] => (b"\"", 2),
                    [b'\n', ..] => (b"", 2),
                    [b'\r', b'\n', ..] => (b"", 3),
                    [b'\\', ..] => (b"\\\\", 2),
                    _ => (b"\\", 1),
                };
                self.value.extend(rest[..at].iter().chain(kept));
                rest = &rest[at + skipped..];
            }
            self.value.extend_from_slice(rest);
            if peek_past_comments(self.text)? != Some(b'+') {
                return Ok(Token::Quoted);
            }
            self.text.advance(1);
            if self.text.peek_past_space()? != Some(b'"') {
                return Err(Error::in_file("a + must be followed by a string"));
            }
        }
    }

    fn html(&mut self) -> Result<Token> {
        self.take_closed(|rest| {
            let mut open = 0;
            let closes = |&byte: &u8| {
                open += i32::from(byte == b'<') - i32::from(byte == b'>');
                open == 0
            };
            Some(rest.iter().position(closes)? + 1)
        })?;
        set(&mut self.value, &self.text.taken()[1..self.text.taken().len() - 1]);
        Ok(Token::Html)
    }
}

/// Takes in the exponent of `1e-05`, which writers print although the grammar has none.
#[inline]
fn word_length(rest: &[u8]) -> Option<usize> {
    let length = 1 + rest[1..].iter().position(|&byte| !in_word(byte))?;
    if matches!(rest[..=length], [b'0'..=b'9' | b'-' | b'.', .., b'e' | b'E', b'-' | b'+'])
        && rest.get(length + 1)?.is_ascii_digit()
    {
        return Some(length + 1 + rest[length + 1..].iter().position(|byte| !byte.is_ascii_digit())?);
    }
    Some(length)
}
