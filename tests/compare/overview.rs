use crate::tests::compare::support::*;
use netsimile::generate::Random;
use netsimile::stats::linkage::{Merge, compact, cut, heat_image, height_for, leaf_order, linkage};
use netsimile::stats::scaling::classical_scaling;
use netsimile::work::QUIET;

#[track_caller]
fn assert_tree(merges: &[Merge], case: &str) {
    let rows: Vec<[f64; 4]> =
        merges.iter().map(|m| [m.left.into(), m.right.into(), m.height, m.size.into()]).collect();
    assert_close(
        rows.as_flattened(),
        fixture::<Vec<[f64; 4]>>(&format!("{case}/merges")).as_flattened(),
        1e-14,
    );
    assert_eq!(leaf_order(merges), fixture::<Vec<u32>>(&format!("{case}/order")));
    let (ours, theirs) = (
        cut(merges, fixture::<f64>(&format!("{case}/height")) + 1e-14),
        fixture::<Vec<u32>>(&format!("{case}/groups")),
    );
    for [a, b] in clique(0..ours.len() as u32).into_iter().map(|pair| pair.map(|item| item as usize)) {
        assert_eq!(ours[a] == ours[b], theirs[a] == theirs[b]);
    }
}

fn condensed<T: Copy>(items: &[T], distance: impl Fn(T, T) -> f64) -> Vec<f64> {
    clique(0..items.len() as u32)
        .iter()
        .map(|&[a, b]| distance(items[a as usize], items[b as usize]))
        .collect()
}

#[test]
fn linkage_breaks_ties_as_scipy_does() {
    for case in (0..7).map(|case| format!("/tiedTrees/{case}")) {
        let count = fixture::<Vec<u32>>(&format!("{case}/order")).len();
        assert_tree(&linkage(fixture(&format!("{case}/condensed")), count), &case);
    }
}

#[test]
fn a_long_chain_merges_at_the_mean_distance_between_members() {
    // Each point is nearer to the next than to the last, so the chain runs through all of them.
    let line: Vec<f64> = (1..200).map(|index| f64::from(index).sqrt()).collect();
    let mut members: Vec<Vec<f64>> = line.iter().map(|&point| vec![point]).collect();
    for merge in linkage(condensed(&line, |a, b| b - a), line.len()) {
        let [left, right] =
            [merge.left, merge.right].map(|cluster| std::mem::take(&mut members[cluster as usize]));
        let sum: f64 = left.iter().flat_map(|a| right.iter().map(move |b| (a - b).abs())).sum();
        assert_close(&[merge.height], &[sum / (left.len() * right.len()) as f64], 1e-12);
        members.push([left, right].concat());
    }
    assert_eq!(members.last().unwrap().len(), line.len());
}

#[test]
fn the_overview_matches_scipy() {
    let all = of_vectors(&method("eig"), fixture("/collection/vectors"));
    let distances = condensed(&(0..10).collect::<Vec<_>>(), |a, b| all.distance(a, b).unwrap());
    assert_close(&distances, &fixture::<Vec<f64>>("/collection/condensed"), 1e-15);
    let overview = all.overview(QUIET);
    assert_tree(&overview.merges, "/collection");
    assert_close(&overview.map.shares, &fixture::<[f64; 2]>("/collection/shares"), 1e-10);
    let expected: Vec<[f64; 2]> = fixture("/collection/points");
    for axis in 0..2 {
        let sign = (overview.map.points[0][axis] * expected[0][axis]).signum();
        let along = |points: &[[f64; 2]], sign: f64| {
            points.iter().map(|point| sign * point[axis]).collect::<Vec<_>>()
        };
        assert_close(&along(&overview.map.points, sign), &along(&expected, 1.0), 1e-8);
    }
    assert_eq!(overview.farthest, distances.into_iter().reduce(f64::max));
    for (cell, &value) in overview.heat.values.iter().enumerate() {
        let [a, b] = [cell / 10, cell % 10].map(|place| overview.order[place] as usize);
        assert_eq!(value, all.distance(a, b).unwrap() as f32);
    }
}

