//! The tables of edges, nodes and sets, and the matrix of differences.

use super::edges::EdgeDifferences;
use super::ranks::Difference;
use crate::stats::linkage::{Heat, MOST_HEAT_CELLS};
use crate::table::cells;
use crate::{Cell, Table};
use serde::Serialize;

/// Each pair's effect, with the nodes in an order.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DifferenceMatrix {
    /// A row is an edge's source. With more nodes than cells, a cell is the mean of its pairs.
    pub heat: Heat,
    /// With two groups or a number, an effect is negative where the first group is higher or the edge falls.
    pub is_signed: bool,
    pub names: Vec<String>,
    /// Each run of nodes that agree in the attribute: its value and its length.
    pub blocks: Vec<(String, usize)>,
}

impl EdgeDifferences {
    /// For each pair, the number of its set, from 1.
    pub fn set_numbers(&self) -> Vec<Option<usize>> {
        let mut numbers = vec![None; self.pairs.len()];
        (1..)
            .zip(&self.sets)
            .for_each(|(number, set)| set.pairs.iter().for_each(|&pair| numbers[pair] = Some(number)));
        numbers
    }

    /// The pairs whose weight varies.
    pub fn edge_table(&self) -> Table<'_> {
        let sets = self.set_numbers();
        let row = move |one: &Difference| {
            let [name, other] = self.pairs[one.index].map(|node| self.nodes.name(node as usize));
            cells![name, other, one.effect, one.p, one.q, self.setting.direction(one), sets[one.index]]
        };
        Table::new(["name", "other", "effect", "p", "q", "direction", "set"], self.of_pairs.iter().map(row))
    }

    /// With the nodes' attributes.
    pub fn node_table(&self) -> Table<'_> {
        let columns = &self.nodes.attributes.columns;
        let row = move |one: &Difference| -> Vec<Cell> {
            let first = cells![self.nodes.name(one.index), one.effect, one.p, one.q];
            first.into_iter().chain(columns.iter().map(|column| column.cell(one.index))).collect()
        };
        let header =
            ["name", "effect", "p", "q"].into_iter().chain(columns.iter().map(|column| column.name()));
        Table::new(header, self.of_nodes.iter().map(row))
    }

    pub fn set_table(&self) -> Table<'_> {
        let rows = (1usize..).zip(&self.sets).map(|(number, set)| {
            cells![number, set.effect, set.p, set.p, set.edges, set.nodes, self.threshold]
        });
        Table::new(["name", "effect", "p", "q", "edges", "nodes", "threshold"], rows)
    }

    pub fn matrix(&self, attribute: Option<&str>) -> DifferenceMatrix {
        let column = self.nodes.attributes.columns.iter().find(|column| Some(column.name()) == attribute);
        let (order, is_signed) = (self.nodes.in_order(column), self.setting.groups.len() <= 2);
        let side = order.len().min(MOST_HEAT_CELLS);
        let (mut cell_of, mut sizes, mut values) =
            (vec![0; order.len()], vec![0.0; side], vec![0.0; side * side]);
        for (place, &node) in order.iter().enumerate() {
            cell_of[node] = place * side / order.len();
            sizes[cell_of[node]] += 1.0;
        }
        for one in &self.of_pairs {
            let [row, column] = self.pairs[one.index].map(|node| cell_of[node as usize]);
            let value = if is_signed && one.highest == Some(0) { -one.effect } else { one.effect }
                / (sizes[row] * sizes[column]);
            values[row * side + column] += value as f32;
            values[column * side + row] += if self.is_directed { 0.0 } else { value as f32 };
        }
        let blocks = column.iter().flat_map(|column| {
            let runs = order.chunk_by(|&a, &b| column.code(a) == column.code(b));
            runs.map(|run| (column.text(run[0]).unwrap_or_default().into(), run.len()))
        });
        let names = order.iter().map(|&node| self.nodes.label(node)).collect();
        DifferenceMatrix { heat: Heat { side, values }, is_signed, names, blocks: blocks.collect() }
    }
}
