//! MATLAB's version 4, which DSI Studio still writes: five numbers, a name and the values, for each matrix.

use super::{Numbers, Program, Sparse, Value, Variable, bytes_of, check_count, cut_off};
use crate::read::bytes::{Allowance, Text, hold};
use crate::{Error, Result};

const HEADER_BYTES: usize = 20;
const TYPES: [(&str, usize); 6] = [("f8", 8), ("f4", 4), ("i4", 4), ("i2", 2), ("u2", 2), ("u1", 1)];

struct Header {
    is_big_endian: bool,
    kind: (&'static str, usize),
    /// 0 for numbers, 1 for text, 2 for a sparse matrix.
    class: u32,
    shape: [u64; 2],
    is_complex: bool,
    name: String,
    /// In bytes, the name included.
    length: usize,
}

impl Header {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let words = bytes.first_chunk::<HEADER_BYTES>()?.as_chunks::<4>().0;
        let is_big_endian = u32::from_le_bytes(words[0]) >= 1000;
        let word = |at: usize| {
            if is_big_endian { u32::from_be_bytes(words[at]) } else { u32::from_le_bytes(words[at]) }
        };
        // The decimal digits of the first word are the byte order, 0, the type and the class.
        let (code, length) = (word(0), HEADER_BYTES + word(4).min(256) as usize);
        let (b'\0', name) =
            bytes.get(HEADER_BYTES..length)?.split_last().map(|(last, name)| (*last, name))?
        else {
            return None;
        };
        let is_sound = code / 100 == 10 * u32::from(is_big_endian) && code % 10 <= 2 && word(3) <= 1;
        (is_sound && !name.is_empty() && name.iter().all(u8::is_ascii_graphic)).then_some(Self {
            is_big_endian,
            kind: *TYPES.get(code as usize / 10 % 10)?,
            class: code % 10,
            shape: [word(1).into(), word(2).into()],
            is_complex: word(3) == 1,
            name: String::from_utf8_lossy(name).into(),
            length,
        })
    }

    fn value(&self, bytes: &[u8]) -> Result<Value> {
        let numbers = |bytes: &[u8]| Numbers::of_type(self.kind.0, self.is_big_endian, bytes);
        let [rows, columns] = self.shape.map(|size| size as usize);
        Ok(match self.class {
            _ if self.is_complex || (self.class == 2 && columns != 3) => {
                Value::Other("an array of complex numbers; save abs of it")
            }
            0 => Value::Dense { shape: self.shape.into(), is_column_major: true, numbers: numbers(bytes)? },
            // Rows, columns and values, counted from 1, with the matrix's size as the last entry.
            2 if rows > 0 => {
                let all = numbers(bytes)?;
                let column = |at: usize, less: f64| {
                    Numbers::from_values((0..rows - 1).map(|row| all.get(at * rows + row) - less))
                };
                let shape = [0, 1].map(|at| all.get(at * rows + rows - 1) as u64);
                Value::Sparse(Sparse {
                    shape,
                    indices: [column(0, 1.0)?, column(1, 1.0)?],
                    compressed: None,
                    values: Some(column(2, 0.0)?),
                })
            }
            _ => Value::Other("text"),
        })
    }
}

pub fn recognise(head: &[u8]) -> bool {
    Header::parse(head).is_some()
}

pub fn read(bytes: &mut Text, _: &Allowance) -> Result<Vec<Variable>> {
    let (file, mut variables) = (hold(bytes)?, Vec::new());
    let mut rest = &file[..];
    while !rest.is_empty() {
        check_count(&variables)?;
        let header =
            Header::parse(rest).ok_or_else(|| Error::in_file("the MATLAB file is damaged or cut off"))?;
        let length = bytes_of(&header.shape, header.kind.1 << usize::from(header.is_complex))? as usize;
        let (bytes, after) = rest[header.length..].split_at_checked(length).ok_or_else(cut_off)?;
        variables.push(Variable::new(header.name.clone(), Program::Matlab, header.value(bytes)));
        rest = after;
    }
    Ok(variables)
}
