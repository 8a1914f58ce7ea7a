//! How wide a time window is, where such windows start, and what each is called.

use crate::calendar::{DAY, date, first_day};
use crate::words::figure;
use crate::{ErrorKind, Result};

const WEEK: f64 = 7.0 * DAY;
/// 1970 began on a Thursday.
const FIRST_MONDAY: f64 = 4.0 * DAY;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Width {
    /// In the file's own unit, which for dates is seconds.
    Fixed(f64),
    Months(u32),
}

/// Each with its short name.
pub const UNITS: [(&str, &str, Width); 7] = [
    ("years", "y", Width::Months(12)),
    ("months", "mo", Width::Months(1)),
    ("weeks", "w", Width::Fixed(WEEK)),
    ("days", "d", Width::Fixed(DAY)),
    ("hours", "h", Width::Fixed(3600.0)),
    ("minutes", "min", Width::Fixed(60.0)),
    ("seconds", "s", Width::Fixed(1.0)),
];

impl Width {
    /// A number, a unit or both, as in `6h`.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let count = text.trim_end_matches(char::is_alphabetic);
        let unit = match &text[count.len()..] {
            "" => Self::Fixed(1.0),
            name => {
                let is_named = |(plural, short, _): &&(&str, &str, Self)| {
                    [*plural, &plural[..plural.len() - 1], short].contains(&name)
                };
                UNITS.iter().find(is_named).ok_or(ErrorKind::UnknownTimeUnit)?.2
            }
        };
        let count: f64 =
            if count.is_empty() { 1.0 } else { count.trim().parse().or(Err(ErrorKind::BadWidth))? };
        match unit {
            Self::Fixed(length) => Ok(Self::Fixed(count * length)),
            Self::Months(months) => {
                let months = count * f64::from(months);
                let is_whole = months >= 1.0 && months.fract() == 0.0;
                Ok(Self::Months(is_whole.then_some(months as u32).ok_or(ErrorKind::PartOfAMonth)?))
            }
        }
    }

    /// No window is longer.
    pub fn longest(self) -> f64 {
        match self {
            Self::Fixed(length) => length,
            Self::Months(months) => f64::from(months) * 31.0 * DAY,
        }
    }

    /// Where the window of this index starts, if the first holds the time `first`. Dates follow the calendar.
    pub fn start(self, first: f64, dated: bool, index: usize) -> f64 {
        let floor = |from: f64, step: f64| from + ((first - from) / step).floor() * step;
        match self {
            Self::Fixed(length) => {
                let origin = match length {
                    _ if !dated => first,
                    _ if length % WEEK == 0.0 => floor(FIRST_MONDAY, WEEK),
                    _ => floor(floor(0.0, DAY), length).min(first),
                };
                origin + index as f64 * length
            }
            Self::Months(months) => {
                let ([year, month, _], months) = (date(first), i64::from(months));
                first_day(year, month - (month - 1) % months + index as i64 * months) as f64 * DAY
            }
        }
    }
}

/// Names a window: a date in UTC, as finely as its bounds call for, or else its numbers.
pub fn label(from: f64, to: f64, dated: bool) -> String {
    let both = |holds: &dyn Fn(f64) -> bool| holds(from) && holds(to);
    if !dated {
        let number = |time: f64| if time.fract() == 0.0 { time.to_string() } else { figure(time) };
        let is_one_count = from.fract() == 0.0 && to == from + 1.0;
        return if is_one_count { number(from) } else { format!("{}–{}", number(from), number(to)) };
    }
    let ([year, month, day], seconds) = (date(from), from.rem_euclid(DAY) as i64);
    let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    let whole = format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
    // What both bounds are whole numbers of, from minutes up to years. Each leaves three characters unsaid.
    let coarser = [
        both(&|time| time % 60.0 == 0.0),
        both(&|time| time % DAY == 0.0),
        both(&|time| time % DAY == 0.0),
        both(&|time| date(time)[2] == 1),
        both(&|time| date(time)[1] == 1),
    ];
    whole[..whole.len() - 3 * coarser.into_iter().take_while(|&is| is).count()].into()
}
