//! The wasm-bindgen edge: it converts arguments and results, and holds no mathematics.

/// Exports functions to the page: plain values cross through serde, with their TypeScript types.
///
/// `[handle: Type]` arguments are passed to wasm-bindgen as they are.
macro_rules! export {
    ($($(#[$doc:meta])* fn $name:ident as $js:ident [$($raw:ident: $raw_type:ty),*] ($($argument:ident: $type:ty),*) -> $returns:literal $body:block)*) => {$(
        $(#[$doc])*
        #[wasm_bindgen::prelude::wasm_bindgen(js_name = $js, unchecked_return_type = $returns)]
        #[allow(clippy::too_many_arguments, clippy::redundant_closure_call)]
        pub fn $name($($raw: $raw_type,)* $($argument: tsify::Ts<$type>),*) -> Result<wasm_bindgen::JsValue, wasm_bindgen::JsError> {
            $(let $argument = $argument.to_rust()?;)*
            let result = (|| -> $crate::Result<_> { Ok($body) })()?;
            $crate::web::to_js(&result)
        }
    )*};
}

mod blob;
mod chart;
mod compare;
mod files;
mod graph;
mod nodes;

use crate::work::Progress;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Each worker defines this.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
}

const PROGRESS: Progress<'static> = &|done| report_progress(done);

/// A failed allocation traps with no message, so a panic must bring its own to be told from that.
#[wasm_bindgen(start)]
fn name_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        if !message.contains("capacity overflow") {
            wasm_bindgen::throw_val(js_sys::WebAssembly::RuntimeError::new(&message).into());
        }
    }));
}

fn to_js(value: &impl serde::Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

export! {
    /// What the page's menus offer.
    fn catalog as catalog []() -> "Catalog" {
        Catalog {
            version: env!("CARGO_PKG_VERSION"),
            formats: crate::read::formats(),
            models: crate::generate::models(),
            methods: crate::compare::method::methods(),
            measures: crate::similarity::measure::MEASURES.iter().map(|measure| measure.info).collect(),
            features: &crate::signature::FEATURES,
            feature_labels: &crate::compare::FEATURE_LABELS,
            aggregators: &crate::signature::AGGREGATORS,
            max_graphs: crate::read::MAX_GRAPHS,
            max_block_nodes: crate::similarity::MAX_BLOCK_NODES,
        }
    }
}

#[derive(serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
struct Catalog {
    version: &'static str,
    formats: Vec<crate::read::FormatInfo>,
    models: Vec<crate::generate::ModelInfo>,
    methods: Vec<crate::compare::method::MethodInfo>,
    measures: Vec<crate::similarity::measure::MeasureInfo>,
    features: &'static [&'static str],
    feature_labels: &'static [&'static str],
    aggregators: &'static [&'static str],
    max_graphs: usize,
    max_block_nodes: usize,
}
