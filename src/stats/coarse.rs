//! Dot products of many rows with a shuffled column, in 16 bits, where one instruction does eight products.
//!
//! Each vector is scaled to the same length, so by Cauchy–Schwarz no sum overflows. Among 1,000 items, a product is
//! off by about 0.00001 of the product of the lengths.

use super::lanes::long_dot;
use wide::{f32x4, i16x8, i32x4};

/// So many shuffles are taken at once.
pub const LANES: usize = 8;
const LENGTH: f64 = 32_000.0;

/// A number for each shuffle.
pub type Lanes = [f32x4; 2];
/// Two entries of a vector.
pub type Two = i32;

/// Appends the vector at unit length, and returns the length that it had.
pub fn pack(values: &[f64], packed: &mut Vec<Two>) -> f64 {
    let length = long_dot(values, values).sqrt();
    let scale = LENGTH / length;
    let two = |two: &[f64]| {
        bytemuck::cast::<_, Two>([0, 1].map(|at| two.get(at).map_or(0, |&value| whole(value * scale))))
    };
    packed.extend(values.chunks(2).map(two));
    length
}

#[inline]
fn whole(value: f64) -> i16 {
    (value + 0.5f64.copysign(value)) as i16
}

/// A column of unit length in each of some orders. The entry of item `i` goes to the place `order[i]`.
pub struct Shuffled(Vec<[i16x8; 2]>);

impl Shuffled {
    pub fn new(column: &[f64], orders: &[Vec<usize>]) -> Self {
        let mut all = vec![[i16x8::ZERO; 2]; column.len().div_ceil(2)];
        let entries: &mut [[[i16; 2]; LANES]] = bytemuck::cast_slice_mut(&mut all);
        for (item, value) in column.iter().map(|&value| whole(value * LENGTH)).enumerate() {
            for (lane, order) in orders.iter().enumerate() {
                entries[order[item] / 2][lane][order[item] % 2] = value;
            }
        }
        Self(all)
    }

    /// Its entries in one place.
    #[inline]
    pub fn at(&self, place: usize) -> Lanes {
        let pick = bytemuck::cast(i32x4::splat(1 << (16 * (place % 2))));
        self.0[place / 2].map(|twos| twos.dot(pick).round_float() * (1.0 / LENGTH) as f32)
    }

    /// Its products with four packed rows of one length, which are its last entries if they are shorter.
    #[inline]
    pub fn times(&self, [a, b, c, d]: [&[Two]; 4]) -> [Lanes; 4] {
        let own = &self.0[self.0.len() - a.len()..];
        let (b, c, d, mut sums) = (&b[..a.len()], &c[..a.len()], &d[..a.len()], [[i32x4::ZERO; 2]; 4]);
        for (at, &[low, high]) in own.iter().enumerate() {
            let add = |sums: &mut [i32x4; 2], two: Two| {
                let two = bytemuck::cast(i32x4::splat(two));
                *sums = [sums[0] + low.dot(two), sums[1] + high.dot(two)];
            };
            add(&mut sums[0], a[at]);
            add(&mut sums[1], b[at]);
            add(&mut sums[2], c[at]);
            add(&mut sums[3], d[at]);
        }
        let real = |sum: i32x4| sum.round_float() * (1.0 / (LENGTH * LENGTH)) as f32;
        let both = |[low, high]: [i32x4; 2]| [real(low), real(high)];
        [both(sums[0]), both(sums[1]), both(sums[2]), both(sums[3])]
    }
}
