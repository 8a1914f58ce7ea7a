//! Every pair of nodes under every shuffle, which gives each node its p-value, and the connected sets of edges theirs
//! (the network-based statistic, Zalesky et al. 2010).

use super::ranks::RankTest;
use crate::graph::Node;
use crate::stats::coarse::{LANES, Lanes, Shuffled, Two};
use crate::stats::range;
use crate::work::{self, Progress};
use wide::f32x4;

/// A pair of nodes that passed the threshold, and by how much.
pub type Passed = (usize, f32);

pub struct Shuffling<'a> {
    pub test: &'a RankTest<'a>,
    pub nodes: usize,
    pub pairs: &'a [[Node; 2]],
    /// Each pair's residual ranks, packed, and then enough rows of zeros to make a multiple of four.
    pub rows: &'a [Two],
    /// The share of variance from which a pair counts.
    pub bar: f32,
}

/// What some shuffles gave.
pub struct Outcome {
    /// For each node, the sum of its pairs' shares in each shuffle.
    pub sums: Vec<Lanes>,
    /// For each shuffle, the mass of its heaviest set.
    pub heaviest: Vec<f64>,
    /// In the first of them.
    pub passed: Vec<Passed>,
}

impl Shuffling<'_> {
    pub fn run(&self, seed: u32, progress: Progress) -> Vec<Outcome> {
        let orders = self.test.sample.shuffles.orders(seed);
        let tiles: Vec<_> = orders.chunks(LANES).collect();
        work::map_with_progress(tiles.len(), progress, |tile, _| {
            let (sums, mut passed) = self.shares(tiles[tile]);
            let heaviest = passed.iter().map(|passed| range(self.masses(passed).1)[1].max(0.0)).collect();
            Outcome { sums, heaviest, passed: if tile == 0 { passed.swap_remove(0) } else { Vec::new() } }
        })
    }

    /// Not inlined: a browser optimises a wasm function only between two calls of it.
    #[inline(never)]
    fn shares(&self, orders: &[Vec<usize>]) -> (Vec<Lanes>, Vec<Vec<Passed>>) {
        let columns: Vec<Shuffled> =
            self.test.model.full.basis.iter().map(|column| Shuffled::new(column, orders)).collect();
        let (covariates, term) = columns.split_at(self.test.model.reduced.basis.len());
        let (mut sums, mut passed) = (vec![[f32x4::ZERO; 2]; self.nodes], vec![Vec::new(); LANES]);
        let (width, bar) = (orders[0].len().div_ceil(2), f32x4::splat(self.bar));
        for ((first, pairs), rows) in
            (0..).step_by(4).zip(self.pairs.chunks(4)).zip(self.rows.chunks(4 * width))
        {
            let rows =
                [&rows[..width], &rows[width..2 * width], &rows[2 * width..3 * width], &rows[3 * width..]];
            let mut shares = squares(term, rows);
            if !covariates.is_empty() {
                for (share, taken) in
                    shares.as_flattened_mut().iter_mut().zip(squares(covariates, rows).as_flattened())
                {
                    *share /= (f32x4::ONE - *taken).fast_max(f32x4::splat(1e-3));
                }
            }
            for ((pair, ends), shares) in (first..).zip(pairs).zip(shares) {
                for sum in ends {
                    let sum = &mut sums[*sum as usize];
                    *sum = [sum[0] + shares[0], sum[1] + shares[1]];
                }
                if shares[0].fast_max(shares[1]).simd_gt(bar).any() {
                    let lanes = passed.iter_mut().zip(bytemuck::cast::<_, [f32; LANES]>(shares));
                    lanes
                        .filter(|(_, share)| *share > self.bar)
                        .for_each(|(passed, share)| passed.push((pair, share - self.bar)));
                }
            }
        }
        (sums, passed)
    }

    /// The set of each of these pairs, as one of its nodes, and by node the sum of how far a set's pairs passed.
    pub fn masses(&self, passed: &[Passed]) -> (Vec<usize>, Vec<f64>) {
        fn root(parents: &mut [usize], mut node: usize) -> usize {
            while parents[node] != node {
                parents[node] = parents[parents[node]];
                node = parents[node];
            }
            node
        }
        let (mut parents, mut masses) = (Vec::from_iter(0..self.nodes), vec![0.0; self.nodes]);
        for &(pair, _) in passed {
            let [a, b] = self.pairs[pair].map(|node| root(&mut parents, node as usize));
            parents[a] = b;
        }
        let sets: Vec<usize> =
            passed.iter().map(|&(pair, _)| root(&mut parents, self.pairs[pair][0] as usize)).collect();
        sets.iter().zip(passed).for_each(|(&set, &(_, excess))| masses[set] += f64::from(excess));
        (sets, masses)
    }
}

/// How much of each row lies along these columns.
#[inline(always)]
fn squares(columns: &[Shuffled], rows: [&[Two]; 4]) -> [Lanes; 4] {
    let mut sums = [[f32x4::ZERO; 2]; 4];
    for column in columns {
        let products = column.times(rows);
        for row in 0..4 {
            sums[row] = [
                sums[row][0] + products[row][0] * products[row][0],
                sums[row][1] + products[row][1] * products[row][1],
            ];
        }
    }
    sums
}
