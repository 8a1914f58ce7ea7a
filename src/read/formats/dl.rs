//! UCINET DL: full and half matrices, edge lists and node lists, of one mode or two.

use super::{starts_with_word, take_word};
use crate::graph::{Directedness, GraphBuilder, Node};
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::read::report::{excerpt, quoted};
use crate::read::values::number::{node_position, whole};
use crate::{Error, Result};

pub const FORMAT: Format = Format { id: "dl", label: "UCINET DL", recognise, read };

fn recognise(head: &Head) -> bool {
    let start = head.bytes.trim_ascii_start();
    let after = start.get(2..start.len().min(200)).unwrap_or_default().to_ascii_lowercase();
    let is_size = |key: &str| {
        let value = |at: usize| after[at + key.len()..].iter().find(|byte| !b" \t=".contains(byte));
        let is_key = |at: usize| {
            at > 0 && !after[at - 1].is_ascii_alphanumeric() && starts_with_word(&after[at..], key)
        };
        (0..after.len()).any(|at| is_key(at) && value(at).is_some_and(u8::is_ascii_digit))
    };
    starts_with_word(start, "dl") && (is_size("n") || is_size("nr"))
}

fn words(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || take_word(&mut line, |byte| byte.is_ascii_whitespace() || *byte == b','))
}

#[derive(Default)]
struct Header {
    /// The numbers of rows and columns.
    sizes: [u64; 2],
    two_mode: bool,
    matrices: u64,
    layout: String,
    no_diagonal: bool,
    /// The labels of the rows, of the columns and of the matrices.
    labels: [Vec<Vec<u8>>; 3],
    embedded: [bool; 2],
}

impl Header {
    fn read(text: &mut Text) -> Result<Self> {
        let (mut header, mut list, mut previous) =
            (Self::default(), None::<usize>, [String::new(), String::new()]);
        while text.take_line()? {
            let mut line = text.taken().trim_ascii();
            // Among labels, only a line that looks like a setting is one.
            let keys = ["data", "labels", "row", "col", "column", "level", "matrix", "format", "diagonal"];
            let lower = line.to_ascii_lowercase();
            if keys.iter().any(|key| starts_with_word(line, key))
                && (line.contains(&b':') || line.contains(&b'=') || lower.ends_with(b"embedded"))
            {
                list = None;
            }
            while list.is_none() {
                let Some(word) =
                    take_word(&mut line, |byte| byte.is_ascii_whitespace() || b",=:".contains(byte))
                else {
                    break;
                };
                let word = excerpt(word, 40).to_lowercase();
                let sides = |of: &str| {
                    if of == "row" {
                        0..1
                    } else if of.starts_with("col") {
                        1..2
                    } else {
                        0..2
                    }
                };
                match (previous[1].as_str(), word.as_str(), whole(word.as_bytes())) {
                    (_, "data", _) => {
                        let unread = line.strip_prefix(b":").unwrap_or(line).len();
                        text.give_back(if unread > 0 {
                            text.taken().len() - text.taken().trim_ascii_end().len() + unread
                        } else {
                            0
                        });
                        return Ok(header);
                    }
                    ("n", _, Some(size)) => header.sizes = [size; 2],
                    ("nr", _, Some(size)) => (header.sizes[0], header.two_mode) = (size, true),
                    ("nc", _, Some(size)) => (header.sizes[1], header.two_mode) = (size, true),
                    ("nm", _, Some(count)) => header.matrices = count,
                    ("format", ..) => header.layout = word.clone(),
                    ("diagonal", "absent" | "no", _) => header.no_diagonal = true,
                    (_, "embedded", _) => sides(&previous[0]).for_each(|side| header.embedded[side] = true),
                    (of, "labels", _)
                        if !line.trim_ascii_start().to_ascii_lowercase().starts_with(b"embedded") =>
                    {
                        list = Some(if of == "level" || of == "matrix" { 2 } else { sides(of).start });
                        line = line.trim_ascii_start().strip_prefix(b":").unwrap_or(line);
                    }
                    _ => {}
                }
                previous = [std::mem::take(&mut previous[1]), word];
            }
            if let Some(list) = list {
                header.labels[list].extend(words(line).map(Vec::from));
            }
        }
        Err(Error::in_file("the file has no data: line; it may be cut off"))
    }
}

/// The nodes of the rows or of the columns. Labels met in the data take the next free place.
struct Side {
    /// Labels in upper case, since UCINET ignores it, and each as it was first spelled.
    places: GraphBuilder,
    labels: Vec<Vec<u8>>,
    size: usize,
    first: Node,
}

impl Side {
    fn place(&mut self, label: &[u8]) -> Node {
        let upper = str::from_utf8(label)
            .map_or_else(|_| label.to_ascii_uppercase(), |text| text.to_uppercase().into());
        let place = self.places.node(&upper);
        if place as usize == self.labels.len() {
            self.labels.push(label.into());
        }
        place
    }

