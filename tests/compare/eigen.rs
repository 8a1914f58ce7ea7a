use crate::tests::compare::support::*;
use netsimile::baseline::eigen::largest;
use netsimile::generate::{Model, Random};
use netsimile::graph::Graph;
use netsimile::work::QUIET;
use std::f64::consts::PI;

/// All eigenvalues by Jacobi's method, which shares nothing with the solver under test.
fn dense(graph: &Graph) -> Vec<f64> {
    let (simple, size) = (graph.simple(), graph.node_count());
    let row = |a: u32| simple.nodes().map(|b| f64::from(simple.has_edge(a, b))).collect();
    let (mut matrix, mut turned): (Vec<Vec<f64>>, _) = (simple.nodes().map(row).collect(), true);
    while std::mem::take(&mut turned) {
        for [p, q] in clique(0..size as u32).into_iter().map(|pair| pair.map(|node| node as usize)) {
            if matrix[p][q].abs() > 1e-9 {
                turned = true;
                let (sin, cos) =
                    ((2.0 * matrix[p][q] / (matrix[p][p] - matrix[q][q])).atan() / 2.0).sin_cos();
                let turn = |a: f64, b: f64| (cos * a + sin * b, cos * b - sin * a);
                matrix.iter_mut().for_each(|row| (row[p], row[q]) = turn(row[p], row[q]));
                let [upper, lower] = matrix.get_disjoint_mut([p, q]).unwrap();
                upper.iter_mut().zip(lower).for_each(|(a, b)| (*a, *b) = turn(*a, *b));
            }
        }
    }
    (0..size).map(|i| matrix[i][i]).collect()
}

#[track_caller]
fn assert_spectrum(graph: &Graph, mut expected: Vec<f64>) {
    expected.sort_by(|a, b| b.total_cmp(a));
    expected.resize(10, 0.0);
    let found = largest(graph, QUIET).unwrap();
    assert_close(&found, &expected, 1e-6);
    assert!(found.iter().zip(&expected).all(|(&found, expected)| expected.abs() > 1e-8 || found == 0.0));
}

fn copies(graph: &Graph, count: u32) -> Graph {
    let size = graph.node_count() as u32;
    let ends =
        (0..count).flat_map(|copy| graph.ends().iter().map(move |ends| ends.map(|end| end + copy * size)));
    Graph::from_edges((size * count) as usize, ends.collect())
}

#[test]
fn random_graphs_match_a_dense_solver() {
    let mut random = Random::new(1);
    for seed in 0..16 {
        let nodes = if seed < 8 { 13 + random.below(60) } else { 101 + random.below(30) };
        let graph = generated(varied_model(seed, &mut random), nodes as u32, seed as u32);
        assert_spectrum(&graph, dense(&graph));
    }
    for graph in [
        lettered("aa"),
        lettered("ab"),
        lettered("ab bc ca cd"),
        generated(Model::ErdosRenyi { degree: 0.4 }, 150, 1),
    ] {
        assert_spectrum(&graph, dense(&graph));
    }
}

#[test]
fn identical_components_repeat_every_eigenvalue() {
    let part = generated(Model::BarabasiAlbert { edges: 2 }, 60, 1);
    for count in [2, 3, 4, 9, 10, 25] {
        assert_spectrum(&copies(&part, count), dense(&part).repeat(count as usize));
    }
}

#[test]
fn repeats_within_one_component_are_counted() {
    for cliques in [2, 3, 4, 7, 12] {
        let mut ends = generated(Model::BarabasiAlbert { edges: 1 }, 80, 2).ends().to_vec();
        for first in (0..cliques).map(|clique| 80 + 11 * clique) {
            ends.extend(clique(first..first + 11).into_iter().chain([[0, first]]));
        }
        let graph = Graph::from_edges(80 + 11 * cliques as usize, ends);
        assert_spectrum(&graph, dense(&graph));
    }
}

#[test]
fn lattices_have_their_closed_forms() {
    for size in [500, 3001] {
        let cycle = generated(Model::WattsStrogatz { degree: 2, rewire: 0.0 }, size, 0);
        assert_spectrum(
            &cycle,
            (0..size).map(|k| 2.0 * (2.0 * PI * f64::from(k) / f64::from(size)).cos()).collect(),
        );
    }
    for (rows, columns) in [(1, 2000), (40, 40), (30, 70)] {
        let cells = || 0..rows * columns;
        let across = cells().filter(|cell| cell % columns > 0).map(|cell| [cell - 1, cell]);
        let down = cells().filter(|&cell| cell >= columns).map(|cell| [cell - columns, cell]);
        let wave = |k: u32, length: u32| 2.0 * (PI * f64::from(k + 1) / f64::from(length + 1)).cos();
        let spectrum =
            cells().map(|cell| wave(cell / columns, rows) + wave(cell % columns, columns)).collect();
        assert_spectrum(&Graph::from_edges(cells().len(), across.chain(down).collect()), spectrum);
    }
    let cube = (0..1024).flat_map(|node| (0..10).map(move |bit| [node, node ^ 1 << bit])).collect();
    assert_spectrum(&Graph::from_edges(1024, cube), [vec![10.0], vec![8.0; 10]].concat());
}

#[test]
fn graphs_with_few_distinct_eigenvalues() {
    assert_spectrum(&Graph::from_edges(500, vec![]), vec![]);
    assert_spectrum(&Graph::from_edges(500, vec![[3, 4]]), vec![1.0]);
    assert_spectrum(&Graph::from_edges(40_001, (1..=40_000).map(|leaf| [0, leaf]).collect()), vec![200.0]);
    assert_spectrum(&Graph::from_edges(200, clique(0..200)), [vec![199.0], vec![-1.0; 199]].concat());
    assert_spectrum(
        &Graph::from_edges(203, clique(0..200)),
        [vec![199.0], vec![0.0; 3], vec![-1.0; 199]].concat(),
    );
    let both_sides = (0..90).flat_map(|a| (90..250).map(move |b| [a, b])).collect();
    assert_spectrum(&Graph::from_edges(250, both_sides), vec![120.0]);
}
