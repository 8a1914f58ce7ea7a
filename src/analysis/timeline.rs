//! Discontinuities in a series of snapshots: spikes, and one lasting change.

use super::pairs::Pairs;
use super::windows::TimeWindow;
use super::{Comparison, Coverage};
use crate::graph::natural_order;
use crate::method::SAME_WITHIN;
use crate::order::Order;
use crate::stats::condensed::rows;
use crate::stats::{SIGNIFICANT, mean, median, permutation_p};
use crate::table::cells;
use crate::work::Progress;
use crate::{ErrorKind, Remark, Result, Table};
use serde::Serialize;
use wide::f64x2;

/// Each permutation reads every pair. Of more snapshots, the lasting change takes an evenly spread subset.
pub const MOST_SNAPSHOTS: usize = 1000;

/// Spikes and a lasting change in a series of snapshots.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Timeline {
    pub snapshots: Vec<Snapshot>,
    /// Step `i` leads from snapshot `i` to the next.
    pub steps: Vec<TimelineStep>,
    /// The median step plus three times the mean moving range, partial windows aside.
    pub threshold: Option<f64>,
    /// The best split, whether or not it is significant. It takes four snapshots.
    pub change: Option<LastingChange>,
    pub verdict: TimeVerdict,
    pub remarks: Vec<Remark>,
}

/// What the best split of a [`Timeline`] allows one to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum TimeVerdict {
    /// Its p is under 0.05.
    ChangedForGood,
    /// Which does not show that there is none.
    NoChangeFound,
    /// There is no split to test.
    TooShort,
}

/// One graph of a series, or one window of a graph with times.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Snapshot {
    /// The graph's name, or when the window starts.
    pub label: String,
    /// Nodes and edges. A window with no records has neither.
    pub size: Option<[u32; 2]>,
    pub window: Option<TimeWindow>,
}

/// From one snapshot to the next.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TimelineStep {
    /// `None` beside a gap.
    pub distance: Option<f64>,
    /// One of its two snapshots is a partial window.
    pub partial: bool,
    pub spike: bool,
}

/// The split of a series into the two parts that differ most.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LastingChange {
    pub last_before: usize,
    pub first_after: usize,
    pub score: f64,
    /// How often a shuffled series has a split that scores as high.
    pub p: f64,
    pub coverage: Coverage,
}

impl Comparison {
    /// Takes the graphs as snapshots, in their order. The seed is that of the permutations.
    pub fn timeline(&self, seed: u32, progress: Progress) -> Result<Timeline> {
        self.timeline_of(Vec::new(), seed, progress)
    }

    /// `windows` has the window that each graph is, with its label, or is empty.
    pub(crate) fn timeline_of(
        &self,
        windows: Vec<(TimeWindow, String)>,
        seed: u32,
        progress: Progress,
    ) -> Result<Timeline> {
        if self.len() < 2 {
            return Err(ErrorKind::OneSnapshot.into());
        }
        let mut windows = windows.into_iter();
        let snapshots = self.graphs().members().iter().map(|member| {
            let (window, label) = windows.next().unzip();
            let size = member.summary.as_ref().map(|summary| [summary.nodes, summary.edges]);
            Snapshot { label: label.unwrap_or_else(|| member.name.clone()), size, window }
        });
        let snapshots: Vec<Snapshot> = snapshots.collect();
        let step = |to: usize| TimelineStep {
            distance: self.distance(to - 1, to),
            partial: [to - 1, to]
                .iter()
                .any(|&snapshot| snapshots[snapshot].window.is_some_and(|window| window.partial)),
            spike: false,
        };
        let mut steps: Vec<TimelineStep> =
            crate::work::map(self.len().saturating_sub(1), |from| step(from + 1));
        let whole = |step: &TimelineStep| step.distance.filter(|_| !step.partial);
        let usual: Vec<f64> = steps.iter().filter_map(whole).collect();
        let moving_range = mean(usual.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
        let threshold = median(&usual).zip(moving_range).map(|(median, range)| median + 3.0 * range);
        for step in &mut steps {
            step.spike = whole(step)
                .zip(threshold)
                .is_some_and(|(distance, threshold)| distance > threshold + SAME_WITHIN);
        }
        let is_gap = |snapshot: usize| snapshots[snapshot].window.is_some_and(|window| window.records == 0);
        let table = self.pairs(&|snapshot| !is_gap(snapshot), MOST_SNAPSHOTS, &|done| progress(0.2 * done));
        let remarks = self.remarks_on(&table.coverage, "the search for a lasting change");
        let change = lasting_change(table, seed, &|done| progress(0.2 + 0.8 * done));
        let verdict = match &change {
            Some(change) if change.p < SIGNIFICANT => TimeVerdict::ChangedForGood,
            Some(_) => TimeVerdict::NoChangeFound,
            None => TimeVerdict::TooShort,
        };
        Ok(Timeline { snapshots, steps, threshold, change, verdict, remarks })
    }
}

impl Timeline {
    /// A row for each snapshot, with the step that leads to it.
    pub fn table(&self) -> Table<'_> {
        let lasting = self.change.as_ref().filter(|_| self.verdict == TimeVerdict::ChangedForGood);
        let rows = self.snapshots.iter().enumerate().map(move |(index, Snapshot { label, size, window })| {
            let step = index.checked_sub(1).and_then(|step| self.steps.get(step));
            let [nodes, edges] = size.or(window.map(|_| [0, 0])).map_or([None; 2], |size| size.map(Some));
            cells![
                if window.is_some() { format!("window {}", index + 1) } else { label.clone() },
                window.map(|window| window.from),
                window.map(|window| window.to),
                nodes,
                edges,
                window.is_some_and(|window| window.partial),
                step.and_then(|step| step.distance),
                step.is_some_and(|step| step.spike),
                lasting.is_some_and(|change| change.first_after == index),
            ]
        });
        Table::new(
            ["snapshot", "from", "to", "nodes", "edges", "partial", "distance", "spike", "lasting_change"],
            rows,
        )
    }
}

/// The places of these names in the order that people expect, `day2` before `day10`.
pub fn by_name(names: &[impl AsRef<str>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.order_by(|&a, &b| natural_order(names[a].as_ref(), names[b].as_ref()));
    order
}

/// The order to take files in, where that given is only a shell's listing of numbered files, with day10 before day2.
pub fn order_of_listing(paths: &[String]) -> Option<Vec<usize>> {
    let only = |path: &String, keep: fn(&char) -> bool| path.chars().filter(keep).collect::<String>();
    let stem = |path: &String| only(path, |letter| !letter.is_ascii_digit());
    // Most locales pass over punctuation when they sort.
    let is_listing =
        paths.is_sorted() || paths.is_sorted_by_key(|path| only(path, |letter| letter.is_alphanumeric()));
    let is_numbered = paths.iter().all(|path| stem(path) == stem(&paths[0]));
    Some(by_name(paths)).filter(|order| is_listing && is_numbered && !order.is_sorted())
}

fn lasting_change(table: Pairs, seed: u32, progress: Progress) -> Option<LastingChange> {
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
    Some(LastingChange { last_before, first_after, score, p, coverage: table.coverage })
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
