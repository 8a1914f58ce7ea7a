//! A table of nodes, which gives the edges beside it their isolated nodes and their names.

use super::rows::{Row, Rows};
use super::sample::SampleRow;
use crate::Result;
use crate::graph::{GraphBuilder, Node};
use crate::read::bytes::{Text, hold};
use crate::read::paths::{Role, file_name, role, subject};
use crate::read::reading::Reading;
use crate::read::report::{counted, quoted};
use crate::read::values::number::{is_missing_name, whole};
use crate::read::values::vocabulary::{is_row_key, is_total, label_rank};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};

/// The ids are sought among this many columns.
const KEY_COLUMNS: usize = 8;

pub struct NodeTable {
    pub path: String,
    pub was_joined: Cell<bool>,
    names: Vec<String>,
    rows: Vec<u8>,
    splitter: RefCell<Rows>,
}

/// What the edges call the node of a row.
#[derive(Clone, Copy)]
enum Key {
    Column(usize),
    /// Its place, counted from this.
    Place(usize),
}

impl Key {
    fn of<'a>(self, row: Row<'a>, place: usize) -> Cow<'a, [u8]> {
        match self {
            Self::Column(at) => row.get(at).into(),
            Self::Place(first) => (first + place).to_string().into_bytes().into(),
        }
    }
}

impl NodeTable {
    pub(super) fn read(
        text: &mut Text,
        splitter: Rows,
        header: Option<&SampleRow>,
        path: &str,
    ) -> Result<Self> {
        let names = header.iter().flat_map(|header| header.texts()).map(String::from).collect();
        Ok(Self {
            path: path.into(),
            was_joined: false.into(),
            names,
            rows: hold(text)?,
            splitter: splitter.into(),
        })
    }

    fn each_row(&self, mut visit: impl FnMut(Row, usize)) {
        let (mut splitter, mut rest, mut place) = (self.splitter.borrow_mut(), &self.rows[..], 0);
        while let Some(length) = splitter.split(rest) {
            let row = splitter.row(rest);
            if row.filled() > 0 {
                visit(row, place);
                place += 1;
            }
            rest = &rest[length..];
        }
    }

    /// Whether most of a column's values differ. A label that many nodes share is their class, not their name.
    fn tells_apart(&self, column: usize) -> bool {
        let (mut values, mut filled) = (GraphBuilder::new(), 0);
        self.each_row(|row, _| {
            if !row.get(column).is_empty() {
                values.node(row.get(column));
                filled += 1;
            }
        });
        values.node_count() * 2 > filled
    }

    /// The key that names the most of these nodes, once each, and how many that is.
    fn key_for(&self, builder: &GraphBuilder) -> Option<(Key, usize)> {
        let found_by = |key: Key| {
            let mut times = vec![0u8; builder.node_count()];
            self.each_row(|row, place| {
                if let Some(node) = builder.find_node(&key.of(row, place)) {
                    times[node as usize] = times[node as usize].saturating_add(1);
                }
            });
            (key, times.iter().filter(|&&times| times == 1).count())
        };
        let mut columns: Vec<usize> = (0..self.names.len().clamp(1, KEY_COLUMNS)).collect();
        columns.sort_by_key(|&at| !self.names.get(at).is_some_and(|name| is_row_key(name)));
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
        best.filter(|best| best.1 * 2 > all).or_else(by_place)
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
    tables.sort_by_key(|(of, _)| *of != own);
    let Some((table, (key, found))) =
        tables.iter().find_map(|(_, table)| Some((table, table.key_for(builder)?)))
    else {
        return Ok(());
    };

    let is_key = |at: usize| matches!(key, Key::Column(key) if key == at);
    let labels = table.names.iter().enumerate().filter_map(|(at, name)| Some((label_rank(name)?, at)));
    let label =
        labels.filter(|&(_, at)| table.tells_apart(at)).min().map(|(_, at)| at).filter(|&at| !is_key(at));
    let (linked, mut renamed) = (builder.node_count(), false);
    table.each_row(|row, place| {
        let id = key.of(row, place);
        if id.is_empty() || (builder.find_node(&id).is_none() && (is_missing_name(&id) || is_total(&id))) {
            return;
        }
        let node: Node = builder.node(&id);
        if let Some(name) = label
            .map(|at| row.get(at))
            .filter(|name| !name.is_empty() && *name != &*id && !is_missing_name(name))
        {
            builder.label(node, name);
            renamed = true;
        }
    });
    table.was_joined.set(true);

    let (file, isolated) = (
        quoted(file_name(table.path.trim_end_matches(crate::read::workbook::SHEET_SUFFIX))),
        builder.node_count() - linked,
    );
    let gave = [
        label.filter(|_| renamed).map(|at| format!("the names in {}", quoted(&table.names[at]))),
        (isolated > 0).then(|| counted(isolated, "isolated node")),
    ];
    let gave: Vec<String> = gave.into_iter().flatten().collect();
    let lacking =
        (found < linked).then(|| format!("lacks {} that the edges name", counted(linked - found, "node")));
    let said: Vec<String> = (!gave.is_empty())
        .then(|| format!("gave {}", gave.join(" and ")))
        .into_iter()
        .chain(lacking)
        .collect();
    if !said.is_empty() {
        let message = format!("the table of nodes {file} {}", said.join(", and "));
        // Numbers match by chance, where the files' names do not say that they belong together.
        let could_be_chance = !is_only
            && subject(&table.path) != own
            && role(reading.path) != Some(Role::Edges)
            && whole(&builder.id(0)).is_some();
        let is_doubtful = found < linked || isolated > linked || could_be_chance;
        let notice = if is_doubtful { reading.warn(message) } else { reading.note(message) };
        notice.or("Leave that table out", |options| options.node_table = Some(false));
    }
    builder.check_limits()
}
