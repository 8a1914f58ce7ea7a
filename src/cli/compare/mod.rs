//! The commands that compare graphs.

mod fit;
mod groups;
mod inputs;
mod label;
mod methods;
mod overview;
mod pair;
mod sweep;
mod timeline;

use super::console::Console;
use crate::Result;
use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The distance between each two graphs, as a square table
    Distances(overview::Distances),
    /// Average-linkage clustering: the merges, or the groups under a cut
    Cluster(overview::Cluster),
    /// The graphs as points in a plane, by classical scaling
    Map(overview::Map),
    /// Each graph's nearest graphs, and its rank as an outlier
    Neighbors(overview::Neighbors),
    /// Why two graphs differ, and whether that is much
    Pair(pair::Pair),
    /// Label graphs by the nearest reference
    Label(label::Label),
    /// Whether the groups differ, before and after size
    Permanova(groups::Permanova),
    /// Where the groups differ: in which signature numbers, nodes or edges
    Differences(groups::Differences),
    /// Spikes and a lasting change in a series of graphs, or in one graph with times
    Timeline(timeline::Timeline),
    /// The methods side by side on these graphs; with no files, what the methods are
    Methods(methods::Methods),
    /// Which random model fits a graph, and what its degrees alone explain
    Fit(fit::Fit),
    /// A pair's distance, or the groups' separation, at several densities
    Sweep(sweep::Sweep),
}

impl Command {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Distances(arguments) => arguments.run(console, out),
            Self::Cluster(arguments) => arguments.run(console, out),
            Self::Map(arguments) => arguments.run(console, out),
            Self::Neighbors(arguments) => arguments.run(console, out),
            Self::Pair(arguments) => arguments.run(console, out),
            Self::Label(arguments) => arguments.run(console, out),
            Self::Permanova(arguments) => arguments.run(console, out),
            Self::Differences(arguments) => arguments.run(console, out),
            Self::Timeline(arguments) => arguments.run(console, out),
            Self::Methods(arguments) => arguments.run(console, out),
            Self::Fit(arguments) => arguments.run(console, out),
            Self::Sweep(arguments) => arguments.run(console, out),
        }
    }
}
