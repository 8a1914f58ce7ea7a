//! The two largest eigenvalues of any symmetric operator, with their vectors.

use super::band::Band;
use crate::generate::Random;
use crate::stats::lanes::dot;

const MOST_VECTORS: usize = 120;

/// Block Lanczos with full reorthogonalisation. `apply` multiplies two interleaved vectors at once.
/// There are fewer than two pairs only if `size` is less. `tolerance` is the largest residual that counts as
/// converged, as a share of the largest eigenvalue.
pub fn leading_two(
    size: usize,
    tolerance: f64,
    apply: impl Fn(&[[f64; 2]]) -> Vec<[f64; 2]>,
) -> Vec<(f64, Vec<f64>)> {
    let mut random = Random::new(0);
    let mut fresh: Vec<Vec<f64>> = (0..2).map(|_| (0..size).map(|_| random.unit() - 0.5).collect()).collect();
    let (mut basis, mut images): (Vec<Vec<f64>>, Vec<Vec<f64>>) = Default::default();
    // Each basis vector's products with the images up to its own.
    let mut products: Vec<Vec<f64>> = Vec::new();
    let mut pairs = Vec::new();
    while basis.len() < MOST_VECTORS {
        let known = basis.len();
        fresh.into_iter().for_each(|vector| extend(&mut basis, vector));
        let (Some(first), Some(last)) = (basis.get(known), basis.last()) else { break };
        let both = apply(&first.iter().zip(last).map(|(&a, &b)| [a, b]).collect::<Vec<_>>());
        fresh = (0..basis.len() - known).map(|lane| both.iter().map(|cell| cell[lane]).collect()).collect();
        images.extend(fresh.iter().cloned());
        products.extend(
            (known..basis.len()).map(|row| images[..=row].iter().map(|x| dot(&basis[row], x)).collect()),
        );

        let mut projection = Band::new(2);
        for column in 0..basis.len() {
            projection.push(|below| products.get(column + below).map_or(0.0, |row| row[column]));
        }
        let solved = projection.solve(&(0..basis.len()).collect::<Vec<_>>());
        let mut is_settled = true;
        pairs.clear();
        for pair in solved.iter().take(2) {
            let (vector, image) = (combine(&basis, &pair.entries), combine(&images, &pair.entries));
            let residual: f64 = vector.iter().zip(image).map(|(x, y)| (y - pair.value * x).powi(2)).sum();
            is_settled &= residual.sqrt() <= tolerance * solved[0].value.abs();
            pairs.push((pair.value, vector));
        }
        if is_settled {
            break;
        }
    }
    pairs
}

/// Extends the basis by the part of the vector that is orthogonal to it, unless that is zero.
fn extend(basis: &mut Vec<Vec<f64>>, mut vector: Vec<f64>) {
    let before = dot(&vector, &vector).sqrt();
    for known in basis.iter().chain(basis.iter()) {
        let along = dot(known, &vector);
        vector.iter_mut().zip(known).for_each(|(x, known)| *x -= along * known);
    }
    let length = dot(&vector, &vector).sqrt();
    if length > 1e-12 * before {
        basis.push(vector.iter().map(|x| x / length).collect());
    }
}

fn combine(vectors: &[Vec<f64>], weights: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; vectors[0].len()];
    for (vector, weight) in vectors.iter().zip(weights) {
        sum.iter_mut().zip(vector).for_each(|(sum, x)| *sum += weight * x);
    }
    sum
}
