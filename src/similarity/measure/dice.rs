//! The intersection of two neighbor sets over their mean size.

use super::{Definition, Formula, MeasureInfo, Profile, Terms};

pub struct Dice;

impl Definition for Dice {
    const INFO: MeasureInfo = MeasureInfo::on_sets(
        "dice",
        "Dice",
        "Shared neighbors over the mean of the two degrees. From 0 to 1.",
    );

    fn score(shared: f64, a: &Profile, b: &Profile) -> f64 {
        2.0 * shared / (a.count + b.count)
    }

    fn formula(terms: &Terms) -> Formula {
        Formula::join('×', [Formula::Number { value: 2.0 }, terms.shared()])
            .over(Formula::join('+', terms.degrees()))
    }
}
