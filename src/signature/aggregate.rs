//! A column of numbers summed up in five.
//!
//! The sd is the population's, skewness is m3 / m2^1.5 and kurtosis is the excess, as in netrd.
//! Canberra turns ±1e-15 into a whole unit of distance, so rounding noise is set to exactly 0.

/// The five numbers that sum up a feature, in their order.
pub const AGGREGATORS: [&str; 5] = ["median", "mean", "sd", "skewness", "kurtosis"];

const CONSTANT_WITHIN: f64 = 1e-12;
const NOISE: f64 = 1e-9;
/// Independent running sums, which the compiler turns into SIMD.
const LANES: usize = 4;

/// For a column that is not empty and has no negative value.
pub fn aggregate(column: &[f64]) -> [f64; 5] {
    let count = column.len() as f64;
    let [total] = sums(column, |x| [x]);
    let mean = total / count;
    // Non-negative floats sort as their bits do, and integers compare faster.
    let mut keys: Vec<u64> = column.iter().map(|x| x.to_bits()).collect();
    let (least, most) =
        keys.iter().fold((u64::MAX, 0), |(least, most), &key| (least.min(key), most.max(key)));
    let (least, most) = (f64::from_bits(least), f64::from_bits(most));
    let median = median(&mut keys);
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

fn median(keys: &mut [u64]) -> f64 {
    let count = keys.len();
    let (below, &mut upper, _) = keys.select_nth_unstable(count / 2);
    let lower = if count.is_multiple_of(2) { below.iter().copied().max().unwrap_or(upper) } else { upper };
    (f64::from_bits(lower) + f64::from_bits(upper)) / 2.0
}

/// Summed block by block, which keeps the error small on millions of values.
fn sums<const N: usize>(column: &[f64], terms: impl Fn(f64) -> [f64; N]) -> [f64; N] {
    let mut totals = [0.0; N];
    for block in column.chunks(1024) {
        let mut lanes = [[0.0; LANES]; N];
        let mut add =
            |lane: usize, x: f64| lanes.iter_mut().zip(terms(x)).for_each(|(sum, term)| sum[lane] += term);
        let (groups, rest) = block.as_chunks::<LANES>();
        for group in groups {
            (0..LANES).for_each(|lane| add(lane, group[lane]));
        }
        rest.iter().for_each(|&x| add(0, x));
        totals.iter_mut().zip(lanes).for_each(|(total, sum)| *total += sum.iter().sum::<f64>());
    }
    totals
}
