//! The form of the seven distributions, apart from their level.
//!
//! The vector holds 64 quantiles of each feature. Counts are taken as ln(1 + x) and centred, so that
//! multiplying a feature, as a larger graph does, changes little.

use super::explanation::by_largest;
use super::{Distance, Embedding, Method, Term};
use crate::compare::stats::{quantile, sorted};
use crate::compare::words::FEATURE_LABELS;
use crate::signature::{FEATURES, Features};
use crate::work;

const QUANTILES: usize = 64;
const LENGTH: usize = FEATURES.len() * QUANTILES;
/// In each denominator, so that two nearly constant features are near each other.
const FLOOR: f64 = 0.05;

static PROFILE: Embedding =
    Embedding { id: "shape", embed: |subject, _| Ok(profile(subject.features)), reveals_edges: false };

pub static METHOD: Method = Method {
    id: "shape",
    label: "Shape",
    summary: "Compares the form of the seven distributions and not their level, so size matters less.",
    embedding: &PROFILE,
    notes: |vector, _| {
        (vector.len() == LENGTH)
            .then(|| vector.chunks(QUANTILES).map(|row| mean_gap(row, &[0.0; QUANTILES])).collect())
    },
    distance: Distance::Other(|p, q| {
        Some((0..FEATURES.len()).map(|feature| term(p, q, feature)).sum::<f64>() / FEATURES.len() as f64)
    }),
    explain: |[p, q], names| {
        let term_of =
            |(i, &label): (usize, &&str)| Term::new(label, [p[LENGTH + i], q[LENGTH + i]], term(p, q, i));
        by_largest(
            FEATURE_LABELS.iter().enumerate().map(term_of).collect(),
            "its profile has a mean size of",
            names,
        )
    },
};

fn profile(features: &Features) -> Vec<f64> {
    let row = |feature: usize| {
        let is_count = !FEATURES[feature].ends_with("clustering");
        let mut values = sorted(features.values(feature).to_vec());
        if is_count {
            values.chunk_by_mut(|a, b| a == b).for_each(|run| run.fill(libm::log1p(run[0])));
        }
        let row: [f64; QUANTILES] =
            std::array::from_fn(|k| quantile(&values, (k as f64 + 0.5) / QUANTILES as f64));
        let level = if is_count { row.iter().sum::<f64>() / QUANTILES as f64 } else { 0.0 };
        row.map(|value| value - level)
    };
    work::map(FEATURES.len(), row).concat()
}

fn term(p: &[f64], q: &[f64], feature: usize) -> f64 {
    let row = feature * QUANTILES..(feature + 1) * QUANTILES;
    mean_gap(&p[row.clone()], &q[row]) / (p[LENGTH + feature] + q[LENGTH + feature] + FLOOR)
}

fn mean_gap(p: &[f64], q: &[f64]) -> f64 {
    let mut lanes = [0.0; 8];
    for (p, q) in p.as_chunks::<8>().0.iter().zip(q.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += (p[lane] - q[lane]).abs());
    }
    lanes.iter().sum::<f64>() / QUANTILES as f64
}
