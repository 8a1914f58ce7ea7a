//! `sweep`.

use super::inputs::{Inputs, Seed};
use crate::analysis::sweep::{self, DENSITIES};
use crate::cli::columns::Grouping;
use crate::cli::console::Console;
use crate::dataset::Member;
use crate::work::QUIET;
use crate::{Dataset, Result};
use std::io::Write;

#[derive(clap::Args)]
pub struct Sweep {
    /// The shares of all pairs to keep
    #[arg(long, value_name = "D,...", value_delimiter = ',', default_values_t = DENSITIES, conflicts_with = "density")]
    densities: Vec<f64>,
    #[command(flatten)]
    random: Seed,
    #[command(flatten)]
    grouping: Grouping,
    #[command(flatten)]
    inputs: Inputs,
}

impl Sweep {
    pub fn run(mut self, console: &Console, out: &mut dyn Write) -> Result<()> {
        // Each density is cut from the whole graph, so loading must not make or report the default cut.
        self.inputs.loader.preparation.density = Some(1.0);
        let method = self.inputs.method.chosen()?;
        let loaded = console.loaded(self.grouping.loader(&self.inputs.loader).each(
            &self.inputs.files,
            &|done| console.progress(done),
            &|source, _, _| {
                let study = source.edges()?;
                let at = |&density: &f64| {
                    Ok(Member::described(
                        String::new(),
                        &sweep::at_density(&study, density)?,
                        &[method.descriptor()],
                        QUIET,
                    ))
                };
                self.densities.iter().map(at).collect::<Result<Vec<Member>>>()
            },
        ));
        let named = Dataset::of(
            loaded.names.into_iter().map(|name| Member::new(name, None)).collect(),
            &loaded.groups,
        );
        let (graphs, kept) = self.grouping.apply_keeping(named, console)?;
        let point = |(index, &density): (usize, &f64)| {
            let cut = graphs.with_members(kept.iter().map(|&graph| loaded.items[graph][index].clone()));
            cut.into_comparison(&method, QUIET)?.sweep_point(density, self.random.seed, QUIET)
        };
        let found = sweep::Sweep::of(self.densities.iter().enumerate().map(point).collect::<Result<_>>()?);
        console.remarks(&found.remarks);
        found.table().write_csv(out)
    }
}
