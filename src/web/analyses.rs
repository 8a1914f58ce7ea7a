//! The analyses of graphs. A long one comes as its parts, and the function that combines them.

use super::dataset::{Comparison, MethodChoice};
use super::graph::{Graph, Study};
use super::{PROGRESS, csv_blob, reported};
use crate::analysis::DEFAULT_SEED as SEED;
use crate::analysis::assess::{self, Scores};
use crate::analysis::fit::{DegreeEffect, Fit, FitPart, Target};
use crate::analysis::neighbors::Neighbor;
use crate::analysis::overlap::{self, OverlapTrend};
use crate::analysis::overview::MOST_DRAWN;
use crate::analysis::pair::{Changes, HypothesisTests, Marks, Nearness, Scale};
use crate::analysis::sweep::{Sweep, SweepPoint};
use crate::analysis::timeline::{Timeline, naming};
use crate::analysis::width::{self, Width};
use crate::analysis::windows::{self, Windowing};
use crate::analysis::{histogram, neighbors};
use crate::graph::Preparation;
use crate::stats::linkage::{self, Cut, Merge};
use crate::work::{QUIET, Share};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Deserialize, Tsify)]
pub struct Merges(Vec<Merge>);

#[derive(Deserialize, Tsify)]
pub struct NearestShares(Vec<Vec<Vec<Neighbor>>>);

#[derive(Deserialize, Tsify)]
pub struct ScaleParts([Vec<Scale>; 2]);

#[derive(Deserialize, Tsify)]
pub struct Signatures(Vec<Vec<f64>>);

#[derive(Deserialize, Tsify)]
pub struct FitParts(Vec<FitPart>);

#[derive(Deserialize, Tsify)]
pub struct SweepPoints(Vec<SweepPoint>);

#[derive(Deserialize, Tsify)]
pub struct AllScores(Vec<Scores>);

#[derive(Deserialize, Tsify)]
pub struct OverlapTrends(Vec<OverlapTrend>);

fn with_table(timeline: &Timeline) -> super::Outcome<super::Converted> {
    reported(timeline, Some(timeline.wording()), vec![("main", timeline.table())])
}

