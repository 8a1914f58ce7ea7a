//! Walks through folders, archives and layers of compression to each file, and names the graphs that come out.

use super::arrays::{self, Variable};
use super::bundles::{FEW_FILES, bundles_in};
use super::bytes::{Allowance, Packing, Text, hold};
use super::datasets::{self, Dataset};
use super::folder::{Entry, Folder, Opened, Zip};
use super::paths::{Role, folders, reason_to_pass_over, role, stem_and_extension};
use super::reading::{Company, NODE_DATA, Reading};
use super::table::NodeTable;
use super::workbook::{self, SHEET_SUFFIX};
use super::{MAX_GRAPHS, Outcome, ReadGraph, ReadOptions, ReadSeek, Wish, format, tar};
use crate::order::Order;
use crate::{Error, Result};
use std::cell::Cell;
use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

const MAX_LAYERS: usize = 6;

type Sink<'a> = &'a mut dyn FnMut(Outcome);

#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub wish: &'a dyn Fn(&str, u64) -> Wish,
    pub allowance: &'a Allowance,
    /// Set once a file is skipped, after which no graph is known to be the only one of its archive.
    pub skipped: &'a Cell<bool>,
    /// The archives around the folder at hand, as the start of a path.
    pub within: &'a str,
    pub layers: usize,
}

/// One file, and how it is to be read.
struct File<'a> {
    /// Within its archive.
    path: &'a str,
    /// From what the user named, through any archives. It is the file's identity.
    whole_path: String,
    size: u64,
    options: ReadOptions,
    company: Company,
    node_tables: &'a [NodeTable],
    is_only_other: bool,
}

impl File<'_> {
    fn reading(&self) -> Reading<'_> {
        let mut reading = Reading::new(self.path, &self.options, self.company);
        (reading.node_tables, reading.is_only_other) = (self.node_tables, self.is_only_other);
        reading
    }

    fn pass_over(&self, reason: &str, sink: Sink) {
        sink(Outcome::PassedOver { name: self.whole_path.clone(), reason: reason.into() });
    }

    fn refuse(&self, kind: &'static str, sink: Sink) -> Result<()> {
        let mut reading = self.reading();
        let error = reading.not_a_graph(kind);
        self.deliver(reading, Err(error), sink)
    }

    /// Hands over the graphs of a reading, or says why it has none.
    fn deliver(&self, reading: Reading, result: Result<()>, sink: Sink) -> Result<()> {
        let Reading { path, report, parts, foreign, .. } = reading;
        if let Some(reason) = foreign.filter(|_| self.company != Company::Alone) {
            self.pass_over(reason, sink);
            return Ok(());
        }
        result?;
        let (report, stem, several) = (Arc::new(report), stem_and_extension(path).0, parts.len() > 1);
        let mut taken = foldhash::HashSet::default();
        for (number, part) in (1..).zip(parts) {
            let name = match part.name {
                Some(name) if taken.insert(name.clone()) => format!("{stem} {name}"),
                Some(name) => format!("{stem} {name} ({number})"),
                None if several => format!("{stem} {number}"),
                None => stem.into(),
            };
            let group = part.group.or_else(|| folders(self.path).next().map(String::from));
            let (file, report) = (self.whole_path.clone(), report.clone());
            sink(Outcome::Graph(ReadGraph { name, group, file, graph: part.graph, report }));
        }
        Ok(())
    }
}

