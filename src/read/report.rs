//! The account of how a file was read.

use super::ReadOptions;
use crate::graph::Graph;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The id of one of [`super::formats`].
    pub format: String,
    pub format_label: String,
    pub encoding: String,
    /// As the option spells it: `space`, `tab`, `comma`, `semicolon` or the character.
    pub separator: Option<String>,
    pub header: Option<bool>,
    /// The first rows as cells; one cell a line where the file is not a table.
    pub preview: Vec<Vec<String>>,
    /// The columns or edge attributes that the options can name.
    pub columns: Vec<String>,
    pub source: Option<String>,
    pub target: Option<String>,
    pub weight: Option<String>,
    pub time: Option<String>,
    pub split: Option<String>,
    /// Times are Unix seconds.
    pub dates: bool,
    pub notices: Vec<Notice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Routine clean-up.
    Note,
    /// The reading is in doubt.
    Warning,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Notice {
    pub level: Level,
    pub message: String,
    pub alternative: Option<Alternative>,
}

/// The other way to read the file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Alternative {
    pub label: String,
    /// To be laid over the options in use.
    pub options: ReadOptions,
}

/// What was dropped or merged on the way to a simple graph of `simple_edges` edges.
pub fn cleanup_notes(graph: &Graph, simple_edges: usize) -> Vec<String> {
    let loops = graph.ends().iter().filter(|[source, target]| source == target).count();
    let merged = (graph.ends().len() - loops).saturating_sub(simple_edges);
    let mut notes = Vec::new();
    if loops > 0 {
        notes.push(format!("{} dropped", counted(loops, "self-loop")));
    }
    if merged > 0 {
        notes.push(format!("{} merged", counted(merged, "repeated or reciprocal edge")));
    }
    notes
}

/// `1 row`, `12,345 rows`.
pub fn counted(count: usize, thing: &str) -> String {
    let mut digits = count.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    format!("{digits} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A piece of the file, short enough for a message or a preview.
pub(super) fn excerpt(bytes: &[u8], letters: usize) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * letters + 4)]);
    let mut rest = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = rest.by_ref().take(letters).collect();
    if rest.next().is_some() { start + "…" } else { start }
}

pub(super) fn quoted(bytes: impl AsRef<[u8]>) -> String {
    format!("\"{}\"", excerpt(bytes.as_ref().trim_ascii(), 40))
}

impl Notice {
    /// Offers the reading that `change` makes of the options.
    pub(super) fn or(&mut self, label: &str, change: impl FnOnce(&mut ReadOptions)) {
        let mut options = ReadOptions::default();
        change(&mut options);
        self.alternative = Some(Alternative { label: label.into(), options });
    }
}
