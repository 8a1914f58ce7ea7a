//! The seven features' distributions, in bins that several graphs share.

use crate::signature::{FEATURES, Features};
use crate::stats::{mean, range};
use crate::words::FEATURE_LABELS;
use serde::Serialize;

const BINS: f64 = 24.0;
/// A count is heavy-tailed where its greatest value is this many times its mean.
const HEAVY: f64 = 8.0;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Histogram {
    /// As in column names.
    pub feature: &'static str,
    pub label: &'static str,
    /// A bin runs from its edge up to, but not at, the next. The last also holds its upper edge.
    pub edges: Vec<f64>,
    /// The bins are about equally wide in ln(1 + x). The first edge may be 0.
    pub logarithmic: bool,
    /// The values are whole numbers, and so are the edges.
    pub whole: bool,
    /// For each graph, its nodes in each bin.
    pub counts: Vec<Vec<u32>>,
}

pub fn histograms(graphs: &[&Features]) -> Vec<Histogram> {
    crate::work::map(if graphs.is_empty() { 0 } else { FEATURES.len() }, |feature| {
        let columns: Vec<&[f64]> = graphs.iter().map(|graph| graph.values(feature)).collect();
        let [least, most] = range(columns.iter().flat_map(|column| range(column.iter().copied())));
        let [lowest_mean, _] = range(columns.iter().filter_map(|column| mean(column.iter().copied())));
        let is_share = FEATURES[feature].ends_with("clustering");
        let whole = !is_share && FEATURES[feature] != "neighbor_degree";
        let logarithmic = most > 2.0 * BINS && most > HEAVY * lowest_mean;
        let edges = match (logarithmic, is_share) {
            (true, _) => growing_edges(least, most),
            (false, true) => even_edges(0.0, if most > 0.0 { most } else { 1.0 }, 0.0),
            (false, false) if whole || least == most => even_edges(least, most.floor() + 1.0, 1.0),
            (false, false) => even_edges(least, most, 0.01),
        };
        let count = |column: &&[f64]| {
            let (inner, mut counts) = (&edges[1..edges.len() - 1], vec![0; edges.len() - 1]);
            column.iter().for_each(|&value| counts[inner.partition_point(|&edge| edge <= value)] += 1);
            counts
        };
        let counts = columns.iter().map(count).collect();
        Histogram {
            feature: FEATURES[feature],
            label: FEATURE_LABELS[feature],
            edges,
            logarithmic,
            whole,
            counts,
        }
    })
}

/// Multiples of 1, 2 or 5 times a power of ten, at least `narrowest` apart, around `least < most`.
pub(super) fn even_edges(least: f64, most: f64, narrowest: f64) -> Vec<f64> {
    let wanted = ((most - least) / (1.25 * BINS)).max(narrowest);
    let exponent = libm::log10(wanted).floor();
    // Dividing by a whole power of ten gives 0.15 where multiplying by its inverse gives 0.15000000000000002.
    let scaled = |x: f64| x * libm::pow(10.0, exponent.max(0.0)) / libm::pow(10.0, (-exponent).max(0.0));
    let step = [1.0, 2.0, 5.0].into_iter().find(|&step| scaled(step) >= wanted).unwrap_or(10.0);
    let mut edges = vec![scaled((least / scaled(step)).floor() * step)];
    while edges.len() < 2 || edges[edges.len() - 1] < most {
        edges.push(scaled(((least / scaled(step)).floor() + edges.len() as f64) * step));
    }
    edges
}

fn growing_edges(least: f64, most: f64) -> Vec<f64> {
    let [from, to] = [least.floor(), most.floor() + 1.0].map(libm::log1p);
    let edge = |bin: u32| libm::expm1(from + (to - from) * f64::from(bin) / BINS).round();
    let mut edges: Vec<f64> = (0..=BINS as u32).map(edge).collect();
    edges.dedup();
    edges
}
