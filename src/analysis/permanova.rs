//! Do the groups differ? One-way PERMANOVA (Anderson 2001) on the chosen distance.

use super::label::members;
use super::structure::are_clusters;
use super::{Comparison, Coverage};
use crate::order::Order;
use crate::stats::condensed::rows;
use crate::stats::{PERMUTATIONS, SIGNIFICANT, permutation_p};
use crate::table::cells;
use crate::work::Progress;
use crate::{ErrorKind, Remark, Result, Table};
use serde::Serialize;

/// Each permutation reads the pairs within groups. Of more graphs, an evenly spread subset is taken.
pub const MOST_GRAPHS: usize = 2000;

/// Whether the groups differ.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Permanova {
    pub coverage: Coverage,
    pub groups: usize,
    /// The share of the variance that lies between groups.
    pub r_squared: f64,
    /// `None` where there is no variance within groups.
    pub pseudo_f: Option<f64>,
    pub p: f64,
    /// The p of groups of these sizes that are wholly apart, over all permutations.
    pub least_p: f64,
    pub permutations: usize,
    pub verdict: GroupVerdict,
    /// The label of the method or the table that gave the distances.
    pub distances: String,
    pub remarks: Vec<Remark>,
}

/// What a [`Permanova`]'s p-value allows one to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum GroupVerdict {
    /// p is under 0.05.
    Differ,
    /// Which does not show that they are alike.
    NoDifferenceShown,
    /// With groups this small, p could not be under 0.05 however much they differed.
    TooFewToTell,
    /// The groups have the names that the page gives to clusters, and those differ whatever the graphs are.
    Circular,
}

impl Permanova {
    /// One row.
    pub fn table(&self) -> Table<'_> {
        let row = cells![
            self.coverage.graphs.len(),
            self.groups,
            self.r_squared,
            self.pseudo_f,
            self.p,
            self.permutations
        ];
        Table::new(["graphs", "groups", "r_squared", "pseudo_f", "p", "permutations"], [row])
    }
}

impl Comparison {
    /// One-way PERMANOVA among the graphs that have a group. The seed is that of its 999 permutations.
    pub fn permanova(&self, seed: u32, progress: Progress) -> Result<Permanova> {
        let groups = self.graphs().group_numbers();
        if members(&groups, 0..self.len()).len() < 2 {
            return Err(ErrorKind::NeedsTwoGroups.into());
        }
        let table = self.pairs(&|graph| groups[graph].is_some(), MOST_GRAPHS, &|done| progress(0.1 * done));
        let count = table.len();
        if count < 2 {
            return Err(self.lack_of_distances());
        }
        let of_items: Vec<Option<u32>> = table.coverage.graphs.iter().map(|&graph| groups[graph]).collect();
        let members = members(&of_items, 0..count);
        if members.len() < 2 || members.len() == count {
            return Err(ErrorKind::NeedsGroupOfTwo.into());
        }
        let squares: Vec<f64> = table.condensed.iter().map(|distance| distance * distance).collect();
        let total = squares.iter().sum::<f64>() / count as f64;
        if total < 1e-18 {
            return Err(ErrorKind::NoVariance.into());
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

        let is_circular = are_clusters(&self.graphs().group_names());
        let least_p = least_p(members.iter().map(|(_, items)| items.len()).collect());
        let ungrouped: Vec<&str> =
            (0..self.len()).filter(|&graph| groups[graph].is_none()).map(|graph| self.name(graph)).collect();
        Ok(Permanova {
            remarks: Remark::without_a_group(&ungrouped)
                .into_iter()
                .chain(is_circular.then(Remark::circular))
                .chain(self.remarks_on(&table.coverage, "the test"))
                .collect(),
            coverage: table.coverage,
            groups: members.len(),
            r_squared,
            pseudo_f,
            p,
            permutations: PERMUTATIONS,
            least_p,
            verdict: match (least_p < SIGNIFICANT, p < SIGNIFICANT) {
                _ if is_circular => GroupVerdict::Circular,
                (false, _) => GroupVerdict::TooFewToTell,
                (_, true) => GroupVerdict::Differ,
                _ => GroupVerdict::NoDifferenceShown,
            },
            distances: if self.method().is_some() {
                self.source_label().into()
            } else {
                format!("“{}”", self.source_label())
            },
        })
    }
}

/// The share of all permutations that leave the groups as they are, or only swap some of equal size.
fn least_p(mut sizes: Vec<usize>) -> f64 {
    let ln_factorial = |count: usize| (1..=count).map(|factor| libm::log(factor as f64)).sum::<f64>();
    sizes.order_by(Ord::cmp);
    let swaps = sizes.chunk_by(|a, b| a == b).map(<[usize]>::len);
    let same = sizes.iter().copied().chain(swaps).map(ln_factorial).sum::<f64>();
    libm::exp(same - ln_factorial(sizes.iter().sum()))
}

/// The group's sum of squares about its centre.
fn sum_within(rows: &[&[f64]], mut items: Vec<usize>) -> f64 {
    items.order_by(Ord::cmp);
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
