use crate::tests::compare::support::*;
use netsimile::analysis::timeline::naming::show_an_order;
use netsimile::analysis::timeline::{TimeVerdict, Timeline};
use netsimile::analysis::windows::TimeWindow;
use netsimile::generate::{Model, Random};
use netsimile::graph::Graph;
use netsimile::work::{self, QUIET};

fn with_clique(graph: &Graph, size: u32, seed: u32) -> Graph {
    let mut nodes: Vec<u32> = (0..graph.node_count() as u32).collect();
    Random::new(seed).shuffle(&mut nodes);
    let planted = clique(0..size).into_iter().map(|ends| ends.map(|end| nodes[end as usize]));
    Graph::from_edges(nodes.len(), graph.ends().iter().copied().chain(planted).collect())
}

fn spikes(found: &Timeline) -> Vec<usize> {
    (0..found.steps.len()).filter(|&step| found.steps[step].spike).collect()
}

fn changes(found: &Timeline) -> Vec<usize> {
    found.changes.iter().map(|change| change.first_after).collect()
}

/// Points on a line, whose distances are close to half the differences of these numbers.
fn series(places: impl IntoIterator<Item = f64>) -> Timeline {
    points(&places.into_iter().map(f64::exp).collect::<Vec<_>>()).timeline(1, QUIET).unwrap()
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Course {
    Level,
    /// Level too, but only of graphs with hubs, whose signatures vary the most.
    Hubs,
    Growth,
    Step,
    Spike,
}

/// Snapshots of one of three models, and where the step or the spike is.
fn case(course: Course, count: usize, seed: u32) -> (Vec<Graph>, usize) {
    let model = |degree: u32| match if course == Course::Hubs { 1 } else { seed % 3 } {
        0 => Model::ErdosRenyi { degree: degree.into() },
        1 => Model::BarabasiAlbert { edges: degree / 2 },
        _ => Model::WattsStrogatz { degree, rewire: 0.1 },
    };
    let mut random = Random::new(seed);
    let place = count / 4 + random.below(count / 2 + 1);
    let mut all = generated(model(14), 200, seed).ends().to_vec();
    random.shuffle(&mut all);
    let grown = generated(Model::BarabasiAlbert { edges: 3 }, 400, seed);
    let snapshot = |time: usize| {
        let (draw, share) = (
            |degree| generated(model(degree), 200, 1000 * seed + time as u32),
            time as f64 / (count - 1) as f64,
        );
        match (course, seed / 3 % 3) {
            // Edges accumulate; nodes do; or each snapshot is drawn anew, a little denser.
            (Course::Growth, 0) => {
                Graph::from_edges(200, all[..(all.len() as f64 * (0.4 + 0.6 * share)) as usize].into())
            }
            (Course::Growth, 1) => grown.induced(&Vec::from_iter(0..100 + (300.0 * share) as u32)).unwrap(),
            (Course::Growth, _) => {
                generated(Model::ErdosRenyi { degree: 4.0 + 6.0 * share }, 200, 1000 * seed + time as u32)
            }
            (Course::Step, _) if time >= place => draw(10),
            (Course::Spike, _) if time == place => with_clique(&draw(6), 30, seed),
            _ => draw(6),
        }
    };
    ((0..count).map(snapshot).collect(), place)
}

#[test]
fn the_timeline_is_calibrated() {
    let mut failures = Vec::new();
    for course in [Course::Level, Course::Hubs, Course::Growth, Course::Step, Course::Spike] {
        for count in [8, 20, 100] {
            let outcomes = work::map(100, |seed| {
                let (graphs, place) = case(course, count, seed as u32);
                let found = collection("canberra", &graphs).timeline(1, QUIET).unwrap();
                let (true_spikes, true_changes, verdict) = match course {
                    Course::Level | Course::Hubs => (vec![], vec![], TimeVerdict::NoChangeFound),
                    Course::Growth => (vec![], vec![], TimeVerdict::Drift),
                    Course::Step => (vec![place - 1], vec![place], TimeVerdict::ChangedForGood),
                    Course::Spike => (vec![place - 1, place], vec![], TimeVerdict::NoChangeFound),
                };
                let is_false = spikes(&found).iter().any(|step| !true_spikes.contains(step))
                    || changes(&found).iter().any(|change| !true_changes.contains(change));
                let is_found =
                    found.verdict == verdict && (course != Course::Spike || found.snapshots[place].odd);
                [is_false, is_found && !is_false]
            });
            let [claimed, right] = [0, 1].map(|kind| outcomes.iter().filter(|outcome| outcome[kind]).count());
            println!("{course:?} at {count}: {claimed} false claims, {right} named rightly");
            failures.extend((claimed > 10 || count >= 20 && right < 90).then_some((course, count)));
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn among_eight_snapshots_a_jump_of_three_times_the_other_steps_is_always_shown() {
    for seed in 0..100 {
        let (mut random, place) = (Random::new(seed), seed as usize % 7);
        let mut steps: Vec<f64> = (0..7).map(|_| 0.01 + 0.01 * random.unit()).collect();
        steps[place] = 3.0 * (0..7).filter(|&step| step != place).map(|step| steps[step]).fold(0.0, f64::max);
        // Half of the series go one way throughout, and the others wander.
        let mut places = vec![0.0];
        for step in steps {
            places.push(
                places[places.len() - 1] + if seed % 2 == 0 || random.unit() < 0.5 { step } else { -step },
            );
        }
        assert_eq!(spikes(&series(places)), [place], "seed {seed}");
    }
}

#[test]
fn a_planted_clique_is_a_spike_in_17_of_20_seeds() {
    let flagged = (0..20).filter(|&seed| {
        let mut series: Vec<Graph> =
            (0..30).map(|day| generated(Model::BarabasiAlbert { edges: 3 }, 1000, 30 * seed + day)).collect();
        let day = 5 + seed as usize;
        series[day] = with_clique(&series[day], 30, seed);
        let steps = collection("canberra", &series).timeline(1, QUIET).unwrap().steps;
        steps[day - 1].spike || steps[day].spike
    });
    let flagged = flagged.count();
    println!("{flagged} flagged");
    assert!(flagged >= 17);
}

#[test]
fn gaps_and_partial_windows_are_no_spikes() {
    let values = [2.0, 3.0, 2.0, f64::NAN, 3.0, 2.0, 3.0, 2.0, 3.0, 2.0, 18.0, 0.1];
    let windows = values
        .map(|value| (TimeWindow { from: 0.0, to: 1.0, records: 1, partial: value == 0.1 }, String::new()));
    let found = points(&values).timeline_of(windows.into(), &[], 1, QUIET).unwrap();
    assert_eq!(spikes(&found), [9]);
    assert_eq!((0..11).filter(|&step| found.steps[step].distance.is_none()).collect::<Vec<_>>(), [2, 3]);
    assert_close(&[found.snapshots[10].from_first.unwrap()], &[16.0 / 20.0], 1e-12);
    for short in [&[1.0, 2.0][..], &[1.0, 1.0, 1.0]] {
        let found = points(short).timeline(1, QUIET).unwrap();
        assert!(found.verdict == TimeVerdict::TooShort && spikes(&found).is_empty());
    }
}

#[test]
fn a_short_series_says_so_and_still_shows_its_jump() {
    let found = points(&[2.0, 3.0, 2.0, 12.0, 13.0, 11.0, 12.0]).timeline(1, QUIET).unwrap();
    assert_eq!(
        found.wording().headline,
        "The jump from c to d stands out. The series is too short to test for a lasting change, which takes 8 snapshots."
    );
}

#[test]
fn the_two_models_explain_what_regression_does() {
    // With tanh(x) ≈ x, these distances are those of numbers on a line.
    let mut random = Random::new(4);
    let values: Vec<f64> = (0..20).map(|day| random.unit() + if day >= 13 { 2.0 } else { 0.0 }).collect();
    let r_squared = |x: &dyn Fn(usize) -> f64| {
        let sum = |term: &dyn Fn(usize) -> f64| (0..20).map(term).sum::<f64>();
        let covariance = |a: &dyn Fn(usize) -> f64, b: &dyn Fn(usize) -> f64| {
            sum(&|i| a(i) * b(i)) - sum(a) * sum(b) / 20.0
        };
        covariance(x, &|i| values[i]).powi(2) / covariance(x, x) / covariance(&|i| values[i], &|i| values[i])
    };
    let found = series(values.iter().map(|value| value * 1e-4));
    let fit = found.fit.as_ref().unwrap();
    assert_close(
        &[fit.line, fit.step, fit.p],
        &[r_squared(&|i| i as f64), r_squared(&|i| f64::from(i >= 13)), 0.001],
        1e-6,
    );
    assert_eq!(found.wording().headline, "It changed for good between m and n (p = 0.001).");
    let across_gap = points(&[1.0, 1.0, f64::NAN, 5.0, 5.0]).timeline(1, QUIET).unwrap();
    assert_eq!(across_gap.fit.unwrap().step_between, [1, 3]);
    assert_eq!(points(&[1.0; 8]).timeline(1, QUIET).unwrap().fit.unwrap().p, 1.0);
}

#[test]
fn several_steps_are_found_and_a_spike_hides_none() {
    let mut random = Random::new(1);
    let mut of = |levels: &[f64]| {
        series(
            levels
                .iter()
                .flat_map(|&level| [level; 8])
                .map(|level| 0.1 * (level + 0.1 * random.unit()))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(changes(&of(&[0.0, 1.0, 2.0])), [8, 16]);
    assert_eq!(changes(&of(&[0.0, 1.0, 0.0])), [8, 16]);
    assert_eq!(changes(&of(&[0.0, 2.0, 0.5, 3.0])), [8, 16, 24]);
    let found = series(
        (0..20)
            .map(|day| if day == 4 { 3.0 } else { 0.01 * random.unit() + if day < 12 { 0.0 } else { 0.1 } }),
    );
    assert_eq!((changes(&found), spikes(&found)), (vec![12], vec![3, 4, 11]));
    let found = series((0..20).map(|day| f64::from([3, 9, 15].contains(&day)) + 0.01 * random.unit()));
    assert_eq!(spikes(&found), [2, 3, 8, 9, 14, 15]);
}

#[test]
fn only_some_names_show_an_order() {
    let shows = |names: &str| show_an_order(&names.split(' ').collect::<Vec<_>>(), &[]);
    for names in ["day2 day10 day11", "2023-12-31 2024-01-01", "sub-1_ses-1 sub-1_ses-2", "t1_calm t2_storm"]
    {
        assert!(shows(names), "{names}");
    }
    for names in
        ["karate lesmis", "as2 ca-GrQc p2p4", "sub-54776_ses-1 sub-54777_ses-1", "01-02-2024 15-01-2024"]
    {
        assert!(!shows(names), "{names}");
    }
    let grouped = |groups: [&str; 2]| show_an_order(&["g1", "g2"], &groups.map(String::from));
    assert_eq!([["toxic", "safe"], ["Cluster 1", "Cluster 2"]].map(grouped), [false, true]);
}
