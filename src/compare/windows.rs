//! One graph with times, cut into a series of snapshots.

use super::stats::sorted;
use crate::graph::Graph;
use crate::{Error, Result};
use serde::Serialize;
use tsify::Tsify;

pub const MOST_WINDOWS: usize = 5000;
/// The last window is partial if the records end before this share of it.
const WHOLE_FROM: f64 = 0.9;

/// The times from `from` up to, but not at, `to`, as in `Preparation::window`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct TimeWindow {
    pub from: f64,
    pub to: f64,
    /// At 0 it is a gap, and has no graph.
    pub records: usize,
    pub partial: bool,
}

struct Span {
    first: f64,
    last: f64,
    /// The least gap between two times: a record dated to the day stands for the whole day.
    resolution: f64,
}

impl Span {
    fn of(graph: &Graph) -> Option<Self> {
        let times = sorted(graph.times()?.iter().copied().filter(|time| time.is_finite()).collect());
        let gaps = times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0);
        Some(Self {
            first: *times.first()?,
            last: *times.last()?,
            resolution: gaps.reduce(f64::min).unwrap_or(1.0),
        })
    }
}

/// Windows of one width from the earliest time on, each with its graph. Records with no time are in none.
pub fn windows(graph: &Graph, width: f64) -> Result<Vec<(TimeWindow, Option<Graph>)>> {
    let span =
        Span::of(graph).ok_or_else(|| Error::new("it has no times, so it cannot be cut into windows"))?;
    let start = |index: usize| span.first + index as f64 * width;
    if !(start(1) > span.first && start(MOST_WINDOWS).is_finite()) {
        return Err(Error::new("the width of a window must be a number above 0"));
    }
    if start(MOST_WINDOWS) <= span.last {
        return Err(Error::new(format!(
            "that width makes more than {MOST_WINDOWS} windows: choose a wider one"
        )));
    }
    // Looked up among the very bounds that are reported, so that rounding cannot set the two apart.
    let ends: Vec<f64> =
        (1..=MOST_WINDOWS).take_while(|&index| start(index - 1) <= span.last).map(start).collect();
    let mut records = vec![Vec::new(); ends.len()];
    for (record, &time) in
        graph.times().unwrap_or_default().iter().enumerate().filter(|(_, time)| time.is_finite())
    {
        records[ends.partition_point(|&end| end <= time)].push(record);
    }
    Ok(crate::work::map(ends.len(), |index| {
        let (from, to, records) = (start(index), ends[index], &records[index]);
        let partial = span.last + span.resolution - from < WHOLE_FROM * width;
        (TimeWindow { from, to, records: records.len(), partial }, graph.of_records(records))
    }))
}

/// A round width that makes up to 60 windows: a calendar unit where the times look like Unix seconds.
pub fn suggested_width(graph: &Graph) -> Option<f64> {
    const DAY: f64 = 86_400.0;
    const CALENDAR: [f64; 8] = [60.0, 900.0, 3600.0, DAY / 4.0, DAY, 7.0 * DAY, 30.0 * DAY, 365.25 * DAY];
    let span = Span::of(graph)?;
    let least = ((span.last - span.first) / 60.0).max(span.resolution * 0.999);
    let is_unix = (1e8..1e10).contains(&span.first.abs().max(span.last.abs()));
    let power = libm::pow(10.0, libm::log10(least).floor());
    let round = [1.0, 2.0, 5.0, 10.0].map(|step| step * power);
    CALENDAR.into_iter().filter(|_| is_unix).chain(round).find(|&width| width >= least && width.is_finite())
}
