//! Matches the rows of a table with the graphs that they name.

use super::Dataset;
use crate::graph::{Column, Graph, canonical};
use crate::{ErrorKind, Remark, Result};
use foldhash::HashMap;
use std::borrow::Cow;

/// The row of each name. A row may also name a graph by its file, as `data/sub1.csv` does `sub1`, or by the start of
/// its name, as `sub1` does `sub1_dti`, if it fits no other graph. A name that two rows fit equally well has none.
pub fn rows_of<'a, 'b>(
    rows: impl Iterator<Item = Option<Cow<'a, str>>>,
    names: impl Iterator<Item = &'b str>,
) -> Vec<Option<usize>> {
    let mut found: [HashMap<Vec<u8>, Option<usize>>; 2] = Default::default();
    for (row, text) in rows.enumerate().filter_map(|(row, text)| Some((row, text?))) {
        let file = text.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_extension =
            |(_, last): &(&str, &str)| last.starts_with(|first: char| first.is_ascii_alphabetic());
        let stem = file.rsplit_once('.').filter(is_extension).map_or(file, |(stem, _)| stem);
        for (rows, key) in found.iter_mut().zip([&text, stem]) {
            rows.entry(canonical(key.as_bytes()).into()).and_modify(|row| *row = None).or_insert(Some(row));
        }
    }
    let row_of = |name: &str| found.iter().find_map(|rows| rows.get(&*canonical(name.as_bytes()))).copied();
    let by_start =
        |name: &str| name.rmatch_indices(['_', '-', ' ']).find_map(|(end, _)| row_of(&name[..end]))?;
    let fits: Vec<(Option<usize>, bool)> =
        names.map(|name| row_of(name).map_or_else(|| (by_start(name), false), |row| (row, true))).collect();
    let mut claims: HashMap<Option<usize>, usize> = HashMap::default();
    fits.iter().for_each(|(row, _)| *claims.entry(*row).or_default() += 1);
    fits.iter().map(|&(row, is_whole)| row.filter(|_| is_whole || claims[&row] == 1)).collect()
}

/// Whether a matrix with the shape of a table of distances is one: its file says so, or its labels name these graphs.
pub fn is_surely_distances(path: &str, matrix: &Graph, graphs: &[String]) -> bool {
    let file = path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let named = rows_of(matrix.names().iter().map(Some), graphs.iter().map(String::as_str))
        .into_iter()
        .flatten()
        .count();
    let is_numbered = matrix.names().iter().all(|name| name.parse::<u32>().is_ok());
    let is_worded = |word: &str| {
        ["dist", "dists"].contains(&word) || word.contains("distance") || word.contains("dissim")
    };
    file.split(|letter: char| !letter.is_alphabetic()).any(is_worded)
        || (2 * named > matrix.node_count() && !is_numbered)
}

impl Dataset {
    /// Takes over the columns of a table, one of which names the graphs. That called `by`, in any letter case, gives
    /// the groups.
    pub(crate) fn join(&mut self, table: &[Column], rows: usize, by: &str) -> Result<Vec<Remark>> {
        let known = || table.iter().map(|column| column.name().into()).collect();
        let groups = table.iter().find(|column| column.name().to_lowercase() == by.to_lowercase());
        self.grouped_by = Some(
            groups.ok_or_else(|| ErrorKind::UnknownColumn { name: by.into(), known: known() })?.name().into(),
        );
        let names = || self.members.iter().map(|member| &*member.name);
        let by_column = table.iter().map(|column| rows_of((0..rows).map(|row| column.text(row)), names()));
        let best = by_column.rev().max_by_key(|rows| rows.iter().flatten().count()).unwrap_or_default();
        if best.iter().all(Option::is_none) {
            return Err(ErrorKind::TableMatchesNothing(names().next().unwrap_or_default().into()).into());
        }
        let lacking: Vec<String> =
            names().zip(&best).filter(|(_, row)| row.is_none()).map(|(name, _)| name.into()).collect();
        table.iter().for_each(|column| self.set_column(column.of_rows(best.iter().copied())));
        Ok(Remark::without_a_row(&lacking).into_iter().collect())
    }
}
