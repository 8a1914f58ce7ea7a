//! Arithmetic on the rows of a block, two entries to an instruction. `B` is even.
//! The compiler leaves most of this scalar in wasm unless it is spelt out.

use wide::f64x2;

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline(always)]
pub fn combine<const B: usize>(
    mut a: [f64; B],
    b: &[f64; B],
    both: impl Fn(f64x2, f64x2) -> f64x2,
) -> [f64; B] {
    for (a, &b) in a.as_chunks_mut::<2>().0.iter_mut().zip(b.as_chunks::<2>().0) {
        *a = both(f64x2::from(*a), f64x2::from(b)).to_array();
    }
    a
}

/// `sum + row × matrix`.
#[inline(always)]
pub fn add_product<const B: usize>(mut sum: [f64; B], row: &[f64; B], matrix: &[[f64; B]; B]) -> [f64; B] {
    for (&factor, matrix_row) in row.iter().zip(matrix) {
        sum = combine(sum, matrix_row, |sum, x| sum + x * factor);
    }
    sum
}

/// Adds `leftᵀ × right`.
#[inline(always)]
pub fn add_outer<const B: usize>(sums: &mut [[f64; B]], left: &[f64], right: &[f64; B]) {
    for (sum, &factor) in sums.iter_mut().zip(left) {
        *sum = combine(*sum, right, |sum, x| sum + x * factor);
    }
}
