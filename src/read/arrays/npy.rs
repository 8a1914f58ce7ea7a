//! NumPy's .npy, and .npz: a zip of those, in which SciPy keeps a sparse matrix as several.

use super::{Numbers, Program, Sparse, Value, Variable, bytes_of, check_count, cut_off};
use crate::read::bytes::{Allowance, Text};
use crate::read::folder::Zip;
use crate::read::paths::stem_and_extension;
use crate::{Error, Result};
use npyz::{DType, NpyFile, NpyHeader, Order, TypeChar};
use std::io::Read;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// A plain array's header is about a hundred bytes.
const MAX_HEADER: usize = 4096;

pub fn read_npy(bytes: &mut Text, _: &Allowance) -> Result<Vec<Variable>> {
    Ok(vec![Variable::new(String::new(), Program::NumPy, Ok(array(bytes)?))])
}

fn header(bytes: &mut dyn Read) -> Result<NpyHeader> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::in_file(format!("the NumPy header is damaged or cut off ({cause})"))
    };
    let mut start = vec![0; 12];
    bytes.read_exact(&mut start).map_err(|error| damaged(&error))?;
    let size_ends = if start[6] == 1 { 10 } else { 12 };
    let length = start[8..size_ends]
        .iter()
        .rfold(0, |length, &byte| length << 8 | usize::from(byte))
        .saturating_add(size_ends);
    // The library would set aside whatever length is declared, and takes ever longer over nested brackets.
    if length <= MAX_HEADER {
        bytes.take(length.saturating_sub(12) as u64).read_to_end(&mut start)?;
    }
    if length > MAX_HEADER || start[size_ends..].iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        return Err(Error::in_file(
            "the array holds records, not numbers; save one field with numpy.save, or the table as CSV",
        ));
    }
    NpyHeader::from_reader(&start[..]).map_err(|_| damaged(&"it is not that of an array"))
}

fn array(bytes: &mut dyn Read) -> Result<Value> {
    let header = header(bytes)?;
    let (DType::Plain(kind), false) = (header.dtype(), header.uses_pickled_array()) else {
        return Err(Error::in_file(
            "the array holds Python objects, which are unsafe to load; save numbers instead, with \
             numpy.save(file, numpy.asarray(matrix, dtype=float)) or scipy.sparse.save_npz",
        ));
    };
    let length = bytes_of(header.shape(), kind.num_bytes().unwrap_or(usize::MAX).max(1))?;
    let mut data = Vec::new();
    if (bytes.take(length).read_to_end(&mut data)? as u64) < length {
        return Err(cut_off());
    }
    let (shape, is_column_major) = (header.shape().to_vec(), header.order() == Order::Fortran);
    let file = || NpyFile::with_header(header.clone(), &data[..]);
    Ok(match kind.type_char() {
        TypeChar::UnicodeStr => Value::Strings(file().into_vec()?),
        TypeChar::ByteStr => Value::Strings(
            file().into_vec::<Vec<u8>>()?.iter().map(|text| String::from_utf8_lossy(text).into()).collect(),
        ),
        TypeChar::Complex => Value::Other("an array of complex numbers; save numpy.abs of it"),
        _ => Numbers::new(&kind, data).map_or(
            Value::Other("an array of something other than numbers"),
            |numbers| Value::Dense { shape, is_column_major, numbers },
        ),
    })
}

/// A plain zip of arrays is an archive of files, whose folders are groups.
pub fn is_npz(zip: &Zip, path: &str) -> bool {
    let is_named = stem_and_extension(path).1.eq_ignore_ascii_case("npz")
        || zip.paths().any(|path| path == "format.npy");
    is_named && zip.paths().all(|path| path.ends_with(".npy"))
}

pub fn read_npz(zip: &mut Zip) -> Result<Vec<Variable>> {
    let names: Vec<String> = zip.paths().map(|path| path.trim_end_matches(".npy").into()).collect();
    let mut variables = Vec::new();
    for (index, name) in names.into_iter().enumerate() {
        check_count(&variables)?;
        let value = zip.member(index).and_then(|mut bytes| {
            let value = array(&mut bytes)?;
            // The checksum comes at the end.
            std::io::copy(&mut bytes, &mut std::io::sink())?;
            Ok(value)
        });
        variables.push(Variable::new(name, Program::NumPy, value));
    }
    // Some collections keep several sparse matrices in one file, as `adj_data`, `adj_indices` and so on.
    let prefixes: Vec<String> = variables
        .iter()
        .filter_map(|variable| variable.name.strip_suffix("shape"))
        .map(String::from)
        .take(100)
        .collect();
    for prefix in prefixes {
        let has =
            |part: &&str| variables.iter().any(|variable| variable.name.strip_prefix(&prefix) == Some(part));
        if ["indptr", "row", "format"].iter().any(has) {
            let value = sparse(&prefix, &mut variables).map(Value::Sparse);
            variables.push(Variable::new(prefix.trim_end_matches(['_', '.']).into(), Program::NumPy, value));
        }
    }
    Ok(variables)
}

/// Takes the parts of one sparse matrix out of the variables.
fn sparse(prefix: &str, variables: &mut Vec<Variable>) -> Result<Sparse> {
    let mut take = |part: &str| {
        let at = variables.iter().position(|variable| variable.name.strip_prefix(prefix) == Some(part))?;
        Some(variables.remove(at).value)
    };
    let [format, shape, data, indptr, indices, row, col, ..] =
        ["format", "shape", "data", "indptr", "indices", "row", "col", "offsets", "coords", "_is_array"]
            .map(&mut take);
    let unreadable = || {
        Error::in_file("this kind of sparse matrix cannot be read; save matrix.tocsr(), with real numbers")
    };
    let numbers = |part: Option<Result<Value>>| match part.transpose()? {
        Some(Value::Dense { numbers, .. }) => Ok(numbers),
        _ => Err(unreadable()),
    };
    let format = match format.transpose()? {
        Some(Value::Strings(mut texts)) => texts.pop().unwrap_or_default(),
        _ => if indptr.is_some() { "csr" } else { "coo" }.into(),
    };
    let shape = numbers(shape)?
        .iter()
        .map(|size| size as u64)
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| unreadable())?;
    let (indices, compressed) = match format.as_str() {
        "csr" => ([numbers(indptr)?, numbers(indices)?], Some(0)),
        "csc" => ([numbers(indices)?, numbers(indptr)?], Some(1)),
        "coo" => ([numbers(row)?, numbers(col)?], None),
        _ => return Err(unreadable()),
    };
    Ok(Sparse { shape, indices, compressed, values: data.map(|data| numbers(Some(data))).transpose()? })
}
