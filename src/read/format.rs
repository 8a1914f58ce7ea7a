//! The register of formats, and the way from a stream of bytes to the reader for it.

use super::bytes::Text;
use super::formats::{
    dimacs, dl, dot, gexf, gml, graph6, graphml, json, lgl, matrix_market, metis, own_edges, pajek, xml,
};
use super::paths::stem_and_extension;
use super::reading::Reading;
use super::report::{excerpt, quoted};
use super::{foreign, offers, table};
use crate::{Error, Result};
use encoding_rs::{Encoding, UTF_8};

pub const PREVIEW_ROWS: usize = 8;
const PREVIEW_COLUMNS: usize = 20;

/// In the order in which they are tried. The table reader takes whatever is left.
const FORMATS: &[Format] = &[
    matrix_market::FORMAT,
    graphml::FORMAT,
    gexf::FORMAT,
    graph6::FORMAT,
    json::FORMAT,
    pajek::FORMAT,
    gml::FORMAT,
    dot::FORMAT,
    own_edges::FORMAT,
    lgl::FORMAT,
    dl::FORMAT,
    dimacs::FORMAT,
    metis::FORMAT,
    table::EDGES,
    table::MATRIX,
    table::ADJACENCY,
    table::SIF,
    table::EDGE_ROWS,
];

pub struct Format {
    pub id: &'static str,
    pub label: &'static str,
    pub recognise: fn(&Head) -> bool,
    pub read: fn(&mut Text, &mut Reading) -> Result<()>,
}

/// The start of a text.
pub struct Head<'a> {
    pub bytes: &'a [u8],
    /// There is nothing after it.
    pub is_whole: bool,
    /// In lower case. Only ever a hint.
    pub extension: &'a str,
}

impl Head<'_> {
    /// Its lines, trimmed, but for those that are blank or start with one of `comments`.
    pub fn lines(&self, comments: &'static [u8]) -> impl Iterator<Item = &[u8]> {
        let lines = self.bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        lines.filter(|line| line.first().is_some_and(|first| !comments.contains(first)))
    }
}

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct FormatInfo {
    pub id: &'static str,
    pub label: &'static str,
}

/// The formats that the `format` option can name.
pub fn formats() -> Vec<FormatInfo> {
    FORMATS.iter().map(|format| FormatInfo { id: format.id, label: format.label }).collect()
}

impl Format {
    pub fn announce(&self, reading: &mut Reading) {
        (reading.report.format, reading.report.format_label) = (self.id.into(), self.label.into());
    }
}

pub fn preview_row(cells: impl Iterator<Item = impl AsRef<[u8]>>) -> Vec<String> {
    cells.take(PREVIEW_COLUMNS).map(|cell| excerpt(cell.as_ref(), 60)).collect()
}

pub fn read(bytes: Text, reading: &mut Reading) -> Result<()> {
    let encoding = match &reading.options.encoding {
        Some(name) => Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
            Error::in_file(format!("{} is not a known encoding; try windows-1252 or utf-16le", quoted(name)))
        })?,
        None => xml::declared_encoding(bytes.rest()).unwrap_or(UTF_8),
    };
    let (mut text, encoding) = bytes.decode(encoding)?;
    reading.report.encoding = encoding.name().into();
    if let Some(kind) = foreign::describe(text.rest()) {
        return Err(reading.not_a_graph(kind));
    }
    if foreign::is_lfs_pointer(text.rest()) {
        return Err(Error::in_file(
            "the file is a Git LFS pointer, not the data; fetch it with `git lfs pull`, or download the raw file",
        ));
    }

    let extension = stem_and_extension(reading.path).1.to_ascii_lowercase();
    let head = Head { bytes: text.rest(), is_whole: text.is_whole(), extension: &extension };
    let format = match &reading.options.format {
        _ if reading.options.holds_rows() => Some(&table::EDGES),
        Some(id) => FORMATS.iter().find(|format| format.id.eq_ignore_ascii_case(id)),
        None => FORMATS.iter().find(|format| (format.recognise)(&head)),
    };
    let format = format.ok_or_else(|| Error::in_file("the format option names no known format"))?;
    if reading.options.format.is_none() && format.id == table::EDGES.id && xml::is_xml(&head) {
        return Err(reading.not_a_graph("XML, but neither GraphML nor GEXF"));
    }
    let is_table = table::FORMATS.iter().any(|table| table.id == format.id);
    if reading.wants_only_nodes && !is_table {
        return Ok(());
    } else if !reading.is_trial && (is_table || head.is_whole) {
        let end = memchr::memrchr(b'\n', head.bytes).map_or(0, |last| last + 1);
        reading.head = Some(head.bytes[..end].into());
    }
    reading.report.preview =
        head.lines(b"").take(PREVIEW_ROWS).map(|line| vec![excerpt(line, 160)]).collect();
    format.announce(reading);
    if let Err(error) = (format.read)(&mut text, reading) {
        // Once the text is used up, an error is about the whole of it.
        let about_whole = reading.foreign.is_some() || (text.rest().is_empty() && text.taken().is_empty());
        return Err(if about_whole { error } else { error.at(text.line()) });
    }
    if reading.parts.is_empty() {
        return Err(Error::in_file(format!("the file holds no graph in the {} format", format.label)));
    }
    offers::withdraw_failing(reading);
    check_names(reading, encoding);
    Ok(())
}

fn check_names(reading: &mut Reading, encoding: &'static Encoding) {
    let garbled =
        reading.parts.iter().map(|part| part.graph.names()).find_map(|names| match encoding == UTF_8 {
            true => names.first_undecodable().map(|node| quoted(&*names.get(node))),
            false => names
                .iter()
                .find(|name| name.contains(char::REPLACEMENT_CHARACTER))
                .map(|name| quoted(&*name)),
        });
    if let Some(name) = garbled {
        let message =
            format!("some node names, such as {name}, are not valid {}; set the encoding", encoding.name());
        reading
            .warn(message)
            .or("Read as Windows-1252", |options| options.encoding = Some("windows-1252".into()));
    }
}
