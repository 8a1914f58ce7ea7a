//! Distances that are made many at a time, against the definitions pair by pair.

use crate::tests::compare::support::*;
use netsimile::generate::Random;
use netsimile::graph::Graph;
use netsimile::work::Share;
use netsimile::{Cell, Comparison, Method, QUIET};
use std::collections::{BTreeMap, BTreeSet};

struct Plain {
    nodes: BTreeSet<usize>,
    weights: BTreeMap<[usize; 2], f64>,
}

impl Plain {
    fn random(
        nodes: usize,
        [presence, density]: [f64; 2],
        weight: fn(&mut Random) -> f64,
        random: &mut Random,
    ) -> Self {
        let nodes: BTreeSet<usize> =
            (0..nodes).filter(|&node| node == 0 || random.chance(presence)).collect();
        let pairs = nodes.iter().flat_map(|&a| nodes.range(a + 1..).map(move |&b| [a, b]));
        let weights = pairs.filter(|_| random.chance(density)).collect::<Vec<_>>();
        let weights = weights.into_iter().map(|pair| (pair, weight(random))).collect();
        Self { nodes, weights }
    }

    fn graph(&self) -> Graph {
        let edges = self.weights.iter().map(|([a, b], &weight)| (format!("n{b}"), format!("n{a}"), weight));
        named(
            &self.nodes.iter().map(|node| format!("n{node}")).collect::<Vec<_>>(),
            &edges.collect::<Vec<_>>(),
        )
    }

    fn by_edges(&self, other: &Self) -> Option<f64> {
        let both = self.weights.keys().filter(|pair| other.weights.contains_key(*pair)).count() as f64;
        Some(1.0 - both / ((self.weights.len() + other.weights.len()) as f64 - both))
            .filter(|x| x.is_finite())
    }

    fn by_weights(&self, other: &Self) -> Option<f64> {
        let shared: Vec<usize> = self.nodes.intersection(&other.nodes).copied().collect();
        let pairs =
            || shared.iter().flat_map(|&a| shared.iter().filter(move |&&b| a < b).map(move |&b| [a, b]));
        let centred = |graph: &Self| {
            let values: Vec<f64> =
                pairs().map(|pair| graph.weights.get(&pair).copied().unwrap_or(0.0)).collect();
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            values
                .iter()
                .any(|&x| x != values[0])
                .then(|| values.iter().map(|x| x - mean).collect::<Vec<_>>())
        };
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let (a, b) = (centred(self)?, centred(other)?);
        Some((1.0 - dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()) / 2.0)
    }
}

fn square(comparison: &Comparison) -> Vec<Vec<Option<f64>>> {
    let number = |cell: &Cell| if let Cell::Number(number) = *cell { Some(number) } else { None };
    comparison.table().map(|row| row[1..].iter().map(number).collect()).collect()
}

#[test]
fn products_of_dense_and_sparse_graphs_match_the_definitions() {
    let weights: [fn(&mut Random) -> f64; 5] = [
        |_| 1.0,
        |random| random.below(4) as f64,
        |random| random.unit() - 0.3,
        |random| 1000.0 + random.unit(),
        |random| 1e9 * random.below(9) as f64 + 1.0,
    ];
    let shapes = [(45, [1.0, 1.0]), (45, [0.97, 0.9]), (30, [1.0, 0.1]), (40, [0.5, 0.3]), (6, [0.6, 0.8])];
    for (seed, (nodes, shares)) in (0..).zip(shapes) {
        let mut random = Random::new(seed);
        let mut plain: Vec<Plain> =
            (0..70).map(|graph| Plain::random(nodes, shares, weights[graph % 5], &mut random)).collect();
        plain.push(Plain { nodes: plain[2].nodes.clone(), weights: plain[2].weights.clone() });
        let graphs: Vec<Graph> = plain.iter().map(Plain::graph).collect();
        for (id, twin) in [("edges", Plain::by_edges as fn(&_, &_) -> _), ("weights", Plain::by_weights)] {
            let found = square(&collection(id, &graphs));
            for (a, b) in (0..plain.len()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
                assert_close(found[a][b].as_slice(), twin(&plain[a], &plain[b]).as_slice(), 1e-11);
            }
            assert!((0..70).all(|a| found[a][a].is_none_or(|own| own == 0.0)) && found[2][70] == found[2][2]);
        }
    }
}

/// Past 1,000 graphs no table is kept, and past 4 million pairs of a graph and a set of nodes, no sums.
#[test]
fn a_large_collection_is_symmetric_and_agrees_with_its_pairs() {
    let mut random = Random::new(1);
    let graphs: Vec<Graph> =
        (0..2100).map(|_| Plain::random(18, [0.5, 0.4], Random::unit, &mut random).graph()).collect();
    for method in Method::all().filter(|method| !method.id().starts_with("fsm5")) {
        let all = collection(method.id(), &graphs[..if method.sees().weights { 2100 } else { 1050 }]);
        let found = square(&all);
        assert!((0..found.len()).all(|a| (0..a).all(|b| found[a][b] == found[b][a])), "{method:?}");
        let neighbors = all.neighbors(3, QUIET).graphs;
        let shares = (0..3).map(|index| all.nearest_in(3, Share { index, of: 3 }, QUIET)).collect();
        assert!(all.neighbors_from(3, shares).graphs == neighbors, "{method:?}");
        for a in (0..found.len()).step_by(97) {
            (0..found.len())
                .for_each(|b| assert_close(found[a][b].as_slice(), all.distance(a, b).as_slice(), 1e-11));
            let mut others: Vec<_> =
                (0..found.len()).filter_map(|b| Some((found[a][b].filter(|_| a != b)?, b))).collect();
            others.sort_by(|x, y| x.partial_cmp(y).unwrap());
            assert!(
                neighbors[a]
                    .nearest
                    .iter()
                    .map(|near| (near.distance, near.graph))
                    .eq(others.into_iter().take(3))
            );
        }
    }
}

#[test]
fn labels_of_a_large_collection_follow_from_its_table() {
    let mut random = Random::new(2);
    let graphs: Vec<Graph> =
        (0..1100).map(|_| Plain::random(9, [0.9, 0.4], |_| 1.0, &mut random).graph()).collect();
    for with_unseen in [false, true] {
        let group = |graph: u32| (!with_unseen || !graph.is_multiple_of(5)).then_some(graph % 3);
        let groups: Vec<_> = (0..1100).map(group).collect();
        let all = grouped(&collection("shape", &graphs), &groups);
        let (table, found) = (square(&all), all.label(QUIET).unwrap());
        for (own, label) in found.labels.iter().map(|label| label.unwrap()).enumerate() {
            let others = || (0..1100).filter(|&other| other != own && groups[other].is_some());
            let to = |other: usize| table[own][other].unwrap();
            let least = others().map(to).fold(f64::INFINITY, f64::min);
            let nearest = others().find(|&other| to(other) <= least + 1e-9).unwrap();
            let rival = others()
                .filter(|&other| groups[other] != groups[nearest])
                .map(to)
                .fold(f64::INFINITY, f64::min);
            assert_eq!((label.nearest.graph, label.margin), (nearest, Some((rival - to(nearest)).max(0.0))));
        }
    }
}
