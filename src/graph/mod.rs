//! A graph as its file gave it, the attributes of its nodes, and how it is prepared.

mod builder;
mod column;
mod csr;
mod interner;
mod matrix;
mod mirror;
mod names;
pub(crate) mod pack;
pub(crate) mod prepare;
mod rows;

pub(crate) use builder::GraphBuilder;
pub use column::{Column, ColumnKind};
pub(crate) use column::{ColumnsBuilder, MAX_COLUMNS};
pub(crate) use csr::{Csr, Ranked};
pub use matrix::Direction;
pub(crate) use matrix::Matrix;
pub(crate) use names::{Names, canonical, natural_order};
pub use prepare::{Negatives, Preparation, Step};
pub(crate) use rows::{Rows, prefix_sums};

use crate::{ErrorKind, Result};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A node's position in file order.
#[cfg_attr(feature = "web", tsify::declare)]
pub type Node = u32;

/// The most nodes that a graph may have.
pub const MAX_NODES: usize = 50_000_000;
/// The most edge records that a graph may have.
pub const MAX_EDGES: usize = 500_000_000;
/// The attribute by which NetworkX marks the second side of a two-mode graph.
pub(crate) const SIDE_ATTRIBUTE: &str = "bipartite";

/// What the file says about direction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Directedness {
    /// A bare edge list: undirected by default, but the order of each pair is kept.
    #[default]
    Unstated,
    /// The order of a pair means nothing.
    Undirected,
    /// Each edge leads from its source to its target.
    Directed,
}

/// Nodes with their names and attributes, and edge records, loops and repeats included.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Graph {
    names: Names,
    attributes: Vec<Column>,
    ends: Vec<[Node; 2]>,
    weights: Option<Vec<f64>>,
    times: Option<Vec<f64>>,
    sides: Option<Vec<bool>>,
    directedness: Directedness,
}

impl Graph {
    /// An undirected graph on the nodes named `0..nodes`, and on any further number that an edge names.
    ///
    /// Past [`MAX_NODES`] or [`MAX_EDGES`] it gives the graph with no nodes, which every analysis refuses.
    pub fn from_edges(nodes: usize, ends: Vec<[Node; 2]>) -> Self {
        if nodes > MAX_NODES || ends.len() > MAX_EDGES {
            return Self::default();
        } else if ends.as_flattened().iter().all(|&end| (end as usize) < nodes) {
            return Self {
                names: Names::numbered(nodes),
                ends,
                directedness: Directedness::Undirected,
                ..Self::default()
            };
        }
        let mut builder = GraphBuilder::new();
        (0..nodes as Node).for_each(|node| _ = builder.numbered_node(node));
        for pair in ends {
            let [source, target] = pair.map(|end| builder.node(end.to_string().as_bytes()));
            builder.edge(source, target);
        }
        builder.declare(Directedness::Undirected);
        builder.finish().unwrap_or_default()
    }

    /// The graph of these edges between named nodes, as an edge list would give it.
    pub fn from_pairs<Name: AsRef<str>>(pairs: impl IntoIterator<Item = (Name, Name)>) -> Result<Self> {
        Self::from_records([], pairs.into_iter().map(|(source, target)| (source, target, None)))
    }

    /// The same with weights, which must be finite.
    pub fn from_weighted<Name: AsRef<str>>(
        edges: impl IntoIterator<Item = (Name, Name, f64)>,
    ) -> Result<Self> {
        Self::from_records(
            [],
            edges.into_iter().map(|(source, target, weight)| (source, target, Some(weight))),
        )
    }

    pub(crate) fn from_records<Name: AsRef<str>>(
        nodes: impl IntoIterator<Item = Name>,
        edges: impl IntoIterator<Item = (Name, Name, Option<f64>)>,
    ) -> Result<Self> {
        let mut builder = GraphBuilder::new();
        nodes.into_iter().for_each(|name| _ = builder.node(name.as_ref().as_bytes()));
        for (source, target, weight) in edges {
            let [source, target] = [source, target].map(|name| builder.node(name.as_ref().as_bytes()));
            builder.record(source, target, weight, None);
            builder.check_limits()?;
        }
        builder.finish()
    }

