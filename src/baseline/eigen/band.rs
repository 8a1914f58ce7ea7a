//! All eigenvalues of a symmetric band matrix, with a few chosen rows of its eigenvectors.
//!
//! Lanczos needs only the first and last rows, which makes this quadratic in the size where a dense
//! solver is cubic. Givens rotations narrow the band to three diagonals (Schwarz 1968), then the same
//! rotations run the implicit QR iteration.

use crate::order::Order;

#[derive(Clone)]
pub struct Band {
    /// How many diagonals lie below the main one.
    width: usize,
    /// Column by column from the diagonal down, with one more cell for the bulge of a rotation.
    cells: Vec<f64>,
    /// For each column, its eigenvector's entries in the chosen rows.
    vectors: Vec<f64>,
    rows: usize,
}

pub struct Eigenpair {
    pub value: f64,
    pub entries: Vec<f64>,
}

impl Band {
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1), cells: Vec::new(), vectors: Vec::new(), rows: 0 }
    }

    pub fn size(&self) -> usize {
        self.cells.len() / (self.width + 2)
    }

    /// Adds a column, given the entry at each distance below the diagonal. Those past the last row are ignored.
    pub fn push(&mut self, entry: impl Fn(usize) -> f64) {
        self.cells.extend((0..=self.width).map(entry).chain([0.0]));
    }

    #[inline]
    fn at(&self, row: usize, column: usize) -> usize {
        column * (self.width + 1) + row
    }

    /// In descending order.
    pub fn solve(mut self, rows: &[usize]) -> Vec<Eigenpair> {
        let size = self.size();
        self.rows = rows.len();
        self.vectors =
            (0..size).flat_map(|column| rows.iter().map(move |&row| f64::from(row == column))).collect();
        self.narrow();
        self.diagonalize();
        let pair = |column: usize| Eigenpair {
            value: self.cells[self.at(column, column)],
            entries: self.vectors[column * self.rows..][..self.rows].to_vec(),
        };
        let mut pairs: Vec<Eigenpair> = (0..size).map(pair).collect();
        pairs.order_by(|a, b| b.value.total_cmp(&a.value));
        pairs
    }

    fn narrow(&mut self) {
        let (size, width) = (self.size(), self.width);
        for first in 0..size {
            for below in (2..=width).rev() {
                let (mut row, mut column) = (first + below, first);
                while row < size && self.cells[self.at(row, column)] != 0.0 {
                    self.eliminate(row, column, size.min(row + width + 1));
                    (row, column) = (row + width, row - 1);
                }
            }
        }
    }

    fn diagonalize(&mut self) {
        let size = self.size();
        let negligible = f64::EPSILON * self.cells.iter().fold(0.0, |most, cell| cell.abs().max(most));
        for last in (1..size).rev() {
            let is_coupled = |band: &Self, row: usize| band.cells[band.at(row, row - 1)].abs() > negligible;
            while is_coupled(self, last) {
                let first = (1..last).rev().find(|&row| !is_coupled(self, row)).unwrap_or(0);
                let cell = |row: usize, column: usize| self.cells[self.at(row, column)];
                let (half_gap, coupling) =
                    ((cell(last - 1, last - 1) - cell(last, last)) / 2.0, cell(last, last - 1));
                let radius = (half_gap * half_gap + coupling * coupling).sqrt();
                let wilkinson_shift =
                    cell(last, last) - coupling * coupling / (half_gap + radius.copysign(half_gap));
                let toward = [cell(first, first) - wilkinson_shift, cell(first + 1, first)];
                self.rotate(first, toward, first, (first + 3).min(last + 1));
                (first + 2..=last).for_each(|row| self.eliminate(row, row - 2, (row + 2).min(last + 1)));
            }
        }
    }

    /// Clears a cell by a rotation with the row above it.
    #[inline(always)]
    fn eliminate(&mut self, row: usize, column: usize, end: usize) {
        let cell = self.at(row, column);
        self.rotate(row - 1, [self.cells[cell - 1], self.cells[cell]], column, end);
        self.cells[cell] = 0.0;
    }

    /// Turns rows and columns `upper` and `upper + 1` so that `[x, y]` would become `[length, 0]`.
    /// They are zero outside `start..end`.
    #[inline(always)]
    fn rotate(&mut self, upper: usize, [x, y]: [f64; 2], start: usize, end: usize) {
        let square = x * x + y * y;
        if square < 1e-280 {
            return;
        }
        let scale = 1.0 / square.sqrt();
        let (cos, sin) = (x * scale, y * scale);
        let turn = |a: f64, b: f64| (cos * a + sin * b, cos * b - sin * a);
        let lower = upper + 1;
        for column in start..upper {
            let cell = self.at(upper, column);
            (self.cells[cell], self.cells[cell + 1]) = turn(self.cells[cell], self.cells[cell + 1]);
        }
        let (left, right) = (self.at(upper, upper), self.at(lower, lower));
        let (a, b) = turn(self.cells[left], self.cells[left + 1]);
        let (c, d) = turn(self.cells[left + 1], self.cells[right]);
        (self.cells[left], self.cells[left + 1], self.cells[right]) =
            (turn(a, c).0, turn(b, d).0, turn(b, d).1);
        for below in 1..end - lower {
            let (a, b) = (left + 1 + below, right + below);
            (self.cells[a], self.cells[b]) = turn(self.cells[a], self.cells[b]);
        }
        let (first, second) = self.vectors[upper * self.rows..][..2 * self.rows].split_at_mut(self.rows);
        first.iter_mut().zip(second).for_each(|(a, b)| (*a, *b) = turn(*a, *b));
    }
}
