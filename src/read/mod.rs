//! From files to graphs, with an account of how each was read.

use crate::Error;
use crate::graph::Graph;
use std::io::{Read, Seek};
use std::sync::Arc;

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

#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, tsify::Tsify)]
pub struct Report {}
