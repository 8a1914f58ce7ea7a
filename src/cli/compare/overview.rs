//! `distances`, `cluster`, `map` and `neighbors`.

use super::inputs::Inputs;
use crate::console::Console;
use netsimile::compare::{linkage, neighbors};
use netsimile::export::{Cell, Table};
use netsimile::{Result, cells};
use std::io::Write;

/// All pairs of this many graphs take 1.6 GB. Of more, an evenly spread subset is taken.
const MOST_GRAPHS: usize = 20_000;

#[derive(clap::Args)]
pub struct Distances {
    #[command(flatten)]
    inputs: Inputs,
}

impl Distances {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let compared = self.inputs.load(console)?;
        let names = compared.graphs.iter().map(|graph| graph.name.as_str());
        let (mut table, mut undefined) = (Table::new(out, ["graph"].into_iter().chain(names.clone()))?, 0);
        for (graph, name) in names.enumerate() {
            let row = compared.collection.row(graph);
            undefined += row[..graph].iter().filter(|distance| distance.is_none()).count();
            table.row(cells![name].into_iter().chain(row.into_iter().map(Cell::from)))?;
        }
        if undefined > 0 {
            console
                .note(format!("pairs whose distance is undefined, and whose cells are empty: {undefined}"));
        }
        table.finish()
    }
}

#[derive(clap::Args)]
pub struct Cluster {
    /// Print each graph's group, with the merges above this height undone
    #[arg(long, value_name = "HEIGHT")]
    cut: Option<f64>,
    /// Print each graph's group, with the tree cut into this many
    #[arg(long, value_name = "K", conflicts_with = "cut", value_parser = clap::value_parser!(u32).range(1..))]
    groups: Option<u32>,
    #[command(flatten)]
    inputs: Inputs,
}

impl Cluster {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let compared = self.inputs.load(console)?;
        let tree = compared.collection.dendrogram(MOST_GRAPHS, &|done| console.progress(done));
        compared.report(&tree.coverage, console);
        let name = |item: u32| tree.coverage.graphs.get(item as usize).map(|&graph| compared.name(graph));
        if let Some(height) =
            self.cut.or(self.groups.map(|count| linkage::height_for(&tree.merges, count as usize)))
        {
            let mut table = Table::new(out, ["graph", "group"])?;
            for (&graph, group) in tree.coverage.graphs.iter().zip(linkage::cut(&tree.merges, height)) {
                table.row(cells![compared.name(graph), group + 1])?;
            }
            return table.finish();
        }
        let mut table = Table::new(out, ["left", "right", "height", "size", "left_graph", "right_graph"])?;
        for &linkage::Merge { left, right, height, size } in &tree.merges {
            table.row(cells![left, right, height, size, name(left), name(right)])?;
        }
        table.finish()
    }
}

#[derive(clap::Args)]
pub struct Map {
    #[command(flatten)]
    inputs: Inputs,
}

impl Map {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let compared = self.inputs.load(console)?;
        let (coverage, map) = compared.collection.map(MOST_GRAPHS, &|done| console.progress(done));
        compared.report(&coverage, console);
        let [x, y] = map.shares.map(|share| 100.0 * share);
        console.note(format!("x holds {x:.1}% of the variance, and y {y:.1}%"));
        let mut table = Table::new(out, ["graph", "group", "x", "y"])?;
        for (&graph, [x, y]) in coverage.graphs.iter().zip(map.points) {
            table.row(cells![compared.name(graph), compared.graphs[graph].group.as_ref(), x, y])?;
        }
        table.finish()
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
    inputs: Inputs,
}

impl Neighbors {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let compared = self.inputs.load(console)?;
        let found = compared.collection.neighbors(self.top as usize, &|done| console.progress(done));
        for graph in (0..found.len()).filter(|&graph| found[graph].nearest.is_empty()) {
            console.warning(format!("{}: it has no distance to any other graph", compared.name(graph)));
        }
        if self.outliers {
            let mut table = Table::new(out, ["graph", "outlier_score"])?;
            for (graph, score) in neighbors::outliers(&found) {
                table.row(cells![compared.name(graph), score])?;
            }
            return table.finish();
        }
        let mut table = Table::new(out, ["graph", "other", "distance"])?;
        for (graph, neighborhood) in found.iter().enumerate() {
            for other in &neighborhood.nearest {
                table.row(cells![compared.name(graph), compared.name(other.graph), other.distance])?;
            }
        }
        table.finish()
    }
}
