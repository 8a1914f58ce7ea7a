//! The paper's labeler: a graph takes the group of its nearest reference.

use super::Collection;
use super::neighbors::Neighbor;
use crate::work::Progress;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// Distances this close are equal, so that rounding does not choose among copies of one graph.
const NOISE: f64 = 1e-9;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Labelling {
    /// One for each graph; a reference is labelled by the other references. `None` with no distance to any.
    pub labels: Vec<Option<Label>>,
    /// The graphs that have a group.
    pub references: usize,
    /// The references that the others label rightly. One that gets no label counts as wrong.
    pub correct: usize,
    /// Leave-one-out: `correct / references`. Given from two references up.
    pub accuracy: Option<f64>,
    /// The accuracy of always naming the largest group.
    pub majority_baseline: Option<f64>,
    /// The cells that are not 0, by group and then by label.
    pub confusion: Vec<Confusion>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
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

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Confusion {
    pub group: u32,
    pub label: u32,
    pub count: usize,
}

pub(super) fn group_of(groups: &[Option<u32>], graph: usize) -> Option<u32> {
    groups.get(graph).copied().flatten()
}

/// Each group's graphs, by ascending group.
pub(super) fn members(
    groups: &[Option<u32>],
    graphs: impl IntoIterator<Item = usize>,
) -> Vec<(u32, Vec<usize>)> {
    let mut members: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for graph in graphs {
        group_of(groups, graph).into_iter().for_each(|group| members.entry(group).or_default().push(graph));
    }
    members.into_iter().collect()
}

impl Collection {
    /// The graphs with a group are the references. Of equally near ones, the first counts.
    pub fn label(&self, groups: &[Option<u32>], progress: Progress) -> Labelling {
        let (references, their_groups): (Vec<usize>, Vec<u32>) =
            (0..self.len()).filter_map(|graph| Some((graph, group_of(groups, graph)?))).unzip();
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
            let fellows = others().filter(|&((_, &group), _)| Some(group) == group_of(groups, own));
            (label, fellows.map(|(_, &distance)| distance).reduce(f64::max))
        });

        let mut labels: Vec<Option<Label>> = rows.iter().map(|row| row.0).collect();
        let members = members(groups, 0..self.len());
        let widths: Vec<Option<f64>> = members
            .iter()
            .map(|(_, graphs)| graphs.iter().filter_map(|&g| rows[g].1).reduce(f64::max))
            .collect();
        let mut cells = Vec::new();
        for (graph, label) in
            labels.iter_mut().enumerate().filter_map(|(graph, label)| Some((graph, label.as_mut()?)))
        {
            match group_of(groups, graph) {
                Some(group) => cells.push([group, label.group]),
                None => {
                    let width = widths[members.partition_point(|&(group, _)| group < label.group)];
                    label.like_none = width.is_some_and(|width| label.nearest.distance > width + NOISE);
                }
            }
        }
        cells.sort_unstable();
        let cell = |run: &[[u32; 2]]| Confusion { group: run[0][0], label: run[0][1], count: run.len() };
        let correct = cells.iter().filter(|[group, label]| group == label).count();
        let share = |count: usize| (references.len() >= 2).then(|| count as f64 / references.len() as f64);
        Labelling {
            labels,
            references: references.len(),
            correct,
            accuracy: share(correct),
            majority_baseline: members.iter().map(|(_, graphs)| graphs.len()).max().and_then(share),
            confusion: cells.chunk_by(|a, b| a == b).map(cell).collect(),
        }
    }
}
