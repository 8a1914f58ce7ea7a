//! A graph as a vector in which nodes are known by name, for the methods that match nodes.
//!
//! The layout is: the number of nodes; a 53-bit hash of each name, ascending; each edge as
//! `low × 2²⁶ + high` in that numbering, ascending; and then, if weighted, each edge's weight.

use crate::graph::{Direction, Graph, Names, Node};
use std::cmp::Ordering;

const NODE_BITS: u32 = 26;
const _: () = assert!(crate::graph::MAX_NODES <= 1 << NODE_BITS);

/// FNV-1a, then the SplitMix64 finaliser. Stored vectors depend on it.
fn key(name: &str) -> f64 {
    let mut hash = name
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((hash ^ hash >> 31) >> 11) as f64
}

/// Each node's key and number, by ascending key.
pub fn keyed(names: &Names) -> Vec<(f64, Node)> {
    let mut nodes: Vec<(f64, Node)> = names.iter().map(|name| key(&name)).zip(0..).collect();
    nodes.sort_unstable_by_key(|&(key, node)| (key.to_bits(), node));
    nodes
}

pub fn encode(graph: &Graph, weighted: bool) -> Vec<f64> {
    let nodes = keyed(graph.names());
    let mut place = vec![0; nodes.len()];
    nodes.iter().zip(0..).for_each(|(&(_, node), index)| place[node as usize] = index);
    let matrix = graph.matrix(Direction::Undirected, weighted);
    let renumbered = matrix.entries().map(|(a, b, weight)| (place[a as usize], place[b as usize], weight));
    let mut edges: Vec<(u64, f64)> =
        renumbered.filter(|(a, b, _)| a < b).map(|(a, b, w)| (pack(a, b), w)).collect();
    edges.sort_unstable_by_key(|&(edge, _)| edge);
    let mut vector = vec![nodes.len() as f64];
    vector.extend(nodes.iter().map(|&(key, _)| key).chain(edges.iter().map(|&(edge, _)| edge as f64)));
    vector.extend(edges.iter().filter(|_| weighted).map(|&(_, weight)| weight));
    vector
}

fn pack(low: Node, high: Node) -> u64 {
    u64::from(low) << NODE_BITS | u64::from(high)
}

fn unpack(edge: f64) -> [usize; 2] {
    [(edge as u64 >> NODE_BITS) as usize, (edge as u64 % (1 << NODE_BITS)) as usize]
}

pub struct Named<'a> {
    keys: &'a [f64],
    pub edges: &'a [f64],
    weights: &'a [f64],
}

impl<'a> Named<'a> {
    pub fn split(vector: &'a [f64], weighted: bool) -> Option<Self> {
        let (&nodes, rest) = vector.split_first()?;
        let (keys, rest) = rest.split_at_checked(nodes as usize)?;
        let (edges, weights) = rest.split_at(if weighted { rest.len() / 2 } else { rest.len() });
        (keys.len() as f64 == nodes && (!weighted || edges.len() == weights.len())).then_some(Self {
            keys,
            edges,
            weights,
        })
    }

    pub fn is_sound(&self) -> bool {
        let is_edge = |&edge: &f64| {
            let [low, high] = unpack(edge);
            low < high && high < self.keys.len() && pack(low as Node, high as Node) as f64 == edge
        };
        self.keys.is_sorted() && self.edges.is_sorted_by(|a, b| a < b) && self.edges.iter().all(is_edge)
    }

    /// Visits each pair of shared nodes that either graph links, with its weight in each.
    /// Returns how many nodes are shared.
    pub fn align(&self, other: &Self, mut visit: impl FnMut([Option<f64>; 2])) -> usize {
        let graphs = [self, other];
        let mut both = |edges: [&[f64]; 2], weights: [&[f64]; 2]| {
            merge(edges, |at| {
                visit([0, 1].map(|side| at[side].map(|i| weights[side].get(i).copied().unwrap_or(1.0))))
            });
        };
        if self.keys == other.keys {
            both(graphs.map(|graph| graph.edges), graphs.map(|graph| graph.weights));
            return self.keys.len();
        }
        let (mut numbers, mut shared) = (graphs.map(|graph| vec![None; graph.keys.len()]), 0);
        merge(graphs.map(|graph| graph.keys), |at| {
            if let [Some(a), Some(b)] = at {
                (numbers[0][a], numbers[1][b], shared) = (Some(shared), Some(shared), shared + 1);
            }
        });
        let [a, b] = [0, 1].map(|side| graphs[side].among(&numbers[side]));
        both([&a.0, &b.0], [&a.1, &b.1]);
        shared as usize
    }

    /// The edges whose ends both have a new number, in those numbers, and their weights.
    fn among(&self, numbers: &[Option<Node>]) -> (Vec<f64>, Vec<f64>) {
        let renumber = |(index, &edge): (usize, &f64)| {
            let [low, high] = unpack(edge).map(|node| numbers[node]);
            Some((pack(low?, high?) as f64, self.weights.get(index).copied().unwrap_or(1.0)))
        };
        self.edges.iter().enumerate().filter_map(renumber).unzip()
    }
}

/// Visits each value of two ascending lists, with its place in each.
pub fn merge([a, b]: [&[f64]; 2], mut visit: impl FnMut([Option<usize>; 2])) {
    let (mut i, mut j) = (0, 0);
    while i < a.len() || j < b.len() {
        let order = match (a.get(i), b.get(j)) {
            (Some(x), Some(y)) => x.partial_cmp(y).unwrap_or(Ordering::Equal),
            (Some(_), None) => Ordering::Less,
            _ => Ordering::Greater,
        };
        visit([order.is_le().then_some(i), order.is_ge().then_some(j)]);
        (i, j) = (i + usize::from(order.is_le()), j + usize::from(order.is_ge()));
    }
}
