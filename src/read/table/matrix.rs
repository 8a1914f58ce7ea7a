//! Matrices. Where rows and columns are not the same nodes, the graph is two-mode.

use super::matrix_layout::{Labels, essence};
use super::rows::Separator;
use super::sample::counts_up;
use super::{EDGES, Table};
use crate::graph::{GraphBuilder, Node};
use crate::read::bytes::Text;
use crate::read::reading::Reading;
use crate::read::records::{Records, Tally};
use crate::read::report::{counted, quoted};
use crate::read::values::vocabulary::is_total;
use crate::{Error, Result};

/// The rows or the columns.
#[derive(Default)]
struct Axis {
    labels: Vec<Vec<u8>>,
    count: usize,
}

#[derive(PartialEq)]
enum Pairing {
    /// Row `i` and column `i` are one node.
    Position,
    Name,
    TwoMode,
}

pub fn read(
    Table { sample, mut splitter, guessed }: Table,
    text: &mut Text,
    reading: &mut Reading,
) -> Result<()> {
    let labels = Labels::find(&sample, reading.options.header);
    reading.report.header = Some(labels.header);
    let mut records = Records::new(reading.options);
    records.numbers.learn(labels.values(&sample), sample.separator == Separator::Byte(b';'));
    text.advance(sample.rows[0].place.start);

    let (mut rows, mut columns) = (Axis::default(), Axis::default());
    if labels.header && splitter.step(text)? {
        columns.labels =
            splitter.row(text.taken()).cells().skip(usize::from(labels.corner)).map(Vec::from).collect();
        columns.count = columns.labels.len();
    }
    let has_total_row = |label: &[u8]| is_total(label) && !label.eq_ignore_ascii_case(b"sum");
    let mut totals = columns.labels.pop_if(|label| is_total(label)).is_some();
    let (limit, first) =
        (if labels.header { columns.labels.len() } else { usize::MAX }, usize::from(labels.rows));
    let (mut short, mut is_triangle, mut first_width) = (Tally::default(), true, None);
    while splitter.step(text)? {
        let row = splitter.row(text.taken());
        if row.filled() == 0 {
            continue;
        } else if labels.rows
            && (has_total_row(row.get(0)) || totals && is_total(row.get(0)))
            && !columns.labels.iter().any(|label| label == row.get(0))
        {
            totals = true;
            continue;
        }
        let (filled, width) = (row.filled() - first, row.width() - first);
        if labels.header && filled > columns.count {
            return Err(Error::new(format!(
                "this row has {}, but the header labels {}",
                counted(filled, "value"),
                counted(columns.count, "column")
            )));
        }
        let start = *first_width.get_or_insert(width);
        is_triangle &= start <= 1 && width == start + rows.count;
        let expected = if labels.header { columns.count } else { start };
        if width != expected && !is_triangle && (width < expected || filled > expected) {
            if sample.separator == Separator::Space {
                return Err(Error::new(format!(
                    "this row has {}, but the matrix has {}",
                    counted(width, "value"),
                    counted(expected, "column")
                )));
            }
            short.add(row.bytes, text);
        }
        for column in 0..filled.min(limit) {
            records.add_cell(rows.count as Node, column as Node, row.get(first + column), text)?;
        }
        rows.labels.extend(labels.rows.then(|| row.get(0).into()));
        rows.count += 1;
        columns.count = columns.count.max(filled);
        GraphBuilder::check_declared(rows.count as u64)?;
    }
    if labels.header {
        columns.count = limit;
    } else if is_triangle || first_width == Some(rows.count) {
        columns.count = columns.count.max(rows.count);
    }
    if totals {
        reading.note("the totals beside the matrix were left out".into());
    }
    // A sheet leaves out the empty cells at the end of a row.
    if let Some(cases) = short
        .describe("row", "of another length than the rest")
        .filter(|_| !reading.path.ends_with(crate::read::workbook::SHEET_SUFFIX))
    {
        reading.warn(format!("{cases}: the absent cells were read as no edge"));
    }

    let pairing = pair(&rows, &columns, &records.builder, reading);
    let named_corner = labels.corner && !sample.rows[0].get(0).is_empty();
    let has_weights = !records.builder.weights_mut().is_empty();
    let is_small =
        pairing == Pairing::Position && !labels.header && !labels.rows && rows.count <= 4 && rows.count > 2;
    if guessed && (is_small || (pairing == Pairing::TwoMode && named_corner && has_weights)) {
        let message = format!(
            "the table was read as a {} by {} matrix, but could be a list of edges or nodes",
            rows.count, columns.count
        );
        reading.warn(message).or("Read as an edge list", |options| options.format = Some(EDGES.id.into()));
    }
    name_nodes(&rows, &columns, &pairing, &mut records.builder)?;
    reading.report.weight = Some("cells".into());
    records.finish(None, reading)
}

