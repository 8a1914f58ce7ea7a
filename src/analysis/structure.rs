//! What a collection is like: how many clusters it has, how clear they are, and which graphs stand apart.

use super::neighbors::DEFAULT_COUNT;
use crate::method::SAME_WITHIN;
use crate::order::Order;
use crate::stats::condensed::rows;
use crate::stats::linkage::{Merge, cut, height_for};
use crate::stats::silhouette::clearest_cut;
use crate::stats::{quantile, sorted};
use serde::Serialize;

/// Under this mean silhouette, no clusters are claimed (Kaufman and Rousseeuw).
pub const CLUSTERED_FROM: f64 = 0.25;
/// Among fewer graphs, the quartiles of their outlier scores say nothing.
const FEWEST_FOR_OUTLIERS: usize = 6;

/// The clusters and the odd ones out of a [`Dendrogram`](super::overview::Dendrogram).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Structure {
    /// The height of the cut with the highest mean silhouette, and that silhouette. Where that shows no clusters,
    /// the height leaves all together.
    pub cut: f64,
    pub silhouette: Option<f64>,
    /// Of the clusters under that cut that have two graphs or more, the largest first.
    pub sizes: Vec<usize>,
    /// Where there are clusters, the graphs that are in none. Otherwise, those whose outlier score is 1.5 interquartile
    /// ranges above the third quartile and 1.5 times the median, the highest first.
    pub apart: Vec<usize>,
}

impl Structure {
    /// Item `i` is the graph `graphs[i]`.
    pub(super) fn of(condensed: &[f32], merges: &[Merge], graphs: &[usize]) -> Self {
        let best = clearest_cut(condensed, merges);
        let silhouette = best.map(|best| best.1);
        let height = best.filter(|best| best.1 > CLUSTERED_FROM).map_or(height_for(merges, 1), |best| best.0);
        let (clusters, mut sizes) = (cut(merges, height), vec![0; merges.len() + 1]);
        clusters.iter().for_each(|&cluster| sizes[cluster as usize] += 1);
        let apart = match silhouette > Some(CLUSTERED_FROM) {
            true => (0..graphs.len()).filter(|&item| sizes[clusters[item] as usize] == 1).collect(),
            false => outliers(condensed, graphs.len()),
        };
        sizes.retain(|&size| size > 1);
        sizes.order_by(|a, b| b.cmp(a));
        Self { cut: height, silhouette, sizes, apart: apart.into_iter().map(|item| graphs[item]).collect() }
    }
}

/// Whether groups have the names that the page gives to the clusters of a cut. Those say nothing new about the graphs.
pub fn are_clusters(groups: &[String]) -> bool {
    groups
        .iter()
        .all(|name| name.strip_prefix("Cluster ").is_some_and(|number| number.parse::<u32>().is_ok()))
}

fn outliers(condensed: &[f32], count: usize) -> Vec<usize> {
    if count < FEWEST_FOR_OUTLIERS {
        return Vec::new();
    }
    // Descending, so that the first is the one to beat.
    let mut nearest = vec![[f32::INFINITY; DEFAULT_COUNT]; count];
    for (item, row) in rows(condensed, count) {
        let (earlier, later) = nearest.split_at_mut(item + 1);
        for (&distance, other) in row.iter().zip(later) {
            offer(&mut earlier[item], distance);
            offer(other, distance);
        }
    }
    let scores: Vec<f64> =
        nearest.iter().map(|all| f64::from(all.iter().sum::<f32>() / all.len() as f32)).collect();
    let ascending = sorted(scores.clone());
    let [low, middle, high] = [0.25, 0.5, 0.75].map(|share| quantile(&ascending, share));
    let bar = (high + 1.5 * (high - low)).max(1.5 * middle) + SAME_WITHIN;
    let mut found: Vec<usize> = (0..count).filter(|&item| scores[item] > bar).collect();
    found.order_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    found
}

#[inline(always)]
fn offer(nearest: &mut [f32; DEFAULT_COUNT], distance: f32) {
    if distance < nearest[0] {
        let farther = nearest[1..].iter().take_while(|&&other| other > distance).count();
        nearest.copy_within(1..=farther, 0);
        nearest[farther] = distance;
    }
}
