//! One graph with times, cut into a series of snapshots.

use super::timeline::Timeline;
use super::width::{Width, label};
use crate::dataset::{Dataset, Member};
use crate::graph::{Graph, Preparation};
use crate::stats::sorted;
use crate::study::Study;
use crate::work::{self, Progress, QUIET};
use crate::{Error, ErrorKind, Method, Remark, Result};
use serde::Serialize;

pub const MOST_WINDOWS: usize = 5000;
/// The first or last window is partial if over `MOST_MISSED` of the other windows' records lie in the part of theirs
/// that it lacks, and deeper in that part than `SLACK` of the width.
const MOST_MISSED: f64 = 0.05;
const SLACK: f64 = 0.1;

/// The times from `from` up to, but not at, `to`, as in `Preparation::window`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TimeWindow {
    pub from: f64,
    pub to: f64,
    /// At 0 it is a gap, and has no graph.
    pub records: usize,
    /// The records begin or end within it.
    pub partial: bool,
}

struct Span {
    first: f64,
    last: f64,
    /// The least gap between two times.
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

    /// As Unix seconds, from 1973 to 2286.
    fn looks_like_dates(&self) -> bool {
        (1e8..1e10).contains(&self.first.abs().max(self.last.abs()))
    }
}

/// Windows of one width that cover all times, each with its graph. Records with no time are in none.
pub fn windows(graph: &Graph, width: Width, dated: bool) -> Result<Vec<(TimeWindow, Option<Graph>)>> {
    let span = Span::of(graph).ok_or(ErrorKind::NoTimes)?;
    if matches!(width, Width::Months(_)) && !dated {
        return Err(ErrorKind::MonthsNeedDates.into());
    }
    let start = |index: usize| width.start(span.first, dated, index);
    if !(start(1) > start(0) && start(MOST_WINDOWS).is_finite()) {
        return Err(ErrorKind::BadWidth.into());
    }
    if start(MOST_WINDOWS) <= span.last {
        return Err(ErrorKind::TooManyWindows.into());
    }
    // A record is placed by the very bounds that are reported. Dividing by the width could round it into another window.
    let ends: Vec<f64> =
        (1..=MOST_WINDOWS).take_while(|&index| start(index - 1) <= span.last).map(start).collect();
    let (times, mut records) = (graph.times().unwrap_or_default(), vec![Vec::new(); ends.len()]);
    for (record, &time) in times.iter().enumerate().filter(|(_, time)| time.is_finite()) {
        records[ends.partition_point(|&end| end <= time)].push(record);
    }
    // The other windows show when records are to be expected, so a day that lacks only its night is whole.
    let is_partial = |index: usize| {
        let slack = SLACK * width.longest();
        let covered = span.first - start(index) - slack..=span.last - start(index) + slack;
        let (mut missed, mut all) = (0.0, 0.0);
        for (other, records) in records.iter().enumerate().filter(|&(other, _)| other != index) {
            let from = start(other);
            missed +=
                records.iter().filter(|&&record| !covered.contains(&(times[record] - from))).count() as f64;
            all += records.len() as f64;
        }
        missed > MOST_MISSED * all
    };
    Ok(work::map(ends.len(), |index| {
        let partial = (index == 0 || index + 1 == ends.len()) && is_partial(index);
        let window =
            TimeWindow { from: start(index), to: ends[index], records: records[index].len(), partial };
        (window, graph.of_records(&records[index]))
    }))
}

/// A round width that makes up to 60 windows, as a user would type it.
pub fn suggested_width(graph: &Graph, dated: bool) -> Option<String> {
    const CALENDAR: [&str; 12] =
        ["1s", "10s", "1min", "15min", "1h", "6h", "1d", "1w", "1mo", "3mo", "1y", "10y"];
    let span = Span::of(graph)?;
    let least = ((span.last - span.first) / 60.0).max(span.resolution * 0.999);
    let power = libm::log10(least).floor();
    let round = [1, 2, 5, 10].map(|step| format!("{step}e{power}").parse().unwrap_or(f64::NAN).to_string());
    let is_enough = |text: &String| Width::parse(text).is_ok_and(|width| width.longest() >= least);
    CALENDAR.into_iter().filter(|_| dated).map(String::from).chain(round).find(is_enough)
}

/// Whether a graph's times are dates. `stated` is what the reading of its file found, if that is known.
pub fn has_dates(graph: &Graph, stated: Option<bool>) -> bool {
    const YEAR_9999: f64 = 2.5e11;
    Span::of(graph).is_some_and(|span| {
        stated.unwrap_or(span.looks_like_dates()) && span.first.abs().max(span.last.abs()) < YEAR_9999
    })
}

/// How one graph with times is made into a series.
pub struct Windowing<'a> {
    /// By default, the suggested one.
    pub width: Option<Width>,
    pub dated: bool,
    /// Of each window.
    pub preparation: &'a Preparation,
}

impl Windowing<'_> {
    pub fn timeline(
        &self,
        graph: &Graph,
        method: &Method,
        seed: u32,
        progress: Progress,
    ) -> Result<Timeline> {
        let suggested = || Width::parse(&suggested_width(graph, self.dated).unwrap_or_default());
        let cut = windows(graph, self.width.map_or_else(suggested, Ok)?, self.dated)?;
        if cut.len() < 2 {
            return Err(ErrorKind::OneWindow.into());
        }
        let members = work::map_with_progress(cut.len(), &|done| progress(0.7 * done), |index, _| {
            let (window, part) = &cut[index];
            let mut member = Member::new(label(window.from, window.to, self.dated), None);
            match part.clone().map(|part| Study::new(part.into(), self.preparation)) {
                Some(Ok(study)) => {
                    member = Member::described(member.name, &study, &[method.descriptor()], QUIET)
                }
                failed => member.set(
                    method.descriptor(),
                    Err(failed.and_then(Result::err).unwrap_or(Error::from(ErrorKind::EmptyWindow))),
                ),
            }
            member
        });
        let untimed = graph.ends().len() - cut.iter().map(|(window, _)| window.records).sum::<usize>();
        let cut_by_default = members
            .iter()
            .filter_map(|member| member.summary.as_ref())
            .filter(|summary| summary.cut_by_default);
        let remarks = [
            Remark::untimed(untimed),
            Remark::windows_prepared(cut_by_default.flat_map(|summary| &summary.steps)),
        ];
        let labelled =
            cut.iter().zip(&members).map(|((window, _), member)| (*window, member.name.clone())).collect();
        let series = Dataset::of(members, &[]).into_comparison(method, QUIET)?;
        let mut timeline = series.timeline_of(labelled, &[], seed, &|done| progress(0.7 + 0.3 * done))?;
        timeline.remarks.extend(remarks.into_iter().flatten());
        Ok(timeline)
    }
}
