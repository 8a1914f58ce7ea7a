//! The dendrogram, the heat map and the map of a collection.

use super::linkage::{Heat, Merge, heat_image, leaf_order, linkage, suggested_cut};
use super::map::{Map, classical_scaling};
use super::{Collection, Coverage};
use crate::work::Progress;
use serde::Serialize;
use tsify::Tsify;

/// All pairs of this many graphs take 100 MB. Of more, an evenly spread subset is taken.
pub const MOST_GRAPHS: usize = 5000;

/// In `merges`, `order`, `heat` and `map`, item `i` is the graph `coverage.graphs[i]`.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub coverage: Coverage,
    pub merges: Vec<Merge>,
    pub order: Vec<u32>,
    pub suggested_cut: f64,
    pub heat: Heat,
    pub map: Map,
    /// Among the graphs that are covered.
    pub closest: Option<GraphPair>,
    pub farthest: Option<GraphPair>,
}

/// In `merges` and `order`, item `i` is the graph `coverage.graphs[i]`.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Dendrogram {
    pub coverage: Coverage,
    pub merges: Vec<Merge>,
    pub order: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct GraphPair {
    pub graphs: [usize; 2],
    pub distance: f64,
}

impl Dendrogram {
    fn new(coverage: Coverage, condensed: Vec<f64>) -> Self {
        let merges = linkage(condensed, coverage.graphs.len());
        let order = if coverage.graphs.is_empty() { Vec::new() } else { leaf_order(&merges) };
        Self { coverage, merges, order }
    }
}

impl Collection {
    /// The dendrogram alone, of at most `most` graphs.
    pub fn dendrogram(&self, most: usize, progress: Progress) -> Dendrogram {
        let table = self.table(&|_| true, most, progress);
        Dendrogram::new(table.coverage, table.condensed)
    }

    /// The map alone, of at most `most` graphs.
    pub fn map(&self, most: usize, progress: Progress) -> (Coverage, Map) {
        let table = self.table(&|_| true, most, progress);
        let map = classical_scaling(&table.condensed, table.len());
        (table.coverage, map)
    }

    pub fn overview(&self, progress: Progress) -> Overview {
        let table = self.table(&|_| true, MOST_GRAPHS, &|done| progress(0.4 * done));
        let (mut closest, mut farthest): (Option<GraphPair>, Option<GraphPair>) = (None, None);
        table.pairs().for_each(|(graphs, distance)| {
            if closest.is_none_or(|pair| distance < pair.distance) {
                closest = Some(GraphPair { graphs, distance });
            }
            if farthest.is_none_or(|pair| distance > pair.distance) {
                farthest = Some(GraphPair { graphs, distance });
            }
        });
        let map = classical_scaling(&table.condensed, table.len());
        progress(0.7);
        let Dendrogram { coverage, merges, order } = Dendrogram::new(table.coverage, table.condensed.clone());
        let heat = heat_image(&table.condensed, &order);
        Overview {
            coverage,
            suggested_cut: suggested_cut(&merges),
            merges,
            order,
            heat,
            map,
            closest,
            farthest,
        }
    }
}
