//! The kernel: one node's overlap with every node that it shares a neighbor with.
//!
//! It walks the columns of the node's entries and tallies whom it meets, in memory that grows with
//! the nodes alone. One long column, a hub's, can be marked once and then left out of every walk.

use super::space::Space;
use crate::graph::Node;

/// The low bit of a tally says that the node is in the marked hub's column; each meeting adds this.
const MET: u32 = 2;
/// Set on a node that was listed without being met.
const LISTED: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Cell {
    tally: u32,
    profile: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub node: Node,
    pub profile: u32,
    pub shared: u32,
    /// The overlap, until it is replaced by the score.
    pub value: f64,
}

pub struct Overlaps<'a> {
    space: &'a Space,
    cells: Vec<Cell>,
    /// Empty where the overlap is the count of shared neighbors.
    sums: Vec<f64>,
    met: Vec<Node>,
    met_count: usize,
    hub: Option<Node>,
}

impl<'a> Overlaps<'a> {
    pub fn new(space: &'a Space) -> Self {
        let nodes = space.profile_of.len();
        let needs_sums = space.rows.is_weighted() || space.measure.worth.is_some();
        Self {
            space,
            cells: space.profile_of.iter().map(|&profile| Cell { tally: 0, profile }).collect(),
            sums: vec![0.0; if needs_sums { nodes } else { 0 }],
            met: vec![0; nodes + 1],
            met_count: 0,
            hub: None,
        }
    }

    /// Only for unweighted vectors, and nodes that have this hub as an entry.
    pub fn mark_hub(&mut self, hub: Option<Node>) {
        if self.hub != hub {
            for toggled in std::mem::replace(&mut self.hub, hub).into_iter().chain(hub) {
                self.space
                    .columns()
                    .row(toggled)
                    .iter()
                    .for_each(|&node| self.cells[node as usize].tally ^= 1);
            }
        }
    }

    pub fn walk(&mut self, node: Node) {
        let columns = self.space.columns();
        let (cells, met) = (&mut self.cells[..], &mut self.met[..]);
        let mut count = self.met_count;
        for &entry in self.space.neighbors(node).iter().filter(|&&entry| Some(entry) != self.hub) {
            for &other in columns.row(entry) {
                // Always written, and kept only on a first meeting: no branch to mispredict.
                let tally = &mut cells[other as usize].tally;
                met[count] = other;
                count += usize::from(*tally < MET);
                *tally += MET;
            }
        }
        self.met_count = count;
        if !self.sums.is_empty() {
            for (entry, own) in
                self.space.rows.row_entries(node).filter(|&(entry, _)| Some(entry) != self.hub)
            {
                let factor = own * self.space.worth(entry);
                columns
                    .row_entries(entry)
                    .for_each(|(other, value)| self.sums[other as usize] += factor * value);
            }
        }
    }

    /// Makes a node a candidate although the walk did not meet it. False if it already is one.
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

    /// Scores the candidates, in the order met, and gets ready for the next node.
    pub fn finish(&mut self, node: Node, out: &mut Vec<Candidate>) {
        out.clear();
        let hub_worth = self.hub.map_or(0.0, |hub| self.space.worth(hub));
        let cells = &mut self.cells[..];
        let met = self.met[..std::mem::take(&mut self.met_count)].iter();
        let mut take = |node: Node| {
            let cell = &mut cells[node as usize];
            let (in_hub, meetings) = (cell.tally & 1, (cell.tally & !LISTED) / MET);
            cell.tally = in_hub;
            (
                Candidate {
                    node,
                    profile: cell.profile,
                    shared: meetings + in_hub,
                    value: f64::from(meetings + in_hub),
                },
                in_hub,
            )
        };
        if self.sums.is_empty() {
            out.extend(met.map(|&other| take(other).0));
        } else {
            out.extend(met.map(|&other| {
                let (candidate, in_hub) = take(other);
                Candidate {
                    value: std::mem::take(&mut self.sums[other as usize]) + f64::from(in_hub) * hub_worth,
                    ..candidate
                }
            }));
        }
        (self.space.measure.score_all)(self.space.profile(node), &self.space.profiles, out);
    }

    /// The node against each of `others`, which are distinct, in their order. NaN is no score.
    pub fn against(&mut self, node: Node, others: &[Node], out: &mut Vec<Candidate>) {
        others.iter().for_each(|&other| _ = self.list(other));
        self.walk(node);
        self.finish(node, out);
        out.truncate(others.len());
        for candidate in out {
            let comparable = self.space.side(candidate.node) == self.space.side(node);
            // Adamic–Adar divides by ln 1 for a node against itself.
            let degenerate = candidate.node == node && self.space.measure.worth.is_some();
            candidate.value = if comparable && !degenerate { tidy(candidate.value) } else { f64::NAN };
        }
    }
}

/// Scores are ranked, and ties decided, at 12 decimals.
#[inline]
pub fn rounded(score: f64) -> f64 {
    (score * 1e12).round_ties_even()
}

/// Takes the last-bit noise off a score that is a whole number, so that twins score exactly 1.
#[inline]
pub fn tidy(score: f64) -> f64 {
    let whole = score.round_ties_even();
    if (score - whole).abs() < 1e-14 { whole + 0.0 } else { score }
}
