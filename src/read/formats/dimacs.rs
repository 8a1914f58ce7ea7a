//! DIMACS: a `p` line with the sizes, then `e` lines for edges or `a` lines for arcs.

use super::tokens;
use crate::graph::Directedness;
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::reading::Reading;
use crate::read::records::{Records, Tally};
use crate::read::report::counted;
use crate::read::values::number::{node_position, whole};
use crate::{Error, Result};

pub const FORMAT: Format = Format { id: "dimacs", label: "DIMACS", recognise, read };

fn recognise(head: &Head) -> bool {
    let mut lines = head.lines(b"c").map(|line| tokens(line).take(5).collect::<Vec<_>>());
    let numbers = |cells: &[&[u8]]| cells.iter().all(|cell| whole(cell).is_some());
    match lines.next().as_deref() {
        Some([b"p", kind, sizes @ ..]) if sizes.len() == 2 => whole(kind).is_none() && numbers(sizes),
        // Without its p line.
        Some(_) => {
            let is_edge = |cells: Vec<&[u8]>| matches!(&cells[..], [b"e", ends @ ..] if ends.len() == 2 && numbers(ends));
            lines.skip(2).take(8).map_while(|cells| is_edge(cells).then_some(())).count() == 8
        }
        None => false,
    }
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let mut records = Records::new(reading.options);
    let (mut sizes, mut strange) = (None, Tally::default());
    while text.take_line()? {
        let line = text.taken();
        let mut cells = tokens(line);
        let (kind, source) = match cells.next() {
            None | Some([b'c', ..] | b"d" | b"x") => continue,
            Some(kind @ (b"n" | b"v")) => {
                let node = cells.next().and_then(|id| records.builder.find_node(id));
                let names: &[&[u8]] = if kind == b"n" { &[b"value"] } else { &[b"x", b"y", b"z"] };
                for (node, (name, value)) in
                    std::iter::repeat(node).map_while(|node| node).zip(names.iter().zip(cells))
                {
                    records.builder.attributes.set(node, name, None, value);
                }
                continue;
            }
            Some(b"p") if sizes.is_none() && records.builder.node_count() == 0 => {
                let mut numbers = cells.skip(1).map(whole);
                let (nodes, edges) = (numbers.next().flatten().zip(numbers.next().flatten()))
                    .ok_or_else(|| Error::in_file("the p line must give the numbers of nodes and edges"))?;
                records.builder.number_nodes(1, nodes)?;
                sizes = Some((nodes as usize, edges));
                continue;
            }
            Some(kind @ (b"e" | b"a")) => (kind, cells.next().unwrap_or_default()),
            // PACE files leave the letter out.
            Some(source) if sizes.is_some() && whole(source).is_some() => (&b"e"[..], source),
            Some(_) => {
                strange.add(line, text);
                continue;
            }
        };
        records.direction(if kind == b"a" { Directedness::Directed } else { Directedness::Undirected });
        let target = cells.next().unwrap_or_default();
        // A flow problem puts a lower bound first, and its cost last.
        if let Some(weight) = cells.take(2).last() {
            records.weight(weight);
        }
        match sizes {
            Some((nodes, _)) => {
                records.add(node_position(source, nodes)?, node_position(target, nodes)?, text)?
            }
            None => records.add_named(source, target, text)?,
        }
    }
    let rows = records.builder.ends().len();
    match sizes {
        None => _ = reading.warn("the p line is missing, so nodes without edges may be too".into()),
        Some((_, edges))
            if edges != rows as u64 && edges != rows as u64 * 2 && edges.saturating_mul(2) != rows as u64 =>
        {
            let rows = counted(rows, "row");
            reading.warn(format!(
                "the header promises {edges} edges, but the file has {rows}; it may be cut off or edited"
            ));
        }
        Some(_) => {}
    }
    if let Some(cases) = strange.describe("line", "of an unknown kind") {
        reading.warn(format!("{cases}: left out"));
    }
    reading.report.weight = Some("weight".into());
    records.finish(None, reading)
}
