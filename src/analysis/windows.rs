//! One graph with times, cut into a series of snapshots.

use super::timeline::Timeline;
use crate::dataset::{Dataset, Member};
use crate::graph::{Graph, Preparation};
use crate::stats::sorted;
use crate::study::Study;
use crate::words::figure;
use crate::work::{self, Progress, QUIET};
use crate::{Error, ErrorKind, Method, Remark, Result};
use serde::Serialize;

const MINUTE: f64 = 60.0;
const DAY: f64 = 86_400.0;
/// The units of a window's width, each with its short name and its seconds.
pub const UNITS: [(&str, &str, f64); 5] = [
    ("weeks", "w", 7.0 * DAY),
    ("days", "d", DAY),
    ("hours", "h", 3600.0),
    ("minutes", "min", MINUTE),
    ("seconds", "s", 1.0),
];
pub const MOST_WINDOWS: usize = 5000;
/// The last window is partial if the records end before this share of it.
const WHOLE_FROM: f64 = 0.9;

/// The times from `from` up to, but not at, `to`, as in `Preparation::window`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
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

    /// As Unix seconds, from 1973 to 2286.
    fn looks_like_dates(&self) -> bool {
        (1e8..1e10).contains(&self.first.abs().max(self.last.abs()))
    }
}

/// Windows of one width from the earliest time on, each with its graph. Records with no time are in none.
pub fn windows(graph: &Graph, width: f64) -> Result<Vec<(TimeWindow, Option<Graph>)>> {
    let span = Span::of(graph).ok_or(ErrorKind::NoTimes)?;
    let start = |index: usize| span.first + index as f64 * width;
    if !(start(1) > span.first && start(MOST_WINDOWS).is_finite()) {
        return Err(ErrorKind::BadWidth.into());
    }
    if start(MOST_WINDOWS) <= span.last {
        return Err(ErrorKind::TooManyWindows.into());
    }
    // A record is placed by the very bounds that are reported. Dividing by the width could round it into another window.
    let ends: Vec<f64> =
        (1..=MOST_WINDOWS).take_while(|&index| start(index - 1) <= span.last).map(start).collect();
    let mut records = vec![Vec::new(); ends.len()];
    for (record, &time) in
        graph.times().unwrap_or_default().iter().enumerate().filter(|(_, time)| time.is_finite())
    {
        records[ends.partition_point(|&end| end <= time)].push(record);
    }
    Ok(work::map(ends.len(), |index| {
        let (from, to, records) = (start(index), ends[index], &records[index]);
        let partial = span.last + span.resolution - from < WHOLE_FROM * width;
        (TimeWindow { from, to, records: records.len(), partial }, graph.of_records(records))
    }))
}

/// A round width that makes up to 60 windows: a calendar unit where the times look like Unix seconds.
pub fn suggested_width(graph: &Graph) -> Option<f64> {
    const CALENDAR: [f64; 8] = [60.0, 900.0, 3600.0, DAY / 4.0, DAY, 7.0 * DAY, 30.0 * DAY, 365.25 * DAY];
    let span = Span::of(graph)?;
    let least = ((span.last - span.first) / 60.0).max(span.resolution * 0.999);
    let is_unix = span.looks_like_dates();
    let power = libm::pow(10.0, libm::log10(least).floor());
    let round = [1.0, 2.0, 5.0, 10.0].map(|step| step * power);
    CALENDAR.into_iter().filter(|_| is_unix).chain(round).find(|&width| width >= least && width.is_finite())
}

/// Whether a graph's times are dates. `stated` is what the reading of its file found, if that is known.
pub fn has_dates(graph: &Graph, stated: Option<bool>) -> bool {
    const YEAR_9999: f64 = 2.5e11;
    Span::of(graph).is_some_and(|span| {
        stated.unwrap_or(span.looks_like_dates()) && span.first.abs().max(span.last.abs()) < YEAR_9999
    })
}

/// A number, a unit or both, as in `6h`.
pub fn parse_width(text: &str) -> Result<f64> {
    let text = text.trim().to_lowercase();
    let count = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[count.len()..];
    let is_named = |(plural, short, _): &&(&str, &str, f64)| {
        [*plural, &plural[..plural.len() - 1], short].contains(&unit)
    };
    let seconds =
        if unit.is_empty() { 1.0 } else { UNITS.iter().find(is_named).ok_or(ErrorKind::UnknownTimeUnit)?.2 };
    Ok(seconds
        * if count.is_empty() { 1.0 } else { count.trim().parse().map_err(|_| ErrorKind::BadWidth)? })
}

/// Names the window that starts at `from`: in UTC, and as finely as its width calls for.
pub fn label(from: f64, width: f64, dated: bool) -> String {
    if !dated {
        return format!("from {}", if from.fract() == 0.0 { from.to_string() } else { figure(from) });
    }
    // Howard Hinnant's days to civil date, in which a year starts in March.
    let (days, seconds) = ((from / DAY).floor() as i64 + 719_468, from.rem_euclid(DAY) as i64);
    let (era, day) = (days.div_euclid(146_097), days.rem_euclid(146_097));
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    let (year, day, month) =
        (400 * era + year + month / 10, day - (153 * month + 2) / 5 + 1, (month + 2) % 12 + 1);
    let (date, clock) =
        (format!("{year:04}-{month:02}-{day:02}"), format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60));
    match width {
        DAY.. => date,
        MINUTE.. => format!("{date} {clock}"),
        _ => format!("{date} {clock}:{:02}", seconds % 60),
    }
}

/// How one graph with times is made into a series.
pub struct Windowing<'a> {
    /// By default, the suggested one.
    pub width: Option<f64>,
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
        let width = self.width.or_else(|| suggested_width(graph)).unwrap_or(1.0);
        let cut = windows(graph, width)?;
        let members = work::map_with_progress(cut.len(), &|done| progress(0.7 * done), |index, _| {
            let (window, part) = &cut[index];
            let mut member = Member::new(label(window.from, width, self.dated), None);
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
        let mut timeline = series.timeline_of(labelled, seed, &|done| progress(0.7 + 0.3 * done))?;
        timeline.remarks.extend(remarks.into_iter().flatten());
        Ok(timeline)
    }
}
