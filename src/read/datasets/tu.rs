//! TUDataset: many graphs in one edge file, a file that gives each node's graph, and class labels.

use super::{Dataset, Parts, ends};
use crate::graph::{GraphBuilder, MAX_NODES, Node};
use crate::read::MAX_GRAPHS;
use crate::read::paths::without_packing;
use crate::read::reading::Reading;
use crate::read::values::number::{node_position, whole};
use crate::{Error, Result};
use foldhash::HashMap;

const EDGES: &str = "_A.txt";
const INDICATOR: &str = "_graph_indicator.txt";
const NODE_LABELS: &str = "_node_labels.txt";
const NODE_ATTRIBUTES: &str = "_node_attributes.txt";
const CLASSES: &str = "_graph_labels.txt";

pub const DATASET: Dataset = Dataset {
    id: "tu",
    label: "TUDataset",
    needed: &[EDGES, INDICATOR],
    optional: &[
        CLASSES,
        NODE_LABELS,
        NODE_ATTRIBUTES,
        "_edge_labels.txt",
        "_edge_attributes.txt",
        "_graph_attributes.txt",
    ],
    name: |path| without_packing(path).trim_end_matches(EDGES).into(),
    parse,
};

fn parse(parts: &mut Parts, reading: &mut Reading) -> Result<()> {
    let (mut graphs, mut graph_of_id) = (Vec::<GraphBuilder>::new(), HashMap::default());
    let mut places: Vec<(u32, Node)> = Vec::new();
    parts.each_line(INDICATOR, &mut |line| {
        let id = whole(line).ok_or_else(|| Error::in_file("a line is not the number of a graph"))?;
        let graph = *graph_of_id.entry(id).or_insert(graphs.len());
        if graph == MAX_GRAPHS || places.len() == MAX_NODES {
            return Err(Error::in_file(format!(
                "there are more than {MAX_GRAPHS} graphs or {MAX_NODES} nodes, which is the limit"
            )));
        }
        graphs.resize_with(graphs.len().max(graph + 1), GraphBuilder::new);
        places.push((graph as u32, graphs[graph].numbered_node(places.len() as u32 + 1)));
        Ok(())
    })?;
    parts.each_line(EDGES, &mut |line| {
        let [source, target] = ends(line, &mut reading.report).map(|end| node_position(end, places.len()));
        let ((graph, source), (other, target)) = (places[source? as usize], places[target? as usize]);
        if graph != other {
            return Err(Error::in_file("an edge joins nodes of two different graphs"));
        }
        graphs[graph as usize].edge(source, target);
        graphs[graph as usize].check_limits()
    })?;
    if graphs.is_empty() {
        return Err(Error::in_file("the dataset's graph indicator file is empty"));
    }

    let files = [(NODE_LABELS, "node_label"), (NODE_ATTRIBUTES, "attribute")];
    parts.attributes(files, places.iter().copied(), &mut graphs, reading)?;

    let mut ids: Vec<(u64, usize)> = graph_of_id.into_iter().collect();
    ids.sort_unstable();
    let mut classes = parts.classes(CLASSES, graphs.len(), reading)?.into_iter();
    for (id, graph) in ids {
        reading.add(Some(id.to_string()), classes.next(), std::mem::take(&mut graphs[graph]).finish()?)?;
    }
    Ok(())
}
