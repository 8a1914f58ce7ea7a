//! The file readers.

mod archives;
mod arrays;
mod attributes;
mod companions;
mod exports;
mod fuzz;
mod inputs;
mod matrices;
mod round_trip;
mod tables;
mod workbook;
mod writers;

use netsimile::graph::Graph;
use netsimile::read::{Input, Level, Outcome, ReadGraph, ReadOptions, read};
use proptest::test_runner::{Config, RngSeed};

fn outcomes(path: &str, bytes: &[u8], options: &ReadOptions) -> Vec<Outcome> {
    let mut found = Vec::new();
    read(&[Input::from_bytes(path, bytes)], options, netsimile::work::QUIET, &mut |outcome| {
        found.push(outcome)
    });
    found
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

fn graphs_of(outcomes: Vec<Outcome>) -> Vec<ReadGraph> {
    let graph = |outcome| match outcome {
        Outcome::Graph(graph) => Some(graph),
        Outcome::PassedOver { .. } => None,
        Outcome::Failed { name, error } => panic!("{name}: {error}"),
    };
    outcomes.into_iter().filter_map(graph).collect()
}

/// The graphs of a file, once every other reading that it offers has been seen to work.
fn all(path: &str, bytes: impl AsRef<[u8]>) -> Vec<ReadGraph> {
    let graphs = graphs_of(outcomes(path, bytes.as_ref(), &ReadOptions::default()));
    for offer in graphs
        .iter()
        .take(1)
        .flat_map(|read| &read.report.notices)
        .filter_map(|notice| notice.alternative.as_ref())
    {
        assert!(
            !graphs_of(outcomes(path, bytes.as_ref(), &offer.options)).is_empty(),
            "{path}: {}",
            offer.label
        );
    }
    graphs
}

fn only(path: &str, bytes: impl AsRef<[u8]>) -> ReadGraph {
    let mut graphs = all(path, &bytes);
    assert_eq!(graphs.len(), 1, "{path}\n{}", String::from_utf8_lossy(bytes.as_ref()));
    graphs.remove(0)
}

fn names(graph: &Graph) -> Vec<String> {
    graph.names().iter().map(String::from).collect()
}

fn refusal(path: &str, bytes: impl AsRef<[u8]>) -> String {
    match outcomes(path, bytes.as_ref(), &ReadOptions::default()).pop() {
        Some(Outcome::Failed { error, .. }) => error.to_string(),
        _ => panic!("{path} was not refused"),
    }
}

fn warnings(read: &ReadGraph) -> String {
    let warnings = read.report.notices.iter().filter(|notice| notice.level == Level::Warning);
    warnings.map(|notice| notice.message.as_str()).collect()
}

/// The records as `a>b:weight`, in file order.
fn spelled(graph: &Graph) -> String {
    let record = |(at, &[source, target]): (usize, &[u32; 2])| {
        let weight = graph.weights().map(|weights| format!(":{}", weights[at])).unwrap_or_default();
        format!("{}>{}{weight}", graph.names().get(source), graph.names().get(target))
    };
    graph.ends().iter().enumerate().map(record).collect::<Vec<_>>().join(" ")
}

#[test]
fn reported_cases_give_their_counts() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
    for row in include_str!("../cases/manifest.tsv").lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let read = only(row[0], std::fs::read(format!("{folder}/{}", row[0])).unwrap());
        let counts =
            [read.graph.node_count(), read.graph.simple().edge_count()].map(|count| count.to_string());
        assert_eq!(counts, row[3..5], "{}", row[0]);
        assert_eq!(warnings(&read).is_empty(), row[1] == "exact", "{}", row[0]);
    }
}

#[test]
fn what_is_no_graph_is_refused_with_its_cause() {
    let cases: [(&[u8], &str); 8] = [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "PNG"),
        (b"%PDF-1.7\n", "PDF"),
        (b"<!DOCTYPE html><html></html>", "HTML"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS"),
        (b"This is the data of the study.\nPlease cite it if you use it in a paper.\n", "prose"),
        (b"*Vertices 4000000000\n", "limit"),
        (b"*Vertices 2\n*Edges\n1 2\n1 3\n", "line 4"),
    ];
    for (bytes, cause) in cases {
        assert!(refusal("file.txt", bytes).contains(cause), "{cause}");
    }
}

#[test]
fn json_that_could_be_a_small_matrix_is_doubted() {
    assert!(warnings(&only("m.json", "[[0, 1, 1],\n [1, 0, 1],\n [1, 1, 0]]")).contains("matrix"));
    assert_eq!(warnings(&only("e.json", "[[0, 1], [1, 2], [2, 0]]")), "");
}

#[test]
fn deep_nesting_is_refused() {
    for (start, level) in
        [("", "["), ("{\"a\":", "["), ("graph [", "a ["), ("graph ", "{"), ("<graphml>", "<a>")]
    {
        assert!(refusal("deep", start.to_string() + &level.repeat(100_000)).contains("nested"), "{start}");
    }
}
