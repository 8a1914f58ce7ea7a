//! CSV at full precision, in which users' text cannot become a spreadsheet formula.

use crate::{Cell, Error, Result, Table};
use std::io::Write;

impl Table<'_> {
    /// Writes the header and the rows. Text that a spreadsheet would run as a formula gets a leading `'`.
    pub fn write_csv(mut self, out: &mut dyn Write) -> Result<()> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 18).from_writer(out);
        let mut row: Vec<Cell> = self.header().iter().cloned().map(Cell::from).collect();
        let (mut record, mut number) = (csv::ByteRecord::new(), Spelled(f64::NAN, String::new()));
        loop {
            record.clear();
            row.iter().for_each(|cell| push_cell(cell, &mut record, &mut number));
            row.clear();
            writer.write_byte_record(&record).map_err(failed)?;
            if !(self.fill)(&mut row) {
                return Ok(writer.flush()?);
            }
        }
    }
}

/// The last number and its text, since tied scores come in runs.
struct Spelled(f64, String);

#[inline]
fn push_cell(cell: &Cell, record: &mut csv::ByteRecord, last: &mut Spelled) {
    match *cell {
        Cell::Number(number) if number.is_finite() => {
            if number != last.0 {
                let mut digits = zmij::Buffer::new();
                let text = digits.format_finite(number + 0.0);
                text.strip_suffix(".0").unwrap_or(text).clone_into(&mut last.1);
                last.0 = number;
            }
            record.push_field(last.1.as_bytes());
        }
        Cell::Text(ref text) if could_run(text) => record.push_field(format!("'{text}").as_bytes()),
        Cell::Text(ref text) => record.push_field(text.as_bytes()),
        _ => record.push_field(b""),
    }
}

/// Spreadsheets evaluate a cell that starts like this, unless it is a plain number.
fn could_run(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    text.starts_with(['\t', '\r']) || (text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number())
}

fn failed(error: csv::Error) -> Error {
    Error::in_file(error.to_string())
}
