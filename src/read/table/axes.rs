//! Which node each row and each column of a matrix stands for.

use crate::Result;
use crate::graph::{Directedness, GraphBuilder, Node, canonical};
use crate::read::ReadOptions;
use crate::read::reading::Reading;
use crate::read::report::quoted;
use crate::read::values::number::whole;
use foldhash::HashMap;

/// The rows or the columns.
#[derive(Default)]
pub struct Axis {
    pub labels: Vec<Vec<u8>>,
    pub count: usize,
}

impl Axis {
    /// It has no labels, or ones that a program made up: `0, 1, 2`, or R's `V1, V2, V3`.
    fn is_numbered(&self) -> bool {
        let number = |label: &Vec<u8>| {
            let label = str::from_utf8(label).unwrap_or_default().trim_start_matches(['V', 'X', '[', ',']);
            whole(label.trim_end_matches([']', ',']).as_bytes())
        };
        (0..2).any(|first| self.labels.iter().zip(first..).all(|(label, next)| number(label) == Some(next)))
    }
}

/// A label without what R and spreadsheets do to it: `X1` for `1`, `NEW.YORK` for `New York`.
pub fn loosely(label: &[u8]) -> Vec<u8> {
    let label = if matches!(label, [b'X', b'0'..=b'9', ..]) { &label[1..] } else { label };
    let kept = canonical(label)
        .iter()
        .copied()
        .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
        .collect();
    String::from_utf8(kept).map_or_else(|error| error.into_bytes(), |text| text.to_lowercase().into())
}

/// The name that R gives to a column with this label.
fn in_r(label: &[u8]) -> Vec<u8> {
    let start = label.first().filter(|first| first.is_ascii() && !first.is_ascii_alphabetic()).map(|_| b'X');
    let rest = label.iter().map(|&byte| {
        if byte.is_ascii_alphanumeric() || !byte.is_ascii() || byte == b'_' { byte } else { b'.' }
    });
    start.into_iter().chain(rest).collect()
}

enum Pairing {
    /// Row `i` and column `i` are one node.
    Position,
    /// The row, if any, that has each column's name.
    Name(Vec<Option<usize>>),
    TwoMode,
}

/// Until now, records hold the positions of rows and columns.
pub fn name_nodes(
    rows: &Axis,
    columns: &Axis,
    builder: &mut GraphBuilder,
    reading: &mut Reading,
) -> Result<()> {
    let pairing = pair(rows, columns, builder, reading);
    if let Pairing::Name(row_of) = pairing {
        let row_nodes: Vec<Node> = rows.labels.iter().map(|label| builder.node(label)).collect();
        let node = |(label, row): (&Vec<u8>, &Option<usize>)| {
            row.map_or_else(|| builder.node(label), |row| row_nodes[row])
        };
        let column_nodes: Vec<Node> = columns.labels.iter().zip(&row_of).map(node).collect();
        builder.renumber_ends(|[row, column]| [row_nodes[row as usize], column_nodes[column as usize]]);
        // Where some nodes only give and others only take, as in a food web, the cells point from rows to columns.
        if builder.node_count() > rows.count.max(columns.count) {
            builder.declare(Directedness::Directed);
        }
        return Ok(());
    }
    let offset = if matches!(pairing, Pairing::TwoMode) { rows.count } else { 0 };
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
    if rows.is_numbered() && !columns.is_numbered() {
        axes.reverse();
    }
    for (axis, offset) in axes {
        (offset as Node..).zip(&axis.labels).for_each(|(node, label)| builder.label(node, label));
    }
    Ok(())
}

