//! `permanova` and `differences`.

use super::inputs::{AnyDistances, Seed};
use crate::analysis::groups::Design;
use crate::analysis::groups::edges::EdgeDifferences;
use crate::cli::columns::Grouping;
use crate::cli::console::Console;
use crate::cli::tables::NodeTables;
use crate::dataset::load::Loader;
use crate::method::{ROSTER, WEIGHTS};
use crate::{Comparison, Dataset, Error, ErrorKind, Result, Table};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
struct EdgeTests {
    /// The p under which an edge can be part of a set; by default 0.01, 0.005 or 0.001, by the graphs' size
    #[arg(long, value_name = "P")]
    threshold: Option<f64>,
    #[command(flatten)]
    tables: NodeTables,
    #[command(flatten)]
    random: Seed,
    #[command(flatten)]
    design: Design,
}

impl EdgeTests {
    fn run(&self, graphs: &Dataset, console: &Console) -> Result<EdgeDifferences> {
        let mut found = graphs.edge_differences(&self.design, self.threshold, self.random.seed, &|done| {
            console.progress(done)
        })?;
        found.nodes.attributes = self.tables.joined(&found.nodes.all, &found.nodes.all, console)?;
        Ok(found)
    }
}

#[derive(clap::Args)]
pub struct Permanova {
    /// What to print
    #[arg(long, value_enum, default_value = "test")]
    show: Show,
    /// Write a results paragraph and all of its tables into this folder
    #[arg(long, value_name = "FOLDER")]
    report: Option<PathBuf>,
    #[command(flatten)]
    tests: EdgeTests,
    #[command(flatten)]
    inputs: AnyDistances,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// R² and p, after the covariates
    Test,
    /// The same both before and after size
    Sizes,
    /// The same on each two groups, with Holm's correction
    Contrasts,
    /// Each group's mean distance to its centroid
    Spread,
}

impl Permanova {
    pub fn run(mut self, console: &Console, out: &mut dyn Write) -> Result<()> {
        self.inputs.inputs.loader.tables = self.tests.tables.node_attributes.clone();
        let kinds = if self.report.is_some() { &[&WEIGHTS, &ROSTER][..] } else { &[] };
        let comparison = self.inputs.compare_with(&self.inputs.inputs.files, kinds, console, Ok)?;
        let (design, seed, progress) =
            (&self.tests.design, self.tests.random.seed, &|done| console.progress(done));
        let test = comparison.test_groups(design, seed, progress)?;
        console.remarks(&test.before_size.remarks);
        console.verdict(test.wording());
        if let Some(folder) = &self.report {
            let mut report = Report::new(folder)?;
            report
                .add(test.wording().detail, vec![("test", test.table()), ("spread", test.spread_table())])?;
            self.add_details(&comparison, &mut report, console)?;
            let notes = test.before_size.remarks.iter().map(|remark| format!("Note: {}.", remark.text));
            report.finish(self.inputs.grouping.conditions().into_iter().chain(notes).collect())?;
        }
        match self.show {
            Show::Test => test.under(design).table().write_csv(out),
            Show::Sizes => test.table().write_csv(out),
            Show::Spread => test.spread_table().write_csv(out),
            Show::Contrasts => {
                let found = comparison.contrasts(design, seed, progress)?;
                console.remarks(&found.remarks);
                console.note(found.sentence());
                found.table().write_csv(out)
            }
        }
    }

