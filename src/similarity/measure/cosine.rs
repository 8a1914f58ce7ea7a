//! The cosine of the angle between two vectors.

use super::{Definition, Formula, MeasureInfo, Profile, Terms, size};

pub struct Cosine;

impl Definition for Cosine {
    const INFO: MeasureInfo = MeasureInfo {
        id: "cosine",
        label: "Cosine",
        summary: "Shared neighbors, relative to how many each node has. From 0 to 1.",
        with_weights: Some(
            "How nearly two nodes’ weights are in proportion. Up to 1; negative weights can take it down to −1.",
        ),
        signed: false,
        lesson: "cosine",
    };

    #[inline]
    fn score(overlap: f64, a: &Profile, b: &Profile) -> f64 {
        overlap * (a.inverse_norm * b.inverse_norm)
    }

    fn formula(terms: &Terms) -> Formula {
        terms.shared().over(if terms.weighted {
            Formula::join('×', terms.both("length", |profile| size(profile.inverse_norm)))
        } else {
            Formula::join('×', terms.degrees()).root()
        })
    }
}
