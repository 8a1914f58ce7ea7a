//! Each model's parameters, from a graph's density and clustering.

use super::Target;
use crate::generate::{Model, Recipe};
use crate::graph::Graph;
use crate::order::Order;
use crate::signature::Features;
use crate::stats::mean;
use crate::work::{self, Progress};
use crate::{Error, ErrorKind, Result};

pub fn clustering(features: &Features) -> f64 {
    mean(features.values(1).iter().copied()).unwrap_or(0.0)
}

/// A recipe, with its graph if that has been made already.
type Draw = (Recipe, Option<Graph>);

/// `count` draws of the fitted model.
pub fn draws(target: &Target, model: &str, count: usize, seed: u32, progress: Progress) -> Result<Vec<Draw>> {
    let (nodes, edges) = (f64::from(target.nodes), f64::from(target.edges));
    let degree = 2.0 * edges / nodes;
    let model = match model {
        "erdos-renyi" => Model::ErdosRenyi { degree: rounded(degree) },
        "watts-strogatz" => watts_strogatz(nodes, degree, target.clustering),
        "barabasi-albert" => {
            // The model has k (n − k) edges.
            let each = (nodes - (nodes * nodes - 4.0 * edges).max(0.0).sqrt()) / 2.0;
            Model::BarabasiAlbert { edges: each.round().max(1.0) as u32 }
        }
        _ => return forest_fires(target, count, seed, progress),
    };
    Ok(seeds(seed, count).map(|seed| (Recipe { model, nodes: target.nodes, seed }, None)).collect())
}

/// Parameters are shown, and typed into `generate`.
fn rounded(parameter: f64) -> f64 {
    (parameter * 1e4).round() / 1e4
}

/// Far from the small seeds that users type, so that a generated graph does not meet itself.
fn seeds(seed: u32, count: usize) -> impl Iterator<Item = u32> {
    (0..count as u32).map(move |draw| seed.wrapping_mul(1000).wrapping_add(1_000_000 + draw))
}

/// A triangle of the lattice survives if none of its three edges moves (Barrat and Weigt 2000).
fn watts_strogatz(nodes: f64, degree: f64, clustering: f64) -> Model {
    let ring = 2.0 * (degree / 2.0).round().min(((nodes - 1.0) / 2.0).floor()).max(1.0);
    let (in_lattice, by_chance) = (0.75 * (ring - 2.0) / (ring - 1.0), 0.8 * (ring - 1.0) / nodes);
    let surviving =
        if in_lattice > by_chance { (clustering - by_chance) / (in_lattice - by_chance) } else { 0.5 };
    Model::WattsStrogatz { degree: ring as u32, rewire: rounded(1.0 - libm::cbrt(surviving.clamp(0.0, 1.0))) }
}

/// Larger graphs have their ratio of backward to forward burning chosen at this size.
const PILOT_NODES: u32 = 5000;
const RATIOS: [f64; 5] = [0.0, 0.3, 0.6, 0.9, 1.3];

/// There is no formula, so the model is tried: at each ratio the burning is set by the density, and
/// the ratio with the nearest clustering wins. Its density varies widely from seed to seed, so
/// the draws are those of several that come nearest to the graph's.
fn forest_fires(target: &Target, count: usize, seed: u32, progress: Progress) -> Result<Vec<Draw>> {
    let edges_per_node = f64::from(target.edges) / f64::from(target.nodes);
    let fires = |nodes: u32| Fires { nodes, edges: edges_per_node * f64::from(nodes), seed };
    let (pilot, full) = (fires(target.nodes.min(PILOT_NODES)), fires(target.nodes));
    let tried = work::map(RATIOS.len(), |index| {
        progress(0.5 * index as f64 / RATIOS.len() as f64);
        let model = pilot.dense_enough(RATIOS[index], [0.0, 0.7], 8);
        let found = pilot.nearest(model, 2 * pilot.repeats(), pilot.repeats());
        let graphs = found.into_iter().filter_map(|(_, graph)| graph);
        let reached = mean(graphs.map(|graph| clustering(&Features::of(&graph))));
        (reached.map_or(f64::INFINITY, |reached| (reached - target.clustering).abs()), RATIOS[index], model)
    });
    let (_, ratio, mut model) = tried.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).ok_or_else(too_dense)?;
    if let Model::ForestFire { forward, .. } = model
        && full.nodes > pilot.nodes
    {
        progress(0.5);
        model = full.dense_enough(ratio, [0.8 * forward, 1.02 * forward], 5);
    }
    progress(0.75);
    let recipes = full.nearest(model, if count > 4 { 3 * count } else { count + 2 }, count);
    if recipes.len() < 2 { Err(too_dense()) } else { Ok(recipes) }
}

fn too_dense() -> Error {
    ErrorKind::TooDenseForForestFire.into()
}

struct Fires {
    nodes: u32,
    edges: f64,
    seed: u32,
}

impl Fires {
    /// Small graphs are noisy, and cheap.
    fn repeats(&self) -> usize {
        ((10_000.0 / (f64::from(self.nodes) + self.edges)) as usize).clamp(1, 8)
    }

    /// With the logarithm of its edges over those wanted. `None` for a draw that was stopped as far too dense.
    fn draw(&self, model: Model, seed: u32) -> Option<(f64, Draw)> {
        let (recipe, most) =
            (Recipe { model, nodes: self.nodes, seed }, 3.0 * self.edges.max(self.nodes.into()));
        let graph = recipe.generate_within(most as usize).ok()?;
        Some((libm::log(graph.ends().len() as f64 / self.edges), (recipe, Some(graph))))
    }

    /// Bisects the forward burning.
    fn dense_enough(&self, ratio: f64, [mut low, mut high]: [f64; 2], steps: usize) -> Model {
        let model = |forward: f64| Model::ForestFire {
            forward: rounded(forward),
            backward: rounded(ratio * forward).min(0.9),
        };
        for _ in 0..steps {
            let middle = (low + high) / 2.0;
            let excess = seeds(self.seed, self.repeats())
                .map(|seed| self.draw(model(middle), seed).map_or(1.5, |(excess, ..)| excess));
            *if excess.sum::<f64>() > 0.0 { &mut high } else { &mut low } = middle;
        }
        model((low + high) / 2.0)
    }

    fn nearest(&self, model: Model, tries: usize, count: usize) -> Vec<Draw> {
        let draws = work::map_owned(seeds(self.seed, tries).collect(), |seed| self.draw(model, seed));
        let mut draws: Vec<(f64, Draw)> = draws.into_iter().flatten().collect();
        draws.order_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
        draws.into_iter().take(count).map(|(_, draw)| draw).collect()
    }
}
