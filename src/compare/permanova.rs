//! Do the groups differ? One-way PERMANOVA (Anderson 2001) on the chosen distance.

use super::label::{group_of, members};
use super::stats::{PERMUTATIONS, permutation_p};
use super::table::rows;
use super::words::{figure, percent};
use super::{Collection, Coverage};
use crate::work::Progress;
use crate::{Error, Result};
use serde::Serialize;
use tsify::Tsify;

/// Each permutation reads the pairs within groups. Of more graphs, an evenly spread subset is taken.
pub const MOST_GRAPHS: usize = 2000;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Permanova {
    pub coverage: Coverage,
    pub groups: usize,
    /// The share of the variance that lies between groups.
    pub r_squared: f64,
    /// `None` where there is no variance within groups.
    pub pseudo_f: Option<f64>,
    pub p: f64,
    pub permutations: usize,
    pub sentence: String,
}

impl Collection {
    /// Among the graphs that have a group.
    pub fn permanova(&self, groups: &[Option<u32>], seed: u32, progress: Progress) -> Result<Permanova> {
        let table =
            self.table(&|graph| group_of(groups, graph).is_some(), MOST_GRAPHS, &|done| progress(0.1 * done));
        let count = table.len();
        let of_items: Vec<Option<u32>> = table.coverage.graphs.iter().map(|&graph| groups[graph]).collect();
        let members = members(&of_items, 0..count);
        if members.len() < 2 || members.len() == count {
            return Err(Error::new(
                "the test needs two groups or more, and one of them with two graphs or more",
            ));
        }
        let squares: Vec<f64> = table.condensed.iter().map(|distance| distance * distance).collect();
        let total = squares.iter().sum::<f64>() / count as f64;
        if total < 1e-18 {
            return Err(Error::new(
                "all of these graphs are at distance 0, so there is no variance to explain",
            ));
        }
        let rows: Vec<&[f64]> = rows(&squares, count).map(|(_, row)| row).collect();
        let explained = |order: &[usize]| {
            let within =
                |(_, items): &(u32, Vec<usize>)| sum_within(&rows, items.iter().map(|&i| order[i]).collect());
            1.0 - members.iter().map(within).sum::<f64>() / total
        };
        let r_squared = explained(&(0..count).collect::<Vec<_>>());
        let p = permutation_p(count, seed, &|done| progress(0.1 + 0.9 * done), &explained);
        let freedom = [members.len() - 1, count - members.len()];
        let pseudo_f = (r_squared < 1.0 - 1e-15)
            .then(|| r_squared / (1.0 - r_squared) * freedom[1] as f64 / freedom[0] as f64);

        let verdict = if p < 0.05 { "differ" } else { "do not differ significantly" };
        let graphs = match table.coverage.subset_of {
            Some(all) => format!("an evenly spread {count} of {all}"),
            None => count.to_string(),
        };
        let f = pseudo_f.map_or_else(|| "∞".into(), figure);
        let sentence = format!(
            "The {} groups {verdict}: group explains {} of the variance among {graphs} graphs (PERMANOVA on the {} \
             distance, R² = {r_squared:.2}, pseudo-F({}, {}) = {f}, p = {p:.3}, {PERMUTATIONS} permutations).",
            members.len(),
            percent(r_squared.max(0.0)),
            self.method().label,
            freedom[0],
            freedom[1],
        );
        let (coverage, groups) = (table.coverage, members.len());
        Ok(Permanova { coverage, groups, r_squared, pseudo_f, p, permutations: PERMUTATIONS, sentence })
    }
}

/// The group's sum of squares about its centre.
fn sum_within(rows: &[&[f64]], mut items: Vec<usize>) -> f64 {
    items.sort_unstable();
    let mut sums = [0.0; 4];
    for (place, &item) in items.iter().enumerate() {
        let (row, (fours, rest)) = (rows[item], items[place + 1..].as_chunks::<4>());
        for four in fours {
            (0..4).for_each(|lane| sums[lane] += row[four[lane] - item - 1]);
        }
        rest.iter().for_each(|other| sums[0] += row[other - item - 1]);
    }
    sums.iter().sum::<f64>() / items.len() as f64
}
