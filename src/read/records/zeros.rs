//! Records whose weight is 0 or missing. An edge that a file lists is an edge, unless the file lists every pair.

use super::{MISSING, Records};
use crate::graph::Graph;
use crate::read::reading::Reading;
use crate::read::report::{counted, quoted};

/// A table of fewer rows may list every pair by chance.
const SURELY_EVERY_PAIR: usize = 20;

/// What the format makes of a weight of 0.
#[derive(Clone, Copy, PartialEq)]
pub enum Zeros {
    Edges,
    /// In a table they are edges, unless it lists every pair; but its author may have meant otherwise.
    InDoubt,
    /// The stored entries of a sparse matrix.
    NoEdges,
}

#[derive(Default)]
pub(super) struct Counts {
    kept: usize,
    dropped: usize,
    missing_dropped: bool,
    left: usize,
}

fn is_missing(weight: &f64) -> bool {
    weight.to_bits() == MISSING.to_bits()
}

impl Records<'_> {
    pub(super) fn settle_zeros(&self, graph: Graph, counts: &mut Counts) -> Graph {
        let Some(weights) = graph.weights().filter(|weights| weights.contains(&0.0)) else {
            counts.left += graph.ends().len();
            return graph;
        };
        let zeros = weights.iter().filter(|&weight| *weight == 0.0 && !is_missing(weight)).count();
        let keep = self.options.keep_zeros.unwrap_or_else(|| match self.zeros {
            Zeros::Edges => true,
            Zeros::InDoubt => weights.iter().all(is_missing) || !lists_every_pair(&graph),
            Zeros::NoEdges => false,
        });
        let graph = if keep {
            counts.kept += zeros;
            let filled = weights.iter().map(|weight| if is_missing(weight) { 1.0 } else { *weight });
            let filled = (!weights.iter().all(is_missing)).then(|| filled.collect());
            graph.with_weights(filled)
        } else {
            counts.dropped += zeros;
            counts.missing_dropped = true;
            graph.keep_records(|record| weights[record] != 0.0)
        };
        counts.left += graph.ends().len();
        graph
    }

    pub(super) fn report_zeros(&self, counts: &Counts, reading: &mut Reading) {
        let (is_chosen, is_table) = (self.options.keep_zeros.is_some(), self.zeros == Zeros::InDoubt);
        let keep = |keep: bool| move |options: &mut crate::read::ReadOptions| options.keep_zeros = Some(keep);
        let column = match &reading.report.weight {
            Some(number) if number.parse::<usize>().is_ok() => format!("column {number}"),
            name => name.as_ref().map_or("the weight".into(), quoted),
        };
        if let Some(cases) = self.missing_weights.describe("edge", &format!("with no value in {column}")) {
            if counts.missing_dropped {
                reading.warn(format!("{cases}: read as no edge")).or("Keep them as edges", keep(true));
            } else if reading.parts.iter().any(|part| part.graph.weights().is_some()) {
                reading.warn(format!("{cases}: kept with weight 1")).or("Read them as no edge", keep(false));
            } else {
                reading.report.weight = None;
            }
        }
        if counts.kept > 0 && !is_chosen {
            let message = format!(
                "{} with 0 in {column}: kept, since the file lists them",
                counted(counts.kept, "edge")
            );
            if is_table { reading.warn(message) } else { reading.note(message) }
                .or("Read 0 as no edge", keep(false));
        }
        if counts.dropped > 0 {
            let why = if is_table && !is_chosen { ", since the table lists every pair" } else { "" };
            let message =
                format!("{} with 0 in {column}: read as no edge{why}", counted(counts.dropped, "row"));
            let is_small = is_table && counts.dropped + counts.left < SURELY_EVERY_PAIR;
            let in_doubt = !is_chosen && (counts.left == 0 || is_small);
            if in_doubt { reading.warn(message) } else { reading.note(message) }
                .or("Keep them as edges", keep(true));
        }
    }
}

/// Whether the records are all pairs of nodes, or all pairs of a source and a target, once each.
fn lists_every_pair(graph: &Graph) -> bool {
    let (nodes, records) = (graph.node_count() as u64, graph.ends().len() as u64);
    let mut roles = vec![[false; 2]; nodes as usize];
    for ends in graph.ends() {
        (0..2).for_each(|end| roles[ends[end] as usize][end] = true);
    }
    let [sources, targets] = [0, 1].map(|end| roles.iter().filter(|role| role[end]).count() as u64);
    let is_grid = sources.min(targets) > 1 && sources * targets == records;
    let pairs = nodes * (nodes - 1) / 2;
    if nodes < 3 || !(is_grid || [pairs, pairs + nodes, 2 * pairs].contains(&records)) {
        return false;
    }
    let mut sorted = graph.ends().to_vec();
    sorted.sort_unstable();
    sorted.is_sorted_by(|a, b| a != b) && (is_grid || graph.simple().edge_count() as u64 == pairs)
}
