//! Edge lists: one edge a row.

use super::body::Body;
use super::columns::{Columns, Headed};
use super::comments::Declared;
use super::doubts::{doubt_ends, doubt_header, doubt_pooling, doubt_spellings, holds_sizes};
use super::rows::{Row, Rows, Separator, is_comment};
use super::{ADJACENCY, Table, node_table, pairs};
use crate::graph::{Directedness, Graph, GraphBuilder, Node};
use crate::read::bytes::Text;
use crate::read::reading::Reading;
use crate::read::records::{Records, Tally, Zeros};
use crate::read::report::{counted, quoted};
use crate::read::values::number::{is_missing_name, unfloated};
use crate::read::values::vocabulary::is_total;
use crate::{Error, Result};

struct EdgeList<'a> {
    columns: Columns,
    records: Records<'a>,
    /// What the header calls the ends, to know it when it comes again.
    headings: Option<[Vec<u8>; 2]>,
    two_mode: bool,
    na_names: bool,
    direction: Directedness,
    lone: Tally,
    missing: Tally,
    totals: Tally,
    wide: Tally,
    narrow: Tally,
    broken: Tally,
    commented: Tally,
}

pub fn read(
    table: Table,
    ends: [usize; 2],
    declared: &Declared,
    text: &mut Text,
    reading: &mut Reading,
) -> Result<()> {
    let Table { sample, proposal, mut splitter, .. } = table;
    let (options, body) = (reading.options, &Body::new(sample, proposal.start));
    let table = Headed { header: proposal.header.as_ref(), body };
    let columns = table.roles(ends, declared.is_konect, reading)?;
    doubt_ends(&table, ends, reading);
    doubt_pooling(&table, &columns, reading);

    let mut records = Records::new(options);
    records.zeros = Zeros::InDoubt;
    records.builder.declare(declared.direction);
    if let Some(weight) = columns.weight {
        records
            .numbers
            .learn(body.cells(weight).map(|cell| &*cell.text), sample.separator == Separator::Byte(b';'));
    }
    let [lone, missing, totals, wide, narrow, broken, commented] = Default::default();
    let mut list = EdgeList {
        // Headings that could be nodes are only skipped once.
        headings: (table.header.filter(|header| ends.iter().all(|&end| header.get(end).kind.is_name())))
            .map(|_| ends.map(|end| table.name(end).into())),
        two_mode: options.two_mode.unwrap_or(declared.two_mode),
        na_names: options.na_names == Some(true),
        direction: declared.direction,
        columns,
        records,
        lone,
        missing,
        totals,
        wide,
        narrow,
        broken,
        commented,
    };
    list.read_rows(&mut splitter, text)?;

    list.report(reading);
    let builder = &mut list.records.builder;
    if !body.column(ends[0]).kind.is_number() && !list.two_mode {
        doubt_spellings(builder, reading);
    }
    if options.header.is_none() {
        doubt_header(&table, ends, builder, reading);
    }
    let is_bare = table.header.is_none() && ends == [0, 1] && !declared.says_edges();
    let is_free = options.skip_rows.is_none() && options.header.is_none() && options.split.is_none();
    let has_sizes = is_bare && is_free && holds_sizes(&body.rows[0], builder);
    if !has_sizes && !list.two_mode {
        node_table::join(builder, reading)?;
    }
    declared.check(builder, reading);
    list.records.finish(None, reading)?;

    if let Some(part) = reading.parts.last_mut().filter(|_| has_sizes) {
        let rest: Vec<usize> = (1..part.graph.ends().len()).collect();
        part.graph = part.graph.of_records(&rest).ok_or_else(|| Error::in_file("the graph has no edges"))?;
        let message = format!(
            "the first row, {}, was read as the numbers of nodes and edges",
            quoted(body.rows[0].texts().join(" "))
        );
        reading.warn(message).or("Read it as an edge", |options| options.skip_rows = Some(0));
    } else if declared.has_removals && options.weight.is_none() {
        let removals: usize = reading.parts.iter_mut().map(|part| apply_removals(&mut part.graph)).sum();
        reading.report.weight = None;
        if removals > 0 {
            let notice = reading.warn(format!(
                "the file removes edges in {}; the graph is what is left at the end",
                counted(removals, "row")
            ));
            notice.or("Keep every edge that ever was", |options| options.weight = Some("none".into()));
        }
    }
    Ok(())
}

