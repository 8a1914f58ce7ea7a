//! A simple graph, with its nodes numbered in the order of their keys.
//!
//! A directed one has each node twice, as a source and as a target, which makes its arcs undirected edges.

use super::{NameKey, keyed};
use crate::graph::{Direction, Graph, Matrix, Node, pack};
use crate::method::TOO_LARGE;
use crate::stats::merge;
use std::io::{Read, Take};

/// Each edge is in the row of its lower end.
pub struct NamedEdges {
    pub(super) keys: Vec<NameKey>,
    /// The number of each row's first edge, and then the number of edges.
    starts: Vec<u32>,
    /// Where each row's higher ends start in `ends`.
    offsets: Vec<u32>,
    /// It begins with all nodes in order. Every row without gaps points there, so a full matrix needs no more.
    ends: Vec<Node>,
    /// One for each edge, or none where all weigh 1.
    weights: Vec<f64>,
    pub directed: bool,
}

/// One node's edges to higher nodes.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// Ascending.
    pub ends: &'a [Node],
    pub weights: Option<&'a [f64]>,
}

impl Row<'_> {
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (Node, f64)> {
        let weight = move |place: usize| self.weights.map_or(1.0, |weights| weights[place]);
        self.ends.iter().enumerate().map(move |(place, &end)| (end, weight(place)))
    }
}

impl NamedEdges {
    pub(super) const EMPTY: &Self = &Self {
        keys: Vec::new(),
        starts: Vec::new(),
        offsets: Vec::new(),
        ends: Vec::new(),
        weights: Vec::new(),
        directed: false,
    };

    pub fn of(graph: &Graph, weighted: bool) -> Self {
        let (keys, place) = places(graph);
        Self::new(keys, &graph.links(weighted).folded(|node| place[node as usize]), false)
    }

    pub fn of_arcs(graph: &Graph, weighted: bool) -> Self {
        let ((keys, place), arcs) = (places(graph), graph.matrix(Direction::Out, weighted));
        let mut ends = arcs.ends();
        for [source, target] in &mut ends {
            (*source, *target) = (place[*source as usize], keys.len() as Node + place[*target as usize]);
        }
        let copy = |side: NameKey| keys.iter().map(move |key| key >> 1 | side << (NameKey::BITS - 1));
        let links = Matrix::from_records(2 * keys.len(), &ends, arcs.values());
        Self::new(copy(0).chain(copy(1)).collect(), &links, true)
    }

    fn new(keys: Vec<NameKey>, links: &Matrix, directed: bool) -> Self {
        let mut ends: Vec<Node> = (0..keys.len() as Node).collect();
        let offset = |node: Node| match links.row(node) {
            row @ &[first, .., last] if (last - first) as usize >= row.len() => {
                ends.extend_from_slice(row);
                (ends.len() - row.len()) as u32
            }
            row => row.first().copied().unwrap_or(0),
        };
        let offsets = (0..keys.len() as Node).map(offset).collect();
        ends.shrink_to_fit();
        let weights = links.values().unwrap_or_default().to_vec();
        Self { keys, starts: links.pattern().starts.clone(), offsets, ends, weights, directed }
    }

    /// How many edges there could be among this many of its nodes.
    #[inline]
    pub fn pairs_among(&self, nodes: f64) -> f64 {
        if self.directed { nodes / 2.0 * (nodes / 2.0 - 1.0) } else { nodes * (nodes - 1.0) / 2.0 }
    }

    pub fn edge_count(&self) -> usize {
        self.starts.last().map_or(0, |&count| count as usize)
    }

    /// None if all weigh 1.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    pub fn has_usable_weights(&self) -> bool {
        self.weights.iter().fold(true, |all, weight| all & (weight.abs() < TOO_LARGE))
    }

    /// The numbers of this row's edges.
    #[inline]
    pub(super) fn span(&self, node: usize) -> std::ops::Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    #[inline(always)]
    pub(super) fn row(&self, node: usize) -> Row<'_> {
        let span = self.span(node);
        let ends = &self.ends[self.offsets[node] as usize..][..span.len()];
        Row { ends, weights: (!self.weights.is_empty()).then(|| &self.weights[span]) }
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.reserve(24 + 16 * self.keys.len() + 4 * self.ends.len() + 8 * self.weights.len());
        // Writing to memory cannot fail.
        _ = pack::write_array(&self.keys, bytes);
        for numbers in [&self.starts, &self.offsets, &self.ends] {
            _ = pack::write_array(numbers, bytes);
        }
        _ = pack::write_array(&self.weights, bytes);
    }

    pub(super) fn read(input: &mut Take<impl Read>, directed: bool) -> Option<Self> {
        let keys = pack::array(input).ok()?;
        let [starts, offsets, ends] = [(); 3].map(|()| pack::array(input).ok());
        let weights = pack::array(input).ok()?;
        Some(Self { keys, starts: starts?, offsets: offsets?, ends: ends?, weights, directed })
            .filter(Self::is_sound)
    }

    fn is_sound(&self) -> bool {
        let nodes = self.keys.len();
        let is_row = |node: usize| {
            let ends = self
                .ends
                .get(self.offsets[node] as usize..)
                .and_then(|ends| ends.get(..self.span(node).len()));
            ends.is_some_and(|ends| {
                ends.is_sorted_by(|a, b| a < b)
                    && ends.first().is_none_or(|&first| first as usize > node)
                    && ends.last().is_none_or(|&last| (last as usize) < nodes)
            })
        };
        self.keys.is_sorted()
            && [self.starts.len(), self.offsets.len()] == [nodes + 1, nodes]
            && self.starts[0] == 0
            && self.starts.is_sorted()
            && (0..nodes).all(is_row)
            && [0, self.edge_count()].contains(&self.weights.len())
            && self.has_usable_weights()
    }

    /// Visits each pair of shared nodes that either graph links, with its weight in each.
    /// Returns how many nodes are shared.
    pub fn align(&self, other: &Self, mut visit: impl FnMut([Option<f64>; 2])) -> usize {
        let graphs = [self, other];
        let (mut numbers, mut shared) = (graphs.map(|graph| vec![None; graph.keys.len()]), Vec::new());
        merge(graphs.map(|graph| &graph.keys[..]), |at| {
            if let [Some(a), Some(b)] = at {
                [numbers[0][a], numbers[1][b]] = [Some(shared.len() as Node); 2];
                shared.push([a, b]);
            }
        });
        let mut rows: [(Vec<Node>, Vec<f64>); 2] = Default::default();
        for nodes in &shared {
            for (side, row) in rows.iter_mut().enumerate() {
                let entries = graphs[side].row(nodes[side]).entries();
                row.0.clear();
                row.1.clear();
                row.extend(entries.filter_map(|(end, weight)| Some((numbers[side][end as usize]?, weight))));
            }
            merge([&rows[0].0, &rows[1].0], |at| visit([0, 1].map(|side| at[side].map(|i| rows[side].1[i]))));
        }
        shared.len()
    }
}

/// The keys in ascending order, and each node's place among them.
fn places(graph: &Graph) -> (Vec<NameKey>, Vec<Node>) {
    let (keys, nodes) = keyed(graph.names());
    let mut place = vec![0; nodes.len()];
    nodes.iter().zip(0..).for_each(|(&node, index)| place[node as usize] = index);
    (keys, place)
}
