//! A graph as a file that other programs read, and that reads back here as the same graph.

use crate::graph::{Column, ColumnKind, Directedness, Graph, Node, SIDE_ATTRIBUTE};
use crate::read::own;
use crate::{Cell, Result, Table};
use std::borrow::Cow;
use std::io::{BufWriter, Write};

const BUFFER: usize = 1 << 18;

fn isolated(graph: &Graph) -> impl Iterator<Item = Node> {
    let mut named = vec![false; graph.node_count()];
    graph.ends().as_flattened().iter().for_each(|&end| named[end as usize] = true);
    (0..graph.node_count() as Node).filter(move |&node| !named[node as usize])
}

/// `u v` lines and nothing else, in which a self-loop names an isolated node.
pub fn pairs(graph: &Graph, out: &mut dyn Write) -> Result<()> {
    let (names, mut out) = (graph.names(), BufWriter::with_capacity(BUFFER, out));
    for [source, target] in graph.ends().iter().copied().chain(isolated(graph).map(|node| [node; 2])) {
        writeln!(out, "{} {}", names.get(source), names.get(target))?;
    }
    Ok(out.flush()?)
}

/// `u v` lines where that says everything, and otherwise CSV with a header.
pub fn edge_list(graph: &Graph, out: &mut dyn Write) -> Result<()> {
    if !fits_in_pairs(graph) {
        return table(graph, out);
    } else if graph.directedness() == Directedness::Undirected {
        writeln!(out, "# Undirected graph")?;
    }
    pairs(graph, out)
}

fn fits_in_pairs(graph: &Graph) -> bool {
    let is_number =
        |name: Cow<str>| (1..10).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_digit());
    // Two rows could be a matrix, and a first row that counts the others could be a line of sizes.
    let others = graph.ends().len().saturating_sub(1);
    let could_count = || {
        graph.names().get(graph.ends()[0][1]).parse().is_ok_and(|count| [others, others / 2].contains(&count))
    };
    graph.directedness() != Directedness::Directed
        && (graph.weights(), graph.times(), graph.sides()) == (None, None, None)
        && others > 1
        && !could_count()
        && graph.names().iter().all(is_number)
        && isolated(graph).next().is_none()
}

/// An isolated node has a row with no target.
fn table(graph: &Graph, out: &mut dyn Write) -> Result<()> {
    let values = [("weight", graph.weights()), ("time", graph.times())];
    let values: Vec<(&str, &[f64])> =
        values.into_iter().filter_map(|(name, values)| Some((name, values?))).collect();
    let kind = match graph.directedness() {
        Directedness::Directed => Some("Directed"),
        Directedness::Undirected => Some("Undirected"),
        Directedness::Unstated => None,
    };
    let header = (["source", "target"].into_iter().chain(values.iter().map(|column| column.0)))
        .chain(kind.map(|_| "type"))
        .chain(graph.sides().into_iter().flat_map(|_| ["source_side", "target_side"]));
    // The reader trims a cell, and takes off the apostrophe that the table puts before what could be a formula.
    let name = |node: Node| {
        let name = graph.names().get(node);
        let is_barred = |at: usize, letter: char| {
            letter == '\r' || (letter.is_ascii_whitespace() && at + 1 == name.len())
        };
        let escaped = own::escape(&name, &is_barred);
        if escaped.starts_with(|first: char| first == '\'' || first.is_ascii_whitespace()) {
            format!("'{escaped}")
        } else {
            escaped.into_owned()
        }
    };
    let rows =
        graph.ends().iter().map(|ends| ends.map(Some)).chain(isolated(graph).map(|node| [Some(node), None]));
    let rows = rows.enumerate().map(|(record, ends)| {
        let side = move |sides: &[bool]| {
            ends.map(|end| Cell::from(end.map(|node| 1 + u32::from(sides[node as usize]))))
        };
        (ends.into_iter().map(|end| Cell::from(end.map(&name))))
            .chain(values.iter().map(move |(_, values)| values.get(record).copied().into()))
            .chain(kind.map(Cell::from))
            .chain(graph.sides().into_iter().flat_map(side))
            .chain([Cell::Empty])
    });
    Table::new(header.chain([own::MARK]), rows).write_csv(out)
}

