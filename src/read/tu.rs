//! TUDataset: many graphs in one edge file, a file that gives each node's graph, and class labels.

use super::bytes::{Blocks, Text};
use super::paths::file_name;
use super::reading::Reading;
use super::report::{counted, excerpt};
use super::values::number::{node_position, whole};
use super::{Input, MAX_GRAPHS};
use crate::graph::{GraphBuilder, MAX_NODES, Node};
use crate::{Error, Result};
use foldhash::HashMap;

const EDGES: &str = "_A.txt";
const INDICATOR: &str = "_graph_indicator.txt";
const CLASSES: &str = "_graph_labels.txt";
const UNUSED: [&str; 5] = [
    "_node_labels.txt",
    "_node_attributes.txt",
    "_edge_labels.txt",
    "_edge_attributes.txt",
    "_graph_attributes.txt",
];

fn prefix(path: &str) -> Option<&str> {
    [EDGES, INDICATOR, CLASSES].iter().chain(&UNUSED).find_map(|suffix| path.strip_suffix(suffix))
}

pub fn is_needed(path: &str) -> bool {
    [EDGES, INDICATOR, CLASSES].iter().any(|suffix| path.ends_with(suffix))
}

/// Whether this is one of a dataset's files that hold no edges.
pub fn is_companion(path: &str) -> bool {
    prefix(path).is_some() && !path.ends_with(EDGES)
}

/// The path of the edge file, less the suffix, for any file of a dataset.
pub fn dataset_path(path: &str) -> String {
    format!("{}.txt", prefix(path).unwrap_or(path))
}

/// Which of these paths must be read together: the files of one TUDataset. Every other file is a
/// bundle of its own. Bundles are in the order of their first files.
pub fn bundles(paths: &[String]) -> Vec<Vec<usize>> {
    let with = |suffix| paths.iter().filter_map(move |path| path.strip_suffix(suffix));
    let indicated: foldhash::HashSet<&str> = with(INDICATOR).collect();
    let mut datasets: HashMap<&str, Option<usize>> =
        with(EDGES).filter(|prefix| indicated.contains(prefix)).map(|prefix| (prefix, None)).collect();
    let mut bundles: Vec<Vec<usize>> = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        match prefix(path).and_then(|prefix| datasets.get_mut(prefix)) {
            Some(&mut Some(bundle)) => bundles[bundle].push(index),
            dataset => {
                dataset.into_iter().for_each(|bundle| *bundle = Some(bundles.len()));
                bundles.push(vec![index]);
            }
        }
    }
    bundles
}

pub fn read(bundle: &[&Input], on_read: &dyn Fn(usize), reading: &mut Reading) -> Result<()> {
    (reading.report.format, reading.report.format_label) = ("tu".into(), "TUDataset".into());
    let each_line = |suffix: &str, visit: &mut dyn FnMut(&[u8]) -> Result<()>| {
        let Some(input) = bundle.iter().find(|input| input.path.ends_with(suffix)) else { return Ok(()) };
        let bytes = Text::new(Box::new(Blocks::open(input, on_read)?), input.size)?;
        let mut text = bytes.decode(encoding_rs::UTF_8)?.0;
        while text.peek_past_space()?.is_some() && text.take_line()? {
            let in_file =
                |error: Error| Error::new(format!("in {}, {}", file_name(&input.path), error.message));
            visit(text.taken().trim_ascii()).map_err(|error| in_file(error).at(text.line()))?;
        }
        Ok::<(), Error>(())
    };

    let (mut graphs, mut graph_of_id) = (Vec::<GraphBuilder>::new(), HashMap::default());
    let mut places: Vec<(u32, Node)> = Vec::new();
    each_line(INDICATOR, &mut |line| {
        let id = whole(line).ok_or_else(|| Error::new("a line is not the number of a graph"))?;
        let graph = *graph_of_id.entry(id).or_insert(graphs.len());
        if graph == MAX_GRAPHS || places.len() == MAX_NODES {
            return Err(Error::new(format!(
                "there are more than {MAX_GRAPHS} graphs or {MAX_NODES} nodes, which is the limit"
            )));
        }
        graphs.resize_with(graphs.len().max(graph + 1), GraphBuilder::new);
        places.push((graph as u32, graphs[graph].numbered_node(places.len() as u32 + 1)));
        Ok(())
    })?;
    each_line(EDGES, &mut |line| {
        if reading.report.preview.len() < super::format::PREVIEW_ROWS {
            reading.report.preview.push(vec![excerpt(line, 160)]);
        }
        let mut ends = line.split(|byte| b", \t".contains(byte)).filter(|cell| !cell.is_empty());
        let mut end =
            || node_position(ends.next().unwrap_or_default(), places.len()).map(|node| places[node as usize]);
        let ((graph, source), (other, target)) = (end()?, end()?);
        if graph != other {
            return Err(Error::new("an edge joins nodes of two different graphs"));
        }
        graphs[graph as usize].edge(source, target);
        graphs[graph as usize].check_limits()
    })?;
    let mut classes = Vec::new();
    each_line(CLASSES, &mut |line| {
        classes.extend((classes.len() <= MAX_GRAPHS).then(|| format!("class {}", excerpt(line, 40))));
        Ok(())
    })?;
    if graphs.is_empty() {
        return Err(Error::new("the dataset's graph indicator file is empty"));
    }
    if !classes.is_empty() && classes.len() != graphs.len() {
        let (labels, graphs) = (counted(classes.len(), "class label"), counted(graphs.len(), "graph"));
        reading.warn(format!("there are {labels} for {graphs}, so the labels were not used"));
        classes.clear();
    }

    let mut ids: Vec<(u64, usize)> = graph_of_id.into_iter().collect();
    ids.sort_unstable();
    let mut classes = classes.into_iter();
    for (id, graph) in ids {
        reading.add(Some(id.to_string()), classes.next(), std::mem::take(&mut graphs[graph]).finish()?)?;
    }
    Ok(())
}
