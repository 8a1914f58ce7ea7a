//! Tables, graphs and signatures as files.

mod csv;
pub mod graph_file;
pub mod signature_file;
