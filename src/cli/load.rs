//! Reads and prepares the graphs of many files on every core, and reports in the order given.

use crate::console::Console;
use crate::files::{Found, find};
use netsimile::export::signature_file::{self, Signed};
use netsimile::graph::Graph;
use netsimile::graph::prepare::Preparation;
use netsimile::read::{self, Level, Outcome, ReadGraph, ReadOptions, Report};
use netsimile::study::Study;
use netsimile::work::{self, Progress, QUIET};
use netsimile::{Error, Result};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Loader {
    #[command(flatten)]
    pub reading: ReadOptions,
    #[command(flatten)]
    pub preparation: Preparation,
}

/// A graph with its edges.
pub struct Loaded {
    pub name: String,
    pub group: Option<String>,
    pub as_read: Arc<Graph>,
    pub study: Study,
}

/// Messages about one file, held back so that they come out in the order of the files.
#[derive(Default)]
pub struct Messages(Vec<(Say, String)>);
type Say = fn(&Console, String);

impl Messages {
    pub fn note(&mut self, message: String) {
        self.0.push((|console, message| console.note(message), message));
    }

    pub fn warning(&mut self, message: String) {
        self.0.push((|console, message| console.warning(message), message));
    }

    pub fn error(&mut self, message: String) {
        self.0.push((|console, message| console.error(message), message));
    }
}

impl Loader {
    /// Names, groups, sizes and these embeddings' vectors, from graph files and signature files alike.
    /// A graph that lacks a vector, which is reported, has an empty one.
    pub fn vectors(&self, paths: &[PathBuf], embeddings: &[&str], console: &Console) -> Vec<Signed> {
        let from_graph = |Loaded { name, group, study, .. }, messages: &mut Messages, progress: Progress| {
            let summary = study.summary(progress);
            summary.notes.iter().for_each(|note| messages.note(format!("{name}: {note}")));
            let mut vectors = BTreeMap::new();
            for &id in embeddings.iter().chain(&["signature"]) {
                let warn = |error: &Error| messages.warning(format!("{name}: {error}"));
                vectors
                    .entry(id.to_string())
                    .or_insert_with(|| study.vector(id, progress).inspect_err(warn).unwrap_or_default());
            }
            Signed {
                name,
                group,
                nodes: summary.nodes,
                edges: summary.edges,
                triangles: summary.triangles,
                steps: summary.steps,
                vectors,
            }
        };
        let from_signed = |mut signed: Signed, messages: &mut Messages| {
            for &id in embeddings.iter().filter(|&&id| !signed.vectors.contains_key(id)).collect::<Vec<_>>() {
                messages.warning(format!(
                    "{}: its signature file has no {id} vector, which needs the edges",
                    signed.name
                ));
                signed.vectors.insert(id.into(), Vec::new());
            }
            if self.preparation != Preparation::default() {
                messages.warning(format!(
                    "{}: it is from a signature file, so it stays as it was prepared then",
                    signed.name
                ));
            }
            Some(signed)
        };
        self.each(paths, console, &from_graph, &from_signed)
    }

    /// Every graph with its edges, all in memory at once.
    pub fn graphs(&self, paths: &[PathBuf], console: &Console) -> Vec<Loaded> {
        self.map(paths, console, &|loaded, _, _| loaded)
    }

    /// `task` on every graph with its edges, each dropped when its task is done.
    pub fn map<T: Send>(&self, paths: &[PathBuf], console: &Console, task: Task<T>) -> Vec<T> {
        self.each(paths, console, task, &|signed, messages| {
            messages.error(format!("{}: this needs the edges, and a signature file has none", signed.name));
            None
        })
    }

    /// The one graph of a file, or the one called `name` among its graphs.
    pub fn one(&self, path: &PathBuf, name: Option<&str>, console: &Console) -> Result<Loaded> {
        let mut graphs = self.graphs(std::slice::from_ref(path), console);
        graphs.retain(|graph| name.is_none_or(|name| graph.name == name));
        let problem = match (&graphs[..], name) {
            ([_], _) => return Ok(graphs.remove(0)),
            ([], Some(name)) => format!("there is no graph called {name}"),
            ([], None) => "no graph was read".into(),
            ([first, ..], _) => {
                format!("there are {} graphs here; choose one, as in --graph '{}'", graphs.len(), first.name)
            }
        };
        Err(Error::new(format!("{}: {problem}", path.display())))
    }

