//! Generators, baselines and the comparison of graphs, each against SciPy, a naive twin or a hand calculation.

#[cfg(feature = "cli")]
mod command;
mod eigen;
mod fit;
mod fsm;
mod generate;
mod groups;
mod methods;
mod overview;
mod pair;
mod support;
mod timeline;
mod weighted;
