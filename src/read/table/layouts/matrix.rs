//! A matrix: which cells are its values, and which label them.

use super::{Evidence, Layout, Proposal, given};
use crate::read::table::axes::loosely;
use crate::read::table::body::{Body, counts_up, share};
use crate::read::table::sample::{Cell, Kind, SampleRow};
use crate::read::values::vocabulary::{is_total, series_in};
use foldhash::HashSet;

/// Of a wide matrix, only this many columns are looked at.
const SAMPLE_COLUMNS: usize = 100;

#[derive(Clone, PartialEq)]
pub struct Frame {
    /// The column that labels the rows.
    pub labels: Option<usize>,
    /// The first column of values, and the one after the last where text follows them.
    pub first: usize,
    pub end: Option<usize>,
    pub is_square: bool,
}

pub fn propose(evidence: &Evidence, proposals: &mut Vec<Proposal>) {
    let Evidence { body, top, reading, is_declared } = *evidence;
    let is_forced = reading.options.format.is_some();
    let indent = top.header.map_or(usize::MAX, |header| {
        header.len() - header.cells().iter().skip_while(|cell| cell.kind == Kind::Empty).count()
    });
    let margin = body.margin().min(indent);
    // The first column of a triangle above the diagonal is empty too.
    let margins = [margin, margin.saturating_sub(1)]
        .into_iter()
        .take(1 + usize::from(margin > 0 && top.header.is_none()));
    let is_text = |at: usize| !body.column(at).kind.is_value();
    let after_text =
        (margin..margin + 3).rfind(|&at| is_text(at) && at + 1 < body.widest).map_or(margin, |at| at + 1);
    let end = (after_text + 1..body.widest)
        .find(|&at| is_text(at))
        .filter(|&end| (end..body.widest).all(|at| !body.column(at).kind.is_number()));

    let on_left = (margin..after_text.max(margin + 1)).map(|at| (Some(at), after_text.max(at + 1)));
    let unlabelled = margins
        .filter(|_| after_text == margin || is_forced)
        .flat_map(|first| [(None, first)].into_iter().chain(end.map(|end| (Some(end), first))));
    for (labels, first) in on_left.chain(unlabelled) {
        if reading.options.row_labels.is_some_and(|wanted| wanted != labels.is_some()) || body.rows.is_empty()
        {
            continue;
        }
        let header = top.header.map(|header| aligned(header, labels == Some(margin), body));
        let grid = Grid::new(body, header.as_ref(), labels, first, end);
        if grid.rows.is_empty() {
            continue;
        }
        let is_empty = grid.values().all(|cell| cell.kind.is_blank()) && !grid.is_square();
        let too_small = grid.columns < 2 || (grid.count < 2 && header.is_none()) || is_empty;
        if is_forced || !(too_small || is_declared || grid.strays() > 1 + grid.values().count() / 20) {
            let frame = Frame { labels, first, end, is_square: grid.is_square() };
            let unused = first.saturating_sub(margin + usize::from(labels.is_some_and(|at| at < first)));
            let points = grid.value_points() + grid.label_points() - 3.0 * unused as f32;
            proposals.push(evidence.propose(Layout::Matrix(frame), header.as_ref(), points));
        }
    }
}

/// R leaves out the cell above the labels of the rows.
fn aligned(header: &SampleRow, has_labels: bool, body: &Body) -> SampleRow {
    let (margin, first) = (body.margin(), &body.rows[0]);
    let starts_with_label =
        header.get(margin).id == first.get(margin).id && header.get(margin + 1).id != first.get(margin).id;
    let lacks_corner =
        header.get(margin).kind != Kind::Empty && (body.widest == header.len() + 1 || starts_with_label);
    header.shifted(usize::from(has_labels && lacks_corner))
}

/// The sampled part of one way to frame the table.
struct Grid<'a> {
    /// Without totals, or a row of units.
    rows: Vec<&'a SampleRow>,
    header: Option<&'a SampleRow>,
    labels: Option<usize>,
    first: usize,
    /// How many columns of values there are, and how many rows: at least, or with `is_whole` exactly.
    columns: usize,
    count: usize,
    is_whole: bool,
}

