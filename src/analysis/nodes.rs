//! The nodes of one prepared graph, by name: which rules apply to it, and the tables of `similarity`'s results.

use crate::graph::{Directedness, Direction, Graph, Names, Node};
use crate::signature::FEATURES;
use crate::similarity::role::RoleMatch;
use crate::similarity::{
    Blocks, Filter, MAX_BLOCK_NODES, Match, Measure, PairOfNodes, Ranking, Space, TopMatches, Vectors,
};
use crate::stats::linkage::Cut;
use crate::study::{Study, Traits};
use crate::table::cells;
use crate::work::Progress;
use crate::{Cell, ErrorKind, Remark, Result, Table};
use serde::Serialize;
use std::borrow::Cow;
use std::sync::Arc;

/// What a node's vector is made of in one graph, once what was asked for has met what the graph has.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct NodeRules {
    pub direction: Direction,
    pub weighted: bool,
    pub own_neighbor: bool,
    /// The weights are those from before the default cut. Without them, all nodes of a complete graph would be alike.
    pub uncut: bool,
    /// Whether asking for weights, or for a node as its own neighbor, would change anything.
    pub may_weigh: bool,
    pub may_own: bool,
}

impl NodeRules {
    pub fn of(graph: Traits, cut_by_default: bool, measure: &Measure, asked: Vectors) -> Self {
        let has_weights = measure.info.uses_weights() && graph.weighted;
        let (uncut, may_weigh) = (has_weights && cut_by_default, has_weights && !cut_by_default);
        let weighted = uncut || (may_weigh && asked.weighted);
        let may_own = !(graph.two_mode || weighted);
        let direction = asked.direction.filter(|_| graph.directedness != Directedness::Undirected);
        Self {
            direction: direction.unwrap_or(graph.default_direction),
            weighted,
            own_neighbor: asked.own_neighbor && may_own,
            uncut,
            may_weigh,
            may_own,
        }
    }
}

pub struct Nodes {
    pub space: Space,
    pub remarks: Vec<Remark>,
    graph: Arc<Graph>,
}

/// Two nodes, their score, and how many neighbors they share.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct NodePair {
    pub names: [String; 2],
    pub score: f64,
    pub shared: u32,
}

impl Nodes {
    pub fn new(study: &Study, measure: &'static Measure, asked: Vectors) -> Result<Self> {
        let traits = Traits::of(study.graph());
        let rules = NodeRules::of(traits, study.cut_by_default(), measure, asked);
        if asked.own_neighbor && rules.weighted && !traits.two_mode {
            return Err(ErrorKind::OwnNeighborWithWeights.into());
        }
        let NodeRules { direction, weighted, own_neighbor, uncut, .. } = rules;
        let vectors = Vectors { direction: Some(direction), weighted, own_neighbor };
        let remark = match uncut {
            true => Some(Remark::nodes_by_uncut_weights()),
            false => {
                (asked.weighted && !weighted).then(|| Remark::weights_unused(measure.info.uses_weights()))
            }
        };
        Ok(Self {
            space: Space::new(if uncut { study.uncut() } else { study.graph() }, measure, vectors)?,
            remarks: remark.into_iter().collect(),
            graph: study.graph().clone(),
        })
    }

    pub fn names(&self) -> &Names {
        self.graph.names()
    }

    /// The nodes of these names, in file order.
    pub fn named(&self, names: &[String]) -> Result<Vec<Node>> {
        let mut nodes = self.names().positions(names);
        if nodes.len() < names.len() {
            names.iter().try_for_each(|name| self.graph.node(name).map(drop))?;
        }
        nodes.sort_unstable();
        Ok(nodes)
    }

    pub fn scores(&self, name: &str, others: &[Node]) -> Result<Vec<Option<f64>>> {
        Ok(self.space.scores(self.graph.node(name)?, others))
    }

    pub fn ranking(&self, name: &str, k: usize, filter: Filter) -> Result<Ranking> {
        let mut ranking = self.space.ranking(self.graph.node(name)?, k, filter);
        for found in ranking.most.iter_mut().chain(&mut ranking.least) {
            found.name = self.names().get(found.node).into();
        }
        Ok(ranking)
    }

    pub fn explain(&self, [a, b]: [&str; 2], limit: usize) -> Result<PairOfNodes> {
        Ok(self.space.explain(self.names(), [self.graph.node(a)?, self.graph.node(b)?], limit))
    }

