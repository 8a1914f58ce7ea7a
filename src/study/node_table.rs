//! A page of the node × feature table, in any order.

use super::Study;
use crate::graph::{Node, natural_order};
use crate::work::Progress;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct NodeRow {
    pub node: Node,
    pub name: String,
    pub features: Vec<f64>,
}

impl Study {
    pub fn node_row(&self, node: Node, progress: Progress) -> NodeRow {
        NodeRow {
            node,
            name: self.graph.names().get(node).into(),
            features: self.features(progress).of_node(node).into(),
        }
    }

    /// Sorted by a feature, or by name if there is none. Ties stay in file order.
    pub fn node_rows(
        &self,
        by: Option<usize>,
        descending: bool,
        rows: std::ops::Range<usize>,
        progress: Progress,
    ) -> Vec<NodeRow> {
        let features = self.features(progress);
        let names: Vec<_> = if by.is_none() { self.graph.names().iter().collect() } else { Vec::new() };
        let order = |a: &Node, b: &Node| {
            let ascending = match by {
                Some(feature) => features.value(*a, feature).total_cmp(&features.value(*b, feature)),
                None => natural_order(&names[*a as usize], &names[*b as usize]),
            };
            if descending { ascending.reverse() } else { ascending }.then(a.cmp(b))
        };
        let mut nodes: Vec<Node> = (0..features.node_count() as Node).collect();
        if rows.end < nodes.len() {
            nodes.select_nth_unstable_by(rows.end, order);
            nodes.truncate(rows.end);
        }
        nodes.sort_unstable_by(order);
        nodes.into_iter().skip(rows.start).map(|node| self.node_row(node, progress)).collect()
    }
}
