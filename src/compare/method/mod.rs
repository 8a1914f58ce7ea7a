//! A method turns a graph into a vector, and two vectors into a distance that may be undefined.
//!
//! To add one, write its file and list it in [`METHODS`].

mod canberra;
mod cosine;
mod edges;
mod eig;
mod explanation;
mod fsm;
pub(super) mod named;
mod shape;
mod weights;

pub use explanation::{Explanation, Term};

use crate::graph::Graph;
use crate::signature::Features;
use crate::work::Progress;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub static METHODS: &[&Method] = &[
    &canberra::METHOD,
    &cosine::METHOD,
    &shape::METHOD,
    &eig::METHOD,
    &fsm::METHOD,
    &fsm::COSINE,
    &fsm::FIVE,
    &fsm::FIVE_COSINE,
    &edges::METHOD,
    &weights::METHOD,
];

pub const DEFAULT_MIN_SUPPORT: f64 = 0.1;
/// No vector holds a number of this size, so products of three stay finite.
pub(super) const TOO_LARGE: f64 = 1e100;

/// A graph, as the methods need it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Prepared.
    pub graph: &'a Graph,
    /// Prepared without the default density cut.
    pub uncut: &'a Graph,
    /// Of `graph`.
    pub features: &'a Features,
}

/// From a graph to a vector of finite numbers. Users store these, so a layout never changes.
pub struct Embedding {
    pub id: &'static str,
    pub embed: fn(&Subject, Progress) -> Result<Vec<f64>>,
    /// Whether the graph's edges can be read back from the vector.
    pub reveals_edges: bool,
}

impl Embedding {
    /// The vector of a graph as it stands, with no preparation.
    pub fn of(&self, graph: &Graph, progress: Progress) -> Result<Vec<f64>> {
        (self.embed)(&Subject { graph, uncut: graph, features: &Features::of(graph) }, progress)
    }
}

pub struct Method {
    pub id: &'static str,
    pub label: &'static str,
    pub summary: &'static str,
    pub embedding: &'static Embedding,
    /// Checks a stored vector, once, and gives numbers to append to it so that no pair works them out again.
    /// `None` if the vector is not of this layout or has no distance to any other.
    pub(super) notes: fn(&[f64], &Choice) -> Option<Vec<f64>>,
    /// Between two checked vectors, each followed by its notes.
    pub(super) distance: Distance,
    /// The same two vectors' distance taken apart, given the graphs' names. Shares are filled in afterwards.
    pub(super) explain: fn([&[f64]; 2], [&str; 2]) -> explanation::Parts,
}

#[derive(Clone, Copy)]
pub(super) enum Distance {
    /// Over the whole vector, for which there is a faster way to do many at once.
    Canberra,
    Other(fn(&[f64], &[f64]) -> Option<f64>),
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MethodInfo {
    pub id: &'static str,
    pub label: &'static str,
    pub summary: &'static str,
    pub embedding: &'static str,
    pub reveals_edges: bool,
}

pub fn methods() -> Vec<MethodInfo> {
    let info = |&&Method { id, label, summary, embedding, .. }: &&Method| MethodInfo {
        id,
        label,
        summary,
        embedding: embedding.id,
        reveals_edges: embedding.reveals_edges,
    };
    METHODS.iter().map(info).collect()
}

pub fn embedding(id: &str) -> Option<&'static Embedding> {
    METHODS.iter().map(|method| method.embedding).find(|embedding| embedding.id == id)
}

/// A method and its settings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    pub method: String,
    /// For FSM: the support from which a pattern is frequent.
    pub min_support: f64,
}

impl Default for Choice {
    fn default() -> Self {
        Self::of(METHODS[0].id)
    }
}

impl Choice {
    pub fn of(method: &str) -> Self {
        Self { method: method.into(), min_support: DEFAULT_MIN_SUPPORT }
    }

    pub fn resolve(&self) -> Result<&'static Method> {
        if !(0.0..=1.0).contains(&self.min_support) {
            return Err(Error::new("the least support must be from 0 to 1"));
        }
        METHODS.iter().copied().find(|method| method.id == self.method).ok_or_else(|| {
            let known: Vec<&str> = METHODS.iter().map(|method| method.id).collect();
            Error::new(format!("there is no method `{}`: choose from {}", self.method, known.join(", ")))
        })
    }
}
