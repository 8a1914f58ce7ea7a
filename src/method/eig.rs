//! The paper's first baseline: Canberra between the ten largest adjacency eigenvalues.

use super::definition::canberra_block;
use super::descriptor::{bytes_of, numbers_of};
use super::explanation::by_largest;
use super::{Block, Definition, Descriptor, DescriptorInfo, Method, MethodInfo, Parts, Reveals, Sees, Term};
use crate::Result;
use crate::baseline::eigen::{COUNT, largest};
use crate::stats::canberra::{canberra, term};
use crate::study::Study;
use crate::work::Progress;
use std::sync::Arc;

/// The largest first.
pub struct Eigenvalues([f64; COUNT]);

impl Descriptor for Eigenvalues {
    const INFO: DescriptorInfo = DescriptorInfo { id: "eig", label: "largest eigenvalues", reveals: Reveals::Statistics };

    fn of(study: &Study, progress: Progress) -> Result<Self> {
        largest(study.graph(), progress).map(Self)
    }

    fn to_bytes(&self) -> Vec<u8> {
        bytes_of(&self.0)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        numbers_of(bytes).map(Self)
    }
}

pub struct Eig;

impl Definition for Eig {
    const INFO: MethodInfo = MethodInfo {
        sees: Sees::SIZE,
        usual: true,
        rival: true,
        ..MethodInfo::new(
            "eig",
            "Eigenvalues (EIG)",
            "Compares the ten largest adjacency eigenvalues, which follow the hubs and the densest parts.",
        )
    };
    type Descriptor = Eigenvalues;
    type Point = Arc<Eigenvalues>;

    fn new(_: &Method) -> Self {
        Self
    }

    fn point(&self, eigenvalues: Arc<Eigenvalues>) -> Option<Self::Point> {
        Some(eigenvalues)
    }

    fn distance(&self, [p, q]: [&Self::Point; 2]) -> Option<f64> {
        Some(canberra(&p.0, &q.0))
    }

    fn explain(&self, [p, q]: [&Self::Point; 2], names: [&str; 2]) -> Parts {
        let term_at = |i: usize| Term::new(format!("eigenvalue {}", i + 1), [p.0[i], q.0[i]], term(p.0[i], q.0[i]));
        by_largest((0..COUNT).map(term_at).collect(), "it is", names)
    }

    fn block<'a>(&'a self, points: Vec<Option<&'a Self::Point>>) -> Option<Block<'a>> {
        Some(canberra_block(points.into_iter().map(|point| Some(&point?.0[..])).collect(), COUNT))
    }
}
