//! The Open Graph Benchmark's raw files: all edges in one list, and how many nodes and edges each graph has.

use super::{Dataset, Parts, ends};
use crate::graph::{GraphBuilder, Node};
use crate::read::MAX_GRAPHS;
use crate::read::paths::folders;
use crate::read::reading::Reading;
use crate::read::report::quoted;
use crate::read::values::number::whole;
use crate::{Error, Result};

const EDGES: &str = "edge.csv";
const NODE_COUNTS: &str = "num-node-list.csv";
const EDGE_COUNTS: &str = "num-edge-list.csv";
const NODE_LABELS: &str = "node-label.csv";
const NODE_FEATURES: &str = "node-feat.csv";
const CLASSES: &str = "graph-label.csv";
/// With more different labels than this, they are measurements.
const MOST_CLASSES: usize = 100;

pub const DATASET: Dataset = Dataset {
    id: "ogb",
    label: "Open Graph Benchmark",
    needed: &[EDGES, NODE_COUNTS, EDGE_COUNTS],
    optional: &[CLASSES, NODE_FEATURES, "edge-feat.csv", NODE_LABELS],
    name: |path| folders(path).find(|folder| *folder != "raw").unwrap_or("graph").into(),
    parse,
};

fn counts(parts: &mut Parts, part: &str) -> Result<Vec<u64>> {
    let mut counts = Vec::new();
    parts.each_line(part, &mut |line| {
        if counts.len() == MAX_GRAPHS {
            return Err(Error::in_file(format!(
                "there are more than {MAX_GRAPHS} graphs, which is the limit"
            )));
        }
        counts.push(whole(line).ok_or_else(|| Error::in_file("a line is not a count"))?);
        Ok(())
    })?;
    Ok(counts)
}

fn parse(parts: &mut Parts, reading: &mut Reading) -> Result<()> {
    let (nodes, edges) = (counts(parts, NODE_COUNTS)?, counts(parts, EDGE_COUNTS)?);
    if nodes.is_empty() || nodes.len() != edges.len() {
        return Err(Error::in_file("the lists of counts do not give the nodes and the edges of each graph"));
    }
    GraphBuilder::check_declared(nodes.iter().fold(0, |sum, &count| count.saturating_add(sum)))?;
    let mut graphs: Vec<GraphBuilder> = nodes.iter().map(|_| GraphBuilder::new()).collect();
    graphs.iter_mut().zip(&nodes).try_for_each(|(graph, &count)| graph.number_nodes(0, count))?;

    let (mut at, is_full) = (0, |graph: &GraphBuilder, count: u64| graph.ends().len() as u64 == count);
    parts.each_line(EDGES, &mut |line| {
        at += graphs.iter().zip(&edges).skip(at).take_while(|(graph, count)| is_full(graph, **count)).count();
        let graph =
            graphs.get_mut(at).ok_or_else(|| Error::in_file("there are more edges than the counts allow"))?;
        let node = |end: &[u8]| match whole(end) {
            Some(node) if node < nodes[at] => Ok(node as Node),
            _ => Err(Error::in_file(format!(
                "{} is not one of the {} nodes of its graph",
                quoted(end),
                nodes[at]
            ))),
        };
        let [source, target] = ends(line, &mut reading.report).map(node);
        graph.edge(source?, target?);
        graph.check_limits()
    })?;
    if !graphs.iter().zip(&edges).all(|(graph, &count)| is_full(graph, count)) {
        return Err(Error::in_file("there are fewer edges than the counts promise; the file may be cut off"));
    }

    let places =
        (0..).zip(&nodes).flat_map(|(graph, &count)| (0..count as Node).map(move |node| (graph, node)));
    parts.attributes(
        [(NODE_LABELS, "node_label"), (NODE_FEATURES, "feature")],
        places,
        &mut graphs,
        reading,
    )?;

    let classes = parts.classes(CLASSES, graphs.len(), reading)?;
    let are_classes = classes.iter().collect::<foldhash::HashSet<_>>().len() <= MOST_CLASSES;
    let mut classes = classes.into_iter().filter(|_| are_classes);
    graphs.into_iter().try_for_each(|graph| reading.add(None, classes.next(), graph.finish()?))
}
