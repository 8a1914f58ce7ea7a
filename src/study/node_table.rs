//! The table of nodes, with their features and attributes: a page of it in any order, or all of it.

use super::Study;
use crate::graph::{Column, Node, natural_order};
use crate::signature::FEATURES;
use crate::table::cells;
use crate::work::Progress;
use crate::{Cell, Table};
use serde::Serialize;
use std::borrow::Cow;
use std::cmp::Ordering;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct NodeRow {
    pub node: Node,
    pub name: String,
    pub features: Vec<f64>,
    /// As they were written.
    pub attributes: Vec<Option<String>>,
}

impl Study {
    pub fn node_row(&self, node: Node, attributes: &[Column], progress: Progress) -> NodeRow {
        NodeRow {
            node,
            name: self.graph.names().get(node).into(),
            features: self.features(progress).of_node(node).into(),
            attributes: attributes
                .iter()
                .map(|column| column.text(node as usize).map(String::from))
                .collect(),
        }
    }

    /// `by` is a column: the name, then the features, then the attributes. Ties stay in file order, and nodes
    /// with no value come last.
    pub fn node_rows(
        &self,
        attributes: &[Column],
        by: usize,
        descending: bool,
        rows: std::ops::Range<usize>,
        progress: Progress,
    ) -> Vec<NodeRow> {
        let (features, all) = (self.features(progress), 0..self.graph.node_count() as Node);
        let (mut numbers, mut texts) = (Vec::<Option<f64>>::new(), Vec::<Option<Cow<str>>>::new());
        match by.checked_sub(1 + FEATURES.len()).and_then(|at| attributes.get(at)) {
            Some(column) if column.is_numeric() => {
                numbers.extend(all.clone().map(|node| column.number(node as usize)))
            }
            Some(column) => texts.extend(all.clone().map(|node| column.text(node as usize))),
            None if (1..=FEATURES.len()).contains(&by) => {
                numbers.extend(all.clone().map(|node| Some(features.value(node, by - 1))))
            }
            None => texts.extend(self.graph.names().iter().map(Some)),
        }
        let order = |a: &Node, b: &Node| {
            let [x, y] = [*a as usize, *b as usize];
            let (lacks, ascending) = match texts.is_empty() {
                true => (
                    numbers[x].is_none().cmp(&numbers[y].is_none()),
                    numbers[x].zip(numbers[y]).map(|(x, y)| x.total_cmp(&y)),
                ),
                false => (
                    texts[x].is_none().cmp(&texts[y].is_none()),
                    texts[x].as_ref().zip(texts[y].as_ref()).map(|(x, y)| natural_order(x, y)),
                ),
            };
            let ascending = ascending.unwrap_or(Ordering::Equal);
            lacks.then(if descending { ascending.reverse() } else { ascending }).then(a.cmp(b))
        };
        let mut nodes: Vec<Node> = all.collect();
        if rows.end < nodes.len() {
            nodes.select_nth_unstable_by(rows.end, order);
            nodes.truncate(rows.end);
        }
        nodes.sort_unstable_by(order);
        nodes.into_iter().skip(rows.start).map(|node| self.node_row(node, attributes, progress)).collect()
    }

    pub fn node_table<'a>(&'a self, attributes: &'a [Column], progress: Progress) -> Table<'a> {
        let features = self.features(progress);
        let rows = (0..).zip(self.graph.names().iter()).map(move |(node, name): (Node, _)| {
            let attributes = attributes.iter().map(move |column| column.cell(node as usize));
            cells![name].into_iter().chain(features.of_node(node).map(Cell::from)).chain(attributes)
        });
        Table::new(["node"].into_iter().chain(FEATURES).chain(attributes.iter().map(Column::name)), rows)
    }
}
