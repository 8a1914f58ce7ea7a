//! How many node names graphs have in common, and whether distance follows that.

use super::Collection;
use super::label::members;
use super::method::named::{keyed, merge};
use super::stats::{Moments, median};
use super::table::evenly;
use crate::graph::Graph;
use serde::Serialize;
use tsify::Tsify;

/// Of a larger group, an evenly spread subset is taken.
pub const MOST_IN_GROUP: usize = 50;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GroupOverlap {
    pub group: u32,
    pub members: usize,
    /// Fewer than `members` where a subset was taken.
    pub members_used: usize,
    pub points: Vec<OverlapPoint>,
    /// Of overlap on distance. `None` where the distances are all the same.
    pub line: Option<FittedLine>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct OverlapPoint {
    pub graphs: [usize; 2],
    pub distance: f64,
    pub overlap: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct FittedLine {
    pub slope: f64,
    pub intercept: f64,
    pub rms: f64,
}

/// The graph's node names as ascending hashes, which is all that the functions here need of it.
pub fn name_keys(graph: &Graph) -> Vec<f64> {
    keyed(graph.names()).into_iter().map(|(key, _)| key).collect()
}

/// |A ∩ B| / √(|A| |B|) of two graphs' [`name_keys`].
pub fn overlap(a: &[f64], b: &[f64]) -> Option<f64> {
    let mut shared = 0.0;
    merge([a, b], |[a, b]| shared += f64::from(a.is_some() && b.is_some()));
    (!a.is_empty() && !b.is_empty()).then(|| shared / (a.len() as f64 * b.len() as f64).sqrt())
}

/// Whether a typical pair shares most of its node names. A dozen graphs' [`name_keys`] are enough to tell.
pub fn shared_names(keys: &[Vec<f64>]) -> bool {
    let graphs = evenly(&(0..keys.len()).collect::<Vec<_>>(), 12);
    median(&pairs(&graphs).filter_map(|[a, b]| overlap(&keys[a], &keys[b])).collect::<Vec<_>>()) > Some(0.5)
}

fn pairs(graphs: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..graphs.len()).flat_map(move |a| graphs[a + 1..].iter().map(move |&b| [graphs[a], b]))
}

impl Collection {
    /// For each group of two or more. `keys` has each graph's [`name_keys`], or nothing where they are unknown.
    pub fn node_overlap(&self, keys: &[Vec<f64>], groups: &[Option<u32>]) -> Vec<GroupOverlap> {
        let mut members = members(groups, (0..keys.len()).filter(|&graph| !keys[graph].is_empty()));
        members.retain(|(_, graphs)| graphs.len() >= 2);
        crate::work::map(members.len(), |index| {
            let (group, graphs) = &members[index];
            let used = evenly(graphs, MOST_IN_GROUP);
            let point = |[a, b]: [usize; 2]| {
                Some(OverlapPoint {
                    graphs: [a, b],
                    distance: self.distance(a, b)?,
                    overlap: overlap(&keys[a], &keys[b])?,
                })
            };
            let (points, mut moments): (Vec<_>, _) =
                (pairs(&used).filter_map(point).collect(), Moments::default());
            points.iter().for_each(|point| moments.add(point.distance, point.overlap));
            let line = moments.line().map(|[slope, intercept, rms]| FittedLine { slope, intercept, rms });
            GroupOverlap { group: *group, members: graphs.len(), members_used: used.len(), points, line }
        })
    }
}
