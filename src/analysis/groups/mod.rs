//! Whether graphs differ by a column, and where.
//!
//! A [`Design`] names the covariates, blocks and units. Checked against a dataset it is a plan, and laid over the
//! graphs that an analysis can use it is a sample.

pub mod contrasts;
mod design;
pub mod edges;
pub mod features;
pub mod listing;
pub mod nodes;
pub mod permanova;
pub mod ranks;
mod sample;
mod sets;

pub use design::{Design, Setting};
pub use nodes::Nodes;
