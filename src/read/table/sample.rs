//! The first rows of a table, from which its layout is judged.

use super::rows::{Row, Rows, Separator, is_comment};
use super::separator;
use crate::Result;
use crate::graph::canonical;
use crate::read::ReadOptions;
use crate::read::values::date;
use crate::read::values::number::{Numbers, is_missing, mark};
use std::rc::Rc;

const ROWS: usize = 64;
/// Wide rows stop the sample early, but not before `FEWEST_ROWS`.
const BYTES: usize = 32 << 10;
const FEWEST_ROWS: usize = 12;
/// A sorted table starts with rows that are all alike, so every so many later rows are sampled too.
const LATER_STEP: usize = 50;
const LATER_WIDTH: std::ops::Range<usize> = 3..64;
/// The separator is judged on this much of each line.
const LINE_START: usize = 1000;

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Kind {
    Empty,
    /// `NA`, `-`, `inf`.
    Missing,
    /// `x`, `yes`, `false`.
    Mark,
    /// A number that could be an id or a count.
    Whole,
    /// Any other number.
    Real,
    Date,
    Word,
}

impl Kind {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Real)
    }

    /// What a matrix may hold.
    pub fn is_value(self) -> bool {
        self < Self::Date
    }

    pub fn is_name(self) -> bool {
        matches!(self, Self::Word | Self::Mark)
    }

    pub fn is_blank(self) -> bool {
        self <= Self::Missing
    }
}

#[derive(Clone)]
pub struct Cell {
    pub text: Rc<str>,
    /// Equal for equal texts.
    pub id: u32,
    pub kind: Kind,
    /// 0 where it is no number.
    pub value: f64,
}

impl Cell {
    fn new(text: Rc<str>, id: u32) -> Self {
        let (kind, value) = match Numbers::default().parse(text.as_bytes()) {
            Some(value) if value >= 0.0 && value.fract() == 0.0 => (Kind::Whole, value),
            Some(value) => (Kind::Real, value),
            None if text.is_empty() => (Kind::Empty, 0.0),
            None if is_missing(text.as_bytes()) => (Kind::Missing, 0.0),
            None if date::parse(text.as_bytes()).is_some() => (Kind::Date, 0.0),
            None => mark(text.as_bytes()).map_or((Kind::Word, 0.0), |value| (Kind::Mark, value)),
        };
        Self { text, id, kind, value }
    }
}

#[derive(Clone)]
pub struct SampleRow {
    /// Up to the last that holds something, and then one empty one, which stands for all the rest.
    cells: Vec<Cell>,
    /// The number of cells, empty ones at the end included.
    pub width: usize,
    /// Where the row starts and ends in the head.
    pub place: std::ops::Range<usize>,
}

impl SampleRow {
    pub fn get(&self, column: usize) -> &Cell {
        &self.cells[column.min(self.cells.len() - 1)]
    }

    /// Without the empty cells at the end.
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.cells.len() - 1]
    }

    pub fn len(&self) -> usize {
        self.cells.len() - 1
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().filter(|cell| cell.kind != Kind::Empty)
    }

    pub fn texts(&self) -> Vec<&str> {
        self.cells().iter().map(|cell| &*cell.text).collect()
    }

    /// The same row, this many columns to the right.
    pub fn shifted(&self, columns: usize) -> Self {
        let cells = std::iter::repeat_n(self.get(usize::MAX), columns).chain(&self.cells).cloned().collect();
        Self { cells, width: self.width + columns, place: self.place.clone() }
    }
}

/// Gives equal texts one id, and works out each one's kind once.
#[derive(Default)]
struct Cells(foldhash::HashMap<Rc<str>, Cell>);

impl Cells {
    fn row(&mut self, row: Row, place: std::ops::Range<usize>) -> SampleRow {
        let cell = |bytes: &[u8]| {
            let bytes = canonical(bytes);
            let text = String::from_utf8_lossy(&bytes);
            self.0.get(&*text).cloned().unwrap_or_else(|| {
                let cell = Cell::new(text.into(), self.0.len() as u32);
                self.0.insert(cell.text.clone(), cell.clone());
                cell
            })
        };
        SampleRow { cells: row.cells().chain([&b""[..]]).map(cell).collect(), width: row.width(), place }
    }
}

pub struct Sample {
    pub rows: Vec<SampleRow>,
    pub later: Vec<SampleRow>,
    /// How many rows the head has. With `is_whole`, that is all of them.
    pub count: usize,
    pub is_whole: bool,
    /// Each comment among `rows`, with where it starts.
    pub comments: Vec<(usize, String)>,
    /// Each comment that stands right above a row, as cells, with that row's number.
    pub commented: Vec<(usize, SampleRow)>,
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
        let (mut splitter, mut at) = splitter_for(head, options, tab_or_space)?;
        let (rows, later, comments, commented) = Default::default();
        let mut sample =
            Self { rows, later, count: 0, is_whole, comments, commented, separator: splitter.separator };
        let (mut cells, mut bytes) = (Cells::default(), 0);
        while let Some(length) = splitter.split(&head[at..]) {
            let (row, place) = (splitter.row(&head[at..]), at..at + length);
            let is_early = sample.count < ROWS && (bytes < BYTES || sample.count < FEWEST_ROWS);
            if row.filled() == 0 {
                if is_early && is_comment(row.bytes, splitter.hash_names) {
                    sample.comments.push((at, String::from_utf8_lossy(head[place].trim_ascii()).into()));
                }
            } else if is_early {
                sample.take_comment_above(&mut cells, row.filled());
                sample.rows.push(cells.row(row, place));
                (sample.count, bytes) = (sample.count + 1, bytes + length);
            } else if sample.rows[ROWS.min(sample.rows.len()) / 2..]
                .iter()
                .all(|row| row.len() < LATER_WIDTH.start)
            {
                break;
            } else {
                if sample.count.is_multiple_of(LATER_STEP) && LATER_WIDTH.contains(&row.filled()) {
                    sample.later.push(cells.row(row, place));
                }
                sample.count += 1;
            }
            at += length;
        }
        sample.is_whole &= head[at..].trim_ascii_start().is_empty();
        Ok((sample, splitter))
    }

    /// SNAP, STRING and NumPy write the header as a comment, and not always with the rows' separator.
    fn take_comment_above(&mut self, cells: &mut Cells, width: usize) {
        let after = self.rows.last().map_or(0, |row| row.place.end);
        let Some((start, comment)) = self.comments.last().filter(|comment| comment.0 >= after) else {
            return;
        };
        let line = format!("{}\n", comment.trim_start_matches(['#', '%', '~', ' ']));
        let rows =
            [self.separator, Separator::Space, Separator::Byte(b',')].into_iter().filter_map(|separator| {
                let mut splitter = Rows::new(separator, true);
                splitter.split(line.as_bytes())?;
                Some(cells.row(splitter.row(line.as_bytes()), *start..*start))
            });
        let nearest = rows.min_by_key(|row| row.len().abs_diff(width));
        self.commented.extend(nearest.map(|row| (self.rows.len(), row)));
    }
}

/// The splitter, and where the rows start.
fn splitter_for(head: &[u8], options: &ReadOptions, tab_or_space: bool) -> Result<(Rows, usize)> {
    let mut lines =
        head.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).peekable();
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
    let start = declared.map_or(0, |line| head.len() - head.trim_ascii_start().len() + line.len());
    Ok((Rows::new(separator, hash_names), start.min(head.len())))
}
