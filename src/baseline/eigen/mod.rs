//! The ten largest adjacency eigenvalues, by value and with multiplicity, to 1e-6.
//!
//! Lanczos from `B` starting vectors sees up to `B` copies of an eigenvalue. Two cost little more than
//! one, and settle nearly every real network. Where they show a repeat, four are used, and then ten.

mod band;
mod filter;
mod lanczos;
mod leading;
mod levels;

pub use leading::leading_two;

use crate::graph::{Csr, Graph, Ranked};
use crate::work::Progress;
use crate::{ErrorKind, Result};
use band::Band;
use filter::Filter;
use lanczos::Lanczos;
use levels::Estimate;

pub const COUNT: usize = 10;

const DENSE_UP_TO: usize = 100;
/// The bound on the estimated error, well below the accuracy that the docs promise.
const TOLERANCE: f64 = 2e-8;
const ZERO_BELOW: f64 = 1e-7;
const MOST_NARROW_VECTORS: usize = 1200;
/// The work allowed, roughly in additions: half a minute, and more for a large graph.
const BUDGET: f64 = 4e10;
const BUDGET_PER_EDGE: f64 = 1e4;

/// In descending order, with zeros appended under ten nodes.
pub fn largest(graph: &Graph, progress: Progress) -> Result<[f64; COUNT]> {
    let values = if graph.node_count() <= DENSE_UP_TO {
        dense(&graph.simple())
    } else {
        let csr = Ranked::new(graph.node_count(), graph.ends()).csr;
        let found = match narrow::<2>(&csr, progress) {
            Err(Doubt::Repeats) => narrow::<4>(&csr, progress),
            other => other,
        };
        let found = found.or_else(|_| wide(&csr, progress))?;
        found.iter().map(|estimate| estimate.value).collect()
    };
    Ok(std::array::from_fn(|rank| values.get(rank).copied().filter(|x| x.abs() >= ZERO_BELOW).unwrap_or(0.0)))
}

fn dense(csr: &Csr) -> Vec<f64> {
    let mut band = Band::new(csr.node_count() - 1);
    for node in csr.nodes() {
        let mut column = [0.0; 2 * DENSE_UP_TO];
        csr.row(node).iter().for_each(|&other| column[other as usize] = 1.0);
        band.push(|below| column[node as usize + below]);
    }
    band.solve(&[]).iter().map(|pair| pair.value).collect()
}

fn is_settled(estimate: &Estimate) -> bool {
    estimate.error <= TOLERANCE
}

/// Takes more Lanczos steps, and then checks whether the eigenvalues have converged.
fn improve<const B: usize>(lanczos: &mut Lanczos<B>, csr: &Csr, filter: Filter) -> Vec<Estimate> {
    // A check costs the square of the steps so far. Steps of the same cost come between two checks, so that
    // neither needless checks nor needless steps take most of the time.
    let steps = lanczos.steps() as f64;
    let look_in_steps = look_cost(B, steps) / step_cost(B, csr, filter);
    let more = (steps * look_in_steps).sqrt().min(steps / 2.0).max(steps / 16.0).max((24 / B) as f64 - steps);
    (0..more.ceil() as usize).for_each(|_| lanczos.step(csr, filter));
    levels::estimates(&lanczos.ritz(), filter, csr.node_count(), COUNT)
}

fn step_cost(block: usize, csr: &Csr, filter: Filter) -> f64 {
    let (nodes, edges, block) = (csr.node_count() as f64, csr.edge_count() as f64, block as f64);
    block * (filter.degree as f64 * (2.0 * edges + 2.0 * nodes) + 3.0 * block * nodes)
}

fn look_cost(block: usize, steps: f64) -> f64 {
    (50 + 10 * block) as f64 * (block as f64 * steps).powi(2)
}

fn report(found: &[Estimate], progress: Progress) {
    progress(found.iter().filter(|estimate| is_settled(estimate)).count() as f64 / COUNT as f64);
}

enum Doubt {
    /// An eigenvalue may have more copies among the ten than there were starting vectors.
    Repeats,
    Slow,
}

fn narrow<const B: usize>(csr: &Csr, progress: Progress) -> std::result::Result<Vec<Estimate>, Doubt> {
    let mut lanczos = Lanczos::<B>::new(csr.node_count());
    while lanczos.steps() * B < MOST_NARROW_VECTORS {
        let found = improve(&mut lanczos, csr, Filter::NONE);
        report(&found, progress);
        let settled: Vec<f64> = found.iter().take_while(|e| is_settled(e)).map(|e| e.value).collect();
        if settled.windows(B).take(COUNT - B).any(|run| run[0] - run[B - 1] < 1e-6) {
            return Err(Doubt::Repeats);
        }
        if settled.len() == found.len() {
            return if found.len() == COUNT { Ok(found) } else { Err(Doubt::Repeats) };
        }
    }
    Err(Doubt::Slow)
}

fn wide(csr: &Csr, progress: Progress) -> Result<Vec<Estimate>> {
    const STEPS_BEFORE_FILTER: usize = 30;
    let mut budget = BUDGET + BUDGET_PER_EDGE * csr.edge_count() as f64;
    let (mut lanczos, mut filter) = (Lanczos::<COUNT>::new(csr.node_count()), Filter::NONE);
    // The next round takes up to half as many steps again.
    while budget > lanczos.steps().max(4) as f64 / 2.0 * step_cost(COUNT, csr, filter) {
        let before = lanczos.steps();
        let found = improve(&mut lanczos, csr, filter);
        report(&found, progress);
        budget -= (lanczos.steps() - before) as f64 * step_cost(COUNT, csr, filter);
        budget -= look_cost(COUNT, lanczos.steps() as f64);
        if found.len() < COUNT {
            continue;
        }
        if found.iter().all(is_settled) {
            return Ok(found);
        }
        let sharper = Filter::between(found[COUNT - 1].value, found[0].value + found[0].error);
        if lanczos.steps() >= STEPS_BEFORE_FILTER && sharper.degree >= 4 * filter.degree {
            (lanczos, filter) = (Lanczos::new(csr.node_count()), sharper);
        }
    }
    Err(ErrorKind::EigenvaluesTooClose.into())
}
