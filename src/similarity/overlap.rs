//! The kernel: one node's overlap with every node that it shares a neighbor with.
//!
//! It walks the columns of the node's entries and tallies whom it meets, in memory that grows with
//! the nodes alone. One long column, a hub's, can be marked once and then left out of every walk.

use super::measure::Definition;
use super::space::Space;
use crate::graph::{Matrix, Node};

/// The low bit of a tally says that the node is in the marked hub's column; each meeting adds this.
const MET: u32 = 2;
/// Set on a node that was listed without being met.
const LISTED: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Cell {
    tally: u32,
    profile: u32,
}

/// The candidates of one node, in the order met. NaN is no score.
pub struct Scored<'a> {
    pub nodes: &'a [Node],
    pub shared: &'a [u32],
    pub scores: &'a mut [f64],
}

pub struct Overlaps<'a> {
    space: &'a Space,
    /// For each entry of the vectors, the nodes that are met through it.
    pub columns: &'a Matrix,
    cells: Vec<Cell>,
    /// Empty where the overlap is the count of shared neighbors.
    sums: Vec<f64>,
    hub: Option<Node>,
    gathered: Vec<Node>,
    met: Vec<Node>,
    met_count: usize,
    shared: Vec<u32>,
    scores: Vec<f64>,
}

impl<'a> Overlaps<'a> {
    pub fn new(space: &'a Space) -> Self {
        Self::among(space, space.columns())
    }

    pub fn among(space: &'a Space, columns: &'a Matrix) -> Self {
        let nodes = space.profile_of.len();
        let needs_sums = space.rows.is_weighted() || space.measure.worth.is_some();
        Self {
            space,
            columns,
            cells: space.profile_of.iter().map(|&profile| Cell { tally: 0, profile }).collect(),
            sums: vec![0.0; if needs_sums { nodes } else { 0 }],
            hub: None,
            gathered: Vec::new(),
            met: vec![0; nodes + 1],
            met_count: 0,
            shared: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// Only for unweighted vectors, and nodes that have this hub as an entry.
    pub fn mark_hub(&mut self, hub: Option<Node>) {
        if self.hub != hub {
            for toggled in std::mem::replace(&mut self.hub, hub).into_iter().chain(hub) {
                self.columns.row(toggled).iter().for_each(|&node| self.cells[node as usize].tally ^= 1);
            }
        }
    }

    #[inline(never)]
    pub fn walk(&mut self, node: Node) {
        let (columns, hub) = (self.columns, self.hub);
        let entries = self.space.neighbors(node).iter().copied().filter(|&entry| Some(entry) != hub);
        let (cells, met, mut count) = (&mut self.cells[..], &mut self.met[..], self.met_count);
        // In both loops a node is always written, and kept only if it is new: no branch to mispredict.
        if entries.clone().map(|entry| columns.row(entry).len()).sum::<usize>() > 2 * cells.len() {
            for entry in entries {
                columns.row(entry).iter().for_each(|&other| cells[other as usize].tally += MET);
            }
            for (other, cell) in (0..).zip(cells) {
                met[count] = other;
                count += usize::from((MET..LISTED).contains(&cell.tally));
            }
        } else {
            for &other in columns.pattern().gather(entries, &mut self.gathered) {
                let tally = &mut cells[other as usize].tally;
                met[count] = other;
                count += usize::from(*tally < MET);
                *tally += MET;
            }
        }
        self.met_count = count;
        if !self.sums.is_empty() {
            for (entry, own) in self.space.rows.row_entries(node).filter(|&(entry, _)| Some(entry) != hub) {
                let factor = own * self.space.worth(entry);
                columns
                    .row_entries(entry)
                    .for_each(|(other, value)| self.sums[other as usize] += factor * value);
            }
        }
    }

    /// Makes a node a candidate whether or not the walk meets it. False if it already is one.
    pub fn list(&mut self, node: Node) -> bool {
        let tally = &mut self.cells[node as usize].tally;
        let is_new = *tally < MET;
        if is_new {
            *tally |= LISTED;
            self.met[self.met_count] = node;
            self.met_count += 1;
        }
        is_new
    }

    /// How many nodes have been met or listed since the last [`Self::finish`].
    pub fn candidate_count(&self) -> usize {
        self.met_count
    }

    /// Scores the candidates, and gets ready for the next node.
    pub fn finish(&mut self, node: Node) -> Scored<'_> {
        let count = std::mem::take(&mut self.met_count);
        if self.scores.len() < count {
            self.scores.resize(count, 0.0);
            self.shared.resize(count, 0);
        }
        (self.space.measure.score_all)(self, node, count);
        Scored { nodes: &self.met[..count], shared: &self.shared[..count], scores: &mut self.scores[..count] }
    }

    /// The node against each of `others`, which are distinct, in their order.
    pub fn against(&mut self, node: Node, others: &[Node]) -> Scored<'_> {
        let space = self.space;
        others.iter().for_each(|&other| _ = self.list(other));
        self.walk(node);
        let Scored { nodes, shared, scores } = self.finish(node);
        for (&other, score) in others.iter().zip(&mut *scores) {
            // Adamic–Adar divides by ln 1 for a node against itself.
            let degenerate = other == node && space.measure.worth.is_some();
            *score =
                if space.side(other) == space.side(node) && !degenerate { tidy(*score) } else { f64::NAN };
        }
        Scored {
            nodes: &nodes[..others.len()],
            shared: &shared[..others.len()],
            scores: &mut scores[..others.len()],
        }
    }
}

/// The loop of [`Overlaps::finish`], compiled once for each measure.
pub(super) fn score_all<D: Definition>(overlaps: &mut Overlaps, node: Node, count: usize) {
    let Overlaps { space, cells, sums, hub, met, shared, scores, .. } = overlaps;
    let (own, profiles, cells, sums) =
        (*space.profile(node), &space.profiles[..], &mut cells[..], &mut sums[..]);
    let hub_worth = hub.map_or(0.0, |hub| space.worth(hub));
    for ((&other, shared), score) in met[..count].iter().zip(shared).zip(scores) {
        let cell = &mut cells[other as usize];
        let in_hub = cell.tally & 1;
        *shared = (std::mem::replace(&mut cell.tally, in_hub) & !LISTED) / MET + in_hub;
        let overlap = match sums.get_mut(other as usize) {
            Some(sum) => std::mem::take(sum) + f64::from(in_hub) * hub_worth,
            None => f64::from(*shared as i32),
        };
        *score = D::score(overlap, &own, &profiles[cell.profile as usize]);
    }
}

/// Scores are ranked, and ties decided, at 12 decimals.
#[inline]
pub fn rounded(score: f64) -> f64 {
    (score * 1e12).round_ties_even()
}

/// Takes the last-bit noise off a short score, so that twins score exactly 1 and a half is 0.5.
#[inline]
pub fn tidy(score: f64) -> f64 {
    let short = rounded(score) / 1e12;
    if (score - short).abs() < 2e-15 { short + 0.0 } else { score }
}