impl Walk<'_> {
    /// The file, unless the caller wants it skipped.
    fn wanted<'a>(&self, path: &'a str, size: u64, company: Company) -> Option<File<'a>> {
        let whole_path = format!("{}{}", self.within, path.trim_end_matches(SHEET_SUFFIX));
        let (options, company) = match (self.wish)(&whole_path, size) {
            Wish::IfGraph(options) => (options, company),
            Wish::Anyway(options) => (options, Company::Alone),
            Wish::Skip => {
                self.skipped.set(true);
                return None;
            }
        };
        Some(File {
            path,
            whole_path,
            size,
            options: options.in_effect(),
            company,
            node_tables: &[],
            is_only_other: false,
        })
    }

    /// Runs `read`, and reports its error. Only a spent allowance ends the whole archive.
    fn attempt(&self, file: &File, sink: Sink, read: &mut dyn FnMut(Sink) -> Result<()>) -> Result<()> {
        let result = read(sink);
        if !self.within.is_empty() {
            self.allowance.spend(0)?;
        }
        result.unwrap_or_else(|error| sink(Outcome::Failed { name: file.whole_path.clone(), error }));
        Ok(())
    }

    fn folder(&self, folder: &mut dyn Folder, sink: Sink) -> Result<()> {
        let entries = folder.entries();
        let paths: Vec<String> = entries.iter().map(|entry| entry.path.clone()).collect();
        bundles_in(&paths, true).iter().try_for_each(|bundle| self.bundle(folder, &entries, bundle, sink))
    }

    pub fn bundle(
        &self,
        folder: &mut dyn Folder,
        entries: &[Entry],
        bundle: &[usize],
        sink: Sink,
    ) -> Result<()> {
        let paths: Vec<&str> = bundle.iter().map(|&index| entries[index].path.as_str()).collect();
        if let Some((dataset, main)) = datasets::of(&paths) {
            self.dataset(dataset, folder, entries, bundle, bundle[main], sink)?;
            for &index in bundle.iter().filter(|&&index| datasets::key(&entries[index].path).is_none()) {
                match self.wanted(&entries[index].path, entries[index].size, Company::BesideEdges) {
                    Some(file) if file.company == Company::Alone => {
                        self.attempt(&file, sink, &mut |sink| self.file(&file, folder.open(index)?, sink))?;
                    }
                    file => file.iter().for_each(|file| file.pass_over(datasets::ABOUT_ONE, sink)),
                }
            }
            return Ok(());
        }
        let has_edges = paths.len() <= FEW_FILES
            && paths.iter().filter(|path| role(path) == Some(Role::Edges)).count() == 1;
        let is_only_sheet = entries.len() == 1 && paths[0].ends_with(SHEET_SUFFIX);
        let company = match paths[..] {
            [path] if is_only_sheet || (self.within.is_empty() && !path.contains('/')) => Company::Alone,
            [_, _, ..] if has_edges => Company::BesideEdges,
            _ => Company::BesideOthers,
        };

        let mut node_tables = Vec::new();
        for &index in bundle.iter().filter(|_| bundle.len() > 1) {
            let Entry { path, size } = &entries[index];
            if bundle.len() <= FEW_FILES || role(path).is_some_and(|role| role != Role::Edges) {
                node_tables.extend(self.node_table(folder, index, path, *size, company));
            }
        }
        let is_nodes =
            |index: &usize| node_tables.iter().any(|table: &NodeTable| table.path == entries[*index].path);
        // Those of nodes come last, when it is known whether they were joined.
        for &index in bundle
            .iter()
            .filter(|index| !is_nodes(index))
            .chain(bundle.iter().filter(|index| is_nodes(index)))
        {
            let Entry { path, size } = &entries[index];
            let Some(file) = self.wanted(path, *size, company) else { continue };
            let as_nodes = node_tables.iter().find(|table| table.path == *path).map(|table| {
                match table.was_joined.get() {
                    true => "a table of nodes, which was joined to its edges",
                    false => NODE_DATA,
                }
            });
            let reason = as_nodes.or(reason_to_pass_over(path)).or(datasets::reason_to_pass_over(path));
            if let Some(reason) = reason.filter(|_| file.company != Company::Alone) {
                file.pass_over(reason, sink);
                continue;
            }
            let node_tables = if is_nodes(&index) { &[] } else { &node_tables[..] };
            let file = File { node_tables, is_only_other: bundle.len() == node_tables.len() + 1, ..file };
            self.attempt(&file, sink, &mut |sink| self.file(&file, folder.open(index)?, sink))?;
        }
        Ok(())
    }

    /// The file as a table of nodes, if it is one. Anything else is left at its first rows.
    fn node_table(
        &self,
        folder: &mut dyn Folder,
        index: usize,
        path: &str,
        size: u64,
        company: Company,
    ) -> Option<NodeTable> {
        let opened = folder.open(index).ok()?;
        let options = options_for(&opened, &ReadOptions::default());
        let mut reading = Reading::new(path, &options, company);
        reading.wants_only_nodes = true;
        _ = format::read(self.unpacked(opened, size).ok()?.0, &mut reading);
        reading.node_table
    }

    /// The bytes under any layers of compression, and how many layers there are so far.
    fn unpacked<'a>(&'a self, opened: Opened<'a>, size: u64) -> Result<(Text<'a>, usize)> {
        let source: Box<dyn Read> = match opened {
            Opened::File(file) => Box::new(file),
            Opened::Stream(stream) => stream,
            Opened::Sheet { text, .. } => Box::new(text.as_bytes()),
        };
        let mut bytes = Text::new(source, size)?;
        for layers in self.layers..=MAX_LAYERS {
            match Packing::of(bytes.rest()) {
                Some(packing @ (Packing::Gzip | Packing::Bzip2)) => {
                    bytes = self.allowance.decompress(packing, bytes)?
                }
                _ => return Ok((bytes, layers)),
            }
        }
        Err(Error::in_file(format!("archives are nested more than {MAX_LAYERS} deep, which is the limit")))
    }

    fn file(&self, file: &File, mut opened: Opened, sink: Sink) -> Result<()> {
        if let Opened::File(seekable) = &mut opened {
            let mut magic = [0; 4];
            let length = seekable.read(&mut magic)?;
            seekable.rewind()?;
            if Packing::of(&magic[..length]) == Some(Packing::Zip) {
                return self.zip(file, seekable, sink);
            }
        }
        let (options, sheet) = (options_for(&opened, &file.options), matches!(opened, Opened::Sheet { .. }));
        let (mut bytes, layers) = self.unpacked(opened, file.size)?;
        let walk = Self { layers, ..*self };
        match Packing::of(bytes.rest()) {
            Some(Packing::Zip) => walk.zip(file, &mut Cursor::new(hold(&mut bytes)?), sink),
            Some(_) => walk.archive(file, sink, &mut |inner, sink| {
                tar::stretches(&mut bytes, &mut |stretch| inner.folder(stretch, sink))
            }),
            None if let Some(read) = arrays::reader_for(bytes.rest(), file.path) => {
                self.variables(file, read(&mut bytes, self.allowance)?, sink)
            }
            None => {
                let mut reading = Reading { options: &options, ..file.reading() };
                let result = format::read(bytes, &mut reading);
                if sheet {
                    reading.report.format_label += " (xlsx)";
                    reading.report.separator = reading
                        .report
                        .separator
                        .take()
                        .filter(|_| options.separator == file.options.separator);
                }
                file.deliver(reading, result, sink)
            }
        }
    }

    fn zip(&self, file: &File, bytes: &mut dyn ReadSeek, sink: Sink) -> Result<()> {
        let mut zip = Zip::new(bytes, self.allowance)?;
        let holds = |name| zip.paths().any(|path| path == name);
        if holds("xl/workbook.xml") {
            let mut sheets = workbook::sheets(zip, self.allowance)?;
            let entries = sheets.entries();
            let all: Vec<usize> = (0..entries.len()).collect();
            self.archive(file, sink, &mut |inner, sink| {
                if all.is_empty() { Ok(()) } else { inner.bundle(&mut sheets, &entries, &all, sink) }
            })
        } else if holds("[Content_Types].xml") || holds("content.xml") {
            file.refuse("an office document that cannot be read; save the table as xlsx or CSV", sink)
        } else if arrays::is_npz(&zip, file.path) {
            self.variables(file, arrays::read_npz(&mut zip)?, sink)
        } else {
            self.archive(file, sink, &mut |inner, sink| inner.folder(&mut zip, sink))
        }
    }

    /// Passes on what `read` finds inside the file. An only graph takes that file's name.
    fn archive(
        &self,
        file: &File,
        sink: Sink,
        read: &mut dyn FnMut(&Walk, Sink) -> Result<()>,
    ) -> Result<()> {
        let (own_name, own_folder) = (stem_and_extension(file.path).0, folders(file.path).next());
        let within = format!("{}/", file.whole_path);
        let (mut first, mut graphs, mut failures) = (None, 0, 0);
        let result =
            read(&Walk { within: &within, layers: self.layers + 1, ..*self }, &mut |outcome| match outcome {
                Outcome::Graph(mut graph) => {
                    graphs += 1;
                    if graph.group.as_deref().is_none_or(|group| group.eq_ignore_ascii_case(own_name)) {
                        graph.group = own_folder.map(String::from);
                    }
                    if graphs == 1 {
                        first = Some(graph);
                    } else if graphs <= MAX_GRAPHS {
                        first.take().into_iter().chain([graph]).for_each(|graph| sink(Outcome::Graph(graph)));
                    }
                }
                other => {
                    failures += usize::from(matches!(other, Outcome::Failed { .. }));
                    sink(other);
                }
            });
        match first {
            Some(graph) if self.skipped.get() => sink(Outcome::Graph(graph)),
            Some(only) => sink(Outcome::Graph(ReadGraph {
                name: own_name.into(),
                group: own_folder.map(String::from),
                ..only
            })),
            None => {}
        }
        result?;
        if graphs > MAX_GRAPHS {
            Err(Error::in_file(format!("only the first {MAX_GRAPHS} graphs were read, which is the limit")))
        } else if graphs + failures == 0 && !self.skipped.get() {
            file.refuse("an archive or workbook with no graph in it", sink)
        } else {
            Ok(())
        }
    }

    /// The arrays of a NumPy or MATLAB file. Where there are several, each is a file within it.
    fn variables(&self, file: &File, variables: Vec<Variable>, sink: Sink) -> Result<()> {
        let graphs = if variables.len() == 1 { vec![true] } else { arrays::graphs_among(&variables) };
        let asides: Vec<&Variable> =
            variables.iter().zip(&graphs).filter(|(_, is_graph)| !**is_graph).map(|found| found.0).collect();
        let read = |file: &File, variable: &Variable, is_named: bool, sink: Sink| {
            let mut reading = file.reading();
            // One that was asked for by name is no aside to itself.
            let asides =
                if asides.iter().any(|aside| std::ptr::eq(*aside, variable)) { &[] } else { &asides[..] };
            let result = arrays::read(variable, is_named, asides, &mut reading);
            file.deliver(reading, result, sink)
        };
        if let [only] = &variables[..] {
            return read(file, only, false, sink);
        }
        let within = format!("{}/", file.whole_path);
        if !graphs.contains(&true) && !self.skipped.get() {
            file.refuse("a file of arrays, none of which is a matrix or a list of edges", sink)?;
        }
        let (inner, several) =
            (Walk { within: &within, ..*self }, graphs.iter().filter(|&&is_graph| is_graph).count() > 1);
        // The graphs come first, and then it is known which of the others they used.
        let mut ordered: Vec<(&Variable, bool)> = variables.iter().zip(graphs).collect();
        ordered.order_by_key(|(_, is_graph)| !is_graph);
        for (variable, is_graph) in ordered {
            let Some(member) = inner.wanted(&variable.name, 0, Company::BesideOthers) else { continue };
            let member = File { path: file.path, ..member };
            if is_graph || member.company == Company::Alone {
                inner.attempt(&member, sink, &mut |sink| {
                    read(&member, variable, several || !is_graph, sink)
                })?;
            } else if !variable.was_used.get() {
                member.pass_over(&variable.described(), sink);
            }
        }
        Ok(())
    }

    fn dataset(
        &self,
        dataset: &Dataset,
        folder: &mut dyn Folder,
        entries: &[Entry],
        bundle: &[usize],
        main: usize,
        sink: Sink,
    ) -> Result<()> {
        let Some(file) = self.wanted(&entries[main].path, entries[main].size, Company::BesideOthers) else {
            return Ok(());
        };
        let name = (dataset.name)(file.path) + ".txt";
        self.attempt(&file, sink, &mut |sink| {
            let mut reading = Reading { path: &name, ..file.reading() };
            let result = dataset.read(&mut reading, &mut |part, visit| {
                let Some(&index) = bundle.iter().find(|&&index| datasets::is(&entries[index].path, part))
                else {
                    return Ok(());
                };
                visit(&entries[index].path, self.unpacked(folder.open(index)?, entries[index].size)?.0)
            });
            file.deliver(reading, result, sink)
        })
    }
}

/// A sheet is written out as CSV in UTF-8, whatever the options say of text files.
fn options_for(opened: &Opened, options: &ReadOptions) -> ReadOptions {
    match opened {
        Opened::Sheet { is_split, .. } => {
            let separator = if *is_split { Some("comma".into()) } else { options.separator.clone() };
            ReadOptions { separator, encoding: None, ..options.clone() }
        }
        _ => options.clone(),
    }
}
