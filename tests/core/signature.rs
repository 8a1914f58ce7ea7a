use crate::tests::core::support::*;
use netsimile::generate::Random;
use netsimile::graph::{Graph, Ranked, pack};
use netsimile::signature::egonet::{Kernel, merge};
use netsimile::signature::{Features, aggregate};
use netsimile::work::{QUIET, Share};
use proptest::prelude::*;
use std::collections::BTreeSet;

fn neighbor_sets(nodes: u32, ends: &[[u32; 2]]) -> Vec<BTreeSet<usize>> {
    let mut sets = vec![BTreeSet::new(); nodes as usize];
    for &[a, b] in ends.iter().filter(|[a, b]| a != b) {
        sets[a as usize].insert(b as usize);
        sets[b as usize].insert(a as usize);
    }
    sets
}

/// The seven features, counted straight from their definitions.
fn naive_features(sets: &[BTreeSet<usize>]) -> Vec<[f64; 7]> {
    let edges_within = |nodes: &BTreeSet<usize>| {
        nodes.iter().map(|&a| sets[a].intersection(nodes).count()).sum::<usize>() as f64 / 2.0
    };
    let degree = |node: usize| sets[node].len() as f64;
    let clustering: Vec<f64> = (0..sets.len())
        .map(|i| {
            if degree(i) < 2.0 { 0.0 } else { edges_within(&sets[i]) / (degree(i) * (degree(i) - 1.0) / 2.0) }
        })
        .collect();
    let row = |node: usize| {
        let mean = |value: &dyn Fn(usize) -> f64| {
            sets[node].iter().map(|&other| value(other)).sum::<f64>() / degree(node).max(1.0)
        };
        let ego: BTreeSet<usize> = sets[node].iter().copied().chain([node]).collect();
        let outside: Vec<usize> =
            ego.iter().flat_map(|&member| sets[member].difference(&ego).copied()).collect();
        let distinct = outside.iter().collect::<BTreeSet<_>>().len();
        [
            degree(node),
            clustering[node],
            mean(&degree),
            mean(&|other| clustering[other]),
            edges_within(&ego),
            outside.len() as f64,
            distinct as f64,
        ]
    };
    (0..sets.len()).map(row).collect()
}

#[test]
fn features_of_the_triangle_with_a_tail() {
    let features = Features::of(&triangle_with_tail());
    assert_close(&features.of_node(0), &[2.0, 1.0, 2.5, 2.0 / 3.0, 3.0, 1.0, 1.0], 1e-15);
    assert_eq!(features.of_node(1), features.of_node(0));
    assert_close(&features.of_node(2), &[3.0, 1.0 / 3.0, 5.0 / 3.0, 2.0 / 3.0, 4.0, 0.0, 0.0], 1e-15);
    assert_close(&features.of_node(3), &[1.0, 0.0, 3.0, 1.0 / 3.0, 1.0, 2.0, 2.0], 1e-15);
    assert_eq!((features.edge_count(), features.triangle_count()), (4, 1));
}

#[test]
fn five_numbers_by_hand() {
    // Deviations from the mean of 2 are −1, −1, −1, 3: m2 = 3, m3 = 6, m4 = 21.
    assert_close(
        &aggregate(&[1.0, 5.0, 1.0, 1.0]),
        &[1.0, 2.0, 3f64.sqrt(), 6.0 / 27f64.sqrt(), 21.0 / 9.0 - 3.0],
        1e-15,
    );
    assert_eq!(aggregate(&[4.0, 1.0, 2.0, 3.0])[0], 2.5);
    assert_eq!(aggregate(&[0.1; 1000]), [0.1, 0.1, 0.0, 0.0, 0.0]);
}

#[test]
fn every_graph_of_up_to_six_nodes_matches_its_relabelled_copies() {
    for nodes in 1..=6u32 {
        let pairs: Vec<[u32; 2]> = (0..nodes).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        let signature =
            |ends: Vec<[u32; 2]>| Features::of(&Graph::from_edges(nodes as usize, ends)).signature();
        // A rotation and a swap generate every permutation, and every graph is tried.
        let relabellings: [&dyn Fn(u32) -> u32; 2] =
            [&|node| (node + 1) % nodes, &|node| if node < 2 { (1 - node) % nodes } else { node }];
        for chosen in 0..1u32 << pairs.len() {
            let ends: Vec<[u32; 2]> =
                (0..pairs.len()).filter(|bit| chosen >> bit & 1 == 1).map(|bit| pairs[bit]).collect();
            let original = signature(ends.clone());
            assert!(original.iter().all(|term| term.is_finite()));
            for relabel in relabellings {
                let copy = signature(ends.iter().map(|pair| pair.map(relabel)).collect());
                let canberra: f64 = original
                    .iter()
                    .zip(copy)
                    .filter(|(p, q)| *p != q)
                    .map(|(p, q)| (p - q).abs() / (p.abs() + q.abs()))
                    .sum();
                assert!(canberra < 1e-12, "{ends:?}");
            }
        }
    }
}

