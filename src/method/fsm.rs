//! The paper's second baseline: the supports of the patterns that are frequent in both graphs.
//!
//! It comes in four forms: patterns of up to 4 or 5 nodes, compared by Canberra or by cosine.

use super::cosine::{self, unit};
use super::definition::plain_account;
use super::descriptor::{bytes_of, numbers_of};
use super::explanation::by_largest;
use super::{Definition, Descriptor, DescriptorInfo, Method, MethodInfo, Parts, Reveals, Term};
use crate::Result;
use crate::baseline::fsm::{PATTERNS, SMALL, supports};
use crate::parameter::Parameter;
use crate::stats::lanes::{combine, sum};
use crate::study::Study;
use crate::work::{Progress, QUIET};
use std::ops::Mul;
use std::sync::Arc;

const ALL: usize = PATTERNS.len();
const MIN_SUPPORT: Parameter =
    Parameter { key: "minSupport", label: "Least support", default: 0.1, min: 0.0, max: 1.0, step: 0.01 };

pub type Fsm = Frequent<SMALL, false>;
pub type FsmCosine = Frequent<SMALL, true>;
pub type Fsm5 = Frequent<ALL, false>;
pub type Fsm5Cosine = Frequent<ALL, true>;

/// Of the first `N` patterns, each from 0 to 1.
pub struct Supports<const N: usize>(Vec<f64>);

impl<const N: usize> Descriptor for Supports<N> {
    const INFO: DescriptorInfo = DescriptorInfo {
        id: if N == SMALL { "fsm" } else { "fsm5" },
        label: "supports of small subgraphs",
        reveals: Reveals::Statistics,
    };

    fn of(study: &Study, progress: Progress) -> Result<Self> {
        supports(study.graph(), study.features(QUIET), N, progress).map(Self)
    }

    fn to_bytes(&self) -> Vec<u8> {
        bytes_of(&self.0)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let supports = numbers_of::<N>(bytes)?;
        supports.iter().all(|support| (0.0..=1.0).contains(support)).then(|| Self(supports.into()))
    }
}

pub struct Frequent<const N: usize, const BY_COSINE: bool> {
    min_support: f64,
}

pub struct Patterns<const N: usize> {
    /// 0 for a pattern that is not frequent. One that is absent never is.
    supports: [f64; N],
    /// 1 for a frequent pattern, and else 0.
    frequent: [f64; N],
}

impl<const N: usize, const BY_COSINE: bool> Definition for Frequent<N, BY_COSINE> {
    const INFO: MethodInfo = MethodInfo {
        parameters: &[MIN_SUPPORT],
        usual: N == SMALL,
        needs: "a pattern that is frequent in both",
        ..match (N, BY_COSINE) {
            (SMALL, false) => MethodInfo::new(
                "fsm",
                "Frequent subgraphs (FSM)",
                "Compares how much of each graph the patterns of up to 4 nodes cover, among those frequent in both.",
            ),
            (SMALL, true) => MethodInfo::new(
                "fsm-cosine",
                "FSM (cosine)",
                "Compares the proportions among the frequent patterns of up to 4 nodes.",
            ),
            (_, false) => MethodInfo::new(
                "fsm5",
                "FSM to 5 nodes",
                "Compares how much of each graph the patterns of up to 5 nodes cover, which takes longer.",
            ),
            (_, true) => MethodInfo::new(
                "fsm5-cosine",
                "FSM to 5 nodes (cosine)",
                "Compares the proportions among the frequent patterns of up to 5 nodes.",
            ),
        }
    };
    type Descriptor = Supports<N>;
    type Point = Patterns<N>;

    fn new(method: &Method) -> Self {
        Self { min_support: method.value(&MIN_SUPPORT) }
    }

    fn point(&self, supports: Arc<Supports<N>>) -> Option<Patterns<N>> {
        let frequent = std::array::from_fn(|i| f64::from(supports.0[i] >= self.min_support && supports.0[i] > 0.0));
        Some(Patterns { supports: std::array::from_fn(|i| supports.0[i] * frequent[i]), frequent })
    }

    #[inline]
    fn distance(&self, pair: [&Patterns<N>; 2]) -> Option<f64> {
        let total = sum(&Self::terms(pair)?);
        Some(if BY_COSINE { total } else { total / sum(&shared(pair)) })
    }

    fn explain(&self, pair: [&Patterns<N>; 2], names: [&str; 2]) -> Parts {
        let terms = Self::terms(pair).into_iter().flatten().enumerate().filter(|&(i, _)| shared(pair)[i] > 0.0);
        let term = |(i, term): (usize, f64)| Term::new(PATTERNS[i].0, pair.map(|p| p.supports[i]), term);
        by_largest(terms.map(term).collect(), "that pattern's support is", names)
    }

    fn account(&self) -> String {
        let (plain, least) = (plain_account(&Self::INFO), self.min_support);
        format!("{plain} A pattern counted as frequent from a minimum-image support of {least} of the nodes.")
    }
}

impl<const N: usize, const BY_COSINE: bool> Frequent<N, BY_COSINE> {
    /// Each pattern's term of the distance, which is 0 unless it is frequent in both graphs.
    #[inline(always)]
    fn terms([p, q]: [&Patterns<N>; 2]) -> Option<[f64; N]> {
        let a = combine(p.supports, &q.frequent, Mul::mul);
        let b = combine(q.supports, &p.frequent, Mul::mul);
        Some(if BY_COSINE {
            cosine::terms([&unit(a)?, &unit(b)?])
        } else {
            combine(a, &b, |a, b| (a - b).abs() / (a + b + f64::MIN_POSITIVE))
        })
    }
}

#[inline(always)]
fn shared<const N: usize>([p, q]: [&Patterns<N>; 2]) -> [f64; N] {
    combine(p.frequent, &q.frequent, Mul::mul)
}
