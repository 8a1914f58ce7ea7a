//! Average-linkage clustering (UPGMA), and what is read off its tree.
//!
//! Distances come condensed, as in SciPy: the pairs (0,1), (0,2), … (1,2), … of `count` items.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A row of SciPy's linkage matrix. Clusters below the number of items are the items; the rest are
/// the merges, in order.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Merge {
    pub left: u32,
    pub right: u32,
    pub height: f64,
    pub size: u32,
}

/// Where the pair `low < high` lies in a condensed table.
#[inline]
pub fn pair_index(count: usize, low: usize, high: usize) -> usize {
    low * (2 * count - low - 3) / 2 + high - 1
}

/// Merges by rising height, for finite distances.
///
/// This is the nearest-neighbor chain, breaking ties as SciPy does. Reading a cluster's row from the
/// triangle misses the cache on every cell, so each link of the chain keeps the row that it has read.
pub fn linkage(mut condensed: Vec<f64>, count: usize) -> Vec<Merge> {
    let mut sizes = vec![1u32; count];
    let mut active: Vec<usize> = (0..count).collect();
    let mut chain: Vec<Link> = Vec::new();
    let mut joins = Vec::with_capacity(count);
    while active.len() > 1 {
        if chain.is_empty() {
            chain.push(Link { cluster: active[0], row: Vec::new() });
        }
        let depth = chain.len();
        chain[depth - 1].read(&condensed, count, &active);
        let row = &chain[depth - 1].row;
        let height = least(row);
        let previous = depth.checked_sub(2).map(|link| chain[link].cluster);
        if previous.is_none_or(|previous| row[active.partition_point(|&other| other < previous)] > height) {
            let nearest = active[row.iter().position(|&distance| distance == height).unwrap_or(0)];
            chain.push(Link { cluster: nearest, row: Vec::new() });
            if let Some(deep) = depth.checked_sub(KEPT_ROWS) {
                chain[deep].row = Vec::new();
            }
            continue;
        }

        let mut pair = chain.split_off(depth - 2);
        pair[0].read(&condensed, count, &active);
        pair.sort_by_key(|link| link.cluster);
        let (low, high) = (pair[0].cluster, pair[1].cluster);
        let weights = [f64::from(sizes[low]), f64::from(sizes[high])];
        let mean = |to_low: f64, to_high: f64| {
            (weights[0] * to_low + weights[1] * to_high) / (weights[0] + weights[1])
        };
        for ((&other, &to_low), &to_high) in active.iter().zip(&pair[0].row).zip(&pair[1].row) {
            if other != low && other != high {
                condensed[pair_index(count, other.min(high), other.max(high))] = mean(to_low, to_high);
            }
        }
        let [gone, kept] = [low, high].map(|cluster| active.partition_point(|&other| other < cluster));
        for Link { row, .. } in chain.iter_mut().rev().take_while(|link| !link.row.is_empty()) {
            row[kept] = mean(row[gone], row[kept]);
            row.remove(gone);
        }
        active.remove(gone);
        sizes[high] += sizes[low];
        joins.push((low, high, height));
    }
    numbered(joins, count)
}

/// A chain can be as long as there are items, so only its last links keep their rows.
const KEPT_ROWS: usize = 32;

struct Link {
    cluster: usize,
    /// To each active cluster, and infinite to itself. Empty until read.
    row: Vec<f64>,
}

impl Link {
    fn read(&mut self, condensed: &[f64], count: usize, active: &[usize]) {
        if self.row.is_empty() {
            let own = self.cluster;
            let (before, after) = active.split_at(active.partition_point(|&other| other < own));
            self.row.reserve_exact(active.len());
            self.row.extend(before.iter().map(|&other| condensed[pair_index(count, other, own)]));
            self.row.push(f64::INFINITY);
            self.row.extend(after[1..].iter().map(|&other| condensed[pair_index(count, own, other)]));
        }
    }
}

fn least(values: &[f64]) -> f64 {
    let lower = |a: f64, b: f64| if b < a { b } else { a };
    let (groups, rest) = values.as_chunks::<8>();
    let mut lanes = [f64::INFINITY; 8];
    for group in groups {
        (0..8).for_each(|lane| lanes[lane] = lower(lanes[lane], group[lane]));
    }
    lanes.iter().chain(rest).copied().fold(f64::INFINITY, lower)
}

/// Sorts joins of items by height, and names the clusters that they join.
fn numbered(mut joins: Vec<(usize, usize, f64)>, count: usize) -> Vec<Merge> {
    joins.sort_by(|a, b| a.2.total_cmp(&b.2));
    let mut parent: Vec<usize> = (0..count + joins.len()).collect();
    let mut merges: Vec<Merge> = Vec::with_capacity(joins.len());
    for (a, b, height) in joins {
        let [a, b] = [a, b].map(|mut cluster| {
            // Everything on the way up is about to belong to the new cluster.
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
pub fn suggested_cut(merges: &[Merge]) -> f64 {
    let gap = |groups: usize| merges[merges.len() + 1 - groups].height - merges[merges.len() - groups].height;
    let best = (2..=merges.len().min(12)).rev().max_by(|&a, &b| gap(a).total_cmp(&gap(b)));
    height_for(merges, best.unwrap_or(2))
}

pub const MOST_HEAT_CELLS: usize = 400;

/// A square table of distances, row by row, with its rows and columns in a given order.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Heat {
    /// The item in place `p` of `n` falls in cell `⌊p × side / n⌋`.
    pub side: usize,
    /// The mean distance between the two cells' items.
    pub values: Vec<f32>,
}

pub fn heat_image(condensed: &[f64], order: &[u32]) -> Heat {
    let (count, side) = (order.len(), order.len().min(MOST_HEAT_CELLS));
    let (mut cell_of, mut members) = (vec![0; count], vec![0.0; side]);
    for (place, &item) in order.iter().enumerate() {
        cell_of[item as usize] = place * side / count;
        members[place * side / count] += 1.0;
    }
    let (mut sums, mut rest) = (vec![0.0; side * side], condensed);
    for (item, &cell) in cell_of.iter().enumerate() {
        let (row, sums) =
            (rest.split_off(..count - item - 1).unwrap_or_default(), &mut sums[cell * side..][..side]);
        row.iter().zip(&cell_of[item + 1..]).for_each(|(distance, &other)| sums[other] += distance);
    }
    let mean = |row: usize, column: usize| {
        let pairs: f64 = members[row] * (members[column] - f64::from(row == column));
        ((sums[row * side + column] + sums[column * side + row]) / pairs.max(1.0)) as f32
    };
    Heat { side, values: (0..side * side).map(|cell| mean(cell / side, cell % side)).collect() }
}
