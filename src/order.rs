//! A stable sort for lists that are short, or seldom sorted.
//!
//! The standard sort is compiled anew for each comparison, at 2 kB of the page's download each. These share one copy.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<Key: Ord>(&mut self, key: impl Fn(&T) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

/// For each place in turn, where the item that belongs there lies once the earlier swaps are made.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sorted: Vec<usize> = (0..count).collect();
    let (mut place_of, mut item_at) = (sorted.clone(), sorted.clone());
    sorted.sort_by(|&a, &b| compare(a, b));
    for (place, wanted) in sorted.iter_mut().enumerate() {
        let (from, displaced) = (place_of[*wanted], item_at[place]);
        (place_of[displaced], item_at[from], *wanted) = (from, displaced, from);
    }
    sorted
}
