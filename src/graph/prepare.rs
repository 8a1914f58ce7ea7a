//! Reversible steps between a graph as read and the graph whose signature is taken.

use super::{Graph, Node};
use crate::{ErrorKind, Result};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// With fewer nodes, so few different graphs are left after a cut that unrelated ones would often be equal.
const FEWEST_CUT_BY_DEFAULT: f64 = 9.0;

/// The share of pairs that a nearly complete weighted graph keeps by default: a tenth. Under 30 nodes that would
/// leave little but lone edges, so it is what gives a node about three.
fn default_density(nodes: f64) -> f64 {
    (290.0 / (nodes - 1.0)).round().max(10.0) / 100.0
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Negatives {
    /// They stay, and rank below every positive weight
    #[default]
    Keep,
    /// They are no edge
    Drop,
    /// They count by their size
    Absolute,
}

/// The steps apply in the order of the fields. Weights are those of the undirected graph.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Preparing graphs", about = None, long_about = None))]
#[serde(default, rename_all = "camelCase")]
pub struct Preparation {
    /// Keep the records from the first time up to, but not at, the second, and only their nodes
    #[cfg_attr(feature = "cli", arg(skip))]
    pub window: Option<[f64; 2]>,
    /// What to do with negative weights
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub negatives: Negatives,
    /// Keep edges whose weight is above this
    #[cfg_attr(feature = "cli", arg(long, value_name = "W", allow_negative_numbers = true))]
    pub min_weight: Option<f64>,
    /// Keep the strongest edges, up to this share of all pairs (0.1 is 10%); 1 keeps a complete graph whole
    #[cfg_attr(feature = "cli", arg(long, value_name = "D"))]
    pub density: Option<f64>,
    /// Keep only the largest connected component
    #[cfg_attr(feature = "cli", arg(long))]
    pub largest_component: bool,
    /// Leave out nodes that have no edge
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_isolated: bool,
}

/// One thing that a preparation did to a graph. It prints as a plain phrase.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Step {
    /// A cut by weight was asked of a graph that has none.
    NoWeights,
    NegativesDropped,
    NegativesBySize,
    AboveWeight {
        weight: f64,
    },
    /// The strongest `share` of all pairs stayed, and `ties` more that weigh as much as the last of them.
    Strongest {
        share: f64,
        ties: usize,
        by_default: bool,
    },
    /// It is nearly complete, so only its weights tell it from another of its size.
    TooSmallToCut,
    LargestComponent,
    NoIsolated,
    /// From a file that another release wrote.
    Other {
        words: String,
    },
}

#[derive(Debug, Clone)]
pub struct Prepared<'a> {
    pub graph: Cow<'a, Graph>,
    pub steps: Vec<Step>,
    /// The graph was nearly complete, and was cut to its strongest edges without being asked.
    pub cut_by_default: bool,
}

impl Preparation {
    /// The same steps without the default cut, for whatever uses the weights themselves.
    pub(crate) fn uncut(&self) -> Self {
        Self { density: self.density.or(Some(1.0)), ..self.clone() }
    }

