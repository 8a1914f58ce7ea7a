use crate::tests::core::support::*;
use netsimile::graph::{Directedness, Direction, Graph, GraphBuilder};
use netsimile::similarity::measure::MEASURES;
use netsimile::similarity::{Filter, Measure, Space, TopMatches, Vectors, role};
use netsimile::study::Study;
use netsimile::work::{QUIET, Share};
use proptest::prelude::*;

/// The definitions on a dense matrix.
struct Dense {
    edge: Vec<Vec<bool>>,
    value: Vec<Vec<f64>>,
    linked: Vec<Vec<bool>>,
    side: Option<Vec<bool>>,
}

impl Dense {
    fn new(graph: &Graph, vectors: Vectors) -> Self {
        let n = graph.node_count();
        let (mut listed, mut sum) = (vec![vec![false; n]; n], vec![vec![0.0; n]; n]);
        for (record, &[a, b]) in graph.ends().iter().enumerate().filter(|(_, [a, b])| a != b) {
            listed[a as usize][b as usize] = true;
            sum[a as usize][b as usize] += graph.weights().map_or(1.0, |weights| weights[record]);
        }
        let symmetric = (0..n).all(|a| (0..n).all(|b| sum[a][b] == sum[b][a]));
        let entry = |a: usize, b: usize| {
            let (edge, weight) = match vectors.direction.unwrap() {
                Direction::Out => (listed[a][b], sum[a][b]),
                Direction::In => (listed[b][a], sum[b][a]),
                Direction::Undirected => {
                    (listed[a][b] || listed[b][a], sum[a][b] + if symmetric { 0.0 } else { sum[b][a] })
                }
            };
            let edge = match graph.sides() {
                Some(sides) => edge && sides[a] != sides[b],
                None => edge || (a == b && vectors.own_neighbor),
            };
            let edge = edge && !(vectors.weighted && weight == 0.0);
            (edge, if vectors.weighted && edge { weight } else { f64::from(u8::from(edge)) })
        };
        let (edge, value) = (0..n).map(|a| (0..n).map(|b| entry(a, b)).unzip()).unzip();
        let linked = (0..n).map(|a| (0..n).map(|b| listed[a][b] || listed[b][a]).collect()).collect();
        Self { edge, value, linked, side: graph.sides().map(<[bool]>::to_vec) }
    }

    fn degree(&self, node: usize) -> f64 {
        self.edge[node].iter().filter(|&&edge| edge).count() as f64
    }

    fn shared(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        (0..self.edge.len()).filter(move |&z| self.edge[a][z] && self.edge[b][z])
    }

    fn score(&self, measure: &str, a: usize, b: usize) -> Option<f64> {
        if self.side.as_ref().is_some_and(|side| side[a] != side[b]) {
            return None;
        }
        let vector = |node: usize| {
            let entries =
                (0..self.edge.len()).filter(|&z| self.side.as_ref().is_none_or(|side| side[z] != side[node]));
            let values: Vec<f64> = entries.map(|z| self.value[node][z]).collect();
            let mean =
                if measure == "pearson" { values.iter().sum::<f64>() / values.len() as f64 } else { 0.0 };
            values.iter().map(|value| value - mean).collect::<Vec<f64>>()
        };
        let dot = |x: &[f64], y: &[f64]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f64>();
        let holders = |z: usize| self.edge.iter().filter(|row| row[z]).count() as f64;
        let (shared, ka, kb) = (self.shared(a, b).count() as f64, self.degree(a), self.degree(b));
        let score = match measure {
            "cosine" | "pearson" => {
                let (x, y) = (vector(a), vector(b));
                dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt()
            }
            "common" => shared,
            "jaccard" => {
                shared / (0..self.edge.len()).filter(|&z| self.edge[a][z] || self.edge[b][z]).count() as f64
            }
            "dice" => 2.0 * shared / (ka + kb),
            "overlap" => shared / ka.min(kb),
            "adamic-adar" => self.shared(a, b).map(|z| 1.0 / holders(z).ln()).sum(),
            "resource-allocation" => self.shared(a, b).map(|z| 1.0 / holders(z)).sum(),
            other => panic!("{other} has no naive twin"),
        };
        Some(score).filter(|score| score.is_finite())
    }

    /// Every pair that may be listed, best first, as `(node, other, score)`.
    fn ranked(&self, scores: &[Vec<Option<f64>>], filter: Filter) -> Vec<(u32, u32, f64)> {
        let n = self.edge.len();
        let round = |score: f64| (score * 1e12).round();
        let large = |node| self.degree(node) >= f64::from(filter.min_degree.unwrap_or(0));
        let mut pairs: Vec<(u32, u32, f64)> = (0..n * n)
            .map(|pair| (pair / n, pair % n))
            .filter_map(|(a, b)| Some((a, b, scores[a][b]?)))
            .filter(|&(a, b, score)| {
                a != b && score > 1e-12 && round(score) >= round(filter.min_score.unwrap_or(0.0))
            })
            .filter(|&(a, b, _)| large(a) && large(b) && !(filter.unlinked && self.linked[a][b]))
            .filter(|&(a, b, _)| self.shared(a, b).count() as u32 >= filter.min_shared.unwrap_or(0))
            .map(|(a, b, score)| (a as u32, b as u32, score))
            .collect();
        pairs.sort_by(|x, y| round(y.2).total_cmp(&round(x.2)));
        pairs
    }
}

