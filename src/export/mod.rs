//! Results and graphs as files.

pub mod graph_file;
pub mod signature_file;
mod table;
pub mod tables;

pub use table::{Cell, Table};
