//! Tables: edge lists, matrices, adjacency lists and SIF.
//!
//! `sample` takes the first rows, `body` describes their columns, and `layouts` chooses a reading by
//! them. Then one of the readers goes through the whole text.

mod axes;
mod body;
mod columns;
mod comments;
mod doubts;
mod edge_list;
mod layouts;
mod lists;
mod matrix;
mod node_table;
pub mod pairs;
mod rows;
mod sample;
mod separator;

pub use node_table::NodeTable;

use super::bytes::Text;
use super::format::{Format, PREVIEW_ROWS, preview_row};
use super::offers;
use super::paths::stem_and_extension;
use super::reading::{Company, NODE_DATA, Reading};
use super::report::{counted, quoted};
use super::{Holds, ReadOptions};
use crate::{Error, Result};
use body::Body;
use columns::Headed;
use comments::Declared;
use layouts::{Layout, Proposal};
use rows::Rows;
use sample::Sample;

pub const EDGES: Format = Format { id: "edges", label: "Edge list", recognise: |_| true, read };
pub const MATRIX: Format = Format { id: "matrix", label: "Matrix", recognise: |_| false, read };
pub const ADJACENCY: Format = Format { id: "adjacency", label: "Adjacency list", recognise: |_| false, read };
pub const SIF: Format = Format { id: "sif", label: "SIF", recognise: |_| false, read };
pub const EDGE_ROWS: Format =
    Format { id: "edge-rows", label: "A row of sources and one of targets", recognise: |_| false, read };

pub const FORMATS: [&Format; 5] = [&EDGES, &MATRIX, &ADJACENCY, &SIF, &EDGE_ROWS];

/// A table about to be read. The text is at its first row of data.
struct Table<'a> {
    sample: &'a Sample,
    proposal: &'a Proposal,
    splitter: Rows,
    /// Its layout was guessed, so doubts about that are worth a warning.
    guessed: bool,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let chosen = chosen_format(reading);
    let is_sif = chosen.is_some_and(|format| format.id == SIF.id);
    let (sample, mut splitter) = Sample::take(text.rest(), text.is_whole(), reading.options, is_sif)?;
    if sample.rows.is_empty() {
        while splitter.step(text)? && splitter.row(text.taken()).filled() == 0 {}
        return Err(match text.taken() {
            [] => reading.not_a_graph("empty but for comments and blank rows"),
            _ => Error::in_file("the first row must end within 4 MB of the start, which is the limit"),
        });
    }
    let holds_nodes = reading.options.holds_rows();
    if chosen.is_none()
        && !holds_nodes
        && reading.options.skip_rows.is_none()
        && layouts::is_prose(text.rest(), &sample)
    {
        return Err(
            reading.not_a_graph("prose, not a graph; if it is a table, choose its format and separator")
        );
    }
    let declared = Declared::read(&sample);
    let mut proposals = layouts::propose(&sample, chosen, declared.says_edges(), reading);
    let is_nodes = |proposal: &Proposal| proposal.layout == Layout::Nodes;
    if holds_nodes {
        let top = proposals.iter().find(|proposal| is_nodes(proposal) && proposal.header.is_some());
        // In a single column, nothing tells a title from a heading.
        let top = top.filter(|_| sample.rows.iter().any(|row| row.len() > 1));
        let (header, start) = top.map_or((sample.rows.first(), 1), |top| (top.header.as_ref(), top.start));
        let table = NodeTable::read(text, splitter, &sample, header, start, reading)?;
        reading.report.format_label = "Table of nodes".into();
        return reading.add(None, None, table.into_graph());
    }
    let about_nodes = proposals.first().filter(|best| is_nodes(best)).cloned();
    if reading.wants_only_nodes || (about_nodes.is_some() && reading.company != Company::Alone) {
        if let Some(top) = about_nodes.filter(|_| reading.wants_only_nodes) {
            reading.node_table =
                Some(NodeTable::read(text, splitter, &sample, top.header.as_ref(), top.start, reading)?);
        }
        return Err(reading.not_a_graph(NODE_DATA));
    }
    let has_no_named_ends = proposals.iter().any(is_nodes);
    proposals.retain(|proposal| !is_nodes(proposal));
    let best = check_best(&proposals, &sample, chosen.is_some(), reading)?;
    if about_nodes.is_some()
        || (chosen.is_none() && has_no_named_ends && gives_each_one_value(best, &sample))
        || is_nodes_by_name(&sample, chosen, &declared, reading)
    {
        reading.report.could_hold = Some(Holds::Nodes);
    }

    best.layout.format().announce(reading);
    report_top(best, &sample, reading);
    text.advance(sample.rows[best.start].place.start);
    let table = Table { sample: &sample, proposal: best, splitter, guessed: chosen.is_none() };
    match &best.layout {
        Layout::Edges(ends) => edge_list::read(table, *ends, &declared, text, reading),
        Layout::Matrix(frame) => matrix::read(table, frame, text, reading),
        Layout::EdgeRows => lists::read_edge_rows(table, text, reading),
        _ => lists::read(table, text, reading),
    }?;
    if about_nodes.is_some() {
        reading.warn(format!(
            "this looks like a table about nodes, but it was read as {}",
            described(best, &sample)
        ));
    }
    offer_rival(&proposals, &sample, reading);
    Ok(())
}

