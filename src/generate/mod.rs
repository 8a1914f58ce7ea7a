//! Seeded random graphs.
//!
//! Recipes live in users' links, so the graph of a recipe must never change. Tests pin each by a hash.

mod barabasi_albert;
mod edge_set;
mod erdos_renyi;
mod forest_fire;
mod random;
mod rewire;
mod watts_strogatz;

pub use random::Random;
pub use rewire::Rewiring;

use crate::graph::Graph;
use crate::parameter::Parameter;
use crate::{ErrorKind, Result};
use serde::{Deserialize, Serialize};

pub const MAX_NODES: u32 = 10_000_000;
pub const MAX_EDGES: usize = 50_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Subcommand))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Model {
    /// Every pair is linked with the same chance
    ErdosRenyi {
        /// Mean degree
        #[cfg_attr(feature = "cli", arg(long, default_value_t = erdos_renyi::DEGREE.default))]
        degree: f64,
    },
    /// A ring lattice with some edges moved at random
    WattsStrogatz {
        /// Neighbors of each node in the ring, an even number
        #[cfg_attr(feature = "cli", arg(long, default_value_t = watts_strogatz::DEGREE.default as u32))]
        degree: u32,
        /// Chance that an edge is moved
        #[cfg_attr(feature = "cli", arg(long, default_value_t = watts_strogatz::REWIRE.default))]
        rewire: f64,
    },
    /// New nodes prefer to link to well-linked ones
    BarabasiAlbert {
        /// Edges of each new node
        #[cfg_attr(feature = "cli", arg(long, default_value_t = barabasi_albert::EDGES.default as u32))]
        edges: u32,
    },
    /// New nodes link to one node, and spread from there along its links
    ForestFire {
        /// Chance of burning one more outgoing link
        #[cfg_attr(feature = "cli", arg(long, default_value_t = forest_fire::FORWARD.default))]
        forward: f64,
        /// Chance of burning one more incoming link
        #[cfg_attr(feature = "cli", arg(long, default_value_t = forest_fire::BACKWARD.default))]
        backward: f64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Recipe {
    pub model: Model,
    pub nodes: u32,
    pub seed: u32,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct ModelInfo {
    /// The model's `kind`.
    pub id: &'static str,
    pub label: &'static str,
    pub summary: &'static str,
    pub parameters: &'static [Parameter],
}

pub fn models() -> Vec<ModelInfo> {
    vec![erdos_renyi::INFO, watts_strogatz::INFO, barabasi_albert::INFO, forest_fire::INFO]
}

impl Recipe {
    /// A simple undirected graph on the nodes named `0..nodes`.
    pub fn generate(&self) -> Result<Graph> {
        self.generate_within(MAX_EDGES)
    }

    /// The same graph, but a forest fire, whose size is not known ahead, gives up past this many edges.
    pub(crate) fn generate_within(&self, most_edges: usize) -> Result<Graph> {
        if !(1..=MAX_NODES).contains(&self.nodes) {
            return Err(ErrorKind::BadNodeCount.into());
        }
        let (nodes, random) = (self.nodes, &mut Random::new(self.seed));
        let ends = match self.model {
            Model::ErdosRenyi { degree } => erdos_renyi::edges(nodes, degree, random),
            Model::WattsStrogatz { degree, rewire } => watts_strogatz::edges(nodes, degree, rewire, random),
            Model::BarabasiAlbert { edges } => barabasi_albert::edges(nodes, edges, random),
            Model::ForestFire { forward, backward } => {
                forest_fire::edges(nodes, [forward, backward], most_edges, random)
            }
        };
        Ok(Graph::from_edges(nodes as usize, ends?))
    }
}

impl Parameter {
    /// For a parameter that counts other nodes.
    fn check_count(&self, value: f64, nodes: u32) -> Result<()> {
        self.check(value)?;
        if value <= f64::from(nodes - 1) {
            return Ok(());
        }
        Err(ErrorKind::TooFewNodesFor { key: self.key, value }.into())
    }
}

/// An empty list with room for this many edges, unless they are past the limit.
fn room_for<T>(edges: f64) -> Result<Vec<T>> {
    if edges > MAX_EDGES as f64 {
        return Err(ErrorKind::WouldHaveTooManyEdges.into());
    }
    Ok(Vec::with_capacity((edges + 6.0 * edges.sqrt()) as usize))
}
