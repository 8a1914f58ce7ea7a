//! One graph under one preparation, with what has been worked out about it so far.
//! Methods, analyses of one graph, and node similarity all start from this.

mod attributes;
mod node_table;
mod picture;
mod sketch;

pub use attributes::Attributes;
pub use attributes::Joined;
pub use node_table::NodeRow;
pub use sketch::Sketch;

use crate::graph::{Column, Directedness, Direction, Graph, Node, Preparation, Step};
use crate::signature::Features;
use crate::work::Progress;
use crate::{ErrorKind, Result, words};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub struct Study {
    as_read: Arc<Graph>,
    preparation: Preparation,
    graph: Arc<Graph>,
    /// The same nodes with all of their weights, where `graph` was cut by default.
    uncut: Option<Arc<Graph>>,
    steps: Vec<Step>,
    features: OnceLock<Features>,
}

/// The size of a prepared graph, taken as simple and undirected, and how it came to be that.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Summary {
    pub nodes: u32,
    pub edges: u32,
    pub triangles: f64,
    /// How the graph was prepared.
    pub steps: Vec<Step>,
    /// It was nearly complete, and was cut to its strongest edges without being asked.
    pub cut_by_default: bool,
    /// What was dropped or merged.
    pub notes: Vec<String>,
}

/// What a graph has beyond its edges, which decides what can be asked of it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Traits {
    pub directedness: Directedness,
    pub default_direction: Direction,
    pub weighted: bool,
    pub timed: bool,
    pub two_mode: bool,
    /// An attribute sorts its nodes into kinds. Workspaces from before that was looked for do not say.
    #[serde(default)]
    pub typed: bool,
}

impl Traits {
    pub fn of(graph: &Graph) -> Self {
        Self {
            directedness: graph.directedness(),
            default_direction: graph.default_direction(),
            weighted: graph.weights().is_some(),
            timed: graph.times().is_some(),
            two_mode: graph.sides().is_some(),
            typed: graph.attributes().iter().any(Column::has_categories),
        }
    }
}

impl Study {
    pub fn new(as_read: Arc<Graph>, preparation: &Preparation) -> Result<Self> {
        if as_read.node_count() == 0 {
            return Err(ErrorKind::NoNodes.into());
        }
        let prepared = preparation.apply(&as_read)?;
        let uncut =
            prepared.cut_by_default.then(|| uncut(&as_read, preparation, &prepared.graph)).transpose()?;
        let (steps, graph) = (prepared.steps, shared(prepared.graph, &as_read));
        Ok(Self { as_read, preparation: preparation.clone(), graph, uncut, steps, features: OnceLock::new() })
    }

    /// A graph as it stands, which is not cut even if it is nearly complete: a model's draw, or a rewired copy.
    pub fn unprepared(graph: Graph) -> Result<Self> {
        Self::new(graph.into(), &Preparation::default().uncut())
    }

    pub fn as_read(&self) -> &Arc<Graph> {
        &self.as_read
    }

    pub fn preparation(&self) -> &Preparation {
        &self.preparation
    }

    /// Prepared.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// Prepared without the default cut, for whatever uses the weights themselves.
    pub fn uncut(&self) -> &Graph {
        self.uncut.as_ref().unwrap_or(&self.graph)
    }

    pub fn steps(&self) -> &[Step] {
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
        // Not computed under the lock: a thread that waits for its helpers may take up a task that asks for them too.
        self.features.get().unwrap_or_else(|| {
            let features = compute(&self.graph);
            self.features.get_or_init(|| features)
        })
    }

    pub fn summary(&self, progress: Progress) -> Summary {
        let (features, ends) = (self.features(progress), self.graph.ends());
        let loops = ends.iter().filter(|[source, target]| source == target).count();
        Summary {
            nodes: features.node_count() as u32,
            edges: features.edge_count() as u32,
            triangles: features.triangle_count() as f64,
            steps: self.steps.clone(),
            cut_by_default: self.cut_by_default(),
            notes: words::steps::cleanup(loops, (ends.len() - loops).saturating_sub(features.edge_count())),
        }
    }
}

fn uncut(as_read: &Arc<Graph>, preparation: &Preparation, cut: &Graph) -> Result<Arc<Graph>> {
    let whole = Preparation { largest_component: false, no_isolated: false, ..preparation.uncut() }
        .apply(as_read)?
        .graph;
    let mut names_left = cut.names().iter().peekable();
    let kept: Vec<Node> = (0..)
        .zip(whole.names().iter())
        .filter_map(|(node, name)| names_left.next_if_eq(&name).map(|_| node))
        .collect();
    let part = if kept.len() < whole.node_count() { whole.induced(&kept) } else { None };
    Ok(shared(part.map_or(whole, Cow::Owned), as_read))
}

/// A preparation that changed nothing costs no copy.
fn shared(prepared: Cow<Graph>, as_read: &Arc<Graph>) -> Arc<Graph> {
    match prepared {
        Cow::Borrowed(_) => as_read.clone(),
        Cow::Owned(graph) => graph.into(),
    }
}
