//! The first rows of a table, from which everything about it is guessed.

use super::rows::{Rows, Separator, is_comment};
use super::separator;
use crate::Result;
use crate::read::ReadOptions;
use crate::read::values::number::{is_number, whole};

const ROWS: usize = 64;
/// Wide rows stop the sample early, but not before `FEWEST_ROWS`.
const BYTES: usize = 32 << 10;
const FEWEST_ROWS: usize = 12;
/// The separator is judged on this much of each line.
const LINE_START: usize = 1000;

pub struct SampleRow {
    /// Without the empty cells at the end.
    pub cells: Vec<String>,
    /// With them.
    pub width: usize,
    /// Where the row starts and ends in the head.
    pub place: std::ops::Range<usize>,
}

impl SampleRow {
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub struct Sample {
    pub rows: Vec<SampleRow>,
    /// Each comment, with where it starts.
    pub comments: Vec<(usize, String)>,
    /// These are all the rows there are.
    pub is_whole: bool,
    pub separator: Separator,
}

impl Sample {
    /// With the splitter for the rest. `tab_or_space` is SIF's rule for the separator.
    pub fn take(
        head: &[u8],
        is_whole: bool,
        options: &ReadOptions,
        tab_or_space: bool,
    ) -> Result<(Self, Rows)> {
        let mut lines = head
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| !line.trim_ascii().is_empty())
            .peekable();
        // Excel's way to name the separator.
        let declared = lines.next_if(|line| {
            line.len() > 5
                && line[..4].eq_ignore_ascii_case(b"sep=")
                && line[5..].iter().all(|&byte| byte <= b' ' || byte == line[4])
        });
        let starts: Vec<Vec<u8>> = (lines.filter(|line| !is_comment(line, true)).take(ROWS / 2))
            .map(|line| [&line[..line.len().min(LINE_START)], b"\n"].concat())
            .collect();
        let mut starts: Vec<&[u8]> = starts.iter().map(Vec::as_slice).collect();
        let hash_names = options.hash_names.unwrap_or_else(|| separator::has_hash_names(&starts));
        starts.retain(|line| !is_comment(line, hash_names));
        let separator = match (&options.separator, declared) {
            (Some(name), _) => Separator::named(name)?,
            (_, Some(line)) => Separator::named(&String::from_utf8_lossy(&line[4..5]))?,
            _ if tab_or_space && head.contains(&b'\t') => Separator::Byte(b'\t'),
            _ if tab_or_space || starts.is_empty() => Separator::Space,
            _ => separator::detect(&starts),
        };

        let mut splitter = Rows::new(separator, hash_names);
        let mut sample = Self { rows: Vec::new(), comments: Vec::new(), is_whole, separator };
        let mut at = declared
            .map_or(0, |line| head.len() - head.trim_ascii_start().len() + line.len())
            .min(head.len());
        let mut bytes = 0;
        while sample.rows.len() < ROWS && (bytes < BYTES || sample.rows.len() < FEWEST_ROWS) {
            let Some(length) = splitter.split(&head[at..]) else { break };
            let (row, place) = (splitter.row(&head[at..]), at..at + length);
            if row.filled() > 0 {
                let cells = row.cells().map(|cell| String::from_utf8_lossy(cell).into()).collect();
                sample.rows.push(SampleRow { cells, width: row.width(), place });
                bytes += length;
            } else if is_comment(row.bytes, hash_names) {
                sample.comments.push((at, String::from_utf8_lossy(head[place].trim_ascii()).into()));
            }
            at += length;
        }
        sample.is_whole &= head[at..].trim_ascii_start().is_empty();
        Ok((sample, splitter))
    }

    /// Drops the columns on the left that are empty throughout, and tells how many they were.
    pub fn drop_margin(&mut self) -> usize {
        let margin = self
            .rows
            .iter()
            .map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count())
            .min()
            .unwrap_or(0);
        for row in &mut self.rows {
            row.cells.drain(..margin);
            row.width -= margin;
        }
        margin
    }
}

/// The cells of one column that hold something.
pub fn column(rows: &[SampleRow], column: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter().map(move |row| row.get(column)).filter(|cell| !cell.is_empty())
}

pub fn distinct(rows: &[SampleRow], index: usize) -> foldhash::HashSet<&str> {
    column(rows, index).collect()
}

/// Whether a column holds something, and nine in ten of its cells pass `test`.
pub fn mostly(rows: &[SampleRow], index: usize, test: fn(&str) -> bool) -> bool {
    let cells = column(rows, index).filter(|cell| !crate::read::values::number::is_missing(cell.as_bytes()));
    let passed = cells.clone().filter(|cell| test(cell)).count();
    passed > 0 && passed * 10 >= cells.count() * 9
}

pub fn is_numeric(rows: &[SampleRow], index: usize) -> bool {
    mostly(rows, index, is_number)
}

/// Whether the cells count up in steps of one, from 0 or 1.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = cells.map(|cell| whole(cell.as_bytes()));
    matches!(numbers.next(), Some(Some(first @ 0..=1)) if numbers.zip(first + 1..).all(|(number, next)| number == Some(next)))
}

/// The commonest of these numbers, and how often it comes.
pub fn commonest(numbers: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).max_by_key(|run| run.1).unwrap_or_default()
}
