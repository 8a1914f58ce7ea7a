//! Which features the degrees alone explain: those that survive a rewiring that keeps only the degrees.

use super::draw_count;
use crate::compare::Subject;
use crate::compare::canberra::term;
use crate::compare::stats::{mean, range};
use crate::compare::words::{FEATURE_LABELS, list};
use crate::generate::rewire;
use crate::signature::{AGGREGATORS, FEATURES, Features};
use crate::work::{self, Progress};
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct DegreeEffect {
    pub rewirings: usize,
    pub features: Vec<FeatureEffect>,
    pub sentence: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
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

pub fn against_rewirings(subject: &Subject, seed: u32, progress: Progress) -> DegreeEffect {
    let rewirings = draw_count(subject.features.node_count(), 2 * subject.features.edge_count());
    let signatures = work::map(rewirings, |draw| {
        progress(draw as f64 / rewirings as f64);
        Features::of(&rewire(subject.graph, 1.0, seed.wrapping_add(draw as u32))).signature()
    });
    let own = subject.features.signature();
    let drawn = |index: usize| signatures.iter().map(move |signature| signature[index]);
    let usual = |index: usize| mean(drawn(index)).unwrap_or(0.0);
    let is_usual = |index: usize| {
        let variance = drawn(index).map(|x| (x - usual(index)).powi(2)).sum::<f64>() / (rewirings - 1) as f64;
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
    let features: Vec<FeatureEffect> = (0..FEATURES.len()).map(effect).collect();
    // Degree explains itself.
    let [explained, not] = [true, false].map(|wanted| {
        list(
            &features[1..]
                .iter()
                .filter(|f| f.explained == wanted)
                .map(|f| f.label.into())
                .collect::<Vec<_>>(),
        )
    });
    let sentence = match (explained.is_empty(), not.is_empty()) {
        (_, true) => "The degrees alone explain every other feature.".into(),
        (true, _) => "The degrees alone explain none of the other features.".into(),
        _ => format!("The degrees alone explain {explained}, but not {not}."),
    };
    DegreeEffect { rewirings, features, sentence }
}
