//! Written graphs come back the same. `EXPORTS_TO=FOLDER` keeps the GraphML, for another program to read.

use crate::tests::read::{inputs, only, seeded, warnings};
use netsimile::export::graph_file::{edge_list, graphml};
use netsimile::graph::{Directedness, Direction, Graph, GraphBuilder};
use proptest::prelude::*;
use std::collections::BTreeSet;

const ODD_NAMES: [&str; 40] = [
    "@ann",
    "+4477",
    "-x",
    "=1+1",
    "'@ann",
    "'",
    "''",
    "%fat",
    "#tag",
    "# a",
    "NA",
    "null",
    "-",
    ".",
    "",
    " ",
    " a",
    "a ",
    "a",
    "A",
    "a\tb",
    "a\nb",
    "a\r\nb",
    "a\rb",
    "a\u{B}b",
    "\0",
    "_x000B_",
    "_x_",
    "a,b",
    "a;b",
    "\"",
    "a\\\"b",
    "{a",
    "<b> & c",
    "Total",
    "source",
    "7.0",
    "007",
    "\u{FEFF}z",
    "saved by NetSimile",
];

fn graphs() -> impl Strategy<Value = Graph> {
    use prop::sample::select;
    let odd = prop_oneof![3 => select(&ODD_NAMES[..]).prop_map(String::from), 1 => any::<String>(), 1 => "[ _x0-9AB'\u{0}-\u{1F}]{0,8}"];
    let names = prop_oneof![3 => prop::collection::vec(odd, 1..9), 1 => prop::collection::vec("[0-5]", 1..9)];
    let weight = prop_oneof![select(vec![0.0, 1.0, -1.0, 2.5, 1234.5]), -1e30..1e30f64, -1e-30..1e-30f64];
    let time = prop_oneof![select(vec![f64::NAN, 0.0, 45_306.0, 20_240_131.0, 1.7e12, -3e9]), 0.0..2e9];
    let records = prop::collection::vec((0usize..9, 0usize..9, weight, time), 0..12);
    let direction = select(vec![Directedness::Unstated, Directedness::Undirected, Directedness::Directed]);
    let has = [(); 4].map(|()| prop::bool::weighted(0.4));
    (names, records, direction, has, any::<u16>()).prop_map(
        |(names, records, direction, [weights, times, sides, mirrors], second)| {
            let mut builder = GraphBuilder::new();
            let nodes: Vec<u32> = names.iter().map(|name| builder.node(name.as_bytes())).collect();
            for (source, target, weight, time) in records {
                let (source, target) = (nodes[source % nodes.len()], nodes[target % nodes.len()]);
                builder.record(source, target, weights.then_some(weight), times.then_some(time));
                if mirrors && source != target {
                    builder.mirror(builder.ends().len() - 1);
                }
            }
            nodes
                .iter()
                .filter(|&&node| sides && second >> node & 1 == 1)
                .for_each(|&node| builder.put_on_second_side(node));
            builder.declare(direction);
            builder.finish().unwrap()
        },
    )
}

/// Everything about a graph but the order of its nodes.
fn spelled_out(graph: &Graph) -> (BTreeSet<(String, bool)>, Vec<String>, Directedness) {
    let name = |node: u32| graph.names().get(node).to_string();
    let nodes = (0..graph.node_count())
        .map(|node| (name(node as u32), graph.sides().is_some_and(|sides| sides[node])));
    let record = |(at, ends): (usize, &[u32; 2])| {
        let (weight, time) =
            (graph.weights().map(|weights| weights[at]), graph.times().map_or(f64::NAN, |times| times[at]));
        format!("{:?} {weight:?} {time}", ends.map(name))
    };
    (nodes.collect(), graph.ends().iter().enumerate().map(record).collect(), graph.directedness())
}

fn text(write: fn(&Graph, &mut dyn std::io::Write) -> netsimile::Result<()>, graph: &Graph) -> String {
    let mut bytes = Vec::new();
    write(graph, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn check(graph: &Graph) {
    let [listed, xml] =
        [text(edge_list, graph), text(|graph, out| graphml(graph, graph.attributes(), out), graph)];
    let [from_list, from_xml] =
        [("copy.edges", &listed), ("copy.graphml", &xml)].map(|(path, text)| only(path, text));
    assert_eq!(
        (spelled_out(&from_list.graph), warnings(&from_list)),
        (spelled_out(graph), "".into()),
        "{listed}"
    );
    assert_eq!(warnings(&from_xml), "");
    if from_xml.graph.ends().len() == graph.ends().len() {
        assert_eq!(spelled_out(&from_xml.graph), spelled_out(graph), "{xml}");
    } else {
        // Edges that were listed both ways are there once.
        assert_eq!(
            (spelled_out(&from_xml.graph).0, from_xml.graph.directedness()),
            (spelled_out(graph).0, Directedness::Undirected)
        );
        assert_ne!(graph.directedness(), Directedness::Directed);
        for direction in [Direction::Undirected, Direction::Out] {
            assert_eq!(from_xml.graph.matrix(direction, true), graph.matrix(direction, true), "{xml}");
        }
    }
    // No cell starts a formula.
    let mut rows = csv::ReaderBuilder::new().flexible(true).from_reader(listed.as_bytes());
    for row in rows.records().map(Result::unwrap) {
        assert!(
            row.iter()
                .all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])
                    || cell.parse::<f64>().is_ok()),
            "{listed}"
        );
    }
    if let Ok(folder) = std::env::var("EXPORTS_TO") {
        keep(graph, &xml, &folder);
    }
}

/// The GraphML, and beside it what the graph is, as JSON.
fn keep(graph: &Graph, xml: &str, folder: &str) {
    let path = format!(
        "{folder}/{:x}",
        std::hash::BuildHasher::hash_one(&foldhash::fast::FixedState::default(), xml)
    );
    let facts = serde_json::json!({
        "names": graph.names().iter().collect::<Vec<_>>(),
        "ends": graph.ends(),
        "weights": graph.weights(),
        "times": graph.times(),
        "sides": graph.sides(),
        "direction": graph.directedness(),
    });
    std::fs::write(format!("{path}.graphml"), xml).unwrap();
    std::fs::write(format!("{path}.json"), facts.to_string()).unwrap();
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_graph_comes_back_the_same(graph in graphs()) {
        check(&graph);
    }
}

#[test]
fn every_input_comes_back_the_same() {
    for row in inputs::manifest() {
        crate::tests::read::all(row[0], inputs::bytes(row[0])).iter().for_each(|read| check(&read.graph));
    }
}

#[test]
fn only_our_own_files_lose_their_guards() {
    let theirs = only("theirs.csv", "source,target\n'@ann,a_x0041_\n").graph;
    assert_eq!(crate::tests::read::names(&theirs), ["'@ann", "a_x0041_"]);
    let resaved = "My graph\nSOURCE;TARGET;WEIGHT;SAVED BY NETSIMILE\n'@ann;%fat;1,5;\n";
    assert_eq!(crate::tests::read::spelled(&only("resaved.csv", resaved).graph), "@ann>%fat:1.5");
}
