//! `distances`, `cluster`, `map` and `neighbors`.

use super::inputs::AnyDistances;
use crate::analysis::neighbors;
use crate::cli::console::Console;
use crate::{Cell, Cut, Result};
use std::io::Write;
use std::num::NonZeroUsize;

#[derive(clap::Args)]
pub struct Distances {
    #[command(flatten)]
    inputs: AnyDistances,
}

impl Distances {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let comparison = self.inputs.compare(console)?;
        let undefined = std::cell::Cell::new(0);
        comparison
            .table()
            .with_visitor(|cell| undefined.set(undefined.get() + usize::from(*cell == Cell::Empty)))
            .write_csv(out)?;
        if undefined.get() > 0 {
            console
                .note(format!("cells that are empty, since the distance is undefined: {}", undefined.get()));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Cluster {
    /// Print each graph's group, with the merges above this height undone
    #[arg(long, value_name = "HEIGHT")]
    cut: Option<f64>,
    /// Print each graph's group, with the tree cut into this many; auto takes the clearest cut
    #[arg(long, value_name = "K", conflicts_with = "cut", value_parser = groups)]
    groups: Option<Groups>,
    #[command(flatten)]
    inputs: AnyDistances,
}

/// Absent for the suggested cut.
#[derive(Clone, Copy)]
struct Groups(Option<NonZeroUsize>);

fn groups(text: &str) -> std::result::Result<Groups, std::num::ParseIntError> {
    Ok(Groups(if text.eq_ignore_ascii_case("auto") { None } else { Some(text.parse()?) }))
}

impl Cluster {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let comparison = self.inputs.compare(console)?;
        let tree = comparison.dendrogram(&|done| console.progress(done));
        console.remarks(&tree.remarks);
        console.verdict(tree.wording(&comparison));
        let into =
            |Groups(count)| count.map_or(Cut::Height(tree.structure.cut), |count| Cut::Count(count.get()));
        match self.cut.map(Cut::Height).or(self.groups.map(into)) {
            Some(cut) => tree.cluster_table(cut, comparison.graphs()).write_csv(out),
            None => tree.table(comparison.graphs()).write_csv(out),
        }
    }
}

#[derive(clap::Args)]
pub struct Map {
    #[command(flatten)]
    inputs: AnyDistances,
}

impl Map {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let comparison = self.inputs.compare(console)?;
        let map = comparison.map(&|done| console.progress(done));
        console.remarks(&map.remarks);
        map.table(comparison.graphs()).write_csv(out)
    }
}

#[derive(clap::Args)]
pub struct Neighbors {
    /// How many of the nearest; a graph's outlier score is its mean distance to them
    #[arg(long, value_name = "K", default_value_t = neighbors::DEFAULT_COUNT as u32, value_parser = clap::value_parser!(u32).range(1..=1000))]
    top: u32,
    /// Print the graphs by falling outlier score instead
    #[arg(long)]
    outliers: bool,
    #[command(flatten)]
    inputs: AnyDistances,
}

impl Neighbors {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let comparison = self.inputs.compare(console)?;
        let (found, graphs) =
            (comparison.neighbors(self.top as usize, &|done| console.progress(done)), comparison.graphs());
        console.remarks(&found.remarks);
        if self.outliers { found.outlier_table(graphs) } else { found.table(graphs) }.write_csv(out)
    }
}
