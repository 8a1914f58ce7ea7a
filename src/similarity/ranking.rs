//! One node against all the others.

use super::best::rank_of;
use super::overlap::{Overlaps, Scored, rounded};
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
        let mut overlaps = Overlaps::new(self);
        let defined = |&score: &f64| Some(score).filter(|score| !score.is_nan());
        rows.iter().map(move |&node| overlaps.against(node, columns).scores.iter().map(defined).collect())
    }

    pub fn ranking(&self, names: &Names, node: Node, k: usize, filter: Filter) -> Ranking {
        let mut overlaps = Overlaps::new(self);
        let Scored { shared, scores, .. } = overlaps.against(node, &self.nodes().collect::<Vec<_>>());
        let linked = |other: Node| self.linked_to(node).binary_search(&other).is_ok();
        let allowed = |other: Node| {
            other != node
                && filter.allows_shared(shared[other as usize])
                && filter.allows_degree(self.degree(other))
                && !(filter.unlinked && linked(other))
        };
        let describe = |other: Node| Match {
            node: other,
            name: names.get(other).into(),
            score: scores[other as usize],
            degree: self.degree(other) as u32,
            shared: shared[other as usize],
            linked: linked(other),
        };
        let extreme = |sign: f64, least: Option<f64>| {
            let reaches =
                |score: f64| score > 1e-12 && least.is_none_or(|least| rounded(score) >= rounded(least));
            let passing = (0..)
                .zip(scores.iter().map(|score| sign * score))
                .filter(|&(other, score)| reaches(score) && allowed(other));
            let keys: Vec<(u64, Node)> = passing.map(|(other, score)| (rank_of(score), other)).collect();
            (keys.len() as u32, super::least(keys, k).map(describe).collect())
        };
        let (positive, most) = extreme(1.0, filter.min_score);
        let scored = scores.iter().any(|score| !score.is_nan());
        Ranking { degree: self.degree(node) as u32, scored, positive, most, least: extreme(-1.0, None).1 }
    }
}
