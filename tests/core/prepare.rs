use crate::tests::core::support::*;
use netsimile::graph::prepare::{Negatives, Preparation, Step};
use netsimile::graph::{Directedness, Direction, Graph};
use netsimile::signature::Features;
use netsimile::words::steps;

fn edges(graph: &Graph, preparation: Preparation) -> Vec<String> {
    let graph = preparation.apply(graph).unwrap().graph;
    let matrix = graph.matrix(Direction::Undirected, false);
    matrix
        .entries()
        .filter(|(a, b, _)| a < b)
        .map(|(a, b, _)| [a, b].map(|end| graph.names().get(end)).concat())
        .collect()
}

fn complete(nodes: u32, weight: impl Fn(u32, u32) -> f64) -> Graph {
    let pairs = (0..nodes).flat_map(|a| (0..nodes).map(move |b| (a, b)));
    weighted(
        nodes,
        &pairs.map(|(a, b)| (a, b, weight(a.min(b), a.max(b)))).collect::<Vec<_>>(),
        Directedness::Unstated,
    )
}

#[test]
fn each_step_keeps_what_it_says() {
    let graph = weighted(
        7,
        &[(0, 1, 5.0), (1, 2, 2.0), (2, 0, -9.0), (3, 4, 2.0), (2, 5, 0.5), (5, 2, 1.0)],
        Directedness::Unstated,
    );
    let none = Preparation::default;
    assert_eq!(edges(&graph, none()), ["01", "02", "12", "25", "34"]);
    assert_eq!(edges(&graph, Preparation { negatives: Negatives::Drop, ..none() }), ["01", "12", "25", "34"]);
    assert_eq!(edges(&graph, Preparation { min_weight: Some(2.0), ..none() }), ["01"]);
    assert_eq!(edges(&graph, Preparation { min_weight: Some(1.2), ..none() }), ["01", "12", "25", "34"]);
    assert_eq!(
        edges(&graph, Preparation { min_weight: Some(2.0), negatives: Negatives::Absolute, ..none() }),
        ["01", "02"]
    );
    // A tenth of 21 pairs is two edges, and the second ties with the third.
    assert_eq!(edges(&graph, Preparation { density: Some(0.1), ..none() }), ["01", "12", "34"]);
    assert_eq!(edges(&graph, Preparation { largest_component: true, ..none() }), ["01", "02", "12", "25"]);
    assert_eq!(Preparation { no_isolated: true, ..none() }.apply(&graph).unwrap().graph.node_count(), 6);
    assert!(Preparation { density: Some(10.0), ..none() }.apply(&graph).is_err());
}

#[test]
fn negatives_go_by_the_weight_of_the_pair_and_zeros_count_for_nothing() {
    let graph = weighted(
        4,
        &[(0, 1, 1.0), (1, 0, -3.0), (1, 2, -1.0), (2, 1, 2.5), (2, 3, 0.0), (0, 3, 0.0)],
        Directedness::Directed,
    );
    let none = Preparation::default;
    assert_eq!(edges(&graph, Preparation { negatives: Negatives::Drop, ..none() }), ["03", "12", "23"]);
    // The pairs weigh -2 and 1.5.
    assert_eq!(
        edges(&graph, Preparation { negatives: Negatives::Absolute, min_weight: Some(1.9), ..none() }),
        ["01"]
    );
    assert_eq!(
        edges(&graph, Preparation { negatives: Negatives::Absolute, min_weight: Some(2.1), ..none() }),
        [""; 0]
    );
    assert_eq!(edges(&graph, Preparation { density: Some(0.3), ..none() }), ["01", "12"]);
}

#[test]
fn a_nearly_complete_weighted_graph_is_cut_to_a_tenth_whatever_is_added_to_its_weights() {
    let weight = |a: u32, b: u32| f64::from((a * 7919 + b * 104_729 + a * b) % 10_007) / 10_007.0 - 0.4;
    let signature = |graph: &Graph| {
        let prepared = Preparation::default().apply(graph).unwrap();
        assert!(prepared.cut_by_default);
        assert_eq!(prepared.graph.simple().edge_count(), 78);
        Features::of(&prepared.graph).signature()
    };
    assert_eq!(signature(&complete(40, weight)), signature(&complete(40, |a, b| weight(a, b) + 0.25)));

    let whole = |graph: &Graph, preparation: Preparation| edges(graph, preparation).len();
    assert_eq!(whole(&complete(40, weight), Preparation::default().uncut()), 780);
    // A tenth of 406 pairs, 15% of 190, 36% of 36, and all 28.
    assert_eq!(
        [29, 20, 9, 8].map(|nodes| whole(&complete(nodes, weight), Preparation::default())),
        [41, 29, 13, 28]
    );
    assert_eq!(whole(&complete(40, |_, _| 3.0), Preparation::default()), 780);
}

#[test]
fn the_phrases_that_were_stored_become_steps_again() {
    let strongest = |share, ties, by_default| Step::Strongest { share, ties, by_default };
    for (phrase, step) in [
        ("has no weights, so all of its edges stay", Step::NoWeights),
        ("negative weights dropped", Step::NegativesDropped),
        ("negative weights taken by size", Step::NegativesBySize),
        ("edges above weight -0.25", Step::AboveWeight { weight: -0.25 }),
        ("nearly complete, so cut to its strongest 10% of pairs", strongest(0.1, 0, true)),
        (
            "cut to its strongest 12.5% of pairs, and 1200 more that tie at the cut",
            strongest(0.125, 1200, false),
        ),
        ("largest component only", Step::LargestComponent),
        ("no isolated nodes", Step::NoIsolated),
        ("thinned by 3", Step::Other { words: "thinned by 3".into() }),
    ] {
        assert_eq!((steps::from_phrase(phrase), step.to_string()), (step, phrase.into()));
    }
    let taken = [strongest(0.2, 3, false), Step::NoIsolated, strongest(0.2, 9, false)];
    assert_eq!(
        steps::tally(&taken),
        [("cut to its strongest 20% of pairs".into(), 2), ("no isolated nodes".into(), 1)]
    );
}
