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

/// A graph as the file has it.
#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    graph: Signed,
    /// Of the numbers alone, so that a name or a group can be edited. The first release wrote none.
    #[serde(default)]
    checksum: Option<u32>,
}

fn checksum(graph: &Signed) -> u32 {
    let counts = [graph.nodes.into(), graph.edges.into(), graph.triangles];
    let mut sum = flate2::Crc::new();
    // Adding 0 makes -0 the same as 0, as some JSON tools do.
    counts
        .iter()
        .chain(graph.vectors.values().flatten())
        .for_each(|number| sum.update(&(number + 0.0).to_le_bytes()));
    sum.sum()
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
            serde_json::to_string(&Line { checksum: Some(checksum(&graph)), graph }).map_err(damaged)?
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
    read_each(input)?.into_iter().collect()
}

/// The same, but a graph whose numbers are damaged fails alone.
pub fn read_each(input: &Input) -> Result<Vec<Result<Signed>>> {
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
        let lines: Vec<Line> = serde_json::from_str(file.graphs.get()).map_err(damaged)?;
        graphs.extend(lines.into_iter().map(checked));
    }
    if graphs.is_empty() { Err(Error::new("the signature file holds no graphs")) } else { Ok(graphs) }
}

fn checked(Line { graph, checksum: written }: Line) -> Result<Signed> {
    if graph.vectors.get("signature").map(Vec::len) != Some(signature::LENGTH) {
        return Err(damaged(format!("{} has no whole signature", graph.name)));
    }
    if written.is_some_and(|written| written != checksum(&graph)) {
        return Err(damaged(format!("the numbers of {} are not those that were written", graph.name)));
    }
    Ok(graph)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the signature file is damaged ({cause})"))
}
