//! The adjacency matrix as bits: the two-hop set is an OR of rows, 128 nodes to a SIMD step.
//!
//! It is cut into slabs of columns. A slab stays in the cache, and a union of its rows in the registers.

use super::Counts;
use crate::graph::{Csr, Node};
use crate::work::{Progress, QUIET, Share};
use wide::u64x2;

const SLAB_NODES: usize = 1024;
type Row = [u64x2; SLAB_NODES / 128];

pub struct BitMatrix<'a> {
    csr: &'a Csr,
    /// Slab by slab, a row for each node.
    rows: Vec<Row>,
}

impl<'a> BitMatrix<'a> {
    pub fn new(csr: &'a Csr) -> Self {
        let nodes = csr.node_count();
        let mut rows: Vec<Row> = bytemuck::zeroed_vec(nodes.div_ceil(SLAB_NODES) * nodes);
        for node in csr.nodes() {
            for &neighbor in csr.row(node) {
                let (slab, column) = (neighbor as usize / SLAB_NODES, neighbor as usize % SLAB_NODES);
                bytemuck::cast_slice_mut::<_, u64>(&mut rows[slab * nodes + node as usize])[column / 64] |=
                    1 << (column % 64);
            }
        }
        Self { csr, rows }
    }

    pub fn count(&self, share: Share, progress: Progress) -> Vec<Counts> {
        let mut counts = vec![[0; 2]; self.csr.node_count()];
        let nodes: Vec<usize> = share.blocks(counts.len(), QUIET).flatten().collect();
        for (slab, rows) in self.rows.chunks(counts.len().max(1)).enumerate() {
            progress((slab * SLAB_NODES) as f64 / counts.len() as f64);
            for &node in &nodes {
                let [triangles, reached] =
                    in_slab(rows, (slab * SLAB_NODES) as Node, node, self.csr.row(node as Node));
                counts[node] = [counts[node][0] + triangles, counts[node][1] + reached];
            }
        }
        // The node itself is among those reached.
        nodes.iter().for_each(|&node| counts[node][1] = counts[node][1].saturating_sub(1));
        counts
    }
}

/// A node's triangles whose lower other corner is in the slab that begins at `first`, and the nodes there that its
/// neighbors have and it lacks. Not inlined: a browser optimises a wasm function only between two calls of it.
#[inline(never)]
fn in_slab(rows: &[Row], first: Node, node: usize, neighbors: &[Node]) -> Counts {
    let (own, mut reached) = (&rows[node], rows[node]);
    for &neighbor in neighbors {
        let row = &rows[neighbor as usize];
        for part in 0..reached.len() {
            reached[part] |= row[part];
        }
    }
    let later = &neighbors[neighbors.partition_point(|&neighbor| neighbor < first)..];
    let (inside, later) =
        later.split_at(later.partition_point(|&neighbor| neighbor < first + SLAB_NODES as Node));
    let shared = |others: &[Node]| -> u32 {
        if inside.len() > 6 {
            return others.iter().map(|&other| common(own, &rows[other as usize])).sum();
        }
        // Few bits are set, so they are tested one by one.
        let has = |column: usize| {
            let word = |other: Node| bytemuck::cast_slice::<_, u64>(&rows[other as usize])[column / 64];
            others.iter().map(|&other| (word(other) >> (column % 64) & 1) as u32).sum::<u32>()
        };
        inside.iter().map(|&corner| has(corner as usize % SLAB_NODES)).sum()
    };
    [shared(inside) / 2 + shared(later), common(&reached, &reached) - inside.len() as u32]
}

#[inline(always)]
fn common(a: &Row, b: &Row) -> u32 {
    let (a, b, mut count) = (bytemuck::cast_slice::<_, u64>(a), bytemuck::cast_slice::<_, u64>(b), 0);
    for word in 0..SLAB_NODES / 64 {
        count += (a[word] & b[word]).count_ones();
    }
    count
}