    pub fn top_pairs(&self, count: usize, filter: Filter, progress: Progress) -> Vec<NodePair> {
        let named = |(a, b, score, shared)| NodePair {
            names: [a, b].map(|node| self.names().get(node).into()),
            score,
            shared,
        };
        self.space.top_pairs(count, filter, progress).into_iter().map(named).collect()
    }

    pub fn blocks(&self, among: &[Node], progress: Progress) -> Result<Blocks> {
        if among.len() > MAX_BLOCK_NODES {
            return Err(ErrorKind::TooManyBlockNodes.into());
        }
        Ok(self.space.blocks(among, progress).ok_or(ErrorKind::TooFewScoredNodes)?)
    }

    pub fn block_table<'a>(&'a self, blocks: &'a Blocks, cut: Cut) -> Table<'a> {
        let rows = blocks.nodes.iter().zip(cut.apply(&blocks.merges));
        Table::new(["node", "block"], rows.map(|(&node, block)| cells![self.names().get(node), block + 1]))
    }

    pub fn matrix_table<'a>(&'a self, nodes: &'a [Node]) -> Table<'a> {
        let name = |&node: &Node| self.names().get(node);
        let rows = nodes.iter().map(name).zip(self.space.score_rows(nodes, nodes));
        let rows =
            rows.map(|(name, scores)| cells![name].into_iter().chain(scores.into_iter().map(Cell::from)));
        Table::new([Cow::from("node")].into_iter().chain(nodes.iter().map(name)), rows)
    }
}

/// The names in a list with commas. As in CSV, one in double quotes may hold commas, and a quote that is doubled.
pub fn names_in(list: &str) -> Vec<String> {
    let (mut start, mut is_quoted, mut names) = (0, false, Vec::new());
    for (at, letter) in list.char_indices() {
        if letter == '"' && list[start..].trim_start().starts_with('"') {
            is_quoted = !is_quoted;
        } else if letter == ',' && !is_quoted {
            names.push(&list[std::mem::replace(&mut start, at + 1)..at]);
        }
    }
    names.push(&list[start..]);
    let unquoted = |name: &str| {
        let inside = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inside.map_or_else(|| name.into(), |inside| inside.replace("\"\"", "\""))
    };
    names.into_iter().map(str::trim).filter(|name| !name.is_empty()).map(unquoted).collect()
}

/// Hands the table of a whole search to `take`. Its names are spelled out once, since each is in many rows.
pub fn with_top_table<T>(names: &Names, shares: &[TopMatches], take: impl FnOnce(Table) -> T) -> T {
    let names: Vec<_> = names.iter().collect();
    let name = |node: Node| &*names[node as usize];
    take(Table::new(
        ["node", "other", "score"],
        TopMatches::rows(shares).map(|(node, other, score)| cells![name(node), name(other), score]),
    ))
}

pub fn match_table<'a>(node: &'a str, matches: &'a [Match]) -> Table<'a> {
    let rows =
        matches.iter().map(move |found| cells![node, &found.name, found.score, found.degree, found.shared]);
    Table::new(["node", "other", "score", "degree", "shared"], rows)
}

pub fn vector_table<'a>([a, b]: [&str; 2], pair: &'a PairOfNodes) -> Table<'a> {
    let rows =
        pair.entries.iter().map(|entry| cells![&entry.name, entry.a.unwrap_or(0.0), entry.b.unwrap_or(0.0)]);
    Table::new(["neighbor", a, b], rows)
}

pub fn pair_table(pairs: &[NodePair]) -> Table<'_> {
    let rows = pairs.iter().map(|pair| cells![&pair.names[0], &pair.names[1], pair.score, pair.shared]);
    Table::new(["node", "other", "score", "shared"], rows)
}

/// Each graph's name, with its nodes that are nearest to one role.
pub fn role_table(lists: &[(String, Vec<RoleMatch>)]) -> Table<'_> {
    let rows = lists.iter().flat_map(|(graph, list)| {
        list.iter().map(move |found| {
            cells![graph, &found.name, found.distance]
                .into_iter()
                .chain(found.features.iter().copied().map(Cell::from))
        })
    });
    Table::new(["graph", "node", "distance"].into_iter().chain(FEATURES), rows)
}
