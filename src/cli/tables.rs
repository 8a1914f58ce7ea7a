//! `signatures`, `features` and `convert`.

use crate::console::Console;
use crate::load::{Loaded, Loader};
use netsimile::Result;
use netsimile::compare::method::METHODS;
use netsimile::export::{graph_file, signature_file, tables};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Signatures {
    /// Graph files, archives, folders or signature files; - is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write a signature file instead of CSV: names, sizes and each method's vector, and no edges
    #[arg(long)]
    json: bool,
    /// The vectors that the signature file holds
    #[arg(long, value_delimiter = ',', default_value = "signature,shape,eig,fsm", value_parser = shareable_vectors(), requires = "json")]
    vectors: Vec<String>,
    #[command(flatten)]
    loader: Loader,
}

fn shareable_vectors() -> clap::builder::PossibleValuesParser {
    let shareable =
        METHODS.iter().map(|method| method.embedding).filter(|embedding| !embedding.reveals_edges);
    shareable.map(|embedding| embedding.id).collect::<std::collections::BTreeSet<_>>().into()
}

impl Signatures {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        if self.json {
            let embeddings: Vec<&str> = self.vectors.iter().map(String::as_str).collect();
            signature_file::write(&self.loader.vectors(&self.files, &embeddings, console), out)
        } else {
            tables::signatures(&self.loader.vectors(&self.files, &[], console), out)
        }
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

impl OneGraph {
    pub fn load(&self, console: &Console) -> Result<Loaded> {
        self.loader.one(&self.file, self.graph.as_deref(), console)
    }
}

#[derive(clap::Args)]
pub struct Features {
    #[command(flatten)]
    graph: OneGraph,
}

impl Features {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let Loaded { name, study, .. } = self.graph.load(console)?;
        let progress = &|done| console.progress(done);
        study.summary(progress).notes.iter().for_each(|note| console.note(format!("{name}: {note}")));
        tables::features(study.graph().names(), study.features(progress), out)
    }
}

#[derive(clap::Args)]
pub struct Convert {
    /// Write GraphML instead of an edge list
    #[arg(long)]
    graphml: bool,
    #[command(flatten)]
    graph: OneGraph,
}

impl Convert {
    pub fn run(self, console: &Console, out: &mut dyn Write) -> Result<()> {
        let write = if self.graphml { graph_file::graphml } else { graph_file::edge_list };
        write(self.graph.load(console)?.study.graph(), out)
    }
}
