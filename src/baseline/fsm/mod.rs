//! Minimum-image support of small patterns: for each node of the pattern, count the graph nodes that
//! some embedding, not necessarily induced, maps it to; take the least, and divide by n.
//!
//! Embeddings are far too many to list, but one is enough for each node and role. A found embedding
//! settles all of its nodes, and a node that failed in a role, or in a role that it implies, is never
//! tried in it again. Nodes go from the least linked up, so hubs are mostly settled by their neighbors.

mod patterns;

pub use patterns::{PATTERNS, SMALL};

use crate::graph::{Csr, Graph, Node, Ranked};
use crate::signature::Features;
use crate::work::Progress;
use crate::{ErrorKind, Result};
use patterns::{Roles, SEARCHES, Step};

/// The work allowed, counted in candidate nodes and not in time, so that the same graphs exceed it on every machine.
const BUDGET: u64 = 200_000_000;
const BUDGET_PER_EDGE: u64 = 500;
const TRIANGLE: usize = 2;
const CLUSTERING: usize = 1;

/// The supports of the first `count` of [`PATTERNS`].
pub fn supports(graph: &Graph, features: &Features, count: usize, progress: Progress) -> Result<Vec<f64>> {
    supports_within(graph, features, count, BUDGET + BUDGET_PER_EDGE * features.edge_count() as u64, progress)
}

pub fn supports_within(
    graph: &Graph,
    features: &Features,
    count: usize,
    budget: u64,
    progress: Progress,
) -> Result<Vec<f64>> {
    let Ranked { csr, rank } = Ranked::new(graph.node_count(), graph.ends());
    let nodes = csr.node_count();
    let mut plays: Vec<Roles> = vec![0; nodes];
    let mut finder = Finder { csr: &csr, open: vec![0; nodes], placed: [0; 5], budget };
    let mut supports = Vec::new();
    for (pattern, searches) in SEARCHES.iter().take(count).enumerate() {
        // A pattern's roles are neighboring bits, so a byte for each node holds them while it is searched.
        let shift = searches[0].steps.iter().map(|step| step.role.trailing_zeros()).min().unwrap_or(0);
        for (open, plays) in finder.open.iter_mut().zip(&plays) {
            let possible = searches.iter().filter(|search| search.implied & !plays == 0);
            *open = possible.fold(0, |open, search| open | search.steps[0].role.rotate_right(shift) as u8);
        }
        let mut least = nodes;
        for search in searches {
            let places: Vec<Place> = search.steps.iter().map(|step| Place::new(step, shift)).collect();
            let role = search.steps[0].role;
            if pattern == TRIANGLE {
                let in_triangle =
                    (0..).zip(&rank).filter(|&(node, _)| features.value(node, CLUSTERING) > 0.0);
                in_triangle.for_each(|(_, &node)| plays[node as usize] |= role);
            } else {
                for node in csr.nodes().rev() {
                    if plays[node as usize] & role == 0 && finder.embeds(&places, node) {
                        search
                            .steps
                            .iter()
                            .zip(finder.placed)
                            .for_each(|(step, node)| plays[node as usize] |= step.role);
                    }
                    if node % 4096 == 0 {
                        progress(pattern as f64 / count as f64);
                    }
                }
            }
            if finder.budget == 0 {
                let name = PATTERNS[pattern].0;
                return Err(ErrorKind::PatternTooCostly(name).into());
            }
            least = least.min(plays.iter().filter(|&&roles| roles & role != 0).count());
        }
        supports.push(least as f64 / nodes as f64);
    }
    Ok(supports)
}

struct Place<'a> {
    role: u8,
    links: &'a [usize],
}

impl<'a> Place<'a> {
    fn new(step: &'a Step, shift: u32) -> Self {
        Self { role: (step.role >> shift) as u8, links: &step.links }
    }
}

struct Finder<'a> {
    csr: &'a Csr,
    /// For each node, the roles of the present pattern that it is not known to fail in.
    open: Vec<u8>,
    placed: [Node; 5],
    budget: u64,
}

impl Finder<'_> {
    /// Whether the node can take the first place. If so, `placed` holds the embedding.
    fn embeds(&mut self, places: &[Place], node: Node) -> bool {
        self.placed[0] = node;
        let found = self.open[node as usize] & places[0].role != 0 && self.fill(places, 1);
        if !found {
            self.open[node as usize] &= !places[0].role;
        }
        found
    }

    fn fill(&mut self, places: &[Place], depth: usize) -> bool {
        let Some(place) = places.get(depth) else { return true };
        let csr = self.csr;
        // The higher a node's number, the shorter its row.
        let anchor = place.links.iter().map(|&link| self.placed[link]).max().unwrap_or(0);
        for &node in csr.row(anchor) {
            if self.budget == 0 {
                return false;
            }
            self.budget -= 1;
            let is_linked = |&link: &usize| {
                let other = self.placed[link];
                other == anchor || csr.has_edge(node.max(other), node.min(other))
            };
            if self.open[node as usize] & place.role != 0
                && !self.placed[..depth].contains(&node)
                && place.links.iter().all(is_linked)
            {
                self.placed[depth] = node;
                if self.fill(places, depth + 1) {
                    return true;
                }
            }
        }
        false
    }
}
