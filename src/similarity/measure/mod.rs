//! The node measures. Each turns the overlap of two vectors into a score; one kernel finds the overlaps.

mod common;
mod cosine;
mod dice;
mod jaccard;
mod overlap;
mod pearson;
mod rare_neighbors;

use super::formula::Formula;
use super::overlap::{Overlaps, score_all};
use super::space::Profile;
use crate::graph::Node;
use crate::{ErrorKind, Result};
use serde::Serialize;

pub static MEASURES: &[Measure] = &[
    Measure::of::<cosine::Cosine>(),
    Measure::of::<pearson::Pearson>(),
    Measure::of::<common::Common>(),
    Measure::of::<jaccard::Jaccard>(),
    Measure::of::<dice::Dice>(),
    Measure::of::<overlap::Overlap>(),
    Measure::of::<rare_neighbors::AdamicAdar>(),
    Measure::of::<rare_neighbors::ResourceAllocation>(),
];

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MeasureInfo {
    pub id: &'static str,
    pub label: &'static str,
    pub summary: &'static str,
    /// The summary while weights are on. A measure without one ignores them.
    pub with_weights: Option<&'static str>,
    /// Scores run from −1 to 1, and nodes that share nothing can score above or below 0.
    pub signed: bool,
    /// The lesson that teaches it.
    pub lesson: &'static str,
}

impl MeasureInfo {
    const fn on_sets(id: &'static str, label: &'static str, summary: &'static str) -> Self {
        Self { id, label, summary, with_weights: None, signed: false, lesson: "rows" }
    }

    pub fn uses_weights(&self) -> bool {
        self.with_weights.is_some()
    }
}

pub(super) trait Definition {
    const INFO: MeasureInfo;
    /// What one shared neighbor is worth, from the number of nodes that have it. By default, 1.
    const WORTH: Option<fn(f64) -> f64> = None;

    /// NaN where there is none. For one shared neighbor, it must not rise with `b.count`:
    /// the top-k search relies on that to skip most of a hub's neighbors.
    fn score(overlap: f64, a: &Profile, b: &Profile) -> f64;

    fn formula(terms: &Terms) -> Formula;
}

/// One pair's numbers, for a formula.
pub(super) struct Terms {
    pub overlap: f64,
    pub profiles: [Profile; 2],
    pub length: f64,
    pub weighted: bool,
}

impl Terms {
    fn shared(&self) -> Formula {
        Formula::quantity(if self.weighted { "A · B" } else { "shared" }, self.overlap)
    }

    /// `name of A` and `name of B`.
    fn both(&self, name: &str, value: impl Fn(&Profile) -> f64) -> [Formula; 2] {
        [0, 1].map(|node| {
            Formula::quantity(&format!("{name} of {}", ["A", "B"][node]), value(&self.profiles[node]))
        })
    }

    fn degrees(&self) -> [Formula; 2] {
        self.both("degree", |profile| profile.count)
    }
}

/// A way to score two nodes by their neighbors.
pub struct Measure {
    pub(crate) info: MeasureInfo,
    pub(super) worth: Option<fn(f64) -> f64>,
    pub(super) score: fn(f64, &Profile, &Profile) -> f64,
    pub(super) score_all: fn(&mut Overlaps, Node, usize),
    pub(super) formula: fn(&Terms) -> Formula,
}

impl Measure {
    const fn of<D: Definition>() -> Self {
        Self {
            info: D::INFO,
            worth: D::WORTH,
            score: D::score,
            score_all: score_all::<D>,
            formula: D::formula,
        }
    }

    /// `cosine`, `pearson`, `common`, `jaccard`, `dice`, `overlap`, `adamic-adar` or `resource-allocation`.
    pub fn named(id: &str) -> Result<&'static Self> {
        MEASURES
            .iter()
            .find(|measure| measure.info.id == id)
            .ok_or_else(|| ErrorKind::UnknownMeasure(id.into()).into())
    }
}

/// A size from its stored reciprocal, which is NaN for a size of 0.
fn size(inverse: f64) -> f64 {
    if inverse.is_nan() { 0.0 } else { 1.0 / inverse }
}