impl<'a> Grid<'a> {
    fn new(
        body: &Body<'a>,
        header: Option<&'a SampleRow>,
        labels: Option<usize>,
        first: usize,
        end: Option<usize>,
    ) -> Self {
        let is_sum = |cell: &Cell| cell.kind == Kind::Word && is_total(cell.text.as_bytes());
        let is_units = |row: &SampleRow| {
            let mut cells = row.cells().iter().skip(first).filter(|cell| cell.kind != Kind::Empty).peekable();
            header.is_some()
                && cells.peek().is_some()
                && cells.all(|cell| {
                    cell.kind == Kind::Word || (cell.kind == Kind::Missing && row.get(0).kind == Kind::Empty)
                })
        };
        let rows = body.rows.iter().skip(usize::from(is_units(&body.rows[0])));
        let rows: Vec<_> = rows.filter(|row| !labels.is_some_and(|at| is_sum(row.get(at)))).collect();
        let mut count = body.count - (body.rows.len() - rows.len());
        let mut columns =
            end.unwrap_or(body.widest.max(header.map_or(0, SampleRow::len))).saturating_sub(first);
        match header {
            Some(header) if columns > 0 && is_sum(header.get(first + columns - 1)) => {
                columns -= 1;
                // The row of totals may lie past the sample.
                count -= usize::from(count == columns + 1 && body.count > body.rows.len());
            }
            // The last columns may be empty throughout.
            None if end.is_none()
                && columns < count
                && body.rows.iter().all(|row| row.width >= first + count) =>
            {
                columns = count
            }
            _ => {}
        }
        Self { rows, header, labels, first, columns, count, is_whole: body.is_whole }
    }

