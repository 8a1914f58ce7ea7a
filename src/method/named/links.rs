//! A graph's edges by name, and its arcs too if it is directed. Two graphs are compared by the most that both have.

use super::NamedEdges;
use crate::graph::{Directedness, Graph, Node};
use crate::method::Block;
use std::io::Read;

pub const DIRECTION_RULE: &str = "Between two directed graphs, an edge and its reverse counted separately; any other \
    two were taken as undirected.";

pub struct Links {
    edges: NamedEdges,
    arcs: Option<NamedEdges>,
}

impl Links {
    pub fn of(graph: &Graph, weighted: bool) -> Self {
        let is_directed = graph.directedness() == Directedness::Directed;
        Self {
            edges: NamedEdges::of(graph, weighted),
            arcs: is_directed.then(|| NamedEdges::of_arcs(graph, weighted)),
        }
    }

    pub fn is_directed(&self) -> bool {
        self.arcs.is_some()
    }

    /// A node's arcs, or else its edges to later nodes. Nodes go by the order of their keys.
    pub fn from(&self, node: usize, directed: bool) -> impl Iterator<Item = (Node, f64)> {
        let (part, first) = self
            .arcs
            .as_ref()
            .filter(|_| directed)
            .map_or((&self.edges, 0), |arcs| (arcs, self.edges.keys.len()));
        part.row(node).entries().map(move |(end, weight)| (end - first as Node, weight))
    }

    pub fn has_usable_weights(&self) -> bool {
        self.edges.has_usable_weights() && self.arcs.iter().all(NamedEdges::has_usable_weights)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        [&self.edges].into_iter().chain(&self.arcs).for_each(|part| part.write(&mut bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let input = &mut bytes.take(bytes.len() as u64);
        let edges = NamedEdges::read(input, false)?;
        let arcs = if input.limit() > 0 { Some(NamedEdges::read(input, true)?) } else { None };
        (input.limit() == 0).then_some(Self { edges, arcs })
    }

    pub fn comparable([a, b]: [&Self; 2]) -> [&NamedEdges; 2] {
        a.arcs.as_ref().zip(b.arcs.as_ref()).map_or([&a.edges, &b.edges], <[_; 2]>::from)
    }

    /// Takes each distance from the block that `of` makes of all arcs, or else from that of all edges.
    pub fn block<'a>(
        graphs: Vec<Option<&'a Self>>,
        of: fn(Vec<Option<&'a NamedEdges>>) -> Option<Block<'a>>,
    ) -> Option<Block<'a>> {
        let arcs: Vec<_> = graphs.iter().map(|&graph| graph?.arcs.as_ref()).collect();
        let directed = arcs.iter().flatten().count();
        if directed == graphs.iter().flatten().count() {
            return of(arcs);
        }
        let by_edges = of(graphs.iter().map(|&graph| Some(&graph?.edges)).collect())?;
        if directed == 0 {
            return Some(by_edges);
        }
        let by_arcs = of(arcs.clone())?;
        Some(Box::new(move |rows, first, bars| {
            let (mut cells, width) = (by_edges(rows.clone(), first, bars), arcs.len() - first);
            for (place, distance) in by_arcs(rows.clone(), first, bars).into_iter().enumerate() {
                if arcs[rows.start + place / width].and(arcs[first + place % width]).is_some() {
                    cells[place] = distance;
                }
            }
            cells
        }))
    }
}
