//! The cells of a matrix as records. An empty one or a 0 is no edge.

use super::Records;
use crate::graph::Node;
use crate::read::bytes::Text;
use crate::read::reading::Reading;
use crate::read::report::quoted;
use crate::read::values::number;
use crate::{Error, Result};

impl Records<'_> {
    /// Adds the nodes of a matrix that has no labels, numbered from `first`. Gives the node of its first column.
    pub fn number_axes(
        &mut self,
        first: u32,
        [rows, columns]: [u64; 2],
        reading: &mut Reading,
    ) -> Result<Node> {
        self.is_matrix = true;
        if !self.options.two_mode.unwrap_or(rows != columns) {
            return self.builder.number_nodes(first, rows.max(columns)).map(|()| 0);
        }
        self.builder.number_nodes(first, rows.saturating_add(columns))?;
        for column in 0..columns as Node {
            self.builder.put_on_second_side(rows as Node + column);
            self.builder.label(rows as Node + column, (first + column).to_string().as_bytes());
        }
        reading
            .note(format!("the {rows} by {columns} matrix was read as a two-mode graph of rows and columns"));
        Ok(rows as Node)
    }

    #[inline]
    pub fn add_cell(&mut self, row: Node, column: Node, cell: &[u8], text: &Text) -> Result<()> {
        self.is_matrix = true;
        if cell.is_empty() || (cell == b"0" && self.options.keep_zeros != Some(true)) {
            return Ok(());
        }
        match self.numbers.parse(cell).or_else(|| number::mark(cell)) {
            Some(value) if self.take_value(value) => self.add(row, column, text),
            Some(_) => Ok(()),
            None if number::is_missing(cell) => {
                // People type a dash for 0, and the diagonal often has no value.
                if row != column && cell != b"-" {
                    self.missing_cells.add(cell, text);
                }
                Ok(())
            }
            None => Err(Error::in_file(format!("the matrix holds {}, which is not a number", quoted(cell)))),
        }
    }

    /// A cell of a binary file.
    #[inline]
    pub fn add_value(&mut self, row: Node, column: Node, value: f64) -> Result<()> {
        if !value.is_finite() {
            if row != column {
                self.missing_cells.add_unplaced(if value.is_nan() { b"NaN" } else { b"Inf" });
            }
        } else if self.take_value(value) {
            return self.push(row, column);
        }
        Ok(())
    }

    /// Whether the cell is an edge.
    #[inline]
    fn take_value(&mut self, value: f64) -> bool {
        let is_edge = value != 0.0 || self.options.keep_zeros == Some(true);
        // A matrix of ones and zeros has no weights.
        self.weight = (is_edge && value != 1.0 && self.takes_weights).then_some(value + 0.0);
        is_edge
    }
}
