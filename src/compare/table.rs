//! All distances among some graphs, for the analyses that need every pair at once.

use super::Collection;
use crate::generate::Random;
use crate::work::Progress;
use serde::Serialize;
use tsify::Tsify;

/// Which graphs an analysis took.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    /// Ascending.
    pub graphs: Vec<usize>,
    /// Those left out for an undefined distance.
    pub left_out: Vec<usize>,
    /// Where there were too many: the number of which `graphs` is an evenly spread subset.
    pub subset_of: Option<usize>,
}

pub(super) struct Table {
    pub coverage: Coverage,
    /// Finite, among `coverage.graphs`.
    pub condensed: Vec<f64>,
}

impl Table {
    pub fn len(&self) -> usize {
        self.coverage.graphs.len()
    }

    /// Each pair of graphs, and its distance.
    pub fn pairs(&self) -> impl Iterator<Item = ([usize; 2], f64)> {
        let graphs = &self.coverage.graphs;
        let pairs = (0..graphs.len()).flat_map(move |a| graphs[a + 1..].iter().map(move |&b| [graphs[a], b]));
        pairs.zip(self.condensed.iter().copied())
    }
}

/// Where the pair `low < high` lies in a condensed table.
#[inline]
pub(super) fn pair_index(count: usize, low: usize, high: usize) -> usize {
    low * (2 * count - low - 3) / 2 + high - 1
}

/// Each item of a condensed table, with its distances to the later ones.
pub(super) fn rows(mut condensed: &[f64], count: usize) -> impl Iterator<Item = (usize, &[f64])> {
    (0..count).map(move |item| (item, condensed.split_off(..count - item - 1).unwrap_or_default()))
}

/// At most `most` of the items, in order: one from each of that many equal runs. It is drawn at random
/// within its run, since a fixed stride could fall on only one of two alternating groups.
pub(super) fn evenly(items: &[usize], most: usize) -> Vec<usize> {
    let count = items.len().min(most) as u64;
    let (start, mut random) = (|run: u64| (run * items.len() as u64 / count) as usize, Random::new(0));
    (0..count).map(|run| items[start(run) + random.below(start(run + 1) - start(run))]).collect()
}

impl Collection {
    /// Among at most `most` of the graphs that are `wanted`.
    pub(super) fn table(&self, wanted: &dyn Fn(usize) -> bool, most: usize, progress: Progress) -> Table {
        let (usable, mut left_out): (Vec<usize>, Vec<usize>) = (0..self.len())
            .filter(|&graph| wanted(graph))
            .partition(|&graph| self.distance(graph, graph).is_some());
        let mut graphs = evenly(&usable, most);
        let mut condensed = self.condensed(&graphs, progress);
        if condensed.iter().fold(false, |any, distance| any | distance.is_nan()) {
            let kept = all_defined(&condensed, graphs.len());
            let pairs = (0..kept.len()).flat_map(|a| (a + 1..kept.len()).map(move |b| (a, b)));
            let mut stays = pairs.map(|(a, b)| kept[a] && kept[b]);
            condensed.retain(|_| stays.next() == Some(true));
            let mut stays = kept.iter();
            left_out.extend(graphs.extract_if(.., |_| stays.next() == Some(&false)));
            left_out.sort_unstable();
        }
        let subset_of = (usable.len() > most).then_some(usable.len());
        Table { coverage: Coverage { graphs, left_out, subset_of }, condensed }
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
