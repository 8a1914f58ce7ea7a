//! Distances between graphs, and what can be learnt from them. Graphs are referred to by index.
//!
//! A [`method`] gives each graph a vector. The analyses of many graphs are methods of [`Collection`],
//! each in the file of its name.

pub mod assess;
mod canberra;
mod chain;
mod collection;
pub mod fit;
pub mod histogram;
pub mod label;
pub mod linkage;
pub mod map;
pub mod method;
pub mod neighbors;
pub mod overlap;
pub mod overview;
pub mod pair;
pub mod permanova;
mod stats;
pub mod sweep;
mod table;
pub mod timeline;
pub mod windows;
mod words;

pub use canberra::canberra;
pub use collection::Collection;
pub use method::{Choice, Subject};
pub use table::Coverage;
pub use words::FEATURE_LABELS;
