//! One column of facts about the graphs, and how the analyses take it: as categories or as numbers.

use crate::graph::{Column, natural_order};
use crate::order::Order;
use crate::stats::sorted;
use crate::{ErrorKind, Remark};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// No more values than this are each a group. Whole numbers that recur are then taken for categories.
const FEW_VALUES: usize = 8;

/// How a column is taken, where its values should not decide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TakenAs {
    /// Each different text is a group.
    Categories,
    /// Numbers or dates.
    Numbers,
}

#[derive(Clone)]
pub struct Variable {
    pub values: Column,
    /// For each different value, if all are numbers or all are dates. A date is its year, with a fraction.
    numbers: Option<Vec<f64>>,
    pub is_number: bool,
    /// The graphs that have a row, but no value in it.
    pub blanks: Vec<usize>,
    /// Why it cannot be used until the user says how it is taken.
    pub doubt: Option<ErrorKind>,
    /// What was decided about it without asking.
    pub remarks: Vec<Remark>,
}

impl Variable {
    /// The groups that folders gave, or the user by hand.
    pub fn of_groups(values: Column) -> Self {
        Self { values, numbers: None, is_number: false, blanks: Vec::new(), doubt: None, remarks: Vec::new() }
    }

    /// A graph without a row has `None`.
    pub fn new(name: &str, cells: &[Option<String>], taken_as: Option<TakenAs>) -> Self {
        let is_literal = taken_as == Some(TakenAs::Categories);
        let mut texts: Vec<Option<&str>> = cells
            .iter()
            .map(|cell| cell.as_deref().map(str::trim).filter(|text| !is_blank(text, is_literal)))
            .collect();
        let (mut doubt, mut remarks) = (None, Vec::new());
        let mut spellings: HashMap<String, &str> = HashMap::default();
        for text in texts.iter_mut().flatten().filter(|_| !is_literal) {
            let first = *spellings.entry(text.trim_end_matches('.').to_lowercase()).or_insert(text);
            if first != *text && is_word(text) {
                remarks = vec![Remark::spellings_merged(name, [first, text])];
                *text = first;
            } else if first != *text {
                doubt = Some(ErrorKind::DiffersInCase {
                    column: name.into(),
                    values: [first.into(), (*text).into()],
                });
            }
        }
        let blanks =
            (0..cells.len()).filter(|&graph| cells[graph].is_some() && texts[graph].is_none()).collect();
        let values = Column::of_texts(name, texts.iter().copied());
        let levels: Vec<_> = values.levels().iter().collect();
        let parsed: Vec<Option<f64>> = levels.iter().map(|text| number(text)).collect();
        let dates = [true, false]
            .map(|days_first| levels.iter().map(|text| year(text, days_first)).collect::<Option<Vec<f64>>>());
        let certain_dates = match dates.clone() {
            [Some(one), Some(other)] => (one == other).then_some(one),
            [one, other] => one.or(other),
        };
        let numbers = parsed.iter().copied().collect::<Option<Vec<f64>>>().or(certain_dates);
        let is_meant_as_number = taken_as == Some(TakenAs::Numbers)
            || (!is_literal && 2 * parsed.iter().flatten().count() > levels.len());
        if let Some(word) =
            parsed.iter().position(Option::is_none).filter(|_| numbers.is_none() && is_meant_as_number)
        {
            doubt = Some(ErrorKind::MixedColumn { column: name.into(), word: levels[word].to_string() });
        }
        if numbers.is_none() && !is_literal && dates.iter().all(Option::is_some) {
            doubt = Some(ErrorKind::OpenDates(name.into()));
        }
        let is_coded =
            numbers.as_deref().is_some_and(|numbers| are_codes(numbers, texts.iter().flatten().count()));
        if taken_as.is_none() && is_coded && levels.len() > 2 {
            remarks.push(Remark::taken_as_categories(name, levels.len()));
        }
        let is_number = numbers.is_some() && taken_as.map_or(!is_coded, |taken| taken == TakenAs::Numbers);
        if !is_literal && numbers.is_none() {
            remarks.extend(lone_value(&values).map(|value| Remark::lone_value(name, &value)));
        }
        Self { values, numbers, is_number, blanks, doubt, remarks }
    }

    pub fn name(&self) -> &str {
        self.values.name()
    }

    pub fn number(&self, graph: usize) -> Option<f64> {
        Some(self.numbers.as_ref()?[self.values.code(graph)? as usize])
    }

    /// Its different values, from the least.
    pub fn ascending(&self) -> Vec<u32> {
        let (levels, mut codes) =
            (self.values.levels(), Vec::from_iter(0..self.values.levels().len() as u32));
        codes.order_by(|&a, &b| match &self.numbers {
            Some(numbers) => numbers[a as usize].total_cmp(&numbers[b as usize]),
            None => natural_order(&levels.get(a), &levels.get(b)),
        });
        codes
    }