#[test]
fn the_median_of_a_long_column_is_that_of_its_sorted_values() {
    let mut random = Random::new(1);
    for (length, kinds) in [8192, 9001, 30_000]
        .into_iter()
        .flat_map(|length| [1, 2, 3, 40, 1 << 30].map(|kinds| (length, kinds)))
    {
        let drawn: Vec<f64> = (0..length).map(|_| random.below(kinds) as f64 / 7.0).collect();
        let mut sorted = drawn.clone();
        sorted.sort_by(f64::total_cmp);
        let halves: Vec<f64> = (0..length).map(|place| f64::from(place >= length / 2)).collect();
        // In a column of 8,192, the sample meets only the zeros.
        let striped: Vec<f64> = (0..length).map(|place| (place % 8) as f64).collect();
        for mut column in [drawn, sorted, halves, striped] {
            let found = aggregate(&column)[0];
            column.sort_by(f64::total_cmp);
            assert_eq!(found, (column[(length - 1) / 2] + column[length / 2]) / 2.0);
        }
    }
}

#[test]
fn the_kernels_agree_across_the_slabs_of_the_bit_matrix() {
    let mut random = Random::new(1);
    let mut node = || (random.unit().powi(2) * 2500.0) as u32;
    let ranked = Ranked::new(2600, &(0..30_000).map(|_| [node(), node()]).collect::<Vec<_>>());
    let [tally, packed, bits] = Kernel::ALL.map(|kernel| kernel.count(&ranked.csr, Share::WHOLE, QUIET));
    assert!(tally == bits && tally == packed && tally.iter().any(|[triangles, _]| *triangles > 100));
}

#[test]
fn a_ring_lattice_has_no_spread_at_all() {
    let nodes = 100_000;
    let ends = (0..nodes).flat_map(|node| (1..=3).map(move |step| [node, (node + step) % nodes])).collect();
    let signature = Features::of(&Graph::from_edges(nodes as usize, ends)).signature();
    assert!(signature.chunks(5).all(|feature| feature[2..] == [0.0; 3]));
    assert_eq!(signature[5], 0.6);
}

#[test]
fn a_hub_of_a_million_leaves_is_counted_right() {
    let leaves = 1_000_000;
    let features =
        Features::of(&Graph::from_edges(leaves as usize + 1, (1..=leaves).map(|leaf| [0, leaf]).collect()));
    assert_eq!(features.of_node(77), [1.0, 0.0, 1e6, 0.0, 1.0, 999_999.0, 999_999.0]);
    assert_eq!(features.of_node(0), [1e6, 0.0, 1.0, 0.0, 1e6, 0.0, 0.0]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_csr_is_the_simple_graph((nodes, ends) in messy_ends(60)) {
        let csr = Graph::from_edges(nodes as usize, ends.clone()).simple();
        for (node, set) in csr.nodes().zip(neighbor_sets(nodes, &ends)) {
            prop_assert!(csr.row(node).iter().map(|&other| other as usize).eq(set));
        }
    }

    #[test]
    fn every_kernel_in_any_number_of_shares_matches_the_definitions((nodes, ends) in messy_ends(300), of in 1..4usize) {
        let expected = naive_features(&neighbor_sets(nodes, &ends));
        let ranked = Ranked::new(nodes as usize, &ends);
        for kernel in Kernel::ALL {
            let mut counts = vec![[0; 2]; nodes as usize];
            (0..of).for_each(|index| merge(&mut counts, &kernel.count(&ranked.csr, Share { index, of }, QUIET)));
            let features = Features::from_counts(ranked.clone(), &counts);
            (0..nodes).for_each(|node| assert_close(&features.of_node(node), &expected[node as usize], 1e-12));
        }
    }

    #[test]
    fn aggregation_matches_the_textbook(column in prop::collection::vec((0..4000u32).prop_map(|x| f64::from(x * x) / 7.0), 2..3000)) {
        let count = column.len() as f64;
        let mean = column.iter().sum::<f64>() / count;
        let moment = |power| column.iter().map(|x| (x - mean).powi(power)).sum::<f64>() / count;
        let mut sorted = column.clone();
        sorted.sort_by(f64::total_cmp);
        let median = (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0;
        let expected = [median, mean, moment(2).sqrt(), moment(3) / moment(2).powf(1.5), moment(4) / moment(2).powi(2) - 3.0];
        assert_close(&aggregate(&column), &expected, 1e-9);
    }

    #[test]
    fn a_pack_gives_back_its_graphs_and_a_damaged_one_never_panics((nodes, ends) in messy_ends(20), spot in any::<prop::sample::Index>(), byte: u8) {
        let records: Vec<_> = ends.iter().map(|&[a, b]| (a, b, f64::from(a) - 2.5)).collect();
        let graphs = [Graph::from_edges(nodes as usize, ends), weighted(nodes, &records, netsimile::graph::Directedness::Directed)];
        let mut bytes = Vec::new();
        pack::write(&graphs, &mut bytes).unwrap();
        prop_assert_eq!(&pack::read(&bytes[..], bytes.len() as u64).unwrap(), &graphs);
        prop_assert!(pack::read(&bytes[..], bytes.len() as u64 - 1).is_err());
        *spot.get_mut(&mut bytes) = byte;
        for graph in pack::read(&bytes[..], bytes.len() as u64).unwrap_or_default() {
            prop_assert_eq!(graph.names().iter().count(), Features::of(&graph).node_count());
        }
    }
}
