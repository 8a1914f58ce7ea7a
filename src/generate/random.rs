//! Seeded draws that are the same on every machine: only `u32` and `u64` are drawn, never `usize`.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(Pcg32::seed_from_u64(seed.into()))
    }

    /// From 0 up to, but not at, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// One of `0..count`. The bias is under `count / 2⁶⁴`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        let draw = self.0.next_u64();
        match u32::try_from(count).map(u64::from) {
            // The same product by halves, since wasm has no wider one.
            Ok(count) => (((draw >> 32) * count + (((draw & 0xFFFF_FFFF) * count) >> 32)) >> 32) as usize,
            Err(_) => ((u128::from(draw) * count as u128) >> 64) as usize,
        }
    }

    /// Moves a random one of `items[place..]` to `place`, and returns it: a step of a shuffle.
    #[inline]
    pub fn draw<T: Copy>(&mut self, items: &mut [T], place: usize) -> T {
        items.swap(place, place + self.below(items.len() - place));
        items[place]
    }

    pub fn shuffle<T: Copy>(&mut self, items: &mut [T]) {
        (0..items.len()).for_each(|place| _ = self.draw(items, place));
    }
}
