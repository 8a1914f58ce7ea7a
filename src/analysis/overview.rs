//! The dendrogram, the heat map and the map of a collection.

use super::pairs::Pairs;
use super::structure::Structure;
use super::{Comparison, Coverage};
use crate::dataset::Dataset;
use crate::stats::linkage::{Cut, Heat, Merge, compact, heat_image, is_tree, leaf_order, linkage};
use crate::stats::scaling::{Plane, classical_scaling};
use crate::table::cells;
use crate::words::Wording;
use crate::work::Progress;
use crate::{Remark, Table};
use serde::Serialize;

/// All pairs of this many graphs take 100 MB, which suits a browser tab. Of more, an evenly spread subset is taken.
pub const MOST_DRAWN: usize = 5000;
/// All pairs of this many take 2.4 GB.
pub const MOST_GRAPHS: usize = 20_000;

/// How exact the map's axes are, as a share of the first one's variance.
const FOR_A_TABLE: f64 = 1e-9;
const FOR_THE_EYE: f64 = 1e-5;

/// In `merges`, `order`, `heat` and `map`, item `i` is the graph `coverage.graphs[i]`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub coverage: Coverage,
    pub merges: Vec<Merge>,
    pub order: Vec<u32>,
    pub suggested_cut: f64,
    pub wording: Wording,
    pub heat: Heat,
    pub map: Plane,
    /// The greatest distance among the graphs that are covered.
    pub farthest: Option<f64>,
    pub remarks: Vec<Remark>,
}

/// Average-linkage clustering. In `merges` and `order`, item `i` is the graph `coverage.graphs[i]`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Dendrogram {
    pub coverage: Coverage,
    pub merges: Vec<Merge>,
    /// The items from left to right.
    pub order: Vec<u32>,
    pub structure: Structure,
    pub remarks: Vec<Remark>,
}

/// The graphs as points in a plane, by classical scaling. Point `i` is the graph `coverage.graphs[i]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Map {
    pub coverage: Coverage,
    pub points: Vec<[f64; 2]>,
    /// Each axis's share of the variance.
    pub shares: [f64; 2],
    pub remarks: Vec<Remark>,
}

impl Comparison {
    /// Clusters up to 20,000 graphs. Of more, it takes an evenly spread subset.
    pub fn dendrogram(&self, progress: Progress) -> Dendrogram {
        self.dendrogram_of(MOST_GRAPHS, progress)
    }

    pub(crate) fn dendrogram_of(&self, most: usize, progress: Progress) -> Dendrogram {
        self.cluster(self.pairs(&|_| true, most, progress), "the dendrogram").0
    }

    /// It also hands back the distances.
    fn cluster(&self, Pairs { coverage, condensed }: Pairs, analysis: &str) -> (Dendrogram, Vec<f32>) {
        let distances = compact(&condensed);
        let merges = linkage(condensed, coverage.graphs.len());
        let order = if coverage.graphs.is_empty() { Vec::new() } else { leaf_order(&merges) };
        let structure = Structure::of(&distances, &merges, &coverage.graphs);
        (
            Dendrogram { remarks: self.remarks_on(&coverage, analysis), coverage, merges, order, structure },
            distances,
        )
    }

    /// Places up to 20,000 graphs. Of more, it takes an evenly spread subset.
    pub fn map(&self, progress: Progress) -> Map {
        self.map_of(MOST_GRAPHS, progress)
    }

    pub(crate) fn map_of(&self, most: usize, progress: Progress) -> Map {
        let Pairs { coverage, condensed } = self.pairs(&|_| true, most, progress);
        let Plane { points, shares } = classical_scaling(&condensed, coverage.graphs.len(), FOR_A_TABLE);
        let mut remarks = self.remarks_on(&coverage, "the map");
        remarks.push(Remark::variance_shares(shares));
        Map { coverage, points, shares, remarks }
    }

    /// The dendrogram, the map and the heat map at once, from one table of distances.
    pub(crate) fn overview(&self, progress: Progress) -> Overview {
        let pairs = self.pairs(&|_| true, MOST_DRAWN, &|done| progress(0.4 * done));
        let map = classical_scaling(&pairs.condensed, pairs.len(), FOR_THE_EYE);
        let farthest = pairs
            .condensed
            .iter()
            .copied()
            .reduce(|most, distance| if distance > most { distance } else { most });
        progress(0.7);
        let (tree, drawn) = self.cluster(pairs, "the dendrogram and the map");
        let wording = tree.wording(self);
        let Dendrogram { coverage, merges, order, structure, remarks } = tree;
        Overview {
            coverage,
            suggested_cut: structure.cut,
            wording,
            heat: heat_image(&drawn, &order),
            farthest,
            merges,
            order,
            map,
            remarks,
        }
    }
}

impl Dendrogram {
    /// Each covered graph with its cluster, numbered from 0.
    pub fn clusters(&self, cut: Cut) -> Vec<(usize, u32)> {
        // The fields are public, so the merges may no longer be a tree.
        let clusters = if is_tree(&self.merges) { cut.apply(&self.merges) } else { Vec::new() };
        self.coverage.graphs.iter().copied().zip(clusters).collect()
    }

    /// The merges, as in SciPy's linkage matrix, with the names of those clusters that are single graphs.
    pub fn table<'a>(&'a self, graphs: &'a Dataset) -> Table<'a> {
        let name = move |item: u32| graphs.name(*self.coverage.graphs.get(item as usize)?);
        let row = move |&Merge { left, right, height, size }: &Merge| {
            cells![left, right, height, size, name(left), name(right)]
        };
        Table::new(
            ["left", "right", "height", "size", "left_graph", "right_graph"],
            self.merges.iter().map(row),
        )
    }

    /// Each graph's cluster, numbered from 1.
    pub fn cluster_table<'a>(&self, cut: Cut, graphs: &'a Dataset) -> Table<'a> {
        Table::new(
            ["graph", "group"],
            self.clusters(cut).into_iter().map(|(graph, cluster)| cells![graphs.name(graph), cluster + 1]),
        )
    }
}

impl Map {
    /// Each graph's group and place.
    pub fn table<'a>(&'a self, graphs: &'a Dataset) -> Table<'a> {
        let row = |(&graph, &[x, y]): (&usize, &[f64; 2])| {
            cells![graphs.name(graph), graphs.group_cell(graph), x, y]
        };
        Table::new(["graph", "group", "x", "y"], self.coverage.graphs.iter().zip(&self.points).map(row))
    }
}
