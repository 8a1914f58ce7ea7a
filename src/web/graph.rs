//! One graph: making it, its signature, and what the Graph view shows.

use super::PROGRESS;
use super::blob::blob_of;
use crate::export::{graph_file, tables};
use crate::generate::Recipe;
use crate::graph::prepare::Preparation;
use crate::graph::{Csr, Ranked, Rows};
use crate::signature::Features;
use crate::signature::egonet::{self, Counts, Kernel};
use crate::study::{Sketch, Traits};
use crate::work::Share;
use js_sys::Uint32Array;
use std::sync::Arc;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// A graph as it was read.
#[wasm_bindgen]
pub struct Graph(pub(super) Arc<crate::graph::Graph>);

impl From<crate::graph::Graph> for Graph {
    fn from(graph: crate::graph::Graph) -> Self {
        Self(graph.into())
    }
}

#[wasm_bindgen]
impl Graph {
    pub fn generate(recipe: Ts<Recipe>) -> Result<Self, JsError> {
        Ok(recipe.to_rust()?.generate()?.into())
    }

    pub fn draw(sketch: Ts<Sketch>) -> Result<Self, JsError> {
        Ok(sketch.to_rust()?.graph()?.into())
    }

    pub fn prepare(&self, preparation: Ts<Preparation>) -> Result<Study, JsError> {
        Ok(Study(crate::study::Study::new(self.0.clone(), &preparation.to_rust()?)?))
    }
}

/// A prepared graph, and what has been worked out about it.
#[wasm_bindgen]
pub struct Study(pub(super) crate::study::Study);

/// The egonet counts of one graph, gathered from several workers.
#[wasm_bindgen]
pub struct Counting {
    ranked: Ranked,
    counts: Vec<Counts>,
}

#[wasm_bindgen]
impl Counting {
    #[wasm_bindgen(constructor)]
    pub fn new(study: &Study) -> Self {
        let graph = study.0.graph();
        Self {
            ranked: Ranked::new(graph.node_count(), graph.ends()),
            counts: vec![[0; 2]; graph.node_count()],
        }
    }

    #[wasm_bindgen(js_name = worthSharing)]
    pub fn worth_sharing(&self) -> bool {
        egonet::plain_steps(&self.ranked.csr) >= egonet::WORTH_SHARING
    }

    pub fn starts(&self) -> Uint32Array {
        self.ranked.csr.rows().starts[..].into()
    }

    pub fn cells(&self) -> Uint32Array {
        self.ranked.csr.rows().cells[..].into()
    }

    pub fn count(&mut self, share: Ts<Share>) -> Result<(), JsError> {
        let csr = &self.ranked.csr;
        egonet::merge(&mut self.counts, &Kernel::choose(csr).count(csr, share.to_rust()?, PROGRESS));
        Ok(())
    }

    /// Runs every kernel, so that the browser optimises them all.
    pub fn exercise(&self) {
        Kernel::ALL.iter().for_each(|kernel| _ = kernel.count(&self.ranked.csr, Share::WHOLE, PROGRESS));
    }

    pub fn add(&mut self, counts: &[u32]) {
        egonet::merge(&mut self.counts, counts.as_chunks().0);
    }

    pub fn finish(self, study: &Study) {
        study.0.features_from(|_| Features::from_counts(self.ranked, &self.counts));
    }
}

/// Another worker's share of a [`Counting`].
#[wasm_bindgen(js_name = countShare)]
pub fn count_share(starts: Vec<u32>, cells: Vec<u32>, share: Ts<Share>) -> Result<Vec<u32>, JsError> {
    let csr = Csr::from_rows(Rows { starts, cells });
    Ok(Kernel::choose(&csr).count(&csr, share.to_rust()?, PROGRESS).into_flattened())
}

/// Has the system map this much memory now, rather than page by page in the middle of the first job.
#[wasm_bindgen]
pub fn reserve(bytes: usize) {
    std::hint::black_box(vec![1u8; bytes]);
}

#[wasm_bindgen]
pub fn vector(study: &Study, embedding: &str) -> Result<Vec<f64>, JsError> {
    Ok(study.0.vector(embedding, PROGRESS)?)
}

#[wasm_bindgen(js_name = featuresCsv)]
pub fn features_csv(study: &Study) -> Result<Blob, JsError> {
    blob_of(|out| tables::features(study.0.graph().names(), study.0.features(PROGRESS), out))
}

#[wasm_bindgen(js_name = graphFile)]
pub fn write_graph(study: &Study, graphml: bool) -> Result<Blob, JsError> {
    blob_of(|out| if graphml { graph_file::graphml } else { graph_file::edge_list }(study.0.graph(), out))
}

export! {
    fn traits as traits [graph: &Graph]() -> "Traits" {
        Traits::of(&graph.0)
    }

    fn summary as summary [study: &Study]() -> "Summary" {
        study.0.summary(PROGRESS)
    }

    fn sketch as sketch [study: &Study]() -> "Sketch" {
        Sketch::of(study.0.graph())
    }

    /// `focus` are names; those that the graph lacks are passed over.
    fn picture as picture [study: &Study, focus: Vec<String>, centres: usize]() -> "Picture" {
        study.0.picture(&study.0.graph().names().positions(&focus), centres, PROGRESS)
    }

    /// Sorted by a feature, or by name.
    fn node_rows as nodeRows [study: &Study, by: Option<usize>, descending: bool, from: usize, to: usize]() -> "NodeRow[]" {
        study.0.node_rows(by, descending, from..to, PROGRESS)
    }

    fn node_row as nodeRow [study: &Study, name: &str]() -> "NodeRow" {
        study.0.node_row(study.0.node_named(name)?, PROGRESS)
    }

    fn known_nodes as knownNodes [study: &Study, names: Vec<String>]() -> "string[]" {
        let all = study.0.graph().names();
        all.positions(&names).into_iter().map(|node| all.get(node)).collect::<Vec<_>>()
    }

    fn search_nodes as searchNodes [study: &Study, query: &str, limit: usize]() -> "string[]" {
        let names = study.0.graph().names();
        names.search(query, limit).into_iter().map(|node| names.get(node)).collect::<Vec<_>>()
    }
}
