//! How much of the variance among items a term explains after some covariates, and how often shuffles do as well.
//!
//! The items are known by M = −½ D² (McArdle and Anderson 2001). What the covariates leave of it is shuffled
//! (Freedman and Lane 1983). Every shuffle is first judged coarsely, and exactly only if it comes near the given order.

use super::coarse::{self, LANES, Shuffled, Two};
use super::lanes::{long_dot, sum_at};
use super::linear::Space;
use super::tails::share_reaching;
use crate::work::{self, Progress};
use wide::f32x4;

/// A statistic may differ this much by the order of its sum alone.
const ROUNDING: f64 = 1e-10;
/// A coarse statistic is exact enough if it is this far from the given order's, as a share of that or of chance's.
const CLEAR: f64 = 0.005;

pub struct Model {
    /// The covariates.
    pub reduced: Space,
    /// Those and the term.
    pub full: Space,
}

/// Sums of squares.
pub struct Partition {
    pub total: f64,
    pub term: f64,
    pub residual: f64,
    pub p: f64,
}

fn trace(square: &[f64]) -> f64 {
    square.iter().step_by(square.len().isqrt() + 1).sum()
}

fn total(square: &[f64]) -> f64 {
    let ones = vec![1.0; square.len().isqrt()];
    trace(square) - square.chunks(ones.len()).map(|row| long_dot(row, &ones)).sum::<f64>() / ones.len() as f64
}

/// The share of the variance that lies along these centred, orthonormal columns.
pub fn share_along(square: &[f64], columns: &[Vec<f64>]) -> f64 {
    let order = Vec::from_iter(0..square.len().isqrt());
    columns.iter().fold(0.0, |sum, column| sum + form(square, column, &order)) / total(square)
}

impl Model {
    pub fn freedom(&self) -> usize {
        self.full.rank().saturating_sub(self.reduced.rank())
    }

    pub fn partition(&self, mut square: Vec<f64>, orders: &[Vec<usize>], progress: Progress) -> Partition {
        let count = orders[0].len();
        let total = total(&square);
        self.reduced.remove_from_square(&mut square);
        let (left, triangle) = (trace(&square), Triangle::new(&square, count));
        // Mostly the full basis starts with the reduced one.
        let is_nested = self.full.basis.starts_with(&self.reduced.basis);
        let columns: Vec<&Vec<f64>> =
            self.full.basis.iter().chain(self.reduced.basis.iter().filter(|_| !is_nested)).collect();
        let share = |order: &[usize], forms: &[f64]| {
            let reduced =
                &forms[if is_nested { 0 } else { self.full.basis.len() }..][..self.reduced.basis.len()];
            let reduced = of_classes(&square, &self.reduced, order) + reduced.iter().sum::<f64>();
            let full =
                of_classes(&square, &self.full, order) + forms[..self.full.basis.len()].iter().sum::<f64>();
            (full - reduced) / (left - reduced)
        };
        let exactly = |order: &[usize]| {
            share(order, &Vec::from_iter(columns.iter().map(|column| form(&square, column, order))))
        };
        let observed = exactly(&orders[0]);
        let doubt = CLEAR * observed.abs().max(self.freedom() as f64 / count as f64);
        // In any order, k covariates take at most √k ‖M‖ of what is left. So most shuffles are seen to fall short without them.
        let least_left = left - (self.reduced.basis.len() as f64 * long_dot(&square, &square)).sqrt();
        let skippable = if is_nested && self.full.classes.len() == 1 && least_left > 0.0 {
            self.reduced.basis.len()
        } else {
            0
        };
        let tiles: Vec<&[Vec<usize>]> = orders.chunks(LANES).collect();
        let shares = work::map_with_progress(tiles.len(), progress, |tile, _| {
            let forms_of = |column: &&Vec<f64>| triangle.forms(&Shuffled::new(column, tiles[tile]));
            let (covariates, term) = columns.split_at(skippable);
            let term: Vec<_> = term.iter().map(forms_of).collect();
            let most = |lane: usize| {
                triangle.unit * term.iter().map(|forms| f64::from(forms[lane]).abs()).sum::<f64>()
                    / least_left
            };
            if skippable > 0 && (0..LANES).all(|lane| most(lane) < observed - doubt) {
                return (0..LANES).map(most).collect();
            }
            let forms: Vec<_> = covariates.iter().map(forms_of).chain(term).collect();
            let judged = |(lane, order): (usize, &Vec<usize>)| {
                let coarse = share(
                    order,
                    &Vec::from_iter(forms.iter().map(|forms| triangle.unit * f64::from(forms[lane]))),
                );
                if (coarse - observed).abs() > doubt || columns.is_empty() { coarse } else { exactly(order) }
            };
            Vec::from_iter(tiles[tile].iter().enumerate().map(judged))
        });
        let mut shares = shares.concat();
        shares[0] = observed;
        Partition {
            total,
            term: observed * left,
            residual: (1.0 - observed) * left,
            p: share_reaching(&shares, ROUNDING),
        }
    }

