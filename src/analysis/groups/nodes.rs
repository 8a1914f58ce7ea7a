//! The nodes of graphs that share most of theirs, under common numbers and with what is known about them.

use crate::dataset::Dataset;
use crate::dataset::variable::Variable;
use crate::graph::{Column, Graph, Node, natural_order};
use crate::method::ROSTER;
use crate::method::named::{NameKey, Roster, keyed};
use crate::order::Order;
use crate::study::Attributes;
use crate::{ErrorKind, Result};
use std::borrow::Cow;

/// Each takes 4 kB for its shuffles.
pub const MOST_NODES: usize = 20_000;

/// Numbered in the order of their keys, as each graph's own are in its named edges.
pub struct Nodes {
    /// It has no edges.
    pub all: Graph,
    pub attributes: Attributes,
    /// For each graph of the dataset, the common number of each of its nodes.
    pub(super) numbers: Vec<Vec<Node>>,
    /// How many are not in every graph.
    pub(super) partial: usize,
}

impl Nodes {
    pub(super) fn of(dataset: &Dataset, graphs: &[usize]) -> Result<Self> {
        let roster = |&graph: &usize| {
            let Roster(nodes) =
                dataset.members()[graph].descriptor(&ROSTER)?.downcast_ref().ok_or(ErrorKind::NeedsEdges)?;
            Ok((nodes, keyed(nodes.names())))
        };
        let rosters = graphs.iter().map(roster).collect::<Result<Vec<_>>>()?;
        let mut keys: Vec<NameKey> = rosters.iter().flat_map(|(_, (keys, _))| keys).copied().collect();
        let mentions = keys.len();
        keys.sort_unstable();
        let partial = keys.chunk_by(|a, b| a == b).filter(|run| run.len() < graphs.len()).count();
        keys.dedup();
        // With fewer, an edge would mostly say whether its nodes are there.
        if 2 * mentions <= keys.len() * graphs.len() {
            return Err(ErrorKind::NotSameNodes.into());
        } else if keys.len() > MOST_NODES {
            return Err(ErrorKind::TooLargeForEdgeTests.into());
        }
        let (mut names, mut numbers) =
            (vec![Default::default(); keys.len()], vec![Vec::new(); dataset.len()]);
        // The first graph's attributes, as far as no graph gives a node another value.
        let mut columns: Vec<(&Column, Vec<_>)> =
            rosters[0].0.attributes().iter().map(|column| (column, vec![None; keys.len()])).collect();
        for (&graph, (roster, (own_keys, nodes))) in graphs.iter().zip(&rosters) {
            numbers[graph] =
                own_keys.iter().map(|key| keys.partition_point(|other| other < key) as Node).collect();
            let places = || numbers[graph].iter().zip(nodes).map(|(&number, &node)| (number as usize, node));
            places().for_each(|(number, node)| names[number] = roster.names().get(node));
            columns.retain_mut(|(first, values)| {
                let own = roster.attributes().iter().find(|column| column.name() == first.name());
                let mut given =
                    places().filter_map(|(number, node)| Some((number, own?.text(node as usize)?)));
                given.all(|(number, value)| *values[number].get_or_insert_with(|| value.clone()) == value)
            });
        }
        let columns = columns
            .iter()
            .map(|(first, values)| Column::of_texts(first.name(), values.iter().map(Option::as_deref)));
        let names: Vec<&str> = names.iter().map(|name: &Cow<str>| &**name).collect();
        let all = Graph::from_records(&names, std::iter::empty())?.with_attributes(columns.collect());
        Ok(Self { attributes: Attributes::of(&all), all, numbers, partial })
    }

    pub fn len(&self) -> usize {
        self.all.node_count()
    }

    pub fn name(&self, node: usize) -> Cow<'_, str> {
        self.all.names().get(node as Node)
    }

    /// Its name, and after it the attribute that best tells the nodes apart, if it is only a number.
    pub fn label(&self, node: usize) -> String {
        let (name, columns) = (self.name(node), self.attributes.columns.iter());
        let telling =
            columns.filter(|column| column.text(node).is_some_and(|text| text.parse::<f64>().is_err()));
        let best = telling
            .filter(|column| 3 * column.levels().len() > self.len())
            .max_by_key(|column| column.levels().len());
        match best.and_then(|column| column.text(node)).filter(|_| name.parse::<u32>().is_ok()) {
            Some(text) => format!("{name} ({text})"),
            None => name.into(),
        }
    }

    /// By an attribute, with those that lack it last, and then by name.
    pub fn in_order(&self, by: Option<&Column>) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.len());
        order.order_by(|&a, &b| natural_order(&self.name(a), &self.name(b)));
        if let Some(column) = by {
            let cells: Vec<_> = (0..self.len()).map(|node| column.text(node).map(String::from)).collect();
            let places = Variable::new(column.name(), &cells, None).times();
            order.order_by(|&a, &b| places[a].unwrap_or(f64::MAX).total_cmp(&places[b].unwrap_or(f64::MAX)));
        }
        order
    }
}
