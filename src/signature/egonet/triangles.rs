//! Each triangle once, from its least-connected corner. Hubs come first in a ranked graph, so a node has
//! few neighbors before it, however large it is.

use super::Counts;
use crate::graph::{Csr, Node};
use crate::work::{QUIET, Share};

/// Adds the triangles that this share finds to all three of their corners.
pub fn add(csr: &Csr, share: Share, counts: &mut [Counts]) {
    let earlier_ends: Vec<u32> =
        csr.nodes().map(|node| csr.row(node).partition_point(|&other| other < node) as u32).collect();
    let earlier = |node: Node| &csr.row(node)[..earlier_ends[node as usize] as usize];
    // A power-of-two length lets a mask stand in for the bounds check.
    let mask = csr.node_count().next_power_of_two() - 1;
    // The low bit marks a neighbor of the current node, and the rest counts the triangles found at it.
    let mut cells = vec![0u32; mask + 1];
    let cells = &mut cells[..=mask];
    for node in share.blocks(csr.node_count(), QUIET).flatten() {
        let neighbors = earlier(node as Node);
        if neighbors.len() < 2 {
            continue;
        }
        neighbors.iter().for_each(|&neighbor| cells[neighbor as usize & mask] = 1);
        for &neighbor in &neighbors[1..] {
            let mut found = 0;
            for &third in earlier(neighbor) {
                let cell = &mut cells[third as usize & mask];
                found += *cell & 1;
                *cell += 2 * (*cell & 1);
            }
            cells[neighbor as usize & mask] += 2 * found;
            counts[node][0] += found;
        }
        for &neighbor in neighbors {
            counts[neighbor as usize][0] += std::mem::take(&mut cells[neighbor as usize & mask]) / 2;
        }
    }
}
