//! Walks through a file's layers and members, and names the graphs that come out.

use super::bytes::{Allowance, Blocks, Packing, Text};
use super::paths::{folders, reason_to_pass_over, stem_and_extension};
use super::reading::Reading;
use super::{Input, MAX_GRAPHS, Outcome, ReadGraph, ReadOptions, ReadSeek, format, tu, workbook};
use crate::{Error, Result};
use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

const MAX_LAYERS: usize = 6;
/// A zip inside another archive, and the files of a packed TUDataset, are held in memory.
const MAX_HELD: u64 = 1 << 30;

pub fn read_bundle(
    bundle: &[&Input],
    options: &ReadOptions,
    on_read: &dyn Fn(usize),
    sink: &mut dyn FnMut(Outcome),
) {
    let allowance = Allowance::for_size(bundle.iter().map(|input| input.size).sum());
    let walk = Walk { options, allowance: &allowance, layers: 0, in_archive: false };
    match bundle {
        [input] => walk.member(&input.path, sink, &mut |sink| walk.file(input, on_read, sink)),
        _ => walk.dataset(bundle, on_read, sink),
    }
}

type Sink<'a> = &'a mut dyn FnMut(Outcome);
/// Is given the path, size and bytes of each member of an archive.
type Visit<'a> = &'a mut dyn FnMut(&str, u64, &mut dyn Read) -> Result<()>;

#[derive(Clone, Copy)]
struct Walk<'a> {
    options: &'a ReadOptions,
    allowance: &'a Allowance,
    layers: usize,
    in_archive: bool,
}

impl Walk<'_> {
    fn beside_others(&self, path: &str) -> bool {
        self.in_archive || path.contains('/')
    }

    /// Runs `read` unless the name says not to, and reports its error.
    fn member(&self, path: &str, sink: Sink, read: &mut dyn FnMut(Sink) -> Result<()>) {
        let companion =
            tu::is_companion(path).then_some("labels or attributes of a TUDataset, not its edges");
        if let Some(reason) = reason_to_pass_over(path).or(companion).filter(|_| self.beside_others(path)) {
            sink(Outcome::PassedOver { name: path.into(), reason: reason.into() });
        } else if let Err(error) = read(sink) {
            sink(Outcome::Failed { name: path.into(), error });
        }
    }

    fn file(&self, input: &Input, on_read: &dyn Fn(usize), sink: Sink) -> Result<()> {
        let mut file = Blocks::open(input, on_read)?;
        let mut magic = [0; 4];
        let length = file.read(&mut magic)?;
        file.rewind()?;
        if Packing::of(&magic[..length]) == Some(Packing::Zip) {
            return self.zip(&input.path, &mut file, sink);
        }
        self.stream(&input.path, Text::new(Box::new(file), input.size)?, sink)
    }

    fn stream(&self, path: &str, mut bytes: Text, sink: Sink) -> Result<()> {
        if self.layers > MAX_LAYERS {
            return Err(Error::new(format!(
                "archives are nested more than {MAX_LAYERS} deep, which is the limit"
            )));
        }
        match Packing::of(bytes.rest()) {
            None => {
                let mut reading = Reading::new(path, self.options, self.beside_others(path));
                let result = format::read(bytes, &mut reading);
                deliver(reading, result, sink)
            }
            Some(Packing::Zip) => self.zip(path, &mut Cursor::new(hold(&mut bytes)?), sink),
            Some(Packing::Tar) => self.archive(path, sink, &mut |visit| tar_members(&mut bytes, visit)),
            Some(packing) => {
                let inner = Self { layers: self.layers + 1, ..*self };
                inner.stream(path, self.allowance.decompress(packing, bytes)?, sink)
            }
        }
    }

    fn zip(&self, path: &str, file: &mut dyn ReadSeek, sink: Sink) -> Result<()> {
        let damaged = |error| Error::new(format!("the zip file is damaged, cut off or protected ({error})"));
        let mut zip = zip::ZipArchive::new(file).map_err(damaged)?;
        let holds = |name| zip.index_for_name(name).is_some();
        let (is_workbook, is_office) =
            (holds("xl/workbook.xml"), holds("[Content_Types].xml") || holds("content.xml"));
        let mut members = |visit: Visit| {
            for index in 0..zip.len() {
                let member = zip.by_index(index).map_err(damaged)?;
                if member.is_file() {
                    let name = String::from_utf8(member.name_raw().into());
                    let name = name.or_else(|_| member.name().map(String::from)).map_err(damaged)?;
                    visit(&name, member.size(), &mut self.allowance.watch("zip", member))?;
                }
            }
            Ok(())
        };
        if is_workbook {
            // The workbook reader unpacks without a limit, so the parts are measured first.
            members(&mut |_, _, bytes| Ok(std::io::copy(bytes, &mut std::io::sink()).map(drop)?))?;
            let file = zip.into_inner();
            return self.collection(path, sink, &mut |sink| {
                workbook::read(file, self.options, self.allowance, &mut |reading, result| {
                    let name = reading.path.trim_end_matches(workbook::SHEET_SUFFIX).to_string();
                    deliver(reading, result, sink)
                        .unwrap_or_else(|error| sink(Outcome::Failed { name, error }));
                })
            });
        }
        if is_office {
            let mut reading = Reading::new(path, self.options, self.beside_others(path));
            let error =
                reading.not_a_graph("an office document that cannot be read; save the table as xlsx or CSV");
            return deliver(reading, Err(error), sink);
        }
        self.archive(path, sink, &mut members)
    }

    fn archive(&self, path: &str, sink: Sink, members: &mut dyn FnMut(Visit) -> Result<()>) -> Result<()> {
        let inner = Self { layers: self.layers + 1, in_archive: true, ..*self };
        self.collection(path, sink, &mut |sink| {
            let (mut held, mut held_bytes) = (Vec::new(), 0);
            members(&mut |name, size, bytes| {
                let name = name.replace("//", "/");
                if tu::is_needed(&name) && reason_to_pass_over(&name).is_none() {
                    let bytes = hold(&mut bytes.take((MAX_HELD + 1).saturating_sub(held_bytes)))?;
                    held_bytes += bytes.len() as u64;
                    held.push((name, bytes));
                    return check_held(held_bytes);
                }
                let mut failure = None;
                inner.member(&name, sink, &mut |sink| {
                    let result = Text::new(Box::new(&mut *bytes), size)
                        .and_then(|bytes| inner.stream(&name, bytes, sink));
                    failure = self.allowance.spend(0).err();
                    if failure.is_some() { Ok(()) } else { result }
                });
                failure.map_or(Ok(()), Err)
            })?;
            let paths: Vec<String> = held.iter().map(|(path, _)| path.clone()).collect();
            let inputs: Vec<Input> =
                held.iter().map(|(path, bytes)| Input::from_bytes(path, bytes)).collect();
            for bundle in tu::bundles(&paths) {
                match bundle.iter().map(|&index| &inputs[index]).collect::<Vec<_>>()[..] {
                    [input] => inner.member(&input.path, sink, &mut |sink| inner.file(input, &|_| {}, sink)),
                    ref bundle => inner.dataset(bundle, &|_| {}, sink),
                }
            }
            Ok(())
        })
    }

    /// Passes on what `read` finds inside the file at `path`. An only graph takes that file's name.
    fn collection(&self, path: &str, sink: Sink, read: &mut dyn FnMut(Sink) -> Result<()>) -> Result<()> {
        let (own_name, own_folder) = (stem_and_extension(path).0, folders(path).next());
        let (mut first, mut graphs, mut failures) = (None, 0, 0);
        let result = read(&mut |outcome| match outcome {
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
            Outcome::PassedOver { name, reason } => {
                sink(Outcome::PassedOver { name: format!("{path}/{name}"), reason })
            }
            Outcome::Failed { name, error } => {
                failures += 1;
                sink(Outcome::Failed { name: format!("{path}/{name}"), error });
            }
        });
        if let Some(only) = first {
            sink(Outcome::Graph(ReadGraph {
                name: own_name.into(),
                group: own_folder.map(String::from),
                ..only
            }));
        }
        result?;
        if graphs > MAX_GRAPHS {
            return Err(Error::new(format!(
                "only the first {MAX_GRAPHS} graphs were read, which is the limit"
            )));
        }
        if graphs + failures == 0 {
            let mut reading = Reading::new(path, self.options, self.beside_others(path));
            let error = reading.not_a_graph("an archive or workbook with no graph in it");
            return deliver(reading, Err(error), sink);
        }
        Ok(())
    }

    fn dataset(&self, bundle: &[&Input], on_read: &dyn Fn(usize), sink: Sink) {
        let path = tu::dataset_path(&bundle[0].path);
        let mut reading = Reading::new(&path, self.options, true);
        let result = tu::read(bundle, on_read, &mut reading);
        deliver(reading, result, sink)
            .unwrap_or_else(|error| sink(Outcome::Failed { name: path.clone(), error }));
    }
}

