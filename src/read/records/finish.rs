//! From records to finished graphs, with a notice for whatever was dropped or is in doubt.

use super::Records;
use super::zeros::Counts;
use crate::graph::{Directedness, Graph, Node};
use crate::read::reading::Reading;
use crate::read::report::{counted, excerpt, quoted};
use crate::read::{Holds, MAX_GRAPHS};
use crate::{Error, Result};

impl Records<'_> {
    /// Adds the graph to the reading, or one graph for each value of the split column.
    pub fn finish(mut self, name: Option<String>, reading: &mut Reading) -> Result<()> {
        self.attributes.report(reading);
        self.times.settle(self.builder.times_mut(), self.is_own, reading);
        self.numbers.report(reading);
        self.report_flaws(reading);
        self.settle_direction(reading);
        // In this program's own files, the other attributes give direction and sides.
        if !self.is_own {
            self.attributes.note_unused(reading);
        }
        reading.warn_of_cut_attributes(&self.builder.attributes, self.builder.node_count());

        let graph = std::mem::take(&mut self.builder).finish()?;
        let mut zeros = Counts::default();
        if reading.report.split.is_none() || self.parts.is_empty() {
            reading.add(name, None, self.settled(graph, &mut zeros))?;
        } else if self.part_names.node_count() > MAX_GRAPHS {
            return Err(Error::in_file(format!(
                "the split column has more than {MAX_GRAPHS} values, which is the limit"
            )));
        } else {
            let mut members = vec![Vec::new(); self.part_names.node_count()];
            self.parts.iter().enumerate().for_each(|(record, &part)| members[part as usize].push(record));
            for (part, records) in (0..).zip(members) {
                let Some(graph) = graph.of_records(&records) else { continue };
                let value = Some(excerpt(&self.part_names.id(part), 60)).filter(|value| !value.is_empty());
                reading.add(value.or(Some("(empty)".into())), None, self.settled(graph, &mut zeros))?;
            }
        }
        self.report_zeros(&zeros, reading);
        Ok(())
    }

    fn settled(&self, graph: Graph, zeros: &mut Counts) -> Graph {
        let graph = self.settle_zeros(graph, zeros);
        let is_open = graph.directedness() == Directedness::Unstated && self.options.direction.is_none();
        if self.is_matrix && is_open && graph.sides().is_none() {
            graph.with_direction_of_matrix()
        } else {
            graph
        }
    }

    fn report_flaws(&mut self, reading: &mut Reading) {
        let no_weights = |options: &mut crate::read::ReadOptions| options.weight = Some("none".into());
        if let Some(cases) = self.missing_cells.describe("cell", "with a missing value") {
            let thing = if self.options.holds == Some(Holds::Distances) { "distance" } else { "edge" };
            reading.warn(format!("{cases}: read as no {thing}"));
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
}
