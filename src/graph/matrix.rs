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

    /// The matrix W of the records, with an empty diagonal. Undirected, it has each of [`Self::links`] both ways.
    pub(crate) fn matrix(&self, direction: Direction, weighted: bool) -> Matrix {
        let weights = self.weights().filter(|_| weighted);
        if direction != Direction::Undirected && self.directedness != Directedness::Undirected {
            let rows = self.as_listed(weights);
            return if direction == Direction::Out { rows } else { rows.transposed() };
        } else if weights.is_none() {
            return Matrix { pattern: self.simple().0, values: None };
        }
        let links = self.links(true);
        let ends: Vec<_> = links.ends().into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        let values: Vec<_> =
            links.values().unwrap_or_default().iter().flat_map(|&value| [value; 2]).collect();
        Matrix::bucketed::<0>(self.node_count(), &ends, Some(&values))
    }

    /// Each undirected edge once, in the row of its lower end. Its weight is that in W if the file lists
    /// every edge both ways with equal weights, and that in W + Wᵀ otherwise.
    pub(crate) fn links(&self, weighted: bool) -> Matrix {
        let weights = self.weights().filter(|_| weighted);
        if weights.is_none() {
            return self.matrix(Direction::Undirected, false).filtered(|a, b, _| a < b);
        }
        let rows = self.as_listed(weights);
        if self.ends.iter().all(|[source, target]| source <= target) {
            rows
        } else if rows.is_symmetric_by(|a, b| (a - b).abs() <= 1e-9 * a.abs().max(b.abs()).max(1.0)) {
            rows.filtered(|a, b, _| a < b)
        } else {
            rows.folded(|node| node)
        }
    }

    /// Each record from its source to its target, whatever the file says of direction.
    pub(super) fn as_listed(&self, weights: Option<&[f64]>) -> Matrix {
        Matrix::from_records(self.node_count(), &self.ends, weights)
    }
}

impl Matrix {
    /// Without loops, and with repeats added up.
    pub fn from_records(size: usize, ends: &[[Node; 2]], values: Option<&[f64]>) -> Self {
        if ends.is_sorted_by(|&[a, b], &[c, d]| (a, b) < (c, d)) {
            Self::bucketed::<0>(size, ends, values)
        } else {
            Self::bucketed::<1>(size, ends, values).transposed().merged()
        }
    }

    /// Each record but a loop, in the row of this one of its ends. Rows keep the order in which their records came.
    fn bucketed<const END: usize>(size: usize, ends: &[[Node; 2]], given: Option<&[f64]>) -> Self {
        let mut sizes = vec![0; size];
        ends.iter().for_each(|ends| sizes[ends[END] as usize] += u32::from(ends[0] != ends[1]));
        let mut matrix = Self::with_room(&sizes, given.is_some());
        let mut next = matrix.pattern.starts.clone();
        for (record, ends) in ends.iter().enumerate() {
            if ends[0] != ends[1] {
                matrix.put(&mut next[ends[END] as usize], ends[1 - END], given.map(|values| values[record]));
            }
        }
        matrix
    }

    fn with_room(sizes: &[u32], weighted: bool) -> Self {
        let starts = prefix_sums(sizes);
        let count = starts[sizes.len()] as usize;
        Self { pattern: Rows { starts, cells: vec![0; count] }, values: weighted.then(|| vec![0.0; count]) }
    }

    #[inline(always)]
    fn put(&mut self, slot: &mut u32, column: Node, value: Option<f64>) {
        self.pattern.cells[*slot as usize] = column;
        if let (Some(values), Some(value)) = (&mut self.values, value) {
            values[*slot as usize] = value;
        }
        *slot += 1;
    }

    /// The row and the column of each entry.
    pub fn ends(&self) -> Vec<[Node; 2]> {
        let mut ends = Vec::with_capacity(self.pattern.cells.len());
        (0..self.size() as Node)
            .for_each(|row| ends.extend(self.row(row).iter().map(|&column| [row, column])));
        ends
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
        self.cut_to(length)
    }

    fn cut_to(mut self, length: usize) -> Self {
        let size = self.size();
        self.pattern.starts[size] = length as u32;
        self.pattern.cells.truncate(length);
        self.values.iter_mut().for_each(|values| values.truncate(length));
        self
    }

    pub(super) fn is_symmetric_by(&self, is_close: impl Fn(f64, f64) -> bool) -> bool {
        // Going row by row meets the mirror images in each row from left to right.
        let mut next = self.pattern.starts.clone();
        (0..self.size() as Node).all(|row| {
            self.row_entries(row).all(|(column, value)| {
                let slot = next[column as usize] as usize;
                next[column as usize] += 1;
                slot < self.pattern.span(column).end
                    && self.pattern.cells[slot] == row
                    && is_close(value, self.value_at(slot))
            })
        })
    }

    /// With its nodes under new numbers, and each entry in the row of its lower end.
    pub fn folded(&self, number: impl Fn(Node) -> Node) -> Self {
        let mut ends = self.ends();
        for ends in &mut ends {
            let (a, b) = (number(ends[0]), number(ends[1]));
            *ends = [a.min(b), a.max(b)];
        }
        Self::from_records(self.size(), &ends, self.values())
    }

    pub fn transposed(&self) -> Self {
        let mut sizes = vec![0; self.size()];
        self.pattern.cells.iter().for_each(|&column| sizes[column as usize] += 1);
        let mut flipped = Self::with_room(&sizes, self.is_weighted());
        let mut next = flipped.pattern.starts.clone();
        for row in 0..self.size() as Node {
            for slot in self.pattern.span(row) {
                flipped.put(
                    &mut next[self.pattern.cells[slot] as usize],
                    row,
                    self.values().map(|values| values[slot]),
                );
            }
        }
        flipped
    }

    /// The pattern of this matrix with ones on its diagonal.
    pub fn with_unit_diagonal(&self) -> Self {
        let mut pattern = Rows { starts: vec![0], cells: Vec::new() };
        for node in 0..self.size() as Node {
            let (before, after) =
                self.row(node).split_at(self.row(node).partition_point(|&column| column < node));
            pattern.cells.extend(before.iter().chain([&node]).chain(after));
            pattern.starts.push(pattern.cells.len() as u32);
        }
        Self { pattern, values: None }
    }

    /// The entries for which `keep(row, column, value)` holds.
    pub fn filtered(mut self, keep: impl Fn(Node, Node, f64) -> bool) -> Self {
        let mut length = 0;
        for row in 0..self.size() as Node {
            let span = self.pattern.span(row);
            self.pattern.starts[row as usize] = length;
            for slot in span {
                let (column, value) = (self.pattern.cells[slot], self.value_at(slot));
                if keep(row, column, value) {
                    self.put(&mut length, column, Some(value));
                }
            }
        }
        self.cut_to(length as usize)
    }

    pub fn size(&self) -> usize {
        self.pattern.starts.len() - 1
    }

    pub fn is_weighted(&self) -> bool {
        self.values.is_some()
    }

    /// Those of all rows, one after another.
    pub fn values(&self) -> Option<&[f64]> {
        self.values.as_deref()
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
        let columns = self.row(row);
        // In a row without gaps, the place follows from the column.
        let guess = column.wrapping_sub(*columns.first()?) as usize;
        let offset =
            if columns.get(guess) == Some(&column) { guess } else { columns.binary_search(&column).ok()? };
        Some(self.value_at(self.pattern.span(row).start + offset))
    }

    #[inline]
    fn value_at(&self, slot: usize) -> f64 {
        self.values.as_ref().map_or(1.0, |values| values[slot])
    }
}
