//! The one error type. Its kinds are worded in `words::errors`.

use std::fmt;

/// The result of any call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call gave no result.
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    /// For a program to tell errors apart.
    pub kind: ErrorKind,
    /// The cause and, where there is one, what to do.
    pub message: String,
    /// The line of the file, counted from 1.
    pub line: Option<u64>,
}

/// Each kind prints as its message.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ErrorKind {
    /// A file cannot be read or written. The reader of its format says why.
    BadFile,
    /// The command's options do not fit together.
    Usage,
    Cancelled,

    // Graphs
    NoNodes,
    NonFiniteWeight,
    DeclaresTooManyNodes(u64),
    TooManyNodes,
    TooManyEdges,
    NamesTooLong,
    DamagedDrawing,
    DamagedStoredGraph,
    NewerStoredGraph,

    // Names that stand for nothing
    UnknownNode(String),
    UnknownGraph(String),
    UnknownColumn {
        name: String,
        known: Vec<String>,
    },
    UnknownMeasure(String),
    UnknownMethod(String),
    UnknownModel(String),
    UnknownParameter(String),

    // Arguments
    OutOfRange {
        key: &'static str,
        min: f64,
        max: f64,
        value: f64,
    },
    BadDensity,
    BadWidth,
    UnknownTimeUnit,
    PartOfAMonth,
    MonthsNeedDates,
    OwnNeighborWithWeights,
    WrongLength {
        expected: usize,
        found: usize,
    },

    // Generating
    BadNodeCount,
    TooFewNodesFor {
        key: &'static str,
        value: f64,
    },
    OddRingDegree,
    WouldHaveTooManyEdges,
    FireBurnsAll,

    // Preparing and describing
    EmptyWindow,
    OnlyIsolatedNodes,
    EigenvaluesTooClose,
    PatternTooCostly(&'static str),
    WeightsTooLarge,
    /// Only the graph's signature, or only its distances, are at hand.
    NeedsEdges,
    /// It was worked out elsewhere, and failed there. The message says why.
    NotDescribed,
    DamagedDescriptor,

    // Tables of distances
    NotSquare,
    BadDistance {
        between: [String; 2],
        value: f64,
    },
    Asymmetric {
        between: [String; 2],
        values: [f64; 2],
    },
    NotInTable,
    TableMatchesNothing(String),

    // Columns about the graphs
    RepeatedIds {
        column: String,
        graphs: Vec<String>,
    },
    EmptyCells {
        column: String,
        graphs: Vec<String>,
    },
    MixedColumn {
        column: String,
        word: String,
    },
    DiffersInCase {
        column: String,
        values: [String; 2],
    },
    OpenDates(String),
    TwoKeys([String; 2]),
    /// Without a value, it is empty.
    ConstantColumn {
        column: String,
        value: Option<String>,
    },

    // Designs
    /// The covariates tell all that the groups do.
    Confounded {
        column: Option<String>,
        covariates: Vec<String>,
    },
    ConstantInBlocks {
        column: String,
        within: String,
    },
    UnitAcrossBlocks {
        unit: String,
        within: String,
    },
    WithoutUnit {
        column: String,
        graphs: Vec<String>,
    },
    NeedsTwoUnits(String),
    TooFewForModel {
        items: usize,
        columns: usize,
    },
    TooManyCategories(usize),
    NoSizes,
    NothingLeft,
    NoContrasts,
    NotSameNodes,
    TooLargeForEdgeTests,

    // Analyses
    NoGraphs,
    NotOneGraph {
        count: usize,
        first: String,
    },
    NotTwoGraphs(usize),
    UndefinedDistance {
        method: String,
        needs: &'static str,
    },
    OnlyWeightsDiffer,
    NoTerms,
    NeedsTwoGroups,
    NeedsGroupOfTwo,
    NoVariance,
    NoWeights,
    NoTimes,
    TooManyWindows,
    OneSnapshot,
    OneWindow,
    ModelsHaveNoNames,
    TooSmallToFit,
    TooDenseForForestFire,
    NoDistanceToDraws,
    TooManyBlockNodes,
    TooFewScoredNodes,
    ChartFailed,
}

impl Error {
    /// For a kind whose cause only its source can word.
    pub(crate) fn worded(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None }
    }

    pub(crate) fn in_file(message: impl Into<String>) -> Self {
        Self::worded(ErrorKind::BadFile, message)
    }

    /// Places the error on a line, unless it already has one.
    pub(crate) fn at(mut self, line: u64) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Names the file or the graph that it is about.
    pub(crate) fn about(self, name: impl fmt::Display) -> Self {
        Self { message: format!("{name}: {self}"), line: None, kind: self.kind }
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { message: kind.to_string(), kind, line: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::in_file(error.to_string())
    }
}
