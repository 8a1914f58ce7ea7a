//! `signatures`, `features` and `convert`.

use super::columns::Grouping;
use super::console::Console;
use crate::dataset::load::{self, Loader};
use crate::export::{graph_file, signature_file};
use crate::method::{self, METHODS};
use crate::read::{NodeTable, Report};
use crate::study::{Attributes, Study};
use crate::{Error, ErrorKind, Graph, Result};
use clap::builder::PossibleValuesParser;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Signatures {
    /// Graph files, archives, folders or signature files; - is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write a signature file instead of CSV: names, sizes and each method's numbers, and no edges
    #[arg(long)]
    json: bool,
    /// The numbers that the signature file holds
    #[arg(long, value_delimiter = ',', default_values = usual_descriptors(), value_parser = shareable_descriptors(), requires = "json")]
    vectors: Vec<String>,
    /// The columns about the graphs that the signature file holds; by default none
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', requires = "json")]
    columns: Vec<String>,
    #[command(flatten)]
    grouping: Grouping,
    #[command(flatten)]
    loader: Loader,
}

fn usual_descriptors() -> Vec<&'static str> {
    let mut ids: Vec<_> =
        METHODS.iter().filter(|method| method.info.usual).map(|method| method.descriptor.info.id).collect();
    ids.dedup();
    ids
}

fn shareable_descriptors() -> PossibleValuesParser {
    method::descriptors().into_iter().filter(|kind| kind.is_shareable()).map(|kind| kind.info.id).into()
}

impl Signatures {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let kinds = self
            .vectors
            .iter()
            .filter(|_| self.json)
            .map(|id| method::descriptor(id))
            .collect::<Result<Vec<_>>>()?;
        let loaded =
            self.grouping.loader(&self.loader).describe(&self.files, &kinds, &|done| console.progress(done));
        let mut graphs = self.grouping.apply(console.loaded(loaded).into_dataset(), console)?;
        graphs.keep_columns(&self.columns)?;
        if self.json { signature_file::write(&graphs, out) } else { graphs.signature_table().write_csv(out) }
    }
}

/// The arguments of a command that is about one graph.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct OneGraph {
    /// A graph file; - is standard input
    file: PathBuf,
    /// Which graph, where the file holds several
    #[arg(long, value_name = "NAME")]
    graph: Option<String>,
    #[command(flatten)]
    pub loader: Loader,
}

pub struct Named {
    pub name: String,
    pub study: Study,
    pub report: Option<Arc<Report>>,
}

impl OneGraph {
    pub fn load(&self, console: &Console) -> Result<Named> {
        one_graph(&self.loader, &self.file, self.graph.as_deref(), console)
    }
}

pub fn one_graph(loader: &Loader, file: &Path, name: Option<&str>, console: &Console) -> Result<Named> {
    let mut loaded =
        console.loaded(
            loader.each(&[file.into()], &|done| console.progress(done), &|source, _, _| source.edges()),
        );
    let (place, study) = loaded.only(name).map_err(|error| error.about(file.display()))?;
    Ok(Named { name: loaded.names.swap_remove(place), study, report: loaded.reports.swap_remove(place) })
}

/// A table with a header, as its name and a graph whose nodes are its rows.
pub fn read_table(file: &Path, console: &Console) -> Result<(String, Graph)> {
    let (name, table, remarks) = load::table(file)?;
    console.remarks(&remarks);
    Ok((name, table))
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct NodeTables {
    /// Give the nodes the columns of this table, one of which names them
    #[arg(long, value_name = "TABLE")]
    pub node_attributes: Vec<PathBuf>,
}

impl NodeTables {
    fn attributes(&self, study: &Study, console: &Console) -> Result<Attributes> {
        self.joined(study.as_read(), study.graph(), console)
    }

    /// For the nodes of `part`, which are among those of `graph`.
    pub fn joined(&self, graph: &Graph, part: &Graph, console: &Console) -> Result<Attributes> {
        let mut attributes = Attributes::of(part);
        for file in &self.node_attributes {
            let (name, table) = read_table(file, console)?;
            let unmatched = || {
                Error::from(ErrorKind::TableMatchesNothing(graph.names().get(0).into())).about(file.display())
            };
            let joined = NodeTable::of_graph(&table).attributes_for(graph, part).ok_or_else(unmatched)?;
            console.note(crate::words::joined(&name, &joined));
            attributes.add(&name, joined);
        }
        Ok(attributes)
    }
}

#[derive(clap::Args)]
pub struct Features {
    /// Add the nodes' attributes after their features
    #[arg(long)]
    attributes: bool,
    #[command(flatten)]
    tables: NodeTables,
    #[command(flatten)]
    graph: OneGraph,
}

impl Features {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let (Named { name, study, .. }, progress) =
            (self.graph.load(console)?, &|done| console.progress(done));
        study.summary(progress).notes.iter().for_each(|note| console.note(format!("{name}: {note}")));
        let is_wanted = self.attributes || !self.tables.node_attributes.is_empty();
        let attributes =
            if is_wanted { self.tables.attributes(&study, console)? } else { Attributes::default() };
        study.node_table(&attributes.columns, progress).write_csv(out)
    }
}

#[derive(clap::Args)]
pub struct Convert {
    /// Write GraphML, with the nodes' attributes, instead of an edge list
    #[arg(long)]
    graphml: bool,
    #[command(flatten)]
    tables: NodeTables,
    #[command(flatten)]
    graph: OneGraph,
}

impl Convert {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let Named { name, study, .. } = self.graph.load(console)?;
        let attributes = self.tables.attributes(&study, console)?.columns;
        if self.graphml {
            return graph_file::graphml(study.graph(), &attributes, out);
        } else if !attributes.is_empty() {
            console.note(format!(
                "{name}: an edge list has no place for the nodes' attributes; --graphml keeps them"
            ));
        }
        graph_file::edge_list(study.graph(), out)
    }
}
