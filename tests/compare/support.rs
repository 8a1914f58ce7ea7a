use netsimile::compare::Design;
use netsimile::dataset::{Dataset, Member};
use netsimile::generate::{Model, Random, Recipe};
use netsimile::graph::{Graph, GraphBuilder};
use netsimile::method::{ROSTER, SIGNATURE, WEIGHTS};
use netsimile::study::{Study, Summary};
use netsimile::{Comparison, Method, QUIET};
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

pub fn method(id: &str) -> Method {
    Method::named(id).unwrap()
}

pub fn study(graph: &Graph) -> Study {
    Study::unprepared(graph.clone()).unwrap()
}

pub fn vector(id: &str, graph: &Graph) -> Vec<f64> {
    let kind = method(id).descriptor();
    kind.numbers(&(kind.describe)(&study(graph), QUIET).unwrap()).unwrap()
}

/// The graphs are called a, b, c…
fn name(place: usize) -> String {
    char::from_u32('a' as u32 + place as u32).unwrap().into()
}

pub fn collection(id: &str, graphs: &[Graph]) -> Comparison {
    let members =
        graphs.iter().enumerate().map(|(place, graph)| Member::with_edges(name(place), study(graph)));
    Dataset::of(members.collect(), &[]).compare(&method(id), QUIET).unwrap()
}

/// Of graphs that have these numbers for descriptors. An empty list stands for a graph with none.
pub fn of_vectors(method: &Method, vectors: Vec<Vec<f64>>) -> Comparison {
    let member = |(place, vector): (usize, Vec<f64>)| {
        let mut member = Member::new(name(place), Some(Summary::default()));
        if !vector.is_empty() {
            member.set(method.descriptor(), method.descriptor().of_numbers(&vector));
        }
        member
    };
    Dataset::of(vectors.into_iter().enumerate().map(member).collect(), &[]).compare(method, QUIET).unwrap()
}

/// Points on a line, at Canberra distance |a − b| / (a + b). NaN stands for a graph with no descriptor.
pub fn points(values: &[f64]) -> Comparison {
    of_vectors(
        &method("eig"),
        values.iter().map(|&value| if value.is_nan() { Vec::new() } else { vec![value; 10] }).collect(),
    )
}

/// The same comparison after a change to its graphs.
pub fn changed(comparison: &Comparison, change: impl FnOnce(&mut Dataset)) -> Comparison {
    let mut graphs = comparison.graphs().clone();
    change(&mut graphs);
    graphs.compare(comparison.method().unwrap(), QUIET).unwrap()
}

/// A group is called by its number. Graphs past the end of the list have none.
pub fn grouped(comparison: &Comparison, groups: &[Option<u32>]) -> Comparison {
    let name =
        |graph: usize| groups.get(graph).copied().flatten().map_or(String::new(), |group| group.to_string());
    changed(comparison, |graphs| graphs.set_groups(&(0..graphs.len()).map(name).collect::<Vec<_>>()).unwrap())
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

/// With these columns, of which the first gives the groups.
pub fn with_columns(comparison: &Comparison, columns: &[(&str, Vec<String>)]) -> Comparison {
    changed(comparison, |graphs| {
        columns.iter().for_each(|(name, values)| graphs.set_column(name, values, None).unwrap());
        graphs.group_by(columns[0].0).unwrap();
    })
}

pub fn texts<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// "adjust / within / unit", as in "size,age//subject".
pub fn design(text: &str) -> Design {
    let mut parts = text.split('/').map(|part| Some(part.to_string()).filter(|part| !part.is_empty()));
    let adjust = parts.next().flatten().map_or(Vec::new(), |names| texts(names.split(',')));
    Design { adjust, within: parts.next().flatten(), unit: parts.next().flatten(), skip_empty: false }
}

/// On the nodes 0, 1, 2…, with a weight for each pair in turn. A weight of 0 is no edge.
pub fn weighted(nodes: usize, weights: &[f64]) -> Graph {
    let pairs = (0..nodes).flat_map(|a| (a + 1..nodes).map(move |b| (a.to_string(), b.to_string())));
    let edges =
        pairs.zip(weights).filter(|(_, weight)| **weight != 0.0).map(|((a, b), &weight)| (a, b, weight));
    named(&texts(0..nodes), &edges.collect::<Vec<_>>())
}

/// Ready for the tests of nodes and edges.
pub fn with_edges(comparison: &Comparison) -> Dataset {
    let mut graphs = comparison.graphs().clone();
    [&SIGNATURE, &WEIGHTS, &ROSTER].into_iter().for_each(|kind| graphs.describe(kind, QUIET));
    graphs
}
