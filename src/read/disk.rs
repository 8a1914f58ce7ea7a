//! From paths on a disk to the reader's inputs.

use crate::Error;
use crate::graph::natural_order;
use crate::read::{self, Input, ReadSeek};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

pub struct Found {
    pub location: PathBuf,
    /// From the folder that was named, or the bare file name.
    pub path: String,
    /// That folder, or the one that holds the file.
    root: PathBuf,
    was_named: bool,
    size: u64,
    /// A pipe can be read only once, and archives need to seek.
    piped: Option<Vec<u8>>,
}

impl Found {
    pub fn input(&self) -> Input<'_> {
        let open = || -> io::Result<Box<dyn ReadSeek>> {
            Ok(match &self.piped {
                Some(bytes) => Box::new(Cursor::new(&bytes[..])),
                None => Box::new(std::fs::File::open(&self.location)?),
            })
        };
        Input { path: self.path.clone(), size: self.size, open: Box::new(open) }
    }

    /// For a path of the reader's, one that also tells the named folders apart.
    pub fn in_full(&self, path: &str) -> String {
        let above = if self.was_named { Some(&*self.root) } else { self.root.parent() };
        format!("{}/{path}", above.unwrap_or(Path::new("")).to_string_lossy().replace('\\', "/"))
    }
}

pub struct Files {
    pub found: Vec<Found>,
    /// The group that each root stands for, if there are several.
    groups: BTreeMap<PathBuf, String>,
}

impl Files {
    /// What cannot be found is added to `errors`, and costs only itself.
    pub fn find(paths: &[PathBuf], except: &[PathBuf], errors: &mut Vec<Error>) -> Self {
        let mut found = Vec::new();
        for path in paths {
            let result = if path.is_dir() {
                add_folder(path, &mut found, errors)
            } else {
                named_file(path).map(|file| found.push(file))
            };
            result.unwrap_or_else(|error| errors.push(Error::from(error).about(path.display())));
        }
        for unwanted in except.iter().filter_map(|path| path.canonicalize().ok()) {
            found.retain(|file| file.location.canonicalize().ok().as_ref() != Some(&unwanted));
        }
        let mut by_name: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        let roots: std::collections::BTreeSet<&PathBuf> = found.iter().map(|file| &file.root).collect();
        for root in roots.iter().filter(|root| roots.len() > 1 && root.file_name().is_some()) {
            by_name.entry(last_name(root)).or_default().push(root.into());
        }
        let mut groups = BTreeMap::new();
        for (name, roots) in by_name {
            let apart = read::tell_apart(
                &roots.iter().map(|root| root.to_string_lossy().replace('\\', "/")).collect::<Vec<_>>(),
            );
            let group =
                |apart: String| if apart.is_empty() { name.clone() } else { format!("{apart}/{name}") };
            groups.extend(roots.into_iter().zip(apart.into_iter().map(group)));
        }
        Self { found, groups }
    }

    /// The files that must be read together, in the order of their first.
    pub fn bundles(&self) -> Vec<Vec<&Found>> {
        let mut by_root: BTreeMap<&Path, Vec<usize>> = BTreeMap::new();
        self.found
            .iter()
            .enumerate()
            .for_each(|(index, file)| by_root.entry(&file.root).or_default().push(index));
        let mut bundles: Vec<Vec<usize>> = Vec::new();
        for files in by_root.values() {
            let paths: Vec<String> = files.iter().map(|&file| self.found[file].path.clone()).collect();
            bundles.extend(
                read::bundles(&paths).iter().map(|bundle| bundle.iter().map(|&at| files[at]).collect()),
            );
        }
        bundles.sort_unstable();
        bundles.iter().map(|bundle| bundle.iter().map(|&file| &self.found[file]).collect()).collect()
    }

    /// Folders that were named are different groups, even where they have the same name.
    pub fn group(&self, file: &Found, as_read: Option<String>) -> Option<String> {
        let of_root = self
            .groups
            .get(&file.root)
            .filter(|_| as_read.as_ref().is_none_or(|group| *group == last_name(&file.root)));
        of_root.cloned().or(as_read)
    }
}

fn last_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// All files under a folder, in natural order.
fn add_folder(named: &Path, found: &mut Vec<Found>, errors: &mut Vec<Error>) -> io::Result<()> {
    let (root, before) = (named.canonicalize()?, found.len());
    let order = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| {
        natural_order(&last_name(a.path()), &last_name(b.path()))
    };
    for entry in walkdir::WalkDir::new(named).follow_links(true).sort_by(order) {
        match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
            Ok((facts, location)) if facts.is_file() => {
                let below = location.strip_prefix(named).unwrap_or(&location);
                let path = below
                    .iter()
                    .fold(last_name(&root), |path, part| format!("{path}/{}", part.to_string_lossy()));
                found.push(Found {
                    location,
                    path,
                    root: root.clone(),
                    was_named: false,
                    size: facts.len(),
                    piped: None,
                });
            }
            Ok(_) => {}
            Err(error) => {
                let cause = error
                    .io_error()
                    .map_or("this link leads back to a folder above it".into(), io::Error::to_string);
                errors.push(Error::in_file(cause).about(error.path().unwrap_or(named).display()));
            }
        }
    }
    if found.len() == before { Err(io::Error::other("the folder has no files")) } else { Ok(()) }
}

/// A file, or standard input for `-`.
fn named_file(named: &Path) -> io::Result<Found> {
    let (size, piped) = if named.is_file() {
        (named.metadata()?.len(), None)
    } else {
        let mut bytes = Vec::new();
        if named == "-" {
            io::stdin().read_to_end(&mut bytes)
        } else {
            std::fs::File::open(named)?.read_to_end(&mut bytes)
        }?;
        (bytes.len() as u64, Some(bytes))
    };
    let path = if named == "-" { "stdin".into() } else { last_name(named) };
    // A file named with no folder is in no group.
    let root = named
        .parent()
        .filter(|folder| folder.file_name().is_some())
        .map_or(Ok(PathBuf::new()), std::path::absolute)?;
    Ok(Found { location: named.into(), path, root, was_named: true, size, piped })
}
