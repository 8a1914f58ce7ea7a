//! `pair`.

use super::inputs::{Inputs, Seed};
use crate::analysis::pair::{Changes, HypothesisTests, Nearness, Scale};
use crate::cli::console::Console;
use crate::dataset::Member;
use crate::work::{self, QUIET};
use crate::{Comparison, Dataset, ErrorKind, Result};
use std::io::Write;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Show {
    /// Each term of the distance
    Terms,
    /// Mann-Whitney and Kolmogorov-Smirnov p-values of each feature
    Tests,
    /// The distance beside those from each graph to rewired copies of itself
    Scale,
    /// The edges gained and lost, with nodes matched by name
    Edges,
    /// The nodes whose neighbors changed, the most changed first
    Nodes,
}

#[derive(clap::Args)]
pub struct Pair {
    /// Which table to print
    #[arg(long, value_enum, default_value = "terms")]
    show: Show,
    /// The two graphs, where the files hold more: give it twice
    #[arg(long, value_name = "NAME")]
    graph: Vec<String>,
    #[command(flatten)]
    random: Seed,
    #[command(flatten)]
    inputs: Inputs,
}

impl Pair {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let method = self.inputs.method.chosen()?;
        if self.show == Show::Terms {
            let graphs = self.inputs.describe(&self.inputs.files, &[], &self.inputs.loader, console)?;
            let two = self.two(graphs.members().iter().map(|member| &member.name))?;
            let graphs = self.inputs.compare(graphs, console)?;
            let found = graphs.explain(two[0], two[1])?;
            console.note(format!("the distance is {:.6}", found.distance));
            place(&graphs, found.distance).iter().for_each(|place| console.note(place));
            console.note(&found.sentence);
            return found.table().write_csv(out);
        }
        let progress = &|done| console.progress(done);
        let all = console
            .loaded(self.inputs.loader.each(&self.inputs.files, progress, &|source, _, _| source.edges()));
        let two = self.two(all.names.iter())?;
        let studies = two.map(|graph| &all.items[graph]);
        if self.show == Show::Tests {
            let found = HypothesisTests::of(studies.map(|study| study.features(progress)));
            console.remarks(&found.remarks);
            return found.table().write_csv(out);
        } else if self.show == Show::Scale {
            let scale = |side: usize| {
                Scale::of(studies[side], &method, self.random.seed, &|done| {
                    progress((side as f64 + done) / 2.0)
                })
            };
            let member = |graph: usize| {
                Member::described(all.names[graph].clone(), &all.items[graph], &[method.descriptor()], QUIET)
            };
            let graphs =
                self.inputs.compare(Dataset::of(work::map(all.names.len(), member), &[]), console)?;
            let found = Nearness::of(&graphs, two, [Some(scale(0)?), Some(scale(1)?)])?;
            place(&graphs, found.distance)
                .map_or_else(|| console.verdict(found.wording()), |place| console.note(place));
            return found.table().write_csv(out);
        }
        let found = Changes::between(studies, &method, usize::MAX);
        console.note(format!(
            "shared nodes: {}; edges kept: {}, gained: {}, lost: {}",
            found.shared_nodes, found.kept_count, found.gained_count, found.lost_count
        ));
        if self.show == Show::Nodes { found.node_table() } else { found.edge_table() }.write_csv(out)
    }

    /// The places of the two graphs that are meant.
    fn two<'a>(&self, names: impl ExactSizeIterator<Item = &'a String> + Clone) -> Result<[usize; 2]> {
        let place = |wanted: &String| {
            names
                .clone()
                .position(|name| name == wanted)
                .ok_or_else(|| ErrorKind::UnknownGraph(wanted.clone()))
        };
        let named = self.graph.iter().map(place).collect::<std::result::Result<Vec<_>, _>>()?;
        let places = if named.is_empty() { (0..names.len()).collect() } else { named };
        places.try_into().map_err(|places: Vec<usize>| ErrorKind::NotTwoGraphs(places.len()).into())
    }
}

/// Among other graphs, that is the verdict on a pair.
fn place(graphs: &Comparison, distance: f64) -> Option<String> {
    Some(format!("they are {}", graphs.place(distance, QUIET).filter(|place| place.pairs > 1)?.phrase))
}
