//! Graphs whose records may list each edge both ways, as a symmetric matrix does.

use super::{Directedness, Graph, Node};

/// Single precision leaves the halves of a correlation matrix this far apart.
const ROUNDING: f64 = 5e-7;

impl Graph {
    /// For the cells of a square matrix. A symmetric one is undirected, with each edge once. A triangle
    /// could be either, and any other is directed.
    pub(crate) fn with_direction_of_matrix(self) -> Self {
        let rows = self.as_listed(self.weights());
        let unit = rows.values().map_or(1.0, |all| {
            all.iter().fold(0.0, |most, x| if x.abs() > most { x.abs() } else { most }).min(1.0)
        });
        let is_close =
            |a: f64, b: f64| a == b || (a.fract() != 0.0 && (a - b).abs() <= ROUNDING * a.abs().max(unit));
        if rows.is_symmetric_by(is_close) {
            return self.upper_half();
        }
        let has = |side: fn(&[Node; 2]) -> bool| self.ends.iter().any(side);
        if has(|[row, column]| row < column) && has(|[row, column]| row > column) {
            return self.with_directedness(Directedness::Directed);
        }
        self
    }

    /// The undirected graph with each edge once, if every record has its like the other way round.
    pub(crate) fn without_mirror_images(&self) -> Option<Self> {
        let rows = self.as_listed(self.weights());
        let events = |from: usize| {
            let times = self.ends.iter().zip(self.times().unwrap_or_default());
            let mut events: Vec<_> =
                times.map(|(ends, time)| (ends[from], ends[1 - from], time.to_bits())).collect();
            events.sort_unstable();
            events
        };
        // Repeated records may have been added up in another order.
        let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-12 * a.abs();
        (rows.is_symmetric_by(is_close) && events(0) == events(1)).then(|| self.upper_half())
    }

    /// Whether some two nodes have a record each way.
    pub(crate) fn has_reciprocal_pair(&self) -> bool {
        let rows = self.as_listed(None);
        rows.entries().any(|(row, column, _)| rows.get(column, row).is_some())
    }

    fn upper_half(&self) -> Self {
        let half = self.keep_records(|record| self.ends[record][0] <= self.ends[record][1]);
        half.with_directedness(Directedness::Undirected)
    }
}
