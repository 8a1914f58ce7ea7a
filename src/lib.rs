//! Compare graphs by their NetSimile signatures, and nodes by their neighbors.
//!
//! # Two graphs
//!
//! A graph's [`signature()`] is 35 numbers: five that sum up each of seven features of its nodes. The [`distance`]
//! between two graphs runs from 0 to 1, and needs no matching of their nodes.
//!
//! ```
//! use netsimile::{Graph, Method, distance, signature};
//!
//! let path = Graph::from_pairs([("a", "b"), ("b", "c"), ("c", "d")])?;
//! let star = Graph::from_edges(4, vec![[0, 1], [0, 2], [0, 3]]);
//! assert_eq!(signature(&path)?[1], 1.5); // the mean degree
//! assert!((distance(&path, &star, &Method::default())? - 0.3855).abs() < 1e-4);
//!
//! // Another method asks another question: here, how many of their edges differ.
//! let shorter = Graph::from_pairs([("a", "b"), ("b", "c")])?;
//! assert_eq!(distance(&path, &shorter, &Method::named("edges")?)?, 1.0 / 3.0);
//! # Ok::<(), netsimile::Error>(())
//! ```
//!
//! With the feature `read`, `Graph::read("karate.gml")` takes a file in any format, and `Dataset::read` whole folders.
//!
//! # Many graphs
//!
//! A [`Dataset`] holds graphs with their names and groups. Under a method it becomes a [`Comparison`], which has a
//! function for each analysis. Each gives a typed result, with its [`Remark`]s and its [`Table`].
//!
//! ```
//! use netsimile::{Cut, Dataset, Graph, Method, QUIET};
//!
//! let ring = |n: u32| Graph::from_edges(n as usize, (0..n).map(|i| [i, (i + 1) % n]).collect());
//! let star = |n: u32| Graph::from_edges(n as usize, (1..n).map(|i| [0, i]).collect());
//! let mut graphs = Dataset::new();
//! for (name, graph) in [("r1", ring(20)), ("r2", ring(30)), ("s1", star(20)), ("s2", star(30)), ("new", star(25))] {
//!     graphs.add(name, graph)?;
//! }
//! graphs.set_groups(&["ring", "ring", "star", "star", ""])?;
//! let comparison = graphs.compare(&Method::default(), QUIET)?;
//!
//! let clusters = comparison.dendrogram(QUIET).clusters(Cut::Count(2));
//! assert_eq!(clusters, [(0, 0), (1, 0), (2, 1), (3, 1), (4, 1)]);
//!
//! let labelling = comparison.label(QUIET)?;
//! assert_eq!(labelling.labels[4].map(|label| &*labelling.groups[label.group as usize]), Some("star"));
//! println!("{}", comparison.explain(0, 2)?.sentence);
//! # Ok::<(), netsimile::Error>(())
//! ```
//!
//! A [`DistanceTable`] from another tool can stand in for the method. A long call takes a [`Progress`]: pass
//! [`QUIET`], or a closure, or see [`cancellable`].
//!
//! # Nodes, and the steps one by one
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
//! No call panics on a bad argument: it gives an [`Error`], or `None`.
//!
//! # Features
//!
//! With `default-features = false` the crate is all of the above, and has no reader, no threads and no command.
//!
//! | Feature | Adds |
//! |---|---|
//! | `read` | Graph files in, and CSV out |
//! | `threads` | Long calls use every core. No result changes |
//! | `cli` (the default) | The `netsimile` command, with `read` and `threads` |
//! | `charts`, `web` | The page's charts and its bindings, which have no Rust interface |

// Much of the core serves only the command or only the page. Unused code shows when both are built.
#![cfg_attr(not(all(feature = "cli", feature = "web")), allow(dead_code, unused_imports))]

// Each module uses only those beside or above it, but for `words`, which words the types of all of them.
mod calendar;
mod error;
mod order;
mod parameter;
mod remark;
mod table;
mod work;

pub mod graph;

mod baseline;
mod generate;
pub mod signature;
mod stats;

mod study;

mod method;
pub mod similarity;

#[cfg(feature = "read")]
pub mod read;

mod dataset;

mod analysis;
mod words;

#[cfg(feature = "charts")]
mod chart;
#[cfg(feature = "read")]
mod export;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "web")]
mod web;

// Tests of the private parts are compiled here, and kept with the others.
#[cfg(test)]
extern crate self as netsimile;
#[cfg(all(test, feature = "read"))]
#[path = "../tests"]
mod tests {
    mod compare;
    mod core;
    mod read;
}

pub use analysis::Comparison;
pub use dataset::Dataset;
pub use error::{Error, ErrorKind, Result};
#[doc(inline)]
pub use graph::{Graph, Preparation};
pub use method::{DistanceTable, Method};
pub use remark::{Level, Remark};
pub use stats::linkage::Cut;
pub use table::{Cell, Table};
pub use work::{Progress, QUIET, cancellable};

/// The results of a [`Comparison`]'s analyses.
pub mod compare {
    pub use crate::analysis::Coverage;
    pub use crate::analysis::groups::contrasts::{Contrast, Contrasts};
    pub use crate::analysis::groups::permanova::{GroupTest, GroupVerdict, Permanova, Spread};
    pub use crate::analysis::groups::{Design, Setting};
    pub use crate::analysis::label::{Confusion, Label, Labelling};
    pub use crate::analysis::neighbors::{Neighbor, Neighborhood, Neighbors};
    pub use crate::analysis::overview::{Dendrogram, Map};
    pub use crate::analysis::structure::Structure;
    pub use crate::analysis::timeline::{
        LastingChange, Snapshot, TimeFit, TimeVerdict, Timeline, TimelineStep,
    };
    pub use crate::analysis::windows::TimeWindow;
    pub use crate::dataset::variable::TakenAs;
    pub use crate::method::{Explanation, Sees, Term};
    pub use crate::stats::canberra::canberra;
    pub use crate::stats::linkage::Merge;
    pub use crate::study::Summary;
    pub use crate::words::Wording;
}

/// The 35 numbers of a graph, as the page and the command give them: a nearly complete weighted graph is first cut to
/// its strongest edges. [`signature::column_names`] names them.
pub fn signature(graph: &Graph) -> Result<signature::Signature> {
    Ok(study::Study::new(graph.clone().into(), &Preparation::default())?.features(QUIET).signature())
}

/// The distance between two graphs, each prepared as for [`signature()`].
pub fn distance(a: &Graph, b: &Graph, method: &Method) -> Result<f64> {
    let mut pair = Dataset::new();
    pair.add("the first graph", a.clone())?;
    pair.add("the second graph", b.clone())?;
    pair.into_comparison(method, QUIET)?.defined_distance(0, 1)
}
