use crate::tests::compare::support::*;
use netsimile::analysis::histogram::histograms;
use netsimile::analysis::pair::{
    ChangedEdge, Changes, HypothesisTests, PairVerdict, Scale, kolmogorov_smirnov, mann_whitney,
};
use netsimile::generate::{Model, Rewiring};
use netsimile::signature::Features;
use netsimile::work::QUIET;

#[test]
fn both_tests_match_scipy_with_ties() {
    for case in 0..4 {
        let [a, b]: [Vec<f64>; 2] = fixture(&format!("/samples/{case}/samples"));
        let [u, d]: [f64; 2] = fixture(&format!("/samples/{case}/p"));
        assert_close(&[mann_whitney(&a, &b) / u, kolmogorov_smirnov(&a, &b) / d], &[1.0; 2], 1e-9);
    }
    let [karate, kite] = karate_and_kite().map(|graph| Features::of(&graph));
    let (found, expected) = (HypothesisTests::of([&karate, &kite]), fixture::<[[f64; 2]; 7]>("/classics/p"));
    for (test, found) in [found.mann_whitney, found.kolmogorov_smirnov].into_iter().enumerate() {
        let expected = expected.map(|both| both[test]);
        assert_close(&found.features, &expected, 1e-12);
        assert_close(
            &[found.max, found.mean],
            &[expected.into_iter().fold(0.0, f64::max), expected.iter().sum::<f64>() / 7.0],
            1e-12,
        );
    }
}

#[test]
fn a_relabelled_copy_has_every_p_value_1() {
    for graph in [
        generated(Model::ForestFire { forward: 0.37, backward: 0.3 }, 3000, 1),
        lettered("aa"),
        lettered("ab bc ca"),
    ] {
        let found = HypothesisTests::of([&Features::of(&graph), &Features::of(&relabelled(&graph))]);
        assert_eq!([found.mann_whitney.features, found.kolmogorov_smirnov.features], [[1.0; 7]; 2]);
    }
}

#[test]
fn histograms_hold_every_node_in_its_bin() {
    let graphs = [
        generated(Model::BarabasiAlbert { edges: 2 }, 3000, 1),
        lettered("ab bc ca cd"),
        lettered("aa"),
        lettered("ab bc ca"),
    ];
    let features = graphs.map(|graph| Features::of(&graph));
    for chosen in [&[0][..], &[1], &[2], &[3], &[0, 1]] {
        let chosen: Vec<&Features> = chosen.iter().map(|&graph| &features[graph]).collect();
        for (feature, histogram) in histograms(&chosen).into_iter().enumerate() {
            let edges = &histogram.edges;
            assert!(edges.is_sorted_by(|a, b| a < b) && (2..=34).contains(&edges.len()), "{histogram:?}");
            assert!(!histogram.whole || edges.iter().all(|edge| edge.fract() == 0.0));
            for (graph, counts) in chosen.iter().zip(&histogram.counts) {
                let holds = |bin: &[f64], x: f64| {
                    bin[0] <= x && (x < bin[1] || x == bin[1] && Some(&x) == edges.last())
                };
                let count =
                    |bin: &[f64]| graph.values(feature).iter().filter(|&&x| holds(bin, x)).count() as u32;
                assert_eq!(*counts, edges.windows(2).map(count).collect::<Vec<_>>());
                assert_eq!(counts.iter().sum::<u32>() as usize, graph.node_count());
            }
        }
    }
    let [heavy, small] = [0, 1].map(|graph| histograms(&[&features[graph]]).remove(0));
    assert!(heavy.logarithmic && !small.logarithmic);
    assert_eq!((small.edges, small.counts), (vec![1.0, 2.0, 3.0, 4.0], vec![vec![1, 2, 1]]));
}

#[test]
fn the_scale_rises_with_rewiring_and_words_a_distance() {
    let graph = generated(Model::WattsStrogatz { degree: 8, rewire: 0.1 }, 2000, 1);
    let of = |id| Scale::of(&study(&graph), &method(id), 1, QUIET).unwrap();
    // Moving a share s of the edges leaves a Jaccard distance of 2s / (1 + s).
    assert_close(&of("edges").rewired.map(Option::unwrap), &[0.02 / 1.01, 0.2 / 1.1, 1.0], 0.005);
    let found = of("canberra");
    assert!(found.rewired.is_sorted() && found.between_rewirings < found.rewired[2]);
    let said = |other| {
        PairVerdict::of(collection("canberra", &[graph.clone(), other]).distance(0, 1).unwrap(), &[found])
    };
    assert_eq!(said(relabelled(&graph)), PairVerdict::Same);
    assert_eq!(said(Rewiring::new(&graph).copy(0.001, 77)), PairVerdict::WithinOnePercent);
    assert_eq!(said(Rewiring::new(&graph).copy(0.04, 77)), PairVerdict::WithinTenPercent);
    assert_eq!(said(lettered("ab")), PairVerdict::PastFullRewiring);
    let marked = |tenth| Scale { rewired: [Some(0.01), Some(tenth), None], between_rewirings: None };
    assert_eq!(PairVerdict::of(0.157, &[marked(0.151), marked(0.165)]), PairVerdict::AboutTenPercent);
    assert_eq!(PairVerdict::of(0.5, &[]), PairVerdict::NoScale);
}

#[test]
fn a_distance_has_its_place_among_all_pairs() {
    let all = points(&[1.0, 2.0, 3.0, f64::NAN]);
    let place = all.place(all.distance(0, 1).unwrap(), QUIET).unwrap();
    assert_eq!((place.pairs, place.nearer, place.farther), (3, 1, 1));
    assert_close(&[place.median, place.counts.iter().sum::<u32>().into()], &[1.0 / 3.0, 3.0], 1e-12);
    assert_eq!(points(&[1.0, 1.0]).place(0.0, QUIET).unwrap().counts[0], 1);
    assert_eq!(points(&[1.0]).place(0.0, QUIET), None);
}

#[test]
fn changes_by_hand() {
    let graphs = [&study(&lettered("ab ac bc cd ef")), &study(&lettered("fe cb ba bx dd"))];
    let found = Changes::between(graphs, &method("edges"), 10);
    let names =
        |edges: &[ChangedEdge]| edges.iter().map(|edge| edge.names.concat()).collect::<Vec<_>>().join(" ");
    assert_eq!((names(&found.lost), names(&found.gained)), ("cd ac".into(), "bx".into()));
    assert_eq!((found.shared_nodes, found.kept_count), (6, 3));
    let nodes: Vec<_> =
        found.nodes.iter().map(|node| (&*node.name, node.kept, node.gained, node.lost)).collect();
    assert_eq!(nodes, [("d", 0, 0, 1), ("c", 1, 0, 2), ("a", 1, 0, 1), ("b", 2, 1, 0)]);
    let cosines: Vec<f64> = found.nodes.iter().filter_map(|node| node.cosine).collect();
    assert_close(&cosines, &[1.0 / 3.0, 0.5, 2.0 / 3.0].map(f64::sqrt), 1e-12);
    let short = Changes::between(graphs, &method("edges"), 1);
    assert_eq!((short.lost.len(), short.lost_count, short.nodes.len()), (1, 2, 1));
}
