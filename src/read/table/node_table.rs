//! A table of nodes. It gives any graph attributes, and the edge list beside it also isolated nodes and names.

use super::rows::{Rows, Separator};
use super::sample::{Sample, SampleRow};
use crate::Result;
use crate::graph::{Column, ColumnsBuilder, Graph, GraphBuilder, MAX_COLUMNS, Node};
use crate::order::Order;
use crate::read::bytes::Text;
use crate::read::paths::{Role, file_name, role, subject};
use crate::read::reading::Reading;
use crate::read::report::{counted, quoted};
use crate::read::values::number::{Numbers, is_missing, is_missing_name, plain, whole};
use crate::read::values::vocabulary::{is_row_key, is_total, label_rank};
use crate::study::Joined;
use std::borrow::Cow;
use std::cell::Cell;

/// The ids are sought among this many columns.
pub(super) const KEY_COLUMNS: usize = 8;

pub struct NodeTable {
    pub path: String,
    pub was_joined: Cell<bool>,
    columns: Vec<Column>,
    rows: usize,
}

/// What a graph calls the node of a row.
#[derive(Clone, Copy, PartialEq)]
enum Key {
    Column(usize),
    /// The number of the row, with the first row having this number.
    Place(usize),
}

impl NodeTable {
    /// `start` is the first row of data in the sample.
    pub(super) fn read(
        text: &mut Text,
        mut splitter: Rows,
        sample: &Sample,
        header: Option<&SampleRow>,
        start: usize,
        reading: &mut Reading,
    ) -> Result<Self> {
        let first = sample
            .rows
            .get(start)
            .ok_or_else(|| reading.not_a_graph("a table with a header, but no rows"))?;
        let body = &sample.rows[start..];
        // R leaves out the heading of the rows' names.
        let unnamed =
            usize::from(header.is_some_and(|header| body.iter().all(|row| row.len() == header.len() + 1)));
        let mut names: Vec<String> = Vec::new();
        for at in 0..header.map_or(first.len(), |header| header.len() + unnamed).min(MAX_COLUMNS + 1) {
            let name = header.filter(|_| at >= unnamed).map_or("", |header| &header.get(at - unnamed).text);
            let is_usable = !name.is_empty() && !names.iter().any(|other| other == name);
            names.push(if is_usable {
                name.into()
            } else {
                format!("{name} column {}", at + 1).trim().into()
            });
        }
        let mut numbers = Numbers::new(reading.options.decimal_comma);
        let cells = body.iter().flat_map(|row| row.cells()).map(|cell| &*cell.text);
        numbers.learn(cells, sample.separator == Separator::Byte(b';'));
        let is_number = |cell: &str| {
            cell.is_empty() || is_missing(cell.as_bytes()) || numbers.clone().parse(cell.as_bytes()).is_some()
        };
        let is_numeric: Vec<bool> =
            (0..names.len()).map(|at| body.iter().all(|row| is_number(&row.get(at).text))).collect();

        let (mut columns, mut rows) = (ColumnsBuilder::default(), 0);
        text.advance(first.place.start);
        while splitter.step(text)? {
            let row = splitter.row(text.taken());
            for (at, name) in names.iter().enumerate().filter(|_| row.filled() > 0) {
                // Numbers as people type them, such as 1,5, are kept as programs print them.
                let cell: Cow<[u8]> = match row.get(at) {
                    cell if !is_numeric[at]
                        || (plain(cell).is_some() && !numbers.decimal_comma)
                        || cell.iter().all(u8::is_ascii_digit) =>
                    {
                        cell.into()
                    }
                    cell if fast_float2::parse(cell).is_ok_and(f64::is_infinite) => cell.into(),
                    cell if is_missing(cell) => b"".into(),
                    cell => numbers
                        .parse(cell)
                        .map_or(cell.into(), |number| number.to_string().into_bytes().into()),
                };
                columns.set(rows, name.as_bytes(), None, &cell);
            }
            rows += u32::from(row.filled() > 0);
            GraphBuilder::check_declared(rows.into())?;
        }
        let rows = rows as usize;
        reading.warn_of_cut_attributes(&columns, rows);
        Ok(Self { path: reading.path.into(), was_joined: false.into(), columns: columns.finish(rows), rows })
    }

