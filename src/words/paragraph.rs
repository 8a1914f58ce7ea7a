//! The methods paragraph for a paper: what one view did, and to which graphs.

use super::groups::quoted;
use super::{FEATURE_LABELS, counted, figure, list, steps, uncapitalized, verdicts};
use crate::analysis::groups::Design;
use crate::analysis::{DEFAULT_SEED, assess, fit, pair};
use crate::graph::{Direction, Step};
use crate::method::Sees;
use crate::similarity::{Filter, Measure, Vectors};
use crate::stats::{PERMUTATIONS, range};
use crate::study::Summary;
use crate::{Dataset, Method};
use serde::Deserialize;

const SOFTWARE: &str = concat!("NetSimile ", env!("CARGO_PKG_VERSION"));
const WITHIN_SIDES: &str = "Nodes of two-mode graphs were compared only within a side.";
const CITATION: &str = "Berlingerio, M., Koutra, D., Eliassi-Rad, T. and Faloutsos, C. (2012). NetSimile: A Scalable \
    Approach to Size-Independent Network Similarity. arXiv:1209.2684.";

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Analysis {
    Overview,
    Scale,
    Tests,
    Timeline,
    Label,
    Permanova,
    Spread,
    Contrasts,
    Ranks,
    Trends,
    Edges,
    Methods,
    Features,
    Fit,
    Roles,
}

/// What a view did with its graphs.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default)]
pub struct Done {
    pub analyses: Vec<Analysis>,
    /// The name of a table that gave distances.
    pub table: Option<String>,
    /// The names of the time windows, where those of one graph were compared.
    pub windows: Vec<String>,
    /// Their times are dates.
    pub dated: bool,
    /// Nodes were matched within a side.
    pub sided: bool,
    /// The height at which the user cut the dendrogram.
    pub cut: Option<f64>,
    /// A pair was ranked among the pairs of this many graphs.
    pub among: Option<usize>,
    /// What the tests of groups allowed for, or the unit that the labeler left out.
    pub design: Design,
    /// The column that ordered a series, and the sentence on how graphs were chosen.
    pub order: Option<String>,
    pub filter: Option<String>,
    /// The texts of the results' remarks, which say what was left out.
    pub remarks: Vec<String>,
}

pub fn of_graphs(graphs: &Dataset, methods: &[Method], done: &Done) -> String {
    let (summaries, mut text) = (summaries(graphs), Text::default());
    let is_given = done.table.is_some() && methods.is_empty();
    let subject = match &done.windows[..] {
        [first, .., last] => {
            format!("{} of one graph (“{first}” to “{last}”)", counted(done.windows.len(), "time window"))
        }
        _ if is_given => counted(graphs.len(), "graph"),
        _ => sized(&summaries),
    };
    text.say(&format!(
        "We analysed {subject} with {SOFTWARE}, an implementation of Berlingerio et al. (2012)."
    ));
    text.say_if(done.dated, "Windows followed the calendar in UTC.");
    text.say_if(!done.windows.is_empty(), "A window held its own records, and only their nodes.");
    if !is_given {
        let isolated =
            if done.windows.is_empty() { "Isolated nodes" } else { "Nodes that then lost all their edges" };
        text.preparation(&summaries, isolated, methods.iter().any(|method| method.sees().weights));
        text.unless_seen("Edges were taken as undirected", methods, |sees| sees.direction);
        text.unless_seen("Edges were taken as unweighted", methods, |sees| sees.weights);
    }
    for account in methods.iter().map(Method::account) {
        // What several methods say alike is said once.
        account
            .split_inclusive(". ")
            .for_each(|sentence| text.say_if(!text.0.contains(sentence), sentence.trim_end()));
    }
    if let Some(table) = &done.table {
        text.say(&format!("Distances were taken as given in “{table}”."));
    }
    done.analyses.iter().for_each(|analysis| text.say(&analysis.account(&summaries)));
    text.design(done);
    text.say_if(done.sided, WITHIN_SIDES);
    if let Some(graphs) = done.among {
        let subset = if graphs > pair::MOST_RANKED {
            format!("an evenly spread {} of ", figure(pair::MOST_RANKED as f64))
        } else {
            String::new()
        };
        text.say(&format!("The pair was ranked among all pairs of {subset}{}.", counted(graphs, "graph")));
    }
    if let Some(height) = done.cut {
        text.say(&format!("We cut the dendrogram at a height of {}.", figure(height)));
    }
    done.remarks.iter().for_each(|remark| text.say(&format!("Note: {remark}.")));
    format!("{}\n\n{CITATION}", text.0.trim_end())
}

