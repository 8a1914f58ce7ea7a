//! The adjacency matrix with direction and weights, in compressed sparse rows.

use super::{Directedness, Graph, Node, Rows, prefix_sums};
use serde::{Deserialize, Serialize};

/// Which vector stands for a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Its neighbors, whichever way the edges point
    Undirected,
    /// The nodes that it points to (its row)
    Out,
    /// The nodes that point to it (its column)
    In,
}

/// Square, with ascending rows. Repeated records have been added up.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix {
    pattern: Rows,
    /// Absent when every entry is 1.
    values: Option<Vec<f64>>,
}

impl Graph {
    pub(crate) fn default_direction(&self) -> Direction {
        if self.directedness == Directedness::Directed && self.sides.is_none() {
            Direction::In
        } else {
            Direction::Undirected
        }
    }

    /// The matrix W of the records, with an empty diagonal. Undirected, it is W if the file lists
    /// every edge both ways with equal weights, and W + Wᵀ otherwise.
    pub(crate) fn matrix(&self, direction: Direction, weighted: bool) -> Matrix {
        let weights = self.weights().filter(|_| weighted);
        let undirected = direction == Direction::Undirected || self.directedness == Directedness::Undirected;
        let nodes = self.node_count();
        if undirected && weights.is_none() {
            return Matrix { pattern: self.simple().0, values: None };
        }
        let rows = self.as_listed(weights);
        if !undirected {
            return if direction == Direction::Out { rows } else { rows.transposed() };
        }
        let columns = rows.transposed();
        if rows.nearly_equals(&columns) {
            // Take both halves from the upper one, so that the result is symmetric to the last bit.
            let upper = rows.entries().filter(|(row, column, _)| row < column);
            return Matrix::from_entries(
                nodes,
                upper.flat_map(|(a, b, value)| [(a, b, value), (b, a, value)]),
                true,
            );
        }
        Matrix::from_entries(nodes, rows.entries().chain(columns.entries()), true)
    }

    /// Each record from its source to its target, whatever the file says of direction.
    pub(super) fn as_listed(&self, weights: Option<&[f64]>) -> Matrix {
        let entries = self.ends.iter().enumerate().filter(|(_, [source, target])| source != target);
        let entries = entries
            .map(|(record, &[source, target])| (source, target, weights.map_or(1.0, |all| all[record])));
        Matrix::from_entries(self.node_count(), entries, weights.is_some())
    }
}

impl Matrix {
    fn from_entries(
        size: usize,
        entries: impl Iterator<Item = (Node, Node, f64)> + Clone,
        weighted: bool,
    ) -> Self {
        let by_column =
            Self::bucketed(size, entries.map(|(row, column, value)| (column, row, value)), weighted);
        by_column.transposed().merged()
    }

    /// Rows keep the order in which their entries came.
    fn bucketed(
        size: usize,
        entries: impl Iterator<Item = (Node, Node, f64)> + Clone,
        weighted: bool,
    ) -> Self {
        let mut sizes = vec![0; size];
        entries.clone().for_each(|(row, ..)| sizes[row as usize] += 1);
        let starts = prefix_sums(&sizes);
        let mut cursor = starts.clone();
        let mut columns = vec![0; starts[size] as usize];
        let mut values = weighted.then(|| vec![0.0; columns.len()]);
        entries.for_each(|(row, column, value)| {
            let slot = cursor[row as usize] as usize;
            cursor[row as usize] += 1;
            columns[slot] = column;
            if let Some(values) = &mut values {
                values[slot] = value;
            }
        });
        Self { pattern: Rows { starts, cells: columns }, values }
    }

    fn merged(mut self) -> Self {
        let mut length = 0;
        for row in 0..self.size() {
            let (span, start) = (self.pattern.span(row as Node), length);
            self.pattern.starts[row] = start as u32;
            for slot in span {
                let repeat = length > start && self.pattern.cells[length - 1] == self.pattern.cells[slot];
                length += usize::from(!repeat);
                self.pattern.cells[length - 1] = self.pattern.cells[slot];
                if let Some(values) = &mut self.values {
                    values[length - 1] = values[slot] + if repeat { values[length - 1] } else { 0.0 };
                }
            }
        }
        let size = self.size();
        self.pattern.starts[size] = length as u32;
        self.pattern.cells.truncate(length);
        self.values.iter_mut().for_each(|values| values.truncate(length));
        self
    }

    fn nearly_equals(&self, other: &Self) -> bool {
        self.equals_by(other, |a, b| (a - b).abs() <= 1e-9 * a.abs().max(b.abs()).max(1.0))
    }

    pub(super) fn equals_by(&self, other: &Self, is_close: impl Fn(f64, f64) -> bool) -> bool {
        let values = self.values.iter().flatten().zip(other.values.iter().flatten());
        self.pattern == other.pattern && values.into_iter().all(|(&a, &b)| is_close(a, b))
    }

    pub fn transposed(&self) -> Self {
        let flipped = self.entries().map(|(row, column, value)| (column, row, value));
        Self::bucketed(self.size(), flipped, self.is_weighted())
    }

    /// The pattern of this matrix with ones on its diagonal.
    pub fn with_unit_diagonal(&self) -> Self {
        let diagonal = (0..self.size() as Node).map(|node| (node, node, 1.0));
        Self::from_entries(self.size(), self.entries().chain(diagonal), false)
    }

    /// The entries for which `keep(row, column, value)` holds.
    pub fn filtered(&self, keep: impl Fn(Node, Node, f64) -> bool) -> Self {
        let kept = self.entries().filter(|&(row, column, value)| keep(row, column, value));
        Self::bucketed(self.size(), kept, self.is_weighted())
    }

    pub fn size(&self) -> usize {
        self.pattern.starts.len() - 1
    }

    pub fn is_weighted(&self) -> bool {
        self.values.is_some()
    }

    /// Where the entries are.
    pub fn pattern(&self) -> &Rows {
        &self.pattern
    }

    /// The columns in which this row has an entry.
    #[inline]
    pub fn row(&self, row: Node) -> &[Node] {
        &self.pattern.cells[self.pattern.span(row)]
    }

    #[inline]
    pub fn row_values(&self, row: Node) -> Option<&[f64]> {
        self.values.as_ref().map(|values| &values[self.pattern.span(row)])
    }

    /// `(column, value)` along a row.
    #[inline]
    pub fn row_entries(&self, row: Node) -> impl Iterator<Item = (Node, f64)> + Clone {
        self.pattern.span(row).map(|slot| (self.pattern.cells[slot], self.value_at(slot)))
    }

    /// `(row, column, value)`, row by row.
    pub fn entries(&self) -> impl Iterator<Item = (Node, Node, f64)> + Clone {
        (0..self.size() as Node)
            .flat_map(|row| self.row_entries(row).map(move |(column, value)| (row, column, value)))
    }

    pub fn get(&self, row: Node, column: Node) -> Option<f64> {
        let offset = self.row(row).binary_search(&column).ok()?;
        Some(self.value_at(self.pattern.span(row).start + offset))
    }

    #[inline]
    fn value_at(&self, slot: usize) -> f64 {
        self.values.as_ref().map_or(1.0, |values| values[slot])
    }
}