/// Whether, under a header, an end or a column of words nearly never repeats and has no like, as in `ant,role`.
fn gives_each_one_value(proposal: &Proposal, sample: &Sample) -> bool {
    let Layout::Edges(ends) = &proposal.layout else { return false };
    let body = Body::new(sample, proposal.start);
    let is_word = |at: &usize| body.column(*at).kind == sample::Kind::Word;
    let words: Vec<usize> = (0..body.widest.min(node_table::KEY_COLUMNS)).filter(is_word).collect();
    let is_key_among = |columns: &[usize], at: usize| {
        10 * body.column(at).values.len() >= 9 * body.column(at).filled
            && columns.iter().all(|&other| other == at || body.kinship([at, other]) == 0.0)
    };
    // Among classes that repeat, a first value that never comes again is their heading.
    let is_headed = |&at: &usize| {
        let mut ids = body.all_rows().map(|row| row.get(at).id);
        let first = ids.next();
        3 * body.column(at).values.len() <= body.column(at).filled && ids.all(|id| Some(id) != first)
    };
    (proposal.header.is_some() || ends.iter().any(is_headed))
        && [&ends[..], &words].iter().any(|columns| columns.iter().any(|&at| is_key_among(columns, at)))
}

/// Whether a lone file would be taken for a table of nodes beside others, where its name counts too.
fn is_nodes_by_name(
    sample: &Sample,
    chosen: Option<&Format>,
    declared: &Declared,
    reading: &Reading,
) -> bool {
    let beside = Reading::new(reading.path, reading.options, Company::BesideOthers);
    let best = || layouts::propose(sample, chosen, declared.says_edges(), &beside).into_iter().next();
    reading.company == Company::Alone
        && beside.names_node_data()
        && best().is_some_and(|best| best.layout == Layout::Nodes && best.header.is_some())
}

fn chosen_format(reading: &Reading) -> Option<&'static Format> {
    let options = reading.options;
    let named = FORMATS.into_iter().find(|format| format.id == reading.report.format);
    match stem_and_extension(reading.path).1.to_ascii_lowercase().as_str() {
        _ if options.format.is_some() => named,
        _ if options.source.is_some() || options.target.is_some() => Some(&EDGES),
        "sif" => Some(&SIF),
        "adjlist" => Some(&ADJACENCY),
        _ => None,
    }
}

/// The best proposal, unless even that is no graph.
fn check_best<'a>(
    proposals: &'a [Proposal],
    sample: &Sample,
    is_chosen: bool,
    reading: &mut Reading,
) -> Result<&'a Proposal> {
    let Some(best) = proposals.first() else {
        return Err(Error::in_file(match reading.options.skip_rows {
            Some(count) if count as usize >= sample.rows.len() => {
                format!("at most {} can be skipped here", counted(sample.rows.len() - 1, "row"))
            }
            _ => "the table has no columns that fit these options".into(),
        }));
    };
    let could_be_matrix = proposals.iter().any(|proposal| matches!(proposal.layout, Layout::Matrix(_)));
    if !is_chosen && !could_be_matrix && sample.rows.iter().all(|row| row.filled().count() == 1) {
        return Err(
            reading.not_a_graph("a single column, and an edge needs two; if it has more, set the separator")
        );
    } else if best.start == sample.rows.len() {
        return Err(reading.not_a_graph("a table with a header, but no rows"));
    }
    Ok(best)
}

