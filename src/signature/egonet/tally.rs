//! Tallies how often each node turns up in the neighbors' rows.
//!
//! Short rows make a nested loop mispredict at every exit and wait for each row's cache miss in turn.
//! So the rows are first copied end to end in whole blocks, and then walked in one branch-free loop.
//! Tallies are never cleared: those at or below a rising floor count as zero.

use super::Counts;
use crate::graph::{Csr, Node};
use crate::work::{Progress, Share};

const BLOCK: usize = Csr::BLOCK;

pub fn count(csr: &Csr, share: Share, progress: Progress) -> Vec<Counts> {
    let mut counts = vec![[0; 2]; csr.node_count()];
    // A power-of-two length lets a mask stand in for the bounds check.
    let mask = csr.node_count().next_power_of_two() - 1;
    let mut tallies = vec![0u32; mask + 1];
    let tallies = &mut tallies[..=mask];
    let (mut spans, mut reached) = (Vec::new(), Vec::new());
    let mut floor = 0;
    for node in share.blocks(csr.node_count(), progress).flatten() {
        let row = csr.row(node as Node);
        if let [only] = row {
            counts[node] = [0, csr.degree(*only) as u32 - 1];
            continue;
        }
        spans.clear();
        spans.extend(row.iter().map(|&neighbor| csr.span(neighbor)));
        let length = gather(csr.cells(), &spans, &mut reached);
        let mut distinct = 0;
        for &other in &reached[..length] {
            let tally = &mut tallies[other as usize & mask];
            distinct += u32::from(*tally <= floor);
            *tally = (*tally).max(floor) + 1;
        }
        let (mut corners, mut neighbors_reached) = (0, 0);
        for &neighbor in row {
            let shared = tallies[neighbor as usize & mask].saturating_sub(floor);
            corners += shared;
            neighbors_reached += u32::from(shared > 0);
        }
        counts[node] = [corners / 2, distinct - neighbors_reached - u32::from(!row.is_empty())];
        floor += row.len() as u32;
    }
    counts
}

#[inline]
fn gather(cells: &[Node], spans: &[std::ops::Range<usize>], out: &mut Vec<Node>) -> usize {
    let total: usize = spans.iter().map(|span| span.end - span.start).sum();
    if out.len() < total + BLOCK {
        out.resize(total + BLOCK, 0);
    }
    let mut length = 0;
    for span in spans {
        let (mut from, mut to) = (span.start, length);
        loop {
            out[to..to + BLOCK].copy_from_slice(&cells[from..from + BLOCK]);
            (from, to) = (from + BLOCK, to + BLOCK);
            if from >= span.end {
                break;
            }
        }
        length += span.end - span.start;
    }
    length
}
