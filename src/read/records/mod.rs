//! The edges of one graph on their way to the builder, under the rules that all formats share:
//! which attribute is the weight or the time, what 0 means, mixed direction, and splitting.
//!
//! A reader gives the values of an edge first, and then its ends.

mod attributes;
mod cells;
mod finish;
mod tally;
mod times;
mod zeros;

pub use tally::Tally;
pub use zeros::Zeros;

use super::ReadOptions;
use super::bytes::Text;
use super::values::number::{self, Numbers};
use crate::Result;
use crate::graph::{Directedness, GraphBuilder, Node};
use attributes::Attributes;
use times::Times;

/// The weight of a record whose cell says NA, until its graph is finished. No parsed weight has these bits.
const MISSING: f64 = -0.0;

pub struct Records<'a> {
    pub builder: GraphBuilder,
    pub numbers: Numbers,
    pub zeros: Zeros,
    /// The records are the cells of a matrix, whose symmetry tells its direction.
    pub is_matrix: bool,
    /// This program wrote the file, so its times need no interpreting.
    pub is_own: bool,
    options: &'a ReadOptions,
    takes_weights: bool,
    attributes: Attributes,
    times: Times,
    weight: Option<f64>,
    part: Option<Node>,
    /// The values of the split column, as nodes, and which of them each record has.
    part_names: GraphBuilder,
    parts: Vec<Node>,
    /// Each change of direction, with the record where it starts.
    directions: Vec<(usize, Directedness)>,
    declared: Vec<bool>,
    redeclared: Tally,
    endless: Tally,
    missing_cells: Tally,
    missing_weights: Tally,
    odd_weights: Tally,
    /// A tally has its first case, and waits to be told the line.
    unplaced: bool,
}

fn is_off(choice: &Option<String>) -> bool {
    choice.as_ref().is_some_and(|choice| choice.eq_ignore_ascii_case("none"))
}

impl<'a> Records<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self {
            builder: GraphBuilder::new(),
            numbers: Numbers::new(options.decimal_comma),
            zeros: Zeros::Edges,
            is_matrix: false,
            is_own: false,
            options,
            takes_weights: !is_off(&options.weight),
            attributes: Attributes::default(),
            times: Times::default(),
            weight: None,
            part: None,
            part_names: GraphBuilder::new(),
            parts: Vec::new(),
            directions: Vec::new(),
            declared: Vec::new(),
            redeclared: Tally::default(),
            endless: Tally::default(),
            missing_cells: Tally::default(),
            missing_weights: Tally::default(),
            odd_weights: Tally::default(),
            unplaced: false,
        }
    }

    /// A node from the file's list of nodes. Once there is one, an end that is not listed is a doubt.
    pub fn declare_node(&mut self, id: &[u8], text: &Text) -> Result<Node> {
        let node = self.builder.node(id);
        self.declared.resize(self.builder.node_count(), false);
        if std::mem::replace(&mut self.declared[node as usize], true) {
            self.redeclared.add(id, text);
        }
        self.builder.check_limits().map(|()| node)
    }

    /// The direction of the edges from here on.
    #[inline]
    pub fn direction(&mut self, direction: Directedness) {
        if self.directions.last().is_none_or(|&(_, last)| last != direction) {
            self.directions.push((self.builder.ends().len(), direction));
        }
    }

    /// The direction of the edges that did not state their own, for a file that says so last.
    pub fn default_direction(&mut self, direction: Directedness) {
        self.builder.declare(direction);
        if self.directions.first().is_none_or(|&(start, _)| start > 0) {
            self.directions.insert(0, (0, direction));
        }
        self.directions
            .iter_mut()
            .filter(|run| run.1 == Directedness::Unstated)
            .for_each(|run| run.1 = direction);
    }

    #[inline]
    pub fn weight(&mut self, cell: &[u8]) {
        if self.takes_weights {
            self.weight =
                self.numbers.parse(cell).map(|weight| weight + 0.0).or_else(|| self.odd_weight(cell));
        }
    }

    #[cold]
    fn odd_weight(&mut self, cell: &[u8]) -> Option<f64> {
        if let Some(weight) = number::mark(cell) {
            return Some(weight);
        }
        let missing = cell.is_empty() || number::is_missing(cell);
        self.unplaced |=
            if missing { &mut self.missing_weights } else { &mut self.odd_weights }.add_unplaced(cell);
        missing.then_some(MISSING)
    }

    #[inline]
    pub fn time(&mut self, cell: &[u8]) {
        self.unplaced |= self.times.read(cell, self.builder.ends().len());
    }

    /// The value of the split column.
    pub fn part(&mut self, value: &[u8]) {
        self.part = Some(self.part_names.node(value));
    }

    #[inline]
    pub fn add(&mut self, source: Node, target: Node, text: &Text) -> Result<()> {
        if self.unplaced {
            self.place(text);
        }
        self.push(source, target)
    }

    /// As [`Self::add`], in a file that has no lines.
    #[inline(always)]
    pub fn push(&mut self, source: Node, target: Node) -> Result<()> {
        if self.options.split.is_some() && !is_off(&self.options.split) {
            self.parts.push(self.part.take().unwrap_or_else(|| self.part_names.node(b"")));
        }
        self.builder.record(source, target, self.weight.take(), self.times.next.take());
        if self.builder.ends().len().is_multiple_of(4096) { self.builder.check_limits() } else { Ok(()) }
    }

    /// An edge between two ids. One that lacks an end is left out, with a warning.
    #[inline]
    pub fn add_named(&mut self, source: &[u8], target: &[u8], text: &Text) -> Result<()> {
        if source.is_empty() || target.is_empty() {
            self.endless.add(if source.is_empty() { target } else { source }, text);
            self.forget_values();
            return Ok(());
        }
        let (source, target) = (self.builder.node(source), self.builder.node(target));
        self.add(source, target, text)
    }

    /// Drops the values given since the last edge.
    pub fn forget_values(&mut self) {
        (self.weight, self.part) = (None, None);
        self.times.forget(self.builder.ends().len());
    }

    /// Gives the values since the last edge to an earlier record instead of a new one.
    pub fn amend(&mut self, record: usize) {
        self.builder.amend(record, self.weight, self.times.next);
        self.forget_values();
    }

    #[cold]
    fn place(&mut self, text: &Text) {
        self.unplaced = false;
        for tally in [&mut self.missing_weights, &mut self.odd_weights, &mut self.times.odd] {
            tally.place(text);
        }
    }
}
