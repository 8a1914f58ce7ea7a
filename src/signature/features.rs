//! The seven features of every node. All follow from degrees and the two egonet counts.

use super::egonet::{self, Counts};
use crate::graph::{Graph, Node, Ranked};
use crate::work::{Progress, QUIET};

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
        let column = |value: &dyn Fn(usize) -> f64| (0..counts.len()).map(value).collect::<Vec<f64>>();
        let triangles = |node: usize| f64::from(counts[node][0]);
        let degree = column(&|node| csr.degree(node as Node) as f64);
        let clustering =
            column(&|node| triangles(node) / (degree[node] * (degree[node] - 1.0) / 2.0).max(1.0));
        // Degree and clustering lie side by side, so that a neighbor costs one cache miss and not two.
        let both: Vec<[f64; 2]> = degree.iter().zip(&clustering).map(|(&d, &c)| [d, c]).collect();
        let (mut neighbor_degree, mut neighbor_clustering): (Vec<f64>, Vec<f64>) = csr
            .nodes()
            .map(|node| {
                csr.row(node)
                    .iter()
                    .map(|&other| both[other as usize])
                    .fold((0.0, 0.0), |sum, [d, c]| (sum.0 + d, sum.1 + c))
            })
            .unzip();
        drop(both);
        let ego_outgoing = column(&|node| neighbor_degree[node] - degree[node] - 2.0 * triangles(node));
        for sums in [&mut neighbor_degree, &mut neighbor_clustering] {
            sums.iter_mut()
                .zip(&degree)
                .for_each(|(sum, degree)| *sum /= if *degree > 0.0 { *degree } else { 1.0 });
        }
        let ego_edges = column(&|node| degree[node] + triangles(node));
        let ego_neighbors = column(&|node| f64::from(counts[node][1]));
        Self {
            columns: [
                degree,
                clustering,
                neighbor_degree,
                neighbor_clustering,
                ego_edges,
                ego_outgoing,
                ego_neighbors,
            ],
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
