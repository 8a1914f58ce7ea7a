//! What the names of graphs say of their order.

use crate::analysis::structure::are_clusters;
use crate::graph::natural_order;
use crate::order::Order;

/// Numbers after these words count individuals, not times.
const INDIVIDUALS: [&str; 12] = [
    "sub",
    "subj",
    "subject",
    "participant",
    "patient",
    "control",
    "mouse",
    "animal",
    "sample",
    "id",
    "seed",
    "rep",
];

/// Whether these names, as they stand, are numbered or dated like a series.
pub fn show_an_order(names: &[impl AsRef<str>], groups: &[String]) -> bool {
    let parts: Vec<Vec<(String, u64)>> = names.iter().map(|name| numbers(name.as_ref())).collect();
    let rises = |[before, after]: &[Vec<(String, u64)>; 2]| {
        let first_to_differ = before.iter().zip(after).find(|(a, b)| a.1 != b.1);
        // Dates with the year last do not sort by time.
        let ends_in_year = matches!(after[..], [.., (_, 1..=31), (_, 1..=31), (_, 1900..2100)]);
        first_to_differ.is_some_and(|(a, b)| a.1 < b.1 && !INDIVIDUALS.contains(&&*b.0)) && !ends_in_year
    };
    (groups.len() < 2 || are_clusters(groups)) && parts.array_windows().all(rises)
}

/// Each number in a name, with the word before it.
fn numbers(mut name: &str) -> Vec<(String, u64)> {
    let mut found = Vec::new();
    while let Some(start) = name.find(|letter: char| letter.is_ascii_digit()) {
        let rest = name[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        let word = name[..start].rsplit(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty());
        let number = name[start..name.len() - rest.len()].parse().unwrap_or(u64::MAX);
        found.push((word.unwrap_or_default().to_ascii_lowercase(), number));
        name = rest;
    }
    found
}

/// The places of these names in the order that people expect, `day2` before `day10`.
pub fn by_name(names: &[impl AsRef<str>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.order_by(|&a, &b| natural_order(names[a].as_ref(), names[b].as_ref()));
    order
}

fn only(path: &str, keep: fn(&char) -> bool) -> String {
    path.chars().filter(keep).collect()
}

/// Whether a shell could have put these paths in their order, and not the user.
pub fn is_listing(paths: &[String]) -> bool {
    // Most locales pass over punctuation and case when they sort.
    paths.is_sorted()
        || paths.is_sorted_by_key(|path| only(path, |letter| letter.is_alphanumeric()).to_lowercase())
}

/// The order to take files in, where that given is only a listing of numbered files, with day10 before day2.
pub fn order_of_listing(paths: &[String]) -> Option<Vec<usize>> {
    let stem = |path: &String| only(path, |letter| !letter.is_ascii_digit());
    let is_numbered = paths.iter().all(|path| stem(path) == stem(&paths[0]));
    Some(by_name(paths)).filter(|order| is_listing(paths) && is_numbered && !order.is_sorted())
}
