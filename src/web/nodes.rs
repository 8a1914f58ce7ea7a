//! Similarity between nodes. Nodes are named, since their numbers change with the preparation.

use super::PROGRESS;
use super::blob::blob_of;
use super::graph::Study;
use crate::export::tables;
use crate::graph::{Graph, Names};
use crate::similarity::{self, Filter, Measure, TopMatches, Vectors, role};
use crate::work::Share;
use js_sys::{Float64Array, Uint32Array};
use std::sync::Arc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// The nodes of one graph under one measure.
#[wasm_bindgen]
pub struct Space {
    space: similarity::Space,
    graph: Arc<Graph>,
}

#[wasm_bindgen]
impl Space {
    #[wasm_bindgen(constructor)]
    pub fn new(study: &Study, measure: &str, vectors: Ts<Vectors>) -> Result<Self, JsError> {
        Ok(Self {
            space: study.0.space(Measure::named(measure)?, vectors.to_rust()?)?,
            graph: study.0.graph().clone(),
        })
    }

    fn names(&self) -> &Names {
        self.graph.names()
    }
}

/// [`TopMatches`] as typed arrays, which move between workers without a copy.
#[derive(serde::Serialize, serde::Deserialize, Tsify)]
pub struct TopShare {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    nodes: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    ends: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    others: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    scores: Float64Array,
}

#[wasm_bindgen(js_name = topMatchesCsv)]
pub fn top_matches_csv(study: &Study, shares: Vec<Ts<TopShare>>) -> Result<Blob, JsError> {
    let from_js = |TopShare { nodes, ends, others, scores }| TopMatches {
        nodes: nodes.to_vec(),
        ends: ends.to_vec(),
        others: others.to_vec(),
        scores: scores.to_vec(),
    };
    let shares = shares.iter().map(|share| share.to_rust().map(from_js)).collect::<Result<Vec<_>, _>>()?;
    blob_of(|out| tables::top_matches(study.0.graph().names(), &shares, out))
}

/// Of all nodes, if none are given.
#[wasm_bindgen(js_name = matrixCsv)]
pub fn matrix_csv(space: &Space, nodes: Option<Vec<u32>>) -> Result<Blob, JsError> {
    let nodes = nodes.unwrap_or_else(|| space.space.nodes().collect());
    blob_of(|out| tables::similarity_matrix(space.names(), &space.space, &nodes, out))
}

export! {
    fn top_matches as topMatches [space: &Space, k: usize](filter: Filter, share: Share) -> "TopShare" {
        let top = space.space.top_matches(k, filter, share, PROGRESS);
        TopShare { nodes: top.nodes[..].into(), ends: top.ends[..].into(), others: top.others[..].into(), scores: top.scores[..].into() }
    }

    fn top_pairs as topPairs [space: &Space, count: usize](filter: Filter) -> "[node: string, other: string, score: number, shared: number][]" {
        let named = |(a, b, score, shared)| (space.names().get(a), space.names().get(b), score, shared);
        space.space.top_pairs(count, filter, PROGRESS).into_iter().map(named).collect::<Vec<_>>()
    }

    fn ranking as ranking [space: &Space, name: &str, k: usize](filter: Filter) -> "Ranking" {
        space.space.ranking(space.names(), space.names().named(name)?, k, filter)
    }

    fn scores as scores [space: &Space, name: &str, others: &[u32]]() -> "(number | undefined)[]" {
        space.space.scores(space.names().named(name)?, others)
    }

    fn explain_nodes as explainNodes [space: &Space, a: &str, b: &str, limit: usize]() -> "PairOfNodes" {
        space.space.explain(space.names(), [space.names().named(a)?, space.names().named(b)?], limit)
    }

    fn best_connected as bestConnected [space: &Space, side: usize, min_degree: u32, limit: usize]() -> "string[]" {
        space.space.best_connected(side, min_degree, limit).into_iter().map(|node| space.names().get(node)).collect::<Vec<_>>()
    }

    /// With the names of the dendrogram's items.
    fn blocks as blocks [space: &Space, among: Vec<String>]() -> "[Blocks, string[]] | undefined" {
        space.space.blocks(&space.names().positions(&among), PROGRESS).map(|blocks| {
            let names: Vec<_> = blocks.nodes.iter().map(|&node| space.names().get(node)).collect();
            (blocks, names)
        })
    }

    /// `except` is the node itself, when this is its own graph.
    fn same_role as sameRole [study: &Study, features: &[f64], except: Option<u32>, k: usize]() -> "RoleMatch[]" {
        let features = features.try_into().map_err(|_| crate::Error::new("a role is seven numbers"))?;
        role::nearest(features, study.0.features(PROGRESS), study.0.graph().names(), except, k)
    }
}
