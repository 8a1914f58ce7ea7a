//! Tables in which a row names many nodes: adjacency lists, Cytoscape's SIF, which has the kind of
//! relation between a node and its neighbors, and a row each of sources and targets.

use super::body::Body;
use super::layouts::{Layout, Listing};
use super::rows::Separator;
use super::sample::Kind;
use super::{EDGES, Table};
use crate::graph::Node;
use crate::read::bytes::Text;
use crate::read::reading::Reading;
use crate::read::records::{Records, Tally, Zeros};
use crate::read::report::quoted;
use crate::read::values::number::{is_missing_name, unfloated, whole};
use crate::{Error, Result};

pub fn read(table: Table, text: &mut Text, reading: &mut Reading) -> Result<()> {
    let Table { sample, proposal, mut splitter, guessed } = table;
    let (body, mut records) = (Body::new(sample, proposal.start), Records::new(reading.options));
    let (has_relation, Listing { node: first, neighbors }) = match &proposal.layout {
        Layout::Adjacency(listing) => (false, listing.clone()),
        _ => (true, Listing { node: body.margin(), neighbors: body.margin() + 2..usize::MAX }),
    };
    let na_names = reading.options.na_names == Some(true);
    let padding = body
        .padding(first, &neighbors)
        .filter(|_| !has_relation && !na_names)
        .map(|cell| cell.text.as_bytes());
    let has_whole_ids = body.mostly(first, |cell| whole(cell.as_bytes()).is_some());
    let (mut unfinished, mut missing) = (Tally::default(), Tally::default());
    while splitter.step(text)? {
        let row = splitter.row(text.taken());
        let filled = row.filled();
        if filled > 0 && (row.get(first).is_empty() || (has_relation && filled == first + 2)) {
            unfinished.add(row.bytes, text);
        }
        if row.get(first).is_empty() {
            continue;
        }
        let source = records.builder.node(row.get(first));
        for column in neighbors.start..filled.min(neighbors.end) {
            let name = row.get(column);
            if is_missing_name(name) && !na_names && !row.is_quoted(column) {
                // Rows of one length are filled up with it.
                if !body.is_even {
                    missing.add(name, text);
                }
            } else if !name.is_empty() && Some(name) != padding {
                if has_relation {
                    records.attribute(b"relation", row.get(first + 1));
                }
                let target =
                    target(if has_whole_ids { unfloated(name) } else { name }, &mut records, reading);
                records.add(source, target, text)?;
            }
        }
        records.builder.check_limits()?;
    }

    let as_edges = |options: &mut crate::read::ReadOptions| options.format = Some(EDGES.id.into());
    let as_names = |options: &mut crate::read::ReadOptions| options.na_names = Some(true);
    let has_spaced_words = sample.separator == Separator::Space && body.column(first).kind == Kind::Word;
    if guessed && has_spaced_words && !has_relation && !reading.path.to_lowercase().contains("adj") {
        let message = "each row was read as a node and its neighbors; in an edge list, names with spaces would need quotes";
        reading.warn(message.into()).or("Read as an edge list", as_edges);
    }
    if let Some(padding) = padding {
        reading
            .warn(format!(
                "{} fills rows up and has none of its own, so it was read as no node",
                quoted(padding)
            ))
            .or("Read it as a node's name", as_names);
    }
    if let Some(cases) = unfinished.describe("row", "with an end missing") {
        reading.warn(format!("{cases}: no edge")).or("Read as an edge list", as_edges);
    }
    if let Some(cases) = missing.describe("cell", "with a missing value") {
        reading.warn(format!("{cases}: no edge")).or("Read it as a node's name", as_names);
    }
    super::node_table::join(&mut records.builder, reading)?;
    records.finish(None, reading)
}

fn target(name: &[u8], records: &mut Records, reading: &Reading) -> Node {
    if reading.options.two_mode == Some(true) {
        records.builder.second_side_node(name)
    } else {
        records.builder.node(name)
    }
}

pub fn read_edge_rows(
    Table { mut splitter, .. }: Table,
    text: &mut Text,
    reading: &mut Reading,
) -> Result<()> {
    let mut records = Records::new(reading.options);
    records.zeros = Zeros::InDoubt;
    let (mut sources, mut count) = (Vec::new(), 0);
    while splitter.step(text)? {
        let row = splitter.row(text.taken());
        match (count, row.filled()) {
            (_, 0) => continue,
            (0, _) => sources = row.cells().map(|name| records.builder.node(name)).collect(),
            (3, _) => {
                return Err(Error::in_file("there are more rows than those of sources, targets and weights"));
            }
            (_, length) if length != sources.len() => {
                return Err(Error::in_file("this row is not as long as that of the sources"));
            }
            (1, _) => {
                for (&source, name) in sources.iter().zip(row.cells()) {
                    let target = target(name, &mut records, reading);
                    records.add(source, target, text)?;
                }
            }
            _ => {
                reading.report.weight = Some("row 3".into());
                for (record, weight) in row.cells().enumerate() {
                    records.weight(weight);
                    records.amend(record);
                }
            }
        }
        count += 1;
    }
    if count < 2 {
        return Err(Error::in_file("there is a row of sources, but none of targets"));
    }
    records.finish(None, reading)
}
