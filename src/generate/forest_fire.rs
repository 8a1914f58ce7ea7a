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
    let (mut links, mut burnt_by) = (Links::new(nodes), vec![0; nodes as usize]);
    let (mut ends, mut looks) = (Vec::new(), 0);
    for node in 1..nodes {
        let first = ends.len();
        looks += burn(node, [forward, backward], &mut links, &mut burnt_by, &mut ends, random);
        if ends.len() > most_edges || looks > SPARE_LOOKS + 4 * most_edges {
            return Err(ErrorKind::FireBurnsAll.into());
        }
        links.add(node, &ends[first..]);
    }
    Ok(ends)
}

/// Adds the edges of a new node, and gives the number of links that were looked at.
/// Not inlined: a browser optimises a wasm function only between two calls of it.
#[inline(never)]
fn burn(
    node: Node,
    chances: [f64; 2],
    links: &mut Links,
    burnt_by: &mut [Node],
    ends: &mut Vec<[Node; 2]>,
    random: &mut Random,
) -> usize {
    let (mut spread, mut looks, ambassador) = (ends.len(), 0, random.below(node as usize));
    burnt_by[ambassador] = node;
    ends.push([node, ambassador as Node]);
    while let Some(&[_, burning]) = ends.get(spread) {
        spread += 1;
        for (way, chance) in chances.into_iter().enumerate() {
            let [start, length] = links.lists[burning as usize][way];
            let (others, mut seen) = (&mut links.cells[start as usize..][..length as usize], 0);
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
    looks
}

/// Each node's outgoing and incoming links, all in one array.
struct Links {
    /// Where each list starts, and its length.
    lists: Vec<[[u32; 2]; 2]>,
    cells: Vec<Node>,
}

impl Links {
    fn new(nodes: u32) -> Self {
        Self { lists: vec![Default::default(); nodes as usize], cells: Vec::new() }
    }

    #[inline(never)]
    fn add(&mut self, node: Node, ends: &[[Node; 2]]) {
        const LEAST_ROOM: u32 = 4;
        self.lists[node as usize][0] = [self.cells.len() as u32, ends.len() as u32];
        self.cells.extend(ends.iter().map(|&[_, other]| other));
        for &[_, other] in ends {
            let [start, length] = &mut self.lists[other as usize][1];
            // A list that is full moves to the end, with twice the room.
            if *length == 0 || (*length >= LEAST_ROOM && length.is_power_of_two()) {
                let (old, new) = (*start as usize, self.cells.len());
                self.cells.resize(new + LEAST_ROOM.max(2 * *length) as usize, 0);
                self.cells.copy_within(old..old + *length as usize, new);
                *start = new as u32;
            }
            self.cells[(*start + *length) as usize] = node;
            *length += 1;
        }
    }
}
