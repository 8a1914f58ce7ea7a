//! Days since 1970 and Gregorian dates, by Howard Hinnant's formulas, in which a year starts in March.

pub const DAY: f64 = 86_400.0;
/// From 1 March of the year 0 to 1 January 1970.
const EPOCH: i64 = 719_468;

/// The first day of a month. Months outside 1 to 12 run on into other years.
pub fn first_day(year: i64, month: i64) -> i64 {
    let months = 12 * year + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    365 * year + leap_days + (153 * month + 2) / 5 - EPOCH
}

/// The year, month and day, in UTC, of these Unix seconds.
pub fn date(seconds: f64) -> [i64; 3] {
    let days = (seconds / DAY).floor() as i64 + EPOCH;
    let (era, day) = (days.div_euclid(146_097), days.rem_euclid(146_097));
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    [400 * era + year + month / 10, (month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1]
}
