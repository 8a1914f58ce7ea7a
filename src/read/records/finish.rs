//! From records to finished graphs, with a notice for whatever was dropped or is in doubt.

use super::{MISSING, Records};
use crate::graph::{Directedness, Graph, Node};
use crate::read::MAX_GRAPHS;
use crate::read::reading::Reading;
use crate::read::report::{counted, excerpt, quoted};
use crate::{Error, Result};

/// What became of the records of weight 0.
#[derive(Default)]
struct Zeros {
    kept: usize,
    dropped: usize,
    left: usize,
}

impl Records<'_> {
    /// Adds the graph to the reading, or one graph for each value of the split column.
    pub fn finish(mut self, name: Option<String>, reading: &mut Reading) -> Result<()> {
        self.attributes.report(reading);
        self.times.settle(self.builder.times_mut(), reading);
        self.numbers.report(reading);
        self.report_flaws(reading);
        self.settle_direction(reading);

        let graph = std::mem::take(&mut self.builder).finish()?;
        let mut zeros = Zeros::default();
        if reading.report.split.is_none() || self.parts.is_empty() {
            reading.add(name, None, self.without_zeros(graph, &mut zeros))?;
        } else if self.part_names.node_count() > MAX_GRAPHS {
            return Err(Error::new(format!(
                "the split column has more than {MAX_GRAPHS} values, which is the limit"
            )));
        } else {
            let mut members = vec![Vec::new(); self.part_names.node_count()];
            self.parts.iter().enumerate().for_each(|(record, &part)| members[part as usize].push(record));
            for (part, records) in (0..).zip(members) {
                let Some(graph) = graph.of_records(&records) else { continue };
                let value = Some(excerpt(&self.part_names.id(part), 60)).filter(|value| !value.is_empty());
                reading.add(value.or(Some("(empty)".into())), None, self.without_zeros(graph, &mut zeros))?;
            }
        }
        self.report_zeros(&zeros, reading);
        Ok(())
    }

    fn report_flaws(&mut self, reading: &mut Reading) {
        let no_weights = |options: &mut crate::read::ReadOptions| options.weight = Some("none".into());
        if let Some(cases) = self.missing_weights.describe("cell", "with a missing value") {
            reading.warn(format!("{cases}: read as no edge"));
        }
        if self.builder.weights_mut().is_empty() && self.options.weight.is_none() {
            reading.report.weight = reading.report.weight.take().filter(|_| !reading.parts.is_empty());
        } else if let Some(cases) = self.odd_weights.describe("edge", "with a weight that is not a number") {
            reading.warn(format!("{cases}: kept with weight 1")).or("Read no weights", no_weights);
        }
        if let Some(cases) = self.endless.describe("edge", "with an end missing") {
            reading.warn(format!("{cases}: left out"));
        }
        if let Some(cases) = self.redeclared.describe("node", "with an id that is already in use") {
            reading.warn(format!("{cases}: merged with the earlier node"));
        }
        if !self.declared.is_empty() {
            self.declared.resize(self.builder.node_count(), false);
            if let Some(first) = self.declared.iter().position(|declared| !declared) {
                let count = counted(self.declared.iter().filter(|declared| !**declared).count(), "node");
                let example = quoted(self.builder.id(first as Node));
                reading.warn(format!(
                    "edges name {count} that the file does not declare, such as {example}: added"
                ));
            }
        }
    }

    /// In a mixed graph, an undirected edge is recorded both ways.
    fn settle_direction(&mut self, reading: &mut Reading) {
        let ends = self.directions.iter().skip(1).map(|&(start, _)| start).chain([self.builder.ends().len()]);
        let runs: Vec<_> =
            self.directions.iter().zip(ends).map(|(&(start, kind), end)| (start..end, kind)).collect();
        let used = |wanted| runs.iter().any(|(records, kind)| *kind == wanted && !records.is_empty());
        if used(Directedness::Directed) {
            self.builder.declare(Directedness::Directed);
        } else if used(Directedness::Undirected) {
            self.builder.declare(Directedness::Undirected);
        }
        if !used(Directedness::Directed)
            || !used(Directedness::Undirected)
            || self.options.direction == Some(crate::read::ReadAs::Undirected)
        {
            return;
        }
        for record in runs.into_iter().filter(|run| run.1 == Directedness::Undirected).flat_map(|run| run.0) {
            let [source, target] = self.builder.ends()[record];
            if source != target {
                self.builder.mirror(record);
                self.parts.extend(self.parts.get(record).copied());
            }
        }
        reading.note(
            "the graph mixes directed and undirected edges; each undirected one counts both ways".into(),
        );
    }

    fn without_zeros(&self, graph: Graph, zeros: &mut Zeros) -> Graph {
        let Some(weights) = graph.weights().filter(|weights| weights.contains(&0.0)) else {
            zeros.left += graph.ends().len();
            return graph;
        };
        let keep =
            self.options.keep_zeros.unwrap_or_else(|| self.weights_guessed && !lists_every_pair(&graph));
        let is_zero = |weight: f64| weight == 0.0 && weight.to_bits() != MISSING.to_bits();
        let count = weights.iter().filter(|&&weight| is_zero(weight)).count();
        *if keep { &mut zeros.kept } else { &mut zeros.dropped } += count;
        let graph = match keep && self.missing_weights.count == 0 {
            true => graph,
            false => {
                graph.keep_records(|record| weights[record] != 0.0 || (keep && is_zero(weights[record])))
            }
        };
        zeros.left += graph.ends().len();
        graph
    }

    fn report_zeros(&self, zeros: &Zeros, reading: &mut Reading) {
        let column = reading
            .report
            .weight
            .as_ref()
            .map_or("the weight".into(), |name| format!("column {}", quoted(name)));
        if zeros.kept > 0 && self.options.keep_zeros.is_none() {
            let rows = counted(zeros.kept, "row");
            let message = format!(
                "{rows} with 0 in {column}: kept as edges, since that column may hold codes and not weights"
            );
            reading.warn(message).or("Read 0 as no edge", |options| options.keep_zeros = Some(false));
        }
        if zeros.dropped > 0 {
            let rows = counted(zeros.dropped, "row");
            let notice = match self.options.keep_zeros {
                None if self.weights_guessed => reading.warn(format!(
                    "{rows} with 0 in {column}: read as no edge, since the table lists every pair"
                )),
                None if zeros.left == 0 => {
                    reading.warn(format!("{rows} of weight 0: read as no edge, which leaves none"))
                }
                _ => reading.note(format!("{rows} of weight 0: read as no edge")),
            };
            notice.or("Keep them as edges", |options| options.keep_zeros = Some(true));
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
