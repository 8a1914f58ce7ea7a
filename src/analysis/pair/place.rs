//! Where one distance lies among those of all loaded pairs.

use crate::analysis::Comparison;
use crate::analysis::histogram::even_edges;
use crate::stats::{median, range};
use crate::work::Progress;
use serde::Serialize;

/// Of more graphs, the pairs of an evenly spread subset are taken.
pub const MOST_RANKED: usize = 1200;
/// One pair by itself and the same pair among many may differ by this much.
const ROUNDING: f64 = 1e-11;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Place {
    pub pairs: usize,
    /// Whose pairs those are, and of how many they are a subset, if they are.
    pub graphs: usize,
    pub subset_of: Option<usize>,
    /// How many of the pairs are nearer, and how many farther.
    pub nearer: usize,
    pub farther: usize,
    /// Such as "nearer than 97% of the 276 pairs here".
    pub phrase: String,
    pub median: f64,
    /// A histogram of the pairs' distances.
    pub edges: Vec<f64>,
    pub counts: Vec<u32>,
}

impl Comparison {
    /// `None` without a pair that has a distance.
    pub(crate) fn place(&self, distance: f64, progress: Progress) -> Option<Place> {
        let table = self.pairs(&|_| true, MOST_RANKED, progress);
        let all = &table.condensed;
        let median = median(all)?;
        let nearer = all.iter().filter(|&&other| other < distance - ROUNDING).count();
        let farther = all.iter().filter(|&&other| other > distance + ROUNDING).count();
        let edges = even_edges(0.0, range(all.iter().copied().chain([distance, 1e-6]))[1], 0.0);
        let (inner, mut counts) = (&edges[1..edges.len() - 1], vec![0; edges.len() - 1]);
        all.iter().for_each(|&other| counts[inner.partition_point(|&edge| edge <= other)] += 1);
        let (pairs, graphs, subset_of) = (all.len(), table.len(), table.coverage.subset_of);
        let phrase = crate::words::rank(nearer, farther, pairs);
        Some(Place { pairs, graphs, subset_of, nearer, farther, phrase, median, edges, counts })
    }
}
