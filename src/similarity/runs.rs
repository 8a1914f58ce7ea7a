//! Nodes that can score without being reached through a shared neighbor, ordered so that a search needs only the
//! first few.

use super::overlap::{Overlaps, rounded};
use crate::graph::Node;

/// Runs of nodes that score alike, the best run first and each run in file order.
#[derive(Default)]
pub struct Runs {
    nodes: Vec<Node>,
    ends: Vec<usize>,
}

impl Runs {
    /// A lower key must never mean a lower score.
    pub fn new(keyed: impl Iterator<Item = (i64, Node)>) -> Self {
        let mut keyed: Vec<(i64, Node)> = keyed.collect();
        keyed.sort_unstable();
        let mut end = 0;
        let ends = keyed.chunk_by(|a, b| a.0 == b.0).map(|run| {
            end += run.len();
            end
        });
        Self { ends: ends.collect(), nodes: keyed.into_iter().map(|(_, node)| node).collect() }
    }

    /// Lists every node here that could be among the best `k`. `score` is that of a node that was not met.
    pub fn list_best(&self, k: usize, score: impl Fn(Node) -> f64, overlaps: &mut Overlaps) {
        let (mut start, mut listed, mut last_score) = (0, 0, f64::INFINITY);
        for &end in &self.ends {
            let run = &self.nodes[std::mem::replace(&mut start, end)..end];
            let run_score = rounded(score(run[0]));
            // A later run can tie with this one, and then its nodes may come earlier in the file.
            if run_score <= 0.0 || (listed >= k && run_score < last_score) {
                return;
            }
            if !run_score.is_nan() {
                listed += run.iter().filter(|&&node| overlaps.list(node)).take(k).count();
                last_score = run_score;
            }
        }
    }
}
