//! A window on a stream of bytes, which parsers scan in place.
//!
//! Lines are counted only when the window moves on or a message needs one.

use super::blocks::fill;
use crate::{Error, Result};
use encoding_rs::{Encoding, UTF_8};
use std::io::{self, BufRead, Read};

const WINDOW: usize = 128 << 10;
/// Detection sees at most this much.
const MAX_HEAD: usize = 4 << 20;
const HEAD_ROWS: usize = 12;
const MAX_LINE: usize = 256 << 20;

pub struct Text<'a> {
    source: Box<dyn Read + 'a>,
    /// One byte longer than is ever read into it, to leave room for a last line end.
    window: Vec<u8>,
    /// The piece last taken is `mark..position`; `position..end` is still to come.
    mark: usize,
    position: usize,
    end: usize,
    ended: bool,
    lines_before: u64,
    /// Set once the bytes are known to be text, which then always ends in a line feed.
    is_text: bool,
    bare_returns: bool,
}

impl<'a> Text<'a> {
    /// `size` is a guess, which keeps the window of a small file small.
    pub fn new(source: Box<dyn Read + 'a>, size: u64) -> Result<Self> {
        let window = vec![0; size.clamp(1024, WINDOW as u64) as usize + 2];
        let (mark, position, end) = (0, 0, 0);
        let (ended, is_text, bare_returns) = (false, false, false);
        let mut text =
            Self { source, window, mark, position, end, ended, lines_before: 0, is_text, bare_returns };
        text.more()?;
        Ok(text)
    }

    /// As UTF-8 text, with its head in the window. A byte-order mark outranks `encoding`.
    pub fn decode(mut self, encoding: &'static Encoding) -> Result<(Self, &'static Encoding)> {
        let (encoding, mark_length) = Encoding::for_bom(self.rest()).unwrap_or((encoding, 0));
        self.advance(mark_length);
        if encoding != UTF_8 {
            let size = self.end as u64;
            self = Self::new(super::decode::decoded(self, encoding)?, size)?;
        }
        self.is_text = true;
        self.end_lines(0);
        loop {
            let rest = self.rest();
            let bare = |found, (&byte, &next)| found | ((byte == b'\r') & (next != b'\n') & (next != b'\r'));
            if !self.bare_returns && rest.iter().zip(rest.get(1..).unwrap_or_default()).fold(false, bare) {
                self.bare_returns = true;
                self.end_lines(0);
            }
            if !self.ended && self.rest().trim_ascii_start().is_empty() {
                self.advance(self.rest().len());
            } else if self.head_suffices() {
                return Ok((self, encoding));
            }
            self.more()?;
        }
    }

    fn head_suffices(&self) -> bool {
        let is_row = |line: &&[u8]| !matches!(line.trim_ascii_start(), [] | [b'#' | b'%', ..]);
        let mut rows = self.rest().split(|&byte| byte == b'\n').filter(is_row);
        self.ended || self.end >= MAX_HEAD || (self.end >= WINDOW && rows.nth(HEAD_ROWS).is_some())
    }

    fn end_lines(&mut self, from: usize) {
        if self.bare_returns {
            for at in from..self.end {
                if self.window[at] == b'\r' && self.window[at + 1..self.end].first() != Some(&b'\n') {
                    self.window[at] = b'\n';
                }
            }
        }
        if self.is_text && self.ended && self.rest().last().is_some_and(|&last| last != b'\n') {
            self.window[self.end] = b'\n';
            self.end += 1;
        }
    }

    /// Moves the window on, and widens it if need be. False at the end of the stream.
    #[cold]
    pub fn more(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if self.is_text {
            self.lines_before += memchr::memchr_iter(b'\n', &self.window[..self.position]).count() as u64;
        }
        let was_full = self.end > 0;
        self.window.copy_within(self.position..self.end, 0);
        (self.end, self.position, self.mark) = (self.end - self.position, 0, 0);
        if self.end >= MAX_LINE {
            return Err(Error::in_file(format!(
                "a line is longer than {} MB, which is the limit",
                MAX_LINE >> 20
            )));
        }
        if self.end * 2 > self.window.len() || (was_full && self.window.len() < WINDOW) {
            self.window.resize(self.window.len() * 2, 0);
        }
        let (kept, room) = (self.end, self.window.len() - 1);
        self.end += fill(&mut self.source, &mut self.window[kept..room])?;
        self.ended = self.end < room;
        self.end_lines(kept);
        Ok(self.end > kept)
    }

    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.window[self.position..self.end]
    }

    /// Whether [`Self::rest`] runs to the end of the stream.
    pub fn is_whole(&self) -> bool {
        self.ended
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.mark = self.position;
        self.position += count;
    }

    /// Puts back the end of the piece last taken.
    pub fn give_back(&mut self, count: usize) {
        self.position -= count;
    }

    /// What the last step went over.
    #[inline]
    pub fn taken(&self) -> &[u8] {
        &self.window[self.mark..self.position]
    }

    /// Takes as many bytes as `length` says, showing it more until it can tell. False if it never can.
    #[inline]
    pub fn take_piece(&mut self, mut length: impl FnMut(&[u8]) -> Option<usize>) -> Result<bool> {
        loop {
            if let Some(length) = length(self.rest()) {
                self.advance(length);
                return Ok(true);
            }
            self.mark = self.position;
            if !self.more()? {
                return Ok(false);
            }
        }
    }

    /// Takes a line with its line end.
    #[inline]
    pub fn take_line(&mut self) -> Result<bool> {
        self.take_piece(|rest| memchr::memchr(b'\n', rest).map(|at| at + 1))
    }

    /// Takes bytes up to the first for which `ends` holds.
    #[inline]
    pub fn take_until(&mut self, ends: impl Fn(u8) -> bool) -> Result<&[u8]> {
        self.take_piece(|rest| rest.iter().position(|&byte| ends(byte)))?;
        Ok(self.taken())
    }

    /// Takes a string with the double quotes around it, and gives what is between them.
    #[inline]
    pub fn take_quoted(&mut self, backslash_escapes: bool) -> Result<&[u8]> {
        let closed = self.take_piece(|rest| {
            let mut at = 1;
            loop {
                match *rest.get(at)? {
                    b'"' => return Some(at + 1),
                    b'\\' if backslash_escapes => at += 2,
                    _ => at += 1,
                }
            }
        })?;
        if !closed {
            return Err(Error::in_file("a quote opens here and never closes; the file may be cut off"));
        }
        Ok(&self.window[self.mark + 1..self.position - 1])
    }

    /// Goes past white space, and shows the byte after it.
    #[inline]
    pub fn peek_past_space(&mut self) -> Result<Option<u8>> {
        loop {
            while let Some(&byte) = self.rest().first() {
                if !byte.is_ascii_whitespace() {
                    self.mark = self.position;
                    return Ok(Some(byte));
                }
                self.position += 1;
            }
            self.mark = self.position;
            if !self.more()? {
                return Ok(None);
            }
        }
    }

    /// The line on which the piece last taken starts. It costs a pass over the window.
    pub fn line(&self) -> u64 {
        self.lines_before + memchr::memchr_iter(b'\n', &self.window[..self.mark]).count() as u64 + 1
    }
}

impl Read for Text<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.advance(count);
        Ok(count)
    }
}

impl BufRead for Text<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position == self.end {
            self.more().map_err(io::Error::other)?;
        }
        Ok(self.rest())
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        self.advance(count);
    }
}
