//! The signature file: names, sizes and each method's vector, and nothing about any node or edge.

use crate::compare::method::METHODS;
use crate::read::Input;
use crate::{Error, Result, signature};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{BufReader, Read, Write};
use tsify::Tsify;

const FORMAT: &str = "netsimile-signatures";
const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Signed {
    pub name: String,
    #[serde(default)]
    pub group: Option<String>,
    pub nodes: u32,
    pub edges: u32,
    pub triangles: f64,
    /// How the graph was prepared before its vectors were taken.
    #[serde(default)]
    pub steps: Vec<String>,
    /// By embedding id. `signature` is always there.
    pub vectors: BTreeMap<String, Vec<f64>>,
}

#[derive(Deserialize)]
struct Contents<G> {
    version: u32,
    graphs: G,
}

/// One graph a line. Vectors that would reveal edges are left out.
pub fn write(graphs: &[Signed], out: &mut dyn Write) -> Result<()> {
    let harmless =
        |id: &str| METHODS.iter().any(|method| method.embedding.id == id && !method.embedding.reveals_edges);
    write!(out, r#"{{"format":"{FORMAT}","version":{VERSION},"graphs":["#)?;
    for (index, graph) in graphs.iter().enumerate() {
        let mut graph = graph.clone();
        graph.vectors.retain(|id, vector| harmless(id) && !vector.is_empty());
        write!(
            out,
            "{}\n{}",
            if index > 0 { "," } else { "" },
            serde_json::to_string(&graph).map_err(damaged)?
        )?;
    }
    Ok(writeln!(out, "\n]}}")?)
}

/// Whether the file begins as a signature file does. A file that cannot be opened is the reader's to report.
pub fn is_one(input: &Input) -> bool {
    let mut head = Vec::with_capacity(128);
    let _ = (input.open)().and_then(|file| file.take(128).read_to_end(&mut head));
    head.trim_ascii_start().starts_with(b"{") && memchr::memmem::find(&head, FORMAT.as_bytes()).is_some()
}

/// The graphs of a signature file, or of several that were joined end to end.
pub fn read(input: &Input) -> Result<Vec<Signed>> {
    let mut bytes = Vec::new();
    BufReader::new((input.open)()?).read_to_end(&mut bytes)?;
    let mut graphs = Vec::new();
    for file in
        serde_json::Deserializer::from_slice(&bytes).into_iter::<Contents<&serde_json::value::RawValue>>()
    {
        let file = file.map_err(damaged)?;
        if file.version > VERSION {
            return Err(Error::new("this signature file is from a newer NetSimile; update to open it"));
        }
        graphs.append(&mut serde_json::from_str::<Vec<Signed>>(file.graphs.get()).map_err(damaged)?);
    }
    match graphs.iter().find(|graph| graph.vectors.get("signature").map(Vec::len) != Some(signature::LENGTH))
    {
        Some(graph) => Err(damaged(format!("{} has no whole signature", graph.name))),
        None if graphs.is_empty() => Err(Error::new("the signature file holds no graphs")),
        None => Ok(graphs),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the signature file is damaged ({cause})"))
}
