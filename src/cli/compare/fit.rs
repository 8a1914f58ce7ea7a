//! `fit`.

use super::inputs::MethodArguments;
use crate::console::Console;
use crate::load::Loaded;
use crate::tables::OneGraph;
use netsimile::compare::fit::{self, Target};
use netsimile::export::Table;
use netsimile::generate::{self, Model, Recipe};
use netsimile::work::QUIET;
use netsimile::{Result, cells};
use std::io::Write;

#[derive(clap::Args)]
pub struct Fit {
    /// Print instead each feature's mean beside that of rewirings which keep the degrees
    #[arg(long)]
    rewirings: bool,
    /// For the draws
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    method: MethodArguments,
    #[command(flatten)]
    graph: OneGraph,
}

impl Fit {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let Loaded { name, study, .. } = self.graph.load(console)?;
        let subject = study.subject(QUIET);
        if self.rewirings {
            let found = fit::against_rewirings(&subject, self.seed, &|done| console.progress(done));
            console.note(found.sentence);
            let mut table = Table::new(
                out,
                ["feature", "mean", "rewired_mean", "rewired_least", "rewired_most", "explained"],
            )?;
            for effect in found.features {
                let [least, most] = effect.rewired_range;
                table.row(cells![
                    effect.feature,
                    effect.observed,
                    effect.rewired,
                    least,
                    most,
                    effect.explained
                ])?;
            }
            return table.finish();
        }
        let (target, models) = (Target::of(&subject, &self.method.choice(), QUIET)?, generate::models());
        let fits = models.iter().enumerate().filter_map(|(index, model)| {
            let progress = &|done| console.progress((index as f64 + done) / models.len() as f64);
            let fitted = fit::fit_model(&target, model.id, self.seed, progress);
            fitted.inspect_err(|error| console.note(format!("{} is left out: {error}", model.label))).ok()
        });
        let found = fit::rank(fits.collect(), &name);
        console.note(found.sentence);
        let mut table = Table::new(out, ["model", "distance", "spread", "fits", "nearest_draw"])?;
        for model in found.models {
            let (id, options) = options(&model.recipe);
            table.row(cells![
                id,
                model.distance,
                model.median_spread,
                model.fits,
                format!("{id} {options}")
            ])?;
        }
        table.finish()
    }
}

/// The model and the options with which `generate` makes this graph.
fn options(&Recipe { model, nodes, seed }: &Recipe) -> (&'static str, String) {
    let (id, own) = match model {
        Model::ErdosRenyi { degree } => ("erdos-renyi", format!("--degree {degree}")),
        Model::WattsStrogatz { degree, rewire } => {
            ("watts-strogatz", format!("--degree {degree} --rewire {rewire}"))
        }
        Model::BarabasiAlbert { edges } => ("barabasi-albert", format!("--edges {edges}")),
        Model::ForestFire { forward, backward } => {
            ("forest-fire", format!("--forward {forward} --backward {backward}"))
        }
    };
    (id, format!("--nodes {nodes} {own} --seed {seed}"))
}