    /// The names of the groups that it makes, from the least, and each graph's group. Many numbers make quarters.
    pub fn groups(&self) -> (Vec<String>, Vec<Option<usize>>) {
        let (codes, levels, graphs) = (self.ascending(), self.values.levels(), 0..self.values.len());
        let all = sorted(graphs.clone().filter_map(|graph| self.number(graph)).collect());
        let quarter = |code: u32| {
            let number =
                self.numbers.as_ref().filter(|_| self.is_number && codes.len() > FEW_VALUES)?[code as usize];
            let middle =
                all.partition_point(|&other| other < number) + all.partition_point(|&other| other <= number);
            Some(2 * middle / all.len())
        };
        let (mut names, mut group_of) = (Vec::new(), vec![0; codes.len()]);
        for run in codes.chunk_by(|&a, &b| quarter(a).is_some() && quarter(a) == quarter(b)) {
            run.iter().for_each(|&code| group_of[code as usize] = names.len());
            let [first, last] = [run[0], run[run.len() - 1]].map(|code| levels.get(code));
            names.push(if run.len() > 1 { format!("{first} to {last}") } else { first.into() });
        }
        (names, graphs.map(|graph| Some(group_of[self.values.code(graph)? as usize])).collect())
    }

    /// Where each graph lies in time. Categories are evenly spaced, in the order of their names.
    pub fn times(&self) -> Vec<Option<f64>> {
        let time = |(graph, group): (usize, Option<usize>)| {
            self.number(graph).or(group.map(|group| (group + 1) as f64))
        };
        self.groups().1.into_iter().enumerate().map(time).collect()
    }

    /// Of these graphs alone, in this order.
    pub fn of_graphs(&self, graphs: &[usize]) -> Self {
        let values = self.values.of_rows(graphs.iter().copied().map(Some));
        let mut numbers = self.numbers.as_ref().map(|_| vec![0.0; values.levels().len()]);
        for (place, &graph) in graphs.iter().enumerate() {
            if let (Some(numbers), Some(code), Some(number)) =
                (&mut numbers, values.code(place), self.number(graph))
            {
                numbers[code as usize] = number;
            }
        }
        let blanks =
            (0..graphs.len()).filter(|&place| self.blanks.binary_search(&graphs[place]).is_ok()).collect();
        Self { values, numbers, blanks, ..self.clone() }
    }
}

/// A typed 41,5 is a number, but 1,234 could be either of two.
fn number(text: &str) -> Option<f64> {
    let has_decimal_comma = text.split_once(',').is_some_and(|(_, decimals)| decimals.len() != 3);
    text.replacen(',', ".", usize::from(has_decimal_comma))
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() < 1e100)
}

/// One that a single graph has, where every other is shared by several. It is often a slip.
fn lone_value(column: &Column) -> Option<String> {
    let mut counts = vec![0; column.levels().len()];
    (0..column.len()).filter_map(|row| column.code(row)).for_each(|code| counts[code as usize] += 1);
    let code = counts.iter().position(|&count| count == 1)?;
    (counts.len() > 2 && counts.iter().filter(|&&count| count < 3).count() == 1)
        .then(|| column.levels().get(code as u32).into())
}

fn is_blank(text: &str, is_literal: bool) -> bool {
    let marks = ["NA", "N/A", "#N/A", "<NA>", "NaN", "null", "?"];
    text.is_empty() || !is_literal && marks.iter().any(|mark| mark.eq_ignore_ascii_case(text))
}

/// `Male` is `male`, but the genotype `Aa` is not `aa`.
fn is_word(text: &str) -> bool {
    let mut letters: Vec<char> =
        text.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect();
    letters.dedup();
    letters.len() >= 3
}

/// Whole numbers that recur, and are few or count up from 0 or 1, stand for categories.
fn are_codes(levels: &[f64], rows: usize) -> bool {
    let counts_up = levels.iter().all(|&number| (0.0..=levels.len() as f64).contains(&number));
    levels.iter().all(|number| number.fract() == 0.0)
        && 2 * levels.len() <= rows
        && (levels.len() <= FEW_VALUES || counts_up)
}

#[cfg(feature = "read")]
fn year(text: &str, days_first: bool) -> Option<f64> {
    use crate::read::date::{Date, parse};
    let seconds = match parse(text.as_bytes())? {
        Date::Certain(seconds) => seconds,
        Date::Ordered { day_first, month_first } => {
            if days_first {
                day_first?
            } else {
                month_first?
            }
        }
    };
    Some(1970.0 + seconds / (365.2425 * 86_400.0))
}

#[cfg(not(feature = "read"))]
fn year(_: &str, _: bool) -> Option<f64> {
    None
}
