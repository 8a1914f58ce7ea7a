//! Two graphs in detail. Their distance term by term is [`super::Collection::explain`].

mod changes;
mod hypothesis;
mod place;
mod scale;

pub use changes::{ChangedEdge, ChangedNode, Changes, changes};
pub use hypothesis::{HypothesisTests, PValues, hypothesis_tests, kolmogorov_smirnov, mann_whitney};
pub use place::Place;
pub use scale::{REWIRED_SHARES, Scale, scale, verdict};
