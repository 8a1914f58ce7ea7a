//! Many graphs with their nodes under common numbers, and what each graph has among the nodes of another.

use super::{NameKey, NamedEdges};
use crate::graph::Node;
use crate::work;
use foldhash::HashMap;
use std::ops::Range;
use std::sync::LazyLock;
use wide::f64x2;

pub struct Aligned<'a> {
    pub(super) graphs: Vec<&'a NamedEdges>,
    /// For each graph, its place among `node_sets`. Most collections have few different ones.
    set_of: Vec<usize>,
    /// The common numbers of a graph's nodes, which ascend as its own do.
    node_sets: Vec<Vec<Node>>,
    pub(super) node_count: usize,
}

/// A graph's weights over the pairs of the nodes that it shares with another.
#[derive(Clone, Copy, Default)]
pub struct Within {
    pub pairs: f64,
    pub sum: f64,
    pub squares: f64,
}

/// [`Within`] for some graphs, each against the nodes of some others.
pub struct WithinTable {
    first: usize,
    /// For each of the others, its column.
    columns: Vec<usize>,
    first_other: usize,
    width: usize,
    cells: Vec<Within>,
}

/// A bit for each of the sets of nodes that are tried in one pass over a graph's edges.
type Sets = u64;
/// A node, or an edge with its weight, and the sets that hold it.
type Item = (Sets, f64);

impl<'a> Aligned<'a> {
    /// An absent graph has no nodes.
    pub fn new(graphs: impl Iterator<Item = Option<&'a NamedEdges>>) -> Self {
        let graphs: Vec<_> = graphs.map(|graph| graph.unwrap_or(NamedEdges::EMPTY)).collect();
        let (sets, set_of) = distinct(graphs.iter().map(|graph| &graph.keys[..]));
        let mut keys: Vec<NameKey> = sets.concat();
        keys.sort_unstable();
        keys.dedup();
        let number = |key: &NameKey| keys.partition_point(|other| other < key) as Node;
        let node_sets = work::map(sets.len(), |set| sets[set].iter().map(number).collect());
        Self { graphs, set_of, node_sets, node_count: keys.len() }
    }

    pub fn node_set_count(&self) -> usize {
        self.node_sets.len()
    }

    /// The common number of each node of this graph.
    #[inline]
    pub(super) fn numbers(&self, graph: usize) -> &[Node] {
        &self.node_sets[self.set_of[graph]]
    }

    pub fn within(&self, graphs: Range<usize>, others: Range<usize>) -> WithinTable {
        let (sets, columns) = distinct(self.set_of[others.clone()].iter().copied());
        let (width, mut cells) = (sets.len(), vec![Within::default(); graphs.len() * sets.len()]);
        let (mut is_in, mut items) = (vec![0; self.node_count], Vec::new());
        for (first, sets) in (0..).step_by(Sets::BITS as usize).zip(sets.chunks(Sets::BITS as usize)) {
            let toggle = |is_in: &mut [Sets]| {
                for (bit, &set) in sets.iter().enumerate() {
                    self.node_sets[set].iter().for_each(|&node| is_in[node as usize] ^= 1 << bit);
                }
            };
            toggle(&mut is_in);
            for (graph, row) in graphs.clone().zip(cells.chunks_mut(width)) {
                self.sum_within(graph, &is_in, &mut items, &mut row[first..][..sets.len()]);
            }
            toggle(&mut is_in);
        }
        WithinTable { first: graphs.start, columns, first_other: others.start, width, cells }
    }

    /// Writes one graph's sums within each of the sets to `found`. `items` is room to work in.
    #[inline(never)]
    fn sum_within(&self, graph: usize, is_in: &[Sets], items: &mut Vec<Item>, found: &mut [Within]) {
        let numbers = self.numbers(graph);
        let sets_of = |node: usize| is_in[numbers[node] as usize];
        items.clear();
        items.extend((0..numbers.len()).map(|node| (sets_of(node), 1.0)).filter(|&(sets, _)| sets != 0));
        let nodes = items.len();
        for node in (0..numbers.len()).filter(|&node| sets_of(node) != 0) {
            let own = sets_of(node);
            for (end, weight) in self.graphs[graph].row(node).entries() {
                items.push((own & sets_of(end as usize), weight));
            }
        }
        for (first, found) in (0..).step_by(8).zip(found.chunks_mut(8)) {
            let ([sizes, _], [sums, squares]) =
                (sums_by_set(&items[..nodes], first), sums_by_set(&items[nodes..], first));
            let within = |set: usize| Within {
                pairs: self.graphs[graph].pairs_among(sizes[set]),
                sum: sums[set],
                squares: squares[set],
            };
            found.iter_mut().enumerate().for_each(|(set, found)| *found = within(set));
        }
    }
}

impl WithinTable {
    #[inline]
    pub fn get(&self, graph: usize, other: usize) -> Within {
        self.cells[(graph - self.first) * self.width + self.columns[other - self.first_other]]
    }
}

/// For the eight sets from `first` on, the sum of the values that are in each, and that of their squares.
#[inline]
fn sums_by_set(items: &[Item], first: usize) -> [[f64; 8]; 2] {
    /// Each bit of a byte as 0 or 1.
    static BITS: LazyLock<Vec<[f64x2; 4]>> = LazyLock::new(|| {
        (0..256)
            .map(|byte| bytemuck::cast(std::array::from_fn::<_, 8, _>(|bit| f64::from(byte >> bit & 1))))
            .collect()
    });
    let (bits, mut sums, mut squares) = (&BITS[..256], [f64x2::ZERO; 4], [f64x2::ZERO; 4]);
    for &(sets, value) in items {
        for (pair, &is_in) in bits[usize::from((sets >> first) as u8)].iter().enumerate() {
            let value = is_in * value;
            sums[pair] += value;
            squares[pair] += value * value;
        }
    }
    bytemuck::cast([sums, squares])
}

/// Each different item once, and the place of every item among those.
fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let (mut places, mut found) = (HashMap::default(), Vec::new());
    let place = |item: T| {
        *places.entry(item).or_insert_with(|| {
            found.push(item);
            found.len() - 1
        })
    };
    let places = items.map(place).collect();
    (found, places)
}
