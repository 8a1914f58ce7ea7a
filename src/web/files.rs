//! Files in and out.

use super::blob::{BlobReader, blob_of};
use super::graph::Graph;
use super::{Outcome, PROGRESS, csv_blob};
use crate::export::signature_file;
use crate::graph::pack;
use crate::read::{self, Input, Report, Wish};
use crate::study::Summary;
use crate::{Cell, Error, ErrorKind, Table, method};
use std::collections::BTreeMap;
use std::sync::Arc;
use tsify::Tsify;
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
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Found {
    /// Without a report, it was read as the graph before it.
    Graph {
        name: String,
        group: Option<String>,
        file: String,
        records: usize,
        report: Option<Box<Report>>,
    },
    /// A graph of a signature file.
    Described {
        name: String,
        group: Option<String>,
        summary: Option<Summary>,
        columns: Vec<(String, String)>,
        #[tsify(type = "Record<string, number[]>")]
        descriptors: BTreeMap<&'static str, Vec<f64>>,
    },
    PassedOver {
        name: String,
        message: String,
        /// It is a table about nodes, and no edge list took it.
        is_about_nodes: bool,
    },
    Failed {
        name: String,
        message: String,
    },
}

#[wasm_bindgen(js_name = readFiles)]
pub fn read_files(
    paths: Vec<String>,
    #[wasm_bindgen(unchecked_param_type = "(Blob | Uint8Array)[]")] blobs: Vec<JsValue>,
    wishes: &Wishes,
    sink: &Sink,
) -> Outcome<()> {
    let emit =
        |found: Found, graph| sink.call(JsValue::NULL, super::to_js(&found).unwrap_or_default(), graph);
    let input = |(path, blob): (String, JsValue)| {
        let reader = BlobReader::new(&blob);
        Input { path, size: reader.size, open: Box::new(move || Ok(Box::new(reader.clone()))) }
    };
    let inputs: Vec<Input> = paths.into_iter().zip(blobs).map(input).collect();
    if let Some(file) = inputs.first().filter(|file| signature_file::is_one(file)) {
        let kinds = method::descriptors();
        for (place, graph) in (1..).zip(signature_file::read(file)?) {
            let failed = |error: Error| Found::Failed {
                name: format!("{}, graph {place}", file.path),
                message: error.to_string(),
            };
            let described = |(member, group): signature_file::Entry| {
                let descriptors =
                    kinds.iter().filter_map(|kind| Some((kind.info.id, member.numbers(kind)?))).collect();
                Found::Described {
                    name: member.name,
                    group,
                    summary: member.summary,
                    columns: member.facts,
                    descriptors,
                }
            };
            emit(graph.map_or_else(failed, described), None);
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
        read::Outcome::Graph(found) => {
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
        read::Outcome::PassedOver { name, reason } => {
            emit(Found::PassedOver { name, is_about_nodes: reason == read::NODE_DATA, message: reason }, None)
        }
        read::Outcome::Failed { name, error } => {
            emit(Found::Failed { name, message: error.to_string() }, None)
        }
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

    pub fn read(blob: &Blob) -> Outcome<Self> {
        Ok(Self(pack::read(BlobReader::new(blob), blob.size() as u64)?.into_iter().map(Arc::new).collect()))
    }

    pub fn add(&mut self, graph: &Graph) {
        self.0.push(graph.0.clone());
    }

    pub fn get(&self, index: usize) -> Outcome<Graph> {
        Ok(Graph(self.0.get(index).ok_or_else(|| Error::from(ErrorKind::DamagedStoredGraph))?.clone()))
    }

    pub fn blob(&self) -> Outcome<Blob> {
        blob_of(|out| pack::write(self.0.iter().map(|graph| &**graph), out))
    }
}

#[derive(serde::Deserialize, Tsify)]
pub struct Rows(#[tsify(type = "(string | number | undefined)[][]")] Vec<Vec<Cell<'static>>>);

export! {
    fn csv as csv [header: Vec<String>](rows: Rows) -> "Blob" {
        csv_blob(Table::new(header, rows.0))?
    }

    fn is_signature_file as isSignatureFile [path: &str, bytes: &[u8]]() -> "boolean" {
        signature_file::is_one(&Input::from_bytes(path, bytes))
    }

    /// Which of these paths must be read together.
    fn bundles as bundles [paths: Vec<String>]() -> "number[][]" {
        read::bundles(&paths)
    }
}
