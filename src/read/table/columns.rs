//! Which column of an edge list plays which role.

use super::sample::{Sample, SampleRow, column, commonest, is_numeric, mostly};
use crate::read::paths::listed;
use crate::read::reading::Reading;
use crate::read::report::{excerpt, quoted};
use crate::read::values::date::{self, is_time};
use crate::read::values::number::{is_number, mark, plain, whole};
use crate::read::values::vocabulary::{self, is_code, time_rank, weight_rank};
use crate::{Error, Result};

/// Roles are guessed among this many columns.
const MOST_COLUMNS: usize = 200;

pub struct Columns {
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    pub weight_guessed: bool,
    pub time: Option<usize>,
    pub split: Option<usize>,
    /// Gephi's `Type`.
    pub direction: Option<usize>,
    /// NetworkX's `{'weight': 3}`.
    pub dictionary: Option<usize>,
    /// An end that pandas wrote as `7.0` because the column has gaps.
    pub floated: Option<usize>,
    pub width: usize,
}

/// The header, which may be empty, and the sampled rows under it.
pub struct Evidence<'a> {
    pub names: &'a [String],
    pub body: &'a [SampleRow],
    pub width: usize,
}

pub fn choose(
    sample: &Sample,
    names: &[String],
    body: &[SampleRow],
    is_konect: bool,
    reading: &mut Reading,
) -> Result<Columns> {
    let options = reading.options;
    let usual = commonest(body.iter().map(|row| row.width)).0.max(names.len()).max(2);
    // A weight may be left off some rows.
    let width = if usual == 2 && names.is_empty() && is_numeric(body, 2) { 3 } else { usual };
    let evidence = Evidence { names, body, width };
    let all = || 0..width.min(MOST_COLUMNS);
    reading.report.columns = all().map(|at| evidence.title(at)).collect();

    let dictionary = (2..width.min(4)).find(|&at| mostly(body, at, |cell| cell.starts_with('{')));
    // With a dictionary, the options name its keys.
    let pick = |choice: &Option<String>| {
        evidence
            .resolve(choice)
            .or_else(|error| if dictionary.is_some() { Ok(Some(None)) } else { Err(error) })
    };
    let (weight, time, split) =
        (pick(&options.weight)?, pick(&options.time)?, pick(&options.split)?.flatten());
    let mut taken: Vec<usize> =
        [weight.flatten(), time.flatten(), split, dictionary].into_iter().flatten().collect();
    let ends =
        match (evidence.resolve(&options.source)?.flatten(), evidence.resolve(&options.target)?.flatten()) {
            (Some(source), Some(target)) => [source, target],
            (None, None) => evidence.guess_ends(&taken, is_konect, sample, reading),
            (source, target) => {
                let named = vocabulary::ends(names).map(|ends| ends.columns[usize::from(source.is_some())]);
                let other = named
                    .into_iter()
                    .chain(all())
                    .find(|&at| Some(at) != source.or(target) && !taken.contains(&at))
                    .unwrap_or(0);
                [source.unwrap_or(other), target.unwrap_or(other)]
            }
        };
    if ends[0] == ends[1] {
        return Err(Error::new("the source and the target are the same column"));
    }
    taken.extend(ends);

    let time = time.unwrap_or_else(|| evidence.guess_time(&taken, is_konect));
    taken.extend(time);
    let named_weight = weight.unwrap_or_else(|| evidence.named_weight(&taken, reading));
    let is_amount = |&at: &usize| {
        at > ends[0].min(ends[1])
            && !taken.contains(&at)
            && is_numeric(body, at)
            && !is_code(evidence.name(at))
    };
    let guessed_weight =
        all().find(is_amount).filter(|_| weight.is_none() && named_weight.is_none() && dictionary.is_none());
    let is_direction = |cell: &str| listed("directed undirected mutual", cell);
    let has_fraction = |at: usize| {
        mostly(body, at, |cell| {
            cell.strip_suffix(".0").is_some_and(|number| whole(number.as_bytes()).is_some())
        })
    };
    let columns = Columns {
        ends,
        weight: named_weight.or(guessed_weight),
        weight_guessed: guessed_weight.is_some(),
        time,
        split,
        direction: all().find(|at| !taken.contains(at) && mostly(body, *at, is_direction)),
        dictionary,
        floated: (0..2).find(|&end| {
            has_fraction(ends[end]) && mostly(body, ends[1 - end], |cell| whole(cell.as_bytes()).is_some())
        }),
        width,
    };
    let report = &mut reading.report;
    [report.source, report.target] = ends.map(|at| Some(evidence.title(at)));
    [report.weight, report.time, report.split] =
        [columns.weight, time, split].map(|at| at.map(|at| evidence.title(at)));
    Ok(columns)
}

