use crate::tests::compare::support::*;
use netsimile::analysis::timeline::TimeVerdict;
use netsimile::analysis::windows::{TimeWindow, label, parse_width, suggested_width, windows};
use netsimile::generate::{Model, Random};
use netsimile::graph::prepare::Preparation;
use netsimile::graph::{Graph, GraphBuilder};
use netsimile::work::QUIET;

fn timed(times: &[f64]) -> Graph {
    let mut builder = GraphBuilder::new();
    for (record, &time) in (0..).zip(times) {
        let [a, b] = [record, record + 1].map(|number| builder.numbered_node(number));
        builder.record(a, b, None, Some(time));
    }
    builder.finish().unwrap()
}

#[test]
fn a_planted_clique_is_a_spike_in_19_of_20_seeds() {
    let flagged = (0..20).filter(|&seed| {
        let mut series: Vec<Graph> =
            (0..30).map(|day| generated(Model::BarabasiAlbert { edges: 3 }, 1000, 30 * seed + day)).collect();
        let (mut nodes, day): (Vec<u32>, _) = ((0..1000).collect(), 5 + seed as usize);
        Random::new(seed).shuffle(&mut nodes);
        let planted = clique(0..30).into_iter().map(|ends| ends.map(|end| nodes[end as usize]));
        series[day] = Graph::from_edges(1000, series[day].ends().iter().copied().chain(planted).collect());
        let steps = collection("canberra", &series).timeline(1, QUIET).unwrap().steps;
        steps[day - 1].spike || steps[day].spike
    });
    let flagged = flagged.count();
    println!("{flagged} flagged");
    assert!(flagged >= 19);
}

#[test]
fn gaps_and_partial_windows_are_no_spikes() {
    let values = [2.0, 3.0, 2.0, f64::NAN, 3.0, 2.0, 3.0, 2.0, 3.0, 2.0, 18.0, 0.1];
    let windows = values
        .map(|value| (TimeWindow { from: 0.0, to: 1.0, records: 1, partial: value == 0.1 }, String::new()));
    let found = points(&values).timeline_of(windows.into(), 1, QUIET).unwrap();
    // Seven steps of 0.2 and one of 0.8.
    assert_close(&[found.threshold.unwrap()], &[0.2 + 3.0 * 0.6 / 7.0], 1e-12);
    assert_eq!((0..11).filter(|&step| found.steps[step].spike).collect::<Vec<_>>(), [9]);
    assert_eq!((0..11).filter(|&step| found.steps[step].distance.is_none()).collect::<Vec<_>>(), [2, 3]);
    for short in [&[1.0, 2.0][..], &[1.0, 1.0, 1.0]] {
        let found = points(short).timeline(1, QUIET).unwrap();
        assert!(found.verdict == TimeVerdict::TooShort && found.steps.iter().all(|step| !step.spike));
    }
}

#[test]
fn the_lasting_change_is_the_best_split() {
    let mut random = Random::new(4);
    for shift in [0.0, 2.0] {
        let values: Vec<f64> =
            (0..20).map(|day| 1.0 + random.unit() + if day >= 13 { shift } else { 0.0 }).collect();
        let all = points(&values);
        let mean = |keep: &dyn Fn(u32, u32) -> bool| {
            let pairs: Vec<_> = clique(0..20).into_iter().filter(|&[a, b]| keep(a, b)).collect();
            pairs.iter().map(|&[a, b]| all.distance(a as usize, b as usize).unwrap()).sum::<f64>()
                / pairs.len() as f64
        };
        let score = |i: u32| {
            f64::from(i * (20 - i)) / 20.0
                * (2.0 * mean(&|a, b| a < i && b >= i) - mean(&|_, b| b < i) - mean(&|a, _| a >= i))
        };
        let best = (2..=18).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap();
        let whole = all.timeline(1, QUIET).unwrap();
        let found = whole.change.unwrap();
        assert_close(&[found.first_after as f64, found.score], &[best.into(), score(best)], 1e-12);
        assert_eq!(
            (whole.verdict == TimeVerdict::ChangedForGood, best == 13 && found.p == 0.001),
            (shift > 0.0, shift > 0.0)
        );
    }
    let across_gap = points(&[1.0, 1.0, f64::NAN, 5.0, 5.0]).timeline(1, QUIET).unwrap().change.unwrap();
    assert_eq!((across_gap.last_before, across_gap.first_after), (1, 3));
    assert_eq!(points(&[1.0; 8]).timeline(1, QUIET).unwrap().change.unwrap().p, 1.0);
}

#[test]
fn windows_start_at_the_earliest_time() {
    let found = windows(&timed(&[15.0, 5.0, 14.0, f64::NAN, 37.0]), 10.0).unwrap();
    let summary: Vec<_> = found
        .iter()
        .map(|(w, graph)| (w.from, w.records, w.partial, graph.as_ref().map(Graph::node_count)))
        .collect();
    assert_eq!(
        summary,
        [
            (5.0, 2, false, Some(3)),
            (15.0, 1, false, Some(2)),
            (25.0, 0, false, None),
            (35.0, 1, true, Some(2))
        ]
    );
    let years = timed(&[2001.0, 2002.0, 2003.0]);
    assert!(windows(&years, 1.0).unwrap().iter().all(|(window, _)| window.records == 1 && !window.partial));
    assert_eq!(suggested_width(&years), Some(1.0));
    assert_eq!(suggested_width(&timed(&[1.08e9, 1.08e9 + 1.0, 1.097e9])), Some(604_800.0));
}

#[test]
fn a_window_is_what_its_preparation_gives() {
    let graph = timed(&(0..300).map(|tick| f64::from(tick) / 100.0 + 0.1).collect::<Vec<_>>());
    for (window, part) in windows(&graph, 0.1).unwrap() {
        let preparation = Preparation { window: Some([window.from, window.to]), ..Preparation::default() };
        assert_eq!(*preparation.apply(&graph).unwrap().graph, part.unwrap());
    }
}

#[test]
fn bad_widths_are_refused() {
    let cause = |graph: &Graph, width| windows(graph, width).unwrap_err().message;
    let graph = timed(&[0.0, 1e9]);
    assert!(
        [0.0, -1.0, f64::NAN, f64::INFINITY].iter().all(|&width| cause(&graph, width).contains("above 0"))
    );
    assert!(cause(&graph, 1.0).contains("more than 5000 windows"));
    assert!(cause(&lettered("ab"), 1.0).contains("no times"));
}

#[test]
fn windows_are_named_by_their_start_and_their_widths_are_read() {
    // From `date -u -d @SECONDS`.
    let dated = [
        (0.0, 86_400.0),
        (951_827_696.0, 1.0),
        (1_735_689_599.0, 3600.0),
        (-86_401.0, 1.0),
        (4_107_542_400.0, 1e6),
    ];
    let expected =
        ["1970-01-01", "2000-02-29 12:34:56", "2024-12-31 23:59", "1969-12-30 23:59:59", "2100-03-01"];
    assert_eq!(dated.map(|(from, width)| label(from, width, true)), expected);
    assert_eq!([2007.0, 0.12345].map(|from| label(from, 1.0, false)), ["from 2007", "from 0.123"]);
    let widths = ["6h", "Day", "2 weeks", "1.5", "min"].map(|text| parse_width(text).unwrap());
    assert_eq!(widths, [21_600.0, 86_400.0, 1_209_600.0, 1.5, 60.0]);
}
