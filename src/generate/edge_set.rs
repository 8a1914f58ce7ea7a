//! A set of edges that is emptied as fast as it is filled, and can be read ahead. A general hash set fills up with
//! the marks of removed entries, and shows no way to the cache line of a key.

use crate::graph::Node;

/// No edge, since it would be a loop.
const FREE: u64 = 0;

/// Linear probing, in a table that is at most a quarter full.
pub struct EdgeSet(Vec<u64>);

#[inline(always)]
fn key([low, high]: [Node; 2]) -> u64 {
    u64::from(low) << 32 | u64::from(high)
}

impl EdgeSet {
    /// It has room for as many edges as it starts with.
    pub fn new(edges: &[[Node; 2]]) -> Self {
        let mut set = Self(vec![FREE; 4 * edges.len() + 2]);
        for &edge in edges {
            set.insert(edge);
        }
        set
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32;
        ((hash * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.0.len() { 0 } else { slot + 1 }
    }

    /// The key's slot, or the free one that it would take.
    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut slot = self.home(key);
        while self.0[slot] != key && self.0[slot] != FREE {
            slot = self.after(slot);
        }
        slot
    }

    /// Brings the edge's place into the cache, if the answer is used.
    #[inline(always)]
    pub fn touch(&self, edge: [Node; 2]) -> u64 {
        self.0[self.home(key(edge))]
    }

    #[inline(always)]
    pub fn contains(&self, edge: [Node; 2]) -> bool {
        self.0[self.find(key(edge))] != FREE
    }

    #[inline(always)]
    pub fn insert(&mut self, edge: [Node; 2]) {
        let slot = self.find(key(edge));
        self.0[slot] = key(edge);
    }

    /// The keys behind it are placed again, so that none is left past a gap.
    #[inline(always)]
    pub fn remove(&mut self, edge: [Node; 2]) {
        let mut slot = self.find(key(edge));
        self.0[slot] = FREE;
        while let next = self.after(slot)
            && self.0[next] != FREE
        {
            let key = std::mem::take(&mut self.0[next]);
            let place = self.find(key);
            (self.0[place], slot) = (key, next);
        }
    }
}
