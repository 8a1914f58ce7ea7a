//! 1 − the Jaccard index of two edge sets, with nodes matched by name.

use super::explanation::Parts;
use super::named::{Named, encode};
use super::{Distance, Embedding, Method, Term};

static EDGES: Embedding =
    Embedding { id: "edges", embed: |subject, _| Ok(encode(subject.graph, false)), reveals_edges: true };

pub static METHOD: Method = Method {
    id: "edges",
    label: "Same edges",
    summary: "For graphs on the same named nodes: the share of their edges that only one of them has.",
    embedding: &EDGES,
    notes: |vector, _| Named::split(vector, false)?.is_sound().then(Vec::new),
    distance: Distance::Other(|p, q| {
        let [first, second, both] = counts([p, q])?;
        Some((first + second) / (first + second + both))
    }),
    explain,
};

/// The edges only in the first, only in the second, and in both. `None` if there are none at all.
fn counts([p, q]: [&[f64]; 2]) -> Option<[f64; 3]> {
    let (a, b, mut both) = (Named::split(p, false)?, Named::split(q, false)?, 0);
    a.align(&b, |[a, b]| both += usize::from(a.is_some() && b.is_some()));
    let counts = [a.edges.len() - both, b.edges.len() - both, both];
    (counts != [0; 3]).then(|| counts.map(|count| count as f64))
}

fn explain(vectors: [&[f64]; 2], [a, b]: [&str; 2]) -> Parts {
    let [first, second, both] = counts(vectors).unwrap_or_default();
    let all = first + second + both;
    let terms = vec![
        Term::new(format!("edges only in {a}"), [first, 0.0], first / all),
        Term::new(format!("edges only in {b}"), [0.0, second], second / all),
        Term::new("edges in both", [both, both], 0.0),
    ];
    (
        terms,
        format!(
            "{a} and {b} share {both} of their {all} edges; {a} has {first} of its own, and {b} has {second}."
        ),
    )
}