    /// Nodes are numbered from 0 up to this, in the order in which they were first named.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// The name of a node.
    pub fn name(&self, node: Node) -> Option<Cow<'_, str>> {
        ((node as usize) < self.node_count()).then(|| self.names.get(node))
    }

    /// The node of this name. It looks at every name.
    pub fn node(&self, name: &str) -> Result<Node> {
        self.names.positions(&[name]).pop().ok_or_else(|| ErrorKind::UnknownNode(name.into()).into())
    }

    /// What its file said of each node. A node is a row of each column.
    pub fn attributes(&self) -> &[Column] {
        &self.attributes
    }

    pub(crate) fn with_attributes(self, attributes: Vec<Column>) -> Self {
        Self { attributes, ..self }
    }

    pub(crate) fn names(&self) -> &Names {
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

    /// What its file said about direction.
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
            attributes: self.attributes.clone(),
            ends,
            weights,
            times: None,
            sides: self.sides.clone(),
            directedness,
        }
    }

    /// The simple undirected graph, in file order.
    pub(crate) fn simple(&self) -> Csr {
        Csr::new(self.node_count(), &self.ends)
    }

    /// The records for which `keep(index)` holds, on all of the nodes.
    pub(crate) fn keep_records(&self, keep: impl Fn(usize) -> bool) -> Self {
        let (mut kept, mut count) = (vec![0; self.ends.len()], 0);
        for record in 0..self.ends.len() {
            kept[count] = record as u32;
            count += usize::from(keep(record));
        }
        let kept = || kept[..count].iter().map(|&record| record as usize);
        let pick = |column: &Vec<f64>| kept().map(|record| column[record]).collect();
        Self {
            names: self.names.clone(),
            attributes: self.attributes.clone(),
            ends: kept().map(|record| self.ends[record]).collect(),
            weights: self.weights.as_ref().map(pick),
            times: self.times.as_ref().map(pick),
            sides: self.sides.clone(),
            directedness: self.directedness,
        }
    }

    /// These records and only the nodes that they name. `None` if there are none.
    pub(crate) fn of_records(&self, records: &[usize]) -> Option<Self> {
        let mut nodes: Vec<Node> = records.iter().flat_map(|&record| self.ends[record]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        self.part(&nodes, records)
    }

    /// The subgraph induced by `nodes`, which are in ascending order. `None` if there are none.
    pub(crate) fn induced(&self, nodes: &[Node]) -> Option<Self> {
        let mut inside = vec![false; self.node_count()];
        nodes.iter().for_each(|&node| inside[node as usize] = true);
        let within = |&record: &usize| self.ends[record].iter().all(|&end| inside[end as usize]);
        self.part(nodes, &(0..self.ends.len()).filter(within).collect::<Vec<_>>())
    }

    fn part(&self, nodes: &[Node], records: &[usize]) -> Option<Self> {
        let renumber = |end: Node| nodes.partition_point(|&node| node < end) as Node;
        let pick = |column: &Vec<f64>| records.iter().map(|&record| column[record]).collect();
        let rows = || nodes.iter().map(|&node| Some(node as usize));
        (!nodes.is_empty()).then(|| Self {
            names: self.names.subset(nodes),
            attributes: self.attributes.iter().map(|column| column.of_rows(rows())).collect(),
            ends: records.iter().map(|&record| self.ends[record].map(renumber)).collect(),
            weights: self.weights.as_ref().map(pick),
            times: self.times.as_ref().map(pick),
            sides: self.sides.as_ref().map(|sides| nodes.iter().map(|&node| sides[node as usize]).collect()),
            directedness: self.directedness,
        })
    }
}
