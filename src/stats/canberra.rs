//! The Canberra distance, Σ |p − q| / (|p| + |q|) with 0/0 as 0, divided by the number of terms.
//!
//! Division is what takes the time, so terms are added in twos over a common denominator. One pair and
//! a whole row take the same steps in the same order, and so agree to the last bit.

use std::ops::Range;
use wide::f64x2;

/// Added to each size: it makes 0/0 zero without a branch, and is lost beside any real value.
const TINY: f64 = 1e-100;

/// Two neighboring entries of a vector, in each SIMD lane.
#[derive(Clone, Copy)]
struct Two {
    values: [f64x2; 2],
    sizes: [f64x2; 2],
}

impl Two {
    #[inline(always)]
    fn new(vectors: [&[f64]; 2], first: usize) -> Self {
        let at = |index: usize| f64x2::from(vectors.map(|vector| vector.get(index).copied().unwrap_or(0.0)));
        let values = [at(first), at(first + 1)];
        Self { values, sizes: values.map(|value| value.abs() + TINY) }
    }

    #[inline(always)]
    fn terms(&self, other: &Self) -> f64x2 {
        let gap = |i: usize| (self.values[i] - other.values[i]).abs();
        let scale = [self.sizes[0] + other.sizes[0], self.sizes[1] + other.sizes[1]];
        (gap(0) * scale[1] + gap(1) * scale[0]) / (scale[0] * scale[1])
    }
}

pub fn term(p: f64, q: f64) -> f64 {
    canberra(&[p], &[q])
}

/// The Canberra distance, Σ |p − q| / (|p| + |q|), divided by the number of terms: from 0 to 1.
///
/// NaN if the two are empty or differ in length.
pub fn canberra(p: &[f64], q: &[f64]) -> f64 {
    if p.len() != q.len() {
        return f64::NAN;
    }
    let terms = (0..p.len()).step_by(2).map(|first| Two::new([p; 2], first).terms(&Two::new([q; 2], first)));
    terms.fold(f64x2::ZERO, |sum, terms| sum + terms).to_array()[0] / p.len() as f64
}

/// Vectors to a tile: enough running sums to keep the divider busy, few enough to stay in registers.
const TILE: usize = 8;

/// Many vectors of one length, laid out so that each SIMD lane serves another vector.
pub struct Tiles {
    length: usize,
    cells: Vec<[Two; TILE / 2]>,
}

impl Tiles {
    /// An absent vector is at distance NaN from all others.
    pub fn new(length: usize, vectors: &[Option<&[f64]>]) -> Self {
        let mut cells = Vec::new();
        for tile in vectors.chunks(TILE) {
            let lane = |index: usize| tile.get(index).copied().flatten().unwrap_or(&[f64::NAN]);
            let cell = |first: usize| {
                std::array::from_fn(|pair| Two::new([lane(2 * pair), lane(2 * pair + 1)], first))
            };
            cells.extend((0..length).step_by(2).map(cell));
        }
        Self { length, cells }
    }

    /// From `p`, which has the common length, to the vectors in `others`.
    pub fn distances(&self, p: &[f64], others: Range<usize>) -> Vec<f64> {
        let p: Vec<Two> = (0..self.length).step_by(2).map(|first| Two::new([p; 2], first)).collect();
        let mut distances = Vec::with_capacity(others.len() + 2 * TILE);
        for tile in self.cells.chunks(p.len()).take(others.end.div_ceil(TILE)).skip(others.start / TILE) {
            let mut sums = [f64x2::ZERO; TILE / 2];
            for (p, cell) in p.iter().zip(tile) {
                (0..TILE / 2).for_each(|pair| sums[pair] += p.terms(&cell[pair]));
            }
            distances.extend_from_slice(sums.map(|sum| (sum / self.length as f64).to_array()).as_flattened());
        }
        distances.drain(..others.start % TILE);
        distances.truncate(others.len());
        distances
    }
}
