//! The paper's first baseline: Canberra between the ten largest adjacency eigenvalues.

use super::explanation::by_largest;
use super::{Distance, Embedding, Method, Term};
use crate::baseline::eigen::{COUNT, largest};
use crate::compare::canberra::term;

static EIGENVALUES: Embedding = Embedding {
    id: "eig",
    embed: |subject, progress| largest(subject.graph, progress).map(Vec::from),
    reveals_edges: false,
};

pub static METHOD: Method = Method {
    id: "eig",
    label: "Eigenvalues (EIG)",
    summary: "Compares the ten largest adjacency eigenvalues, which follow the hubs and the densest parts.",
    embedding: &EIGENVALUES,
    notes: |vector, _| (vector.len() == COUNT).then(Vec::new),
    distance: Distance::Canberra,
    explain: |[p, q], names| {
        let term_at = |i: usize| Term::new(format!("eigenvalue {}", i + 1), [p[i], q[i]], term(p[i], q[i]));
        by_largest((0..COUNT).map(term_at).collect(), "it is", names)
    },
};
