//! Mathematics that knows nothing of graphs, and that the analyses of graphs and of nodes share.

pub mod canberra;
mod chain;
pub mod coarse;
pub mod condensed;
pub mod lanes;
pub mod linear;
pub mod linkage;
pub mod partition;
pub mod scaling;
pub mod shuffles;
pub mod silhouette;
pub mod tails;

use crate::generate::Random;
use crate::work::{self, Progress, batches};
use std::cmp::Ordering;

pub fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// Of ascending values, at least one, linearly interpolated as in NumPy.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

pub fn median(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| quantile(&sorted(values.to_vec()), 0.5))
}

/// Replaces each value by its rank from 1, with the mean rank for ties. Returns the rank that is most frequent.
pub fn rank(values: &mut [f64]) -> f64 {
    let mut ascending: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
    ascending.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut below, mut commonest) = (0, (0, 0.0));
    for run in ascending.chunk_by(|a, b| a.0 == b.0) {
        let rank = below as f64 + (run.len() + 1) as f64 / 2.0;
        run.iter().for_each(|&(_, place)| values[place] = rank);
        (below, commonest) =
            (below + run.len(), if run.len() > commonest.0 { (run.len(), rank) } else { commonest });
    }
    commonest.1
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The least and the greatest.
pub fn range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values
        .into_iter()
        .fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], x| [least.min(x), most.max(x)])
}

/// Visits each value of two ascending lists, with its place in each.
pub fn merge<T: PartialOrd>([a, b]: [&[T]; 2], mut visit: impl FnMut([Option<usize>; 2])) {
    let (mut i, mut j) = (0, 0);
    while i < a.len() || j < b.len() {
        let order = match (a.get(i), b.get(j)) {
            (Some(x), Some(y)) => x.partial_cmp(y).unwrap_or(Ordering::Equal),
            (Some(_), None) => Ordering::Less,
            _ => Ordering::Greater,
        };
        visit([order.is_le().then_some(i), order.is_ge().then_some(j)]);
        (i, j) = (i + usize::from(order.is_le()), j + usize::from(order.is_ge()));
    }
}

/// At most `most` of the items, in order: one from each of that many equal runs. It is drawn at random
/// within its run, since a fixed stride could fall on only one of two alternating groups.
pub fn evenly(items: &[usize], most: usize) -> Vec<usize> {
    let count = items.len().min(most) as u64;
    let (start, mut random) = (|run: u64| (run * items.len() as u64 / count) as usize, Random::new(0));
    (0..count).map(|run| items[start(run) + random.below(start(run + 1) - start(run))]).collect()
}

/// Running means and co-moments of points (Welford), for a correlation or a fitted line.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moments {
    count: f64,
    means: [f64; 2],
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Moments {
    pub fn add(&mut self, x: f64, y: f64) {
        self.count += 1.0;
        let (dx, dy) = (x - self.means[0], y - self.means[1]);
        self.means = [self.means[0] + dx / self.count, self.means[1] + dy / self.count];
        self.xx += dx * (x - self.means[0]);
        self.xy += dx * (y - self.means[1]);
        self.yy += dy * (y - self.means[1]);
    }

    fn varies(&self, squares: f64, mean: f64) -> bool {
        squares > 1e-20 * self.count * mean * mean
    }

    pub fn correlation(&self) -> Option<f64> {
        let both_vary = self.varies(self.xx, self.means[0]) && self.varies(self.yy, self.means[1]);
        both_vary.then(|| (self.xy / (self.xx * self.yy).sqrt()).clamp(-1.0, 1.0))
    }

    /// The least-squares slope, intercept and root-mean-square residual.
    pub fn line(&self) -> Option<[f64; 3]> {
        let slope = self.xy / self.xx;
        let rms = ((self.yy - slope * self.xy).max(0.0) / self.count).sqrt();
        self.varies(self.xx, self.means[0]).then_some([slope, self.means[1] - slope * self.means[0], rms])
    }
}

pub const PERMUTATIONS: usize = 999;
/// A p-value under this is called significant.
pub const SIGNIFICANT: f64 = 0.05;

/// The share of all orders of `0..count`, the given one among them, whose statistic is at least the given one's.
pub fn permutation_p(
    count: usize,
    seed: u32,
    progress: Progress,
    statistic: &(dyn Fn(&[usize]) -> f64 + Sync),
) -> f64 {
    permutation_p_below(1.0, count, seed, progress, statistic).unwrap_or(1.0)
}

/// The same if it is under `level`. It gives up as soon as it cannot be.
pub fn permutation_p_below(
    level: f64,
    count: usize,
    seed: u32,
    progress: Progress,
    statistic: &(dyn Fn(&[usize]) -> f64 + Sync),
) -> Option<f64> {
    let share = |orders: usize| orders as f64 / (PERMUTATIONS + 1) as f64;
    let mut order: Vec<usize> = (0..count).collect();
    let observed = statistic(&order);
    // The tolerance lets a permutation count whose statistic is equal but for the order of its sum.
    let bar = observed - 1e-10 * observed.abs() - 1e-14;
    let (mut random, mut as_high) = (Random::new(seed), 1);
    for batch in batches(PERMUTATIONS, progress) {
        let shuffled = |_| {
            random.shuffle(&mut order);
            order.clone()
        };
        let orders: Vec<Vec<usize>> = batch.map(shuffled).collect();
        as_high += work::map(orders.len(), |index| usize::from(statistic(&orders[index]) >= bar))
            .iter()
            .sum::<usize>();
        if share(as_high) >= level {
            return None;
        }
    }
    Some(share(as_high))
}
