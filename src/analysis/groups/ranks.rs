//! The test of one number that every graph has: Kruskal–Wallis, or Spearman's where the column is a number.
//!
//! Covariates and strata are fitted to the ranks first (Quade 1967). With none, it is those two tests exactly.

use super::sample::{Sample, check_width};
use crate::Result;
use crate::stats::lanes::long_dot;
use crate::stats::linear::{Predictor, Space, items_of};
use crate::stats::partition::Model;
use crate::stats::rank;
use crate::stats::tails::{chi_squared, false_discovery};
use serde::Serialize;

/// How one thing differs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Difference {
    /// The place of the feature, the node or the pair of nodes.
    pub index: usize,
    /// The share of its ranks' variance that the groups explain.
    pub effect: f64,
    pub p: f64,
    /// Benjamini and Hochberg's, among those that vary.
    pub q: f64,
    /// The group in which it ranks highest. For a number, 1 if it rises with that and 0 if it falls.
    pub highest: Option<u32>,
}

impl Difference {
    /// Of something that does not vary.
    pub(super) fn none(index: usize) -> Self {
        Self { index, effect: 0.0, p: 1.0, q: 1.0, highest: None }
    }
}

/// Sets each one's q, and puts the largest effect first.
pub(super) fn corrected(mut all: Vec<Difference>) -> Vec<Difference> {
    // First, since the p-values are then nearly in order too.
    all.sort_unstable_by(|a, b| b.effect.total_cmp(&a.effect).then(a.index.cmp(&b.index)));
    let q = false_discovery(&Vec::from_iter(all.iter().map(|one| one.p)));
    all.iter_mut().zip(q).for_each(|(one, q)| one.q = q);
    all
}

pub(super) struct RankTest<'a> {
    pub sample: &'a Sample,
    pub model: Model,
    members: Vec<Vec<usize>>,
}

impl<'a> RankTest<'a> {
    pub fn new(sample: &'a Sample) -> Result<Self> {
        let ranked = |predictor: &Predictor| {
            let mut predictor = predictor.clone();
            if let Predictor::Numbers(numbers) = &mut predictor {
                rank(numbers);
            }
            predictor
        };
        let covariates: Vec<Predictor> = sample.covariates.iter().map(ranked).collect();
        check_width(covariates.iter().chain([&sample.term]).map(Predictor::width).sum())?;
        let reduced = Space::of_classes(&sample.strata).with(&covariates);
        let full = reduced.clone().with([&ranked(&sample.term)]);
        Ok(Self {
            sample,
            model: sample.checked(Model { reduced, full })?,
            members: items_of(&sample.classes),
        })
    }

    /// Of a share of what the covariates leave.
    pub fn p(&self, share: f64) -> f64 {
        chi_squared(
            share * (self.sample.items.len() - self.model.reduced.rank()) as f64,
            self.model.freedom() as f64,
        )
    }

    /// Leaves the residuals of the ranks in `values`. `None` if there are none, as where all are equal.
    pub fn judge(&self, index: usize, values: &mut [f64]) -> Option<Difference> {
        let (commonest, count) = (rank(values), values.len() as f64);
        let total = long_dot(values, values) - count * (count + 1.0).powi(2) / 4.0;
        let least_p = self.chance_of_arrangement(values, commonest);
        self.model.reduced.remove_from(values);
        let left = Some(long_dot(values, values)).filter(|&left| left > 1e-9)?;
        let columns = &self.model.full.basis[self.model.reduced.basis.len()..];
        let explained: f64 = columns.iter().map(|column| long_dot(column, values).powi(2)).sum();
        let highest = if self.sample.setting.groups.is_empty() {
            u32::from(long_dot(&columns[0], values) > 0.0)
        } else {
            let means = self
                .members
                .iter()
                .map(|items| items.iter().map(|&item| values[item]).sum::<f64>() / items.len() as f64);
            (0..).zip(means).max_by(|a, b| a.1.total_cmp(&b.1))?.0
        };
        let p = self.p(explained / left).max(least_p).max(self.sample.setting.least_p);
        Some(Difference { index, effect: explained / total, p, q: p, highest: Some(highest) })
    }

    /// The chance that a shuffle leaves every unusual value in its group. The true p is no smaller, though χ² is by
    /// far for a rare edge in a small group.
    fn chance_of_arrangement(&self, ranks: &[f64], usual: f64) -> f64 {
        let (mut chance, mut places) = (1.0, ranks.len() as f64);
        for items in &self.members {
            for (taken, _) in items.iter().filter(|&&item| ranks[item] != usual).enumerate() {
                chance *= (items.len() - taken) as f64 / places;
                places -= 1.0;
            }
        }
        chance
    }
}
