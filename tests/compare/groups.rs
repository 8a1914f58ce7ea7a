use crate::tests::compare::support::*;
use netsimile::analysis::assess::{Scores, verdict};
use netsimile::generate::{Random, Recipe};
use netsimile::method::NAMES;
use netsimile::study::Summary;
use netsimile::work::QUIET;
use netsimile::{Comparison, ErrorKind};

fn from_scipy() -> Comparison {
    grouped(
        &of_vectors(&method("eig"), fixture("/collection/vectors")),
        &fixture::<Vec<_>>("/collection/labels"),
    )
}

#[test]
fn the_labeler_by_hand() {
    let groups = [Some(7), Some(7), Some(2), Some(2), Some(2), None, None, None];
    let found =
        grouped(&points(&[1.0, 2.0, 3.0, 8.0, 9.0, 1.2, 90.0, f64::NAN]), &groups).label(QUIET).unwrap();
    let number = |group: u32| found.groups[group as usize].parse::<u32>().unwrap();
    let labels: Vec<_> =
        found.labels.iter().map(|l| l.map(|l| (number(l.group), l.nearest.graph, l.like_none))).collect();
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
    assert_eq!((found.accuracy, found.majority_baseline), (0.6, 0.6));
    let cells: Vec<_> =
        found.confusion.iter().map(|cell| (number(cell.group), number(cell.label), cell.count)).collect();
    assert_eq!(cells, [(7, 7, 1), (7, 2, 1), (2, 7, 1), (2, 2, 2)]);
    assert_eq!(found.wording().headline, "2 graphs labelled from 5 references; 1 is unusually far from any.");
    assert_eq!(points(&[1.0, 2.0]).label(QUIET).unwrap_err().kind, ErrorKind::NeedsTwoGroups);
    let tied = grouped(&points(&[2.0, 2.0 - 1e-14, 1.0]), &[Some(0), Some(1)]).label(QUIET).unwrap().labels
        [2]
    .unwrap();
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
    let truths: Vec<_> =
        entries.iter().map(|entry| entry.group.is_none().then(|| number(&entry.truth).to_string())).collect();
    let correct = |id| {
        let found = grouped(&collection(id, &graphs), &groups).label(QUIET).unwrap();
        (50.0 * found.share_right(&truths).unwrap()).round() as u32
    };
    assert_eq!((entries.len(), groups.iter().flatten().count()), (70, 20));
    let [canberra, eig] = ["canberra", "eig"].map(correct);
    println!("Canberra {canberra}, EIG {eig}");
    assert_eq!([canberra, eig], [50, 39]);

    let grid = (0..900).flat_map(|node| [[node, node + 1], [node, node + 30]]);
    let grid = grid.filter(|&[node, other]| other < 900 && (other != node + 1 || other % 30 != 0));
    let strangers =
        [netsimile::Graph::from_edges(900, grid.collect()), netsimile::Graph::from_edges(60, clique(0..60))];
    let found =
        grouped(&collection("canberra", &[&graphs[..], &strangers].concat()), &groups).label(QUIET).unwrap();
    let marked: Vec<usize> = (0..72).filter(|&graph| found.labels[graph].unwrap().like_none).collect();
    println!("like none: {marked:?}");
    assert!(marked.len() <= 3 + 2 && marked.ends_with(&[70, 71]));
}

#[test]
fn permanova_matches_the_hat_matrix_and_the_exact_test() {
    let all = from_scipy();
    let found = all.permanova(1, QUIET).unwrap();
    let expected = ["rSquared", "pseudoF"].map(|name| fixture::<f64>(&format!("/collection/{name}")));
    assert_close(&[found.r_squared, found.pseudo_f.unwrap()], &expected, 1e-12);
    let exact: f64 = fixture("/collection/exactP");
    assert_close(&[found.p], &[exact], 0.001 + 3.0 * (exact / 999.0).sqrt());
    assert_eq!(found, all.permanova(1, QUIET).unwrap());
    assert!(
        found.wording().detail.contains("Among 10 graphs")
            && found.wording().detail.contains("pseudo-F(2, 7)")
    );
}

#[test]
fn permanova_rejects_one_shuffle_in_twenty() {
    let mut random = Random::new(3);
    let all = points(&(0..16).map(|_| 1.0 + random.unit()).collect::<Vec<_>>());
    let mut groups: Vec<_> = (0..16).map(|graph| Some(graph % 3)).collect();
    let rejected = (0..300).filter(|&seed| {
        random.shuffle(&mut groups);
        grouped(&all, &groups).permanova(seed, QUIET).unwrap().p < 0.05
    });
    assert!((6..=26).contains(&rejected.count()));
}

