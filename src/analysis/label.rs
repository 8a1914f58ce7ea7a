//! The paper's labeler: a graph takes the group of its nearest reference.

use super::Comparison;
use super::neighbors::Neighbor;
use crate::dataset::Dataset;
use crate::method::SAME_WITHIN as NOISE;
use crate::order::Order;
use crate::table::cells;
use crate::work::Progress;
use crate::{ErrorKind, Result, Table};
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
    /// The cells that are not 0, by group and then by label.
    pub confusion: Vec<Confusion>,
    /// The graphs with no group that were given a label, and those among them that are like none.
    pub labelled: usize,
    pub like_none: usize,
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
    /// It is farther from its nearest than any two of that group are from each other. Never set for a
    /// reference, nor by a group of one.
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

impl Comparison {
    /// Gives each graph the group of its nearest reference. The graphs with a group are the references.
    ///
    /// Of references that are equally near but for rounding, the first counts.
    pub fn label(&self, progress: Progress) -> Result<Labelling> {
        let groups = &self.graphs().group_numbers();
        let members = members(groups, 0..self.len());
        if members.len() < 2 {
            return Err(ErrorKind::NeedsTwoGroups.into());
        }
        let (references, their_groups): (Vec<usize>, Vec<u32>) =
            (0..self.len()).filter_map(|graph| Some((graph, groups[graph]?))).unzip();
        let rows = self.targets(&references).each_row(progress, |own, distances| {
            let others = || {
                let all = references.iter().zip(&their_groups).zip(distances);
                all.filter(|&((&graph, _), distance)| graph != own && !distance.is_nan())
            };
            let least = others().fold(f64::INFINITY, |least, (_, &distance)| least.min(distance));
            let label = others().find(|&(_, &distance)| distance <= least + NOISE).map(
                |((&graph, &group), &distance)| {
                    let rival =
                        others().filter(|((_, other), _)| **other != group).map(|(_, &d)| d).reduce(f64::min);
                    let margin = rival.map(|rival| (rival - distance).max(0.0));
                    Label { group, nearest: Neighbor { graph, distance }, margin, like_none: false }
                },
            );
            let fellows = others().filter(|&((_, &group), _)| Some(group) == groups[own]);
            (label, fellows.map(|(_, &distance)| distance).reduce(f64::max))
        });

        let mut labels: Vec<Option<Label>> = rows.iter().map(|row| row.0).collect();
        let widths: Vec<Option<f64>> = members
            .iter()
            .map(|(_, graphs)| graphs.iter().filter_map(|&g| rows[g].1).reduce(f64::max))
            .collect();
        let mut cells = Vec::new();
        for (graph, label) in
            labels.iter_mut().enumerate().filter_map(|(graph, label)| Some((graph, label.as_mut()?)))
        {
            match groups[graph] {
                Some(group) => cells.push([group, label.group]),
                None => {
                    let width = widths[members.partition_point(|&(group, _)| group < label.group)];
                    label.like_none = width.is_some_and(|width| label.nearest.distance > width + NOISE);
                }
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
            confusion: cells.chunk_by(|a, b| a == b).map(cell).collect(),
            labelled: unseen().count(),
            like_none: unseen().filter(|label| label.like_none).count(),
            labels,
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
        crate::stats::mean(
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
