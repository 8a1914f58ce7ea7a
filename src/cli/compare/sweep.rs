//! `sweep`.

use super::inputs::{Groups, Inputs};
use crate::console::Console;
use netsimile::compare::Collection;
use netsimile::compare::sweep::{DENSITIES, sweep};
use netsimile::export::Table;
use netsimile::work::QUIET;
use netsimile::{Error, Result, cells};
use std::io::Write;

#[derive(clap::Args)]
pub struct Sweep {
    /// The shares of all pairs to keep
    #[arg(long, value_name = "D,...", value_delimiter = ',', default_values_t = DENSITIES, conflicts_with = "density")]
    densities: Vec<f64>,
    /// For the permutations
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    inputs: Inputs,
}

impl Sweep {
    pub fn run(mut self, console: &Console, out: &mut dyn Write) -> Result<()> {
        // Each density is cut from the whole graph, so loading must not make or report the default cut.
        self.inputs.loader.preparation.density = Some(1.0);
        let (choice, loader) = (self.inputs.method.choice(), &self.inputs.loader);
        let embedding = choice.resolve()?.embedding;
        let swept = loader.map(&self.inputs.files, console, &|graph, messages, progress| {
            let vectors = sweep(&graph.as_read, &loader.preparation, embedding, &self.densities, progress);
            vectors.inspect_err(|error| messages.error(error)).ok()
        });
        let (groups, vectors): (Vec<_>, Vec<_>) =
            swept.into_iter().filter_map(|graph| Some((graph.group, graph.item?))).unzip();
        let at = |index: usize| {
            Collection::new(&choice, vectors.iter().map(|all: &Vec<Vec<f64>>| all[index].clone()).collect())
        };
        if vectors.len() < 2 {
            return Err(Error::new("a sweep takes two weighted graphs, or groups of them"));
        }
        if vectors.len() == 2 {
            let mut table = Table::new(out, ["density", "distance"])?;
            for (index, &density) in self.densities.iter().enumerate() {
                table.row(cells![density, at(index)?.distance(0, 1)])?;
            }
            return table.finish();
        }
        let groups = Groups::new(&groups).at_least_two()?.of_graphs;
        let mut table = Table::new(out, ["density", "graphs", "r_squared", "p", "accuracy"])?;
        for (index, &density) in self.densities.iter().enumerate() {
            let collection = at(index)?;
            let test = collection.permanova(&groups, self.seed, QUIET);
            let test =
                test.inspect_err(|error| console.warning(format!("at density {density}: {error}"))).ok();
            let (graphs, r_squared) =
                test.as_ref().map(|test| (test.coverage.graphs.len(), test.r_squared)).unzip();
            table.row(cells![
                density,
                graphs,
                r_squared,
                test.map(|test| test.p),
                collection.label(&groups, QUIET).accuracy
            ])?;
        }
        table.finish()
    }
}
