//! The simple undirected graph in compressed sparse rows: no loops, no repeats, every row ascending.

use super::{Node, Rows, prefix_sums};

#[derive(Debug, Clone, PartialEq)]
pub struct Csr(pub(super) Rows);

impl Csr {
    /// # Panics
    /// If an end is not below `nodes`.
    pub fn new(nodes: usize, ends: &[[Node; 2]]) -> Self {
        Self::renumbered(&record_counts(nodes, ends), ends, |node| node)
    }

    /// Three bucket passes and no comparison sort: filling rows in node order leaves them ascending.
    /// `room[v]` is at least the number of records at the node that is numbered `v`.
    fn renumbered(room: &[u32], ends: &[[Node; 2]], number: impl Fn(Node) -> Node) -> Self {
        let nodes = room.len();
        let mut starts = prefix_sums(room);
        let mut cursor = starts.clone();
        let mut neighbors = vec![0; starts[nodes] as usize];
        for &[source, target] in ends {
            let (a, b) = (number(source), number(target));
            if a != b {
                let slot = &mut cursor[a.max(b) as usize];
                neighbors[*slot as usize] = a.min(b);
                *slot += 1;
            }
        }

        // Each row now starts with its lower neighbors. Mirror them, which brings repeats together.
        let lower_ends = cursor.clone();
        let mut last = vec![Node::MAX; nodes];
        for node in 0..nodes {
            for slot in starts[node]..lower_ends[node] {
                let lower = neighbors[slot as usize] as usize;
                neighbors[cursor[lower] as usize - usize::from(last[lower] == node as Node)] = node as Node;
                cursor[lower] += u32::from(last[lower] != node as Node);
                last[lower] = node as Node;
            }
        }

        // Mirror back over the lower parts, now sorted and distinct, and close the gaps behind.
        let mut filled = last;
        filled.copy_from_slice(&starts[..nodes]);
        let mut length = 0;
        for node in 0..nodes {
            let lower_part = starts[node]..filled[node];
            starts[node] = length as u32;
            for slot in lower_part {
                neighbors[length] = neighbors[slot as usize];
                length += 1;
            }
            for slot in lower_ends[node]..cursor[node] {
                let higher = neighbors[slot as usize];
                neighbors[length] = higher;
                length += 1;
                neighbors[filled[higher as usize] as usize] = node as Node;
                filled[higher as usize] += 1;
            }
        }
        starts[nodes] = length as u32;
        neighbors.truncate(length);
        neighbors.shrink_to_fit();
        Self(Rows { starts, cells: neighbors })
    }

    /// For rows that another worker's [`Self::rows`] gave.
    pub fn from_rows(rows: Rows) -> Self {
        Self(rows)
    }

    pub fn rows(&self) -> &Rows {
        &self.0
    }

    pub fn node_count(&self) -> usize {
        self.0.count()
    }

    pub fn edge_count(&self) -> usize {
        self.0.cells.len() / 2
    }

    #[inline]
    pub fn degree(&self, node: Node) -> usize {
        let span = self.0.span(node);
        span.end - span.start
    }

    #[inline]
    pub fn row(&self, node: Node) -> &[Node] {
        self.0.row(node)
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.node_count() as Node
    }

    pub fn has_edge(&self, a: Node, b: Node) -> bool {
        self.row(a).binary_search(&b).is_ok()
    }

    /// For each node, the lowest node of its connected component.
    pub fn components(&self) -> Vec<Node> {
        let mut root = vec![Node::MAX; self.node_count()];
        let mut stack = Vec::new();
        for start in self.nodes() {
            stack.push(start);
            while let Some(node) = stack.pop() {
                if root[node as usize] == Node::MAX {
                    root[node as usize] = start;
                    stack.extend(self.row(node).iter().filter(|&&next| root[next as usize] == Node::MAX));
                }
            }
        }
        root
    }
}

/// The simple graph with its hubs first, so that each row begins with its largest neighbors and
/// the most visited nodes share cache lines. Repeated records count toward the order.
#[derive(Debug, Clone)]
pub struct Ranked {
    pub csr: Csr,
    /// For each node in file order, its number in `csr`.
    pub rank: Vec<Node>,
}

impl Ranked {
    pub fn new(nodes: usize, ends: &[[Node; 2]]) -> Self {
        let counts = record_counts(nodes, ends);
        // Capping the key keeps the buckets in proportion to the nodes, however often an edge repeats.
        let top = counts.iter().max().map_or(0, |&most| most.min(2 * nodes as u32));
        let bucket = |count: u32| top.saturating_sub(count) as usize;
        let mut sizes = vec![0; top as usize + 1];
        counts.iter().for_each(|&count| sizes[bucket(count)] += 1);
        let mut next = prefix_sums(&sizes);
        let mut room = vec![0; nodes];
        let mut rank = counts;
        for slot in &mut rank {
            let place = &mut next[bucket(*slot)];
            room[*place as usize] = *slot;
            *slot = *place;
            *place += 1;
        }
        Self { csr: Csr::renumbered(&room, ends, |node| rank[node as usize]), rank }
    }
}

fn record_counts(nodes: usize, ends: &[[Node; 2]]) -> Vec<u32> {
    let mut counts = vec![0; nodes];
    ends.as_flattened().iter().for_each(|&end| counts[end as usize] += 1);
    counts
}
