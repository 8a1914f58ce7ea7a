//! A graph as its file gave it, and the adjacency structures derived from that.

mod builder;
mod csr;
mod interner;
mod matrix;
mod mirror;
mod names;
pub mod pack;
pub mod prepare;
mod rows;

pub use builder::GraphBuilder;
pub use csr::{Csr, Ranked};
pub use matrix::{Direction, Matrix};
pub use names::{Names, canonical, natural_order};
pub use rows::Rows;
pub(crate) use rows::prefix_sums;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A node's position in file order.
#[tsify::declare]
pub type Node = u32;

pub const MAX_NODES: usize = 50_000_000;
pub const MAX_EDGES: usize = 500_000_000;

/// What the file says about direction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Directedness {
    /// A bare edge list: undirected by default, but the order of each pair is kept.
    #[default]
    Unstated,
    Undirected,
    Directed,
}

/// Node names and edge records, loops and repeats included. Immutable, and never without nodes.
#[derive(Debug, Clone, PartialEq)]
pub struct Graph {
    names: Names,
    ends: Vec<[Node; 2]>,
    weights: Option<Vec<f64>>,
    times: Option<Vec<f64>>,
    sides: Option<Vec<bool>>,
    directedness: Directedness,
}

impl Graph {
    /// A graph on the nodes named `0..nodes`.
    ///
    /// # Panics
    /// If there are no nodes, or an end is not one of them.
    pub fn from_edges(nodes: usize, ends: Vec<[Node; 2]>) -> Self {
        assert!(nodes > 0 && ends.as_flattened().iter().all(|&end| (end as usize) < nodes));
        let names = Names::numbered(nodes);
        Self { names, ends, weights: None, times: None, sides: None, directedness: Directedness::Undirected }
    }

    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The source and target of each record, in file order.
    pub fn ends(&self) -> &[[Node; 2]] {
        &self.ends
    }

    /// One finite number per record.
    pub fn weights(&self) -> Option<&[f64]> {
        self.weights.as_deref()
    }

    /// One per record: Unix seconds where the file has dates, else its own numbers. NaN where it has none.
    pub fn times(&self) -> Option<&[f64]> {
        self.times.as_deref()
    }

    /// In a two-mode graph, whether each node is on the second side.
    pub fn sides(&self) -> Option<&[bool]> {
        self.sides.as_deref()
    }

    pub fn directedness(&self) -> Directedness {
        self.directedness
    }

    /// The same records under another declaration.
    pub fn with_directedness(self, directedness: Directedness) -> Self {
        Self { directedness, ..self }
    }

    /// The same records with one other weight each, or with none.
    pub(crate) fn with_weights(self, weights: Option<Vec<f64>>) -> Self {
        Self { weights, ..self }
    }

    /// Other undirected edges on the same nodes.
    pub(crate) fn with_edges(&self, ends: Vec<[Node; 2]>, weights: Option<Vec<f64>>) -> Self {
        let directedness = Directedness::Undirected;
        Self {
            names: self.names.clone(),
            ends,
            weights,
            times: None,
            sides: self.sides.clone(),
            directedness,
        }
    }

    /// The simple undirected graph, in file order.
    pub fn simple(&self) -> Csr {
        Csr::new(self.node_count(), &self.ends)
    }

    /// The records for which `keep(index)` holds, on all of the nodes.
    pub fn keep_records(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept: Vec<usize> = (0..self.ends.len()).filter(|&record| keep(record)).collect();
        let pick = |column: &Vec<f64>| kept.iter().map(|&record| column[record]).collect();
        Self {
            names: self.names.clone(),
            ends: kept.iter().map(|&record| self.ends[record]).collect(),
            weights: self.weights.as_ref().map(pick),
            times: self.times.as_ref().map(pick),
            sides: self.sides.clone(),
            directedness: self.directedness,
        }
    }

    /// These records and only the nodes that they name. `None` if there are none.
    pub fn of_records(&self, records: &[usize]) -> Option<Self> {
        let mut nodes: Vec<Node> = records.iter().flat_map(|&record| self.ends[record]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        self.part(&nodes, records)
    }

    /// The subgraph induced by `nodes`, which are in ascending order. `None` if there are none.
    pub fn induced(&self, nodes: &[Node]) -> Option<Self> {
        let mut inside = vec![false; self.node_count()];
        nodes.iter().for_each(|&node| inside[node as usize] = true);
        let within = |&record: &usize| self.ends[record].iter().all(|&end| inside[end as usize]);
        self.part(nodes, &(0..self.ends.len()).filter(within).collect::<Vec<_>>())
    }

    fn part(&self, nodes: &[Node], records: &[usize]) -> Option<Self> {
        let renumber = |end: Node| nodes.partition_point(|&node| node < end) as Node;
        let pick = |column: &Vec<f64>| records.iter().map(|&record| column[record]).collect();
        (!nodes.is_empty()).then(|| Self {
            names: self.names.subset(nodes),
            ends: records.iter().map(|&record| self.ends[record].map(renumber)).collect(),
            weights: self.weights.as_ref().map(pick),
            times: self.times.as_ref().map(pick),
            sides: self.sides.as_ref().map(|sides| nodes.iter().map(|&node| sides[node as usize]).collect()),
            directedness: self.directedness,
        })
    }
}