    fn node(&mut self, cell: &[u8], embedded: bool) -> Result<Node> {
        if !embedded {
            return Ok(self.first + node_position(cell, self.size)?);
        }
        let place = self.place(cell);
        if place as usize >= self.size {
            return Err(Error::in_file(format!(
                "{} is one label more than the {} that the header promises",
                quoted(cell),
                self.size
            )));
        }
        Ok(self.first + place)
    }
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let header = Header::read(text)?;
    let two_mode = header.two_mode || header.layout.ends_with('2');
    let [rows, columns] = header.sizes;
    GraphBuilder::check_declared(rows.max(columns))?;
    let count = header.matrices.max(1);
    let all = reading.options.split.as_ref().is_some_and(|split| split.eq_ignore_ascii_case("matrix"));
    let side = |size: u64, first| Side {
        places: GraphBuilder::new(),
        labels: Vec::new(),
        size: size as usize,
        first,
    };
    let mut sides = [side(rows, 0), side(columns, rows as Node)];
    for (side, labels) in sides.iter_mut().zip(&header.labels) {
        labels.iter().for_each(|label| _ = side.place(label));
    }
    let options = crate::read::ReadOptions { split: None, ..reading.options.clone() };
    for matrix in 0..if all { count } else { 1 } {
        let mut records = Records::new(&options);
        records.builder.number_nodes(1, rows.saturating_add(if two_mode { columns } else { 0 }))?;
        let mut data = Data { header: &header, sides: &mut sides, two_mode, records: &mut records };
        match header.layout.trim_end_matches(['1', '2', 'b']) {
            "" | "fullmatrix" | "fm" | "upperhalf" | "uh" | "lowerhalf" | "lh" => data.matrix(text)?,
            "edgelist" | "el" | "nodelist" | "nl" if !header.layout.ends_with('b') => data.lists(text)?,
            _ => {
                return Err(Error::in_file(format!(
                    "the DL layout {} cannot be read",
                    quoted(&header.layout)
                )));
            }
        }
        for (index, side) in sides.iter().enumerate().take(1 + usize::from(two_mode)) {
            for place in 0..side.size as Node {
                let listed = header.labels[index].get(place as usize).filter(|_| !header.embedded[index]);
                if let Some(label) = listed.or(side.labels.get(place as usize)) {
                    records.builder.label(side.first + place, label);
                }
                if index == 1 {
                    records.builder.put_on_second_side(side.first + place);
                }
            }
        }
        let name = header.labels[2].get(matrix as usize).filter(|_| all).map(|label| excerpt(label, 60));
        reading.report.weight = Some("value".into());
        records.finish(name, reading)?;
    }
    if count > 1 {
        (reading.report.columns, reading.report.split) =
            (vec!["matrix".into()], all.then(|| "matrix".into()));
    }
    if count > 1 && !all {
        let notice = reading.warn(format!("the file holds {count} matrices, and only the first was read"));
        notice.or("One graph for each matrix", |options| options.split = Some("matrix".into()));
    } else if text.peek_past_space()?.is_some() {
        return Err(Error::in_file("there is more data than the header promises"));
    }
    Ok(())
}

struct Data<'a, 'b> {
    header: &'a Header,
    sides: &'a mut [Side; 2],
    two_mode: bool,
    records: &'a mut Records<'b>,
}

impl Data<'_, '_> {
    fn node(&mut self, end: usize, cell: &[u8]) -> Result<Node> {
        self.sides[if self.two_mode { end } else { 0 }].node(cell, self.header.embedded[end])
    }

    /// Up to the `!` that ends a matrix, if there is one.
    fn lists(&mut self, text: &mut Text) -> Result<()> {
        let has_weights = self.header.layout.starts_with('e');
        while text.take_line()? {
            let mut cells = words(text.taken());
            let source = match cells.next() {
                Some(b"!") => break,
                Some(source) => self.node(0, source)?,
                None => continue,
            };
            while let Some(target) = cells.next() {
                let target = self.node(1, target)?;
                if has_weights && let Some(weight) = cells.next() {
                    self.records.weight(weight);
                }
                self.records.add(source, target, text)?;
            }
        }
        Ok(())
    }

    /// Rows may wrap over lines, so only the count of cells tells where one is.
    fn matrix(&mut self, text: &mut Text) -> Result<()> {
        let [rows, columns] = self.header.sizes.map(|size| size as Node);
        let half = self.header.layout.bytes().next().filter(|first| b"ul".contains(first));
        if half.is_some() {
            self.records.builder.declare(Directedness::Undirected);
        }
        let mut column_nodes: Vec<Node> =
            (0..columns).map(|column| column + if self.two_mode { rows } else { 0 }).collect();
        if self.header.embedded[1] {
            for node in &mut column_nodes {
                take_cell(text)?;
                *node = self.node(1, unquoted(text.taken()))?;
            }
        }
        for row in 0..rows {
            let source = match self.header.embedded[0] {
                true => take_cell(text).and_then(|()| self.node(0, unquoted(text.taken())))?,
                false => row,
            };
            let span = match half {
                Some(b'u') => row..columns,
                Some(_) => 0..columns.min(row + 1),
                None => 0..columns,
            };
            for column in span.filter(|&column| column != row || !self.header.no_diagonal || self.two_mode) {
                take_cell(text)?;
                self.records.add_cell(source, column_nodes[column as usize], text.taken(), text)?;
            }
        }
        Ok(())
    }
}

#[inline]
fn take_cell(text: &mut Text) -> Result<()> {
    loop {
        match text.peek_past_space()? {
            Some(b',') => text.advance(1),
            Some(b'"') => return text.take_quoted(false).map(drop),
            Some(_) => return text.take_until(|byte| byte.is_ascii_whitespace() || byte == b',').map(drop),
            None => {
                return Err(Error::in_file(
                    "the matrix has fewer values than the header promises; the file may be cut off",
                ));
            }
        }
    }
}

fn unquoted(cell: &[u8]) -> &[u8] {
    cell.strip_prefix(b"\"").and_then(|cell| cell.strip_suffix(b"\"")).unwrap_or(cell)
}
