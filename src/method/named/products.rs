//! For each two graphs, the sum over their common edges of the product of the two weights.
//!
//! With a row for each graph and a column for each pair of nodes, that is a matrix times its transpose. It is
//! multiplied as a dense one if it is full enough, and as a sparse one otherwise. Either way a sum takes the same
//! steps whichever graph comes first, so the result is symmetric to the last bit.

use super::Aligned;
use crate::graph::{Node, prefix_sums};
use std::ops::Range;
use wide::f64x2;

/// The dense product takes about a ninth of the time for each term, and has 1 / share² as many.
const DENSE_FROM_SHARE: f64 = 1.0 / 3.0;

pub struct Products<'a> {
    pub aligned: Aligned<'a>,
    sparse: Option<Holders>,
}

impl<'a> Products<'a> {
    /// `None` for so few graphs that pair by pair is faster.
    pub fn new(graphs: impl ExactSizeIterator<Item = Option<&'a super::NamedEdges>>) -> Option<Self> {
        let aligned = (graphs.len() > 4).then(|| Aligned::new(graphs))?;
        let edges: f64 = aligned.graphs.iter().map(|graph| graph.edge_count() as f64).sum();
        let cells = aligned.graphs.len() as f64 * (aligned.node_count as f64).powi(2) / 2.0;
        let is_sparse = edges < DENSE_FROM_SHARE * cells;
        // The sparse form counts its entries in 32 bits.
        (!is_sparse || edges < f64::from(u32::MAX))
            .then(|| Self { sparse: is_sparse.then(|| Holders::new(&aligned)), aligned })
    }

    /// Row by row, from these graphs to each graph from `first` on.
    pub fn block(&self, rows: Range<usize>, first: usize) -> Vec<f64> {
        let columns = first..self.aligned.graphs.len();
        let mut sums = vec![0.0; rows.len() * columns.len()];
        match &self.sparse {
            Some(holders) => rows.zip(sums.chunks_mut(columns.len())).for_each(|(graph, sums)| {
                holders.add_row(graph, self.aligned.graphs[graph].weights(), first, sums)
            }),
            None => dense(&self.aligned, rows, columns, &mut sums),
        }
        sums
    }
}

/// For each edge that any graph has, the graphs that have it.
struct Holders {
    /// For each graph, the common numbers of its edges.
    edges: Vec<Vec<u32>>,
    starts: Vec<u32>,
    /// Ascending for each edge.
    graphs: Vec<u32>,
    /// Beside `graphs`, or none where all weigh 1.
    weights: Vec<f64>,
}

impl Holders {
    fn new(aligned: &Aligned) -> Self {
        let (edges, counts) = number_edges(aligned);
        let starts = prefix_sums(&counts);
        let (mut next, mut graphs) = (starts.clone(), vec![0; starts[counts.len()] as usize]);
        let is_weighted = aligned.graphs.iter().any(|graph| !graph.weights().is_empty());
        let mut weights = vec![1.0; if is_weighted { graphs.len() } else { 0 }];
        for (graph, edges) in edges.iter().enumerate() {
            let own = aligned.graphs[graph].weights();
            for (place, &edge) in edges.iter().enumerate() {
                let slot = next[edge as usize] as usize;
                next[edge as usize] += 1;
                graphs[slot] = graph as u32;
                own.get(place).into_iter().for_each(|&weight| weights[slot] = weight);
            }
        }
        Self { edges, starts, graphs, weights }
    }

    /// Not inlined: a browser optimises a wasm function only between two calls of it.
    #[inline(never)]
    fn add_row(&self, graph: usize, own_weights: &[f64], first: usize, sums: &mut [f64]) {
        for (place, &edge) in self.edges[graph].iter().enumerate() {
            let [start, end] = [0, 1].map(|next| self.starts[edge as usize + next] as usize);
            let start = start + self.graphs[start..end].partition_point(|&other| (other as usize) < first);
            let others = self.graphs[start..end].iter().map(|&other| other as usize - first);
            if self.weights.is_empty() {
                others.for_each(|other| sums[other] += 1.0);
            } else {
                let own = own_weights.get(place).copied().unwrap_or(1.0);
                others.zip(&self.weights[start..end]).for_each(|(other, weight)| sums[other] += own * weight);
            }
        }
    }
}

