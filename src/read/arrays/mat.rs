//! MATLAB's files of versions 5 to 7: tagged elements, which may be compressed and nested.
//!
//! The crates for this format leave out sparse matrices, structs or stacks, or panic on damage and
//! unpack without a limit. So the tags are walked here; flate2 unpacks and npyz reads the numbers.

use super::{Numbers, Program, Sparse, Value, Variable, bytes_of, check_count, cut_off};
use crate::read::bytes::{Allowance, MAX_HELD, Text, hold};
use crate::{Error, Result};
use std::io::Read;

pub const HDF5: &str =
    "the file is MATLAB 7.3, which is HDF5 and cannot be read; save it with save(file, 'A', '-v7')";

const HEADER_BYTES: usize = 128;
const MAX_DEPTH: usize = 8;
/// Types of elements.
const MATRIX: u32 = 14;
const COMPRESSED: u32 = 15;
const UTF8: u32 = 16;
/// Classes of arrays, and their flags.
const CELL: u32 = 1;
const STRUCT: u32 = 2;
const CHAR: u32 = 4;
const SPARSE: u32 = 5;
const NUMERIC: std::ops::RangeInclusive<u32> = 6..=15;
const LOGICAL: u32 = 0x200;
const COMPLEX: u32 = 0x800;

pub fn recognise(head: &[u8]) -> bool {
    matches!(head.get(124..HEADER_BYTES), Some([0, 1 | 2, b'I', b'M'] | [1 | 2, 0, b'M', b'I']))
}

fn damaged() -> Error {
    Error::in_file("the MATLAB file is damaged")
}

struct Elements<'a> {
    rest: &'a [u8],
    is_big_endian: bool,
}

impl<'a> Elements<'a> {
    fn word(&mut self) -> Result<u32> {
        let (word, rest) = self.rest.split_first_chunk().ok_or_else(cut_off)?;
        self.rest = rest;
        Ok(if self.is_big_endian { u32::from_be_bytes(*word) } else { u32::from_le_bytes(*word) })
    }

    /// The next element's type and bytes. One of up to four bytes has its length in the same word as its type.
    fn next(&mut self) -> Result<(u32, &'a [u8])> {
        let tag = self.word()?;
        let (kind, length, padded) = match (tag & 0xFFFF, (tag >> 16) as usize) {
            (COMPRESSED, 0) => self.word().map(|length| (COMPRESSED, length as usize, length as usize))?,
            (kind, 0) => {
                self.word().map(|length| (kind, length as usize, (length as usize).saturating_add(7) & !7))?
            }
            (kind, length) => (kind, length.min(4), 4),
        };
        let bytes = self.rest.get(..length).ok_or_else(cut_off)?;
        self.rest = self.rest.get(padded..).unwrap_or_default();
        Ok((kind, bytes))
    }

    fn inside(&self, rest: &'a [u8]) -> Self {
        Self { rest, ..*self }
    }

    fn numbers(&mut self) -> Result<Numbers> {
        let (kind, bytes) = self.next()?;
        self.numbers_of(kind, bytes)
    }

    fn numbers_of(&self, kind: u32, bytes: &[u8]) -> Result<Numbers> {
        const TYPES: [&str; 19] = [
            "", "i1", "u1", "i2", "u2", "i4", "u4", "f4", "", "f8", "", "", "i8", "u8", "", "", "u1", "u2",
            "u4",
        ];
        Numbers::of_type(TYPES.get(kind as usize).unwrap_or(&""), self.is_big_endian, bytes)
    }

    /// The flags with the class, the shape and the name that every array starts with.
    fn description(&mut self) -> Result<(u32, Vec<u64>, String)> {
        let flags = self.next().and_then(|(_, flags)| self.inside(flags).word())?;
        if flags & 0xFF > *NUMERIC.end() {
            // An object has no shape.
            return Ok((flags, Vec::new(), String::from_utf8_lossy(self.next()?.1).into()));
        }
        let shape = self.numbers()?.iter().take(32).map(|size| size as u64).collect();
        Ok((flags, shape, String::from_utf8_lossy(self.next()?.1).into()))
    }
}

pub fn read(bytes: &mut Text, allowance: &Allowance) -> Result<Vec<Variable>> {
    let is_big_endian = bytes.rest()[126] == b'M';
    if bytes.rest()[124..126].contains(&2) {
        return Err(Error::in_file(HDF5));
    }
    let (file, mut variables) = (hold(bytes)?, Vec::new());
    let mut elements = Elements { rest: &file[HEADER_BYTES..], is_big_endian };
    while elements.rest.iter().any(|&byte| byte != 0) {
        let result = elements.next().and_then(|(kind, bytes)| match kind {
            COMPRESSED => {
                let unpacked = unpack(bytes, is_big_endian, allowance)?;
                let array = Elements { rest: &unpacked, is_big_endian }.next()?.1;
                add(Elements { rest: array, is_big_endian }, "", 0, &mut variables)
            }
            MATRIX => add(elements.inside(bytes), "", 0, &mut variables),
            _ => Err(damaged()),
        });
        match result {
            Err(error) if variables.is_empty() => return Err(error),
            // What came before the damage is sound.
            Err(error) => {
                variables.push(Variable::new("the rest".into(), Program::Matlab, Err(error)));
                break;
            }
            Ok(()) => {}
        }
    }
    Ok(variables)
}

