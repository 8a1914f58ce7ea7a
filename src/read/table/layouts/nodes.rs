//! A table with one row for each node, or for each fact about a graph, and no edges.

use super::{Evidence, Layout, Proposal, given};
use crate::read::paths::{Role, role};
use crate::read::reading::Company;
use crate::read::table::body::share;
use crate::read::table::sample::Kind;
use crate::read::values::vocabulary::{Sureness, is_row_key, label_rank};

pub fn propose(evidence: &Evidence, proposals: &mut Vec<Proposal>) {
    let Evidence { body, top, reading, is_declared } = *evidence;
    let (first, name) =
        (body.margin(), |at: usize| top.names.as_ref().map_or("", |names| &names.get(at).text));
    let (keys, second) = (body.column(first), body.column(first + 1));
    // The file's name and its neighbors count only where there are other files.
    let for_name = match (reading.company, role(reading.path)) {
        (Company::Alone, _) => 0.0,
        (_, Some(Role::Nodes)) => 14.0,
        (_, Some(Role::NodeData)) => 10.0,
        (_, Some(Role::Edges)) => -10.0,
        (Company::BesideEdges, None) => 6.0,
        (Company::BesideOthers, None) => 0.0,
    };
    let has_named_ends = top.named_ends.iter().any(|ends| ends.sureness != Sureness::Possible);
    if is_declared || has_named_ends || (top.header.is_none() && for_name <= 0.0) {
        return;
    }
    let columns = || first..body.widest.min(first + 4);
    let is_words = |at: &usize| body.column(*at).kind == Kind::Word;
    let pairs =
        columns().filter(is_words).flat_map(|a| columns().filter(move |b| a < *b).map(move |b| [a, b]));
    let is_label = |at: usize| label_rank(name(at)).is_some();
    let numbered = given(
        second.kind == Kind::Whole && !is_label(first + 1) && for_name < 10.0,
        body.kinship([first, first + 1]),
    );
    let kinship = pairs.map(|pair| body.kinship(pair)).fold(numbered, f32::max);
    let values = || body.rows.iter().flat_map(|row| row.cells().iter().skip(first + 1));
    let is_incidence = body.widest > first + 3
        && values().all(|cell| cell.kind.is_value())
        && values().any(|cell| cell.value == 0.0);

    let points = top.points_for_names
        + for_name
        + given(is_row_key(name(first)), 5.0)
        + given(columns().skip(1).any(is_label), 5.0)
        + given(keys.kind == Kind::Word && second.kind.is_number(), 2.0)
        - 12.0 * kinship
        - given(is_incidence, 6.0)
        - given(
            for_name < 14.0 || top.header.is_none(),
            30.0 * (1.0 - share(keys.values.len(), keys.filled)).min(0.4),
        );
    proposals.push(evidence.propose(Layout::Nodes, top.names.as_ref(), points));
}
