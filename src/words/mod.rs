//! All that the core says of its steps, verdicts and errors. The rest of it deals in their types.
//!
//! A method words its own terms, in its own file, and a reader its doubts about a file.

mod collection;
mod errors;
mod groups;
pub mod nodes;
mod numbers;
pub mod paragraph;
mod remarks;
mod series;
pub mod steps;
mod verdicts;

pub use collection::{rank, unseen};
pub use numbers::{counted, figure, list, p_phrase, percent, short, shortlist, uncapitalized};

/// The seven features as a reader would say them.
pub const FEATURE_LABELS: [&str; 7] = [
    "degree",
    "clustering",
    "neighbor degree",
    "neighbor clustering",
    "egonet edges",
    "edges leaving the egonet",
    "nodes two steps away",
];

/// A verdict in words.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Wording {
    /// The answer, in one sentence.
    pub headline: String,
    /// What it rests on. It may be empty.
    pub detail: String,
}

/// Of a test whose p-value cannot go below this.
pub fn too_few(least_p: f64) -> String {
    format!("the sample is too small to test: p could never be under {least_p:.2}")
}

/// What a table of nodes gave one graph.
pub fn joined(
    table: &str,
    &crate::study::Joined { described, at_odds, .. }: &crate::study::Joined,
) -> String {
    let odds = (at_odds > 0)
        .then(|| format!(", and has rows that disagree for {at_odds} more, which get no values"));
    format!("the table “{table}” describes {}{}", counted(described, "node"), odds.unwrap_or_default())
}
