//! Rewiring that keeps every node's degree: two edges a–b and c–d become a–d and c–b.

use super::Random;
use crate::graph::{Direction, Graph, Node};
use foldhash::HashSet;

/// In a full rewiring each edge starts this many swaps, and is the partner in as many again.
const SWEEPS: usize = 5;

/// The simple undirected graph with `share` of its edges moved, or as many as the degrees allow.
/// At 1 it is mixed until nothing but the degrees is left. The same share of the weights is shuffled.
/// A two-mode graph stays one.
pub fn rewire(graph: &Graph, share: f64, seed: u32) -> Graph {
    let mut random = Random::new(seed);
    let matrix = graph.matrix(Direction::Undirected, true);
    let mut edges: Vec<_> = matrix.entries().filter(|(a, b, _)| a < b).collect();
    random.shuffle(&mut edges);
    let (mut ends, mut weights): (Vec<[Node; 2]>, Vec<f64>) =
        edges.iter().map(|&(a, b, w)| ([a, b], w)).unzip();
    let count = ends.len();
    let wanted = ((share * count as f64).ceil() as usize).min(count);
    let mut swapper = Swapper { present: ends.iter().copied().collect(), sides: graph.sides() };
    if share >= 1.0 {
        for edge in (0..SWEEPS).flat_map(|_| 0..count) {
            swapper.swap(&mut ends, [edge, random.below(count)], &mut random);
        }
    } else {
        // Edges before `moved` have been swapped, and are left alone.
        let (mut moved, mut tries) = (0, 100 + 4 * SWEEPS * wanted);
        while moved < wanted && moved + 1 < count && tries > 0 {
            for place in [moved, moved + 1] {
                let other = place + random.below(count - place);
                ends.swap(place, other);
                weights.swap(place, other);
            }
            moved += 2 * usize::from(swapper.swap(&mut ends, [moved, moved + 1], &mut random));
            tries -= 1;
        }
    }
    random.shuffle(&mut weights[..wanted]);
    graph.with_edges(ends, matrix.is_weighted().then_some(weights))
}

struct Swapper<'a> {
    present: HashSet<[Node; 2]>,
    sides: Option<&'a [bool]>,
}

impl Swapper<'_> {
    /// Swaps two edges' ends, unless that would make a loop or a repeat.
    fn swap(&mut self, ends: &mut [[Node; 2]], pair: [usize; 2], random: &mut Random) -> bool {
        let ([a, b], [mut c, mut d]) = (ends[pair[0]], ends[pair[1]]);
        if self.sides.map_or_else(|| random.chance(0.5), |sides| sides[a as usize] != sides[c as usize]) {
            (c, d) = (d, c);
        }
        let swapped = [[a.min(d), a.max(d)], [c.min(b), c.max(b)]];
        let allowed = swapped.iter().all(|edge| edge[0] != edge[1] && !self.present.contains(edge));
        if allowed {
            for (slot, edge) in pair.into_iter().zip(swapped) {
                self.present.remove(&std::mem::replace(&mut ends[slot], edge));
                self.present.insert(edge);
            }
        }
        allowed
    }
}
