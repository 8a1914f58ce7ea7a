//! Mutates small files of every format. `FUZZ_ROUNDS` and `FUZZ_SEED` make a longer or another run.

use crate::{outcomes, workbook, writers};
use netsimile::read::{ReadOptions, formats};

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

#[test]
fn mutated_files_never_panic() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse::<u64>().unwrap());
    let mut state = setting("FUZZ_SEED", 1);
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    let mut seeds = writers::all(5, &[(1, 2), (1, 3), (2, 3), (3, 5)]);
    seeds.extend(SAMPLES.map(|text| ("sample", text.to_string())));
    seeds.push(("xlsx", workbook::EDGES.into()));
    let (formats, mut panicked) = (formats(), Vec::new());
    for _ in 0..setting("FUZZ_ROUNDS", 5000) {
        let (name, text) = &seeds[below(seeds.len())];
        let mut bytes = text.clone().into_bytes();
        for _ in 0..=below(4) {
            let (at, donor) = (below(bytes.len() + 1), seeds[below(seeds.len())].1.as_bytes());
            let (end, from) = (bytes.len().min(at + below(8)), below(donor.len()));
            match below(8) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, below(256) as u8),
                2 | 3 => bytes.insert(at, b"\n\r\t ,;\"'#0-9[]{}\\:"[below(18)]),
                4 => _ = bytes.drain(at..end),
                5 => _ = bytes.splice(at..end, *b"18446744073709551615".first_chunk::<19>().unwrap()),
                _ => _ = bytes.splice(at..end, donor[from..].iter().take(below(20)).copied()),
            }
        }
        if *name == "xlsx" {
            bytes = workbook::workbook(&[("Sheet", &bytes)]);
            // Half of the time, the zip around it too.
            let at = below(2 * bytes.len());
            bytes.get_mut(at).into_iter().for_each(|byte| *byte = below(256) as u8);
        }
        let options = ReadOptions {
            format: (below(5) == 0).then(|| formats[below(formats.len())].id.into()),
            header: (below(8) == 0).then(|| below(2) == 0),
            two_mode: (below(8) == 0).then(|| below(2) == 0),
            split: (below(12) == 0).then(|| "1".into()),
            ..ReadOptions::default()
        };
        if !std::panic::catch_unwind(|| !outcomes(name, &bytes, &options).is_empty()).unwrap_or(false) {
            panicked.push(format!("{name} {} {}", options.flags(), bytes.escape_ascii()));
        }
    }
    panicked.sort_by_key(String::len);
    assert!(panicked.is_empty(), "{:#?}", &panicked[..panicked.len().min(8)]);
}
