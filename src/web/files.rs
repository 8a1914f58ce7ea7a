//! Files in and out.

use super::PROGRESS;
use super::blob::{BlobReader, blob_of};
use super::graph::Graph;
use crate::export::signature_file::{self, Signed};
use crate::export::{Cell, Table, tables};
use crate::graph::pack;
use crate::read::{self, Input, Outcome, Report, Wish};
use std::sync::Arc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "(found: Found, graph?: Graph) => void")]
    pub type Sink;

    #[wasm_bindgen(method, js_name = call)]
    fn call(sink: &Sink, this: JsValue, found: JsValue, graph: Option<Graph>);

    #[wasm_bindgen(typescript_type = "(file: string, size: number) => Wish")]
    pub type Wishes;

    #[wasm_bindgen(method, js_name = call)]
    fn call(wishes: &Wishes, this: JsValue, file: &str, size: f64) -> JsValue;
}

/// One thing that a file held.
#[derive(serde::Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Found {
    /// Without a report, it was read as the graph before it.
    Graph {
        name: String,
        group: Option<String>,
        file: String,
        records: usize,
        report: Option<Box<Report>>,
    },
    Signed {
        graph: Signed,
    },
    PassedOver {
        name: String,
        message: String,
    },
    Failed {
        name: String,
        message: String,
    },
}

#[wasm_bindgen(js_name = readFiles)]
pub fn read_files(paths: Vec<String>, blobs: Vec<Blob>, wishes: &Wishes, sink: &Sink) -> Result<(), JsError> {
    let emit =
        |found: Found, graph| sink.call(JsValue::NULL, super::to_js(&found).unwrap_or_default(), graph);
    let input = |(path, blob): (String, Blob)| {
        let reader = BlobReader::new(&blob);
        Input { path, size: reader.size, open: Box::new(move || Ok(Box::new(reader.clone()))) }
    };
    let inputs: Vec<Input> = paths.into_iter().zip(blobs).map(input).collect();
    if let Some(file) = inputs.first().filter(|file| signature_file::is_one(file)) {
        for (place, graph) in (1..).zip(signature_file::read_each(file)?) {
            let failed = |error: crate::Error| Found::Failed {
                name: format!("{}, graph {place}", file.path),
                message: error.to_string(),
            };
            emit(graph.map_or_else(failed, |graph| Found::Signed { graph }), None);
        }
        return Ok(());
    }
    let mut last_report: Option<Arc<Report>> = None;
    let refused = std::cell::Cell::new(None);
    let wish = |file: &str, size: u64| {
        let wish = serde_wasm_bindgen::from_value(wishes.call(JsValue::NULL, file, size as f64));
        wish.map_err(|error| refused.set(Some(error))).unwrap_or(Wish::Skip)
    };
    read::read_each(&inputs, &wish, PROGRESS, &mut |outcome| match outcome {
        Outcome::Graph(found) => {
            let is_new = !last_report
                .replace(found.report.clone())
                .is_some_and(|last| Arc::ptr_eq(&last, &found.report));
            let report = is_new.then(|| Box::new(Report::clone(&found.report)));
            let records = found.graph.ends().len();
            emit(
                Found::Graph { name: found.name, group: found.group, file: found.file, records, report },
                Some(found.graph.into()),
            );
        }
        Outcome::PassedOver { name, reason } => emit(Found::PassedOver { name, message: reason }, None),
        Outcome::Failed { name, error } => emit(Found::Failed { name, message: error.to_string() }, None),
    });
    refused.take().map_or(Ok(()), |error| Err(error.into()))
}

/// Graphs on their way into one pack.
#[wasm_bindgen]
#[derive(Default)]
pub struct Pack(Vec<Arc<crate::graph::Graph>>);

#[wasm_bindgen]
impl Pack {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn read(blob: &Blob) -> Result<Self, JsError> {
        Ok(Self(pack::read(BlobReader::new(blob), blob.size() as u64)?.into_iter().map(Arc::new).collect()))
    }

    pub fn add(&mut self, graph: &Graph) {
        self.0.push(graph.0.clone());
    }

    pub fn get(&self, index: usize) -> Result<Graph, JsError> {
        Ok(Graph(
            self.0
                .get(index)
                .ok_or_else(|| JsError::new("the stored graph is missing; add its file again"))?
                .clone(),
        ))
    }

    pub fn blob(&self) -> Result<Blob, JsError> {
        blob_of(|out| pack::write(self.0.iter().map(|graph| &**graph), out))
    }
}

#[derive(serde::Deserialize, Tsify)]
pub struct SignedGraphs(Vec<Signed>);

#[derive(serde::Deserialize, Tsify)]
pub struct Rows(#[tsify(type = "(string | number | undefined)[][]")] Vec<Vec<Cell<'static>>>);

#[wasm_bindgen(js_name = signaturesCsv)]
pub fn signatures_csv(graphs: Ts<SignedGraphs>) -> Result<Blob, JsError> {
    let graphs = graphs.to_rust()?.0;
    blob_of(|out| tables::signatures(&graphs, out))
}

#[wasm_bindgen(js_name = signatureFile)]
pub fn write_signature_file(graphs: Ts<SignedGraphs>) -> Result<Blob, JsError> {
    let graphs = graphs.to_rust()?.0;
    blob_of(|out| signature_file::write(&graphs, out))
}

/// The first row is the header.
#[wasm_bindgen]
pub fn csv(rows: Ts<Rows>) -> Result<Blob, JsError> {
    let mut rows = rows.to_rust()?.0.into_iter();
    blob_of(|out| {
        let mut table = Table::new(out, rows.next().unwrap_or_default())?;
        rows.try_for_each(|row| table.row(row))?;
        table.finish()
    })
}

export! {
    /// Which of these paths must be read together.
    fn bundles as bundles [paths: Vec<String>]() -> "number[][]" {
        read::bundles(&paths)
    }

    fn distinct_names as distinctNames [names: Vec<String>, files: Vec<String>]() -> "string[]" {
        read::distinct_names(&names, &files)
    }

    fn groups_above as groupsAbove [group: &str, files: Vec<String>]() -> "string[] | undefined" {
        read::groups_above(group, &files)
    }
}
