//! The orders that are as likely as the given one if a term has no effect.

use super::PERMUTATIONS;
use super::linear::items_of;
use crate::generate::Random;
use crate::order::Order;

/// Items are shuffled inside their unit, and whole units among those of equal size in their block
/// (Winkler et al. 2015). Without units, each item is one.
#[derive(Clone, PartialEq)]
pub struct Shuffles {
    /// The units that may change places, each with its items.
    pools: Vec<Vec<Vec<usize>>>,
    count: usize,
}

impl Shuffles {
    /// Each unit lies in one block.
    pub fn new(units: &[u32], blocks: &[u32]) -> Self {
        let (mut all, key) = (items_of(units), |unit: &Vec<usize>| (blocks[unit[0]], unit.len()));
        all.order_by_key(key);
        Self { pools: all.chunk_by(|a, b| key(a) == key(b)).map(Vec::from).collect(), count: units.len() }
    }

    /// The given order, and then [`PERMUTATIONS`] random ones. Item `i` stands where `order[i]` stood.
    pub fn orders(&self, seed: u32) -> Vec<Vec<usize>> {
        let (mut random, mut orders) = (Random::new(seed), vec![Vec::from_iter(0..self.count)]);
        let places: Vec<Vec<usize>> = self.pools.iter().map(|pool| pool.concat()).collect();
        let mut items = places.clone();
        for _ in 0..PERMUTATIONS {
            let mut order = vec![0; self.count];
            for ((pool, items), places) in self.pools.iter().zip(&mut items).zip(&places) {
                let size = pool[0].len();
                for unit in 0..pool.len() {
                    let other = unit + random.below(pool.len() - unit);
                    for at in 0..size {
                        items.swap(unit * size + at, other * size + at);
                    }
                }
                if size > 1 {
                    items.chunks_mut(size).for_each(|unit| random.shuffle(unit));
                }
                places.iter().zip(&*items).for_each(|(&place, &item)| order[place] = item);
            }
            orders.push(order);
        }
        orders
    }

    /// The share of all orders that leave these classes as they are or, if `may_swap`, only swap whole ones.
    /// No p-value is smaller.
    pub fn least_p(&self, classes: &[u32], may_swap: bool) -> f64 {
        let (mut ln_share, mut pools_of) = (0.0, vec![Vec::new(); items_of(classes).len()]);
        for (place, pool) in (0..).zip(&self.pools) {
            let pattern = |unit: &Vec<usize>| {
                let mut pattern: Vec<u32> = unit.iter().map(|&item| classes[item]).collect();
                pattern.order_by(Ord::cmp);
                pattern
            };
            let patterns: Vec<Vec<u32>> = pool.iter().map(pattern).collect();
            for pattern in &patterns {
                let kept = pattern.chunk_by(|a, b| a == b).map(|run| ln_factorial(run.len()));
                ln_share += kept.sum::<f64>() - ln_factorial(pattern.len());
                pattern.iter().for_each(|&class| pools_of[class as usize].push(place));
            }
            ln_share += ln_swaps(patterns) - ln_factorial(pool.len());
        }
        libm::exp(ln_share + if may_swap { ln_swaps(pools_of) } else { 0.0 }).min(1.0)
    }
}

/// Of the number of ways to exchange those that are equal.
fn ln_swaps(mut lists: Vec<Vec<u32>>) -> f64 {
    lists.order_by(Ord::cmp);
    lists.chunk_by(|a, b| a == b).map(|run| ln_factorial(run.len())).sum()
}

fn ln_factorial(count: usize) -> f64 {
    libm::lgamma(count as f64 + 1.0)
}
