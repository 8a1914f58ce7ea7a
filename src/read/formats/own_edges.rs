//! The CSV that this program writes. Nothing in it is guessed: no row is a comment, and every name is a name.

use crate::graph::{Directedness, Node};
use crate::read::bytes::Text;
use crate::read::format::{Format, preview_row};
use crate::read::own;
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::{Error, Result};
use std::borrow::Cow;

pub const FORMAT: Format = Format {
    id: "netsimile",
    label: "NetSimile edge list",
    recognise: |head| header_in(head.bytes).is_some(),
    read,
};

/// Where the header starts, and its separator. A spreadsheet may have changed that, or put a title above.
fn header_in(head: &[u8]) -> Option<(usize, u8)> {
    let mut start = 0;
    for line in head.split_inclusive(|&byte| byte == b'\n').take(20) {
        let says = |words: &str| {
            memchr::memmem::find(&letters(&line[..line.len().min(300)]), &letters(words.as_bytes())).is_some()
        };
        if says(own::MARK) && says("target") {
            return Some((start, *line.iter().find(|byte| b",;\t|".contains(byte))?));
        }
        start += line.len();
    }
    None
}

fn letters(text: &[u8]) -> Vec<u8> {
    text.iter().filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase).collect()
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let (start, separator) =
        header_in(text.rest()).ok_or_else(|| Error::in_file("NetSimile did not write this file"))?;
    text.advance(start);
    let failed = |error: csv::Error| Error::in_file(error.to_string());
    let mut rows =
        csv::ReaderBuilder::new().delimiter(separator).flexible(true).trim(csv::Trim::All).from_reader(text);
    let header = rows.byte_headers().map_err(failed)?.clone();
    let column = |name: &str| header.iter().position(|cell| letters(cell) == letters(name.as_bytes()));
    let chosen = |choice: &Option<String>, usual| column(choice.as_deref().unwrap_or(usual));
    let ends = [chosen(&reading.options.source, "source"), chosen(&reading.options.target, "target")];
    let [Some(source), Some(target)] = ends else {
        return Err(Error::in_file("there is no such source or target column"));
    };
    let (kind, weight, sides) =
        (column("type"), column("weight"), [column("source_side"), column("target_side")]);

    let report = &mut reading.report;
    (report.preview, report.header) = (vec![preview_row(header.iter())], Some(true));
    report.columns = preview_row(header.iter());
    [report.source, report.target] = [source, target].map(|end| report.columns.get(end).cloned());
    let (mut records, mut row) = (Records::new(reading.options), csv::ByteRecord::new());
    records.is_own = true;
    while rows.read_byte_record(&mut row).map_err(failed)? {
        if reading.report.preview.len() < crate::read::format::PREVIEW_ROWS {
            reading.report.preview.push(preview_row(row.iter()));
        }
        let cell = |at: Option<usize>| at.and_then(|at| row.get(at)).unwrap_or_default();
        // A remark or a sum that someone added.
        if row.len() < 2 || (cell(ends[1]).is_empty() && !cell(weight).is_empty()) {
            continue;
        }
        let mut node = |end: usize| -> Option<Node> {
            let node = records.builder.node(&name(cell(ends[end]))?);
            if cell(sides[end]) == b"2" {
                records.builder.put_on_second_side(node);
            }
            Some(node)
        };
        let (from, to) = (node(0), node(1));
        let direction = match cell(kind).first().map(u8::to_ascii_lowercase) {
            Some(b'd') => Directedness::Directed,
            Some(b'u') => Directedness::Undirected,
            _ => Directedness::Unstated,
        };
        if let (Some(from), Some(to)) = (from, to) {
            let values = header.iter().zip(&row).enumerate().filter(|(at, _)| !ends.contains(&Some(*at)));
            values.for_each(|(_, (name, value))| records.attribute(name, value));
            records.direction(direction);
            records.push(from, to)?;
        } else if from.or(to).is_some() {
            records.builder.declare(direction);
            records.builder.check_limits()?;
        }
    }
    records.finish(None, reading)
}

/// Without the apostrophe that keeps a spreadsheet from running it.
fn name(cell: &[u8]) -> Option<Cow<'_, [u8]>> {
    let bare =
        Some(cell).filter(|cell| !cell.is_empty()).map(|cell| cell.strip_prefix(b"'").unwrap_or(cell))?;
    Some(match str::from_utf8(bare).map(own::unescape) {
        Ok(Cow::Owned(name)) => name.into_bytes().into(),
        Ok(Cow::Borrowed(name)) => name.as_bytes().into(),
        Err(_) => bare.into(),
    })
}
