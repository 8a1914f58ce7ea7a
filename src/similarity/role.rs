//! Nodes that play the same role: their seven features are near, in one graph or in two.

use crate::compare::canberra;
use crate::graph::{Names, Node};
use crate::signature::Features;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct RoleMatch {
    pub node: Node,
    pub name: String,
    /// Canberra over the seven features, divided by 7.
    pub distance: f64,
    pub features: Vec<f64>,
}

/// The `k` nodes of a graph that are nearest to `role`, ties in file order.
pub fn nearest(
    role: [f64; 7],
    features: &Features,
    names: &Names,
    except: Option<Node>,
    k: usize,
) -> Vec<RoleMatch> {
    let distance = |node: Node| canberra(&role, &features.of_node(node));
    let others = (0..features.node_count() as Node).filter(|&node| Some(node) != except);
    let keys =
        super::least(others.map(|node| (super::overlap::rounded(distance(node)) as u64, node)).collect(), k);
    let describe = |node: Node| RoleMatch {
        node,
        name: names.get(node).into(),
        distance: distance(node),
        features: features.of_node(node).into(),
    };
    keys.map(describe).collect()
}
