//! Excel workbooks. Each sheet is written out as CSV, so that one table reader serves both.

use super::bytes::{Allowance, Text};
use super::reading::Reading;
use super::{ReadOptions, ReadSeek, format};
use crate::{Error, Result};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use std::fmt::Write;

/// Keeps a dot in a sheet's name from being taken for an extension.
pub const SHEET_SUFFIX: &str = ".sheet";

type Workbook<'a> = Xlsx<&'a mut dyn ReadSeek>;

fn damaged(error: XlsxError) -> Error {
    Error::new(format!("the workbook is damaged ({error})"))
}

pub fn read(
    file: &mut dyn ReadSeek,
    options: &ReadOptions,
    allowance: &Allowance,
    deliver: &mut dyn FnMut(Reading, Result<()>),
) -> Result<()> {
    file.rewind()?;
    let mut workbook: Workbook = Xlsx::new(file).map_err(damaged)?;
    let shown = |sheet: &&calamine::Sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    };
    let names: Vec<String> =
        workbook.sheets_metadata().iter().filter(shown).map(|sheet| sheet.name.clone()).collect();
    let mut sheets = Vec::new();
    for name in names {
        let (csv, one_column) = sheet_text(&mut workbook, &name, allowance)?;
        sheets.extend((!csv.is_empty()).then_some((name + SHEET_SUFFIX, csv, one_column)));
    }
    for (path, csv, one_column) in &sheets {
        let separator = if *one_column { options.separator.clone() } else { Some("comma".into()) };
        let options = ReadOptions { separator, encoding: None, ..options.clone() };
        let mut reading = Reading::new(path, &options, sheets.len() > 1);
        let result = Text::new(Box::new(csv.as_bytes()), csv.len() as u64)
            .and_then(|text| format::read(text, &mut reading));
        reading.report.format_label += " (xlsx)";
        reading.report.separator = reading.report.separator.take().filter(|_| *one_column);
        deliver(reading, result);
    }
    Ok(())
}

/// The sheet with one line for each row. A sheet of one column is text that was pasted unsplit.
fn sheet_text(workbook: &mut Workbook, name: &str, allowance: &Allowance) -> Result<(String, bool)> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let (mut csv, mut unsplit, mut value) = (String::new(), Some(String::new()), String::new());
    let (mut row, mut column) = (0, 0);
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
        (row, column) = (next_row, next_column);
        unsplit = unsplit.filter(|_| column == 0).map(|text| text + &"\n".repeat(lines) + &value);
        csv.extend(std::iter::repeat_n('\n', lines).chain(std::iter::repeat_n(',', commas)));
        if value.contains([',', '"', '\n', '\r', '{']) {
            _ = write!(csv, "\"{}\"", value.replace('"', "\"\""));
        } else {
            csv += &value;
        }
    }
    Ok(unsplit.map_or((csv, false), |text| (text, true)))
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
