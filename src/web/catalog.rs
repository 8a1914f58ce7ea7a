//! What the core offers, from which the page makes its menus and fields.

use crate::analysis::{assess, sweep, width};
use crate::generate::{self, ModelInfo};
use crate::method::{self, DescriptorInfo, METHODS, MethodInfo};
use crate::read::{self, FormatInfo};
use crate::similarity::measure::{MEASURES, MeasureInfo};
use crate::{signature, similarity, stats, words};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Catalog {
    version: &'static str,
    formats: Vec<FormatInfo>,
    models: Vec<ModelInfo>,
    /// The first is the default.
    methods: Vec<CatalogMethod>,
    /// The first is the signature.
    descriptors: Vec<DescriptorInfo>,
    measures: Vec<MeasureInfo>,
    features: &'static [&'static str],
    feature_labels: &'static [&'static str],
    aggregators: &'static [&'static str],
    signature_columns: Vec<String>,
    sizes: &'static [&'static str],
    densities: &'static [f64],
    /// Each with its short name and, unless that varies, its seconds.
    time_units: Vec<(&'static str, &'static str, Option<f64>)>,
    significant: f64,
    max_graphs: usize,
    max_block_nodes: usize,
}

#[derive(Serialize, Tsify)]
struct CatalogMethod {
    #[serde(flatten)]
    info: MethodInfo,
    descriptor: DescriptorInfo,
}

export! {
    fn catalog as catalog []() -> "Catalog" {
        Catalog {
            version: env!("CARGO_PKG_VERSION"),
            formats: read::formats(),
            models: generate::models(),
            methods: METHODS.iter().map(|kind| CatalogMethod { info: kind.info, descriptor: kind.descriptor.info }).collect(),
            descriptors: method::descriptors().iter().map(|kind| kind.info).collect(),
            measures: MEASURES.iter().map(|measure| measure.info).collect(),
            features: &signature::FEATURES,
            feature_labels: &words::FEATURE_LABELS,
            aggregators: &signature::AGGREGATORS,
            signature_columns: signature::column_names().collect(),
            sizes: &assess::SIZES,
            densities: &sweep::DENSITIES,
            time_units: width::UNITS.iter().map(|&(name, short, unit)| (name, short, matches!(unit, width::Width::Fixed(_)).then(|| unit.longest()))).collect(),
            significant: stats::SIGNIFICANT,
            max_graphs: read::MAX_GRAPHS,
            max_block_nodes: similarity::MAX_BLOCK_NODES,
        }
    }
}