fn report_top(best: &Proposal, sample: &Sample, reading: &mut Reading) {
    let shown = best.header.iter().chain(&sample.rows[best.start..]).take(PREVIEW_ROWS);
    reading.report.preview =
        shown.map(|row| preview_row(row.cells().iter().map(|cell| cell.text.as_bytes()))).collect();
    (reading.report.separator, reading.report.header) =
        (Some(sample.separator.name()), Some(best.header.is_some()));
    if best.titles > 0 {
        let first = quoted(sample.rows[0].texts().join(" "));
        reading.note(format!("{} above the table left out, from {first}", counted(best.titles, "row")));
    }
}

/// Warns of the next best reading, if it is close, works, and gives another graph.
fn offer_rival(proposals: &[Proposal], sample: &Sample, reading: &mut Reading) {
    let Some((best, others)) = proposals.split_first() else { return };
    for rival in
        others.iter().filter(|rival| rival.start < sample.rows.len() && best.is_in_doubt_with(rival)).take(3)
    {
        let options = options_for(rival, best, sample);
        let mut offered = reading.report.notices.iter().filter_map(|notice| notice.alternative.as_ref());
        if offered.any(|offer| offer.options == options) {
            return;
        } else if offers::makes_a_difference(&options, reading) {
            let (taken, other) = (described(best, sample), described(rival, sample));
            let warning = reading.warn(format!("the table was read as {taken}, but could also be {other}"));
            return warning.or("Read it that way", |offered| *offered = options);
        }
    }
}

/// The fewest options that rule `best` out and leave `rival`.
fn options_for(rival: &Proposal, best: &Proposal, sample: &Sample) -> ReadOptions {
    let mut options = ReadOptions {
        skip_rows: (rival.titles != best.titles).then_some(rival.titles as u32),
        header: Some(rival.header.is_some()).filter(|&has| has != best.header.is_some()),
        format: Some(rival.layout.format().id).filter(|&id| id != best.layout.format().id).map(String::from),
        ..ReadOptions::default()
    };
    match (&rival.layout, &best.layout) {
        (Layout::Edges(ends), Layout::Edges(others)) if ends != others => {
            let table = Headed { header: rival.header.as_ref(), body: &Body::new(sample, rival.start) };
            [options.source, options.target] = ends.map(|at| Some(table.title(at)));
        }
        (Layout::Matrix(frame), Layout::Matrix(other))
            if frame.labels.is_some() != other.labels.is_some() =>
        {
            options.row_labels = Some(frame.labels.is_some());
        }
        _ => {}
    }
    options
}

fn described(proposal: &Proposal, sample: &Sample) -> String {
    let has_header = proposal.header.is_some();
    let layout = match &proposal.layout {
        Layout::Edges(ends) => {
            let table = Headed { header: proposal.header.as_ref(), body: &Body::new(sample, proposal.start) };
            let [source, target] =
                ends.map(|at| if has_header { quoted(table.title(at)) } else { table.title(at) });
            format!(
                "edges between columns {source} and {target}{}",
                if has_header { "" } else { ", with no header" }
            )
        }
        Layout::Matrix(frame) => match (has_header, frame.labels.is_some()) {
            (true, true) => "a matrix with labels on its rows and columns",
            (true, false) => "a matrix with labels on its columns",
            (false, true) => "a matrix with labels on its rows",
            (false, false) => "a matrix with no labels",
        }
        .into(),
        Layout::EdgeRows => "a row of sources and a row of targets".into(),
        Layout::Sif => "rows of a node, a relation and its targets".into(),
        _ => format!("rows of a node and its neighbors{}", if has_header { ", under a header" } else { "" }),
    };
    if proposal.titles > 0 {
        format!("{layout}, below {}", counted(proposal.titles, "title row"))
    } else {
        layout
    }
}
