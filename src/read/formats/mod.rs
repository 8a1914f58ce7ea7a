//! One reader for each format that is not a table. `format` registers them.

pub mod dimacs;
pub mod dl;
pub mod dot;
pub mod gexf;
pub mod gml;
pub mod graph6;
pub mod graphml;
pub mod json;
pub mod lgl;
pub mod matrix_market;
pub mod metis;
pub mod own_edges;
pub mod pajek;
pub mod xml;

use super::MAX_DEPTH;
use super::bytes::Text;
use crate::{Error, Result};
use std::borrow::Cow;

const HYPEREDGES: &str = "the file has hyperedges, which were left out";

/// The pieces of a line between white space.
#[inline]
pub fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// Takes the next word off a line, or the next string in double quotes.
fn take_word<'a>(line: &mut &'a [u8], separates: impl Fn(&u8) -> bool) -> Option<&'a [u8]> {
    *line = &line[line.iter().position(|byte| !separates(byte))?..];
    if let Some(inside) = line.strip_prefix(b"\"") {
        let closes = |&at: &usize| inside[at] == b'"' && inside.get(at + 1).is_none_or(&separates);
        if let Some(end) = (0..inside.len()).find(closes) {
            *line = &inside[end + 1..];
            return Some(&inside[..end]);
        }
    }
    line.split_off(..line.iter().position(separates).unwrap_or(line.len()))
}

fn starts_with_word(bytes: &[u8], word: &str) -> bool {
    bytes.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
        && !bytes.get(word.len()).is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'_')
}

/// The names that GML gives to the characters from U+00A0 on.
const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 \
    acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig \
    Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave \
    Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave \
    iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";

/// Text in which `&uuml;`, `&amp;` and `&#268;` stand for characters. Any other `&` is itself.
fn unescape_entities(text: &[u8]) -> Cow<'_, [u8]> {
    let Some(Ok(text)) = text.contains(&b'&').then(|| str::from_utf8(text)) else { return text.into() };
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let named = |(name, rest): (&str, &str)| {
            let (letter, _) = ('\u{A0}'..).zip(LATIN_1.split(' ')).find(|(_, known)| *known == name)?;
            Some(format!("{letter}{rest}"))
        };
        plain += &piece
            .split_once(';')
            .and_then(named)
            .unwrap_or_else(|| xml::unescape(&format!("&{piece}")).into());
    }
    plain.into_bytes().into()
}

/// What follows the white space and the comments, in the styles of C and of the shell, at the start.
fn past_comments(mut rest: &[u8]) -> &[u8] {
    loop {
        rest = rest.trim_ascii_start();
        match comment_length(rest) {
            Some(0) => return rest,
            Some(length) => rest = &rest[length..],
            None => return b"",
        }
    }
}

/// The length of the comment, or of Markdown's code fence, that starts here, or 0. `None` if more bytes are needed to tell.
fn comment_length(rest: &[u8]) -> Option<usize> {
    match rest {
        [b'/', b'*', inside @ ..] => Some(memchr::memmem::find(inside, b"*/")? + 4),
        [b'/', b'/', ..] | [b'#' | b'`', ..] => Some(memchr::memchr(b'\n', rest)? + 1),
        [] | [b'/'] => None,
        _ => Some(0),
    }
}

/// As [`Text::peek_past_space`], and past comments too.
#[inline]
fn peek_past_comments(text: &mut Text) -> Result<Option<u8>> {
    loop {
        let next = text.peek_past_space()?;
        if !matches!(next, Some(b'/' | b'#' | b'`')) {
            return Ok(next);
        } else if !text.take_piece(comment_length)? {
            return Err(cut_off());
        } else if text.taken().is_empty() {
            return Ok(next);
        }
    }
}

fn deeper(depth: usize) -> Result<usize> {
    if depth >= MAX_DEPTH {
        return Err(Error::in_file(format!(
            "the file is nested more than {MAX_DEPTH} levels deep, which is the limit"
        )));
    }
    Ok(depth + 1)
}

fn cut_off() -> Error {
    Error::in_file("the file ends before all that it opens is closed; it may be cut off")
}

/// Replaces what a buffer holds.
#[inline]
fn set(buffer: &mut Vec<u8>, bytes: &[u8]) {
    buffer.clear();
    buffer.extend_from_slice(bytes);
}
