//! Pajek networks and projects. Several relations make one graph, unless it is split by `relation`.

use super::{starts_with_word, take_word, tokens, unescape_entities};
use crate::graph::{ColumnKind, Directedness, MAX_COLUMNS, Node};
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::read::report::{excerpt, quoted};
use crate::read::values::number::{is_missing, node_position, plain, whole};
use crate::{Error, Result};

pub const FORMAT: Format = Format { id: "pajek", label: "Pajek", recognise, read };

fn recognise(head: &Head) -> bool {
    let keywords = ["*vertices", "*network", "*partition", "*vector", "*description"];
    head.lines(b"%#/").take(3).any(|line| keywords.iter().any(|keyword| starts_with_word(line, keyword)))
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Vertices,
    Pairs,
    Lists,
    /// With the number of cells read.
    Matrix(u64),
    /// A partition, a vector or the like, whose `*Vertices` line starts no network.
    Other,
    /// The lines after that, where they give each node a value.
    Values,
    Between,
}

/// A name, and a line for each node.
type Values = (String, Vec<Box<[u8]>>);

struct Network<'a> {
    records: Records<'a>,
    name: Option<String>,
    nodes: usize,
    /// The size of the first side, or 0.
    first_side: usize,
    relation: Vec<u8>,
    several_relations: bool,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let (mut network, mut name, mut section) = (None::<Network>, None, Section::Between);
    // Partitions and vectors, each waiting for a network of its length, and the name of one that is about to start.
    let (mut columns, mut column_name) = (Vec::<Values>::new(), None);
    while text.take_line()? {
        let mut line = text.taken().trim_ascii();
        match (line.first(), &mut network) {
            (Some(b'*'), _) => {}
            (None | Some(b'%' | b'#'), _) => continue,
            _ if let (Section::Values, Some((_, values))) = (section, columns.last_mut()) => {
                values.push(line.into());
                continue;
            }
            (_, None) => continue,
            (_, Some(network)) => {
                network.row(line, &mut section, text)?;
                continue;
            }
        }
        network.iter().try_for_each(|network| network.check_whole(section))?;
        let length = 1 + line[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let keyword = line.split_off(..length).unwrap_or_default().to_ascii_lowercase();
        section = match &keyword[..] {
            b"*network" => {
                name = Some(excerpt(line.trim_ascii(), 60)).filter(|name| !name.is_empty());
                Section::Between
            }
            b"*vertices" if section == Section::Other => match column_name.take() {
                Some(name) if columns.len() <= MAX_COLUMNS => {
                    columns.push((name, Vec::new()));
                    Section::Values
                }
                _ => Section::Between,
            },
            b"*vertices" => {
                if let Some(previous) = network.take() {
                    previous.finish(true, &mut columns, reading)?;
                }
                network = Some(Network::new(line, name.take(), reading)?);
                Section::Vertices
            }
            b"*arcs" | b"*edges" | b"*arcslist" | b"*edgeslist" | b"*matrix" => {
                let network =
                    network.as_mut().ok_or_else(|| Error::in_file("edges come before any *Vertices line"))?;
                network.start_edges(&keyword, line)
            }
            b"*partition" | b"*vector" | b"*permutation" | b"*cluster" | b"*hierarchy" => {
                let name = Some(line.trim_ascii()).filter(|name| !name.is_empty()).unwrap_or(&keyword[1..]);
                let name = excerpt(name, 60).trim_matches('"').into();
                column_name = matches!(&keyword[..], b"*partition" | b"*vector").then_some(name);
                Section::Other
            }
            b"*description" => Section::Between,
            _ => {
                reading.warn(format!("the section {} is not known, and was left out", quoted(&keyword)));
                Section::Between
            }
        };
    }
    let network =
        network.ok_or_else(|| Error::in_file("the file has no network, only data about its nodes"))?;
    network.check_whole(section)?;
    network.finish(!reading.parts.is_empty(), &mut columns, reading)
}

impl<'a> Network<'a> {
    fn new(sizes: &[u8], name: Option<String>, reading: &Reading<'a>) -> Result<Self> {
        let mut sizes = tokens(sizes).map(whole);
        let nodes = sizes
            .next()
            .flatten()
            .ok_or_else(|| Error::in_file("*Vertices must give the number of nodes"))?;
        let first_side = sizes.next().flatten().filter(|&size| size < nodes).unwrap_or(0) as usize;
        let mut records = Records::new(reading.options);
        records.builder.number_nodes(1, nodes)?;
        if first_side > 0 {
            (first_side as Node..nodes as Node).for_each(|node| records.builder.put_on_second_side(node));
        }
        Ok(Self {
            records,
            name,
            nodes: nodes as usize,
            first_side,
            relation: Vec::new(),
            several_relations: false,
        })
    }

