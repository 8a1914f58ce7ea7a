//! From files to graphs, with an account of how each was read.
//!
//! [`Graph::read`] and [`Dataset::read`](crate::Dataset::read) are enough for most uses.

// `files` walks through folders and archives, and names what it finds; `format` recognises each text by
// its head; the readers in `formats`, `table` and `arrays` turn it into `records`, which feed the graph builder.

mod arrays;
mod bundles;
mod bytes;
mod datasets;
pub(crate) mod disk;
mod files;
mod folder;
mod foreign;
mod format;
mod formats;
mod naming;
mod offers;
mod options;
pub(crate) mod own;
pub(crate) mod paths;
mod reading;
mod records;
mod report;
mod table;
mod tar;
mod values;
mod workbook;

pub use crate::Level;
pub(crate) use bundles::bundles;
pub(crate) use bytes::sought;
pub(crate) use format::{FormatInfo, formats};
pub(crate) use naming::{keep_apart, tell_apart};
pub use options::{Holds, ReadAs, ReadOptions};
pub(crate) use reading::NODE_DATA;
pub use report::{Alternative, Notice, Report};
pub(crate) use table::NodeTable;
pub(crate) use values::date;

use crate::Error;
use crate::graph::Graph;
use crate::work::Progress;
use std::cell::Cell;
use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

/// The most graphs that one workspace holds, and so the most that one file may yield.
pub const MAX_GRAPHS: usize = 50_000;
/// How deep brackets and elements may nest.
const MAX_DEPTH: usize = 200;

/// What a file must allow, since an archive's index is at its end.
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

/// One graph of a file.
pub struct ReadGraph {
    pub name: String,
    pub group: Option<String>,
    /// The path of its file, through any archives: `data.zip/controls/one.csv`.
    pub file: String,
    pub graph: Graph,
    /// The graphs of one collection share their report.
    pub report: Arc<Report>,
}

/// The `name` of a file that gave no graph is its path, as in [`ReadGraph::file`].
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

/// What to do with one file, be it an archive or inside one.
#[derive(serde::Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Wish {
    Skip,
    /// Beside other files, it is passed over if it is no graph.
    IfGraph(ReadOptions),
    Anyway(ReadOptions),
}

/// Reads the files in order. Every file gives at least one outcome, and a bad one stops no other.
pub fn read(inputs: &[Input], options: &ReadOptions, progress: Progress, sink: &mut dyn FnMut(Outcome)) {
    read_each(inputs, &|_, _| Wish::IfGraph(options.clone()), progress, sink);
}

/// As [`read`], but asks `wish` about each file, with its path and size, just before reading it.
pub(crate) fn read_each(
    inputs: &[Input],
    wish: &dyn Fn(&str, u64) -> Wish,
    progress: Progress,
    sink: &mut dyn FnMut(Outcome),
) {
    let paths: Vec<String> = inputs.iter().map(|input| input.path.clone()).collect();
    let total = inputs.iter().map(|input| input.size).sum::<u64>().max(1);
    let (done, limit) = (Cell::new(0), Cell::new(0));
    let on_read = &|bytes: usize| {
        done.set(limit.get().min(done.get() + bytes as u64));
        progress(done.get() as f64 / total as f64);
    };
    let mut folder = folder::Files { inputs, on_read };
    let entries = folder::Folder::entries(&folder);
    for bundle in bundles(&paths) {
        let size: u64 = bundle.iter().map(|&index| inputs[index].size).sum();
        done.set(limit.replace(limit.get() + size));
        let (allowance, skipped) = (&bytes::Allowance::for_size(size), &Cell::new(false));
        let walk = files::Walk { wish, allowance, skipped, within: "", layers: 0 };
        if let Err(error) = walk.bundle(&mut folder, &entries, &bundle, sink) {
            sink(Outcome::Failed { name: paths[bundle[0]].clone(), error });
        }
    }
    progress(1.0);
}
