//! The k best of one node's candidates.
//!
//! A heap would mispredict on every change. Instead the scores are dealt into lanes; the k-th highest of the
//! lanes' maxima is a bar that k candidates reach. The rest are dropped without a branch, and the few left sorted.

use super::overlap::{Scored, rounded};
use crate::graph::Node;
use wide::{f64x2, u64x2};

#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub node: Node,
    pub shared: u32,
    pub score: f64,
}

/// A sort key that is lower for a higher score. Scores must be above 0, where floats sort as their bits do.
#[inline]
pub fn rank_of(score: f64) -> u64 {
    !rounded(score).to_bits()
}

#[derive(Default)]
pub struct Best {
    /// Best first, ties in file order.
    pub candidates: Vec<Candidate>,
    lanes: Vec<f64>,
    places: Vec<u32>,
    keys: Vec<u128>,
}

impl Best {
    /// Among those that score at least `floor`, which is above 0.
    #[inline(never)]
    pub fn choose(&mut self, Scored { nodes, shared, scores }: Scored, k: usize, floor: f64) {
        let bar = floor.max(self.bar(scores, k));
        if self.places.len() < scores.len() {
            self.places.resize(scores.len(), 0);
        }
        let (places, mut kept) = (&mut self.places[..], 0);
        for (place, &score) in (0..).zip(&*scores) {
            places[kept] = place;
            kept += usize::from(score >= bar);
        }

        self.candidates.clear();
        let candidate =
            |place: usize| Candidate { node: nodes[place], shared: shared[place], score: scores[place] };
        if kept <= FEW {
            let ranks = ranks_by_counting(&places[..kept], nodes, scores);
            let mut ranked = [0; FEW];
            places[..kept].iter().zip(ranks).for_each(|(&place, rank)| ranked[rank as usize % FEW] = place);
            return self
                .candidates
                .extend(ranked[..kept.min(k)].iter().map(|&place| candidate(place as usize)));
        }
        let key = |&place: &u32| {
            u128::from(rank_of(scores[place as usize])) << 64
                | u128::from(u64::from(nodes[place as usize]) << 32 | u64::from(place))
        };
        self.keys.clear();
        self.keys.extend(places[..kept].iter().map(key));
        if kept > 3 * k {
            self.keys.select_nth_unstable(k);
            self.keys.truncate(k);
        }
        self.keys.sort_unstable();
        self.candidates.extend(self.keys.iter().take(k).map(|&key| candidate(key as u32 as usize)));
    }

    #[inline(never)]
    fn bar(&mut self, scores: &[f64], k: usize) -> f64 {
        let lanes = (2 * k).next_multiple_of(4);
        if scores.len() <= lanes {
            return 0.0;
        }
        self.lanes.clear();
        self.lanes.resize(lanes, 0.0);
        for group in scores.chunks(lanes) {
            self.lanes
                .iter_mut()
                .zip(group)
                .for_each(|(best, &score)| *best = if *best < score { score } else { *best });
        }
        let kth = if lanes <= 32 {
            kth_by_counting(&self.lanes, k)
        } else {
            *self.lanes.select_nth_unstable_by_key(lanes - k, |score| score.to_bits()).1
        };
        // A little below the k-th score, since a lower one may tie with it once both are rounded.
        kth * (1.0 - 1e-6) - 2e-12
    }
}

/// So few candidates are ranked faster by comparing all pairs, with no branch, than by sorting.
const FEW: usize = 32;

#[inline(always)]
fn ranks_by_counting(places: &[u32], nodes: &[Node], scores: &[f64]) -> [u64; FEW] {
    let ([mut keys, mut ties], mut ranks) = ([[0.0; FEW]; 2], [0; FEW]);
    for ((key, tie), &place) in keys.iter_mut().zip(&mut ties).zip(places) {
        (*key, *tie) = (rounded(scores[place as usize]), nodes[place as usize].into());
    }
    let twos = keys.as_chunks::<2>().0.iter().zip(ties.as_chunks::<2>().0).zip(ranks.as_chunks_mut::<2>().0);
    for ((&key, &tie), ranks) in twos.take(places.len().div_ceil(2)) {
        let (key, tie, mut before) = (f64x2::from(key), f64x2::from(tie), u64x2::ZERO);
        for (&other, &other_tie) in keys.iter().zip(&ties).take(places.len()) {
            let (other, other_tie) = (f64x2::splat(other), f64x2::splat(other_tie));
            // True is all ones, which is −1.
            before -=
                bytemuck::cast::<_, u64x2>(other.simd_gt(key) | other.simd_eq(key) & other_tie.simd_lt(tie));
        }
        *ranks = before.to_array();
    }
    ranks
}

/// The k-th highest of up to 32 values, to single precision, in SIMD steps with no branch.
fn kth_by_counting(values: &[f64], k: usize) -> f64 {
    let mut narrow = [0f32; 32];
    narrow.iter_mut().zip(values).for_each(|(narrow, &value)| *narrow = value as f32);
    let mut at_least = [0u32; 32];
    for &other in &narrow[..values.len()] {
        at_least.iter_mut().zip(narrow).for_each(|(count, value)| *count += u32::from(other >= value));
    }
    let reached_by_k = narrow
        .iter()
        .zip(at_least)
        .map(|(value, count)| if count as usize >= k { value.to_bits() } else { 0 });
    f64::from(f32::from_bits(reached_by_k.fold(0, u32::max)))
}