    fn start_edges(&mut self, keyword: &[u8], mut rest: &[u8]) -> Section {
        let words: Vec<&[u8]> =
            std::iter::from_fn(|| take_word(&mut rest, u8::is_ascii_whitespace)).take(3).collect();
        let relation = match words[..] {
            [[b':', ..], .., name] => name,
            [[b':', number @ ..]] => number,
            _ => b"",
        };
        self.several_relations |= relation != self.relation && !self.records.builder.ends().is_empty();
        self.relation = relation.into();
        self.records.direction(match keyword[1] {
            b'e' => Directedness::Undirected,
            b'a' => Directedness::Directed,
            _ => Directedness::Unstated,
        });
        match keyword {
            b"*matrix" => Section::Matrix(0),
            _ if keyword.ends_with(b"list") => Section::Lists,
            _ => Section::Pairs,
        }
    }

    /// The rows and columns of a matrix.
    fn shape(&self) -> (u64, u64) {
        (
            if self.first_side > 0 { self.first_side } else { self.nodes } as u64,
            (self.nodes - self.first_side) as u64,
        )
    }

    fn check_whole(&self, section: Section) -> Result<()> {
        let (rows, columns) = self.shape();
        match section {
            Section::Matrix(cells) if cells < rows * columns => Err(Error::in_file(format!(
                "the matrix has {cells} of its {} values; the file may be cut off",
                rows * columns
            ))),
            _ => Ok(()),
        }
    }

    /// Pajek hides a line by making a node's number negative.
    fn node(&self, cell: &[u8]) -> Result<Node> {
        node_position(cell.strip_prefix(b"-").unwrap_or(cell), self.nodes)
    }

    fn name_relation(&mut self, own: Option<&[u8]>) {
        if let Some(relation) = own.or(Some(&self.relation[..]).filter(|relation| !relation.is_empty())) {
            self.records.attribute(b"relation", relation);
        }
    }

    fn row(&mut self, mut line: &[u8], section: &mut Section, text: &Text) -> Result<()> {
        let mut cells = tokens(line).peekable();
        let own_relation = cells.next_if(|cell| cell.ends_with(b":")).map(|cell| &cell[..cell.len() - 1]);
        match section {
            Section::Vertices => {
                let mut word = || take_word(&mut line, u8::is_ascii_whitespace).unwrap_or_default();
                let node = self.node(word())?;
                self.records.builder.label(node, &unescape_entities(word()));
                for (name, value) in [b"x", b"y", b"z"]
                    .into_iter()
                    .zip(std::iter::repeat_with(word).take_while(|word| plain(word).is_some()))
                {
                    self.records.builder.attributes.set(node, name, Some(ColumnKind::Real), value);
                }
            }
            Section::Pairs => {
                let source = self.node(cells.next().unwrap_or_default())?;
                let target = self.node(cells.next().unwrap_or_default())?;
                // Words in that place start the drawing attributes.
                let is_weight =
                    |cell: &&[u8]| !(cell[0].is_ascii_alphabetic() || cell[0] == b'[') || is_missing(cell);
                if let Some(weight) = cells.next().filter(is_weight) {
                    self.records.attribute(b"weight", weight);
                }
                self.name_relation(own_relation);
                self.records.add(source, target, text)?;
            }
            Section::Lists => {
                let source = self.node(cells.next().unwrap_or_default())?;
                for cell in cells {
                    self.name_relation(own_relation);
                    self.records.add(source, self.node(cell)?, text)?;
                }
            }
            Section::Matrix(count) => {
                let (rows, columns) = self.shape();
                for cell in cells {
                    if *count >= rows * columns {
                        return Err(Error::in_file("the matrix has more values than its nodes allow"));
                    }
                    if cell != b"0" {
                        self.name_relation(None);
                    }
                    let (row, column) = (*count / columns, *count % columns + self.first_side as u64);
                    self.records.add_cell(row as Node, column as Node, cell, text)?;
                    *count += 1;
                }
            }
            Section::Other | Section::Values | Section::Between => {}
        }
        Ok(())
    }

    fn finish(
        mut self,
        one_of_several: bool,
        columns: &mut Vec<Values>,
        reading: &mut Reading,
    ) -> Result<()> {
        for (name, values) in columns.extract_if(.., |(_, values)| values.len() == self.nodes) {
            (0..).zip(values).for_each(|(node, value)| {
                self.records.builder.attributes.set(node, name.as_bytes(), None, &value)
            });
        }
        if self.several_relations && reading.options.split.is_none() {
            let notice = reading.note("the file's relations were merged into one graph".into());
            notice.or("One graph for each relation", |options| options.split = Some("relation".into()));
        }
        self.records.finish(self.name.filter(|_| one_of_several), reading)
    }
}
