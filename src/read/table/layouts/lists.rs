//! Layouts in which a row names many nodes: adjacency lists, SIF, and a row each of sources and targets.

use super::{Evidence, Layout, Proposal, given};
use crate::read::table::body::share;
use crate::read::table::sample::{Cell, Kind, SampleRow};
use crate::read::values::number::unfloated;
use crate::read::values::vocabulary::series_in;
use foldhash::HashSet;
use std::ops::Range;

/// Of a long row, only this many cells are looked at.
const SAMPLE_CELLS: usize = 200;

fn names_in(row: &SampleRow, columns: Range<usize>) -> impl Iterator<Item = &Cell> + Clone {
    row.cells()
        .iter()
        .take(columns.end)
        .skip(columns.start)
        .take(SAMPLE_CELLS)
        .filter(|cell| !cell.kind.is_blank())
}

impl Evidence<'_> {
    /// Lists are ragged, and a row may be a lone name, so neither is much of a sign of a title.
    fn propose_list(&self, layout: Layout, points: f32, proposals: &mut Vec<Proposal>) {
        let points = points + self.top.points_for_names
            - self.top.points_for_shape
            - 4.0 * self.top.titles as f32
            - given(self.is_declared, 10.0);
        proposals.push(self.propose(layout, self.top.header, points));
    }
}

/// Which columns of an adjacency list hold what.
#[derive(Clone, PartialEq)]
pub struct Listing {
    pub node: usize,
    pub neighbors: Range<usize>,
}

/// Each row has another node, and then names like those. In a survey, numbered columns hold the names.
pub fn propose_adjacency(evidence: &Evidence, proposals: &mut Vec<Proposal>) {
    let first = evidence.body.margin();
    let header = evidence.top.header.filter(|header| header.filled().count() > 2);
    let Some(series) = header
        .and_then(|header| series_in(&header.texts()))
        .filter(|series| series.len() < header.map_or(0, SampleRow::len))
    else {
        let listing = Listing { node: first, neighbors: first + 1..usize::MAX };
        let points = adjacency_points(evidence, &listing, false) - given(header.is_some(), 5.0);
        return evidence.propose_list(Layout::Adjacency(listing), points, proposals);
    };
    let others = (first..series.start.min(first + 8))
        .chain(series.end..header.map_or(0, SampleRow::len).min(series.end + 8));
    let listings = others.rev().map(|node| Listing { node, neighbors: series.clone() });
    let best = listings
        .map(|listing| (adjacency_points(evidence, &listing, true), listing))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.into_iter()
        .for_each(|(points, listing)| evidence.propose_list(Layout::Adjacency(listing), points, proposals));
}

