//! Doubts about an edge list that no other layout settles, most of which show only once all of it is read.

use super::body::{MOST_COLUMNS, share};
use super::columns::{Columns, Headed};
use super::sample::{Cell, Kind, SampleRow};
use super::{ADJACENCY, MATRIX};
use crate::graph::{GraphBuilder, Node};
use crate::read::reading::Reading;
use crate::read::report::quoted;
use crate::read::values::number::whole;
use crate::read::values::vocabulary::{self, Sureness, words};

/// A table with more nodes than this was not typed, and its names are not checked for slips.
const MOST_TYPED_NAMES: usize = 2000;

/// How many of the first record's ends are in no other.
fn unshared_first_ends(builder: &GraphBuilder) -> usize {
    let Some((&[source, target], rest)) = builder.ends().split_first() else { return 0 };
    let is_unshared = |end: Node| !rest.as_flattened().contains(&end);
    usize::from(is_unshared(source)) + usize::from(source != target && is_unshared(target))
}

/// Whether the first row is `nodes edges` or `nodes nodes edges`, and true of the rows after it.
pub fn holds_sizes(first: &SampleRow, builder: &GraphBuilder) -> bool {
    let numbers: Option<Vec<u64>> = first.cells().iter().map(|cell| whole(cell.text.as_bytes())).collect();
    let (nodes, edges) = match numbers.as_deref() {
        Some(&[nodes, edges]) => (nodes, edges),
        Some(&[nodes, columns, edges]) if nodes == columns => (nodes, edges),
        _ => return false,
    };
    let rows = builder.ends().len().saturating_sub(1) as u64;
    if rows < 3 || !(edges == rows || (rows >= 40 && edges == rows / 2)) {
        return false;
    }
    let named = (builder.node_count() - unshared_first_ends(builder)) as u64;
    nodes == named || (nodes > named && rows >= 40 && edges == rows)
}

/// With the whole graph known, a header that was guessed wrong shows.
pub fn doubt_header(table: &Headed, ends: [usize; 2], builder: &GraphBuilder, reading: &mut Reading) {
    let first = table.header.unwrap_or(&table.body.rows[0]);
    let (row, ends) = (quoted(first.texts().join(" ")), ends.map(|end| first.get(end)));
    if table.header.is_some() {
        let is_sure = vocabulary::ends(&first.texts()).iter().any(|ends| ends.sureness == Sureness::Sure);
        let is_node = |cell: &&Cell| cell.kind.is_name() && builder.find_node(cell.text.as_bytes()).is_some();
        if !is_sure && !first.place.is_empty() && ends.iter().any(is_node) {
            let notice =
                reading.warn(format!("the first row, {row}, was read as a header, but it names nodes"));
            notice.or("Read it as an edge", |options| options.header = Some(false));
        }
    } else if builder.ends().len() > 2
        && !first.filled().any(|cell| cell.kind.is_number())
        && unshared_first_ends(builder) == 2
    {
        let notice = reading
            .warn(format!("the first row, {row}, was read as an edge, but its names are in no other row"));
        notice.or("Read it as a header", |options| options.header = Some(true));
    }
}

