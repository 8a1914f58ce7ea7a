//! `pair`.

use super::inputs::{Compared, Inputs};
use crate::console::Console;
use crate::load::Loaded;
use netsimile::compare::pair::{self, REWIRED_SHARES};
use netsimile::compare::{Choice, Collection};
use netsimile::export::Table;
use netsimile::signature::FEATURES;
use netsimile::work::QUIET;
use netsimile::{Error, Result, cells};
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
    /// For the rewirings
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    inputs: Inputs,
}

impl Pair {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let choice = self.inputs.method.choice();
        if self.show == Show::Terms {
            let graphs = self.two(self.inputs.signed(&self.inputs.files, console)?, |graph| &graph.name)?;
            return terms(&Compared::new(&choice, graphs.into())?, console, out);
        }
        let graphs = self.two(self.inputs.loader.graphs(&self.inputs.files, console), |graph| &graph.name)?;
        match self.show {
            Show::Tests => tests(&graphs, out),
            Show::Scale => scale(&graphs, &choice, self.seed, console, out),
            _ => changes(&graphs, choice.method == "weights", self.show, console, out),
        }
    }

    fn two<T>(&self, mut graphs: Vec<T>, name: fn(&T) -> &String) -> Result<[T; 2]> {
        if !self.graph.is_empty() {
            let mut take = |wanted: &String| match graphs.iter().position(|graph| name(graph) == wanted) {
                Some(place) => Ok(graphs.remove(place)),
                None => Err(Error::new(format!("there is no graph called {wanted}"))),
            };
            graphs = self.graph.iter().map(&mut take).collect::<Result<_>>()?;
        }
        graphs.try_into().map_err(|graphs: Vec<T>| {
            let advice = if graphs.len() > 2 { ": choose them with --graph NAME --graph NAME" } else { "" };
            Error::new(format!("this takes two graphs, not {}{advice}", graphs.len()))
        })
    }
}

fn undefined() -> Error {
    Error::new("the distance between these two graphs is undefined by this method")
}

fn terms(compared: &Compared, console: &Console, out: &mut dyn Write) -> Result<()> {
    let [a, b] = [0, 1].map(|graph| compared.name(graph));
    let found = compared.collection.explain(0, 1, [a, b]).ok_or_else(undefined)?;
    console
        .note(format!("the distance is {:.6}, and its terms add up to {:.6}", found.distance, found.raw_sum));
    console.note(found.sentence);
    let mut table = Table::new(out, ["term", a, b, "part", "share", "sign_flip"])?;
    for term in found.terms {
        table.row(cells![
            term.label,
            term.values[0],
            term.values[1],
            term.term,
            term.share,
            term.sign_flip
        ])?;
    }
    table.finish()
}

fn tests([a, b]: &[Loaded; 2], out: &mut dyn Write) -> Result<()> {
    let found = pair::hypothesis_tests(a.study.features(QUIET), b.study.features(QUIET));
    let [u, d] =
        [found.mann_whitney, found.kolmogorov_smirnov].map(|p| [&p.features[..], &[p.max, p.mean]].concat());
    let mut table = Table::new(out, ["feature", "mann_whitney_p", "kolmogorov_smirnov_p"])?;
    for (row, name) in FEATURES.into_iter().chain(["max", "mean"]).enumerate() {
        table.row(cells![name, u[row], d[row]])?;
    }
    table.finish()
}

fn scale(
    graphs: &[Loaded; 2],
    choice: &Choice,
    seed: u32,
    console: &Console,
    out: &mut dyn Write,
) -> Result<()> {
    let (mut vectors, mut scales) = (Vec::new(), Vec::new());
    for (half, Loaded { study, .. }) in [0.0, 0.5].into_iter().zip(graphs) {
        vectors.push(study.vector(choice.resolve()?.embedding.id, QUIET)?);
        scales.push(pair::scale(&study.subject(QUIET), choice, seed, &|done| {
            console.progress(half + done / 2.0)
        })?);
    }
    let distance = Collection::new(choice, vectors)?.distance(0, 1).ok_or_else(undefined)?;
    let [a, b] = graphs.each_ref().map(|graph| &graph.name);
    pair::verdict(distance, &scales)
        .into_iter()
        .for_each(|verdict| console.note(format!("{a} and {b} are {verdict}")));
    let mut table = Table::new(out, ["from", "to", "distance"])?;
    table.row(cells![a, b, distance])?;
    for (name, scale) in [a, b].into_iter().zip(scales) {
        for (share, distance) in REWIRED_SHARES.into_iter().zip(scale.rewired) {
            table.row(cells![name, format!("{name}, {:.0}% rewired", 100.0 * share), distance])?;
        }
        table.row(cells![
            format!("{name}, 100% rewired"),
            format!("{name}, 100% rewired again"),
            scale.between_rewirings
        ])?;
    }
    table.finish()
}

fn changes(
    graphs: &[Loaded; 2],
    weighted: bool,
    show: Show,
    console: &Console,
    out: &mut dyn Write,
) -> Result<()> {
    let found = graphs[0].study.changes(&graphs[1].study, weighted, usize::MAX);
    console.note(format!(
        "shared nodes: {}; edges kept: {}, gained: {}, lost: {}",
        found.shared_nodes, found.kept_count, found.gained_count, found.lost_count
    ));
    if show == Show::Nodes {
        let mut table = Table::new(out, ["node", "cosine", "kept", "gained", "lost"])?;
        for node in found.nodes {
            table.row(cells![node.name, node.cosine, node.kept, node.gained, node.lost])?;
        }
        return table.finish();
    }
    let mut table = Table::new(out, ["source", "target", "change"])?;
    for (edges, change) in [(found.gained, "gained"), (found.lost, "lost")] {
        edges.iter().try_for_each(|edge| table.row(cells![&edge.names[0], &edge.names[1], change]))?;
    }
    table.finish()
}
