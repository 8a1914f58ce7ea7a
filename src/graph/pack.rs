//! Graphs as bytes, for browser storage and for other workers. A pack holds any number of them.
//!
//! Version 1: the magic, the version byte, then for each graph a direction byte and seven arrays
//! (name slots, text ends, text, ends, weights, times, sides), each after its little-endian `u32`
//! length in items. An empty array of weights, times or sides means that the graph has none.

use super::names::{Names, TEXT_SLOT};
use super::{Directedness, Graph, Node};
use crate::{Error, Result};
use bytemuck::Pod;
use std::io::Write;

const MAGIC: &[u8] = b"NSPACK";
const VERSION: u8 = 1;
const DIRECTIONS: [Directedness; 3] =
    [Directedness::Unstated, Directedness::Undirected, Directedness::Directed];

const _: () = assert!(cfg!(target_endian = "little"), "packs are the arrays' own bytes");

pub fn write<'a>(graphs: impl IntoIterator<Item = &'a Graph>, out: &mut dyn Write) -> Result<()> {
    fn array<T: Pod>(items: &[T], out: &mut dyn Write) -> std::io::Result<()> {
        out.write_all(&(items.len() as u32).to_le_bytes())?;
        out.write_all(bytemuck::cast_slice(items))
    }
    out.write_all(MAGIC)?;
    out.write_all(&[VERSION])?;
    for graph in graphs {
        out.write_all(&[DIRECTIONS.iter().take_while(|&&other| other != graph.directedness).count() as u8])?;
        array(&graph.names.slots, out)?;
        array(&graph.names.text_ends, out)?;
        array(&graph.names.text, out)?;
        array(&graph.ends, out)?;
        array(graph.weights().unwrap_or_default(), out)?;
        array(graph.times().unwrap_or_default(), out)?;
        array::<u8>(bytemuck::cast_slice(graph.sides().unwrap_or_default()), out)?;
    }
    Ok(())
}

/// Reads a pack of `size` bytes, checking every invariant: it may come from a stranger's link.
pub fn read(input: impl std::io::Read, size: u64) -> Result<Vec<Graph>> {
    let mut input = input.take(size);
    let header = items::<u8>(&mut input, MAGIC.len() + 1)?;
    if !header.starts_with(MAGIC) {
        return Err(damaged());
    }
    if header[MAGIC.len()] != VERSION {
        return Err(Error::new("this graph was stored by a newer NetSimile; update to open it"));
    }
    let mut graphs = Vec::new();
    while input.limit() > 0 {
        let directedness = *DIRECTIONS.get(items::<u8>(&mut input, 1)?[0] as usize).ok_or_else(damaged)?;
        let graph = Graph {
            names: Names {
                slots: array(&mut input)?,
                text_ends: array(&mut input)?,
                text: array(&mut input)?,
            },
            ends: array::<[Node; 2]>(&mut input)?,
            weights: present(array(&mut input)?),
            times: present(array(&mut input)?),
            sides: present(array::<u8>(&mut input)?.into_iter().map(|side| side != 0).collect()),
            directedness,
        };
        graphs.push(is_sound(&graph).then_some(graph).ok_or_else(damaged)?);
    }
    Ok(graphs)
}

fn is_sound(graph: &Graph) -> bool {
    let Names { slots, text_ends, text } = &graph.names;
    let per_record = |column: Option<&[f64]>| column.is_none_or(|column| column.len() == graph.ends.len());
    !slots.is_empty()
        && slots.iter().all(|&slot| slot < TEXT_SLOT || ((slot - TEXT_SLOT) as usize) < text_ends.len())
        && text_ends.is_sorted()
        && text_ends.last().is_none_or(|&end| end as usize <= text.len())
        && graph.ends.as_flattened().iter().max().is_none_or(|&end| (end as usize) < slots.len())
        && per_record(graph.weights())
        && per_record(graph.times())
        && graph.weights().unwrap_or_default().iter().all(|weight| weight.is_finite())
        && graph.sides().is_none_or(|sides| sides.len() == slots.len())
}

fn array<T: Pod>(input: &mut std::io::Take<impl std::io::Read>) -> Result<Vec<T>> {
    let count = items::<u32>(input, 1)?[0];
    items(input, count as usize)
}

fn items<T: Pod>(input: &mut std::io::Take<impl std::io::Read>, count: usize) -> Result<Vec<T>> {
    if count as u64 * size_of::<T>() as u64 > input.limit() {
        return Err(damaged());
    }
    let mut items = bytemuck::zeroed_vec(count);
    std::io::Read::read_exact(input, bytemuck::cast_slice_mut(&mut items))?;
    Ok(items)
}

fn present<T>(column: Vec<T>) -> Option<Vec<T>> {
    (!column.is_empty()).then_some(column)
}

fn damaged() -> Error {
    Error::new("the stored graph is damaged; add its file again")
}