    /// The p-value of the same test on the squares of the [`Self::deviations`]. Unsquared, they reject too often where the
    /// items are skewed about their centroid.
    ///
    /// Those of one group share a centroid, so their mean varies 1 / (1 − leverage) times as much as that of independent
    /// values. It is shrunk by that first.
    pub fn spread_p(&self, deviations: &[f64], orders: &[Vec<usize>]) -> f64 {
        let mut values: Vec<f64> = deviations.iter().map(|deviation| deviation * deviation).collect();
        let scale = long_dot(&values, &values);
        self.reduced.remove_from(&mut values);
        let mut residuals = values.clone();
        self.full.remove_from(&mut residuals);
        for ((value, residual), own) in values.iter_mut().zip(residuals).zip(self.full.leverages()) {
            *value = residual + (*value - residual) * (1.0 - own).max(0.0).sqrt();
        }
        self.reduced.remove_from(&mut values);
        let left = long_dot(&values, &values);
        let share = |order: &Vec<usize>| {
            let shuffled: Vec<f64> = order.iter().map(|&item| values[item]).collect();
            let reduced = self.reduced.fitted_squares(&shuffled);
            (self.full.fitted_squares(&shuffled) - reduced) / (left - reduced)
        };
        if left > 1e-18 * scale {
            share_reaching(&Vec::from_iter(orders.iter().map(share)), ROUNDING)
        } else {
            1.0
        }
    }

    /// Each item's distance from its fitted place, such as its group's centroid. It is scaled up as far as the item
    /// pulls that place towards itself, which would make a small group seem tight.
    pub fn deviations(&self, mut square: Vec<f64>) -> Vec<f64> {
        self.full.remove_from_square(&mut square);
        let squares = square.iter().step_by(square.len().isqrt() + 1);
        squares
            .zip(self.full.leverages())
            .map(|(square, own)| (square.max(0.0) / (1.0 - own).max(1e-9)).sqrt())
            .collect()
    }
}

/// What a space's classes explain. The intercept explains nothing of residuals.
fn of_classes(square: &[f64], space: &Space, order: &[usize]) -> f64 {
    let of_class = |items: &Vec<usize>| {
        let places: Vec<usize> = items.iter().map(|&item| order[item]).collect();
        let of_row = |(before, &place): (usize, &usize)| {
            let row = &square[place * order.len()..][..order.len()];
            row[place] + 2.0 * sum_at(row, &places[..before])
        };
        places.iter().enumerate().map(of_row).sum::<f64>() / items.len() as f64
    };
    if space.classes.len() > 1 { space.classes.iter().map(of_class).sum() } else { 0.0 }
}

/// xᵀ M x, for x the column in this order.
fn form(square: &[f64], column: &[f64], order: &[usize]) -> f64 {
    let mut x = vec![0.0; order.len()];
    order.iter().zip(column).for_each(|(&place, &value)| x[place] = value);
    let of_row = |(at, row): (usize, &[f64])| x[at] * (row[at] * x[at] + 2.0 * long_dot(&row[..at], &x));
    square.chunks(order.len()).enumerate().map(of_row).sum()
}

/// The upper half of a symmetric matrix, packed four rows at a time from their first diagonal entry on.
struct Triangle {
    fours: Vec<Vec<Two>>,
    /// Of each row, in `unit`s.
    lengths: Vec<f32>,
    unit: f64,
}

impl Triangle {
    fn new(square: &[f64], count: usize) -> Self {
        let unit =
            square.iter().step_by(count + 1).fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let (mut fours, mut lengths) = (Vec::new(), Vec::new());
        for first in (0..count).step_by(4) {
            let mut packed = Vec::new();
            for row in first..first + 4 {
                let mut half = vec![0.0; count - first];
                if row < count {
                    half[row - first..].copy_from_slice(&square[row * count..][row..count]);
                    half[row - first] /= 2.0;
                }
                lengths.push((2.0 * coarse::pack(&half, &mut packed) / unit) as f32);
            }
            fours.push(packed);
        }
        lengths.truncate(count);
        Self { fours, lengths, unit }
    }

    /// Not inlined: a browser optimises a wasm function only between two calls of it.
    #[inline(never)]
    fn forms(&self, column: &Shuffled) -> [f32; LANES] {
        let mut sums = [f32x4::ZERO; 2];
        for ((first, rows), lengths) in (0..).step_by(4).zip(&self.fours).zip(self.lengths.chunks(4)) {
            let row = |row: usize| &rows[row * (rows.len() / 4)..][..rows.len() / 4];
            for ((place, products), &length) in
                (first..).zip(column.times([row(0), row(1), row(2), row(3)])).zip(lengths)
            {
                let own = column.at(place);
                (0..2).for_each(|half| sums[half] += products[half] * own[half] * length);
            }
        }
        bytemuck::cast(sums)
    }
}
