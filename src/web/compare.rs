//! Comparing graphs. Groups are numbers, with −1 for none.

use super::PROGRESS;
use super::graph::{Graph, Study};
use crate::compare::assess::GraphSize;
use crate::compare::fit::{self, ModelFit};
use crate::compare::linkage::{self, Merge};
use crate::compare::pair::{self, Scale};
use crate::compare::windows::{self, TimeWindow};
use crate::compare::{self, Choice, histogram, neighbors, overlap, sweep};
use crate::work::QUIET;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// So that the page gives the same result each time.
const SEED: u32 = 1;

#[wasm_bindgen]
pub struct Collection(compare::Collection);

#[wasm_bindgen]
impl Collection {
    #[wasm_bindgen(constructor)]
    pub fn new(choice: Ts<Choice>, values: &[f64], lengths: &[u32]) -> Result<Self, JsError> {
        Ok(Self(compare::Collection::new(&choice.to_rust()?, split(values, lengths))?))
    }
}

fn split(mut values: &[f64], lengths: &[u32]) -> Vec<Vec<f64>> {
    lengths.iter().map(|&length| values.split_off(..length as usize).unwrap_or_default().to_vec()).collect()
}

fn optional(groups: &[i32]) -> Vec<Option<u32>> {
    groups.iter().map(|&group| group.try_into().ok()).collect()
}

/// A graph cut into time windows.
#[wasm_bindgen]
pub struct Windows(Vec<(TimeWindow, Option<crate::graph::Graph>)>);

#[wasm_bindgen]
impl Windows {
    #[wasm_bindgen(constructor)]
    pub fn new(graph: &Graph, width: f64) -> Result<Self, JsError> {
        Ok(Self(windows::windows(&graph.0, width)?))
    }

    pub fn take(&mut self, index: usize) -> Option<Graph> {
        Some(self.0.get_mut(index)?.1.take()?.into())
    }
}

#[wasm_bindgen(js_name = nameKeys)]
pub fn name_keys(study: &Study) -> Vec<f64> {
    overlap::name_keys(study.0.graph())
}

#[wasm_bindgen(js_name = distancesCsv)]
pub fn distances_csv(graphs: &Collection, names: Vec<String>) -> Result<web_sys::Blob, JsError> {
    super::blob::blob_of(|out| crate::export::tables::distances(&graphs.0, &names, out))
}

#[derive(Deserialize, Tsify)]
pub struct Merges(Vec<Merge>);

#[derive(Deserialize, Tsify)]
pub struct Scales(Vec<Scale>);

#[derive(Deserialize, Tsify)]
pub struct ModelFits(Vec<ModelFit>);

#[derive(Deserialize, Tsify)]
pub struct GraphSizes(Vec<GraphSize>);

export! {
    fn distance as distance [graphs: &Collection, a: usize, b: usize]() -> "number | undefined" {
        graphs.0.distance(a, b)
    }

    fn overview as overview [graphs: &Collection]() -> "Overview" {
        graphs.0.overview(PROGRESS)
    }

    fn dendrogram as dendrogram [graphs: &Collection, most: usize]() -> "Dendrogram" {
        graphs.0.dendrogram(most, PROGRESS)
    }

    fn cut as cut [height: f64](merges: Merges) -> "number[]" {
        linkage::cut(&merges.0, height)
    }

    fn neighbors as neighbors [graphs: &Collection]() -> "Neighborhood[]" {
        graphs.0.neighbors(neighbors::DEFAULT_COUNT, PROGRESS)
    }

    fn explain_graphs as explainGraphs [graphs: &Collection, a: usize, b: usize, name_a: &str, name_b: &str]() -> "Explanation | undefined" {
        graphs.0.explain(a, b, [name_a, name_b])
    }

    fn place as place [graphs: &Collection, distance: f64]() -> "Place | undefined" {
        graphs.0.place(distance, PROGRESS)
    }

    fn label as label [graphs: &Collection, groups: &[i32]]() -> "Labelling" {
        graphs.0.label(&optional(groups), PROGRESS)
    }

    fn permanova as permanova [graphs: &Collection, groups: &[i32]]() -> "Permanova" {
        graphs.0.permanova(&optional(groups), SEED, PROGRESS)?
    }

    fn timeline as timeline [graphs: &Collection, partial: &[u8]]() -> "Timeline" {
        graphs.0.timeline(&partial.iter().map(|&flag| flag != 0).collect::<Vec<_>>(), SEED, PROGRESS)
    }

    fn assess as assess [graphs: &Collection, groups: &[i32]](sizes: GraphSizes) -> "Assessment" {
        graphs.0.assess(&sizes.0, &optional(groups), PROGRESS)
    }

    fn node_overlap as nodeOverlap [graphs: &Collection, groups: &[i32], keys: &[f64], lengths: &[u32]]() -> "GroupOverlap[]" {
        graphs.0.node_overlap(&split(keys, lengths), &optional(groups))
    }

    fn share_names as shareNames [keys: &[f64], lengths: &[u32]]() -> "boolean" {
        overlap::shared_names(&split(keys, lengths))
    }

    fn histograms as histograms [study: &Study]() -> "Histogram[]" {
        histogram::histograms(&[study.0.features(PROGRESS)])
    }

    fn distributions as distributions [a: &Study, b: &Study]() -> "[Histogram[], HypothesisTests]" {
        let [a, b] = [a, b].map(|study| study.0.features(PROGRESS));
        (histogram::histograms(&[a, b]), pair::hypothesis_tests(a, b))
    }

    fn changes as changes [a: &Study, b: &Study, weighted: bool, limit: usize]() -> "Changes" {
        a.0.changes(&b.0, weighted, limit)
    }

    fn scale as scale [study: &Study](choice: Choice) -> "Scale" {
        pair::scale(&study.0.subject(QUIET), &choice, SEED, PROGRESS)?
    }

    /// Completes "The two graphs are …".
    fn verdict as verdict [distance: f64](scales: Scales) -> "string | undefined" {
        pair::verdict(distance, &scales.0)
    }

    fn fit_model as fitModel [study: &Study, model: &str](choice: Choice) -> "ModelFit" {
        fit::fit_model(&fit::Target::of(&study.0.subject(QUIET), &choice, QUIET)?, model, SEED, PROGRESS)?
    }

    fn rank_models as rankModels [name: &str](models: ModelFits) -> "Fit" {
        fit::rank(models.0, name)
    }

    fn against_rewirings as againstRewirings [study: &Study]() -> "DegreeEffect" {
        fit::against_rewirings(&study.0.subject(QUIET), SEED, PROGRESS)
    }

    fn densities as densities []() -> "number[]" {
        sweep::DENSITIES.to_vec()
    }

    fn suggested_width as suggestedWidth [graph: &Graph]() -> "number | undefined" {
        windows::suggested_width(&graph.0)
    }

    fn list_windows as listWindows [windows: &Windows]() -> "TimeWindow[]" {
        windows.0.iter().map(|(window, _)| window).collect::<Vec<_>>()
    }
}