/// `blocks` is the number of nodes that were clustered, and the height of the cut.
pub fn of_nodes(
    graph: &Dataset,
    measure: &Measure,
    vectors: Vectors,
    two_mode: bool,
    filter: Filter,
    blocks: Option<(usize, f64)>,
) -> String {
    let (summaries, mut text, info) = (summaries(graph), Text::default(), measure.info);
    text.say(&format!("We compared the nodes of {} with {SOFTWARE}.", sized(&summaries)));
    text.preparation(&summaries, "Isolated nodes", vectors.weighted);
    text.say(match vectors.direction {
        Some(Direction::Out) => "A node’s neighbors were the nodes that it points to.",
        Some(Direction::In) => "A node’s neighbors were the nodes that point to it.",
        _ => "Edges were taken as undirected.",
    });
    text.say_if(!vectors.weighted, "Edges were taken as unweighted.");
    text.say_if(vectors.own_neighbor, "A node counted as its own neighbor.");
    text.say_if(two_mode, WITHIN_SIDES);
    let summary = info.with_weights.filter(|_| vectors.weighted).unwrap_or(info.summary);
    let definition = summary.split_inclusive(". ").next().unwrap_or(summary).trim_end();
    text.say(&format!("The measure was “{}”: {}", info.label, uncapitalized(definition)));
    let limits = [
        filter.min_score.map(|score| format!("a score of at least {score}")),
        filter.min_degree.map(|degree| format!("degrees of at least {degree}")),
        filter.min_shared.map(|shared| format!("at least {}", counted(shared as usize, "shared neighbor"))),
        filter.unlinked.then(|| "no edge between them".into()),
    ];
    let limits: Vec<String> = limits.into_iter().flatten().collect();
    text.say_if(!limits.is_empty(), &format!("Pairs were listed only with {}.", list(&limits)));
    if let Some((nodes, height)) = blocks {
        text.say(&format!(
            "We clustered {} by average linkage (UPGMA) on how far a score falls short of the highest, or of 1, and cut \
             the dendrogram into blocks at a height of {}.",
            counted(nodes, "node"),
            figure(height)
        ));
    }
    text.0.trim_end().into()
}

fn summaries(graphs: &Dataset) -> Vec<&Summary> {
    graphs.members().iter().filter_map(|member| member.summary.as_ref()).collect()
}

fn sized(graphs: &[&Summary]) -> String {
    let [fewest, most] = range(graphs.iter().map(|graph| graph.nodes.into()));
    let from = if fewest < most { format!("{} to ", figure(fewest)) } else { String::new() };
    format!("{} ({from}{})", counted(graphs.len(), "graph"), counted(most as usize, "node"))
}

#[derive(Default)]
struct Text(String);

impl Text {
    fn say(&mut self, sentence: &str) {
        self.0.extend([sentence, " "]);
    }

    fn say_if(&mut self, holds: bool, sentence: &str) {
        if holds {
            self.say(sentence);
        }
    }

    fn design(&mut self, Done { design, order, filter, .. }: &Done) {
        self.say_if(!design.adjust.is_empty(), &format!("The covariates were {}.", quoted(&design.adjust)));
        filter.iter().for_each(|sentence| self.say(sentence));
        let unit = "were taken as dependent: tests used one centroid for each of their groups, \
            and an accuracy left them out together";
        let columns = [
            (&design.within, "Permutations were among graphs that agreed in", String::new()),
            (&design.unit, "Graphs that agreed in", format!(" {unit}")),
            (order, "The snapshots were ordered and spaced by", String::new()),
        ];
        for (column, before, after) in columns {
            column.iter().for_each(|column| self.say(&format!("{before} “{column}”{after}.")));
        }
    }

    fn unless_seen(&mut self, claim: &str, methods: &[Method], seen: fn(Sees) -> bool) {
        let seeing = methods.iter().filter(|method| seen(method.sees()));
        let seeing: Vec<String> = seeing.map(|method| format!("“{}”", method.label())).collect();
        if seeing.is_empty() {
            self.say(&format!("{claim}."));
        } else if seeing.len() < methods.len() {
            self.say(&format!("{claim}, except by {}.", list(&seeing)));
        }
    }

    fn preparation(&mut self, graphs: &[&Summary], isolated: &str, uses_weights: bool) {
        let having =
            |wanted: fn(&Step) -> bool| graphs.iter().filter(|graph| graph.steps.iter().any(wanted)).count();
        let phrase = |(step, times): (String, usize)| match times == graphs.len() {
            true => step,
            false => format!("{step} ({})", counted(times, "graph")),
        };
        let taken = steps::tally(graphs.iter().flat_map(|graph| &graph.steps));
        let taken: Vec<String> = taken.into_iter().map(phrase).collect();
        self.say_if(!taken.is_empty(), &format!("The preparation was: {}.", taken.join("; ")));
        self.say_if(having(|step| matches!(step, Step::Strongest { .. })) > 0, "Ties at a cut were kept.");
        self.say_if(
            uses_weights && having(|step| matches!(step, Step::Strongest { by_default: true, .. })) > 0,
            "Where weights were compared, a nearly complete graph had all of them, uncut.",
        );
        let pruned = having(|step| matches!(step, Step::NoIsolated | Step::LargestComponent));
        let place = if pruned > 0 {
            format!(" in {}", counted(graphs.len() - pruned, "graph"))
        } else {
            String::new()
        };
        self.say_if(pruned < graphs.len(), &format!("{isolated} were kept{place}."));
        self.say("Self-loops were dropped, and repeated edges merged.");
    }
}

