//! Each kind of error as its cause and, where there is one, what to do.

use super::groups::{quoted, subject};
use super::remarks::named;
use super::{figure, list, short, shortlist};
use crate::analysis::groups::{contrasts, edges, nodes};
use crate::analysis::{fit, windows};
use crate::graph::{MAX_EDGES, MAX_NODES};
use crate::method::METHODS;
use crate::{ErrorKind, generate, similarity};
use std::borrow::Cow;
use std::fmt;

const MILLION: usize = 1_000_000;

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words(self))
    }
}

fn words(kind: &ErrorKind) -> Cow<'static, str> {
    use ErrorKind::*;
    let past_limit = |what: String| format!("the graph has more than {what}, which is the limit").into();
    match kind {
        BadFile => "the file cannot be read".into(),
        Usage => "these options do not go together".into(),
        Cancelled => "the work was cancelled".into(),

        NoNodes => "the graph has no nodes".into(),
        NonFiniteWeight => "an edge weight is not a finite number".into(),
        DeclaresTooManyNodes(count) => {
            format!("the file declares {count} nodes, and the limit is {} million", MAX_NODES / MILLION)
                .into()
        }
        TooManyNodes => past_limit(format!("{} million nodes", MAX_NODES / MILLION)),
        TooManyEdges => past_limit(format!("{} million edges", MAX_EDGES / MILLION)),
        NamesTooLong => past_limit("1 GB of node names and attributes".into()),
        DamagedDrawing => "the drawing is damaged: its edges and its node names do not agree".into(),
        DamagedStoredGraph => "the stored graph is damaged; add its file again".into(),
        NewerStoredGraph => "this graph was stored by a newer NetSimile; update to open it".into(),

        UnknownNode(name) => format!("there is no node called {name}").into(),
        UnknownGraph(name) => format!("there is no graph called {name}").into(),
        UnknownColumn { name, known } => {
            format!("there is no column called {name}: the columns are {}", shortlist(known, 20)).into()
        }
        UnknownMeasure(name) => format!("there is no measure called {name}").into(),
        UnknownMethod(name) => {
            let known: Vec<&str> = METHODS.iter().map(|method| method.info.id).collect();
            format!("there is no method `{name}`: choose from {}", known.join(", ")).into()
        }
        UnknownModel(name) => format!("there is no model `{name}`").into(),
        UnknownParameter(key) => format!("no method has a parameter `{key}`").into(),

        OutOfRange { key, min, max, value } => {
            format!("`{key}` must be from {min} to {max}, not {value}").into()
        }
        BadDensity => "the density must be above 0 and at most 1 (0.1 keeps 10% of all pairs)".into(),
        BadWidth => "the width of a window must be a number above 0, a unit, or both, as in 6h".into(),
        UnknownTimeUnit => "the units are s, min, h, d, w, mo and y".into(),
        PartOfAMonth => "a window of months or years must be a whole number of months".into(),
        MonthsNeedDates => "these times are no dates, so give the width as a number in their own unit".into(),
        OwnNeighborWithWeights => {
            "a node has no weight to itself: choose either weights or a node as its own neighbor (a nearly complete graph \
             uses its weights unless it is given a density)".into()
        }
        WrongLength { expected, found } => format!("this takes {expected} values, not {found}").into(),

        BadNodeCount => {
            format!("the nodes must number from 1 to {} million", generate::MAX_NODES as usize / MILLION)
                .into()
        }
        TooFewNodesFor { key, value } => {
            format!("`{key}` is {value}, which takes at least {} nodes", value.ceil() + 1.0).into()
        }
        OddRingDegree => "`degree` must be even: a node has as many ring neighbors on each side".into(),
        WouldHaveTooManyEdges => {
            let limit = generate::MAX_EDGES / MILLION;
            format!("the graph would have more than {limit} million edges, which is the limit").into()
        }
        FireBurnsAll => "the fires burn most of the graph: lower `forward` or `backward`".into(),

        EmptyWindow => "no edge falls in this window".into(),
        OnlyIsolatedNodes => "no node is left once the isolated ones are removed".into(),
        EigenvaluesTooClose => {
            "its largest eigenvalues lie too close together to tell apart within EIG's work budget".into()
        }
        PatternTooCostly(name) => {
            format!("it exceeds FSM's work budget, in the search for the {name}").into()
        }
        WeightsTooLarge => "its weights are too large to correlate".into(),
        NeedsEdges => "this method needs its edges, which are not here".into(),
        NotDescribed => "this method could not describe it".into(),
        DamagedDescriptor => "its stored numbers for this method are damaged".into(),

        NotSquare => {
            "a table of distances must be square, with the same names on its rows and columns".into()
        }
        BadDistance { between: [a, b], value } if a == b => format!(
            "the table has {} from {a} to itself, where a distance is 0; if these are similarities, give 1 minus each",
            figure(*value)
        )
        .into(),
        BadDistance { between, value } => {
            format!("the table has {} between {}, but a distance is from 0 to 1e100", figure(*value), list(between)).into()
        }
        Asymmetric { between: [a, b], values: [there, back] } => format!(
            "a table of distances must be symmetric, but {a} is {there} from {b}, and {b} is {back} from {a}"
        )
        .into(),
        NotInTable => "the table has no row of that name".into(),
        TableMatchesNothing(example) => format!("no column of the table has names such as {example}").into(),

        RepeatedIds { column, graphs } => {
            format!("“{column}” has repeated ids: more than one row fits {}. Keep one row for each graph", named(graphs)).into()
        }
        EmptyCells { column, graphs } => {
            let them = if graphs.len() == 1 { "that graph" } else { "those graphs" };
            format!("“{column}” has no value for {}: fill in the empty cells, or leave {them} out", named(graphs)).into()
        }
        MixedColumn { column, word } => {
            format!("“{column}” mixes numbers with text, such as “{}”: correct that, or take it as categories", short(word)).into()
        }
        DiffersInCase { column, values: [a, b] } => {
            format!("“{column}” has both “{a}” and “{b}”: spell them alike, or take it as categories if they do differ").into()
        }
        TwoKeys([a, b]) => format!("“{a}” and “{b}” could both name the graphs, and they disagree: call only the right one “id”").into(),
        OpenDates(column) => format!("the dates in “{column}” could have the day or the month first: write them as 2024-12-31").into(),
        ConstantColumn { column, value: Some(value) } => {
            format!("“{column}” is constant: it is “{}” for all of these graphs, so it cannot tell any apart", short(value)).into()
        }
        ConstantColumn { column, value: None } => format!("“{column}” is empty for all of these graphs").into(),

        Confounded { column, covariates } if covariates.is_empty() => {
            format!("{} never varies among the graphs that are compared with each other", subject(column.as_deref())).into()
        }
        Confounded { column, covariates } => format!(
            "{} is confounded with {}: it is the same wherever the covariates are, so no effect of its own can be tested",
            subject(column.as_deref()),
            quoted(covariates)
        )
        .into(),
        ConstantInBlocks { column, within } => format!(
            "“{column}” never varies within “{within}”, so there are no pairs; if those graphs are not independent, make “{within}” the unit"
        )
        .into(),
        UnitAcrossBlocks { unit, within } => format!("each “{unit}” must lie within one “{within}”, but some have several").into(),
        WithoutUnit { column, graphs } => {
            format!("“{column}” has no value for {}, so it is not known what to leave out with it", named(graphs)).into()
        }
        NeedsTwoUnits(unit) => format!("the test needs two groups or more, and one of them with more than one “{unit}”").into(),
        TooFewForModel { items, columns } => {
            format!("{items} independent graphs are too few for a model with {columns} columns: take fewer covariates").into()
        }
        TooManyCategories(most) => format!("these columns have over {most} categories in all, which is the limit").into(),
        NoSizes => "the graphs' sizes are not known, so nothing can be adjusted for them".into(),
        NothingLeft => "the covariates explain all of the variance, so nothing is left to test".into(),
        NoContrasts => format!("contrasts take from 2 to {} groups", contrasts::MOST_GROUPS).into(),
        NotSameNodes => "these graphs share too few node names to be compared edge by edge".into(),
        TooLargeForEdgeTests => format!(
            "edges are tested among at most {} nodes, {} graphs, {} million linked pairs, and {} million pairs times graphs",
            figure(nodes::MOST_NODES as f64),
            figure(edges::MOST_ITEMS as f64),
            edges::MOST_PAIRS / MILLION,
            edges::MOST_VALUES / MILLION
        )
        .into(),

        NoGraphs => "no graph was read".into(),
        NotOneGraph { count, .. } => format!("there are {count} graphs here").into(),
        NotTwoGraphs(count) => format!("this takes two graphs, not {count}").into(),
        OnlyWeightsDiffer => "small complete graphs differ only in their weights, which this method does not see; \
            compare the weights, or cut the graphs to a density".into(),
        UndefinedDistance { method, needs } => format!("there is no distance between these graphs: “{method}” needs {needs}").into(),
        NoTerms => "a table of distances does not say what they are made of".into(),
        NeedsTwoGroups => "this needs two groups or more".into(),
        NeedsGroupOfTwo => {
            "the test needs two groups or more, and one of them with two graphs or more".into()
        }
        NoVariance => "all of these graphs are at distance 0, so there is no variance to explain".into(),
        NoWeights => "it has no weights, so it has no strongest edges to keep".into(),
        NoTimes => "it has no times, so it cannot be cut into windows".into(),
        TooManyWindows => {
            format!("that width makes more than {} windows: choose a wider one", windows::MOST_WINDOWS).into()
        }
        OneWindow => "all records fall in one window, so choose a narrower one".into(),
        OneSnapshot => "one snapshot makes no timeline".into(),
        ModelsHaveNoNames => "this method matches nodes by name, which a model's nodes do not have".into(),
        TooSmallToFit => {
            format!("fitting a model takes at least {} nodes and an edge", fit::LEAST_NODES).into()
        }
        TooDenseForForestFire => "the Forest Fire model cannot be drawn at this density".into(),
        NoDistanceToDraws => "the graph has no distance to the model's draws".into(),
        TooManyBlockNodes => {
            format!("blocks are found among at most {} nodes", similarity::MAX_BLOCK_NODES).into()
        }
        TooFewScoredNodes => "fewer than two nodes have a score".into(),
        ChartFailed => "the chart could not be drawn".into(),
    }
}