impl Evidence<'_> {
    pub fn name(&self, at: usize) -> &str {
        self.names.get(at).map_or("", String::as_str)
    }

    /// What the options can call this column.
    pub fn title(&self, at: usize) -> String {
        let name = self.name(at);
        let is_usable = !name.is_empty()
            && excerpt(name.as_bytes(), 80) == name
            && !is_number(name)
            && !name.eq_ignore_ascii_case("none");
        if is_usable && !self.names[..at].iter().any(|other| other.to_lowercase() == name.to_lowercase()) {
            name.into()
        } else {
            (at + 1).to_string()
        }
    }

    /// `None` where nothing was chosen, and `Some(None)` for `none`.
    fn resolve(&self, choice: &Option<String>) -> Result<Option<Option<usize>>> {
        let Some(choice) = choice.as_deref().map(str::trim) else { return Ok(None) };
        if choice.eq_ignore_ascii_case("none") {
            return Ok(Some(None));
        }
        let widest = self.body.iter().map(|row| row.width).fold(self.width, usize::max);
        let numbered = whole(choice.as_bytes())
            .filter(|number| (1..=widest as u64).contains(number))
            .map(|number| number as usize - 1);
        let found = numbered
            .or_else(|| self.names.iter().position(|name| name.to_lowercase() == choice.to_lowercase()));
        found.map(|at| Some(Some(at))).ok_or_else(|| {
            let titles: Vec<String> = (0..self.width.min(20)).map(|at| self.title(at)).collect();
            Error::new(format!(
                "there is no column {}; the columns are {}",
                quoted(choice),
                titles.join(", ")
            ))
        })
    }

    fn guess_time(&self, taken: &[usize], is_konect: bool) -> Option<usize> {
        let free = || (0..self.width.min(MOST_COLUMNS)).filter(|at| !taken.contains(at));
        let holds_times = |&at: &usize| {
            mostly(self.body, at, |cell| is_number(cell) || date::parse(cell.as_bytes()).is_some())
        };
        let named = free()
            .filter(holds_times)
            .filter_map(|at| Some((time_rank(self.name(at))?, at)))
            .min()
            .map(|(_, at)| at);
        let is_dated = |cell: &str| plain(cell.as_bytes()).is_none() && !is_number(cell) && is_time(cell);
        let looks_so =
            |&at: &usize| mostly(self.body, at, if self.names.is_empty() { is_time } else { is_dated });
        named.or(free().find(|&at| is_konect && at == 3)).or_else(|| free().find(looks_so))
    }

    fn named_weight(&self, taken: &[usize], reading: &mut Reading) -> Option<usize> {
        let has_values = |at: usize| {
            column(self.body, at).next().is_none()
                || column(self.body, at).any(|cell| is_number(cell) || mark(cell.as_bytes()).is_some())
        };
        let free =
            (0..self.names.len().min(MOST_COLUMNS)).filter(|&at| !taken.contains(&at) && has_values(at));
        let mut ranked: Vec<(u8, usize)> =
            free.filter_map(|at| Some((weight_rank(self.name(at))?, at))).collect();
        ranked.sort_unstable();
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
