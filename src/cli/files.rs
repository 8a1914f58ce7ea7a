//! From the paths on the command line to the reader's inputs.

use netsimile::read::{Input, ReadSeek};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

pub struct Found {
    pub location: PathBuf,
    /// From the folder that was named, or the bare file name.
    pub path: String,
    /// The folder of a file that was named itself.
    pub folder: Option<String>,
    size: u64,
    /// A pipe can be read only once, and archives need to seek.
    piped: Option<Vec<u8>>,
}

impl Found {
    pub fn input(&self) -> Input<'_> {
        let open = || -> std::io::Result<Box<dyn ReadSeek>> {
            Ok(match &self.piped {
                Some(bytes) => Box::new(Cursor::new(&bytes[..])),
                None => Box::new(std::fs::File::open(&self.location)?),
            })
        };
        Input { path: self.path.clone(), size: self.size, open: Box::new(open) }
    }
}

/// The file itself, standard input for `-`, or all files under a folder in natural order.
pub fn find(named: &Path) -> std::io::Result<Vec<Found>> {
    let last_name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    if named.is_dir() {
        let root = last_name(&named.canonicalize()?).unwrap_or_default();
        let order = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| {
            netsimile::graph::natural_order(
                &a.file_name().to_string_lossy(),
                &b.file_name().to_string_lossy(),
            )
        };
        let mut found = Vec::new();
        for entry in walkdir::WalkDir::new(named).follow_links(true).sort_by(order) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let below = entry.path().strip_prefix(named).unwrap_or(entry.path());
                let path = below
                    .iter()
                    .fold(root.clone(), |path, part| format!("{path}/{}", part.to_string_lossy()));
                found.push(Found {
                    path,
                    folder: None,
                    size: entry.metadata()?.len(),
                    location: entry.into_path(),
                    piped: None,
                });
            }
        }
        return Ok(found);
    }
    let (size, piped) = if named.is_file() {
        (named.metadata()?.len(), None)
    } else {
        let mut bytes = Vec::new();
        if named == "-" {
            std::io::stdin().read_to_end(&mut bytes)
        } else {
            std::fs::File::open(named)?.read_to_end(&mut bytes)
        }?;
        (bytes.len() as u64, Some(bytes))
    };
    let path = last_name(named).filter(|name| name != "-").unwrap_or("stdin".into());
    Ok(vec![Found { location: named.into(), path, folder: named.parent().and_then(last_name), size, piped }])
}
