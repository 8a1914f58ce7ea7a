//! The vector of every node, with what the measures need to know about each.

use super::measure::Measure;
use crate::graph::{Direction, Graph, Matrix, Node};
use crate::{ErrorKind, Result};
use serde::{Deserialize, Serialize};

/// What a node's vector is made of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, rename_all = "camelCase")]
pub struct Vectors {
    /// A node's vector [default: in if the file says that it is directed, else undirected]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub direction: Option<Direction>,
    /// Use the edge weights (cosine and pearson)
    #[cfg_attr(feature = "cli", arg(long))]
    pub weighted: bool,
    /// Count a node as its own neighbor, so that linked twins score 1
    #[cfg_attr(feature = "cli", arg(long))]
    pub own_neighbor: bool,
}

/// One vector, summed up.
#[derive(Debug, Clone, Copy, Default)]
pub struct Profile {
    /// Entries that are an edge.
    pub count: f64,
    pub sum: f64,
    /// The mean over all entries, zeros included.
    pub mean: f64,
    /// 1 / ‖v‖, or NaN for a zero vector.
    pub inverse_norm: f64,
    /// 1 / ‖v − mean‖, or NaN for a constant vector.
    pub inverse_spread: f64,
}

/// All nodes of one graph under one measure.
pub struct Space {
    pub(super) measure: &'static Measure,
    pub(super) rows: Matrix,
    /// Absent where the matrix is its own transpose.
    transposed: Option<Matrix>,
    /// For "not yet linked", where the rows do not already hold every link.
    links: Option<Matrix>,
    sides: Option<Vec<bool>>,
    /// The length of a vector on each side.
    lengths: [usize; 2],
    /// Unweighted nodes of one side and degree share a profile, which keeps the profiles in cache.
    pub(super) profile_of: Vec<u32>,
    pub(super) profiles: Vec<Profile>,
}

impl Space {
    /// Takes the graph as it is, with no preparation.
    pub fn new(graph: &Graph, measure: &'static Measure, vectors: Vectors) -> Result<Self> {
        if graph.node_count() == 0 {
            return Err(ErrorKind::NoNodes.into());
        }
        let direction = vectors.direction.unwrap_or(graph.default_direction());
        let mut rows = graph.matrix(direction, vectors.weighted && measure.info.uses_weights());
        let directed = direction != Direction::Undirected;
        let has_zeros = rows.is_weighted() && rows.entries().any(|(.., weight)| weight == 0.0);
        let links = (directed || has_zeros || graph.sides().is_some())
            .then(|| graph.matrix(Direction::Undirected, false));
        if has_zeros {
            rows = rows.filtered(|_, _, weight| weight != 0.0);
        }
        if let Some(sides) = graph.sides() {
            rows = rows.filtered(|a, b, _| sides[a as usize] != sides[b as usize]);
        } else if vectors.own_neighbor && rows.is_weighted() {
            return Err(ErrorKind::OwnNeighborWithWeights.into());
        } else if vectors.own_neighbor {
            rows = rows.with_unit_diagonal();
        }
        let second = graph.sides().map(|sides| sides.iter().filter(|&&side| side).count());
        let mut space = Self {
            transposed: directed.then(|| rows.transposed()),
            lengths: second.map_or([rows.size(); 2], |second| [second, rows.size() - second]),
            sides: graph.sides().map(<[bool]>::to_vec),
            measure,
            rows,
            links,
            profile_of: Vec::new(),
            profiles: Vec::new(),
        };
        space.sum_up_vectors();
        Ok(space)
    }

    fn sum_up_vectors(&mut self) {
        let most = self.nodes().map(|node| self.degree(node)).max().unwrap_or(0);
        let mut known = vec![[None; 2]; most + 1];
        for node in self.nodes() {
            let slot = &mut known[self.degree(node)][self.side(node)];
            if slot.is_none() || self.rows.is_weighted() {
                *slot = Some(self.profiles.len() as u32);
                self.profiles
                    .push(profile(self.rows.row_entries(node).map(|(_, value)| value), self.length(node)));
            }
            self.profile_of.extend(*slot);
        }
    }

    /// For each entry of the vectors, the nodes that have it.
    pub(super) fn columns(&self) -> &Matrix {
        self.transposed.as_ref().unwrap_or(&self.rows)
    }

    /// What it is worth to share this entry.
    pub(super) fn worth(&self, entry: Node) -> f64 {
        self.measure.worth.map_or(1.0, |worth| worth(self.columns().row(entry).len() as f64))
    }

    pub(super) fn linked_to(&self, node: Node) -> &[Node] {
        self.links.as_ref().unwrap_or(&self.rows).row(node)
    }

    pub(super) fn profile(&self, node: Node) -> &Profile {
        &self.profiles[self.profile_of[node as usize] as usize]
    }

    pub(crate) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.rows.size() as Node
    }

    /// The nodes in this node's vector.
    pub(crate) fn neighbors(&self, node: Node) -> &[Node] {
        self.rows.row(node)
    }

    pub(crate) fn degree(&self, node: Node) -> usize {
        self.neighbors(node).len()
    }

    /// 0, or 1 on the second side of a two-mode graph.
    pub(crate) fn side(&self, node: Node) -> usize {
        self.sides.as_ref().map_or(0, |sides| usize::from(sides[node as usize]))
    }

    /// How many entries the node's vector has.
    pub(crate) fn length(&self, node: Node) -> usize {
        self.lengths[self.side(node)]
    }
}

fn profile(values: impl Iterator<Item = f64> + Clone, length: usize) -> Profile {
    let (count, sum) = (values.clone().count() as f64, values.clone().sum::<f64>());
    let mean = sum / length.max(1) as f64;
    let norm = values.clone().map(|value| value * value).sum::<f64>().sqrt();
    // Centring first, rather than Σv² − n·mean², leaves a constant vector with no spread.
    let spread = (values.map(|value| (value - mean).powi(2)).sum::<f64>()
        + (length as f64 - count) * mean * mean)
        .sqrt();
    let invert = |size: f64| if size > 1e-12 * norm { 1.0 / size } else { f64::NAN };
    Profile { count, sum, mean, inverse_norm: invert(norm), inverse_spread: invert(spread) }
}
