//! p-values: from a distribution's tail or from shuffles, and corrected for their number.

use super::mean;
use crate::order::Order;

/// The chance of a χ² at least this large: Q(freedom / 2, value / 2), by its series or its continued fraction.
pub fn chi_squared(value: f64, freedom: f64) -> f64 {
    let (a, x) = (freedom / 2.0, value / 2.0);
    if x <= 0.0 {
        return 1.0;
    }
    let front = libm::exp(a * libm::log(x) - x - libm::lgamma(a));
    if x < a + 1.0 {
        let (mut term, mut sum, mut divisor) = (1.0 / a, 0.0, a);
        while term > 1e-16 * sum {
            (sum, divisor) = (sum + term, divisor + 1.0);
            term *= x / divisor;
        }
        return 1.0 - front * sum;
    }
    // Lentz's method.
    let (mut b, mut c) = (x + 1.0 - a, f64::INFINITY);
    let (mut d, mut fraction) = (1.0 / b, 1.0 / b);
    for step in (1..1000).map(f64::from) {
        b += 2.0;
        (c, d) = (b + step * (a - step) / c, 1.0 / (b + step * (a - step) * d));
        fraction *= c * d;
        if (c * d - 1.0).abs() < 1e-14 {
            break;
        }
    }
    front * fraction
}

/// The share of the statistics that reach the first, or miss it by no more than `noise` of it.
pub fn share_reaching(statistics: &[f64], noise: f64) -> f64 {
    let bar = statistics[0] - noise * statistics[0].abs() - 1e-14;
    statistics.iter().filter(|&&statistic| statistic >= bar).count().max(1) as f64 / statistics.len() as f64
}

/// The same, but past all of the shuffles it is the tail of a gamma distribution with their mean, variance and
/// skewness (Winkler et al. 2016). Otherwise no p could survive a correction for hundreds of tests.
pub fn with_fitted_tail(statistics: &[f64], noise: f64) -> f64 {
    let (p, shuffled) = (share_reaching(statistics, noise), &statistics[1..]);
    let middle = mean(shuffled.iter().copied()).unwrap_or(0.0);
    let moment = |power| mean(shuffled.iter().map(|value| (value - middle).powi(power))).unwrap_or(0.0);
    let sd = moment(2).sqrt();
    if p * statistics.len() as f64 > 1.5 || sd <= noise * middle {
        return p;
    }
    let freedom = 8.0 / (moment(3) / sd.powi(3)).max(0.1).powi(2);
    p.min(chi_squared(freedom + (statistics[0] - middle) / sd * (2.0 * freedom).sqrt(), freedom))
}

fn ascending(p: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..p.len());
    order.order_by(|&a, &b| p[a].total_cmp(&p[b]));
    order
}

/// Holm's correction, which bounds the chance of any false claim.
pub fn holm(p: &[f64]) -> Vec<f64> {
    let (mut corrected, mut most) = (p.to_vec(), 0.0f64);
    for (place, test) in ascending(p).into_iter().enumerate() {
        most = most.max(p[test] * (p.len() - place) as f64);
        corrected[test] = most.min(1.0);
    }
    corrected
}

/// Benjamini and Hochberg's q, which bounds the expected share of false claims.
pub fn false_discovery(p: &[f64]) -> Vec<f64> {
    let (mut corrected, mut least) = (p.to_vec(), 1.0f64);
    for (place, test) in ascending(p).into_iter().enumerate().rev() {
        least = least.min(p[test] * p.len() as f64 / (place + 1) as f64);
        corrected[test] = least;
    }
    corrected
}
