//! Each graph's nearest graphs, and how far it lies from them.

use super::Collection;
use super::stats::mean;
use crate::work::Progress;
use serde::Serialize;
use tsify::Tsify;

pub const DEFAULT_COUNT: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Neighbor {
    pub graph: usize,
    pub distance: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Neighborhood {
    /// The nearest first, ties in the graphs' order.
    pub nearest: Vec<Neighbor>,
    /// The mean distance to those.
    pub outlier_score: Option<f64>,
}

impl Collection {
    /// One for each graph, however many there are.
    pub fn neighbors(&self, count: usize, progress: Progress) -> Vec<Neighborhood> {
        let all: Vec<usize> = (0..self.len()).collect();
        self.targets(&all).each_row(progress, |own, distances| {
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
        })
    }
}

/// The graphs that have an outlier score, the highest first.
pub fn outliers(neighborhoods: &[Neighborhood]) -> Vec<(usize, f64)> {
    let scored = |(graph, near): (usize, &Neighborhood)| Some((graph, near.outlier_score?));
    let mut scores: Vec<(usize, f64)> = neighborhoods.iter().enumerate().filter_map(scored).collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    scores
}
