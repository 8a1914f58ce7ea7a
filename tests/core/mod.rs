//! The graph model, signatures, node similarity and exports, each against a naive twin or a hand calculation.

mod export;
mod order;
mod prepare;
mod signature;
mod similarity;
mod support;
