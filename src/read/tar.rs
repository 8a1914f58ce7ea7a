//! A tar can only be read from start to end, so its files are held a stretch at a time, to be read together.

use super::bytes::{MAX_HELD, Text, hold};
use super::datasets;
use super::folder::{Entry, Folder, Opened};
use super::paths::folder_of;
use crate::{Error, Result};
use std::io::Read;
use std::rc::Rc;

/// A stretch ends with a folder once it has this many bytes, and anywhere at `LONG_STRETCH`.
const STRETCH: u64 = 16 << 20;
const LONG_STRETCH: u64 = 256 << 20;
/// A larger file is read as it goes by.
const LARGEST_HELD: u64 = 64 << 20;

#[derive(Default)]
struct Stretch {
    files: Vec<(String, Result<Rc<Vec<u8>>>)>,
    bytes: u64,
}

impl Folder for Stretch {
    fn entries(&self) -> Vec<Entry> {
        let size = |bytes: &Result<Rc<Vec<u8>>>| bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        self.files.iter().map(|(path, bytes)| Entry { path: path.clone(), size: size(bytes) }).collect()
    }

    fn open(&mut self, index: usize) -> Result<Opened<'_>> {
        Ok(Opened::Stream(Box::new(self.files[index].1.as_deref().map_err(Clone::clone)?.as_slice())))
    }
}

/// One file, which can be opened once.
struct Passing<'a>(String, u64, &'a mut dyn Read);

impl Folder for Passing<'_> {
    fn entries(&self) -> Vec<Entry> {
        vec![Entry { path: self.0.clone(), size: self.1 }]
    }

    fn open(&mut self, _: usize) -> Result<Opened<'_>> {
        Ok(Opened::Stream(Box::new(&mut *self.2)))
    }
}

/// What comes before any damage is still visited.
pub fn stretches(bytes: &mut Text, visit: &mut dyn FnMut(&mut dyn Folder) -> Result<()>) -> Result<()> {
    let mut stretch = Stretch::default();
    let result = gather(bytes, &mut stretch, visit);
    visit(&mut stretch).and(result)
}

fn gather(
    bytes: &mut Text,
    stretch: &mut Stretch,
    visit: &mut dyn FnMut(&mut dyn Folder) -> Result<()>,
) -> Result<()> {
    let damaged = |error| Error::in_file(format!("the tar file is damaged or cut off ({error})"));
    let path_of = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_start_matches("./").replace("//", "/");
    for member in tar::Archive::new(&mut *bytes).entries().map_err(damaged)? {
        let member = member.map_err(damaged)?;
        let (path, size, kind) = (path_of(&member.path_bytes()), member.size(), member.header().entry_type());
        if let Some(target) = member.link_name_bytes().filter(|_| kind.is_hard_link() || kind.is_symlink()) {
            let beside = if kind.is_symlink() { folder_of(&path) } else { "" };
            let target = format!("{beside}{}", path_of(&target));
            let held = stretch.files.iter().rfind(|file| file.0 == target).map(|file| file.1.clone());
            let missing = || {
                Err(Error::in_file(format!(
                    "this is a link to {target}, which cannot be followed here; unpack the archive first"
                )))
            };
            stretch.files.push((path, held.unwrap_or_else(missing)));
        } else if kind.is_file() {
            let is_part = datasets::is_part(&path);
            let is_elsewhere =
                stretch.files.last().is_some_and(|last| folder_of(&last.0) != folder_of(&path));
            let most = if is_elsewhere {
                STRETCH
            } else if is_part {
                MAX_HELD
            } else {
                LONG_STRETCH
            };
            if stretch.bytes.saturating_add(size) > most && stretch.bytes > STRETCH {
                visit(&mut std::mem::take(stretch))?;
            }
            let mut contents = Whole(member.take(size));
            if size > LARGEST_HELD && !is_part {
                visit(&mut Passing(path, size, &mut contents))?;
            } else {
                stretch.files.push((path, Ok(hold(&mut contents)?.into())));
                stretch.bytes += size;
            }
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
                Err(std::io::Error::other(Error::in_file("the tar file is cut off")))
            }
            count => Ok(count),
        }
    }
}
