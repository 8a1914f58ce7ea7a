//! Text that is not the table: titles above it, or a file that is all prose.

use super::sample::{Sample, SampleRow, column, commonest, counts_up, distinct, is_numeric};
use crate::read::paths::listed;
use crate::read::values::number::is_number;
use crate::read::values::vocabulary;

const MOST_TITLES: usize = 20;
const COMMON_WORDS: &str =
    "the of and to in is are was for with this that from by on as it be we you not or an at these please";

pub struct Titles {
    pub count: usize,
    /// One of them could be data.
    pub doubtful: bool,
}

pub fn find(rows: &[SampleRow]) -> Titles {
    let recurs = |row: &SampleRow, below: &[SampleRow]| {
        let is_below = |cell: &String| {
            below.iter().any(|other| {
                other.cells != row.cells && other.cells.iter().take(3).any(|other| other == cell)
            })
        };
        row.cells.iter().take(2).filter(|cell| !cell.is_empty()).any(is_below)
    };
    let candidates = rows.len().saturating_sub(1).min(MOST_TITLES);
    for (at, row) in rows[..candidates].iter().enumerate() {
        let (above, below) = (&rows[..at], &rows[at + 1..]);
        let is_all_text = || !row.cells.iter().any(|cell| is_number(cell));
        let Some(ends) = is_all_text().then(|| vocabulary::ends(&row.cells)).flatten() else { continue };
        let doubtful =
            above.iter().any(|title| title.cells.len() == row.cells.len() && !title.get(0).ends_with(':'));
        let fits = row.cells.len() <= below.iter().map(|row| row.width).max().unwrap_or(0)
            || (ends.sure && row.cells.len() <= 3);
        if fits
            && (ends.sure || (!doubtful && !recurs(row, below)))
            && !above.iter().any(|title| title.cells.len() == row.cells.len() && recurs(title, below))
        {
            return Titles { count: at, doubtful };
        }
    }

    let body = &rows[rows.len() / 2..];
    let (width, agreeing) = commonest(body.iter().map(|row| row.cells.len()));
    let is_even = width >= 2 && agreeing * 10 >= body.len() * 9;
    let numbered = is_numeric(body, 0) && is_numeric(body, 1);
    let has_words =
        |row: &SampleRow| row.cells.iter().take(2).any(|cell| !cell.is_empty() && !is_number(cell));
    let mut titles = Titles { count: 0, doubtful: false };
    for (at, row) in rows[..candidates].iter().enumerate() {
        let (below, length) = (&rows[at + 1..], row.cells.len());
        // R leaves the column of row names out of the header.
        let names_rows = || {
            counts_up(column(below, 0))
                || (distinct(below, 0).len() == below.len() && !numbered && is_numeric(below, 1))
        };
        let is_header = length == width || (length + 1 == width && names_rows()) || row.get(0).is_empty();
        let is_alone = row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
        let is_phrase = row.cells[length - 1].contains([' ', ':']) || below[0].get(0).is_empty();
        let is_short_row =
            length < width && below.iter().any(|other| other.cells.len() == length + 1) && width > length + 1;
        let is_title = (is_alone && is_phrase && !recurs(row, below))
            || (numbered && has_words(row) && (!is_header || has_words(&below[0])));
        let is_odd = || {
            is_even
                && !is_header
                && !is_short_row
                && below.len() > at + 1
                && (!recurs(row, below) || is_size_line(row))
        };
        if !is_title && !is_odd() {
            break;
        }
        titles = Titles { count: at + 1, doubtful: titles.doubtful || !is_title };
    }
    titles
}

/// Matrix Market's `rows columns entries`, left behind when its banner was lost.
fn is_size_line(row: &SampleRow) -> bool {
    row.cells.len() == 3 && row.get(0) == row.get(1) && is_number(row.get(2))
}

pub fn is_prose(head: &[u8], sample: &Sample) -> bool {
    let rows = &sample.rows;
    let (width, agreeing) = commonest(rows.iter().map(|row| row.width));
    let has_header = || {
        rows.iter().take(MOST_TITLES).any(|row| {
            row.width == width
                && row.cells.iter().all(|cell| cell.len() < 20)
                && vocabulary::ends(&row.cells).is_some()
        })
    };
    if width >= 2 && agreeing >= 3 && agreeing * 10 >= rows.len() * 7 {
        return false;
    }
    let (mut in_sentences, mut all) = (0, 0);
    for row in rows {
        let line = String::from_utf8_lossy(&head[row.place.clone()]);
        let words = || {
            line.split_whitespace()
                .map(|word| word.trim_matches(|letter: char| letter.is_ascii_punctuation()))
        };
        let (count, common) =
            (words().count(), words().take(100).filter(|word| listed(COMMON_WORDS, word)).count());
        let spelled = words().filter(|word| word.chars().all(char::is_alphabetic)).count();
        let is_sentence = count >= 4
            && spelled * 2 > count
            && (common * 7 >= count.min(100) || line.trim_end().ends_with(['.', '!', '?']));
        in_sentences += if is_sentence && !line.contains('\t') { count } else { 0 };
        all += count.max(row.cells.len());
    }
    in_sentences * 2 > all
        && !(width >= 2 && (has_header() || rows.len() > 2 && is_numeric(&rows[rows.len() / 2..], 1)))
}
