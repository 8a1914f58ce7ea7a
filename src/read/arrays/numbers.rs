//! An array's numbers, kept as the file has them and converted one at a time.

use crate::{Error, Result};
use npyz::half::f16;
use npyz::{DType, Deserialize, TypeChar, TypeRead, TypeStr};

type Convert = Box<dyn Fn(&[u8]) -> Option<f64>>;

pub struct Numbers {
    bytes: Vec<u8>,
    size: usize,
    convert: Convert,
}

fn converter<T: Deserialize + 'static>(kind: &TypeStr, widen: fn(T) -> f64) -> Option<Convert> {
    let reader = T::reader(&DType::new_scalar(kind.clone())).ok()?;
    Some(Box::new(move |bytes| reader.read_one(bytes).ok().map(widen)))
}

impl Numbers {
    /// `None` if that is no type of real numbers.
    pub fn new(kind: &TypeStr, bytes: Vec<u8>) -> Option<Self> {
        let convert = match (kind.type_char(), kind.size_field()) {
            (TypeChar::Bool, 1) => converter::<bool>(kind, f64::from),
            (TypeChar::Uint, 1) => converter::<u8>(kind, f64::from),
            (TypeChar::Uint, 2) => converter::<u16>(kind, f64::from),
            (TypeChar::Uint, 4) => converter::<u32>(kind, f64::from),
            (TypeChar::Uint, 8) => converter::<u64>(kind, |number| number as f64),
            (TypeChar::Int, 1) => converter::<i8>(kind, f64::from),
            (TypeChar::Int, 2) => converter::<i16>(kind, f64::from),
            (TypeChar::Int, 4) => converter::<i32>(kind, f64::from),
            (TypeChar::Int, 8) => converter::<i64>(kind, |number| number as f64),
            (TypeChar::Float, 2) => converter::<f16>(kind, f64::from),
            (TypeChar::Float, 4) => converter::<f32>(kind, f64::from),
            (TypeChar::Float, 8) => converter::<f64>(kind, f64::from),
            _ => None,
        };
        Some(Self { bytes, size: kind.size_field() as usize, convert: convert? })
    }

    /// For a type in NumPy's notation, less the byte order: `f8`, `u1`.
    pub fn of_type(kind: &str, is_big_endian: bool, bytes: &[u8]) -> Result<Self> {
        let kind = format!("{}{kind}", if is_big_endian { '>' } else { '<' }).parse().ok();
        kind.and_then(|kind| Self::new(&kind, bytes.into()))
            .ok_or_else(|| Error::in_file("an array has an unknown type of numbers"))
    }

    pub fn from_values(values: impl Iterator<Item = f64>) -> Result<Self> {
        Self::of_type("f8", false, &values.flat_map(f64::to_le_bytes).collect::<Vec<_>>())
    }

    pub fn len(&self) -> usize {
        self.bytes.len() / self.size
    }

    /// NaN past the end.
    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        self.bytes.get(index * self.size..).and_then(&self.convert).unwrap_or(f64::NAN)
    }

    pub fn iter(&self) -> impl Iterator<Item = f64> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}
