//! What the reader of a result should know about it. `words::remarks` has the wordings.

use serde::{Deserialize, Serialize};

/// How much a remark matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Routine, such as loops that were dropped.
    Note,
    /// The reading or the result is in doubt.
    Warning,
}

/// A note or a warning that comes with a result.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[allow(missing_docs)]
pub struct Remark {
    pub level: Level,
    pub text: String,
}