    /// Those that these graphs allow.
    fn add_details(&self, comparison: &Comparison, report: &mut Report, console: &Console) -> Result<()> {
        let (graphs, design) = (comparison.graphs(), &self.tests.design);
        let lacks = |part: &str, error: Error| console.note(format!("the report has no {part}: {error}"));
        match comparison.contrasts(design, self.tests.random.seed, &|done| console.progress(done)) {
            Ok(found) if found.pairs.len() + found.remarks.len() > 1 => {
                report.add(found.sentence(), vec![("contrasts", found.table())])?
            }
            Ok(_) => (),
            Err(error) => lacks("contrasts", error),
        }
        match graphs.feature_differences(design) {
            Ok(found) => report.add(found.sentence(), vec![("features", found.table())])?,
            Err(error) => lacks("signature numbers", error),
        }
        match self.tests.run(graphs, console) {
            Ok(found) => {
                let tables = vec![
                    ("nodes", found.node_table()),
                    ("edges", found.edge_table()),
                    ("sets", found.set_table()),
                ];
                report.add(found.sentences().join(" "), tables)?;
            }
            Err(error) => lacks("nodes and edges", error),
        }
        Ok(())
    }
}

struct Report<'a> {
    folder: &'a Path,
    sentences: Vec<String>,
}

impl<'a> Report<'a> {
    /// Tables of an earlier run would pass for this one's, so the folder must be new or empty.
    fn new(folder: &'a Path) -> Result<Self> {
        let is_used = std::fs::create_dir_all(folder)
            .and_then(|()| folder.read_dir())
            .map(|mut files| files.next().is_some());
        match is_used.map_err(|error| Error::from(error).about(folder.display()))? {
            true => Err(Error::worded(ErrorKind::Usage, "the report's folder must be new or empty")
                .about(folder.display())),
            false => Ok(Self { folder, sentences: Vec::new() }),
        }
    }

    fn add(&mut self, sentence: String, tables: Vec<(&str, Table)>) -> Result<()> {
        self.sentences.push(sentence);
        tables.into_iter().try_for_each(|(name, table)| {
            table.write_csv(&mut std::fs::File::create(self.folder.join(format!("{name}.csv")))?)
        })
    }

    fn finish(self, notes: Vec<String>) -> Result<()> {
        Ok(std::fs::write(
            self.folder.join("results.txt"),
            [self.sentences, notes].concat().join(" ") + "\n",
        )?)
    }
}

#[derive(clap::Args)]
pub struct Differences {
    /// Graph files, archives, folders or signature files; - is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// What is tested. All but the features take graphs on the same nodes
    #[arg(long, value_enum, default_value = "features")]
    of: Of,
    /// As in `permanova`, so that one line serves both. These tests use no distance
    #[arg(long, hide = true)]
    method: Option<String>,
    #[command(flatten)]
    tests: EdgeTests,
    #[command(flatten)]
    grouping: Grouping,
    #[command(flatten)]
    loader: Loader,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Of {
    /// The 35 numbers of the signature
    Features,
    Nodes,
    Edges,
    /// Connected sets of edges
    Sets,
}

impl Differences {
    pub fn run(mut self, console: &Console, out: &mut dyn Write) -> Result<()> {
        self.method
            .iter()
            .for_each(|_| console.note("these tests use no distance, so --method has no effect"));
        self.loader.tables = self.tests.tables.node_attributes.clone();
        let kinds = if self.of == Of::Features { &[][..] } else { &[&WEIGHTS, &ROSTER] };
        let loaded =
            self.grouping.loader(&self.loader).describe(&self.files, kinds, &|done| console.progress(done));
        let graphs = self.grouping.apply(console.loaded(loaded).into_dataset(), console)?;
        if self.of == Of::Features {
            let found = graphs.feature_differences(&self.tests.design)?;
            console.remarks(&found.remarks);
            console.note(found.sentence());
            return found.table().write_csv(out);
        }
        let found = self.tests.run(&graphs, console)?;
        let [nodes, edges, sets] = found.sentences();
        let (sentence, table) = match self.of {
            Of::Nodes => (nodes, found.node_table()),
            Of::Sets => (sets, found.set_table()),
            _ => (format!("{edges} {sets}"), found.edge_table()),
        };
        console.remarks(&found.remarks);
        console.note(sentence);
        table.write_csv(out)
    }
}
