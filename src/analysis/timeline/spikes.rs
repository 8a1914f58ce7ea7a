//! Jumps between two snapshots, and single snapshots, that stand out from those around them.
//!
//! Each is judged by the others alone. The constants are set by the calibration in `tests/compare/timeline.rs`.

use crate::method::SAME_WITHIN;
use crate::stats::{mean, median, range};
use crate::work;

/// How many snapshots on each side are beside one, and how many give the usual level.
const BESIDE: usize = 4;
const AROUND: usize = 50;

pub struct Spikes {
    /// From each snapshot to the next few.
    ahead: Vec<[Option<f64>; BESIDE]>,
    steps: Vec<Option<f64>>,
    /// Each snapshot's median distance to those beside it, on the nearer side: a lasting change has a near one.
    aloofness: Vec<Option<f64>>,
    /// Beside a long drift, a smaller distance is no spike.
    least: f64,
}

/// The values within `reach` of a place, without its own.
fn others(values: &[Option<f64>], own: usize, reach: usize) -> Vec<f64> {
    let near = own.saturating_sub(reach)..values.len().min(own + reach + 1);
    near.filter(|&place| place != own).filter_map(|place| values[place]).collect()
}

impl Spikes {
    /// `gaps` has the time from each snapshot to the next, and `typical` is the median distance between any two snapshots.
    pub fn new(gaps: &[f64], typical: f64, distance: &(dyn Fn(usize, usize) -> Option<f64> + Sync)) -> Self {
        let count = gaps.len() + 1;
        let ahead: Vec<[Option<f64>; BESIDE]> =
            work::map(count, |from| std::array::from_fn(|gap| distance(from, from + gap + 1)));
        let aloofness = |snapshot: usize| {
            let before = (0..BESIDE.min(snapshot)).filter_map(|gap| ahead[snapshot - gap - 1][gap]).collect();
            let sides: [Vec<f64>; 2] = [before, ahead[snapshot].into_iter().flatten().collect()];
            sides.iter().filter_map(|side| median(side)).reduce(f64::min)
        };
        // Over a longer time than usual, a drift goes farther. Between two of one time, there is no step.
        let usual = median(&Vec::from_iter(gaps.iter().copied().filter(|&gap| gap > 0.0))).unwrap_or(1.0);
        let steps = ahead
            .iter()
            .zip(gaps)
            .map(|(ahead, gap)| Some(ahead[0].filter(|_| *gap > 0.0)? / (gap / usual).max(1.0)))
            .collect();
        Self {
            steps,
            aloofness: (0..count).map(aloofness).collect(),
            ahead,
            least: typical / 2.0 + SAME_WITHIN,
        }
    }

    /// Whether the step from this snapshot to the next is glaring by itself.
    pub fn is_jump(&self, step: usize) -> bool {
        let (around, beside) = (others(&self.steps, step, AROUND), others(&self.steps, step, BESIDE - 1));
        let Some(usual) = median(&around).filter(|_| around.len() >= 2) else { return false };
        // Growth is fastest at first, and at an end there is no other side to show that.
        let times = if step == 0 || step + 1 == self.steps.len() { 2.75 } else { 2.0 };
        self.steps[step] > Some(self.least.max(2.5 * usual).max(times * range(beside)[1]))
    }

    /// Whether the series leaves its course for this snapshot alone.
    pub fn is_odd(&self, snapshot: usize) -> bool {
        let judged = || {
            let [into, past, ..] = self.ahead[snapshot.checked_sub(1)?];
            let lesser = into?.min(self.ahead[snapshot][0]?);
            let around =
                Some(others(&self.aloofness, snapshot, AROUND)).filter(|around| around.len() >= 4)?;
            let usual = median(&around)?;
            // Graphs with hubs give a long tail. Were it exponential, this would be its scale.
            let excess = 2.0 * mean(around.iter().map(|other| (other - usual).max(0.0)))?;
            let chance = usual + excess * (libm::log(self.ahead.len() as f64) + 2.5).max(6.0);
            // The upper limit keeps several spikes from hiding each other.
            let bar = chance.clamp(1.45 * usual, 8.0 * usual);
            let is_far = self.aloofness[snapshot]? > bar && lesser > self.least.max(usual.midpoint(bar));
            Some(is_far && past? < lesser.midpoint(usual))
        };
        judged() == Some(true)
    }
}
