//! Matches the rows of a table with the graphs that they name.

use super::Dataset;
use super::columns::free_name;
use crate::graph::{Graph, canonical};
use crate::{Error, ErrorKind, Remark, Result};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

const BREAKS: [char; 4] = ['_', '-', ' ', '.'];
/// More rows than this for one name are no visits of one subject.
const MOST_VISITS: usize = 200;

/// The rows of one column, by what they may call a graph: their text, their path and their file without extensions.
/// Then the same in lower case.
#[derive(Default)]
struct Index([HashMap<Vec<u8>, Vec<usize>>; 6]);

impl Index {
    fn of<'a>(rows: impl Iterator<Item = Option<Cow<'a, str>>>) -> Self {
        let mut index = Self::default();
        for (row, text) in rows.enumerate().filter_map(|(row, text)| Some((row, text?.replace('\\', "/")))) {
            let bare = without_extension(text.strip_suffix(".gz").unwrap_or(&text));
            let forms = [&text, bare, bare.rsplit('/').next().unwrap_or(bare)];
            for (tier, rows) in index.0.iter_mut().enumerate() {
                rows.entry(key(forms[tier % 3], tier)).or_default().push(row);
            }
        }
        index
    }

    /// The rows that fit the name, or else its longest start, and the rest of the name.
    fn fit<'a>(&self, name: &'a str) -> (&[usize], &'a str) {
        let rows_of = |end: usize| {
            (0..6).find_map(|tier| Some((&self.0[tier].get(&key(&name[..end], tier))?[..], &name[end..])))
        };
        let mut ends = [name.len()].into_iter().chain(name.rmatch_indices(BREAKS).map(|(end, _)| end));
        ends.find_map(rows_of).unwrap_or_default()
    }

    /// The same for all names. A row that has one graph's whole name is not for another that starts with it.
    fn fits<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<(&[usize], &'a str)> {
        let mut fits: Vec<_> = names.map(|name| self.fit(name)).collect();
        let whole: foldhash::HashSet<_> =
            fits.iter().filter(|fit| fit.1.is_empty()).map(|fit| fit.0.first()).collect();
        fits.iter_mut()
            .filter(|fit| !fit.1.is_empty() && whole.contains(&fit.0.first()))
            .for_each(|fit| fit.0 = &[]);
        fits
    }
}

fn key(text: &str, tier: usize) -> Vec<u8> {
    canonical(if tier < 3 { text.into() } else { text.to_lowercase() }.as_bytes()).into()
}

fn without_extension(path: &str) -> &str {
    let is_extension = |(_, last): &(&str, &str)| {
        last.starts_with(|first: char| first.is_ascii_alphabetic()) && !last.contains('/')
    };
    path.rsplit_once('.').filter(is_extension).map_or(path, |(stem, _)| stem)
}

/// How many graphs have each row.
fn claims(rows: &[Option<usize>]) -> Vec<usize> {
    let mut claims = vec![0; rows.iter().flatten().max().map_or(0, |last| last + 1)];
    rows.iter().flatten().for_each(|&row| claims[row] += 1);
    claims
}

fn only(rows: &[usize]) -> Option<usize> {
    if let &[row] = rows { Some(row) } else { None }
}

/// The row of each name, in any letter case. A row may also name a graph by its file, as `data/sub1.csv` does `sub1`, or
/// by the start of its name, as `sub1` does `sub1_dti`, if it fits no other graph. A name that two rows fit has none.
pub fn rows_of<'a, 'b>(
    rows: impl Iterator<Item = Option<Cow<'a, str>>>,
    names: impl Iterator<Item = &'b str>,
) -> Vec<Option<usize>> {
    let index = Index::of(rows);
    let fits = index.fits(names);
    let rows: Vec<_> = fits.iter().map(|fit| only(fit.0)).collect();
    let claims = claims(&rows);
    rows.iter()
        .zip(fits)
        .map(|(row, (_, rest))| row.filter(|&row| rest.is_empty() || claims[row] == 1))
        .collect()
}

/// A table about graphs, as each column's name and its cells.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Metadata(pub Vec<(String, Vec<String>)>);

/// Which row describes which graph.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Join {
    /// The place of the column that names the graphs.
    pub key: usize,
    pub rows: Vec<Option<usize>>,
    /// The graphs that several rows fit.
    pub repeated: Vec<usize>,
    /// The key only repeats the graphs' names, so it is no fact about them.
    pub is_key_idle: bool,
    /// What is unmatched on either side.
    pub remarks: Vec<Remark>,
}

impl Metadata {
    /// Of a file that was read as a table.
    pub fn of(table: &Graph) -> Self {
        let cells = |column: &crate::graph::Column| {
            (0..table.node_count()).map(|row| column.text(row).unwrap_or_default().into()).collect()
        };
        Self(table.attributes().iter().map(|column| (free_name(column.name()), cells(column))).collect())
    }

