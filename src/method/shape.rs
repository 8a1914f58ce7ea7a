//! The form of the seven distributions, apart from their level.
//!
//! The descriptor holds 64 quantiles of each feature. Counts are taken as ln(1 + x) and centred, so that
//! multiplying a feature, as a larger graph does, changes little.

use super::descriptor::{bytes_of, numbers_of};
use super::explanation::largest;
use super::{Definition, Descriptor, DescriptorInfo, Method, MethodInfo, Occasion, Offer, Parts, Reveals, Term};
use crate::Result;
use crate::signature::{FEATURES, Features};
use crate::stats::{quantile, sorted};
use crate::study::Study;
use crate::words::FEATURE_LABELS;
use crate::work::{self, Progress};
use std::sync::Arc;
use wide::f64x2;

const QUANTILES: usize = 64;
const LENGTH: usize = FEATURES.len() * QUANTILES;
/// In each denominator, so that two nearly constant features are near each other.
const FLOOR: f64 = 0.05;

pub struct Quantiles([[f64; QUANTILES]; FEATURES.len()]);

impl Descriptor for Quantiles {
    const INFO: DescriptorInfo =
        DescriptorInfo { id: "shape", label: "quantiles of the seven features", reveals: Reveals::Statistics };

    fn of(study: &Study, progress: Progress) -> Result<Self> {
        Ok(quantiles(study.features(progress)))
    }

    fn to_bytes(&self) -> Vec<u8> {
        bytes_of(self.0.as_flattened())
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let numbers = numbers_of::<LENGTH>(bytes)?;
        Some(Self(std::array::from_fn(|feature| numbers.as_chunks().0[feature])))
    }
}

pub struct Shape;

pub struct Profile {
    quantiles: Arc<Quantiles>,
    /// The mean size of each feature's quantiles.
    sizes: [f64; FEATURES.len()],
}

impl Definition for Shape {
    const INFO: MethodInfo = MethodInfo {
        usual: true,
        offer: Some(Offer { when: Occasion::UnequalSizes, label: "Use the shape distance" }),
        ..MethodInfo::new(
            "shape",
            "Shape",
            "Compares the form of the seven distributions and not their level, so the number of nodes matters less. Density still counts.",
        )
    };
    type Descriptor = Quantiles;
    type Point = Profile;

    fn new(_: &Method) -> Self {
        Self
    }

    fn point(&self, quantiles: Arc<Quantiles>) -> Option<Profile> {
        Some(Profile { sizes: quantiles.0.each_ref().map(|row| mean_gap(row, &[0.0; QUANTILES])), quantiles })
    }

    fn distance(&self, pair: [&Profile; 2]) -> Option<f64> {
        self.distance_below(pair, f64::INFINITY)
    }

    #[inline]
    fn distance_below(&self, pair: [&Profile; 2], bar: f64) -> Option<f64> {
        let (mut sum, enough) = (0.0, bar * FEATURES.len() as f64 * (1.0 + 1e-12));
        for feature in 0..FEATURES.len() {
            sum += term(pair, feature);
            if sum > enough {
                break;
            }
        }
        Some(sum / FEATURES.len() as f64)
    }

    fn explain(&self, pair: [&Profile; 2], [a, b]: [&str; 2]) -> Parts {
        let term_of = |i: usize| Term::new(FEATURE_LABELS[i], pair.map(|profile| profile.sizes[i]), term(pair, i));
        let terms: Vec<Term> = (0..FEATURES.len()).map(term_of).collect();
        let sentence = largest(&terms).map_or_else(String::new, |(term, share)| {
            format!("The largest part of the distance, {share}, comes from how differently “{}” is distributed over the nodes of {a} and {b}.", term.label)
        });
        (terms, sentence)
    }
}

fn quantiles(features: &Features) -> Quantiles {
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
    let rows = work::map(FEATURES.len(), row);
    Quantiles(std::array::from_fn(|feature| rows[feature]))
}

#[inline]
fn term([p, q]: [&Profile; 2], feature: usize) -> f64 {
    mean_gap(&p.quantiles.0[feature], &q.quantiles.0[feature]) / (p.sizes[feature] + q.sizes[feature] + FLOOR)
}

#[inline]
fn mean_gap(p: &[f64; QUANTILES], q: &[f64; QUANTILES]) -> f64 {
    let (p, q) = (p.as_chunks::<2>().0, q.as_chunks::<2>().0);
    let gap = |at: usize| (f64x2::from(p[at]) - f64x2::from(q[at])).abs();
    let mut lanes = [gap(0), gap(1), gap(2), gap(3)];
    for at in (4..QUANTILES / 2).step_by(4) {
        (0..4).for_each(|lane| lanes[lane] += gap(at + lane));
    }
    ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])).reduce_add() / QUANTILES as f64
}
