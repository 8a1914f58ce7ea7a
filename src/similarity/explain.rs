//! Why two nodes have the score that they have.

use super::formula::Formula;
use super::measure::Terms;
use super::space::Space;
use crate::graph::{Names, Node};
use crate::words;
use serde::Serialize;

/// A place where either vector has an edge.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct VectorEntry {
    pub node: Node,
    pub name: String,
    pub a: Option<f64>,
    pub b: Option<f64>,
    pub product: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PairOfNodes {
    pub score: Option<f64>,
    pub formula: Formula,
    /// What the overlap is made of, in a sentence.
    pub reason: String,
    /// False for nodes on different sides of a two-mode graph.
    pub comparable: bool,
    pub linked: bool,
    pub shared: u32,
    pub only_a: u32,
    pub only_b: u32,
    /// Shared neighbors, or with weights the dot product.
    pub overlap: f64,
    /// The overlap of two vectors with these sums, were their entries placed at random.
    pub expected: f64,
    /// The overlap less what is expected, with rounding noise taken for 0.
    pub excess: f64,
    /// Entries in each vector, zeros included.
    pub length: u32,
    /// The shared neighbors, then those of the first node alone, then those of the second.
    pub entries: Vec<VectorEntry>,
}

impl Space {
    /// `limit` bounds each of the three kinds of entry; the counts are of all.
    pub(crate) fn explain(&self, names: &Names, [a, b]: [Node; 2], limit: usize) -> PairOfNodes {
        let of_a = self.rows.row_entries(a).map(|(node, value)| (node, Some(value), self.rows.get(b, node)));
        let (shared, only_a): (Vec<_>, Vec<_>) = of_a.partition(|(.., b)| b.is_some());
        let of_b = self.rows.row_entries(b).filter(|&(node, _)| self.rows.get(a, node).is_none());
        let only_b: Vec<_> = of_b.map(|(node, value)| (node, None, Some(value))).collect();

        let product = |a: Option<f64>, b: Option<f64>| a.zip(b).map_or(0.0, |(a, b)| a * b);
        let products = || shared.iter().map(|&(node, a, b)| (node, product(a, b)));
        let overlap = products().map(|(_, product)| product).sum::<f64>() + 0.0;
        let heaviest =
            products().filter(|_| self.rows.is_weighted()).min_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let heaviest = heaviest.map(|(node, product)| (names.get(node), product));
        let terms = Terms {
            overlap: products().map(|(node, product)| product * self.worth(node)).sum::<f64>() + 0.0,
            profiles: [*self.profile(a), *self.profile(b)],
            length: self.length(a) as f64,
            weighted: self.rows.is_weighted(),
        };
        let listed = [&shared, &only_a, &only_b].into_iter().flat_map(|kind| kind.iter().take(limit));
        let expected = terms.profiles[0].sum * terms.profiles[1].mean;
        PairOfNodes {
            score: self.scores(a, &[b])[0],
            formula: (self.measure.formula)(&terms),
            reason: words::nodes::reason(
                shared.len(),
                overlap,
                heaviest.as_ref().map(|(name, product)| (&**name, *product)),
            ),
            comparable: self.side(a) == self.side(b),
            linked: a != b && self.linked_to(a).binary_search(&b).is_ok(),
            shared: shared.len() as u32,
            only_a: only_a.len() as u32,
            only_b: only_b.len() as u32,
            overlap,
            expected,
            excess: Some(overlap - expected).filter(|excess| excess.abs() >= 1e-12).unwrap_or(0.0),
            length: self.length(a) as u32,
            entries: listed
                .map(|&(node, a, b)| VectorEntry {
                    node,
                    name: names.get(node).into(),
                    a,
                    b,
                    product: product(a, b),
                })
                .collect(),
        }
    }
}
