//! Whether a table's first row names its columns.

use super::rows::{Rows, Separator};
use super::sample::{Sample, SampleRow, column, commonest, counts_up, distinct, is_numeric, mostly};
use crate::read::values::date::is_time;
use crate::read::values::number::{is_missing, is_number};
use crate::read::values::vocabulary::{self, is_heading, is_row_key, time_rank, weight_rank, words};

pub fn starts_with_header(rows: &[SampleRow]) -> bool {
    let (first, body) = (&rows[0], &rows[1..]);
    let ends = vocabulary::ends(&first.cells);
    if ends.is_some_and(|ends| ends.sure)
        || (first.get(0).is_empty() && first.cells.len() > 2 && !body.is_empty())
    {
        return true;
    }
    let recurs = |name: &str| {
        body.iter().any(|row| row.cells != first.cells && row.cells.iter().take(4).any(|cell| cell == name))
    };
    let is_word =
        |cell: &str| !cell.is_empty() && !is_number(cell) && !is_time(cell) && !is_missing(cell.as_bytes());
    let heads_values =
        |at: usize| is_word(first.get(at)) && (is_numeric(body, at) || mostly(body, at, is_time));
    let names_role =
        |name: &String| name.len() > 1 && weight_rank(name).or(time_rank(name)).is_some() && !recurs(name);
    // pandas numbers the columns that have no names.
    if counts_up(first.cells.iter().map(String::as_str)) && first.get(0) == "0" && body.len() > 1 {
        return !is_numeric(body, 0) && !is_numeric(body, 1) && !recurs("0") && !recurs("1");
    }
    if first.cells.iter().take(2).any(|name| recurs(name)) {
        return false;
    }
    let is_like_body =
        |at: usize| column(body, at).any(|cell| words(cell).first() == words(first.get(at)).first());
    let names_ends = ends.is_some_and(|ends| {
        ends.columns.iter().all(|&at| {
            !is_like_body(at) && (first.get(at).len() > 1 || column(body, at).all(|cell| cell.len() > 2))
        })
    });
    let all_text = first.cells.iter().all(|cell| !is_number(cell));
    !body.is_empty()
        && all_text
        && ((0..first.cells.len().min(50)).any(heads_values)
            || names_ends
            || first.cells.iter().skip(2).take(50).any(names_role)
            || first.cells.iter().take(2).all(|name| is_heading(name)))
}

/// The names of the columns, one for each, and whether they are the first row.
pub fn find(sample: &Sample, chosen: Option<bool>) -> Option<(Vec<String>, bool)> {
    let rows = &sample.rows;
    let width = commonest(rows.iter().skip(1).map(|row| row.width)).0;
    if chosen != Some(false) && starts_with_header(rows) {
        let mut names = rows[0].cells.clone();
        // R leaves the column of row names out of the header.
        let is_short = rows[0].width + 1 == width && rows[1..].iter().any(|row| row.cells.len() == width);
        let numbers_rows =
            counts_up(column(&rows[1..], 0)) || (is_numeric(&rows[1..], 0) && !is_numeric(&rows[1..], 1));
        if is_short && numbers_rows && has_row_keys(&rows[1..]) {
            names.insert(0, String::new());
        }
        return Some((names, true));
    }
    if chosen == Some(true) {
        return Some(in_comment(sample).map_or((rows[0].cells.clone(), true), |names| (names, false)));
    }
    in_comment(sample).filter(|_| chosen.is_none()).map(|names| (names, false))
}

/// A header that is written as the last comment above the rows, as SNAP and STRING have it.
fn in_comment(sample: &Sample) -> Option<Vec<String>> {
    let (_, comment) = sample.comments.iter().rfind(|(start, _)| *start < sample.rows[0].place.start)?;
    let line = format!("{}\n", comment.trim_start_matches(['#', '%', ' ']));
    let width = commonest(sample.rows.iter().map(|row| row.width)).0;
    [sample.separator, Separator::Space, Separator::Byte(b',')].into_iter().find_map(|separator| {
        let mut splitter = Rows::new(separator, true);
        splitter.split(line.as_bytes())?;
        let names: Vec<String> =
            splitter.row(line.as_bytes()).cells().map(|cell| String::from_utf8_lossy(cell).into()).collect();
        let is_delimited = separator == sample.separator && separator != Separator::Space && width > 2;
        let is_header = names.len() == width && !names.iter().any(|name| is_number(name));
        (is_header && (is_delimited || vocabulary::ends(&names).is_some())).then_some(names)
    })
}

/// Whether the first column has a different value in each row.
pub fn has_row_keys(rows: &[SampleRow]) -> bool {
    distinct(rows, 0).len() == rows.len()
}

/// `Id,Label,…`: each row is about one node, and no other column names nodes.
pub fn is_node_table(rows: &[SampleRow]) -> bool {
    let (header, body) = (&rows[0], &rows[1..]);
    let keys = distinct(body, 0);
    let describes = |name: &String| crate::read::paths::listed("label name title", &words(name).concat());
    let names_nodes = |a: usize, b: usize| {
        let (first, second) = (distinct(body, a), distinct(body, b));
        let copies = body.iter().all(|row| row.get(a) == row.get(b));
        !copies
            && first.len().min(second.len()) > 2
            && first.intersection(&second).count() * 3 >= first.len().min(second.len())
    };
    let is_marked = |cell: &String| matches!(cell.as_str(), "" | "0" | "1");
    let is_incidence = header.cells.len() > 3 && body.iter().all(|row| row.cells[1..].iter().all(is_marked));
    let columns = header.cells.len().min(4);
    (is_row_key(header.get(0)) || is_heading(header.get(0)))
        && !body.is_empty()
        && keys.len() == body.len()
        && (describes(&header.get(1).into())
            || (is_row_key(header.get(0))
                && !is_incidence
                && !(0..columns).any(|a| (a + 1..columns).any(|b| names_nodes(a, b)))))
}
