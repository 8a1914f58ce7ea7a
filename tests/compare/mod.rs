//! Generators, baselines and the comparison of graphs, each against SciPy, a naive twin or a hand calculation.

mod calibration;
mod claims;
mod columns;
mod designs;
mod differences;
mod eigen;
mod fit;
mod fsm;
mod generate;
mod given;
mod groups;
mod many;
mod methods;
mod overview;
mod pair;
mod paragraph;
mod support;
mod timeline;
mod weighted;
mod windows;
mod words;
