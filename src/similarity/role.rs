//! Nodes that play the same role: their seven features are near, in one graph or in two.

use crate::graph::Node;
use crate::stats::canberra::canberra;
use crate::study::Study;
use crate::work::Progress;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct RoleMatch {
    pub node: Node,
    pub name: String,
    /// Canberra over the seven features, divided by 7.
    pub distance: f64,
    pub features: Vec<f64>,
}

/// The `k` nodes of `within` that are nearest in role to one node of `study`, which may be the same. Ties are in file order.
/// Where both are two-mode, those nodes are on its side.
pub fn nearest(study: &Study, node: Node, within: &Study, k: usize, progress: Progress) -> Vec<RoleMatch> {
    let (role, except) =
        (study.features(progress).of_node(node), std::ptr::eq(study, within).then_some(node));
    let (features, names) = (within.features(progress), within.graph().names());
    let distance = |node: Node| canberra(&role, &features.of_node(node));
    let sides = study.graph().sides().zip(within.graph().sides());
    let is_on_its_side =
        |other: Node| sides.is_none_or(|(own, its)| own[node as usize] == its[other as usize]);
    let others =
        (0..features.node_count() as Node).filter(|&other| Some(other) != except && is_on_its_side(other));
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
