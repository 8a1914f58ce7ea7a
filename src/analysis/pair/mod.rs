//! Two graphs in detail. Their distance term by term is [`super::Comparison::explain`].

mod changes;
mod hypothesis;
mod place;
mod scale;

pub use changes::Changes;
pub use hypothesis::HypothesisTests;
pub use place::MOST_RANKED;
pub use scale::{Marks, Nearness, PairVerdict, Scale};
#[cfg(test)]
pub use {changes::ChangedEdge, hypothesis::kolmogorov_smirnov, hypothesis::mann_whitney};
