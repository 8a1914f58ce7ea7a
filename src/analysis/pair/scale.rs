//! What a distance is worth: how far a graph moves when some of its edges are rewired.

use crate::analysis::Comparison;
use crate::generate::Rewiring;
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

/// The marks of a scale that are made together.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Marks {
    /// Those of 1% and 10%, which are quick.
    Partial,
    Full,
}

impl Scale {
    /// One graph's part of a [`Nearness`].
    pub fn of(study: &Study, method: &Method, seed: u32, progress: Progress) -> Result<Self> {
        let partial = Self::part(study, method, Marks::Partial, seed, &|done| progress(0.2 * done))?;
        Ok(partial.and(Self::part(study, method, Marks::Full, seed, &|done| progress(0.2 + 0.8 * done))?))
    }

    /// A small graph takes the mean of several tries, since one swap can move it far.
    pub fn part(study: &Study, method: &Method, marks: Marks, seed: u32, progress: Progress) -> Result<Self> {
        const SHARES: [f64; 4] = [REWIRED_SHARES[0], REWIRED_SHARES[1], 1.0, 1.0];
        let describe = method.descriptor().describe;
        let rewiring = Rewiring::new(if method.sees().weights { study.uncut() } else { study.graph() });
        let copies = 2 * (20_000 / (rewiring.graph.node_count() + rewiring.graph.ends().len())).clamp(1, 8);
        let first = if marks == Marks::Partial { 0 } else { 2 };
        let mut descriptors = work::map_with_progress(copies, progress, |copy, _| {
            let kind = first + copy % 2;
            let rewired =
                rewiring.copy(SHARES[kind], seed.wrapping_add((copy / 2 * SHARES.len() + kind) as u32));
            describe(&Study::unprepared(rewired).ok()?, QUIET).ok()
        });
        descriptors.push(Some(describe(study, QUIET)?));
        let distances = method.distances(descriptors);
        let over_tries = |pair: &dyn Fn(usize) -> [usize; 2]| {
            mean((0..copies).step_by(2).map(pair).filter_map(|[a, b]| distances.get(a, b)))
        };
        let from_graph = |copy: usize| over_tries(&|first| [first + copy, copies]);
        Ok(match marks {
            Marks::Partial => Self { rewired: [from_graph(0), from_graph(1), None], between_rewirings: None },
            Marks::Full => Self {
                rewired: [None, None, from_graph(0)],
                between_rewirings: over_tries(&|first| [first, first + 1]),
            },
        })
    }

    /// With the marks of both.
    pub fn and(self, other: Self) -> Self {
        Self {
            rewired: [0, 1, 2].map(|share| self.rewired[share].or(other.rewired[share])),
            between_rewirings: self.between_rewirings.or(other.between_rewirings),
        }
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

/// The nearest mark of the scale that the distance does not pass. It is about at one if it is between the two graphs'.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PairVerdict {
    Same,
    WithinOnePercent,
    AboutOnePercent,
    WithinTenPercent,
    AboutTenPercent,
    WithinFullRewiring,
    AboutFullRewiring,
    PastFullRewiring,
    /// The scale goes no further, or not yet.
    PastTenPercent,
    NoScale,
}

impl Nearness {
    pub fn of(graphs: &Comparison, pair: [usize; 2], scales: [Option<Scale>; 2]) -> Result<Self> {
        let distance = graphs.defined_distance(pair[0], pair[1])?;
        let verdict = PairVerdict::of(distance, &scales.into_iter().flatten().collect::<Vec<_>>());
        Ok(Self { names: pair.map(|graph| graphs.name(graph).into()), distance, scales, verdict })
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
            (rewired(0).reduce(f64::min), Self::WithinOnePercent),
            (rewired(0).reduce(f64::max), Self::AboutOnePercent),
            (rewired(1).reduce(f64::min), Self::WithinTenPercent),
            (rewired(1).reduce(f64::max), Self::AboutTenPercent),
            (rewired(2).reduce(f64::min), Self::WithinFullRewiring),
            (rewired(2).reduce(f64::max), Self::AboutFullRewiring),
            (rewired(2).next().map(|_| f64::INFINITY), Self::PastFullRewiring),
            (rewired(1).next().map(|_| f64::INFINITY), Self::PastTenPercent),
        ];
        marks
            .into_iter()
            .find(|(mark, _)| mark.is_some_and(|mark| distance <= mark))
            .map_or(Self::NoScale, |(_, verdict)| verdict)
    }
}
