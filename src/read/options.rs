//! What the user may say about a file, where detection should not decide.

use super::values::vocabulary::words;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A direction that overrules the file's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[allow(missing_docs)]
#[serde(rename_all = "lowercase")]
pub enum ReadAs {
    Directed,
    Undirected,
}

/// What a file holds that is no graph, though it is read as one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Holds {
    /// A table with a header. Its rows become nodes with no edges, and its columns their attributes.
    Nodes,
    /// The same, where each row is about a graph.
    Metadata,
    /// A square table of distances between graphs. Each cell that has a value becomes a record.
    Distances,
}

/// Whatever is absent is found from the file. Columns go by name, in any case, or by number from 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Reading files", about = None, long_about = None))]
#[serde(default, rename_all = "camelCase")]
pub struct ReadOptions {
    /// The format, where the content should not decide
    #[cfg_attr(feature = "cli", arg(long, value_parser = format_ids()))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    /// What stands between cells: space, tab, comma, semicolon, punctuation or any one character
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<String>,
    /// Whether the first row names the columns
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<bool>,
    /// Whether a column labels the rows of a matrix
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_labels: Option<bool>,
    /// The text encoding, such as windows-1252 or shift_jis
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// Whether edges have a direction, whatever the file declares
    #[cfg_attr(feature = "cli", arg(long = "read-as", id = "read_as", value_enum, value_name = "KIND"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<ReadAs>,
    /// The column where edges start, by name or by number from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The column where edges end
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The column or edge attribute of weights, or none
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<String>,
    /// The column or edge attribute of times, or none
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// Make one graph for each value of this column
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split: Option<String>,
    /// Whether a row whose weight is 0 or missing is an edge
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep_zeros: Option<bool>,
    /// Whether sources and targets (rows and columns) are different kinds of node
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub two_mode: Option<bool>,
    /// How many rows stand above the table, blank rows and comments aside
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip_rows: Option<u32>,
    /// Whether 01/02/2024 is the first of February
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day_first: Option<bool>,
    /// Whether 1,234 is a little over one
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal_comma: Option<bool>,
    /// Whether NA is the name of a node, and not a missing one
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub na_names: Option<bool>,
    /// Whether a row may start with a name like #tag, which is otherwise a comment
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash_names: Option<bool>,
    /// Whether a table of nodes beside the edges gives them names, attributes and isolated nodes
    #[cfg_attr(feature = "cli", arg(long, value_name = "true|false", hide_possible_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node_table: Option<bool>,
    /// What the file holds, if that is no graph
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<Holds>,
}

#[cfg(feature = "cli")]
fn format_ids() -> clap::builder::PossibleValuesParser {
    let values = super::formats().into_iter();
    values.map(|format| clap::builder::PossibleValue::new(format.id).help(format.label)).into()
}

impl ReadOptions {
    /// Those that are set, by their names in camel case.
    fn given(&self) -> Map<String, Value> {
        serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default()
    }

    pub(super) fn holds_rows(&self) -> bool {
        matches!(self.holds, Some(Holds::Nodes | Holds::Metadata))
    }

    /// A table of distances is read as a matrix with a record for every cell, zeros included.
    pub(super) fn in_effect(self) -> Self {
        if self.holds != Some(Holds::Distances) {
            return self;
        }
        let format = self.format.or(Some(super::table::MATRIX.id.into()));
        Self {
            format,
            keep_zeros: Some(true),
            direction: Some(ReadAs::Directed),
            node_table: Some(false),
            ..self
        }
    }

    /// These options with `changes` laid over them.
    pub fn with(&self, changes: &Self) -> Self {
        serde_json::from_value(self.given().into_iter().chain(changes.given()).collect()).unwrap_or_default()
    }

    /// These options as the command takes them, quoted for a shell: `--header false --weight 3`.
    pub fn flags(&self) -> String {
        let flag = |(name, value): (String, Value)| {
            let name = if name == "direction" { "read-as".into() } else { words(&name).join("-") };
            format!("--{name} {}", quoted(value.as_str().map_or_else(|| value.to_string(), String::from)))
        };
        self.given().into_iter().map(flag).collect::<Vec<_>>().join(" ")
    }
}

fn quoted(value: String) -> String {
    if !value.is_empty() && value.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter)) {
        return value;
    }
    format!("'{}'", value.replace('\'', r"'\''"))
}
