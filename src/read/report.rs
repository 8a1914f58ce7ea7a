//! The account of how a file was read.

use super::ReadOptions;
use crate::Level;
pub(super) use crate::words::counted;
use serde::{Deserialize, Serialize};

/// How a file was read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// As the option spells it.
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
    /// What else the file could hold, by the look of it.
    #[serde(default)]
    pub could_hold: Option<super::Holds>,
    pub notices: Vec<Notice>,
}

/// A note or a warning about a reading.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Notice {
    pub level: Level,
    pub message: String,
    pub alternative: Option<Alternative>,
}

/// The other way to read the file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Alternative {
    pub label: String,
    /// To be laid over the options in use.
    pub options: ReadOptions,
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
