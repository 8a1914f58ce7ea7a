//! The correlation of two vectors over all of their entries, as `cor(A)` in R.

use super::{Definition, Formula, MeasureInfo, Profile, Terms, size};

pub struct Pearson;

impl Definition for Pearson {
    const INFO: MeasureInfo = MeasureInfo {
        id: "pearson",
        label: "Pearson",
        summary: "Shared neighbors, beyond those expected by chance. From −1 to 1.",
        with_weights: Some("The correlation of two nodes’ weights, a missing edge being 0. From −1 to 1."),
        signed: true,
        lesson: "pearson",
    };

    #[inline]
    fn score(overlap: f64, a: &Profile, b: &Profile) -> f64 {
        (overlap - a.sum * b.mean) * (a.inverse_spread * b.inverse_spread)
    }

    fn formula(terms: &Terms) -> Formula {
        let sums = terms.both(if terms.weighted { "sum" } else { "degree" }, |profile| profile.sum);
        let expected = Formula::join('×', sums).over(Formula::quantity("nodes", terms.length));
        let spreads = terms.both("spread", |profile| size(profile.inverse_spread));
        Formula::join('−', [terms.shared(), expected]).over(Formula::join('×', spreads))
    }
}
