//! One node against all the others.

use super::overlap::{Candidate, Overlaps, rounded};
use super::space::Space;
use super::top::Filter;
use crate::graph::{Names, Node};
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Match {
    pub node: Node,
    pub name: String,
    pub score: f64,
    pub degree: u32,
    pub shared: u32,
    pub linked: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Ranking {
    pub degree: u32,
    /// False for a zero vector under cosine, or a constant one under Pearson.
    pub scored: bool,
    /// How many nodes score above 0 and pass the filter.
    pub positive: u32,
    pub most: Vec<Match>,
    /// The lowest scores under 0, lowest first.
    pub least: Vec<Match>,
}

impl Space {
    /// The node's score with each of `others`, which are distinct.
    pub fn scores(&self, node: Node, others: &[Node]) -> Vec<Option<f64>> {
        self.score_rows(&[node], others).next().unwrap_or_default()
    }

    /// The similarity matrix of these rows and columns, a row at a time.
    pub fn score_rows(&self, rows: &[Node], columns: &[Node]) -> impl Iterator<Item = Vec<Option<f64>>> {
        let (mut overlaps, mut candidates) = (Overlaps::new(self), Vec::new());
        rows.iter().map(move |&node| {
            overlaps.against(node, columns, &mut candidates);
            candidates.iter().map(|candidate| Some(candidate.value).filter(|score| !score.is_nan())).collect()
        })
    }

    pub fn ranking(&self, names: &Names, node: Node, k: usize, filter: Filter) -> Ranking {
        let mut all = Vec::new();
        Overlaps::new(self).against(node, &self.nodes().collect::<Vec<_>>(), &mut all);
        let linked = |other: Node| self.linked_to(node).binary_search(&other).is_ok();
        let scored = all.iter().any(|other| !other.value.is_nan());
        let allowed = |other: &&Candidate| {
            other.node != node
                && other.shared >= filter.min_shared.unwrap_or(0)
                && self.degree(other.node) >= filter.min_degree.unwrap_or(0) as usize
                && !(filter.unlinked && linked(other.node))
        };
        let extreme = |sign: f64, least: Option<f64>| {
            let reaches =
                |score: f64| score > 1e-12 && least.is_none_or(|least| rounded(score) >= rounded(least));
            let passing = all.iter().filter(|other| reaches(sign * other.value)).filter(allowed);
            let keys: Vec<(i64, Node)> =
                passing.map(|other| (-(rounded(sign * other.value).to_bits() as i64), other.node)).collect();
            let count = keys.len() as u32;
            let describe = |node: Node| {
                let Candidate { value: score, shared, .. } = all[node as usize];
                Match {
                    node,
                    name: names.get(node).into(),
                    score,
                    degree: self.degree(node) as u32,
                    shared,
                    linked: linked(node),
                }
            };
            (count, super::least(keys, k).map(describe).collect())
        };
        let (positive, most) = extreme(1.0, filter.min_score);
        Ranking { degree: self.degree(node) as u32, scored, positive, most, least: extreme(-1.0, None).1 }
    }
}
