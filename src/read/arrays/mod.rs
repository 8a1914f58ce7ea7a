//! NumPy and MATLAB files: named arrays, of which some are matrices, stacks of them, or lists of edges.

mod graphs;
mod mat;
mod mat4;
mod npy;
mod numbers;

pub use graphs::{graphs_among, read};
pub use npy::{is_npz, read_npz};

use super::MAX_GRAPHS;
use super::bytes::{Allowance, MAX_HELD, Text};
use super::paths::stem_and_extension;
use crate::{Error, Result};
use numbers::Numbers;
use std::cell::Cell;

#[derive(Clone, Copy, PartialEq)]
enum Program {
    /// It counts from 0, and stacks matrices along the first axis.
    NumPy,
    /// It counts from 1, and stacks them along the last.
    Matlab,
}

pub struct Variable {
    pub name: String,
    program: Program,
    /// An error here costs only this variable.
    value: Result<Value>,
    /// It gave a graph its names, weights or attributes.
    pub was_used: Cell<bool>,
}

enum Value {
    /// With the first index changing fastest, or else the last.
    Dense {
        shape: Vec<u64>,
        is_column_major: bool,
        numbers: Numbers,
    },
    Sparse(Sparse),
    Strings(Vec<String>),
    /// What it is, for a message.
    Other(&'static str),
}

struct Sparse {
    shape: [u64; 2],
    /// The row and the column of each entry. The one that is compressed has where each of its lines starts instead.
    indices: [Numbers; 2],
    compressed: Option<usize>,
    /// Without them, each entry is 1.
    values: Option<Numbers>,
}

impl Variable {
    fn new(name: String, program: Program, value: Result<Value>) -> Self {
        Self { name, program, value, was_used: false.into() }
    }

    pub fn described(&self) -> String {
        let by = |shape: &[u64]| shape.iter().map(u64::to_string).collect::<Vec<_>>().join(" by ");
        match &self.value {
            Ok(Value::Dense { shape, .. }) if shape.iter().all(|&size| size == 1) => "a single number".into(),
            Ok(Value::Dense { shape, .. }) => format!("an array of {} numbers", by(shape)),
            Ok(Value::Sparse(sparse)) => format!("a sparse matrix of {}", by(&sparse.shape)),
            Ok(Value::Strings(_)) => "text".into(),
            Ok(Value::Other(kind)) => kind.to_string(),
            Err(error) => error.message.clone(),
        }
    }
}

type Reader = fn(&mut Text, &Allowance) -> Result<Vec<Variable>>;

pub fn reader_for(head: &[u8], path: &str) -> Option<Reader> {
    if head.starts_with(npy::MAGIC) {
        Some(npy::read_npy)
    } else if mat::recognise(head) {
        Some(mat::read)
    } else if head.starts_with(b"\x89HDF\r\n") && stem_and_extension(path).1.eq_ignore_ascii_case("mat") {
        Some(|_, _| Err(Error::in_file(mat::HDF5)))
    } else {
        mat4::recognise(head).then_some(mat4::read)
    }
}

/// How many bytes an array of this shape has. One past the limits is refused here, before any of it is read.
fn bytes_of(shape: &[u64], item_bytes: usize) -> Result<u64> {
    let bytes = shape.iter().try_fold(item_bytes as u64, |product, &size| product.checked_mul(size));
    bytes.filter(|&bytes| bytes <= MAX_HELD).ok_or_else(|| {
        Error::in_file("the file declares an array of more than 1 GB, which is the limit; save it as a sparse matrix, or in parts")
    })
}

fn check_count(variables: &[Variable]) -> Result<()> {
    if variables.len() >= MAX_GRAPHS {
        return Err(Error::in_file(format!(
            "the file holds more than {MAX_GRAPHS} arrays, which is the limit"
        )));
    }
    Ok(())
}

fn cut_off() -> Error {
    Error::in_file("the file has fewer values than it declares; it may be cut off")
}
