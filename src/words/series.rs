//! What a timeline allows one to say.

use super::{Wording, counted, p_phrase, percent, short, shortlist};
use crate::analysis::timeline::{FEWEST_SNAPSHOTS, LastingChange, STRICT, Snapshot, TimeVerdict, Timeline};

const MOST_NAMED: usize = 3;
/// A share of the variance.
const SLIGHT: f64 = 0.1;

impl Timeline {
    /// The lasting changes or the drift if there is one, and else the spikes; then what that rests on.
    pub fn wording(&self) -> Wording {
        let spikes = self.spikes();
        let p = self.fit.as_ref().map_or(String::new(), |fit| p_phrase(fit.p));
        let change = |change: &LastingChange| {
            format!("{} ({})", self.between([change.last_before, change.first_after]), p_phrase(change.p))
        };
        let course = match (self.verdict, &self.changes[..]) {
            (TimeVerdict::ChangedForGood, [only]) if self.fit.as_ref().is_some_and(|fit| fit.is_close) => {
                format!(
                    "It changed, but a step and a drift fit nearly equally well. The best split into before and after is {}.",
                    change(only)
                )
            }
            (TimeVerdict::ChangedForGood, [only]) if self.fit.as_ref().is_some_and(|fit| fit.is_undone) => {
                format!(
                    "It changed {}, but that may not last: the last snapshot is most like one from before.",
                    change(only)
                )
            }
            (TimeVerdict::ChangedForGood, [only]) if only.p >= STRICT => {
                format!("It seems to have changed {}.", change(only))
            }
            (TimeVerdict::ChangedForGood, [only]) => format!("It changed for good {}.", change(only)),
            (TimeVerdict::ChangedForGood, all) => {
                let changes: Vec<String> = all.iter().map(change).collect();
                format!("It changed in {} steps: {}.", all.len(), shortlist(&changes, MOST_NAMED))
            }
            (TimeVerdict::Drift, _) => match self.fit.as_ref().and_then(|fit| fit.trend_p) {
                Some(p) => format!(
                    "It drifts{} over time ({}): no single step explains clearly more than a steady trend.",
                    if self.fit.as_ref().is_some_and(|fit| fit.line < SLIGHT) { " slightly" } else { "" },
                    p_phrase(p)
                ),
                None => format!(
                    "It drifts over time ({p}), though neither in steps nor steadily in one direction."
                ),
            },
            (TimeVerdict::NoChangeFound, _) if self.fit.as_ref().is_some_and(|fit| !fit.is_testable) => {
                format!(
                    "No lasting change is found ({p}), but the best step is too near an end of so short a series ever to be significant."
                )
            }
            (TimeVerdict::NoChangeFound, _) => format!("No lasting change is found ({p})."),
            (TimeVerdict::TooShort, _) => {
                let kind = if self.snapshots.len() < FEWEST_SNAPSHOTS { "" } else { "ordinary " };
                format!(
                    "The series is too short to test for a lasting change, which takes {FEWEST_SNAPSHOTS} {kind}snapshots."
                )
            }
        };
        let (headline, other) = match (self.verdict, spikes) {
            (TimeVerdict::ChangedForGood | TimeVerdict::Drift, spikes) => (course, spikes),
            (TimeVerdict::TooShort, Some(spikes)) => (format!("{spikes} {course}"), None),
            (_, Some(spikes)) => (spikes, Some(course)),
            (_, None) => (
                course,
                (self.steps.len() > 2).then(|| "No spike is large enough to be told from chance.".into()),
            ),
        };
        let models = self.fit.as_ref().map(|fit| {
            let [line, step] = [fit.line, fit.step].map(|share| percent(share.clamp(0.0, 1.0)));
            let (among, between) = (counted(fit.snapshots, "snapshot"), self.between(fit.step_between));
            format!("Among {among}, a steady trend explains {line} of the variance, and the best single step ({between}) explains {step}. \
                A step parts all snapshots before it from all after, and need not be the largest jump.")
        });
        let has_moved = matches!(self.verdict, TimeVerdict::ChangedForGood | TimeVerdict::Drift);
        let close = self.fit.as_ref().filter(|fit| fit.is_close && has_moved).map(|_| {
            "Step or drift is a close call here, and so is the step’s place: other windows or another method could change both.".into()
        });
        let is_aside = |one: &Snapshot| {
            one.odd || one.window.is_some_and(|window| window.partial || window.records == 0)
        };
        let aside = (self.fit.is_some() && self.snapshots.iter().any(is_aside))
            .then(|| "Partial and empty windows, and snapshots that stand out, are left out of that.".into());
        let named = self
            .snapshots
            .first()
            .and_then(|first| first.window)
            .map(|_| "Each window is named by its start.".into());
        let detail: Vec<String> = [other, models, aside, close, named].into_iter().flatten().collect();
        Wording { headline, detail: detail.join(" ") }
    }

    fn name(&self, snapshot: usize) -> String {
        self.snapshots.get(snapshot).map_or(String::new(), |snapshot| short(&snapshot.label))
    }

    fn between(&self, [before, after]: [usize; 2]) -> String {
        let when = |snapshot: usize| self.snapshots.get(snapshot)?.when.as_deref().map(short);
        match (&self.column, when(before), when(after)) {
            (Some(column), Some(from), Some(to)) => format!("between {column} {from} and {to}"),
            _ => format!("between {} and {}", self.name(before), self.name(after)),
        }
    }

    /// The odd snapshots, and the jumps that are no lasting change.
    fn spikes(&self) -> Option<String> {
        let is_odd = |snapshot: usize| self.snapshots.get(snapshot).is_some_and(|snapshot| snapshot.odd);
        let is_told = |step: usize| {
            is_odd(step)
                || is_odd(step + 1)
                || self.changes.iter().any(|change| change.first_after == step + 1)
        };
        let jumps: Vec<usize> =
            (0..self.steps.len()).filter(|&step| self.steps[step].spike && !is_told(step)).collect();
        let odd = (0..self.snapshots.len()).filter(|&snapshot| is_odd(snapshot));
        let mut found: Vec<String> =
            odd.map(|snapshot| format!("the snapshot {}", self.name(snapshot))).collect();
        found.extend(
            jumps.iter().map(|&step| format!("the jump from {} to {}", self.name(step), self.name(step + 1))),
        );
        let is_near_end = |&step: &usize| step < 2 || step + 2 >= self.steps.len();
        let ending = match found.len() {
            0 => return None,
            1 if jumps.is_empty() => "stands out, and the series then returns",
            1 if self.verdict == TimeVerdict::NoChangeFound && jumps.iter().all(is_near_end) => {
                "stands out, too near an end of the series to tell whether it lasts"
            }
            1 => "stands out",
            _ => "stand out",
        };
        Some(format!("T{} {ending}.", &shortlist(&found, MOST_NAMED)[1..]))
    }
}
