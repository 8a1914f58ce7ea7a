//! Block Lanczos that keeps only its last two blocks.
//!
//! A block's `B` vectors are interleaved, so one pass over the graph serves them all, in SIMD lanes.

use super::band::Band;
use super::filter::Filter;
use crate::generate::Random;
use crate::graph::Csr;
use crate::stats::lanes::{add_outer, add_product, dot};

type Square<const B: usize> = [[f64; B]; B];

/// A vector that loses all but this share of its length to projections has lost its orthogonality too.
const CANCELLED: f64 = 1e-2;
const EXHAUSTED: f64 = 1e-13;

pub struct Lanczos<const B: usize> {
    previous: Vec<[f64; B]>,
    current: Vec<[f64; B]>,
    next: Vec<[f64; B]>,
    /// Upper triangular: from `previous` to `current`.
    coupling: Square<B>,
    projection: Band,
    /// The largest length that the operator has given to a unit vector.
    scale: f64,
}

/// An approximate eigenvalue.
pub struct Ritz {
    pub value: f64,
    pub residual: f64,
    /// Its vector's inner products with the starting vectors.
    pub start: Vec<f64>,
}

impl<const B: usize> Lanczos<B> {
    pub fn new(nodes: usize) -> Self {
        let mut random = Random::new(0);
        let mut lanczos = Self {
            previous: vec![[0.0; B]; nodes],
            current: vec![[0.0; B]; nodes],
            next: (0..nodes).map(|_| std::array::from_fn(|_| random.unit() - 0.5)).collect(),
            coupling: [[0.0; B]; B],
            projection: Band::new(B),
            scale: 0.0,
        };
        lanczos.advance(&[[0.0; B]; B]);
        lanczos.scale = 0.0;
        lanczos
    }

    pub fn steps(&self) -> usize {
        self.projection.size() / B
    }

    /// Not inlined: a browser optimises a wasm function only between two calls of it.
    #[inline(never)]
    pub fn step(&mut self, csr: &Csr, filter: Filter) {
        filter.apply(csr, &self.current, &mut self.next);
        let back: Square<B> = std::array::from_fn(|i| std::array::from_fn(|j| -self.coupling[j][i]));
        let mut diagonal = [[0.0; B]; B];
        for ((next, previous), current) in self.next.iter_mut().zip(&self.previous).zip(&self.current) {
            *next = add_product(*next, previous, &back);
            add_outer(&mut diagonal, current, next);
        }
        self.advance(&diagonal);
        for j in 0..B {
            let coupling = &self.coupling;
            self.projection.push(|below| {
                if j + below < B { diagonal[j + below][j] } else { coupling[j + below - B][j] }
            });
        }
    }

    /// Takes `current` out of `next`, makes that orthonormal, and moves on.
    #[inline(never)]
    fn advance(&mut self, diagonal: &Square<B>) {
        let (negated, mut gram) = (diagonal.map(|row| row.map(|x| -x)), [[0.0; B]; B]);
        for (next, current) in self.next.iter_mut().zip(&self.current) {
            *next = add_product(*next, current, &negated);
            add_outer(&mut gram, next, next);
        }
        self.scale = (0..B).fold(self.scale, |most, j| most.max(gram[j][j].sqrt()).max(diagonal[j][j].abs()));
        self.coupling = match cholesky(&gram, self.scale) {
            Some((factor, inverse)) => {
                self.next.iter_mut().for_each(|next| *next = add_product([0.0; B], next, &inverse));
                factor
            }
            None => self.orthonormalize_carefully(),
        };
        std::mem::swap(&mut self.previous, &mut self.current);
        std::mem::swap(&mut self.current, &mut self.next);
    }

    /// Gram-Schmidt, twice. A vector with nothing new in it becomes zero, and stays so.
    fn orthonormalize_carefully(&mut self) -> Square<B> {
        let mut factor = [[0.0; B]; B];
        for j in 0..B {
            for _ in 0..2 {
                let mut along = [[0.0; B]; 3];
                for ((next, previous), current) in self.next.iter().zip(&self.previous).zip(&self.current) {
                    add_outer(&mut along[..1], &[next[j]], previous);
                    add_outer(&mut along[1..2], &[next[j]], current);
                    add_outer(&mut along[2..], &[next[j]], next);
                }
                along[2][j..].fill(0.0);
                for ((next, previous), current) in self.next.iter_mut().zip(&self.previous).zip(&self.current)
                {
                    next[j] -= dot(&along[0], previous) + dot(&along[1], current) + dot(&along[2], next);
                }
                (0..j).for_each(|i| factor[i][j] += along[2][i]);
            }
            let length = self.next.iter().map(|next| next[j] * next[j]).sum::<f64>().sqrt();
            let is_new = length > EXHAUSTED * self.scale;
            factor[j][j] = if is_new { length } else { 0.0 };
            self.next.iter_mut().for_each(|next| next[j] = if is_new { next[j] / length } else { 0.0 });
        }
        factor
    }

    /// In descending order.
    pub fn ritz(&self) -> Vec<Ritz> {
        let size = self.projection.size();
        let rows: Vec<usize> = (0..B).chain(size - B..size).collect();
        let ritz = |mut pair: super::band::Eigenpair| {
            let last = pair.entries.split_off(B);
            let residual = self.coupling.iter().map(|row| dot(row, &last).powi(2)).sum::<f64>().sqrt();
            Ritz { value: pair.value, residual, start: pair.entries }
        };
        self.projection.clone().solve(&rows).into_iter().map(ritz).collect()
    }
}

/// The upper factor of a Gram matrix and its inverse, passing over zero vectors. `None` if it is too
/// ill-conditioned to give orthogonal vectors.
fn cholesky<const B: usize>(gram: &Square<B>, scale: f64) -> Option<(Square<B>, Square<B>)> {
    let (mut factor, mut inverse) = ([[0.0; B]; B], [[0.0; B]; B]);
    for j in (0..B).filter(|&j| gram[j][j] > 0.0) {
        for i in 0..j {
            factor[i][j] =
                (gram[i][j] - (0..i).map(|k| factor[k][i] * factor[k][j]).sum::<f64>()) * inverse[i][i];
        }
        factor[j][j] = (gram[j][j] - (0..j).map(|k| factor[k][j].powi(2)).sum::<f64>()).max(0.0).sqrt();
        if factor[j][j] <= CANCELLED * gram[j][j].sqrt().max(CANCELLED * scale) {
            return None;
        }
        inverse[j][j] = 1.0 / factor[j][j];
        for i in 0..j {
            inverse[i][j] = -(i..j).map(|k| inverse[i][k] * factor[k][j]).sum::<f64>() * inverse[j][j];
        }
    }
    Some((factor, inverse))
}
