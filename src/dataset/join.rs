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

    fn rows(&self, name: &str) -> Option<&[usize]> {
        (0..6).find_map(|tier| Some(&self.0[tier].get(&key(name, tier))?[..]))
    }

    /// By the name or its longest start, with its folder or else without.
    fn fit(&self, name: &str) -> Fit<'_> {
        let from = |start: usize| {
            let mut ends = [name.len()]
                .into_iter()
                .chain(name[start..].rmatch_indices(BREAKS).map(|(end, _)| start + end));
            ends.find_map(|end| {
                Some((self.rows(&name[start..end])?, [&name[..start], &name[end..]].concat()))
            })
        };
        from(0).or_else(|| from(name.rfind('/')? + 1)).unwrap_or_default()
    }

    /// The same for all names. A row that has one graph's whole name is not for another that starts with it.
    fn fits<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<Fit<'_>> {
        let mut fits: Vec<_> = names.map(|name| self.fit(name)).collect();
        let whole: foldhash::HashSet<_> =
            fits.iter().filter(|fit| fit.1.is_empty()).map(|fit| fit.0.first()).collect();
        fits.iter_mut()
            .filter(|fit| !fit.1.is_empty() && whole.contains(&fit.0.first()))
            .for_each(|fit| fit.0 = &[]);
        fits
    }
}

/// The rows that fit a name, and what is left of the name.
type Fit<'a> = (&'a [usize], String);

/// The word that nearly all of these names start with before a number, and the names without it: `sub01_dti` gives `1_dti`.
fn numbered(names: &[&str]) -> Option<(String, Vec<String>)> {
    let start = |name: &str| name.find(|letter: char| letter.is_ascii_digit());
    let middle = names.get(names.len() / 2)?;
    let word = &middle[..start(middle)?];
    let rest = |name: &str| name.strip_prefix(word).filter(|rest| start(rest) == Some(0)).map(without_zeros);
    let rests = Vec::from_iter(names.iter().map(|name| rest(name).unwrap_or_default()));
    let is_usual = 5 * rests.iter().filter(|rest| rest.is_empty()).count() <= names.len();
    is_usual.then(|| (word.trim_end_matches(BREAKS).to_lowercase(), rests))
}

fn are_numbers(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
}

fn without_zeros(text: &str) -> String {
    let rest = text.trim_start_matches('0');
    if rest.starts_with(|letter: char| letter.is_ascii_digit()) || rest.len() == text.len() {
        rest.into()
    } else {
        format!("0{rest}")
    }
}

