//! The Forest Fire model (Leskovec, Kleinberg and Faloutsos 2005).
//!
//! A new node links to a random earlier one. From each node that it links to, the fire spreads along a
//! geometric number of unburnt outgoing links, with mean `forward / (1 − forward)`, and likewise along
//! incoming links. `backward` is a chance of its own, where igraph takes its ratio to `forward`.

use super::{ModelInfo, Parameter, Random};
use crate::graph::Node;
use crate::{ErrorKind, Result};

pub const FORWARD: Parameter =
    Parameter { key: "forward", label: "Forward burning", default: 0.35, min: 0.0, max: 0.9, step: 0.01 };
pub const BACKWARD: Parameter =
    Parameter { key: "backward", label: "Backward burning", default: 0.25, min: 0.0, max: 0.9, step: 0.01 };

pub const INFO: ModelInfo = ModelInfo {
    id: "forest-fire",
    label: "Forest Fire",
    summary: "Each new node links to one node, then to some of its neighbors, and to some of theirs.",
    parameters: &[FORWARD, BACKWARD],
};

/// Past a sharp threshold every fire burns most of the graph. These two limits stop that early.
const MOST_EDGES_PER_NODE: usize = 100;
const SPARE_LOOKS: usize = 5_000_000;

pub fn edges(
    nodes: u32,
    [forward, backward]: [f64; 2],
    most_edges: usize,
    random: &mut Random,
) -> Result<Vec<[Node; 2]>> {
    FORWARD.check(forward)?;
    BACKWARD.check(backward)?;
    let most_edges = (nodes as usize * MOST_EDGES_PER_NODE).min(most_edges);
    let mut links: Vec<[Vec<Node>; 2]> = vec![Default::default(); nodes as usize];
    let mut burnt_by = vec![0; nodes as usize];
    let (mut ends, mut looks) = (Vec::new(), 0);
    for node in 1..nodes {
        let first = ends.len();
        let ambassador = random.below(node as usize);
        burnt_by[ambassador] = node;
        ends.push([node, ambassador as Node]);
        let mut spread = first;
        while let Some(&[_, burning]) = ends.get(spread) {
            spread += 1;
            for (others, chance) in links[burning as usize].iter_mut().zip([forward, backward]) {
                let mut seen = 0;
                while seen < others.len() && random.chance(chance) {
                    while seen < others.len() {
                        let other = random.draw(others, seen);
                        seen += 1;
                        if std::mem::replace(&mut burnt_by[other as usize], node) != node {
                            ends.push([node, other]);
                            break;
                        }
                    }
                }
                looks += seen;
            }
        }
        if ends.len() > most_edges || looks > SPARE_LOOKS + 4 * most_edges {
            return Err(ErrorKind::FireBurnsAll.into());
        }
        for &[_, other] in &ends[first..] {
            links[node as usize][0].push(other);
            links[other as usize][1].push(node);
        }
    }
    Ok(ends)
}
