//! `generate`.

use crate::Result;
use crate::export::graph_file;
use crate::generate::{Model, Recipe};
use std::io::Write;

#[derive(clap::Args)]
#[command(
    subcommand_value_name = "MODEL",
    subcommand_help_heading = "Models",
    disable_help_subcommand = true
)]
pub struct Generate {
    #[command(subcommand)]
    model: Model,
    /// How many nodes
    #[arg(long, global = true, value_name = "N", default_value_t = 1000)]
    nodes: u32,
    /// One seed gives one graph, here and on the page
    #[arg(long, global = true, value_name = "S", default_value_t = 1)]
    seed: u32,
    /// Write GraphML instead of an edge list
    #[arg(long, global = true)]
    graphml: bool,
}

impl Generate {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let graph = Recipe { model: self.model, nodes: self.nodes, seed: self.seed }.generate()?;
        if self.graphml { graph_file::graphml(&graph, &[], out) } else { graph_file::pairs(&graph, out) }
    }
}
