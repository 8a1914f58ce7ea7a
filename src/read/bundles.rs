//! Which files must be read together, as far as their paths tell.

use super::datasets;
use super::paths::{Role, folder_of, is_table, reason_to_pass_over, role, subject};
use foldhash::HashMap;

/// A folder of `edges.csv` and more files than this is not all about one graph.
pub const FEW_FILES: usize = 20;

/// Which of these paths must be read together: the files of one dataset, or tables of edges with
/// those of their nodes. Every other file is a bundle of its own. Bundles are in the order of their first files.
pub fn bundles(paths: &[String]) -> Vec<Vec<usize>> {
    bundles_in(paths, false)
}

/// With `is_folder`, paths that have no folder are in one too.
pub(super) fn bundles_in(paths: &[String], is_folder: bool) -> Vec<Vec<usize>> {
    let mut bundle_of: Vec<usize> = (0..paths.len()).collect();
    let mut join = |files: &[usize]| files.iter().for_each(|&file| bundle_of[file] = files[0]);
    let mut is_left: Vec<bool> = paths.iter().map(|path| reason_to_pass_over(path).is_none()).collect();
    let grouped = |files: &mut dyn Iterator<Item = usize>, key: &dyn Fn(&str) -> Option<String>| {
        let mut groups: HashMap<String, Vec<usize>> = HashMap::default();
        files
            .filter_map(|file| Some((key(&paths[file])?, file)))
            .for_each(|(key, file)| groups.entry(key).or_default().push(file));
        groups.into_values().filter(|files| files.len() > 1).collect::<Vec<_>>()
    };

    for files in grouped(&mut (0..paths.len()).filter(|&file| is_left[file]), &datasets::key) {
        if datasets::of(&files.iter().map(|&file| paths[file].as_str()).collect::<Vec<_>>()).is_some() {
            // Whatever else bears its name is about it.
            let name = datasets::key(&paths[files[0]]).unwrap_or_default() + "_";
            let is_about = |file: &usize| {
                is_left[*file] && paths[*file].starts_with(&name) && datasets::key(&paths[*file]).is_none()
            };
            let mut files: Vec<usize> = (0..paths.len()).filter(is_about).chain(files).collect();
            files.sort_unstable();
            join(&files);
            files.iter().for_each(|&file| is_left[file] = false);
        }
    }
    let mut data_in: HashMap<&str, usize> = HashMap::default();
    (0..paths.len())
        .filter(|&file| is_left[file])
        .for_each(|file| *data_in.entry(folder_of(&paths[file])).or_default() += 1);
    let beside = |path: &str| is_table(path).then(|| folder_of(path).to_string());
    for files in grouped(&mut (0..paths.len()).filter(|&file| is_left[file]), &beside) {
        let has_bare = |wanted| {
            files.iter().any(|&file| role(&paths[file]) == Some(wanted) && subject(&paths[file]).is_empty())
        };
        let is_one_dataset = (files.len() == 2 && data_in[folder_of(&paths[files[0]])] == 2)
            || has_bare(Role::Nodes)
            || (files.len() <= FEW_FILES && has_bare(Role::Edges));
        if is_one_dataset && (is_folder || paths[files[0]].contains('/')) {
            join(&files);
            continue;
        }
        for files in grouped(&mut files.into_iter(), &|path| Some(subject(path))) {
            if files.iter().any(|&file| matches!(role(&paths[file]), Some(Role::Nodes | Role::NodeData))) {
                join(&files);
            }
        }
    }

    let mut bundles = vec![Vec::new(); paths.len()];
    bundle_of.into_iter().enumerate().for_each(|(file, first)| bundles[first].push(file));
    bundles.retain(|files| !files.is_empty());
    bundles
}
