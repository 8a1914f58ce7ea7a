//! The cut of a tree whose clusters are clearest, by the mean silhouette (Rousseeuw 1987).

use super::condensed::rows;
use super::linkage::{Merge, cut, height_for};

const MOST_CLUSTERS: usize = 30;

/// Its height and its mean silhouette, with ties going to fewer clusters. A cut that only sheds outliers scores
/// high and says nothing of clusters, so a tenth of the items must be in others than the largest, and not alone.
pub fn clearest_cut(condensed: &[f32], merges: &[Merge]) -> Option<(f64, f64)> {
    let (count, most) = (merges.len() + 1, merges.len().min(MOST_CLUSTERS));
    let finest = cut(merges, height_for(merges, most));
    // For each of the finest clusters, every item's summed distance to its members. Coarser cuts add these up.
    let mut sums = vec![0.0; MOST_CLUSTERS * count];
    for (item, row) in rows(condensed, count) {
        let mut own = [0.0; MOST_CLUSTERS];
        let later = sums[finest[item] as usize * count + item + 1..].iter_mut().zip(&finest[item + 1..]);
        for (&distance, (sum, &cluster)) in row.iter().zip(later) {
            *sum += f64::from(distance);
            own[cluster as usize] += f64::from(distance);
        }
        own.iter().enumerate().for_each(|(cluster, sum)| sums[cluster * count + item] += sum);
    }
    let scored = |clusters: usize| {
        let height = height_for(merges, clusters);
        Some((height, silhouette(&sums, &finest, &cut(merges, height))?))
    };
    (2..=most).rev().filter_map(scored).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// An item that is alone in its cluster counts as 0.
fn silhouette(sums: &[f64], finest: &[u32], clusters: &[u32]) -> Option<f64> {
    let (mut within, mut sizes) = ([0; MOST_CLUSTERS], [0.0; MOST_CLUSTERS]);
    for (&fine, &cluster) in finest.iter().zip(clusters) {
        within[fine as usize] = cluster as usize;
        sizes[cluster as usize] += 1.0;
    }
    let together: f64 = sizes.iter().filter(|&&size| size > 1.0).sum();
    if 10.0 * (together - sizes.into_iter().fold(0.0, f64::max)) < clusters.len() as f64 {
        return None;
    }
    let mut total = 0.0;
    for (item, own) in clusters.iter().map(|&own| own as usize).enumerate() {
        let mut to = [0.0; MOST_CLUSTERS];
        within
            .iter()
            .enumerate()
            .for_each(|(fine, &cluster)| to[cluster] += sums[fine * clusters.len() + item]);
        let others = (0..MOST_CLUSTERS).filter(|&other| other != own && sizes[other] > 0.0);
        let outside = others.map(|other| to[other] / sizes[other]).reduce(f64::min)?;
        if sizes[own] > 1.0 {
            let inside = to[own] / (sizes[own] - 1.0);
            total += (outside - inside) / outside.max(inside).max(f64::MIN_POSITIVE);
        }
    }
    Some(total / clusters.len() as f64)
}