/// How surely a heading is that of ids: 2 if it says so, and 0 for the row numbers that R and pandas write.
fn heading_rank(heading: &str) -> usize {
    const IDS: [&str; 12] = [
        "id",
        "name",
        "graph",
        "network",
        "file",
        "filename",
        "sub",
        "subject",
        "participant",
        "patient",
        "sample",
        "animal",
    ];
    let heading = heading.to_lowercase();
    let mut words = heading.split(|letter: char| !letter.is_alphabetic());
    match words.clone().next() {
        Some("" | "column" | "unnamed" | "x" | "index" | "row") => 0,
        _ => 1 + usize::from(words.any(|word| IDS.contains(&word))),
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

    /// A column's index, and the names to look up. Plain numbers are the graphs' own only under a heading that says so.
    fn keyed(&self, key: usize, names: &[&str]) -> (Index, Vec<String>) {
        let (heading, cells) = &self.0[key];
        let index = |form: fn(&str) -> String| {
            Index::of(cells.iter().map(|cell| (!cell.is_empty()).then(|| form(cell).into())))
        };
        let is_meant = |(word, _): &(String, _)| {
            word.is_empty() || heading_rank(heading) == 2 || heading.to_lowercase().starts_with(word.as_str())
        };
        match numbered(names).filter(|found| are_numbers(cells) && is_meant(found)) {
            Some((_, numbers)) => (index(without_zeros), numbers),
            None => (index(str::to_string), names.iter().map(|&name| name.into()).collect()),
        }
    }

    /// The column that names the most graphs, and another that names as many but differently.
    fn key(&self, names: &[&str]) -> Result<(usize, Option<usize>)> {
        let scored = |key: usize| {
            let ((index, names), rank) = (self.keyed(key, names), heading_rank(&self.0[key].0));
            let fits = index.fits(names.iter().map(String::as_str));
            let points = fits.iter().map(|fit| [0, 4, 2][fit.0.len().min(2)]).sum::<usize>();
            // Row numbers name numbered graphs by chance.
            let points = if rank == 0 && are_numbers(&self.0[key].1) { points / 2 } else { points };
            ((points, rank), Vec::from_iter(fits.iter().map(|fit| fit.0.first().copied())))
        };
        let all: Vec<_> = (0..self.0.len()).map(scored).collect();
        let best = (0..all.len()).rev().max_by_key(|&key| all[key].0).filter(|&key| all[key].0.0 > 0);
        let best = best.ok_or_else(|| {
            ErrorKind::TableMatchesNothing(names.first().copied().unwrap_or_default().into())
        })?;
        Ok((best, all.iter().position(|(score, rows)| *score == all[best].0 && *rows != all[best].1)))
    }

    /// One row may describe several graphs, as a subject's does its sessions.
    pub fn join(&self, names: &[impl AsRef<str>]) -> Result<Join> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        match self.key(&names)? {
            (key, None) => Ok(self.join_by(key, &names)),
            (key, Some(other)) => {
                Err(ErrorKind::TwoKeys([key, other].map(|key| self.0[key].0.clone())).into())
            }
        }
    }

    fn join_by(&self, key: usize, all: &[&str]) -> Join {
        let ((index, names), ids) = (self.keyed(key, all), &self.0[key].1);
        let fits = index.fits(names.iter().map(String::as_str));
        let rows: Vec<_> =
            fits.iter().map(|(rows, rest)| only(rows).or_else(|| self.told_apart(rows, rest))).collect();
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
        let is_key_idle = shared.is_empty() && fits.iter().all(|fit| fit.0.len() <= 1) && !are_numbers(ids);
        Join { key, rows, repeated, is_key_idle, remarks: remarks.into_iter().flatten().collect() }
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
        let parts = |text: &str| format!("_{}_", text.to_lowercase().replace(BREAKS, "_").replace('/', "_"));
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
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        self.key(&names).is_ok_and(|(key, _)| {
            let (Join { rows, repeated, .. }, ids) = (self.join_by(key, &names), &self.0[key].1);
            let (found, fewer) = (rows.iter().flatten().count(), names.len().min(ids.len()));
            match are_numbers(ids) {
                true if heading_rank(&self.0[key].0) < 2 => {
                    found > 2 && 10 * found >= 9 * names.len().max(ids.len())
                }
                true => found > 2 && 2 * found > names.len().max(ids.len()),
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
        let Join { key, rows, repeated, mut remarks, .. } = table.join(&names)?;
        if !repeated.is_empty() {
            return Err(table.repeats(key, &Vec::from_iter(repeated.iter().map(|&graph| names[graph]))));
        }
        let mut changed: Vec<String> = Vec::new();
        for (member, row) in
            self.members.iter_mut().zip(rows).filter_map(|(member, row)| Some((member, row?)))
        {
            member.facts.retain(|(column, earlier)| {
                let later = table.0.iter().find(|(name, _)| name == column).map(|(_, cells)| &cells[row]);
                let is_changed = later.is_some_and(|later| later != earlier && !earlier.is_empty());
                changed
                    .extend(Some(column).filter(|column| is_changed && !changed.contains(column)).cloned());
                later.is_none()
            });
            member.facts.extend(table.0.iter().map(|(name, cells)| (name.clone(), cells[row].clone())));
        }
        remarks.extend(
            changed.iter().filter(|&name| *name != table.0[key].0).map(|name| Remark::overwritten(name)),
        );
        Ok(remarks)
    }
}
