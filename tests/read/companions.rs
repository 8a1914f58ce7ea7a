//! Tables of nodes beside tables of edges, and other files that are no graphs.

use crate::tests::read::archives::{tar, zip};
use crate::tests::read::{all, graphs_of, names, outcomes, warnings, workbook};
use netsimile::read::{Input, Outcome, ReadGraph, ReadOptions, read};

pub fn loose(files: &[(&str, &str)]) -> Vec<ReadGraph> {
    let inputs: Vec<Input> =
        files.iter().map(|(path, text)| Input::from_bytes(path, text.as_bytes())).collect();
    let mut found = Vec::new();
    read(&inputs, &ReadOptions::default(), netsimile::work::QUIET, &mut |outcome| found.push(outcome));
    graphs_of(found)
}

fn named(graphs: Vec<ReadGraph>) -> Vec<String> {
    graphs.iter().map(|read| names(&read.graph).join(" ")).collect()
}

const EDGES: &str = "Source,Target\n1,2\n2,3\n";
const NODES: &str = "Id,Label,age\n1,Ada,30\n2,Bo,41\n3,Cy,30\n4,Di,52\n";

#[test]
fn a_table_of_nodes_gives_names_and_isolated_nodes_wherever_it_lies() {
    for [edges, nodes] in [
        ["d/edges.csv", "d/nodes.csv"],
        ["d/got-EDGES.csv", "d/got-NODES.csv"],
        ["d/food.edges", "d/food.nodes"],
        ["d/friendships.csv", "d/people.csv"],
        ["d/links.tsv", "d/node_list.txt"],
    ] {
        for files in [[(edges, EDGES), (nodes, NODES)], [(nodes, NODES), (edges, EDGES)]] {
            for graphs in [loose(&files), all("a.zip", zip(&files)), all("a.tar", tar(&files))] {
                assert_eq!(named(graphs), ["Ada Bo Cy Di"], "{files:?}");
            }
        }
    }
    assert_eq!(named(loose(&[("edges.csv", EDGES), ("nodes.csv", NODES)])), ["Ada Bo Cy Di"]);

    let sheet = |text: &str| {
        let cell = |text| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
        text.lines()
            .map(|line| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>()))
            .collect::<String>()
    };
    let book =
        workbook::workbook(&[("Sheet1", sheet(EDGES).as_bytes()), ("Sheet2", sheet(NODES).as_bytes())]);
    assert_eq!(named(all("book.xlsx", &book)), ["Ada Bo Cy Di"]);
    let without = ReadOptions { node_table: Some(false), ..ReadOptions::default() };
    assert_eq!(named(graphs_of(outcomes("book.xlsx", &book, &without))), ["1 2 3"]);
}

#[test]
fn each_table_of_nodes_goes_to_its_own_edges() {
    let other = "Id,Label\n1,Ed\n2,Flo\n3,Gus\n";
    let files = [
        ("d/a_edges.csv", EDGES),
        ("d/a_nodes.csv", NODES),
        ("d/b_edges.csv", EDGES),
        ("d/b_nodes.csv", other),
        ("d/c_edges.csv", EDGES),
    ];
    assert_eq!(named(loose(&files)), ["Ada Bo Cy Di", "Ed Flo Gus", "1 2 3"]);
    let files = [("d/day1.csv", EDGES), ("d/day2.csv", "Source,Target\n4,1\n"), ("d/nodes.csv", NODES)];
    assert_eq!(named(loose(&files)), ["Ada Bo Cy Di", "Di Ada Bo Cy"]);

    let files = [("d/edges.csv", EDGES), ("d/nodes.csv", NODES), ("d/ratings.csv", "from,to\n4,1\n")];
    let doubts: Vec<bool> = loose(&files).iter().map(|read| warnings(read).contains("nodes.csv")).collect();
    assert_eq!(doubts, [false, true]);
}

#[test]
fn the_column_that_names_the_nodes_is_found_by_its_values() {
    let joined = |edges, nodes| loose(&[("d/edges.csv", edges), ("d/nodes.csv", nodes)]);
    assert_eq!(named(joined("from,to\nAda,Bo\n", NODES)), ["Ada Bo Cy Di"]);
    assert_eq!(named(joined("from,to\n0,2\n", "name,group\nAda,1\nBo,1\nCy,2\n")), ["Ada Cy Bo"]);
    assert_eq!(named(joined(EDGES, "id,label\n1,0\n2,0\n3,1\n4,0\n")), ["1 2 3 4"]);
    assert_eq!(named(joined("from,to\np,q\n", NODES)), ["p q"]);
    assert!(warnings(&joined("from,to\n1,2\n2,9\n", NODES)[0]).contains("lacks 1 node"));
}

#[test]
fn a_name_that_only_starts_like_a_document_is_data() {
    let files = [
        "citation_network.txt",
        "authors_2019.txt",
        "ring_100_nodes.txt",
        "README.txt",
        "LICENSE-MIT",
        "AUTHORS",
    ];
    let found =
        outcomes("a.zip", &zip(&files.map(|name| (name, "1 2\n2 3\n3 1\n1 4\n"))), &ReadOptions::default());
    let read = found
        .iter()
        .filter_map(|outcome| if let Outcome::Graph(read) = outcome { Some(&read.name) } else { None });
    assert_eq!(read.collect::<Vec<_>>(), ["citation_network", "authors_2019", "ring_100_nodes"]);
}
