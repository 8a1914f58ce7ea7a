//! (1 − r) / 2, with r the correlation of the weights over all pairs of shared nodes.
//!
//! A missing edge weighs 0. The pairs that neither graph links are all alike, so they are counted and
//! never visited. Among many graphs, r comes from sums and one matrix product instead.

use super::named::{DIRECTION_RULE, Links, NamedEdges, Products, Within};
use super::{Block, Definition, Descriptor, DescriptorInfo, Method, MethodInfo, Occasion, Offer, Parts, Reveals, Sees, Term};
use crate::study::Study;
use crate::words::figure;
use crate::work::Progress;
use crate::{ErrorKind, Result};
use std::sync::Arc;

pub struct Weights(pub Links);

impl Descriptor for Weights {
    const INFO: DescriptorInfo = DescriptorInfo { id: "weights", label: "edges and weights", reveals: Reveals::Edges };

    fn of(study: &Study, _: Progress) -> Result<Self> {
        let edges = Links::of(study.uncut(), true);
        if edges.has_usable_weights() { Ok(Self(edges)) } else { Err(ErrorKind::WeightsTooLarge.into()) }
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Links::from_bytes(bytes).map(Self)
    }
}

pub struct SameWeights;

impl Definition for SameWeights {
    const INFO: MethodInfo = MethodInfo {
        sees: Sees { names: true, weights: true, direction: true, ..Sees::ONLY_LINKS },
        needs: "node names in common, and weights that vary among those nodes",
        offer: Some(Offer { when: Occasion::SharedNames, label: "Compare weights" }),
        ..MethodInfo::new(
            "weights",
            "Same weights",
            "Compares graphs on the same named nodes by how their edge weights correlate, pair by pair.",
        )
    };
    type Descriptor = Weights;
    type Point = Arc<Weights>;

    fn new(_: &Method) -> Self {
        Self
    }

    fn point(&self, weights: Arc<Weights>) -> Option<Self::Point> {
        Some(weights)
    }

    fn distance(&self, [p, q]: [&Self::Point; 2]) -> Option<f64> {
        kinds(Links::comparable([&p.0, &q.0])).map(|kinds| distance(&kinds))
    }

    fn block<'a>(&'a self, points: Vec<Option<&'a Self::Point>>) -> Option<Block<'a>> {
        Links::block(points.iter().map(|&point| Some(&point?.0)).collect(), block)
    }

    fn explain(&self, [p, q]: [&Self::Point; 2], names: [&str; 2]) -> Parts {
        let pair = Links::comparable([&p.0, &q.0]);
        explain(&kinds(pair).unwrap_or_default(), names, pair[0].directed)
    }

    fn account(&self) -> String {
        format!("The distance was (1 − r)/2, with r the Pearson correlation of the weights over all pairs of shared nodes, \
            matched by name; a missing edge weighed 0. {DIRECTION_RULE}")
    }
}

fn block(graphs: Vec<Option<&NamedEdges>>) -> Option<Block<'_>> {
    const MOST_KEPT_SUMS: usize = 4_000_000;
    let (products, count) = (Products::new(graphs.iter().copied())?, graphs.len());
    let is_whole = |graph: &NamedEdges| graph.weights().iter().all(|&weight| weight == weight.trunc());
    let is_whole: Vec<bool> = graphs.iter().map(|graph| graph.is_none_or(is_whole)).collect();
    let kept = (count * products.aligned.node_set_count() <= MOST_KEPT_SUMS).then(|| products.aligned.within(0..count, 0..count));
    Some(Box::new(move |rows, first, _| {
        let (mut cells, sides) = (products.block(rows.clone(), first), [rows.clone(), first..count]);
        let fresh = [0, 1].map(|side| kept.is_none().then(|| products.aligned.within(sides[side].clone(), sides[1 - side].clone())));
        let [Some(of_rows), Some(of_columns)] = fresh.each_ref().map(|fresh| fresh.as_ref().or(kept.as_ref())) else { return cells };
        for (a, row) in rows.zip(cells.chunks_mut(count - first)) {
            for (b, cell) in (first..).zip(row) {
                let sums = [of_rows.get(a, b), of_columns.get(b, a)];
                let slowly = || kinds([graphs[a]?, graphs[b]?]).map(|kinds| distance(&kinds));
                *cell = from_sums(sums, (a != b).then_some(*cell), is_whole[a] && is_whole[b]).or_else(slowly).unwrap_or(f64::NAN);
            }
        }
        cells
    }))
}

