//! Matrices as text, full or triangular.

use super::Table;
use super::axes::{Axis, name_nodes};
use super::layouts::Frame;
use super::rows::{Row, Separator};
use crate::graph::{GraphBuilder, Node};
use crate::read::bytes::Text;
use crate::read::reading::{NODE_DATA, Reading};
use crate::read::records::{Records, Tally};
use crate::read::report::counted;
use crate::read::values::number::{is_missing, is_number, mark};
use crate::read::values::vocabulary::is_total;
use crate::{Error, Result};

pub fn read(table: Table, frame: &Frame, text: &mut Text, reading: &mut Reading) -> Result<()> {
    let Table { sample, proposal, mut splitter, guessed } = table;
    let Frame { labels, first, end, is_square } = *frame;
    if guessed && !is_square && reading.names_node_data() {
        return Err(reading.not_a_graph(NODE_DATA));
    }
    let mut records = Records::new(reading.options);
    records.is_matrix = true;
    let values =
        sample.rows[proposal.start..].iter().flat_map(|row| row.cells().iter().skip(first).take(100));
    records.numbers.learn(values.map(|cell| &*cell.text), sample.separator == Separator::Byte(b';'));

    let (mut rows, mut columns) = (Axis::default(), Axis::default());
    let end = end.unwrap_or(usize::MAX);
    let names = proposal.header.iter().flat_map(|header| header.cells().iter().take(end).skip(first));
    columns.labels = names.map(|cell| cell.text.as_bytes().into()).collect();
    let (has_header, labelled) = (proposal.header.is_some(), columns.labels.len());
    let mut totals = columns.labels.pop_if(|label| is_total(label)).is_some();
    let limit = if has_header { columns.labels.len() } else { usize::MAX };
    let (mut short, mut is_triangle, mut first_width) = (Tally::default(), true, None);
    while splitter.step(text)? {
        let row = splitter.row(text.taken());
        let label = labels.map(|at| row.get(at));
        if row.filled() == 0 {
            continue;
        } else if has_header && first_width.is_none() && holds_units(row, label, first..end) {
            reading.note("the row of units under the header was left out".into());
            continue;
        } else if let Some(label) =
            label.filter(|label| is_total(label) && (totals || !label.eq_ignore_ascii_case(b"sum")))
            && !columns.labels.iter().any(|column| column == label)
        {
            totals = true;
            continue;
        }
        let [filled, width] = [row.filled(), row.width()].map(|count| count.min(end).saturating_sub(first));
        if has_header && filled > labelled {
            let (values, labelled) = (counted(filled, "value"), counted(labelled, "column"));
            return Err(Error::in_file(format!("this row has {values}, but the header labels {labelled}")));
        }
        let start = *first_width.get_or_insert(width);
        is_triangle &= start <= 1 && width == start + rows.count;
        let expected = if has_header { labelled } else { start };
        if width != expected && !is_triangle && (width < expected || filled > expected) {
            if sample.separator == Separator::Space {
                let (values, expected) = (counted(width, "value"), counted(expected, "column"));
                return Err(Error::in_file(format!("this row has {values}, but the matrix has {expected}")));
            }
            short.add(row.bytes, text);
        }
        for column in 0..filled.min(limit) {
            records.add_cell(rows.count as Node, column as Node, row.get(first + column), text)?;
        }
        rows.labels.extend(label.map(Vec::from));
        rows.count += 1;
        columns.count = columns.count.max(filled);
        GraphBuilder::check_declared(rows.count as u64)?;
    }
    if has_header {
        columns.count = limit;
    } else if is_triangle || first_width.is_some_and(|width| width >= rows.count) {
        columns.count = columns.count.max(rows.count);
    }
    if totals {
        reading.note("the totals beside the matrix were left out".into());
    }
    let is_other = |at: &usize| !(first..end).contains(at) && labels != Some(*at);
    let top = &sample.rows[proposal.start];
    if (0..top.len()).filter(is_other).any(|at| !top.get(at).text.is_empty()) {
        reading.note("the other columns beside the matrix were left out".into());
    }
    if let Some(cases) = short.describe("row", "of another length than the rest") {
        reading.warn(format!("{cases}: the absent cells were read as no edge"));
    }
    name_nodes(&rows, &columns, &mut records.builder, reading)?;
    reading.report.weight = Some("cells".into());
    records.finish(None, reading)
}

/// A row of words, or of dashes with no label.
fn holds_units(row: Row, label: Option<&[u8]>, columns: std::ops::Range<usize>) -> bool {
    let is_word = |cell: &[u8]| !is_number(&String::from_utf8_lossy(cell)) && mark(cell).is_none();
    let is_unit = |cell: &[u8]| if is_missing(cell) { label == Some(b"") } else { is_word(cell) };
    let mut cells =
        row.cells().take(columns.end).skip(columns.start).filter(|cell| !cell.is_empty()).peekable();
    cells.peek().is_some() && cells.all(is_unit)
}
