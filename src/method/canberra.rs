//! NetSimile itself: Canberra between signatures.

use crate::order::Order;
use super::definition::canberra_block;
use super::descriptor::Signature;
use super::explanation::{largest, total};
use super::{Block, Definition, Method, MethodInfo, Parts, Sees, Term};
use crate::signature::{AGGREGATORS, LENGTH};
use crate::stats::canberra::{canberra, term};
use crate::words::{FEATURE_LABELS, figure, list, percent};
use std::sync::Arc;

pub struct Canberra;

impl Definition for Canberra {
    const INFO: MethodInfo = MethodInfo {
        sees: Sees::SIZE,
        usual: true,
        lesson: Some("canberra"),
        ..MethodInfo::new(
            "canberra",
            "NetSimile (Canberra)",
            "Compares the 35 numbers of two signatures, each in proportion to its size.",
        )
    };
    type Descriptor = Signature;
    type Point = Arc<Signature>;

    fn new(_: &Method) -> Self {
        Self
    }

    fn point(&self, signature: Arc<Signature>) -> Option<Self::Point> {
        Some(signature)
    }

    fn distance(&self, [p, q]: [&Self::Point; 2]) -> Option<f64> {
        Some(canberra(&p.0, &q.0))
    }

    fn explain(&self, [p, q]: [&Self::Point; 2], names: [&str; 2]) -> Parts {
        explain([&p.0, &q.0], names)
    }

    fn block<'a>(&'a self, points: Vec<Option<&'a Self::Point>>) -> Option<Block<'a>> {
        Some(canberra_block(points.into_iter().map(|point| Some(&point?.0[..])).collect(), LENGTH))
    }

    fn account(&self) -> String {
        account("the Canberra distance between these 35-number signatures, divided by 35")
    }
}

pub fn account(distance: &str) -> String {
    format!(
        "Each graph was described by seven features per node ({}), each summarized by its median, mean, population \
         standard deviation, skewness and excess kurtosis; the last three were set to 0 for a constant feature. \
         Graphs were compared by {distance}.",
        list(&FEATURE_LABELS)
    )
}

/// Median, mean and sd are in the feature's own units; skewness and kurtosis follow them.
const IN_UNITS: usize = 3;
/// Two values of opposite sign are both near zero when they are this close.
const NEAR_ZERO: f64 = 1.0;

pub fn label(index: usize) -> String {
    let (aggregator, feature) =
        (AGGREGATORS[index % AGGREGATORS.len()], FEATURE_LABELS[index / AGGREGATORS.len()]);
    let link = if matches!(aggregator, "median" | "mean") { "" } else { " of" };
    format!("{aggregator}{link} {feature}")
}

fn explain([p, q]: [&[f64]; 2], [a, b]: [&str; 2]) -> Parts {
    let term_at = |i: usize| Term {
        sign_flip: i % AGGREGATORS.len() >= IN_UNITS && p[i] * q[i] < 0.0 && (p[i] - q[i]).abs() <= NEAR_ZERO,
        ..Term::new(label(i), [p[i], q[i]], term(p[i], q[i]))
    };
    let terms: Vec<Term> = (0..LENGTH).map(term_at).collect();
    let cited = clearest(&terms);
    let contrasts: Vec<String> = cited.iter().copied().map(contrast).collect();
    let mut sentence = if contrasts.is_empty() {
        format!("{a} and {b} are within a tenth of each other in every median, mean and sd.")
    } else {
        format!("Beside {b}, {a} has {}.", list(&contrasts))
    };
    let is_alone = |top: &Term| terms.iter().filter(|other| other.term >= top.term).count() == 1;
    if let Some((term, share)) = largest(&terms).filter(|(top, _)| !cited.contains(top) && !top.sign_flip && is_alone(top)) {
        sentence += &format!(" The largest single term, {share} of the distance, is the {}.", term.label);
    }
    let flipped =
        terms.iter().filter(|term| term.sign_flip).map(|term| term.term).sum::<f64>() / total(&terms);
    if flipped >= 0.1 {
        let share = percent(flipped);
        sentence +=
            &format!(" {share} of the distance is only a skewness or kurtosis near zero changing sign.");
    }
    (terms, sentence)
}

/// Up to three terms in real units, of different features, that differ by a tenth or more.
fn clearest(terms: &[Term]) -> Vec<&Term> {
    let mut found = Vec::new();
    for feature in terms.chunks(AGGREGATORS.len()) {
        let (median, mean, sd) = (&feature[0], &feature[1], &feature[2]);
        let other = if sd.term > median.term { sd } else { median };
        // A mean is the easiest to picture, so it stands unless another differs far more.
        found.push(if other.term > 2.0 * mean.term { other } else { mean });
    }
    found.retain(|found| found.term >= term(1.0, 1.1));
    found.order_by(|x, y| y.term.total_cmp(&x.term));
    found.truncate(3);
    found
}

fn contrast(Term { label, values, .. }: &Term) -> String {
    let ratio = values[0] / values[1];
    let size = match ratio {
        0.0..0.01 => "a far lower".into(),
        0.45..0.55 => "half the".into(),
        0.01..1.0 => "a lower".into(),
        1.9..2.1 => "twice the".into(),
        1.0..10.0 => format!("{ratio:.1} times the"),
        10.0..1000.0 => format!("{ratio:.0} times the"),
        _ => "a far higher".into(),
    };
    format!("{size} {label} ({} against {})", figure(values[0]), figure(values[1]))
}