    fn each<T: Send>(
        &self,
        paths: &[PathBuf],
        console: &Console,
        task: Task<T>,
        from_signed: FromSigned<T>,
    ) -> Vec<T> {
        let found = |path: &PathBuf| {
            find(path).inspect_err(|error| console.error(format!("{}: {error}", path.display())))
        };
        let files: Vec<Found> = paths.iter().flat_map(found).flatten().collect();
        let folders_differ = files.iter().any(|file| file.folder != files[0].folder);
        let bundles = read::bundles(&files.iter().map(|file| file.path.clone()).collect::<Vec<_>>());
        let done = Mutex::new(0.0);
        let results = work::map(bundles.len(), |bundle| {
            let members: Vec<&Found> = bundles[bundle].iter().map(|&file| &files[file]).collect();
            let progress: Progress = if bundles.len() == 1 { &|done| console.progress(done) } else { QUIET };
            let group = members[0].folder.clone().filter(|_| folders_differ);
            let result = self.bundle(&members, group, task, from_signed, progress);
            if let Ok(mut done) = done.lock() {
                *done += 1.0;
                console.progress(*done / bundles.len() as f64);
            }
            result
        });
        let report = |(items, messages): (Vec<T>, Messages)| {
            messages.0.into_iter().for_each(|(say, message)| say(console, message));
            items
        };
        results.into_iter().flat_map(report).collect()
    }

    fn bundle<T>(
        &self,
        files: &[&Found],
        folder: Option<String>,
        task: Task<T>,
        from_signed: FromSigned<T>,
        progress: Progress,
    ) -> (Vec<T>, Messages) {
        let (mut items, mut messages) = (Vec::new(), Messages::default());
        let inputs: Vec<_> = files.iter().map(|file| file.input()).collect();
        if signature_file::is_one(&inputs[0]) {
            match signature_file::read(&inputs[0]) {
                Ok(graphs) => {
                    items.extend(graphs.into_iter().filter_map(|signed| from_signed(signed, &mut messages)))
                }
                Err(error) => messages.error(format!("{}: {error}", files[0].location.display())),
            }
            return (items, messages);
        }
        let mut reported: Option<Arc<Report>> = None;
        read::read(&inputs, &self.reading, progress, &mut |outcome| match outcome {
            Outcome::PassedOver { name, reason } => messages.note(format!("{name}: passed over: {reason}")),
            Outcome::Failed { name, error } => messages.error(format!("{name}: {error}")),
            Outcome::Graph(ReadGraph { name, group, graph, report }) => {
                if !reported.replace(report.clone()).is_some_and(|last| Arc::ptr_eq(&last, &report)) {
                    report_notices(&name, &report, &mut messages);
                }
                let as_read = Arc::new(graph);
                match Study::new(as_read.clone(), &self.preparation) {
                    Ok(study) => {
                        let advice = if study.cut_by_default() {
                            " (choose another share with --density; 1 keeps all)"
                        } else {
                            ""
                        };
                        study
                            .steps()
                            .iter()
                            .for_each(|step| messages.note(format!("{name}: {step}{advice}")));
                        let loaded = Loaded { name, group: group.or(folder.clone()), as_read, study };
                        items.push(task(loaded, &mut messages, progress));
                    }
                    Err(error) => messages.error(format!("{name}: {error}")),
                }
            }
        });
        (items, messages)
    }
}

type Task<'a, T> = &'a (dyn Fn(Loaded, &mut Messages, Progress) -> T + Sync);
type FromSigned<'a, T> = &'a (dyn Fn(Signed, &mut Messages) -> Option<T> + Sync);

fn report_notices(name: &str, report: &Report, messages: &mut Messages) {
    for notice in &report.notices {
        let other =
            notice.alternative.as_ref().map(|other| format!(" [{}: {}]", other.label, other.options.flags()));
        let message = format!("{name}: {}{}", notice.message, other.unwrap_or_default());
        match notice.level {
            Level::Note => messages.note(message),
            Level::Warning => messages.warning(message),
        }
    }
}
