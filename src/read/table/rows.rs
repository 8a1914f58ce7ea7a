//! Splits text into rows of cells, in place. Cells are trimmed, and may be quoted.

use crate::read::bytes::Text;
use crate::read::report::quoted;
use crate::{Error, Result};
use wide::i8x16;

const MAX_CELLS: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// Any run of spaces and tabs.
    Space,
    /// Any run of spaces, commas, colons and brackets, as in `(1, 2)` or `a: b, c`.
    Punctuation,
    Byte(u8),
}

const NAMES: [(&str, Separator); 5] = [
    ("space", Separator::Space),
    ("punctuation", Separator::Punctuation),
    ("tab", Separator::Byte(b'\t')),
    ("comma", Separator::Byte(b',')),
    ("semicolon", Separator::Byte(b';')),
];

impl Separator {
    pub fn named(name: &str) -> Result<Self> {
        match (NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)), name.as_bytes()) {
            (Some(&(_, separator)), _) => Ok(separator),
            (_, b" ") => Ok(Self::Space),
            (_, b"\t" | b"\\t") => Ok(Self::Byte(b'\t')),
            (_, &[byte]) if byte.is_ascii_punctuation() && byte != b'"' => Ok(Self::Byte(byte)),
            _ => Err(Error::in_file(format!(
                "{} is no separator; give space, tab, comma, semicolon or one sign",
                quoted(name)
            ))),
        }
    }

    pub fn name(self) -> String {
        match (NAMES.iter().find(|(_, known)| *known == self), self) {
            (None, Self::Byte(byte)) => char::from(byte).into(),
            (known, _) => known.map_or("", |(name, _)| name).into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Quoted,
    /// It had quotes inside, so its text is in `unescaped`.
    Escaped,
}

pub struct Rows {
    pub separator: Separator,
    /// `#tag` is a name, not a comment.
    pub hash_names: bool,
    cells: Vec<(usize, usize, Kind)>,
    unescaped: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub bytes: &'a [u8],
    rows: &'a Rows,
}

impl<'a> Row<'a> {
    /// Empty past the end of the row.
    #[inline]
    pub fn get(&self, column: usize) -> &'a [u8] {
        match self.rows.cells.get(column) {
            Some(&(start, end, Kind::Escaped)) => &self.rows.unescaped[start..end],
            Some(&(start, end, _)) => &self.bytes[start..end],
            None => b"",
        }
    }

    pub fn is_quoted(&self, column: usize) -> bool {
        self.rows.cells.get(column).is_some_and(|cell| cell.2 != Kind::Plain)
    }

    /// The number of cells, empty ones at the end included.
    pub fn width(&self) -> usize {
        self.rows.cells.len()
    }

    /// The number of cells up to the last that holds something. 0 for a blank row or a comment.
    #[inline]
    pub fn filled(&self) -> usize {
        let last = self.rows.cells.iter().rposition(|(start, end, _)| start != end);
        last.map_or(0, |last| last + 1)
    }

    pub fn cells(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.filled()).map(move |column| self.get(column))
    }
}

#[inline]
pub fn is_comment(line: &[u8], hash_names: bool) -> bool {
    match &line[line.iter().take_while(|&&byte| byte == b' ').count()..] {
        [b'%', ..] | [b'~', b' ' | b'\t', ..] | [b'/', b'/', b' ', ..] | [b'`', b'`', b'`', ..] => true,
        [b'#', b'N', b'/', b'A', ..] => false,
        [b'#', next, ..] => !hash_names || next.is_ascii_whitespace() || *next == b'#',
        _ => false,
    }
}

impl Rows {
    pub fn new(separator: Separator, hash_names: bool) -> Self {
        Self { separator, hash_names, cells: Vec::new(), unescaped: Vec::new() }
    }

