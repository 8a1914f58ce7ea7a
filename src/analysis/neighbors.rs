//! Each graph's nearest graphs, and how far it lies from them.

use super::Comparison;
use crate::dataset::Dataset;
use crate::order::Order;
use crate::stats::mean;
use crate::table::cells;
use crate::work::Progress;
use crate::{Remark, Table};
use serde::Serialize;

pub const DEFAULT_COUNT: usize = 3;

/// Another graph, by its place, and how far it is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Neighbor {
    pub graph: usize,
    pub distance: f64,
}

/// The nearest graphs of one graph.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Neighborhood {
    /// The nearest first, ties in the graphs' order.
    pub nearest: Vec<Neighbor>,
    /// The mean distance to those.
    pub outlier_score: Option<f64>,
}

/// Each graph's nearest graphs.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Neighbors {
    /// One for each graph.
    pub graphs: Vec<Neighborhood>,
    pub remarks: Vec<Remark>,
}

impl Comparison {
    /// The `count` nearest of each graph, however many graphs there are.
    pub fn neighbors(&self, count: usize, progress: Progress) -> Neighbors {
        let all: Vec<usize> = (0..self.len()).collect();
        let graphs = self.targets(&all).each_row(progress, |own, distances| {
            let (mut nearest, mut bar): (Vec<Neighbor>, f64) = (Vec::new(), f64::INFINITY);
            for (graph, &distance) in distances.iter().enumerate() {
                if distance < bar && graph != own {
                    let place = nearest.partition_point(|neighbor| neighbor.distance <= distance);
                    nearest.insert(place, Neighbor { graph, distance });
                    nearest.truncate(count);
                    bar = nearest.get(count.wrapping_sub(1)).map_or(bar, |last| last.distance);
                }
            }
            Neighborhood { outlier_score: mean(nearest.iter().map(|neighbor| neighbor.distance)), nearest }
        });
        let alone = all.iter().filter(|&&graph| graphs[graph].nearest.is_empty());
        let remarks =
            Remark::left_out("the neighbors", alone.map(|&graph| (self.name(graph), self.problem(graph))));
        Neighbors { graphs, remarks }
    }
}

impl Neighbors {
    /// The graphs that have an outlier score, the highest first.
    pub fn outliers(&self) -> Vec<(usize, f64)> {
        let scored = |(graph, near): (usize, &Neighborhood)| Some((graph, near.outlier_score?));
        let mut scores: Vec<(usize, f64)> = self.graphs.iter().enumerate().filter_map(scored).collect();
        scores.order_by(|a, b| b.1.total_cmp(&a.1));
        scores
    }

    /// A row for each graph and each of its nearest.
    pub fn table<'a>(&'a self, graphs: &'a Dataset) -> Table<'a> {
        let rows = self.graphs.iter().enumerate().flat_map(move |(graph, near)| {
            near.nearest
                .iter()
                .map(move |other| cells![graphs.name(graph), graphs.name(other.graph), other.distance])
        });
        Table::new(["graph", "other", "distance"], rows)
    }

    /// The graphs by falling outlier score.
    pub fn outlier_table<'a>(&self, graphs: &'a Dataset) -> Table<'a> {
        Table::new(
            ["graph", "outlier_score"],
            self.outliers().into_iter().map(|(graph, score)| cells![graphs.name(graph), score]),
        )
    }
}
