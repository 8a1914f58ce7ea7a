//! What the rows from some point on show about each column, and about two columns together.

use super::sample::{Cell, Kind, Sample, SampleRow};
use crate::read::values::date::is_time;
use crate::read::values::number::is_missing_name;
use std::ops::Range;

/// Columns after these are not described.
pub const MOST_COLUMNS: usize = 200;

pub struct Body<'a> {
    /// The sampled rows that follow one another.
    pub rows: &'a [SampleRow],
    later: &'a [SampleRow],
    /// How many rows there are: at least, or with `is_whole` exactly.
    pub count: usize,
    pub is_whole: bool,
    /// The commonest number of cells up to a row's last value, and whether nine rows in ten have it.
    pub width: usize,
    pub is_even: bool,
    pub widest: usize,
    columns: Vec<std::cell::OnceCell<Column>>,
}

pub struct Column {
    /// The commonest kind of its cells, blank ones aside. One fraction in five makes numbers `Real`.
    pub kind: Kind,
    pub filled: usize,
    /// The ids of its values, each once, ascending.
    pub values: Vec<u32>,
    pub range: [f64; 2],
}

impl Column {
    fn new<'a>(cells: impl Iterator<Item = &'a Cell>) -> Self {
        let (mut counts, mut values, mut range) = ([0; 7], Vec::new(), [f64::INFINITY, f64::NEG_INFINITY]);
        for cell in cells.filter(|cell| !cell.kind.is_blank()) {
            counts[cell.kind as usize] += 1;
            values.push(cell.id);
            if cell.kind.is_number() {
                range = [range[0].min(cell.value), range[1].max(cell.value)];
            }
        }
        let (filled, count) = (values.len(), |kind: Kind| counts[kind as usize]);
        let kind = match () {
            () if filled == 0 => Kind::Empty,
            () if (count(Kind::Whole) + count(Kind::Real)) * 4 >= filled * 3 => {
                if count(Kind::Real) * 5 >= filled { Kind::Real } else { Kind::Whole }
            }
            () if count(Kind::Date) * 4 >= filled * 3 => Kind::Date,
            () if count(Kind::Word) + count(Kind::Date) == 0 => Kind::Mark,
            () => Kind::Word,
        };
        values.sort_unstable();
        values.dedup();
        Self { kind, filled, values, range }
    }

    pub fn has(&self, cell: &Cell) -> bool {
        self.values.binary_search(&cell.id).is_ok()
    }

    pub fn shared_with(&self, other: &Self) -> usize {
        self.values.iter().filter(|id| other.values.binary_search(id).is_ok()).count()
    }

    /// Nine values in ten stand in one row only.
    pub fn is_key(&self) -> bool {
        self.filled > 0 && self.values.len() * 10 >= self.filled * 9
    }

    pub fn is_constant(&self) -> bool {
        self.values.len() == 1 && self.filled >= 4
    }
}

impl<'a> Body<'a> {
    pub fn new(sample: &'a Sample, start: usize) -> Self {
        let rows = &sample.rows[start..];
        let (width, agreeing) = commonest(rows.iter().map(SampleRow::len));
        let widest = rows.iter().map(SampleRow::len).max().unwrap_or(0);
        Self {
            rows,
            later: &sample.later,
            count: sample.count - start,
            is_whole: sample.is_whole,
            width,
            is_even: agreeing * 10 >= rows.len() * 9,
            widest,
            columns: (0..=widest.min(MOST_COLUMNS)).map(|_| Default::default()).collect(),
        }
    }

    pub fn all_rows(&self) -> impl Iterator<Item = &'a SampleRow> + Clone + use<'a> {
        self.rows.iter().chain(self.later)
    }

