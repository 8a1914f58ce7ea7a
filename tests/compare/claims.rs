//! That each analysis claims no more than its numbers support.

use crate::tests::compare::support::*;
use netsimile::analysis::assess;
use netsimile::analysis::groups::permanova::GroupVerdict;
use netsimile::analysis::pair::{Changes, HypothesisTests};
use netsimile::analysis::suggest::{Circumstances, Has, contenders, suggestions};
use netsimile::generate::{Model, Random};
use netsimile::graph::{Directedness, Graph};
use netsimile::study::Traits;
use netsimile::{Cut, Method, QUIET, words};

type Arcs = Vec<(String, String, f64)>;

fn directed(arcs: &Arcs) -> Graph {
    named(&[], arcs).with_directedness(Directedness::Directed)
}

fn random_arcs(nodes: usize, share: f64, random: &mut Random) -> Arcs {
    let pairs = (0..nodes).flat_map(|a| (0..nodes).map(move |b| (a, b))).filter(|(a, b)| a != b);
    let kept: Vec<_> = pairs.filter(|_| random.unit() < share).collect();
    kept.into_iter().map(|(a, b)| (format!("n{a}"), format!("n{b}"), 0.5 + random.unit())).collect()
}

#[test]
fn a_directed_graph_is_not_its_reversal() {
    let arcs =
        |text: &str| text.split(' ').map(|arc| (arc[..1].into(), arc[1..].into(), 1.0)).collect::<Arcs>();
    let graphs = [directed(&arcs("ab bc")), directed(&arcs("ba cb")), lettered("ab bc")];
    let by_edges = collection("edges", &graphs);
    assert_eq!([1, 2].map(|other| by_edges.distance(0, other)), [Some(1.0), Some(0.0)]);
    // Two ones each among six ordered pairs, and none in common: r = −1/2.
    assert_close(&[collection("weights", &graphs).distance(0, 1).unwrap()], &[0.75], 1e-12);
    let changes = Changes::between([&study(&graphs[0]), &study(&graphs[1])], &Method::default(), 9);
    assert_eq!([changes.kept_count, changes.gained_count, changes.lost_count], [0, 2, 2]);
    assert_eq!((&*changes.nodes[0].name, changes.nodes[0].lost), ("b", 2));
}

#[test]
fn many_directed_graphs_have_the_distances_of_their_matrices() {
    let mut random = Random::new(3);
    for (share, undirected) in [(0.15, 0), (0.95, 0), (0.5, 2)] {
        let lists: Vec<Arcs> = (0..8).map(|graph| random_arcs(12 + graph % 3, share, &mut random)).collect();
        let graph = |(place, arcs): (usize, &Arcs)| {
            if place < undirected { named(&[], arcs) } else { directed(arcs) }
        };
        let graphs: Vec<Graph> = lists.iter().enumerate().map(graph).collect();
        for id in ["edges", "weights"] {
            let all = collection(id, &graphs);
            for (a, near) in all.neighbors(7, QUIET).graphs.iter().enumerate() {
                assert_eq!(near.nearest.len(), 7);
                for other in &near.nearest {
                    let expected = match a.min(other.graph) < undirected {
                        true => collection(id, &[a, other.graph].map(|graph| named(&[], &lists[graph])))
                            .distance(0, 1)
                            .unwrap(),
                        false => naive(id, [&lists[a], &lists[other.graph]]),
                    };
                    assert_close(
                        &[other.distance, all.distance(a, other.graph).unwrap()],
                        &[expected; 2],
                        1e-12,
                    );
                }
            }
        }
    }
}

fn naive(id: &str, lists: [&Arcs; 2]) -> f64 {
    let weight = |arcs: &Arcs, a: &str, b: &str| {
        arcs.iter().find(|arc| arc.0 == a && arc.1 == b).map_or(0.0, |arc| arc.2)
    };
    if id == "edges" {
        let both = lists[0].iter().filter(|arc| weight(lists[1], &arc.0, &arc.1) > 0.0).count() as f64;
        return 1.0 - both / ((lists[0].len() + lists[1].len()) as f64 - both);
    }
    let is_shared =
        |name: &String| lists.iter().all(|arcs| arcs.iter().any(|arc| arc.0 == *name || arc.1 == *name));
    let nodes: Vec<String> = (0..20).map(|node| format!("n{node}")).filter(is_shared).collect();
    let pairs = nodes.iter().flat_map(|a| nodes.iter().map(move |b| (a, b))).filter(|(a, b)| a != b);
    let cells: Vec<[f64; 2]> = pairs.map(|(a, b)| lists.map(|arcs| weight(arcs, a, b))).collect();
    let mean = |term: &dyn Fn(&[f64; 2]) -> f64| cells.iter().map(term).sum::<f64>() / cells.len() as f64;
    let covariance = |i: usize, j: usize| mean(&|x| x[i] * x[j]) - mean(&|x| x[i]) * mean(&|x| x[j]);
    (1.0 - covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt()) / 2.0
}

