//! Discontinuities in a series of snapshots: spikes, and one lasting change.

use super::stats::{mean, median, permutation_p};
use super::table::{Table, rows};
use super::{Collection, Coverage};
use crate::work::Progress;
use serde::Serialize;
use tsify::Tsify;
use wide::f64x2;

/// Each permutation reads every pair. Of more snapshots, the lasting change takes an evenly spread subset.
pub const MOST_SNAPSHOTS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Timeline {
    /// Step `i` leads from snapshot `i` to the next.
    pub steps: Vec<TimelineStep>,
    /// The median step plus three times the mean moving range, partial windows aside.
    pub threshold: Option<f64>,
    /// The best split, whether or not it is significant. It takes four snapshots.
    pub change: Option<LastingChange>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct TimelineStep {
    /// `None` beside a gap.
    pub distance: Option<f64>,
    /// One of its two snapshots is a partial window.
    pub partial: bool,
    pub spike: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LastingChange {
    pub last_before: usize,
    pub first_after: usize,
    pub score: f64,
    /// How often a shuffled series has a split that scores as high.
    pub p: f64,
    pub significant: bool,
    pub coverage: Coverage,
}

impl Collection {
    /// The graphs are the snapshots in order, with an empty vector for a gap. `partial` may be left empty.
    pub fn timeline(&self, partial: &[bool], seed: u32, progress: Progress) -> Timeline {
        let step = |to: usize| TimelineStep {
            distance: self.distance(to - 1, to),
            partial: [to - 1, to].iter().any(|&snapshot| partial.get(snapshot) == Some(&true)),
            spike: false,
        };
        let mut steps: Vec<TimelineStep> =
            crate::work::map(self.len().saturating_sub(1), |from| step(from + 1));
        let whole = |step: &TimelineStep| step.distance.filter(|_| !step.partial);
        let usual: Vec<f64> = steps.iter().filter_map(whole).collect();
        let moving_range = mean(usual.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
        let threshold = median(&usual).zip(moving_range).map(|(median, range)| median + 3.0 * range);
        for step in &mut steps {
            step.spike =
                whole(step).zip(threshold).is_some_and(|(distance, threshold)| distance > threshold + 1e-9);
        }
        let table = self.table(&|_| true, MOST_SNAPSHOTS, &|done| progress(0.2 * done));
        Timeline { steps, threshold, change: lasting_change(table, seed, &|done| progress(0.2 + 0.8 * done)) }
    }
}

fn lasting_change(table: Table, seed: u32, progress: Progress) -> Option<LastingChange> {
    let count = table.len();
    let rows: Vec<&[f64]> = rows(&table.condensed, count).map(|(_, row)| row).collect();
    let mut totals: Vec<f64> = rows.iter().map(|row| row.iter().sum()).collect();
    for (item, row) in rows.iter().enumerate() {
        totals[item + 1..].iter_mut().zip(*row).for_each(|(total, distance)| *total += distance);
    }
    let (split, score) = best_split(&rows, &totals, &(0..count).collect::<Vec<_>>())?;
    let p = permutation_p(count, seed, progress, &|times| {
        best_split(&rows, &totals, times).map_or(0.0, |best| best.1)
    });
    let (last_before, first_after) = (table.coverage.graphs[split - 1], table.coverage.graphs[split]);
    Some(LastingChange {
        last_before,
        first_after,
        score,
        p,
        significant: p < 0.05,
        coverage: table.coverage,
    })
}

/// With each item put at its place in `times`: how many lie before the best split, and its score.
fn best_split(rows: &[&[f64]], totals: &[f64], times: &[usize]) -> Option<(usize, f64)> {
    let count = times.len();
    // Each item's summed distance to the items that are earlier in time.
    let mut to_earlier = vec![0.0; count];
    let clock: Vec<f64> = times.iter().map(|&time| time as f64).collect();
    for (item, row) in rows.iter().enumerate() {
        to_earlier[item] += split_row(row, clock[item], &clock[item + 1..], &mut to_earlier[item + 1..]);
    }
    let mut in_time = vec![(0.0, 0.0); count];
    (0..count).for_each(|item| in_time[times[item]] = (to_earlier[item], totals[item] - to_earlier[item]));

    let all = totals.iter().sum::<f64>() / 2.0;
    let (mut before, mut after, mut best) = (0.0, all, None);
    for (split, (to_earlier, to_later)) in (1..).zip(in_time) {
        (before, after) = (before + to_earlier, after - to_later);
        if split >= 2 && split + 2 <= count {
            let (left, right) = (split as f64, (count - split) as f64);
            let within = |sum: f64, size: f64| sum / (size * (size - 1.0) / 2.0);
            let across = (all - before - after) / (left * right);
            let score =
                left * right / count as f64 * (2.0 * across - within(before, left) - within(after, right));
            best = best.filter(|&(_, highest)| highest >= score).or(Some((split, score)));
        }
    }
    best
}

/// Adds each distance to the sum of the other item if that is the later one. Returns the sum of the rest.
fn split_row(row: &[f64], own_time: f64, times: &[f64], sums: &mut [f64]) -> f64 {
    let ((row, odd), mut own) = (row.as_chunks::<2>(), f64x2::ZERO);
    for ((&distances, &times), sums) in
        row.iter().zip(times.as_chunks::<2>().0).zip(sums.as_chunks_mut::<2>().0)
    {
        let if_earlier = f64x2::from(distances) & f64x2::from(times).simd_lt(f64x2::splat(own_time));
        own += if_earlier;
        *sums = (f64x2::from(*sums) + f64x2::from(distances) - if_earlier).to_array();
    }
    let mut own = own.reduce_add();
    if let [distance] = odd {
        *if times[2 * row.len()] < own_time { &mut own } else { &mut sums[2 * row.len()] } += distance;
    }
    own
}
