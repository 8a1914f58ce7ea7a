//! What the XML formats share. Entities and DTDs are never fetched or expanded.

use super::{cut_off, deeper};
use crate::graph::ColumnKind;
use crate::read::bytes::Text;
use crate::read::format::Head;
use crate::{Error, Result};
use encoding_rs::Encoding;
use quick_xml::events::{BytesStart, Event};
use std::borrow::Cow;

pub fn is_xml(head: &Head) -> bool {
    let start = head.bytes.trim_ascii_start();
    start.starts_with(b"<?xml") || start.starts_with(b"<svg") || start.starts_with(b"<!")
}

pub fn has_root(head: &Head, name: &str) -> bool {
    let mut reader = quick_xml::Reader::from_reader(head.bytes.trim_ascii_start());
    while head.bytes.trim_ascii_start().starts_with(b"<") {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return root.local_name().into_inner().eq_ignore_ascii_case(name);
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    false
}

/// The encoding that an XML declaration names.
pub fn declared_encoding(head: &[u8]) -> Option<&'static Encoding> {
    match quick_xml::Reader::from_reader(head.starts_with(b"<?xml").then_some(head)?).read_event() {
        // A declaration that reads as ASCII is not in UTF-16, whatever it says.
        Ok(Event::Decl(declaration)) => declaration.encoder().map(Encoding::output_encoding),
        _ => None,
    }
}

/// Text with an entity that XML does not define is left as it is.
pub fn unescape(text: &str) -> Cow<'_, str> {
    if !text.as_bytes().contains(&b'&') {
        return text.into();
    }
    quick_xml::escape::unescape(text).unwrap_or(text.into())
}

/// For a type of GraphML or of GEXF.
pub fn column_kind(declared: &str) -> Option<ColumnKind> {
    match declared {
        "" => None,
        "int" | "integer" | "long" | "short" | "byte" => Some(ColumnKind::Whole),
        "float" | "double" | "bigdecimal" => Some(ColumnKind::Real),
        "boolean" => Some(ColumnKind::Flag),
        _ => Some(ColumnKind::Text),
    }
}

pub struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    /// The values of these attributes, empty where one is absent.
    #[inline]
    pub fn get<const N: usize>(&self, names: [&str; N]) -> Result<[Cow<'_, str>; N]> {
        let mut values = [const { Cow::Borrowed("") }; N];
        self.fill(&names, &mut values).map(|()| values)
    }

    fn fill<'a>(&'a self, names: &[&str], values: &mut [Cow<'a, str>]) -> Result<()> {
        for attribute in self.0.attributes().with_checks(false) {
            let attribute =
                attribute.map_err(|error| Error::in_file(format!("the XML is damaged ({error})")))?;
            if let (Some(at), Cow::Borrowed(value)) =
                (names.iter().position(|name| *name == attribute.key.0), attribute.value)
            {
                values[at] = unescape(value);
            }
        }
        Ok(())
    }
}

/// Is told of each element by its name without prefix.
pub trait Visitor {
    fn open(&mut self, name: &str, element: Element, text: &Text) -> Result<()>;
    /// `content` is the text since the last element opened.
    fn close(&mut self, name: &str, content: &str, text: &Text) -> Result<()>;
}

pub fn walk(text: &mut Text, visitor: &mut dyn Visitor) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(text);
    let (mut buffer, mut content, mut depth, mut is_leaf) = (Vec::new(), String::new(), 0, false);
    loop {
        // White space between elements needs no event, but that after an entity is content.
        reader.config_mut().trim_text_start = !is_leaf || content.is_empty();
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(explain)? {
            Event::Start(element) => {
                (depth, is_leaf) = (deeper(depth)?, true);
                content.clear();
                visitor.open(element.local_name().into_inner(), Element(&element), reader.get_ref())?;
            }
            Event::Empty(element) => {
                let name = element.local_name().into_inner();
                visitor.open(name, Element(&element), reader.get_ref())?;
                visitor.close(name, "", reader.get_ref())?;
                is_leaf = false;
            }
            Event::End(element) => {
                let content = if is_leaf { content.trim_end() } else { "" };
                visitor.close(element.local_name().into_inner(), content, reader.get_ref())?;
                (depth, is_leaf) = (depth.saturating_sub(1), false);
            }
            Event::Text(piece) => content += &piece,
            Event::CData(piece) => content += &piece,
            Event::GeneralRef(entity) => {
                content += &unescape(&format!("&{};", &*entity));
            }
            Event::Eof if depth > 0 => return Err(cut_off()),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn explain(error: quick_xml::Error) -> Error {
    match error {
        quick_xml::Error::Io(error) => Error::in_file(error.to_string()),
        quick_xml::Error::Encoding(_) => {
            Error::in_file("the XML is not valid UTF-8; set the encoding, such as windows-1252")
        }
        error => Error::in_file(format!("the XML is damaged or cut off ({error})")),
    }
}
