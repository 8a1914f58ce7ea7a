//! How well a method does on the loaded graphs, by the paper's yardsticks.

use super::label::group_of;
use super::stats::{Moments, mean, range};
use super::table::Table;
use super::{Collection, Coverage};
use crate::generate::Random;
use crate::work::Progress;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Of more graphs, the pairs of an evenly spread subset are taken.
pub const MOST_GRAPHS: usize = 2000;
pub const MOST_POINTS: usize = 1500;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Tsify)]
pub struct GraphSize {
    pub nodes: u32,
    pub edges: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Assessment {
    /// For each graph, in bits. A vector that lists edges has none.
    pub entropies: Vec<Option<f64>>,
    pub mean_entropy: Option<f64>,
    /// The graphs whose pairs give the correlations and the ratio.
    pub coverage: Coverage,
    pub pairs: usize,
    /// Of distance with the difference in nodes, in edges and in mean degree, over all of the pairs.
    pub size_correlations: [Option<f64>; 3],
    /// All of the pairs, or a random sample where they are too many to draw.
    pub points: Vec<SizePoint>,
    /// Mean distance within a group over mean distance between groups.
    pub within_between: Option<f64>,
    /// The labeler's, leaving one out, over all graphs that have a group.
    pub accuracy: Option<f64>,
    pub majority_baseline: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct SizePoint {
    pub graphs: [usize; 2],
    pub distance: f64,
    /// In nodes, in edges and in mean degree.
    pub differences: [f64; 3],
}

/// Shannon entropy in bits of the values in 256 equal bins from the least to the greatest.
pub fn entropy(values: &[f64]) -> f64 {
    let ([least, most], mut counts) = (range(values.iter().copied()), [0u32; 256]);
    values
        .iter()
        .for_each(|value| counts[(((value - least) / (most - least) * 256.0) as usize).min(255)] += 1);
    let shares =
        counts.iter().filter(|&&count| count > 0).map(|&count| f64::from(count) / values.len() as f64);
    shares.map(|share| share * libm::log2(1.0 / share)).sum()
}

impl Collection {
    /// `sizes` has one entry for each graph; `groups` may be left empty.
    pub fn assess(&self, sizes: &[GraphSize], groups: &[Option<u32>], progress: Progress) -> Assessment {
        let lists_edges = self.method().embedding.reveals_edges;
        let entropies: Vec<_> =
            (0..self.len()).map(|g| self.vector(g).filter(|_| !lists_edges).map(entropy)).collect();
        let table = self.table(&|graph| graph < sizes.len(), MOST_GRAPHS, &|done| progress(0.5 * done));
        let measures = |graph: usize| {
            let [nodes, edges] = [sizes[graph].nodes, sizes[graph].edges].map(f64::from);
            [nodes, edges, 2.0 * edges / nodes.max(1.0)]
        };
        let (mut moments, mut points, mut random) = ([Moments::default(); 3], Vec::new(), Random::new(0));
        let pairs = table.condensed.len();
        for (seen, (graphs, distance)) in table.pairs().enumerate() {
            let [a, b] = graphs.map(measures);
            let differences = [0, 1, 2].map(|i| (a[i] - b[i]).abs());
            (0..3).for_each(|i| moments[i].add(differences[i], distance));
            if random.below(pairs - seen) < MOST_POINTS - points.len() {
                points.push(SizePoint { graphs, distance, differences });
            }
        }
        let labelling = self.label(groups, &|done| progress(0.5 + 0.5 * done));
        Assessment {
            mean_entropy: mean(entropies.iter().flatten().copied()),
            entropies,
            pairs,
            size_correlations: moments.map(|moments| moments.correlation()),
            points,
            within_between: within_between(&table, groups),
            accuracy: labelling.accuracy,
            majority_baseline: labelling.majority_baseline,
            coverage: table.coverage,
        }
    }
}

fn within_between(table: &Table, groups: &[Option<u32>]) -> Option<f64> {
    let mean_where = |same: bool| {
        let counts = |[a, b]: [usize; 2]| {
            group_of(groups, a).zip(group_of(groups, b)).is_some_and(|(a, b)| (a == b) == same)
        };
        mean(table.pairs().filter(|&(graphs, _)| counts(graphs)).map(|(_, distance)| distance))
    };
    Some(mean_where(true)? / mean_where(false).filter(|&between| between > 0.0)?)
}
