//! Reads a file in large aligned blocks, and keeps the block across seeks.
//!
//! A zip reader seeks all the time.

use crate::read::{Input, ReadSeek};
use std::io::{self, Read, Seek, SeekFrom};

const LARGEST_BLOCK: u64 = 128 << 10;

pub struct Blocks<'a> {
    file: Box<dyn ReadSeek + 'a>,
    size: u64,
    block: Vec<u8>,
    /// The part of the file that `block` holds. The file's own position is at its end.
    held: std::ops::Range<u64>,
    loaded: bool,
    position: u64,
    on_read: &'a dyn Fn(usize),
}

impl<'a> Blocks<'a> {
    pub fn open<'file: 'a>(input: &Input<'file>, on_read: &'a dyn Fn(usize)) -> io::Result<Self> {
        let block = vec![0; input.size.saturating_add(1).clamp(512, LARGEST_BLOCK) as usize];
        let file = (input.open)()?;
        Ok(Self { file, size: input.size, block, held: 0..0, loaded: false, position: 0, on_read })
    }

    fn load(&mut self, start: u64) -> io::Result<()> {
        if start != self.held.end {
            self.file.seek(SeekFrom::Start(start))?;
        }
        let length = fill(&mut self.file, &mut self.block)?;
        (self.held, self.loaded) = (start..start + length as u64, true);
        (self.on_read)(length);
        Ok(())
    }
}

/// Reads until the buffer is full or the source ends.
pub fn fill(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut length = 0;
    while length < buffer.len() {
        match source.read(&mut buffer[length..]) {
            Ok(0) => break,
            Ok(count) => length += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(length)
}

impl Read for Blocks<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let offset = self.position % self.block.len() as u64;
        if !self.loaded || self.position - offset != self.held.start {
            self.load(self.position - offset)?;
        }
        let length = (self.held.end - self.held.start) as usize;
        let count = self.block.get(offset as usize..length).unwrap_or_default().read(out)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Blocks<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = sought(to, self.position, self.size)?;
        Ok(self.position)
    }
}

/// Where a seek leads.
pub fn sought(to: SeekFrom, position: u64, size: u64) -> io::Result<u64> {
    let position = match to {
        SeekFrom::Start(position) => Some(position),
        SeekFrom::End(offset) => size.checked_add_signed(offset),
        SeekFrom::Current(offset) => position.checked_add_signed(offset),
    };
    position.ok_or(io::ErrorKind::InvalidInput.into())
}