    /// As it is stored: a node for each row.
    pub(super) fn into_graph(self) -> Graph {
        Graph::from_edges(self.rows, Vec::new()).with_attributes(self.columns)
    }

    /// Of a file that was read as holding [nodes](crate::read::Holds::Nodes).
    pub fn of_graph(table: &Graph) -> Self {
        Self {
            path: String::new(),
            was_joined: false.into(),
            columns: table.attributes().into(),
            rows: table.node_count(),
        }
    }

    fn id(&self, key: Key, row: usize) -> Cow<'_, str> {
        match key {
            Key::Column(at) => self.columns[at].text(row).unwrap_or_default(),
            Key::Place(first) => (first + row).to_string().into(),
        }
    }

    /// Whether most of a column's values differ. A label that many nodes share is their class, not their name.
    fn tells_apart(&self, column: &Column) -> bool {
        column.levels().len() * 2 > (0..self.rows).filter(|&row| column.code(row).is_some()).count()
    }

    /// The key that names the most of these nodes, once each, and how many that is. It must be over half of `of`.
    fn key_for(&self, builder: &GraphBuilder, of: usize) -> Option<(Key, usize)> {
        let found_by = |key: Key| {
            let mut times = vec![0u8; builder.node_count()];
            for node in (0..self.rows).filter_map(|row| builder.find_node(self.id(key, row).as_bytes())) {
                times[node as usize] = times[node as usize].saturating_add(1);
            }
            (key, times.iter().filter(|&&times| times == 1).count())
        };
        let mut columns: Vec<usize> = (0..self.columns.len().min(KEY_COLUMNS)).collect();
        columns.order_by_key(|&at| !is_row_key(self.columns[at].name()));
        let (mut best, all) = (None::<(Key, usize)>, builder.node_count());
        for (key, found) in columns.into_iter().map(Key::Column).map(found_by) {
            if found == all {
                return Some((key, found));
            }
            best = best.filter(|best| best.1 >= found).or(Some((key, found)));
        }
        // Places name the nodes only where it is plain whether they start from 0 or from 1.
        let by_place = || match [0, 1].map(|first| found_by(Key::Place(first))) {
            [(key, found), (_, other)] | [(_, other), (key, found)] if found == all && other < all => {
                Some((key, found))
            }
            _ => None,
        };
        best.filter(|best| best.1 * 2 > of).or_else(by_place)
    }

    /// The table's other columns for the nodes of `part`, which are among those of `graph`.
    ///
    /// `None` if it is not about this graph. Numbers match by chance, so with those it must be about no other nodes.
    pub fn attributes_for(&self, graph: &Graph, part: &Graph) -> Option<Joined> {
        let index = |graph: &Graph| {
            let mut builder = GraphBuilder::new();
            graph.names().iter().for_each(|name| _ = builder.node(name.as_bytes()));
            builder
        };
        let (key, found) = self.key_for(&index(graph), graph.node_count().min(self.rows))?;
        let is_numbered = graph.names().iter().all(|name| whole(name.as_bytes()).is_some());
        if is_numbered && found * 10 < self.rows.max(graph.node_count()) * 9 {
            return None;
        }
        let (row_of, at_odds) = self.rows_of(key, &index(part));
        let columns = self.others(key).map(|(_, column)| column.of_rows(row_of.iter().copied())).collect();
        Some(Joined { columns, described: row_of.iter().flatten().count(), at_odds: at_odds.len() })
    }

    /// The columns but for the key, with their places.
    fn others(&self, key: Key) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter(move |(at, _)| key != Key::Column(*at))
    }

    /// Each node's row, and the nodes that have none because their rows disagree.
    fn rows_of(&self, key: Key, nodes: &GraphBuilder) -> (Vec<Option<usize>>, Vec<Node>) {
        let (mut row_of, mut at_odds) = (vec![None; nodes.node_count()], Vec::new());
        for row in 0..self.rows {
            let Some(node) = nodes.find_node(self.id(key, row).as_bytes()) else { continue };
            let first = *row_of[node as usize].get_or_insert(row);
            if first != row && self.others(key).any(|(_, column)| column.code(first) != column.code(row)) {
                at_odds.push(node);
            }
        }
        at_odds.retain(|&node| row_of[node as usize].take().is_some());
        (row_of, at_odds)
    }
}

