//! `label` and `permanova`.

use super::inputs::{Compared, Groups, Inputs};
use crate::console::Console;
use netsimile::export::Table;
use netsimile::export::signature_file::Signed;
use netsimile::{Result, cells};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Label {
    /// Graphs to label, whatever folder they are in
    #[arg(long, value_name = "FILE", num_args = 1..)]
    new: Vec<PathBuf>,
    /// Print the references' confusion matrix instead, leaving each out in turn
    #[arg(long)]
    confusion: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Label {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let mut graphs = self.inputs.signed(&self.inputs.files, console)?;
        graphs.extend(
            self.inputs.signed(&self.new, console)?.into_iter().map(|graph| Signed { group: None, ..graph }),
        );
        let compared = Compared::new(&self.inputs.method.choice(), graphs)?;
        let groups = Groups::new(compared.graphs.iter().map(|graph| &graph.group)).at_least_two()?;
        let found = compared.collection.label(&groups.of_graphs, &|done| console.progress(done));
        let [accuracy, baseline] =
            [found.accuracy, found.majority_baseline].map(|share| 100.0 * share.unwrap_or(0.0));
        console.note(format!(
            "left out in turn, {} of {} references are labelled rightly ({accuracy:.1}%); naming the largest group gives {baseline:.1}%",
            found.correct, found.references
        ));
        let group = |number: u32| &groups.names[number as usize];
        if self.confusion {
            let mut table = Table::new(out, ["group", "label", "graphs"])?;
            for cell in found.confusion {
                table.row(cells![group(cell.group), group(cell.label), cell.count])?;
            }
            return table.finish();
        }
        let mut table =
            Table::new(out, ["graph", "group", "label", "nearest", "distance", "margin", "like_none"])?;
        for (graph, label) in compared.graphs.iter().zip(found.labels) {
            table.row(cells![
                &graph.name,
                graph.group.as_ref(),
                label.map(|label| group(label.group)),
                label.map(|label| compared.name(label.nearest.graph)),
                label.map(|label| label.nearest.distance),
                label.and_then(|label| label.margin),
                label.map(|label| label.like_none),
            ])?;
        }
        table.finish()
    }
}

#[derive(clap::Args)]
pub struct Permanova {
    /// For the permutations
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    inputs: Inputs,
}

impl Permanova {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let compared = self.inputs.load(console)?;
        let groups = Groups::new(compared.graphs.iter().map(|graph| &graph.group)).at_least_two()?;
        for graph in compared.graphs.iter().filter(|graph| graph.group.is_none()) {
            console.warning(format!("{}: left out, because it has no group", graph.name));
        }
        let test =
            compared.collection.permanova(&groups.of_graphs, self.seed, &|done| console.progress(done))?;
        compared.report(&test.coverage, console);
        console.note(&test.sentence);
        let mut table = Table::new(out, ["graphs", "groups", "r_squared", "pseudo_f", "p", "permutations"])?;
        table.row(cells![
            test.coverage.graphs.len(),
            test.groups,
            test.r_squared,
            test.pseudo_f,
            test.p,
            test.permutations
        ])?;
        table.finish()
    }
}