#[track_caller]
fn assert_same_pairs(
    actual: impl IntoIterator<Item = (u32, u32, f64)>,
    expected: impl IntoIterator<Item = (u32, u32, f64)>,
) {
    let split = |(a, b, score)| ((a, b), score);
    let (pairs, scores): (Vec<_>, Vec<_>) = actual.into_iter().map(split).unzip();
    let (expected_pairs, expected_scores): (Vec<_>, Vec<_>) = expected.into_iter().map(split).unzip();
    assert_eq!(pairs, expected_pairs);
    assert_close(&scores, &expected_scores, 1e-12);
}

fn graphs() -> impl Strategy<Value = Graph> {
    let weights =
        prop::collection::vec(prop::sample::select(vec![1.0, 1.0, 2.0, 0.5, 4.0, -1.0, -2.0]), 1..9);
    // Nearly every node has the first hub and some of the other three, so there are few kinds of row.
    let crowds = prop::collection::vec(0..32u32, 150..170).prop_map(|rows| {
        let hubs = |(node, &row): (u32, &u32)| {
            (0..4)
                .filter(move |hub| if *hub == 0 { row < 31 } else { row >> hub & 1 == 1 })
                .map(move |hub| [node, hub])
        };
        (rows.len() as u32 + 4, (4..).zip(&rows).flat_map(hubs).collect())
    });
    (prop_oneof![3 => messy_ends(170), 1 => crowds], weights, 0..4, 0..3).prop_map(
        |((nodes, ends), weights, layout, sparse)| {
            let mut builder = GraphBuilder::new();
            (0..nodes).for_each(|node| _ = builder.numbered_node(node));
            // Dropping the loose edges leaves hubs whose neighbors are twins.
            let skipped = if sparse == 0 { ends.len().saturating_sub(nodes as usize * 3 / 2) } else { 0 };
            for (&[a, b], &weight) in ends.iter().skip(skipped).zip(weights.iter().cycle()) {
                builder.record(a, b, Some(weight), None);
                if layout == 0 {
                    builder.record(b, a, Some(weight), None);
                }
            }
            (0..nodes)
                .filter(|node| layout == 1 && node % 4 == 1)
                .for_each(|node| builder.put_on_second_side(node));
            builder.finish().unwrap()
        },
    )
}

fn filters() -> impl Strategy<Value = Filter> {
    let sometimes = |limit: u32| prop::option::weighted(0.25, 0..limit);
    (
        prop::option::weighted(0.2, prop::sample::select(vec![0.25, 0.5, 1.0])),
        sometimes(5),
        sometimes(3),
        prop::bool::weighted(0.3),
    )
        .prop_map(|(min_score, min_degree, min_shared, unlinked)| Filter {
            min_score,
            min_degree,
            min_shared,
            unlinked,
        })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_measure_direction_and_weighting_matches_the_dense_twin(
        graph in graphs(),
        direction in prop::sample::select(vec![Direction::Undirected, Direction::Out, Direction::In]),
        kind in 0..4,
        filter in filters(),
        k in 1..12usize,
        of in 1..3usize,
    ) {
        let vectors = Vectors { direction: Some(direction), weighted: kind >= 2, own_neighbor: kind == 1 };
        let nodes: Vec<u32> = (0..graph.node_count() as u32).collect();
        for measure in MEASURES {
            let dense = Dense::new(&graph, Vectors { weighted: vectors.weighted && measure.info.uses_weights(), ..vectors });
            let space = Space::new(&graph, measure, vectors).unwrap();
            let scores: Vec<Vec<_>> = space.score_rows(&nodes, &nodes).collect();
            for (a, row) in scores.iter().enumerate() {
                for (b, score) in row.iter().enumerate().filter(|&(b, _)| a != b) {
                    assert_close(score.as_slice(), dense.score(measure.info.id, a, b).as_slice(), 1e-12);
                }
            }

            // The checked scores are ranked, since the twin's last bit can round a tie the other way.
            let ranked = dense.ranked(&scores, filter);
            let best_of = |node: u32| ranked.iter().copied().filter(move |pair| pair.0 == node).take(k);
            let shares: Vec<_> = (0..of).map(|index| space.top_matches(k, filter, Share { index, of }, QUIET)).collect();
            assert_same_pairs(TopMatches::rows(&shares), space.nodes().flat_map(best_of));

            if let Some(&(node, other, score)) = ranked.first() {
                let ranking = space.ranking(node, k, filter);
                assert_same_pairs(ranking.most.iter().map(|found| (node, found.node, found.score)), best_of(node));
                let pair = space.explain(graph.names(), [node, other], 1000);
                assert_close(pair.score.as_slice(), &[score], 1e-12);
                assert_close(&[pair.formula.value()], &[score], 1e-9);
                prop_assert_eq!(pair.shared as usize, dense.shared(node as usize, other as usize).count());
            }

            let with_two = dense.ranked(&scores, Filter { min_shared: filter.min_shared.or(Some(2)), ..filter });
            let pairs = space.top_pairs(k, filter, QUIET).into_iter().map(|(a, b, score, _)| (a, b, score));
            assert_same_pairs(pairs, with_two.into_iter().filter(|(a, b, _)| a < b).take(k));
        }
    }

    #[test]
    fn a_relabelled_copy_holds_every_nodes_twin((nodes, ends) in messy_ends(60)) {
        let relabel = |node: u32| nodes - 1 - node;
        let copy = Graph::from_edges(nodes as usize, ends.iter().rev().map(|pair| pair.map(relabel)).collect());
        let (original, copied) = (Study::unprepared(Graph::from_edges(nodes as usize, ends)).unwrap(), Study::unprepared(copy).unwrap());
        for node in 0..nodes {
            let nearest = role::nearest(&original, node, &copied, nodes as usize, QUIET);
            prop_assert!(nearest.iter().any(|found| found.node == relabel(node) && found.distance < 1e-9));
            prop_assert!(nearest.is_sorted_by(|a, b| a.distance <= b.distance + 1e-12));
        }
    }
}

