//! What the name of a column or an attribute says about it.

use crate::read::paths::listed;

/// Words that tell the two ends apart, surest first.
const END_WORDS: &str = "source/target from/to src/dst src/dest src/tgt src/trg src/target source/destination source/dest \
    source/sink origin/destination origin/dest sender/receiver sender/recipient ego/alter quelle/ziel von/nach \
    origen/destino origem/destino source/cible citing/cited follower/followee follower/followed caller/callee \
    parent/child regulator/target tf/target bait/prey pre/post exporter/importer reporter/partner \
    plant/pollinator plant/visitor plant/herbivore plant/animal host/parasite host/parasitoid init/term tail/head start/end row/col row/column u/v i/j";
const NUMBERED_WORDS: &str = "1/2 a/b 0/1 one/two";
const NODE_WORDS: &str = "node nodes vertex id ids name gene protein interactor symbol user person actor author character \
    word item member student country city station species team player account page paper region";
const OTHER_HEADER_WORDS: &str = "friend friends neighbor neighbour partner contact label group event movie film product \
    organization company manager employee predator prey winner loser subject object head tail source target from to";
const WEIGHT_WORDS: &str = "value values val score strength w wt count counts freq frequency n tie correlation corr cor r rho \
    similarity confidence intensity amount flow volume";
const WEIGHT_NAMES: &str = "weight weights gewicht poids peso";
const TIME_NAMES: &str = "time timestamp date datetime unixtime datum zeit fecha";
const TIME_WORDS: &str = "t ts year day month week when start created";
const CODE_WORDS: &str =
    "id key index idx type kind label code class group category layer p pval pvalue q fdr padj";

/// The words of a name, in lower case: `FromNodeId` and `from_node id` give the same three.
pub fn words(name: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for letter in name.chars().take(80) {
        if letter.is_alphanumeric() {
            let continues = previous.is_alphanumeric()
                && previous.is_numeric() == letter.is_numeric()
                && !(previous.is_lowercase() && letter.is_uppercase());
            match words.last_mut() {
                Some(word) if continues => word.push(letter.to_ascii_lowercase()),
                _ => words.push(letter.to_ascii_lowercase().into()),
            }
        }
        previous = letter;
    }
    words
}

