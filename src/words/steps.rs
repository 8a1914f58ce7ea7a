//! The steps of a preparation, one plain phrase each.

use super::counted;
use crate::graph::prepare::Step;
use std::fmt;

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoWeights => f.write_str("has no weights, so all of its edges stay"),
            Self::NegativesDropped => f.write_str("negative weights dropped"),
            Self::NegativesBySize => f.write_str("negative weights taken by size"),
            Self::AboveWeight { weight } => write!(f, "edges above weight {weight}"),
            Self::Strongest { share, ties, by_default } => {
                let reason = if *by_default { "nearly complete, so " } else { "" };
                write!(f, "{reason}cut to its strongest {}% of pairs", (share * 1e4).round() / 100.0)?;
                if *ties > 0 { write!(f, ", and {ties} more that tie at the cut") } else { Ok(()) }
            }
            Self::TooSmallToCut => f.write_str("nearly complete, but too small to cut"),
            Self::LargestComponent => f.write_str("largest component only"),
            Self::NoIsolated => f.write_str("no isolated nodes"),
            Self::Other { words } => f.write_str(words),
        }
    }
}

/// The step that a stored phrase stands for. Signature files hold phrases, as did workspaces up to version 2.
pub fn from_phrase(phrase: &str) -> Step {
    let numbers: Vec<f64> = phrase.split([' ', '%']).filter_map(|word| word.parse().ok()).collect();
    let [first, second] = [0, 1].map(|place| numbers.get(place).copied().unwrap_or(0.0));
    let strongest = |by_default| Step::Strongest { share: first / 100.0, ties: second as usize, by_default };
    let candidates = [
        Step::NoWeights,
        Step::NegativesDropped,
        Step::NegativesBySize,
        Step::AboveWeight { weight: first },
        strongest(true),
        strongest(false),
        Step::TooSmallToCut,
        Step::LargestComponent,
        Step::NoIsolated,
    ];
    candidates
        .into_iter()
        .find(|step| step.to_string() == phrase)
        .unwrap_or(Step::Other { words: phrase.into() })
}

/// The steps of many graphs, each once and with how often it was taken. Counts of ties differ from graph to graph,
/// and are left out.
pub fn tally<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Vec<(String, usize)> {
    let (mut found, mut places) = (Vec::new(), foldhash::HashMap::default());
    for step in steps {
        let phrase = match *step {
            Step::Strongest { share, by_default, .. } => {
                Step::Strongest { share, ties: 0, by_default }.to_string()
            }
            _ => step.to_string(),
        };
        let place = *places.entry(phrase.clone()).or_insert(found.len());
        found.resize(found.len().max(place + 1), (phrase, 0));
        found[place].1 += 1;
    }
    found
}

/// What is dropped or merged on the way to the simple graph.
pub fn cleanup(loops: usize, merged: usize) -> Vec<String> {
    let note = |count: usize, thing, fate| (count > 0).then(|| format!("{} {fate}", counted(count, thing)));
    [note(loops, "self-loop", "dropped"), note(merged, "repeated or reciprocal edge", "merged")]
        .into_iter()
        .flatten()
        .collect()
}
