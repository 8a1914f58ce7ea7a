//! The methods paragraph for a paper.

use super::{counted, figure, steps};
use crate::stats::range;
use crate::{Dataset, Method};

const CITATION: &str = "Berlingerio, M., Koutra, D., Eliassi-Rad, T. and Faloutsos, C. (2012). NetSimile: A Scalable \
    Approach to Size-Independent Network Similarity. arXiv:1209.2684.";
const FIGURES: &str =
    "Dendrograms use unweighted average linkage (UPGMA), and maps use classical multidimensional scaling.";

pub fn of_method(graphs: &Dataset, method: &Method) -> String {
    let summaries = || graphs.members().iter().filter_map(|member| member.summary.as_ref());
    let (count, [fewest, most]) =
        (summaries().count(), range(summaries().map(|summary| summary.nodes.into())).map(figure));
    let prepared = steps::tally(summaries().flat_map(|summary| &summary.steps)).into_iter();
    let prepared: Vec<String> = prepared
        .map(|(step, times)| {
            format!("{step} ({})", if times == count { "all graphs".into() } else { counted(times, "graph") })
        })
        .collect();
    let prepared = match &prepared[..] {
        [] => String::new(),
        steps => {
            format!("They were first prepared as follows, with ties at a cut kept: {}. ", steps.join("; "))
        }
    };
    format!(
        "We compared {} ({fewest} to {most} nodes) with NetSimile {}, an implementation of Berlingerio et al. (2012). \
         Graphs were taken as simple and undirected: self-loops were dropped, repeated and reciprocal edges merged, and \
         isolated nodes kept{}. {prepared}{} {FIGURES}\n\n{CITATION}",
        counted(count, "graph"),
        env!("CARGO_PKG_VERSION"),
        if method.sees().weights { "" } else { "; weights did not enter the distance" },
        method.account(),
    )
}

pub fn of_table(label: &str, graphs: usize) -> String {
    let (graphs, version) = (counted(graphs, "graph"), env!("CARGO_PKG_VERSION"));
    format!(
        "The distances among {graphs} were taken as given in “{label}”, and analysed with NetSimile {version}. {FIGURES}"
    )
}
