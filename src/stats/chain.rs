//! The nearest-neighbor chain, which finds the merges of average linkage in quadratic time.
//!
//! Reading a cluster's distances from the triangle misses the cache on every cell of its column. So each
//! link of the chain keeps what it has read, and a merged cluster takes the lower of its two slots, whose
//! column is the shorter. Ties go as in SciPy: to the previous link, or else to the cluster whose last
//! item comes first.

use super::condensed::pair_index;
use wide::f64x2;

/// A chain can be as long as there are items, so only its last links keep their rows.
const KEPT_ROWS: usize = 32;

pub struct Chain {
    condensed: Vec<f64>,
    /// The slots that hold a cluster, ascending.
    active: Vec<usize>,
    sizes: Vec<f64>,
    last_items: Vec<usize>,
    links: Vec<Link>,
}

struct Link {
    slot: usize,
    /// To each active cluster, and infinite to itself. Empty until read.
    row: Vec<f64>,
}

impl Chain {
    pub fn new(condensed: Vec<f64>, count: usize) -> Self {
        let items: Vec<usize> = (0..count).collect();
        Self {
            condensed,
            active: items.clone(),
            sizes: vec![1.0; count],
            last_items: items,
            links: Vec::new(),
        }
    }

    /// Merges two clusters, of the two or more that are left. Returns an item of each, and their distance.
    /// Not inlined: a browser optimises a wasm function only between two calls of it.
    #[inline(never)]
    pub fn next_join(&mut self) -> (usize, usize, f64) {
        if self.links.is_empty() {
            self.push(self.first_of(self.active.iter().copied()));
        }
        loop {
            let last = self.links.len() - 1;
            self.read(last);
            let row = &self.links[last].row;
            let height = least(row);
            if last > 0 && row[self.place(self.links[last - 1].slot)] == height {
                self.read(last - 1);
                let (low, high) = self.merge_last_two();
                return (low, high, height);
            }
            let tied = row.iter().zip(&self.active).filter(|&(&distance, _)| distance == height);
            self.push(self.first_of(tied.map(|(_, &slot)| slot)));
        }
    }

    fn place(&self, slot: usize) -> usize {
        self.active.partition_point(|&other| other < slot)
    }

    fn first_of(&self, slots: impl Iterator<Item = usize>) -> usize {
        slots.min_by_key(|&slot| self.last_items[slot]).expect("the distances are finite")
    }

    fn push(&mut self, slot: usize) {
        if let Some(deep) = self.links.len().checked_sub(KEPT_ROWS) {
            self.links[deep].row = Vec::new();
        }
        self.links.push(Link { slot, row: Vec::new() });
    }

    fn read(&mut self, link: usize) {
        let (own, count, condensed) = (self.links[link].slot, self.sizes.len(), &self.condensed[..]);
        let (before, after) = self.active.split_at(self.place(own));
        let row = &mut self.links[link].row;
        if row.is_empty() {
            row.reserve_exact(self.active.len());
            row.extend(before.iter().map(|&other| condensed[pair_index(count, other, own)]));
            row.push(f64::INFINITY);
            row.extend(after[1..].iter().map(|&other| condensed[pair_index(count, own, other)]));
        }
    }

    fn merge_last_two(&mut self) -> (usize, usize) {
        let mut pair = self.links.split_off(self.links.len() - 2);
        if pair[0].slot > pair[1].slot {
            pair.swap(0, 1);
        }
        let (low, high, count) = (pair[0].slot, pair[1].slot, self.sizes.len());
        let (kept, gone, sizes) = (self.place(low), self.place(high), [self.sizes[low], self.sizes[high]]);
        let mean =
            |to_low: f64, to_high: f64| (sizes[0] * to_low + sizes[1] * to_high) / (sizes[0] + sizes[1]);
        let merged: Vec<f64> = pair[0].row.iter().zip(&pair[1].row).map(|(&a, &b)| mean(a, b)).collect();
        let condensed = &mut self.condensed[..];
        for (&other, &distance) in self.active[..kept].iter().zip(&merged) {
            condensed[pair_index(count, other, low)] = distance;
        }
        for (&other, &distance) in self.active[kept + 1..].iter().zip(&merged[kept + 1..]) {
            condensed[pair_index(count, low, other)] = distance;
        }
        for Link { row, .. } in self.links.iter_mut().rev().take_while(|link| !link.row.is_empty()) {
            row[kept] = mean(row[kept], row[gone]);
            row.remove(gone);
        }
        self.active.remove(gone);
        self.sizes[low] += sizes[1];
        self.last_items[low] = self.last_items[low].max(self.last_items[high]);
        (low, high)
    }
}

fn least(values: &[f64]) -> f64 {
    let (groups, rest) = values.as_chunks::<2>().0.as_chunks::<4>();
    let mut lanes = [f64x2::splat(f64::INFINITY); 4];
    for group in groups {
        (0..4).for_each(|lane| lanes[lane] = lanes[lane].fast_min(f64x2::from(group[lane])));
    }
    let lanes = lanes.map(f64x2::to_array);
    lanes.iter().chain(rest).flatten().chain(values.last()).copied().fold(f64::INFINITY, f64::min)
}
