//! Layouts in which a row names many nodes: adjacency lists, SIF, and a row each of sources and targets.

use super::{Evidence, Layout, Proposal, given};
use crate::read::table::body::share;
use crate::read::table::sample::{Cell, Kind, SampleRow};
use crate::read::values::vocabulary::is_series;
use foldhash::HashSet;

/// Of a long row, only this many cells are looked at.
const SAMPLE_CELLS: usize = 200;

fn names_from(row: &SampleRow, first: usize) -> impl Iterator<Item = &Cell> + Clone {
    row.cells().iter().skip(first).take(SAMPLE_CELLS).filter(|cell| !cell.kind.is_blank())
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

/// Each row starts with another node, and goes on with names like those.
pub fn propose_adjacency(evidence: &Evidence, proposals: &mut Vec<Proposal>) {
    let (body, first) = (evidence.body, evidence.body.margin());
    let (rows, nodes) = (body.rows, body.column(first));
    let padding = body.padding().map(|cell| cell.id);
    let names_from = |row, first| names_from(row, first).filter(move |cell| Some(cell.id) != padding);
    let later = || rows.iter().flat_map(|row| names_from(row, first + 2));
    if later().next().is_none() {
        return evidence.propose_list(Layout::Adjacency, -20.0, proposals);
    }
    let is_name = |cell: &Cell| {
        !cell.text.starts_with(['{', '#'])
            && if nodes.kind == Kind::Whole {
                cell.kind == Kind::Whole
            } else {
                cell.kind.is_name() || nodes.has(cell)
            }
    };
    let names = share(later().filter(|cell| is_name(cell)).count(), later().count());
    let known = match nodes.kind {
        _ if padding.is_some() => {
            share(later().filter(|cell| nodes.has(cell)).count(), later().count()).max(0.3)
        }
        // Small numbers are weights as often as they are nodes, so each column must be like the first.
        Kind::Whole => (first + 2..body.width.clamp(first + 3, first + 6))
            .map(|at| body.kinship([first, at]))
            .fold(1.0, f32::min),
        _ => share(
            later().filter(|cell| nodes.has(cell) || body.column(first + 1).has(cell)).count(),
            later().count(),
        ),
    };
    let lengths = rows
        .iter()
        .map(|row| names_from(row, first).count())
        .filter(|&length| length > 1)
        .collect::<HashSet<_>>()
        .len();
    let could_be_weights = nodes.kind == Kind::Whole && body.widest == first + 3;
    let has_repeats = |row| {
        names_from(row, first + 1).map(|cell| cell.id).collect::<HashSet<_>>().len()
            < names_from(row, first + 1).count()
    };
    let has_gap = |row: &&SampleRow| row.cells().iter().skip(first).any(|cell| cell.kind == Kind::Empty);
    let flawed = rows.iter().filter(|row| has_repeats(row) || has_gap(row)).count();
    let is_numbered = evidence.top.header.is_some_and(|header| {
        header.filled().count() > 2 && is_series(header.texts().into_iter().skip(first + 1))
    });

    let points = [0.0, 0.0, 3.0, 10.0][lengths.min(3)] + known * if could_be_weights { 3.0 } else { 11.0 }
        - 2.0
        + given(is_numbered, 8.0 * known + 2.0)
        + given(evidence.reading.path.to_lowercase().contains("adj"), 3.0)
        - given(!is_numbered && evidence.top.header.is_some_and(|header| header.len() > first + 2), 5.0)
        - given(matches!(nodes.kind, Kind::Date | Kind::Real), 8.0)
        - 20.0 * (1.0 - names)
        - 20.0 * share(flawed, rows.len())
        - 16.0 * (1.0 - share(nodes.values.len(), nodes.filled));
    evidence.propose_list(Layout::Adjacency, points, proposals);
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
    let ids = |row: &SampleRow| names_from(row, 0).map(|cell| cell.id).collect::<HashSet<_>>();
    let is_ids =
        |row: &SampleRow| names_from(row, 0).all(|cell| cell.kind == Kind::Whole) && ids(row).len() > 2;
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
