use netsimile::compare::{Choice, Collection, Subject};
use netsimile::generate::{Model, Random, Recipe};
use netsimile::graph::{Graph, GraphBuilder};
use netsimile::signature::Features;
use netsimile::work::QUIET;
use serde::de::DeserializeOwned;

/// From the file that scripts/make-fixtures.py writes, by JSON pointer.
pub fn fixture<T: DeserializeOwned>(pointer: &str) -> T {
    let all: serde_json::Value = serde_json::from_str(include_str!("fixtures/scipy.json")).unwrap();
    serde_json::from_value(all.pointer(pointer).unwrap().clone()).unwrap()
}

pub fn karate_and_kite() -> [Graph; 2] {
    let [karate, kite] = fixture("/classics/edges");
    [Graph::from_edges(34, karate), Graph::from_edges(10, kite)]
}

pub fn generated(model: Model, nodes: u32, seed: u32) -> Graph {
    Recipe { model, nodes, seed }.generate().unwrap()
}

pub fn clique(nodes: std::ops::Range<u32>) -> Vec<[u32; 2]> {
    nodes.clone().flat_map(|a| (a + 1..nodes.end).map(move |b| [a, b])).collect()
}

pub fn relabelled(graph: &Graph) -> Graph {
    let mut numbers: Vec<u32> = (0..graph.node_count() as u32).collect();
    Random::new(5).shuffle(&mut numbers);
    Graph::from_edges(
        numbers.len(),
        graph.ends().iter().map(|ends| ends.map(|end| numbers[end as usize])).collect(),
    )
}

pub fn named(nodes: &[String], edges: &[(String, String, f64)]) -> Graph {
    let mut builder = GraphBuilder::new();
    nodes.iter().for_each(|name| _ = builder.node(name.as_bytes()));
    for (a, b, weight) in edges {
        let [a, b] = [a, b].map(|name| builder.node(name.as_bytes()));
        builder.record(a, b, Some(*weight), None);
    }
    builder.finish().unwrap()
}

/// One letter a node: "ab bc".
pub fn lettered(edges: &str) -> Graph {
    named(&[], &edges.split(' ').map(|edge| (edge[..1].into(), edge[1..].into(), 1.0)).collect::<Vec<_>>())
}

pub fn vector(method: &str, graph: &Graph) -> Vec<f64> {
    Choice::of(method).resolve().unwrap().embedding.of(graph, QUIET).unwrap()
}

pub fn collection(method: &str, graphs: &[Graph]) -> Collection {
    Collection::new(&Choice::of(method), graphs.iter().map(|graph| vector(method, graph)).collect()).unwrap()
}

/// Points on a line, at Canberra distance |a − b| / (a + b). NaN stands for a graph with no vector.
pub fn points(values: &[f64]) -> Collection {
    let vectors = values.iter().map(|&value| if value.is_nan() { Vec::new() } else { vec![value; 10] });
    Collection::new(&Choice::of("eig"), vectors.collect()).unwrap()
}

pub fn with_subject<T>(graph: &Graph, task: impl FnOnce(&Subject) -> T) -> T {
    task(&Subject { graph, uncut: graph, features: &Features::of(graph) })
}

/// One of the four models, with parameters drawn at random.
pub fn varied_model(kind: usize, random: &mut Random) -> Model {
    match kind % 4 {
        0 => Model::ErdosRenyi { degree: 3.0 + 9.0 * random.unit() },
        1 => Model::WattsStrogatz {
            degree: 4 + 2 * random.below(5) as u32,
            rewire: 0.02 + 0.38 * random.unit(),
        },
        2 => Model::BarabasiAlbert { edges: 2 + random.below(5) as u32 },
        _ => Model::ForestFire { forward: 0.2 + 0.17 * random.unit(), backward: 0.1 + 0.2 * random.unit() },
    }
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], within: f64) {
    let close = actual.iter().zip(expected).all(|(a, e)| (a - e).abs() <= within);
    assert!(close && actual.len() == expected.len(), "{actual:?}\nis not\n{expected:?}");
}
