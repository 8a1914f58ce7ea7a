//! 1 − cos between signatures.

use super::canberra::{SIGNATURE, label};
use super::explanation::by_largest;
use super::{Distance, Method, Term};
use crate::signature::LENGTH;

pub static METHOD: Method = Method {
    id: "cosine",
    label: "NetSimile (cosine)",
    summary: "Compares the directions of two signatures, so their largest numbers count the most.",
    embedding: &SIGNATURE,
    notes: |vector, _| inverse_norm(vector).filter(|_| vector.len() == LENGTH).map(|scale| vec![scale]),
    distance: Distance::Other(|p, q| Some(terms(p, q).sum())),
    explain: |[p, q], names| {
        let terms = terms(p, q).enumerate().map(|(i, term)| Term::new(label(i), [p[i], q[i]], term));
        by_largest(terms.collect(), "it is", names)
    },
};

fn terms<'a>(p: &'a [f64], q: &'a [f64]) -> impl Iterator<Item = f64> {
    scaled_terms([&p[..LENGTH], &q[..LENGTH]], [p[LENGTH], q[LENGTH]])
}

pub fn inverse_norm(vector: &[f64]) -> Option<f64> {
    Some(1.0 / vector.iter().map(|x| x * x).sum::<f64>().sqrt()).filter(|scale| scale.is_normal())
}

/// 1 − cos is half the squared distance between the unit vectors. Taken that way it has a term for each
/// entry, and keeps its precision near 0.
pub fn scaled_terms([p, q]: [&[f64]; 2], inverse_norms: [f64; 2]) -> impl Iterator<Item = f64> {
    p.iter().zip(q).map(move |(p, q)| (p * inverse_norms[0] - q * inverse_norms[1]).powi(2) / 2.0)
}
