//! Names and groups that stay apart when graphs from many places come together.

use super::paths::{file_name, folder_of, folders, stem_and_extension};
use foldhash::{HashMap, HashSet};

/// What is left of each path without the first and the last parts that all of them share.
pub fn tell_apart(paths: &[String]) -> Vec<String> {
    let mut parts: Vec<Vec<&str>> =
        paths.iter().map(|path| path.split('/').filter(|part| !part.is_empty()).collect()).collect();
    for _end in ["last", "first"] {
        while !parts.is_empty() && parts.iter().all(|path| !path.is_empty() && path.last() == parts[0].last())
        {
            parts.iter_mut().for_each(|path| _ = path.pop());
        }
        parts.iter_mut().for_each(|path| path.reverse());
    }
    parts.iter().map(|path| path.join("/")).collect()
}

/// Settles the names and the groups of graphs that come together. `files` has the path that each is from.
pub fn keep_apart(names: &mut Vec<String>, groups: &mut Vec<Option<String>>, files: &[String]) {
    *names = distinct_names(names, files);
    let shared =
        groups.first().and_then(Option::as_ref).filter(|_| groups.iter().all(|group| *group == groups[0]));
    if let Some(above) = shared.and_then(|group| groups_above(group, files)) {
        *groups = above.into_iter().map(Some).collect();
    }
}

/// The names of graphs from these files. Equal ones get what tells their files apart, as in `patients/sub1`, or else a number.
fn distinct_names(names: &[String], files: &[String]) -> Vec<String> {
    let (mut distinct, mut bearers) = (names.to_vec(), HashMap::<&str, Vec<usize>>::default());
    names.iter().zip(0..files.len()).for_each(|(name, graph)| bearers.entry(name).or_default().push(graph));
    for graphs in bearers.values().filter(|graphs| graphs.len() > 1) {
        let paths: Vec<String> = graphs.iter().map(|&graph| files[graph].clone()).collect();
        for ((&graph, path), apart) in graphs.iter().zip(&paths).zip(tell_apart(&paths)) {
            let name = &names[graph];
            distinct[graph] = match name.strip_prefix(stem_and_extension(path).0) {
                _ if apart.is_empty() => continue,
                // The files' names differ too, in their extensions.
                Some(part) if file_name(&apart) == file_name(path) => apart + part,
                _ => format!("{apart}/{name}"),
            };
        }
    }
    let (mut taken, mut counts) = (distinct.iter().cloned().collect::<HashSet<_>>(), HashMap::default());
    for name in &mut distinct {
        let count = counts.entry(name.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            while !taken.insert(format!("{name} ({count})")) {
                *count += 1;
            }
            *name = format!("{name} ({count})");
        }
    }
    distinct
}

/// Where `group` is that of all these files, as with `controls/graphs` and `patients/graphs`, the groups that their other folders give.
fn groups_above(group: &str, files: &[String]) -> Option<Vec<String>> {
    let groups = tell_apart(&files.iter().map(|file| folder_of(file).into()).collect::<Vec<_>>());
    let is_folder = files.iter().all(|file| folders(file).next() == Some(group));
    (is_folder && groups.iter().all(|group| !group.is_empty()))
        .then(|| groups.iter().map(|path| file_name(path).into()).collect())
}
