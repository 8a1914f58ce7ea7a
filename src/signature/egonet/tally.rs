//! Tallies how often each node turns up in the neighbors' rows.
//!
//! Tallies are never cleared between nodes: those at or below a rising floor count as zero.
//! They are as narrow as the degrees allow, since the walk is bound by the cache.

use super::Counts;
use crate::graph::{Csr, Node};
use crate::work::{Progress, Share};
use std::ops::{Add, Sub};

/// This many nodes' rows are fetched together.
const BATCH: usize = 16;
/// Narrow tallies overflow, and are then all cleared, which costs too much on more nodes.
const MOST_NARROW: usize = 1 << 20;

pub fn count(csr: &Csr, share: Share, progress: Progress) -> Vec<Counts> {
    if csr.node_count() <= MOST_NARROW && csr.nodes().all(|node| csr.degree(node) <= usize::from(u16::MAX)) {
        count_with::<u16>(csr, share, progress)
    } else {
        count_with::<u32>(csr, share, progress)
    }
}

fn count_with<Tally>(csr: &Csr, share: Share, progress: Progress) -> Vec<Counts>
where
    Tally: Copy + Ord + From<u8> + Into<u32> + TryFrom<usize> + Add<Output = Tally> + Sub<Output = Tally>,
{
    let (rows, zero) = (csr.rows(), Tally::from(0));
    let mut counts = vec![[0; 2]; csr.node_count()];
    // A power-of-two length lets a mask stand in for the bounds check.
    let mask = csr.node_count().next_power_of_two() - 1;
    let mut tallies = vec![zero; mask + 1];
    let tallies = &mut tallies[..=mask];
    let (mut buffer, mut ceiling) = (Vec::new(), zero);
    for block in share.blocks(csr.node_count(), progress) {
        for node in block.clone() {
            if (node - block.start) % BATCH == 0 {
                rows.warm(
                    &rows.cells
                        [rows.starts[node] as usize..rows.starts[block.end.min(node + BATCH)] as usize],
                );
            }
            let row = rows.row(node as Node);
            if let [only] = row {
                counts[node] = [0, csr.degree(*only) as u32 - 1];
                continue;
            }
            if Tally::try_from(ceiling.into() as usize + row.len()).is_err() {
                tallies[..counts.len()].fill(zero);
                ceiling = zero;
            }
            let floor = ceiling;
            ceiling = Tally::try_from(floor.into() as usize + row.len()).unwrap_or(zero);

            let mut distinct = 0;
            for &other in rows.gather(row.iter().copied(), &mut buffer) {
                let tally = &mut tallies[other as usize & mask];
                distinct += u32::from(*tally <= floor);
                *tally = (*tally).max(floor) + Tally::from(1);
            }
            let (mut corners, mut neighbors_reached) = (0, 0);
            for &neighbor in row {
                let shared: u32 = (tallies[neighbor as usize & mask].max(floor) - floor).into();
                corners += shared;
                neighbors_reached += u32::from(shared > 0);
            }
            counts[node] = [corners / 2, distinct - neighbors_reached - u32::from(!row.is_empty())];
        }
    }
    counts
}
