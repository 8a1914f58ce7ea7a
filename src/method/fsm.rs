//! The paper's second baseline: the supports of the patterns that are frequent in both graphs.
//!
//! It comes in four forms: patterns of up to 4 or 5 nodes, compared by Canberra or by cosine.

use super::cosine::{inverse_norm, scaled_terms};
use super::definition::plain_account;
use super::descriptor::{bytes_of, numbers_of};
use super::explanation::by_largest;
use super::{Definition, Descriptor, DescriptorInfo, Method, MethodInfo, Parts, Reveals, Term};
use crate::Result;
use crate::baseline::fsm::{PATTERNS, SMALL, supports};
use crate::parameter::Parameter;
use crate::stats::canberra::term;
use crate::study::Study;
use crate::work::{Progress, QUIET};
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

pub struct Patterns {
    supports: Vec<f64>,
    /// Bit `i` is set if pattern `i` is frequent. One that is absent never is.
    frequent: u32,
}

impl<const N: usize, const BY_COSINE: bool> Definition for Frequent<N, BY_COSINE> {
    const INFO: MethodInfo = MethodInfo {
        parameters: &[MIN_SUPPORT],
        usual: N == SMALL,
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
    type Point = Patterns;

    fn new(method: &Method) -> Self {
        Self { min_support: method.value(&MIN_SUPPORT) }
    }

    fn point(&self, supports: Arc<Supports<N>>) -> Option<Patterns> {
        let is_frequent = |&i: &usize| supports.0[i] >= self.min_support && supports.0[i] > 0.0;
        Some(Patterns { frequent: (0..N).filter(is_frequent).map(|i| 1 << i).sum(), supports: supports.0.clone() })
    }

    fn distance(&self, pair: [&Patterns; 2]) -> Option<f64> {
        let (mut sum, mut count) = (0.0, 0.0);
        each_term(pair, BY_COSINE, &mut |_, term| (sum, count) = (sum + term, count + 1.0));
        (count > 0.0).then(|| if BY_COSINE { sum } else { sum / count })
    }

    fn explain(&self, pair: [&Patterns; 2], names: [&str; 2]) -> Parts {
        let mut terms = Vec::new();
        each_term(pair, BY_COSINE, &mut |i, term| terms.push(Term::new(PATTERNS[i].0, pair.map(|p| p.supports[i]), term)));
        by_largest(terms, "that pattern's support is", names)
    }

    fn account(&self) -> String {
        let (plain, least) = (plain_account(&Self::INFO), self.min_support);
        format!("{plain} A pattern counted as frequent from a minimum-image support of {least} of the nodes.")
    }
}

/// Visits each pattern that is frequent in both graphs, with its term of the distance.
fn each_term([p, q]: [&Patterns; 2], by_cosine: bool, visit: &mut dyn FnMut(usize, f64)) {
    let shared = || (0..p.supports.len()).filter(|i| (p.frequent & q.frequent) >> i & 1 == 1);
    if !by_cosine {
        return shared().for_each(|i| visit(i, term(p.supports[i], q.supports[i])));
    }
    let (mut a, mut b, mut count) = ([0.0; ALL], [0.0; ALL], 0);
    for i in shared() {
        (a[count], b[count], count) = (p.supports[i], q.supports[i], count + 1);
    }
    if let [Some(first), Some(second)] = [&a[..count], &b[..count]].map(inverse_norm) {
        shared().zip(scaled_terms([&a, &b], [first, second])).for_each(|(i, term)| visit(i, term));
    }
}