fn unpack(packed: &[u8], is_big_endian: bool, allowance: &Allowance) -> Result<Vec<u8>> {
    let (mut bytes, mut unpacked) =
        (allowance.watch("MATLAB", flate2::bufread::ZlibDecoder::new(packed)), Vec::new());
    bytes.by_ref().take(8).read_to_end(&mut unpacked)?;
    let length = Elements { rest: unpacked.get(4..).unwrap_or_default(), is_big_endian }.word()?;
    bytes_of(&[length.into()], 1)?;
    bytes.take(MAX_HELD).read_to_end(&mut unpacked)?;
    Ok(unpacked)
}

/// Adds the array, or for a struct or a cell array, those in it. One inside another has its name from there.
fn add(mut array: Elements, given_name: &str, depth: usize, variables: &mut Vec<Variable>) -> Result<()> {
    if array.rest.is_empty() {
        return Ok(());
    }
    check_count(variables)?;
    let (flags, shape, own_name) = array.description()?;
    let name = if depth == 0 { own_name } else { given_name.into() };
    let count = shape.iter().fold(1u64, |product, &size| product.saturating_mul(size));
    let value = match flags & 0xFF {
        // MATLAB keeps what objects hold in a last array with no name.
        _ if name.is_empty() => return Ok(()),
        _ if flags & COMPLEX != 0 => Ok(Value::Other("an array of complex numbers; save abs of it")),
        class @ (CELL | STRUCT) if depth < MAX_DEPTH => {
            let fields = if class == STRUCT { field_names(&mut array)? } else { vec![String::new()] };
            let (start, mut places) = (
                variables.len(),
                (1..=count).flat_map(|place| fields.iter().map(move |field| (place, field))),
            );
            while !array.rest.is_empty()
                && !fields.is_empty()
                && let Some((place, field)) = places.next()
            {
                let inner = match (class, count) {
                    (CELL, _) => format!("{name}{{{place}}}"),
                    (_, 1) => format!("{name}.{field}"),
                    _ => format!("{name}({place}).{field}"),
                };
                let bytes = array.next()?.1;
                add(array.inside(bytes), &inner, depth + 1, variables)?;
            }
            let text = |variable: &Variable| match &variable.value {
                Ok(Value::Strings(lines)) if class == CELL && lines.len() <= 1 => Some(lines.concat()),
                _ => None,
            };
            let Some(texts) = variables[start..].iter().map(text).collect() else { return Ok(()) };
            variables.truncate(start);
            Ok(Value::Strings(texts))
        }
        CHAR => lines(&mut array, &shape),
        SPARSE => sparse(&mut array, &shape, flags & LOGICAL != 0),
        class if NUMERIC.contains(&class) => bytes_of(&shape, 1).and_then(|count| {
            let numbers = array.numbers()?;
            (numbers.len() as u64 == count)
                .then_some(Value::Dense { shape, is_column_major: true, numbers })
                .ok_or_else(cut_off)
        }),
        _ => Ok(Value::Other("a MATLAB object; for a graph G, save adjacency(G, 'weighted') instead")),
    };
    variables.push(Variable::new(name, Program::Matlab, value));
    Ok(())
}

fn field_names(array: &mut Elements) -> Result<Vec<String>> {
    let length = (array.numbers()?.get(0) as usize).max(1);
    let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches('\0').into();
    Ok(array.next()?.1.chunks(length).take(crate::read::MAX_GRAPHS).map(name).collect())
}

/// The rows of a matrix of characters.
fn lines(array: &mut Elements, shape: &[u64]) -> Result<Value> {
    let letters: Vec<char> = match array.next()? {
        (UTF8, bytes) => String::from_utf8_lossy(bytes).chars().collect(),
        (kind, bytes) => array
            .numbers_of(kind, bytes)?
            .iter()
            .map(|code| char::from_u32(code as u32).unwrap_or('\u{FFFD}'))
            .collect(),
    };
    let rows = shape.first().map_or(0, |&rows| rows.min(letters.len() as u64) as usize);
    let row = |row: usize| letters[row..].iter().step_by(rows).collect::<String>().trim_end().into();
    Ok(Value::Strings((0..rows).map(row).collect()))
}

fn sparse(array: &mut Elements, shape: &[u64], is_logical: bool) -> Result<Value> {
    let (shape, indices) = (shape.try_into().map_err(|_| damaged())?, [array.numbers()?, array.numbers()?]);
    // MATLAB tags the bytes of a logical one as doubles.
    let values = if is_logical { None } else { Some(array.numbers()?) };
    Ok(Value::Sparse(Sparse { shape, indices, compressed: Some(1), values }))
}