    /// Takes the next row, which may be blank. False at the end of the text.
    #[inline]
    pub fn step(&mut self, text: &mut Text) -> Result<bool> {
        if !text.take_piece(|rest| self.split(rest))? {
            return match text.rest() {
                [] => Ok(false),
                _ => {
                    Err(Error::in_file("a quote opens in this row and never closes; the file may be cut off"))
                }
            };
        }
        if self.cells.len() > MAX_CELLS {
            return Err(Error::in_file("a row has more than 5 million cells, which is the limit"));
        }
        Ok(true)
    }

    /// The row that was last split from `bytes`.
    pub fn row<'a>(&'a self, bytes: &'a [u8]) -> Row<'a> {
        Row { bytes, rows: self }
    }

    /// Splits the first row, and gives its length. `None` if it does not end within `bytes`.
    #[inline]
    pub fn split(&mut self, bytes: &[u8]) -> Option<usize> {
        self.cells.clear();
        self.unescaped.clear();
        if is_comment(bytes, self.hash_names) {
            return Some(memchr::memchr(b'\n', bytes)? + 1);
        }
        match self.separator {
            Separator::Byte(separator) => self.split_at_byte(bytes, separator),
            Separator::Space => self.split_at_runs(bytes, Some(b' '), |byte| byte <= b' '),
            Separator::Punctuation => {
                self.split_at_runs(bytes, None, |byte| byte <= b' ' || b",;:()[]{}".contains(&byte))
            }
        }
    }

    /// Takes the cells from `start` on that end at this separator and need no care: they are not empty, and have
    /// no space, quote, bracket or `#`, and only ASCII. Gives the place after them. It looks at 16 bytes at a time.
    #[inline]
    fn take_simple_cells(&mut self, bytes: &[u8], mut start: usize, separator: u8) -> usize {
        let (blocks, _) = bytes[start..].as_chunks::<16>();
        for (at, &block) in (start..).step_by(16).zip(blocks).take(4096) {
            let block: i8x16 = bytemuck::cast(block);
            let is = |byte: u8| block.simd_eq(i8x16::splat(byte as i8));
            // As signed numbers, the bytes past ASCII are below all others.
            let is_odd = block.simd_lt(i8x16::splat(b')' as i8)) | is(b'{');
            let (mut ends, is_odd) = (is(separator).to_bitmask(), is_odd.to_bitmask());
            let is_odd = is_odd & !ends;
            ends &= is_odd.wrapping_sub(1) & !is_odd;
            while ends != 0 {
                let end = at + ends.trailing_zeros() as usize;
                if end == start {
                    return start;
                }
                self.cells.push((start, end, Kind::Plain));
                (start, ends) = (end + 1, ends & (ends - 1));
            }
            if is_odd != 0 {
                break;
            }
        }
        start
    }

    fn split_at_byte(&mut self, bytes: &[u8], separator: u8) -> Option<usize> {
        let is_padding = |byte: u8| byte <= b' ' && byte != separator && byte != b'\n';
        let ends = |byte: &u8| *byte == separator || *byte == b'\n';
        let mut at = 0;
        while self.cells.len() <= MAX_CELLS {
            at = self.take_simple_cells(bytes, at, separator);
            while is_padding(*bytes.get(at)?) {
                at += 1;
            }
            let closes = |rest: &[u8]| rest.iter().find(|&&byte| !is_padding(byte)).map(ends);
            let (start, mut group) = (at, 0);
            if bytes[at] == b'"'
                && let Some(length) = self.quoted(bytes, at, true, closes)?
            {
                at += length + bytes[at + length..].iter().position(ends)?;
            } else {
                if bytes[at] == b'{' {
                    group = group_length(&bytes[at..], b'}');
                }
                at += group + bytes[at + group..].iter().position(ends)?;
                self.push(bytes, start, at, Kind::Plain);
            }
            at += 1;
            if bytes[at - 1] == b'\n' {
                break;
            }
        }
        Some(at)
    }

