//! A column of numbers summed up in five.
//!
//! The sd is the population's, skewness is m3 / m2^1.5 and kurtosis is the excess, as in netrd.
//! Canberra turns ±1e-15 into a whole unit of distance, so rounding noise is set to exactly 0.

use crate::stats::lanes::combine;
use crate::stats::{range, sorted};
use wide::f64x2;

/// The five numbers that sum up a feature, in their order.
pub const AGGREGATORS: [&str; 5] = ["median", "mean", "sd", "skewness", "kurtosis"];

const CONSTANT_WITHIN: f64 = 1e-12;
const NOISE: f64 = 1e-9;
/// Independent running sums.
const LANES: usize = 4;

/// For a column that is not empty and has no negative value.
pub fn aggregate(column: &[f64]) -> [f64; 5] {
    let count = column.len() as f64;
    let [total] = sums(column, |x| [x]);
    let (mean, median, [least, most]) = (total / count, median(column), extremes(column));
    if most - least <= CONSTANT_WITHIN * most {
        return [median, mean.clamp(least, most), 0.0, 0.0, 0.0];
    }
    let [m2, m3, m4] = sums(column, |x| {
        let (offset, square) = (x - mean, (x - mean) * (x - mean));
        [square, square * offset, square * square]
    })
    .map(|sum| sum / count);
    let denoise = |x: f64| if x.abs() < NOISE { 0.0 } else { x };
    [median, mean, m2.sqrt(), denoise(m3 / (m2 * m2.sqrt())), denoise(m4 / (m2 * m2) - 3.0)]
}

fn extremes(column: &[f64]) -> [f64; 2] {
    let (groups, rest) = column.as_chunks::<LANES>();
    let (mut least, mut most) = ([column[0]; LANES], [column[0]; LANES]);
    for group in groups {
        (least, most) = (combine(least, group, f64x2::fast_min), combine(most, group, f64x2::fast_max));
    }
    range(least.iter().chain(&most).chain(rest).copied())
}

fn median(column: &[f64]) -> f64 {
    let ranks = [(column.len() - 1) / 2, column.len() / 2];
    let [lower, upper] = between_brackets(column, ranks).unwrap_or_else(|| select(column.to_vec(), ranks));
    (lower + upper) / 2.0
}

/// The values of two ranks that are equal or follow each other.
fn select(mut values: Vec<f64>, [first, second]: [usize; 2]) -> [f64; 2] {
    // Non-negative floats sort as their bits do, and integers compare faster.
    let (below, &mut upper, _) = bytemuck::cast_slice_mut::<_, u64>(&mut values).select_nth_unstable(second);
    [if first < second { below.iter().copied().max().unwrap_or(upper) } else { upper }, upper]
        .map(f64::from_bits)
}

/// A sample gives two values that very likely bracket the middle, and one pass keeps only what lies between
/// them (Floyd and Rivest 1975). `None` if they do not, or the column is too short for that to pay.
fn between_brackets(column: &[f64], ranks: [usize; 2]) -> Option<[f64; 2]> {
    const SAMPLE: usize = 1024;
    const MARGIN: usize = 56;
    let step = Some(column.len() as f64 / SAMPLE as f64).filter(|&step| step >= 8.0)?;
    let sample = sorted((0..SAMPLE).map(|place| column[(place as f64 * step) as usize]).collect());
    let [low, high] = [sample[SAMPLE / 2 - MARGIN], sample[SAMPLE / 2 + MARGIN]];
    // How many values are under `low`, up to it, and up to `high`.
    let (mut counts, mut inside) = ([0; 3], Vec::new());
    for block in column.chunks(SAMPLE) {
        split(block, [low, high], &mut counts, &mut inside);
    }
    let (first, end) = (counts[1], counts[1] + inside.len());
    if ranks[0] < counts[0] || ranks[1] >= counts[2] {
        return None;
    }
    let found =
        (!inside.is_empty()).then(|| select(inside, ranks.map(|rank| rank.clamp(first, end - 1) - first)));
    let value = |side: usize| match found {
        Some(found) if (first..end).contains(&ranks[side]) => found[side],
        _ if ranks[side] < first => low,
        _ => high,
    };
    Some([value(0), value(1)])
}

/// Not inlined: a browser optimises a wasm function only between two calls of it.
#[inline(never)]
fn split(block: &[f64], [low, high]: [f64; 2], counts: &mut [usize; 3], inside: &mut Vec<f64>) {
    let ([mut under, mut at_low, mut at_high], mut kept) = (*counts, inside.len());
    inside.resize(kept + block.len(), 0.0);
    for &value in block {
        under += usize::from(value < low);
        at_low += usize::from(value <= low);
        at_high += usize::from(value <= high);
        inside[kept] = value;
        kept += usize::from((low < value) & (value < high));
    }
    inside.truncate(kept);
    *counts = [under, at_low, at_high];
}

/// Summed block by block, which keeps the error small on millions of values.
#[inline(always)]
fn sums<const N: usize>(column: &[f64], terms: impl Fn(f64x2) -> [f64x2; N]) -> [f64; N] {
    let mut totals = [0.0; N];
    for block in column.chunks(1024) {
        let (groups, rest) = block.as_chunks::<LANES>();
        let mut lanes = [[f64x2::ZERO; LANES / 2]; N];
        for &[a, b, c, d] in groups {
            let (first, second) = (terms([a, b].into()), terms([c, d].into()));
            for term in 0..N {
                lanes[term] = [lanes[term][0] + first[term], lanes[term][1] + second[term]];
            }
        }
        for (term, total) in totals.iter_mut().enumerate() {
            let mut lanes: [f64; LANES] = bytemuck::cast(lanes[term]);
            rest.iter().for_each(|&x| lanes[0] += terms(f64x2::splat(x))[term].to_array()[0]);
            *total += lanes.iter().sum::<f64>();
        }
    }
    totals
}
