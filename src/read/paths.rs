//! What a path says: a graph's name, its folder, and whether the file is data at all.

use super::values::vocabulary::words;

const PACKING_SUFFIXES: &str = "gz gzip bz2 tar tgz tbz tbz2 zip";
const NOT_DATA_SUFFIXES: &str = "md rst pdf doc docx rtf tex bib html htm css js ts py pyc ipynb r rmd m c h cpp java jl sh bat \
    yml yaml toml ini cfg log png jpg jpeg gif svg eps ps";
const NODE_DATA_SUFFIXES: &str = "node_labels node_attrs graph_idx graph_labels link_labels labels types feat egofeat \
    featnames circles clu vec per nam xyz coord content";
const DOCUMENTS: &str =
    "license licence copying copyright citation changelog notice authors manifest makefile";
const TABLE_SUFFIXES: &str = "csv tsv tab txt dat edges edgelist nodes sheet";
const EDGE_WORDS: &str = "edges edge links edgelist arcs ties relations relationships";
const NODE_WORDS: &str = "nodes node nodelist vertices vertex";
const NODE_DATA_WORDS: &str = "labels label attributes attrs features feat metadata meta names nodename communities cmty \
    coord coords coordinates target";

/// Whether `word` is in a list written with spaces between.
pub fn listed(list: &str, word: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_gap = |at: usize| list.get(at).is_none_or(|&byte| byte == b' ');
    let is_at = |at: usize| {
        is_gap(at.wrapping_sub(1))
            && is_gap(at + word.len())
            && list.get(at..at + word.len()).is_some_and(|entry| entry.eq_ignore_ascii_case(word))
    };
    let starts =
        |first: &u8| memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), list);
    !word.contains(&b' ') && word.first().is_some_and(|first| starts(first).any(is_at))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// All but the file's name, with the last slash.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

pub fn without_packing(mut path: &str) -> &str {
    while let Some((rest, _)) = path.rsplit_once('.').filter(|(_, suffix)| listed("gz bz2", suffix)) {
        path = rest;
    }
    path
}

/// The folders of a path, innermost first.
pub fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit(['/', '\\']).skip(1).filter(|folder| !matches!(*folder, "" | "." | ".."))
}

/// The name without folder and compression suffixes, as its stem and its extension.
pub fn stem_and_extension(path: &str) -> (&str, &str) {
    let mut name = file_name(path);
    while let Some((stem, suffix)) = name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()) {
        if !listed(PACKING_SUFFIXES, suffix) {
            // KONECT calls its files out.NAME, and the digits of p0.25 are no extension.
            let is_extension = suffix.len() <= 9
                && suffix.starts_with(|first: char| first.is_ascii_alphabetic())
                && suffix.chars().all(|letter| letter.is_ascii_alphanumeric())
                && (stem != "out" || listed("txt csv tsv json gml net dot xlsx graphml gexf", suffix));
            return if is_extension { (stem, suffix) } else { (name, "") };
        }
        name = stem;
    }
    (name, "")
}

/// Why a file that lies beside others need not be opened.
pub fn reason_to_pass_over(path: &str) -> Option<&'static str> {
    let name = file_name(path);
    let (stem, extension) = stem_and_extension(path);
    let words = words(stem).concat();
    // `citation_network.txt` is data, and `LICENSE-MIT` is not.
    let is_document = listed(DOCUMENTS, stem)
        || ["readme", "license", "licence"].iter().any(|word| words.starts_with(word) && words.len() < 16);
    if name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || listed("thumbs.db desktop.ini", name)
        || folders(path).any(|folder| listed("__MACOSX .git .svn .ipynb_checkpoints", folder))
    {
        Some("a system file")
    } else if words == "readme"
        || (is_document && (extension.is_empty() || listed("txt md cff sheet", extension)))
    {
        Some("a README, a licence or the like")
    } else if listed(NOT_DATA_SUFFIXES, extension) {
        Some("a document, a picture or a program, not a graph")
    } else if listed(NODE_DATA_SUFFIXES, extension)
        || ["ent.", "meta.", "rel."]
            .iter()
            .any(|start| name.starts_with(start) && !listed("csv tsv txt", extension))
    {
        Some("data about a graph's nodes, not its edges")
    } else {
        None
    }
}

/// Whether the name is that of a text table.
pub fn is_table(path: &str) -> bool {
    listed(TABLE_SUFFIXES, stem_and_extension(path).1)
        && !listed("zip tar tgz", without_packing(path).rsplit('.').next().unwrap_or_default())
}

/// What a file's name says that it holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Edges,
    Nodes,
    /// `labels`, `coords`: probably about nodes.
    NodeData,
}

/// The words of a file's name, with an extension like `.nodes` as the last.
fn words_of(path: &str) -> Vec<String> {
    let (stem, extension) = stem_and_extension(path);
    let mut words = words(stem);
    words.extend(listed("edges edgelist nodes", extension).then(|| extension.to_ascii_lowercase()));
    words.pop_if(|last| last == "list" || last == "table");
    words
}

pub fn role(path: &str) -> Option<Role> {
    match &words_of(path)[..] {
        words if words.iter().any(|word| listed(EDGE_WORDS, word)) => Some(Role::Edges),
        // `ring_100_nodes` counts them.
        [_, .., count, last]
            if listed(NODE_WORDS, last) && count.len() != 4 && count.starts_with(char::is_numeric) =>
        {
            Some(Role::NodeData)
        }
        [word, ..] | [.., word] if listed(NODE_WORDS, word) => Some(Role::Nodes),
        [.., last] if listed(NODE_DATA_WORDS, last) => Some(Role::NodeData),
        _ => None,
    }
}

/// What a file is about: its name without the words for its role.
pub fn subject(path: &str) -> String {
    let is_role =
        |word: &String| [EDGE_WORDS, NODE_WORDS, NODE_DATA_WORDS].iter().any(|list| listed(list, word));
    words_of(path).into_iter().filter(|word| !is_role(word)).collect::<Vec<_>>().join(" ")
}
