//! Whether a series stays level, drifts, or moves in steps.
//!
//! The snapshots are fitted as in PERMANOVA: a model explains part of the trace of G = −½ J D² J.

use super::{LastingChange, TimeFit, TimeVerdict};
use crate::analysis::pairs::Pairs;
use crate::order::Order;
use crate::stats::condensed::pair_index;
use crate::stats::lanes::sum_at;
use crate::stats::{SIGNIFICANT, permutation_p, permutation_p_below};
use crate::work::{Progress, QUIET};
use std::ops::Range;

/// With fewer, the best step has p ≥ 2/35 however large it is.
pub const FEWEST_SNAPSHOTS: usize = 8;
/// A step's R² must beat the line's by this much.
const MARGIN: f64 = 0.05;
/// The level of every test after the first, since each is one more chance of a false claim.
pub const STRICT: f64 = 0.01;

/// The snapshots that are fitted, as places in a table of pairs.
pub struct Series<'a> {
    pub table: &'a Pairs,
    pub items: Vec<usize>,
    /// Of a snapshot.
    pub time: &'a dyn Fn(usize) -> f64,
    pub seed: u32,
}

/// A place before which the series is cut, and the p-value that found it.
type Split = (usize, f64);

impl Series<'_> {
    pub fn course(&self, progress: Progress) -> (TimeVerdict, Option<TimeFit>, Vec<LastingChange>) {
        let count = self.items.len();
        if count < 4 {
            return (TimeVerdict::TooShort, None, Vec::new());
        }
        let whole = self.stretch(0..count);
        let ((place, step), line) = (whole.best_step(&whole.order()), whole.line(&whole.order()));
        let p = permutation_p(count, self.seed, progress, &|order| whole.best_step(order).1);
        let first = match count {
            ..FEWEST_SNAPSHOTS => Vec::new(),
            _ if p < SIGNIFICANT => vec![(place, p)],
            _ => whole.excursion(self.seed),
        };
        let mut splits = self.steps_among(self.with_further(first.clone(), whole.total));
        if splits.is_empty() {
            // What is no step beside its neighbors can still be one in the whole.
            splits = self.steps_among(first.clone());
        }
        let level = if first.is_empty() { STRICT } else { SIGNIFICANT };
        let trend = || permutation_p_below(level, count, self.seed, QUIET, &|order| whole.line(order));
        let trend_p = (splits.is_empty() && step < line + MARGIN).then(trend).flatten();
        let verdict = match count {
            _ if !splits.is_empty() => TimeVerdict::ChangedForGood,
            _ if !first.is_empty() || trend_p.is_some() => TimeVerdict::Drift,
            ..FEWEST_SNAPSHOTS => TimeVerdict::TooShort,
            _ => TimeVerdict::NoChangeFound,
        };
        let between = |place: usize| [place - 1, place].map(|place| self.snapshot(place));
        let change = |(place, p): Split| {
            let [last_before, first_after] = between(place);
            LastingChange { last_before, first_after, p }
        };
        let to_last = |item: usize| {
            self.table.condensed[pair_index(self.table.len(), self.items[item], self.items[count - 1])]
        };
        let fit = TimeFit {
            snapshots: count,
            line,
            step,
            step_between: between(place),
            p: first.first().map_or(p, |split| split.1),
            trend_p,
            is_close: splits.len() < 2 && (step - line - MARGIN).abs() < MARGIN / 2.0,
            is_undone: (0..count - 1).min_by(|&a, &b| to_last(a).total_cmp(&to_last(b))) < Some(place),
            // Two snapshots at either end are 2 of the C(n, 2) ways to choose them.
            is_testable: place.min(count - place) > 2 || 4.0 / ((count * (count - 1)) as f64) < SIGNIFICANT,
        };
        (verdict, Some(fit), splits.into_iter().map(change).collect())
    }

    fn snapshot(&self, place: usize) -> usize {
        self.table.coverage.graphs[self.items[place]]
    }

    /// From the split before to the split of this index, where those past the ends are the ends.
    fn between(&self, splits: &[Split], before: Option<usize>, after: usize) -> Range<usize> {
        before.map_or(0, |before| splits[before].0)
            ..splits.get(after).map_or(self.items.len(), |split| split.0)
    }

    /// Binary segmentation, down to steps that explain [`MARGIN`] of the whole.
    fn with_further(&self, mut splits: Vec<Split>, total: f64) -> Vec<Split> {
        let mut next = 0;
        while !splits.is_empty() && next <= splits.len() {
            let places = self.between(&splits, next.checked_sub(1), next);
            let stretch = self.stretch(places.clone());
            let (place, share) = stretch.best_step(&stretch.order());
            let mut found = Vec::new();
            if places.len() >= FEWEST_SNAPSHOTS && stretch.total > MARGIN * total {
                let p = || stretch.p_below_strict(self.seed, &|order| stretch.best_step(order).1);
                let step = (share * stretch.total > MARGIN * total).then(p).flatten();
                found = step.map_or_else(|| stretch.excursion(self.seed), |p| vec![(place, p)]);
            }
            next += usize::from(found.is_empty());
            splits.extend(found.into_iter().map(|(place, p)| (places.start + place, p)));
            splits.order_by_key(|split| split.0);
        }
        splits
    }

    /// Drops the least step-like split until each beats the line between its neighbors.
    fn steps_among(&self, mut splits: Vec<Split>) -> Vec<Split> {
        loop {
            let margin = |split: usize| {
                let places = self.between(&splits, split.checked_sub(1), split + 1);
                let stretch = self.stretch(places.clone());
                let order = stretch.order();
                let step = stretch.steps(&order).nth(splits[split].0 - places.start - 1);
                (split, step.unwrap_or(0.0) - stretch.line(&order))
            };
            match (0..splits.len()).map(margin).min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((split, margin)) if margin < MARGIN => splits.remove(split),
                _ => return splits,
            };
        }
    }

    fn stretch(&self, places: Range<usize>) -> Stretch {
        let (items, count) = (&self.items[places.clone()], places.len() as f64);
        let square = |a: usize, b: usize| match a == b {
            true => 0.0,
            false => self.table.condensed[pair_index(self.table.len(), a.min(b), a.max(b))].powi(2),
        };
        let mut gram: Vec<f64> =
            items.iter().flat_map(|&a| items.iter().map(move |&b| square(a, b))).collect();
        let means: Vec<f64> = gram.chunks(items.len()).map(|row| row.iter().sum::<f64>() / count).collect();
        let mean = means.iter().sum::<f64>() / count;
        let total = mean * count / 2.0;
        let scale = if total > 1e-18 { -0.5 / total } else { 0.0 };
        for (row, own) in gram.chunks_mut(items.len()).zip(&means) {
            row.iter_mut().zip(&means).for_each(|(cell, other)| *cell = scale * (*cell - own - other + mean));
        }
        let times: Vec<f64> = places.map(|place| (self.time)(self.snapshot(place))).collect();
        let middle = times.iter().sum::<f64>() / count;
        Stretch { gram, total, times: times.iter().map(|time| time - middle).collect() }
    }
}

