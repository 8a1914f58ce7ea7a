//! From a graph to seven features per node, and from those to its 35-number signature.

mod aggregate;
pub(crate) mod egonet;
mod features;

pub use aggregate::AGGREGATORS;
pub(crate) use aggregate::aggregate;
pub use features::{FEATURES, Features};

/// How many numbers a signature has.
pub const LENGTH: usize = FEATURES.len() * AGGREGATORS.len();

/// For each feature in order: its median, mean, sd, skewness and kurtosis.
pub type Signature = [f64; LENGTH];

/// `degree_median` to `ego_neighbors_kurtosis`.
pub fn column_names() -> impl Iterator<Item = String> {
    FEATURES
        .iter()
        .flat_map(|feature| AGGREGATORS.iter().map(move |aggregator| format!("{feature}_{aggregator}")))
}

impl Features {
    /// All NaN for the graph with no nodes.
    pub fn signature(&self) -> Signature {
        if self.node_count() == 0 {
            return [f64::NAN; LENGTH];
        }
        let rows = crate::work::map(FEATURES.len(), |feature| aggregate(self.values(feature)));
        std::array::from_fn(|term| rows.as_flattened()[term])
    }
}
