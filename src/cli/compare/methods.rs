//! `methods`.

use super::inputs::{Parameters, method_ids};
use crate::analysis::suggest::{Has, contenders};
use crate::analysis::{assess, overlap};
use crate::cli::columns::Grouping;
use crate::cli::console::Console;
use crate::dataset::load::Loader;
use crate::method::NAMES;
use crate::table::cells;
use crate::work::QUIET;
use crate::{Method, Result, Table};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Methods {
    /// Graph files, archives, folders or signature files
    files: Vec<PathBuf>,
    /// The methods to set side by side. By default the usual ones, and for graphs on the same nodes those by name
    #[arg(long, alias = "method", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = method_ids())]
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

impl Methods {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        if self.files.is_empty() {
            let rows = Method::all().map(|method| cells![method.id(), method.label(), method.summary()]);
            return Table::new(["method", "label", "summary"], rows).write_csv(out);
        }
        let progress = &|done| console.progress(done);
        let chosen = |by_default: Vec<&str>| -> Result<Vec<Method>> {
            let ids = if self.methods.is_empty() {
                by_default
            } else {
                self.methods.iter().map(|id| &**id).collect()
            };
            ids.into_iter().map(|id| self.parameters.method(id)).collect()
        };
        // Which of them apply shows only once the graphs are read, and by then their edges are gone.
        let possible = chosen(contenders(&Has::default(), true))?;
        let kinds: Vec<_> = possible.iter().map(Method::descriptor).chain([&NAMES]).collect();
        let graphs = console
            .loaded(self.grouping.loader(&self.loader).describe(&self.files, &kinds, progress))
            .into_dataset();
        let has = Has::among(graphs.members().iter().map(|member| member.traits));
        let methods = chosen(contenders(&has, graphs.shares_names()))?;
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
        if !self.overlap {
            console.verdict(assess::verdict(&scores).wording());
        }
        if self.overlap { overlap::table(&trends) } else { assess::table(&scores) }.write_csv(out)
    }
}
