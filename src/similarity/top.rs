//! Every node's best matches, exactly, in memory that grows as edges + nodes × k.
//!
//! A hub makes the plain search quadratic. So nodes are taken hub by hub: of the nodes that share
//! only that hub, just the first few by degree can rank. And nodes with equal vectors share one search,
//! in which only the first few of each kind are met.

use super::best::{Best, Candidate, rank_of};
use super::overlap::{Overlaps, Scored, rounded, tidy};
use super::runs::Runs;
use super::space::Space;
use super::twins::{Turn, thinned_columns, turns};
use crate::graph::{Matrix, Node};
use crate::work::{Progress, Share};
use serde::{Deserialize, Serialize};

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

    fn allows_node(&self, space: &Space, node: Node) -> bool {
        space.degree(node) > 0 && self.allows_degree(space.degree(node))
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
        Search::new(&Plan::new(self, k, filter)).each_node(share, progress, |node, best| {
            for candidate in best.iter().filter(|candidate| candidate.node != node).take(k) {
                top.others.push(candidate.node);
                top.scores.push(tidy(candidate.score));
            }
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
        let plan = Plan::new(self, count, filter);
        let shares = Share::each(progress, |share, progress| {
            let mut pairs = Vec::new();
            Search::new(&plan).each_node(share, progress, |node, best| {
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

/// What all shares of a search have in common.
struct Plan<'a> {
    space: &'a Space,
    /// One more than was asked for. A node stays among its own candidates, so that its twins can reuse the list.
    k: usize,
    filter: Filter,
    turns: Vec<Turn>,
    thinned: Option<Matrix>,
}

impl<'a> Plan<'a> {
    fn new(space: &'a Space, k: usize, filter: Filter) -> Self {
        let k = k.min(space.nodes().len()) + 1;
        let turns = turns(space, space.nodes().filter(|&node| filter.allows_node(space, node)), filter);
        Self { space, k, filter, thinned: thinned_columns(space, &turns, k), turns }
    }
}

struct Search<'a> {
    space: &'a Space,
    k: usize,
    filter: Filter,
    turns: &'a [Turn],
    floor: f64,
    overlaps: Overlaps<'a>,
    hub: Option<(Node, Runs)>,
    /// By side, the nodes whose weights sum to below 0 and above 0. Two with sums of opposite signs have a positive
    /// Pearson score even if they share no neighbor, so the walk alone would miss them.
    opposites: [[Runs; 2]; 2],
    best: Best,
}

impl<'a> Search<'a> {
    fn new(plan: &'a Plan) -> Self {
        let Plan { space, k, filter, .. } = *plan;
        let mut search = Self {
            space,
            k,
            filter,
            turns: &plan.turns,
            floor: LEAST_SCORE.next_up(),
            overlaps: Overlaps::among(space, plan.thinned.as_ref().unwrap_or(space.columns())),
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

    fn by_leaning(&self, side: usize, sign: f64) -> Runs {
        let nodes = self
            .space
            .nodes()
            .filter(|&node| self.space.side(node) == side && self.filter.allows_node(self.space, node));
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
        let (turns, rows, columns) = (self.turns, self.space.rows.pattern(), self.overlaps.columns.pattern());
        let mut entries = Vec::new();
        for block in share.blocks(turns.len(), progress) {
            for (place, &Turn { node, hub, twins_before }) in block.clone().zip(&turns[block.clone()]) {
                if (place - block.start) % BATCH == 0 {
                    let batch =
                        turns[place..block.end].iter().take(BATCH).filter(|turn| turn.twins_before == 0);
                    columns.warm(rows.gather(batch.map(|turn| turn.node), &mut entries));
                }
                if twins_before == 0 || place == block.start {
                    self.search(node, hub.filter(|_| !self.space.rows.is_weighted()));
                }
                let floor = found(node, &self.best.candidates);
                self.raise_floor(floor);
            }
        }
    }

    fn search(&mut self, node: Node, hub: Option<Node>) {
        let space = self.space;
        if self.hub.as_ref().map(|(marked, _)| *marked) != hub {
            self.overlaps.mark_hub(hub);
            self.hub = hub.map(|hub| {
                let members = self.overlaps.columns.row(hub).iter().filter(|&&member| {
                    self.filter.allows_shared(1) && self.filter.allows_node(self.space, member)
                });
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
