//! The distances among many graphs, made a stripe of rows at a time and each pair once.

use super::Comparison;
use crate::method::Block;
use crate::table::cells;
use crate::work::{self, Progress, QUIET, Share};
use crate::{Cell, Table};

/// So many rows share each pass over the other graphs.
const STRIPE: usize = 32;
/// The distances among up to this many graphs are kept, in 8 MB, since few graphs may each be large.
const MOST_KEPT: usize = 1000;

/// Told a place in a list of graphs, and from there on the distances to that graph and the graphs' bars, which it
/// may lower. An undefined distance is NaN, and one that reaches both bars may be any that does.
type Visit<'a> = &'a mut dyn FnMut(usize, &[f64], &mut [f64]);

/// The first `count` rows, or a share of them.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub count: usize,
    pub share: Share,
}

impl Rows {
    pub fn first(count: usize) -> Self {
        Self { count, share: Share::WHOLE }
    }
}

impl Comparison {
    /// All distances, as a square.
    pub fn table(&self) -> Table<'_> {
        let (count, step) = (self.len(), STRIPE * work::threads());
        let (block, bars) = (self.block((0..count).collect(), QUIET), vec![f64::INFINITY; count]);
        let stripes = move |start: usize| {
            let stripe = |index: usize| {
                block(start + index * STRIPE..count.min(start + (index + 1) * STRIPE), 0, &bars)
            };
            work::map((count - start).min(step).div_ceil(STRIPE), stripe)
        };
        let mut distances = (0..count).step_by(step).flat_map(stripes).flatten();
        let row = move |graph: usize| {
            let mut row = Vec::from(cells![self.name(graph)]);
            row.extend(
                distances
                    .by_ref()
                    .take(count)
                    .map(|distance| Cell::from(Some(distance).filter(|d| !d.is_nan()))),
            );
            row
        };
        Table::new(["graph"].into_iter().chain((0..count).map(|graph| self.name(graph))), (0..count).map(row))
    }

    /// Visits some rows of the table among these graphs, in order.
    pub(super) fn each_row(&self, graphs: &[usize], rows: Rows, progress: Progress, visit: Visit) {
        let is_kept = self.len() <= MOST_KEPT;
        each_row(
            &self.block(graphs.into(), progress),
            graphs.len(),
            rows,
            if is_kept { QUIET } else { progress },
            visit,
        );
    }

    /// Whether the graph has a distance to itself, without which it has none to any other.
    pub(super) fn is_measurable(&self, graph: usize, progress: Progress) -> bool {
        match self.square(progress) {
            Some(square) => !square[graph * (self.len() + 1)].is_nan(),
            None => self.distance(graph, graph).is_some(),
        }
    }

    fn block(&self, graphs: Vec<usize>, progress: Progress) -> Block<'_> {
        let Some(square) = self.square(progress) else { return self.distances.block(graphs) };
        Box::new(move |rows, first, _| {
            let mut distances = Vec::with_capacity(rows.len() * (graphs.len() - first));
            for &graph in &graphs[rows] {
                distances.extend(graphs[first..].iter().map(|&other| square[graph * self.len() + other]));
            }
            distances
        })
    }

    fn square(&self, progress: Progress) -> Option<&[f64]> {
        let count = self.len();
        // Not computed under the lock: a thread that waits for its helpers may take up a task that asks for it too.
        if count <= MOST_KEPT && self.square.get().is_none() {
            let mut square = vec![0.0; count * count];
            each_row(
                &self.distances.block((0..count).collect()),
                count,
                Rows::first(count),
                progress,
                &mut |a, distances, _| {
                    for (b, &distance) in (a..).zip(distances) {
                        [square[a * count + b], square[b * count + a]] = [distance; 2];
                    }
                },
            );
            _ = self.square.set(square);
        }
        self.square.get().map(Vec::as_slice)
    }
}

fn each_row(
    block: &Block,
    count: usize,
    Rows { count: rows, share }: Rows,
    progress: Progress,
    visit: Visit,
) {
    let pairs_before = |row: usize| row as f64 * (count as f64 - row as f64 / 2.0);
    let starts: Vec<usize> = (share.index * STRIPE..rows).step_by(share.of * STRIPE).collect();
    let mut bars = vec![f64::INFINITY; count];
    for starts in starts.chunks(work::threads()) {
        progress(pairs_before(starts[0]) / pairs_before(rows));
        let stripes =
            work::map_owned(starts.into(), |start| block(start..rows.min(start + STRIPE), start, &bars));
        for (&start, stripe) in starts.iter().zip(stripes) {
            for (row, distances) in (start..).zip(stripe.chunks(count - start)) {
                visit(row, &distances[row - start..], &mut bars[row..]);
            }
        }
    }
}