fn tar_members(bytes: &mut Text, visit: Visit) -> Result<()> {
    let damaged = |error| Error::new(format!("the tar file is damaged or cut off ({error})"));
    for member in tar::Archive::new(&mut *bytes).entries().map_err(damaged)? {
        let member = member.map_err(damaged)?;
        if member.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&member.path_bytes()).into_owned();
            let size = member.size();
            visit(name.trim_start_matches("./"), size, &mut Whole(member.take(size)))?;
        }
    }
    // A gzip's checksum comes after the archive's end.
    Ok(std::io::copy(bytes, &mut std::io::sink()).map(drop)?)
}

/// A member of a tar file, which would otherwise just end early where the file is cut off.
struct Whole<R>(std::io::Take<R>);

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        match self.0.read(out)? {
            0 if self.0.limit() > 0 && !out.is_empty() => {
                Err(std::io::Error::other(Error::new("the tar file is cut off")))
            }
            count => Ok(count),
        }
    }
}

fn hold(bytes: &mut dyn Read) -> Result<Vec<u8>> {
    let mut held = Vec::new();
    bytes.take(MAX_HELD + 1).read_to_end(&mut held)?;
    check_held(held.len() as u64).map(|()| held)
}

fn check_held(bytes: u64) -> Result<()> {
    if bytes > MAX_HELD {
        return Err(Error::new("a packed dataset or a nested zip may be 1 GB at most; unpack it first"));
    }
    Ok(())
}

/// Hands over the graphs of one text, or says why it has none.
fn deliver(reading: Reading, result: Result<()>, sink: Sink) -> Result<()> {
    let Reading { path, report, parts, foreign, beside_others, .. } = reading;
    if let (Some(reason), true) = (foreign, beside_others) {
        sink(Outcome::PassedOver {
            name: path.trim_end_matches(workbook::SHEET_SUFFIX).into(),
            reason: reason.into(),
        });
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
        let group = part.group.or_else(|| folders(path).next().map(String::from));
        sink(Outcome::Graph(ReadGraph { name, group, graph: part.graph, report: report.clone() }));
    }
    Ok(())
}
