//! How well graphs are labelled by their numbers of nodes and edges alone, which any method should beat.

use crate::dataset::Dataset;
use crate::order::Order;
use crate::stats::mean;
use foldhash::HashMap;

/// In place of a unit or a group.
const ANY: usize = usize::MAX;

/// The accuracy of the nearest reference of another unit, by ln nodes and ln edges. Equally near ones share the vote.
pub fn accuracy(graphs: &Dataset, groups: &[Option<u32>], units: &[usize]) -> Option<f64> {
    let references = (0..graphs.len()).filter_map(|graph| Some((graph, groups[graph]? as usize)));
    let mut references: Vec<_> = references
        .map(|(graph, group)| Some((graphs.ln_size(graph)?, units[graph], group)))
        .collect::<Option<_>>()?;
    references.order_by(|a, b| a.0[1].total_cmp(&b.0[1]).then(a.0[0].total_cmp(&b.0[0])));
    // Many graphs have one size, so each size is visited once, by rising edges.
    let sizes: Vec<_> = references.chunk_by(|a, b| a.0 == b.0).collect();
    let mut counts: HashMap<[usize; 3], f64> = HashMap::default();
    for (size, &(_, unit, group)) in
        sizes.iter().enumerate().flat_map(|(size, all)| all.iter().map(move |one| (size, one)))
    {
        for [unit, group] in [[ANY, ANY], [ANY, group], [unit, ANY], [unit, group]] {
            *counts.entry([size, unit, group]).or_default() += 1.0;
        }
    }
    let share_right = |own: usize, &(point, unit, group): &([f64; 2], usize, usize)| {
        let (mut least, mut votes) = (f64::INFINITY, [0.0; 2]);
        let sides: [&mut dyn Iterator<Item = usize>; 2] = [&mut (own..sizes.len()), &mut (0..own).rev()];
        for side in sides {
            for size in side {
                let [nodes, edges] = [0, 1].map(|axis| (sizes[size][0].0[axis] - point[axis]).powi(2));
                if edges > least {
                    break;
                } else if nodes + edges <= least {
                    let count = |unit, group| counts.get(&[size, unit, group]).copied().unwrap_or(0.0);
                    let more = [group, ANY].map(|group| count(ANY, group) - count(unit, group));
                    if more[1] > 0.0 {
                        votes = if nodes + edges < least {
                            more
                        } else {
                            [votes[0] + more[0], votes[1] + more[1]]
                        };
                        least = nodes + edges;
                    }
                }
            }
        }
        votes[0] / f64::max(votes[1], 1.0)
    };
    mean(
        sizes
            .iter()
            .enumerate()
            .flat_map(|(size, all)| all.iter().map(move |one| (size, one)))
            .map(|(size, one)| share_right(size, one)),
    )
}