    fn split_at_runs(
        &mut self,
        bytes: &[u8],
        usual: Option<u8>,
        separates: impl Fn(u8) -> bool,
    ) -> Option<usize> {
        let mut at = 0;
        while self.cells.len() <= MAX_CELLS {
            while separates(*bytes.get(at)?) {
                at += 1;
                if bytes[at - 1] == b'\n' {
                    return Some(at);
                }
            }
            let start = at;
            at = usual.map_or(at, |separator| self.take_simple_cells(bytes, at, separator));
            if at > start {
                continue;
            }
            let closes = |rest: &[u8]| rest.first().map(|&byte| separates(byte));
            match bytes[at] {
                b'"' | b'\'' => {
                    if let Some(length) = self.quoted(bytes, at, false, closes)? {
                        at += length;
                        continue;
                    }
                }
                b'#' if *bytes.get(at + 1)? <= b' ' && self.cells.len() >= 2 => {
                    return Some(at + memchr::memchr(b'\n', &bytes[at..])? + 1);
                }
                b'{' => at += group_length(&bytes[at..], b'}'),
                b'(' => at += group_length(&bytes[at..], b')'),
                _ => {}
            }
            at += bytes[at..].iter().position(|&byte| separates(byte))?;
            self.push(bytes, start, at, Kind::Plain);
        }
        Some(at)
    }

    /// Takes the quoted cell at `start`, and gives its length. `Some(None)` if the quote is just a
    /// character of the text, as in `"Big" Joe`.
    fn quoted(
        &mut self,
        bytes: &[u8],
        start: usize,
        may_span_lines: bool,
        closes: impl Fn(&[u8]) -> Option<bool>,
    ) -> Option<Option<usize>> {
        let (quote, mut at, mut escapes) = (bytes[start], start + 1, false);
        loop {
            at += bytes[at..].iter().position(|&byte| byte == quote || (byte == b'\n' && !may_span_lines))?;
            if bytes[at] == b'\n' {
                return Some(None);
            }
            let backslashed = bytes[at - 1] == b'\\';
            if *bytes.get(at + 1)? == quote && !(backslashed && closes(&bytes[at + 2..])?) {
                (at, escapes) = (at + 2, true);
            } else if closes(&bytes[at + 1..])? {
                break;
            } else if backslashed {
                (at, escapes) = (at + 1, true);
            } else {
                return Some(None);
            }
        }
        if escapes {
            let (first, mut inside) = (self.unescaped.len(), bytes[start + 1..at].iter().peekable());
            while let Some(&byte) = inside.next() {
                let escaped = inside.next_if(|&&next| next == quote && (byte == quote || byte == b'\\'));
                self.unescaped.push(*escaped.unwrap_or(&byte));
            }
            self.cells.push((first, self.unescaped.len(), Kind::Escaped));
        } else {
            self.push(bytes, start + 1, at, Kind::Quoted);
        }
        Some(Some(at + 1 - start))
    }

    #[inline]
    fn push(&mut self, bytes: &[u8], mut start: usize, mut end: usize, kind: Kind) {
        // No-break spaces come with text pasted from the web, and byte-order marks with files joined end to end.
        loop {
            match bytes[start..end] {
                [.., 0..=b' '] => end -= 1,
                [.., 0xC2, 0xA0] => end -= 2,
                [0..=b' ', ..] => start += 1,
                [0xC2, 0xA0, ..] => start += 2,
                [0xEF, 0xBB, 0xBF, ..] => start += 3,
                _ => return self.cells.push((start, end, kind)),
            }
        }
    }
}

/// How far a dictionary or a tuple, as NetworkX writes them, runs on its line. 0 if it stays open.
fn group_length(bytes: &[u8], close: u8) -> usize {
    let mut open = 0;
    let closes = |byte: u8| {
        open += i32::from(byte == bytes[0]) - i32::from(byte == close);
        open == 0
    };
    let line = bytes.iter().take(if close == b')' { 64 } else { 1024 }).take_while(|&&byte| byte != b'\n');
    line.copied().position(closes).unwrap_or(0)
}
