//! Reads and prepares the graphs of many files on every core, and reports in the order given.

use crate::console::Console;
use crate::files::{Files, Found};
use crate::messages::{About, Messages};
use netsimile::export::signature_file::{self, Signed};
use netsimile::graph::Graph;
use netsimile::graph::prepare::Preparation;
use netsimile::read::{self, Outcome, ReadGraph, ReadOptions, Report};
use netsimile::study::{Study, Summary};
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

/// What a task made of one graph, under the name and the group that it has among all of them.
pub struct Named<T> {
    pub name: String,
    pub group: Option<String>,
    file: String,
    pub item: T,
}

impl Loader {
    /// Names, groups, sizes and these embeddings' vectors, from graph files and signature files alike.
    /// A graph that lacks a vector, which is reported, has an empty one.
    pub fn vectors(&self, paths: &[PathBuf], embeddings: &[&str], console: &Console) -> Vec<Signed> {
        let from_graph = |Loaded { name, group, study, .. }, messages: &mut Messages, progress: Progress| {
            let summary = study.summary(progress);
            summary.notes.iter().for_each(|note| messages.note(note));
            let mut vectors = BTreeMap::new();
            for &id in embeddings.iter().chain(&["signature"]) {
                let warn = |error: &Error| messages.warning(error);
                vectors
                    .entry(id.to_string())
                    .or_insert_with(|| study.vector(id, progress).inspect_err(warn).unwrap_or_default());
            }
            let Summary { nodes, edges, triangles, steps, .. } = summary;
            Signed { name, group, nodes, edges, triangles, steps, vectors }
        };
        let from_signed = |mut signed: Signed, messages: &mut Messages| {
            for &id in embeddings.iter().filter(|&&id| !signed.vectors.contains_key(id)).collect::<Vec<_>>() {
                messages.warning(format!("its signature file has no {id} vector, which needs the edges"));
                signed.vectors.insert(id.into(), Vec::new());
            }
            if self.preparation != Preparation::default() {
                messages.warning("it is from a signature file, so it stays as it was prepared then");
            }
            signed
        };
        let named = self.each(paths, console, &from_graph, Some(&from_signed)).into_iter();
        named.map(|Named { name, group, item, .. }| Signed { name, group, ..item }).collect()
    }

    /// Every graph with its edges, all in memory at once.
    pub fn graphs(&self, paths: &[PathBuf], console: &Console) -> Vec<Loaded> {
        let named = self.map(paths, console, &|loaded, _, _| loaded).into_iter();
        named.map(|Named { name, group, item, .. }| Loaded { name, group, ..item }).collect()
    }

    /// `task` on every graph with its edges, each dropped when its task is done.
    pub fn map<T: Send>(&self, paths: &[PathBuf], console: &Console, task: Task<T>) -> Vec<Named<T>> {
        self.each(paths, console, task, None)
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
    ) -> Vec<Named<T>> {
        let files = Files::find(paths, console);
        let (bundles, done) = (files.bundles(), Mutex::new(0.0));
        let results = work::map(bundles.len(), |bundle| {
            let progress: Progress = if bundles.len() == 1 { &|done| console.progress(done) } else { QUIET };
            let result = self.bundle(&files, &bundles[bundle], task, from_signed, progress);
            if let Ok(mut done) = done.lock() {
                *done += 1.0;
                console.progress(*done / bundles.len() as f64);
            }
            result
        });
        let (mut graphs, mut messages) = (Vec::new(), Messages::new());
        for (more, said) in results {
            messages.append(said, graphs.len());
            graphs.extend(more);
        }

        let (names, origins): (Vec<_>, Vec<_>) =
            graphs.iter().map(|graph| (graph.name.clone(), graph.file.clone())).unzip();
        let names = read::distinct_names(&names, &origins);
        messages.print(&names, console);
        let shared = graphs.first().and_then(|first| {
            first.group.as_ref().filter(|_| graphs.iter().all(|graph| graph.group == first.group))
        });
        let mut groups =
            shared.and_then(|group| read::groups_above(group, &origins)).unwrap_or_default().into_iter();
        graphs
            .into_iter()
            .zip(names)
            .map(|(graph, name)| Named { name, group: groups.next().or(graph.group), ..graph })
            .collect()
    }

    fn bundle<T>(
        &self,
        all: &Files,
        files: &[&Found],
        task: Task<T>,
        from_signed: FromSigned<T>,
        progress: Progress,
    ) -> (Vec<Named<T>>, Messages) {
        let (mut graphs, mut messages) = (Vec::new(), Messages::new());
        let inputs: Vec<_> = files.iter().map(|file| file.input()).collect();
        if signature_file::is_one(&inputs[0]) {
            messages.about = About::File(files[0].location.display().to_string());
            match (signature_file::read_each(&inputs[0]), from_signed) {
                (Err(error), _) => messages.error(error),
                (_, None) => messages.error("this needs the edges, and a signature file has none"),
                (Ok(all), Some(from_signed)) => {
                    all.iter()
                        .filter_map(|signed| signed.clone().err())
                        .for_each(|error| messages.error(error));
                    for signed in all.into_iter().flatten() {
                        messages.about = About::Graph(graphs.len());
                        let (name, group) = (signed.name.clone(), signed.group.clone());
                        let file = files[0].in_full(&format!(
                            "{}/{}/{name}",
                            files[0].path,
                            group.as_deref().unwrap_or_default()
                        ));
                        graphs.push(Named { name, group, file, item: from_signed(signed, &mut messages) });
                    }
                }
            }
            return (graphs, messages);
        }
        let mut reported: Option<Arc<Report>> = None;
        read::read(&inputs, &self.reading, progress, &mut |outcome| match outcome {
            Outcome::PassedOver { name, reason } => {
                messages.about = About::File(name);
                messages.note(format!("passed over: {reason}"));
            }
            Outcome::Failed { name, error } => {
                messages.about = About::File(name);
                messages.error(error);
            }
            Outcome::Graph(ReadGraph { name, group, file, graph, report }) => {
                let as_read = Arc::new(graph);
                let study = Study::new(as_read.clone(), &self.preparation);
                messages.about =
                    if study.is_ok() { About::Graph(graphs.len()) } else { About::File(name.clone()) };
                if !reported.replace(report.clone()).is_some_and(|last| Arc::ptr_eq(&last, &report)) {
                    messages.report(&report);
                }
                let Ok(study) = study.inspect_err(|error| messages.error(error)) else { return };
                let advice = if study.cut_by_default() {
                    " (choose another share with --density; 1 keeps all)"
                } else {
                    ""
                };
                study.steps().iter().for_each(|step| messages.note(format!("{step}{advice}")));
                let group = all.group(files[0], group);
                let item = task(
                    Loaded { name: name.clone(), group: group.clone(), as_read, study },
                    &mut messages,
                    progress,
                );
                graphs.push(Named { name, group, file: files[0].in_full(&file), item });
            }
        });
        (graphs, messages)
    }
}

type Task<'a, T> = &'a (dyn Fn(Loaded, &mut Messages, Progress) -> T + Sync);
/// Absent where the edges are needed.
type FromSigned<'a, T> = Option<&'a (dyn Fn(Signed, &mut Messages) -> T + Sync)>;
