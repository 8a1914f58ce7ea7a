//! The times of a graph's records. Their unit, and the order of day and month, are settled at the end.

use super::Tally;
use crate::read::reading::Reading;
use crate::read::report::quoted;
use crate::read::values::date::{self, Date};
use crate::read::values::number::{self, Numbers};
use crate::read::values::vocabulary::is_date;

#[derive(Default)]
pub struct Times {
    /// The time of the record to come.
    pub next: Option<f64>,
    pub odd: Tally,
    dates: bool,
    /// Records that hold their month-first time, with the day-first one.
    swappable: Vec<(usize, f64)>,
    first_swappable: String,
    seen_day_first: bool,
    seen_month_first: bool,
}

impl Times {
    /// True if this is the first cell that is no time.
    #[inline]
    pub fn read(&mut self, cell: &[u8], record: usize) -> bool {
        self.next = number::plain(cell).or_else(|| self.read_date(cell, record));
        self.next.is_none() && !cell.is_empty() && !number::is_missing(cell) && self.odd.add_unplaced(cell)
    }

    fn read_date(&mut self, cell: &[u8], record: usize) -> Option<f64> {
        let Some(date) = date::parse(cell) else {
            return Numbers::new(Some(cell.contains(&b','))).parse(cell);
        };
        self.dates = true;
        match date {
            Date::Certain(time) => Some(time),
            Date::Ordered { day_first: Some(day_first), month_first: Some(month_first) } => {
                if self.swappable.is_empty() {
                    self.first_swappable = quoted(cell);
                }
                self.swappable.push((record, day_first));
                Some(month_first)
            }
            Date::Ordered { day_first, month_first } => {
                self.seen_day_first |= day_first.is_some();
                self.seen_month_first |= month_first.is_some();
                day_first.or(month_first)
            }
        }
    }

    pub fn forget(&mut self, record: usize) {
        self.next = None;
        self.swappable.pop_if(|last| last.0 == record);
    }

    pub fn settle(&self, times: &mut [f64], is_own: bool, reading: &mut Reading) {
        if times.is_empty() && reading.options.time.is_none() {
            reading.report.time = None;
            return;
        }
        if let Some(cases) = self.odd.describe("edge", "with a time that is neither a date nor a number") {
            reading
                .warn(format!("{cases}: kept without a time"))
                .or("Read no times", |options| options.time = Some("none".into()));
        }
        if !self.swappable.is_empty() {
            self.settle_order(times, reading);
        }
        reading.report.dates |= match is_own {
            true => times.iter().any(|time| time.abs() > 1e8),
            false => self.dates || to_unix_seconds(times) || from_day_numbers(times, reading),
        };
    }

    fn settle_order(&self, times: &mut [f64], reading: &mut Reading) {
        let shown = (self.seen_day_first != self.seen_month_first).then_some(self.seen_day_first);
        // Dates with dots are written day first everywhere.
        let dotted =
            (self.first_swappable.matches('.').count() >= 2 && !self.seen_month_first).then_some(true);
        let known = reading.options.day_first.or(shown).or(dotted);
        if known == Some(true) {
            for &(record, time) in &self.swappable {
                times.get_mut(record).into_iter().for_each(|slot| *slot = time);
            }
        } else if known.is_none() {
            let message = format!(
                "dates like {} may have the day or the month first; they were read month first",
                self.first_swappable
            );
            reading.warn(message).or("Read the day first", |options| options.day_first = Some(true));
        }
    }
}

/// Converts the days since 1900 that a spreadsheet leaves in a column of dates. False if they are not those.
fn from_day_numbers(times: &mut [f64], reading: &mut Reading) -> bool {
    const DAY_OF_1970: f64 = 25_569.0;
    // From 1927, since smaller numbers could be years, to 2119.
    let fits = times.iter().all(|time| time.is_nan() || (10_000.0..80_000.0).contains(time));
    let column = reading.report.time.as_deref().filter(|name| fits && is_date(name)).map(quoted);
    let Some(column) = column.filter(|_| !times.is_empty()) else { return false };
    times.iter_mut().for_each(|time| *time = ((*time - DAY_OF_1970) * 86_400.0).round());
    reading.note(format!("the numbers in {column} were read as a spreadsheet's dates"));
    true
}

/// Converts numbers that are Unix times in any unit, or dates like 20240131. False if they are neither.
fn to_unix_seconds(times: &mut [f64]) -> bool {
    let known = || times.iter().copied().filter(|time| !time.is_nan());
    let latest = known().fold(0.0, f64::max);
    if latest > 0.0 && known().all(|time| date::packed(time).is_some()) {
        times.iter_mut().for_each(|time| *time = date::packed(*time).unwrap_or(f64::NAN));
        return true;
    }
    let Some(scale) = date::unix_scale(latest) else { return false };
    if known().filter(|&time| time >= 3.15e8 * scale).count() * 10 < known().count() * 9 {
        return false;
    }
    times.iter_mut().for_each(|time| *time /= scale);
    true
}
