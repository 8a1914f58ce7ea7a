//! `fit`.

use super::inputs::{MethodArguments, Seed};
use crate::Result;
use crate::analysis::fit::{self, DegreeEffect};
use crate::cli::console::Console;
use crate::cli::tables::{Named, OneGraph};
use std::io::Write;

#[derive(clap::Args)]
pub struct Fit {
    /// Print instead each feature's mean beside that of rewirings which keep the degrees
    #[arg(long)]
    rewirings: bool,
    #[command(flatten)]
    random: Seed,
    #[command(flatten)]
    method: MethodArguments,
    #[command(flatten)]
    graph: OneGraph,
}

impl Fit {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let (Named { name, study, .. }, progress) =
            (self.graph.load(console)?, &|done| console.progress(done));
        if self.rewirings {
            let found = DegreeEffect::of(&study, self.random.seed, progress);
            console.verdict(found.wording());
            return found.table().write_csv(out);
        }
        let found = fit::Fit::whole(&name, &study, &self.method.chosen()?, self.random.seed, progress)?;
        console.remarks(&found.remarks);
        console.verdict(found.wording());
        found.table().write_csv(out)
    }
}