fn pair(rows: &Axis, columns: &Axis, builder: &GraphBuilder, reading: &mut Reading) -> Pairing {
    let size = format!("the {} by {} matrix", rows.count, columns.count);
    let (is_square, labelled) =
        (rows.count == columns.count, !rows.labels.is_empty() && !columns.labels.is_empty());
    let known: foldhash::HashSet<_> = columns.labels.iter().map(|label| essence(label)).collect();
    let shared = rows.labels.iter().filter(|label| known.contains(&essence(label))).count();
    let in_order = rows
        .labels
        .iter()
        .zip(&columns.labels)
        .filter(|(row, column)| essence(row) == essence(column))
        .count();
    let by_name = shared > 0
        && shared * 2 >= rows.count.min(columns.count)
        && !(is_counter(rows) && is_counter(columns) && !is_square);
    let one_mode =
        if by_name && !(is_square && (in_order == shared)) { Pairing::Name } else { Pairing::Position };
    match reading.options.two_mode {
        Some(true) => return Pairing::TwoMode,
        Some(false) => return one_mode,
        None => {}
    }
    let as_two_mode = |options: &mut crate::read::ReadOptions| options.two_mode = Some(true);
    if by_name || (is_square && (!labelled || is_counter(columns) || is_counter(rows))) {
        if !is_square {
            let notice = reading.warn(format!(
                "{size} is not square, so rows may be missing; rows and columns were matched by name"
            ));
            notice.or("Read as two kinds of node", as_two_mode);
        } else if let Some(odd) = rows.labels.iter().find(|label| by_name && !known.contains(&essence(label)))
        {
            let how = if one_mode == Pairing::Name {
                "it was read as a node of its own"
            } else {
                "it was matched by position"
            };
            reading
                .warn(format!("the row {} has no column of that name; {how}", quoted(odd)))
                .or("Read as two kinds of node", as_two_mode);
        }
        return one_mode;
    }
    if is_square && is_symmetric(builder) {
        let notice = reading.warn(format!("{size} has different labels on rows and columns, but is symmetric, so they were matched by position"));
        notice.or("Read as two kinds of node", as_two_mode);
        return Pairing::Position;
    }
    let message = format!("{size} was read as a two-mode graph, whose rows and columns are different nodes");
    let notice = if labelled && !is_square { reading.note(message) } else { reading.warn(message) };
    notice.or("Read as one kind of node", |options| options.two_mode = Some(false));
    Pairing::TwoMode
}

/// Labels that a program made up: `0, 1, 2`, or R's `V1, V2, V3`.
fn is_counter(axis: &Axis) -> bool {
    let numbers = axis.labels.iter().map(|label| str::from_utf8(label).unwrap_or_default());
    counts_up(
        numbers.map(|label| label.trim_start_matches(['V', 'X', '[', ',']).trim_end_matches([']', ','])),
    )
}

fn is_symmetric(builder: &GraphBuilder) -> bool {
    // Records were added row by row, so they are sorted.
    let ends = builder.ends();
    ends.iter().any(|[row, column]| row != column)
        && ends.iter().all(|&[row, column]| ends.binary_search(&[column, row]).is_ok())
}

/// Until now, records hold the positions of rows and columns.
fn name_nodes(rows: &Axis, columns: &Axis, pairing: &Pairing, builder: &mut GraphBuilder) -> Result<()> {
    if *pairing == Pairing::Name {
        let row_nodes: Vec<Node> = rows.labels.iter().map(|label| builder.node(label)).collect();
        let by_essence: foldhash::HashMap<_, _> =
            rows.labels.iter().map(|label| essence(label)).zip(row_nodes.iter().copied()).collect();
        let mut node = |label: &Vec<u8>| {
            builder
                .find_node(label)
                .or_else(|| by_essence.get(&essence(label)).copied())
                .unwrap_or_else(|| builder.node(label))
        };
        let column_nodes: Vec<Node> = columns.labels.iter().map(&mut node).collect();
        builder.renumber_ends(|[row, column]| [row_nodes[row as usize], column_nodes[column as usize]]);
        return Ok(());
    }
    let offset = if *pairing == Pairing::TwoMode { rows.count } else { 0 };
    builder.number_nodes(1, rows.count.max(offset + columns.count) as u64)?;
    if offset > 0 {
        builder.renumber_ends(|[row, column]| [row, column + offset as Node]);
        for column in 0..columns.count {
            builder.put_on_second_side((offset + column) as Node);
            builder.label((offset + column) as Node, (column + 1).to_string().as_bytes());
        }
    }
    // The later label of a node wins.
    let mut axes = [(columns, offset), (rows, 0)];
    if is_counter(rows) && !is_counter(columns) {
        axes.reverse();
    }
    for (axis, offset) in axes {
        (offset as Node..).zip(&axis.labels).for_each(|(node, label)| builder.label(node, label));
    }
    Ok(())
}
