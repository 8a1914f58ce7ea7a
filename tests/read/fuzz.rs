//! Mutates small files of every format. `FUZZ_ROUNDS` and `FUZZ_SEED` make a longer or another run, and
//! `FUZZ_ONLY` keeps to the files whose names hold that text.

use crate::tests::read::archives::{bzip2, gzip, tar, zip};
use crate::tests::read::{outcomes, workbook, writers};
use netsimile::read::{Outcome, ReadOptions, formats};

const SAMPLES: [&str; 10] = [
    "Title\n\n\"\";\"a\";\"b\";Total\na;1,5;NA;2\nb;x;0;1\n",
    "% bip weighted\n% 2 2 2\n1 1 2.5 2024-01-02T03:04:05Z\n2 1 0 01/02/24\n",
    "id,Source,Target,Type,date\n0,\"a \"\"b\"\"\",c,Directed,1 Jan 2020\n1,c,d,Undirected,\n",
    "a b {'weight': 1}\n(0, 1) c {}\n",
    "*Network n\n*Vertices 3 1\n1 \"a b\"\n*Arcslist :1 \"r\"\n1 2 3\n*Edges\n2: 1 2 0.5 c Red\n*Matrix\n1 0\n",
    "dl nr=2 nc=2 nm=2 format=fullmatrix\nrow labels embedded\ncol labels:\nx,y\ndata: a 1 0 b 0 1\n",
    "strict digraph g { edge [dir=none]; a:p -> {b; subgraph s {c}} -> <h> [weight=1e-3] /* x */ \"a\"+\"b\" }",
    "[{\"data\":{\"id\":\"a\"}},{\"data\":{\"source\":\"a\",\"target\":[1,2]}},[1,2,{\"w\":1}],{\"nodes\":[{\"id\":1}],\"adjacency\":[[{\"id\":1}]]}]",
    "<gexf><graph><node id='a' label='&amp;'/><edge source='a' target='b' type='directed'><spell start='2020-01-01'/><attvalue for='weight' value='2' start='1'/></edge></graph></gexf>",
    "<graphml><key id='w' for='edge' attr.name='weight'><default>2</default></key><graph><node id='a'><graph/></node><edge source='a' target='a'><data key='w'>0</data></edge></graph></graphml>",
];

fn seeds() -> Vec<(String, Vec<u8>)> {
    let mut seeds = writers::all(5, &[(1, 2), (1, 3), (2, 3), (3, 5)]);
    seeds.extend(SAMPLES.map(|text| ("sample", text.to_string())));
    seeds.push(("sheet", workbook::EDGES.into()));
    let mut seeds: Vec<(String, Vec<u8>)> =
        seeds.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    let members = [
        ("d/edges.csv", "from,to\n1,2\n"),
        ("d/nodes.csv", "id,name\n1,a\n2,b\n3,c\n"),
        ("D_A.txt", "1, 2\n"),
        ("D_graph_indicator.txt", "1\n1\n"),
    ];
    let packed = [
        ("a.tar", tar(&members)),
        ("a.tar.gz", gzip(&tar(&members))),
        ("a.tar.bz2", bzip2(&tar(&members))),
        ("a.zip", zip(&members)),
    ];
    seeds.extend(
        packed
            .into_iter()
            .chain([("a.gz", gzip(b"1 2\n2 3\n")), ("a.bz2", bzip2(b"1 2\n2 3\n"))])
            .map(|(name, bytes)| (name.into(), bytes)),
    );
    for folder in ["tests/inputs", "tests/read/fixtures"] {
        let mut files: Vec<_> =
            std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        files.sort();
        seeds.extend(
            files.iter().map(|path| {
                (path.file_name().unwrap().to_string_lossy().into(), std::fs::read(path).unwrap())
            }),
        );
    }
    let only = std::env::var("FUZZ_ONLY").unwrap_or_default();
    seeds.retain(|(name, bytes)| bytes.len() < 8000 && name.contains(&only));
    seeds
}