impl Analysis {
    fn account(self, graphs: &[&Summary]) -> String {
        let features = || format!("seven features ({})", list(&FEATURE_LABELS));
        match self {
            Self::Overview => "Graphs were clustered by average linkage (UPGMA), and the suggested number of clusters was \
                that with the highest mean silhouette, among cuts that did more than shed outliers. The map was \
                drawn by classical multidimensional scaling. A graph’s outlier score was its mean distance to the three nearest."
                .into(),
            Self::Scale => "The distance was set beside those from a graph to copies with 1%, 10% and all of its edges \
                rewired, keeping every degree, and between two full rewirings."
                .into(),
            Self::Tests => "Each of the seven node features of the simple undirected graphs was scaled to unit length, and \
                compared by two-sided Mann-Whitney U and Kolmogorov-Smirnov tests."
                .into(),
            Self::Timeline => format!(
                "A straight line in time and the best single step were fitted to the distances among the snapshots, with R² \
                 as in PERMANOVA, leaving out partial windows and single snapshots that stood out. A change was reported if \
                 the step beat {PERMUTATIONS} shuffled orders at p < 0.05, or else the line or a run in the middle at p < 0.01. \
                 Further steps were sought by binary segmentation, at p < 0.01. A step counted as a lasting change if its R² \
                 exceeded the line’s by 0.05, between its neighboring steps; without one, the change was a drift. A spike was a distance between consecutive \
                 snapshots far above the neighboring ones."
            ),
            Self::Label => "Graphs with a group were the references. A graph was given the group of its nearest reference, \
                and accuracy was estimated by leaving out one reference at a time, beside that by ln nodes and ln edges alone."
                .into(),
            Self::Permanova => format!(
                "The graphs were tested by PERMANOVA with {PERMUTATIONS} permutations (seed {DEFAULT_SEED}). Covariates were fitted \
                 first, and their residuals permuted (Freedman–Lane); size was ln nodes and ln edges."
            ),
            Self::Spread => "The groups’ spread was compared by the same test on the squared distances to their centroids.".into(),
            Self::Contrasts => "Each two groups were tested likewise, with Holm’s correction.".into(),
            Self::Ranks | Self::Trends => format!(
                "Each signature number was tested by {}, after fitting any ranked covariates and blocks to its ranks, with p \
                 from χ² and Benjamini–Hochberg’s q.",
                if matches!(self, Self::Ranks) { "Kruskal–Wallis" } else { "Spearman’s correlation" }
            ),
            Self::Edges => "Whatever the distance saw, each pair of nodes was tested in that way by its weight, which was 0 for a \
                missing edge. A node’s effect was the mean over its pairs; its p was from the permutations and, beyond them, from a \
                gamma distribution fitted to them. Connected sets of edges were tested by permutation of their summed excess over \
                the threshold (the network-based statistic)."
                .into(),
            Self::Methods => format!(
                "The distances were assessed by their correlation with differences in {}, among at most {} evenly spread \
                 graphs; by the entropy of their descriptors; against the overlap of node names; and, where graphs had groups, \
                 by leave-one-out accuracy of the nearest graph and the ratio of mean distances within and between groups. \
                 Each left out the graphs for which it was undefined. Dendrograms used average linkage (UPGMA).",
                list(&assess::SIZES),
                figure(assess::MOST_GRAPHS as f64)
            ),
            Self::Features => format!("Each node was described by {}.", features()),
            Self::Fit => format!(
                "Erdős–Rényi, Watts–Strogatz, Barabási–Albert and Forest Fire models were fitted to the graph’s density and, \
                 where they allow it, its clustering. Each was drawn up to {} times at the graph’s size, and they were ranked \
                 by the graph’s median distance to their draws. {} The degrees were taken to explain a feature if its mean \
                 and standard deviation were each within a tenth, or three standard deviations, of those in fully rewired \
                 copies.",
                graphs.first().map_or(0, |graph| fit::draw_count(graph.nodes as usize, graph.edges as usize)),
                verdicts::fit_rule()
            ),
            Self::Roles => format!(
                "A node’s role was its {}. Roles were compared by the Canberra distance, divided by 7.",
                features()
            ),
        }
    }
}
