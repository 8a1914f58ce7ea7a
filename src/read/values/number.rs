//! Numbers as programs print them and as people type them.

use crate::read::report::quoted;
use crate::{Error, Result};

/// A run of digits, and nothing else.
#[inline]
pub fn whole(cell: &[u8]) -> Option<u64> {
    if cell.is_empty() || cell.len() > 19 {
        return None;
    }
    cell.iter().try_fold(0, |sum, byte| byte.is_ascii_digit().then(|| sum * 10 + u64::from(byte - b'0')))
}

/// The position of the node that a file calls `cell`, where it numbers `count` nodes from 1.
#[inline]
pub fn node_position(cell: &[u8], count: usize) -> Result<u32> {
    match whole(cell) {
        Some(number) if (1..=count as u64).contains(&number) => Ok(number as u32 - 1),
        _ => Err(Error::in_file(format!("{} is not a node number from 1 to {count}", quoted(cell)))),
    }
}

/// A finite number with a decimal point or an exponent, if any.
#[inline]
pub fn plain(cell: &[u8]) -> Option<f64> {
    short_decimal(cell).or_else(|| fast_float2::parse(cell).ok().filter(|number: &f64| number.is_finite()))
}

/// Up to 15 digits and a power of ten are both exact, so their quotient is rightly rounded.
#[inline(always)]
fn short_decimal(cell: &[u8]) -> Option<f64> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    // Signs come at random, so nothing branches on them.
    let is_negative = *cell.first()? == b'-';
    let (cell, mut digits, mut decimals) = (&cell[usize::from(is_negative)..], 0, 0);
    if cell.len() > 15 || !cell.first()?.is_ascii_digit() {
        return None;
    }
    for (at, &byte) in cell.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b'.' if decimals == 0 && at + 1 < cell.len() => decimals = cell.len() - at - 1,
            _ => return None,
        }
    }
    Some(f64::from_bits((digits as f64 / POWERS[decimals]).to_bits() | u64::from(is_negative) << 63))
}

/// A cell that stands for a missing value.
pub fn is_missing(cell: &[u8]) -> bool {
    const SPELLINGS: &str = "NA N/A #N/A <NA> NaN -NaN null None Inf -Inf +Inf Infinity -Infinity ? - -- – — . #DIV/0! #VALUE! #NUM! #REF!";
    cell.len() < 10 && SPELLINGS.split(' ').any(|spelling| spelling.as_bytes().eq_ignore_ascii_case(cell))
}

/// A cell that stands for no node. Fewer spellings do than for no value, since `Nan` and `None` are names too.
#[inline]
pub fn is_missing_name(cell: &[u8]) -> bool {
    matches!(cell, b"NA" | b"N/A" | b"#N/A" | b"<NA>" | b"NaN" | b"nan" | b"NULL" | b"-" | b".")
}

/// The id 7, where pandas wrote `7.0` because the column has gaps.
#[inline]
pub fn unfloated(name: &[u8]) -> &[u8] {
    name.strip_suffix(b".0").unwrap_or(name)
}

/// A number in any spelling.
pub fn is_number(cell: &str) -> bool {
    Numbers::default().parse(cell.as_bytes()).is_some()
}

/// A mark in place of 0 or 1.
pub fn mark(cell: &[u8]) -> Option<f64> {
    let among = |words: &[&str]| words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(cell));
    (among(&["true", "yes", "x"]).then_some(1.0)).or(among(&["false", "no"]).then_some(0.0))
}

/// Reads the numbers of one file, which has one decimal mark throughout.
#[derive(Default, Clone)]
pub struct Numbers {
    pub decimal_comma: bool,
    /// The user or the file has shown which mark it is.
    settled: bool,
    /// A number that the other mark would make a thousand times larger or smaller.
    doubtful: Option<String>,
}

impl Numbers {
    pub fn new(decimal_comma: Option<bool>) -> Self {
        Self { decimal_comma: decimal_comma == Some(true), settled: decimal_comma.is_some(), doubtful: None }
    }

