//! The one way in: every reader feeds this builder, which sets the invariants of a [`Graph`].

use super::column::ColumnsBuilder;
use super::interner::Interner;
use super::names::Names;
use super::{Directedness, Graph, MAX_EDGES, MAX_NODES, Node, SIDE_ATTRIBUTE};
use crate::{ErrorKind, Result};
use std::borrow::Cow;

const MAX_NAME_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct GraphBuilder {
    ids: Names,
    interner: Interner,
    second_interner: Interner,
    second_side: Vec<Node>,
    labelled: Vec<Node>,
    labels: Names,
    ends: Vec<[Node; 2]>,
    weights: Vec<f64>,
    times: Vec<f64>,
    directedness: Directedness,
    /// Of the nodes.
    pub attributes: ColumnsBuilder,
}

impl GraphBuilder {
    pub fn new() -> Self {
        Self::default()
    }

    /// The node with this id, added if it is new. Ids are compared in their [canonical](super::canonical) spelling.
    #[inline]
    pub fn node(&mut self, id: &[u8]) -> Node {
        self.interner.id(id, &mut self.ids)
    }

    /// As [`Self::node`], for the id that is this number in plain decimal.
    #[inline]
    pub fn numbered_node(&mut self, number: u32) -> Node {
        self.interner.number(number, &mut self.ids)
    }

    pub fn find_node(&self, id: &[u8]) -> Option<Node> {
        self.interner.find(id, &self.ids)
    }

    /// A node of a two-mode graph whose second side has ids of its own.
    pub fn second_side_node(&mut self, id: &[u8]) -> Node {
        let known = self.ids.len();
        let node = self.second_interner.id(id, &mut self.ids);
        if self.ids.len() > known {
            self.second_side.push(node);
        }
        node
    }

    /// Makes the graph two-mode, where both sides share one set of ids.
    pub fn put_on_second_side(&mut self, node: Node) {
        self.second_side.push(node);
    }

    /// The name to show instead of the id. Nodes with equal labels stay apart, as `label (id)`.
    pub fn label(&mut self, node: Node, label: &[u8]) {
        if !label.is_empty() {
            self.labelled.push(node);
            self.labels.push(label);
        }
    }

    #[inline]
    pub fn edge(&mut self, source: Node, target: Node) {
        self.ends.push([source, target]);
    }

    /// In a graph with any weights, a record without one weighs 1.
    #[inline(always)]
    pub fn record(&mut self, source: Node, target: Node, weight: Option<f64>, time: Option<f64>) {
        push_at(&mut self.weights, self.ends.len(), weight, 1.0);
        push_at(&mut self.times, self.ends.len(), time, f64::NAN);
        self.edge(source, target);
    }

    pub fn declare(&mut self, directedness: Directedness) {
        self.directedness = directedness;
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn node_count(&self) -> usize {
        self.ids.len()
    }

    pub fn ends(&self) -> &[[Node; 2]] {
        &self.ends
    }

    pub fn weight(&self, record: usize) -> f64 {
        self.weights.get(record).copied().unwrap_or(1.0)
    }

    pub fn id(&self, node: Node) -> Cow<'_, [u8]> {
        self.ids.bytes(node)
    }

    /// Refuses a count of nodes from a file's header before any memory is spent on it.
    pub fn check_declared(count: u64) -> Result<()> {
        if count > MAX_NODES as u64 {
            return Err(ErrorKind::DeclaresTooManyNodes(count).into());
        }
        Ok(())
    }

    /// Adds the nodes `first..first + count`, named by number, to a graph that has none yet.
    pub fn number_nodes(&mut self, first: u32, count: u64) -> Result<()> {
        Self::check_declared(count)?;
        (first..first + count as u32).for_each(|number| _ = self.numbered_node(number));
        Ok(())
    }

    /// For a reader that learns only at the end which node each end stands for.
    pub fn renumber_ends(&mut self, node_of: impl Fn([Node; 2]) -> [Node; 2]) {
        self.ends.iter_mut().for_each(|ends| *ends = node_of(*ends));
    }

    /// Adds this record again, the other way round.
    pub fn mirror(&mut self, record: usize) {
        let [source, target] = self.ends[record];
        self.record(target, source, self.weights.get(record).copied(), self.times.get(record).copied());
    }

    /// Gives an earlier record this weight and this time, where there is one.
    pub fn amend(&mut self, record: usize, weight: Option<f64>, time: Option<f64>) {
        for (column, value, missing) in [(&mut self.weights, weight, 1.0), (&mut self.times, time, f64::NAN)]
        {
            if let Some(value) = value {
                column.resize(column.len().max(record + 1), missing);
                column[record] = value;
            }
        }
    }

