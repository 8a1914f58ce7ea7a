//! Many graphs, put together from what several workers found out about each.

use super::blob::{BlobReader, blob_of};
use super::graph::{Graph, Study};
use super::groups::GivenColumns;
use super::{Outcome, PROGRESS, csv_blob};
use crate::analysis::suggest::{self, Circumstances};
use crate::analysis::timeline;
use crate::dataset::{Member, join};
use crate::export::signature_file;
use crate::graph::Step;
use crate::study::Summary;
use crate::words::paragraph::Done;
use crate::{DistanceTable, Error, ErrorKind, Method, method, read, words};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::io::{BufReader, Read};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A method's id, or none for the default, with values for its parameters.
#[derive(Deserialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct MethodChoice {
    #[tsify(optional)]
    id: Option<String>,
    parameters: BTreeMap<String, f64>,
}

impl MethodChoice {
    pub fn method(&self) -> crate::Result<Method> {
        let method = self.id.as_deref().map(Method::named).transpose()?.unwrap_or_default();
        self.parameters.iter().try_fold(method, |method, (key, &value)| method.with(key, value))
    }
}

#[derive(Deserialize, Tsify)]
pub struct MethodChoices(Vec<MethodChoice>);

#[derive(Deserialize, Tsify)]
pub struct Steps(Vec<Step>);

/// By the places of the few graphs that have any.
#[derive(Deserialize, Tsify)]
pub struct StepsByGraph(Vec<(usize, Vec<Step>)>);

#[derive(Deserialize, Tsify)]
pub struct ProblemsByGraph(Vec<(usize, String)>);

#[wasm_bindgen]
pub struct Dataset(pub(super) crate::Dataset);

#[wasm_bindgen]
impl Dataset {
    /// An empty group is none. `sizes` has each graph's nodes, edges and triangles, or NaN where they are not known.
    #[wasm_bindgen(constructor)]
    pub fn new(
        names: Vec<String>,
        groups: Vec<String>,
        sizes: &[f64],
        steps: Ts<StepsByGraph>,
    ) -> Outcome<Self> {
        let mut steps: BTreeMap<usize, Vec<Step>> = steps.to_rust()?.0.into_iter().collect();
        let members = names.into_iter().zip(sizes.as_chunks().0).enumerate().map(
            |(graph, (name, &[nodes, edges, triangles]))| {
                let steps = steps.remove(&graph).unwrap_or_default();
                let summary = Summary {
                    nodes: nodes as u32,
                    edges: edges as u32,
                    triangles,
                    steps,
                    ..Summary::default()
                };
                Member::new(name, (!nodes.is_nan()).then_some(summary))
            },
        );
        Ok(Self(crate::Dataset::of(members.collect(), &groups.into_iter().map(Some).collect::<Vec<_>>())))
    }

    /// `by` names the column that gives the groups.
    #[wasm_bindgen(js_name = setColumns)]
    pub fn set_columns(&mut self, columns: Ts<GivenColumns>, by: Option<String>) -> Outcome<()> {
        columns.to_rust()?.0.iter().for_each(|column| self.0.add_variable(column.variable()));
        Ok(by.iter().try_for_each(|by| self.0.group_by(by).map(drop))?)
    }

    /// A graph with its edges, which is described when a method needs it.
    pub fn add(&mut self, name: String, study: Study) {
        self.0.push(Member::with_edges(name, study.0));
    }

    /// The descriptors of one kind, end to end. A graph that has none has a length of 0, and perhaps a problem.
    pub fn describe(
        &mut self,
        id: &str,
        #[wasm_bindgen(unchecked_param_type = "Blob | Uint8Array")] bytes: &JsValue,
        lengths: &[u32],
        problems: Ts<ProblemsByGraph>,
    ) -> Outcome<()> {
        let (kind, members) = (method::descriptor(id)?, self.0.members_mut());
        let (mut input, mut one) = (BufReader::with_capacity(1 << 16, BlobReader::new(bytes)), Vec::new());
        for (member, &length) in members.iter_mut().zip(lengths).filter(|(_, length)| **length > 0) {
            one.resize(length as usize, 0);
            input.read_exact(&mut one).map_err(Error::from)?;
            member.set(kind, (kind.from_bytes)(&one));
        }
        for (graph, message) in problems.to_rust()?.0 {
            members
                .get_mut(graph)
                .into_iter()
                .for_each(|member| member.set(kind, Err(Error::worded(ErrorKind::NotDescribed, &message))));
        }
        Ok(())
    }
}

