//! The similarity matrix in dendrogram order, where blocks of equivalent nodes show.

use super::space::Space;
use crate::graph::Node;
use crate::stats::linkage::{self, Heat, Merge};
use crate::work::Progress;
use serde::Serialize;

pub const MAX_BLOCK_NODES: usize = 2000;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Blocks {
    /// The items of the dendrogram, in file order.
    pub nodes: Vec<Node>,
    /// Theirs: 0, or 1 for the second side of a two-mode graph.
    pub side: usize,
    /// Nodes that were asked for, and have no score or are on the other side.
    pub unscored: u32,
    /// Heights and heat values are distances: this minus the score.
    pub top_score: f64,
    /// Some scores are under 0.
    pub has_negatives: bool,
    pub merges: Vec<Merge>,
    pub order: Vec<u32>,
    pub heat: Heat,
    pub suggested_cut: f64,
}

impl Space {
    /// Up to `limit` nodes of one side: those with the most neighbors, in file order.
    pub(crate) fn best_connected(&self, side: usize, min_degree: u32, limit: usize) -> Vec<Node> {
        let eligible =
            self.nodes().filter(|&node| self.side(node) == side && self.degree(node) >= min_degree as usize);
        let mut nodes: Vec<Node> =
            super::least(eligible.map(|node| (!(self.degree(node) as u64), node)).collect(), limit).collect();
        nodes.sort_unstable();
        nodes
    }

    /// Clusters those of these nodes that are on the side of the first. `None` if under two have scores.
    pub(crate) fn blocks(&self, nodes: &[Node], progress: Progress) -> Option<Blocks> {
        let side = self.side(*nodes.first()?);
        let mut nodes: Vec<Node> = nodes.into();
        nodes.sort_unstable();
        nodes.dedup();
        let asked = nodes.len();
        let has_score = |profile| !(self.measure.score)(0.0, profile, profile).is_nan();
        nodes.retain(|&node| self.side(node) == side && has_score(self.profile(node)));
        if nodes.len() < 2 {
            return None;
        }
        let mut condensed = Vec::with_capacity(nodes.len() * (nodes.len() - 1) / 2);
        for (index, row) in self.score_rows(&nodes, &nodes).enumerate() {
            progress(index as f64 / nodes.len() as f64);
            condensed.extend(row[index + 1..].iter().map(|score| score.unwrap_or(0.0)));
        }
        let top_score = condensed.iter().copied().fold(1.0, f64::max);
        let has_negatives = condensed.iter().any(|&score| score < -1e-12);
        condensed.iter_mut().for_each(|score| *score = top_score - *score);
        let (drawn, merges) = (linkage::compact(&condensed), linkage::linkage(condensed, nodes.len()));
        let order = linkage::leaf_order(&merges);
        Some(Blocks {
            unscored: (asked - nodes.len()) as u32,
            heat: linkage::heat_image(&drawn, &order),
            // The highest merges join nodes that share nothing, so the suggested cut is looked for below them.
            suggested_cut: linkage::widest_gap(&merges).min(0.8 * top_score),
            nodes,
            side,
            top_score,
            has_negatives,
            merges,
            order,
        })
    }
}
