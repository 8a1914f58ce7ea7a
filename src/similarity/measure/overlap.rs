//! The intersection of two neighbor sets over the smaller set.

use super::{Definition, Formula, MeasureInfo, Profile, Terms};

pub struct Overlap;

impl Definition for Overlap {
    const INFO: MeasureInfo = MeasureInfo::on_sets(
        "overlap",
        "Overlap",
        "Shared neighbors over the smaller degree: 1 if one node's neighbors include the other's.",
    );

    fn score(shared: f64, a: &Profile, b: &Profile) -> f64 {
        shared / a.count.min(b.count)
    }

    fn formula(terms: &Terms) -> Formula {
        let [a, b] = terms.profiles;
        terms.shared().over(Formula::quantity("smaller degree", a.count.min(b.count)))
    }
}
