//! One graph: making it, describing it, and what the Graph view shows.

use super::blob::blob_of;
use super::{Converted, Outcome, PROGRESS, csv_blob};
use crate::export::graph_file;
use crate::generate::Recipe;
use crate::graph::{Csr, Directedness, Preparation, Ranked, Rows};
use crate::method;
use crate::read::NodeTable;
use crate::signature::Features;
use crate::signature::egonet::{self, Counts, Kernel};
use crate::study::{self, Sketch, Traits};
use crate::work::Share;
use js_sys::{Float64Array, Uint8Array, Uint32Array};
use std::sync::Arc;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// A graph as it was read.
#[wasm_bindgen]
pub struct Graph(pub(super) Arc<crate::Graph>);

impl From<crate::Graph> for Graph {
    fn from(graph: crate::Graph) -> Self {
        Self(graph.into())
    }
}

#[wasm_bindgen]
impl Graph {
    pub fn generate(recipe: Ts<Recipe>) -> Outcome<Self> {
        Ok(recipe.to_rust()?.generate()?.into())
    }

    pub fn draw(sketch: Ts<Sketch>) -> Outcome<Self> {
        Ok(sketch.to_rust()?.graph()?.into())
    }

    /// `ends` has a source and a target for each edge, and `weights` a weight for each or none at all.
    #[wasm_bindgen(js_name = ofEdges)]
    pub fn of_edges(
        nodes: Vec<String>,
        ends: Vec<String>,
        weights: &[f64],
        directed: Option<bool>,
    ) -> Outcome<Self> {
        let edges = ends
            .as_chunks()
            .0
            .iter()
            .enumerate()
            .map(|(edge, [source, target])| (source, target, weights.get(edge).copied()));
        let stated =
            directed.map(|directed| if directed { Directedness::Directed } else { Directedness::Undirected });
        Ok(crate::Graph::from_records(&nodes, edges)?.with_directedness(stated.unwrap_or_default()).into())
    }

    pub fn prepare(&self, preparation: Ts<Preparation>) -> Outcome<Study> {
        Ok(Study(study::Study::new(self.0.clone(), &preparation.to_rust()?)?))
    }

    /// Of a matrix, these rows and columns alone, under these names.
    pub fn among(&self, rows: &[u32], names: Vec<String>) -> Outcome<Self> {
        let name_of: foldhash::HashMap<u32, &String> = rows.iter().copied().zip(&names).collect();
        let cells = self.0.ends().iter().enumerate().filter_map(|(cell, [row, column])| {
            Some((*name_of.get(row)?, *name_of.get(column)?, self.0.weights().map(|weights| weights[cell])))
        });
        Ok(crate::Graph::from_records(&names, cells)?.with_directedness(self.0.directedness()).into())
    }

    /// A copy whose nodes have no attribute but the one of this name, if any. `attributes` are of all of its nodes.
    pub fn keeping(&self, attributes: &Attributes, name: Option<String>) -> Self {
        let kept = attributes.0.columns.iter().filter(|column| Some(column.name()) == name.as_deref());
        crate::Graph::clone(&self.0).with_attributes(kept.cloned().collect()).into()
    }
}

/// A prepared graph, and what has been worked out about it.
#[wasm_bindgen]
pub struct Study(pub(super) study::Study);

/// The attributes of a prepared graph's nodes.
#[wasm_bindgen]
pub struct Attributes(study::Attributes);

#[wasm_bindgen]
impl Attributes {
    #[wasm_bindgen(constructor)]
    pub fn new(study: &Study) -> Self {
        Self(study::Attributes::of(study.0.graph()))
    }

    /// Adds the columns of a table of nodes, if it is about this graph, and tells whether it is.
    pub fn join(&mut self, study: &Study, table: &Graph, name: &str) -> bool {
        let found = NodeTable::of_graph(&table.0).attributes_for(study.0.as_read(), study.0.graph());
        found.map(|joined| self.0.add(name, joined)).is_some()
    }
}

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

    pub fn count(&mut self, share: Ts<Share>) -> Outcome<()> {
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
pub fn count_share(starts: Vec<u32>, cells: Vec<u32>, share: Ts<Share>) -> Outcome<Vec<u32>> {
    let csr = Csr::from_rows(Rows { starts, cells });
    Ok(Kernel::choose(&csr).count(&csr, share.to_rust()?, PROGRESS).into_flattened())
}

/// Has the system map this much memory now, rather than page by page in the middle of the first job.
#[wasm_bindgen]
pub fn reserve(bytes: usize) {
    std::hint::black_box(vec![1u8; bytes]);
}

#[wasm_bindgen(js_name = edgeList)]
pub fn edge_list(study: &Study) -> Outcome<Blob> {
    blob_of(|out| graph_file::edge_list(study.0.graph(), out))
}

#[wasm_bindgen]
pub fn graphml(study: &Study, attributes: &Attributes) -> Outcome<Blob> {
    blob_of(|out| graph_file::graphml(study.0.graph(), &attributes.0.columns, out))
}

export! {
    /// Statistics come as numbers, and any other descriptor as its bytes.
    fn describe as describe [study: &Study, id: &str]() -> "Float64Array | Uint8Array" {
        let kind = method::descriptor(id)?;
        let described = (kind.describe)(&study.0, PROGRESS)?;
        Converted(match kind.numbers(&described) {
            Some(numbers) => Float64Array::from(&numbers[..]).into(),
            None => Uint8Array::from(&(kind.to_bytes)(&described)[..]).into(),
        })
    }

    fn traits as traits [graph: &Graph]() -> "Traits" {
        Traits::of(&graph.0)
    }

    fn node_names as nodeNames [graph: &Graph]() -> "string[]" {
        graph.0.names().iter().collect::<Vec<_>>()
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

    fn attribute_list as attributeList [attributes: &Attributes]() -> "AttributeList" {
        attributes.0.list()
    }

    fn coloring as coloring [attributes: &Attributes, name: &str, nodes: &[u32]]() -> "Coloring | undefined" {
        attributes.0.coloring(name, nodes)
    }

    /// `by` is a column: the name, then the features, then the attributes.
    fn node_rows as nodeRows [study: &Study, attributes: &Attributes, by: usize, descending: bool, from: usize, to: usize]() -> "NodeRow[]" {
        study.0.node_rows(&attributes.0.columns, by, descending, from..to, PROGRESS)
    }

    fn node_row as nodeRow [study: &Study, name: &str]() -> "NodeRow" {
        study.0.node_row(study.0.graph().node(name)?, &[], PROGRESS)
    }

    fn features_csv as featuresCsv [study: &Study]() -> "Blob" {
        csv_blob(study.0.node_table(&[], PROGRESS))?
    }

    /// The features, and then the attributes.
    fn nodes_csv as nodesCsv [study: &Study, attributes: &Attributes]() -> "Blob" {
        csv_blob(study.0.node_table(&attributes.0.columns, PROGRESS))?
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
