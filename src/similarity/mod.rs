//! Which nodes are alike: by the neighbors that they share, or by the role that they play.

mod best;
mod blocks;
mod explain;
pub(crate) mod formula;
pub(crate) mod measure;
mod overlap;
mod ranking;
pub(crate) mod role;
mod runs;
mod space;
mod top;
mod twins;

pub(crate) use blocks::{Blocks, MAX_BLOCK_NODES};
pub(crate) use explain::PairOfNodes;
pub use measure::Measure;
pub(crate) use ranking::{Match, Ranking};
pub use space::{Space, Vectors};
pub(crate) use top::{Filter, TopMatches};

use crate::graph::Node;

/// The nodes with the `k` least keys, in order, ties in file order.
fn least(mut keyed: Vec<(u64, Node)>, k: usize) -> impl Iterator<Item = Node> {
    if keyed.len() > k {
        keyed.select_nth_unstable(k);
        keyed.truncate(k);
    }
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, node)| node)
}
