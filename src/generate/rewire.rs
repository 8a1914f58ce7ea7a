//! Rewiring that keeps every node's degree: two edges a–b and c–d become a–d and c–b.

use super::Random;
use super::edge_set::EdgeSet;
use crate::graph::{Graph, Matrix, Node};

/// In a full rewiring each edge starts this many swaps, and is the partner in as many again.
const SWEEPS: usize = 5;
/// The edges of this many swaps are looked up ahead, so that their cache misses overlap.
const BATCH: usize = 32;

/// The simple undirected graph, from which rewired copies are made. A two-mode graph stays one.
pub struct Rewiring<'a> {
    pub graph: &'a Graph,
    links: Matrix,
}

impl<'a> Rewiring<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, links: graph.links(true) }
    }

    pub fn edge_count(&self) -> usize {
        self.links.pattern().cells.len()
    }

    /// With `share` of its edges moved, or as many as the degrees allow. At 1 it is mixed until nothing but the
    /// degrees is left. The same share of the weights is shuffled.
    pub fn copy(&self, share: f64, seed: u32) -> Graph {
        let (ends, count) = (self.links.ends(), self.edge_count());
        let (present, weights) = (EdgeSet::new(&ends), self.links.values().map(Vec::from));
        let mut copy =
            Swapper { ends, weights, present, sides: self.graph.sides(), random: Random::new(seed) };
        (0..count).for_each(|place| copy.draw(place));
        let wanted = ((share * count as f64).ceil() as usize).min(count);
        if share >= 1.0 {
            for first in (0..SWEEPS).flat_map(|_| (0..count).step_by(BATCH)) {
                copy.swap_each(first..count.min(first + BATCH));
            }
        } else {
            // Edges before `moved` have been swapped, and are left alone.
            let (mut moved, mut tries) = (0, 100 + 4 * SWEEPS * wanted);
            while moved < wanted && moved + 1 < count && tries > 0 {
                copy.draw(moved);
                copy.draw(moved + 1);
                let swap = copy.swap_of([moved, moved + 1]);
                moved += 2 * usize::from(copy.make(swap));
                tries -= 1;
            }
        }
        copy.weights.iter_mut().for_each(|weights| copy.random.shuffle(&mut weights[..wanted]));
        self.graph.with_edges(copy.ends, copy.weights)
    }
}

struct Swapper<'a> {
    ends: Vec<[Node; 2]>,
    weights: Option<Vec<f64>>,
    present: EdgeSet,
    sides: Option<&'a [bool]>,
    random: Random,
}

#[derive(Clone, Copy, Default)]
struct Swap {
    edges: [usize; 2],
    /// The second edge is taken the other way round. In a two-mode graph, the sides decide that.
    is_turned: bool,
}

impl Swapper<'_> {
    /// Moves a random one of the edges from `place` on to there.
    #[inline]
    fn draw(&mut self, place: usize) {
        let other = place + self.random.below(self.ends.len() - place);
        self.ends.swap(place, other);
        self.weights.iter_mut().for_each(|weights| weights.swap(place, other));
    }

    #[inline(always)]
    fn swap_of(&mut self, edges: [usize; 2]) -> Swap {
        Swap { edges, is_turned: self.sides.is_none() && self.random.chance(0.5) }
    }

    /// Tries each of these edges with a random partner.
    /// Not inlined: a browser optimises a wasm function only between two calls of it.
    #[inline(never)]
    fn swap_each(&mut self, edges: std::ops::Range<usize>) {
        let mut swaps = [Swap::default(); BATCH];
        let swaps = &mut swaps[..edges.len()];
        for (swap, edge) in swaps.iter_mut().zip(edges) {
            let partner = self.random.below(self.ends.len());
            *swap = self.swap_of([edge, partner]);
        }
        let mut seen = swaps.iter().fold(0, |seen, swap| seen ^ u64::from(self.ends[swap.edges[1]][0]));
        for &swap in &*swaps {
            let ([a, b], [c, d]) = (self.swapped(swap), [self.ends[swap.edges[0]], self.ends[swap.edges[1]]]);
            seen ^=
                self.present.touch(a) ^ self.present.touch(b) ^ self.present.touch(c) ^ self.present.touch(d);
        }
        std::hint::black_box(seen);
        for &swap in &*swaps {
            self.make(swap);
        }
    }

    #[inline(always)]
    fn swapped(&self, Swap { edges, is_turned }: Swap) -> [[Node; 2]; 2] {
        let ([a, b], other) = (self.ends[edges[0]], &self.ends[edges[1]]);
        let is_turned = self.sides.map_or(is_turned, |sides| sides[a as usize] != sides[other[0] as usize]);
        let (c, d) = (other[usize::from(is_turned)], other[usize::from(!is_turned)]);
        [[a.min(d), a.max(d)], [c.min(b), c.max(b)]]
    }

    /// Unless that would make a loop or a repeat.
    #[inline(always)]
    fn make(&mut self, swap: Swap) -> bool {
        let swapped = self.swapped(swap);
        let is_free = |edge: [Node; 2]| edge[0] != edge[1] && !self.present.contains(edge);
        let is_allowed = is_free(swapped[0]) && is_free(swapped[1]);
        if is_allowed {
            for (place, edge) in swap.edges.into_iter().zip(swapped) {
                self.present.remove(std::mem::replace(&mut self.ends[place], edge));
                self.present.insert(edge);
            }
        }
        is_allowed
    }
}
