use crate::tests::compare::support::*;
use netsimile::dataset::Member;
use netsimile::graph::{Direction, Graph, Preparation};
use netsimile::method::METHODS;
use netsimile::similarity::{Filter, Measure, Vectors};
use netsimile::study::Study;
use netsimile::words::paragraph::{Analysis, Done, of_graphs, of_nodes};
use netsimile::work::QUIET;
use netsimile::{Dataset, Method};

/// A path of three nodes and an isolated one, once for each preparation.
fn paths(no_isolated: &[bool]) -> Dataset {
    let member = |&no_isolated: &bool| {
        let graph = Graph::from_edges(4, vec![[0, 1], [1, 2]]);
        let study = Study::new(graph.into(), &Preparation { no_isolated, ..Preparation::default() }).unwrap();
        Member::new("path".into(), Some(study.summary(QUIET)))
    };
    Dataset::of(no_isolated.iter().map(member).collect(), &[])
}

#[test]
fn isolated_nodes_are_said_to_be_kept_only_where_they_were() {
    let text = |no_isolated| of_graphs(&paths(no_isolated), &[Method::default()], &Done::default());
    let [kept, mixed, none] = [&[false, false], &[true, false], &[true, true]].map(|flags| text(flags));
    assert!(kept.contains("2 graphs (4 nodes)") && kept.contains("Isolated nodes were kept."), "{kept}");
    assert!(mixed.contains("(3 to 4 nodes)") && mixed.contains("were kept in 1 graph."), "{mixed}");
    assert!(none.contains("no isolated nodes.") && !none.contains("kept"), "{none}");
}

#[test]
fn only_the_analyses_of_the_view_are_described() {
    let marks = [
        (Analysis::Overview, "silhouette"),
        (Analysis::Scale, "1%, 10%"),
        (Analysis::Tests, "Mann-Whitney"),
        (Analysis::Timeline, "binary segmentation"),
        (Analysis::Label, "nearest reference"),
        (Analysis::Permanova, "999 permutations"),
        (Analysis::Methods, "entropy"),
        (Analysis::Fit, "1.25 times"),
        (Analysis::Roles, "divided by 7"),
    ];
    for (analysis, own) in marks {
        let done = Done { analyses: vec![analysis], ..Done::default() };
        let text = of_graphs(&paths(&[false]), &[Method::default()], &done);
        assert!(marks.iter().all(|&(_, mark)| text.contains(mark) == (mark == own)), "{text}");
    }
}

#[test]
fn what_a_method_sees_is_not_said_to_be_ignored() {
    for method in METHODS.iter().map(|kind| method(kind.info.id)) {
        let (sees, text) = (method.sees(), of_graphs(&paths(&[false]), &[method], &Done::default()));
        let said =
            ["Edges were taken as undirected.", "taken as unweighted"].map(|claim| text.contains(claim));
        assert_eq!(said, [!sees.direction, !sees.weights], "{text}");
    }
    let several =
        of_graphs(&paths(&[false]), &["canberra", "cosine", "weights"].map(method), &Done::default());
    assert!(several.contains("unweighted, except by “Same weights”."), "{several}");
    assert_eq!(several.matches("excess kurtosis").count(), 1);
    let given = of_graphs(&paths(&[false]), &[], &Done { table: Some("mine".into()), ..Done::default() });
    assert!(given.contains("as given in “mine”") && !given.contains("undirected"), "{given}");
}

#[test]
fn nodes_are_described_by_their_measure() {
    let vectors = Vectors { direction: Some(Direction::In), ..Vectors::default() };
    let filter = Filter { min_score: Some(0.25), ..Filter::default() };
    let text = of_nodes(&paths(&[false]), Measure::named("jaccard").unwrap(), vectors, false, filter, None);
    assert!(
        ["“Jaccard”", "that point to it", "at least 0.25"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    assert!(["Canberra", "undirected", "linkage"].iter().all(|part| !text.contains(part)), "{text}");
}
