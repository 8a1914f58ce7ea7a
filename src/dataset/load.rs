//! Reads and prepares the graphs of many files on every core, and tells what happened in the order given.

use super::join::Metadata;
use super::{Dataset, Member};
use crate::export::signature_file;
use crate::graph::{Graph, Preparation, Step};
use crate::method::{DescriptorKind, DistanceTable, SIGNATURE};
use crate::read::disk::{Files, Found};
use crate::read::{self, Holds, Notice, Outcome, ReadGraph, ReadOptions, Report};
use crate::study::Study;
use crate::work::{self, Progress, QUIET};
use crate::{Error, ErrorKind, Level, Remark, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The graphs of one file wait until they have this many nodes and edges, and then share the cores.
const SHARED_AT_ONCE: usize = 500_000;

#[derive(Clone, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct Loader {
    #[cfg_attr(feature = "cli", command(flatten))]
    pub reading: ReadOptions,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub preparation: Preparation,
    /// Tables about the graphs, which are none themselves though a folder or a pattern may include them.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub tables: Vec<PathBuf>,
}

pub struct Message {
    /// The file or the graph.
    pub about: String,
    pub is_about_file: bool,
    pub says: Says,
}

pub enum Says {
    Notice(Notice),
    Step(Step),
    /// That file or graph gave nothing.
    Error(Error),
}

impl Says {
    fn notice(level: Level, message: impl ToString) -> Self {
        Self::Notice(Notice { level, message: message.to_string(), alternative: None })
    }
}

/// What a task made of each graph, under the names and groups that they have among all of them.
pub struct Loaded<T> {
    pub names: Vec<String>,
    pub groups: Vec<Option<String>>,
    pub items: Vec<T>,
    /// Of each graph's file, unless that is a signature file.
    pub reports: Vec<Option<Arc<Report>>>,
    /// The paths that lead to nothing.
    pub missing: Vec<Error>,
    pub messages: Vec<Message>,
}

/// A graph as a task is given it.
pub enum Source {
    Edges(Box<Study>),
    /// From a signature file.
    Described(Member),
}

/// It may add what is to be said about the graph. With an error, the graph is left out.
type Task<'a, T> = &'a (dyn Fn(Source, &mut Vec<Says>, Progress) -> Result<T> + Sync);

/// What one bundle of files gave, before names are settled.
enum Event<T> {
    Graph {
        name: String,
        group: Option<String>,
        file: String,
        report: Option<Arc<Report>>,
        item: T,
        says: Vec<Says>,
    },
    File {
        name: String,
        says: Vec<Says>,
    },
}

impl Source {
    pub fn edges(self) -> Result<Study> {
        match self {
            Self::Edges(study) => Ok(*study),
            Self::Described(_) => Err(Error::in_file("this needs the edges, and a signature file has none")),
        }
    }
}

impl Loaded<Member> {
    pub fn into_dataset(self) -> Dataset {
        let named = self.items.into_iter().zip(self.names).map(|(member, name)| Member { name, ..member });
        Dataset::of(named.collect(), &self.groups)
    }
}

impl Loader {
    /// Each graph with its signature and these descriptors, and without its edges.
    pub fn describe(
        &self,
        paths: &[PathBuf],
        kinds: &[&DescriptorKind],
        progress: Progress,
    ) -> Loaded<Member> {
        let kinds = &[&[&SIGNATURE], kinds].concat();
        self.each(paths, progress, &|source, says, progress| {
            let member = match source {
                Source::Edges(study) => Member::described(String::new(), &study, kinds, progress),
                Source::Described(member) => member,
            };
            says.extend(
                member
                    .summary
                    .iter()
                    .flat_map(|summary| &summary.notes)
                    .map(|note| Says::notice(Level::Note, note)),
            );
            says.extend(
                kinds
                    .iter()
                    .filter_map(|kind| Some(Says::notice(Level::Warning, member.descriptor(kind).err()?))),
            );
            Ok(member)
        })
    }

