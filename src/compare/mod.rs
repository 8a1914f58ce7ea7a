//! Distances between graphs, and what can be learnt from them. Graphs are referred to by index.

mod canberra;
mod collection;
pub mod linkage;
pub mod method;
mod stats;
mod words;

pub use canberra::canberra;
pub use collection::Collection;
pub use method::{Choice, Subject};
