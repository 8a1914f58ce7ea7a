//! METIS: the sizes, then line `i` lists the neighbors of node `i`. A blank line is a node too.

use super::tokens;
use crate::graph::{Directedness, Node};
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::paths::listed;
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::read::values::number::{node_position, whole};
use crate::{Error, Result};

pub const FORMAT: Format = Format { id: "metis", label: "METIS", recognise, read };

const SAMPLE_LINES: usize = 200;

struct Header {
    nodes: u64,
    edges: u64,
    /// How many numbers on each line are about the node itself.
    own_numbers: usize,
    /// The first of them is its size, and the others are its weights.
    has_sizes: bool,
    weighted: bool,
}

impl Header {
    fn parse(line: &[u8]) -> Option<Self> {
        let numbers: Vec<u64> = tokens(line).take(5).map(whole).collect::<Option<_>>()?;
        let (&[nodes, edges], rest) = numbers.split_first_chunk()?;
        let (code, node_weights) = (*rest.first().unwrap_or(&0), *rest.get(1).unwrap_or(&1));
        let own_numbers = (code / 100 + code / 10 % 10 * node_weights.min(1000)) as usize;
        (rest.len() <= 2 && [0, 1, 10, 11, 100, 101, 110, 111].contains(&code)).then_some(Self {
            nodes,
            edges,
            own_numbers,
            has_sizes: code >= 100,
            weighted: code % 10 == 1,
        })
    }

    fn neighbors<'a>(&self, line: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        tokens(line).skip(self.own_numbers).step_by(1 + usize::from(self.weighted))
    }
}

/// Nothing marks the format, but its lines must agree: each edge is listed at both of its ends.
fn recognise(head: &Head) -> bool {
    let lines = head.bytes.trim_ascii_start().split_inclusive(|&byte| byte == b'\n');
    let mut lines = lines.filter(|line| line.ends_with(b"\n") && !line.trim_ascii_start().starts_with(b"%"));
    let Some(header) = lines.next().and_then(Header::parse).filter(|header| header.nodes > 0) else {
        return false;
    };
    let mut rows: Vec<Vec<u64>> = Vec::new();
    for (node, line) in (1..).zip(lines.by_ref().take(SAMPLE_LINES)) {
        let fits = |number: &u64| (1..=header.nodes).contains(number) && node <= header.nodes;
        let Some(row) =
            header.neighbors(line).map(|cell| whole(cell).filter(fits)).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let mut earlier = row.iter().filter(|&&other| other < node).take(20);
        if earlier.any(|&other| !rows[other as usize - 1].contains(&node)) {
            return false;
        }
        rows.push(row);
    }
    let listed_ends = rows.iter().map(Vec::len).sum::<usize>() as u64;
    let ragged = rows
        .iter()
        .any(|row| !row.is_empty() && rows.iter().any(|other| !other.is_empty() && other.len() != row.len()));
    let is_named = listed("graph metis mgraph chaco", head.extension);
    if head.is_whole && lines.next().is_none() {
        let adds_up = listed_ends == header.edges.saturating_mul(2) && rows.len() as u64 >= header.nodes;
        let says_more = ragged || rows.iter().any(|row| row.len() > 3);
        return (adds_up && (is_named || says_more)) || (is_named && ragged);
    }
    let has_row = |&other: &u64| rows.get(other as usize - 1);
    let agree = (1..)
        .zip(&rows)
        .all(|(node, row)| row.iter().take(20).filter_map(has_row).all(|other| other.contains(&node)));
    agree && (is_named || (ragged && listed_ends > 3 * rows.len() as u64 / 2))
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    while text.peek_past_space()? == Some(b'%') && text.take_line()? {}
    text.take_line()?;
    let header = Header::parse(text.taken())
        .ok_or_else(|| Error::in_file("the first line must give the numbers of nodes and edges"))?;
    let mut records = Records::new(reading.options);
    records.builder.number_nodes(1, header.nodes)?;
    records.builder.declare(Directedness::Undirected);
    let weights = header.own_numbers - usize::from(header.has_sizes);
    let weight = |number: usize| if weights == 1 { "weight".into() } else { format!("weight_{number}") };
    let names: Vec<String> =
        header.has_sizes.then(|| "size".into()).into_iter().chain((1..=weights).map(weight)).collect();
    let (nodes, mut node) = (header.nodes as usize, 0);
    while text.take_line()? {
        let line = text.taken().trim_ascii();
        if line.starts_with(b"%") || (node == nodes && line.is_empty()) {
            continue;
        } else if node == nodes {
            return Err(Error::in_file(format!(
                "the header promises {nodes} nodes, but there are more lines than that"
            )));
        }
        let mut cells = tokens(line);
        for (name, value) in names.iter().zip(cells.by_ref()) {
            records.builder.attributes.set(node as Node, name.as_bytes(), None, value);
        }
        while let Some(neighbor) = cells.next() {
            if header.weighted {
                records
                    .weight(cells.next().ok_or_else(|| Error::in_file("a neighbor has no weight after it"))?);
            }
            records.add(node as Node, node_position(neighbor, nodes)?, text)?;
        }
        node += 1;
    }
    let ends = records.builder.ends();
    let found = (ends.len() + ends.iter().filter(|[a, b]| a == b).count()) as u64 / 2;
    if found != header.edges && ends.len() as u64 / 2 != header.edges && ends.len() as u64 != header.edges {
        let promised = header.edges;
        reading.warn(format!(
            "the header promises {promised} edges, but the file has {found}; it may be cut off or edited"
        ));
    }
    reading.report.weight = Some("weight".into());
    records.finish(None, reading)
}