    /// By the column that names the most graphs. One row may describe several, as a subject's does its sessions.
    pub fn join(&self, names: &[impl AsRef<str>]) -> Result<Join> {
        let all: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let names = || all.iter().copied();
        let index = |key: usize| {
            Index::of(self.0[key].1.iter().map(|cell| (!cell.is_empty()).then_some(cell.into())))
        };
        let score = |key: usize| {
            index(key).fits(names()).iter().map(|fit| [0, 2, 1][fit.0.len().min(2)]).sum::<usize>()
        };
        let best = (0..self.0.len())
            .rev()
            .map(|key| (key, score(key)))
            .max_by_key(|best| best.1)
            .filter(|best| best.1 > 0);
        let (key, _) =
            best.ok_or_else(|| ErrorKind::TableMatchesNothing(names().next().unwrap_or_default().into()))?;
        let (index, ids) = (index(key), &self.0[key].1);
        let fits = index.fits(names());
        let rows: Vec<_> =
            fits.iter().map(|&(rows, rest)| only(rows).or_else(|| self.told_apart(rows, rest))).collect();
        let named = |graphs: &[usize]| Vec::from_iter(graphs.iter().map(|&graph| all[graph]));
        let (repeated, lacking): (Vec<usize>, Vec<usize>) = (0..rows.len())
            .filter(|&graph| rows[graph].is_none())
            .partition(|&graph| !fits[graph].0.is_empty());
        let mut claims = claims(&rows);
        claims.resize(ids.len(), 0);
        let shared = Vec::from_iter((0..ids.len()).filter(|&row| claims[row] > 1).map(|row| &ids[row]));
        repeated
            .iter()
            .flat_map(|&graph| fits[graph].0.iter().take(MOST_VISITS))
            .for_each(|&row| claims[row] = 1);
        let unused = Vec::from_iter(
            (0..ids.len()).filter(|&row| claims[row] == 0 && !ids[row].is_empty()).map(|row| &ids[row]),
        );
        let remarks = [
            (!repeated.is_empty()).then(|| Remark::warning(self.repeats(key, &named(&repeated)).to_string())),
            Remark::without_a_row(&named(&lacking)),
            Remark::without_a_graph(&unused),
            Remark::shared_rows(&shared, &self.0[key].0),
        ];
        let is_key_idle = shared.is_empty() && fits.iter().all(|fit| fit.0.len() <= 1);
        Ok(Join { key, rows, repeated, is_key_idle, remarks: remarks.into_iter().flatten().collect() })
    }

    fn repeats(&self, key: usize, graphs: &[&str]) -> Error {
        ErrorKind::RepeatedIds {
            column: self.0[key].0.clone(),
            graphs: graphs.iter().map(|&name| name.into()).collect(),
        }
        .into()
    }

    /// Of a subject's rows, the one that alone has a value which the rest of the name spells, as `_ses-2` does `ses-2`.
    fn told_apart(&self, rows: &[usize], rest: &str) -> Option<usize> {
        let parts = |text: &str| format!("_{}_", text.to_lowercase().replace(BREAKS, "_"));
        let rest = parts(rest);
        let by_column = self.0.iter().filter(|_| rows.len() <= MOST_VISITS).filter_map(|(_, cells)| {
            let is_spelled = |&&row: &&usize| {
                cells.get(row).is_some_and(|cell| !cell.is_empty() && rest.contains(&parts(cell)))
            };
            only(&Vec::from_iter(rows.iter().filter(is_spelled).copied()))
        });
        let mut found: Vec<usize> = by_column.collect();
        found.dedup();
        only(&found)
    }

    /// Whether the table is surely about these graphs, and no graph itself. Numbers match by chance, so with those nearly
    /// all must.
    pub fn is_about(&self, names: &[String]) -> bool {
        self.join(names).is_ok_and(|Join { key, rows, repeated, .. }| {
            let ids = &self.0[key].1;
            let (found, fewer) = (rows.iter().flatten().count(), names.len().min(ids.len()));
            match ids.iter().all(|id| id.parse::<u32>().is_ok()) {
                true => found > 2 && 10 * found >= 9 * names.len().max(ids.len()),
                false => found > repeated.len() && 2 * (found + repeated.len()) > fewer,
            }
        })
    }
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
    /// Gives each graph the cells of its row as facts, over any that it has of those names.
    pub(crate) fn join(&mut self, table: &Metadata) -> Result<Vec<Remark>> {
        let names: Vec<&str> = self.members.iter().map(|member| &*member.name).collect();
        let Join { key, rows, repeated, remarks, .. } = table.join(&names)?;
        if !repeated.is_empty() {
            return Err(table.repeats(key, &Vec::from_iter(repeated.iter().map(|&graph| names[graph]))));
        }
        for (member, row) in
            self.members.iter_mut().zip(rows).filter_map(|(member, row)| Some((member, row?)))
        {
            member.facts.retain(|fact| table.0.iter().all(|(name, _)| *name != fact.0));
            member.facts.extend(table.0.iter().map(|(name, cells)| (name.clone(), cells[row].clone())));
        }
        Ok(remarks)
    }
}
