//! The paper's labeler: a graph takes the group of its nearest reference.

use super::neighbors::{Neighbor, offer_below};
use super::stripes::Rows;
use super::{Comparison, size_alone};
use crate::dataset::Dataset;
use crate::method::SAME_WITHIN as NOISE;
use crate::order::Order;
use crate::stats::mean;
use crate::table::cells;
use crate::work::Progress;
use crate::{ErrorKind, Remark, Result, Table};
use serde::Serialize;
use std::collections::BTreeMap;

/// A label for each graph, and how well the labeler does on the references.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Labelling {
    /// The groups' names. Elsewhere a group is its place here.
    pub groups: Vec<String>,
    /// One for each graph; a reference is labelled by the other references. `None` with no distance to any.
    pub labels: Vec<Option<Label>>,
    /// The graphs that have a group.
    pub references: usize,
    /// The references that the others label rightly. One that gets no label counts as wrong.
    pub correct: usize,
    /// Leave-one-out: `correct / references`.
    pub accuracy: f64,
    /// The accuracy of always naming the largest group.
    pub majority_baseline: f64,
    /// The same accuracy by ln nodes and ln edges alone, where those are known.
    pub size_accuracy: Option<f64>,
    /// The column whose whole units were left out in turn.
    pub unit: Option<String>,
    /// The cells that are not 0, by group and then by label.
    pub confusion: Vec<Confusion>,
    /// The graphs with no group that were given a label, and those among them that are like none.
    pub labelled: usize,
    pub like_none: usize,
    pub remarks: Vec<Remark>,
}

/// The group of a graph's nearest reference.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Label {
    pub group: u32,
    pub nearest: Neighbor,
    /// How much farther the nearest reference of another group is.
    pub margin: Option<f64>,
    /// It is farther from its nearest than any two of that group are from each other, and than they are on average
    /// from the nearest of another group. Never set for a reference.
    pub like_none: bool,
}

/// How many references of one group were given one label.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Confusion {
    pub group: u32,
    pub label: u32,
    pub count: usize,
}

/// Each group's graphs, by ascending group.
pub(super) fn members(
    groups: &[Option<u32>],
    graphs: impl IntoIterator<Item = usize>,
) -> Vec<(u32, Vec<usize>)> {
    let mut members: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for graph in graphs {
        groups[graph].into_iter().for_each(|group| members.entry(group).or_default().push(graph));
    }
    members.into_iter().collect()
}

/// What one graph has seen of the references, which it meets in their order.
#[derive(Clone)]
struct Nearest {
    /// Each was nearer than all before it, and none is farther than the last but for rounding.
    candidates: Vec<(Neighbor, u32)>,
    /// The two nearest groups, each with its distance.
    groups: [(f64, Option<u32>); 2],
}

impl Default for Nearest {
    fn default() -> Self {
        Self { candidates: Vec::new(), groups: [(f64::INFINITY, None); 2] }
    }
}

impl Nearest {
    fn meet(&mut self, reference: Neighbor, group: u32) {
        let ([first, second], met) = (&mut self.groups, (reference.distance, Some(group)));
        if reference.distance < first.0 {
            self.candidates.retain(|(other, _)| other.distance <= reference.distance + NOISE);
            self.candidates.push((reference, group));
            if first.1 != met.1 {
                *second = *first;
            }
            *first = met;
        } else if first.1 != met.1 && reference.distance < second.0 {
            *second = met;
        }
    }

    /// The distance to the nearest reference of any other group.
    fn outside(&self, group: u32) -> Option<f64> {
        Some(self.groups.iter().find(|(_, other)| other.is_some_and(|other| other != group))?.0)
    }

    fn label(&self) -> Option<Label> {
        let &(nearest, group) = self.candidates.first()?;
        let margin = self.outside(group).map(|rival| (rival - nearest.distance).max(0.0));
        Some(Label { group, nearest, margin, like_none: false })
    }
}

impl Comparison {
    /// Gives each graph the group of its nearest reference. The graphs with a group are the references.
    ///
    /// Of references that are equally near but for rounding, the first counts.
    pub fn label(&self, progress: Progress) -> Result<Labelling> {
        self.label_across(None, progress)
    }

