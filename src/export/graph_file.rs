//! A graph as a file that this and other programs read.

use super::Table;
use crate::Result;
use crate::graph::{Directedness, Graph, Node};
use quick_xml::escape::escape;
use std::io::Write;

/// `u v` lines where that says everything, and otherwise CSV with a header.
/// An isolated node is named by a self-loop.
pub fn edge_list(graph: &Graph, out: &mut dyn Write) -> Result<()> {
    let names = graph.names();
    let mut named = vec![false; graph.node_count()];
    graph.ends().as_flattened().iter().for_each(|&end| named[end as usize] = true);
    let isolated = (0..graph.node_count() as Node).filter(|&node| !named[node as usize]);
    let rows = graph.ends().iter().copied().chain(isolated.map(|node| [node; 2]));

    let directed = graph.directedness() == Directedness::Directed;
    let numbered =
        names.iter().all(|name| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()));
    if numbered && !directed && graph.weights().is_none() && graph.times().is_none() {
        let mut out = std::io::BufWriter::with_capacity(1 << 18, out);
        for [source, target] in rows {
            writeln!(out, "{} {}", names.get(source), names.get(target))?;
        }
        return Ok(out.flush()?);
    }

    let extras = [("weight", graph.weights(), 1.0), ("time", graph.times(), f64::NAN)];
    let extras: Vec<_> =
        extras.into_iter().filter_map(|(name, values, missing)| Some((name, values?, missing))).collect();
    let header = ["source", "target"].into_iter().chain(extras.iter().map(|extra| extra.0));
    let mut table = Table::new(out, header.chain(directed.then_some("type")))?;
    for (record, ends) in rows.enumerate() {
        let values =
            extras.iter().map(|&(_, values, missing)| values.get(record).copied().unwrap_or(missing).into());
        let ends = ends.into_iter().map(|end| super::Cell::from(names.get(end)));
        table.row(ends.chain(values).chain(directed.then(|| "Directed".into())))?;
    }
    table.finish()
}

pub fn graphml(graph: &Graph, out: &mut dyn Write) -> Result<()> {
    let mut out = std::io::BufWriter::with_capacity(1 << 18, out);
    let id = |node: Node| escape(graph.names().get(node)).into_owned();
    let columns = [("weight", graph.weights()), ("time", graph.times())];
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (name, _) in columns.iter().filter(|(_, values)| values.is_some()) {
        writeln!(out, r#"<key id="{name}" for="edge" attr.name="{name}" attr.type="double"/>"#)?;
    }
    if graph.sides().is_some() {
        writeln!(out, r#"<key id="bipartite" for="node" attr.name="bipartite" attr.type="int"/>"#)?;
    }
    let direction = if graph.directedness() == Directedness::Directed { "directed" } else { "undirected" };
    writeln!(out, r#"<graph edgedefault="{direction}">"#)?;
    for node in 0..graph.node_count() {
        let side =
            graph.sides().map(|sides| format!(r#"<data key="bipartite">{}</data>"#, u8::from(sides[node])));
        writeln!(out, r#"<node id="{}">{}</node>"#, id(node as Node), side.unwrap_or_default())?;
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
