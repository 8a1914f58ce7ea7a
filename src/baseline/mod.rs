//! What the paper holds NetSimile against: the largest eigenvalues, and frequent subgraphs.
