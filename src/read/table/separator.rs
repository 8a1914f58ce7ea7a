//! Finds what separates a table's cells, and whether `#` starts names.

use super::rows::{Rows, Separator, is_comment};
use crate::read::formats::tokens;
use crate::read::values::number::{is_number, plain};

/// Whether the file is about hashtags. `lines` are its first ones that are not blank.
pub fn has_hash_names(lines: &[&[u8]]) -> bool {
    let is_tag = |cell: &[u8]| {
        matches!(cell, [b'#', next, ..] if next.is_ascii_alphanumeric() || *next >= 0x80)
            && !cell.starts_with(b"#N/A")
    };
    let second_is_tag = |line: &[u8]| {
        line.split(|byte| b" \t,;\"".contains(byte))
            .filter(|cell| !cell.is_empty())
            .nth(1)
            .is_some_and(is_tag)
    };
    let candidates = || lines.iter().copied().filter(|line| !is_comment(line, true));
    let (tags, all) = (candidates().filter(|line| is_tag(line)).count(), candidates().count());
    let later_tags = candidates().skip_while(|line| is_tag(line)).filter(|line| is_tag(line)).count();
    let has_plain_second = candidates().any(|line| !is_tag(line) && second_is_tag(line));
    has_plain_second
        || candidates().filter(|line| second_is_tag(line)).count() >= 2
        || (tags >= 2 && tags == all)
        || (later_tags >= 2 && later_tags * 2 >= all)
}

/// `lines` are the first ones that are neither blank nor comments, with their line ends.
pub fn detect(lines: &[&[u8]]) -> Separator {
    let is_pair = |line: &[u8]| {
        let opens = line.iter().filter(|byte| b"([".contains(byte)).count();
        matches!(line.trim_ascii(), [b'(' | b'[', .., b')' | b']'] | [b'(' | b'[', .., b')' | b']', b','])
            && opens == 1
    };
    let is_keyed =
        |line: &[u8]| tokens(line).next().is_some_and(|first| first.len() > 1 && first.ends_with(b":"));
    if lines.iter().all(|line| is_pair(line)) || lines.iter().all(|line| is_keyed(line)) {
        return Separator::Punctuation;
    }

    let spaced = widths(lines, Separator::Space);
    let splits = |widths: &[usize]| widths.iter().filter(|&&width| width > 1).count();
    let mut best = (0, Separator::Space);
    for byte in *b"\t;|," {
        let with_byte = lines
            .iter()
            .copied()
            .filter(|line| line.contains(&byte) && !(byte == b',' && commas_are_inside(line)));
        let count = splits(&widths(&with_byte.collect::<Vec<_>>(), Separator::Byte(byte)));
        if count > best.0 {
            best = (count, Separator::Byte(byte));
        }
    }
    match best {
        (0, _) if splits(&spaced) == 0 && lines.iter().all(|line| line.contains(&b':')) => {
            Separator::Punctuation
        }
        (count, _)
            if count * 2 <= lines.len() && count < splits(&spaced) && !ends_delimited(lines, best.1) =>
        {
            Separator::Space
        }
        (_, Separator::Byte(b'\t')) if tabs_only_align(lines, &spaced) => Separator::Space,
        (_, separator) => separator,
    }
}

fn widths(lines: &[&[u8]], separator: Separator) -> Vec<usize> {
    let mut rows = Rows::new(separator, true);
    lines.iter().map(|line| rows.split(line).map_or(2, |_| rows.row(line).width())).collect()
}

/// A short table under a long title.
fn ends_delimited(lines: &[&[u8]], separator: Separator) -> bool {
    let Separator::Byte(byte) = separator else { return false };
    let table: Vec<_> = lines.iter().skip_while(|line| !line.contains(&byte)).collect();
    table.len() >= 2 && table.iter().all(|line| line.contains(&byte))
}

/// Whether the line's commas are all decimal commas or within brackets, and something else separates its cells.
fn commas_are_inside(line: &[u8]) -> bool {
    let is_decimal =
        |cell: &[u8]| str::from_utf8(cell.trim_ascii()).is_ok_and(|cell| is_number(cell.trim_matches('"')));
    let holds = |separator| {
        let mut rows = Rows::new(separator, true);
        let least = if separator == Separator::Space && !line.contains(&b'(') { 3 } else { 2 };
        let is_group = |cell: &[u8]| matches!(cell, [b'{', .., b'}'] | [b'(', .., b')']);
        let is_fine = |cell: &[u8]| {
            !cell.contains(&b',')
                || is_group(cell)
                || (is_decimal(cell) && !cell.ends_with(b",") && cell[0] != b',')
        };
        rows.split(line).is_some() && rows.row(line).width() >= least && rows.row(line).cells().all(is_fine)
    };
    [Separator::Byte(b';'), Separator::Byte(b'\t'), Separator::Space].into_iter().any(holds)
}

/// Tabs mixed with spaces, or doubled to line columns up.
fn tabs_only_align(lines: &[&[u8]], spaced: &[usize]) -> bool {
    let first = lines.iter().position(|line| line.contains(&b'\t')).unwrap_or(0);
    let even = |widths: &[usize]| widths.iter().all(|&width| width == widths[0]);
    let spaced_numbers =
        |line: &&[u8]| line.trim_ascii().contains(&b' ') && tokens(line).all(|token| plain(token).is_some());
    let has_gap = |line: &&[u8]| line.split(|&byte| byte == b'\t').any(|cell| tokens(cell).nth(1).is_some());
    // R leaves the first cell out of a header.
    let is_uneven = || match &widths(&lines[first..], Separator::Byte(b'\t'))[..] {
        [header, rows @ ..] if rows.len() > 1 && header + 1 == rows[0] => !even(rows),
        all => !even(all),
    };
    (even(&spaced[first..]) && is_uneven()) || lines.iter().any(|line| spaced_numbers(line) && has_gap(line))
}
