//! Where graphs on the same nodes differ: in which edges, at which nodes, and in which connected sets of edges.

use super::ranks::{Difference, RankTest, corrected};
use super::sets::{Outcome, Shuffling};
use super::{Design, Nodes, Setting};
use crate::dataset::Dataset;
use crate::graph::Node;
use crate::method::named::Links;
use crate::method::{WEIGHTS, Weights};
use crate::order::Order;
use crate::stats::SIGNIFICANT;
use crate::stats::coarse::{self, LANES, Two};
use crate::stats::tails::{share_reaching, with_fitted_tail};
use crate::work::{self, Progress};
use crate::{ErrorKind, Remark, Result};
use serde::Serialize;

/// The most pairs of nodes that any graph links, times the graphs, and the most graphs.
pub const MOST_VALUES: usize = 100_000_000;
pub const MOST_PAIRS: usize = 2_000_000;
pub const MOST_ITEMS: usize = 5000;
/// How far two sums of coarse shares may differ that are really equal.
const NOISE: f64 = 1e-3;

pub struct EdgeDifferences {
    pub setting: Setting,
    pub nodes: Nodes,
    pub is_directed: bool,
    /// Those whose weight varies.
    pub pairs: Vec<[Node; 2]>,
    /// Each with the largest effect first.
    pub of_pairs: Vec<Difference>,
    pub of_nodes: Vec<Difference>,
    /// The p under which an edge can be part of a set.
    pub threshold: f64,
    /// Those with p under 0.05, or else the heaviest.
    pub sets: Vec<EdgeSet>,
    pub remarks: Vec<Remark>,
}

/// Edges that pass the threshold and hang together.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct EdgeSet {
    #[serde(skip)]
    pub pairs: Vec<usize>,
    pub edges: usize,
    pub nodes: usize,
    /// The mean of its edges'.
    pub effect: f64,
    /// How often a shuffle gives any set as heavy, so it needs no correction.
    pub p: f64,
}

/// Low enough that chance gives a node about one edge at most, or else all would hang together.
fn usual_threshold(nodes: usize, pairs: usize) -> f64 {
    [0.01, 0.005].into_iter().find(|p| 2.0 * p * pairs as f64 <= nodes as f64).unwrap_or(0.001)
}

/// The weights of all graphs, one source node at a time.
struct Stack<'a> {
    nodes: &'a Nodes,
    /// Each graph's item, how many graphs that has, its links, and its nodes' common numbers.
    layers: Vec<(usize, f64, &'a Links, &'a [Node])>,
    is_directed: bool,
}

impl Stack<'_> {
    fn each_from(&self, source: Node, mut visit: impl FnMut(usize, usize, f64)) {
        for &(item, graphs, links, numbers) in &self.layers {
            if let Ok(own) = numbers.binary_search(&source) {
                links
                    .from(own, self.is_directed)
                    .for_each(|(end, weight)| visit(numbers[end as usize] as usize, item, weight / graphs));
            }
        }
    }

    /// Those that any graph links it to.
    fn targets(&self, source: Node) -> Vec<Node> {
        let mut is_linked = vec![false; self.nodes.len()];
        self.each_from(source, |target, _, _| is_linked[target] = true);
        (0..).zip(is_linked).filter_map(|(target, is_linked)| is_linked.then_some(target)).collect()
    }

    /// The pairs that vary, each with its target as its index, and their packed residual ranks.
    fn judge(&self, source: Node, targets: &[Node], test: &RankTest) -> (Vec<Difference>, Vec<Two>) {
        let (items, mut place_of) = (test.sample.items.len(), vec![0; self.nodes.len()]);
        targets.iter().enumerate().for_each(|(place, &target)| place_of[target as usize] = place);
        let (mut values, mut found, mut rows) = (vec![0.0; targets.len() * items], Vec::new(), Vec::new());
        self.each_from(source, |target, item, weight| values[place_of[target] * items + item] += weight);
        for (&target, values) in targets.iter().zip(values.chunks_mut(items)) {
            found
                .extend(test.judge(target as usize, values).inspect(|_| _ = coarse::pack(values, &mut rows)));
        }
        (found, rows)
    }
}

