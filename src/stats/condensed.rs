//! The distances among `count` items, condensed as in SciPy: the pairs (0,1), (0,2), … (1,2), …

/// Where the pair `low < high` lies.
#[inline]
pub fn pair_index(count: usize, low: usize, high: usize) -> usize {
    low * (2 * count - low - 3) / 2 + high - 1
}

/// Each item, with its distances to the later ones.
pub fn rows<T>(mut condensed: &[T], count: usize) -> impl Iterator<Item = (usize, &[T])> {
    (0..count).map(move |item| (item, condensed.split_off(..count - item - 1).unwrap_or_default()))
}

/// Each pair of these items, in that order.
pub fn pairs(items: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..items.len()).flat_map(move |a| items[a + 1..].iter().map(move |&b| [items[a], b]))
}
