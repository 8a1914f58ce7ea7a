//! A notice may offer another reading. Each offer is tried on the head of the text first, so that it works.

use super::bytes::Text;
use super::reading::{Company, Reading};
use super::{ReadOptions, format};
use crate::graph::Graph;

/// The graphs that the head gives with these options laid over those in use.
fn trial(changes: &ReadOptions, reading: &Reading) -> Option<Vec<Graph>> {
    let options = ReadOptions { encoding: Some("utf-8".into()), ..reading.options.with(changes) };
    let head = reading.head.as_deref()?;
    let mut trial = Reading::new(reading.path, &options, Company::Alone);
    trial.is_trial = true;
    format::read(Text::new(Box::new(head), head.len() as u64).ok()?, &mut trial).ok()?;
    Some(trial.parts.into_iter().map(|part| part.graph).collect())
}

pub fn makes_a_difference(changes: &ReadOptions, reading: &Reading) -> bool {
    let is_same = |graphs: &[Graph], others: Vec<Graph>| {
        graphs.len() == others.len()
            && graphs.iter().zip(&others).all(|(a, b)| a.names() == b.names() && a.ends() == b.ends())
    };
    trial(changes, reading).is_some_and(|graphs| {
        !trial(&ReadOptions::default(), reading).is_some_and(|others| is_same(&graphs, others))
    })
}

pub fn withdraw_failing(reading: &mut Reading) {
    if reading.head.is_none() {
        return;
    }
    for index in 0..reading.report.notices.len() {
        if reading.report.notices[index]
            .alternative
            .as_ref()
            .is_some_and(|offer| trial(&offer.options, reading).is_none())
        {
            reading.report.notices[index].alternative = None;
        }
    }
}