    /// The same, but no graph is labelled by one that agrees with it in the column `unit`.
    pub fn label_across(&self, unit: Option<&str>, progress: Progress) -> Result<Labelling> {
        let groups = &self.graphs().group_numbers();
        let members = members(groups, 0..self.len());
        if members.len() < 2 {
            return Err(ErrorKind::NeedsTwoGroups.into());
        }
        let unit = unit.map(|name| self.graphs().variable(name)).transpose()?;
        let unit_of = |graph: usize| Some(self.len() + unit.as_ref()?.values.code(graph)? as usize);
        let units: Vec<usize> = (0..self.len()).map(|graph| unit_of(graph).unwrap_or(graph)).collect();
        if let Some(unit) = &unit {
            let grouped = || (0..self.len()).filter(|&graph| groups[graph].is_some());
            let graphs = Vec::from_iter(
                grouped().filter(|&graph| unit_of(graph).is_none()).map(|graph| self.name(graph).into()),
            );
            if !graphs.is_empty() {
                return Err(ErrorKind::WithoutUnit { column: unit.name().into(), graphs }.into());
            } else if grouped().all(|graph| units[graph] == units[members[0].1[0]]) {
                let value = unit.values.text(members[0].1[0]).map(String::from);
                return Err(ErrorKind::ConstantColumn { column: unit.name().into(), value }.into());
            }
        }
        let (references, unseen): (Vec<usize>, Vec<usize>) =
            (0..self.len()).partition(|&graph| groups[graph].is_some());
        let (order, their_groups) =
            ([&references[..], &unseen].concat(), Vec::from_iter(groups.iter().flatten().copied()));
        let mut nearest = vec![Nearest::default(); self.len()];
        // For each group, the greatest distance within it.
        let mut widths: BTreeMap<u32, f64> = BTreeMap::new();
        self.each_row(&order, Rows::first(references.len()), progress, &mut |own, distances, bars| {
            offer_below(bars, distances, &mut |to, from| {
                let (nearest, distance) = (&mut nearest[order[own + to]], distances[to.max(from)]);
                if let Some(&group) = their_groups
                    .get(own + from)
                    .filter(|_| units[order[own + to]] != units[order[own + from]])
                {
                    nearest.meet(Neighbor { graph: order[own + from], distance }, group);
                }
                // The widths need the far distances too.
                if unseen.is_empty() { nearest.groups[1].0 } else { f64::INFINITY }
            });
            if !unseen.is_empty() {
                let fellows = their_groups[own..]
                    .iter()
                    .zip(distances)
                    .skip(1)
                    .filter(|&(&group, _)| group == their_groups[own]);
                let width = widths.entry(their_groups[own]).or_insert(f64::NAN);
                *width = fellows.fold(*width, |most, (_, &distance)| most.max(distance));
            }
        });

        let mut labels: Vec<Option<Label>> = nearest.iter().map(Nearest::label).collect();
        if labels.iter().all(Option::is_none) {
            return Err(self.lack_of_distances());
        }
        // References are often more alike than the kind that they stand for, so their width alone is too strict.
        for (group, graphs) in &members {
            let gap = mean(graphs.iter().filter_map(|&graph| nearest[graph].outside(*group)));
            widths.entry(*group).and_modify(|width| *width = width.max(gap.unwrap_or(f64::NAN)));
        }
        let unlabelled = (0..self.len()).filter(|&graph| labels[graph].is_none());
        let remarks =
            Remark::left_out("the labels", unlabelled.map(|graph| (self.name(graph), self.problem(graph))));
        let mut cells = Vec::new();
        for (graph, label) in
            labels.iter_mut().enumerate().filter_map(|(graph, label)| Some((graph, label.as_mut()?)))
        {
            match groups[graph] {
                Some(group) => cells.push([group, label.group]),
                None => label.like_none = label.nearest.distance > widths[&label.group] + NOISE,
            }
        }
        cells.order_by(Ord::cmp);
        let cell = |run: &[[u32; 2]]| Confusion { group: run[0][0], label: run[0][1], count: run.len() };
        let correct = cells.iter().filter(|[group, label]| group == label).count();
        let share = |count: usize| count as f64 / references.len() as f64;
        let unseen =
            || labels.iter().zip(groups).filter_map(|(label, group)| label.filter(|_| group.is_none()));
        Ok(Labelling {
            groups: self.graphs().group_names(),
            references: references.len(),
            correct,
            accuracy: share(correct),
            majority_baseline: share(members.iter().map(|(_, graphs)| graphs.len()).fold(0, usize::max)),
            size_accuracy: size_alone::accuracy(self.graphs(), groups, &units),
            unit: unit.as_ref().map(|unit| unit.name().into()),
            confusion: cells.chunk_by(|a, b| a == b).map(cell).collect(),
            labelled: unseen().count(),
            like_none: unseen().filter(|label| label.like_none).count(),
            labels,
            remarks,
        })
    }
}

impl Labelling {
    fn group(&self, number: u32) -> Option<&String> {
        self.groups.get(number as usize)
    }

    /// Of the graphs whose true group is given here, the share that got it as their label.
    pub(crate) fn share_right(&self, truths: &[Option<String>]) -> Option<f64> {
        let known =
            truths.iter().zip(&self.labels).filter_map(|(truth, label)| Some((truth.as_ref()?, label)));
        mean(
            known.map(|(truth, label)| {
                f64::from(label.and_then(|label| self.group(label.group)) == Some(truth))
            }),
        )
    }

    /// Each graph's group, its label, and the reference that gave it.
    pub fn table<'a>(&'a self, graphs: &'a Dataset) -> Table<'a> {
        let row = |(graph, label): (usize, &Option<Label>)| {
            cells![
                graphs.name(graph),
                graphs.group_cell(graph),
                label.and_then(|label| self.group(label.group)),
                label.and_then(|label| graphs.name(label.nearest.graph)),
                label.map(|label| label.nearest.distance),
                label.and_then(|label| label.margin),
                label.map(|label| label.like_none),
            ]
        };
        let header = ["graph", "group", "label", "nearest", "distance", "margin", "like_none"];
        Table::new(header, self.labels.iter().enumerate().map(row))
    }

    /// The cells of the confusion matrix that are not 0.
    pub fn confusion_table(&self) -> Table<'_> {
        let row = |cell: &Confusion| cells![self.group(cell.group), self.group(cell.label), cell.count];
        Table::new(["group", "label", "graphs"], self.confusion.iter().map(row))
    }
}
