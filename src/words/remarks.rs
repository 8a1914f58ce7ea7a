//! The notes and warnings that come with results.

use super::{counted, figure, list, short, shortlist, steps};
use crate::graph::Step;
use crate::{Error, Level, Remark};

const MOST_NAMES: usize = 6;
const MOST_UNMATCHED: usize = 50;
const MOST_REASONS: usize = 5;

pub(super) fn named(names: &[impl AsRef<str>]) -> String {
    shortlist(&names.iter().map(|name| short(name.as_ref())).collect::<Vec<_>>(), MOST_NAMES)
}

/// For a list that the user has to work through.
fn all(names: &[impl AsRef<str>]) -> String {
    shortlist(&names.iter().map(|name| short(name.as_ref())).collect::<Vec<_>>(), MOST_UNMATCHED)
}

impl Remark {
    pub(crate) fn note(text: String) -> Self {
        Self { level: Level::Note, text }
    }

    pub(crate) fn warning(text: String) -> Self {
        Self { level: Level::Warning, text }
    }

    /// One for each reason. A graph with no problem of its own has undefined distances.
    pub(crate) fn left_out<'a>(
        analysis: &str,
        graphs: impl Iterator<Item = (&'a str, Option<Error>)>,
    ) -> Vec<Self> {
        let mut by_reason: Vec<(String, Vec<&str>)> = Vec::new();
        for (name, problem) in graphs {
            let mut reason = problem
                .map_or("it has no distance to some or all of the others".into(), |error| error.message);
            if by_reason.len() >= MOST_REASONS && by_reason.iter().all(|(known, _)| *known != reason) {
                reason = "for other reasons".into();
            }
            match by_reason.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, names)) => names.push(name),
                None => by_reason.push((reason, vec![name])),
            }
        }
        let remark = |(reason, names): (String, Vec<&str>)| {
            format!("left out of {analysis}: {} ({reason})", named(&names))
        };
        by_reason.into_iter().map(remark).map(Self::warning).collect()
    }

    pub(crate) fn subset(analysis: &str, taken: usize, all: usize) -> Self {
        let (taken, all) = (figure(taken as f64), counted(all, "graph"));
        Self::warning(format!("for {analysis}, an evenly spread {taken} of the {all} are taken"))
    }

    pub(crate) fn without_a_value(column: &str, names: &[impl AsRef<str>]) -> Option<Self> {
        (!names.is_empty())
            .then(|| Self::warning(format!("left out for having no “{column}”: {}", named(names))))
    }

    pub(crate) fn overwritten(column: &str) -> Self {
        Self::warning(format!("its “{column}” differs from that of an earlier table, and takes its place"))
    }

    pub(crate) fn lone_value(column: &str, value: &str) -> Self {
        Self::warning(format!("in “{column}”, only one graph has “{}”: check its spelling", short(value)))
    }

    pub(crate) fn spellings_merged(column: &str, [a, b]: [&str; 2]) -> Self {
        Self::note(format!("in “{column}”, “{b}” is taken for “{a}”"))
    }

    pub(crate) fn taken_as_categories(column: &str, values: usize) -> Self {
        Self::note(format!("the {values} whole numbers in “{column}” are taken as categories"))
    }

    pub(crate) fn contrast_left_out([a, b]: &[String; 2], error: &Error) -> Self {
        Self::warning(format!("{a} and {b} are not contrasted: {error}"))
    }

    pub(crate) fn partial_nodes(count: usize) -> Option<Self> {
        (count > 0).then(|| {
            Self::note(format!(
                "some graphs lack {}, whose edges count as absent there",
                counted(count, "node")
            ))
        })
    }

    pub(crate) fn circular() -> Self {
        Self::warning("groups that were made by clustering the same graphs differ by construction, so the p-value and the accuracy show nothing".into())
    }

    pub(crate) fn without_a_row(names: &[&str]) -> Option<Self> {
        (!names.is_empty()).then(|| {
            Self::warning(format!(
                "the table has no row for {}: {}",
                counted(names.len(), "graph"),
                all(names)
            ))
        })
    }

    pub(crate) fn without_a_graph(ids: &[&String]) -> Option<Self> {
        (!ids.is_empty()).then(|| {
            Self::warning(format!("no graph fits {} of the table: {}", counted(ids.len(), "row"), all(ids)))
        })
    }

    pub(crate) fn shared_rows(ids: &[&String], column: &str) -> Option<Self> {
        let advice = format!("If those graphs are not independent, make “{column}” the unit");
        (!ids.is_empty()).then(|| {
            Self::warning(format!("one row describes more than one graph for {}. {advice}", named(ids)))
        })
    }

    pub(crate) fn variance_shares(shares: [f64; 2]) -> Self {
        let [x, y] = shares.map(|share| 100.0 * share);
        Self::note(format!("x holds {x:.1}% of the variance, and y {y:.1}%"))
    }

    pub(crate) fn at_densities([first, last]: [f64; 2], problem: &str) -> Self {
        let which =
            if first == last { format!("density {first}") } else { format!("densities {first} to {last}") };
        Self::warning(format!("at {which}: {problem}"))
    }

    pub(crate) fn too_few_nodes(test: &str, least_p: f64) -> Self {
        Self::warning(format!("for {test}, {}", super::too_few(least_p)))
    }

    pub(crate) fn untimed(records: usize) -> Option<Self> {
        (records > 0)
            .then(|| Self::warning(format!("records that have no time, and so are in no window: {records}")))
    }

    pub(crate) fn windows_prepared<'a>(taken: impl Iterator<Item = &'a Step>) -> Option<Self> {
        let phrase = |(step, count): (String, usize)| format!("{step} ({})", counted(count, "window"));
        let phrases: Vec<String> = steps::tally(taken).into_iter().map(phrase).collect();
        (!phrases.is_empty()).then(|| Self::note(list(&phrases)))
    }

    pub(crate) fn model_left_out(label: &str, reason: &str) -> Self {
        Self::note(format!("{label} is left out: {reason}"))
    }

    pub(crate) fn nodes_by_uncut_weights() -> Self {
        Self::note("nodes are compared by all of their weights, before the cut".into())
    }

    pub(crate) fn weights_unused(measure_uses_them: bool) -> Self {
        Self::note(
            if measure_uses_them { "the graph has no weights" } else { "this measure ignores weights" }
                .into(),
        )
    }
}
