//! What the paper holds NetSimile against: the largest eigenvalues, and frequent subgraphs.

pub mod eigen;
pub mod fsm;
