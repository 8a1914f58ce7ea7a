use crate::tests::compare::support::*;
use netsimile::Dataset;
use netsimile::analysis::sweep::at_density;
use netsimile::generate::{Model, Random};
use netsimile::graph::Graph;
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
    let mut graphs = Dataset::new();
    (0..40).for_each(|seed| graphs.add("brain", brain(seed, seed >= 20, 0.0)).unwrap());
    graphs.set_groups(&[["controls"; 20], ["patients"; 20]].concat()).unwrap();
    let all = |id| graphs.compare(&method(id), QUIET).unwrap();
    assert!(all("canberra").dendrogram(QUIET).merges[0].height > 0.01);
    assert_eq!(all("weights").label(QUIET).unwrap().accuracy, 1.0);
    assert_eq!(all("weights").permanova(1, QUIET).unwrap().p, 0.001);
    for seed in 20..40 {
        assert_eq!(
            netsimile::signature(&brain(seed, true, 0.25)),
            netsimile::signature(&brain(seed, true, 0.0))
        );
    }
}

#[test]
fn a_sweep_cuts_to_each_density() {
    let mean_degree =
        |graph: &Graph, density| Ok(at_density(&study(graph), density)?.features(QUIET).signature()[1]);
    let found: [netsimile::Result<f64>; 4] =
        [0.2, 0.4, 1.0, 2.0].map(|density| mean_degree(&brain(1, false, 0.0), density));
    assert_close(&found.iter().flatten().copied().collect::<Vec<_>>(), &[0.2 * 89.0, 0.4 * 89.0, 89.0], 1e-9);
    assert!(found[3].as_ref().unwrap_err().message.contains("density"));
    assert!(
        mean_degree(&Graph::from_edges(2, vec![[0, 1]]), 0.1).unwrap_err().message.contains("no weights")
    );
}
