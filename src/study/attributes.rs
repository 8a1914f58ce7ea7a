//! What is known of a graph's nodes beside their edges, and how a picture is colored by it.

use crate::graph::{Column, ColumnKind, Graph, Node, natural_order};
use crate::order::Order;
use serde::Serialize;

/// A column of whole numbers with no more values than this is taken for classes.
const MOST_NUMBERED_CLASSES: usize = 8;

/// A graph's own attributes, and those that tables of nodes gave it.
#[derive(Clone, Default)]
pub struct Attributes {
    pub columns: Vec<Column>,
    /// What each table gave, in words.
    tables: Vec<String>,
}

/// What a table of nodes has for one graph.
pub struct Joined {
    pub columns: Vec<Column>,
    /// How many nodes have a row.
    pub described: usize,
    /// How many have rows that disagree, and so no values.
    pub at_odds: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct AttributeList {
    pub columns: Vec<(String, ColumnKind)>,
    /// A sentence on each table that gave some of them.
    pub tables: Vec<String>,
}

/// One attribute of some nodes.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Coloring {
    /// Where the values are classes: their names. Of many, the most frequent in the whole graph come first.
    pub classes: Option<Vec<String>>,
    /// For each node, its number or the place of its class.
    pub values: Vec<Option<f64>>,
}

impl Attributes {
    pub fn of(graph: &Graph) -> Self {
        Self { columns: graph.attributes().into(), tables: Vec::new() }
    }

    /// A column whose name is taken is told apart by its table's.
    pub fn add(&mut self, table: &str, joined: Joined) {
        self.tables.push(crate::words::joined(table, &joined));
        for column in
            joined.columns.into_iter().filter(|column| !self.columns.contains(column)).collect::<Vec<_>>()
        {
            let mut name = column.name().to_string();
            while self.columns.iter().any(|other| other.name() == name) {
                name = format!("{name} ({table})");
            }
            self.columns.push(column.renamed(name));
        }
    }

    pub fn list(&self) -> AttributeList {
        let columns = self.columns.iter().map(|column| (column.name().into(), column.kind())).collect();
        AttributeList { columns, tables: self.tables.clone() }
    }

    pub fn coloring(&self, name: &str, nodes: &[Node]) -> Option<Coloring> {
        let column = self.columns.iter().find(|column| column.name() == name)?;
        let mut counts = vec![0usize; column.levels().len()];
        (0..column.len()).filter_map(|node| column.code(node)).for_each(|code| counts[code as usize] += 1);
        let mut classes: Vec<u32> =
            (0..counts.len() as u32).filter(|&code| counts[code as usize] > 0).collect();
        let is_few = column.kind() == ColumnKind::Whole && classes.len() <= MOST_NUMBERED_CLASSES;
        if column.is_numeric() && !is_few {
            let values =
                nodes.iter().map(|&node| column.number(node as usize).filter(|value| value.is_finite()));
            return Some(Coloring { classes: None, values: values.collect() });
        }
        // A few classes go by name, so that each has the same color in every graph that has them all.
        let frequency =
            |code: u32| if classes.len() <= MOST_NUMBERED_CLASSES { 0 } else { counts[code as usize] };
        let mut keyed: Vec<_> =
            classes.iter().map(|&code| (frequency(code), column.levels().get(code), code)).collect();
        keyed.order_by(|a, b| b.0.cmp(&a.0).then_with(|| natural_order(&a.1, &b.1)));
        classes = keyed.iter().map(|class| class.2).collect();
        let mut place_of = vec![0.0; counts.len()];
        classes.iter().zip(0..).for_each(|(&code, place)| place_of[code as usize] = f64::from(place));
        let values = nodes.iter().map(|&node| Some(place_of[column.code(node as usize)? as usize]));
        Some(Coloring {
            values: values.collect(),
            classes: Some(keyed.into_iter().map(|class| class.1.into()).collect()),
        })
    }
}
