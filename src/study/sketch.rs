//! A small graph in plain values: what the playground draws and edits.

use crate::graph::{Directedness, Direction, Graph, GraphBuilder, Node};
use crate::{ErrorKind, Result};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Sketch {
    /// All different.
    pub names: Vec<String>,
    pub edges: Vec<SketchEdge>,
    pub directed: bool,
    /// Whether the edges' weights count.
    pub weighted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct SketchEdge {
    /// A place in `names`.
    pub source: Node,
    pub target: Node,
    pub weight: f64,
}

impl Sketch {
    /// Without loops, and with repeats added up.
    pub fn of(graph: &Graph) -> Self {
        let directed = graph.directedness() == Directedness::Directed;
        let matrix = graph.matrix(if directed { Direction::Out } else { Direction::Undirected }, true);
        let entries = matrix.entries().filter(|(source, target, _)| directed || source < target);
        Self {
            names: graph.names().iter().map(String::from).collect(),
            edges: entries.map(|(source, target, weight)| SketchEdge { source, target, weight }).collect(),
            directed,
            weighted: matrix.is_weighted(),
        }
    }

    pub fn graph(&self) -> Result<Graph> {
        let mut builder = GraphBuilder::new();
        self.names.iter().for_each(|name| _ = builder.node(name.as_bytes()));
        let nodes = builder.node_count();
        if nodes < self.names.len()
            || self.edges.iter().any(|edge| edge.source.max(edge.target) as usize >= nodes)
        {
            return Err(ErrorKind::DamagedDrawing.into());
        }
        for edge in &self.edges {
            builder.record(edge.source, edge.target, self.weighted.then_some(edge.weight), None);
        }
        builder.declare(if self.directed { Directedness::Directed } else { Directedness::Undirected });
        builder.finish()
    }
}
