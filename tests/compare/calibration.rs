//! With no true effect, each test of groups must reject about one time in twenty.

use crate::tests::compare::support::*;
use netsimile::generate::{Model, Random};
use netsimile::{Comparison, QUIET, work};

const TRIALS: usize = 400;
const NODES: usize = 12;
const TESTS: [&str; 7] = ["groups", "spread", "contrast", "feature", "node", "edge", "set"];

fn draw(density: f64, random: &mut Random) -> Vec<f64> {
    (0..NODES * (NODES - 1) / 2)
        .map(|_| if random.chance(density) { 1.0 + random.unit() } else { 0.0 })
        .collect()
}

/// Graphs that keep most of one graph's weights.
fn relatives(count: usize, random: &mut Random) -> Vec<Vec<f64>> {
    let common = draw(0.5, random);
    let relative = |_| {
        common
            .iter()
            .zip(draw(0.5, random))
            .map(|(&kept, fresh)| if random.chance(0.15) { fresh } else { kept })
            .collect()
    };
    (0..count).map(relative).collect()
}

fn study_of(rows: Vec<(String, usize, Vec<f64>)>) -> Comparison {
    let graphs: Vec<_> = rows.iter().map(|row| weighted(NODES, &row.2)).collect();
    let columns = [
        ("term", texts(rows.iter().map(|row| &row.0))),
        ("family", texts(rows.iter().map(|row| format!("f{}", row.1)))),
    ];
    with_columns(&collection("canberra", &graphs), &columns)
}

fn group(number: usize) -> String {
    format!("g{number}")
}

/// For each of [`TESTS`] that applies, in how many trials its p is under 0.05.
fn rejections(asked: &str, make: impl Fn(&mut Random) -> Comparison + Sync) -> Vec<(&'static str, usize)> {
    let design = design(asked);
    let trials = work::map(TRIALS, |trial| {
        let (all, seed) = (make(&mut Random::new(1000 + trial as u32)), trial as u32);
        let (test, graphs) = (all.test_groups(&design, seed, QUIET).unwrap(), with_edges(&all));
        let (features, edges) = (
            graphs.feature_differences(&design).unwrap(),
            graphs.edge_differences(&design, Some(0.05), seed, QUIET).unwrap(),
        );
        let p_of = |all: &[netsimile::analysis::groups::ranks::Difference], index| {
            all.iter().find(|one| one.index == index).map(|one| one.p)
        };
        [
            Some(test.under(&design).p),
            test.spread.map(|spread| spread.p),
            all.contrasts(&design, seed, QUIET)
                .ok()
                .and_then(|found| found.pairs.iter().map(|pair| pair.corrected_p).reduce(f64::min)),
            // The mean clustering.
            p_of(&features.features, 6),
            p_of(&edges.of_nodes, 0),
            p_of(&edges.of_pairs, 0),
            Some(edges.sets.first().map_or(1.0, |set| set.p)),
        ]
    });
    let applies = |test: &usize| trials.iter().any(|trial| trial[*test].is_some());
    let count = |test: usize| {
        (TESTS[test], trials.iter().filter(|trial| trial[test].is_some_and(|p| p < 0.05)).count())
    };
    let counts = (0..TESTS.len()).filter(applies).map(count).collect();
    println!("{asked}: {counts:?}");
    counts
}

#[track_caller]
fn assert_calibrated(counts: &[(&str, usize)], tests: usize) {
    assert!(
        counts.len() == tests && counts.iter().all(|(_, count)| (8..=32).contains(count)),
        "of {TRIALS}: {counts:?}"
    );
}

#[test]
fn among_unequal_groups() {
    let make = |random: &mut Random| {
        study_of((0..30).map(|at| (group((at / 5).min(2)), at, draw(0.5, random))).collect())
    };
    assert_calibrated(&rejections("", make), 7);
}

#[test]
fn with_a_number() {
    let make = |random: &mut Random| {
        study_of((0..24).map(|at| (random.unit().to_string(), at, draw(0.5, random))).collect())
    };
    assert_calibrated(&rejections("size", make), 5);
}

#[test]
fn where_groups_differ_only_in_edges() {
    let row = |at: usize, random: &mut Random| {
        (group(at % 2), at, draw(0.35 + 0.1 * (at % 2) as f64 + 0.2 * random.unit(), random))
    };
    assert_calibrated(&rejections("size", |random| study_of((0..30).map(|at| row(at, random)).collect())), 7);
}

#[test]
fn where_groups_differ_only_in_nodes() {
    let trials = work::map(TRIALS, |trial| {
        let mut random = Random::new(trial as u32);
        let graph = |at: usize| {
            generated(
                Model::BarabasiAlbert { edges: 3 },
                (40 + 40 * (at % 2) + random.below(80)) as u32,
                (100 * trial + at) as u32,
            )
        };
        let all = with_columns(
            &collection("canberra", &Vec::from_iter((0..30).map(graph))),
            &[("term", texts((0..30).map(|at| group(at % 2))))],
        );
        let test = all.test_groups(&design(""), trial as u32, QUIET).unwrap();
        [test.before_size.p, test.after_size.unwrap().p]
    });
    let [before, after] = [0, 1].map(|test| trials.iter().filter(|p| p[test] < 0.05).count());
    println!("before size {before}, after {after}");
    assert!(before > TRIALS / 2);
    assert_calibrated(&[("after size", after)], 1);
}

#[test]
fn where_graphs_come_in_units() {
    let make = |random: &mut Random| {
        let of_family = |family: usize| {
            relatives(1 + random.below(3), random)
                .into_iter()
                .map(move |graph| (group(family % 2), family, graph))
        };
        study_of((0..20).flat_map(of_family).collect())
    };
    assert_calibrated(&rejections("//family", make), 7);
    let unaware =
        (0..40).filter(|&seed| make(&mut Random::new(seed)).permanova(seed, QUIET).unwrap().p < 0.05);
    assert!(unaware.count() > 8);
}

#[test]
fn where_each_unit_is_in_both_groups() {
    let make = |random: &mut Random| {
        let of_family = |family: usize| {
            relatives(2, random).into_iter().enumerate().map(move |(at, graph)| (group(at), family, graph))
        };
        study_of((0..30).flat_map(of_family).collect())
    };
    assert_calibrated(&rejections("/family", make), 7);
}
