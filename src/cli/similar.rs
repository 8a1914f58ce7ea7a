//! `similar` and `roles`.

use crate::console::Console;
use crate::tables::OneGraph;
use clap::builder::{PossibleValue, PossibleValuesParser};
use netsimile::export::{Cell, Table, tables};
use netsimile::graph::{Names, Node};
use netsimile::signature::FEATURES;
use netsimile::similarity::measure::MEASURES;
use netsimile::similarity::{Filter, MAX_BLOCK_NODES, Measure, Space, Vectors, role};
use netsimile::study::Study;
use netsimile::work::{Progress, QUIET, Share};
use netsimile::{Error, Result, cells, compare::linkage};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("table").args(["node", "explain", "pairs", "matrix", "blocks"]))]
pub struct Similar {
    #[arg(long, default_value = "cosine", value_parser = measures())]
    measure: String,
    #[command(flatten)]
    vectors: Vectors,
    /// How many matches each node gets; with --pairs, how many pairs
    #[arg(long, value_name = "K", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    #[command(flatten)]
    filter: Filter,
    /// Only this node's matches, with their degrees and shared neighbors
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// With --node: the lowest scores under 0 instead
    #[arg(long, requires = "node")]
    least: bool,
    /// These two nodes' vectors, side by side
    #[arg(long, num_args = 2, value_names = ["A", "B"])]
    explain: Vec<String>,
    /// The most similar pairs of the whole graph
    #[arg(long)]
    pairs: bool,
    /// The full similarity matrix
    #[arg(long)]
    matrix: bool,
    /// Cut the dendrogram of the nodes into this many blocks
    #[arg(long, value_name = "N")]
    blocks: Option<usize>,
    /// With --matrix or --blocks: only these nodes
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    among: Vec<String>,
    #[command(flatten)]
    graph: OneGraph,
}

fn measures() -> PossibleValuesParser {
    MEASURES.iter().map(|measure| PossibleValue::new(measure.info.id).help(measure.info.summary)).into()
}

impl Similar {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let (study, measure) = (self.graph.load(console)?.study, Measure::named(&self.measure)?);
        if study.compares_uncut(measure, self.vectors) {
            console.note("nodes are compared by all of their weights, before the cut");
        } else if self.vectors.weighted && !(measure.info.uses_weights && study.graph().weights().is_some()) {
            console.note(if measure.info.uses_weights {
                "the graph has no weights"
            } else {
                "this measure ignores weights"
            });
        }
        let (space, names, k) =
            (study.space(measure, self.vectors)?, study.graph().names(), self.top as usize);
        let progress: Progress = &|done| console.progress(done);
        let among = self
            .among
            .iter()
            .map(|name| study.node_named(name))
            .collect::<Result<std::collections::BTreeSet<_>>>()?;
        let among: Vec<Node> =
            if among.is_empty() { space.nodes().collect() } else { among.into_iter().collect() };
        if let Some(name) = &self.node {
            let ranking = space.ranking(names, study.node_named(name)?, k, self.filter);
            let mut table = Table::new(out, ["node", "other", "score", "degree", "shared"])?;
            for found in if self.least { &ranking.least } else { &ranking.most } {
                table.row(cells![name, &found.name, found.score, found.degree, found.shared])?;
            }
            table.finish()
        } else if let [a, b] = &self.explain[..] {
            explain(&study, &space, [a, b], console, out)
        } else if self.pairs {
            let mut table = Table::new(out, ["node", "other", "score", "shared"])?;
            for (a, b, score, shared) in space.top_pairs(k, self.filter, progress) {
                table.row(cells![names.get(a), names.get(b), score, shared])?;
            }
            table.finish()
        } else if self.matrix {
            tables::similarity_matrix(names, &space, &among, out)
        } else if let Some(count) = self.blocks {
            blocks(&space, names, &among, count, console, out)
        } else {
            let shares =
                Share::each(progress, |share, progress| space.top_matches(k, self.filter, share, progress));
            tables::top_matches(names, &shares, out)
        }
    }
}

fn explain(
    study: &Study,
    space: &Space,
    [a, b]: [&str; 2],
    console: &Console,
    out: &mut dyn Write,
) -> Result<()> {
    let pair = space.explain(study.graph().names(), [study.node_named(a)?, study.node_named(b)?], usize::MAX);
    let score = pair.score.map_or("no score".into(), |score| format!("score {score}"));
    console.note(format!(
        "{score}; {} shared neighbors; overlap {}, expected by chance {}",
        pair.shared, pair.overlap, pair.expected
    ));
    let mut table = Table::new(out, ["neighbor", a, b])?;
    pair.entries.iter().try_for_each(|entry| {
        table.row(cells![&entry.name, entry.a.unwrap_or(0.0), entry.b.unwrap_or(0.0)])
    })?;
    table.finish()
}

fn blocks(
    space: &Space,
    names: &Names,
    among: &[Node],
    count: usize,
    console: &Console,
    out: &mut dyn Write,
) -> Result<()> {
    if among.len() > MAX_BLOCK_NODES {
        return Err(Error::new(format!(
            "blocks are found among at most {MAX_BLOCK_NODES} nodes; name them with --among"
        )));
    }
    let blocks = space
        .blocks(among, &|done| console.progress(done))
        .ok_or_else(|| Error::new("fewer than two nodes have a score"))?;
    if blocks.unscored > 0 {
        console.note(format!(
            "left out, having no score or being on the other side: {} of {} nodes",
            blocks.unscored,
            among.len()
        ));
    }
    let groups = linkage::cut(&blocks.merges, linkage::height_for(&blocks.merges, count));
    let mut table = Table::new(out, ["node", "block"])?;
    blocks
        .nodes
        .iter()
        .zip(groups)
        .try_for_each(|(&node, group)| table.row(cells![names.get(node), group + 1]))?;
    table.finish()
}

#[derive(clap::Args)]
pub struct Roles {
    /// The node whose role is looked for
    #[arg(long, value_name = "NAME")]
    node: String,
    /// Look in these files' graphs instead of the node's own
    #[arg(long = "in", value_name = "FILE", num_args = 1..)]
    others: Vec<PathBuf>,
    /// How many nodes from each graph
    #[arg(long, value_name = "K", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    graph: OneGraph,
}

impl Roles {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let own = self.graph.load(console)?;
        let node = own.study.node_named(&self.node)?;
        let role = own.study.features(QUIET).of_node(node);
        let top = self.top;
        let nearest = |study: &Study, except| {
            role::nearest(role, study.features(QUIET), study.graph().names(), except, top)
        };
        let lists = match &self.others[..] {
            [] => vec![(own.name, nearest(&own.study, Some(node)))],
            others => {
                let lists =
                    self.graph.loader.map(others, console, &|other, _, _| nearest(&other.study, None));
                lists.into_iter().map(|other| (other.name, other.item)).collect()
            }
        };
        let mut table = Table::new(out, ["graph", "node", "distance"].into_iter().chain(FEATURES))?;
        for (graph, found) in
            lists.iter().flat_map(|(graph, list)| list.iter().map(move |found| (graph, found)))
        {
            table.row(
                cells![graph, &found.name, found.distance]
                    .into_iter()
                    .chain(found.features.iter().map(|&value| Cell::from(value))),
            )?;
        }
        table.finish()
    }
}
