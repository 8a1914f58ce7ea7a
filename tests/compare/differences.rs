//! Where groups differ, against ranks that are counted out and sets that are searched for.

use crate::tests::compare::support::*;
use netsimile::analysis::groups::edges::EdgeDifferences;
use netsimile::generate::Random;
use netsimile::graph::Directedness;
use netsimile::method::SIGNATURE;
use netsimile::stats::shuffles::Shuffles;
use netsimile::{ErrorKind, Graph, QUIET};

fn ranks(values: &[f64]) -> Vec<f64> {
    values
        .iter()
        .map(|own| {
            values.iter().map(|other| f64::from(other < own) - f64::from(other > own)).sum::<f64>() / 2.0
        })
        .collect()
}

/// The item in place `i` is of the group `i % 3`.
fn effect(values: &[f64]) -> f64 {
    let (ranks, size) = (ranks(values), values.len() as f64 / 3.0);
    let between: f64 =
        (0..3).map(|group| ranks.iter().skip(group).step_by(3).sum::<f64>().powi(2) / size).sum();
    between / ranks.iter().map(|rank| rank * rank).sum::<f64>().max(1e-300)
}

fn tested(graphs: &[Graph], groups: Vec<String>) -> netsimile::Result<EdgeDifferences> {
    with_edges(&with_columns(&collection("canberra", graphs), &[("kind", groups)])).edge_differences(
        &design(""),
        Some(0.05),
        1,
        QUIET,
    )
}

#[test]
fn edges_nodes_and_sets_match_a_naive_twin() {
    const COUNT: usize = 21;
    let pairs = Vec::from_iter((0..9).flat_map(|a| (a + 1..9).map(move |b| [a, b])));
    let mut random = Random::new(2);
    // The first group has heavier edges at node 0, and the last pair is never linked.
    let mut weight = |graph: usize, pair: usize| {
        (random.below(5) + usize::from(pair < 3 && graph.is_multiple_of(3))) as f64 * f64::from(pair < 35)
    };
    let weights: Vec<Vec<f64>> =
        (0..COUNT).map(|graph| (0..36).map(|pair| weight(graph, pair)).collect()).collect();
    let graphs = Vec::from_iter(weights.iter().map(|weights| weighted(9, weights)));
    let found = tested(&graphs, texts((0..COUNT).map(|graph| format!("k{}", graph % 3)))).unwrap();

    let orders = Shuffles::new(&Vec::from_iter(0..COUNT as u32), &[0; COUNT]).orders(1);
    let under = |order: &Vec<usize>| {
        Vec::from_iter(
            (0..36).map(|pair| effect(&Vec::from_iter(order.iter().map(|&graph| weights[graph][pair])))),
        )
    };
    let effects: Vec<Vec<f64>> = orders.iter().map(under).collect();
    let number = |node: usize| found.nodes.name(node).parse::<usize>().unwrap();
    let reaching =
        |all: Vec<f64>| all.iter().filter(|&&value| value >= all[0] - 1e-9).count() as f64 / 1000.0;
    assert_eq!(found.of_pairs.len(), 35);
    for one in &found.of_pairs {
        let expected = effects[0][pairs
            .iter()
            .position(|&pair| pair == found.pairs[one.index].map(|node| number(node as usize)))
            .unwrap()];
        // With two degrees of freedom, the tail of χ² is exp(−H/2).
        assert_close(&[one.effect, one.p], &[expected, (-expected * 10.0).exp()], 1e-12);
    }
    for one in &found.of_nodes {
        let mean = |effects: &Vec<f64>| {
            (0..36)
                .filter(|&pair| pairs[pair].contains(&number(one.index)))
                .map(|pair| effects[pair] / 8.0)
                .sum()
        };
        assert_close(&[one.effect], &[mean(&effects[0])], 1e-12);
        assert_close(&[one.p], &[reaching(effects.iter().map(mean).collect())], 0.004);
    }
    let bar = -(0.05f64.ln()) / 10.0;
    let heaviest = |effects: &Vec<f64>| {
        let passed = || (0..36).filter(|&pair| effects[pair] > bar);
        let mut sets = Vec::from_iter(0..9);
        for [a, b] in passed().map(|pair| pairs[pair]) {
            sets = sets.iter().map(|&set| if set == sets[a] { sets[b] } else { set }).collect();
        }
        (0..9)
            .map(|set| {
                passed().filter(|&pair| sets[pairs[pair][0]] == set).map(|pair| effects[pair] - bar).sum()
            })
            .fold(0.0, f64::max)
    };
    assert_close(&[found.sets[0].p], &[reaching(effects.iter().map(heaviest).collect())], 0.003);
    assert!(found.of_pairs.is_sorted_by(|a, b| a.effect >= b.effect));
}

