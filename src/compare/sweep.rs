//! A weighted graph's vectors at several densities, since a result can hold at one and vanish at another.

use super::method::Embedding;
use crate::graph::Graph;
use crate::graph::prepare::Preparation;
use crate::work::{Progress, QUIET};
use crate::{Error, Result};

pub const DENSITIES: [f64; 9] = [0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5];

/// One vector for each density, which replaces the preparation's own. It is empty where the method has none.
pub fn sweep(
    graph: &Graph,
    preparation: &Preparation,
    embedding: &Embedding,
    densities: &[f64],
    progress: Progress,
) -> Result<Vec<Vec<f64>>> {
    if graph.weights().is_none() {
        return Err(Error::new("it has no weights, so it has no strongest edges to keep"));
    }
    let vector = |(index, &density): (usize, &f64)| {
        progress(index as f64 / densities.len() as f64);
        let prepared = Preparation { density: Some(density), ..preparation.clone() }.apply(graph)?;
        Ok(embedding.of(&prepared.graph, QUIET).unwrap_or_default())
    };
    densities.iter().enumerate().map(vector).collect()
}
