//! Compression and archives: how to tell them, and how much they may unpack to.

use super::Text;
use crate::{Error, Result};
use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use std::cell::Cell;
use std::io::{self, BufRead, Read};

const FREE_BYTES: u64 = 256 << 20;
const MAX_RATIO: u64 = 200;
/// The most that is held in memory because it cannot be read as a stream.
pub const MAX_HELD: u64 = 1 << 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Gzip,
    Bzip2,
    Zip,
    Tar,
}

impl Packing {
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => Some(Self::Bzip2),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ => matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")).then_some(Self::Tar),
        }
    }
}

/// What one file may unpack to, all of its members and layers together.
pub struct Allowance {
    limit: u64,
    used: Cell<u64>,
}

impl Allowance {
    pub fn for_size(size: u64) -> Self {
        Self { limit: size.saturating_mul(MAX_RATIO).max(FREE_BYTES), used: Cell::new(0) }
    }

    pub fn spend(&self, bytes: usize) -> Result<()> {
        self.used.set(self.used.get() + bytes as u64);
        if self.used.get() <= self.limit {
            return Ok(());
        }
        Err(Error::in_file(format!(
            "the file unpacks to more than {} MB and {MAX_RATIO} times its size, which is the limit; if it is sound, unpack it first",
            FREE_BYTES >> 20
        )))
    }

    /// Counts what `source` unpacks, and puts its errors in plain words.
    pub fn watch<'a>(&'a self, kind: &'static str, source: impl Read + 'a) -> Box<dyn Read + 'a> {
        Box::new(Watched { source: Box::new(source), kind, allowance: self })
    }

    pub fn decompress<'a>(&'a self, packing: Packing, packed: Text<'a>) -> Result<Text<'a>> {
        let size = packed.rest().len() as u64 * 4;
        let source = match packing {
            Packing::Bzip2 => {
                self.watch("bzip2", Members::new(packed, BzDecoder::new, BzDecoder::into_inner))
            }
            _ => self.watch("gzip", Members::new(packed, GzDecoder::new, GzDecoder::into_inner)),
        };
        Text::new(source, size)
    }
}

pub fn hold(bytes: &mut dyn Read) -> Result<Vec<u8>> {
    let mut held = Vec::new();
    if bytes.take(MAX_HELD + 1).read_to_end(&mut held)? as u64 > MAX_HELD {
        return Err(Error::in_file(
            "this must be held in memory and is over 1 GB, which is the limit; unpack or divide it first",
        ));
    }
    Ok(held)
}

/// Compressed streams end to end. Unlike the libraries' own readers of those, it allows the zeros with which tar pads.
struct Members<'a, D> {
    decoder: Option<D>,
    start: fn(Text<'a>) -> D,
    finish: fn(D) -> Text<'a>,
}

impl<'a, D> Members<'a, D> {
    fn new(packed: Text<'a>, start: fn(Text<'a>) -> D, finish: fn(D) -> Text<'a>) -> Self {
        Self { decoder: Some(start(packed)), start, finish }
    }
}

impl<D: Read> Read for Members<'_, D> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let count = decoder.read(out)?;
            if count > 0 || out.is_empty() {
                return Ok(count);
            }
            let Some(mut rest) = self.decoder.take().map(self.finish) else { break };
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            self.decoder = (!rest.rest().is_empty()).then(|| (self.start)(rest));
        }
        Ok(0)
    }
}

struct Watched<'a> {
    source: Box<dyn Read + 'a>,
    kind: &'static str,
    allowance: &'a Allowance,
}

impl Read for Watched<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let kind = self.kind;
        let count = self.source.read(out).map_err(|error| match error.kind() {
            _ if error.get_ref().is_some_and(|inner| inner.is::<Error>()) => error,
            io::ErrorKind::UnexpectedEof => io::Error::other(Error::in_file(format!(
                "the {kind} file is cut off; download or copy it again"
            ))),
            _ => io::Error::other(Error::in_file(format!("the {kind} file is damaged or cut off ({error})"))),
        })?;
        self.allowance.spend(count).map_err(io::Error::other)?;
        Ok(count)
    }
}
