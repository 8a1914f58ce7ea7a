//! Graphs as bytes, for browser storage and for other workers. A pack holds any number of them.
//!
//! The magic and the version byte, then for each graph a direction byte and seven arrays (name slots, text ends,
//! text, ends, weights, times, sides), each after its little-endian `u32` length in items. An empty array of weights,
//! times or sides means that the graph has none.
//!
//! From version 2, an array with a byte for the kind of each node attribute follows, and then five arrays for each:
//! its name, its different values as slots, text ends and text, and each node's place among those.

use super::column::{ABSENT, Column, ColumnKind};
use super::names::{Names, TEXT_SLOT};
use super::{Directedness, Graph, Node};
use crate::{Error, ErrorKind, Result};
use bytemuck::Pod;
use std::io::{Read, Take, Write};

const MAGIC: &[u8] = b"NSPACK";
const VERSION: u8 = 2;
const KINDS: [ColumnKind; 4] = [ColumnKind::Whole, ColumnKind::Real, ColumnKind::Flag, ColumnKind::Text];
const DIRECTIONS: [Directedness; 3] =
    [Directedness::Unstated, Directedness::Undirected, Directedness::Directed];

const _: () = assert!(cfg!(target_endian = "little"), "packs are the arrays' own bytes");

pub fn write<'a>(graphs: impl IntoIterator<Item = &'a Graph>, out: &mut dyn Write) -> Result<()> {
    out.write_all(MAGIC)?;
    out.write_all(&[VERSION])?;
    for graph in graphs {
        out.write_all(&[DIRECTIONS.iter().take_while(|&&other| other != graph.directedness).count() as u8])?;
        write_names(&graph.names, out)?;
        write_array(&graph.ends, out)?;
        write_array(graph.weights().unwrap_or_default(), out)?;
        write_array(graph.times().unwrap_or_default(), out)?;
        write_array::<u8>(bytemuck::cast_slice(graph.sides().unwrap_or_default()), out)?;
        let kind = |column: &Column| KINDS.iter().take_while(|&&other| other != column.kind).count() as u8;
        write_array(&graph.attributes.iter().map(kind).collect::<Vec<_>>(), out)?;
        for column in &graph.attributes {
            write_array(column.name.as_bytes(), out)?;
            write_names(&column.levels, out)?;
            write_array(&column.codes, out)?;
        }
    }
    Ok(())
}

fn write_names(names: &Names, out: &mut dyn Write) -> std::io::Result<()> {
    write_array(&names.slots, out)?;
    write_array(&names.text_ends, out)?;
    write_array(&names.text, out)
}

pub fn write_array<T: Pod>(items: &[T], out: &mut dyn Write) -> std::io::Result<()> {
    out.write_all(&(items.len() as u32).to_le_bytes())?;
    out.write_all(bytemuck::cast_slice(items))
}

/// Reads a pack of `size` bytes, checking every invariant: it may come from a stranger's link.
pub fn read(input: impl Read, size: u64) -> Result<Vec<Graph>> {
    let mut input = input.take(size);
    let header = items::<u8>(&mut input, MAGIC.len() + 1)?;
    if !header.starts_with(MAGIC) {
        return Err(damaged());
    }
    let version = header[MAGIC.len()];
    if version > VERSION {
        return Err(ErrorKind::NewerStoredGraph.into());
    }
    let mut graphs = Vec::new();
    while input.limit() > 0 {
        let directedness = *DIRECTIONS.get(items::<u8>(&mut input, 1)?[0] as usize).ok_or_else(damaged)?;
        let graph = Graph {
            names: read_names(&mut input)?,
            ends: array::<[Node; 2]>(&mut input)?,
            weights: present(array(&mut input)?),
            times: present(array(&mut input)?),
            sides: present(array::<u8>(&mut input)?.into_iter().map(|side| side != 0).collect()),
            attributes: if version >= 2 { read_columns(&mut input)? } else { Vec::new() },
            directedness,
        };
        graphs.push(is_sound(&graph).then_some(graph).ok_or_else(damaged)?);
    }
    Ok(graphs)
}

fn read_names(input: &mut Take<impl Read>) -> Result<Names> {
    let (slots, text_ends, text) = (array::<u32>(input)?, array::<u32>(input)?, array::<u8>(input)?);
    let is_sound =
        slots.iter().all(|&slot| slot < TEXT_SLOT || ((slot - TEXT_SLOT) as usize) < text_ends.len())
            && text_ends.is_sorted()
            && text_ends.last().is_none_or(|&end| end as usize <= text.len());
    is_sound.then_some(Names { slots, text_ends, text }).ok_or_else(damaged)
}

fn read_columns(input: &mut Take<impl Read>) -> Result<Vec<Column>> {
    let kinds = array::<u8>(input)?;
    let column = |kind: u8| {
        Ok(Column {
            name: String::from_utf8(array(input)?).map_err(|_| damaged())?,
            kind: *KINDS.get(kind as usize).ok_or_else(damaged)?,
            levels: read_names(input)?,
            codes: array(input)?,
        })
    };
    kinds.into_iter().map(column).collect()
}

fn is_sound(graph: &Graph) -> bool {
    let nodes = graph.node_count();
    let per_record = |column: Option<&[f64]>| column.is_none_or(|column| column.len() == graph.ends.len());
    let per_node = |Column { levels, codes, .. }: &Column| {
        codes.len() == nodes && codes.iter().all(|&code| code == ABSENT || (code as usize) < levels.len())
    };
    nodes > 0
        && graph.attributes.iter().all(per_node)
        && graph.ends.as_flattened().iter().max().is_none_or(|&end| (end as usize) < nodes)
        && per_record(graph.weights())
        && per_record(graph.times())
        && graph.weights().unwrap_or_default().iter().all(|weight| weight.is_finite())
        && graph.sides().is_none_or(|sides| sides.len() == nodes)
}

pub fn array<T: Pod>(input: &mut Take<impl Read>) -> Result<Vec<T>> {
    let count = items::<u32>(input, 1)?[0];
    items(input, count as usize)
}

fn items<T: Pod>(input: &mut Take<impl Read>, count: usize) -> Result<Vec<T>> {
    if count as u64 * size_of::<T>() as u64 > input.limit() {
        return Err(damaged());
    }
    let mut items = bytemuck::zeroed_vec(count);
    input.read_exact(bytemuck::cast_slice_mut(&mut items))?;
    Ok(items)
}

fn present<T>(column: Vec<T>) -> Option<Vec<T>> {
    (!column.is_empty()).then_some(column)
}

fn damaged() -> Error {
    ErrorKind::DamagedStoredGraph.into()
}
