//! An edge list: which two columns are the ends.

use super::{Evidence, Layout, Proposal, given};
use crate::order::Order;
use crate::read::table::columns::Headed;
use crate::read::table::sample::Kind;
use crate::read::values::vocabulary::{Sureness, is_row_key, time_rank, weight_rank};

/// Ends that have no telling names are sought among this many columns.
const MOST_END_COLUMNS: usize = 8;
/// The points that a reading loses for skipping a column that could itself hold the ends of edges.
const PASSING: f32 = 3.0;

pub fn propose(evidence: &Evidence, proposals: &mut Vec<Proposal>) {
    let Evidence { body, top, reading, is_declared } = *evidence;
    let (options, table) = (reading.options, Headed { header: top.names.as_ref(), body });
    let column = |choice: &Option<String>| table.resolve(choice).ok().flatten().flatten();
    let taken = [&options.weight, &options.time, &options.split].map(column);
    let chosen = [&options.source, &options.target].map(column);
    let width = body.width.saturating_sub(body.margin());
    let shape =
        given(body.is_even, 2.0) + given(width <= 3, 2.0) - given(width > 4 && top.header.is_none(), 1.0);
    let points = top.points_for_names + shape + given(is_declared, 20.0) + given(chosen != [None; 2], 20.0);
    let mut propose = |(ends, more): ([usize; 2], f32)| {
        proposals.push(evidence.propose(Layout::Edges(ends), top.names.as_ref(), points + more));
    };
    if let [Some(source), Some(target)] = chosen {
        return propose(([source, target], 0.0));
    }
    let keeps_choice = |ends: &[usize; 2]| {
        (0..2).all(|end| chosen[end].is_none_or(|at| at == ends[end]) && !taken.contains(&Some(ends[end])))
    };

    let last = (body.margin() + MOST_END_COLUMNS).min(body.widest.max(body.margin() + 2));
    let faults: Vec<f32> = (0..last).map(|at| fault(&table, at)).collect();
    let weigh = |ends: [usize; 2]| {
        let faulty = ends.map(|at| faults.get(at).copied().unwrap_or_else(|| fault(&table, at)));
        let passed = (body.margin()..ends[0].max(ends[1]).min(last))
            .filter(|at| !ends.contains(at) && !taken.contains(&Some(*at)));
        let passing: f32 =
            passed.map(|at| if faults[at] >= PASSING { 0.5 } else { passing_cost(&table, at, ends) }).sum();
        (likeness(&table, ends) - faulty[0] - faulty[1], passing)
    };
    // Several named pairs are several names for the same ends, so only the best is a reading.
    let named = top.named_ends.iter().filter(|ends| keeps_choice(&ends.columns)).map(|ends| {
        let (points, passing) = weigh(ends.columns);
        let for_names = match ends.sureness {
            Sureness::Sure => 24.0 - ends.rank as f32 / 10.0,
            Sureness::Likely => 8.0 - passing.min(PASSING),
            Sureness::Possible => 3.0 - passing.min(2.0 * PASSING),
        };
        // Columns with such names can be constant or hold fractions, and still be the ends.
        (ends.columns, if ends.sureness == Sureness::Sure { points.max(-12.0) } else { points } + for_names)
    });
    named.rev().max_by(|a, b| a.1.total_cmp(&b.1)).into_iter().for_each(&mut propose);

    let any = |end: usize| chosen[end].map_or(body.margin()..last, |at| at..at + 1);
    let pairs = any(0).flat_map(|source| any(1).map(move |target| [source, target]));
    let is_named = |ends: &[usize; 2]| {
        top.named_ends.iter().any(|named| named.columns == *ends || named.columns == [ends[1], ends[0]])
    };
    let is_in_order =
        |ends: &[usize; 2]| if chosen == [None; 2] { ends[0] < ends[1] } else { ends[0] != ends[1] };
    let mut unnamed: Vec<([usize; 2], f32)> = (pairs
        .filter(|ends| is_in_order(ends) && keeps_choice(ends) && !is_named(ends)))
    .map(|ends| (ends, weigh(ends)))
    .map(|(ends, (points, passing))| (ends, points - passing * if is_declared { 3.0 } else { 1.0 }))
    .collect();
    unnamed.order_by(|a, b| b.1.total_cmp(&a.1));
    unnamed.into_iter().take(2).for_each(propose);
}

/// The points against this column holding nodes.
fn fault(table: &Headed, at: usize) -> f32 {
    let (body, column, name) = (table.body, table.body.column(at), table.name(at));
    let is_arrow = || body.cells(at).all(|cell| cell.text.chars().all(|letter| "-=<>→–—;".contains(letter)));
    let is_counter = body.counts_up(at) && table.header.is_some();
    match column.kind {
        Kind::Empty | Kind::Real => 8.0,
        Kind::Word if column.values.len() <= 2 && is_arrow() => 8.0,
        _ if is_counter && (name.is_empty() || is_row_key(name)) => 8.0,
        _ if name.len() > 1 && weight_rank(name).or(time_rank(name)).is_some() => 6.0,
        Kind::Date => 6.0,
        _ if body.holds_times(at) => 3.0,
        _ if is_counter && body.rows.len() >= 4 => 3.0,
        Kind::Whole
            if table.header.is_some()
                && body.cells(at).filter(|cell| cell.value == 0.0).count() * 3 > column.filled.max(3) =>
        {
            2.9
        }
        // Without a header, a number that never changes is more often the hub of a sorted list.
        _ if column.is_constant() && (table.header.is_some() || column.kind == Kind::Word) => 3.0,
        _ => 0.0,
    }
}

/// Numbers are nearly always source, target and weight. Without a header, only a count or a clock comes before them.
fn passing_cost(table: &Headed, at: usize, ends: [usize; 2]) -> f32 {
    let (body, column) = (table.body, table.body.column(at));
    let is_clock = || {
        body.cells(at).map(|cell| cell.value).is_sorted()
            && column.values.len() > 1
            && column.shared_with(body.column(at + 1)) * 10 <= column.values.len()
    };
    match table.header {
        _ if !column.kind.is_number() => PASSING,
        _ if at > ends[0].min(ends[1]) => 2.5 * PASSING,
        None if is_clock() && !body.counts_up(at) => 2.0,
        None if !body.counts_up(at) => 2.5 * PASSING,
        _ => PASSING,
    }
}

/// The points for two columns holding nodes of one kind.
fn likeness(table: &Headed, ends: [usize; 2]) -> f32 {
    let [a, b] = ends.map(|at| table.body.column(at));
    let gap = a.range[0].max(b.range[0]) - a.range[1].min(b.range[1]);
    let are_far_apart = a.kind.is_number()
        && b.kind.is_number()
        && gap > 10.0 + (a.range[1] - a.range[0]).max(b.range[1] - b.range[0]);
    let are_categories = a.values.len().max(b.values.len()) * 8 <= a.filled.min(32);
    5.0 * table.body.kinship(ends)
        - given(a.kind.is_number() != b.kind.is_number(), 5.0)
        - given(are_far_apart, 2.0)
        - given(are_categories, 3.0)
}