/// Keeps each edge from its last addition, unless a weight of -1 follows that. Gives the number of those.
fn apply_removals(graph: &mut Graph) -> usize {
    let Some(changes) = graph.weights() else { return 0 };
    let pair = |record: usize| match graph.ends()[record] {
        [source, target] if source > target && graph.directedness() != Directedness::Directed => {
            [target, source]
        }
        ends => ends,
    };
    let mut order: Vec<usize> = (0..changes.len()).collect();
    order.sort_by(|&a, &b| graph.times().map_or(a.cmp(&b), |times| times[a].total_cmp(&times[b])));
    let last: foldhash::HashMap<[Node; 2], usize> =
        order.into_iter().map(|record| (pair(record), record)).collect();
    let removals = changes.iter().filter(|&&change| change < 0.0).count();
    *graph = graph
        .keep_records(|record| changes[record] > 0.0 && last[&pair(record)] == record)
        .with_weights(None);
    removals
}

impl EdgeList<'_> {
    fn read_rows(&mut self, splitter: &mut Rows, text: &mut Text) -> Result<()> {
        let Columns { ends, width, floated, .. } = self.columns;
        let is_bare = ends == [0, 1] && width == 2 && floated.is_none() && !self.two_mode;
        let has_values =
            [self.columns.weight, self.columns.time, self.columns.split].iter().any(Option::is_some);
        let fast = match splitter.separator {
            _ if !is_bare || has_values => None,
            Separator::Byte(byte) => Some(byte),
            _ => Some(b' '),
        };
        loop {
            if let Some(separator) = fast {
                let length = add_pairs(text.rest(), separator, &mut self.records.builder);
                text.advance(length);
                self.records.builder.check_limits()?;
            }
            if !splitter.step(text)? {
                return Ok(());
            }
            let row = splitter.row(text.taken());
            if row.filled() > 0 {
                self.row(row, splitter.separator, text)?;
            } else if !is_comment(row.bytes, true) && row.bytes.starts_with(b"#") {
                let mut as_data = Rows::new(splitter.separator, true);
                let is_row = as_data.split(row.bytes).is_some() && as_data.row(row.bytes).width() == width;
                let is_heading =
                    |text: &[u8]| text.starts_with(b"#node1") || text.get(1).is_some_and(u8::is_ascii_digit);
                if is_row && !is_heading(row.bytes) {
                    self.commented.add(row.bytes, text);
                }
            }
        }
    }

    #[inline]
    fn row(&mut self, row: Row, separator: Separator, text: &Text) -> Result<()> {
        let columns = &self.columns;
        let mut names = columns.ends.map(|end| row.get(end));
        let is_missing =
            |end: usize| is_missing_name(names[end]) && !self.na_names && !row.is_quoted(columns.ends[end]);
        let missing = [is_missing(0), is_missing(1)];
        if let Some(end) = columns.floated {
            names[end] = unfloated(names[end]);
        }
        if names[0].is_empty() || names[1].is_empty() || missing != [false; 2] {
            return self.incomplete_row(row, names, missing, text);
        }
        if self.headings.as_ref().is_some_and(|[source, target]| source == names[0] && target == names[1]) {
            return Ok(());
        }
        if row.width() != columns.width {
            if row.filled() > columns.width && !row.get(columns.width).starts_with(b"#") {
                self.wide.add(row.bytes, text);
            } else if separator == Separator::Space
                && row.width() < columns.width
                && columns.weight.is_none_or(|weight| weight < row.width())
            {
                self.narrow.add(row.bytes, text);
            }
        }
        if let Some(name) =
            (0..2).find(|&end| row.is_quoted(columns.ends[end]) && names[end].contains(&b'\n'))
        {
            self.broken.add(names[name], text);
        }
        let records = &mut self.records;
        if let Some(weight) = columns.weight {
            records.weight(row.get(weight));
        }
        if let Some(time) = columns.time {
            records.time(row.get(time));
        }
        if let Some(split) = columns.split {
            records.part(row.get(split));
        }
        if let Some(direction) = columns.direction {
            records.direction(match row.get(direction).first().map(u8::to_ascii_lowercase) {
                Some(b'd') => Directedness::Directed,
                Some(b'u' | b'm') => Directedness::Undirected,
                _ => self.direction,
            });
        }
        if let Some(dictionary) = columns.dictionary {
            read_dictionary(row.get(dictionary), records);
        }
        let (source, target) = (self.node(0, names[0]), self.node(1, names[1]));
        self.records.add(source, target, text)
    }

    #[inline]
    fn node(&mut self, end: usize, name: &[u8]) -> Node {
        let builder = &mut self.records.builder;
        if end == 1 && self.two_mode { builder.second_side_node(name) } else { builder.node(name) }
    }

    /// A row with one end is how people list a node that has no edges, unless it reads like a remark.
    #[cold]
    fn incomplete_row(&mut self, row: Row, names: [&[u8]; 2], missing: [bool; 2], text: &Text) -> Result<()> {
        if row.cells().find(|cell| !cell.is_empty()).is_some_and(is_total) {
            self.totals.add(row.bytes, text);
            return Ok(());
        }
        if let Some((id, label)) =
            self.columns.node.filter(|(id, _)| names == [b""; 2] && !row.get(*id).is_empty())
        {
            let node = self.records.builder.node(row.get(id));
            label.into_iter().for_each(|label| self.records.builder.label(node, row.get(label)));
            return self.records.builder.check_limits();
        }
        if missing == [false; 2] { &mut self.lone } else { &mut self.missing }.add(row.bytes, text);
        let is_remark = |name: &[u8]| {
            name == b"-1" || name.contains(&b':') || name.iter().filter(|&&byte| byte == b' ').count() > 2
        };
        for end in (0..2)
            .filter(|&end| {
                !missing[end]
                    && !names[end].is_empty()
                    && !is_remark(names[end])
                    && self.columns.split.is_none()
            })
            .collect::<Vec<_>>()
        {
            self.node(end, names[end]);
        }
        self.records.builder.check_limits()
    }

    fn report(&self, reading: &mut Reading) {
        if let Some(cases) = self.lone.describe("row", "without both ends") {
            reading.warn(format!("{cases}: no edge, though a lone name is kept as a node"));
        }
        if let Some(cases) = self.missing.describe("row", "with a missing value for an end") {
            reading
                .warn(format!("{cases}: no edge"))
                .or("Read it as a node's name", |options| options.na_names = Some(true));
        }
        if let Some(cases) = self.totals.describe("row", "of totals") {
            reading.note(format!("{cases}: left out"));
        }
        if let Some(cases) = self.wide.describe("row", "with more cells than the others") {
            let notice = reading.warn(format!(
                "{cases}: the extra cells were left out; a name that holds the separator needs quotes"
            ));
            notice.or("Read as an adjacency list", |options| options.format = Some(ADJACENCY.id.into()));
        }
        if let Some(cases) = self.narrow.describe("row", "with fewer cells than the others") {
            reading.warn(format!("{cases}: a name that holds spaces needs quotes, or tabs around it"));
        }
        if let Some(cases) = self.broken.describe("name", "over several lines") {
            reading.warn(format!("{cases}: a stray quote may have swallowed rows"));
        }
        if let Some(cases) =
            self.commented.describe("row", "starting with #").filter(|_| reading.options.hash_names.is_none())
        {
            reading
                .warn(format!("{cases}: left out as comments"))
                .or("Read them as edges", |options| options.hash_names = Some(true));
        }
        if self.columns.floated.is_some() {
            reading.note("names like 7.0 in one column were read as 7, to match the other".into());
        }
    }
}

/// Kept out of line, so that the hot loop has the registers to itself.
#[inline(never)]
fn add_pairs(bytes: &[u8], separator: u8, builder: &mut GraphBuilder) -> usize {
    pairs::scan(bytes, separator, |source, target| {
        let (source, target) = (builder.numbered_node(source), builder.numbered_node(target));
        builder.edge(source, target);
        true
    })
}

fn read_dictionary(cell: &[u8], records: &mut Records) {
    let inside = cell.strip_prefix(b"{").and_then(|cell| cell.strip_suffix(b"}")).unwrap_or_default();
    for entry in inside.split(|&byte| byte == b',') {
        let Some(colon) = entry.iter().position(|&byte| byte == b':') else { continue };
        if let [b'\'' | b'"', key @ .., _] = entry[..colon].trim_ascii() {
            let value = match entry[colon + 1..].trim_ascii() {
                [b'\'' | b'"', text @ .., b'\'' | b'"'] => text,
                // NumPy 2 prints np.float64(0.5).
                [b'n', b'p', b'.', call @ .., b')'] => {
                    call.rsplit(|&byte| byte == b'(').next().unwrap_or_default()
                }
                value => value,
            };
            records.attribute(key, value);
        }
    }
}
