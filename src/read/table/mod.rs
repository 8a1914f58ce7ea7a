//! Tables: edge lists, matrices, adjacency lists and SIF. Which one is told from the first rows.

mod columns;
mod comments;
mod edge_list;
mod ends;
mod header;
mod hindsight;
mod lists;
mod matrix;
mod matrix_layout;
pub mod pairs;
mod rows;
mod sample;
mod separator;
mod titles;

use super::bytes::Text;
use super::format::{Format, PREVIEW_ROWS};
use super::paths::{stem_and_extension, suggests_node_table};
use super::reading::Reading;
use super::report::{counted, excerpt, quoted};
use super::values::vocabulary;
use crate::{Error, Result};
use matrix_layout::Labels;
use rows::Rows;
use sample::{Sample, SampleRow};

pub const EDGES: Format = Format { id: "edges", label: "Edge list", recognise: |_| true, read };
pub const MATRIX: Format = Format { id: "matrix", label: "Matrix", recognise: |_| false, read };
pub const ADJACENCY: Format = Format { id: "adjacency", label: "Adjacency list", recognise: |_| false, read };
pub const SIF: Format = Format { id: "sif", label: "SIF", recognise: |_| false, read };

const PREVIEW_COLUMNS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Edges,
    Matrix,
    Adjacency,
    Sif,
}

const SHAPES: [(Shape, &Format); 4] =
    [(Shape::Edges, &EDGES), (Shape::Matrix, &MATRIX), (Shape::Adjacency, &ADJACENCY), (Shape::Sif, &SIF)];

/// A table about to be read. The text is still at its start, and `sample` starts at its first row.
struct Table {
    sample: Sample,
    splitter: Rows,
    /// Its shape was guessed, so doubts about that are worth a warning.
    guessed: bool,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let options = reading.options;
    let chosen =
        SHAPES.iter().find(|(_, format)| options.format.is_some() && format.id == reading.report.format);
    let chosen = chosen.map(|&(shape, _)| shape).or(
        match stem_and_extension(reading.path).1.to_ascii_lowercase().as_str() {
            _ if options.source.is_some() || options.target.is_some() => Some(Shape::Edges),
            "sif" => Some(Shape::Sif),
            "adjlist" => Some(Shape::Adjacency),
            _ => None,
        },
    );
    let (mut sample, mut splitter) =
        Sample::take(text.rest(), text.is_whole(), options, chosen == Some(Shape::Sif))?;
    if sample.rows.is_empty() {
        while splitter.step(text)? && splitter.row(text.taken()).filled() == 0 {}
        return Err(match text.taken() {
            [] => reading.not_a_graph("empty but for comments and blank rows"),
            _ => Error::new("the first row must end within 4 MB of the start, which is the limit"),
        });
    }
    if chosen.is_none() && options.skip_rows.is_none() && titles::is_prose(text.rest(), &sample) {
        return Err(
            reading.not_a_graph("prose, not a graph; if it is a table, choose its format and separator")
        );
    }
    skip_titles(&mut sample, matches!(chosen, Some(Shape::Sif | Shape::Adjacency)), reading)?;
    splitter.margin = sample.drop_margin();
    reading.report.separator = Some(sample.separator.name());
    let preview = |row: &SampleRow| {
        row.cells.iter().take(PREVIEW_COLUMNS).map(|cell| excerpt(cell.as_bytes(), 60)).collect()
    };
    reading.report.preview = sample.rows.iter().take(PREVIEW_ROWS).map(preview).collect();

    let shape = chosen.map_or_else(|| detect(&sample, reading), Ok)?;
    SHAPES.iter().filter(|(known, _)| *known == shape).for_each(|(_, format)| format.announce(reading));
    let table = Table { sample, splitter, guessed: chosen.is_none() };
    match shape {
        Shape::Edges => edge_list::read(table, text, reading),
        Shape::Matrix => matrix::read(table, text, reading),
        Shape::Adjacency => lists::read_adjacency(table, text, reading),
        Shape::Sif => lists::read_sif(table, text, reading),
    }
}

fn skip_titles(sample: &mut Sample, has_lone_names: bool, reading: &mut Reading) -> Result<()> {
    let titles = match reading.options.skip_rows {
        Some(count) => titles::Titles { count: count as usize, doubtful: false },
        None if has_lone_names => return Ok(()),
        None => titles::find(&sample.rows),
    };
    if titles.count >= sample.rows.len() {
        return Err(Error::new(format!(
            "at most {} can be skipped here",
            counted(sample.rows.len() - 1, "row")
        )));
    }
    if let Some(first) = sample.rows.drain(..titles.count).next() {
        let message = format!(
            "{} above the table left out, from {}",
            counted(titles.count, "row"),
            quoted(first.cells.join(" "))
        );
        let notice = if titles.doubtful { reading.warn(message) } else { reading.note(message) };
        notice.or("Read from the first row", |options| options.skip_rows = Some(0));
    }
    Ok(())
}

fn detect(sample: &Sample, reading: &mut Reading) -> Result<Shape> {
    let rows = &sample.rows;
    let labels = Labels::find(sample, reading.options.header);
    if labels.agree(sample) {
        return Ok(Shape::Matrix);
    }
    let named_ends = vocabulary::ends(&rows[0].cells);
    if named_ends.is_some_and(|ends| ends.sure) {
        return Ok(Shape::Edges);
    }
    if rows.iter().all(|row| row.cells.len() == 1) {
        return Err(
            reading.not_a_graph("a single column, and an edge needs two; if it has more, set the separator")
        );
    }
    if reading.beside_others
        && named_ends.is_none()
        && (header::is_node_table(rows) || suggests_node_table(reading.path) && header::has_row_keys(rows))
    {
        return Err(reading.not_a_graph("a table about nodes, not a list of edges"));
    }
    Ok(if lists::is_sif(rows) {
        Shape::Sif
    } else if lists::is_adjacency(rows) && !(named_ends.is_some() && header::starts_with_header(rows)) {
        Shape::Adjacency
    } else if labels.fit_a_matrix(sample, named_ends.is_some()) {
        Shape::Matrix
    } else {
        Shape::Edges
    })
}
