//! Matrix Market, sparse or dense. A matrix that is not square is a two-mode graph.

use super::{starts_with_word, tokens};
use crate::graph::{Directedness, Node};
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::reading::{NODE_DATA, Reading};
use crate::read::records::{Records, Zeros};
use crate::read::report::{counted, quoted};
use crate::read::table::pairs;
use crate::read::values::number::{node_position, plain, whole};
use crate::{Error, Result};

pub const FORMAT: Format = Format { id: "mtx", label: "Matrix Market", recognise, read };

fn recognise(head: &Head) -> bool {
    // Network Repository writes the banner with one percent sign.
    let banner = head.lines(b"").next().and_then(|line| line.strip_prefix(b"%%").or(line.strip_prefix(b"%")));
    banner.is_some_and(|banner| starts_with_word(banner.trim_ascii_start(), "MatrixMarket"))
}

#[derive(Clone, Copy)]
struct Shape {
    rows: usize,
    columns: usize,
    /// The node of the first column.
    offset: Node,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let mut banner = Vec::new();
    while text.peek_past_space()? == Some(b'%') && text.take_line()? {
        if banner.is_empty() {
            banner = text.taken().to_ascii_lowercase();
        }
    }
    let says = |word: &str| tokens(&banner).any(|token| token == word.as_bytes());
    let symmetric = says("symmetric") || says("hermitian") || says("skew-symmetric");
    let mut records = Records::new(reading.options);
    records.zeros = Zeros::NoEdges;
    records.builder.declare(if symmetric { Directedness::Undirected } else { Directedness::Unstated });
    reading.report.weight = (!says("pattern")).then(|| "value".into());

    let first_line = text.rest().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let size: Option<Vec<u64>> = tokens(first_line).take(4).map(whole).collect();
    let (rows, columns, entries) = match size.as_deref() {
        Some(&[rows, columns]) if says("array") => (rows, columns, None),
        Some(&[rows, columns, entries]) if rows == columns || !symmetric => (rows, columns, Some(entries)),
        _ if says("array") => return Err(Error::in_file("the line with the matrix's size is missing")),
        _ => {
            reading
                .warn("the line with the matrix's size is missing, so nodes without edges may be too".into());
            coordinates(text, None, says("complex"), &mut records)?;
            return records.finish(None, reading);
        }
    };
    text.take_line()?;
    if rows != columns && reading.names_node_data() {
        return Err(reading.not_a_graph(NODE_DATA));
    }
    let offset = records.number_axes(1, [rows, columns], reading)?;
    let shape = Shape { rows: rows as usize, columns: columns as usize, offset };
    if let Some(entries) = entries {
        coordinates(text, Some(shape), says("complex"), &mut records)?;
        let found = records.builder.ends().len();
        if found as u64 != entries {
            let found = counted(found, "row");
            reading.warn(format!(
                "the header promises {entries} entries, but the file has {found}; it may be cut off or edited"
            ));
        }
    } else {
        let triangle = symmetric.then_some(usize::from(says("skew-symmetric")));
        dense(text, shape, triangle, says("complex"), &mut records)?;
    }
    records.finish(None, reading)
}

fn coordinates(text: &mut Text, shape: Option<Shape>, complex: bool, records: &mut Records) -> Result<()> {
    loop {
        if let Some(Shape { rows, columns, offset }) = shape {
            let length = pairs::scan(text.rest(), b' ', |row, column| {
                let inside =
                    (1..=rows).contains(&(row as usize)) && (1..=columns).contains(&(column as usize));
                inside.then(|| records.builder.edge(row - 1, offset + column - 1)).is_some()
            });
            text.advance(length);
            records.builder.check_limits()?;
        }
        if !text.take_line()? {
            return Ok(());
        }
        let mut cells = tokens(text.taken());
        let Some(row) = cells.next().filter(|row| row[0] != b'%') else { continue };
        let column =
            cells.next().ok_or_else(|| Error::in_file("an entry has no column; the file may be cut off"))?;
        match cells.next() {
            Some(real) if complex => records.weight(modulus(real, cells.next())?.as_bytes()),
            Some(value) => records.weight(value),
            None => {}
        }
        match shape {
            Some(shape) => {
                let (row, column) = (node_position(row, shape.rows)?, node_position(column, shape.columns)?);
                records.add(row, shape.offset + column, text)?;
            }
            None => records.add_named(row, column, text)?,
        }
    }
}

/// Column after column. A symmetric matrix has only what lies `triangle` or more below the diagonal.
fn dense(
    text: &mut Text,
    shape: Shape,
    triangle: Option<usize>,
    complex: bool,
    records: &mut Records,
) -> Result<()> {
    let first_row = |column: usize| triangle.map_or(0, |below| column + below);
    let (mut row, mut column) = (first_row(0), 0);
    while text.take_line()? {
        let mut cells = tokens(text.taken()).take_while(|cell| cell[0] != b'%');
        while let Some(cell) = cells.next() {
            if column >= shape.columns || row >= shape.rows {
                return Err(Error::in_file("the matrix has more values than its size allows"));
            }
            let size = if complex { Some(modulus(cell, cells.next())?) } else { None };
            records.add_cell(
                row as Node,
                shape.offset + column as Node,
                size.as_ref().map_or(cell, String::as_bytes),
                text,
            )?;
            (row, column) =
                if row + 1 < shape.rows { (row + 1, column) } else { (first_row(column + 1), column + 1) };
        }
    }
    if column < shape.columns && row < shape.rows {
        return Err(Error::in_file(format!(
            "the matrix stops in column {} of {}; the file may be cut off",
            column + 1,
            shape.columns
        )));
    }
    Ok(())
}

fn modulus(real: &[u8], imaginary: Option<&[u8]>) -> Result<String> {
    let parts = plain(real).zip(imaginary.and_then(plain));
    let (real, imaginary) =
        parts.ok_or_else(|| Error::in_file(format!("{} does not start a complex number", quoted(real))))?;
    Ok(libm::hypot(real, imaginary).to_string())
}