/// Consecutive snapshots. Each model takes them in an order, and gives its R².
struct Stretch {
    /// G over its trace, which is `total`.
    gram: Vec<f64>,
    total: f64,
    /// About their mean. Gaps count.
    times: Vec<f64>,
}

impl Stretch {
    fn order(&self) -> Vec<usize> {
        (0..self.times.len()).collect()
    }

    fn row(&self, item: usize) -> &[f64] {
        &self.gram[item * self.times.len()..][..self.times.len()]
    }

    fn line(&self, order: &[usize]) -> f64 {
        let mut times = vec![0.0; order.len()];
        order.iter().zip(&self.times).for_each(|(&item, &time)| times[item] = time);
        let dot = |row: &[f64]| row.iter().zip(&times).map(|(cell, time)| cell * time).sum::<f64>();
        times.iter().enumerate().map(|(item, time)| time * dot(self.row(item))).sum::<f64>() / dot(&times)
    }

    /// Nothing happens between two snapshots of one time.
    fn may_part(&self, place: usize) -> bool {
        self.times[place - 1] < self.times[place]
    }

    /// Of `size` snapshots against the rest, from the sum of G among them.
    fn parting(&self, sum: f64, size: usize) -> f64 {
        sum * self.times.len() as f64 / (size * (self.times.len() - size)) as f64
    }

    /// Of a step after the first snapshot, after the second, and so on.
    fn steps(&self, order: &[usize]) -> impl Iterator<Item = f64> {
        (1..order.len()).scan(0.0, move |sum, size| {
            let row = self.row(order[size - 1]);
            *sum += row[order[size - 1]] + 2.0 * sum_at(row, &order[..size - 1]);
            Some(if self.may_part(size) { self.parting(*sum, size) } else { 0.0 })
        })
    }

    /// With two snapshots or more on each side.
    fn best_step(&self, order: &[usize]) -> (usize, f64) {
        let inner = (1..order.len() - 1).zip(self.steps(order)).skip(1);
        inner.fold((2, 0.0), |best, step| if step.1 > best.1 { step } else { best })
    }

    /// A run of three or more in the middle, against those before and after it.
    fn best_excursion(&self, order: &[usize]) -> ([usize; 2], f64) {
        let (mut sums, mut best) = (vec![0.0; order.len()], ([0; 2], 0.0));
        for last in 2..order.len() - 2 {
            let row = self.row(order[last]);
            let mut added = -row[order[last]];
            for first in (2..=last).rev() {
                added += 2.0 * row[order[first]];
                sums[first] += added;
                let share = self.parting(sums[first], last + 1 - first);
                if share > best.1 && last >= first + 2 && self.may_part(first) && self.may_part(last + 1) {
                    best = ([first, last + 1], share);
                }
            }
        }
        best
    }

    /// A change and its reversal, which no single step would show.
    fn excursion(&self, seed: u32) -> Vec<Split> {
        let p = self.p_below_strict(seed, &|order| self.best_excursion(order).1);
        p.map_or(Vec::new(), |p| self.best_excursion(&self.order()).0.map(|place| (place, p)).into())
    }

    fn p_below_strict(&self, seed: u32, statistic: &(dyn Fn(&[usize]) -> f64 + Sync)) -> Option<f64> {
        permutation_p_below(STRICT, self.times.len(), seed, QUIET, statistic)
    }
}
