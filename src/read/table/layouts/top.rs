//! Where a table could start: how many rows are titles, and whether a header follows them.

use super::given;
use super::prose::is_common_word;
use crate::read::ReadOptions;
use crate::read::table::body::{Body, counts_up};
use crate::read::table::rows::Separator;
use crate::read::table::sample::{Kind, Sample, SampleRow};
use crate::read::values::vocabulary::{
    self, NamedEnds, Sureness, is_heading, is_row_key, series_in, time_rank, weight_rank, words,
};

const MOST_TITLES: usize = 20;
/// A title that costs more than this looks so much like data that only a sure header can make up for it.
const HOPELESS: f32 = -7.0;

pub struct Top<'a> {
    pub titles: usize,
    pub header: Option<&'a SampleRow>,
    /// The first row of data.
    pub start: usize,
    /// For the titles being titles, and the part of that which rests on rows being of one length.
    pub points: f32,
    pub points_for_shape: f32,
    /// The header with each name above its column, for layouts whose columns have roles.
    pub names: Option<SampleRow>,
    pub named_ends: Vec<NamedEnds>,
    /// The points that a reading gains because the header names the ends.
    pub points_for_names: f32,
}

/// Each body that the table could have, with the tops that could stand above it.
pub fn candidates<'a>(sample: &'a Sample, options: &ReadOptions) -> Vec<(Body<'a>, Vec<Top<'a>>)> {
    let rows = &sample.rows;
    let middle = (rows.len() / 2).min(MOST_TITLES + 1);
    let lower = Body::new(sample, middle);
    let counts = match options.skip_rows {
        Some(count) => count as usize..count as usize + 1,
        None => 0..MOST_TITLES + 1,
    };
    let mut found: Vec<(Body, Vec<Top>)> = Vec::new();
    let (mut points, mut points_for_shape, mut is_hopeless) = (0.0, 0.0, false);
    for titles in counts.take_while(|&titles| titles < rows.len()) {
        if titles > 0 && options.skip_rows.is_none() {
            let below = (titles > middle).then(|| Body::new(sample, titles));
            let (all, for_shape) =
                title_points(&rows[titles - 1], &rows[titles], below.as_ref().unwrap_or(&lower));
            (points, points_for_shape) = (points + all, points_for_shape + for_shape);
            is_hopeless |= all < HOPELESS;
        }
        let is_sure = |row: &SampleRow| {
            vocabulary::ends(&row.texts()).iter().any(|ends| ends.sureness == Sureness::Sure)
        };
        if is_hopeless && !(rows[titles].filled().all(|cell| cell.kind.is_name()) && is_sure(&rows[titles])) {
            continue;
        }
        let comment = sample.commented.iter().find(|(row, _)| *row == titles).map(|(_, comment)| comment);
        let headers = [(None, titles), (comment, titles), (Some(&rows[titles]), titles + 1)];
        for (place, (header, start)) in headers.into_iter().enumerate() {
            if options.header.is_some_and(|wanted| wanted != header.is_some())
                || (place == 1 && header.is_none())
            {
                continue;
            }
            if found.last().is_none_or(|(body, _)| body.rows.len() != rows.len() - start) {
                found.push((Body::new(sample, start), Vec::new()));
            }
            let Some((body, tops)) = found.last_mut() else { continue };
            let names = header.map(|header| aligned(header, place == 1, body));
            let named_ends = names.as_ref().map(|names| vocabulary::ends(&names.texts())).unwrap_or_default();
            // Any short remark has as many words as a row has cells.
            let is_remark = named_ends.is_empty()
                && body.width <= if sample.separator == Separator::Space { 3 } else { 1 };
            let fits = |names: &SampleRow| {
                names.len().abs_diff(body.widest) <= 1 || names.len() == body.rows[0].width
            };
            if place != 1 || (!is_remark && names.as_ref().is_some_and(fits)) {
                let points_for_names =
                    names.as_ref().map_or(0.0, |names| name_points(names, &named_ends, body));
                tops.push(Top {
                    titles,
                    header,
                    start,
                    points,
                    points_for_shape,
                    names,
                    named_ends,
                    points_for_names,
                });
            }
        }
    }
    found
}

