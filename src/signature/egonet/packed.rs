//! Rows as (word, 64-bit mask) pairs, whose union is counted with popcount.
//!
//! Nodes are placed in the order of their largest neighbors. That packs a hub's row into few words,
//! and brings together the nodes that share a largest neighbor, whose row is then marked just once.

use super::{Counts, triangles};
use crate::graph::{Csr, Node, prefix_sums};
use crate::work::{Progress, Share};

/// Rows are packed, hubs first, until they could fill this many pairs. It bounds the memory.
const MOST_PAIRS: usize = 24_000_000;
/// A row with a pair for one word in this many is faster as plain bits, which SIMD unites.
const DENSE_FROM: usize = 5;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Pair {
    word: u32,
    mask: u64,
}

impl Pair {
    fn of(place: u32) -> Self {
        Self { word: place / 64, mask: 1 << (place % 64) }
    }
}

pub struct Packed<'a> {
    csr: &'a Csr,
    order: Vec<Node>,
    place: Vec<u32>,
    words: usize,
    /// Where each packed row starts and ends in `pairs`.
    spans: Vec<[u32; 2]>,
    pairs: Vec<Pair>,
    /// The first rows again, as plain bits.
    dense: Vec<Vec<u64>>,
}

impl<'a> Packed<'a> {
    pub fn new(csr: &'a Csr) -> Self {
        let order = by_largest_neighbors(csr);
        let mut place = vec![0; order.len()];
        (0..).zip(&order).for_each(|(index, &node)| place[node as usize] = index);
        let words = order.len().div_ceil(64);
        let mut total = 0;
        let room: Vec<u32> = (csr.nodes().map(|node| csr.degree(node).min(words)))
            .take_while(|room| {
                total += room;
                total <= MOST_PAIRS
            })
            .map(|room| room as u32)
            .collect();
        let starts = prefix_sums(&room);
        let mut pairs = vec![Pair::default(); starts[room.len()] as usize];
        // For each row, where it ends so far and the word that it ends with.
        let mut tails: Vec<[u32; 2]> = starts[..room.len()].iter().map(|&start| [start, u32::MAX]).collect();
        for (index, &node) in (0..).zip(&order) {
            let Pair { word, mask } = Pair::of(index);
            for &neighbor in csr.row(node) {
                let Some([end, last_word]) = tails.get_mut(neighbor as usize) else { break };
                *end += u32::from(*last_word != word);
                *last_word = word;
                let pair = &mut pairs[*end as usize - 1];
                *pair = Pair { word, mask: pair.mask | mask };
            }
        }
        tails.iter_mut().zip(starts).for_each(|(tail, start)| *tail = [start, tail[0]]);
        let mut packed = Self { csr, order, place, words, spans: tails, pairs, dense: Vec::new() };

        let hubs = room.iter().take_while(|&&room| room as usize * DENSE_FROM >= words).count() as Node;
        let bits = |hub: Node| {
            let mut bits = vec![0; if packed.length(hub) * DENSE_FROM >= words { words } else { 0 }];
            if !bits.is_empty() {
                packed.for_pairs(hub, |pair| bits[pair.word as usize] = pair.mask);
            }
            bits
        };
        packed.dense = (0..hubs).map(bits).collect();
        packed
    }

    #[inline]
    fn length(&self, node: Node) -> usize {
        self.spans
            .get(node as usize)
            .map_or_else(|| self.csr.degree(node), |[start, end]| (end - start) as usize)
    }

    #[inline(always)]
    fn for_pairs(&self, node: Node, mut visit: impl FnMut(Pair)) {
        if let Some(&[start, end]) = self.spans.get(node as usize) {
            for &pair in &self.pairs[start as usize..end as usize] {
                visit(pair);
            }
        } else {
            for &other in self.csr.row(node) {
                visit(Pair::of(self.place[other as usize]));
            }
        }
    }

    pub fn count(&self, share: Share, progress: Progress) -> Vec<Counts> {
        let mut counts = vec![[0; 2]; self.order.len()];
        // A power-of-two length lets a mask stand in for the bounds check.
        let bound = self.words.next_power_of_two() - 1;
        let (mut reached, mut hub_row) = (vec![0u64; bound + 1], vec![0u64; bound + 1]);
        let (reached, hub_row) = (&mut reached[..=bound], &mut hub_row[..=bound]);
        let at = |pair: Pair| pair.word as usize & bound;
        let mut marked_hub = None;
        for &node in share.blocks(self.order.len(), progress).flat_map(|block| &self.order[block]) {
            let Some((&hub, others)) = self.csr.row(node).split_first() else { continue };
            if others.is_empty() {
                counts[node as usize][1] = self.csr.degree(hub) as u32 - 1;
                continue;
            }
            if marked_hub != Some(hub) {
                for toggled in marked_hub.replace(hub).into_iter().chain([hub]) {
                    self.for_pairs(toggled, |pair| {
                        hub_row[at(pair)] ^= pair.mask;
                        reached[at(pair)] = hub_row[at(pair)];
                    });
                }
            }

            let rows = || others.iter().copied().chain([node]);
            let mut within_two = 0;
            if 2 * rows().map(|row| self.length(row)).sum::<usize>() > self.words {
                // With this much to unite, it is cheaper to count and to reset whole.
                for row in rows() {
                    match self.dense.get(row as usize).filter(|bits| !bits.is_empty()) {
                        Some(bits) => reached.iter_mut().zip(bits).for_each(|(word, bits)| *word |= bits),
                        None => self.for_pairs(row, |pair| reached[at(pair)] |= pair.mask),
                    }
                }
                for (word, &marked) in reached.iter_mut().zip(&hub_row[..self.words]) {
                    within_two += std::mem::replace(word, marked).count_ones();
                }
            } else {
                within_two = self.csr.degree(hub) as u32;
                for row in rows() {
                    self.for_pairs(row, |pair| {
                        within_two += (pair.mask & !reached[at(pair)]).count_ones();
                        reached[at(pair)] |= pair.mask;
                    });
                }
                for row in rows() {
                    self.for_pairs(row, |pair| reached[at(pair)] = hub_row[at(pair)]);
                }
            }
            counts[node as usize][1] = within_two - others.len() as u32 - 2;
        }
        triangles::add(self.csr, share, &mut counts);
        counts
    }
}

/// All nodes, sorted by their three largest neighbors with a stable bucket pass for each.
fn by_largest_neighbors(csr: &Csr) -> Vec<Node> {
    let nodes = csr.node_count();
    let mut order: Vec<Node> = csr.nodes().collect();
    for depth in (0..3).rev() {
        let keys: Vec<u32> =
            csr.nodes().map(|node| csr.row(node).get(depth).map_or(nodes as u32, |&key| key)).collect();
        let mut sizes = vec![0; nodes + 1];
        keys.iter().for_each(|&key| sizes[key as usize] += 1);
        let mut next = prefix_sums(&sizes);
        let mut sorted = vec![0; nodes];
        for node in order {
            let slot = &mut next[keys[node as usize] as usize];
            sorted[*slot as usize] = node;
            *slot += 1;
        }
        order = sorted;
    }
    order
}
