//! The public interface, as another crate sees it, with arguments that make no sense.

use netsimile::compare::{Merge, canberra};
use netsimile::graph::{Directedness, Direction, Negatives};
use netsimile::signature::Features;
use netsimile::similarity::{Measure, Space, Vectors};
use netsimile::{
    Comparison, Cut, Dataset, DistanceTable, ErrorKind, Graph, Method, Preparation, QUIET, cancellable,
    distance, signature,
};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const NUMBERS: [f64; 8] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -1.0, 0.0, 5e-324, 0.5];

fn odd_graphs() -> Vec<Graph> {
    let weighted = |weight: f64| {
        Graph::from_weighted([("a", "b", weight), ("b", "a", weight), ("b", "c", -weight), ("", "c", 1.0)])
    };
    let mut graphs = vec![
        Graph::default(),
        Graph::from_edges(usize::MAX, vec![[0, 1]]),
        Graph::from_edges(1, vec![]),
        Graph::from_edges(0, vec![[7, 7]]),
        Graph::from_edges(2, vec![[0, u32::MAX], [1, 1 << 31]]).with_directedness(Directedness::Directed),
    ];
    graphs.extend(NUMBERS.into_iter().filter_map(|weight| weighted(weight).ok()));
    graphs
}

#[test]
fn ends_past_the_count_are_more_nodes_and_no_nodes_are_an_error() {
    let graph = Graph::from_edges(2, vec![[0, u32::MAX]]);
    assert_eq!((graph.node_count(), graph.node("4294967295"), graph.name(3)), (3, Ok(2), None));
    for empty in [Graph::from_edges(0, vec![]), Graph::from_edges(usize::MAX, vec![])] {
        assert_eq!(signature(&empty).unwrap_err().kind, ErrorKind::NoNodes);
        assert!(Features::of(&empty).signature()[0].is_nan());
    }
    assert_eq!(Graph::from_pairs::<&str>([]).unwrap_err().kind, ErrorKind::NoNodes);
    assert_eq!(Graph::from_weighted([("a", "b", f64::NAN)]).unwrap_err().kind, ErrorKind::NonFiniteWeight);
    assert!(canberra(&[], &[]).is_nan() && canberra(&[1.0], &[1.0, 2.0]).is_nan());
}

#[test]
fn any_graph_has_a_distance_in_range_or_an_error() {
    let graphs = odd_graphs();
    for method in Method::all() {
        for (a, b) in graphs.iter().flat_map(|a| graphs.iter().map(move |b| (a, b))) {
            assert!(
                distance(a, b, &method).ok().is_none_or(|distance| (0.0..=2.0).contains(&distance)),
                "{method:?} {a:?} {b:?}"
            );
        }
    }
    assert_eq!(
        NUMBERS.map(|value| Method::default().with("minSupport", value).is_ok()),
        NUMBERS.map(|value| (0.0..=1.0).contains(&value))
    );
    assert_eq!(Method::default().with("", 1.0).unwrap_err().kind, ErrorKind::UnknownParameter(String::new()));
}

#[test]
fn nodes_that_are_not_there_have_no_scores() {
    for graph in odd_graphs() {
        assert_eq!(Features::of(&graph).get(u32::MAX), None);
        for (measure, flags) in ["cosine", "pearson", "adamic-adar"]
            .into_iter()
            .flat_map(|id| (0..12).map(move |flags| (id, flags)))
        {
            let direction = [None, Some(Direction::In), Some(Direction::Out)][flags / 4];
            let vectors = Vectors { direction, weighted: flags & 1 > 0, own_neighbor: flags & 2 > 0 };
            let Ok(nodes) = Space::new(&graph, Measure::named(measure).unwrap(), vectors) else { continue };
            let scores = nodes.scores(0, &[0, u32::MAX, 0]);
            assert_eq!((scores[1], scores[0]), (None, scores[2]));
            assert_eq!(
                (nodes.scores(99, &[0]), nodes.most_similar(99, 1), nodes.most_similar(0, 0)),
                (vec![None], vec![], vec![])
            );
            assert!(nodes.most_similar(0, usize::MAX).len() < graph.node_count());
        }
    }
}

/// Runs every analysis, and makes its tables against the wrong graphs too. Gives the number of rows.
fn analyse(all: &Comparison) -> usize {
    let (mut tree, map) = (all.dendrogram(QUIET), all.map(QUIET));
    let mut rows = all.table().count() + usize::from(all.problem(usize::MAX).is_some());
    for pair in [[0, 0], [0, all.graphs().len() - 1], [usize::MAX, 0]] {
        rows += all.explain(pair[0], pair[1]).map_or(0, |found| found.table().count());
    }
    for graphs in [all.graphs(), &Dataset::new()] {
        for cut in NUMBERS.map(Cut::Height).into_iter().chain([0, 1, usize::MAX].map(Cut::Count)) {
            rows += tree.cluster_table(cut, graphs).count();
        }
        for count in [0, 1, usize::MAX] {
            let found = all.neighbors(count, QUIET);
            rows += found.table(graphs).count() + found.outlier_table(graphs).count();
        }
        rows += tree.table(graphs).count() + map.table(graphs).count();
        rows += all.label(QUIET).map_or(0, |found| {
            found.table(graphs).count() + found.confusion_table().count() + found.wording().detail.len()
        });
    }
    // A result's fields are the caller's to spoil.
    tree.merges.push(Merge { left: 99, right: tree.merges.len() as u32 * 2 + 2, height: f64::NAN, size: 0 });
    rows += tree.clusters(Cut::Count(2)).len();
    rows +=
        all.permanova(u32::MAX, QUIET).map_or(0, |test| test.table().count() + test.wording().detail.len());
    rows + all
        .timeline(u32::MAX, QUIET)
        .map_or(0, |found| found.table().count() + found.wording().detail.len())
}