    fn at(&self, row: usize, column: usize) -> &'a Cell {
        self.rows[row].get(self.first + column)
    }

    fn row(&self, row: usize) -> impl Iterator<Item = &'a Cell> + Clone {
        (0..self.columns.min(SAMPLE_COLUMNS)).map(move |column| self.at(row, column))
    }

    fn values(&self) -> impl Iterator<Item = &'a Cell> + Clone {
        (0..self.rows.len()).flat_map(|row| self.row(row))
    }

    fn strays(&self) -> usize {
        self.values().filter(|cell| !cell.kind.is_value()).count()
    }

    fn is_square(&self) -> bool {
        if self.is_whole { self.count == self.columns } else { self.count <= self.columns }
    }

    /// The side of the square that is in the sample.
    fn side(&self) -> usize {
        if self.is_square() { self.rows.len().min(self.columns) } else { 0 }
    }

    /// How many cells that are not 0 have their like across the diagonal. `None` if any has not.
    fn mirrored(&self) -> Option<usize> {
        let mut pairs = (0..self.side()).flat_map(|row| {
            (0..row).map(move |column| [self.at(row, column).value, self.at(column, row).value])
        });
        pairs.try_fold(0, |count, [a, b]| {
            ((a - b).abs() <= 1e-6 * a.abs()).then_some(count + usize::from(a != 0.0))
        })
    }

    fn value_points(&self) -> f32 {
        let (size, all) = (self.columns, self.values().count());
        let square = given(self.is_square(), [3.0, 5.0, 10.0, 14.0][size.clamp(2, 5) - 2]);
        let is_triangle =
            self.rows.len() > 2 && self.rows.windows(2).all(|pair| pair[1].width == pair[0].width + 1);
        let diagonal = || (0..self.side()).map(|at| self.at(at, at));
        let is_even = |first: &Cell| {
            diagonal().all(|cell| cell.id == first.id) && (first.value == 0.0 || first.value == 1.0)
        };
        let is_binary = self.values().all(|cell| cell.value == 0.0 || cell.value == 1.0);
        let zeros = share(self.values().filter(|cell| cell.value == 0.0).count(), all);
        // Rows of different lengths are lists, and so are a few columns of many rows.
        let short = self.rows.iter().filter(|row| row.width < self.first + size).count();
        let is_ragged = !is_triangle && short > 0;
        let is_tall = size <= 3 && self.count > 4 * size;
        let lacks_corner = self.header.is_none()
            && self.labels.is_none()
            && self.side() > 1
            && self.at(0, 0).kind == Kind::Empty
            && self.at(1, 1).kind != Kind::Empty;

        square.max(given(is_triangle, 14.0)) - 4.0
            + (1.5 * self.mirrored().unwrap_or(0) as f32).min(8.0)
            + given(diagonal().next().is_some_and(is_even), self.side().min(5) as f32 - 1.0)
            + given(is_binary && (size > 2 || self.header.is_some() || self.is_square()), 5.0)
            + given(zeros >= 0.25 && size > 2, 3.0)
            + 0.7 * size.clamp(2, 8) as f32
            - 1.4
            - given(is_ragged, 4.0 + 24.0 * share(short, self.rows.len()))
            - given(is_tall, 3.0)
            - given(lacks_corner, 12.0)
            - 10.0 * self.strays().min(2) as f32
    }

    fn label_points(&self) -> f32 {
        let across: Option<Vec<&Cell>> =
            self.header.map(|header| (0..self.columns).map(|at| header.get(self.first + at)).collect());
        let down: Option<Vec<&Cell>> =
            self.labels.map(|at| self.rows.iter().map(|row| row.get(at)).collect());
        let corner = self.header.zip(self.labels).map(|(header, at)| header.get(at));
        let has_corner = corner.is_some_and(|cell| cell.kind == Kind::Empty || !cell.kind.is_value());
        let are_words = |line: &[&Cell]| line.iter().any(|cell| !cell.kind.is_value());
        let repeats = |line: &[&Cell]| {
            1.0 - share(line.iter().map(|cell| cell.id).collect::<HashSet<_>>().len(), line.len())
        };
        let axis = |line: &Option<Vec<&Cell>>, for_words: f32| match line {
            Some(line) if are_words(line) => {
                for_words - (60.0 * repeats(line)).min(if for_words > 2.0 { 3.0 } else { 25.0 })
            }
            Some(line) if repeats(line) > 0.0 => -20.0,
            // Any table may number its rows, so that speaks for a matrix only if it leaves a square.
            Some(line) => {
                self.number_points(line).min(if self.is_square() { 16.0 } else { 4.0 })
                    - if has_corner { 3.0 } else { 10.0 }
            }
            None => 0.0,
        };
        let is_series = self
            .header
            .and_then(|header| series_in(&header.texts()))
            .is_some_and(|series| series.len() >= self.columns);
        let is_mixed = across
            .as_ref()
            .is_some_and(|line| are_words(line) && line.iter().any(|cell| cell.kind == Kind::Real));
        let is_short = self.header.is_some_and(|header| {
            self.rows.iter().any(|row| row.len() > header.len()) && header.len() < self.first + self.columns
        });
        let points =
            axis(&across, 6.0) + axis(&down, 2.0) + given(is_series, 2.0) - given(is_short || is_mixed, 8.0);
        let (Some(across), Some(down), Some(corner)) = (across, down, corner) else { return points };

        let points = points + given(corner.kind == Kind::Empty, if are_words(&down) { 10.0 } else { 6.0 });
        let known: HashSet<_> = across.iter().map(|cell| loosely(cell.text.as_bytes())).collect();
        let shared = down
            .iter()
            .filter(|cell| cell.kind != Kind::Empty && known.contains(&loosely(cell.text.as_bytes())))
            .count();
        if are_words(&down) || are_words(&across) {
            return points + given(shared > 0, 4.0 + 4.0 * shared.min(4) as f32) * (1.0 - repeats(&down));
        }
        // The first row of a symmetric matrix is its first column, whether they are labels or not.
        let could_be_values = self.mirrored().is_some() && (corner.id == self.at(0, 0).id || !has_corner);
        match (self.is_square() && shared == down.len(), could_be_values) {
            (true, false) => points + 8.0,
            // Labels 0, 1, 2… with no corner cell are no evidence: the first row of a path's distances looks the same.
            (true, true) if !has_corner => points.min(1.0),
            _ => points,
        }
    }

    /// The points for these different numbers being labels, and no row or column of values.
    fn number_points(&self, line: &[&Cell]) -> f32 {
        let is_label = |cell: &&Cell| {
            cell.text.trim_end_matches(".0").bytes().all(|byte| byte.is_ascii_digit())
                && cell.kind == Kind::Whole
        };
        if !line.iter().all(is_label) {
            return -17.0;
        } else if counts_up(line.iter().copied()) {
            return (2.0 * (line.len() - 1) as f32).min(16.0);
        }
        let (largest, reals) = self.values().fold((0.0, 0), |(largest, reals), cell| {
            (cell.value.max(largest), reals + usize::from(cell.kind == Kind::Real))
        });
        let unlike =
            line.iter().filter(|cell| cell.value > 2.0 * largest || (reals > 0 && cell.value > 1.0)).count();
        let has_repeats = |row: &usize| {
            self.row(*row).map(|cell| cell.id).collect::<HashSet<_>>().len() < self.row(*row).count()
        };
        let repeating = share((0..self.rows.len()).filter(has_repeats).count(), self.rows.len());
        line.len().min(6) as f32 * (2.0 * share(unlike, line.len()) + 0.5 * repeating)
    }
}
