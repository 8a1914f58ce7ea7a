use crate::tests::compare::support::*;
use netsimile::baseline::fsm::{PATTERNS, SMALL, supports, supports_within};
use netsimile::generate::Model;
use netsimile::graph::{Csr, Graph};
use netsimile::signature::Features;
use netsimile::work::QUIET;
use std::collections::HashSet;

fn pattern(index: usize) -> Csr {
    lettered(PATTERNS[index].1).simple()
}

/// Lists every embedding.
fn brute_force(pattern: &Csr, graph: &Csr) -> f64 {
    let mut maps: Vec<Vec<u32>> = vec![vec![]];
    for node in pattern.nodes() {
        let fits = |map: &[u32], image: u32| {
            (0..).zip(map).all(|(old, &other)| {
                other != image && (!pattern.has_edge(old, node) || graph.has_edge(other, image))
            })
        };
        let longer = |map: &Vec<u32>| -> Vec<_> {
            graph
                .nodes()
                .filter(|&image| fits(map, image))
                .map(|image| [&map[..], &[image]].concat())
                .collect()
        };
        maps = maps.iter().flat_map(longer).collect();
    }
    let images = |node: usize| maps.iter().map(|map| map[node]).collect::<HashSet<_>>().len();
    (0..pattern.node_count()).map(images).min().unwrap() as f64 / graph.node_count() as f64
}

#[test]
fn the_patterns_are_all_connected_graphs_of_2_to_5_nodes() {
    let sizes: Vec<usize> = (0..30).map(|index| pattern(index).node_count()).collect();
    assert_eq!(sizes, [vec![2], vec![3; 2], vec![4; 6], vec![5; 21]].concat());
    for later in 0..30 {
        assert!(pattern(later).components().iter().all(|&root| root == 0));
        assert!((0..later).all(|earlier| brute_force(&pattern(later), &pattern(earlier)) == 0.0), "{later}");
    }
}

#[test]
fn supports_match_brute_force() {
    for seed in 0..60 {
        let nodes = 7 + seed % 7;
        let model = match seed % 3 {
            0 => Model::ErdosRenyi { degree: 1.0 + f64::from(seed) / 12.0 },
            1 => Model::BarabasiAlbert { edges: 1 + seed % 2 },
            _ => Model::ForestFire { forward: 0.4, backward: 0.3 },
        };
        let mut ends = generated(model, nodes, seed).ends().to_vec();
        ends.extend([[1, 1], [5, 6], [6, 5], [5, 6]]);
        let graph = Graph::from_edges(nodes as usize, ends);
        let expected: Vec<f64> = (0..30).map(|index| brute_force(&pattern(index), &graph.simple())).collect();
        assert_eq!(vector("fsm5", &graph), expected, "seed {seed}");
        assert_eq!(vector("fsm", &graph), expected[..SMALL]);
    }
}

#[test]
fn hubs_cost_steps_in_proportion_to_their_edges() {
    let spokes = |hub: u32| (2..20_002).map(move |leaf| [hub, leaf]);
    let blades = (1..=10_000).map(|blade| [2 * blade, 2 * blade + 1]);
    for (ends, images) in [
        (spokes(0).collect::<Vec<_>>(), [20_001, 1, 0, 1, 0, 0, 0, 0, 0]),
        (spokes(0).chain(spokes(1)).collect(), [20_002, 20_002, 0, 2, 20_002, 0, 20_002, 0, 0]),
        (spokes(0).chain(blades).collect(), [20_001, 20_001, 20_001, 1, 20_000, 1, 0, 0, 0]),
    ] {
        let graph = Graph::from_edges(20_002, ends);
        let found = supports_within(&graph, &Features::of(&graph), SMALL, 2_000_000, QUIET).unwrap();
        assert_eq!(found, images.map(|count| f64::from(count) / 20_002.0));
    }
}

#[test]
fn past_the_budget_there_is_an_error_and_no_guess() {
    let graph = generated(Model::ErdosRenyi { degree: 8.0 }, 500, 1);
    let features = Features::of(&graph);
    assert!(supports_within(&graph, &features, 30, 5000, QUIET).unwrap_err().message.contains("work budget"));
    assert!(supports(&graph, &features, 30, QUIET).is_ok());
}

#[test]
fn only_patterns_frequent_in_both_count() {
    let vectors = vec![
        vec![1.0, 0.5, 0.2, 0.05, 0.0, 0.0, 0.0, 0.0, 0.0],
        vec![1.0, 0.3, 0.05, 0.4, 0.0, 0.0, 0.0, 0.0, 0.0],
    ];
    let distance = |id: &str, min_support| {
        of_vectors(&method(id).with("minSupport", min_support).unwrap(), vectors.clone())
            .distance(0, 1)
            .unwrap()
    };
    let found = [distance("fsm", 0.1), distance("fsm", 0.0), distance("fsm-cosine", 0.1)];
    assert_close(
        &found,
        &[0.25 / 2.0, (0.25 + 0.6 + 7.0 / 9.0) / 4.0, 1.0 - 1.15 / (1.25f64 * 1.09).sqrt()],
        1e-12,
    );
    assert_eq!(collection("fsm", &[lettered("aa"), lettered("ab")]).distance(0, 1), None);
}
