//! One graph under one preparation, with what has been worked out about it so far.
//! The page and the command both ask their questions of this.

mod node_table;
mod picture;
mod sketch;

pub use node_table::NodeRow;
pub use picture::Picture;
pub use sketch::Sketch;

use crate::compare::pair::{self, Changes};
use crate::compare::{Subject, method};
use crate::graph::prepare::Preparation;
use crate::graph::{Directedness, Direction, Graph, Node};
use crate::signature::Features;
use crate::similarity::{Measure, Space, Vectors};
use crate::work::{Progress, QUIET};
use crate::{Error, Result};
use serde::Serialize;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;
use tsify::Tsify;

pub struct Study {
    graph: Arc<Graph>,
    /// The same nodes with all of their weights, where `graph` was cut by default.
    uncut: Option<Graph>,
    steps: Vec<String>,
    features: OnceCell<Features>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub nodes: u32,
    pub edges: u32,
    pub triangles: f64,
    /// How the graph was prepared.
    pub steps: Vec<String>,
    pub cut_by_default: bool,
    /// What was dropped or merged.
    pub notes: Vec<String>,
}

/// What a graph has beyond its edges, which decides what can be asked of it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Traits {
    pub directedness: Directedness,
    pub default_direction: Direction,
    pub weighted: bool,
    pub timed: bool,
    pub two_mode: bool,
}

impl Traits {
    pub fn of(graph: &Graph) -> Self {
        Self {
            directedness: graph.directedness(),
            default_direction: graph.default_direction(),
            weighted: graph.weights().is_some(),
            timed: graph.times().is_some(),
            two_mode: graph.sides().is_some(),
        }
    }
}

impl Study {
    pub fn new(as_read: Arc<Graph>, preparation: &Preparation) -> Result<Self> {
        let prepared = preparation.apply(&as_read)?;
        let uncut =
            prepared.cut_by_default.then(|| uncut(&as_read, preparation, &prepared.graph)).transpose()?;
        let graph = match prepared.graph {
            Cow::Borrowed(_) => as_read.clone(),
            Cow::Owned(graph) => graph.into(),
        };
        Ok(Self { graph, uncut, steps: prepared.steps, features: OnceCell::new() })
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// How the graph was prepared, one plain phrase a step.
    pub fn steps(&self) -> &[String] {
        &self.steps
    }

    pub fn cut_by_default(&self) -> bool {
        self.uncut.is_some()
    }

    pub fn features(&self, progress: Progress) -> &Features {
        self.features_from(|graph| Features::with_progress(graph, progress))
    }

    /// The features, worked out by `compute` unless they are known.
    pub fn features_from(&self, compute: impl FnOnce(&Graph) -> Features) -> &Features {
        self.features.get_or_init(|| compute(&self.graph))
    }

    pub fn subject(&self, progress: Progress) -> Subject<'_> {
        Subject { graph: &self.graph, uncut: self.uncut(), features: self.features(progress) }
    }

    pub fn summary(&self, progress: Progress) -> Summary {
        let features = self.features(progress);
        Summary {
            nodes: features.node_count() as u32,
            edges: features.edge_count() as u32,
            triangles: features.triangle_count() as f64,
            steps: self.steps.clone(),
            cut_by_default: self.cut_by_default(),
            notes: crate::read::cleanup_notes(&self.graph, features.edge_count()),
        }
    }

    pub fn vector(&self, embedding: &str, progress: Progress) -> Result<Vec<f64>> {
        let embedding = method::embedding(embedding)
            .ok_or_else(|| Error::new(format!("there is no vector called {embedding}")))?;
        (embedding.embed)(&self.subject(QUIET), progress)
    }

    /// Whether [`Self::space`] takes the uncut weights. Without them, all nodes of a complete graph are alike.
    pub fn compares_uncut(&self, measure: &Measure, vectors: Vectors) -> bool {
        self.uncut.is_some() && measure.info.uses_weights && !vectors.own_neighbor
    }

    pub fn space(&self, measure: &'static Measure, vectors: Vectors) -> Result<Space> {
        match self.uncut.as_ref().filter(|_| self.compares_uncut(measure, vectors)) {
            Some(uncut) => Space::new(uncut, measure, Vectors { weighted: true, ..vectors }),
            None => Space::new(&self.graph, measure, vectors),
        }
    }

    /// The edges that `other` gained and lost. With `weighted`, nodes are ranked by their uncut weights.
    pub fn changes(&self, other: &Self, weighted: bool, limit: usize) -> Changes {
        let both = [self, other];
        let mut changes = pair::changes(both.map(|study| &*study.graph), weighted, limit);
        if weighted && both.iter().any(|study| study.cut_by_default()) {
            changes.nodes = pair::changes(both.map(Self::uncut), true, limit).nodes;
        }
        changes
    }

    fn uncut(&self) -> &Graph {
        self.uncut.as_ref().unwrap_or(&self.graph)
    }

    pub fn node_named(&self, name: &str) -> Result<Node> {
        self.graph.names().named(name)
    }
}

fn uncut(as_read: &Graph, preparation: &Preparation, cut: &Graph) -> Result<Graph> {
    let whole = Preparation { largest_component: false, no_isolated: false, ..preparation.uncut() }
        .apply(as_read)?
        .graph;
    let mut names_left = cut.names().iter().peekable();
    let kept: Vec<Node> = (0..)
        .zip(whole.names().iter())
        .filter_map(|(node, name)| names_left.next_if_eq(&name).map(|_| node))
        .collect();
    let part = if kept.len() < whole.node_count() { whole.induced(&kept) } else { None };
    Ok(part.unwrap_or_else(|| whole.into_owned()))
}
