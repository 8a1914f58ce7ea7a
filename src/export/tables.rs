//! The tables that the page and the command both write.

use super::signature_file::Signed;
use super::{Cell, Table};
use crate::compare::Collection;
use crate::graph::{Names, Node};
use crate::signature::{self, FEATURES, Features};
use crate::similarity::{Space, TopMatches};
use crate::{Result, cells};
use std::io::Write;

pub fn signatures(graphs: &[Signed], out: &mut dyn Write) -> Result<()> {
    let sizes = ["graph", "nodes", "edges", "triangles"].map(String::from);
    let mut table = Table::new(out, sizes.into_iter().chain(signature::column_names()))?;
    for graph in graphs {
        let terms = graph.vectors.get("signature").into_iter().flatten().map(|&term| term.into());
        table.row(cells![&graph.name, graph.nodes, graph.edges, graph.triangles].into_iter().chain(terms))?;
    }
    table.finish()
}

pub fn features(names: &Names, features: &Features, out: &mut dyn Write) -> Result<()> {
    let mut table = Table::new(out, ["node"].into_iter().chain(FEATURES))?;
    for (node, name) in (0..).zip(names.iter()) {
        table.row(cells![name].into_iter().chain(features.of_node(node).map(Cell::from)))?;
    }
    table.finish()
}

pub fn top_matches(names: &Names, shares: &[TopMatches], out: &mut dyn Write) -> Result<()> {
    let mut table = Table::new(out, ["node", "other", "score"])?;
    let names: Vec<_> = names.iter().collect();
    let name = |node: Node| &*names[node as usize];
    TopMatches::rows(shares)
        .try_for_each(|(node, other, score)| table.row(cells![name(node), name(other), score]))?;
    table.finish()
}

/// Written a row at a time, so the matrix is never held.
pub fn similarity_matrix(names: &Names, space: &Space, nodes: &[Node], out: &mut dyn Write) -> Result<()> {
    let mut table =
        Table::new(out, ["node".into()].into_iter().chain(nodes.iter().map(|&node| names.get(node))))?;
    for (&node, scores) in nodes.iter().zip(space.score_rows(nodes, nodes)) {
        table.row(cells![names.get(node)].into_iter().chain(scores.into_iter().map(Cell::from)))?;
    }
    table.finish()
}

/// A square table, written a row at a time.
pub fn distances(graphs: &Collection, names: &[String], out: &mut dyn Write) -> Result<()> {
    let mut table = Table::new(out, ["graph"].into_iter().chain(names.iter().map(String::as_str)))?;
    for (graph, name) in names.iter().enumerate() {
        table.row(cells![name].into_iter().chain(graphs.row(graph).into_iter().map(Cell::from)))?;
    }
    table.finish()
}
