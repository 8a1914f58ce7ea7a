//! Average-linkage clustering (UPGMA), and what is read off its tree.

use super::chain::Chain;
use super::condensed::rows;
use crate::order::Order;
use serde::{Deserialize, Serialize};

/// A row of SciPy's linkage matrix. Clusters below the number of items are the items; the rest are
/// the merges, in order.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Merge {
    pub left: u32,
    pub right: u32,
    pub height: f64,
    pub size: u32,
}

/// Merges by rising height, for finite [condensed](super::condensed) distances.
pub fn linkage(condensed: Vec<f64>, count: usize) -> Vec<Merge> {
    let mut chain = Chain::new(condensed, count);
    numbered((1..count).map(|_| chain.next_join()).collect(), count)
}

/// Sorts joins of items by height, and names the clusters that they join.
fn numbered(mut joins: Vec<(usize, usize, f64)>, count: usize) -> Vec<Merge> {
    joins.order_by(|a, b| a.2.total_cmp(&b.2));
    let mut parent: Vec<usize> = (0..count + joins.len()).collect();
    let mut merges: Vec<Merge> = Vec::with_capacity(joins.len());
    for (a, b, height) in joins {
        let [a, b] = [a, b].map(|mut cluster| {
            // Path compression: each cluster passed on the way to the root now points to the new one.
            loop {
                let above = std::mem::replace(&mut parent[cluster], count + merges.len());
                if above == cluster {
                    return cluster;
                }
                cluster = above;
            }
        });
        let size = |cluster: usize| cluster.checked_sub(count).map_or(1, |merge| merges[merge].size);
        merges.push(Merge { left: a.min(b) as u32, right: a.max(b) as u32, height, size: size(a) + size(b) });
    }
    merges
}

/// Whether each merge joins two clusters that there are by then, and that no other merge has taken.
pub fn is_tree(merges: &[Merge]) -> bool {
    let mut is_free = vec![true; merges.len() + 1];
    merges.iter().all(|merge| {
        let taken = [merge.left, merge.right]
            .map(|cluster| is_free.get_mut(cluster as usize).is_some_and(std::mem::take));
        is_free.push(true);
        taken == [true; 2]
    })
}

/// The items from left to right in the dendrogram. There is one more item than there are merges.
pub fn leaf_order(merges: &[Merge]) -> Vec<u32> {
    leaves(merges, f64::NEG_INFINITY).into_iter().map(|(item, _)| item).collect()
}

/// Each item's group once every merge above `height` is undone. Groups are numbered from left to right.
pub fn cut(merges: &[Merge], height: f64) -> Vec<u32> {
    let mut groups = vec![0; merges.len() + 1];
    leaves(merges, height).into_iter().for_each(|(item, group)| groups[item as usize] = group);
    groups
}

fn leaves(merges: &[Merge], height: f64) -> Vec<(u32, u32)> {
    let count = merges.len() as u32 + 1;
    let (mut found, mut groups) = (Vec::new(), 0);
    let mut stack = vec![(2 * count - 2, None)];
    while let Some((cluster, mut group)) = stack.pop() {
        let merge = cluster.checked_sub(count).map(|merge| merges[merge as usize]);
        if group.is_none() && merge.is_none_or(|merge| merge.height <= height) {
            group = Some(groups);
            groups += 1;
        }
        match merge {
            Some(merge) => stack.extend([(merge.right, group), (merge.left, group)]),
            None => found.extend(group.map(|group| (cluster, group))),
        }
    }
    found
}

/// A height that leaves this many groups, or fewer where merges tie.
pub fn height_for(merges: &[Merge], groups: usize) -> f64 {
    let done = (merges.len() + 1).saturating_sub(groups.max(1));
    let below = done.checked_sub(1).map_or(0.0, |last| merges[last].height);
    merges.get(done).map_or(below, |next| (below + next.height) / 2.0)
}

/// The middle of the widest gap between merges that leaves from 2 to 12 groups.
pub fn widest_gap(merges: &[Merge]) -> f64 {
    let gap = |groups: usize| merges[merges.len() + 1 - groups].height - merges[merges.len() - groups].height;
    let best = (2..=merges.len().min(12)).rev().max_by(|&a, &b| gap(a).total_cmp(&gap(b)));
    height_for(merges, best.unwrap_or(2))
}

/// Where a tree is cut.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Cut {
    /// The merges above this height are undone.
    Height(f64),
    /// Into this many clusters, or fewer where merges tie.
    Count(usize),
}

impl Cut {
    /// Each item's cluster, numbered from 0 and from left to right.
    pub(crate) fn apply(self, merges: &[Merge]) -> Vec<u32> {
        match self {
            Self::Height(height) => cut(merges, height),
            Self::Count(count) => cut(merges, height_for(merges, count)),
        }
    }
}

pub const MOST_HEAT_CELLS: usize = 400;

/// A square table of distances, row by row, with its rows and columns in a given order.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Heat {
    /// The item in place `p` of `n` falls in cell `⌊p × side / n⌋`.
    pub side: usize,
    /// The mean distance between the two cells' items.
    pub values: Vec<f32>,
}

/// A copy of the distances at half the size, since the linkage uses them up.
pub fn compact(condensed: &[f64]) -> Vec<f32> {
    condensed.iter().map(|&distance| distance as f32).collect()
}

pub fn heat_image(condensed: &[f32], order: &[u32]) -> Heat {
    let (count, side) = (order.len(), order.len().min(MOST_HEAT_CELLS));
    let (mut cell_of, mut members) = (vec![0; count], vec![0.0; side]);
    for (place, &item) in order.iter().enumerate() {
        cell_of[item as usize] = place * side / count;
        members[place * side / count] += 1.0;
    }
    let mut sums = vec![0.0; side * side];
    for (item, row) in rows(condensed, count) {
        let sums = &mut sums[cell_of[item] * side..][..side];
        row.iter()
            .zip(&cell_of[item + 1..])
            .for_each(|(&distance, &other)| sums[other] += f64::from(distance));
    }
    let mean = |row: usize, column: usize| {
        let pairs: f64 = members[row] * (members[column] - f64::from(row == column));
        ((sums[row * side + column] + sums[column * side + row]) / pairs.max(1.0)) as f32
    };
    Heat { side, values: (0..side * side).map(|cell| mean(cell / side, cell % side)).collect() }
}
