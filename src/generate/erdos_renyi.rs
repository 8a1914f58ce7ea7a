//! G(n, p) in linear time, by jumping over the pairs that stay unlinked (Batagelj and Brandes 2005).

use super::{ModelInfo, Parameter, Random, room_for};
use crate::Result;
use crate::graph::Node;

pub const DEGREE: Parameter =
    Parameter { key: "degree", label: "Mean degree", default: 6.0, min: 0.0, max: 10_000.0, step: 0.1 };

pub const INFO: ModelInfo = ModelInfo {
    id: "erdos-renyi",
    label: "Erdős–Rényi",
    summary: "Every pair of nodes is linked with the same chance.",
    parameters: &[DEGREE],
};

pub fn edges(nodes: u32, degree: f64, random: &mut Random) -> Result<Vec<[Node; 2]>> {
    DEGREE.check_count(degree, nodes)?;
    let mut ends = room_for(f64::from(nodes) * degree / 2.0)?;
    if degree == 0.0 {
        return Ok(ends);
    }
    let log_of_miss = libm::log1p(-degree / f64::from(nodes - 1));
    let (mut high, mut low) = (1, 0u64);
    loop {
        low = low.saturating_add((libm::log1p(-random.unit()) / log_of_miss) as u64);
        while high < nodes && low >= u64::from(high) {
            low -= u64::from(high);
            high += 1;
        }
        if high == nodes {
            return Ok(ends);
        }
        ends.push([low as Node, high]);
        low += 1;
    }
}
