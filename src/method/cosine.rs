//! 1 − cos between signatures.

use super::canberra::{account, label};
use super::descriptor::Signature;
use super::explanation::by_largest;
use super::{Definition, Method, MethodInfo, Parts, Sees, Term};
use crate::signature::LENGTH;
use crate::stats::lanes::{combine, sum};
use std::sync::Arc;

pub struct Cosine;

pub struct Direction {
    signature: Arc<Signature>,
    unit: [f64; LENGTH],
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
        Some(Direction { unit: unit(signature.0)?, signature })
    }

    #[inline]
    fn distance(&self, [p, q]: [&Direction; 2]) -> Option<f64> {
        Some(sum(&terms([&p.unit, &q.unit])))
    }

    fn explain(&self, pair: [&Direction; 2], names: [&str; 2]) -> Parts {
        let term = |(i, term)| Term::new(label(i), pair.map(|point| point.signature.0[i]), term);
        by_largest(terms(pair.map(|point| &point.unit)).into_iter().enumerate().map(term).collect(), "it is", names)
    }

    fn account(&self) -> String {
        account("one minus the cosine between these 35-number signatures")
    }
}

#[inline(always)]
pub fn unit<const N: usize>(vector: [f64; N]) -> Option<[f64; N]> {
    let scale = 1.0 / sum(&combine(vector, &vector, |x, _| x * x)).sqrt();
    scale.is_normal().then_some(combine(vector, &vector, |x, _| x * scale))
}

/// 1 − cos is half the squared distance between the unit vectors. Taken that way it has a term for each
/// entry, and keeps its precision near 0.
#[inline(always)]
pub fn terms<const N: usize>([p, q]: [&[f64; N]; 2]) -> [f64; N] {
    combine(*p, q, |p, q| (p - q) * (p - q) * 0.5)
}
