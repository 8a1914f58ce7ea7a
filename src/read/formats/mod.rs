//! One reader for each format that is not a table. `format` registers them.

pub mod dimacs;
pub mod dl;
pub mod dot;
pub mod gexf;
pub mod gml;
pub mod graph6;
pub mod graphml;
pub mod json;
pub mod matrix_market;
pub mod metis;
pub mod pajek;
pub mod xml;

use super::MAX_DEPTH;
use crate::{Error, Result};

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

fn deeper(depth: usize) -> Result<usize> {
    if depth >= MAX_DEPTH {
        return Err(Error::new(format!(
            "the file is nested more than {MAX_DEPTH} levels deep, which is the limit"
        )));
    }
    Ok(depth + 1)
}

fn cut_off() -> Error {
    Error::new("the file ends before all that it opens is closed; it may be cut off")
}

/// Replaces what a buffer holds.
#[inline]
fn set(buffer: &mut Vec<u8>, bytes: &[u8]) {
    buffer.clear();
    buffer.extend_from_slice(bytes);
}
