//! Every node's best matches, exactly, in memory that grows as edges + nodes × k.
//!
//! A hub makes the plain search quadratic. So nodes are taken hub by hub: of the nodes that share
//! only that hub, just the first few by degree can rank. And nodes with equal vectors share one search.

use super::best::{Best, Candidate, rank_of};
use super::overlap::{Overlaps, Scored, rounded, tidy};
use super::runs::Runs;
use super::space::Space;
use crate::graph::Node;
use crate::work::{Progress, Share};
use serde::{Deserialize, Serialize};

/// A shorter column is cheaper to walk than to mark and sort.
const HUB_FROM: usize = 128;
/// The columns of this many nodes are read ahead, so that their cache misses overlap.
const BATCH: usize = 16;
const LEAST_SCORE: f64 = 1e-12;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, rename_all = "camelCase")]
pub struct Filter {
    /// Leave out lower scores
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub min_score: Option<f64>,
    /// Leave out nodes with fewer neighbors
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_degree: Option<u32>,
    /// Leave out pairs that share fewer neighbors [default: 2 with --pairs]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_shared: Option<u32>,
    /// Only pairs that are not yet linked: suggested links
    #[cfg_attr(feature = "cli", arg(long))]
    pub unlinked: bool,
}

impl Filter {
    pub(super) fn allows_shared(&self, shared: u32) -> bool {
        shared >= self.min_shared.unwrap_or(0)
    }

    pub(super) fn allows_degree(&self, degree: usize) -> bool {
        degree >= self.min_degree.unwrap_or(0) as usize
    }
}

/// The matches of `nodes[i]` end at `ends[i]` in `others` and `scores`. Nodes are in no stated order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TopMatches {
    pub nodes: Vec<Node>,
    pub ends: Vec<u32>,
    pub others: Vec<Node>,
    pub scores: Vec<f64>,
}

impl TopMatches {
    /// `(node, other, score)` over all the shares of a search: nodes in file order, best match first.
    pub fn rows(shares: &[Self]) -> impl Iterator<Item = (Node, Node, f64)> {
        let mut lists: Vec<(Node, u32, u32)> = Vec::new();
        for (share, part) in (0..).zip(shares) {
            lists.extend((0..).zip(&part.nodes).map(|(index, &node)| (node, share, index)));
        }
        lists.sort_unstable();
        lists.into_iter().flat_map(move |(node, share, index)| {
            let part = &shares[share as usize];
            let start = index.checked_sub(1).map_or(0, |before| part.ends[before as usize]);
            (start as usize..part.ends[index as usize] as usize)
                .map(move |slot| (node, part.others[slot], part.scores[slot]))
        })
    }
}

impl Space {
    pub(crate) fn top_matches(
        &self,
        k: usize,
        filter: Filter,
        share: Share,
        progress: Progress,
    ) -> TopMatches {
        let mut top = TopMatches::default();
        let expected = self.nodes().len().div_ceil(share.of) * k.min(16);
        top.others.reserve(expected);
        top.scores.reserve(expected);
        Search::new(self, k, filter).each_node(share, progress, |node, best| {
            let others = best.iter().filter(|candidate| candidate.node != node).take(k);
            top.others.extend(others.clone().map(|candidate| candidate.node));
            top.scores.extend(others.map(|candidate| tidy(candidate.score)));
            top.nodes.push(node);
            top.ends.push(top.others.len() as u32);
            None
        });
        top
    }

    /// The `count` best pairs as `(node, other, score, shared neighbors)`, each once.
    /// Unless the filter says otherwise they share two neighbors, or leaves would fill the list.
    pub(crate) fn top_pairs(
        &self,
        count: usize,
        filter: Filter,
        progress: Progress,
    ) -> Vec<(Node, Node, f64, u32)> {
        let filter = Filter { min_shared: filter.min_shared.or(Some(2)), ..filter };
        let keep_best = |pairs: &mut Vec<(Node, Candidate)>| {
            pairs.sort_unstable_by_key(|(node, other)| (rank_of(other.score), *node, other.node));
            pairs.truncate(count);
        };
        let shares = Share::each(progress, |share, progress| {
            let mut pairs = Vec::new();
            Search::new(self, count, filter).each_node(share, progress, |node, best| {
                pairs.extend(best.iter().filter(|other| node < other.node).map(|&other| (node, other)));
                if pairs.len() / 2 <= count {
                    return None;
                }
                keep_best(&mut pairs);
                pairs.last().map(|(_, other)| other.score)
            });
            pairs
        });
        let mut pairs = shares.concat();
        keep_best(&mut pairs);
        pairs.into_iter().map(|(node, other)| (node, other.node, tidy(other.score), other.shared)).collect()
    }
}

struct Search<'a> {
    space: &'a Space,
    /// One more than was asked for. A node stays among its own candidates, so that nodes with the same vector can
    /// reuse the list.
    k: usize,
    filter: Filter,
    floor: f64,
    overlaps: Overlaps<'a>,
    hub: Option<(Node, Runs)>,
    /// By side, the nodes whose weights sum to below 0 and above 0. Two with sums of opposite signs have a positive
    /// Pearson score even if they share no neighbor, so the walk alone would miss them.
    opposites: [[Runs; 2]; 2],
    best: Best,
}

impl<'a> Search<'a> {
    fn new(space: &'a Space, k: usize, filter: Filter) -> Self {
        let mut search = Self {
            space,
            k: k.min(space.nodes().len()) + 1,
            filter,
            floor: LEAST_SCORE.next_up(),
            overlaps: Overlaps::new(space),
            hub: None,
            opposites: Default::default(),
            best: Best::default(),
        };
        search.raise_floor(filter.min_score);
        if space.measure.info.signed
            && filter.allows_shared(0)
            && space.profiles.iter().any(|profile| profile.sum < 0.0)
        {
            search.opposites = [0, 1].map(|side| [-1.0, 1.0].map(|sign| search.by_leaning(side, sign)));
        }
        search
    }

