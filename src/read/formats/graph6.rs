//! graph6, sparse6 and digraph6: one graph a line, six bits to a character.

use crate::graph::{Directedness, GraphBuilder, Node};
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::paths::listed;
use crate::read::reading::Reading;
use crate::{Error, Result};

pub const FORMAT: Format = Format { id: "graph6", label: "graph6 or sparse6", recognise, read };

const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];

struct Line<'a> {
    /// `:` for sparse6, `&` for digraph6.
    kind: Option<u8>,
    nodes: u64,
    data: &'a [u8],
}

impl<'a> Line<'a> {
    fn parse(line: &'a [u8]) -> Option<Self> {
        let mut line = HEADERS.iter().find_map(|header| line.strip_prefix(*header)).unwrap_or(line);
        let kind = if matches!(line, [b':' | b'&', ..]) { line.split_off_first().copied() } else { None };
        if !line.iter().fold(true, |valid, byte| valid & (63..=126).contains(byte)) {
            return None;
        }
        let (size, data) = match line {
            [126, 126, rest @ ..] => rest.split_at_checked(6)?,
            [126, rest @ ..] => rest.split_at_checked(3)?,
            _ => line.split_at_checked(1)?,
        };
        Some(Self { kind, nodes: size.iter().fold(0, |nodes, byte| nodes << 6 | u64::from(byte - 63)), data })
    }

    fn has_right_length(&self) -> bool {
        let bits = match self.kind {
            Some(b':') => return true,
            Some(_) => self.nodes.saturating_mul(self.nodes),
            None => self.nodes.saturating_mul(self.nodes.saturating_sub(1)) / 2,
        };
        bits.div_ceil(6) == self.data.len() as u64
    }
}

fn recognise(head: &Head) -> bool {
    let Some(first) = head.lines(b"").next() else { return false };
    let is_named = listed("g6 s6 d6 graph6 sparse6", head.extension);
    // A line that the head cuts short can only be judged by its characters.
    let fits = |line: &[u8]| {
        Line::parse(line).is_some_and(|parsed| parsed.has_right_length() || line.len() > 1 << 20)
    };
    HEADERS.iter().any(|header| first.starts_with(header))
        || (is_named && Line::parse(first).is_some())
        || (head.extension != "json" && head.lines(b"").take(4).all(fits))
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    while text.peek_past_space()?.is_some() && text.take_line()? {
        let bytes = text.taken().trim_ascii();
        if HEADERS.contains(&bytes) {
            continue;
        }
        let line =
            Line::parse(bytes).ok_or_else(|| Error::in_file("this line is neither graph6 nor sparse6"))?;
        if !line.has_right_length() {
            return Err(Error::in_file(format!(
                "this line has the wrong length for {} nodes; it may be cut off",
                line.nodes
            )));
        }
        if line.nodes == 0 {
            reading.note("a graph with no nodes was left out".into());
            continue;
        }
        let mut builder = GraphBuilder::new();
        builder.number_nodes(0, line.nodes)?;
        builder.declare(if line.kind == Some(b'&') {
            Directedness::Directed
        } else {
            Directedness::Undirected
        });
        if line.kind == Some(b':') { sparse(&line, &mut builder) } else { dense(&line, &mut builder) }?;
        reading.add(None, None, builder.finish()?)?;
    }
    Ok(())
}

/// The upper triangle column by column, or for a digraph the whole matrix row by row.
fn dense(line: &Line, builder: &mut GraphBuilder) -> Result<()> {
    let directed = line.kind.is_some();
    let (mut outer, mut outer_start) = (0u64, 0u64);
    for (at, &byte) in line.data.iter().enumerate().filter(|(_, byte)| **byte != 63) {
        for bit in (0..6).filter(|bit| (byte - 63) & (32 >> bit) != 0).map(|bit| at as u64 * 6 + bit) {
            while let length = if directed { line.nodes } else { outer }
                && bit >= outer_start + length
            {
                (outer, outer_start) = (outer + 1, outer_start + length);
            }
            let inner = (bit - outer_start) as Node;
            match outer < line.nodes {
                true if directed => builder.edge(outer as Node, inner),
                true => builder.edge(inner, outer as Node),
                false => {}
            }
        }
        builder.check_limits()?;
    }
    Ok(())
}

/// Pairs of a bit, which steps to the next node, and a number, which is a neighbor or a node to jump to.
fn sparse(line: &Line, builder: &mut GraphBuilder) -> Result<()> {
    let width = u64::BITS - (line.nodes - 1).leading_zeros();
    let (mut bits, mut held, mut node) = (0u64, 0, 0);
    for &byte in line.data {
        (bits, held) = (bits << 6 | u64::from(byte - 63), held + 6);
        while held > width {
            held -= width + 1;
            let other = bits >> held & ((1 << width) - 1);
            node += bits >> (held + width) & 1;
            if other > node {
                node = other;
            } else if node < line.nodes {
                builder.edge(other as Node, node as Node);
            }
        }
        builder.check_limits()?;
    }
    Ok(())
}
