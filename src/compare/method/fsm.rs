//! The paper's second baseline: the supports of the patterns that are frequent in both graphs.
//!
//! It comes in four forms: patterns of up to 4 or 5 nodes, compared by Canberra or by cosine.

use super::cosine::{inverse_norm, scaled_terms};
use super::explanation::{Parts, by_largest};
use super::{Choice, Distance, Embedding, Method, Term};
use crate::baseline::fsm::{PATTERNS, SMALL, supports};
use crate::compare::canberra::term;

const ALL: usize = PATTERNS.len();

static UP_TO_4: Embedding = Embedding {
    id: "fsm",
    embed: |subject, progress| supports(subject.graph, subject.features, SMALL, progress),
    reveals_edges: false,
};

static UP_TO_5: Embedding = Embedding {
    id: "fsm5",
    embed: |subject, progress| supports(subject.graph, subject.features, ALL, progress),
    reveals_edges: false,
};

pub static METHOD: Method = Method {
    id: "fsm",
    label: "Frequent subgraphs (FSM)",
    summary: "Compares how much of each graph the patterns of up to 4 nodes cover, among those frequent in both.",
    embedding: &UP_TO_4,
    notes: |vector, choice| notes(vector, choice, SMALL),
    distance: Distance::Other(|p, q| {
        let (sum, count) =
            shared(p, q).fold((0.0, 0.0), |(sum, count), i| (sum + term(p[i], q[i]), count + 1.0));
        (count > 0.0).then(|| sum / count)
    }),
    explain: |[p, q], names| explain([p, q], shared(p, q).map(|i| term(p[i], q[i])).collect(), names),
};

pub static COSINE: Method = Method {
    id: "fsm-cosine",
    label: "FSM (cosine)",
    summary: "Compares the proportions among the frequent patterns of up to 4 nodes.",
    distance: Distance::Other(|p, q| with_cosine_terms(p, q, |terms| terms.sum())),
    explain: |[p, q], names| {
        explain([p, q], with_cosine_terms(p, q, |terms| terms.collect()).unwrap_or_default(), names)
    },
    ..METHOD
};

pub static FIVE: Method = Method {
    id: "fsm5",
    label: "FSM to 5 nodes",
    summary: "Compares how much of each graph the patterns of up to 5 nodes cover, which takes longer.",
    embedding: &UP_TO_5,
    notes: |vector, choice| notes(vector, choice, ALL),
    ..METHOD
};

pub static FIVE_COSINE: Method = Method {
    id: "fsm5-cosine",
    label: "FSM to 5 nodes (cosine)",
    summary: "Compares the proportions among the frequent patterns of up to 5 nodes.",
    distance: COSINE.distance,
    explain: COSINE.explain,
    ..FIVE
};

/// The frequent patterns, as the bits of one number. A pattern that is absent is never frequent.
fn notes(supports: &[f64], choice: &Choice, length: usize) -> Option<Vec<f64>> {
    let is_sound = supports.len() == length && supports.iter().all(|support| (0.0..=1.0).contains(support));
    let frequent = (0..length).filter(|&i| supports[i] >= choice.min_support && supports[i] > 0.0);
    is_sound.then(|| vec![f64::from(frequent.map(|i| 1 << i).sum::<u32>())])
}

fn shared(p: &[f64], q: &[f64]) -> impl Iterator<Item = usize> + use<> {
    let both = p[p.len() - 1] as u32 & q[q.len() - 1] as u32;
    (0..p.len() - 1).filter(move |i| both >> i & 1 == 1)
}

fn with_cosine_terms<T>(
    p: &[f64],
    q: &[f64],
    take: impl Fn(&mut dyn Iterator<Item = f64>) -> T,
) -> Option<T> {
    let (mut a, mut b, mut count) = ([0.0; ALL], [0.0; ALL], 0);
    for i in shared(p, q) {
        (a[count], b[count], count) = (p[i], q[i], count + 1);
    }
    let (a, b) = (&a[..count], &b[..count]);
    Some(take(&mut scaled_terms([a, b], [inverse_norm(a)?, inverse_norm(b)?])))
}

fn explain([p, q]: [&[f64]; 2], terms: Vec<f64>, names: [&str; 2]) -> Parts {
    let labelled = shared(p, q).zip(terms).map(|(i, term)| Term::new(PATTERNS[i].0, [p[i], q[i]], term));
    by_largest(labelled.collect(), "that pattern's support is", names)
}
