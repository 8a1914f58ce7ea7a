//! Which column of an edge list plays which role, once its ends are known.

use super::body::{Body, MOST_COLUMNS, commonest};
use super::sample::{Kind, SampleRow};
use crate::order::Order;
use crate::read::paths::listed;
use crate::read::reading::Reading;
use crate::read::report::{excerpt, quoted};
use crate::read::values::number::{is_number, whole};
use crate::read::values::vocabulary::{is_code, is_row_key, label_rank, time_rank, weight_rank};
use crate::{Error, Result};

pub struct Columns {
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    pub time: Option<usize>,
    pub split: Option<usize>,
    /// Gephi's `Type`.
    pub direction: Option<usize>,
    /// NetworkX's `{'weight': 3}`.
    pub dictionary: Option<usize>,
    /// The id and the name in rows that are about a node, where one table holds nodes and edges, as Neo4j's does.
    pub node: Option<(usize, Option<usize>)>,
    /// An end that pandas wrote as `7.0` because the column has gaps.
    pub floated: Option<usize>,
    pub width: usize,
}

/// The rows of a table with the names of its columns, if it has any.
pub struct Headed<'a> {
    pub header: Option<&'a SampleRow>,
    pub body: &'a Body<'a>,
}

impl Headed<'_> {
    pub fn name(&self, at: usize) -> &str {
        self.header.map_or("", |header| &header.get(at).text)
    }

    fn width(&self) -> usize {
        let usual = commonest(self.body.rows.iter().map(|row| row.width)).0;
        let usual = usual.max(self.header.map_or(0, SampleRow::len)).max(2);
        // A weight may be left off some rows.
        if usual == 2 && self.header.is_none() && self.body.column(2).kind.is_number() { 3 } else { usual }
    }

    /// What the options can call this column.
    pub fn title(&self, at: usize) -> String {
        let name = self.name(at);
        let is_usable = !name.is_empty()
            && excerpt(name.as_bytes(), 80) == name
            && !is_number(name)
            && !name.eq_ignore_ascii_case("none");
        if is_usable && self.named(name) == Some(at) { name.into() } else { (at + 1).to_string() }
    }

    fn named(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.header?.cells().iter().position(|cell| cell.text.to_lowercase() == name)
    }

    /// `None` where nothing was chosen, and `Some(None)` for `none`.
    pub fn resolve(&self, choice: &Option<String>) -> Result<Option<Option<usize>>> {
        let Some(choice) = choice.as_deref().map(str::trim) else { return Ok(None) };
        if choice.eq_ignore_ascii_case("none") {
            return Ok(Some(None));
        }
        let widest = self.body.rows.iter().map(|row| row.width).fold(self.width(), usize::max);
        let numbered = whole(choice.as_bytes()).filter(|number| (1..=widest as u64).contains(number));
        let found = numbered.map(|number| number as usize - 1).or_else(|| self.named(choice));
        found.map(|at| Some(Some(at))).ok_or_else(|| {
            let titles: Vec<String> = (0..self.width().min(20)).map(|at| self.title(at)).collect();
            Error::in_file(format!(
                "there is no column {}; the columns are {}",
                quoted(choice),
                titles.join(", ")
            ))
        })
    }

    pub fn roles(&self, ends: [usize; 2], is_konect: bool, reading: &mut Reading) -> Result<Columns> {
        let (options, body, width) = (reading.options, self.body, self.width());
        let all = || 0..width.min(MOST_COLUMNS);
        reading.report.columns = all().map(|at| self.title(at)).collect();
        [&options.source, &options.target].into_iter().try_for_each(|end| self.resolve(end).map(drop))?;
        if ends[0] == ends[1] {
            return Err(Error::in_file("the source and the target are the same column"));
        }

        let dictionary = (2..width.min(4)).find(|&at| body.mostly(at, |cell| cell.starts_with('{')));
        // Where rows end in a dictionary like {'weight': 3}, the options name its keys and not columns.
        let pick = |choice: &Option<String>| {
            self.resolve(choice)
                .or_else(|error| if dictionary.is_some() { Ok(Some(None)) } else { Err(error) })
        };
        let (weight, time, split) =
            (pick(&options.weight)?, pick(&options.time)?, pick(&options.split)?.flatten());
        let chosen = [weight.flatten(), time.flatten(), split, dictionary];
        let mut free: Vec<usize> =
            all().filter(|&at| !ends.contains(&at) && !chosen.contains(&Some(at))).collect();

        let time = time.unwrap_or_else(|| self.guess_time(&free, ends, is_konect));
        free.retain(|&at| Some(at) != time);
        let is_amount = |&at: &usize| {
            at > ends[0].min(ends[1]) && body.column(at).kind.is_number() && !is_code(self.name(at))
        };
        let weight = weight.unwrap_or_else(|| {
            self.named_weight(&free, reading).or(free
                .iter()
                .copied()
                .find(is_amount)
                .filter(|_| dictionary.is_none()))
        });
        let is_whole = |cell: &str| whole(cell.as_bytes()).is_some();
        let has_node_rows =
            body.rows.iter().any(|row| ends.iter().all(|&end| row.get(end).kind == Kind::Empty));
        let label =
            free.iter().filter_map(|&at| Some((label_rank(self.name(at))?, at))).min().map(|(_, at)| at);
        let columns = Columns {
            ends,
            weight,
            time,
            split,
            direction: free
                .iter()
                .copied()
                .find(|&at| body.mostly(at, |cell| listed("directed undirected mutual", cell))),
            dictionary,
            node: free.iter().find(|&&at| has_node_rows && is_row_key(self.name(at))).map(|&id| (id, label)),
            floated: (0..2).find(|&end| {
                body.mostly(ends[end], |cell| cell.strip_suffix(".0").is_some_and(is_whole))
                    && body.mostly(ends[1 - end], is_whole)
            }),
            width,
        };
        let report = &mut reading.report;
        [report.source, report.target] = ends.map(|at| Some(self.title(at)));
        [report.weight, report.time, report.split] =
            [weight, time, split].map(|at| at.map(|at| self.title(at)));
        Ok(columns)
    }

    fn guess_time(&self, free: &[usize], ends: [usize; 2], is_konect: bool) -> Option<usize> {
        let kind = |at: usize| self.body.column(at).kind;
        let named = free.iter().filter_map(|&at| Some((time_rank(self.name(at))?, at)));
        let named = named.filter(|&(_, at)| kind(at).is_number() || kind(at) == Kind::Date).min();
        // With no header, numbers before the ends are a clock, unless they just count the rows.
        let is_clock = |at: usize| at < ends[0] && kind(at).is_number() && !self.body.counts_up(at);
        let looks_so = |&at: &usize| match self.header {
            Some(_) => kind(at) == Kind::Date,
            None => self.body.holds_times(at) || is_clock(at),
        };
        let free = || free.iter().copied();
        named.map(|(_, at)| at).or(free().find(|&at| is_konect && at == 3)).or_else(|| free().find(looks_so))
    }

    fn named_weight(&self, free: &[usize], reading: &mut Reading) -> Option<usize> {
        let has_values = |at: usize| {
            self.body.column(at).kind == Kind::Empty || self.body.cells(at).any(|cell| cell.kind.is_value())
        };
        let ranked = free.iter().filter_map(|&at| Some((weight_rank(self.name(at))?, at)));
        let mut ranked: Vec<(u8, usize)> = ranked.filter(|&(_, at)| has_values(at)).collect();
        ranked.order_by(Ord::cmp);
        if let [(rank, first), (same, second), ..] = ranked[..]
            && rank == same
        {
            let (first, second) = (self.title(first), self.title(second));
            let message = format!(
                "both {} and {} could be the weight; the first was taken",
                quoted(&first),
                quoted(&second)
            );
            reading
                .warn(message)
                .or(&format!("Take {}", quoted(&second)), |options| options.weight = Some(second.clone()));
        }
        ranked.first().map(|&(_, at)| at)
    }
}
