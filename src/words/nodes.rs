//! Why two nodes have their score.

use super::{counted, figure, short};

/// With weights, `heaviest` is the shared neighbor whose product is the greatest in size, and that product.
pub fn reason(shared: usize, overlap: f64, heaviest: Option<(&str, f64)>) -> String {
    let neighbors = counted(shared, "neighbor");
    match heaviest {
        None => format!("They share {neighbors}."),
        Some((name, product)) => format!(
            "Their weights to the {neighbors} that they share multiply and add up to {}, of which “{}” gives {}.",
            figure(overlap),
            short(name),
            figure(product)
        ),
    }
}

pub fn by_chance(expected: f64) -> String {
    format!("Chance would give {}.", figure(expected))
}
