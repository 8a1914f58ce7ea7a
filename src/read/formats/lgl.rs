//! LGL: `# name` starts a node, and each line after it is a neighbor, with a weight or without.

use super::tokens;
use crate::Result;
use crate::graph::Directedness;
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::read::values::number::plain;

pub const FORMAT: Format = Format { id: "lgl", label: "LGL", recognise, read };

/// An edge list may have one-word comments too, but they do not name its nodes.
fn recognise(head: &Head) -> bool {
    let (mut nodes, mut neighbors) = (Vec::new(), Vec::new());
    for line in head.lines(b"").take(500) {
        let mut cells = tokens(line);
        match [cells.next(), cells.next(), cells.next()] {
            [Some(b"#"), Some(name), None] => nodes.push(name),
            [Some(name), weight, None]
                if !nodes.is_empty() && weight.is_none_or(|cell| plain(cell).is_some()) =>
            {
                neighbors.push(name);
            }
            _ => return false,
        }
    }
    let named = nodes.iter().filter(|name| neighbors.contains(name)).count();
    !nodes.is_empty() && (head.extension == "lgl" || (nodes.len() > 1 && named > 0))
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let (mut records, mut source) = (Records::new(reading.options), Vec::new());
    records.builder.declare(Directedness::Undirected);
    while text.take_line()? {
        let mut cells = tokens(text.taken());
        match (cells.next(), cells.next()) {
            (None, _) | (Some(b"#"), None) => {}
            (Some(b"#"), Some(name)) => {
                super::set(&mut source, name);
                records.builder.node(name);
                records.builder.check_limits()?;
            }
            (Some(target), weight) => {
                weight.into_iter().for_each(|weight| records.attribute(b"weight", weight));
                records.add_named(&source, target, text)?;
            }
        }
    }
    records.finish(None, reading)
}
