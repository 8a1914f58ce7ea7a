use crate::support::*;
use netsimile::compare::method::embedding;
use netsimile::compare::sweep::sweep;
use netsimile::compare::{Choice, Collection};
use netsimile::generate::{Model, Random};
use netsimile::graph::Graph;
use netsimile::graph::prepare::Preparation;
use netsimile::study::Study;
use netsimile::work::QUIET;

/// The correlations of 90 regions in six modules over 150 moments. `swapped` moves ten regions to other modules.
fn brain(seed: u32, swapped: bool, shift: f64) -> Graph {
    let mut random = Random::new(seed);
    let mut noise = || -> Vec<f64> { (0..150).map(|_| random.unit() - 0.5).collect() };
    let modules: Vec<Vec<f64>> = (0..6).map(|_| noise()).collect();
    let region = |region: usize| -> Vec<f64> {
        let module = if swapped && region < 30 && region % 15 < 5 { 1 - region / 15 } else { region / 15 };
        let series: Vec<f64> =
            modules[module].iter().zip(noise()).map(|(shared, own)| 0.7 * shared + own).collect();
        let mean = series.iter().sum::<f64>() / 150.0;
        let length = series.iter().map(|x| (x - mean).powi(2)).sum::<f64>().sqrt();
        series.iter().map(|x| (x - mean) / length).collect()
    };
    let series: Vec<Vec<f64>> = (0..90).map(region).collect();
    let correlation =
        |a: u32, b: u32| series[a as usize].iter().zip(&series[b as usize]).map(|(a, b)| a * b).sum::<f64>();
    let edges: Vec<_> = clique(0..90)
        .into_iter()
        .map(|[a, b]| (format!("r{a}"), format!("r{b}"), correlation(a, b) + shift))
        .collect();
    named(&[], &edges)
}

fn by_default(embedding: &str, graph: Graph) -> Vec<f64> {
    Study::new(graph.into(), &Preparation::default()).unwrap().vector(embedding, QUIET).unwrap()
}

#[test]
fn both_distances_match_numpy_in_any_node_order() {
    for case in 0..3 {
        let graphs = [0, 1].map(|side| {
            let at = format!("/sameNodes/{case}/graphs/{side}");
            named(&fixture::<Vec<_>>(&format!("{at}/nodes")), &fixture::<Vec<_>>(&format!("{at}/edges")))
        });
        for method in ["edges", "weights"] {
            assert_close(
                &[collection(method, &graphs).distance(0, 1).unwrap()],
                &[fixture(&format!("/sameNodes/{case}/{method}"))],
                1e-12,
            );
        }
    }
}

#[test]
fn stored_vectors_keep_their_name_hash() {
    assert_eq!(
        vector("weights", &lettered("ab")),
        [2.0, 96_858_892_993_156.0, 2_188_810_955_748_204.0, 1.0, 1.0]
    );
}

#[test]
fn constant_weights_and_empty_graphs_have_no_distance() {
    let distance = |method, a, b| collection(method, &[lettered(a), lettered(b)]).distance(0, 1);
    assert_eq!([distance("weights", "ab bc ca", "ab bc"), distance("weights", "ab bc", "xy yz")], [None; 2]);
    assert_eq!([distance("edges", "aa", "aa"), distance("edges", "ab", "xy")], [None, Some(1.0)]);
}

#[test]
fn weights_of_sparse_graphs_never_visit_all_pairs() {
    let graphs = [1, 2].map(|seed| generated(Model::ErdosRenyi { degree: 1.0 }, 300_000, seed));
    assert_close(&[collection("weights", &graphs).distance(0, 1).unwrap()], &[0.5], 1e-4);
}

#[test]
fn correlation_matrices_are_told_apart_by_default() {
    let all = |method: &str, embedding| {
        Collection::new(
            &Choice::of(method),
            (0..40).map(|seed| by_default(embedding, brain(seed, seed >= 20, 0.0))).collect(),
        )
        .unwrap()
    };
    assert!(all("canberra", "signature").overview(QUIET).closest.unwrap().distance > 0.01);
    let (weights, groups): (_, Vec<_>) =
        (all("weights", "weights"), (0..40).map(|graph| Some(graph / 20)).collect());
    assert_eq!(weights.label(&groups, QUIET).accuracy, Some(1.0));
    assert_eq!(weights.permanova(&groups, 1, QUIET).unwrap().p, 0.001);
    for seed in 20..40 {
        assert_eq!(
            by_default("signature", brain(seed, true, 0.25)),
            by_default("signature", brain(seed, true, 0.0))
        );
    }
}

#[test]
fn a_sweep_cuts_to_each_density() {
    let swept = |graph: &Graph, densities: &[f64]| {
        sweep(graph, &Preparation::default(), embedding("signature").unwrap(), densities, QUIET)
    };
    let mean_degrees: Vec<f64> = swept(&brain(1, false, 0.0), &[0.2, 0.4, 1.0])
        .unwrap()
        .iter()
        .map(|signature| signature[1])
        .collect();
    assert_close(&mean_degrees, &[0.2 * 89.0, 0.4 * 89.0, 89.0], 1e-9);
    assert!(swept(&brain(1, false, 0.0), &[2.0]).unwrap_err().message.contains("density"));
    assert!(swept(&Graph::from_edges(2, vec![[0, 1]]), &[0.1]).unwrap_err().message.contains("no weights"));
}
