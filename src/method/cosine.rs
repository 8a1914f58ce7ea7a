//! 1 − cos between signatures.

use super::canberra::{account, label};
use super::descriptor::Signature;
use super::explanation::by_largest;
use super::{Definition, Method, MethodInfo, Parts, Sees, Term};
use crate::signature;
use std::sync::Arc;

pub struct Cosine;

pub struct Direction {
    signature: signature::Signature,
    inverse_norm: f64,
}

impl Definition for Cosine {
    const INFO: MethodInfo = MethodInfo {
        sees: Sees::SIZE,
        usual: true,
        ..MethodInfo::new(
            "cosine",
            "NetSimile (cosine)",
            "Compares the directions of two signatures, so their largest numbers count the most.",
        )
    };
    type Descriptor = Signature;
    type Point = Direction;

    fn new(_: &Method) -> Self {
        Self
    }

    fn point(&self, signature: Arc<Signature>) -> Option<Direction> {
        Some(Direction { signature: signature.0, inverse_norm: inverse_norm(&signature.0)? })
    }

    fn distance(&self, pair: [&Direction; 2]) -> Option<f64> {
        Some(terms(pair).sum())
    }

    fn explain(&self, pair: [&Direction; 2], names: [&str; 2]) -> Parts {
        let term = |(i, term)| Term::new(label(i), pair.map(|point| point.signature[i]), term);
        by_largest(terms(pair).enumerate().map(term).collect(), "it is", names)
    }

    fn account(&self) -> String {
        account("one minus the cosine between these 35-number signatures")
    }
}

fn terms([p, q]: [&Direction; 2]) -> impl Iterator<Item = f64> {
    scaled_terms([&p.signature, &q.signature], [p.inverse_norm, q.inverse_norm])
}

pub fn inverse_norm(vector: &[f64]) -> Option<f64> {
    Some(1.0 / vector.iter().map(|x| x * x).sum::<f64>().sqrt()).filter(|scale| scale.is_normal())
}

/// 1 − cos is half the squared distance between the unit vectors. Taken that way it has a term for each
/// entry, and keeps its precision near 0.
pub fn scaled_terms([p, q]: [&[f64]; 2], inverse_norms: [f64; 2]) -> impl Iterator<Item = f64> {
    p.iter().zip(q).map(move |(p, q)| (p * inverse_norms[0] - q * inverse_norms[1]).powi(2) / 2.0)
}
