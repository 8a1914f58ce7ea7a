//! JSON read as a stream. Unlike a strict parser it takes comments, Python's `NaN`, and bytes that are not UTF-8.

use crate::read::bytes::Text;
use crate::read::formats::{cut_off, deeper, peek_past_comments};
use crate::read::report::quoted;
use crate::{Error, Result};

pub struct Scanner<'a, 'b> {
    pub text: &'a mut Text<'b>,
    pub depth: usize,
}

impl Scanner<'_, '_> {
    /// The first byte of the next value.
    #[inline]
    pub fn peek(&mut self) -> Result<u8> {
        peek_past_comments(self.text)?.ok_or_else(cut_off)
    }

    /// Goes into the array or object that [`Self::peek`] showed.
    #[inline]
    pub fn enter(&mut self) -> Result<()> {
        self.text.advance(1);
        self.depth = deeper(self.depth)?;
        Ok(())
    }

    /// Whether another item comes before `close`.
    #[inline]
    pub fn more(&mut self, close: u8) -> Result<bool> {
        if self.peek()? == b',' {
            self.text.advance(1);
        }
        let closed = self.peek()? == close;
        if closed {
            self.text.advance(1);
            self.depth -= 1;
        }
        Ok(!closed)
    }

    /// Appends the object's next key to `key`. False at the object's end.
    #[inline]
    pub fn key(&mut self, key: &mut Vec<u8>) -> Result<bool> {
        if !self.more(b'}')? {
            return Ok(false);
        }
        self.simple(key)?;
        if self.peek()? != b':' {
            return Err(self.unexpected());
        }
        self.text.advance(1);
        Ok(true)
    }

    /// Appends a string or a bare value to `out`, and `null` as nothing. True if it was bare.
    #[inline]
    pub fn simple(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        match self.peek()? {
            b'"' => {
                let string = self.text.take_quoted(true)?;
                if !string.contains(&b'\\') {
                    out.extend_from_slice(string);
                } else {
                    let raw = self.text.taken();
                    let unescaped = serde_json::from_slice::<String>(raw);
                    out.extend_from_slice(
                        unescaped.as_ref().map_or(&raw[1..raw.len() - 1], String::as_bytes),
                    );
                }
                Ok(false)
            }
            first if first.is_ascii_alphanumeric() || first == b'-' => {
                let word = self.text.take_until(|byte| {
                    !(byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+' | b'_'))
                })?;
                out.extend_from_slice(if word == b"null" { b"" } else { word });
                Ok(true)
            }
            _ => Err(self.unexpected()),
        }
    }

    /// Appends any value to `out`, with spaces between the simple values in it.
    pub fn flat(&mut self, out: &mut Vec<u8>) -> Result<()> {
        let open @ (b'[' | b'{') = self.peek()? else { return self.simple(out).map(drop) };
        self.enter()?;
        let start = out.len();
        while if open == b'[' { self.more(b']')? } else { self.key(out)? } {
            out.extend((out.len() > start).then_some(b' '));
            self.flat(out)?;
        }
        Ok(())
    }

    /// `scratch` is left as it was.
    pub fn skip(&mut self, scratch: &mut Vec<u8>) -> Result<()> {
        let length = scratch.len();
        if let open @ (b'[' | b'{') = self.peek()? {
            self.enter()?;
            while if open == b'[' { self.more(b']')? } else { self.key(scratch)? } {
                scratch.truncate(length);
                self.skip(scratch)?;
            }
        } else {
            self.simple(scratch)?;
        }
        scratch.truncate(length);
        Ok(())
    }

    pub fn unexpected(&self) -> Error {
        let rest = self.text.rest();
        Error::in_file(format!("the JSON is damaged at {}", quoted(&rest[..rest.len().min(20)])))
    }
}