/// Warns where columns that nothing names as the ends do not look like nodes of one kind.
pub fn doubt_ends(table: &Headed, ends: [usize; 2], reading: &mut Reading) {
    let (body, names) = (table.body, table.header.map(SampleRow::texts).unwrap_or_default());
    if reading.options.source.is_some() || vocabulary::ends(&names).iter().any(|named| named.columns == ends)
    {
        return;
    }
    let common = |test: &dyn Fn(&Cell) -> bool, at: usize| {
        let odd = || body.cells(at).filter(|cell| test(cell));
        odd()
            .next()
            .filter(|_| share(odd().count(), body.column(at).filled) >= 0.25)
            .map(|cell| quoted(&*cell.text))
    };
    let is_value = |cell: &Cell| cell.text.starts_with('{') || cell.value.fract() != 0.0;
    let is_source = |piece: &str| body.cells(ends[0]).any(|cell| *cell.text == *piece.trim());
    let is_list =
        |cell: &Cell| cell.text.contains([',', ';', '|']) && cell.text.split([',', ';', '|']).any(is_source);
    let stems = ends.map(|at| words(table.name(at)).into_iter().find(|word| word != "id"));
    let are_numbers = ends.iter().all(|&at| {
        body.column(at).kind == Kind::Whole
            && table.header.is_some_and(|header| header.get(at).kind.is_name() && !header.place.is_empty())
    });
    // Ids that lie far apart do not meet by chance.
    let [a, b] = ends.map(|at| body.column(at));
    let are_one_kind = a.shared_with(b) > 2
        && [a, b].iter().all(|column| column.range[1] - column.range[0] > 10.0 * column.values.len() as f64)
        && body.kinship(ends) > 0.5;
    let next = body.column(ends[1] + 1);
    let could_be_group = [a, b, next].iter().all(|column| column.kind == Kind::Word)
        && a.shared_with(b) == 0
        && a.values.len() <= b.values.len().min(next.values.len())
        && !a.is_key();
    if let Some(cell) = common(&is_value, ends[1]).or(common(&is_value, ends[0])) {
        let notice = reading.warn(format!("{cell} was read as the name of a node, but looks like a value"));
        notice.or("Read as a matrix", |options| options.format = Some(MATRIX.id.into()));
    } else if let Some(cell) = common(&is_list, ends[1]) {
        let notice =
            reading.warn(format!("{cell} was read as the name of one node, but looks like a list of them"));
        notice.or("Read as an adjacency list", |options| {
            (options.format, options.separator) = (Some(ADJACENCY.id.into()), Some("punctuation".into()));
        });
    } else if are_numbers && !are_one_kind && stems[0] != stems[1] && reading.options.two_mode.is_none() {
        let [first, second] = ends.map(|at| quoted(table.title(at)));
        let message = format!(
            "equal numbers in {first} and {second} were read as the same node, but these may be two kinds of node"
        );
        reading.warn(message).or("Read as two kinds of node", |options| options.two_mode = Some(true));
    } else if could_be_group {
        let [first, second, third] = [ends[0], ends[1], ends[1] + 1].map(|at| table.title(at));
        let label = format!("Take {} and {}", quoted(&second), quoted(&third));
        let message = format!(
            "{} and {} were taken as the ends of edges, but the first may only say where the others met",
            quoted(&first),
            quoted(&second)
        );
        reading.warn(message).or(&label, |options| {
            (options.source, options.target) = (Some(second.clone()), Some(third.clone()));
        });
    } else if table.header.is_none() && body.width - body.margin() > 4 && reading.options.format.is_none() {
        let [source, target] = ends.map(|at| at + 1);
        reading.warn(format!(
            "nothing names the {} columns; {source} and {target} were taken as the ends of edges",
            body.width
        ));
    }
}

/// Warns where a column says that the rows are of several networks, such as one for each subject.
pub fn doubt_pooling(table: &Headed, columns: &Columns, reading: &mut Reading) {
    let is_free =
        |at: usize| !columns.ends.contains(&at) && ![columns.weight, columns.time].contains(&Some(at));
    let is_key = |&at: &usize| {
        let column = table.body.column(at);
        is_free(at)
            && vocabulary::is_network_key(table.name(at))
            && column.values.len() > 1
            && !column.is_key()
    };
    if let Some(at) =
        (0..columns.width.min(MOST_COLUMNS)).find(is_key).filter(|_| reading.options.split.is_none())
    {
        let title = table.title(at);
        reading
            .warn(format!("the rows of every {} were pooled in one graph", quoted(&title)))
            .or("Make one graph for each", |options| options.split = Some(title.clone()));
    }
}

/// Names that differ only in letter case or a final full stop are two nodes, but may be a slip.
pub fn doubt_spellings(builder: &GraphBuilder, reading: &mut Reading) {
    if builder.node_count() > MOST_TYPED_NAMES {
        return;
    }
    let mut seen = foldhash::HashMap::default();
    for node in 0..builder.node_count() as Node {
        let name = builder.id(node);
        let Ok(text) = str::from_utf8(&name) else { continue };
        if let Some(other) = seen.insert(text.trim_end_matches('.').to_lowercase(), node) {
            let (first, second) = (quoted(builder.id(other)), quoted(text));
            reading.warn(format!(
                "{first} and {second} were read as two nodes; if they are one, spell them alike"
            ));
            return;
        }
    }
}