#[test]
fn permanova_says_why_it_cannot_run() {
    let cause = |values: &[f64], groups: [u32; 3]| {
        grouped(&points(values), &groups.map(Some)).permanova(1, QUIET).unwrap_err().message
    };
    assert!(cause(&[1.0, 2.0, 3.0], [0, 0, 0]).contains("two groups"));
    assert!(cause(&[1.0, 2.0, 3.0], [0, 1, 2]).contains("two graphs"));
    assert!(cause(&[1.0, 1.0, 1.0], [0, 0, 1]).contains("distance 0"));
    let split = grouped(&points(&[1.0, 1.0, 2.0, 2.0]), &[0, 0, 1, 1].map(Some)).permanova(1, QUIET).unwrap();
    assert_eq!(split.pseudo_f, None);
    assert_close(&[split.r_squared], &[1.0], 1e-15);
    assert_close(&[split.p], &[1.0 / 3.0], 0.05);
}

#[test]
fn the_assessment_matches_numpy() {
    let all = from_scipy();
    let sized = changed(&all, |graphs| {
        for (member, [nodes, edges]) in
            graphs.members_mut().iter_mut().zip(fixture::<[[u32; 2]; 10]>("/collection/sizes"))
        {
            member.summary = Some(Summary { nodes, edges, ..Summary::default() });
        }
    });
    let found = sized.assess(QUIET);
    assert_close(
        &found.scores.size_correlations.map(Option::unwrap),
        &fixture::<[f64; 3]>("/collection/sizeCorrelations"),
        1e-12,
    );
    assert_close(&[found.scores.within_between.unwrap()], &[fixture("/collection/withinBetween")], 1e-12);
    let entropies: Vec<f64> = found.entropies.into_iter().flatten().collect();
    assert_close(&entropies, &fixture::<[f64; 10]>("/collection/entropies"), 1e-12);
    assert_eq!((found.pairs, found.points.len()), (45, 45));

    let many = points(&(1..=100).map(f64::from).collect::<Vec<_>>()).assess(QUIET);
    assert_eq!((many.pairs, many.points.len(), many.scores.size_correlations), (4950, 1500, [None; 3]));
    assert_eq!(
        (many.scores.mean_entropy, many.scores.within_between, many.scores.accuracy),
        (Some(0.0), None, None)
    );
}

#[test]
fn node_overlap_by_hand() {
    let all = changed(&points(&[1.0, 3.0, 1.0, 1.0]), |graphs| {
        for (member, edges) in graphs.members_mut().iter_mut().zip(["ab cd", "dc be", "aa", "xy"]) {
            member.set(&NAMES, (NAMES.describe)(&study(&lettered(edges)), QUIET));
        }
    });
    let found = grouped(&all, &[0, 0, 0, 1].map(Some)).node_overlap();
    let pairs: Vec<_> = found[0].points.iter().flat_map(|point| [point.distance, point.overlap]).collect();
    assert_close(&pairs, &[0.5, 0.75, 0.0, 0.5, 0.5, 0.0], 1e-12);
    let line = [found[0].trend.slope, found[0].trend.intercept, found[0].trend.rms].map(Option::unwrap);
    assert_close(&line, &[-0.25, 0.5, 0.375 * (2f64 / 3.0).sqrt()], 1e-12);
    assert_close(found[0].ends.as_flattened(), &[0.0, 0.5, 0.5, 0.375], 1e-12);
    assert_eq!(found.len(), 1);
    assert_eq!(
        [&[0, 1][..], &[0, 1, 2, 3], &[0]].map(|some| all
            .graphs()
            .with_members(some.iter().map(|&graph| all.graphs().members()[graph].clone()))
            .shares_names()),
        [true, false, false]
    );
}

#[test]
fn methods_are_ranked_by_accuracy() {
    let plain = from_scipy().assess(QUIET).scores;
    let scores = |(label, accuracy): (&str, f64)| Scores {
        label: label.into(),
        accuracy: Some(accuracy),
        references: 100,
        size_accuracy: Some(0.6),
        ..plain.clone()
    };
    let all = [("A", 0.9), ("B", 0.5), ("C", 0.9)].map(scores);
    assert_eq!(
        verdict(&all).wording().headline,
        "The best labeler accuracy here is 90%, by A and C. Size alone gives 60%."
    );
}