/// Joins the first table beside this file that names its nodes.
pub fn join(builder: &mut GraphBuilder, reading: &mut Reading) -> Result<()> {
    let own = subject(reading.path);
    let tables = reading.node_tables.iter().filter(|_| reading.options.node_table != Some(false));
    let mut tables: Vec<_> = tables.map(|table| (subject(&table.path), table)).collect();
    // `march nodes` belongs to `march edges`, and not to `april edges`.
    let is_only = tables.len() == 1 && reading.is_only_other;
    tables.retain(|(of, _)| *of == own || of.is_empty() || own.is_empty() || is_only);
    tables.order_by_key(|(of, _)| *of != own);
    let Some((table, (key, _))) =
        tables.iter().find_map(|(_, table)| Some((table, table.key_for(builder, builder.node_count())?)))
    else {
        return Ok(());
    };

    let labels = table.columns.iter().enumerate().filter(|(_, column)| table.tells_apart(column));
    let label =
        labels.filter_map(|(at, column)| Some((label_rank(column.name())?, at))).min().map(|(_, at)| at);
    let label = label.filter(|&at| key != Key::Column(at));
    let (linked, mut renamed) = (builder.node_count(), false);
    for row in 0..table.rows {
        let id = table.id(key, row);
        if !(id.is_empty() || is_missing_name(id.as_bytes()) || is_total(id.as_bytes())) {
            builder.node(id.as_bytes());
        }
    }
    let (row_of, at_odds) = table.rows_of(key, builder);
    let without_row = row_of[..linked].iter().filter(|row| row.is_none()).count()
        - at_odds.iter().filter(|&&node| (node as usize) < linked).count();
    for (node, row) in (0..).zip(row_of).filter_map(|(node, row)| Some((node, row?))) {
        let id = table.id(key, row);
        let id = id.as_bytes();
        for (at, column) in table.others(key) {
            let value = column.text(row).unwrap_or_default();
            let value = value.as_bytes();
            if label != Some(at) {
                builder.attributes.set(node, column.name().as_bytes(), Some(column.kind()), value);
            } else if !value.is_empty() && value != id && !is_missing_name(value) {
                builder.label(node, value);
                renamed = true;
            }
        }
    }
    let attributes = table.others(key).count() - usize::from(label.is_some());
    table.was_joined.set(true);

    let (file, isolated) = (
        quoted(file_name(table.path.trim_end_matches(crate::read::workbook::SHEET_SUFFIX))),
        builder.node_count() - linked,
    );
    let gave = [
        label.filter(|_| renamed).map(|at| format!("the names in {}", quoted(table.columns[at].name()))),
        (attributes > 0).then(|| counted(attributes, "attribute")),
        (isolated > 0).then(|| counted(isolated, "isolated node")),
    ];
    let gave: Vec<String> = gave.into_iter().flatten().collect();
    let lacking =
        (without_row > 0).then(|| format!("lacks {} that the edges name", counted(without_row, "node")));
    let odds = (!at_odds.is_empty()).then(|| {
        format!("has rows that disagree for {}, so they were not used", counted(at_odds.len(), "node"))
    });
    let said: Vec<String> = (!gave.is_empty())
        .then(|| format!("gave {}", crate::words::list(&gave)))
        .into_iter()
        .chain(lacking)
        .chain(odds)
        .collect();
    if !said.is_empty() {
        let message = format!("the table of nodes {file} {}", said.join(", and "));
        // Numbers match by chance, where the files' names do not say that they belong together.
        let could_be_chance = !is_only
            && subject(&table.path) != own
            && role(reading.path) != Some(Role::Edges)
            && whole(&builder.id(0)).is_some();
        let is_doubtful = without_row > 0 || !at_odds.is_empty() || isolated > linked || could_be_chance;
        let notice = if is_doubtful { reading.warn(message) } else { reading.note(message) };
        notice.or("Leave that table out", |options| options.node_table = Some(false));
    }
    builder.check_limits()
}
