//! Preferential attachment, grown from a star as in NetworkX: `edges × (nodes − edges)` edges in all.

use super::{ModelInfo, Parameter, Random, room_for};
use crate::Result;
use crate::graph::Node;

pub const EDGES: Parameter = Parameter {
    key: "edges",
    label: "Edges of each new node",
    default: 3.0,
    min: 1.0,
    max: 500.0,
    step: 1.0,
};

pub const INFO: ModelInfo = ModelInfo {
    id: "barabasi-albert",
    label: "Barabási–Albert",
    summary: "Each new node prefers to link to nodes that already have many links.",
    parameters: &[EDGES],
};

pub fn edges(nodes: u32, edges: u32, random: &mut Random) -> Result<Vec<[Node; 2]>> {
    EDGES.check_count(edges.into(), nodes)?;
    let mut ends = room_for(f64::from(edges) * f64::from(nodes - edges))?;
    ends.extend((1..=edges).map(|leaf| [leaf, 0]));
    let mut last_chosen_by = vec![0; nodes as usize];
    for node in edges + 1..nodes {
        let earlier = ends.len();
        while ends.len() < earlier + edges as usize {
            // A random end of a random edge is a node drawn in proportion to its degree.
            let other = ends.as_flattened()[random.below(2 * earlier)];
            if std::mem::replace(&mut last_chosen_by[other as usize], node) != node {
                ends.push([node, other]);
            }
        }
    }
    Ok(ends)
}
