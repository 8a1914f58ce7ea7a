//! What a collection is like, where a pair stands in it, and what a method does not see in it.

use super::{Wording, counted, figure, list, percent, short, shortlist};
use crate::analysis::overview::Dendrogram;
use crate::analysis::structure::CLUSTERED_FROM;
use crate::analysis::suggest::Has;
use crate::analysis::timeline::naming::{by_name, show_an_order};
use crate::method::SAME_WITHIN;
use crate::{Comparison, Cut, Method};

/// Kaufman and Rousseeuw's marks for a mean silhouette.
const CLARITY: [(f64, &str); 3] = [(0.7, "sharply separated"), (0.5, "clear"), (CLUSTERED_FROM, "loose")];

impl Dendrogram {
    /// The clusters, and the graphs that stand apart.
    pub fn wording(&self, graphs: &Comparison) -> Wording {
        let (found, count) = (&self.structure, self.coverage.graphs.len());
        let name = |graph: &usize| short(graphs.graphs().name(*graph).unwrap_or_default());
        let Some(nearest) = self.merges.first() else {
            let detail =
                if graphs.len() > 1 { graphs.lack_of_distances().to_string() } else { String::new() };
            return Wording { headline: "No two of these graphs have a distance.".into(), detail };
        };
        let two = [nearest.left, nearest.right].map(|item| self.coverage.graphs.get(item as usize).map(name));
        let (two, distance) = (list(&two.map(Option::unwrap_or_default)), figure(nearest.height));
        let all =
            if count < graphs.len() { format!("{} of these", figure(count as f64)) } else { "These".into() };
        let all = format!("{all} {}", counted(graphs.len(), "graph"));
        let widest = self.merges.last().map_or(0.0, |last| last.height);
        let few = match count {
            2 => Some(format!("{two} are {distance} apart.")),
            _ if widest < SAME_WITHIN => {
                Some(format!("{all} are all at distance 0: this method cannot tell them apart."))
            }
            _ if widest - nearest.height < SAME_WITHIN => {
                Some(format!("{all} are all equally far apart, at {distance}."))
            }
            3 => Some(format!("Of three graphs, {two} are the nearest two, {distance} apart.")),
            _ => None,
        };
        if let Some(headline) = few {
            return Wording::only(headline);
        }
        let clarity = CLARITY.iter().find(|&&(least, _)| found.silhouette > Some(least));
        let shape = clarity.map_or("show no separate clusters".into(), |(_, word)| {
            format!("fall into {} {word} clusters", found.sizes.len())
        });
        let how = if clarity.is_some() { ", in no cluster" } else { "" };
        let apart = match &found.apart.iter().map(name).collect::<Vec<_>>()[..] {
            [] => String::new(),
            [only] => format!(" {only} stands apart{how}."),
            several => format!(" {} stand apart{how}.", shortlist(several, 3)),
        };
        let sizes: Vec<String> = found.sizes.iter().map(|&size| figure(size as f64)).collect();
        let alone = match count.saturating_sub(found.sizes.iter().sum()) {
            0 => String::new(),
            alone => format!(", and leaves {} alone", counted(alone, "graph")),
        };
        let sizes = if sizes.len() > 8 {
            format!("between {} and {}", sizes[sizes.len() - 1], sizes[0])
        } else {
            list(&sizes)
        };
        let scale = format!("where 1 is wholly separate and under {CLUSTERED_FROM} is no structure");
        let detail = match (found.silhouette, clarity) {
            (None, _) => "Cutting the dendrogram only parts a few graphs from the rest.".into(),
            (Some(best), None) => {
                format!("Even the clearest cut has a silhouette of only {best:.2}, {scale}.")
            }
            (Some(best), _) => format!(
                "The clearest cut makes clusters of {sizes} graphs{alone}. Its silhouette is {best:.2}, {scale}."
            ),
        };
        let beside = clarity.and_then(|_| self.what_clusters_follow(graphs)).unwrap_or_default();
        Wording { headline: format!("{all} {shape}.{apart}"), detail: detail + beside }
    }

    fn what_clusters_follow(&self, graphs: &Comparison) -> Option<&'static str> {
        let clusters = self.clusters(Cut::Height(self.structure.cut));
        let names: Vec<&str> = clusters.iter().map(|&(graph, _)| graphs.name(graph)).collect();
        let order = by_name(&names);
        let runs = order.chunk_by(|&a, &b| clusters[a].1 == clusters[b].1).count();
        let is_series = show_an_order(&Vec::from_iter(order.iter().map(|&item| names[item])), &[]);
        (is_series && runs == self.structure.sizes.len() + self.structure.apart.len()).then_some(
            " Each cluster is a run of consecutive names. If these are snapshots, a steady drift would split like that too: \
             the timeline tells a drift from a step.",
        )
    }
}

/// Of a pair, where so many of all pairs are nearer and so many farther.
pub fn rank(nearer: usize, farther: usize, pairs: usize) -> String {
    let (all, share) = (counted(pairs, "pair"), |count: usize| percent(count as f64 / pairs as f64));
    let tied = if nearer + farther + 1 < pairs { "among " } else { "" };
    match (nearer, farther) {
        (0, 0) => "no nearer or farther than any other two here".into(),
        (0, _) => format!("{tied}the nearest of the {all} here"),
        (_, 0) => format!("{tied}the farthest apart of the {all} here"),
        _ if farther >= nearer => format!("nearer than {} of the {all} here", share(farther)),
        _ => format!("farther apart than {} of the {all} here", share(nearer)),
    }
}

/// If the graphs have, or may have, something that the method does not see.
pub fn unseen(method: &Method, has: &Has) -> Option<String> {
    let sees = method.sees();
    let things = [
        ("direction", has.direction, sees.direction),
        ("weights", has.weights, sees.weights),
        ("node types", has.types, sees.types),
    ];
    let missed: Vec<_> = things.into_iter().filter(|&(_, graphs, is_seen)| graphs > 0 && !is_seen).collect();
    let whose = if missed.iter().all(|&(_, graphs, _)| graphs == has.graphs) { "" } else { "some of " };
    let things = list(&missed.iter().map(|(thing, ..)| thing).collect::<Vec<_>>());
    let blind = (!missed.is_empty())
        .then(|| format!("“{}” does not see the {things} that {whose}these graphs have.", method.label()));
    let rule = match (has.direction, has.unstated) {
        (0, 0) => None,
        (0, _) => Some(
            "Files that state no direction count as undirected; if their edges have one, \
             read them as directed in the options for reading.",
        ),
        (directed, _) => {
            (directed < has.graphs).then_some("Direction counts only between two graphs that both have it.")
        }
    };
    let sentences: Vec<&str> =
        [blind.as_deref(), rule.filter(|_| sees.direction)].into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
