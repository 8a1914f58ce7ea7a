//! Each graph's nearest graphs, and how far it lies from them.

use super::Comparison;
use super::stripes::Rows;
use crate::dataset::Dataset;
use crate::order::Order;
use crate::stats::mean;
use crate::table::cells;
use crate::work::{Progress, Share};
use crate::{Remark, Table};
use serde::{Deserialize, Serialize};

pub const DEFAULT_COUNT: usize = 3;

/// Another graph, by its place, and how far it is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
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
        self.neighbors_from(count, vec![self.nearest_in(count, Share::WHOLE, progress)])
    }

    /// For each graph, its nearest among this share of the pairs.
    pub(crate) fn nearest_in(&self, count: usize, share: Share, progress: Progress) -> Vec<Vec<Neighbor>> {
        let (all, mut lists) = (Vec::from_iter(0..self.len()), vec![Vec::<Neighbor>::new(); self.len()]);
        // Each graph meets the others in their order, which settles ties.
        self.each_row(&all, Rows { count: all.len(), share }, progress, &mut |own, distances, bars| {
            offer_below(bars, distances, &mut |to, from| {
                let (nearest, distance) = (&mut lists[own + to], distances[to.max(from)]);
                let place = nearest.partition_point(|neighbor| neighbor.distance <= distance);
                nearest.insert(place, Neighbor { graph: own + from, distance });
                nearest.truncate(count);
                nearest.get(count.wrapping_sub(1)).map_or(f64::INFINITY, |last| last.distance)
            });
        });
        lists
    }

    /// Puts the lists of all shares together.
    pub(crate) fn neighbors_from(&self, count: usize, shares: Vec<Vec<Vec<Neighbor>>>) -> Neighbors {
        let mut lists = vec![Vec::new(); self.len()];
        for share in shares {
            lists.iter_mut().zip(share).for_each(|(list, more)| list.extend(more));
        }
        for list in &mut lists {
            list.order_by(|a, b| a.distance.total_cmp(&b.distance).then(a.graph.cmp(&b.graph)));
            list.truncate(count);
        }
        let neighborhood = |nearest: Vec<Neighbor>| Neighborhood {
            outlier_score: mean(nearest.iter().map(|neighbor| neighbor.distance)),
            nearest,
        };
        let graphs: Vec<_> = lists.into_iter().map(neighborhood).collect();
        let alone = (0..self.len()).filter(|&graph| graphs[graph].nearest.is_empty());
        let remarks =
            Remark::left_out("the neighbors", alone.map(|graph| (self.name(graph), self.problem(graph))));
        Neighbors { graphs, remarks }
    }
}

/// Of the pairs of the first graph with each later one, offers to either end those that are under its bar.
/// `offer` is told the places of that end and of the other, and answers with the new bar.
///
/// Not inlined: a browser optimises a wasm function only between two calls of it.
#[inline(never)]
pub(super) fn offer_below(bars: &mut [f64], distances: &[f64], offer: &mut dyn FnMut(usize, usize) -> f64) {
    let Some((own, bars)) = bars.split_first_mut() else { return };
    for (other, (bar, &distance)) in (1..).zip(bars.iter_mut().zip(&distances[1..])) {
        if distance < *own {
            *own = offer(0, other);
        }
        if distance < *bar {
            *bar = offer(other, 0);
        }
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
