//! The arguments that the comparing commands share, and the graphs that those lead to.

use crate::analysis::DEFAULT_SEED;
use crate::analysis::suggest::Has;
use crate::cli::columns::Grouping;
use crate::cli::console::Console;
use crate::dataset::load::Loader;
use crate::method::{self, DescriptorKind, METHODS};
use crate::parameter::Parameter;
use crate::work::QUIET;
use crate::{Comparison, Dataset, DistanceTable, Method, Result, words};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgMatches, Command};
use std::path::PathBuf;

/// An option for each parameter of any method.
pub struct Parameters(Vec<(&'static str, f64)>);

impl clap::Args for Parameters {
    fn augment_args(command: Command) -> Command {
        let option = |&Parameter { key, label, default, .. }: &Parameter| {
            let users =
                METHODS.iter().filter(|method| method.info.parameters.iter().any(|other| other.key == key));
            let users: Vec<&str> = users.map(|method| method.info.id).collect();
            let flag = key.chars().flat_map(|letter| {
                letter.is_uppercase().then_some('-').into_iter().chain(letter.to_lowercase())
            });
            Arg::new(key)
                .long(flag.collect::<String>())
                .value_name("X")
                .value_parser(clap::value_parser!(f64))
                .default_value(default.to_string())
                .help(format!("{label}, for {}", users.join(", ")))
        };
        command.args(method::parameters().into_iter().map(option))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Parameters {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let given =
            method::parameters().into_iter().filter_map(|one| Some((one.key, *matches.get_one(one.key)?)));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl Parameters {
    pub fn method(&self, id: &str) -> Result<Method> {
        self.0.iter().try_fold(Method::named(id)?, |method, &(key, value)| method.with(key, value))
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Comparing graphs")]
pub struct MethodArguments {
    /// How graphs are compared
    #[arg(long, default_value = METHODS[0].info.id, value_parser = method_ids(), ignore_case = true)]
    method: String,
    #[command(flatten)]
    parameters: Parameters,
}

pub fn method_ids() -> PossibleValuesParser {
    METHODS.iter().map(|method| PossibleValue::new(method.info.id).help(method.info.summary)).into()
}

impl MethodArguments {
    pub fn chosen(&self) -> Result<Method> {
        self.parameters.method(&self.method)
    }

    /// With a note of what it does not see in such graphs.
    pub fn chosen_for(&self, graphs: Has, console: &Console) -> Result<Method> {
        let method = self.chosen()?;
        words::unseen(&method, &graphs).iter().for_each(|sentence| console.note(sentence));
        Ok(method)
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Seed {
    /// For the permutations, rewirings or draws
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    pub seed: u32,
}

/// Graphs and a method.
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
    /// With these descriptors besides the method's.
    pub fn describe(
        &self,
        files: &[PathBuf],
        kinds: &[&DescriptorKind],
        loader: &Loader,
        console: &Console,
    ) -> Result<Dataset> {
        let kinds = [&[self.method.chosen()?.descriptor()], kinds].concat();
        Ok(console.loaded(loader.describe(files, &kinds, &|done| console.progress(done))).into_dataset())
    }

    pub fn compare(&self, graphs: Dataset, console: &Console) -> Result<Comparison> {
        let method = self
            .method
            .chosen_for(Has::among(graphs.members().iter().map(|member| member.traits)), console)?;
        graphs.into_comparison(&method, QUIET)
    }
}

/// Graphs and a method, or a table of distances.
#[derive(clap::Args)]
#[command(about = None, long_about = None, mut_arg("files", |files| files.required(false).required_unless_present("distances")))]
pub struct AnyDistances {
    /// Take the distances from this square table, which names the graphs. Any files then give only groups
    #[arg(long, value_name = "TABLE", conflicts_with = "method")]
    distances: Option<PathBuf>,
    #[command(flatten)]
    pub grouping: Grouping,
    #[command(flatten)]
    pub inputs: Inputs,
}

impl AnyDistances {
    pub fn compare(&self, console: &Console) -> Result<Comparison> {
        self.compare_with(&self.inputs.files, &[], console, Ok)
    }

    /// `arrange` may change the graphs once they have their columns.
    pub fn compare_with(
        &self,
        files: &[PathBuf],
        kinds: &[&DescriptorKind],
        console: &Console,
        arrange: impl FnOnce(Dataset) -> Result<Dataset>,
    ) -> Result<Comparison> {
        let table = self.distances.as_ref().map(DistanceTable::read).transpose()?;
        table.iter().for_each(|(_, remarks)| console.remarks(remarks));
        let graphs = match &table {
            Some((table, _)) if files.is_empty() => Dataset::of_table(table),
            _ => self.inputs.describe(files, kinds, &self.grouping.loader(&self.inputs.loader), console)?,
        };
        let graphs = arrange(self.grouping.apply(graphs, console)?)?;
        match &table {
            Some((table, _)) => graphs.compare_by(table).map_err(|error| error.about(table.label())),
            None => self.inputs.compare(graphs, console),
        }
    }
}