export! {
    fn distance as distance [graphs: &Comparison, a: usize, b: usize]() -> "number" {
        graphs.0.defined_distance(a, b)?
    }

    fn distance_row as distanceRow [graphs: &Comparison, from: usize]() -> "(number | undefined)[]" {
        (0..graphs.0.len()).map(|to| graphs.0.distance(from, to)).collect::<Vec<_>>()
    }

    fn distances_csv as distancesCsv [graphs: &Comparison]() -> "Blob" {
        csv_blob(graphs.0.table())?
    }

    fn overview as overview [graphs: &Comparison]() -> "Overview" {
        graphs.0.overview(PROGRESS)
    }

    fn dendrogram as dendrogram [graphs: &Comparison, most: usize]() -> "Dendrogram" {
        graphs.0.dendrogram_of(most, PROGRESS)
    }

    /// The merges or, given a height, each graph's cluster under it.
    fn dendrogram_csv as dendrogramCsv [graphs: &Comparison, height: Option<f64>]() -> "Blob" {
        let (tree, graphs) = (graphs.0.dendrogram_of(MOST_DRAWN, PROGRESS), graphs.0.graphs());
        csv_blob(height.map_or_else(|| tree.table(graphs), |height| tree.cluster_table(Cut::Height(height), graphs)))?
    }

    fn map_csv as mapCsv [graphs: &Comparison]() -> "Blob" {
        let map = graphs.0.map_of(MOST_DRAWN, PROGRESS);
        csv_blob(map.table(graphs.0.graphs()))?
    }

    fn cut as cut [height: f64](merges: Merges) -> "number[]" {
        Cut::Height(height).apply(&merges.0)
    }

    /// A height that leaves this many clusters, or fewer where merges tie.
    fn height_for as heightFor [count: usize](merges: Merges) -> "number" {
        linkage::height_for(&merges.0, count)
    }

    fn nearest_in as nearestIn [graphs: &Comparison](share: Share) -> "Neighbor[][]" {
        graphs.0.nearest_in(neighbors::DEFAULT_COUNT, share, PROGRESS)
    }

    fn nearest_graphs as nearestGraphs [graphs: &Comparison](shares: NearestShares) -> "Tabled<Neighbors, 'main' | 'outliers'>" {
        let (found, graphs) = (graphs.0.neighbors_from(neighbors::DEFAULT_COUNT, shares.0), graphs.0.graphs());
        reported(&found, None, vec![("main", found.table(graphs)), ("outliers", found.outlier_table(graphs))])?
    }

    /// Of the first two graphs, if they have a distance.
    fn explain_graphs as explainGraphs [graphs: &Comparison]() -> "Tabled<Explanation> | undefined" {
        let found = graphs.0.distance(0, 1).map(|_| graphs.0.explain(0, 1)).transpose()?;
        found.as_ref().map(|found| reported(found, None, vec![("main", found.table())])).transpose()?
    }

    fn place as place [graphs: &Comparison, distance: f64]() -> "Place | undefined" {
        graphs.0.place(distance, PROGRESS)
    }

    /// `truths` has the group that a graph with none is known to be of, or nothing. The share is of those.
    fn label as label [graphs: &Comparison, truths: Vec<String>, unit: Option<String>]()
        -> "Worded<[Labelling, shareRight: number | undefined], 'main' | 'confusion'>" {
        let found = graphs.0.label_across(unit.as_deref(), PROGRESS)?;
        let truths: Vec<_> = truths.into_iter().map(|truth| (!truth.is_empty()).then_some(truth)).collect();
        let tables = vec![("main", found.table(graphs.0.graphs())), ("confusion", found.confusion_table())];
        reported(&(&found, found.share_right(&truths)), Some(found.wording()), tables)?
    }

    /// With a column, the graphs are in its order.
    fn timeline as timeline [graphs: &Comparison, column: Option<String>]() -> "Worded<Timeline>" {
        with_table(&column.map_or_else(|| graphs.0.timeline(SEED, PROGRESS), |column| graphs.0.timeline_along(&column, SEED, PROGRESS))?)?
    }

    fn show_an_order as showAnOrder [names: Vec<String>, groups: Vec<String>]() -> "boolean" {
        naming::show_an_order(&names, &groups)
    }

    /// `dates` is what the reading of the file found, if that is known.
    fn time_axis as timeAxis [graph: &Graph, dates: Option<bool>]() -> "[suggestedWidth: string | undefined, dated: boolean]" {
        let dated = windows::has_dates(&graph.0, dates);
        (windows::suggested_width(&graph.0, dated), dated)
    }

    fn window_label as windowLabel [from: f64, to: f64, dated: bool]() -> "string" {
        width::label(from, to, dated)
    }

    fn timeline_of_windows as timelineOfWindows [graph: &Graph, width: Option<String>, dated: bool]
        (preparation: Preparation, choice: MethodChoice) -> "Worded<Timeline>" {
        let windowing = Windowing { width: width.as_deref().map(Width::parse).transpose()?, dated, preparation: &preparation };
        with_table(&windowing.timeline(&graph.0, &choice.method()?, SEED, PROGRESS)?)?
    }

    fn assess_method as assess [graphs: &Comparison]() -> "Assessment" {
        graphs.0.assess(PROGRESS)
    }

    fn node_overlap as nodeOverlap [graphs: &Comparison]() -> "GroupOverlap[]" {
        graphs.0.node_overlap()
    }

    fn rank_methods as rankMethods [](scores: AllScores, trends: OverlapTrends) -> "Worded<undefined, 'main' | 'overlap'>" {
        let tables = vec![("main", assess::table(&scores.0)), ("overlap", overlap::table(&trends.0))];
        reported(&(), Some(assess::verdict(&scores.0).wording()), tables)?
    }

    fn histograms as histograms [study: &Study]() -> "Histogram[]" {
        histogram::histograms(&[study.0.features(PROGRESS)])
    }

    fn distributions as distributions [a: &Study, b: &Study]() -> "Tabled<[Histogram[], HypothesisTests]>" {
        let features = [a, b].map(|study| study.0.features(PROGRESS));
        let tests = HypothesisTests::of(features);
        reported(&(histogram::histograms(&features), &tests), None, vec![("main", tests.table())])?
    }

    fn changes as changes [a: &Study, b: &Study, limit: usize](choice: MethodChoice) -> "Changes" {
        Changes::between([&a.0, &b.0], &choice.method()?, limit)
    }

    fn changes_csv as changesCsv [a: &Study, b: &Study, of_nodes: bool](choice: MethodChoice) -> "Blob" {
        let all = Changes::between([&a.0, &b.0], &choice.method()?, usize::MAX);
        csv_blob(if of_nodes { all.node_table() } else { all.edge_table() })?
    }

    fn scale as scale [study: &Study](choice: MethodChoice, marks: Marks) -> "Scale" {
        Scale::part(&study.0, &choice.method()?, marks, SEED, PROGRESS)?
    }

    fn nearness as nearness [pair: &Comparison](parts: ScaleParts) -> "Worded<(Scale | undefined)[]>" {
        let found = Nearness::of(&pair.0, [0, 1], parts.0.map(|parts| parts.into_iter().reduce(Scale::and)))?;
        reported(&found.scales, Some(found.wording()), vec![("main", found.table())])?
    }

    fn fit_model as fitModel [study: &Study, model: &str](choice: MethodChoice) -> "FitPart" {
        Target::of(&study.0, &choice.method()?, QUIET)?.fit(model, SEED, PROGRESS)?
    }

    fn rank_models as rankModels [name: &str](parts: FitParts) -> "Worded<Fit>" {
        let found = Fit::of(name, parts.0);
        reported(&found, Some(found.wording()), vec![("main", found.table())])?
    }

    fn rewirings as rewirings [study: &Study](share: Share) -> "Signatures" {
        DegreeEffect::part(&study.0, SEED, share, PROGRESS)
    }

    fn against_rewirings as againstRewirings [study: &Study](rewirings: Signatures) -> "Worded<DegreeEffect>" {
        let found = DegreeEffect::from_parts(&study.0, &rewirings.0);
        reported(&found, Some(found.wording()), vec![("main", found.table())])?
    }

    /// Of graphs that have been cut to this density.
    fn sweep_point as sweepPoint [graphs: &Comparison, density: f64]() -> "SweepPoint" {
        graphs.0.sweep_point(density, SEED, PROGRESS)?
    }

    fn sweep as sweep [](points: SweepPoints) -> "Tabled<Sweep>" {
        let found = Sweep::of(points.0);
        reported(&found, None, vec![("main", found.table())])?
    }
}
