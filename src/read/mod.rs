//! From files to graphs, with an account of how each was read.

mod options;
mod report;

pub use options::{ReadAs, ReadOptions};
pub use report::{Alternative, Level, Notice, Report, cleanup_notes};

use crate::Error;
use crate::graph::{Graph, GraphBuilder};
use crate::work::Progress;
use std::io::{BufRead, BufReader, Read, Seek};
use std::sync::Arc;

/// The most graphs that one workspace holds, and so the most that one file may yield.
pub const MAX_GRAPHS: usize = 50_000;

pub trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

/// One file. `path` has `/` between folders, and starts at what the user dropped or named.
pub struct Input<'a> {
    pub path: String,
    pub size: u64,
    pub open: Box<dyn Fn() -> std::io::Result<Box<dyn ReadSeek + 'a>> + 'a>,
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

#[derive(Debug, Clone, PartialEq, serde::Serialize, tsify::Tsify)]
pub struct FormatInfo {
    pub id: &'static str,
    pub label: &'static str,
}

pub fn formats() -> Vec<FormatInfo> {
    vec![FormatInfo { id: "edges", label: "Edge list" }]
}

/// Which of these paths must be read together. Every other file is a bundle of its own.
pub fn bundles(paths: &[String]) -> Vec<Vec<usize>> {
    (0..paths.len()).map(|index| vec![index]).collect()
}

/// Reads the files, handing over each graph as soon as it is whole.
pub fn read(inputs: &[Input], _options: &ReadOptions, progress: Progress, sink: &mut dyn FnMut(Outcome)) {
    for input in inputs {
        let file = input.path.rsplit('/').next().unwrap_or_default();
        let name = file.split('.').next().unwrap_or_default().to_string();
        sink(match edge_list(input) {
            Ok(graph) => Outcome::Graph(ReadGraph { name, group: None, graph, report: Arc::default() }),
            Err(error) => Outcome::Failed { name: input.path.clone(), error },
        });
    }
    progress(1.0);
}

fn edge_list(input: &Input) -> crate::Result<Graph> {
    let mut bytes: Box<dyn BufRead> = Box::new(BufReader::with_capacity(1 << 20, (input.open)()?));
    if bytes.fill_buf()?.starts_with(&[0x1F, 0x8B]) {
        bytes = Box::new(BufReader::new(flate2::bufread::MultiGzDecoder::new(bytes)));
    }
    let mut builder = GraphBuilder::new();
    for line in bytes.split(b'\n') {
        let line = line?;
        let mut cells = line.split(|byte| b" ,\t\r".contains(byte)).filter(|cell| !cell.is_empty());
        if let (Some(source), Some(target)) = (cells.next(), cells.next())
            && !b"#%".contains(&source[0])
        {
            let (source, target) = (builder.node(source), builder.node(target));
            builder.edge(source, target);
        }
    }
    builder.finish()
}
