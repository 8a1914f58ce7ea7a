//! Browser Blobs as Rust readers and writers. Reading a Blob works only in a worker, so a Uint8Array can stand in.

use super::Outcome;
use crate::Error;
use js_sys::{Array, Uint8Array};
use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

/// Each call into the browser is slow, so this much is fetched at once and kept outside wasm memory.
const WINDOW: u64 = 1 << 24;

/// Clones share what has been fetched.
#[derive(Clone)]
pub struct BlobReader {
    source: JsValue,
    pub size: u64,
    position: u64,
    /// The window last fetched, and where it starts.
    fetched: Rc<Cell<Option<(u64, Uint8Array)>>>,
}

impl BlobReader {
    pub fn new(source: &JsValue) -> Self {
        let size = source
            .dyn_ref::<Uint8Array>()
            .map_or_else(|| source.unchecked_ref::<Blob>().size(), |bytes| bytes.length().into());
        Self { source: source.clone(), size: size as u64, position: 0, fetched: Rc::default() }
    }

    fn fetch(&self, start: u64) -> io::Result<Uint8Array> {
        if let Some(bytes) = self.source.dyn_ref::<Uint8Array>() {
            return Ok(bytes.subarray(start as u32, (start + WINDOW).min(self.size) as u32));
        }
        let blob: &Blob = self.source.unchecked_ref();
        let part = match self.size > WINDOW {
            true => blob.slice_with_f64_and_f64(start as f64, (start + WINDOW) as f64),
            false => Ok(blob.clone()),
        };
        let buffer = part.and_then(|part| FileReaderSync::new()?.read_as_array_buffer(&part));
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
        if self.position >= self.size {
            return Ok(0);
        }
        let start = self.position / WINDOW * WINDOW;
        let bytes = match self.fetched.take() {
            Some((held, bytes)) if held == start => bytes,
            _ => self.fetch(start)?,
        };
        let from = (self.position - start) as u32;
        let count = out.len().min(bytes.length().saturating_sub(from) as usize);
        bytes.subarray(from, from + count as u32).copy_to(&mut out[..count]);
        self.position += count as u64;
        self.fetched.set(Some((start, bytes)));
        Ok(count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = crate::read::sought(to, self.position, self.size)?;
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
        let part = &bytes[..bytes.len().min(WINDOW as usize)];
        self.parts.push(&Uint8Array::from(part));
        Ok(part.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn blob_of(write: impl FnOnce(&mut dyn Write) -> crate::Result<()>) -> Outcome<Blob> {
    let mut writer = BlobWriter::default();
    let mut buffered = io::BufWriter::with_capacity(1 << 16, &mut writer);
    write(&mut buffered)?;
    buffered.flush().map_err(Error::from)?;
    drop(buffered);
    Blob::new_with_u8_array_sequence(&writer.parts)
        .map_err(|_| Error::in_file("the browser has no room for this file").into())
}