/// The numbers of each graph's edges, and how many graphs have each. Edges are taken node by node, in all graphs
/// at once, so that their other ends tell them apart and nothing is hashed.
fn number_edges(aligned: &Aligned) -> (Vec<Vec<u32>>, Vec<u32>) {
    let rows = || {
        let of = |graph: usize| {
            aligned
                .numbers(graph)
                .iter()
                .zip(0..)
                .map(move |(&node, own)| (node as usize, [graph as u32, own]))
        };
        (0..aligned.graphs.len())
            .flat_map(of)
            .filter(|&(_, [graph, own])| !aligned.graphs[graph as usize].span(own as usize).is_empty())
    };
    let mut sizes = vec![0; aligned.node_count];
    rows().for_each(|(node, _)| sizes[node] += 1);
    let mut next = prefix_sums(&sizes);
    let mut by_node = vec![[0; 2]; next[sizes.len()] as usize];
    rows().for_each(|(node, row)| {
        by_node[next[node] as usize] = row;
        next[node] += 1;
    });

    let mut edges: Vec<Vec<u32>> =
        aligned.graphs.iter().map(|graph| Vec::with_capacity(graph.edge_count())).collect();
    // For each end, one more than the number of the last edge that led to it.
    let (mut last_to, mut counts, mut by_node) = (vec![0; aligned.node_count], Vec::new(), &by_node[..]);
    for size in sizes {
        let earlier = counts.len() as u32;
        for &[graph, own] in by_node.split_off(..size as usize).unwrap_or_default() {
            let numbers = aligned.numbers(graph as usize);
            for &end in aligned.graphs[graph as usize].row(own as usize).ends {
                let last = &mut last_to[numbers[end as usize] as usize];
                if *last <= earlier {
                    counts.push(0);
                    *last = counts.len() as u32;
                }
                counts[*last as usize - 1] += 1;
                edges[graph as usize].push(*last - 1);
            }
        }
    }
    (edges, counts)
}

/// The graphs whose sums are kept in registers together.
const TILE: [usize; 2] = [4, 2];
/// The pairs of nodes are taken in stretches of at least this many, which stay in the cache.
const STRETCH: usize = 768;

fn dense(aligned: &Aligned, rows: Range<usize>, columns: Range<usize>, sums: &mut [f64]) {
    let (mut left, mut right, mut low) = (Vec::new(), Vec::new(), 0);
    while low + 1 < aligned.node_count {
        let (first, mut pairs) = (low, 0);
        while pairs < STRETCH && low + 1 < aligned.node_count {
            pairs += aligned.node_count - low - 1;
            low += 1;
        }
        let (nodes, length) = (first as Node..low as Node, pairs.div_ceil(2));
        let lay_out = |buffer: &mut Vec<f64x2>, graphs: Range<usize>, room: usize| {
            buffer.clear();
            buffer.resize(room * length, f64x2::ZERO);
            for (graph, cells) in graphs.zip(buffer.chunks_mut(length)) {
                write_weights(aligned, graph, nodes.clone(), bytemuck::cast_slice_mut(cells));
            }
        };
        lay_out(&mut left, rows.clone(), rows.len().next_multiple_of(TILE[0]));
        for column in columns.clone().step_by(TILE[1]) {
            lay_out(&mut right, column..columns.end.min(column + TILE[1]), TILE[1]);
            for (sums, left) in sums.chunks_mut(TILE[0] * columns.len()).zip(left.chunks(TILE[0] * length)) {
                for (sums, products) in sums.chunks_mut(columns.len()).zip(tile(left, &right, length)) {
                    sums[column - columns.start..]
                        .iter_mut()
                        .zip(products)
                        .for_each(|(sum, part)| *sum += part);
                }
            }
        }
    }
}

/// Writes a graph's weights into `cells`, which has a place for each pair whose lower end is among `nodes`.
fn write_weights(aligned: &Aligned, graph: usize, nodes: Range<Node>, cells: &mut [f64]) {
    let numbers = aligned.numbers(graph);
    let place = |low: Node, high: Node| {
        crate::stats::condensed::pair_index(aligned.node_count, low as usize, high as usize)
    };
    let (start, first) =
        (place(nodes.start, nodes.start + 1), numbers.partition_point(|&node| node < nodes.start));
    for (own, &low) in numbers.iter().enumerate().skip(first).take_while(|&(_, &node)| node < nodes.end) {
        let (row, cells) = (aligned.graphs[graph].row(own), &mut cells[place(low, low + 1) - start..]);
        match row.weights {
            Some(weights) if weights.len() == aligned.node_count - low as usize - 1 => {
                cells[..weights.len()].copy_from_slice(weights)
            }
            _ => row
                .entries()
                .for_each(|(end, weight)| cells[(numbers[end as usize] - low - 1) as usize] = weight),
        }
    }
}

#[inline(never)]
fn tile(left: &[f64x2], right: &[f64x2], length: usize) -> [[f64; TILE[1]]; TILE[0]] {
    let left: [_; TILE[0]] = std::array::from_fn(|row| &left[row * length..][..length]);
    let right: [_; TILE[1]] = std::array::from_fn(|column| &right[column * length..][..length]);
    let mut sums = [[f64x2::ZERO; TILE[1]]; TILE[0]];
    for at in 0..length {
        for row in 0..TILE[0] {
            (0..TILE[1]).for_each(|column| sums[row][column] += left[row][at] * right[column][at]);
        }
    }
    sums.map(|row| row.map(|sum| sum.reduce_add()))
}