fn pair(rows: &Axis, columns: &Axis, builder: &GraphBuilder, reading: &mut Reading) -> Pairing {
    let size = format!("the {} by {} matrix", rows.count, columns.count);
    let two_mode = |two_mode: bool| move |options: &mut ReadOptions| options.two_mode = Some(two_mode);
    let (is_square, is_chosen) = (rows.count == columns.count, reading.options.two_mode.is_some());
    let are_labelled = !rows.labels.is_empty() && !columns.labels.is_empty();
    let in_order = rows
        .labels
        .iter()
        .zip(&columns.labels)
        .filter(|(row, column)| loosely(row) == loosely(column))
        .count();
    let row_of = rows_of(columns, rows);
    let shared = row_of.iter().flatten().count();
    let are_numbered = rows.is_numbered() || columns.is_numbered();
    let is_by_position = in_order == rows.count || (are_numbered && (shared < rows.count.min(columns.count)));

    if reading.options.two_mode == Some(true) {
        return Pairing::TwoMode;
    } else if is_square && is_by_position {
        return Pairing::Position;
    } else if is_square && shared <= in_order && (is_symmetric(builder) || (is_chosen && shared == 0)) {
        let odd =
            rows.labels.iter().zip(&columns.labels).find(|(row, column)| loosely(row) != loosely(column));
        if let Some((row, column)) = odd.filter(|_| !is_chosen) {
            let (row, column) = (quoted(row), quoted(column));
            let message = format!(
                "{size} is symmetric, so the row {row} and the column {column} were read as one node"
            );
            reading.warn(message).or("Read as two kinds of node", two_mode(true));
        }
        return Pairing::Position;
    } else if !is_chosen && (shared == 0 || (rows.is_numbered() && columns.is_numbered())) {
        let message =
            format!("{size} was read as a two-mode graph, whose rows and columns are different nodes");
        let notice = if are_labelled && shared == 0 && !is_square {
            reading.note(message)
        } else {
            reading.warn(message)
        };
        notice.or("Read as one kind of node", two_mode(false));
        return Pairing::TwoMode;
    } else if !are_labelled {
        return Pairing::Position;
    }

    if !is_chosen && shared < rows.count.max(columns.count) {
        let message = format!(
            "{size} has {shared} of its names on both rows and columns, and each of those is one node"
        );
        // A matrix that is cut off, misspelled or has a column of sums agrees in order up to a point. So may numbers.
        let in_doubt =
            (shared > 1 && shared <= in_order) || rows.labels.iter().all(|label| whole(label).is_some());
        let notice = match in_doubt {
            true => reading.warn(message + "; check that no row is missing and no name misspelled"),
            false => reading.note(message),
        };
        notice.or("Read as two kinds of node", two_mode(true));
    }
    Pairing::Name(row_of)
}

/// For each column, the row with its name. Letter case and signs are overlooked only if every row then has its column.
fn rows_of(columns: &Axis, rows: &Axis) -> Vec<Option<usize>> {
    type Spelling = fn(&[u8]) -> Vec<u8>;
    let matched = |of_row: Spelling, of_column: Spelling| {
        let places: HashMap<Vec<u8>, usize> =
            rows.labels.iter().map(|label| of_row(label)).zip(0..).collect();
        columns.labels.iter().map(|label| places.get(&of_column(label)).copied()).collect::<Vec<_>>()
    };
    let same: Spelling = |label| canonical(label).into();
    let exact: Vec<_> =
        matched(same, same).into_iter().zip(matched(in_r, same)).map(|(same, in_r)| same.or(in_r)).collect();
    let loose = matched(loosely, loosely);
    let count = |places: &[Option<usize>]| places.iter().flatten().collect::<foldhash::HashSet<_>>().len();
    if count(&exact) < rows.count && count(&loose) == rows.count.max(columns.count) { loose } else { exact }
}

fn is_symmetric(builder: &GraphBuilder) -> bool {
    // Records were added row by row, so they are sorted.
    let (ends, weight) = (builder.ends(), |record: usize| builder.weight(record));
    let has_mirror = |(record, &[row, column]): (usize, &[Node; 2])| {
        ends.binary_search(&[column, row]).is_ok_and(|other| weight(other) == weight(record))
    };
    ends.iter().any(|[row, column]| row != column) && ends.iter().enumerate().all(has_mirror)
}
