//! `similar` and `roles`.

use super::console::Console;
use super::tables::OneGraph;
use crate::Result;
use crate::analysis::nodes::{self, Nodes};
use crate::similarity::measure::MEASURES;
use crate::similarity::{Filter, Measure, Vectors, role};
use crate::stats::linkage::Cut;
use crate::study::Study;
use crate::words;
use crate::work::{Progress, QUIET, Share};
use clap::builder::{PossibleValue, PossibleValuesParser};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("table").args(["node", "explain", "pairs", "matrix", "blocks"]))]
pub struct Similar {
    #[arg(long, default_value = MEASURES[0].info.id, value_parser = measures())]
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
    /// With --matrix or --blocks: only these nodes, with commas; a name that has one goes in double quotes
    #[arg(long, value_name = "NAMES")]
    among: Vec<String>,
    #[command(flatten)]
    graph: OneGraph,
}

fn measures() -> PossibleValuesParser {
    let value = |Measure { info, .. }: &Measure| {
        let weighted =
            info.with_weights.map(|summary| format!(" With weights: {}", words::uncapitalized(summary)));
        PossibleValue::new(info.id).help(format!("{}{}", info.summary, weighted.unwrap_or_default()))
    };
    MEASURES.iter().map(value).into()
}

impl Similar {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let nodes =
            Nodes::new(&self.graph.load(console)?.study, Measure::named(&self.measure)?, self.vectors)?;
        console.remarks(&nodes.remarks);
        let named: Vec<String> = self.among.iter().flat_map(|list| nodes::names_in(list)).collect();
        let among =
            if self.among.is_empty() { nodes.space.nodes().collect() } else { nodes.named(&named)? };
        let k = self.top as usize;
        let progress: Progress = &|done| console.progress(done);
        if let Some(name) = &self.node {
            let ranking = nodes.ranking(name, k, self.filter)?;
            nodes::match_table(name, if self.least { &ranking.least } else { &ranking.most }).write_csv(out)
        } else if let [a, b] = &self.explain[..] {
            let pair = nodes.explain([a, b], usize::MAX)?;
            let score = pair.score.map_or("no score".into(), |score| format!("score {score}"));
            console.note(format!("{score}. {} {}", pair.reason, words::nodes::by_chance(pair.expected)));
            nodes::vector_table([a, b], &pair).write_csv(out)
        } else if self.pairs {
            nodes::pair_table(&nodes.top_pairs(k, self.filter, progress)).write_csv(out)
        } else if self.matrix {
            nodes.matrix_table(&among).write_csv(out)
        } else if let Some(count) = self.blocks {
            let blocks = nodes.blocks(&among, progress)?;
            if blocks.unscored > 0 {
                let (left_out, all) = (blocks.unscored, among.len());
                console.note(format!(
                    "left out, having no score or being on the other side: {left_out} of {all} nodes"
                ));
            }
            nodes.block_table(&blocks, Cut::Count(count)).write_csv(out)
        } else {
            let shares = Share::each(progress, |share, progress| {
                nodes.space.top_matches(k, self.filter, share, progress)
            });
            nodes::with_top_table(nodes.names(), &shares, |table| table.write_csv(out))
        }
    }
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
        let node = own.study.graph().node(&self.node)?;
        let nearest = |within: &Study| role::nearest(&own.study, node, within, self.top, QUIET);
        if self.others.is_empty() {
            return nodes::role_table(&[(own.name.clone(), nearest(&own.study))]).write_csv(out);
        }
        let progress: Progress = &|done| console.progress(done);
        let found = console.loaded(
            self.graph.loader.each(&self.others, progress, &|other, _, _| Ok(nearest(&other.edges()?))),
        );
        nodes::role_table(&found.names.into_iter().zip(found.items).collect::<Vec<_>>()).write_csv(out)
    }
}
