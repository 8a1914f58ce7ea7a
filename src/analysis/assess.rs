//! How well a method does on the loaded graphs, by the paper's yardsticks.

use super::pairs::Pairs;
use super::structure::are_clusters;
use super::{Comparison, Coverage};
use crate::generate::Random;
use crate::stats::{Moments, mean, range};
use crate::table::cells;
use crate::work::Progress;
use crate::{Remark, Table};
use serde::{Deserialize, Serialize};

/// Of more graphs, the pairs of an evenly spread subset are taken.
pub const MOST_GRAPHS: usize = 2000;
pub const MOST_POINTS: usize = 1500;

/// The ways in which two graphs can differ in size.
pub const SIZES: [&str; 3] = ["nodes", "edges", "mean degree"];

/// One method's part of the analysis. [`table`] and [`verdict`] put the scores of several together.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Assessment {
    pub scores: Scores,
    /// For each graph, in bits. Only a descriptor that is statistics has one.
    pub entropies: Vec<Option<f64>>,
    /// The graphs whose pairs give the correlations and the ratio.
    pub coverage: Coverage,
    pub pairs: usize,
    /// All of the pairs, or a random sample where they are too many to draw.
    pub points: Vec<SizePoint>,
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Scores {
    pub method: String,
    pub label: String,
    pub graphs: usize,
    pub left_out: usize,
    pub mean_entropy: Option<f64>,
    /// Of distance with the difference in each of [`SIZES`], over all of the pairs.
    pub size_correlations: [Option<f64>; 3],
    /// Mean distance within a group over mean distance between groups.
    pub within_between: Option<f64>,
    /// The labeler's, leaving one out, over all graphs that have a group.
    pub accuracy: Option<f64>,
    pub majority_baseline: Option<f64>,
    /// The accuracy by nodes and edges alone.
    pub size_accuracy: Option<f64>,
    /// The graphs that have a group.
    pub references: usize,
    pub groups_are_clusters: bool,
}

/// Which methods did best, by their labels.
#[derive(Debug, Clone, PartialEq)]
pub enum MethodsVerdict {
    MostAccurate {
        methods: Vec<String>,
        accuracy: f64,
        /// That of always naming the largest group.
        baseline: f64,
        /// That by nodes and edges alone.
        by_size: Option<f64>,
        /// How many were tried.
        among: usize,
        /// Its lead is over 2.5 standard errors, which allows for its being the best of several.
        is_clear: bool,
    },
    /// Independence of size does not make a method good: a constant has it too.
    NoGroups,
    /// The groups are the clusters of a cut, which favors the method that made them.
    Circular,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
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

impl Comparison {
    pub(crate) fn assess(&self, progress: Progress) -> Assessment {
        let members = self.graphs().members();
        let entropies: Vec<_> = members
            .iter()
            .map(|member| Some(entropy(&member.numbers(self.method()?.descriptor())?)))
            .collect();
        let table = self.pairs(&|_| true, MOST_GRAPHS, &|done| progress(0.5 * done));
        let measures = |graph: usize| {
            let size = members[graph].summary.as_ref()?;
            let [nodes, edges] = [size.nodes, size.edges].map(f64::from);
            Some([nodes, edges, 2.0 * edges / nodes.max(1.0)])
        };
        let (mut moments, mut points, mut random) = ([Moments::default(); 3], Vec::new(), Random::new(0));
        let pairs = table.condensed.len();
        for (seen, (graphs, distance)) in table.iter().enumerate() {
            let [Some(a), Some(b)] = graphs.map(measures) else { continue };
            let differences = [0, 1, 2].map(|i| (a[i] - b[i]).abs());
            (0..3).for_each(|i| moments[i].add(differences[i], distance));
            if random.below(pairs - seen) < MOST_POINTS - points.len() {
                points.push(SizePoint { graphs, distance, differences });
            }
        }
        let labelling = self.label(&|done| progress(0.5 + 0.5 * done)).ok();
        let scores = Scores {
            method: self.source_id().into(),
            label: self.source_label().into(),
            graphs: table.len(),
            left_out: table.coverage.left_out.len(),
            mean_entropy: mean(entropies.iter().flatten().copied()),
            size_correlations: moments.map(|moments| moments.correlation()),
            within_between: within_between(&table, &self.graphs().group_numbers()),
            accuracy: labelling.as_ref().map(|found| found.accuracy),
            groups_are_clusters: labelling.as_ref().is_some_and(|found| are_clusters(&found.groups)),
            references: labelling.as_ref().map_or(0, |found| found.references),
            size_accuracy: labelling.as_ref().and_then(|found| found.size_accuracy),
            majority_baseline: labelling.map(|found| found.majority_baseline),
        };
        let remarks = self.remarks_on(&table.coverage, self.source_label());
        Assessment { scores, entropies, coverage: table.coverage, pairs, points, remarks }
    }
}

fn within_between(table: &Pairs, groups: &[Option<u32>]) -> Option<f64> {
    let mean_where = |same: bool| {
        let counts = |[a, b]: [usize; 2]| groups[a].zip(groups[b]).is_some_and(|(a, b)| (a == b) == same);
        mean(table.iter().filter(|&(graphs, _)| counts(graphs)).map(|(_, distance)| distance))
    };
    Some(mean_where(true)? / mean_where(false).filter(|&between| between > 0.0)?)
}

pub fn verdict(all: &[Scores]) -> MethodsVerdict {
    if all.iter().any(|scores| scores.groups_are_clusters) {
        return MethodsVerdict::Circular;
    }
    let scored = all.iter().filter_map(|scores| scores.accuracy.zip(scores.majority_baseline));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(MethodsVerdict::NoGroups, |(accuracy, baseline)| {
        let best = all.iter().filter(|scores| scores.accuracy == Some(accuracy));
        let methods = best.map(|scores| scores.label.clone()).collect();
        let references = all.iter().map(|scores| scores.references).fold(1, usize::max) as f64;
        let is_clear = accuracy > baseline + 2.5 * (baseline * (1.0 - baseline) / references).sqrt();
        let by_size = all.iter().find_map(|scores| scores.size_accuracy);
        MethodsVerdict::MostAccurate { methods, accuracy, baseline, by_size, among: all.len(), is_clear }
    })
}

pub fn table(all: &[Scores]) -> Table<'_> {
    let header = "method,graphs,left_out,mean_entropy,r_nodes,r_edges,r_mean_degree,within_between,accuracy,majority_baseline,size_accuracy";
    let rows = all.iter().map(|one| {
        let [nodes, edges, degree] = one.size_correlations;
        let Scores { graphs, left_out, mean_entropy, within_between, accuracy, majority_baseline, .. } = *one;
        cells![
            &one.method,
            graphs,
            left_out,
            mean_entropy,
            nodes,
            edges,
            degree,
            within_between,
            accuracy,
            majority_baseline,
            one.size_accuracy
        ]
    });
    Table::new(header.split(','), rows)
}
