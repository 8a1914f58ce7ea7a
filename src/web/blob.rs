//! Browser Blobs as Rust readers and writers. Reading works only in a worker.

use js_sys::{Array, Uint8Array};
use std::io::{self, Read, Seek, SeekFrom, Write};
use wasm_bindgen::JsError;
use web_sys::{Blob, FileReaderSync};

/// Each call into the browser is slow, so a small read fetches this much and keeps the rest.
const LEAST_FETCH: u64 = 1 << 16;
const MOST_FETCH: u64 = 1 << 23;

pub struct BlobReader {
    blob: Blob,
    size: u64,
    position: u64,
    /// The last bytes fetched, still outside wasm memory, and where they start.
    fetched: Option<(u64, Uint8Array)>,
}

impl BlobReader {
    pub fn new(blob: &Blob) -> Self {
        Self { blob: blob.clone(), size: blob.size() as u64, position: 0, fetched: None }
    }

    fn fetch(&self, wanted: usize) -> io::Result<Uint8Array> {
        let end = self.size.min(self.position + (wanted as u64).clamp(LEAST_FETCH, MOST_FETCH));
        let slice = self.blob.slice_with_f64_and_f64(self.position as f64, end as f64);
        let buffer = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let unreadable = |_| {
            io::Error::other(
                "the browser can no longer read this file, which may have been changed or moved; add it again",
            )
        };
        Ok(Uint8Array::new(&buffer.map_err(unreadable)?.into()))
    }
}

impl Read for BlobReader {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size || out.is_empty() {
            return Ok(0);
        }
        let covers = |(start, bytes): &(u64, Uint8Array)| {
            (*start..start + u64::from(bytes.length())).contains(&self.position)
        };
        let (start, bytes) = match self.fetched.take().filter(covers) {
            Some(fetched) => fetched,
            None => (self.position, self.fetch(out.len())?),
        };
        let from = (self.position - start) as u32;
        let count = out.len().min((bytes.length() - from) as usize);
        bytes.subarray(from, from + count as u32).copy_to(&mut out[..count]);
        self.position += count as u64;
        self.fetched = Some((start, bytes));
        Ok(count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Moves what is written out of wasm memory as it comes.
#[derive(Default)]
struct BlobWriter {
    parts: Array,
}

impl Write for BlobWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let part = &bytes[..bytes.len().min(MOST_FETCH as usize)];
        self.parts.push(&Uint8Array::from(part));
        Ok(part.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn blob_of(write: impl FnOnce(&mut dyn Write) -> crate::Result<()>) -> Result<Blob, JsError> {
    let mut writer = BlobWriter::default();
    let mut buffered = io::BufWriter::with_capacity(1 << 16, &mut writer);
    write(&mut buffered)?;
    buffered.flush()?;
    drop(buffered);
    Blob::new_with_u8_array_sequence(&writer.parts)
        .map_err(|_| JsError::new("the browser has no room for this file"))
}
