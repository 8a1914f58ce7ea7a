//! `timeline`.

use super::inputs::{Compared, Inputs};
use crate::console::Console;
use netsimile::compare::windows::{self, TimeWindow};
use netsimile::export::Table;
use netsimile::export::signature_file::Signed;
use netsimile::graph::{Graph, natural_order};
use netsimile::study::Study;
use netsimile::work::{self, QUIET};
use netsimile::{Error, Result, cells};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Timeline {
    /// Cut one graph into windows this wide: hour, day, week, 6h, 30d, a number in the file's own unit, or auto
    #[arg(long, value_name = "WIDTH", value_parser = width)]
    window: Option<Width>,
    /// For the permutations
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy)]
enum Width {
    Suggested,
    Given(f64),
}

fn width(text: &str) -> Result<Width> {
    let text = text.trim().to_lowercase();
    let count = text.trim_end_matches(char::is_alphabetic);
    let seconds = match &text[count.len()..] {
        "auto" if count.is_empty() => return Ok(Width::Suggested),
        "" | "s" | "second" | "seconds" => 1.0,
        "min" | "minute" | "minutes" => 60.0,
        "h" | "hour" | "hours" => 3600.0,
        "d" | "day" | "days" => 86_400.0,
        "w" | "week" | "weeks" => 604_800.0,
        _ => {
            return Err(Error::new(
                "the units are s, min, h, d and w; months and years vary, so give 30d or 365d",
            ));
        }
    };
    let count = if count.is_empty() { Ok(1.0) } else { count.trim().parse::<f64>() };
    Ok(Width::Given(seconds * count.map_err(|_| Error::new("give a number, a unit, or both, as in 6h"))?))
}

impl Timeline {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let (windows, graphs) = match self.window {
            Some(width) => self.windows(width, console)?.into_iter().unzip(),
            None => (Vec::new(), self.inputs.signed(&in_series_order(&self.inputs.files, console), console)?),
        };
        if graphs.len() == 1 {
            let advice = if windows.is_empty() {
                "cut a graph that has times with --window"
            } else {
                "choose a narrower window"
            };
            return Err(Error::new(format!("one snapshot makes no timeline: {advice}")));
        }
        let compared = Compared::new(&self.inputs.method.choice(), graphs)?;
        let partial: Vec<bool> = windows.iter().map(|window: &TimeWindow| window.partial).collect();
        let found = compared.collection.timeline(&partial, self.seed, &|done| console.progress(done));
        found
            .threshold
            .iter()
            .for_each(|threshold| console.note(format!("a step above {threshold:.4} is a spike")));
        if let Some(change) = &found.change {
            let verdict = if change.significant {
                "a lasting change starts"
            } else {
                "no lasting change; the best split is"
            };
            let subset = change
                .coverage
                .subset_of
                .map(|_| format!(", from an evenly spread {} snapshots", change.coverage.graphs.len()));
            console.note(format!(
                "{verdict} at {} (p = {:.3}{})",
                compared.name(change.first_after),
                change.p,
                subset.unwrap_or_default()
            ));
        }
        let change = found.change.filter(|change| change.significant).map(|change| change.first_after);
        let header =
            ["snapshot", "from", "to", "nodes", "edges", "partial", "distance", "spike", "lasting_change"];
        let mut table = Table::new(out, header)?;
        for (index, graph) in compared.graphs.iter().enumerate() {
            let (window, step) = (windows.get(index), index.checked_sub(1).map(|step| found.steps[step]));
            table.row(cells![
                &graph.name,
                window.map(|window| window.from),
                window.map(|window| window.to),
                graph.nodes,
                graph.edges,
                window.is_some_and(|window| window.partial),
                step.and_then(|step| step.distance),
                step.is_some_and(|step| step.spike),
                change == Some(index),
            ])?;
        }
        table.finish()
    }

    fn windows(&self, width: Width, console: &Console) -> Result<Vec<(TimeWindow, Signed)>> {
        let [file] = &self.inputs.files[..] else {
            return Err(Error::new("--window cuts one file, not several"));
        };
        let loaded = self.inputs.loader.one(file, None, console)?;
        let width = match width {
            Width::Given(width) => width,
            Width::Suggested => windows::suggested_width(&loaded.as_read).unwrap_or(1.0),
        };
        let cut = windows::windows(&loaded.as_read, width)
            .map_err(|error| Error::new(format!("{}: {error}", loaded.name)))?;
        let untimed =
            loaded.as_read.ends().len() - cut.iter().map(|(window, _)| window.records).sum::<usize>();
        if untimed > 0 {
            console.warning(format!(
                "{}: records that have no time, and so are in no window: {untimed}",
                loaded.name
            ));
        }
        let embedding = self.inputs.method.choice().resolve()?.embedding.id;
        Ok(work::map(cut.len(), |index| {
            let (window, graph) = &cut[index];
            let name = format!("window {}", index + 1);
            let (steps, vectors) = Default::default();
            let mut signed = Signed { name, group: None, nodes: 0, edges: 0, triangles: 0.0, steps, vectors };
            if let Some(Err(error)) = graph.clone().map(|graph| self.sign(graph, embedding, &mut signed)) {
                console.warning(format!("{}: {error}", signed.name));
            }
            signed.steps.iter().for_each(|step| console.note(format!("{}: {step}", signed.name)));
            (*window, signed)
        }))
    }

    fn sign(&self, graph: Graph, embedding: &str, signed: &mut Signed) -> Result<()> {
        let study = Study::new(graph.into(), &self.inputs.loader.preparation)?;
        if study.cut_by_default() {
            signed.steps = study.steps().into();
        }
        let features = study.features(QUIET);
        (signed.nodes, signed.edges) = (features.node_count() as u32, features.edge_count() as u32);
        signed.vectors.insert(embedding.into(), study.vector(embedding, QUIET)?);
        Ok(())
    }
}

/// The order given, unless it is a shell's listing of numbered files, which puts day10 before day2.
fn in_series_order(files: &[PathBuf], console: &Console) -> Vec<PathBuf> {
    let only = |file: &PathBuf, keep: fn(&char) -> bool| {
        file.to_string_lossy().chars().filter(keep).collect::<String>()
    };
    let stem = |file: &PathBuf| only(file, |letter| !letter.is_ascii_digit());
    // Most locales pass over punctuation when they sort.
    let is_listing =
        files.is_sorted() || files.is_sorted_by_key(|file| only(file, |letter| letter.is_alphanumeric()));
    let mut series = files.to_vec();
    if is_listing && files.iter().all(|file| stem(file) == stem(&files[0])) {
        series.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    }
    if series != files {
        console.note("the files are taken in the order of their numbers, 2 before 10");
    }
    series
}
