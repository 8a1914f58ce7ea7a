//! Arithmetic on short arrays, two entries to an instruction. The compiler leaves most of it scalar in wasm
//! unless it is spelt out, and may not reorder a sum at all.

use wide::f64x2;

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline(always)]
pub fn combine<const N: usize>(
    mut a: [f64; N],
    b: &[f64; N],
    both: impl Fn(f64x2, f64x2) -> f64x2,
) -> [f64; N] {
    for (a, &b) in a.as_chunks_mut::<2>().0.iter_mut().zip(b.as_chunks::<2>().0) {
        *a = both(f64x2::from(*a), f64x2::from(b)).to_array();
    }
    if N % 2 == 1 {
        a[N - 1] = both(f64x2::splat(a[N - 1]), f64x2::splat(b[N - 1])).to_array()[0];
    }
    a
}

#[inline(always)]
pub fn sum<const N: usize>(values: &[f64; N]) -> f64 {
    let (twos, rest) = values.as_chunks::<2>();
    let mut sum = f64x2::ZERO;
    for &two in twos {
        sum += f64x2::from(two);
    }
    sum.reduce_add() + rest.first().unwrap_or(&0.0)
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

/// As [`dot`], but summed in another order, which is several times as fast.
pub fn long_dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let mut sums = [f64x2::ZERO; 4];
    for (&a, &b) in a.iter().zip(b) {
        let (a, b): ([f64x2; 4], [f64x2; 4]) = (bytemuck::cast(a), bytemuck::cast(b));
        (0..4).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_add() + dot(a_rest, b_rest)
}

/// The sum of a row's entries in these places.
#[inline]
pub fn sum_at(row: &[f64], places: &[usize]) -> f64 {
    let (fours, rest) = places.as_chunks::<4>();
    let mut sums = [rest.iter().map(|&place| row[place]).sum(), 0.0, 0.0, 0.0];
    fours.iter().for_each(|four| (0..4).for_each(|lane| sums[lane] += row[four[lane]]));
    sums.iter().sum()
}
