//! The adjacency matrix as bits: the two-hop set is an OR of rows, 128 nodes to a SIMD step.

use super::Counts;
use crate::graph::{Csr, Node};
use crate::work::{Progress, Share};

pub struct BitMatrix<'a> {
    csr: &'a Csr,
    words: usize,
    bits: Vec<u64>,
}

impl<'a> BitMatrix<'a> {
    pub fn new(csr: &'a Csr) -> Self {
        let words = csr.node_count().div_ceil(128) * 2;
        let mut bits = vec![0; words * csr.node_count()];
        for (node, row) in csr.nodes().zip(bits.chunks_exact_mut(words)) {
            csr.row(node).iter().for_each(|&neighbor| row[neighbor as usize / 64] |= 1 << (neighbor % 64));
        }
        Self { csr, words, bits }
    }

    fn row(&self, node: Node) -> &[u64] {
        &self.bits[node as usize * self.words..][..self.words]
    }

    pub fn count(&self, share: Share, progress: Progress) -> Vec<Counts> {
        let mut counts = vec![[0; 2]; self.csr.node_count()];
        let mut reached = vec![0u64; self.words];
        for node in share.blocks(counts.len(), progress).flatten() {
            let (own, neighbors) = (self.row(node as Node), self.csr.row(node as Node));
            reached.copy_from_slice(own);
            // Four rows at a time, to load and store the union a quarter as often.
            for group in neighbors.chunks(4) {
                let [a, b, c, d] = std::array::from_fn(|index| self.row(group[index.min(group.len() - 1)]));
                for ((((word, a), b), c), d) in reached.iter_mut().zip(a).zip(b).zip(c).zip(d) {
                    *word |= a | b | c | d;
                }
            }
            let triangles =
                neighbors.iter().map(|&neighbor| shared_below(own, self.row(neighbor), neighbor)).sum();
            let within_two: u32 = reached.iter().map(|word| word.count_ones()).sum();
            counts[node] = [triangles, within_two.saturating_sub(neighbors.len() as u32 + 1)];
        }
        counts
    }
}

/// The bits under `limit` that both rows have. Neighbors tend to be hubs, so the limit is mostly low.
#[inline]
fn shared_below(a: &[u64], b: &[u64], limit: Node) -> u32 {
    let last = limit as usize / 64;
    let whole: u32 = a[..last].iter().zip(&b[..last]).map(|(a, b)| (a & b).count_ones()).sum();
    whole + (a[last] & b[last] & ((1 << (limit % 64)) - 1)).count_ones()
}
