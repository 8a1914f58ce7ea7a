//! Tables with one node a row and its neighbors after it: adjacency lists, and Cytoscape's SIF,
//! which has the kind of relation between them.

use super::rows::Separator;
use super::sample::{SampleRow, distinct, is_numeric};
use super::{EDGES, Table, header};
use crate::Result;
use crate::read::bytes::Text;
use crate::read::reading::Reading;
use crate::read::records::{Records, Tally};
use crate::read::values::number::{is_number, whole};
use crate::read::values::vocabulary::is_row_key;
use foldhash::HashSet;

fn names_from(rows: &[SampleRow], first: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter()
        .flat_map(move |row| row.cells.iter().skip(first).take(200))
        .map(String::as_str)
        .filter(|cell| !cell.is_empty())
}

/// The second column holds a few words that are never nodes, between columns that share names.
pub fn is_sif(rows: &[SampleRow]) -> bool {
    if rows.iter().any(|row| row.cells.len() == 2) || is_numeric(rows, 1) || header::starts_with_header(rows)
    {
        return false;
    }
    let (sources, relations, targets) =
        (distinct(rows, 0), distinct(rows, 1), names_from(rows, 2).collect::<HashSet<_>>());
    let is_usual = |relation: &&str| {
        matches!(*relation, "pp" | "pd" | "interacts" | "interacts-with" | "interacts with")
    };
    let is_word = |relation: &&str| {
        relation.contains(char::is_alphabetic) && !sources.contains(relation) && !targets.contains(relation)
    };
    let is_weighted = !is_numeric(rows, 0) && (is_numeric(rows, 2) || is_numeric(rows, 3));
    let shares_names =
        !sources.is_disjoint(&targets) && relations.len() * 2 <= rows.len() && !is_numeric(rows, 0);
    !relations.is_empty()
        && !is_weighted
        && relations.iter().all(is_word)
        && (relations.iter().all(is_usual) || shares_names)
}

/// Each row starts with another node, and goes on with names like those before.
pub fn is_adjacency(rows: &[SampleRow]) -> bool {
    if rows.iter().all(|row| row.cells.len() <= 2) {
        return false;
    }
    let rows = &rows[usize::from(header::starts_with_header(rows))..];
    let (sources, later) = (distinct(rows, 0), names_from(rows, 2));
    let repeats = |row: &&SampleRow| {
        row.cells.len() > 3 && row.cells.iter().collect::<HashSet<_>>().len() + 1 < row.cells.len()
    };
    let is_value = |cell: &str| {
        cell.starts_with(['{', '#'])
            || (is_number(cell) && (whole(cell.as_bytes()).is_none() || !is_numeric(rows, 0)))
    };
    let has_gap = |row: &SampleRow| row.cells.iter().any(String::is_empty);
    if sources.len() * 10 < rows.len() * 9
        || rows.iter().filter(repeats).count() * 4 > rows.len()
        || rows.iter().any(has_gap)
        || later.clone().take(50).any(is_value)
    {
        return false;
    }
    let lengths = rows.iter().map(|row| row.cells.len()).collect::<HashSet<_>>().len();
    let seconds = distinct(rows, 1);
    let (known, all) = (
        later.clone().filter(|cell| sources.contains(cell) || seconds.contains(cell)).count(),
        later.clone().count(),
    );
    let varied = later.collect::<HashSet<_>>().len() * 2 > rows.len();
    lengths >= 3
        || (lengths == 2 && known * 2 >= all && (varied || !is_numeric(rows, 0)))
        || (rows[0].cells.len() > 3 && known * 10 >= all * 9 && varied)
}

pub fn read_adjacency(table: Table, text: &mut Text, reading: &mut Reading) -> Result<()> {
    let rows = &table.sample.rows;
    let has_header = reading
        .options
        .header
        .unwrap_or_else(|| header::starts_with_header(rows) && (table.guessed || is_row_key(rows[0].get(0))));
    reading.report.header = Some(has_header);
    // Names with spaces in them, or weights on some rows, make an edge list look just like this.
    if table.guessed
        && table.sample.separator != Separator::Punctuation
        && !reading.path.to_lowercase().contains("adj")
    {
        let notice = reading.warn("each row was read as a node and its neighbors; in an edge list, names with spaces would need quotes".into());
        notice.or("Read as an edge list", |options| options.format = Some(EDGES.id.into()));
    }
    text.advance(if has_header { rows[0].place.end } else { rows[0].place.start });
    read(table, false, text, reading)
}

pub fn read_sif(table: Table, text: &mut Text, reading: &mut Reading) -> Result<()> {
    let first = &table.sample.rows[0].place;
    reading.report.header = reading.options.header.or(Some(false));
    text.advance(if reading.options.header == Some(true) { first.end } else { first.start });
    read(table, true, text, reading)
}

fn read(
    Table { mut splitter, .. }: Table,
    has_relation: bool,
    text: &mut Text,
    reading: &mut Reading,
) -> Result<()> {
    let mut records = Records::new(reading.options);
    let (mut unfinished, mut missing) = (Tally::default(), Tally::default());
    let (two_mode, na_names) =
        (reading.options.two_mode == Some(true), reading.options.na_names == Some(true));
    while splitter.step(text)? {
        let row = splitter.row(text.taken());
        let filled = row.filled();
        if filled > 0 && (row.get(0).is_empty() || (has_relation && filled == 2)) {
            unfinished.add(row.bytes, text);
        }
        if row.get(0).is_empty() {
            continue;
        }
        let source = records.builder.node(row.get(0));
        for column in 1 + usize::from(has_relation)..filled {
            let target = match row.get(column) {
                b"" => continue,
                b"NA" if !na_names && !row.is_quoted(column) => {
                    missing.add(b"NA", text);
                    continue;
                }
                name if two_mode => records.builder.second_side_node(name),
                name => records.builder.node(name),
            };
            if has_relation {
                records.attribute(b"relation", row.get(1));
            }
            records.add(source, target, text)?;
        }
        records.builder.check_limits()?;
    }
    if let Some(cases) = unfinished.describe("row", "with an end missing") {
        reading
            .warn(format!("{cases}: no edge"))
            .or("Read as an edge list", |options| options.format = Some(EDGES.id.into()));
    }
    if let Some(cases) = missing.describe("cell", "with a missing value") {
        reading
            .warn(format!("{cases}: no edge"))
            .or("Read it as a node's name", |options| options.na_names = Some(true));
    }
    records.finish(None, reading)
}