    pub(crate) fn apply<'a>(&self, graph: &'a Graph) -> Result<Prepared<'a>> {
        if self.density.is_some_and(|density| !(density > 0.0 && density <= 1.0)) {
            return Err(ErrorKind::BadDensity.into());
        }
        let mut prepared = Prepared { graph: Cow::Borrowed(graph), steps: Vec::new(), cut_by_default: false };
        if let Some([from, to]) = self.window {
            let times = graph.times().unwrap_or_default();
            let inside: Vec<usize> =
                (0..times.len()).filter(|&record| (from..to).contains(&times[record])).collect();
            prepared.graph = Cow::Owned(graph.of_records(&inside).ok_or(ErrorKind::EmptyWindow)?);
        }
        if prepared.graph.weights().is_some() {
            self.apply_to_weights(&mut prepared);
        } else if self.min_weight.is_some() || self.density.is_some_and(|density| density < 1.0) {
            prepared.steps.push(Step::NoWeights);
        }
        if self.largest_component || self.no_isolated {
            self.apply_to_nodes(&mut prepared)?;
        }
        Ok(prepared)
    }

    fn apply_to_weights(&self, prepared: &mut Prepared) {
        let has_negatives = prepared.graph.weights().unwrap_or_default().iter().any(|&weight| weight < 0.0);
        if has_negatives && self.negatives != Negatives::Keep {
            let (graph, links) = (&prepared.graph, prepared.graph.links(true));
            let weights = graph.weights().unwrap_or_default();
            let is_negative = |record: usize| {
                let [source, target] = graph.ends[record];
                links.get(source.min(target), source.max(target)).unwrap_or(weights[record]) < 0.0
            };
            let (changed, step) = if self.negatives == Negatives::Drop {
                (graph.keep_records(|record| !is_negative(record)), Step::NegativesDropped)
            } else {
                let sized = |(record, &weight): (usize, &f64)| {
                    if is_negative(record) { 0.0 - weight } else { weight }
                };
                let sizes = weights.iter().enumerate().map(sized).collect();
                (Graph::clone(graph).with_weights(Some(sizes)), Step::NegativesBySize)
            };
            prepared.graph = Cow::Owned(changed);
            prepared.steps.push(step);
        }

        let nodes = prepared.graph.node_count() as f64;
        let pairs = nodes * (nodes - 1.0) / 2.0;
        let nearly_all = |edges: usize| nodes >= 3.0 && edges as f64 * 10.0 >= pairs * 9.0;
        let may_cut = self.density.map_or(nearly_all(prepared.graph.ends.len()), |density| density < 1.0);
        if !may_cut && self.min_weight.is_none() {
            return;
        }
        let links = prepared.graph.links(true);
        let floor = self.min_weight.map_or(f64::NEG_INFINITY, f64::next_up);
        prepared.steps.extend(self.min_weight.map(|weight| Step::AboveWeight { weight }));
        let mut strengths = links.values().unwrap_or_default().to_vec();
        strengths.retain(|&weight| weight >= floor);

        let unequal = strengths.iter().any(|&weight| weight != strengths[0]);
        let needs_a_cut = self.density.is_none() && unequal && nearly_all(strengths.len());
        prepared.cut_by_default = needs_a_cut && nodes >= FEWEST_CUT_BY_DEFAULT;
        prepared.steps.extend((needs_a_cut && !prepared.cut_by_default).then_some(Step::TooSmallToCut));
        let density =
            if prepared.cut_by_default { default_density(nodes) } else { self.density.unwrap_or(1.0) };
        let wanted = ((density * pairs).round() as usize).max(1);
        let mut least = floor;
        let is_cut = wanted < strengths.len();
        if is_cut {
            // A weight of 0 counts for nothing, so it is never among the strongest.
            strengths.retain(|&weight| weight != 0.0);
            least = match wanted.min(strengths.len()).checked_sub(1) {
                Some(last) => *strengths.select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1,
                None => f64::INFINITY,
            };
            let kept = strengths.iter().filter(|&&weight| weight >= least).count();
            let (ties, by_default) = (kept.saturating_sub(wanted), prepared.cut_by_default);
            prepared.steps.push(Step::Strongest { share: density, ties, by_default });
        }
        if least > f64::NEG_INFINITY {
            let stays = |weight: f64| weight >= least && !(is_cut && weight == 0.0);
            let graph = &prepared.graph;
            prepared.graph = Cow::Owned(graph.keep_records(|record| {
                let [source, target] = graph.ends[record];
                links.get(source.min(target), source.max(target)).is_some_and(stays)
            }));
        }
    }

    fn apply_to_nodes(&self, prepared: &mut Prepared) -> Result<()> {
        let simple = prepared.graph.simple();
        let mut kept: Vec<Node> = simple.nodes().collect();
        if self.largest_component {
            let roots = simple.components();
            let mut sizes = vec![0u32; roots.len()];
            roots.iter().for_each(|&root| sizes[root as usize] += 1);
            let largest = simple.nodes().rev().max_by_key(|&root| sizes[root as usize]);
            kept.retain(|&node| Some(roots[node as usize]) == largest);
            prepared.steps.push(Step::LargestComponent);
        }
        if self.no_isolated {
            kept.retain(|&node| simple.degree(node) > 0);
            prepared.steps.push(Step::NoIsolated);
        }
        let part = prepared.graph.induced(&kept).ok_or(ErrorKind::OnlyIsolatedNodes)?;
        prepared.graph = Cow::Owned(part);
        Ok(())
    }
}