#[wasm_bindgen]
pub struct Comparison(pub(super) crate::Comparison);

#[wasm_bindgen]
impl Comparison {
    #[wasm_bindgen(js_name = byMethod)]
    pub fn by_method(graphs: &Dataset, choice: Ts<MethodChoice>) -> Outcome<Self> {
        Ok(Self(graphs.0.compare(&choice.to_rust()?.method()?, PROGRESS)?))
    }

    /// `rows` has each graph's row of the table, or −1.
    #[wasm_bindgen(js_name = byTable)]
    pub fn by_table(graphs: &Dataset, table: &Graph, label: &str, rows: &[i32]) -> Outcome<Self> {
        let rows = rows.iter().map(|&row| row.try_into().ok()).collect();
        Ok(Self(graphs.0.compare_by_rows(&DistanceTable::of_matrix(label, &table.0)?, rows)?))
    }
}

#[wasm_bindgen(js_name = signatureFile)]
pub fn write_signature_file(graphs: &Dataset) -> Outcome<web_sys::Blob> {
    blob_of(|out| signature_file::write(&graphs.0, out))
}

export! {
    fn signatures_csv as signaturesCsv [graphs: &Dataset]() -> "Blob" {
        csv_blob(graphs.0.signature_table())?
    }

    fn shares_names as sharesNames [graphs: &Dataset]() -> "boolean" {
        graphs.0.shares_names()
    }

    fn suggestions as suggestions [](choice: MethodChoice, graphs: Circumstances) -> "Suggestion[]" {
        suggest::suggestions(&choice.method()?, &graphs)
    }

    fn contenders as contenders [](graphs: Circumstances) -> "string[]" {
        suggest::contenders(&suggest::Has::among(graphs.traits.into_iter()), graphs.share_names)
    }

    fn paragraph as paragraph [graphs: &Dataset](choices: MethodChoices, done: Done) -> "string" {
        let methods: crate::Result<Vec<Method>> = choices.0.iter().map(MethodChoice::method).collect();
        words::paragraph::of_graphs(&graphs.0, &methods?, &done)
    }

    /// Of one graph, with its counts of ties.
    fn step_phrases as stepPhrases [](steps: Steps) -> "string[]" {
        steps.0.iter().map(Step::to_string).collect::<Vec<_>>()
    }

    /// Of many graphs, each once.
    fn step_tally as stepTally [](steps: Steps) -> "[phrase: string, count: number][]" {
        words::steps::tally(&steps.0)
    }

    fn steps_of_phrases as stepsOfPhrases [phrases: Vec<String>]() -> "Step[]" {
        phrases.iter().map(|phrase| words::steps::from_phrase(phrase)).collect::<Vec<_>>()
    }

    /// An empty group is none.
    fn keep_apart as keepApart [names: Vec<String>, groups: Vec<String>, files: Vec<String>]() -> "[names: string[], groups: (string | undefined)[]]" {
        let (mut names, mut groups) = (names, groups.into_iter().map(|group| (!group.is_empty()).then_some(group)).collect());
        read::keep_apart(&mut names, &mut groups, &files);
        (names, groups)
    }

    fn order_by_name as orderByName [names: Vec<String>]() -> "number[]" {
        timeline::naming::by_name(&names)
    }

    fn rows_of_names as rowsOfNames [rows: Vec<String>, names: Vec<String>]() -> "(number | undefined)[]" {
        join::rows_of(rows.iter().map(|row| Some(row.into())), names.iter().map(String::as_str))
    }

    fn is_surely_distances as isSurelyDistances [path: &str, matrix: &Graph, graphs: Vec<String>]() -> "boolean" {
        join::is_surely_distances(path, &matrix.0, &graphs)
    }
}
