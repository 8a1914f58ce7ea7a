//! Which reading a table gets. Each layout proposes readings for each place where the table could
//! start, with points for what the data shows for and against them. The most points win, and a
//! close second is offered in a warning.
//!
//! A point is roughly a doubling of the odds. Row for row, plain data is worth 0.

mod edges;
mod lists;
mod matrix;
mod nodes;
mod prose;
mod top;

pub use lists::Listing;
pub use matrix::Frame;
pub use prose::is_prose;

use super::body::Body;
use super::sample::{Sample, SampleRow};
use super::{ADJACENCY, EDGE_ROWS, EDGES, MATRIX, SIF};
use crate::order::Order;
use crate::read::format::Format;
use crate::read::reading::Reading;
use top::Top;

/// A reading within this many points of the best is in doubt with it.
const CLOSE: f32 = 2.5;

#[derive(Clone, PartialEq)]
pub enum Layout {
    /// One edge a row, between these columns.
    Edges([usize; 2]),
    Matrix(Frame),
    Adjacency(Listing),
    Sif,
    /// One row of sources and one of targets.
    EdgeRows,
    /// One node a row, and no edges.
    Nodes,
}

impl Layout {
    pub fn format(&self) -> &'static Format {
        match self {
            Self::Edges(_) | Self::Nodes => &EDGES,
            Self::Matrix(_) => &MATRIX,
            Self::Adjacency(_) => &ADJACENCY,
            Self::Sif => &SIF,
            Self::EdgeRows => &EDGE_ROWS,
        }
    }
}

#[derive(Clone)]
pub struct Proposal {
    pub layout: Layout,
    /// How many rows stand above the table.
    pub titles: usize,
    /// With each name above its column.
    pub header: Option<SampleRow>,
    /// The first row of data.
    pub start: usize,
    pub points: f32,
}

impl Proposal {
    /// Whether `other` is too likely to go unmentioned.
    pub fn is_in_doubt_with(&self, other: &Self) -> bool {
        // Any square of numbers can be a matrix, however much it looks like something else.
        let is_square =
            |proposal: &Self| matches!(&proposal.layout, Layout::Matrix(frame) if frame.is_square);
        let lead = self.points - other.points;
        let is_rival_square = is_square(other) && other.titles == self.titles && other.points > -5.0;
        match (is_rival_square, is_square(self)) {
            (true, false) => lead < 8.0 * CLOSE,
            (true, true) if other.start != self.start => lead < 3.0 * CLOSE,
            _ => lead < CLOSE,
        }
    }
}

/// What a layout has to go on.
pub struct Evidence<'a> {
    body: &'a Body<'a>,
    top: &'a Top<'a>,
    reading: &'a Reading<'a>,
    /// Comments say that the rows are edges.
    is_declared: bool,
}

impl Evidence<'_> {
    fn propose(&self, layout: Layout, header: Option<&SampleRow>, points: f32) -> Proposal {
        let Top { titles, start, .. } = *self.top;
        Proposal { layout, titles, header: header.cloned(), start, points: points + self.top.points }
    }
}

type Proposer = fn(&Evidence, &mut Vec<Proposal>);

const PROPOSERS: [(Option<&Format>, Proposer); 6] = [
    (Some(&EDGES), edges::propose),
    (Some(&MATRIX), matrix::propose),
    (Some(&SIF), lists::propose_sif),
    (Some(&ADJACENCY), lists::propose_adjacency),
    (Some(&EDGE_ROWS), lists::propose_edge_rows),
    (None, nodes::propose),
];

/// Every reading that the options allow, the best first.
pub fn propose(
    sample: &Sample,
    chosen: Option<&Format>,
    is_declared: bool,
    reading: &Reading,
) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for (body, tops) in top::candidates(sample, reading.options) {
        for top in &tops {
            let evidence = Evidence { body: &body, top, reading, is_declared };
            for (format, propose) in PROPOSERS {
                if chosen.is_none_or(|chosen| format.is_some_and(|format| format.id == chosen.id)) {
                    propose(&evidence, &mut proposals);
                }
            }
        }
    }
    proposals.order_by(|a, b| b.points.total_cmp(&a.points));
    proposals
}

/// The points where the evidence holds, and otherwise none.
fn given(holds: bool, points: f32) -> f32 {
    if holds { points } else { 0.0 }
}
