//! Whether a table is a matrix, and where its labels are.

use super::sample::{Sample, SampleRow, column, counts_up, distinct};
use crate::read::values::number::{Numbers, is_missing, is_number, mark};
use crate::read::values::vocabulary::{is_row_key, is_total};

/// Of a wide matrix, only this many columns are looked at.
const SAMPLE_COLUMNS: usize = 100;

#[derive(Clone, Copy)]
pub struct Labels {
    /// The first row labels the columns.
    pub header: bool,
    /// The first column labels the rows.
    pub rows: bool,
    /// The header has a cell above the row labels.
    pub corner: bool,
}

fn is_value(cell: &str) -> bool {
    cell.is_empty()
        || cell == "."
        || is_number(cell)
        || is_missing(cell.as_bytes())
        || mark(cell.as_bytes()).is_some()
}

/// A label without what R and spreadsheets do to it: `X1` for `1`, `New.York` for `New York`.
pub fn essence(label: &[u8]) -> Vec<u8> {
    let label = if matches!(label, [b'X', b'0'..=b'9', ..]) { &label[1..] } else { label };
    label
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
        .map(u8::to_ascii_lowercase)
        .collect()
}

impl Labels {
    pub fn find(sample: &Sample, header: Option<bool>) -> Self {
        let (first, below) = (&sample.rows[0], &sample.rows[1..]);
        let cells = || first.cells.iter().map(String::as_str);
        let leads_rows = |skipped| {
            below.len() > 1
                && first.cells.len() > skipped + 1
                && cells().skip(skipped).zip(below).all(|(label, row)| label == row.get(0))
        };
        let all_differ = || cells().skip(1).collect::<foldhash::HashSet<_>>().len() + 1 == first.cells.len();
        let is_short = below.iter().any(|row| row.cells.len() == first.width + 1)
            && below.iter().all(|row| row.width > first.width);
        let is_one_over =
            || if sample.is_whole { below.len() == first.cells.len() } else { first.cells.len() > 8 };
        let header = header.unwrap_or_else(|| {
            cells().skip(1).any(|cell| !is_value(cell))
                || (all_differ()
                    && (leads_rows(1) && (!is_number(first.get(0)) || first.cells.len() > 4)
                        || is_short && leads_rows(0)))
                || (!is_number(first.get(0))
                    && first.cells.len() > 2
                    && counts_up(cells().skip(1))
                    && (first.get(0).is_empty() || first.cells.len() > 3))
                || (first.cells.len() > 2 && counts_up(cells()) && is_one_over())
        });
        let body = &sample.rows[usize::from(header)..];
        let has_keys =
            || (is_row_key(first.get(0)) || first.get(0).is_empty()) && distinct(body, 0).len() == body.len();
        let rows = column(body, 0).any(|cell| !is_value(cell))
            || (header && (first.get(0).is_empty() || is_short || leads_rows(1) || has_keys()));
        let is_long = body.iter().any(|row| row.cells.len() == first.cells.len() + 1);
        Self {
            header,
            rows,
            corner: header && rows && (first.get(0).is_empty() || !(is_long || leads_rows(0))),
        }
    }

    pub fn body<'a>(&self, sample: &'a Sample) -> &'a [SampleRow] {
        &sample.rows[usize::from(self.header)..]
    }

    pub fn values<'a>(&self, sample: &'a Sample) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let first = usize::from(self.rows);
        self.body(sample)
            .iter()
            .flat_map(move |row| row.cells.iter().skip(first).take(SAMPLE_COLUMNS))
            .map(String::as_str)
    }

    /// A stray word does not make it something else; the reader will name it.
    fn holds_values(&self, sample: &Sample) -> bool {
        let filled = self.values(sample).filter(|cell| !cell.is_empty());
        let count = filled.clone().count();
        count > 0
            && filled.filter(|cell| !is_value(cell)).nth((count / 20).max(usize::from(count >= 8))).is_none()
    }

    /// The same names label rows and columns, which nothing but a matrix has.
    pub fn agree(&self, sample: &Sample) -> bool {
        if !(self.header && self.rows) {
            return false;
        }
        let labels = &sample.rows[0].cells[usize::from(self.corner)..];
        let columns: foldhash::HashSet<_> = labels.iter().map(|label| essence(label.as_bytes())).collect();
        let body: Vec<_> = self.body(sample).iter().filter(|row| !is_total(row.get(0).as_bytes())).collect();
        let matched: foldhash::HashSet<_> = body
            .iter()
            .map(|row| essence(row.get(0).as_bytes()))
            .filter(|label| columns.contains(label))
            .collect();
        let in_order = body.iter().zip(labels).filter(|(row, label)| row.get(0) == *label).count();
        let count = matched.len().max(in_order);
        count >= 2 && count * 4 >= body.len() * 3 && self.holds_values(sample)
    }

    /// `names_ends` where the header could be that of an edge list, like `V1,V2`.
    pub fn fit_a_matrix(&self, sample: &Sample, names_ends: bool) -> bool {
        let (body, first) = (self.body(sample), usize::from(self.rows));
        let labelled = if self.header { sample.rows[0].cells.len() - usize::from(self.corner) } else { 0 };
        let width = body.iter().map(|row| row.cells.len() - first).fold(labelled, usize::max);
        if width < 2
            || body.len() < 2
            || (width == 2 && body.len() > 2 && !self.rows)
            || !self.holds_values(sample)
        {
            return false;
        }
        let number = |cell: &str| Numbers::default().parse(cell.as_bytes());
        let is_binary =
            self.values(sample).all(|cell| number(cell).is_none_or(|value| value == 0.0 || value == 1.0));
        let has_fractions = (first..first + 2)
            .any(|at| column(body, at).filter_map(number).any(|value| value.fract() != 0.0));
        let is_square = if sample.is_whole { body.len() == width } else { width >= body.len() };
        let diagonal = |at: usize| body[at].get(first + at);
        let even_diagonal = (0..body.len().min(width)).all(|at| diagonal(at) == diagonal(0))
            && number(diagonal(0)).is_none_or(|value| value == 0.0 || value == 1.0);
        let is_triangle =
            body.len() > 3 && body.windows(2).all(|pair| pair[1].cells.len() == pair[0].cells.len() + 1);
        if is_triangle
            || (is_square
                && width > 2
                && (is_binary || even_diagonal || has_fractions || (width > 4 && !names_ends)))
        {
            return true;
        }
        if !self.rows {
            return !names_ends
                && ((is_binary && width > 2 && width.max(body.len()) > 4)
                    || (has_fractions && (width > 2 || is_square)));
        }
        let is_numbered = counts_up(column(body, 0));
        let bare_corner = self.header && (!self.corner || sample.rows[0].get(0).is_empty());
        let is_keyed = distinct(body, 0).len() * 10 >= body.len() * 9;
        is_keyed
            && ((is_binary && (width > 2 || self.header && !is_numbered))
                || (!names_ends
                    && ((bare_corner && !is_numbered) || (width > 4 && (!is_numbered || has_fractions)))))
    }
}
