//! Which random model fits a graph, and what its degrees alone explain.
//!
//! Each model is a part of its own ([`Target::fit`]), and [`Fit::of`] puts the parts together.

mod degrees;
mod parameters;

pub use degrees::DegreeEffect;

use crate::generate::{self, Model, Recipe};
use crate::method::{Described, SAME_WITHIN};
use crate::order::Order;
use crate::stats::{mean, median, range};
use crate::study::Study;
use crate::table::cells;
use crate::work::{self, Progress, QUIET};
use crate::{ErrorKind, Method, Remark, Result, Table};
use serde::{Deserialize, Serialize};

pub const LEAST_NODES: usize = 10;
/// A model fits if the graph is at most this many times as far from its draws as the oddest draw is.
pub const LEEWAY: f64 = 1.25;
/// And if its degrees' standard deviation, plus one, is within this factor of theirs. Noise in the skewnesses and
/// kurtoses of dense draws can hide that in a distance.
pub const DEGREE_LEEWAY: f64 = 1.5;

/// All that fitting needs of a graph.
pub struct Target {
    method: Method,
    nodes: u32,
    edges: u32,
    /// The mean over nodes.
    clustering: f64,
    degree_sd: f64,
    descriptor: Described,
}

/// What came of one model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FitPart {
    Fitted(ModelFit),
    /// It cannot reach this graph's size or density.
    LeftOut {
        label: String,
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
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
    /// The greatest `distance` that fits.
    pub limit: f64,
    /// The standard deviation of the graph's degrees, and the nearest to that among the draws.
    pub degree_sds: [f64; 2],
    /// The graph could pass for one of the draws.
    pub fits: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Fit {
    pub name: String,
    /// The nearest first.
    pub models: Vec<ModelFit>,
    /// The labels of the models that could not be tried. The remarks say why.
    #[serde(skip)]
    pub left_out: Vec<String>,
    #[serde(skip)]
    pub verdict: FitVerdict,
    pub remarks: Vec<Remark>,
}

/// The nearest model is the first of [`Fit::models`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FitVerdict {
    NoneDrawn,
    /// Some models are still to come.
    SoFar,
    NoneFits,
    NearestFits,
    /// The model in this place is farther, but its draws vary more.
    AnotherFits(usize),
}

/// Fewer draws of a larger graph, whose draws also differ less.
pub fn draw_count(nodes: usize, edges: usize) -> usize {
    (250_000 / (nodes + edges).max(1)).clamp(4, 12)
}

fn standard_deviation(values: &[f64]) -> f64 {
    let middle = mean(values.iter().copied()).unwrap_or(0.0);
    mean(values.iter().map(|value| (value - middle).powi(2))).unwrap_or(0.0).sqrt()
}

impl Target {
    pub fn of(study: &Study, method: &Method, progress: Progress) -> Result<Self> {
        let features = study.features(progress);
        if method.sees().names {
            return Err(ErrorKind::ModelsHaveNoNames.into());
        }
        if features.node_count() < LEAST_NODES || features.edge_count() == 0 {
            return Err(ErrorKind::TooSmallToFit.into());
        }
        Ok(Self {
            method: method.clone(),
            nodes: features.node_count() as u32,
            edges: features.edge_count() as u32,
            clustering: parameters::clustering(features),
            degree_sd: standard_deviation(features.values(0)),
            descriptor: (method.descriptor().describe)(study, progress)?,
        })
    }

    /// Fits the model with this id, one of [`generate::models`], and draws it at the graph's size.
    pub fn fit(&self, model: &str, seed: u32, progress: Progress) -> Result<FitPart> {
        let info = generate::models().into_iter().find(|info| info.id == model);
        let label = info.ok_or_else(|| ErrorKind::UnknownModel(model.into()))?.label;
        let left_out = |error: crate::Error| FitPart::LeftOut { label: label.into(), reason: error.message };
        Ok(self.draw(model, label, seed, progress).map_or_else(left_out, FitPart::Fitted))
    }