fn any_listed(list: &str, words: &[String]) -> bool {
    words.iter().any(|word| listed(list, word))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sureness {
    /// Nodes are never called so: `source` and `target`.
    Sure,
    /// `node1` and `node2`, `u` and `v`.
    Likely,
    /// `A` and `B`, `V1` and `V2`.
    Possible,
}

/// Two columns whose names say that they are the ends of edges.
#[derive(Clone, Copy)]
pub struct NamedEnds {
    pub columns: [usize; 2],
    pub sureness: Sureness,
    /// Among equally sure pairs, lower is more usual.
    pub rank: usize,
}

pub fn ends(header: &[&str]) -> Vec<NamedEnds> {
    let header = &header[..header.len().min(64)];
    if !header.iter().any(|name| name.contains(char::is_alphabetic)) {
        return Vec::new();
    }
    let spell = |name: &&str| match name.to_ascii_lowercase().as_str() {
        "fromnodeid" | "sourceid" | "fromid" | "fromnode" | "sourcenode" => vec!["source".to_string()],
        "tonodeid" | "targetid" | "toid" | "tonode" | "targetnode" => vec!["target".to_string()],
        _ => words(name),
    };
    let names: Vec<Vec<String>> = header.iter().map(spell).collect();
    let firsts =
        || END_WORDS.split(' ').chain(NUMBERED_WORDS.split(' ')).filter_map(|pair| pair.split('/').next());
    let sources = (0..names.len())
        .filter(|&column| firsts().any(|first| names[column].iter().any(|word| word == first)));
    let named = |columns @ [source, target]: [usize; 2]| {
        let (at, stem) = sole_difference(&names[source], &names[target])?;
        let pair = format!("{}/{}", names[source][at], names[target][at]);
        let about_nodes = any_listed(NODE_WORDS, &stem);
        let about_values = [TIME_NAMES, TIME_WORDS, WEIGHT_NAMES, "valid score type lat lon lng"]
            .iter()
            .any(|list| any_listed(list, &stem));
        // Bare start and end are as often times or positions.
        let is_span =
            pair == "start/end" && !about_nodes && source > 1 && !header[source].starts_with(['_', ':']);
        let third = |other: &&Vec<String>| {
            sole_difference(&names[source], other).is_some_and(|(place, _)| place == at)
        };
        let (sureness, rank) = match END_WORDS.split(' ').position(|entry| entry == pair) {
            _ if about_values => return None,
            Some(_) if is_span => (Sureness::Possible, 0),
            Some(rank) if pair.len() > 3 => {
                (Sureness::Sure, rank + if stem.is_empty() || about_nodes { 0 } else { 50 })
            }
            Some(rank) => (Sureness::Likely, rank),
            None if !listed(NUMBERED_WORDS, &pair) => return None,
            // A third of their kind makes them a series, and a bare letter is like any other word.
            None if names
                .iter()
                .filter(third)
                .filter(|other| !stem.is_empty() || other[0].len() == 1)
                .count()
                > 1 =>
            {
                return None;
            }
            None => (if about_nodes { Sureness::Likely } else { Sureness::Possible }, 0),
        };
        Some(NamedEnds { columns, sureness, rank })
    };
    sources
        .flat_map(|source| (0..names.len()).map(move |target| [source, target]))
        .filter_map(named)
        .collect()
}

/// The longest run of columns that have one name with different numbers: `friend1`, `friend2`.
pub fn series_in(names: &[&str]) -> Option<std::ops::Range<usize>> {
    let stem = |at: usize| {
        let stem = names[at].trim_end_matches(|letter: char| letter.is_ascii_digit());
        Some(stem).filter(|stem| !stem.is_empty() && stem.len() < names[at].len())
    };
    let columns: Vec<usize> = (0..names.len()).collect();
    let runs = columns.chunk_by(|&a, &b| stem(a).is_some() && stem(a) == stem(b)).filter(|run| run.len() > 1);
    runs.rev().max_by_key(|run| run.len()).map(|run| run[0]..run[0] + run.len())
}

/// How surely the name is that of a node's name to show; 0 is surest.
pub fn label_rank(name: &str) -> Option<u8> {
    match &words(name)[..] {
        [word] if word == "name" => Some(0),
        [word] if word == "label" => Some(1),
        [first, word]
            if listed("name label", word)
                && (listed(NODE_WORDS, first) || listed("full display screen", first)) =>
        {
            Some(2)
        }
        [word] if word == "title" => Some(3),
        _ => None,
    }
}

/// Where two names differ in just one word: its place, and the other words.
fn sole_difference(first: &[String], second: &[String]) -> Option<(usize, Vec<String>)> {
    let mut places = (0..first.len()).filter(|&at| first.len() == second.len() && first[at] != second[at]);
    let at = places.next().filter(|_| places.next().is_none())?;
    Some((at, [&first[..at], &first[at + 1..]].concat()))
}

/// The least sure rank of a weight, that of `retweet_count`.
pub const ENDS_LIKE_A_WEIGHT: u8 = 4;

/// How surely the name is that of a weight; 0 is surest.
pub fn weight_rank(name: &str) -> Option<u8> {
    match &words(name)[..] {
        [word] if listed(WEIGHT_NAMES, word) => Some(0),
        [first, second] if first == "combined" && second == "score" => Some(1),
        words if any_listed(WEIGHT_NAMES, words) => Some(2),
        [word] if listed(WEIGHT_WORDS, word) => Some(3),
        words @ [.., last]
            if last.len() > 2 && listed(WEIGHT_WORDS, last) && !any_listed(CODE_WORDS, words) =>
        {
            Some(ENDS_LIKE_A_WEIGHT)
        }
        _ => None,
    }
}

/// How surely the name is that of a time; 0 is surest.
pub fn time_rank(name: &str) -> Option<u8> {
    match &words(name)[..] {
        [word] if listed(TIME_NAMES, word) => Some(0),
        words if any_listed(TIME_NAMES, words) && !any_listed("travel end", words) => Some(1),
        [word] if listed(TIME_WORDS, word) => Some(2),
        [first, _] if first == "created" => Some(2),
        _ => None,
    }
}

/// The name of a column of calendar dates, as against clock times or steps.
pub fn is_date(name: &str) -> bool {
    any_listed("date datetime datum fecha", &words(name))
}

/// The name of a column whose numbers are no amounts.
pub fn is_code(name: &str) -> bool {
    any_listed(CODE_WORDS, &words(name))
}

/// The name of a column that says which of several networks a row belongs to.
pub fn is_network_key(name: &str) -> bool {
    const KEYS: &str = "network graph web site plot subject participant patient sample session condition";
    matches!(&words(name)[..], [key, rest @ ..] if listed(KEYS, key) && rest.iter().all(|word| listed("id name", word)))
}

/// A word that people put at the top of a column of nodes.
pub fn is_heading(name: &str) -> bool {
    let words = words(name);
    let known = |word: &String| listed(NODE_WORDS, word) || listed(OTHER_HEADER_WORDS, word);
    !words.is_empty() && words.iter().all(known)
}

/// The heading of a column that numbers or names the rows.
pub fn is_row_key(name: &str) -> bool {
    const KEYS: &str =
        "id index idx row no nr n x key unnamed0 edge link node name label vertex nodeid edgeid linkid";
    let words = words(name);
    listed(KEYS, &words.concat()) || words.last().is_some_and(|last| last == "id")
}

/// The label of a row or column of sums.
pub fn is_total(name: &[u8]) -> bool {
    const TOTALS: [&str; 9] =
        ["total", "totals", "sum", "grandtotal", "rowtotal", "columntotal", "all", "summe", "gesamt"];
    let letters = || {
        name.iter()
            .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
            .map(u8::to_ascii_lowercase)
    };
    name.len() < 16 && TOTALS.iter().any(|total| letters().eq(total.bytes()))
}
