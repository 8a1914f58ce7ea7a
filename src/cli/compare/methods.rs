//! `methods`.

use super::inputs::{Grouping, Parameters, method_ids};
use crate::analysis::{assess, overlap};
use crate::cli::console::Console;
use crate::dataset::load::Loader;
use crate::method::{METHODS, NAMES};
use crate::table::cells;
use crate::work::QUIET;
use crate::{Method, Result, Table};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Methods {
    /// Graph files, archives, folders or signature files
    files: Vec<PathBuf>,
    /// The methods to set side by side
    #[arg(long, alias = "method", value_delimiter = ',', hide_possible_values = true)]
    #[arg(default_values = usual_methods(), value_parser = method_ids())]
    methods: Vec<String>,
    #[command(flatten)]
    parameters: Parameters,
    /// Print instead, for each group, the line that fits node overlap to distance
    #[arg(long, requires = "files")]
    overlap: bool,
    #[command(flatten)]
    grouping: Grouping,
    #[command(flatten)]
    loader: Loader,
}

fn usual_methods() -> Vec<&'static str> {
    METHODS.iter().filter(|method| method.info.usual).map(|method| method.info.id).collect()
}

impl Methods {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        if self.files.is_empty() {
            let rows = Method::all().map(|method| cells![method.id(), method.label(), method.summary()]);
            return Table::new(["method", "label", "summary"], rows).write_csv(out);
        }
        let progress = &|done| console.progress(done);
        let methods = self.methods.iter().map(|id| self.parameters.method(id)).collect::<Result<Vec<_>>>()?;
        let kinds: Vec<_> =
            methods.iter().map(Method::descriptor).chain(self.overlap.then_some(&NAMES)).collect();
        let graphs = console.loaded(self.loader.describe(&self.files, &kinds, progress)).into_dataset();
        let graphs = self.grouping.apply(graphs, console)?;
        let (mut scores, mut trends) = (Vec::new(), Vec::new());
        for method in &methods {
            let comparison = graphs.compare(method, QUIET)?;
            if self.overlap {
                trends.extend(comparison.node_overlap().into_iter().map(|found| found.trend));
            } else {
                let found = comparison.assess(progress);
                console.remarks(&found.remarks);
                scores.push(found.scores);
            }
        }
        if self.overlap { overlap::table(&trends) } else { assess::table(&scores) }.write_csv(out)
    }
}
