//! The intersection of two neighbor sets over their union.

use super::{Definition, Formula, MeasureInfo, Profile, Terms};

pub struct Jaccard;

impl Definition for Jaccard {
    const INFO: MeasureInfo = MeasureInfo::on_sets(
        "jaccard",
        "Jaccard",
        "The share of all their neighbors that both nodes have. From 0 to 1.",
    );

    fn score(shared: f64, a: &Profile, b: &Profile) -> f64 {
        shared / (a.count + b.count - shared)
    }

    fn formula(terms: &Terms) -> Formula {
        terms.shared().over(Formula::join('−', [Formula::join('+', terms.degrees()), terms.shared()]))
    }
}
