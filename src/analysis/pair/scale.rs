//! What a distance is worth: how far a graph moves when some of its edges are rewired.

use crate::analysis::Comparison;
use crate::generate::rewire;
use crate::method::SAME_WITHIN;
use crate::stats::mean;
use crate::study::Study;
use crate::table::cells;
use crate::work::{self, Progress, QUIET};
use crate::{Method, Result, Table};
use serde::{Deserialize, Serialize};

pub const REWIRED_SHARES: [f64; 3] = [0.01, 0.1, 1.0];

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Scale {
    /// From the graph to a copy with 1%, 10% and all of its edges rewired, degrees kept.
    pub rewired: [Option<f64>; 3],
    /// Between two full rewirings: what chance alone makes of these degrees.
    pub between_rewirings: Option<f64>,
}

impl Scale {
    /// One graph's part of a [`Nearness`]. A small graph takes the mean of several tries, since one swap can move it far.
    pub fn of(study: &Study, method: &Method, seed: u32, progress: Progress) -> Result<Self> {
        let describe = method.descriptor().describe;
        let graph = if method.sees().weights { study.uncut() } else { study.graph() };
        let tries = (20_000 / (graph.node_count() + graph.ends().len())).clamp(1, 8);
        let shares = [REWIRED_SHARES[0], REWIRED_SHARES[1], 1.0, 1.0];
        let copies = tries * shares.len();
        let mut descriptors = work::map_with_progress(copies, progress, |copy, _| {
            let rewired = rewire(graph, shares[copy % shares.len()], seed.wrapping_add(copy as u32));
            describe(&Study::unprepared(rewired).ok()?, QUIET).ok()
        });
        descriptors.push(Some(describe(study, QUIET)?));
        let distances = method.distances(descriptors);
        let over_tries = |pair: &dyn Fn(usize) -> [usize; 2]| {
            mean((0..copies).step_by(shares.len()).map(pair).filter_map(|[a, b]| distances.get(a, b)))
        };
        Ok(Self {
            rewired: [0, 1, 2].map(|share| over_tries(&|first| [first + share, copies])),
            between_rewirings: over_tries(&|first| [first + 2, first + 3]),
        })
    }
}

/// A pair's distance beside the scales of its two graphs.
#[derive(Debug, Clone, PartialEq)]
pub struct Nearness {
    pub names: [String; 2],
    pub distance: f64,
    /// A graph whose edges are not here has none.
    pub scales: [Option<Scale>; 2],
    pub verdict: PairVerdict,
}

/// The nearest mark of the scale that the distance does not pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PairVerdict {
    Same,
    WithinOnePercent,
    WithinTenPercent,
    WithinChance,
    WithinFullRewiring,
    AboutFullRewiring,
    PastFullRewiring,
    NoScale,
}

impl Nearness {
    /// Of the first two graphs.
    pub fn of(pair: &Comparison, scales: [Option<Scale>; 2]) -> Result<Self> {
        let distance = pair.defined_distance(0, 1)?;
        let verdict = PairVerdict::of(distance, &scales.into_iter().flatten().collect::<Vec<_>>());
        Ok(Self { names: [0, 1].map(|graph| pair.name(graph).into()), distance, scales, verdict })
    }

    pub fn table(&self) -> Table<'_> {
        let mut rows = vec![cells![&self.names[0], &self.names[1], self.distance]];
        for (name, scale) in
            self.names.iter().zip(self.scales).filter_map(|(name, scale)| Some((name, scale?)))
        {
            let copy = |share: f64| format!("{name}, {:.0}% rewired", 100.0 * share);
            rows.extend(
                REWIRED_SHARES
                    .into_iter()
                    .zip(scale.rewired)
                    .map(|(share, distance)| cells![name, copy(share), distance]),
            );
            rows.push(cells![copy(1.0), copy(1.0) + " again", scale.between_rewirings]);
        }
        Table::new(["from", "to", "distance"], rows)
    }
}

impl PairVerdict {
    pub fn of(distance: f64, scales: &[Scale]) -> Self {
        let rewired = |share: usize| scales.iter().filter_map(move |scale| scale.rewired[share]);
        let marks = [
            (Some(SAME_WITHIN), Self::Same),
            (mean(rewired(0)), Self::WithinOnePercent),
            (mean(rewired(1)), Self::WithinTenPercent),
            (mean(scales.iter().filter_map(|scale| scale.between_rewirings)), Self::WithinChance),
            (mean(rewired(2)), Self::WithinFullRewiring),
            (rewired(2).reduce(f64::max), Self::AboutFullRewiring),
            (rewired(2).next().map(|_| f64::INFINITY), Self::PastFullRewiring),
        ];
        marks
            .into_iter()
            .find(|(mark, _)| mark.is_some_and(|mark| distance <= mark))
            .map_or(Self::NoScale, |(_, verdict)| verdict)
    }
}
