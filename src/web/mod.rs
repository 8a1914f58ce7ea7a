//! The wasm-bindgen edge, for the page and the npm package. It converts arguments and results, and decides nothing.

/// Exports functions: plain values cross through serde, with their TypeScript types.
///
/// `[handle: Type]` arguments are passed to wasm-bindgen as they are.
macro_rules! export {
    ($($(#[$doc:meta])* fn $name:ident as $js:ident [$($raw:ident: $raw_type:ty),*] ($($argument:ident: $type:ty),*) -> $returns:literal $body:block)*) => {$(
        $(#[$doc])*
        #[wasm_bindgen::prelude::wasm_bindgen(js_name = $js, unchecked_return_type = $returns)]
        #[allow(clippy::too_many_arguments)]
        pub fn $name($($raw: $raw_type,)* $($argument: tsify::Ts<$type>),*) -> $crate::web::Outcome<wasm_bindgen::JsValue> {
            $(let $argument = $argument.to_rust()?;)*
            $crate::web::to_js(&$body)
        }
    )*};
}

mod analyses;
mod blob;
mod catalog;
mod chart;
mod dataset;
mod files;
mod graph;
mod groups;
mod nodes;

use crate::words::Wording;
use crate::work::Progress;
use crate::{Error, Table};
use serde::Serialize;
use std::cell::RefCell;
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

/// A JavaScript `Error`. One from the core has the name of its kind in `kind`.
pub struct Thrown(js_sys::Error);
pub type Outcome<T> = Result<T, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        let (thrown, kind) = (js_sys::Error::new(&error.to_string()), format!("{:?}", error.kind));
        let kind = kind.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
        _ = js_sys::Reflect::set(&thrown, &"kind".into(), &kind.into());
        Self(thrown)
    }
}

impl From<tsify::Error> for Thrown {
    fn from(error: tsify::Error) -> Self {
        Self(js_sys::TypeError::new(&error.to_string()).into())
    }
}

impl From<serde_wasm_bindgen::Error> for Thrown {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        Self(JsValue::from(error).into())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0.into()
    }
}

thread_local! {
    static PROGRESS_LISTENER: RefCell<Option<js_sys::Function>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = listenToProgress)]
pub fn listen_to_progress(
    #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] listener: js_sys::Function,
) {
    PROGRESS_LISTENER.set(Some(listener));
}

const PROGRESS: Progress<'static> = &|done| {
    PROGRESS_LISTENER.with_borrow(|listener| {
        listener.iter().for_each(|listener| _ = listener.call1(&JsValue::NULL, &done.into()))
    });
};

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

fn to_js(value: &impl Serialize) -> Outcome<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

#[wasm_bindgen(typescript_custom_section)]
const REPORTED: &str = r#"
/** A result with its tables, as the CSV that the command prints. */
export interface Tabled<Result, Name extends string = "main"> { result: Result; csv: Record<Name, string> }
/** The same with its verdict in words. */
export type Worded<Result, Name extends string = "main"> = Tabled<Result, Name> & { wording: Wording };
"#;

#[derive(Serialize)]
struct Reported<'a, T> {
    result: &'a T,
    csv: BTreeMap<&'static str, String>,
    wording: Option<Wording>,
}

fn reported<T: Serialize>(
    result: &T,
    wording: Option<Wording>,
    tables: Vec<(&'static str, Table)>,
) -> Outcome<Converted> {
    Ok(Converted(to_js(&Reported { result, csv: csv_texts(tables)?, wording })?))
}

fn csv_texts(tables: Vec<(&'static str, Table)>) -> crate::Result<BTreeMap<&'static str, String>> {
    let text = |(name, table): (_, Table)| {
        let mut bytes = Vec::new();
        table.write_csv(&mut bytes).map(|()| (name, String::from_utf8(bytes).unwrap_or_default()))
    };
    tables.into_iter().map(text).collect()
}

/// A value that is JavaScript's already.
#[derive(Serialize)]
struct Converted(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue);

fn csv_blob(table: Table) -> Outcome<Converted> {
    Ok(Converted(blob::blob_of(|out| table.write_csv(out))?.into()))
}