    fn raise_floor(&mut self, score: Option<f64>) {
        // A little below the bound, since scores are rounded and a lower one may round up to it.
        self.floor = score.map_or(self.floor, |score| self.floor.max((rounded(score) - 0.5) / 1e12));
    }

    fn allows_node(&self, node: Node) -> bool {
        self.space.degree(node) > 0 && self.filter.allows_degree(self.space.degree(node))
    }

    fn by_leaning(&self, side: usize, sign: f64) -> Runs {
        let nodes =
            self.space.nodes().filter(|&node| self.space.side(node) == side && self.allows_node(node));
        Runs::new(nodes.filter_map(|node| {
            let profile = self.space.profile(node);
            let leaning = sign * profile.sum * profile.inverse_spread;
            // Positive floats sort as their bits do. The last few bits are rounding noise, and are dropped.
            (leaning > 0.0).then(|| (-((leaning.to_bits() as i64 + 128) >> 8), node))
        }))
    }

    /// Calls `found` with each node's best candidates. It may answer with a score that later ones must reach.
    fn each_node(
        mut self,
        share: Share,
        progress: Progress,
        mut found: impl FnMut(Node, &[Candidate]) -> Option<f64>,
    ) {
        let order = self.order();
        let mut previous = None;
        let (rows, columns) = (self.space.rows.pattern(), self.space.columns().pattern());
        let mut entries = Vec::new();
        let batches = share.blocks(order.len(), progress).flat_map(|block| order[block].chunks(BATCH));
        let warmed = batches
            .inspect(|batch| columns.warm(rows.gather(batch.iter().map(|&(.., node)| node), &mut entries)));
        for &(hub, _, node) in warmed.flatten() {
            if self.filter.unlinked || !previous.is_some_and(|previous| self.are_twins(previous, node)) {
                self.search(
                    node,
                    Some(hub).filter(|&hub| hub != Node::MAX && !self.space.rows.is_weighted()),
                );
            }
            previous = Some(node);
            let floor = found(node, &self.best.candidates);
            self.raise_floor(floor);
        }
    }

    /// `(hub, hash of the vector, node)`. Nodes without a hub come last and in file order, which is often local.
    fn order(&self) -> Vec<(Node, u32, Node)> {
        let columns = self.space.columns();
        let (mut with_hub, mut without) = (Vec::new(), Vec::new());
        for node in self.space.nodes().filter(|&node| self.allows_node(node)) {
            let row = self.space.neighbors(node);
            let longest = row
                .iter()
                .map(|&entry| (columns.row(entry).len() as u64) << 32 | u64::from(entry))
                .max()
                .unwrap_or(0);
            if (longest >> 32) as usize >= HUB_FROM {
                let hash = row
                    .iter()
                    .fold(0u32, |hash, &entry| (hash.rotate_left(5) ^ entry).wrapping_mul(0x9E37_79B1));
                let negative = self.space.rows.row_values(node).is_some_and(|values| values[0] < 0.0);
                with_hub.push((longest as Node, hash ^ u32::from(negative), node));
            } else {
                without.push((Node::MAX, 0, node));
            }
        }
        with_hub.sort_unstable();
        with_hub.append(&mut without);
        with_hub
    }

    /// Equal vectors but for a positive factor, which neither weighted measure sees.
    fn are_twins(&self, a: Node, b: Node) -> bool {
        let rows = &self.space.rows;
        let in_proportion = |(a, b): (&[f64], &[f64])| {
            a[0] * b[0] > 0.0 && a.iter().zip(b).all(|(x, y)| x / a[0] == y / b[0])
        };
        rows.row(a) == rows.row(b) && rows.row_values(a).zip(rows.row_values(b)).is_none_or(in_proportion)
    }

    fn search(&mut self, node: Node, hub: Option<Node>) {
        let space = self.space;
        if self.hub.as_ref().map(|(marked, _)| *marked) != hub {
            self.overlaps.mark_hub(hub);
            self.hub = hub.map(|hub| {
                let members = space
                    .columns()
                    .row(hub)
                    .iter()
                    .filter(|&&member| self.filter.allows_shared(1) && self.allows_node(member));
                (hub, Runs::new(members.map(|&member| (space.degree(member) as i64, member))))
            });
        }
        if self.filter.unlinked {
            space.linked_to(node).iter().for_each(|&linked| _ = self.overlaps.list(linked));
        }
        let linked = self.overlaps.candidate_count();
        self.overlaps.walk(node);
        let own = space.profile(node);
        let score =
            |overlap: f64| move |other: Node| (space.measure.score)(overlap, own, space.profile(other));
        let score = [score(self.hub.as_ref().map_or(0.0, |(hub, _)| space.worth(*hub))), score(0.0)];
        if let Some((_, members)) = &self.hub {
            members.list_best(self.k, score[0], &mut self.overlaps);
        }
        self.opposites[space.side(node)][usize::from(own.sum < 0.0)].list_best(
            self.k,
            score[1],
            &mut self.overlaps,
        );
        let Scored { nodes, shared, scores } = self.overlaps.finish(node);
        scores[..linked].fill(f64::NAN);
        if self.filter.min_degree.is_some() || self.filter.min_shared.is_some() {
            for ((score, &other), &shared) in scores.iter_mut().zip(nodes).zip(shared) {
                if !(self.filter.allows_shared(shared) && self.filter.allows_degree(space.degree(other))) {
                    *score = f64::NAN;
                }
            }
        }
        self.best.choose(Scored { nodes, shared, scores }, self.k, self.floor);
    }
}