    /// The weights so far. Records after the last weight have no entry yet.
    pub fn weights_mut(&mut self) -> &mut Vec<f64> {
        &mut self.weights
    }

    /// The times so far. Records after the last time have no entry yet.
    pub fn times_mut(&mut self) -> &mut Vec<f64> {
        &mut self.times
    }

    /// Readers call this now and then, so that a file past the limits is refused early.
    pub fn check_limits(&self) -> Result<()> {
        let excess = if self.ids.len() > MAX_NODES {
            ErrorKind::TooManyNodes
        } else if self.ends.len() > MAX_EDGES {
            ErrorKind::TooManyEdges
        } else if self.ids.text.len() + self.labels.text.len() + self.attributes.text_bytes() > MAX_NAME_BYTES
        {
            ErrorKind::NamesTooLong
        } else {
            return Ok(());
        };
        Err(excess.into())
    }

    pub fn finish(mut self) -> Result<Graph> {
        self.check_limits()?;
        if self.ids.is_empty() {
            return Err(ErrorKind::NoNodes.into());
        }
        if self.weights.iter().any(|weight| !weight.is_finite()) {
            return Err(ErrorKind::NonFiniteWeight.into());
        }
        let sides = (!self.second_side.is_empty()).then(|| {
            let mut sides = vec![false; self.ids.len()];
            self.second_side.iter().for_each(|&node| sides[node as usize] = true);
            sides
        });
        let names = match (&sides, self.labelled.is_empty()) {
            (None, true) => std::mem::take(&mut self.ids),
            _ => self.distinct_names(sides.as_deref()),
        };
        self.ends.shrink_to_fit();
        let records = self.ends.len();
        let fill = |mut column: Vec<f64>, missing| {
            (!column.is_empty()).then(|| {
                column.resize(records, missing);
                column
            })
        };
        let mut attributes = self.attributes.finish(names.len());
        // These say again what the names and the sides do.
        attributes.retain(|column| {
            !(column.repeats(&names) || (sides.is_some() && column.name() == SIDE_ATTRIBUTE))
        });
        Ok(Graph {
            names,
            attributes,
            weights: fill(self.weights, 1.0),
            times: fill(self.times, f64::NAN),
            ends: self.ends,
            sides,
            directedness: self.directedness,
        })
    }

    /// Labels in place of ids, with whatever it takes to keep every name different.
    fn distinct_names(&mut self, sides: Option<&[bool]>) -> Names {
        let mut label_of = vec![None; self.ids.len()];
        (0..).zip(&self.labelled).for_each(|(label, &node)| label_of[node as usize] = Some(label));
        let wanted = |node: usize| {
            label_of[node].map_or_else(|| self.ids.bytes(node as Node), |label| self.labels.bytes(label))
        };

        let (mut seen, mut seen_names) = (Interner::default(), Names::default());
        let kinds: Vec<Node> =
            (0..self.ids.len()).map(|node| seen.id(&wanted(node), &mut seen_names)).collect();
        if seen_names.len() == self.ids.len() {
            return seen_names;
        }
        let second = |node: usize| usize::from(sides.is_some_and(|sides| sides[node]));
        let mut uses = vec![[0u32; 2]; seen_names.len()];
        kinds.iter().enumerate().for_each(|(node, &kind)| uses[kind as usize][second(node)] += 1);

        // A label that several nodes share is also a class of them.
        if (0..self.ids.len()).any(|node| uses[kinds[node] as usize][second(node)] > 1) {
            for (label, &node) in (0..).zip(&self.labelled) {
                self.attributes.set(node, b"label", None, &self.labels.bytes(label));
            }
        }

        let (mut taken, mut names) = (Interner::default(), Names::default());
        for (node, &kind) in kinds.iter().enumerate() {
            let (mut name, uses) = (wanted(node).into_owned(), uses[kind as usize]);
            if uses[second(node)] > 1 && label_of[node].is_some() {
                name.extend([b" (", &*self.ids.bytes(node as Node), b")"].concat());
            } else if second(node) == 1 && uses[0] > 0 {
                name.extend(b" (side 2)");
            }
            while taken.id(&name, &mut names) as usize != node {
                name.push(b'\'');
            }
        }
        names
    }
}

#[inline(always)]
fn push_at(column: &mut Vec<f64>, record: usize, value: Option<f64>, missing: f64) {
    if let Some(value) = value {
        if column.len() < record {
            column.resize(record, missing);
        }
        column.push(value);
    }
}
