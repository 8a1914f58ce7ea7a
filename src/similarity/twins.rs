//! The order in which nodes are searched, which brings together those with one hub, and among them the twins:
//! nodes whose vectors are equal but for a positive factor, which no measure sees.

use super::space::Space;
use super::top::Filter;
use crate::graph::{Matrix, Node};

/// A shorter column is cheaper to walk than to mark and sort.
const HUB_FROM: usize = 128;

#[derive(Clone, Copy)]
pub struct Turn {
    pub node: Node,
    /// The entry of its vector with the longest column, if that is long.
    pub hub: Option<Node>,
    /// How many of its twins come right before it, in file order.
    pub twins_before: u32,
}

/// Nodes without a hub come last and in file order, which is often local.
pub fn turns(space: &Space, nodes: impl Iterator<Item = Node>, filter: Filter) -> Vec<Turn> {
    let columns = space.columns().pattern();
    let (mut with_hub, mut without) = (Vec::new(), Vec::new());
    for node in nodes {
        let entries = space.neighbors(node).iter();
        let longest = entries
            .fold(0, |most, &entry| most.max((columns.span(entry).len() as u64) << 32 | u64::from(entry)));
        if (longest >> 32) as usize >= HUB_FROM {
            with_hub.push((longest << 32 | u64::from(hash(space, node)), node));
        } else {
            without.push(Turn { node, hub: None, twins_before: 0 });
        }
    }
    with_hub.sort_unstable();
    let mut turns: Vec<Turn> = Vec::with_capacity(with_hub.len() + without.len());
    for (place, &(key, node)) in with_hub.iter().enumerate() {
        let twin = turns
            .last()
            .filter(|last| with_hub[place - 1].0 == key && are_twins(space, [last.node, node], filter));
        turns.push(Turn {
            node,
            hub: Some((key >> 32) as Node),
            twins_before: twin.map_or(0, |twin| twin.twins_before + 1),
        });
    }
    turns.append(&mut without);
    turns
}

/// The columns without the nodes that have `k` twins before them, and so are never among anyone's best `k`.
/// `None` where those are too few to pay for the copy.
pub fn thinned_columns(space: &Space, turns: &[Turn], k: usize) -> Option<Matrix> {
    let spare = || turns.iter().filter(|turn| turn.twins_before as usize >= k).map(|turn| turn.node);
    let entries: usize = spare().map(|node| space.degree(node)).sum();
    (16 * entries > space.rows.pattern().cells.len()).then(|| {
        let mut is_spare = vec![false; space.nodes().len()];
        spare().for_each(|node| is_spare[node as usize] = true);
        space.columns().clone().filtered(|_, node, _| !is_spare[node as usize])
    })
}

/// A vector's values over the size of its first.
fn proportions(space: &Space, node: Node) -> impl Iterator<Item = f64> {
    let values = space.rows.row_values(node).unwrap_or_default();
    values.iter().map(|value| value / values[0].abs())
}

fn hash(space: &Space, node: Node) -> u32 {
    let mix = |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = space.neighbors(node).iter().fold(1, |hash, &entry| mix(hash, entry.into()));
    (proportions(space, node).fold(hash, |hash, value| mix(hash, value.to_bits().rotate_left(12))) >> 32)
        as u32
}

fn are_twins(space: &Space, [a, b]: [Node; 2], filter: Filter) -> bool {
    space.neighbors(a).iter().eq(space.neighbors(b))
        && proportions(space, a).eq(proportions(space, b))
        && (!filter.unlinked || space.linked_to(a) == space.linked_to(b))
}
