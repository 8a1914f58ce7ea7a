//! What happens in a series of snapshots: spikes, a drift, or lasting changes.

mod course;
pub mod naming;
mod spikes;

pub use course::{FEWEST_SNAPSHOTS, STRICT};

use super::Comparison;
use super::windows::TimeWindow;
use crate::dataset::Dataset;
use crate::order::Order;
use crate::stats::median;
use crate::table::cells;
use crate::work::{self, Progress};
use crate::{ErrorKind, Remark, Result, Table};
use serde::Serialize;

/// Each permutation reads every pair. Of more snapshots, the fit takes an evenly spread subset.
pub const MOST_SNAPSHOTS: usize = 1000;

/// Spikes, a drift or lasting changes in a series of snapshots.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Timeline {
    pub snapshots: Vec<Snapshot>,
    /// Step `i` leads from snapshot `i` to the next.
    pub steps: Vec<TimelineStep>,
    /// It takes four snapshots, odd ones and partial windows aside.
    pub fit: Option<TimeFit>,
    /// In order. A drift has none.
    pub changes: Vec<LastingChange>,
    pub verdict: TimeVerdict,
    /// The column that orders the series, if one does.
    pub column: Option<String>,
    pub remarks: Vec<Remark>,
}

/// What a [`Timeline`] allows one to say, spikes aside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum TimeVerdict {
    /// In one step or several.
    ChangedForGood,
    /// It changes, but no step explains clearly more than a straight line in time.
    Drift,
    /// Which does not show that there is none.
    NoChangeFound,
    /// No step could be significant among so few snapshots.
    TooShort,
}

/// The shares of a series' variance that two models explain.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TimeFit {
    /// How many were fitted.
    pub snapshots: usize,
    /// A straight line in time.
    pub line: f64,
    /// The best single step, and the snapshots on its two sides.
    pub step: f64,
    pub step_between: [usize; 2],
    /// How often a shuffled series has as good a step, or as good a run in the middle if only that showed a change.
    pub p: f64,
    /// The same of the line, in a drift where that is significant.
    pub trend_p: Option<f64>,
    /// The step's lead over the line is near that which decides between them.
    pub is_close: bool,
    /// The last snapshot is most like one from before the step.
    pub is_undone: bool,
    /// The step is far enough from the ends that it could be significant.
    pub is_testable: bool,
}

/// One graph of a series, or one window of a graph with times.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// The graph's name, or when the window starts.
    pub label: String,
    /// Nodes and edges. A window with no records has neither.
    pub size: Option<[u32; 2]>,
    pub window: Option<TimeWindow>,
    /// Its value in the column that orders the series: as a number, and as it was written.
    pub time: Option<f64>,
    pub when: Option<String>,
    /// Its distance from the first snapshot that is whole.
    pub from_first: Option<f64>,
    /// It is far from those before and after it, which are near each other. Both of its steps are spikes.
    pub odd: bool,
}

/// From one snapshot to the next.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TimelineStep {
    /// `None` beside a gap.
    pub distance: Option<f64>,
    /// One of its two snapshots is a partial window.
    pub partial: bool,
    /// Its distance is far above those around it.
    pub spike: bool,
}

/// A step from one level of a series to another.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LastingChange {
    pub last_before: usize,
    pub first_after: usize,
    /// How often the stretch in which it was found has as good a step when shuffled.
    pub p: f64,
}

impl Dataset {
    /// The graphs that have a value in this column, from the least, and a remark on the others.
    pub(crate) fn in_order_of(&self, column: &str) -> Result<(Vec<usize>, Vec<Remark>)> {
        let column = self.variable(column)?;
        let times = column.times();
        let time = |graph: usize| times.get(graph).copied().flatten();
        let (mut order, others): (Vec<usize>, Vec<usize>) =
            (0..self.len()).partition(|&graph| time(graph).is_some());
        order.order_by(|&a, &b| time(a).partial_cmp(&time(b)).unwrap_or(std::cmp::Ordering::Equal));
        if order.first().map(|&graph| time(graph)) == order.last().map(|&graph| time(graph)) {
            let value = order.first().and_then(|&graph| column.values.text(graph)).map(String::from);
            return Err(ErrorKind::ConstantColumn { column: column.name().into(), value }.into());
        }
        let others: Vec<&str> = others.into_iter().filter_map(|graph| self.name(graph)).collect();
        Ok((order, Remark::without_a_value(column.name(), &others).into_iter().collect()))
    }
}

impl Comparison {
    /// Takes the graphs as snapshots, in their order. The seed is that of the permutations.
    pub fn timeline(&self, seed: u32, progress: Progress) -> Result<Timeline> {
        self.timeline_of(Vec::new(), &[], seed, progress)
    }

