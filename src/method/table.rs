//! Distances that another tool worked out.

use super::{Distances, TOO_LARGE};
use crate::graph::{Directedness, Graph, Node};
use crate::stats::condensed::pair_index;
use crate::{ErrorKind, Result};
use std::sync::Arc;

/// The two halves of a table may differ by this share of its largest value, as printing leaves them.
const ROUNDING: f64 = 1e-6;

/// A square table of distances between named graphs, which stands in for a [`Method`](crate::Method).
#[derive(Debug, Clone)]
pub struct DistanceTable {
    label: String,
    names: Vec<String>,
    /// NaN where there is none.
    condensed: Arc<Vec<f64>>,
}

impl DistanceTable {
    /// `values` has the rows one after another. NaN is no value, so one triangle is enough.
    ///
    /// The table must be symmetric, with 0 on its diagonal and no negative value. `label` names it in sentences.
    pub fn new(label: &str, names: &[impl AsRef<str>], values: &[f64]) -> Result<Self> {
        let count = names.len();
        if count.checked_mul(count) != Some(values.len()) {
            return Err(ErrorKind::WrongLength {
                expected: count.saturating_mul(count),
                found: values.len(),
            }
            .into());
        }
        let cells = values.iter().enumerate().map(|(cell, &value)| ([cell / count, cell % count], value));
        Self::of_cells(label, names.iter().map(|name| name.as_ref().into()).collect(), cells)
    }

    /// Whether a matrix that was read as a graph has the shape of one.
    pub(crate) fn could_be(matrix: &Graph) -> bool {
        let (count, edges) = (matrix.node_count() as u64, matrix.ends().len() as u64);
        count >= 3
            && matrix.sides().is_none()
            && matrix.directedness() != Directedness::Directed
            && 10 * edges >= 4 * count * (count - 1)
            && matrix.ends().iter().all(|[a, b]| a != b)
            && matrix.weights().is_some_and(|weights| weights.iter().all(|&weight| weight > 0.0))
    }

    /// Of a matrix that was read with a record for each cell that has a value, zeros included.
    pub(crate) fn of_matrix(label: &str, matrix: &Graph) -> Result<Self> {
        let count = matrix.node_count();
        // Far fewer cells than a triangle has are a sparse network, whose pairs would fill the memory.
        if matrix.sides().is_some()
            || matrix.ends().len() as u64 <= count as u64 * count.saturating_sub(1) as u64 / 8
        {
            return Err(ErrorKind::NotSquare.into());
        }
        let value = |record: usize| matrix.weights().map_or(1.0, |weights| weights[record]);
        let cells = matrix
            .ends()
            .iter()
            .enumerate()
            .map(|(record, ends)| (ends.map(|end: Node| end as usize), value(record)));
        Self::of_cells(label, matrix.names().iter().map(String::from).collect(), cells)
    }

    fn of_cells(
        label: &str,
        names: Vec<String>,
        cells: impl Iterator<Item = ([usize; 2], f64)> + Clone,
    ) -> Result<Self> {
        let count = names.len();
        let cells = cells.filter(|(_, value)| !value.is_nan());
        // Some programs fill one triangle, and leave the other at 0.
        let is_filled = [false, true]
            .map(|upper| cells.clone().any(|([a, b], value)| a != b && (a < b) == upper && value != 0.0));
        let cells =
            cells.filter(|&([a, b], _)| a == b || is_filled[usize::from(a < b)] || is_filled == [false; 2]);
        let noise = ROUNDING
            * cells.clone().map(|(_, value)| value).filter(|&value| value < TOO_LARGE).fold(0.0, f64::max);
        let mut condensed = vec![f64::NAN; count * count.saturating_sub(1) / 2];
        for ([a, b], value) in cells {
            let between = || [a, b].map(|graph| names[graph].clone());
            if !(-noise..if a == b { noise.next_up() } else { TOO_LARGE }).contains(&value) {
                return Err(ErrorKind::BadDistance { between: between(), value }.into());
            } else if a != b {
                let cell = &mut condensed[pair_index(count, a.min(b), a.max(b))];
                if (*cell - value).abs() > noise {
                    return Err(ErrorKind::Asymmetric { between: between(), values: [value, *cell] }.into());
                }
                *cell = if cell.is_nan() { value.max(0.0) } else { *cell };
            }
        }
        Ok(Self { label: label.into(), names, condensed: condensed.into() })
    }

    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// The distances among the graphs of these rows.
    pub(crate) fn among(&self, rows: Vec<Option<usize>>) -> Box<dyn Distances> {
        Box::new(Rows { rows, count: self.names.len(), condensed: self.condensed.clone() })
    }
}

struct Rows {
    rows: Vec<Option<usize>>,
    count: usize,
    condensed: Arc<Vec<f64>>,
}

impl Distances for Rows {
    fn get(&self, a: usize, b: usize) -> Option<f64> {
        let (a, b) = (self.rows[a]?, self.rows[b]?);
        let distance = if a == b { 0.0 } else { self.condensed[pair_index(self.count, a.min(b), a.max(b))] };
        (!distance.is_nan()).then_some(distance)
    }
}