    /// Finds the decimal mark from a sample. `comma_likely` where semicolons separate the cells.
    pub fn learn<'a>(&mut self, cells: impl Iterator<Item = &'a str>, comma_likely: bool) {
        if self.settled {
            return;
        }
        let (mut commas, mut points, mut unsure) = (0, 0, None);
        for cell in cells.filter(|cell| cell.contains([',', '.']) && is_number(cell)) {
            match decimal_mark(cell.as_bytes()) {
                Some(b',') => commas += 1,
                Some(_) => points += 1,
                None => unsure = unsure.filter(|kept: &&str| kept.contains(',')).or(Some(cell)),
            }
        }
        self.settled = commas + points > 0;
        self.decimal_comma = commas > points;
        if let (false, true, Some(cell)) = (self.settled, comma_likely, unsure) {
            (self.decimal_comma, self.doubtful) = (cell.contains(','), Some(cell.into()));
        }
    }

    #[inline]
    pub fn parse(&mut self, cell: &[u8]) -> Option<f64> {
        if !(self.decimal_comma && cell.contains(&b'.'))
            && let Some(number) = plain(cell)
        {
            return Some(number);
        }
        self.parse_typed(cell)
    }

    fn parse_typed(&mut self, cell: &[u8]) -> Option<f64> {
        let text = str::from_utf8(cell).ok().filter(|text| text.len() <= 40)?;
        let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let (text, sign) = bracketed.map_or((text, 1.0), |inner| (inner, -1.0));
        let (text, divisor) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
        let (mut digits, mut length) = ([0; 40], 0);
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || "$€£¥".contains(letter));
        for (at, letter) in text.char_indices() {
            digits[length] = match letter {
                '0'..='9' | '.' | ',' | '+' | '-' | 'e' | 'E' => letter as u8,
                '−' => b'-',
                '$' | '€' | '£' | '¥' if length == 1 => continue,
                ' ' | '\u{A0}' | '\u{202F}' | '\'' | '’'
                    if starts_with_group(&text.as_bytes()[at + letter.len_utf8()..]) =>
                {
                    continue;
                }
                _ => return None,
            };
            length += 1;
        }
        let shown = decimal_mark(&digits[..length]);
        let decimal = shown.unwrap_or(if self.decimal_comma { b',' } else { b'.' });
        let mut kept = 0;
        for at in 0..length {
            let is_mark = matches!(digits[at], b',' | b'.');
            if !is_mark || digits[at] == decimal {
                digits[kept] = if is_mark { b'.' } else { digits[at] };
                kept += 1;
            } else if !starts_with_group(&digits[at + 1..length]) {
                return None;
            }
        }
        let number = plain(&digits[..kept])?;
        let contradicts = shown.is_some_and(|shown| (shown == b',') != self.decimal_comma);
        if !self.settled && self.doubtful.is_none() && shown.is_none() && text.contains(',') {
            self.doubtful = Some(text.into());
        } else if shown.is_some() && !contradicts && text.contains([',', '.']) {
            (self.settled, self.doubtful) = (true, None);
        }
        Some(sign * number / divisor)
    }

    pub fn report(&self, reading: &mut crate::read::reading::Reading) {
        let Some(cell) = &self.doubtful else { return };
        let value = self.clone().parse(cell.as_bytes()).unwrap_or_default();
        let other =
            if self.decimal_comma { "Read with a decimal point" } else { "Read with a decimal comma" };
        let message = format!(
            "the mark in {} may be decimal or may group thousands; it was read as {value}",
            quoted(cell)
        );
        reading.warn(message).or(other, |options| options.decimal_comma = Some(!self.decimal_comma));
    }
}

fn starts_with_group(rest: &[u8]) -> bool {
    rest.iter().take_while(|byte| byte.is_ascii_digit()).count() == 3
}

/// The decimal mark that this number shows to be in use. `1,234` and `1.234` show none.
fn decimal_mark(number: &[u8]) -> Option<u8> {
    let is_mark = |byte: &u8| matches!(byte, b',' | b'.');
    let (first, last) = (number.iter().position(is_mark)?, number.iter().rposition(is_mark)?);
    if first != last && number[first] == number[last] {
        return Some(if number[last] == b',' { b'.' } else { b',' });
    }
    let before = number[..first].strip_prefix(b"-").unwrap_or(&number[..first]);
    let could_group =
        first == last && matches!(before, [b'1'..=b'9', ..]) && before.len() <= 3 && number.len() == last + 4;
    (!(could_group && starts_with_group(&number[last + 1..]))).then_some(number[last])
}