/// All points for this row being a title, and those of them that rest on its length.
fn title_points(row: &SampleRow, next: &SampleRow, below: &Body) -> (f32, f32) {
    let (filled, margin) = (row.filled().count(), below.margin());
    let is_number_below = |at: usize| below.column(at).kind.is_number();
    let has_words = |row: &SampleRow| {
        (margin..margin + 3).any(|at| row.get(at).kind == Kind::Word && is_number_below(at))
    };
    // A full row of words right above the numbers is their header.
    let is_header =
        below.width > 2 && (margin + filled).abs_diff(below.width) <= 1 && filled > 2 && !has_words(next);
    let has_word_over_numbers = has_words(row) && !is_header;
    let is_phrase = row
        .filled()
        .next()
        .is_some_and(|cell| cell.text.ends_with(':') || (filled == 1 && cell.text.contains([' ', ':'])))
        || (filled > 2
            && row
                .filled()
                .any(|cell| is_common_word(&cell.text) && cell.text.len() > 1 && !below.repeats(cell, row)));
    let is_apart = row.get(margin).kind == Kind::Empty || row.get(0).kind != Kind::Empty && margin > 0;
    let content = given(has_word_over_numbers, 6.0)
        + given(is_phrase, 4.0)
        + given(is_apart && !has_word_over_numbers, 3.0);

    // A row of edges may lack its last cells.
    let excess = row.len().saturating_sub(below.widest);
    let is_misfit = (filled == 1 && below.width > 1) || excess > 0;
    let shape = given(below.is_even && is_misfit, 3.5)
        + given(below.is_even && excess > 1 && row.filled().any(|cell| cell.kind == Kind::Word), 3.0);

    let repeated = || row.filled().take(2).filter(|cell| below.repeats(cell, row));
    let is_size_line = row.len() == 3 && row.get(0).id == row.get(1).id;
    let like_data = given(repeated().any(|cell| cell.kind.is_name()), 6.0)
        + given(repeated().count() == 2 && !is_size_line, 2.0)
        + given(content + shape == 0.0 && filled > 1, 5.0);
    (content + shape - like_data - 3.0, shape)
}

/// R leaves the column of row names out of the header, and a comment does not keep the margin.
fn aligned(header: &SampleRow, is_comment: bool, body: &Body) -> SampleRow {
    let is_short = header.width + 1 == body.width && body.column(0).is_key();
    let numbers_rows =
        body.counts_up(0) || (body.column(0).kind.is_number() && !body.column(1).kind.is_number());
    header.shifted(match is_comment && header.get(0).kind != Kind::Empty {
        true => body.margin(),
        false => usize::from(is_short && numbers_rows),
    })
}

/// The points for a row being the names of columns, as against data.
fn name_points(names: &SampleRow, named_ends: &[NamedEnds], body: &Body) -> f32 {
    let (cells, margin) = (&names.cells()[..names.len().min(50)], body.margin());
    let heads_values = |at: usize| {
        cells[at].kind.is_name() && (body.column(at).kind.is_number() || body.column(at).kind == Kind::Date)
    };
    let over_values = given(
        (0..cells.len())
            .any(|at| heads_values(at) && (cells[at].kind == Kind::Word || cells[at].text.len() == 1)),
        8.0,
    );
    if named_ends.iter().any(|ends| ends.sureness == Sureness::Sure) {
        return 10.0 + over_values;
    }
    // `n1,n2` above `n3,n4` is an edge, and so is `a,b` above `c,d`.
    let is_like_body = |at: usize| {
        let (name, stem) = (&names.get(at).text, |text: &str| words(text).into_iter().next());
        body.cells(at).take(20).any(|cell| {
            cell.kind.is_name()
                && (stem(&cell.text) == stem(name) || (name.len() == 1 && cell.text.len() <= 2))
        })
    };
    let leading = || names.filled().take(2);
    let has_role = |text: &str| text.len() > 1 && weight_rank(text).or(time_rank(text)).is_some();
    let has_index = names.get(margin).kind == Kind::Empty
        && names.len() > margin + 2
        && body.column(margin).kind.is_number();
    // pandas numbers the columns that have no names.
    let is_counter = counts_up(names.filled()) && leading().next().is_some_and(|cell| cell.value == 0.0);
    let over_words = (margin..margin + 2).all(|at| body.column(at).kind == Kind::Word);
    let has_numbers = cells.iter().any(|cell| cell.kind.is_number() || cell.kind == Kind::Date);
    let is_repeated = leading().any(|cell| (cell.kind.is_name() || over_words) && body.repeats(cell, names));
    // A column of few values would likely hold this one again.
    let exception = |at: usize| match body.column(at) {
        column if cells[at].kind != Kind::Word || column.has(&cells[at]) || over_values > 0.0 => 0.0,
        column if column.is_constant() => 4.5,
        column => given(column.filled > 0 && column.values.len() * 2 <= column.filled, 1.9),
    };
    let is_misfit = names.len() + 1 < body.width
        || names.len() > body.rows.iter().map(|row| row.width).max().unwrap_or(0);

    over_values + given(has_index, 9.0) + given(is_counter && over_words, 5.0) - 2.0
        + given(named_ends.iter().any(|ends| !ends.columns.into_iter().any(is_like_body)), 5.0)
        + given(
            leading().next().is_some_and(|cell| {
                cell.text.len() > 1 && (is_heading(&cell.text) || is_row_key(&cell.text))
            }),
            3.0,
        )
        + (0..cells.len()).map(exception).fold(0.0, f32::max)
        + given(
            series_in(&names.texts()).is_some_and(|series| series.len() > 2 && !is_like_body(series.start))
                && over_values == 0.0,
            8.0,
        )
        + given(leading().skip(1).any(|cell| is_heading(&cell.text)), 2.0)
        + given(cells.iter().skip(2).any(|cell| has_role(&cell.text) && !body.repeats(cell, names)), 5.0)
        - given(
            has_numbers && !(is_counter && (has_index || over_words)),
            if over_values > 0.0 { 4.0 } else { 10.0 },
        )
        - given(is_repeated, 12.0)
        - given(is_misfit, 5.0)
}
