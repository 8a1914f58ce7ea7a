//! Doubts about an edge list that show only once all of it is read.

use super::sample::SampleRow;
use crate::graph::{GraphBuilder, Node};
use crate::read::reading::Reading;
use crate::read::report::quoted;
use crate::read::values::number::{is_number, whole};
use crate::read::values::vocabulary;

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
    let numbers: Option<Vec<u64>> = first.cells.iter().map(|cell| whole(cell.as_bytes())).collect();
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
pub fn doubt_header(
    first: &SampleRow,
    is_header: bool,
    names: &[String],
    ends: [usize; 2],
    builder: &GraphBuilder,
    reading: &mut Reading,
) {
    let row = quoted(first.cells.join(" "));
    let ends =
        ends.map(|end| if is_header { names.get(end).map_or("", String::as_str) } else { first.get(end) });
    let is_guess =
        || !vocabulary::ends(names).is_some_and(|ends| ends.sure) && !ends.iter().any(|name| is_number(name));
    if is_header && ends.iter().any(|name| builder.find_node(name.as_bytes()).is_some()) && is_guess() {
        let notice = reading.warn(format!("the first row, {row}, was read as a header, but it names nodes"));
        notice.or("Read it as an edge", |options| options.header = Some(false));
    } else if names.is_empty()
        && builder.ends().len() > 2
        && !first.cells.iter().any(|cell| is_number(cell))
        && unshared_first_ends(builder) == 2
    {
        let notice = reading
            .warn(format!("the first row, {row}, was read as an edge, but its names are in no other row"));
        notice.or("Read it as a header", |options| options.header = Some(true));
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
