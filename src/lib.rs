//! Compare graphs by their NetSimile signatures, and nodes by their neighbors.
//!
//! Data moves one way, and a module uses only those listed before it.

pub mod error;
pub mod work;

pub mod graph;

pub mod read;

pub mod generate;

pub mod signature;

pub mod baseline;

pub mod compare;

pub mod similarity;

pub mod study;

pub mod export;

pub mod chart;

#[cfg(target_arch = "wasm32")]
mod web;

pub use error::{Error, Result};
