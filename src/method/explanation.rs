//! A distance, term by term.

use crate::Table;
use crate::table::cells;
use crate::words::{figure, percent};
use serde::Serialize;

/// Why two graphs are as far apart as they are.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    pub names: [String; 2],
    pub distance: f64,
    /// The terms added up. Canberra and shape divide this by their number.
    pub raw_sum: f64,
    /// In the descriptor's order.
    pub terms: Vec<Term>,
    pub sentence: String,
}

/// One part of a distance.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Term {
    pub label: String,
    /// What the first graph has, and what the second has.
    pub values: [f64; 2],
    pub term: f64,
    /// The term as a part of the distance, to which these add up.
    pub part: f64,
    /// Of the distance.
    pub share: f64,
    /// Large only because a skewness or kurtosis near zero changed sign.
    pub sign_flip: bool,
}

/// A distance under this is rounding noise.
pub const SAME_WITHIN: f64 = 1e-9;

/// The terms, and the sentence that sums them up.
pub type Parts = (Vec<Term>, String);

impl Term {
    pub(super) fn new(label: impl Into<String>, values: [f64; 2], term: f64) -> Self {
        Self { label: label.into(), values, term, part: 0.0, share: 0.0, sign_flip: false }
    }
}

impl Explanation {
    pub(crate) fn new(distance: f64, (mut terms, sentence): Parts, names: [String; 2]) -> Self {
        let [a, b] = names.each_ref().map(|name| crate::words::short(name));
        let raw_sum = total(&terms);
        for term in &mut terms {
            term.share = term.term / raw_sum.max(f64::MIN_POSITIVE);
            term.part = term.share * distance;
        }
        let same = distance < SAME_WITHIN;
        let sentence =
            if same { format!("This method finds no difference between {a} and {b}.") } else { sentence };
        Self { names, distance, raw_sum, terms, sentence }
    }

    /// A row for each term.
    pub fn table(&self) -> Table<'_> {
        let rows = self.terms.iter().map(|Term { label, values, part, share, sign_flip, .. }| {
            cells![label, values[0], values[1], *part, *share, *sign_flip]
        });
        Table::new(["term", &self.names[0], &self.names[1], "part", "share", "sign_flip"], rows)
    }
}

pub(super) fn total(terms: &[Term]) -> f64 {
    terms.iter().map(|term| term.term).sum()
}

/// With its share of the distance, in words.
pub(super) fn largest(terms: &[Term]) -> Option<(&Term, String)> {
    let found = terms.iter().rev().max_by(|x, y| x.term.total_cmp(&y.term))?;
    Some((found, percent(found.term / total(terms))))
}

/// Sums up by the largest term. `quantity` says what its two values are.
pub(super) fn by_largest(terms: Vec<Term>, quantity: &str, [a, b]: [&str; 2]) -> Parts {
    let sentence = largest(&terms).map_or_else(String::new, |(Term { label, values, .. }, share)| {
        let [in_a, in_b] = values.map(figure);
        format!("The largest part of the distance, {share}, comes from {label}: {quantity} {in_a} in {a} and {in_b} in {b}.")
    });
    (terms, sentence)
}
