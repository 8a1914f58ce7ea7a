//! Which random model fits a graph, and what its degrees alone explain.
//!
//! [`Target::of`] sums the graph up. Then [`fit_model`] for each model, and [`against_rewirings`], are
//! separate jobs, and [`rank`] puts the models' results together.

mod degrees;
mod parameters;

pub use degrees::{DegreeEffect, FeatureEffect, against_rewirings};

use super::stats::{median, range};
use super::words::figure;
use super::{Choice, Collection, Subject};
use crate::generate::{self, Recipe};
use crate::work::{self, Progress, QUIET};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const LEAST_NODES: usize = 10;
/// A model fits if the graph is at most this many times as far from its draws as the oddest draw is.
const LEEWAY: f64 = 1.25;

/// All that fitting needs of a graph.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename = "FitTarget")]
pub struct Target {
    pub choice: Choice,
    pub nodes: u32,
    pub edges: u32,
    /// The mean over nodes.
    pub clustering: f64,
    pub vector: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelFit {
    pub label: String,
    /// The fitted model, with the seed of the draw that is nearest to the graph.
    pub recipe: Recipe,
    /// From the graph to each draw.
    pub distances: Vec<f64>,
    /// Between each two draws.
    pub spread: Vec<f64>,
    pub median_spread: f64,
    /// The median of `distances`, by which models are ranked.
    pub distance: f64,
    /// The graph could pass for one of the draws.
    pub fits: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Fit {
    /// The nearest first.
    pub models: Vec<ModelFit>,
    pub sentence: String,
}

impl Target {
    pub fn of(subject: &Subject, choice: &Choice, progress: Progress) -> Result<Self> {
        let (embedding, features) = (choice.resolve()?.embedding, subject.features);
        if embedding.reveals_edges {
            return Err(Error::new("this method matches nodes by name, which a model's nodes do not have"));
        }
        if features.node_count() < LEAST_NODES || features.edge_count() == 0 {
            return Err(Error::new(format!(
                "fitting a model takes at least {LEAST_NODES} nodes and an edge"
            )));
        }
        Ok(Self {
            choice: choice.clone(),
            nodes: features.node_count() as u32,
            edges: features.edge_count() as u32,
            clustering: parameters::clustering(features),
            vector: (embedding.embed)(subject, progress)?,
        })
    }
}

/// Fewer draws of a larger graph, whose draws also differ less.
fn draw_count(nodes: usize, edges: usize) -> usize {
    (250_000 / (nodes + edges).max(1)).clamp(4, 12)
}

/// Fits the model with this id, one of [`generate::models`], and draws it at the graph's size.
pub fn fit_model(target: &Target, model: &str, seed: u32, progress: Progress) -> Result<ModelFit> {
    let info = generate::models().into_iter().find(|info| info.id == model);
    let label = info.ok_or_else(|| Error::new(format!("there is no model `{model}`")))?.label;
    let embedding = target.choice.resolve()?.embedding;
    let count = draw_count(target.nodes as usize, target.edges as usize);
    let recipes = parameters::draws(target, model, count, seed, &|done| progress(0.5 * done))?;
    let vectors = work::map(recipes.len(), |draw| {
        progress(0.5 + 0.5 * draw as f64 / recipes.len() as f64);
        embedding.of(&recipes[draw].generate()?, QUIET)
    });
    let own = recipes.len();
    let vectors = vectors.into_iter().chain([Ok(target.vector.clone())]).collect::<Result<_>>()?;
    let collection = Collection::new(&target.choice, vectors)?;
    let to_draws = |from: usize, draws: std::ops::Range<usize>| -> Vec<f64> {
        draws.filter(|&draw| draw != from).filter_map(|draw| collection.distance(from, draw)).collect()
    };
    let distances = to_draws(own, 0..own);
    let distance =
        median(&distances).ok_or_else(|| Error::new("the graph has no distance to the model's draws"))?;
    let [_, oddest] = range((0..own).filter_map(|draw| median(&to_draws(draw, 0..own))));
    let to_graph = |draw: usize| collection.distance(own, draw).unwrap_or(f64::INFINITY);
    let nearest = (0..own).min_by(|&a, &b| to_graph(a).total_cmp(&to_graph(b))).unwrap_or(0);
    let spread: Vec<f64> = (0..own).flat_map(|draw| to_draws(draw, 0..draw)).collect();
    Ok(ModelFit {
        label: label.into(),
        recipe: recipes[nearest],
        distances,
        median_spread: median(&spread).unwrap_or(0.0),
        spread,
        distance,
        fits: distance <= LEEWAY * oddest + 1e-9,
    })
}

/// Orders the models that could be drawn, and says what they show about the graph of this name.
pub fn rank(mut models: Vec<ModelFit>, name: &str) -> Fit {
    models.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    let evidence = |model: &ModelFit| {
        let spread = figure(model.median_spread);
        format!("{} from its draws, which are {spread} from each other", figure(model.distance))
    };
    let sentence = match (models.first(), models.iter().find(|model| model.fits)) {
        (None, _) => format!("No model can be drawn at the size and density of {name}."),
        (Some(nearest), None) => format!(
            "None of the models fits {name}, as is usual for a real network. {} comes nearest, but the graph is {}.",
            nearest.label,
            evidence(nearest)
        ),
        (Some(nearest), Some(_)) if nearest.fits => {
            format!("{} fits {name} best: the graph is {}.", nearest.label, evidence(nearest))
        }
        (Some(nearest), Some(wider)) => format!(
            "{} comes nearest to {name}, but the graph is {}. It could pass for a draw of {}, whose draws vary more.",
            nearest.label,
            evidence(nearest),
            wider.label
        ),
    };
    Fit { models, sentence }
}