    /// The cells of one column that hold something.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a Cell> + Clone + use<'a> {
        self.all_rows().map(move |row| row.get(column)).filter(|cell| !cell.kind.is_blank())
    }

    /// Past the last that is described, a column is empty.
    pub fn column(&self, at: usize) -> &Column {
        let last = self.columns.len() - 1;
        self.columns[at.min(last)].get_or_init(|| Column::new(self.cells(at).filter(|_| at < last)))
    }

    /// The empty columns on the left.
    pub fn margin(&self) -> usize {
        let indent = |row: &SampleRow| row.cells().iter().take_while(|cell| cell.kind == Kind::Empty).count();
        self.rows.iter().map(indent).min().unwrap_or(0)
    }

    /// Whether a column holds something, and nine in ten of its cells pass `test`.
    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let passed = self.cells(column).filter(|cell| test(&cell.text)).count();
        passed > 0 && passed * 10 >= self.cells(column).count() * 9
    }

    /// Dates, or numbers that could be Unix times.
    pub fn holds_times(&self, column: usize) -> bool {
        let Column { kind, range, .. } = self.column(column);
        *kind == Kind::Date || (kind.is_number() && range[1] > 1e7 && self.mostly(column, is_time))
    }

    pub fn counts_up(&self, column: usize) -> bool {
        self.rows.len() > 1 && counts_up(self.rows.iter().map(|row| row.get(column)))
    }

    /// A code such as 0, -99 or `none` with which a survey fills rows up, where it has nobody more to name.
    pub fn padding(&self, node: usize, columns: &Range<usize>) -> Option<&'a Cell> {
        let named =
            |row: &'a SampleRow| &row.cells()[columns.start.min(row.len())..columns.end.min(row.len())];
        let is_code = |cell: &Cell| {
            [-9.0, -99.0, -999.0, -9999.0].contains(&cell.value)
                || (cell.kind == Kind::Missing && !is_missing_name(cell.text.as_bytes()))
        };
        // These could be nodes, but not where they make the rows even.
        let is_round = |cell: &Cell| {
            ["0", "-1"].contains(&&*cell.text)
                || ([99.0, 999.0, 9999.0].contains(&cell.value)
                    && cell.value > self.column(node).range[1] + 1.0)
        };
        let last = |row| match named(row) {
            [.., last] if is_code(last) => Some(last),
            [.., before, last] if self.is_even && !last.kind.is_blank() => {
                (before.id == last.id || is_round(last)).then_some(last)
            }
            _ => None,
        };
        let filler = self.rows.iter().find_map(last)?;
        let is_only_at_end =
            |row| named(row).iter().skip_while(|cell| cell.id != filler.id).all(|cell| cell.id == filler.id);
        (!self.column(node).has(filler) && self.rows.iter().all(is_only_at_end)).then_some(filler)
    }

    /// Whether the cell is also near the start of a row that is not the same as its own.
    pub fn repeats(&self, cell: &Cell, own: &SampleRow) -> bool {
        let is_copy = |row: &SampleRow| {
            row.cells().iter().map(|cell| cell.id).eq(own.cells().iter().map(|cell| cell.id))
        };
        self.all_rows().any(|row| row.filled().take(4).any(|other| other.id == cell.id) && !is_copy(row))
    }

    /// From 0 to 1: how far two columns draw on the same values, as the two ends of edges do.
    pub fn kinship(&self, [first, second]: [usize; 2]) -> f32 {
        let (a, b) = (self.column(first), self.column(second));
        let (shared, sizes) = (a.shared_with(b) as f32, [a, b].map(|column| column.values.len() as f32));
        let likeness = if a.kind.is_number() && b.kind.is_number() {
            // Numbers meet by chance, and a sample of many ids has few in common, so their ranges count too.
            let common = a.range[1].min(b.range[1]) - a.range[0].max(b.range[0]) + 1.0;
            let all = a.range[1].max(b.range[1]) - a.range[0].min(b.range[0]) + 1.0;
            (1.5 * shared / (sizes[0] + sizes[1] - shared)).min(1.0).max(0.6 * (common / all) as f32)
        } else if shared > 0.0 {
            0.6 + 0.4 * shared / sizes[0].min(sizes[1])
        } else {
            0.0
        };
        let equal =
            self.all_rows().filter(|row| row.get(first).id == row.get(second).id && row.len() > first);
        likeness * (1.0 - share(equal.count(), self.all_rows().count()))
    }
}

pub fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// Whether the cells count up in steps of one, from 0 or 1.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a Cell>) -> bool {
    let mut numbers = cells.map(|cell| (cell.kind == Kind::Whole).then_some(cell.value as u64));
    matches!(numbers.next(), Some(Some(first @ 0..=1)) if numbers.zip(first + 1..).all(|(number, next)| number == Some(next)))
}

/// The commonest of these numbers, and how often it comes.
pub fn commonest(numbers: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).max_by_key(|run| run.1).unwrap_or_default()
}
