//! The signature file: names, sizes and each method's numbers, and nothing about any node or edge.

use crate::dataset::{Dataset, Member};
use crate::read::Input;
use crate::study::Summary;
use crate::{Error, Result, method, signature, words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{BufReader, Read, Write};

const FORMAT: &str = "netsimile-signatures";
const VERSION: u32 = 1;

/// A graph as the file has it.
#[derive(Serialize, Deserialize)]
struct Line {
    name: String,
    #[serde(default)]
    group: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    columns: BTreeMap<String, String>,
    nodes: u32,
    edges: u32,
    triangles: f64,
    /// How the graph was prepared, in phrases, since people read this file too.
    #[serde(default)]
    steps: Vec<String>,
    /// By the id of the descriptor. `signature` is always there.
    vectors: BTreeMap<String, Vec<f64>>,
    /// Of the numbers alone, so that a name or a group can be edited. The first release wrote none.
    #[serde(default)]
    checksum: Option<u32>,
}

/// A graph of the file, and its group.
pub type Entry = (Member, Option<String>);

fn checksum(graph: &Line) -> u32 {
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

/// One graph a line. Descriptors that would reveal nodes or edges are left out.
pub fn write(graphs: &Dataset, out: &mut dyn Write) -> Result<()> {
    write!(out, r#"{{"format":"{FORMAT}","version":{VERSION},"graphs":["#)?;
    let (kinds, mut separator) = (method::descriptors(), "");
    for (graph, member) in graphs.members().iter().enumerate() {
        let Some(Summary { nodes, edges, triangles, ref steps, .. }) = member.summary else { continue };
        let mut line = Line {
            name: member.name.clone(),
            group: graphs.groups().and_then(|groups| groups.text(graph)).map(String::from),
            columns: BTreeMap::new(),
            nodes,
            edges,
            triangles,
            steps: steps.iter().map(ToString::to_string).collect(),
            vectors: kinds
                .iter()
                .filter_map(|kind| Some((kind.info.id.into(), member.numbers(kind)?)))
                .collect(),
            checksum: None,
        };
        for column in graphs.columns() {
            let value = column.values.text(graph).map(String::from);
            let blank = column.blanks.binary_search(&graph).ok().map(|_| String::new());
            line.columns.extend(value.or(blank).map(|value| (column.name().into(), value)));
        }
        line.checksum = Some(checksum(&line));
        write!(out, "{separator}\n{}", serde_json::to_string(&line).map_err(damaged)?)?;
        separator = ",";
    }
    Ok(writeln!(out, "\n]}}")?)
}

/// Whether the file begins as a signature file does. A file that cannot be opened is the reader's to report.
pub fn is_one(input: &Input) -> bool {
    let mut head = Vec::with_capacity(128);
    let _ = (input.open)().and_then(|file| file.take(128).read_to_end(&mut head));
    head.trim_ascii_start().starts_with(b"{") && memchr::memmem::find(&head, FORMAT.as_bytes()).is_some()
}

/// The graphs of a signature file, or of several that were joined end to end. One whose numbers are damaged fails alone.
pub fn read(input: &Input) -> Result<Vec<Result<Entry>>> {
    let mut bytes = Vec::new();
    BufReader::new((input.open)()?).read_to_end(&mut bytes)?;
    let mut graphs = Vec::new();
    for file in
        serde_json::Deserializer::from_slice(&bytes).into_iter::<Contents<&serde_json::value::RawValue>>()
    {
        let file = file.map_err(damaged)?;
        if file.version > VERSION {
            return Err(Error::in_file("this signature file is from a newer NetSimile; update to open it"));
        }
        let lines: Vec<Line> = serde_json::from_str(file.graphs.get()).map_err(damaged)?;
        graphs.extend(lines.into_iter().map(checked));
    }
    if graphs.is_empty() { Err(Error::in_file("the signature file holds no graphs")) } else { Ok(graphs) }
}

fn checked(line: Line) -> Result<Entry> {
    if line.vectors.get(method::SIGNATURE.info.id).map(Vec::len) != Some(signature::LENGTH) {
        return Err(damaged(format!("{} has no whole signature", line.name)));
    }
    if line.checksum.is_some_and(|written| written != checksum(&line)) {
        return Err(damaged(format!("the numbers of {} are not those that were written", line.name)));
    }
    let Line { name, group, columns, nodes, edges, triangles, steps, vectors, .. } = line;
    let steps = steps.iter().map(|phrase| words::steps::from_phrase(phrase)).collect();
    let mut member =
        Member::new(name, Some(Summary { nodes, edges, triangles, steps, ..Summary::default() }));
    member.facts = columns.into_iter().collect();
    for kind in method::descriptors().into_iter().filter(|kind| kind.is_shareable()) {
        vectors.get(kind.info.id).into_iter().for_each(|numbers| member.set(kind, kind.of_numbers(numbers)));
    }
    Ok((member, group))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::in_file(format!("the signature file is damaged ({cause})"))
}
