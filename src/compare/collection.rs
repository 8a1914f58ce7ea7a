//! Many graphs' vectors under one method. Distances are worked out when asked for, never all kept.

use super::canberra::{Tiles, canberra};
use super::method::{Choice, Distance, Explanation, Method, TOO_LARGE};
use crate::Result;
use crate::work::{self, Progress};
use std::ops::Range;

pub struct Collection {
    method: &'static Method,
    /// Each stored vector, then the method's notes on it. Empty where a graph has none that can be used.
    vectors: Vec<Vec<f64>>,
    stored_lengths: Vec<usize>,
}

impl Collection {
    /// An empty vector stands for a graph that has none. It has no distances, nor has a malformed one.
    pub fn new(choice: &Choice, mut vectors: Vec<Vec<f64>>) -> Result<Self> {
        let method = choice.resolve()?;
        let mut stored_lengths = Vec::with_capacity(vectors.len());
        for vector in &mut vectors {
            let sound = !vector.is_empty() && vector.iter().all(|x| x.abs() < TOO_LARGE);
            let notes = sound.then(|| (method.notes)(vector, choice)).flatten();
            if notes.is_none() {
                vector.clear();
            }
            stored_lengths.push(vector.len());
            vector.reserve_exact(notes.as_ref().map_or(0, Vec::len));
            vector.extend(notes.unwrap_or_default());
        }
        Ok(Self { method, vectors, stored_lengths })
    }

    pub fn method(&self) -> &'static Method {
        self.method
    }

    pub fn len(&self) -> usize {
        self.vectors.len()
    }

    pub fn is_empty(&self) -> bool {
        self.vectors.is_empty()
    }

    /// The graph's vector as it was given, if it can be used.
    pub fn vector(&self, graph: usize) -> Option<&[f64]> {
        Some(&self.vectors.get(graph)?[..self.stored_lengths[graph]]).filter(|vector| !vector.is_empty())
    }

    fn pair(&self, a: usize, b: usize) -> Option<[&[f64]; 2]> {
        self.vector(a).and(self.vector(b)).map(|_| [&self.vectors[a][..], &self.vectors[b]])
    }

    pub fn distance(&self, a: usize, b: usize) -> Option<f64> {
        // Always in one order, so that the result is symmetric to the last bit.
        let [p, q] = self.pair(a.min(b), a.max(b))?;
        match self.method.distance {
            Distance::Canberra => Some(canberra(p, q)),
            Distance::Other(distance) => distance(p, q).filter(|distance| distance.is_finite()),
        }
    }

    /// From one graph to each, itself included.
    pub fn row(&self, graph: usize) -> Vec<Option<f64>> {
        work::map(self.len(), |other| self.distance(graph, other))
    }

    /// Why two graphs are as far apart as they are. `None` where their distance is undefined.
    pub fn explain(&self, a: usize, b: usize, names: [&str; 2]) -> Option<Explanation> {
        Some(Explanation::new(self.distance(a, b)?, (self.method.explain)(self.pair(a, b)?, names), names))
    }

    pub(super) fn targets<'a>(&'a self, graphs: &'a [usize]) -> Targets<'a> {
        let vectors: Vec<&[f64]> = graphs.iter().map(|&graph| &self.vectors[graph][..]).collect();
        let tiles =
            matches!(self.method.distance, Distance::Canberra).then(|| Tiles::new(&vectors)).flatten();
        Targets { collection: self, graphs, tiles }
    }

    /// All pairs of these graphs in SciPy's condensed order, with NaN for undefined.
    pub(super) fn condensed(&self, graphs: &[usize], progress: Progress) -> Vec<f64> {
        let (count, targets) = (graphs.len(), self.targets(graphs));
        let pairs = count * count.saturating_sub(1) / 2;
        let mut condensed = Vec::with_capacity(pairs);
        for batch in batches(count, work::QUIET) {
            progress(condensed.len() as f64 / pairs.max(1) as f64);
            let row = |row: usize| targets.distances(graphs[row], row + 1..count);
            work::map(batch.len(), |index| row(batch.start + index))
                .iter()
                .for_each(|row| condensed.extend_from_slice(row));
        }
        condensed
    }
}

/// Some of a collection's graphs, ready to be measured against many times.
pub(super) struct Targets<'a> {
    collection: &'a Collection,
    graphs: &'a [usize],
    tiles: Option<Tiles>,
}

impl Targets<'_> {
    /// The distances from a graph to the targets in these places, with NaN for undefined.
    fn distances(&self, from: usize, places: Range<usize>) -> Vec<f64> {
        match (&self.tiles, self.collection.vector(from)) {
            (Some(tiles), Some(vector)) => tiles.distances(vector, places),
            _ => self.graphs[places]
                .iter()
                .map(|&to| self.collection.distance(from, to).unwrap_or(f64::NAN))
                .collect(),
        }
    }

    /// Sums up each graph's distances to the targets as they are made, so that no table is kept.
    pub fn each_row<T: Send>(
        &self,
        progress: Progress,
        summarize: impl Fn(usize, &[f64]) -> T + Sync,
    ) -> Vec<T> {
        const ROWS: usize = 8;
        let count = self.collection.len();
        let block = |block: usize| {
            let from = block * ROWS..count.min((block + 1) * ROWS);
            from.clone().zip(self.rows(from)).map(|(graph, row)| summarize(graph, &row)).collect::<Vec<T>>()
        };
        batches(count.div_ceil(ROWS), progress)
            .flat_map(|batch| work::map(batch.len(), |index| block(batch.start + index)))
            .flatten()
            .collect()
    }

    /// Several graphs' distances to all targets, a stretch of targets at a time, which stays in the cache.
    fn rows(&self, from: Range<usize>) -> Vec<Vec<f64>> {
        let (count, stretch) = (self.graphs.len(), if self.tiles.is_some() { 512 } else { 32 });
        let mut rows: Vec<Vec<f64>> = from.clone().map(|_| Vec::with_capacity(count)).collect();
        for start in (0..count).step_by(stretch) {
            for (graph, row) in from.clone().zip(&mut rows) {
                row.extend(self.distances(graph, start..count.min(start + stretch)));
            }
        }
        rows
    }
}

/// `0..count` in runs long enough to share among cores, with progress between them.
pub(super) fn batches(count: usize, progress: Progress) -> impl Iterator<Item = Range<usize>> {
    let length = (count / 64).clamp(1, 16) * work::threads();
    (0..count).step_by(length).map(move |start| {
        progress(start as f64 / count as f64);
        start..count.min(start + length)
    })
}
