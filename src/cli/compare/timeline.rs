//! `timeline`.

use super::inputs::{AnyDistances, Seed};
use crate::analysis::timeline::order_of_listing;
use crate::analysis::windows::{self, Windowing};
use crate::cli::console::Console;
use crate::cli::tables::{Named, one_graph};
use crate::{Error, ErrorKind, Result};
use std::io::Write;

#[derive(clap::Args)]
pub struct Timeline {
    /// Cut one graph into windows this wide: hour, day, week, 6h, 30d, a number in the file's own unit, or auto
    #[arg(long, value_name = "WIDTH", value_parser = width, conflicts_with = "distances")]
    window: Option<Width>,
    #[command(flatten)]
    random: Seed,
    #[command(flatten)]
    inputs: AnyDistances,
}

/// Absent for the suggested one.
#[derive(Clone, Copy)]
struct Width(Option<f64>);

fn width(text: &str) -> Result<Width> {
    Ok(Width(if text.trim().eq_ignore_ascii_case("auto") { None } else { Some(windows::parse_width(text)?) }))
}

impl Timeline {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let (inputs, seed, progress) =
            (&self.inputs.inputs, self.random.seed, &|done| console.progress(done));
        let found = match (self.window, &inputs.files[..]) {
            (Some(Width(width)), [file]) => {
                let Named { name, study, report } = one_graph(&inputs.loader, file, None, console)?;
                let dated = windows::has_dates(study.as_read(), report.map(|report| report.dates));
                let windowing = Windowing { width, dated, preparation: study.preparation() };
                windowing
                    .timeline(study.as_read(), &inputs.method.chosen()?, seed, progress)
                    .map_err(|error| error.about(name))?
            }
            (Some(_), _) => {
                return Err(Error::worded(ErrorKind::Usage, "--window cuts one file, not several"));
            }
            (None, files) => {
                let order = order_of_listing(
                    &files.iter().map(|file| file.to_string_lossy().into()).collect::<Vec<_>>(),
                );
                order.iter().for_each(|_| {
                    console.note("the files are taken in the order of their numbers, 2 before 10")
                });
                let files = order.map_or(files.into(), |order| {
                    order.iter().map(|&file| files[file].clone()).collect::<Vec<_>>()
                });
                self.inputs.compare_with(&files, &[], console)?.timeline(seed, progress)?
            }
        };
        console.remarks(&found.remarks);
        found
            .threshold
            .iter()
            .for_each(|threshold| console.note(format!("a step above {threshold:.4} is a spike")));
        console.verdict(found.wording());
        found.table().write_csv(out)
    }
}
