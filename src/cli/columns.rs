//! The arguments that give graphs their columns, and choose and group graphs by those.

use super::console::Console;
use super::tables::read_table;
use crate::dataset::join::Metadata;
use crate::dataset::load::Loader;
use crate::dataset::variable::{TakenAs, Variable};
use crate::{Dataset, Error, ErrorKind, Result, words};
use std::cmp::Ordering;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Columns about the graphs")]
pub struct Grouping {
    /// A table with a row for each graph, and a column that names it
    #[arg(long, value_name = "TABLE")]
    metadata: Vec<PathBuf>,
    /// The column that gives the groups, or a timeline's order; or nodes, edges or density. By default a graph's group is its folder
    #[arg(long, value_name = "COLUMN")]
    pub by: Option<String>,
    /// Take only these graphs, as in sex=male, site!=a,b or 'age>=18'
    #[arg(long = "where", value_name = "CONDITION", value_parser = Condition::parse)]
    conditions: Vec<Condition>,
    /// Take these columns as categories, whatever their values
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    categories: Vec<String>,
    /// Take these columns as numbers, though they have few values
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    numbers: Vec<String>,
}

impl Grouping {
    /// One that does not take the tables for graphs.
    pub fn loader(&self, loader: &Loader) -> Loader {
        Loader { tables: [&loader.tables[..], &self.metadata].concat(), ..loader.clone() }
    }

    /// For a report.
    pub fn conditions(&self) -> Option<String> {
        let texts = Vec::from_iter(self.conditions.iter().map(|condition| &condition.text));
        (!texts.is_empty()).then(|| format!("Only the graphs with {} were taken.", words::list(&texts)))
    }

    pub fn apply(&self, graphs: Dataset, console: &Console) -> Result<Dataset> {
        Ok(self.apply_keeping(graphs, console)?.0)
    }

    /// Also gives the places of the graphs that are kept.
    pub fn apply_keeping(&self, mut graphs: Dataset, console: &Console) -> Result<(Dataset, Vec<usize>)> {
        let mut kept = Vec::from_iter(0..graphs.len());
        if graphs.is_empty() {
            return Ok((graphs, kept));
        }
        let taken_as = |name: &str| {
            let lists = [(&self.categories, TakenAs::Categories), (&self.numbers, TakenAs::Numbers)];
            lists
                .into_iter()
                .find(|(names, _)| names.iter().any(|other| other.to_lowercase() == name.to_lowercase()))
                .map(|list| list.1)
        };
        for file in &self.metadata {
            let joined = graphs.join(&Metadata::of(&read_table(file, console)?.1));
            for remark in joined.map_err(|error| error.about(file.display()))? {
                console.warning(format!("{}: {}", file.display(), remark.text));
            }
        }
        graphs.take_facts(&taken_as);
        self.categories.iter().chain(&self.numbers).try_for_each(|name| graphs.variable(name).map(drop))?;
        for condition in &self.conditions {
            let meets = condition.test(&graphs.variable(&condition.column)?)?;
            kept.retain(|&graph| meets[graph]);
        }
        if kept.is_empty() {
            return Err(Error::worded(ErrorKind::NoGraphs, "no graph meets the conditions"));
        } else if kept.len() < graphs.len() {
            console.note(format!(
                "{} of the {} meet the conditions",
                kept.len(),
                words::counted(graphs.len(), "graph")
            ));
            graphs = graphs.of_graphs(&kept);
        }
        if let Some(by) = &self.by {
            console.remarks(&graphs.group_by(by)?);
        }
        Ok((graphs, kept))
    }
}

/// A column, the ways in which a value may stand to the given one, and that.
#[derive(Clone)]
struct Condition {
    text: String,
    column: String,
    allowed: &'static [Ordering],
    value: String,
}

impl Condition {
    fn parse(text: &str) -> std::result::Result<Self, &'static str> {
        use Ordering::{Equal, Greater, Less};
        const SIGNS: [(&str, &[Ordering]); 7] = [
            ("!=", &[Less, Greater]),
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("==", &[Equal]),
            ("=", &[Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
        ];
        let found = SIGNS.iter().filter_map(|&(sign, allowed)| Some((text.split_once(sign)?, allowed)));
        let ((column, value), allowed) = found
            .min_by_key(|found| found.0.0.len())
            .ok_or("write it as COLUMN=VALUE, or with !=, <, <=, > or >=")?;
        Ok(Self { text: text.into(), column: column.trim().into(), allowed, value: value.trim().into() })
    }

    /// For each graph. One without a value meets no condition.
    fn test(&self, column: &Variable) -> Result<Vec<bool>> {
        let (graphs, refusal) = (0..column.values.len(), |text| Error::worded(ErrorKind::Usage, text));
        let number = Variable::new("", &[Some(self.value.clone())], None).number(0);
        if let Some(given) = number.filter(|_| graphs.clone().any(|graph| column.number(graph).is_some())) {
            return Ok(graphs
                .map(|graph| {
                    column.number(graph).is_some_and(|own| self.allowed.contains(&own.total_cmp(&given)))
                })
                .collect());
        } else if self.allowed.contains(&Ordering::Less) != self.allowed.contains(&Ordering::Greater) {
            return Err(refusal(format!(
                "< and > take a column of numbers or dates and one such value, not “{}” and “{}”",
                column.name(),
                self.value
            )));
        }
        let levels: Vec<String> = column.values.levels().iter().map(String::from).collect();
        let level = |text: &str| {
            let exact = levels.iter().position(|level| level == text.trim());
            let found = exact.or_else(|| {
                levels.iter().position(|level| level.to_lowercase() == text.trim().to_lowercase())
            });
            found.ok_or_else(|| {
                refusal(format!(
                    "“{}” has no value “{text}”: it has {}",
                    column.name(),
                    words::shortlist(&levels, 20)
                ))
            })
        };
        let wanted: Vec<usize> = level(&self.value)
            .map(|one| vec![one])
            .or_else(|_| self.value.split(',').map(level).collect())?;
        let meets = |code: u32| wanted.contains(&(code as usize)) == self.allowed.contains(&Ordering::Equal);
        Ok(graphs.map(|graph| column.values.code(graph).is_some_and(meets)).collect())
    }
}
