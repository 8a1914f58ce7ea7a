//! For each node, its triangles and the nodes at distance exactly 2.
//!
//! Walking the neighbors' rows plainly costs Σd², which is 10¹² steps
//! on a star of a million nodes, so there are three kernels and the degrees choose among them.
//! Each expects a [`crate::graph::Ranked`] graph for speed, and is correct on any.

mod bit_matrix;
mod packed;
mod tally;
mod triangles;

use crate::graph::Csr;
use crate::work::{Progress, Share};

/// `[triangles, nodes at distance 2]`.
pub type Counts = [u32; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    /// A counter per node: for graphs without large hubs.
    Tally,
    /// Rows as sparse bit masks, a hub's row marked once for all its neighbors: for hubs.
    Packed,
    /// The whole adjacency matrix as bits: for small, dense graphs.
    BitMatrix,
}

/// Below this many steps of the plain walk, handing out shares costs more than it saves.
pub const WORTH_SHARING: u64 = 10_000_000;

/// Σd², the steps of the plain walk.
pub fn plain_steps(csr: &Csr) -> u64 {
    csr.nodes().map(|node| (csr.degree(node) as u64).pow(2)).sum()
}

impl Kernel {
    pub const ALL: [Self; 3] = [Self::Tally, Self::Packed, Self::BitMatrix];

    pub fn choose(csr: &Csr) -> Self {
        // A neighbor's mean degree is the tally's cost per edge; the others' costs are in its units.
        const BITS_PER_TALLY_STEP: u64 = 160;
        const PACKING_PAYS_FROM: u64 = 100;
        const MOST_MATRIX_NODES: u64 = 20_000;
        let neighbor_degree = plain_steps(csr) / (2 * csr.edge_count() as u64).max(1);
        let nodes = csr.node_count() as u64;
        let matrix_is_filled = csr.edge_count() as u64 * 1000 >= nodes * nodes;
        if nodes <= MOST_MATRIX_NODES && matrix_is_filled && nodes <= neighbor_degree * BITS_PER_TALLY_STEP {
            Self::BitMatrix
        } else if neighbor_degree >= PACKING_PAYS_FROM {
            Self::Packed
        } else {
            Self::Tally
        }
    }

    /// This share's part of the counts. The parts of all shares add up to the whole.
    pub fn count(self, csr: &Csr, share: Share, progress: Progress) -> Vec<Counts> {
        self.plan(csr)(share, progress)
    }

    /// Does the set-up that all shares have in common.
    fn plan(self, csr: &Csr) -> Plan<'_> {
        match self {
            Self::Tally => Box::new(|share, progress| tally::count(csr, share, progress)),
            Self::Packed => {
                let rows = packed::Packed::new(csr);
                Box::new(move |share, progress| rows.count(share, progress))
            }
            Self::BitMatrix => {
                let matrix = bit_matrix::BitMatrix::new(csr);
                Box::new(move |share, progress| matrix.count(share, progress))
            }
        }
    }
}

type Plan<'a> = Box<dyn Fn(Share, Progress) -> Vec<Counts> + Sync + Send + 'a>;

pub fn count_all(csr: &Csr, progress: Progress) -> Vec<Counts> {
    let plan = Kernel::choose(csr).plan(csr);
    if plain_steps(csr) < WORTH_SHARING {
        return plan(Share::WHOLE, progress);
    }
    let mut shares = Share::each(progress, plan);
    let mut counts = shares.pop().unwrap_or_default();
    shares.iter().for_each(|share| merge(&mut counts, share));
    counts
}

pub fn merge(counts: &mut [Counts], share: &[Counts]) {
    counts.as_flattened_mut().iter_mut().zip(share.as_flattened()).for_each(|(count, part)| *count += part);
}
