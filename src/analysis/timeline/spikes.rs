//! Distances between consecutive snapshots that are far above those around them.
//!
//! Each is judged by the others alone. The constants are set by the calibration in `tests/compare/timeline.rs`.

use crate::method::SAME_WITHIN;
use crate::stats::{mean, median, sorted};
use std::ops::Range;

/// How many steps to each side give the usual level, and how many are beside a jump.
const AROUND: usize = 16;
const BESIDE: usize = 3;

pub struct Steps {
    /// Those that can be judged have a distance.
    pub distances: Vec<Option<f64>>,
    /// The median distance between any two snapshots. Beside a long drift, a small jump is none.
    pub typical: f64,
}

impl Steps {
    fn others(&self, own: Range<usize>, reach: usize) -> Vec<f64> {
        let near = own.start.saturating_sub(reach)..self.distances.len().min(own.end + reach);
        sorted(near.filter(|step| !own.contains(step)).filter_map(|step| self.distances[step]).collect())
    }

    fn notable(&self, step: usize) -> Option<f64> {
        self.distances.get(step).copied()?.filter(|&distance| distance > self.typical / 2.0 + SAME_WITHIN)
    }

    /// One step that is glaring by itself.
    pub fn is_jump(&self, step: usize) -> bool {
        let Some(distance) = self.notable(step) else { return false };
        let (around, beside) = (self.others(step..step + 1, AROUND), self.others(step..step + 1, BESIDE));
        // Growth is fastest at first, and at an end there is no other side to show that.
        let times = if step == 0 || step + 1 == self.distances.len() { 2.75 } else { 2.0 };
        around.len() >= 2
            && median(&around).is_some_and(|usual| distance > 2.5 * usual)
            && beside.last().is_none_or(|largest| distance > times * largest)
    }

    /// Whether the series leaves its course for this snapshot alone. `past` is the distance from the snapshot
    /// before to the one after. Two large steps and a return are more evidence than one step, so they need less height.
    pub fn is_odd(&self, snapshot: usize, past: impl Fn() -> Option<f64>) -> bool {
        let judged = || {
            let lesser = self.notable(snapshot.checked_sub(1)?)?.min(self.notable(snapshot)?);
            let others =
                Some(self.others(snapshot - 1..snapshot + 1, AROUND)).filter(|others| others.len() >= 2)?;
            let usual = median(&others)?;
            let spread = mean(others.iter().map(|other| (other - usual).abs()))?;
            // A longer series has more chances, and an eighth of the others may be spikes themselves.
            let chance = usual + 2.0 * libm::log(self.distances.len() as f64 + 1.0).sqrt() * spread;
            let bar = chance.max(1.35 * usual).max(others[others.len() - 1 - others.len() / 8]);
            Some(lesser > bar && past()? < lesser.midpoint(usual))
        };
        judged() == Some(true)
    }
}