    /// `task` on every graph, each dropped when its task is done.
    pub fn each<T: Send>(&self, paths: &[PathBuf], progress: Progress, task: Task<T>) -> Loaded<T> {
        let (names, groups, items, reports, mut missing, messages) = Default::default();
        let files = Files::find(paths, &self.tables, &mut missing);
        let (bundles, mut loaded) =
            (files.bundles(), Loaded { names, groups, items, reports, missing, messages });
        let events = work::map_with_progress(bundles.len(), progress, |bundle, progress| {
            self.bundle(&files, &bundles[bundle], task, progress)
        });
        let (mut origins, mut said) = (Vec::new(), Vec::new());
        for event in events.into_iter().flatten() {
            match event {
                Event::File { name, says } => said.push((Err(name), says)),
                Event::Graph { name, group, file, report, item, says } => {
                    said.push((Ok(origins.len()), says));
                    origins.push(file);
                    loaded.names.push(name);
                    loaded.groups.push(group);
                    loaded.reports.push(report);
                    loaded.items.push(item);
                }
            }
        }
        read::keep_apart(&mut loaded.names, &mut loaded.groups, &origins);
        for (subject, says) in said {
            let about = subject.as_ref().map_or_else(|file| file, |&graph| &loaded.names[graph]);
            let message = |says| Message { about: about.clone(), is_about_file: subject.is_err(), says };
            loaded.messages.extend(says.into_iter().map(message));
        }
        loaded
    }

    fn bundle<T: Send>(
        &self,
        all: &Files,
        files: &[&Found],
        task: Task<T>,
        progress: Progress,
    ) -> Vec<Event<T>> {
        let inputs: Vec<_> = files.iter().map(|file| file.input()).collect();
        let failed = |name: String, error: Error| Event::File { name, says: vec![Says::Error(error)] };
        let run = |source: Result<Source>,
                   name: String,
                   group,
                   file: &str,
                   report,
                   mut says: Vec<Says>,
                   progress| {
            match source.and_then(|source| task(source, &mut says, progress)) {
                Ok(item) => Event::Graph { name, group, file: files[0].in_full(file), report, item, says },
                Err(error) => {
                    Event::File { name, says: says.into_iter().chain([Says::Error(error)]).collect() }
                }
            }
        };
        if signature_file::is_one(&inputs[0]) {
            let entries = signature_file::read(&inputs[0]).unwrap_or_else(|error| vec![Err(error)]);
            let event = |(member, group): signature_file::Entry| {
                let (name, unprepared) =
                    (member.name.clone(), "it is from a signature file, so it stays as it was prepared then");
                let file = format!("{}/{}/{name}", files[0].path, group.as_deref().unwrap_or_default());
                let says = (self.preparation != Preparation::default())
                    .then(|| Says::notice(Level::Warning, unprepared));
                run(
                    Ok(Source::Described(member)),
                    name,
                    group,
                    &file,
                    None,
                    says.into_iter().collect(),
                    progress,
                )
            };
            let in_file = |error| failed(files[0].location.display().to_string(), error);
            return entries.into_iter().map(|entry| entry.map_or_else(in_file, event)).collect();
        }
        let event = |(outcome, has_new_report), progress| match outcome {
            Outcome::PassedOver { name, reason } => {
                Event::File { name, says: vec![Says::notice(Level::Note, format!("passed over: {reason}"))] }
            }
            Outcome::Failed { name, error } => failed(name, error),
            Outcome::Graph(ReadGraph { name, group, file, graph, report }) => {
                let study = Study::new(graph.into(), &self.preparation);
                let notices = report.notices.iter().filter(|_| has_new_report).cloned().map(Says::Notice);
                let says =
                    notices.chain(study.iter().flat_map(Study::steps).cloned().map(Says::Step)).collect();
                let source = study.map(|study| Source::Edges(study.into()));
                run(source, name, all.group(files[0], group), &file, Some(report), says, progress)
            }
        };
        let finish = |waiting: Vec<_>| {
            let progress = if waiting.len() == 1 { progress } else { QUIET };
            work::map_owned(waiting, |outcome| event(outcome, progress))
        };
        let (mut events, mut reported) = (Vec::new(), None::<Arc<Report>>);
        let (mut waiting, mut size) = (Vec::new(), 0);
        read::read(&inputs, &self.reading, progress, &mut |outcome| {
            let mut has_new_report = false;
            if let Outcome::Graph(ReadGraph { graph, report, .. }) = &outcome {
                has_new_report =
                    !reported.replace(report.clone()).is_some_and(|last| Arc::ptr_eq(&last, report));
                size += graph.node_count() + graph.ends().len();
            }
            waiting.push((outcome, has_new_report));
            if size > SHARED_AT_ONCE {
                events.extend(finish(std::mem::take(&mut waiting)));
                size = 0;
            }
        });
        events.extend(finish(waiting));
        events
    }
}

