//! Many graphs: their names, what is known about each, and what the methods keep of each.

pub mod columns;
pub mod join;
#[cfg(feature = "read")]
pub mod load;
pub mod variable;

use crate::graph::{Column, Graph, Preparation};
use crate::method::{Described, DescriptorKind, DistanceTable, SIGNATURE};
use crate::study::{Study, Summary, Traits};
use crate::table::cells;
use crate::work::{self, Progress};
use crate::{Cell, Error, ErrorKind, Result, Table, signature};
use std::sync::Arc;
use variable::Variable;

/// The column of the groups that folders give.
const GROUP: &str = "group";

/// One graph of a dataset.
#[derive(Clone, Default)]
pub struct Member {
    pub name: String,
    /// Absent for a row of a table of distances, and until the graph is first described.
    pub summary: Option<Summary>,
    /// Absent if its edges never were here.
    pub traits: Option<Traits>,
    /// Its cells from tables and from a signature file, by column.
    pub facts: Vec<(String, String)>,
    /// Where the edges are kept, any descriptor can be worked out later.
    study: Option<Arc<Study>>,
    /// By the id of their kind.
    descriptors: Vec<(&'static str, Result<Described>)>,
}

impl Member {
    /// One whose edges are not here.
    pub fn new(name: String, summary: Option<Summary>) -> Self {
        Self { name, summary, ..Self::default() }
    }

    pub fn with_edges(name: String, study: Study) -> Self {
        Self { name, traits: Some(Traits::of(study.as_read())), study: Some(study.into()), ..Self::default() }
    }

    /// Keeps only these descriptors of the graph, so that its edges can be freed.
    pub fn described(name: String, study: &Study, kinds: &[&DescriptorKind], progress: Progress) -> Self {
        let mut member = Self::new(name, Some(study.summary(progress)));
        member.traits = Some(Traits::of(study.as_read()));
        for kind in kinds {
            if !member.has(kind) {
                member.set(kind, (kind.describe)(study, progress));
            }
        }
        member
    }

    pub fn has(&self, kind: &DescriptorKind) -> bool {
        self.descriptors.iter().any(|(id, _)| *id == kind.info.id)
    }

    pub fn set(&mut self, kind: &DescriptorKind, descriptor: Result<Described>) {
        self.descriptors.retain(|(id, _)| *id != kind.info.id);
        self.descriptors.push((kind.info.id, descriptor));
    }

    pub fn descriptor(&self, kind: &DescriptorKind) -> Result<&Described> {
        let (_, found) =
            self.descriptors.iter().find(|(id, _)| *id == kind.info.id).ok_or(ErrorKind::NeedsEdges)?;
        found.as_ref().map_err(Error::clone)
    }

    pub fn numbers(&self, kind: &DescriptorKind) -> Option<Vec<f64>> {
        kind.numbers(self.descriptor(kind).ok()?)
    }
}

/// Graphs that are to be compared, with columns of facts about them. One column gives their groups.
///
/// A graph is known by its place, from 0, in the order in which it was added.
#[derive(Clone, Default)]
pub struct Dataset {
    members: Vec<Member>,
    columns: Vec<Variable>,
    groups: Option<Column>,
    /// The column that gave the groups, if one did.
    term: Option<Variable>,
}

impl Dataset {
    /// One with no graphs yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn of(members: Vec<Member>, groups: &[Option<String>]) -> Self {
        let groups = Some(Column::of_texts(GROUP, groups.iter().map(Option::as_deref)));
        let mut graphs = Self { members, groups, ..Self::default() };
        graphs.take_facts(&|_| None);
        graphs
    }

    /// A graph for each row of the table, of which only the name is known.
    pub fn of_table(table: &DistanceTable) -> Self {
        Self::of(table.names().iter().map(|name| Member::new(name.clone(), None)).collect(), &[])
    }

    /// Adds a graph under the default preparation, which cuts only a nearly complete weighted one.
    pub fn add(&mut self, name: &str, graph: Graph) -> Result<()> {
        self.add_prepared(name, graph, &Preparation::default())
    }

    /// Adds a graph under this preparation.
    pub fn add_prepared(&mut self, name: &str, graph: Graph, preparation: &Preparation) -> Result<()> {
        self.push(Member::with_edges(name.into(), Study::new(graph.into(), preparation)?));
        Ok(())
    }