#[test]
fn the_map_recovers_points_of_a_plane() {
    let mut random = Random::new(1);
    let scatter: Vec<[f64; 2]> = (0..300).map(|_| [random.unit(), 3.0 * random.unit()]).collect();
    let circle =
        (0..12).map(|hour| (f64::from(hour) * std::f64::consts::PI / 6.0).sin_cos().into()).collect();
    let euclid = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]);
    for plane in [scatter, circle, vec![[0.0, 0.0], [1.0, 0.0]], vec![[0.0, 0.0], [1.0, 0.0], [5.0, 0.0]]] {
        let map = classical_scaling(&condensed(&plane, euclid), plane.len(), 1e-9);
        assert_close(&condensed(&map.points, euclid), &condensed(&plane, euclid), 1e-7);
        assert_close(&[map.shares[0] + map.shares[1]], &[1.0], 1e-9);
    }
}

#[test]
fn a_large_heat_image_holds_block_means() {
    let items: Vec<u32> = (0..800).collect();
    let heat = heat_image(&compact(&condensed(&items, |a, b| f64::from(b - a))), &items);
    assert_eq!((heat.side, heat.values[0], heat.values[3], heat.values[399 * 400]), (400, 1.0, 6.0, 798.0));
}

#[test]
fn the_suggested_cut_finds_clear_groups() {
    let overview = points(&[1.0, 3.0, 1.01, 9.0, 3.01, 9.01]).overview(QUIET);
    let groups = cut(&overview.merges, overview.suggested_cut);
    assert!(groups[0] == groups[2] && groups[1] == groups[4] && groups[3] == groups[5]);
    assert_eq!(groups.iter().max(), Some(&2));
    for count in 1..=6 {
        assert_eq!(
            cut(&overview.merges, height_for(&overview.merges, count)).iter().max(),
            Some(&(count as u32 - 1))
        );
    }
}

#[test]
fn graphs_without_distances_are_left_out_and_named() {
    for (values, covered) in [(&[f64::NAN][..], 0), (&[1.0], 1), (&[2.0, f64::NAN, 2.0], 2)] {
        let overview = points(values).overview(QUIET);
        assert_eq!([overview.order.len(), overview.map.points.len(), overview.heat.side], [covered; 3]);
        assert_eq!(
            (overview.coverage.left_out.len(), overview.map.shares),
            (values.len() - covered, [0.0; 2])
        );
    }
    // The stranger has a distance to itself, and to no other.
    let graphs = ["ab bc cd", "xy yz", "ab ac cd", "ad bc cd"].map(lettered);
    let overview = collection("weights", &graphs).overview(QUIET);
    assert_eq!((overview.coverage.graphs, overview.coverage.left_out), (vec![0, 2, 3], vec![1]));
    assert_eq!(
        overview.remarks[0].text,
        "left out of the dendrogram and the map: b (it has no distance to some or all of the others)"
    );
    assert_close(&[overview.merges[0].height], &[1.0 / 3.0], 1e-12);
}

#[test]
fn too_many_graphs_give_a_stated_subset() {
    let tree = points(&(1..=100).map(f64::from).collect::<Vec<_>>()).dendrogram_of(50, QUIET);
    let graphs = tree.coverage.graphs;
    assert!(graphs.iter().map(|graph| graph / 2).eq(0..50) && tree.coverage.subset_of == Some(100));
    assert!((15..35).contains(&graphs.iter().filter(|&graph| graph % 2 == 1).count()));
}

#[test]
fn neighbors_are_the_nearest_by_sorting() {
    let mut random = Random::new(2);
    let mut vectors: Vec<Vec<f64>> =
        (0..45).map(|_| (0..35).map(|_| random.below(3) as f64 - 0.5).collect()).collect();
    (vectors[7], vectors[20], vectors[30], vectors[44]) =
        (vec![], vectors[3].clone(), vectors[3].clone(), vec![99.0; 35]);
    let all = of_vectors(&method("canberra"), vectors);
    let found = all.neighbors(3, QUIET);
    for (graph, neighborhood) in found.graphs.iter().enumerate() {
        let others = (0..45).filter(|&other| other != graph);
        let mut expected: Vec<_> =
            others.filter_map(|other| Some((other, all.distance(graph, other)?))).collect();
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        expected.truncate(3);
        assert_eq!(
            neighborhood.nearest.iter().map(|near| (near.graph, near.distance)).collect::<Vec<_>>(),
            expected
        );
        assert_eq!(
            neighborhood.outlier_score,
            (graph != 7).then(|| expected.iter().map(|e| e.1).sum::<f64>() / 3.0)
        );
    }
    assert_eq!((found.outliers()[0].0, found.outliers().len()), (44, 44));
}
