//! Collections of many graphs that are spread over a few files with fixed names.

mod ogb;
mod tu;

use super::bytes::Text;
use super::format::PREVIEW_ROWS;
use super::paths::{file_name, without_packing};
use super::reading::Reading;
use super::report::{counted, excerpt};
use super::{MAX_GRAPHS, Report};
use crate::graph::{GraphBuilder, MAX_COLUMNS, Node};
use crate::{Error, Result};

const DATASETS: [&Dataset; 2] = [&tu::DATASET, &ogb::DATASET];

pub const ABOUT_ONE: &str = "labels or attributes of a dataset, not its edges";

pub struct Dataset {
    id: &'static str,
    label: &'static str,
    /// How its files' names end: those that it needs, that of the edges first, and those that it may have.
    needed: &'static [&'static str],
    optional: &'static [&'static str],
    /// Its name, from the path of its edges.
    pub name: fn(&str) -> String,
    parse: fn(&mut Parts, &mut Reading) -> Result<()>,
}

/// Hands over the path and the bytes of the file whose name ends so, if there is one.
type Open<'a> = &'a mut dyn FnMut(&str, &mut dyn FnMut(&str, Text) -> Result<()>) -> Result<()>;

struct Parts<'a>(Open<'a>);

impl Dataset {
    pub fn read(&self, reading: &mut Reading, open: Open) -> Result<()> {
        (reading.report.format, reading.report.format_label) = (self.id.into(), self.label.into());
        (self.parse)(&mut Parts(open), reading)
    }
}

impl Parts<'_> {
    fn each_line(&mut self, part: &str, visit: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        (self.0)(part, &mut |path, bytes| {
            let mut text = bytes.decode(encoding_rs::UTF_8)?.0;
            while text.peek_past_space()?.is_some() && text.take_line()? {
                let in_file =
                    |error: Error| Error::in_file(format!("in {}, {}", file_name(path), error.message));
                visit(text.taken().trim_ascii()).map_err(|error| in_file(error).at(text.line()))?;
            }
            Ok(())
        })
    }

    /// Takes attributes from files that have a line of values for each node. `places` has the graph and the node of each line.
    fn attributes(
        &mut self,
        files: [(&str, &str); 2],
        places: impl Iterator<Item = (u32, Node)> + Clone,
        graphs: &mut [GraphBuilder],
        reading: &mut Reading,
    ) -> Result<()> {
        for (part, name) in files {
            let (mut places, mut names, mut is_aligned) = (places.clone(), Vec::new(), true);
            self.each_line(part, &mut |line| {
                let cells = line.split(|&byte| byte == b',');
                if names.is_empty() {
                    let count = cells.clone().count().min(MAX_COLUMNS + 1);
                    names.extend(
                        (1..=count).map(|at| if count == 1 { name.into() } else { format!("{name}_{at}") }),
                    );
                }
                let place = places.next();
                is_aligned &= place.is_some();
                if let Some((graph, node)) = place {
                    let attributes = &mut graphs[graph as usize].attributes;
                    names
                        .iter()
                        .zip(cells)
                        .for_each(|(name, value)| attributes.set(node, name.as_bytes(), None, value));
                }
                Ok(())
            })?;
            let is_whole = is_aligned && places.next().is_none();
            if !names.is_empty() && !is_whole {
                let part = part.trim_start_matches('_');
                reading.warn(format!(
                    "{part} does not have one line for each node, so no node attributes were kept"
                ));
                graphs.iter_mut().for_each(|graph| graph.attributes = Default::default());
                return Ok(());
            }
        }
        graphs.iter().for_each(|graph| reading.warn_of_cut_attributes(&graph.attributes, graph.node_count()));
        Ok(())
    }

    /// A group for each graph, or none at all.
    fn classes(&mut self, part: &str, graphs: usize, reading: &mut Reading) -> Result<Vec<String>> {
        let mut classes = Vec::new();
        self.each_line(part, &mut |line| {
            classes.extend((classes.len() <= MAX_GRAPHS).then(|| format!("class {}", excerpt(line, 40))));
            Ok(())
        })?;
        if !classes.is_empty() && classes.len() != graphs {
            let (labels, graphs) = (counted(classes.len(), "class label"), counted(graphs, "graph"));
            reading.warn(format!("there are {labels} for {graphs}, so the labels were not used"));
            classes.clear();
        }
        Ok(classes)
    }
}

/// The two ends on a line of edges, which goes into the preview if it is one of the first.
fn ends<'a>(line: &'a [u8], report: &mut Report) -> [&'a [u8]; 2] {
    if report.preview.len() < PREVIEW_ROWS {
        report.preview.push(vec![excerpt(line, 160)]);
    }
    let mut cells = line.split(|byte| b", \t".contains(byte)).filter(|cell| !cell.is_empty());
    [cells.next().unwrap_or_default(), cells.next().unwrap_or_default()]
}

pub fn is(path: &str, part: &str) -> bool {
    without_packing(path).ends_with(part)
}

/// What the files of one dataset have in common: their paths up to the fixed ending.
pub fn key(path: &str) -> Option<String> {
    let mut parts = DATASETS.iter().flat_map(|dataset| dataset.needed.iter().chain(dataset.optional));
    parts.find_map(|part| without_packing(path).strip_suffix(part)).map(String::from)
}

pub fn is_part(path: &str) -> bool {
    DATASETS.iter().flat_map(|dataset| dataset.needed).any(|part| is(path, part))
}

/// The dataset that these files are, and which of them has the edges.
pub fn of(paths: &[&str]) -> Option<(&'static Dataset, usize)> {
    let find = |part: &&str| paths.iter().position(|path| is(path, part));
    let dataset =
        DATASETS.into_iter().find(|dataset| dataset.needed.iter().all(|part| find(part).is_some()))?;
    Some((dataset, find(&dataset.needed[0])?))
}

/// For a file of a dataset whose other files are missing.
pub fn reason_to_pass_over(path: &str) -> Option<&'static str> {
    let mut parts = DATASETS.iter().flat_map(|dataset| dataset.needed[1..].iter().chain(dataset.optional));
    parts.any(|part| is(path, part)).then_some(ABOUT_ONE)
}
