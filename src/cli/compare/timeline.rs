//! `timeline`.

use super::inputs::{AnyDistances, Seed};
use crate::analysis::suggest::Has;
use crate::analysis::timeline::naming::{is_listing, order_of_listing, show_an_order};
use crate::analysis::width::Width;
use crate::analysis::windows::{self, Windowing};
use crate::cli::console::Console;
use crate::cli::tables::{Named, one_graph};
use crate::study::Traits;
use crate::{Dataset, Error, ErrorKind, Result};
use std::io::Write;

#[derive(clap::Args)]
pub struct Timeline {
    /// Cut one graph into windows this wide: hour, day, week, month, year, 6h, 3mo, a number in the file's own unit, or auto
    #[arg(long, value_name = "WIDTH", value_parser = width, conflicts_with_all = ["distances", "by"])]
    window: Option<Window>,
    /// The graphs are a series in the order given, though their names do not show it
    #[arg(long, conflicts_with = "window")]
    ordered: bool,
    #[command(flatten)]
    random: Seed,
    #[command(flatten)]
    inputs: AnyDistances,
}

/// Absent for the suggested one.
#[derive(Clone, Copy)]
struct Window(Option<Width>);

fn width(text: &str) -> Result<Window> {
    Ok(Window(if text.trim().eq_ignore_ascii_case("auto") { None } else { Some(Width::parse(text)?) }))
}

impl Timeline {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let (inputs, seed, progress) =
            (&self.inputs.inputs, self.random.seed, &|done| console.progress(done));
        let found = match (self.window, &inputs.files[..]) {
            (Some(Window(width)), [file]) => {
                let Named { name, study, report } = one_graph(&inputs.loader, file, None, console)?;
                let dated = windows::has_dates(study.as_read(), report.map(|report| report.dates));
                let windowing = Windowing { width, dated, preparation: study.preparation() };
                let has = Has::among([Some(Traits::of(study.as_read()))].into_iter());
                let method = inputs.method.chosen_for(has, console)?;
                windowing
                    .timeline(study.as_read(), &method, seed, progress)
                    .map_err(|error| error.about(name))?
            }
            (Some(_), _) => {
                return Err(Error::worded(ErrorKind::Usage, "--window cuts one file, not several"));
            }
            (None, files) if let Some(column) = &self.inputs.grouping.by => {
                let in_order = |graphs: Dataset| {
                    let (order, remarks) = graphs.in_order_of(column)?;
                    console.remarks(&remarks);
                    Ok(graphs.of_graphs(&order))
                };
                self.inputs
                    .compare_with(files, &[], console, in_order)?
                    .timeline_along(column, seed, progress)?
            }
            (None, files) => {
                let paths: Vec<String> = files.iter().map(|file| file.to_string_lossy().into()).collect();
                let order = order_of_listing(&paths);
                order.iter().for_each(|_| {
                    console.note("the files are taken in the order of their numbers, 2 before 10")
                });
                let files = order.map_or(files.into(), |order| {
                    order.iter().map(|&file| files[file].clone()).collect::<Vec<_>>()
                });
                let series = self.inputs.compare_with(&files, &[], console, Ok)?;
                let (found, graphs) = (series.timeline(seed, progress)?, series.graphs());
                let names: Vec<&str> = (0..series.len()).map(|graph| series.name(graph)).collect();
                if !self.ordered && is_listing(&paths) && !show_an_order(&names, &graphs.group_names()) {
                    console.warning("nothing shows that these graphs are a series in this order, so no spike or change is marked; if they are, give --ordered");
                    return found.without_claims().table().write_csv(out);
                }
                found
            }
        };
        console.remarks(&found.remarks);
        console.verdict(found.wording());
        found.table().write_csv(out)
    }
}
