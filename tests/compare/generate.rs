use crate::tests::compare::support::*;
use netsimile::generate::{Model, Recipe, Rewiring, models};
use netsimile::graph::{Graph, GraphBuilder};
use netsimile::signature::Features;
use serde_json::json;

fn degrees(graph: &Graph) -> Vec<usize> {
    let simple = graph.simple();
    assert_eq!(simple.edge_count(), graph.ends().len(), "a loop or a repeated edge");
    simple.nodes().map(|node| simple.degree(node)).collect()
}

fn share_of_degree(degrees: &[usize], wanted: usize) -> f64 {
    degrees.iter().filter(|&&degree| degree == wanted).count() as f64 / degrees.len() as f64
}

fn clustering(graph: &Graph) -> f64 {
    Features::of(graph).signature()[6]
}

#[test]
fn a_recipe_always_gives_the_same_graph() {
    #[derive(serde::Deserialize)]
    struct Pin {
        recipe: Recipe,
        hash: u32,
    }
    for Pin { recipe, hash } in
        serde_json::from_str::<Vec<Pin>>(include_str!("../pinned-generators.json")).unwrap()
    {
        let text: String =
            recipe.generate().unwrap().ends().iter().map(|[a, b]| format!("{a} {b}\n")).collect();
        let fnv =
            text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        assert_eq!(fnv, hash, "{recipe:?}");
    }
}

#[test]
fn erdos_renyi_has_poisson_degrees() {
    let degrees = degrees(&generated(Model::ErdosRenyi { degree: 3.0 }, 50_000, 1));
    let poisson = [1.0, 3.0, 4.5, 4.5, 3.375, 2.025].map(|term| term * (-3f64).exp());
    assert_close(&[0, 1, 2, 3, 4, 5].map(|degree| share_of_degree(&degrees, degree)), &poisson, 0.006);
    assert_eq!(generated(Model::ErdosRenyi { degree: 9.0 }, 10, 1).simple().edge_count(), 45);
    assert!(generated(Model::ErdosRenyi { degree: 0.0 }, 1, 1).ends().is_empty());
    assert!(generated(Model::ErdosRenyi { degree: 1e-300 }, 1000, 1).ends().is_empty());
}

#[test]
fn watts_strogatz_loses_clustering_with_the_cube_of_rewiring() {
    for rewire in [0.0, 0.1, 0.5, 1.0] {
        let graph = generated(Model::WattsStrogatz { degree: 10, rewire }, 10_000, 2);
        assert_eq!(degrees(&graph).iter().sum::<usize>(), 100_000);
        assert_close(&[clustering(&graph)], &[2.0 / 3.0 * (1.0 - rewire).powi(3)], 0.012);
    }
    assert_eq!(degrees(&generated(Model::WattsStrogatz { degree: 6, rewire: 1.0 }, 7, 1)), [6; 7]);
}

#[test]
fn barabasi_albert_has_its_power_law() {
    let degrees = degrees(&generated(Model::BarabasiAlbert { edges: 3 }, 50_000, 3));
    assert_eq!(degrees.iter().sum::<usize>(), 2 * 3 * (50_000 - 3));
    let law = |k: usize| 2.0 * 3.0 * 4.0 / (k * (k + 1) * (k + 2)) as f64;
    assert_close(&[3, 4, 5, 10].map(|k| share_of_degree(&degrees, k)), &[3, 4, 5, 10].map(law), 0.006);
}

#[test]
fn a_forest_fire_is_a_tree_without_burning_and_densifies_with_it() {
    let fire = |forward, backward, nodes| generated(Model::ForestFire { forward, backward }, nodes, 4);
    let per_node =
        |graph: &Graph| degrees(graph).iter().sum::<usize>() as f64 / 2.0 / graph.node_count() as f64;
    assert_eq!(fire(0.0, 0.0, 500).ends().len(), 499);
    let (small, large) = (fire(0.37, 0.32, 500), fire(0.37, 0.32, 10_000));
    assert!(per_node(&large) > 1.2 * per_node(&small) && clustering(&large) > 0.3);
    assert!(large.simple().components().iter().all(|&root| root == 0));
    // A node has one edge only if the fire stops at its first neighbor, which has an outgoing link.
    let gentle = fire(0.2, 0.0, 20_000);
    let stopped = gentle.ends().chunk_by(|a, b| a[0] == b[0]).filter(|edges| edges.len() == 1).count();
    assert_close(&[stopped as f64 / 20_000.0], &[0.8], 0.01);
}

#[test]
fn bad_recipes_are_refused_with_the_cause() {
    for (model, nodes, cause) in [
        (Model::ErdosRenyi { degree: 1.0 }, 0, "from 1 to 10 million"),
        (Model::ErdosRenyi { degree: f64::NAN }, 10, "`degree` must be from 0"),
        (Model::ErdosRenyi { degree: 10.0 }, 10, "at least 11 nodes"),
        (Model::ErdosRenyi { degree: 100.0 }, 10_000_000, "50 million edges"),
        (Model::WattsStrogatz { degree: 5, rewire: 0.1 }, 10, "even"),
        (Model::WattsStrogatz { degree: 4, rewire: 1.1 }, 10, "`rewire` must be from 0 to 1"),
        (Model::BarabasiAlbert { edges: 0 }, 10, "`edges` must be from 1"),
        (Model::ForestFire { forward: 0.9, backward: 0.9 }, 5000, "burn most of the graph"),
    ] {
        let error = Recipe { model, nodes, seed: 1 }.generate().unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn every_listed_model_generates_from_its_defaults() {
    for info in models() {
        let mut model = json!({ "kind": info.id });
        info.parameters.iter().for_each(|p| model[p.key] = p.default.to_string().parse().unwrap());
        assert!(generated(serde_json::from_value(model).unwrap(), 100, 1).ends().len() > 100);
    }
}

#[test]
fn rewiring_keeps_the_degrees_and_moves_its_share() {
    let graph = generated(Model::WattsStrogatz { degree: 6, rewire: 0.1 }, 2000, 1);
    let before = graph.simple();
    for share in [0.0, 0.01, 0.1, 1.0] {
        let rewired = Rewiring::new(&graph).copy(share, 9);
        assert_eq!(degrees(&rewired), degrees(&graph));
        let moved = rewired.ends().iter().filter(|&&[a, b]| !before.has_edge(a, b)).count();
        assert_close(&[moved as f64 / 6000.0], &[share], 0.01 * share);
    }
    for stuck in [lettered("ab ac ad"), lettered("ab"), lettered("aa")] {
        for rewired in [0.1, 1.0].map(|share| Rewiring::new(&stuck).copy(share, 1)) {
            assert_eq!((rewired.simple(), rewired.names()), (stuck.simple(), stuck.names()));
        }
    }
}

#[test]
fn rewiring_keeps_the_two_sides_apart() {
    let mut builder = GraphBuilder::new();
    for index in 0..200u8 {
        let [person, event] = [builder.node(&[index % 41]), builder.second_side_node(&[index % 29])];
        builder.edge(person, event);
    }
    let graph = builder.finish().unwrap();
    let (rewired, sides) = (Rewiring::new(&graph).copy(1.0, 1), graph.sides().unwrap());
    assert!(rewired.ends().iter().all(|&[a, b]| sides[a as usize] != sides[b as usize]));
    assert!(degrees(&rewired) == degrees(&graph) && rewired.simple() != graph.simple());
}