#[test]
fn a_method_says_what_it_does_not_see_and_offers_one_that_does() {
    let arcs = random_arcs(6, 0.5, &mut Random::new(1));
    let [arrows, plain] =
        [directed(&arcs), Graph::from_edges(2, vec![[0, 1]])].map(|graph| Some(Traits::of(&graph)));
    let told = |id: &str, traits: [Option<Traits>; 2], share_names: bool| {
        let graphs = Circumstances { fewest_nodes: 6.0, most_nodes: 6.0, share_names, traits: traits.into() };
        let found = suggestions(&method(id), &graphs).pop()?;
        Some(format!("{} {:?}", found.unseen?, found.offers.iter().map(|offer| offer[0]).collect::<Vec<_>>()))
    };
    let blind = "“NetSimile (Canberra)” does not see the direction and weights that these graphs have.";
    assert_eq!(told("canberra", [arrows; 2], true).unwrap(), format!(r#"{blind} ["edges", "weights"]"#));
    assert_eq!(told("canberra", [arrows; 2], false).unwrap(), format!("{blind} []"));
    assert!(
        told("edges", [arrows; 2], true)
            .unwrap()
            .ends_with(r#"the weights that these graphs have. ["weights"]"#)
    );
    assert!(
        told("weights", [arrows, plain], true).unwrap().contains("only between two graphs that both have it")
    );
    assert_eq!([told("weights", [arrows; 2], true), told("canberra", [plain; 2], true)], [None, None]);
    let unstated = Some(Traits::of(&named(&[], &arcs)));
    assert!(told("weights", [unstated; 2], true).unwrap().starts_with("Files that state no direction"));
    let has = Has::among([arrows; 2].into_iter());
    assert!(
        contenders(&has, true).ends_with(&["edges", "weights"])
            && !contenders(&has, false).contains(&"edges")
    );
}

#[test]
fn a_test_says_when_its_sample_is_too_small() {
    let test = |sizes: [usize; 2]| {
        let groups: Vec<_> = (0..2).flat_map(|group| vec![Some(group); sizes[group as usize]]).collect();
        let values: Vec<f64> =
            (0..).zip(&groups).map(|(place, group)| f64::from(100 + place + 900 * group.unwrap())).collect();
        grouped(&points(&values), &groups).permanova(1, QUIET).unwrap()
    };
    // Two of the 20 ways to choose three of six, one of 15, and one of 35.
    let found = [[3, 3], [2, 4], [3, 4]].map(test);
    assert_close(&found.each_ref().map(|test| test.setting.least_p), &[0.1, 1.0 / 15.0, 1.0 / 35.0], 1e-12);
    assert_eq!(
        found.each_ref().map(|test| test.verdict),
        [GroupVerdict::TooFewToTell, GroupVerdict::TooFewToTell, GroupVerdict::Differ]
    );
    assert!(found[0].wording().headline.ends_with("too small to test: p could never be under 0.10."));
    let remarks =
        |edges: &str| HypothesisTests::of([study(&lettered(edges)).features(QUIET); 2]).remarks.len();
    assert_eq!([remarks("ab"), remarks("ab bc cd de ef")], [2, 0]);
}

#[test]
fn clusters_are_not_tested_as_groups() {
    let all = points(&[1.0, 1.1, 1.2, 1.3, 5.0, 5.1, 5.2, 5.3]);
    let names: Vec<String> = (0..8).map(|graph| format!("Cluster {}", 1 + graph / 4)).collect();
    let all = changed(&all, |graphs| graphs.set_groups(&names).unwrap());
    assert_eq!(assess::verdict(&[all.assess(QUIET).scores]), assess::MethodsVerdict::Circular);
    let test = all.permanova(1, QUIET).unwrap();
    assert!(test.verdict == GroupVerdict::Circular && !test.wording().headline.contains("p ="));
}

#[test]
fn without_distances_each_analysis_gives_the_reason() {
    let strangers = ["ab bc", "de ef", "gh hi", "jk kl"].map(lettered);
    let all = grouped(&collection("weights", &strangers), &[0, 0, 1, 1].map(Some));
    let causes = [
        all.timeline(1, QUIET).unwrap_err().message,
        all.label(QUIET).unwrap_err().message,
        all.permanova(1, QUIET).unwrap_err().message,
        all.dendrogram(QUIET).wording(&all).detail,
        all.sweep_point(0.1, 1, QUIET).unwrap().problem.unwrap(),
    ];
    assert!(causes.iter().all(|cause| cause.contains("needs node names in common")), "{causes:?}");
}

#[test]
fn the_suggested_cut_has_the_highest_silhouette() {
    let mut random = Random::new(2);
    for count in [8, 12, 45] {
        let all = points(&(0..count).map(|_| (4.0 * random.unit()).exp()).collect::<Vec<_>>());
        let tree = all.dendrogram(QUIET);
        let silhouette = |cut: Cut| {
            let clusters = tree.clusters(cut);
            let mean_to = |graph: usize, cluster: u32| {
                let others: Vec<_> =
                    clusters.iter().filter(|other| other.1 == cluster && other.0 != graph).collect();
                others.iter().map(|other| all.distance(graph, other.0).unwrap()).sum::<f64>()
                    / others.len() as f64
            };
            let of_graph = |&(graph, own): &(usize, u32)| {
                let others = clusters.iter().filter(|other| other.1 != own);
                let (a, b) =
                    (mean_to(graph, own), others.map(|other| mean_to(graph, other.1)).fold(9.0, f64::min));
                if a.is_nan() { 0.0 } else { (b - a) / a.max(b) }
            };
            let size = |own: u32| clusters.iter().filter(|other| other.1 == own).count();
            let sizes = || clusters.iter().map(|graph| size(graph.1));
            if 10 * (sizes().filter(|&size| size > 1).count() - sizes().max().unwrap()) < count {
                return -1.0;
            }
            clusters.iter().map(of_graph).sum::<f64>() / count as f64
        };
        let best = (2..count.min(31)).map(|clusters| silhouette(Cut::Count(clusters))).fold(-1.0, f64::max);
        assert_close(
            &[tree.structure.silhouette.unwrap(), silhouette(Cut::Height(tree.structure.cut))],
            &[best; 2],
            1e-6,
        );
    }
}

#[test]
fn the_overview_describes_the_collection() {
    let headline = |values: &[f64]| points(values).overview(QUIET).wording.headline;
    assert_eq!(
        headline(&[100.0, 101.0, 102.0, 103.0, 500.0, 505.0, 510.0, 515.0, 9000.0]),
        "These 9 graphs fall into 2 sharply separated clusters. i stands apart, in no cluster."
    );
    assert_eq!(
        headline(&[100.0, 101.0, 103.0, 107.0, 115.0, 900.0]),
        "These 6 graphs show no separate clusters. f stands apart."
    );
    assert_eq!(
        headline(&[1.0; 4]),
        "These 4 graphs are all at distance 0: this method cannot tell them apart."
    );
    assert_eq!(headline(&[1.0, 3.0]), "a and b are 0.500 apart.");
    let ranks = [[0, 9], [2, 7], [7, 2], [8, 0]].map(|[nearer, farther]| words::rank(nearer, farther, 10));
    let expected =
        ["the nearest of", "nearer than 70% of", "farther apart than 70% of", "among the farthest apart of"];
    assert_eq!(ranks, expected.map(|start| format!("{start} the 10 pairs here")));
}

#[test]
fn the_parts_of_a_distance_add_up_to_it() {
    for method in Method::all().filter(|method| method.id() != "weights") {
        let found = collection(method.id(), &karate_and_kite()).explain(0, 1).unwrap();
        assert_close(&[found.terms.iter().map(|term| term.part).sum()], &[found.distance], 1e-12);
    }
}

#[test]
fn unrelated_small_matrices_are_never_at_distance_0_by_default() {
    let mut random = Random::new(1);
    for nodes in [3, 8] {
        let mut all = netsimile::Dataset::new();
        (0..6).for_each(|_| all.add("matrix", named(&[], &random_arcs(nodes, 1.0, &mut random))).unwrap());
        let [blind, seeing] = ["canberra", "weights"].map(|id| all.compare(&method(id), QUIET).unwrap());
        assert!(
            blind.explain(0, 1).unwrap_err().message.contains("compare the weights")
                && seeing.distance(0, 1) > Some(0.0)
        );
        assert!(blind.neighbors(1, QUIET).outliers().is_empty());
    }
    for nodes in [9, 12, 20, 29] {
        for _ in 0..20 {
            let [a, b] = [(); 2].map(|()| named(&[], &random_arcs(nodes, 1.0, &mut random)));
            assert!(netsimile::distance(&a, &b, &Method::default()).unwrap() > 0.001, "{nodes} nodes");
        }
    }
}

#[test]
fn no_method_is_crowned_without_groups_or_below_the_largest_group() {
    let graphs: Vec<Graph> =
        (0..6).map(|seed| generated(Model::BarabasiAlbert { edges: 2 + seed / 2 * 3 }, 200, seed)).collect();
    let headline = |groups: &[Option<u32>]| {
        assess::verdict(&[grouped(&collection("canberra", &graphs), groups).assess(QUIET).scores])
            .wording()
            .headline
    };
    assert!([&[][..], &[Some(0); 6]].iter().all(|groups| headline(groups).starts_with("Without two groups")));
    assert!(
        headline(&[0, 1, 0, 1, 0, 1].map(Some)).starts_with("No method labels these graphs clearly better")
    );
    assert!(headline(&[0, 0, 1, 1, 2, 2].map(Some)).starts_with("The best labeler accuracy here is 100%"));
}
