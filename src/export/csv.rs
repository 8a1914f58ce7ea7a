//! CSV at full precision, in which users' text cannot become a spreadsheet formula.

use crate::{Cell, Error, Result, Table};
use std::io::Write;

impl Table<'_> {
    /// Writes the header and the rows. Text that a spreadsheet would run as a formula gets a leading `'`.
    pub fn write_csv(mut self, out: &mut dyn Write) -> Result<()> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 18).from_writer(out);
        let mut row: Vec<Cell> = self.header().iter().cloned().map(Cell::from).collect();
        loop {
            row.drain(..).try_for_each(|cell| write_cell(&cell, &mut writer)).map_err(failed)?;
            writer.write_record(None::<&[u8]>).map_err(failed)?;
            if !(self.fill)(&mut row) {
                return Ok(writer.flush()?);
            }
        }
    }
}

fn write_cell(cell: &Cell, writer: &mut csv::Writer<&mut dyn Write>) -> csv::Result<()> {
    match cell {
        Cell::Number(number) if number.is_finite() => {
            let mut digits = zmij::Buffer::new();
            let text = digits.format_finite(number + 0.0);
            writer.write_field(text.strip_suffix(".0").unwrap_or(text))
        }
        Cell::Text(text) if could_run(text) => writer.write_field(format!("'{text}")),
        Cell::Text(text) => writer.write_field(text.as_bytes()),
        _ => writer.write_field(""),
    }
}

/// Spreadsheets evaluate a cell that starts like this, unless it is a plain number.
fn could_run(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['\t', '\r']) || (text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number())
}

fn failed(error: csv::Error) -> Error {
    Error::in_file(error.to_string())
}