/// A tar's headers have checksums, which would turn nearly every mutation away at the door.
fn mend_checksums(bytes: &mut [u8]) {
    for header in bytes.as_chunks_mut::<512>().0.iter_mut().filter(|block| block[257..262] == *b"ustar") {
        header[148..156].fill(b' ');
        let sum: u32 = header.iter().map(|&byte| u32::from(byte)).sum();
        header[148..155].copy_from_slice(format!("{sum:06o}\0").as_bytes());
    }
}

/// Whether the file gives an outcome, and so does every other reading that it offers.
fn is_handled(name: &str, bytes: &[u8], options: &ReadOptions) -> bool {
    let found = outcomes(name, bytes, options);
    let [Outcome::Graph(read)] = &found[..] else { return !found.is_empty() };
    let offers = read.report.notices.iter().filter_map(|notice| notice.alternative.as_ref());
    // Another encoding can make any text of these bytes.
    offers.filter(|offer| offer.options.encoding.is_none()).all(|offer| {
        outcomes(name, bytes, &options.with(&offer.options))
            .iter()
            .any(|outcome| matches!(outcome, Outcome::Graph(_)))
    })
}

#[test]
fn mutated_files_never_panic_and_offer_only_what_works() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse::<u64>().unwrap());
    let mut state = setting("FUZZ_SEED", 1);
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    let (seeds, formats, mut failed) = (seeds(), formats(), Vec::new());
    for _ in 0..setting("FUZZ_ROUNDS", 8000) {
        let (name, mut bytes) = seeds[below(seeds.len())].clone();
        let is_binary = bytes.contains(&0);
        for _ in 0..=below(4) {
            let (at, donor) = (below(bytes.len() + 1), &seeds[below(seeds.len())].1);
            let (end, from) = (bytes.len().min(at + below(8)), below(donor.len()));
            match below(if is_binary { 32 } else { 8 }) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, below(256) as u8),
                2 | 3 => bytes.insert(at, b"\n\r\t ,;\"'#0-9[]{}\\:"[below(18)]),
                4 => _ = bytes.drain(at..end),
                5 => _ = bytes.splice(at..end, *b"18446744073709551615".first_chunk::<19>().unwrap()),
                6 | 7 => _ = bytes.splice(at..end, donor[from..].iter().take(below(20)).copied()),
                // These keep everything in its place.
                8..12 => bytes[at..end].fill([0, 0xFF, 0x7F, b'9'][below(4)]),
                _ => bytes
                    .get_mut(at)
                    .into_iter()
                    .for_each(|byte| *byte = [below(256), below(20)][below(2)] as u8),
            }
        }
        if name == "sheet" {
            bytes = workbook::workbook(&[("Sheet", &bytes)]);
            // Half of the time, the zip around it too.
            let at = below(2 * bytes.len());
            bytes.get_mut(at).into_iter().for_each(|byte| *byte = below(256) as u8);
        } else if name.ends_with(".tar") {
            mend_checksums(&mut bytes);
        }
        let options = ReadOptions {
            format: (below(5) == 0).then(|| formats[below(formats.len())].id.into()),
            header: (below(8) == 0).then(|| below(2) == 0),
            row_labels: (below(12) == 0).then(|| below(2) == 0),
            skip_rows: (below(12) == 0).then(|| below(3) as u32),
            two_mode: (below(8) == 0).then(|| below(2) == 0),
            source: (below(20) == 0).then(|| (1 + below(3)).to_string()),
            split: (below(12) == 0).then(|| "1".into()),
            ..ReadOptions::default()
        };
        if !std::panic::catch_unwind(|| is_handled(&name, &bytes, &options)).unwrap_or(false) {
            failed.push(format!("{name} {} {}", options.flags(), bytes.escape_ascii()));
        }
    }
    failed.sort_by_key(String::len);
    assert!(failed.is_empty(), "{} failed: {:#?}", failed.len(), &failed[..failed.len().min(8)]);
}