/// NaN where there is no distance. `None` where rounding could show, since the sums nearly cancel: the weights
/// hardly vary, or the graphs hardly differ. Sums of small whole numbers are exact.
/// A graph against itself needs no product.
#[inline]
fn from_sums([a, b]: [Within; 2], product: Option<f64>, is_whole: bool) -> Option<f64> {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let (scales, spreads) = ([a, b].map(|x| x.pairs * x.squares), [a, b].map(|x| x.pairs * x.squares - x.sum * x.sum));
    if scales[0] == 0.0 && a.sum == 0.0 || scales[1] == 0.0 && b.sum == 0.0 || a.pairs == 1.0 {
        return Some(f64::NAN);
    }
    let spread = spreads[0] * spreads[1];
    let distance = (1.0 - (a.pairs * product.unwrap_or(a.squares) - a.sum * b.sum) / spread.sqrt()) / 2.0;
    let is_exact = is_whole && scales[0] < EXACT_BELOW && scales[1] < EXACT_BELOW;
    let is_clear = (0..2).all(|side| spreads[side] > 1e-4 * scales[side]) && spread.is_normal() && (distance > 1e-6 || product.is_none());
    (is_exact || is_clear).then(|| distance.clamp(0.0, 1.0))
}

/// Pairs of nodes that are linked in the same graphs.
#[derive(Default, Clone, Copy)]
struct Kind {
    pairs: f64,
    sums: [f64; 2],
    /// Their part of the distance: a quarter of the squared gaps between standardised weights.
    term: f64,
}

/// Linked in neither, in the first, in the second, and in both. `None` where either's weights are constant.
fn kinds([a, b]: [&NamedEdges; 2]) -> Option<[Kind; 4]> {
    let mut linked = Vec::with_capacity(a.edge_count().max(b.edge_count()));
    let nodes = a.align(b, |[a, b]| {
        linked.push((
            usize::from(a.is_some()) + 2 * usize::from(b.is_some()),
            [a, b].map(|w| w.unwrap_or(0.0)),
        ));
    }) as f64;
    let pairs = a.pairs_among(nodes);
    let unlinked = pairs - linked.len() as f64;
    let standard = |side: usize| {
        let mean = linked.iter().map(|(_, weights)| weights[side]).sum::<f64>() / pairs;
        let squares = linked.iter().map(|(_, weights)| (weights[side] - mean).powi(2)).sum::<f64>();
        let length = (squares + unlinked * mean * mean).sqrt();
        (length > 1e-10 * mean.abs() * pairs.sqrt()).then_some((mean, 1.0 / length))
    };
    let (first, second) = (standard(0)?, standard(1)?);
    let term = |[a, b]: [f64; 2]| ((a - first.0) * first.1 - (b - second.0) * second.1).powi(2) / 4.0;
    let mut kinds = [Kind::default(); 4];
    kinds[0] = Kind { pairs: unlinked, sums: [0.0; 2], term: unlinked * term([0.0; 2]) };
    for (kind, weights) in linked {
        let Kind { pairs, sums, term: sum } = kinds[kind];
        kinds[kind] = Kind {
            pairs: pairs + 1.0,
            sums: [0, 1].map(|i| sums[i] + weights[i]),
            term: sum + term(weights),
        };
    }
    Some(kinds)
}

fn distance(kinds: &[Kind; 4]) -> f64 {
    // The two middle kinds change places with the graphs.
    (kinds[0].term + (kinds[1].term + kinds[2].term) + kinds[3].term).min(1.0)
}

fn explain(kinds: &[Kind; 4], [a, b]: [&str; 2], directed: bool) -> Parts {
    let places = ["neither".into(), format!("{a} only"), format!("{b} only"), "both".into()];
    let term = |(kind, place): (&Kind, String)| {
        Term::new(
            format!("mean weight of the pairs linked in {place}"),
            kind.sums.map(|sum| sum / kind.pairs),
            kind.term,
        )
    };
    let terms = kinds.iter().zip(places).rev().filter(|(kind, _)| kind.pairs > 0.0).map(term).collect();
    let (r, pairs) = (figure(1.0 - 2.0 * distance(kinds)), kinds.iter().map(|kind| kind.pairs).sum::<f64>());
    (
        terms,
        format!(
            "The weights of {a} and {b} correlate at r = {r}, over the {} {}pairs of nodes that both have.",
            figure(pairs),
            if directed { "ordered " } else { "" }
        ),
    )
}
