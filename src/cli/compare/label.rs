//! `label`.

use super::inputs::AnyDistances;
use crate::cli::console::Console;
use crate::{Dataset, Result};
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
    /// Label no graph by one that agrees with it in this column
    #[arg(long, value_name = "COLUMN")]
    unit: Option<String>,
    #[command(flatten)]
    inputs: AnyDistances,
}

impl Label {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let inputs = &self.inputs.inputs;
        let with_new = |mut graphs: Dataset| {
            graphs.add_ungrouped(inputs.describe(&self.new, &[], &inputs.loader, console)?);
            Ok(graphs)
        };
        let comparison = self.inputs.compare_with(&inputs.files, &[], console, with_new)?;
        let found = comparison.label_across(self.unit.as_deref(), &|done| console.progress(done))?;
        console.remarks(&found.remarks);
        console.note(found.wording().detail);
        if self.confusion { found.confusion_table() } else { found.table(comparison.graphs()) }.write_csv(out)
    }
}
