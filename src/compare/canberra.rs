//! The Canberra distance, Σ |p − q| / (|p| + |q|) with 0/0 as 0, divided by the number of terms.
//!
//! Division is what takes the time, so terms are added in twos over a common denominator. One pair and
//! a whole row take the same steps in the same order, and so agree to the last bit.

use std::ops::Range;

/// Added to a denominator: it makes 0/0 zero without a branch, and is lost beside any real value.
const TINY: f64 = 1e-100;

pub fn term(p: f64, q: f64) -> f64 {
    two_terms([p, 0.0], [q, 0.0])
}

#[inline(always)]
fn two_terms(p: [f64; 2], q: [f64; 2]) -> f64 {
    let scale = [p[0].abs() + TINY + q[0].abs(), p[1].abs() + TINY + q[1].abs()];
    ((p[0] - q[0]).abs() * scale[1] + (p[1] - q[1]).abs() * scale[0]) / (scale[0] * scale[1])
}

fn two(vector: &[f64], first: usize) -> [f64; 2] {
    [first, first + 1].map(|index| vector.get(index).copied().unwrap_or(0.0))
}

/// From 0 to 1, for two vectors of one length.
pub fn canberra(p: &[f64], q: &[f64]) -> f64 {
    let sum: f64 = (0..p.len()).step_by(2).map(|first| two_terms(two(p, first), two(q, first))).sum();
    sum / p.len() as f64
}

/// Vectors to a tile: enough running sums to keep the divider busy, few enough to stay in registers.
const TILE: usize = 8;

/// Many vectors of one length, laid out so that each SIMD lane serves another vector.
pub struct Tiles {
    length: usize,
    cells: Vec<[[f64; TILE]; 2]>,
}

impl Tiles {
    /// An empty vector is at distance NaN from all others.
    pub fn new(vectors: &[&[f64]]) -> Self {
        let length = vectors.iter().map(|vector| vector.len()).max().unwrap_or(0);
        let twos = length.div_ceil(2);
        let mut cells = vec![[[f64::NAN; TILE]; 2]; vectors.len().div_ceil(TILE) * twos];
        for (index, vector) in vectors.iter().enumerate() {
            for (cell, first) in cells[index / TILE * twos..].iter_mut().zip((0..vector.len()).step_by(2)) {
                [cell[0][index % TILE], cell[1][index % TILE]] = two(vector, first);
            }
        }
        Self { length, cells }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Writes the distances from `p`, which has the common length, to the vectors in `others`.
    pub fn fill(&self, p: &[f64], others: Range<usize>, distances: &mut [f64]) {
        let p: Vec<[f64; 2]> = (0..self.length).step_by(2).map(|first| two(p, first)).collect();
        for tile in others.start / TILE..others.end.div_ceil(TILE) {
            let sums = tile_sums(&p, &self.cells[tile * p.len()..]).map(|sum| sum / self.length as f64);
            let (from, to) = (others.start.max(tile * TILE), others.end.min((tile + 1) * TILE));
            distances[from - others.start..to - others.start]
                .copy_from_slice(&sums[from % TILE..][..to - from]);
        }
    }
}

#[inline]
fn tile_sums(p: &[[f64; 2]], cells: &[[[f64; TILE]; 2]]) -> [f64; TILE] {
    let mut sums = [0.0; TILE];
    for (&p, [first, second]) in p.iter().zip(cells) {
        for lane in 0..TILE {
            sums[lane] += two_terms(p, [first[lane], second[lane]]);
        }
    }
    sums
}
