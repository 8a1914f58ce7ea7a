//! One node against all the others.

use super::best::rank_of;
use super::overlap::{Overlaps, Scored, rounded};
use super::space::Space;
use super::top::Filter;
use crate::graph::Node;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Match {
    pub node: Node,
    pub name: String,
    pub score: f64,
    pub degree: u32,
    pub shared: u32,
    pub linked: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Ranking {
    pub degree: u32,
    /// False for a zero vector under cosine, or a constant one under Pearson.
    pub scored: bool,
    /// How many nodes score above 0 and pass the filter.
    pub positive: u32,
    /// How many of those score as high as the best, which is one of them.
    pub tied: u32,
    pub most: Vec<Match>,
    /// The lowest scores under 0, lowest first.
    pub least: Vec<Match>,
}

impl Space {
    /// The node's score with each of `others`. `None` where it is undefined, or where there is no such node.
    pub fn scores(&self, node: Node, others: &[Node]) -> Vec<Option<f64>> {
        let exists = |node: &Node| self.nodes().contains(node);
        let mut distinct: Vec<Node> =
            others.iter().copied().filter(|other| exists(&node) && exists(other)).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let row = if distinct.is_empty() { None } else { self.score_rows(&[node], &distinct).next() };
        others.iter().map(|other| row.as_ref()?[distinct.binary_search(other).ok()?]).collect()
    }

    /// Up to `count` other nodes that score above 0 with this one, and their scores, the highest first.
    pub fn most_similar(&self, node: Node, count: usize) -> Vec<(Node, f64)> {
        let ranking = self.nodes().contains(&node).then(|| self.ranking(node, count, Filter::default()));
        ranking.iter().flat_map(|ranking| &ranking.most).map(|found| (found.node, found.score)).collect()
    }

    /// The similarity matrix of these rows and columns, a row at a time.
    pub(crate) fn score_rows(
        &self,
        rows: &[Node],
        columns: &[Node],
    ) -> impl Iterator<Item = Vec<Option<f64>>> {
        let mut overlaps = Overlaps::new(self);
        let defined = |&score: &f64| Some(score).filter(|score| !score.is_nan());
        rows.iter().map(move |&node| overlaps.against(node, columns).scores.iter().map(defined).collect())
    }

    /// The matches have no names yet.
    pub(crate) fn ranking(&self, node: Node, k: usize, filter: Filter) -> Ranking {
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
            name: String::new(),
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
            let best = keys.iter().map(|key| key.0).min();
            let tied = keys.iter().filter(|key| Some(key.0) == best).count();
            ([keys.len() as u32, tied as u32], super::least(keys, k).map(describe).collect())
        };
        let ([positive, tied], most) = extreme(1.0, filter.min_score);
        let scored = scores.iter().any(|score| !score.is_nan());
        Ranking {
            degree: self.degree(node) as u32,
            scored,
            positive,
            tied,
            most,
            least: extreme(-1.0, None).1,
        }
    }
}
