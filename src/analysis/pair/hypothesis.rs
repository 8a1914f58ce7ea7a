//! The paper's two tests of whether a feature is distributed alike in two graphs.

use crate::signature::{FEATURES, Features};
use crate::stats::{SIGNIFICANT, merge, sorted};
use crate::table::cells;
use crate::{Remark, Table};
use serde::Serialize;
use std::f64::consts::{PI, SQRT_2};

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct HypothesisTests {
    pub mann_whitney: PValues,
    pub kolmogorov_smirnov: PValues,
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct PValues {
    pub features: [f64; 7],
    /// The paper's verdict.
    pub max: f64,
    pub mean: f64,
}

impl HypothesisTests {
    pub fn of([a, b]: [&Features; 2]) -> Self {
        let both = crate::work::map(FEATURES.len(), |feature| {
            let [a, b] = [a, b].map(|graph| normalized(graph.values(feature)));
            [mann_whitney(&a, &b), kolmogorov_smirnov(&a, &b)]
        });
        let [low, high] = [(0.0, a), (1.0, b)].map(|(value, graph)| vec![value; graph.node_count()]);
        let least = [
            ("Mann-Whitney", mann_whitney(&low, &high)),
            ("Kolmogorov-Smirnov", kolmogorov_smirnov(&low, &high)),
        ];
        let hopeless = least.into_iter().filter(|&(_, p)| p >= SIGNIFICANT);
        let remarks = hopeless.map(|(test, p)| Remark::too_few_nodes(test, p)).collect();
        let [mann_whitney, kolmogorov_smirnov] = [0, 1].map(|test| {
            let features: [f64; 7] = std::array::from_fn(|feature| both[feature][test]);
            PValues {
                features,
                max: features.into_iter().fold(0.0, f64::max),
                mean: features.iter().sum::<f64>() / 7.0,
            }
        });
        Self { mann_whitney, kolmogorov_smirnov, remarks }
    }

    pub fn table(&self) -> Table<'_> {
        let [u, d] = [&self.mann_whitney, &self.kolmogorov_smirnov]
            .map(|p| p.features.into_iter().chain([p.max, p.mean]));
        let rows = FEATURES
            .into_iter()
            .chain(["max", "mean"])
            .zip(u.zip(d))
            .map(|(name, (u, d))| cells![name, u, d]);
        Table::new(["feature", "mann_whitney_p", "kolmogorov_smirnov_p"], rows)
    }
}

/// Ascending and of unit length. Rounded to `f32`, or noise in the last bit would break the ties.
fn normalized(column: &[f64]) -> Vec<f64> {
    let mut values = sorted(column.to_vec());
    let length = values.iter().map(|x| x * x).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
    values.iter_mut().for_each(|x| *x = f64::from((*x / length) as f32));
    values
}

/// Visits each distinct value of two ascending samples, with how often each has it.
fn each_value(samples: [&[f64]; 2], mut visit: impl FnMut([f64; 2])) {
    let [a, b]: [(Vec<f64>, Vec<f64>); 2] =
        samples.map(|sample| sample.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f64)).unzip());
    merge([&a.0, &b.0], |[i, j]| visit([i.map_or(0.0, |i| a.1[i]), j.map_or(0.0, |j| b.1[j])]));
}

/// Two-sided, by the normal approximation corrected for ties and continuity. The samples are ascending.
pub fn mann_whitney(a: &[f64], b: &[f64]) -> f64 {
    let (mut wins, mut below, mut ties) = (0.0, 0.0, 0.0);
    each_value([a, b], |[in_a, in_b]| {
        wins += in_a * (below + in_b / 2.0);
        below += in_b;
        ties += (in_a + in_b).powi(3) - (in_a + in_b);
    });
    let (pairs, all) = (a.len() as f64 * b.len() as f64, (a.len() + b.len()) as f64);
    let excess = (wins - pairs / 2.0).abs() - 0.5;
    let variance = pairs / 12.0 * (all + 1.0 - ties / (all * (all - 1.0)));
    if excess > 0.0 { libm::erfc(excess / variance.sqrt() / SQRT_2) } else { 1.0 }
}

/// Two-sided, by the limiting distribution. The samples are ascending.
pub fn kolmogorov_smirnov(a: &[f64], b: &[f64]) -> f64 {
    let (sizes, mut seen, mut widest) = ([a.len() as f64, b.len() as f64], [0.0; 2], 0.0f64);
    each_value([a, b], |counts| {
        seen = [seen[0] + counts[0], seen[1] + counts[1]];
        widest = widest.max((seen[0] / sizes[0] - seen[1] / sizes[1]).abs());
    });
    let x = widest * (sizes[0] * sizes[1] / (sizes[0] + sizes[1])).sqrt();
    // Two series for one function, each done in a few terms on its side of 1.
    let sum = |term: &dyn Fn(f64) -> f64| (1..=6).map(|k| term(f64::from(k))).sum::<f64>();
    match x {
        0.0 => 1.0,
        ..1.0 => 1.0 - (2.0 * PI).sqrt() / x * sum(&|k| libm::exp(-((2.0 * k - 1.0) * PI / x).powi(2) / 8.0)),
        _ => 2.0 * sum(&|k| (2.0 * (k % 2.0) - 1.0) * libm::exp(-2.0 * (k * x).powi(2))),
    }
}
