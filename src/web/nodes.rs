//! Similarity between nodes. Nodes are named, since their numbers change with the preparation.

use super::dataset::Dataset;
use super::graph::Study;
use super::{Outcome, PROGRESS, csv_blob, reported};
use crate::analysis::nodes::{self, NodeRules};
use crate::similarity::measure::MEASURES;
use crate::similarity::{Filter, Measure, TopMatches, Vectors, role};
use crate::stats::linkage::Cut;
use crate::study::Traits;
use crate::words::paragraph;
use crate::work::Share;
use js_sys::{Float64Array, Uint32Array};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The nodes of one graph under one measure.
#[wasm_bindgen]
pub struct Space(nodes::Nodes);

#[wasm_bindgen]
impl Space {
    #[wasm_bindgen(constructor)]
    pub fn new(study: &Study, measure: Option<String>, vectors: Ts<Vectors>) -> Outcome<Self> {
        let measure = measure.as_deref().map_or(Ok(&MEASURES[0]), Measure::named)?;
        Ok(Self(nodes::Nodes::new(&study.0, measure, vectors.to_rust()?)?))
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

#[derive(serde::Deserialize, Tsify)]
pub struct TopShares(Vec<TopShare>);

export! {
    fn node_rules as nodeRules [cut_by_default: bool, measure: &str](traits: Traits, asked: Vectors) -> "NodeRules" {
        NodeRules::of(traits, cut_by_default, Measure::named(measure)?, asked)
    }

    fn names_in as namesIn [list: &str]() -> "string[]" {
        nodes::names_in(list)
    }

    /// With the number of nodes that were clustered into blocks, and the height of the cut.
    fn nodes_paragraph as nodesParagraph [graph: &Dataset, measure: &str, two_mode: bool, clustered: Option<usize>, height: Option<f64>]
        (vectors: Vectors, filter: Filter) -> "string" {
        paragraph::of_nodes(&graph.0, Measure::named(measure)?, vectors, two_mode, filter, clustered.zip(height))
    }

    fn top_matches as topMatches [nodes: &Space, k: usize](filter: Filter, share: Share) -> "TopShare" {
        let top = nodes.0.space.top_matches(k, filter, share, PROGRESS);
        TopShare { nodes: top.nodes[..].into(), ends: top.ends[..].into(), others: top.others[..].into(), scores: top.scores[..].into() }
    }

    fn top_matches_csv as topMatchesCsv [study: &Study](shares: TopShares) -> "Blob" {
        let from_js = |TopShare { nodes, ends, others, scores }| {
            TopMatches { nodes: nodes.to_vec(), ends: ends.to_vec(), others: others.to_vec(), scores: scores.to_vec() }
        };
        let shares: Vec<_> = shares.0.into_iter().map(from_js).collect();
        nodes::with_top_table(study.0.graph().names(), &shares, csv_blob)?
    }

    /// Of all nodes, if none are given.
    fn matrix_csv as matrixCsv [nodes: &Space, among: Option<Vec<u32>>]() -> "Blob" {
        let among = among.unwrap_or_else(|| nodes.0.space.nodes().collect());
        csv_blob(nodes.0.matrix_table(&among))?
    }

    fn top_pairs as topPairs [nodes: &Space, count: usize](filter: Filter) -> "Tabled<NodePair[]>" {
        let pairs = nodes.0.top_pairs(count, filter, PROGRESS);
        reported(&pairs, None, vec![("main", nodes::pair_table(&pairs))])?
    }

    fn ranking as ranking [nodes: &Space, name: &str, k: usize](filter: Filter) -> "Tabled<Ranking, 'most' | 'least'>" {
        let found = nodes.0.ranking(name, k, filter)?;
        let tables = vec![("most", nodes::match_table(name, &found.most)), ("least", nodes::match_table(name, &found.least))];
        reported(&found, None, tables)?
    }

    fn scores as scores [nodes: &Space, name: &str, others: &[u32]]() -> "(number | undefined)[]" {
        nodes.0.scores(name, others)?
    }

    fn explain_nodes as explainNodes [nodes: &Space, a: &str, b: &str, limit: usize]() -> "PairOfNodes" {
        nodes.0.explain([a, b], limit)?
    }

    fn vectors_csv as vectorsCsv [nodes: &Space, a: &str, b: &str]() -> "Blob" {
        let pair = nodes.0.explain([a, b], usize::MAX)?;
        csv_blob(nodes::vector_table([a, b], &pair))?
    }

    fn best_connected as bestConnected [nodes: &Space, side: usize, min_degree: u32, limit: usize]() -> "string[]" {
        let best = nodes.0.space.best_connected(side, min_degree, limit);
        best.into_iter().map(|node| nodes.0.names().get(node)).collect::<Vec<_>>()
    }

    /// With the names of the dendrogram's items.
    fn blocks as blocks [nodes: &Space, among: Vec<String>]() -> "[Blocks, string[]]" {
        let blocks = nodes.0.blocks(&nodes.0.named(&among)?, PROGRESS)?;
        let names: Vec<_> = blocks.nodes.iter().map(|&node| nodes.0.names().get(node)).collect();
        (blocks, names)
    }

    fn blocks_csv as blocksCsv [nodes: &Space, among: Vec<String>, height: f64]() -> "Blob" {
        let blocks = nodes.0.blocks(&nodes.0.named(&among)?, PROGRESS)?;
        csv_blob(nodes.0.block_table(&blocks, Cut::Height(height)))?
    }

    /// The nodes of `within`, whose name is given, that are nearest in role to one node of `study`, which may be the same.
    fn same_role as sameRole [study: &Study, node: &str, within: &Study, name: String, k: usize]() -> "Tabled<RoleMatch[]>" {
        let lists = [(name, role::nearest(&study.0, study.0.graph().node(node)?, &within.0, k, PROGRESS))];
        reported(&lists[0].1, None, vec![("main", nodes::role_table(&lists))])?
    }
}
