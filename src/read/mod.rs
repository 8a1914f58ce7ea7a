//! From files to graphs, with an account of how each was read.
//!
//! `files` unpacks archives and names what it finds; `format` recognises each text by its head;
//! the readers in `formats` and `table` turn it into `records`, which feed the graph builder.

mod bytes;
mod files;
mod foreign;
mod format;
mod formats;
mod options;
mod paths;
mod reading;
mod records;
mod report;
mod table;
mod tu;
mod values;
mod workbook;

pub use bytes::sought;
pub use format::{FormatInfo, formats};
pub use options::{ReadAs, ReadOptions};
pub use report::{Alternative, Level, Notice, Report, cleanup_notes};
pub use tu::bundles;

use crate::Error;
use crate::graph::Graph;
use crate::work::Progress;
use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

/// The most graphs that one workspace holds, and so the most that one file may yield.
pub const MAX_GRAPHS: usize = 50_000;
/// How deep brackets and elements may nest.
const MAX_DEPTH: usize = 200;

pub trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

/// One file. `path` has `/` between folders, and starts at what the user dropped or named.
pub struct Input<'a> {
    pub path: String,
    pub size: u64,
    pub open: Box<dyn Fn() -> std::io::Result<Box<dyn ReadSeek + 'a>> + 'a>,
}

impl<'a> Input<'a> {
    /// A file that is already in memory, such as pasted text.
    pub fn from_bytes(path: &str, bytes: &'a [u8]) -> Self {
        Self {
            path: path.into(),
            size: bytes.len() as u64,
            open: Box::new(move || Ok(Box::new(Cursor::new(bytes)))),
        }
    }
}

pub struct ReadGraph {
    pub name: String,
    pub group: Option<String>,
    pub graph: Graph,
    /// The graphs of one collection share their report.
    pub report: Arc<Report>,
}

pub enum Outcome {
    Graph(ReadGraph),
    /// A README or a system file beside the data.
    PassedOver {
        name: String,
        reason: String,
    },
    Failed {
        name: String,
        error: Error,
    },
}

/// Reads the files in order. Every file gives at least one outcome, and a bad one stops no other.
pub fn read(inputs: &[Input], options: &ReadOptions, progress: Progress, sink: &mut dyn FnMut(Outcome)) {
    let paths: Vec<String> = inputs.iter().map(|input| input.path.clone()).collect();
    let total = inputs.iter().map(|input| input.size).sum::<u64>().max(1) as f64;
    let mut done = 0;
    for bundle in bundles(&paths) {
        let bundle: Vec<&Input> = bundle.into_iter().map(|index| &inputs[index]).collect();
        let size: u64 = bundle.iter().map(|input| input.size).sum();
        let read = std::cell::Cell::new(0);
        let advance = |bytes: usize| {
            read.set(size.min(read.get() + bytes as u64));
            progress((done + read.get()) as f64 / total);
        };
        files::read_bundle(&bundle, options, &advance, sink);
        done += size;
    }
    progress(1.0);
}
