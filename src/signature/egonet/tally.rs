//! Counts over the neighbors' rows, laid end to end, with a slot for every node.
//!
//! One pass writes each entry's place into its node's slot; a second finds the entries whose place survived,
//! which is one for each node reached. Neither pass reads what it writes, so neither waits on itself, and
//! slots never need clearing.

use super::Counts;
use crate::graph::{Csr, Node};
use crate::work::{Progress, Share};

/// The rows of this many nodes are read ahead, so that their cache misses overlap.
const BATCH: usize = 16;

pub fn count(csr: &Csr, share: Share, progress: Progress) -> Vec<Counts> {
    let rows = csr.rows();
    let mut counts = vec![[0; 2]; csr.node_count()];
    // A power-of-two length lets a mask stand in for the bounds check.
    let length = csr.node_count().next_power_of_two();
    // Narrow slots stay in the cache, and do for all but the largest walks.
    let (mut narrow, mut wide, mut buffer) = (vec![0u16; length], Vec::new(), Vec::new());
    for block in share.blocks(csr.node_count(), progress) {
        for node in block.clone() {
            if (node - block.start) % BATCH == 0 {
                rows.warm(
                    &rows.cells
                        [rows.starts[node] as usize..rows.starts[block.end.min(node + BATCH)] as usize],
                );
            }
            counts[node] = match rows.row(node as Node) {
                [] => continue,
                [only] => [0, csr.degree(*only) as u32 - 1],
                row => match rows.gather(row.iter().copied(), &mut buffer) {
                    reached if reached.len() < usize::from(u16::MAX) => {
                        tally(reached, row, &mut narrow, |place| place as u16)
                    }
                    reached => {
                        wide.resize(length, 0);
                        tally(reached, row, &mut wide, |place| place)
                    }
                },
            };
        }
    }
    counts
}

#[inline(never)]
fn tally<Slot: Copy + Eq>(
    reached: &[Node],
    neighbors: &[Node],
    slots: &mut [Slot],
    slot: impl Fn(u32) -> Slot,
) -> Counts {
    let mask = slots.len() - 1;
    let slots = &mut slots[..=mask];
    let neighbor = slot(u32::MAX);
    (0..).zip(reached).for_each(|(place, &node)| slots[node as usize & mask] = slot(place));
    neighbors.iter().for_each(|&node| slots[node as usize & mask] = neighbor);
    let (mut corners, mut distinct) = (0, 0);
    for (place, &node) in (0..).zip(reached) {
        let found = slots[node as usize & mask];
        corners += u32::from(found == neighbor);
        distinct += u32::from(found == slot(place));
    }
    // The node itself is among those reached.
    [corners / 2, distinct - 1]
}
