//! CSV at full precision, in which users' text cannot become a spreadsheet formula.

use crate::{Error, Result};
use std::borrow::Cow;
use std::io::Write;

#[derive(Debug, Clone, PartialEq, serde::Deserialize, tsify::Tsify)]
#[serde(untagged)]
pub enum Cell<'a> {
    Number(f64),
    Text(Cow<'a, str>),
    /// An undefined value.
    Empty,
}

macro_rules! cell_from {
    ($($source:ty => $cell:expr,)*) => {$(
        impl<'a> From<$source> for Cell<'a> {
            fn from(value: $source) -> Self {
                $cell(value)
            }
        }
    )*};
}

cell_from! {
    f64 => Cell::Number,
    u32 => |value| Cell::Number(f64::from(value)),
    u64 => |value| Cell::Number(value as f64),
    usize => |value| Cell::Number(value as f64),
    bool => |value| Cell::from(if value { "yes" } else { "no" }),
    Cow<'a, str> => Cell::Text,
    &'a str => |text: &'a str| Cell::Text(text.into()),
    &'a String => |text: &'a String| Cell::Text(text.into()),
    String => |text: String| Cell::Text(text.into()),
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Cell::Empty, Into::into)
    }
}

/// Cells of mixed types: `table.row(cells![name, 3u32, Some(0.5)])`.
#[macro_export]
macro_rules! cells {
    ($($value:expr),* $(,)?) => { [$($crate::export::Cell::from($value)),*] };
}

pub struct Table<'w> {
    writer: csv::Writer<&'w mut dyn Write>,
}

impl<'w> Table<'w> {
    pub fn new<'a>(
        out: &'w mut dyn Write,
        header: impl IntoIterator<Item = impl Into<Cell<'a>>>,
    ) -> Result<Self> {
        let mut table = Self { writer: csv::WriterBuilder::new().buffer_capacity(1 << 18).from_writer(out) };
        table.row(header)?;
        Ok(table)
    }

    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = impl Into<Cell<'a>>>) -> Result<()> {
        cells.into_iter().try_for_each(|cell| self.cell(&cell.into()))?;
        self.writer.write_record(None::<&[u8]>).map_err(failed)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }

    fn cell(&mut self, cell: &Cell) -> Result<()> {
        match cell {
            Cell::Number(number) if number.is_finite() => {
                let mut digits = zmij::Buffer::new();
                let text = digits.format_finite(number + 0.0);
                self.writer.write_field(text.strip_suffix(".0").unwrap_or(text))
            }
            Cell::Text(text) if could_run(text) => self.writer.write_field(format!("'{text}")),
            Cell::Text(text) => self.writer.write_field(text.as_bytes()),
            _ => self.writer.write_field(""),
        }
        .map_err(failed)
    }
}

/// Spreadsheets evaluate a cell that starts like this, unless it is a plain number.
fn could_run(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['\t', '\r']) || (text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number())
}

fn failed(error: csv::Error) -> Error {
    Error::new(error.to_string())
}
