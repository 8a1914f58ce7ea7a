//! All distances among some graphs, for the analyses that need every pair at once.

use super::Comparison;
use super::stripes::Rows;
use crate::Remark;
use crate::stats::condensed::{pair_index, pairs, rows};
use crate::stats::evenly;
use crate::work::Progress;
use serde::Serialize;

/// Which graphs an analysis took.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    /// Ascending.
    pub graphs: Vec<usize>,
    /// Those left out for an undefined distance.
    pub left_out: Vec<usize>,
    /// Where there were too many: the number of which `graphs` is an evenly spread subset.
    pub subset_of: Option<usize>,
}

pub(super) struct Pairs {
    pub coverage: Coverage,
    /// Finite, among `coverage.graphs`.
    pub condensed: Vec<f64>,
}

impl Pairs {
    pub fn len(&self) -> usize {
        self.coverage.graphs.len()
    }

    /// Each pair of graphs, and its distance.
    pub fn iter(&self) -> impl Iterator<Item = ([usize; 2], f64)> {
        pairs(&self.coverage.graphs).zip(self.condensed.iter().copied())
    }
}

impl Comparison {
    /// Names the graphs that an analysis did not take. `analysis` completes "left out of …".
    pub(super) fn remarks_on(&self, coverage: &Coverage, analysis: &str) -> Vec<Remark> {
        let reasons = coverage.left_out.iter().map(|&graph| (self.name(graph), self.problem(graph)));
        let subset = coverage.subset_of.map(|all| Remark::subset(analysis, coverage.graphs.len(), all));
        Remark::left_out(analysis, reasons).into_iter().chain(subset).collect()
    }

    /// Among at most `most` of the graphs that are `wanted`.
    pub(super) fn pairs(&self, wanted: &dyn Fn(usize) -> bool, most: usize, progress: Progress) -> Pairs {
        let (usable, mut left_out): (Vec<usize>, Vec<usize>) = (0..self.len())
            .filter(|&graph| wanted(graph))
            .partition(|&graph| self.is_measurable(graph, progress));
        let mut graphs = evenly(&usable, most);
        let (mut condensed, mut has_gaps) = (Vec::with_capacity(graphs.len() * graphs.len() / 2), false);
        self.each_row(&graphs, Rows::first(graphs.len()), progress, &mut |_, distances, _| {
            condensed.extend_from_slice(&distances[1..]);
            has_gaps |= distances[1..].iter().fold(false, |any, distance| any | distance.is_nan());
        });
        if has_gaps {
            let kept = all_defined(&condensed, graphs.len());
            let pairs = (0..kept.len()).flat_map(|a| (a + 1..kept.len()).map(move |b| (a, b)));
            let mut stays = pairs.map(|(a, b)| kept[a] && kept[b]);
            condensed.retain(|_| stays.next() == Some(true));
            let mut stays = kept.iter();
            left_out.extend(graphs.extract_if(.., |_| stays.next() == Some(&false)));
            left_out.sort_unstable();
        }
        let subset_of = (usable.len() > most).then_some(usable.len());
        Pairs { coverage: Coverage { graphs, left_out, subset_of }, condensed }
    }
}

/// Which items stay, once the one with the most undefined distances has been dropped until there are none.
fn all_defined(condensed: &[f64], count: usize) -> Vec<bool> {
    let (mut undefined, mut kept) = (vec![0; count], vec![true; count]);
    for (a, row) in rows(condensed, count) {
        for (b, _) in (a + 1..).zip(row).filter(|(_, distance)| distance.is_nan()) {
            undefined[a] += 1;
            undefined[b] += 1;
        }
    }
    while let Some(worst) =
        (0..count).filter(|&item| kept[item] && undefined[item] > 0).max_by_key(|&item| undefined[item])
    {
        kept[worst] = false;
        for other in (0..count).filter(|&other| kept[other]) {
            let cell = pair_index(count, other.min(worst), other.max(worst));
            undefined[other] -= i32::from(condensed[cell].is_nan());
        }
    }
    kept
}
