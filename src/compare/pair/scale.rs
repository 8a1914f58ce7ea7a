//! What a distance is worth: how far a graph moves when some of its edges are rewired.

use crate::Result;
use crate::compare::stats::mean;
use crate::compare::{Choice, Collection, Subject};
use crate::generate::rewire;
use crate::work::{self, Progress, QUIET};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const REWIRED_SHARES: [f64; 3] = [0.01, 0.1, 1.0];

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scale {
    /// From the graph to a copy with 1%, 10% and all of its edges rewired, degrees kept.
    pub rewired: [Option<f64>; 3],
    /// Between two full rewirings: what chance alone makes of these degrees.
    pub between_rewirings: Option<f64>,
}

/// One graph's scale. A small graph takes the mean of several tries, since one swap can move it far.
pub fn scale(subject: &Subject, choice: &Choice, seed: u32, progress: Progress) -> Result<Scale> {
    let embedding = choice.resolve()?.embedding;
    let graph = if embedding.id == "weights" { subject.uncut } else { subject.graph };
    let tries = (20_000 / (graph.node_count() + graph.ends().len())).clamp(1, 8);
    let shares = [REWIRED_SHARES[0], REWIRED_SHARES[1], 1.0, 1.0];
    let copies = tries * shares.len();
    let mut vectors = work::map(copies, |copy| {
        progress(copy as f64 / copies as f64);
        let rewired = rewire(graph, shares[copy % shares.len()], seed.wrapping_add(copy as u32));
        embedding.of(&rewired, QUIET).unwrap_or_default()
    });
    vectors.push((embedding.embed)(subject, QUIET)?);
    let collection = Collection::new(choice, vectors)?;
    let over_tries = |pair: &dyn Fn(usize) -> [usize; 2]| {
        mean((0..copies).step_by(shares.len()).map(pair).filter_map(|[a, b]| collection.distance(a, b)))
    };
    Ok(Scale {
        rewired: [0, 1, 2].map(|share| over_tries(&|first| [first + share, copies])),
        between_rewirings: over_tries(&|first| [first + 2, first + 3]),
    })
}

/// Completes "The two graphs are …", from the scales of one or both of them.
pub fn verdict(distance: f64, scales: &[Scale]) -> Option<&'static str> {
    let rewired = |share: usize| scales.iter().filter_map(move |scale| scale.rewired[share]);
    let within = |mark: Option<f64>| mark.is_some_and(|mark| distance <= mark);
    Some(if distance < 1e-9 {
        "the same by this method"
    } else if within(mean(rewired(0))) {
        "closer than a graph is to its copy with 1% of the edges rewired"
    } else if within(mean(rewired(1))) {
        "closer than a graph is to its copy with 10% of the edges rewired"
    } else if within(mean(scales.iter().filter_map(|scale| scale.between_rewirings))) {
        "no farther apart than two random graphs with the same degrees"
    } else if within(mean(rewired(2))) {
        "as far apart as a graph and its copy with between 10% and all of the edges rewired"
    } else if distance <= rewired(2).reduce(f64::max)? {
        "about as far apart as a graph and its fully rewired copy"
    } else {
        "farther apart than either is from a fully rewired copy of itself"
    })
}