#[test]
fn features_are_kruskal_wallis_and_spearman() {
    let mut random = Random::new(1);
    let graphs =
        Vec::from_iter((0..12).map(|at| generated(varied_model(at % 3, &mut random), 40, at as u32)));
    let ages = Vec::from_iter((0..12).map(|at| f64::from(at * at % 13) + 0.5));
    let columns = [("kind", texts((0..12).map(|at| format!("k{}", at % 3)))), ("age", texts(&ages))];
    let mut all = with_edges(&with_columns(&collection("canberra", &graphs), &columns));
    let signatures = Vec::from_iter(all.members().iter().map(|member| member.numbers(&SIGNATURE).unwrap()));
    let values = |index: usize| Vec::from_iter(signatures.iter().map(|numbers| numbers[index]));
    for one in all.feature_differences(&design("")).unwrap().features {
        assert_close(&[one.effect], &[effect(&values(one.index))], 1e-12);
    }
    all.group_by("age").unwrap();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for one in all.feature_differences(&design("")).unwrap().features {
        let (x, y) = (ranks(&ages), ranks(&values(one.index)));
        let rho = dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt();
        assert_close(&[one.effect], &[rho * rho], 1e-12);
        assert!(rho == 0.0 || one.highest == Some(u32::from(rho > 0.0)));
    }
}

#[test]
fn a_rare_edge_in_a_small_group_is_no_discovery() {
    let graphs =
        Vec::from_iter((0..100).map(|graph| lettered(if graph == 0 { "ab bc ac" } else { "ab bc" })));
    let found = tested(&graphs, texts((0..100).map(|graph| if graph < 2 { "few" } else { "many" }))).unwrap();
    assert_close(&[found.of_pairs[0].p], &[2.0 / 100.0], 1e-12);
}

#[test]
fn direction_counts_and_a_missing_node_has_no_edges() {
    let graph = |at: usize| lettered(["ab bc cd", "ba bc"][at % 2]).with_directedness(Directedness::Directed);
    let found =
        tested(&Vec::from_iter((0..16).map(graph)), texts((0..16).map(|at| ["x", "y"][at % 2]))).unwrap();
    let mut rows = texts(found.edge_table().map(|row| {
        format!("{:?}", [&row[0], &row[1], &row[5]]).replace("Text", "").replace(['(', ')', '"'], "")
    }));
    rows.sort();
    assert_eq!(rows, ["[a, b, highest in x]", "[b, a, highest in y]", "[c, d, highest in x]"]);
    assert_eq!(found.remarks[0].text, "some graphs lack 1 node, whose edges count as absent there");
    let matrix = found.matrix(None);
    assert_eq!(
        (matrix.names.concat(), [1, 4, 11, 14].map(|cell| matrix.heat.values[cell])),
        ("abcd".into(), [-1.0, 1.0, -1.0, 0.0])
    );

    let strangers = ["ab", "cd", "ef", "gh"].map(lettered);
    assert_eq!(tested(&strangers, texts(["x", "x", "y", "y"])).err().unwrap().kind, ErrorKind::NotSameNodes);
}
