//! The seven features of every node. All follow from degrees and the two egonet counts.

use super::egonet::{self, Counts};
use crate::graph::{Graph, Node, Ranked};
use crate::work::{Progress, QUIET};
use wide::f64x2;

/// The seven features of a node, in their order.
pub const FEATURES: [&str; 7] = [
    "degree",
    "clustering",
    "neighbor_degree",
    "neighbor_clustering",
    "ego_edges",
    "ego_outgoing",
    "ego_neighbors",
];

/// The node × feature table of the simple undirected graph.
#[derive(Debug, Clone)]
pub struct Features {
    /// By rank of degree, as the kernels give them. A signature does not depend on the order.
    columns: [Vec<f64>; 7],
    rank: Vec<Node>,
    edges: usize,
    triangles: u64,
}

impl Features {
    /// Of the graph as it is, with no preparation.
    pub fn of(graph: &Graph) -> Self {
        Self::with_progress(graph, QUIET)
    }

    /// The same, for a graph that is large enough to wait for.
    pub fn with_progress(graph: &Graph, progress: Progress) -> Self {
        let ranked = Ranked::new(graph.node_count(), graph.ends());
        let counts =
            if graph.node_count() == 0 { Vec::new() } else { egonet::count_all(&ranked.csr, progress) };
        Self::from_counts(ranked, &counts)
    }

    pub(crate) fn from_counts(Ranked { csr, rank }: Ranked, counts: &[Counts]) -> Self {
        let mut columns: [Vec<f64>; 7] = std::array::from_fn(|_| vec![0.0; counts.len()]);
        // Degree and clustering lie side by side, so that a neighbor costs one cache miss and not two.
        let mut own = Vec::with_capacity(counts.len());
        for (node, &[triangles, _]) in csr.nodes().zip(counts) {
            let degree = csr.degree(node) as f64;
            own.push(f64x2::from([degree, f64::from(triangles) / (degree * (degree - 1.0) / 2.0).max(1.0)]));
        }
        for (node, &[triangles, two_away]) in counts.iter().enumerate() {
            let mut sums = f64x2::ZERO;
            for &other in csr.row(node as Node) {
                sums += own[other as usize];
            }
            let ([degree, clustering], triangles) = (own[node].to_array(), f64::from(triangles));
            let [neighbor_degree, neighbor_clustering] = (sums / degree.max(1.0)).to_array();
            let (inside, outgoing) = (degree + triangles, sums.to_array()[0] - degree - 2.0 * triangles);
            let features =
                [degree, clustering, neighbor_degree, neighbor_clustering, inside, outgoing, two_away.into()];
            for feature in 0..FEATURES.len() {
                columns[feature][node] = features[feature];
            }
        }
        Self {
            columns,
            rank,
            edges: csr.edge_count(),
            triangles: counts.iter().map(|count| u64::from(count[0])).sum::<u64>() / 3,
        }
    }

    pub(crate) fn node_count(&self) -> usize {
        self.rank.len()
    }

    /// The number of edges, without loops and repeats.
    pub fn edge_count(&self) -> usize {
        self.edges
    }

    /// The number of triangles in the whole graph.
    pub fn triangle_count(&self) -> u64 {
        self.triangles
    }

    /// One feature of all nodes, in no stated order: for distributions.
    pub(crate) fn values(&self, feature: usize) -> &[f64] {
        &self.columns[feature]
    }

    pub(crate) fn value(&self, node: Node, feature: usize) -> f64 {
        self.columns[feature][self.rank[node as usize] as usize]
    }

    /// The seven features of one node.
    pub fn get(&self, node: Node) -> Option<[f64; 7]> {
        ((node as usize) < self.node_count()).then(|| self.of_node(node))
    }

    pub(crate) fn of_node(&self, node: Node) -> [f64; 7] {
        std::array::from_fn(|feature| self.value(node, feature))
    }
}
