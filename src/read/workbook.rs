//! Excel workbooks. Each sheet is written out as CSV, so that one table reader serves both.

use super::ReadSeek;
use super::bytes::Allowance;
use super::folder::{Entry, Folder, Opened, Zip};
use crate::{Error, Result};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use std::fmt::Write;

/// Keeps a dot in a sheet's name from being taken for an extension.
pub const SHEET_SUFFIX: &str = ".sheet";

type Workbook<'a> = Xlsx<&'a mut dyn ReadSeek>;

fn damaged(error: XlsxError) -> Error {
    Error::in_file(format!("the workbook is damaged ({error})"))
}

/// The name of each visible sheet that holds something, with its text and whether that is CSV.
pub struct Sheets(Vec<(String, Result<(String, bool)>)>);

impl Folder for Sheets {
    fn entries(&self) -> Vec<Entry> {
        let size = |text: &Result<(String, bool)>| text.as_ref().map_or(0, |(text, _)| text.len() as u64);
        self.0
            .iter()
            .map(|(name, text)| Entry { path: format!("{name}{SHEET_SUFFIX}"), size: size(text) })
            .collect()
    }

    fn open(&mut self, index: usize) -> Result<Opened<'_>> {
        let (text, is_split) = self.0[index].1.as_ref().map_err(Clone::clone)?;
        Ok(Opened::Sheet { text, is_split: *is_split })
    }
}

pub fn sheets(mut zip: Zip, allowance: &Allowance) -> Result<Sheets> {
    // The workbook reader unpacks without a limit, so the parts are measured first.
    for index in 0..zip.paths().count() {
        std::io::copy(&mut zip.member(index)?, &mut std::io::sink())?;
    }
    let file = zip.into_file();
    file.rewind()?;
    let mut workbook: Workbook = Xlsx::new(file).map_err(damaged)?;
    let shown = |sheet: &&calamine::Sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    };
    let names: Vec<String> =
        workbook.sheets_metadata().iter().filter(shown).map(|sheet| sheet.name.clone()).collect();
    let sheets = names.into_iter().map(|name| {
        let text = sheet_text(&mut workbook, &name, allowance);
        (name, text)
    });
    Ok(Sheets(sheets.filter(|(_, text)| !text.as_ref().is_ok_and(|(text, _)| text.is_empty())).collect()))
}

/// The sheet with one line for each row, and whether that is CSV: a sheet of one column is text that was pasted unsplit.
fn sheet_text(workbook: &mut Workbook, name: &str, allowance: &Allowance) -> Result<(String, bool)> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let (mut csv, mut unsplit, mut value) = (String::new(), Some(String::new()), String::new());
    let (mut row, mut column, mut last_column) = (0, 0, 0);
    // Where each row that holds something ends, and in which column.
    let mut row_ends = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        value.clear();
        write_value(cell.get_value(), &mut value);
        if value.is_empty() {
            continue;
        }
        let (next_row, next_column) = cell.get_position();
        let lines = next_row.saturating_sub(row) as usize;
        let commas = next_column.saturating_sub(if lines > 0 { 0 } else { column }) as usize;
        allowance.spend(lines.saturating_add(commas).saturating_add(value.len()))?;
        row_ends.extend((lines > 0 && !csv.is_empty()).then_some((csv.len(), column)));
        (row, column, last_column) = (next_row, next_column, last_column.max(next_column));
        unsplit = unsplit.filter(|_| column == 0).map(|text| text + &"\n".repeat(lines) + &value);
        csv.extend(std::iter::repeat_n('\n', lines).chain(std::iter::repeat_n(',', commas)));
        if value.contains([',', '"', '\n', '\r', '{']) {
            _ = write!(csv, "\"{}\"", value.replace('"', "\"\""));
        } else {
            csv += &value;
        }
    }
    if let Some(text) = unsplit {
        return Ok((text, false));
    }
    // As when Excel saves CSV, every row is as long as the longest.
    let (mut padded, mut start) = (String::new(), 0);
    for (end, column) in row_ends.into_iter().chain([(csv.len(), column)]) {
        allowance.spend((last_column - column) as usize)?;
        padded += &csv[start..end];
        padded.extend(std::iter::repeat_n(',', (last_column - column) as usize));
        start = end;
    }
    Ok((padded, true))
}

fn write_value(value: &DataRef, out: &mut String) {
    _ = match value {
        DataRef::Int(number) => write!(out, "{number}"),
        DataRef::Float(number) => write!(out, "{number}"),
        DataRef::Bool(truth) => write!(out, "{truth}"),
        DataRef::SharedString(text) => write!(out, "{text}"),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            write!(out, "{text}")
        }
        DataRef::DateTime(date) if date.is_datetime() && (1.0..3e6).contains(&date.as_f64()) => {
            match date.to_ymd_hms_milli() {
                (year, month, day, 0, 0, 0, _) => write!(out, "{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    write!(out, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                }
            }
        }
        DataRef::DateTime(span) => write!(out, "{}", (span.as_f64() * 86_400.0).round()),
        DataRef::Error(_) => write!(out, "#N/A"),
        DataRef::Empty => Ok(()),
    };
}
