//! A dataset with a source of distances, which are worked out when asked for.

use crate::dataset::{Dataset, Member, join};
use crate::graph::Step;
use crate::method::{DistanceTable, Distances, Explanation, Method, NeverZero};
use crate::work::Progress;
use crate::{Error, ErrorKind, Result, words};
use std::sync::OnceLock;

/// The graphs of a [`Dataset`] and the distances among them, from which every analysis of many graphs starts.
pub struct Comparison {
    graphs: Dataset,
    source: Source,
    pub(super) distances: Box<dyn Distances>,
    /// All distances, row by row, of a collection that is small enough to keep them.
    pub(super) square: OnceLock<Vec<f64>>,
}

enum Source {
    Method(Method),
    Table { label: String, rows: Vec<Option<usize>> },
}

/// Whether the method would find no difference between this graph and any other such of its size.
fn is_blind_to(method: &Method, member: &Member) -> bool {
    !method.sees().weights
        && member.summary.as_ref().is_some_and(|summary| summary.steps.contains(&Step::TooSmallToCut))
}

impl Dataset {
    /// Describes each graph by this method. One that cannot be described has no distances, and a
    /// [problem](Comparison::problem).
    pub fn compare(&self, method: &Method, progress: Progress) -> Result<Comparison> {
        self.clone().into_comparison(method, progress)
    }

    pub(crate) fn into_comparison(mut self, method: &Method, progress: Progress) -> Result<Comparison> {
        self.describe(method.descriptor(), progress);
        let descriptors =
            self.members().iter().map(|member| member.descriptor(method.descriptor()).ok().cloned());
        let mut distances = method.distances(descriptors.collect());
        let alike: Vec<bool> = self.members().iter().map(|member| is_blind_to(method, member)).collect();
        if alike.contains(&true) {
            distances = Box::new(NeverZero { distances, among: alike });
        }
        Comparison::new(self, Source::Method(method.clone()), distances)
    }

    /// Takes the distances from a table, whose rows are matched with the graphs by name.
    pub fn compare_by(&self, table: &DistanceTable) -> Result<Comparison> {
        let rows = join::rows_of(
            table.names().iter().map(|name| Some(name.into())),
            self.members().iter().map(|member| &*member.name),
        );
        if let Some(first) = self.name(0).filter(|_| rows.iter().all(Option::is_none)) {
            return Err(ErrorKind::TableMatchesNothing(first.into()).into());
        }
        self.compare_by_rows(table, rows)
    }

    /// `rows` has each graph's row of the table.
    pub(crate) fn compare_by_rows(
        &self,
        table: &DistanceTable,
        mut rows: Vec<Option<usize>>,
    ) -> Result<Comparison> {
        rows.resize(self.len(), None);
        rows.iter_mut().for_each(|row| *row = row.filter(|&row| row < table.names().len()));
        let distances = table.among(rows.clone());
        Comparison::new(self.clone(), Source::Table { label: table.label().into(), rows }, distances)
    }
}

impl Comparison {
    fn new(graphs: Dataset, source: Source, distances: Box<dyn Distances>) -> Result<Self> {
        if graphs.is_empty() {
            Err(ErrorKind::NoGraphs.into())
        } else {
            Ok(Self { graphs, source, distances, square: OnceLock::new() })
        }
    }

    /// The graphs, each with its summary.
    pub fn graphs(&self) -> &Dataset {
        &self.graphs
    }

    pub(crate) fn len(&self) -> usize {
        self.graphs.len()
    }

    /// Of a graph that exists.
    pub(crate) fn name(&self, graph: usize) -> &str {
        &self.graphs.members()[graph].name
    }

    /// Absent where the distances are a table's.
    pub(crate) fn method(&self) -> Option<&Method> {
        if let Source::Method(method) = &self.source { Some(method) } else { None }
    }

    /// Of the method or the table.
    pub(crate) fn source_label(&self) -> &str {
        match &self.source {
            Source::Method(method) => method.label(),
            Source::Table { label, .. } => label,
        }
    }

    pub(crate) fn source_id(&self) -> &str {
        self.method().map_or(self.source_label(), |method| method.id())
    }

    /// Why a graph has no distance to any other, where that is not the method's own rule.
    pub fn problem(&self, graph: usize) -> Option<Error> {
        match &self.source {
            Source::Method(method) => self.graphs.members().get(graph)?.descriptor(method.descriptor()).err(),
            Source::Table { rows, .. } => rows.get(graph)?.is_none().then(|| ErrorKind::NotInTable.into()),
        }
    }

    /// Between the graphs in these places. `None` where it is undefined.
    pub fn distance(&self, a: usize, b: usize) -> Option<f64> {
        // Always in one order, so that the result is symmetric to the last bit.
        if a.max(b) < self.len() { self.distances.get(a.min(b), a.max(b)) } else { None }
    }

    /// The same, with the reason where it is undefined.
    pub(crate) fn defined_distance(&self, a: usize, b: usize) -> Result<f64> {
        self.distance(a, b).ok_or_else(|| self.lack_among(&[a, b]))
    }

    /// Why no two of the graphs have a distance.
    pub(crate) fn lack_of_distances(&self) -> Error {
        let all = Vec::from_iter(0..self.len());
        let sound: Vec<usize> = all.iter().copied().filter(|&graph| self.problem(graph).is_none()).collect();
        self.lack_among(if sound.len() < 2 { &all } else { &sound })
    }

    /// The problem of the first that has one, or else the method's own rule.
    fn lack_among(&self, graphs: &[usize]) -> Error {
        let is_blind = |method| {
            graphs.iter().all(|&graph| {
                self.graphs.members().get(graph).is_some_and(|member| is_blind_to(method, member))
            })
        };
        let needs = self.method().map_or("a number for each pair", Method::needs);
        let rule = match self.method().is_some_and(is_blind) {
            true => ErrorKind::OnlyWeightsDiffer,
            false => ErrorKind::UndefinedDistance { method: self.source_label().into(), needs },
        };
        graphs
            .iter()
            .find_map(|&graph| Some(self.problem(graph)?.about(self.name(graph))))
            .unwrap_or(rule.into())
    }

    /// Why two graphs are as far apart as they are.
    pub fn explain(&self, a: usize, b: usize) -> Result<Explanation> {
        let distance = self.defined_distance(a, b)?;
        let names = [a, b].map(|graph| self.name(graph).to_string());
        let short = names.each_ref().map(|name| words::short(name));
        let parts = self.distances.explain([a, b], [&short[0], &short[1]]).ok_or(ErrorKind::NoTerms)?;
        Ok(Explanation::new(distance, parts, names))
    }
}
