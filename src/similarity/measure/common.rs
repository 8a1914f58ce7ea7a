//! The plain count of shared neighbors.

use super::{Definition, Formula, MeasureInfo, Profile, Terms};

pub struct Common;

impl Definition for Common {
    const INFO: MeasureInfo = MeasureInfo::on_sets(
        "common",
        "Common neighbors",
        "How many neighbors two nodes share. It favors hubs.",
    );

    fn score(shared: f64, _: &Profile, _: &Profile) -> f64 {
        shared
    }

    fn formula(terms: &Terms) -> Formula {
        terms.shared()
    }
}
