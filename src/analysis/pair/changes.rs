//! From one graph to another on the same names: edges gained and lost, and the nodes that changed most.

use crate::graph::{Directedness, Direction, Graph, Matrix, Node};
use crate::method::named::keyed;
use crate::order::Order;
use crate::stats::merge;
use crate::study::Study;
use crate::table::cells;
use crate::{Method, Table};
use serde::Serialize;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    pub shared_nodes: usize,
    pub kept_count: usize,
    pub gained_count: usize,
    pub lost_count: usize,
    /// Each list of edges stops at the limit, and starts with those at the most changed nodes.
    pub kept: Vec<ChangedEdge>,
    pub gained: Vec<ChangedEdge>,
    pub lost: Vec<ChangedEdge>,
    /// The shared nodes whose rows differ, up to the limit, by rising cosine.
    pub nodes: Vec<ChangedNode>,
    /// The rows are the weights from before a default cut, in which nearly every pair is linked.
    pub uncut: bool,
    /// Both graphs are, so an edge and its reverse are two.
    pub directed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct ChangedEdge {
    pub names: [String; 2],
    /// Numbered as in the second graph if it was gained, and else as in the first.
    pub ends: [Node; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct ChangedNode {
    pub name: String,
    /// Its number in each graph.
    pub nodes: [Node; 2],
    /// Of its two rows. `None` if one is empty, which ranks as 0.
    pub cosine: Option<f64>,
    pub kept: usize,
    pub gained: usize,
    pub lost: usize,
}

impl Changes {
    /// Under a method that sees weights, nodes are ranked by those. Edges are gained and lost either way.
    pub fn between(studies: [&Study; 2], method: &Method, limit: usize) -> Self {
        let weighted = method.sees().weights;
        let found = changes(studies.map(|study| &**study.graph()), weighted, limit);
        if weighted && studies.iter().any(|study| study.cut_by_default()) {
            return Self {
                nodes: changes(studies.map(Study::uncut), true, limit).nodes,
                uncut: true,
                ..found
            };
        }
        found
    }

    pub fn edge_table(&self) -> Table<'_> {
        let rows =
            [(&self.gained, "gained"), (&self.lost, "lost")].into_iter().flat_map(|(edges, change)| {
                edges.iter().map(move |edge| cells![&edge.names[0], &edge.names[1], change])
            });
        Table::new(["source", "target", "change"], rows)
    }

    pub fn node_table(&self) -> Table<'_> {
        let rows =
            self.nodes.iter().map(|node| cells![&node.name, node.cosine, node.kept, node.gained, node.lost]);
        Table::new(["node", "cosine", "kept", "gained", "lost"], rows)
    }
}

fn changes(graphs: [&Graph; 2], weighted: bool, limit: usize) -> Changes {
    let directed = graphs.iter().all(|graph| graph.directedness() == Directedness::Directed);
    let directions = if directed { &[Direction::Out, Direction::In][..] } else { &[Direction::Undirected] };
    let rows: Vec<[Matrix; 2]> =
        directions.iter().map(|&direction| graphs.map(|graph| graph.matrix(direction, weighted))).collect();
    let matrices = &rows[0];
    let twins = twins(graphs);
    let mut nodes: Vec<ChangedNode> = (0..)
        .zip(&twins[0])
        .filter_map(|(node, &twin)| Some(compare_rows(&rows, [node, twin?], &twins[0])))
        .collect();
    let mut changes = Changes { shared_nodes: nodes.len(), directed, ..Changes::default() };
    nodes
        .retain(|node| node.gained + node.lost > 0 || node.cosine.is_some_and(|cosine| cosine < 1.0 - 1e-12));
    let rounded = |node: &ChangedNode| (node.cosine.unwrap_or(0.0) * 1e12).round() as i64;
    nodes.order_by_key(|node| (rounded(node), usize::MAX - node.gained - node.lost));

    for side in 0..2 {
        let mut rank = vec![usize::MAX; twins[side].len()];
        nodes.iter().enumerate().for_each(|(place, node)| rank[node.nodes[side] as usize] = place);
        let in_other = |ends: &[Node; 2]| match ends.map(|end| twins[side][end as usize]) {
            [Some(a), Some(b)] => matrices[1 - side].get(a, b).is_some(),
            _ => false,
        };
        let edges = matrices[side].entries().filter(|(a, b, _)| directed || a < b).map(|(a, b, _)| [a, b]);
        let (kept, own): (Vec<_>, Vec<_>) = edges.partition(in_other);
        let listed = |mut edges: Vec<[Node; 2]>| {
            edges.sort_by_key(|&[a, b]| rank[a as usize].min(rank[b as usize]));
            let named = |&ends: &[Node; 2]| ChangedEdge {
                names: ends.map(|end| graphs[side].names().get(end).into()),
                ends,
            };
            (edges.len(), edges.iter().take(limit).map(named).collect())
        };
        if side == 0 {
            (changes.kept_count, changes.kept) = listed(kept);
            (changes.lost_count, changes.lost) = listed(own);
        } else {
            (changes.gained_count, changes.gained) = listed(own);
        }
    }
    nodes.truncate(limit);
    nodes.iter_mut().for_each(|node| node.name = graphs[0].names().get(node.nodes[0]).into());
    Changes { nodes, ..changes }
}

/// For each graph's nodes, the node of the same name in the other.
fn twins(graphs: [&Graph; 2]) -> [Vec<Option<Node>>; 2] {
    let [a, b] = graphs.map(|graph| keyed(graph.names()));
    let mut twins = graphs.map(|graph| vec![None; graph.node_count()]);
    merge([&a.0, &b.0], |places| {
        if let [Some(i), Some(j)] = places {
            (twins[0][a.1[i] as usize], twins[1][b.1[j] as usize]) = (Some(b.1[j]), Some(a.1[i]));
        }
    });
    twins
}

/// A node's rows of several matrices count as one long row.
fn compare_rows(rows: &[[Matrix; 2]], nodes: [Node; 2], twins: &[Option<Node>]) -> ChangedNode {
    let products = rows.iter().flat_map(|[first, second]| {
        let product =
            |(other, weight): (Node, f64)| Some(weight * second.get(nodes[1], twins[other as usize]?)?);
        first.row_entries(nodes[0]).filter_map(product)
    });
    let (kept, dot) = products.fold((0, 0.0), |(count, sum), product| (count + 1, sum + product));
    let entries = |side: usize| rows.iter().flat_map(move |matrices| matrices[side].row_entries(nodes[side]));
    let length = |side: usize| entries(side).map(|(_, x)| x * x).sum::<f64>().sqrt();
    let cosine = Some(dot / (length(0) * length(1))).filter(|cosine| cosine.is_finite());
    let [lost, gained] = [0, 1].map(|side| entries(side).count() - kept);
    ChangedNode {
        name: String::new(),
        nodes,
        cosine: cosine.map(|cosine| cosine.clamp(-1.0, 1.0)),
        kept,
        gained,
        lost,
    }
}
