//! Dates in their common spellings, as Unix seconds. A time with no zone is taken as UTC.

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const ZONES: [(&str, i64); 15] = [
    ("z", 0),
    ("t", 0),
    ("utc", 0),
    ("gmt", 0),
    ("cet", 1),
    ("cest", 2),
    ("bst", 1),
    ("est", -5),
    ("edt", -4),
    ("cst", -6),
    ("cdt", -5),
    ("mst", -7),
    ("mdt", -6),
    ("pst", -8),
    ("pdt", -7),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Date {
    Certain(f64),
    /// Day and month are both numbers, before the year. An order that gives no date is `None`.
    Ordered {
        day_first: Option<f64>,
        month_first: Option<f64>,
    },
}

#[derive(Default)]
struct Fields {
    /// Each number of the date, with how many digits it has.
    numbers: [(i64, usize); 3],
    count: usize,
    month: Option<i64>,
    seconds: Option<f64>,
    offset: i64,
}

pub fn parse(cell: &[u8]) -> Option<Date> {
    let Fields { numbers, count, month, seconds, offset } = fields(cell)?;
    let at = |year, month, day| Some(midnight(year, month, day)? + seconds.unwrap_or(0.0) - offset as f64);
    let full = |(year, digits): (i64, usize)| match digits {
        2 => Some(year + if year < 69 { 2000 } else { 1900 }),
        4 => Some(year),
        _ => None,
    };
    let certain = match (month, &numbers[..count]) {
        (None, &[(year, 4), (month, _), (day, _)]) => at(year, month, day),
        (None, &[(year, 4), (month, 2)] | &[(month, 1 | 2), (year, 4)]) => at(year, month, 1),
        (None, &[(packed, 8)]) => at(packed / 10_000, packed / 100 % 100, packed % 100),
        (None, &[(first, _), (second, _), year]) => {
            let (day_first, month_first) = (at(full(year)?, second, first), at(full(year)?, first, second));
            if day_first != month_first {
                return Some(Date::Ordered { day_first, month_first });
            }
            day_first
        }
        (Some(month), &[(year, 4), (day, _)]) => at(year, month, day),
        (Some(month), &[(day, _), year]) => at(full(year)?, month, day),
        (Some(month), &[(year, 4)]) => at(year, month, 1),
        _ => None,
    };
    certain.map(Date::Certain)
}

fn fields(mut rest: &[u8]) -> Option<Fields> {
    let mut fields = Fields::default();
    while let Some(&first) = rest.first() {
        if first.is_ascii_digit() {
            let (number, digits) = take_number(&mut rest)?;
            if rest.first() == Some(&b':') && fields.seconds.is_none() {
                fields.seconds = Some(take_clock(number, &mut rest)?);
            } else {
                *fields.numbers.get_mut(fields.count)? = (number, digits);
                fields.count += 1;
            }
        } else if first.is_ascii_alphabetic() {
            let length = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            take_word(rest.split_off(..length)?, &mut fields)?;
        } else if matches!(first, b'+' | b'-') && fields.seconds.is_some() {
            rest = &rest[1..];
            let (number, digits) = take_number(&mut rest)?;
            let minutes = match rest.strip_prefix(b":") {
                Some(after) => {
                    rest = after;
                    number * 60 + take_number(&mut rest)?.0
                }
                None if digits == 4 => number / 100 * 60 + number % 100,
                None => number * 60,
            };
            fields.offset = minutes * if first == b'-' { -60 } else { 60 };
        } else if b" -/.,()".contains(&first) {
            rest = &rest[1..];
        } else {
            return None;
        }
    }
    Some(fields)
}

fn take_number(rest: &mut &[u8]) -> Option<(i64, usize)> {
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number = super::number::whole(rest.split_off(..digits)?).filter(|_| digits <= 9)?;
    Some((number as i64, digits))
}

/// The seconds since midnight, from the colon after the hour.
fn take_clock(hour: i64, rest: &mut &[u8]) -> Option<f64> {
    let mut after = |marks: &[u8]| match rest.split_first() {
        Some((mark, tail)) if marks.contains(mark) => {
            *rest = tail;
            take_number(rest)
        }
        _ => Some((0, 0)),
    };
    let (minute, second, (fraction, digits)) = (after(b":")?.0, after(b":")?.0, after(b".")?);
    let whole = (hour * 3600 + minute * 60 + second) as f64;
    (hour <= 24 && minute < 60 && second <= 60)
        .then(|| whole + fraction as f64 / f64::from(10u32.pow(digits as u32)))
}

fn take_word(word: &[u8], fields: &mut Fields) -> Option<()> {
    let is = |name: &str| name.as_bytes().eq_ignore_ascii_case(word);
    let shortens = |name: &&str| word.len() >= 3 && name.get(..word.len()).is_some_and(is);
    if let Some((_, hours)) = ZONES.iter().find(|(zone, _)| is(zone)) {
        fields.offset = if fields.offset == 0 { hours * 3600 } else { fields.offset };
    } else if is("am") || is("pm") {
        fields.seconds = Some(fields.seconds? % 43_200.0 + if is("pm") { 43_200.0 } else { 0.0 });
    } else if let Some(month) = MONTHS.iter().position(shortens) {
        fields.month = Some(month as i64 + 1);
    } else if !WEEKDAYS.iter().any(shortens) && !["st", "nd", "rd", "th", "of", "at"].into_iter().any(is) {
        return None;
    }
    Some(())
}

fn midnight(year: i64, month: i64, day: i64) -> Option<f64> {
    let days = |month: i64| crate::calendar::first_day(year, month);
    let exists =
        year >= 1000 && (1..=12).contains(&month) && (1..=days(month + 1) - days(month)).contains(&day);
    exists.then(|| ((days(month) + day - 1) * 86_400) as f64)
}

/// The units per second in which this number is a Unix time between 1980 and 2100.
pub fn unix_scale(number: f64) -> Option<f64> {
    [1.0, 1e3, 1e6, 1e9].into_iter().find(|scale| (3.15e8 * scale..4.1e9 * scale).contains(&number))
}

/// The date that is written as this number: 20240131.
pub fn packed(number: f64) -> Option<f64> {
    let digits = number as i64;
    let plausible = number.fract() == 0.0 && (18_000_000..22_000_000).contains(&digits);
    plausible.then(|| midnight(digits / 10_000, digits / 100 % 100, digits % 100))?
}

/// A date or a Unix time.
pub fn is_time(cell: &str) -> bool {
    match super::number::plain(cell.as_bytes()) {
        Some(number) => unix_scale(number).is_some() || packed(number).is_some(),
        None => parse(cell.as_bytes()).is_some(),
    }
}