trait Evaluate {
    fn value(&self) -> f64;
}

impl Evaluate for netsimile::similarity::formula::Formula {
    fn value(&self) -> f64 {
        match self {
            Self::Quantity { value, .. } | Self::Number { value } => *value,
            Self::Fraction { over, under } => over.value() / under.value(),
            Self::Root { of } => of.value().sqrt(),
            Self::Joined { sign, terms } => {
                let apply = |a: f64, b: f64| {
                    if *sign == '×' {
                        a * b
                    } else if *sign == '+' {
                        a + b
                    } else {
                        a - b
                    }
                };
                terms.iter().map(Self::value).reduce(apply).unwrap()
            }
        }
    }
}

fn score(graph: &Graph, measure: &str, vectors: Vectors, a: u32, b: u32) -> Option<f64> {
    Space::new(graph, Measure::named(measure).unwrap(), vectors).unwrap().scores(a, &[b])[0]
}

#[test]
fn worked_values_on_the_triangle_with_a_tail() {
    let graph = triangle_with_tail();
    let scores = |measure| {
        [(0, 1), (0, 2), (0, 3), (2, 3)]
            .map(|(a, b)| score(&graph, measure, Vectors::default(), a, b).unwrap())
    };
    assert_close(&scores("cosine"), &[0.5, 0.408248, 0.5f64.sqrt(), 0.0], 1e-6);
    assert_close(&scores("pearson"), &[0.0, -0.577350, 0.577350, -1.0], 1e-6);
    assert_eq!(
        score(&graph, "cosine", Vectors { own_neighbor: true, ..Vectors::default() }, 0, 1),
        Some(1.0)
    );
    // Nodes 0 and 3: (2, 1, 5/2, 2/3, 3, 1, 1) and (1, 0, 3, 1/3, 1, 2, 2).
    let study = Study::unprepared(graph).unwrap();
    let tail = role::nearest(&study, 0, &study, 3, QUIET).into_iter().find(|found| found.node == 3);
    assert_close(&[tail.unwrap().distance], &[(4.0 / 3.0 + 1.0 + 1.0 / 11.0 + 0.5) / 7.0], 1e-12);
}

#[test]
fn opposite_weights_correlate_with_no_shared_neighbor() {
    let graph = weighted(5, &[(0, 1, 1.0), (2, 3, -1.0)], Directedness::Directed);
    let rows = Vectors { direction: Some(Direction::Out), weighted: true, own_neighbor: false };
    assert_close(score(&graph, "pearson", rows, 0, 2).as_slice(), &[0.25], 1e-12);
    assert_eq!(score(&graph, "cosine", rows, 0, 4), None);
    // A directed file is compared by its columns, and nothing points to node 0.
    assert_eq!(score(&graph, "cosine", Vectors::default(), 0, 2), None);
}

#[test]
fn the_leaves_of_large_hubs_tie_in_file_order() {
    let nodes = 200_000;
    let star = (1..nodes).map(|leaf| (0, leaf, f64::from(1 + leaf % 7)));
    let two_hubs = (2..nodes).flat_map(|leaf| [(0, leaf, 1.0), (1, leaf, 2.0)]);
    for (records, first) in [(star.collect::<Vec<_>>(), 1), (two_hubs.collect(), 2)] {
        let graph = weighted(nodes, &records, Directedness::Undirected);
        for (measure, weighted) in [("cosine", false), ("pearson", false), ("pearson", true)] {
            let space = Space::new(
                &graph,
                Measure::named(measure).unwrap(),
                Vectors { weighted, ..Vectors::default() },
            )
            .unwrap();
            let top = [space.top_matches(10, Filter::default(), Share::WHOLE, QUIET)];
            assert_same_pairs(
                TopMatches::rows(&top).filter(|row| row.0 == 5000),
                (first..first + 10).map(|other| (5000, other, 1.0)),
            );
        }
    }
}