    /// Of graphs that are [in the order](Dataset::in_order_of) of this column, at its spacing.
    pub(crate) fn timeline_along(&self, column: &str, seed: u32, progress: Progress) -> Result<Timeline> {
        let column = self.graphs().variable(column)?;
        let mut found = self.timeline_of(
            Vec::new(),
            &Vec::from_iter(column.times().into_iter().flatten()),
            seed,
            progress,
        )?;
        found
            .snapshots
            .iter_mut()
            .enumerate()
            .for_each(|(graph, one)| one.when = column.values.text(graph).map(String::from));
        Ok(Timeline { column: Some(column.name().into()), ..found })
    }

    /// `windows` has the window that each graph is, with its label, or is empty. Without `times`, the spacing is even.
    pub(crate) fn timeline_of(
        &self,
        windows: Vec<(TimeWindow, String)>,
        times: &[f64],
        seed: u32,
        progress: Progress,
    ) -> Result<Timeline> {
        if self.len() < 2 {
            return Err(ErrorKind::OneSnapshot.into());
        }
        let window = |snapshot: usize| windows.get(snapshot).map(|(window, _)| *window);
        let is_partial = |snapshot: usize| window(snapshot).is_some_and(|window| window.partial);
        let is_gap = |snapshot: usize| window(snapshot).is_some_and(|window| window.records == 0);
        let table = self.pairs(&|snapshot| !is_gap(snapshot), MOST_SNAPSHOTS, &|done| progress(0.2 * done));
        let typical = median(&table.condensed).ok_or_else(|| self.lack_of_distances())?;

        let mut steps = work::map(self.len() - 1, |from| TimelineStep {
            distance: self.distance(from, from + 1),
            partial: is_partial(from) || is_partial(from + 1),
            spike: false,
        });
        let whole = |a: usize, b: usize| self.distance(a, b).filter(|_| !is_partial(a) && !is_partial(b));
        let time = |snapshot: usize| times.get(snapshot).copied().unwrap_or(snapshot as f64);
        let gaps: Vec<f64> = (1..self.len()).map(|snapshot| time(snapshot) - time(snapshot - 1)).collect();
        let judged = spikes::Spikes::new(&gaps, typical, &whole);
        let first =
            table.coverage.graphs.iter().copied().find(|&snapshot| !is_partial(snapshot)).unwrap_or(0);
        let snapshots = work::map(self.len(), |index| {
            let member = &self.graphs().members()[index];
            Snapshot {
                label: windows.get(index).map_or(&member.name, |(_, label)| label).clone(),
                size: member.summary.as_ref().map(|summary| [summary.nodes, summary.edges]),
                window: window(index),
                time: times.get(index).copied(),
                when: None,
                from_first: self.distance(first, index).filter(|_| index >= first),
                odd: judged.is_odd(index),
            }
        });
        for (from, step) in steps.iter_mut().enumerate() {
            step.spike = snapshots[from].odd || snapshots[from + 1].odd || judged.is_jump(from);
        }

        // One odd snapshot would swamp the variance, and hide a change.
        let is_fitted = |snapshot: usize| !is_partial(snapshot) && !snapshots[snapshot].odd;
        let items = (0..table.len()).filter(|&item| is_fitted(table.coverage.graphs[item])).collect();
        let (verdict, fit, changes) = course::Series { table: &table, items, time: &time, seed }
            .course(&|done| progress(0.2 + 0.8 * done));
        let remarks = self.remarks_on(&table.coverage, "the search for a lasting change");
        Ok(Timeline { snapshots, steps, fit, changes, verdict, column: None, remarks })
    }
}

impl Timeline {
    /// Only the distances, for graphs whose order may mean nothing.
    pub(crate) fn without_claims(mut self) -> Self {
        self.steps.iter_mut().for_each(|step| step.spike = false);
        Self { changes: Vec::new(), ..self }
    }

    /// A row for each snapshot, with the step that leads to it.
    pub fn table(&self) -> Table<'_> {
        let rows = self.snapshots.iter().enumerate().map(
            move |(index, Snapshot { label, size, window, time, from_first, .. })| {
                let step = index.checked_sub(1).and_then(|step| self.steps.get(step));
                let [nodes, edges] = size.or(window.map(|_| [0, 0])).map_or([None; 2], |size| size.map(Some));
                cells![
                    if window.is_some() { format!("window {}", index + 1) } else { label.clone() },
                    window.map(|window| window.from).or(*time),
                    window.map(|window| window.to),
                    nodes,
                    edges,
                    window.is_some_and(|window| window.partial),
                    step.and_then(|step| step.distance),
                    step.is_some_and(|step| step.spike),
                    self.changes.iter().any(|change| change.first_after == index),
                    *from_first,
                ]
            },
        );
        let header = "snapshot,from,to,nodes,edges,partial,distance,spike,lasting_change,from_first";
        Table::new(header.split(','), rows)
    }
}
