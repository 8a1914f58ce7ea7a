//! Files that lie together and can be opened in any order: on a disk, in a zip, in a workbook, or in a stretch of a tar.

use super::bytes::{Allowance, Blocks};
use super::{Input, ReadSeek};
use crate::{Error, Result};
use std::io::Read;

pub struct Entry {
    /// Within its archive, if it is in one.
    pub path: String,
    pub size: u64,
}

pub enum Opened<'a> {
    File(Blocks<'a>),
    Stream(Box<dyn Read + 'a>),
    /// As CSV, or as it was pasted where all of it is in one column.
    Sheet {
        text: &'a str,
        is_split: bool,
    },
}

pub trait Folder {
    fn entries(&self) -> Vec<Entry>;
    fn open(&mut self, index: usize) -> Result<Opened<'_>>;
}

pub struct Files<'a, 'file> {
    pub inputs: &'a [Input<'file>],
    pub on_read: &'a dyn Fn(usize),
}

impl Folder for Files<'_, '_> {
    fn entries(&self) -> Vec<Entry> {
        self.inputs.iter().map(|input| Entry { path: input.path.clone(), size: input.size }).collect()
    }

    fn open(&mut self, index: usize) -> Result<Opened<'_>> {
        Ok(Opened::File(Blocks::open(&self.inputs[index], self.on_read)?))
    }
}

pub struct Zip<'a> {
    archive: zip::ZipArchive<&'a mut dyn ReadSeek>,
    /// Each file's place among the members, which include folders, with its path and size.
    files: Vec<(usize, String, u64)>,
    allowance: &'a Allowance,
}

fn damaged(error: zip::result::ZipError) -> Error {
    Error::in_file(format!("the zip file is damaged, cut off or protected ({error})"))
}

impl<'a> Zip<'a> {
    pub fn new(file: &'a mut dyn ReadSeek, allowance: &'a Allowance) -> Result<Self> {
        let (mut archive, mut files) = (zip::ZipArchive::new(file).map_err(damaged)?, Vec::new());
        for index in 0..archive.len() {
            let listed = archive
                .name_for_index(index)
                .and_then(|name| name.ok())
                .map(String::from)
                .unwrap_or_default();
            match archive.by_index_raw(index) {
                Ok(member) if !member.is_file() => {}
                Ok(member) => files.push((
                    index,
                    String::from_utf8(member.name_raw().into()).unwrap_or(listed),
                    member.size(),
                )),
                // The error is reported for this member alone, when its turn comes.
                Err(_) => files.push((index, listed, 0)),
            }
        }
        Ok(Self { archive, files, allowance })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.1.as_str())
    }

    pub fn member(&mut self, index: usize) -> Result<Box<dyn Read + '_>> {
        Ok(self.allowance.watch("zip", self.archive.by_index(self.files[index].0).map_err(damaged)?))
    }

    pub fn into_file(self) -> &'a mut dyn ReadSeek {
        self.archive.into_inner()
    }
}

impl Folder for Zip<'_> {
    fn entries(&self) -> Vec<Entry> {
        self.files
            .iter()
            .map(|(_, path, size)| Entry { path: path.replace('\\', "/").replace("//", "/"), size: *size })
            .collect()
    }

    fn open(&mut self, index: usize) -> Result<Opened<'_>> {
        self.member(index).map(Opened::Stream)
    }
}