fn adjacency_points(evidence: &Evidence, Listing { node, neighbors }: &Listing, is_numbered: bool) -> f32 {
    let (body, rows, nodes) = (evidence.body, evidence.body.rows, evidence.body.column(*node));
    let padding = body.padding(*node, neighbors).map(|cell| cell.id);
    let named = |row, skipped: usize| {
        names_in(row, neighbors.start + skipped..neighbors.end).filter(move |cell| Some(cell.id) != padding)
    };
    // The first neighbor would be there in an edge list too.
    let later = || rows.iter().flat_map(|row| named(row, 1));
    let share_of_later =
        |test: &dyn Fn(&Cell) -> bool| share(later().filter(|cell| test(cell)).count(), later().count());
    if later().next().is_none() {
        return -20.0;
    }
    let names = share_of_later(&|cell| match nodes.kind {
        Kind::Whole => cell.kind == Kind::Whole,
        _ => (cell.kind.is_name() || nodes.has(cell)) && !cell.text.starts_with(['{', '#']),
    });
    let is_node = |cell: &Cell| {
        let floats = |id: &Cell| id.text.as_bytes() == unfloated(cell.text.as_bytes());
        nodes.has(cell) || (is_numbered && cell.text.ends_with(".0") && body.cells(*node).any(floats))
    };
    let known = match nodes.kind {
        _ if padding.is_some() => share_of_later(&is_node).max(0.3),
        Kind::Whole if is_numbered && later().any(|cell| cell.text.ends_with(".0")) => {
            share_of_later(&is_node)
        }
        // Small numbers are weights as often as they are nodes, so each column must be like that of the nodes.
        Kind::Whole => {
            let last = body.width.clamp(neighbors.start + 2, neighbors.start + 5).min(neighbors.end);
            let filled = (neighbors.start + 1..last)
                .filter(|&at| body.column(at).filled * 2 >= nodes.filled || at == neighbors.start + 1);
            filled.map(|at| body.kinship([*node, at])).fold(1.0, f32::min)
        }
        _ => share_of_later(&|cell| {
            nodes.has(cell) || (!is_numbered && body.column(neighbors.start).has(cell))
        }),
    };
    let lengths = rows
        .iter()
        .map(|row| named(row, 0).count())
        .filter(|&length| length > 0)
        .collect::<HashSet<_>>()
        .len();
    let could_be_weights = nodes.kind == Kind::Whole && body.widest == neighbors.start + 2;
    let has_repeats =
        |row| named(row, 0).map(|cell| cell.id).collect::<HashSet<_>>().len() < named(row, 0).count();
    let has_gap =
        |row: &SampleRow| !is_numbered && row.cells().iter().skip(*node).any(|cell| cell.kind == Kind::Empty);
    let flawed = rows.iter().filter(|row| has_repeats(row) || has_gap(row)).count();

    [0.0, 0.0, 3.0, 10.0][lengths.min(3)] + known * if could_be_weights { 3.0 } else { 11.0 } - 2.0
        + given(is_numbered, 8.0 * known + 2.0)
        + given(evidence.reading.path.to_lowercase().contains("adj"), 3.0)
        - given(matches!(nodes.kind, Kind::Date | Kind::Real), 8.0)
        - 20.0 * (1.0 - names)
        - 20.0 * share(flawed, rows.len())
        - 16.0 * (1.0 - share(nodes.values.len(), nodes.filled))
}

/// The second column holds a few words that are never nodes, between columns that share names.
pub fn propose_sif(evidence: &Evidence, proposals: &mut Vec<Proposal>) {
    let body = evidence.body;
    let (sources, relations) = (body.column(0), body.column(1));
    let is_relation = |cell: &Cell| {
        cell.text.contains(char::is_alphabetic) && !sources.has(cell) && !body.column(2).has(cell)
    };
    let is_weighted = !sources.kind.is_number() && (2..4).any(|at| body.column(at).kind.is_number());
    let fits = relations.kind == Kind::Word
        && evidence.top.header.is_none()
        && !is_weighted
        && body.rows.iter().all(|row| row.len() != 2)
        && body.cells(1).all(is_relation);
    let is_usual =
        |text: &str| matches!(text, "pp" | "pd" | "interacts" | "interacts-with" | "interacts with");
    let are_few = relations.values.len() * 2 <= relations.filled && !sources.kind.is_number();
    let points = match fits {
        true if body.mostly(1, is_usual) => 18.0,
        true if are_few && body.kinship([0, 2]) > 0.0 => 12.0,
        _ => -20.0,
    };
    evidence.propose_list(Layout::Sif, points, proposals);
}

/// Two long rows of ids, as PyTorch Geometric keeps edges, and perhaps a third of weights.
pub fn propose_edge_rows(evidence: &Evidence, proposals: &mut Vec<Proposal>) {
    let body = evidence.body;
    let ids = |row: &SampleRow| names_in(row, 0..SAMPLE_CELLS).map(|cell| cell.id).collect::<HashSet<_>>();
    let is_ids = |row: &SampleRow| {
        names_in(row, 0..SAMPLE_CELLS).all(|cell| cell.kind == Kind::Whole) && ids(row).len() > 2
    };
    let points = match body.rows {
        [sources, rest @ ..]
            if body.count <= 3 && body.is_even && body.width > 4 && body.rows.iter().take(2).all(is_ids) =>
        {
            let shared = rest.first().map_or(1.0, |targets| {
                share(ids(sources).intersection(&ids(targets)).count(), ids(sources).len())
            });
            4.0 + 6.0 * shared + (body.width as f32 / 4.0).min(6.0) - given(body.count == 3, 6.0)
        }
        _ => -30.0,
    };
    proposals.push(evidence.propose(
        Layout::EdgeRows,
        evidence.top.header,
        points - given(evidence.top.header.is_some(), 6.0),
    ));
}