    pub(crate) fn push(&mut self, member: Member) {
        self.members.push(member);
    }

    /// Puts each graph in a group. One with an empty name is in none.
    pub fn set_groups(&mut self, groups: &[impl AsRef<str>]) -> Result<()> {
        self.check_length(groups.len())?;
        self.groups = Some(Column::of_texts(GROUP, groups.iter().map(|group| Some(group.as_ref()))));
        self.term = None;
        Ok(())
    }

    fn check_length(&self, found: usize) -> Result<()> {
        if found == self.len() {
            Ok(())
        } else {
            Err(ErrorKind::WrongLength { expected: self.len(), found }.into())
        }
    }

    /// Takes over the graphs of another, without what its columns say of them.
    pub(crate) fn add_ungrouped(&mut self, other: Self) {
        self.members.extend(other.members);
    }

    /// How many graphs it has.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// The name of the graph in this place.
    pub fn name(&self, graph: usize) -> Option<&str> {
        Some(&self.members.get(graph)?.name)
    }

    /// The place of the first graph of this name.
    pub fn position(&self, name: &str) -> Result<usize> {
        self.members
            .iter()
            .position(|member| member.name == name)
            .ok_or_else(|| ErrorKind::UnknownGraph(name.into()).into())
    }

    /// The graph's size and how it was prepared, once it has been described.
    pub fn summary(&self, graph: usize) -> Option<&Summary> {
        self.members.get(graph)?.summary.as_ref()
    }

    /// The column that gives the groups.
    pub fn groups(&self) -> Option<&Column> {
        self.groups.as_ref()
    }

    pub(crate) fn members(&self) -> &[Member] {
        &self.members
    }

    pub(crate) fn members_mut(&mut self) -> &mut [Member] {
        &mut self.members
    }

    /// The place of the graph's group among [`Self::group_names`].
    pub(crate) fn group_numbers(&self) -> Vec<Option<u32>> {
        let groups = self.groups();
        (0..self.len()).map(|graph| groups?.code(graph)).collect()
    }

    pub(crate) fn group_names(&self) -> Vec<String> {
        self.groups().iter().flat_map(|groups| groups.levels().iter().map(String::from)).collect()
    }

    pub(crate) fn group_cell(&self, graph: usize) -> Cell<'_> {
        self.groups().map_or(Cell::Empty, |groups| groups.cell(graph))
    }

    /// Other forms of the same graphs, under the same names and columns.
    pub(crate) fn with_members(&self, others: impl Iterator<Item = Member>) -> Self {
        let members =
            others.zip(&self.members).map(|(other, member)| Member { name: member.name.clone(), ..other });
        Self {
            members: members.collect(),
            columns: self.columns.clone(),
            groups: self.groups.clone(),
            term: self.term.clone(),
        }
    }

    /// Gives this descriptor to each graph that lacks it and has its edges.
    pub(crate) fn describe(&mut self, kind: &DescriptorKind, progress: Progress) {
        let lacking = |(graph, member): (usize, &Member)| {
            Some((graph, member.study.clone().filter(|_| !member.has(kind))?))
        };
        let lacking: Vec<(usize, Arc<Study>)> = self.members.iter().enumerate().filter_map(lacking).collect();
        let found = work::map_with_progress(lacking.len(), progress, |index, progress| {
            (lacking[index].1.summary(progress), (kind.describe)(&lacking[index].1, progress))
        });
        for ((graph, _), (summary, descriptor)) in lacking.iter().zip(found) {
            self.members[*graph].summary = Some(summary);
            self.members[*graph].set(kind, descriptor);
        }
    }

    /// A row for each graph, with its size and its signature.
    pub fn signatures(&mut self, progress: Progress) -> Table<'_> {
        self.describe(&SIGNATURE, progress);
        self.signature_table()
    }

    pub(crate) fn signature_table(&self) -> Table<'_> {
        let rows = self.members.iter().filter_map(|member| {
            let (size, numbers) = (member.summary.as_ref()?, member.numbers(&SIGNATURE)?);
            Some(
                cells![&member.name, size.nodes, size.edges, size.triangles]
                    .into_iter()
                    .chain(numbers.into_iter().map(Cell::from)),
            )
        });
        Table::new(
            ["graph", "nodes", "edges", "triangles"]
                .map(String::from)
                .into_iter()
                .chain(signature::column_names()),
            rows,
        )
    }
}
