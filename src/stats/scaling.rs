//! Items as points in a plane, by classical scaling: the two leading eigenvectors of −½ J D² J.

use super::condensed::rows;
use crate::baseline::eigen::leading_two;
use serde::Serialize;
use wide::f64x2;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Plane {
    pub points: Vec<[f64; 2]>,
    /// Each axis's share of the total variance, which is the sum of squared distances over n.
    pub shares: [f64; 2],
}

pub fn classical_scaling(condensed: &[f64], count: usize, tolerance: f64) -> Plane {
    let total = condensed.iter().map(|distance| distance * distance).sum::<f64>() / count.max(1) as f64;
    let (mut points, mut variances) = (vec![[0.0; 2]; count], [0.0; 2]);
    let apply = |input: &[[f64; 2]]| centred(&times_squares(condensed, &centred(input, 1.0)), -0.5);
    for (axis, (variance, vector)) in leading_two(count, tolerance, apply).into_iter().enumerate() {
        if total > 0.0 && variance > 1e-12 * total {
            // An eigenvector has no sign of its own. Its farthest point goes on the positive side.
            let farthest =
                vector.iter().fold(0.0, |most: f64, &x| if x.abs() > most.abs() + 1e-9 { x } else { most });
            points
                .iter_mut()
                .zip(vector)
                .for_each(|(point, x)| point[axis] = x * variance.sqrt().copysign(farthest));
            variances[axis] = variance;
        }
    }
    // A distance that is not Euclidean has negative eigenvalues, which can leave the total below these two.
    let total = total.max(variances[0] + variances[1]).max(f64::MIN_POSITIVE);
    Plane { points, shares: variances.map(|variance| variance / total) }
}

fn centred(points: &[[f64; 2]], scale: f64) -> Vec<[f64; 2]> {
    let mean = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    points.iter().map(|point| [0, 1].map(|axis| (point[axis] - mean[axis]) * scale)).collect()
}

fn times_squares(condensed: &[f64], input: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let input: Vec<f64x2> = input.iter().map(|&point| point.into()).collect();
    let mut output = vec![f64x2::ZERO; input.len()];
    rows(condensed, input.len()).for_each(|(item, row)| add_row(row, &input[item..], &mut output[item..]));
    output.into_iter().map(f64x2::to_array).collect()
}

/// The first item's row of the triangle, and its mirror image.
/// Not inlined: a browser optimises a wasm function only between two calls of it.
#[inline(never)]
fn add_row(row: &[f64], input: &[f64x2], output: &mut [f64x2]) {
    let (own, mut sum) = (input[0], output[0]);
    for ((distance, &other), output) in row.iter().zip(&input[1..]).zip(&mut output[1..]) {
        let square = f64x2::splat(distance * distance);
        sum += square * other;
        *output += square * own;
    }
    output[0] = sum;
}
