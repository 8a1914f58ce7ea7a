use netsimile::graph::{Directedness, Graph, GraphBuilder};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2012), failure_persistence: None, ..Config::default() }
}

pub fn triangle_with_tail() -> Graph {
    Graph::from_edges(4, vec![[0, 1], [0, 2], [1, 2], [2, 3]])
}

pub fn weighted(nodes: u32, records: &[(u32, u32, f64)], directedness: Directedness) -> Graph {
    let mut builder = GraphBuilder::new();
    (0..nodes).for_each(|node| _ = builder.numbered_node(node));
    records.iter().for_each(|&(source, target, weight)| builder.record(source, target, Some(weight), None));
    builder.declare(directedness);
    builder.finish().unwrap()
}

/// Loops, repeats and isolated nodes, and up to three hubs, the first of which may reach every node.
pub fn messy_ends(most_nodes: u32) -> impl Strategy<Value = (u32, Vec<[u32; 2]>)> {
    (1..=most_nodes).prop_flat_map(|nodes| {
        let loose = prop::collection::vec([0..nodes, 0..nodes], 0..3 * nodes as usize);
        let hubs = prop::collection::vec((0..nodes, 0..nodes, any::<bool>()), 0..4);
        (loose, hubs).prop_map(move |(mut ends, hubs)| {
            for (step, (hub, first, outward)) in (1..).zip(hubs) {
                let spokes = (first / 8 * (step - 1)..nodes).step_by(step as usize);
                ends.extend(spokes.map(|other| if outward { [hub, other] } else { [other, hub] }));
            }
            (nodes, ends)
        })
    })
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], within: f64) {
    assert_eq!(actual.len(), expected.len());
    let close = actual.iter().zip(expected).all(|(a, e)| (a - e).abs() <= within * e.abs().max(1.0));
    assert!(close, "{actual:?}\nis not\n{expected:?}");
}
