//! A ring lattice in which the far end of each edge may move to a random node (Watts and Strogatz 1998).

use super::{ModelInfo, Parameter, Random, room_for};
use crate::graph::Node;
use crate::{ErrorKind, Result};

pub const DEGREE: Parameter = Parameter {
    key: "degree",
    label: "Neighbors in the ring",
    default: 6.0,
    min: 2.0,
    max: 1000.0,
    step: 2.0,
};
pub const REWIRE: Parameter = Parameter {
    key: "rewire",
    label: "Chance of moving an edge",
    default: 0.1,
    min: 0.0,
    max: 1.0,
    step: 0.01,
};

pub const INFO: ModelInfo = ModelInfo {
    id: "watts-strogatz",
    label: "Watts–Strogatz",
    summary: "A ring in which near nodes are linked, with some edges moved at random.",
    parameters: &[DEGREE, REWIRE],
};

/// An edge stays where this many draws find no free node, as in a nearly complete graph.
const TRIES: usize = 32;

pub fn edges(nodes: u32, degree: u32, rewire: f64, random: &mut Random) -> Result<Vec<[Node; 2]>> {
    DEGREE.check_count(degree.into(), nodes)?;
    REWIRE.check(rewire)?;
    if degree % 2 == 1 {
        return Err(ErrorKind::OddRingDegree.into());
    }
    let half = degree / 2;
    let mut ends = room_for(f64::from(nodes) * f64::from(half))?;
    ends.extend((0..nodes).flat_map(|node| (1..=half).map(move |step| [node, (node + step) % nodes])));
    let points_to =
        |ends: &[[Node; 2]], a: Node, b: Node| ends[(a * half) as usize..][..half as usize].contains(&[a, b]);
    for edge in 0..ends.len() {
        if random.chance(rewire) {
            let node = ends[edge][0];
            let free = (0..TRIES).map(|_| random.below(nodes as usize) as Node).find(|&other| {
                other != node && !points_to(&ends, node, other) && !points_to(&ends, other, node)
            });
            ends[edge][1] = free.unwrap_or(ends[edge][1]);
        }
    }
    Ok(ends)
}
