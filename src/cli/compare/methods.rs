//! `methods`.

use super::inputs::{Groups, method_ids};
use crate::console::Console;
use crate::load::{Loader, Named};
use netsimile::compare::assess::GraphSize;
use netsimile::compare::method::{self, DEFAULT_MIN_SUPPORT};
use netsimile::compare::{Choice, Collection, overlap};
use netsimile::export::Table;
use netsimile::{Error, Result, cells, work};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Methods {
    /// Graph files, archives, folders or signature files; a graph's group is its folder
    files: Vec<PathBuf>,
    /// The methods to set side by side
    #[arg(long, alias = "method", value_delimiter = ',', default_value = "canberra,cosine,shape,eig,fsm,fsm-cosine", value_parser = method_ids(), hide_possible_values = true)]
    methods: Vec<String>,
    /// For FSM: the support from which a pattern is frequent
    #[arg(long, value_name = "S", default_value_t = DEFAULT_MIN_SUPPORT)]
    min_support: f64,
    /// Print instead, for each group, the line that fits node overlap to distance
    #[arg(long, requires = "files")]
    overlap: bool,
    #[command(flatten)]
    loader: Loader,
}

impl Methods {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        if self.files.is_empty() {
            let mut table = Table::new(out, ["method", "label", "summary"])?;
            method::methods()
                .iter()
                .try_for_each(|method| table.row([method.id, method.label, method.summary]))?;
            return table.finish();
        }
        let choices: Vec<Choice> = self
            .methods
            .iter()
            .map(|id| Choice { method: id.clone(), min_support: self.min_support })
            .collect();
        let embeddings =
            choices.iter().map(|choice| Ok(choice.resolve()?.embedding.id)).collect::<Result<Vec<_>>>()?;
        if self.overlap {
            self.node_overlap(&choices, &embeddings, console, out)
        } else {
            self.assess(&choices, &embeddings, console, out)
        }
    }

    fn assess(
        &self,
        choices: &[Choice],
        embeddings: &[&str],
        console: &Console,
        out: &mut dyn Write,
    ) -> Result<()> {
        let graphs = self.loader.vectors(&self.files, embeddings, console);
        if graphs.is_empty() {
            return Err(Error::new("no graph was read"));
        }
        let groups = Groups::new(graphs.iter().map(|graph| &graph.group));
        let sizes: Vec<_> =
            graphs.iter().map(|graph| GraphSize { nodes: graph.nodes, edges: graph.edges }).collect();
        let header = "method,graphs,left_out,mean_entropy,r_nodes,r_edges,r_mean_degree,within_between,accuracy,majority_baseline";
        let mut table = Table::new(out, header.split(','))?;
        for (choice, &embedding) in choices.iter().zip(embeddings) {
            let vectors = graphs.iter().map(|graph| graph.vectors[embedding].clone()).collect();
            let found = Collection::new(choice, vectors)?
                .assess(&sizes, &groups.of_graphs, &|done| console.progress(done));
            let ([nodes, edges, degree], taken) = (found.size_correlations, found.coverage.graphs.len());
            if let Some(all) = found.coverage.subset_of {
                console.note(format!(
                    "{}: the correlations and the ratio are of an evenly spread {taken} of {all} graphs",
                    choice.method
                ));
            }
            table.row(cells![
                &choice.method,
                taken,
                found.coverage.left_out.len(),
                found.mean_entropy,
                nodes,
                edges,
                degree,
                found.within_between,
                found.accuracy,
                found.majority_baseline,
            ])?;
        }
        table.finish()
    }

    fn node_overlap(
        &self,
        choices: &[Choice],
        embeddings: &[&str],
        console: &Console,
        out: &mut dyn Write,
    ) -> Result<()> {
        let graphs = self.loader.map(&self.files, console, &|graph, messages, _| {
            let vector = |&id: &&str| {
                let warn = |error: &Error| messages.warning(error);
                graph.study.vector(id, work::QUIET).inspect_err(warn).unwrap_or_default()
            };
            let vectors: Vec<Vec<f64>> = embeddings.iter().map(vector).collect();
            (overlap::name_keys(graph.study.graph()), vectors)
        });
        let (keys, graphs): (Vec<_>, Vec<_>) = graphs
            .into_iter()
            .map(|Named { group, item: (keys, vectors), .. }| {
                (keys, (group.or(Some(String::new())), vectors))
            })
            .unzip();
        let groups = Groups::new(graphs.iter().map(|(group, _)| group));
        let mut table = Table::new(out, ["method", "group", "graphs", "pairs", "slope", "intercept", "rms"])?;
        for (index, choice) in choices.iter().enumerate() {
            let collection =
                Collection::new(choice, graphs.iter().map(|(_, vectors)| vectors[index].clone()).collect())?;
            for found in collection.node_overlap(&keys, &groups.of_graphs) {
                let (group, line) = (&groups.names[found.group as usize], found.line);
                let [slope, intercept, rms] =
                    line.map_or([None; 3], |line| [line.slope, line.intercept, line.rms].map(Some));
                table.row(cells![
                    &choice.method,
                    group,
                    found.members_used,
                    found.points.len(),
                    slope,
                    intercept,
                    rms
                ])?;
            }
        }
        table.finish()
    }
}