    fn draw(&self, model: &str, label: &str, seed: u32, progress: Progress) -> Result<ModelFit> {
        let count = draw_count(self.nodes as usize, self.edges as usize);
        let (recipes, graphs): (Vec<_>, Vec<_>) =
            parameters::draws(self, model, count, seed, &|done| progress(0.5 * done))?.into_iter().unzip();
        let descriptors =
            work::map_with_progress(recipes.len(), &|done| progress(0.5 + 0.5 * done), |draw, _| {
                let graph = graphs[draw].clone().map_or_else(|| recipes[draw].generate(), Ok)?;
                let mut degrees = vec![0.0; graph.node_count()];
                graph.ends().as_flattened().iter().for_each(|&node| degrees[node as usize] += 1.0);
                Ok((
                    (self.method.descriptor().describe)(&Study::unprepared(graph)?, QUIET)?,
                    standard_deviation(&degrees),
                ))
            });
        let (descriptors, sds): (Vec<_>, Vec<_>) = descriptors.into_iter().collect::<Result<_>>()?;
        let (own, [narrowest, widest]) = (recipes.len(), range(sds));
        let degree_sds = [self.degree_sd, self.degree_sd.max(narrowest).min(widest)];
        let [lesser, greater] = range(degree_sds);
        let among = self
            .method
            .distances(descriptors.into_iter().chain([self.descriptor.clone()]).map(Some).collect());
        let between = |a: usize, b: usize| among.get(a.min(b), a.max(b));
        let to_draws = |from: usize, draws: std::ops::Range<usize>| -> Vec<f64> {
            draws.filter(|&draw| draw != from).filter_map(|draw| between(from, draw)).collect()
        };
        let distances = to_draws(own, 0..own);
        let distance = median(&distances).ok_or(ErrorKind::NoDistanceToDraws)?;
        let [_, oddest] = range((0..own).filter_map(|draw| median(&to_draws(draw, 0..own))));
        let to_graph = |draw: usize| between(own, draw).unwrap_or(f64::INFINITY);
        let nearest = (0..own).min_by(|&a, &b| to_graph(a).total_cmp(&to_graph(b))).unwrap_or(0);
        let spread: Vec<f64> = (0..own).flat_map(|draw| to_draws(draw, 0..draw)).collect();
        let limit = LEEWAY * oddest.max(0.0);
        Ok(ModelFit {
            label: label.into(),
            recipe: recipes[nearest],
            distances,
            median_spread: median(&spread).unwrap_or(0.0),
            spread,
            distance,
            limit,
            degree_sds,
            fits: distance <= limit + SAME_WITHIN && greater + 1.0 <= DEGREE_LEEWAY * (lesser + 1.0),
        })
    }
}

impl Fit {
    /// All parts, one after another.
    pub fn whole(name: &str, study: &Study, method: &Method, seed: u32, progress: Progress) -> Result<Self> {
        let (target, models) = (Target::of(study, method, QUIET)?, generate::models());
        let part = |index: usize| {
            target.fit(models[index].id, seed, &|done| progress((index as f64 + done) / models.len() as f64))
        };
        Ok(Self::of(name, (0..models.len()).map(part).collect::<Result<_>>()?))
    }

    pub fn of(name: &str, parts: Vec<FitPart>) -> Self {
        let (mut models, mut left_out, mut remarks, is_whole) =
            (Vec::new(), Vec::new(), Vec::new(), parts.len() >= generate::models().len());
        for part in parts {
            match part {
                FitPart::Fitted(model) => models.push(model),
                FitPart::LeftOut { label, reason } => {
                    remarks.push(Remark::model_left_out(&label, &reason));
                    left_out.push(label);
                }
            }
        }
        models.order_by(|a, b| a.distance.total_cmp(&b.distance));
        let verdict = match models.iter().position(|model| model.fits) {
            None if models.is_empty() => FitVerdict::NoneDrawn,
            _ if !is_whole => FitVerdict::SoFar,
            None => FitVerdict::NoneFits,
            Some(0) => FitVerdict::NearestFits,
            Some(place) => FitVerdict::AnotherFits(place),
        };
        Self { name: name.into(), models, left_out, verdict, remarks }
    }

    pub fn table(&self) -> Table<'_> {
        let rows = self.models.iter().map(|model| {
            let (id, options) = options(&model.recipe);
            cells![
                id,
                model.distance,
                model.median_spread,
                model.fits,
                format!("{id} {options}"),
                model.limit
            ]
        });
        Table::new(["model", "distance", "spread", "fits", "nearest_draw", "fits_up_to"], rows)
    }
}

/// The model and the options with which `generate` makes this graph.
fn options(&Recipe { model, nodes, seed }: &Recipe) -> (&'static str, String) {
    let (id, own) = match model {
        Model::ErdosRenyi { degree } => ("erdos-renyi", format!("--degree {degree}")),
        Model::WattsStrogatz { degree, rewire } => {
            ("watts-strogatz", format!("--degree {degree} --rewire {rewire}"))
        }
        Model::BarabasiAlbert { edges } => ("barabasi-albert", format!("--edges {edges}")),
        Model::ForestFire { forward, backward } => {
            ("forest-fire", format!("--forward {forward} --backward {backward}"))
        }
    };
    (id, format!("--nodes {nodes} {own} --seed {seed}"))
}
