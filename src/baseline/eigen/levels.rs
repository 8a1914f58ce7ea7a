//! From Ritz values to eigenvalues and their multiplicities.
//!
//! Lanczos without reorthogonalisation finds an eigenvalue again and again. Such ghosts are told from
//! true repeats by the starting vectors (after Cullum and Willoughby): across all Ritz vectors of one
//! value, their inner products with the `B` starting vectors span as many dimensions as the eigenvalue
//! has eigenvectors, up to `B`. A ghost adds none.

use super::filter::Filter;
use super::lanczos::Ritz;
use crate::order::Order;
use crate::stats::lanes::dot;

/// Ritz values this close count as one.
const SAME: f64 = 1e-7;
/// A random unit vector has a squared inner product of about 1/n with any other. Below this share of
/// that, it is rounding noise.
const NOISE: f64 = 1e-10;

#[derive(Clone, Copy)]
pub struct Estimate {
    /// Never above the eigenvalue of the same rank.
    pub value: f64,
    pub error: f64,
}

/// The largest `count`, or as many as there are so far.
pub fn estimates(ritz: &[Ritz], filter: Filter, nodes: usize, count: usize) -> Vec<Estimate> {
    let inverted: Vec<(f64, f64)> = ritz.iter().map_while(|ritz| filter.invert(ritz.value)).collect();
    // For each distinct eigenvalue, the best of its Ritz values: as many as it has eigenvectors.
    let mut levels: Vec<Vec<usize>> = Vec::new();
    let mut first = 0;
    while first < inverted.len() && levels.len() <= count {
        let floor = inverted[first].0 - SAME * (1.0 + inverted[0].0 / 1000.0);
        let end = inverted.partition_point(|&(value, _)| value >= floor).max(first + 1);
        let mut members: Vec<usize> = (first..end).collect();
        members.order_by(|&a, &b| ritz[a].residual.total_cmp(&ritz[b].residual));
        members.truncate(rank(&ritz[first..end], NOISE / nodes as f64));
        members.sort_unstable();
        levels.extend((!members.is_empty()).then_some(members));
        first = end;
    }

    let mut estimates = Vec::new();
    for (level, members) in levels.iter().enumerate() {
        for &member in members {
            let (Ritz { value: own, residual, .. }, (value, slope)) = (&ritz[member], inverted[member]);
            let gap_to = |other: usize| levels.get(other).map(|members| (ritz[members[0]].value - own).abs());
            let gap = gap_to(level + 1).unwrap_or(0.0).min(gap_to(level.wrapping_sub(1)).unwrap_or(f64::MAX));
            estimates.push(Estimate { value, error: slope * residual.min(residual * residual / gap) });
        }
    }
    estimates.truncate(count);
    estimates
}

/// By Gram-Schmidt, the longest vector first.
fn rank(members: &[Ritz], least_square: f64) -> usize {
    let mut vectors: Vec<Vec<f64>> = members.iter().map(|member| member.start.clone()).collect();
    let mut rank = 0;
    while let Some(longest) = vectors.iter().max_by(|a, b| dot(a, a).total_cmp(&dot(b, b))).cloned()
        && let square = dot(&longest, &longest)
        && square > least_square
    {
        rank += 1;
        for vector in &mut vectors {
            let share = dot(vector, &longest) / square;
            vector.iter_mut().zip(&longest).for_each(|(x, along)| *x -= share * along);
        }
    }
    rank
}
