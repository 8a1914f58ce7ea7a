//! Which features the degrees alone explain: those that survive a rewiring that keeps only the degrees.

use super::draw_count;
use crate::Table;
use crate::generate::rewire;
use crate::signature::{AGGREGATORS, FEATURES, Features};
use crate::stats::canberra::term;
use crate::stats::{mean, range};
use crate::study::Study;
use crate::table::cells;
use crate::words::FEATURE_LABELS;
use crate::work::{self, Progress};
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct DegreeEffect {
    pub rewirings: usize,
    pub features: Vec<FeatureEffect>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FeatureEffect {
    pub feature: &'static str,
    pub label: &'static str,
    /// The feature's mean in the graph, and in the rewirings.
    pub observed: f64,
    pub rewired: f64,
    /// The least and the greatest of the rewirings' means.
    pub rewired_range: [f64; 2],
    /// The graph's mean and sd are each within a tenth, or three standard deviations, of the rewirings'.
    pub explained: bool,
}

impl DegreeEffect {
    pub fn of(study: &Study, seed: u32, progress: Progress) -> Self {
        let features = study.features(work::QUIET);
        let rewirings = draw_count(features.node_count(), 2 * features.edge_count());
        let signatures = work::map_with_progress(rewirings, progress, |draw, _| {
            Features::of(&rewire(study.graph(), 1.0, seed.wrapping_add(draw as u32))).signature()
        });
        let own = features.signature();
        let drawn = |index: usize| signatures.iter().map(move |signature| signature[index]);
        let usual = |index: usize| mean(drawn(index)).unwrap_or(0.0);
        let is_usual = |index: usize| {
            let variance =
                drawn(index).map(|x| (x - usual(index)).powi(2)).sum::<f64>() / (rewirings - 1) as f64;
            term(own[index], usual(index)) <= term(1.0, 1.1)
                || (own[index] - usual(index)).abs() <= 3.0 * variance.sqrt()
        };
        let effect = |feature: usize| {
            let (mean, sd) = (feature * AGGREGATORS.len() + 1, feature * AGGREGATORS.len() + 2);
            FeatureEffect {
                feature: FEATURES[feature],
                label: FEATURE_LABELS[feature],
                observed: own[mean],
                rewired: usual(mean),
                rewired_range: range(drawn(mean)),
                explained: is_usual(mean) && is_usual(sd),
            }
        };
        Self { rewirings, features: (0..FEATURES.len()).map(effect).collect() }
    }

    pub fn table(&self) -> Table<'_> {
        let rows = self.features.iter().map(|one| {
            cells![
                one.feature,
                one.observed,
                one.rewired,
                one.rewired_range[0],
                one.rewired_range[1],
                one.explained
            ]
        });
        Table::new(["feature", "mean", "rewired_mean", "rewired_least", "rewired_most", "explained"], rows)
    }
}