impl<T> Loaded<T> {
    /// The first error, or else all that was said.
    fn remarks(&mut self) -> Result<Vec<Remark>> {
        self.missing.drain(..).next().map_or(Ok(()), Err)?;
        let remark = |Message { about, says, .. }| match says {
            Says::Notice(Notice { level, message, .. }) => {
                Ok(Remark { level, text: format!("{about}: {message}") })
            }
            Says::Step(step) => Ok(Remark::note(format!("{about}: {step}"))),
            Says::Error(error) => Err(error.about(about)),
        };
        self.messages.drain(..).map(remark).collect()
    }

    /// The one item, or that of the graph called `name`, with its place.
    pub fn only(&mut self, name: Option<&str>) -> Result<(usize, T)> {
        let places: Vec<usize> = (0..self.names.len())
            .filter(|&graph| name.is_none_or(|name| self.names[graph] == name))
            .collect();
        match (&places[..], name) {
            (&[place], _) => Ok((place, self.items.swap_remove(place))),
            ([], Some(name)) => Err(ErrorKind::UnknownGraph(name.into()).into()),
            ([], None) => Err(ErrorKind::NoGraphs.into()),
            (&[first, ..], _) => {
                Err(ErrorKind::NotOneGraph { count: places.len(), first: self.names[first].clone() }.into())
            }
        }
    }
}

/// The one graph of a file as it was read, with its name.
pub fn one_graph(path: &Path, reading: ReadOptions) -> Result<(String, Graph, Vec<Remark>)> {
    let loader = Loader { reading, preparation: Preparation::default().uncut(), ..Loader::default() };
    let mut loaded =
        loader.each(&[path.into()], QUIET, &|source, _, _| Ok(source.edges()?.as_read().clone()));
    let remarks = loaded.remarks()?;
    let (place, graph) = loaded.only(None).map_err(|error| error.about(path.display()))?;
    Ok((loaded.names.swap_remove(place), Arc::unwrap_or_clone(graph), remarks))
}

impl Graph {
    /// The one graph of a file, in any format.
    ///
    /// A reading that is in doubt is an error here, since nothing else would say so. [`Dataset::read`] takes
    /// options, and returns the doubts beside the graphs.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let (_, graph, remarks) = one_graph(path.as_ref(), ReadOptions::default())?;
        remarks
            .into_iter()
            .find(|remark| remark.level == Level::Warning)
            .map_or(Ok(graph), |doubt| Err(Error::in_file(doubt.text)))
    }
}

impl Dataset {
    /// The graphs of files, archives, folders and signature files, and what there is to say of their reading.
    ///
    /// A graph's group is its folder. Any file that cannot be read is an error.
    pub fn read(
        paths: &[impl AsRef<Path>],
        reading: &ReadOptions,
        preparation: &Preparation,
        progress: Progress,
    ) -> Result<(Self, Vec<Remark>)> {
        let loader =
            Loader { reading: reading.clone(), preparation: preparation.clone(), ..Loader::default() };
        let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().into()).collect();
        let mut loaded = loader.each(&paths, progress, &|source, _, _| match source {
            Source::Edges(study) => Ok(Member::with_edges(String::new(), *study)),
            Source::Described(member) => Ok(member),
        });
        let remarks = loaded.remarks()?;
        Ok((loaded.into_dataset(), remarks))
    }

    /// Takes over the columns of a CSV file or a workbook, one of which names the graphs. The remarks list what is
    /// unmatched on either side.
    pub fn read_metadata(&mut self, path: impl AsRef<Path>) -> Result<Vec<Remark>> {
        let (_, table, remarks) = table(path.as_ref())?;
        let unmatched = self.join(&Metadata::of(&table))?;
        self.take_facts(&|_| None);
        Ok([remarks, unmatched].concat())
    }
}

/// A table with a header, as its name and a graph whose nodes are its rows.
pub fn table(path: &Path) -> Result<(String, Graph, Vec<Remark>)> {
    one_graph(path, ReadOptions { holds: Some(Holds::Nodes), ..ReadOptions::default() })
}

impl DistanceTable {
    /// From a file with a square table, or one triangle of it, and what there is to say of its reading.
    pub fn read(path: impl AsRef<Path>) -> Result<(Self, Vec<Remark>)> {
        let reading = ReadOptions { holds: Some(Holds::Distances), ..ReadOptions::default() };
        let (name, matrix, remarks) = one_graph(path.as_ref(), reading)?;
        Ok((Self::of_matrix(&name, &matrix)?, remarks))
    }
}
