//! `label` and `permanova`.

use super::inputs::{AnyDistances, Seed};
use crate::Result;
use crate::cli::console::Console;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Label {
    /// Graphs to label, whatever folder they are in
    #[arg(long, value_name = "FILE", num_args = 1..)]
    new: Vec<PathBuf>,
    /// Print the references' confusion matrix instead, leaving each out in turn
    #[arg(long)]
    confusion: bool,
    #[command(flatten)]
    inputs: AnyDistances,
}

impl Label {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let comparison = self.inputs.compare_with(&self.inputs.inputs.files, &self.new, console)?;
        let found = comparison.label(&|done| console.progress(done))?;
        console.remarks(&found.remarks);
        console.note(found.wording().detail);
        if self.confusion { found.confusion_table() } else { found.table(comparison.graphs()) }.write_csv(out)
    }
}

#[derive(clap::Args)]
pub struct Permanova {
    #[command(flatten)]
    random: Seed,
    #[command(flatten)]
    inputs: AnyDistances,
}

impl Permanova {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let test =
            self.inputs.compare(console)?.permanova(self.random.seed, &|done| console.progress(done))?;
        console.remarks(&test.remarks);
        console.note(test.wording().detail);
        test.table().write_csv(out)
    }
}
