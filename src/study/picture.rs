//! The part of a graph that is small enough to draw.

use super::{NodeRow, Study};
use crate::graph::{Csr, Directedness, Node};
use crate::work::Progress;
use serde::Serialize;
use std::cmp::Reverse;

/// A graph within these is drawn whole.
const WHOLE_NODES: usize = 1500;
const MOST_EDGES: usize = 7000;
/// Of a larger graph, fewer nodes make the clearer picture.
const PART_NODES: usize = 300;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    pub nodes: Vec<NodeRow>,
    /// Source, target, source, target… as places in `nodes`. Each direction of a pair is there once.
    pub ends: Vec<u32>,
    pub directed: bool,
    /// By place in `nodes`. Empty unless the graph is two-mode.
    pub second_side: Vec<bool>,
    pub total_nodes: u32,
}

impl Study {
    /// The whole graph if it is small. Otherwise the `focus` nodes, then the neighbors of the first
    /// `centres` of them; or, with no focus, the best-connected nodes.
    pub fn picture(&self, focus: &[Node], centres: usize, progress: Progress) -> Picture {
        let simple = self.graph.simple();
        let whole = simple.node_count() <= WHOLE_NODES && simple.edge_count() <= MOST_EDGES;
        let nodes = if whole { simple.nodes().collect() } else { part(&simple, focus, centres) };
        let mut place = vec![None; simple.node_count()];
        (0u32..).zip(&nodes).for_each(|(index, &node)| place[node as usize] = Some(index));
        let directed = self.graph.directedness() == Directedness::Directed;
        let placed = |&[source, target]: &[Node; 2]| {
            let (a, b) = (place[source as usize]?, place[target as usize]?);
            (a != b).then_some(if directed { [a, b] } else { [a.min(b), a.max(b)] })
        };
        let mut ends: Vec<[u32; 2]> = self.graph.ends().iter().filter_map(placed).collect();
        ends.sort_unstable();
        ends.dedup();
        Picture {
            second_side: self
                .graph
                .sides()
                .map_or(Vec::new(), |sides| nodes.iter().map(|&node| sides[node as usize]).collect()),
            nodes: nodes.into_iter().map(|node| self.node_row(node, &[], progress)).collect(),
            ends: ends.into_flattened(),
            directed,
            total_nodes: simple.node_count() as u32,
        }
    }
}

fn part(simple: &Csr, focus: &[Node], centres: usize) -> Vec<Node> {
    let mut wanted: Vec<Node> = match focus {
        [] => simple.nodes().collect(),
        _ => focus.iter().take(centres).flat_map(|&centre| simple.row(centre)).copied().collect(),
    };
    // Around a focus, the neighbors that tie it together come first.
    let mut ties = vec![0u32; simple.node_count()];
    focus.iter().flat_map(|&node| simple.row(node)).for_each(|&other| ties[other as usize] += 1);
    let key = |&node: &Node| Reverse((ties[node as usize], simple.degree(node), Reverse(node)));
    if wanted.len() > 2 * PART_NODES {
        wanted.select_nth_unstable_by_key(2 * PART_NODES, key);
        wanted.truncate(2 * PART_NODES);
    }
    wanted.sort_unstable_by_key(key);

    let (mut nodes, mut inside, mut edges) = (Vec::new(), vec![false; simple.node_count()], 0);
    for &node in focus.iter().chain(&wanted) {
        if nodes.len() >= focus.len() && (nodes.len() >= PART_NODES || edges >= MOST_EDGES / 2) {
            break;
        }
        if !std::mem::replace(&mut inside[node as usize], true) {
            edges += simple.row(node).iter().filter(|&&other| inside[other as usize]).count();
            nodes.push(node);
        }
    }
    nodes
}
