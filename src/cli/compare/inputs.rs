//! The arguments that the comparing commands share, and the graphs that those lead to.

use crate::console::Console;
use crate::load::Loader;
use clap::builder::{PossibleValue, PossibleValuesParser};
use netsimile::compare::method::{DEFAULT_MIN_SUPPORT, METHODS};
use netsimile::compare::{Choice, Collection, Coverage};
use netsimile::export::signature_file::Signed;
use netsimile::{Error, Result};
use std::collections::HashMap;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Comparing graphs")]
pub struct MethodArguments {
    /// How graphs are compared
    #[arg(long, default_value = METHODS[0].id, value_parser = method_ids(), ignore_case = true)]
    method: String,
    /// For FSM: the support from which a pattern is frequent
    #[arg(long, value_name = "S", default_value_t = DEFAULT_MIN_SUPPORT)]
    min_support: f64,
}

pub fn method_ids() -> PossibleValuesParser {
    METHODS.iter().map(|method| PossibleValue::new(method.id).help(method.summary)).into()
}

impl MethodArguments {
    pub fn choice(&self) -> Choice {
        Choice { method: self.method.to_lowercase(), min_support: self.min_support }
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Inputs {
    /// Graph files, archives, folders or signature files; - is standard input
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub method: MethodArguments,
    #[command(flatten)]
    pub loader: Loader,
}

impl Inputs {
    pub fn signed(&self, files: &[PathBuf], console: &Console) -> Result<Vec<Signed>> {
        Ok(self.loader.vectors(files, &[self.method.choice().resolve()?.embedding.id], console))
    }

    pub fn load(&self, console: &Console) -> Result<Compared> {
        Compared::new(&self.method.choice(), self.signed(&self.files, console)?)
    }
}

pub struct Compared {
    pub graphs: Vec<Signed>,
    pub collection: Collection,
}

impl Compared {
    pub fn new(choice: &Choice, mut graphs: Vec<Signed>) -> Result<Self> {
        if graphs.is_empty() {
            return Err(Error::new("no graph was read"));
        }
        let embedding = choice.resolve()?.embedding.id;
        let vectors =
            graphs.iter_mut().map(|graph| graph.vectors.remove(embedding).unwrap_or_default()).collect();
        Ok(Self { collection: Collection::new(choice, vectors)?, graphs })
    }

    pub fn name(&self, graph: usize) -> &str {
        &self.graphs[graph].name
    }

    /// Names the graphs that an analysis did not take.
    pub fn report(&self, coverage: &Coverage, console: &Console) {
        for &graph in &coverage.left_out {
            console.warning(format!("{}: left out, because it has undefined distances", self.name(graph)));
        }
        if let Some(all) = coverage.subset_of {
            console.warning(format!(
                "only an evenly spread {} of the {all} graphs were taken",
                coverage.graphs.len()
            ));
        }
    }
}

/// Groups, numbered in the order in which they first appear.
pub struct Groups {
    pub names: Vec<String>,
    pub of_graphs: Vec<Option<u32>>,
}

impl Groups {
    pub fn new<'a>(groups: impl IntoIterator<Item = &'a Option<String>>) -> Self {
        let (mut names, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |name: &'a String| {
            *numbers.entry(name).or_insert_with(|| {
                names.push(name.clone());
                names.len() as u32 - 1
            })
        };
        let of_graphs = groups.into_iter().map(|group| group.as_ref().map(&mut number)).collect();
        Self { names, of_graphs }
    }

    pub fn at_least_two(self) -> Result<Self> {
        if self.names.len() < 2 {
            return Err(Error::new(
                "this needs two groups or more: put each group's graphs in a folder of its own",
            ));
        }
        Ok(self)
    }
}
