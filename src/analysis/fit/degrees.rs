//! Which features the degrees alone explain: those that survive a rewiring that keeps only the degrees.

use super::draw_count;
use crate::Table;
use crate::generate::Rewiring;
use crate::signature::{AGGREGATORS, FEATURES, Features};
use crate::stats::canberra::term;
use crate::stats::{mean, range};
use crate::study::Study;
use crate::table::cells;
use crate::words::FEATURE_LABELS;
use crate::work::{self, Progress, Share};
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
        Self::from_parts(study, &Self::part(study, seed, Share::WHOLE, progress))
    }

    /// The signatures of a run of the rewirings. The shares' runs follow each other.
    pub fn part(study: &Study, seed: u32, Share { index, of }: Share, progress: Progress) -> Vec<Vec<f64>> {
        let rewiring = Rewiring::new(study.graph());
        let count = draw_count(study.graph().node_count(), 2 * rewiring.edge_count());
        let [first, end] = [index, index + 1].map(|share| share * count / of);
        work::map_with_progress(end - first, progress, |draw, _| {
            Features::of(&rewiring.copy(1.0, seed.wrapping_add((first + draw) as u32))).signature().into()
        })
    }

    pub fn from_parts(study: &Study, signatures: &[Vec<f64>]) -> Self {
        let (own, rewirings) = (study.features(work::QUIET).signature(), signatures.len());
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