/// `attributes` are the graph's own, or those with others from tables of nodes.
pub fn graphml(graph: &Graph, attributes: &[Column], out: &mut dyn Write) -> Result<()> {
    // Other programs would take an undirected edge that is listed both ways for two.
    let halved = (graph.directedness() != Directedness::Directed && graph.has_reciprocal_pair())
        .then(|| graph.without_mirror_images());
    let (graph, is_reciprocal) = match &halved {
        Some(Some(half)) => (half, false),
        halved => (graph, halved.is_some()),
    };
    let (direction, mark) = match graph.directedness() {
        Directedness::Directed => ("directed", "yes"),
        Directedness::Undirected => ("undirected", "yes"),
        Directedness::Unstated => (if is_reciprocal { "directed" } else { "undirected" }, own::UNSTATED),
    };

    let mut out = BufWriter::with_capacity(BUFFER, out);
    let id = |node: Node| attribute_value(&graph.names().get(node));
    let columns = [("weight", graph.weights()), ("time", graph.times())];
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    writeln!(out, r#"<key id="netsimile" for="graph" attr.name="{}" attr.type="string"/>"#, own::ATTRIBUTE)?;
    for (name, _) in columns.iter().filter(|(_, values)| values.is_some()) {
        writeln!(out, r#"<key id="{name}" for="edge" attr.name="{name}" attr.type="double"/>"#)?;
    }
    if graph.sides().is_some() {
        writeln!(out, r#"<key id="bipartite" for="node" attr.name="bipartite" attr.type="int"/>"#)?;
    }
    let attributes =
        attributes.iter().filter(|column| graph.sides().is_none() || column.name() != SIDE_ATTRIBUTE);
    for (key, column) in attributes.clone().enumerate() {
        let kind = match column.kind() {
            ColumnKind::Whole => "long",
            ColumnKind::Real => "double",
            ColumnKind::Flag => "boolean",
            ColumnKind::Text => "string",
        };
        let name = attribute_value(column.name());
        writeln!(out, r#"<key id="d{key}" for="node" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    writeln!(out, "<graph edgedefault=\"{direction}\">\n<data key=\"netsimile\">{mark}</data>")?;
    for node in 0..graph.node_count() {
        let side =
            graph.sides().map(|sides| format!(r#"<data key="bipartite">{}</data>"#, u8::from(sides[node])));
        write!(out, r#"<node id="{}">{}"#, id(node as Node), side.unwrap_or_default())?;
        for (key, column) in attributes.clone().enumerate() {
            let Some(value) = column.text(node) else { continue };
            write!(out, r#"<data key="d{key}">{}</data>"#, attribute_value(&value))?;
        }
        writeln!(out, "</node>")?;
    }
    for (record, &[source, target]) in graph.ends().iter().enumerate() {
        write!(out, r#"<edge source="{}" target="{}">"#, id(source), id(target))?;
        for (name, values) in columns {
            if let Some(value) = values.map(|values| values[record]).filter(|value| value.is_finite()) {
                write!(out, r#"<data key="{name}">{value}</data>"#)?;
            }
        }
        writeln!(out, "</edge>")?;
    }
    writeln!(out, "</graph>\n</graphml>")?;
    Ok(out.flush()?)
}

/// XML turns a raw tab or line end in an attribute into a space.
fn attribute_value(name: &str) -> String {
    let escaped = quick_xml::escape::escape(own::escape(name, &|_, _| false)).into_owned();
    if !escaped.contains(['\t', '\n', '\r']) {
        return escaped;
    }
    escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;")
}
