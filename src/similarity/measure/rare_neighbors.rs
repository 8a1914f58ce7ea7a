//! Sums in which a shared neighbor is worth less the more nodes have it.

use super::{Definition, Formula, MeasureInfo, Profile, Terms};

pub struct AdamicAdar;

impl Definition for AdamicAdar {
    const INFO: MeasureInfo = MeasureInfo::on_sets(
        "adamic-adar",
        "Adamic–Adar",
        "Each shared neighbor adds 1 / ln(its degree), so hubs count for less.",
    );
    // A neighbor of one node alone is shared with nobody.
    const WORTH: Option<fn(f64) -> f64> =
        Some(|degree| if degree > 1.0 { 1.0 / libm::log(degree) } else { 0.0 });

    fn score(sum: f64, _: &Profile, _: &Profile) -> f64 {
        sum
    }

    fn formula(terms: &Terms) -> Formula {
        Formula::quantity("sum of 1 / ln(degree) over the shared neighbors", terms.overlap)
    }
}

pub struct ResourceAllocation;

impl Definition for ResourceAllocation {
    const INFO: MeasureInfo = MeasureInfo::on_sets(
        "resource-allocation",
        "Resource allocation",
        "Each shared neighbor adds 1 / its degree, so hubs count for little.",
    );
    const WORTH: Option<fn(f64) -> f64> = Some(f64::recip);

    fn score(sum: f64, _: &Profile, _: &Profile) -> f64 {
        sum
    }

    fn formula(terms: &Terms) -> Formula {
        Formula::quantity("sum of 1 / degree over the shared neighbors", terms.overlap)
    }
}