#[test]
fn every_analysis_takes_odd_graphs_and_odd_arguments() {
    assert_eq!(Dataset::new().compare(&Method::default(), QUIET).err().unwrap().kind, ErrorKind::NoGraphs);
    let mut graphs = Dataset::new();
    for graph in odd_graphs() {
        for value in NUMBERS {
            let (negatives, some) = (Negatives::Absolute, Some(value));
            let preparations = [
                Preparation { min_weight: some, negatives, no_isolated: true, ..Preparation::default() },
                Preparation { density: some, largest_component: true, ..Preparation::default() },
                Preparation { window: Some([value, -value]), ..Preparation::default() },
            ];
            preparations
                .iter()
                .for_each(|preparation| _ = Dataset::new().add_prepared("", graph.clone(), preparation));
        }
        if graphs.add("", graph).is_ok() {
            graphs
                .set_groups(&(0..graphs.len()).map(|graph| ["a", "b", ""][graph % 3]).collect::<Vec<_>>())
                .unwrap();
            assert!(Method::all().all(|method| analyse(&graphs.compare(&method, QUIET).unwrap()) > 0));
        }
    }
    assert!(matches!(graphs.set_groups(&["a"]).unwrap_err().kind, ErrorKind::WrongLength { found: 1, .. }));
    assert_eq!((graphs.name(99), graphs.summary(99), graphs.groups().unwrap().text(99)), (None, None, None));
    assert_eq!(graphs.signatures(QUIET).count(), graphs.len());
}

#[test]
fn a_table_of_distances_is_checked() {
    let none: [&str; 0] = [];
    assert!(Dataset::new().compare_by(&DistanceTable::new("", &none, &[]).unwrap()).is_err());
    assert!(DistanceTable::new("", &["a", "b"], &[0.0]).is_err());
    for value in NUMBERS.into_iter().chain([1e99]) {
        let values: Vec<f64> = (0..25).map(|cell| if cell % 6 == 0 { 0.0 } else { value }).collect();
        let table = DistanceTable::new("", &["a", "b", "c", "d", "e"], &values);
        assert_eq!(table.is_ok(), value.is_nan() || (0.0..1e100).contains(&value), "{value}");
        let Ok(table) = table else { continue };
        let mut graphs = Dataset::of_table(&table);
        graphs.set_groups(&["x", "x", "y", "y", ""]).unwrap();
        assert!(analyse(&graphs.compare_by(&table).unwrap()) > 0);
    }
}

#[test]
fn a_long_call_stops_when_it_is_cancelled() {
    let mut graphs = Dataset::new();
    (3..200).for_each(|n| {
        graphs.add("ring", Graph::from_edges(n as usize, (0..n).map(|i| [i, (i + 1) % n]).collect())).unwrap()
    });
    graphs.set_groups(&(0..graphs.len()).map(|graph| ["a", "b"][graph % 2]).collect::<Vec<_>>()).unwrap();
    let (all, finished) = (graphs.compare(&Method::default(), QUIET).unwrap(), AtomicUsize::new(0));
    let until = |share: f64| {
        let watch =
            move |done: f64| if done < share { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        cancellable(watch, |progress| {
            all.permanova(1, progress).inspect(|_| _ = finished.fetch_add(1, Relaxed))
        })
    };
    assert_eq!((until(0.5).unwrap_err().kind, finished.load(Relaxed)), (ErrorKind::Cancelled, 0));
    assert_eq!(until(2.0), all.permanova(1, QUIET));
}

#[cfg(feature = "read")]
#[test]
fn files_are_read_from_paths() {
    let classic = concat!(env!("CARGO_MANIFEST_DIR"), "/www/examples/classic");
    assert_eq!(Graph::read(format!("{classic}/karate-club.csv")).unwrap().ends().len(), 78);
    let (graphs, _) = Dataset::read(&[classic], &Default::default(), &Preparation::default(), QUIET).unwrap();
    let [karate, kite] = ["karate-club", "krackhardt-kite"].map(|name| graphs.position(name).unwrap());
    let found = graphs.compare(&Method::default(), QUIET).unwrap().distance(karate, kite).unwrap();
    assert!((found - 19.684245 / 35.0).abs() < 1e-7);

    assert!(matches!(Graph::read(classic).unwrap_err().kind, ErrorKind::NotOneGraph { count: 5, .. }));
    for path in ["", "\0", "no such file", "Cargo.lock"] {
        assert_eq!([Graph::read(path).is_err(), DistanceTable::read(path).is_err()], [true; 2], "{path}");
    }
}