impl Dataset {
    /// Of graphs that have been described by [`WEIGHTS`] and by their roster. An edge that a graph lacks weighs 0 there.
    pub(crate) fn edge_differences(
        &self,
        design: &Design,
        threshold: Option<f64>,
        seed: u32,
        progress: Progress,
    ) -> Result<EdgeDifferences> {
        if let Some(value) = threshold.filter(|p| !(1e-12..=0.1).contains(p)) {
            return Err(ErrorKind::OutOfRange { key: "threshold", min: 1e-12, max: 0.1, value }.into());
        }
        let plan = self.plan(design)?;
        let (graphs, mut remarks) = plan.described_by(&WEIGHTS)?;
        let sample = plan.sample(&graphs)?;
        let (test, nodes) = (RankTest::new(&sample)?, Nodes::of(self, &graphs)?);
        let mut layers = Vec::new();
        for (item, graphs) in sample.items.iter().enumerate() {
            for &graph in graphs {
                let Weights(links) = self.members()[graph]
                    .descriptor(&WEIGHTS)?
                    .downcast_ref()
                    .ok_or(ErrorKind::NeedsEdges)?;
                layers.push((item, graphs.len() as f64, links, &nodes.numbers[graph][..]));
            }
        }
        let is_directed = layers.iter().all(|layer| layer.2.is_directed());
        let stack = Stack { nodes: &nodes, layers, is_directed };
        let targets = work::map(nodes.len(), |source| stack.targets(source as Node));
        let (linked, items) = (targets.iter().map(Vec::len).sum::<usize>(), sample.items.len());
        if items > MOST_ITEMS || linked > MOST_PAIRS.min(MOST_VALUES / items) {
            return Err(ErrorKind::TooLargeForEdgeTests.into());
        }

        let judged = work::map_with_progress(nodes.len(), &|done| progress(0.2 * done), |source, _| {
            stack.judge(source as Node, &targets[source], &test)
        });
        let mut place_of = vec![0; nodes.len()];
        nodes.in_order(None).into_iter().enumerate().for_each(|(place, node)| place_of[node] = place);
        let (mut pairs, mut of_pairs, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        for (source, (found, packed)) in judged.into_iter().enumerate() {
            for one in found {
                let is_turned = !is_directed && place_of[source] > place_of[one.index];
                of_pairs.push(Difference { index: pairs.len(), ..one });
                pairs.push(
                    if is_turned { [one.index, source] } else { [source, one.index] }
                        .map(|node| node as Node),
                );
            }
            rows.extend(packed);
        }
        rows.resize(pairs.len().next_multiple_of(4) * items.div_ceil(2), 0);

        let threshold = threshold.unwrap_or(usual_threshold(nodes.len(), pairs.len()));
        // By halving, the share at which a pair has that p.
        let bar = (1..=40)
            .map(|halvings| 0.5f64.powi(halvings))
            .fold(0.0, |bar, step| if test.p(bar + step) > threshold { bar + step } else { bar });
        let shuffling =
            Shuffling { test: &test, nodes: nodes.len(), pairs: &pairs, rows: &rows, bar: bar as f32 };
        let outcomes = shuffling.run(seed, &|done| progress(0.2 + 0.8 * done));
        let sets = heavy_sets(&shuffling, &outcomes, &of_pairs);
        let of_nodes = of_nodes(&shuffling, &outcomes, &of_pairs, is_directed);
        remarks.extend(Remark::partial_nodes(nodes.partial));
        let setting = sample.setting.clone();
        Ok(EdgeDifferences {
            setting,
            of_pairs: corrected(of_pairs),
            of_nodes,
            nodes,
            is_directed,
            pairs,
            threshold,
            sets,
            remarks,
        })
    }
}

/// A node's effect is the mean over all of its pairs.
fn of_nodes(
    shuffling: &Shuffling,
    outcomes: &[Outcome],
    of_pairs: &[Difference],
    is_directed: bool,
) -> Vec<Difference> {
    let (mut sums, each) = (vec![None; shuffling.nodes], (shuffling.nodes - 1) << usize::from(is_directed));
    for (ends, one) in shuffling.pairs.iter().zip(of_pairs) {
        ends.iter().for_each(|&node| *sums[node as usize].get_or_insert(0.0) += one.effect);
    }
    let tested = |(index, sum): (usize, &Option<f64>)| {
        let shuffled =
            outcomes.iter().flat_map(|outcome| bytemuck::cast::<_, [f32; LANES]>(outcome.sums[index]));
        let p = with_fitted_tail(&Vec::from_iter(shuffled.map(f64::from)), NOISE)
            .max(shuffling.test.sample.setting.least_p);
        Some(Difference { effect: (*sum)? / each as f64, p, ..Difference::none(index) })
    };
    let constant = (0..sums.len()).filter(|&node| sums[node].is_none()).map(Difference::none).collect();
    [corrected(sums.iter().enumerate().filter_map(tested).collect()), constant].concat()
}

fn heavy_sets(shuffling: &Shuffling, outcomes: &[Outcome], of_pairs: &[Difference]) -> Vec<EdgeSet> {
    let (passed, mut heaviest) =
        (&outcomes[0].passed, Vec::from_iter(outcomes.iter().flat_map(|outcome| outcome.heaviest.clone())));
    let ((roots, masses), mut order) = (shuffling.masses(passed), Vec::from_iter(0..passed.len()));
    order.order_by(|&a, &b| masses[roots[b]].total_cmp(&masses[roots[a]]).then(roots[a].cmp(&roots[b])));
    let set = |run: &[usize]| {
        heaviest[0] = masses[roots[run[0]]];
        let pairs: Vec<usize> = run.iter().map(|&place| passed[place].0).collect();
        let mut nodes: Vec<Node> = pairs.iter().flat_map(|&pair| shuffling.pairs[pair]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let effect = pairs.iter().map(|&pair| of_pairs[pair].effect).sum::<f64>() / pairs.len() as f64;
        EdgeSet { edges: pairs.len(), nodes: nodes.len(), effect, p: share_reaching(&heaviest, NOISE), pairs }
    };
    let sets = order.chunk_by(|&a, &b| roots[a] == roots[b]).map(set).enumerate();
    sets.take_while(|(place, set)| *place == 0 || set.p < SIGNIFICANT).map(|(_, set)| set).collect()
}
