//! What a path says: a graph's name, its folder, and whether the file is data at all.

const PACKING_SUFFIXES: &str = "gz gzip bz2 tar tgz tbz tbz2 zip";
const NOT_DATA_SUFFIXES: &str = "md rst pdf doc docx rtf tex bib html htm css js ts py pyc ipynb r rmd m c h cpp java jl sh bat \
    yml yaml toml ini cfg log png jpg jpeg gif svg eps ps";
const NODE_DATA_SUFFIXES: &str = "nodes node_labels node_attrs graph_idx graph_labels link_labels labels types feat egofeat \
    featnames circles clu vec per nam xyz coord content";
const DOCUMENTS: &str =
    "readme license licence copying copyright citation changelog notice authors manifest makefile";
const NODE_TABLE_WORDS: &str = "nodes node nodelist vertices labels label attributes attrs features metadata meta names \
    communities cmty coords coordinates target";

/// Whether `word` is in a list written with spaces between.
pub fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry.eq_ignore_ascii_case(word))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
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
    let first_word = name.split(['.', '_', '-', ' ']).next().unwrap_or_default();
    let extension = stem_and_extension(path).1;
    if name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || listed("thumbs.db desktop.ini", name)
        || folders(path).any(|folder| listed("__MACOSX .git .svn .ipynb_checkpoints", folder))
    {
        Some("a system file")
    } else if listed(DOCUMENTS, first_word)
        && (listed("txt md cff", extension) || first_word == name || listed("readme", first_word))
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

/// Whether the name is that of a table of nodes: `nodes.csv`, `department-labels.txt`.
pub fn suggests_node_table(path: &str) -> bool {
    let words = || stem_and_extension(path).0.split(|letter: char| !letter.is_ascii_alphabetic());
    let last = words().next_back().unwrap_or_default();
    let counts_nodes = stem_and_extension(path)
        .0
        .trim_end_matches(last)
        .trim_end_matches(['-', '_', ' '])
        .ends_with(|letter: char| letter.is_ascii_digit());
    listed(NODE_TABLE_WORDS, last)
        && !(counts_nodes && listed("nodes node vertices", last))
        && !words().any(|word| listed("edges links edgelist", word))
}
