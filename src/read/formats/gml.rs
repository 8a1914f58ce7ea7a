//! GML: keys with values, and lists of them in square brackets.

use super::{cut_off, deeper, peek_past_comments, set, starts_with_word, unescape_entities};
use crate::graph::{ColumnKind, Directedness, MAX_COLUMNS, SIDE_ATTRIBUTE};
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::read::report::quoted;
use crate::{Error, Result};
use std::borrow::Cow;

pub const FORMAT: Format = Format { id: "gml", label: "GML", recognise, read };

fn recognise(head: &Head) -> bool {
    let start: Vec<u8> =
        head.lines(b"#").flat_map(|line| line.iter().chain(b" ")).copied().take(4096).collect();
    let start = start.split(|&byte| byte == b'"').step_by(2).collect::<Vec<_>>().join(&b' ');
    let opens_graph = |at: usize| {
        (at == 0 || start[at - 1].is_ascii_whitespace())
            && starts_with_word(&start[at..], "graph")
            && start[at + 5..].trim_ascii_start().starts_with(b"[")
    };
    // DOT has `graph [` too, but only inside braces.
    let first = memchr::memchr2_iter(b'g', b'G', &start).find(|&at| opens_graph(at));
    first.is_some_and(|at| !start[..at].contains(&b'{'))
}

/// A bare integer is a number, so `01` and `+1` are 1.
#[inline]
fn without_padding(mut word: &[u8]) -> &[u8] {
    while let [b'0' | b'+', rest @ ..] = word
        && !rest.is_empty()
        && rest.iter().all(u8::is_ascii_digit)
    {
        word = rest;
    }
    word
}

enum Value {
    /// A number or a string, whose text is in [`Parser::value`].
    Simple,
    List,
}

struct Parser<'a, 'b> {
    text: &'a mut Text<'b>,
    key: Vec<u8>,
    value: Vec<u8>,
    is_quoted: bool,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let mut parser = Parser { text, key: Vec::new(), value: Vec::new(), is_quoted: false };
    while parser.peek()?.is_some() {
        match parser.pair()? {
            Some(Value::List) if parser.key.eq_ignore_ascii_case(b"graph") => parser.graph(reading)?,
            Some(Value::List) => parser.skip_list(0)?,
            Some(Value::Simple) => {}
            None => return Err(Error::in_file("this ] closes nothing")),
        }
    }
    Ok(())
}

impl Parser<'_, '_> {
    #[inline]
    fn peek(&mut self) -> Result<Option<u8>> {
        peek_past_comments(self.text)
    }

    /// The next key and its value, or `None` at the end of a list.
    fn pair(&mut self) -> Result<Option<Value>> {
        let ends_word =
            |byte: u8| byte <= b' ' && byte.is_ascii_whitespace() || matches!(byte, b'[' | b']' | b'"');
        match self.peek()?.ok_or_else(cut_off)? {
            b']' => {
                self.text.advance(1);
                return Ok(None);
            }
            b'[' | b'"' => return Err(Error::in_file("a value stands where a key should be")),
            _ => set(&mut self.key, self.text.take_until(ends_word)?),
        }
        let first = self.peek()?.ok_or_else(cut_off)?;
        self.is_quoted = first == b'"';
        match first {
            b'[' => {
                self.text.advance(1);
                return Ok(Some(Value::List));
            }
            b']' => return Err(Error::in_file(format!("the key {} has no value", quoted(&self.key)))),
            b'"' => self.string()?,
            _ => set(&mut self.value, without_padding(self.text.take_until(ends_word)?)),
        }
        Ok(Some(Value::Simple))
    }

    fn string(&mut self) -> Result<()> {
        set(&mut self.value, self.text.take_quoted(false)?);
        // Gephi writes a quote inside a string as \", which the format does not provide for.
        while self.value.ends_with(b"\\")
            && self.text.rest().first().is_some_and(|next| !b" \t\r\n]".contains(next))
        {
            self.value.pop();
            self.value.push(b'"');
            self.text.give_back(1);
            self.value.extend_from_slice(self.text.take_quoted(true)?);
        }
        if let Cow::Owned(text) = unescape_entities(&self.value) {
            self.value = text;
        }
        Ok(())
    }

    fn skip_list(&mut self, depth: usize) -> Result<()> {
        let depth = deeper(depth)?;
        while let Some(value) = self.pair()? {
            if let Value::List = value {
                self.skip_list(depth)?;
            }
        }
        Ok(())
    }

    /// The next key that has a simple value. False at the end of the list.
    #[inline]
    fn simple_pair(&mut self) -> Result<bool> {
        loop {
            match self.pair()? {
                Some(Value::List) => self.skip_list(2)?,
                value => return Ok(value.is_some()),
            }
        }
    }

    fn graph(&mut self, reading: &mut Reading) -> Result<()> {
        let mut records = Records::new(reading.options);
        let mut direction = Directedness::Undirected;
        let [mut first, mut second] = [Vec::new(), Vec::new()];
        while let Some(value) = self.pair()? {
            self.key.make_ascii_lowercase();
            match (value, &self.key[..]) {
                (Value::List, b"node") => self.node(&mut records, &mut first, &mut second)?,
                (Value::List, b"edge") => self.edge(&mut records, &mut first, &mut second)?,
                (Value::List, _) => self.skip_list(1)?,
                (Value::Simple, b"directed") if self.value != b"0" => direction = Directedness::Directed,
                (Value::Simple, _) => {}
            }
        }
        records.default_direction(direction);
        records.finish(None, reading)
    }

    fn node(&mut self, records: &mut Records, id: &mut Vec<u8>, label: &mut Vec<u8>) -> Result<()> {
        // The id may come after them.
        let mut attributes = Vec::new();
        id.clear();
        label.clear();
        while self.simple_pair()? {
            let is = |key: &str| self.key.eq_ignore_ascii_case(key.as_bytes());
            if is("id") {
                set(id, &self.value);
            } else if (is("label") && !self.value.is_empty()) || (is("name") && label.is_empty()) {
                set(label, &self.value);
            }
            if !is("id") && !is("label") && attributes.len() <= MAX_COLUMNS {
                attributes.push((
                    self.key.clone(),
                    self.is_quoted.then_some(ColumnKind::Text),
                    self.value.clone(),
                ));
            }
        }
        if id.is_empty() && label.is_empty() {
            return Err(Error::in_file("a node has no id"));
        }
        let node = records.declare_node(if id.is_empty() { label } else { id }, self.text)?;
        records.builder.label(node, label);
        for (key, kind, value) in attributes {
            records.builder.attributes.set(node, &key, kind, &value);
            if key.eq_ignore_ascii_case(SIDE_ATTRIBUTE.as_bytes()) && value == b"1" {
                records.builder.put_on_second_side(node);
            }
        }
        Ok(())
    }

    fn edge(&mut self, records: &mut Records, source: &mut Vec<u8>, target: &mut Vec<u8>) -> Result<()> {
        let mut direction = Directedness::Unstated;
        source.clear();
        target.clear();
        while self.simple_pair()? {
            match &self.key[..] {
                key if key.eq_ignore_ascii_case(b"source") && source.is_empty() => set(source, &self.value),
                key if key.eq_ignore_ascii_case(b"target") && target.is_empty() => set(target, &self.value),
                b"directed" => {
                    direction =
                        if self.value == b"0" { Directedness::Undirected } else { Directedness::Directed }
                }
                key => records.attribute(key, &self.value),
            }
        }
        records.direction(direction);
        records.add_named(source, target, self.text)
    }
}
