use crate::support::*;
use netsimile::compare::assess::GraphSize;
use netsimile::compare::overlap::{name_keys, shared_names};
use netsimile::compare::{Choice, Collection};
use netsimile::generate::{Random, Recipe};
use netsimile::work::QUIET;

fn from_scipy() -> (Collection, Vec<Option<u32>>) {
    (
        Collection::new(&Choice::of("eig"), fixture("/collection/vectors")).unwrap(),
        fixture("/collection/labels"),
    )
}

#[test]
fn the_labeler_by_hand() {
    let groups = [Some(7), Some(7), Some(2), Some(2), Some(2), None, None, None];
    let found = points(&[1.0, 2.0, 3.0, 8.0, 9.0, 1.2, 90.0, f64::NAN]).label(&groups, QUIET);
    let labels: Vec<_> =
        found.labels.iter().map(|l| l.map(|l| (l.group, l.nearest.graph, l.like_none))).collect();
    let expected = [
        (7, 1, false),
        (2, 2, false),
        (7, 1, false),
        (2, 4, false),
        (2, 3, false),
        (7, 0, false),
        (2, 4, true),
    ];
    assert_eq!(labels, [&expected.map(Some)[..], &[None]].concat());
    assert_close(&[found.labels[5].unwrap().margin.unwrap()], &[1.8 / 4.2 - 0.2 / 2.2], 1e-12);
    assert_eq!((found.accuracy, found.majority_baseline), (Some(0.6), Some(0.6)));
    let cells: Vec<_> = found.confusion.iter().map(|cell| (cell.group, cell.label, cell.count)).collect();
    assert_eq!(cells, [(2, 2, 2), (2, 7, 1), (7, 2, 1), (7, 7, 1)]);
    assert_eq!(points(&[1.0, 2.0]).label(&[], QUIET).labels, [None, None]);
    let tied = points(&[2.0, 2.0 - 1e-14, 1.0]).label(&[Some(0), Some(1)], QUIET).labels[2].unwrap();
    assert_eq!((tied.group, tied.margin), (0, Some(0.0)));
}

#[test]
fn the_papers_labeler_experiment() {
    #[derive(serde::Deserialize)]
    struct Entry {
        group: Option<String>,
        truth: String,
        recipe: Recipe,
    }
    let entries: Vec<Entry> = serde_json::from_str(include_str!("../../www/examples/labeler.json")).unwrap();
    let number = |name: &String| entries.iter().position(|entry| entry.truth == *name).unwrap() as u32;
    let groups: Vec<_> = entries.iter().map(|entry| entry.group.as_ref().map(number)).collect();
    let graphs: Vec<_> = entries.iter().map(|entry| entry.recipe.generate().unwrap()).collect();
    let correct = |method| {
        let labelled = entries.iter().zip(collection(method, &graphs).label(&groups, QUIET).labels);
        labelled
            .filter(|(entry, label)| entry.group.is_none() && label.unwrap().group == number(&entry.truth))
            .count()
    };
    assert_eq!((entries.len(), groups.iter().flatten().count()), (70, 20));
    let [canberra, eig] = ["canberra", "eig"].map(correct);
    println!("Canberra {canberra}, EIG {eig}");
    assert_eq!([canberra, eig], [50, 39]);
}

#[test]
fn permanova_matches_the_hat_matrix_and_the_exact_test() {
    let (all, groups) = from_scipy();
    let found = all.permanova(&groups, 1, QUIET).unwrap();
    let expected = ["rSquared", "pseudoF"].map(|name| fixture::<f64>(&format!("/collection/{name}")));
    assert_close(&[found.r_squared, found.pseudo_f.unwrap()], &expected, 1e-12);
    let exact: f64 = fixture("/collection/exactP");
    assert_close(&[found.p], &[exact], 0.001 + 3.0 * (exact / 999.0).sqrt());
    assert_eq!(found, all.permanova(&groups, 1, QUIET).unwrap());
    assert!(found.sentence.contains("among 10 graphs") && found.sentence.contains("pseudo-F(2, 7)"));
}

#[test]
fn permanova_rejects_one_shuffle_in_twenty() {
    let mut random = Random::new(3);
    let all = points(&(0..16).map(|_| 1.0 + random.unit()).collect::<Vec<_>>());
    let mut groups: Vec<_> = (0..16).map(|graph| Some(graph % 3)).collect();
    let rejected = (0..300).filter(|&seed| {
        random.shuffle(&mut groups);
        all.permanova(&groups, seed, QUIET).unwrap().p < 0.05
    });
    assert!((6..=26).contains(&rejected.count()));
}

#[test]
fn permanova_says_why_it_cannot_run() {
    let cause = |values: &[f64], groups: [u32; 3]| {
        points(values).permanova(&groups.map(Some), 1, QUIET).unwrap_err().message
    };
    assert!(cause(&[1.0, 2.0, 3.0], [0, 0, 0]).contains("two groups"));
    assert!(cause(&[1.0, 2.0, 3.0], [0, 1, 2]).contains("two graphs"));
    assert!(cause(&[1.0, 1.0, 1.0], [0, 0, 1]).contains("distance 0"));
    let split = points(&[1.0, 1.0, 2.0, 2.0]).permanova(&[0, 0, 1, 1].map(Some), 1, QUIET).unwrap();
    assert_eq!((split.r_squared, split.pseudo_f), (1.0, None));
    assert_close(&[split.p], &[1.0 / 3.0], 0.05);
}

#[test]
fn the_assessment_matches_numpy() {
    let (all, groups) = from_scipy();
    let sizes =
        fixture::<[[u32; 2]; 10]>("/collection/sizes").map(|[nodes, edges]| GraphSize { nodes, edges });
    let found = all.assess(&sizes, &groups, QUIET);
    assert_close(
        &found.size_correlations.map(Option::unwrap),
        &fixture::<[f64; 3]>("/collection/sizeCorrelations"),
        1e-12,
    );
    assert_close(&[found.within_between.unwrap()], &[fixture("/collection/withinBetween")], 1e-12);
    let entropies: Vec<f64> = found.entropies.into_iter().flatten().collect();
    assert_close(&entropies, &fixture::<[f64; 10]>("/collection/entropies"), 1e-12);
    assert_eq!((found.pairs, found.points.len()), (45, 45));

    let many = points(&(1..=100).map(f64::from).collect::<Vec<_>>()).assess(&[sizes[0]; 100], &[], QUIET);
    assert_eq!((many.pairs, many.points.len(), many.size_correlations), (4950, 1500, [None; 3]));
    assert_eq!((many.mean_entropy, many.within_between, many.accuracy), (Some(0.0), None, None));
}

#[test]
fn node_overlap_by_hand() {
    let keys = ["ab cd", "dc be", "aa", "xy"].map(|edges| name_keys(&lettered(edges)));
    let found = points(&[1.0, 3.0, 1.0, 1.0]).node_overlap(&keys, &[Some(0), Some(0), Some(0), Some(1)]);
    let pairs: Vec<_> = found[0].points.iter().flat_map(|point| [point.distance, point.overlap]).collect();
    assert_close(&pairs, &[0.5, 0.75, 0.0, 0.5, 0.5, 0.0], 1e-12);
    let line = found[0].line.unwrap();
    assert_close(&[line.slope, line.intercept, line.rms], &[-0.25, 0.5, 0.375 * (2f64 / 3.0).sqrt()], 1e-12);
    assert_eq!(found.len(), 1);
    assert!(shared_names(&keys[..2]) && !shared_names(&keys) && !shared_names(&keys[..1]));
}
