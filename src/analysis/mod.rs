//! The analyses. Each is one function that returns a typed result, with its remarks and its tables.
//!
//! Those of many graphs are methods of [`Comparison`], each in the file of its name. One that takes long also
//! offers its parts, and the function that combines them, so that the page can give each part to a worker.

pub mod assess;
mod comparison;
pub mod fit;
pub mod groups;
pub mod histogram;
pub mod label;
pub mod neighbors;
pub mod nodes;
pub mod overlap;
pub mod overview;
pub mod pair;
mod pairs;
mod size_alone;
mod stripes;
pub mod structure;
pub mod suggest;
pub mod sweep;
pub mod timeline;
pub mod width;
pub mod windows;

pub use comparison::Comparison;
pub use pairs::Coverage;

/// Of permutations, rewirings and draws, unless another is given.
pub const DEFAULT_SEED: u32 = 1;
