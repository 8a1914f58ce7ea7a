//! Compare graphs by their NetSimile signatures, and nodes by their neighbors.
//!
//! ```
//! use netsimile::compare::canberra;
//! use netsimile::graph::Graph;
//! use netsimile::signature::Features;
//! use netsimile::similarity::{Measure, Space, Vectors};
//!
//! let path = Graph::from_edges(4, vec![[0, 1], [1, 2], [2, 3]]);
//! let star = Graph::from_edges(4, vec![[0, 1], [0, 2], [0, 3]]);
//! let distance = canberra(&Features::of(&path).signature(), &Features::of(&star).signature());
//! assert!((distance - 0.3855).abs() < 1e-4);
//!
//! // Two leaves of the star have the same neighbors.
//! let nodes = Space::new(&star, Measure::named("cosine")?, Vectors::default())?;
//! assert_eq!(nodes.scores(1, &[2, 0]), [Some(1.0), Some(0.0)]);
//! # Ok::<(), netsimile::Error>(())
//! ```
//!
//! [`read::read`] makes graphs from files. Data moves one way, and a module uses only those listed before it.

pub mod baseline;
pub mod chart;
pub mod compare;
pub mod error;
pub mod export;
pub mod generate;
pub mod graph;
pub mod read;
pub mod signature;
pub mod similarity;
pub mod study;
pub mod work;

#[cfg(target_arch = "wasm32")]
mod web;

pub use error::{Error, Result};
