//! Descriptors in which nodes are known by name, for the methods and analyses that match nodes between graphs.

use super::descriptor::TOO_LARGE;
use super::{Descriptor, DescriptorInfo, Reveals};
use crate::Result;
use crate::graph::{Direction, Graph, Names, Node, pack};
use crate::stats::merge;
use crate::study::Study;
use crate::work::Progress;
use std::io::Read;

/// A 64-bit hash of a node's name: FNV-1a, then the SplitMix64 finaliser.
pub type NameKey = u64;

fn key(name: &str) -> NameKey {
    let mut hash = name
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}

/// The nodes' keys in ascending order, and the node of each.
pub fn keyed(names: &Names) -> (Vec<NameKey>, Vec<Node>) {
    let mut nodes: Vec<(NameKey, Node)> = names.iter().map(|name| key(&name)).zip(0..).collect();
    nodes.sort_unstable();
    nodes.into_iter().unzip()
}

/// Ascending.
pub struct NodeNames(pub Vec<NameKey>);

impl Descriptor for NodeNames {
    const INFO: DescriptorInfo =
        DescriptorInfo { id: "names", label: "names of the nodes", reveals: Reveals::Names };

    fn of(study: &Study, _: Progress) -> Result<Self> {
        Ok(Self(keyed(study.graph().names()).0))
    }

    fn to_bytes(&self) -> Vec<u8> {
        bytemuck::cast_slice(&self.0).into()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let keys: Vec<NameKey> = bytemuck::pod_collect_to_vec(bytes);
        (!keys.is_empty() && keys.is_sorted()).then_some(Self(keys))
    }
}

/// The lower end in the high half and the higher end in the low half, so that edges sort as integers do.
type Edge = u64;

fn edge(low: Node, high: Node) -> Edge {
    u64::from(low) << 32 | u64::from(high)
}

fn ends(edge: Edge) -> [usize; 2] {
    [(edge >> 32) as usize, edge as u32 as usize]
}

/// The simple undirected graph, with its nodes numbered in the order of their keys.
pub struct NamedEdges {
    keys: Vec<NameKey>,
    /// Ascending.
    edges: Vec<Edge>,
    /// One for each edge, or none where all weigh 1.
    weights: Vec<f64>,
}

impl NamedEdges {
    pub fn of(graph: &Graph, weighted: bool) -> Self {
        let (keys, nodes) = keyed(graph.names());
        let mut place = vec![0; nodes.len()];
        nodes.iter().zip(0..).for_each(|(&node, index)| place[node as usize] = index);
        let matrix = graph.matrix(Direction::Undirected, weighted);
        let renumbered =
            matrix.entries().map(|(a, b, weight)| (place[a as usize], place[b as usize], weight));
        let mut edges: Vec<(Edge, f64)> =
            renumbered.filter(|(a, b, _)| a < b).map(|(a, b, weight)| (edge(a, b), weight)).collect();
        edges.sort_unstable_by_key(|&(edge, _)| edge);
        let weights = edges.iter().filter(|_| matrix.is_weighted()).map(|&(_, weight)| weight).collect();
        Self { keys, edges: edges.iter().map(|&(edge, _)| edge).collect(), weights }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn has_usable_weights(&self) -> bool {
        self.weights.iter().all(|weight| weight.abs() < TOO_LARGE)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(8 * (self.keys.len() + self.edges.len() + self.weights.len() + 2));
        let written = pack::write_array(&self.keys, &mut bytes)
            .and(pack::write_array(&self.edges, &mut bytes))
            .and(pack::write_array(&self.weights, &mut bytes));
        written.map_or(Vec::new(), |()| bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let input = &mut bytes.take(bytes.len() as u64);
        let (keys, edges) = (pack::array(input).ok()?, pack::array(input).ok()?);
        let graph = Self { keys, edges, weights: pack::array(input).ok()? };
        let is_edge =
            |&edge: &Edge| matches!(ends(edge), [low, high] if low < high && high < graph.keys.len());
        let is_sound = input.limit() == 0
            && graph.keys.is_sorted()
            && graph.edges.is_sorted_by(|a, b| a < b)
            && graph.edges.iter().all(is_edge)
            && [0, graph.edges.len()].contains(&graph.weights.len())
            && graph.has_usable_weights();
        is_sound.then_some(graph)
    }

    /// Visits each pair of shared nodes that either graph links, with its weight in each.
    /// Returns how many nodes are shared.
    pub fn align(&self, other: &Self, mut visit: impl FnMut([Option<f64>; 2])) -> usize {
        let graphs = [self, other];
        let mut both = |edges: [&[Edge]; 2], weights: [&[f64]; 2]| {
            merge(edges, |at| {
                visit([0, 1].map(|side| at[side].map(|i| weights[side].get(i).copied().unwrap_or(1.0))))
            });
        };
        if self.keys == other.keys {
            both(graphs.map(|graph| &graph.edges[..]), graphs.map(|graph| &graph.weights[..]));
            return self.keys.len();
        }
        let (mut numbers, mut shared) = (graphs.map(|graph| vec![None; graph.keys.len()]), 0);
        merge(graphs.map(|graph| &graph.keys[..]), |at| {
            if let [Some(a), Some(b)] = at {
                (numbers[0][a], numbers[1][b], shared) = (Some(shared), Some(shared), shared + 1);
            }
        });
        let [a, b] = [0, 1].map(|side| graphs[side].among(&numbers[side]));
        both([&a.0, &b.0], [&a.1, &b.1]);
        shared as usize
    }

    /// The edges whose ends both have a new number, in those numbers, and their weights.
    fn among(&self, numbers: &[Option<Node>]) -> (Vec<Edge>, Vec<f64>) {
        let renumber = |(index, &old): (usize, &Edge)| {
            let [low, high] = ends(old).map(|node| numbers[node]);
            Some((edge(low?, high?), self.weights.get(index).copied().unwrap_or(1.0)))
        };
        self.edges.iter().enumerate().filter_map(renumber).unzip()
    }
}
