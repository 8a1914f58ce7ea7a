//! GEXF. An edge that is present in several spells gives one record for each, at its start.

use super::xml::{self, Element, Visitor};
use crate::graph::{Directedness, Node};
use crate::read::bytes::Text;
use crate::read::format::Format;
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::{Error, Result};
use foldhash::HashMap;
use std::borrow::Cow;

pub const FORMAT: Format =
    Format { id: "gexf", label: "GEXF", recognise: |head| xml::has_root(head, "gexf"), read };

/// An edge has at most this many values that do not change with time.
const MAX_VALUES: usize = 200;

#[derive(Default)]
struct Edge {
    is_open: bool,
    source: String,
    target: String,
    weight: String,
    start: String,
    /// Each attribute's title and value.
    values: Vec<(String, String)>,
    spells: Vec<String>,
    /// Each start and weight, where the weight changes with time.
    weights: Vec<(String, String)>,
}

struct Document<'a> {
    records: Records<'a>,
    direction: Directedness,
    /// The titles of the attributes of nodes, and of edges.
    titles: [HashMap<String, String>; 2],
    declaring_for_edges: bool,
    node: Option<Node>,
    edge: Edge,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let (titles, declaring_for_edges, node, edge) = Default::default();
    let records = Records::new(reading.options);
    let mut document =
        Document { records, direction: Directedness::Undirected, titles, declaring_for_edges, node, edge };
    xml::walk(text, &mut document)?;
    document.records.builder.declare(document.direction);
    document.records.finish(None, reading)
}

fn direction(kind: &str) -> Option<Directedness> {
    match kind {
        "directed" => Some(Directedness::Directed),
        "undirected" | "mutual" => Some(Directedness::Undirected),
        _ => None,
    }
}

fn first_given<'a>(values: &'a [Cow<str>]) -> &'a str {
    values.iter().find(|value| !value.is_empty()).map_or("", |value| value)
}

impl Visitor for Document<'_> {
    fn open(&mut self, name: &str, element: Element, text: &Text) -> Result<()> {
        let edge = &mut self.edge;
        match name {
            "graph" => {
                self.direction = direction(&element.get(["defaultedgetype"])?[0]).unwrap_or(self.direction)
            }
            "attributes" => self.declaring_for_edges = element.get(["class"])?[0] == "edge",
            "attribute" => {
                let [id, title] = element.get(["id", "title"])?;
                self.titles[usize::from(self.declaring_for_edges)].insert(id.into(), title.into());
            }
            "node" => {
                let [id, label] = element.get(["id", "label"])?;
                if id.is_empty() {
                    return Err(Error::new("a node has no id"));
                }
                let node = *self.node.insert(self.records.declare_node(id.as_bytes(), text)?);
                self.records.builder.label(node, label.as_bytes());
            }
            "edge" => {
                let [source, target, weight, kind, stamps, starts @ ..] = element.get([
                    "source",
                    "target",
                    "weight",
                    "type",
                    "timestamps",
                    "start",
                    "startopen",
                    "timestamp",
                ])?;
                self.records.direction(direction(&kind).unwrap_or(self.direction));
                edge.is_open = true;
                (*source).clone_into(&mut edge.source);
                (*target).clone_into(&mut edge.target);
                (*weight).clone_into(&mut edge.weight);
                first_given(&starts).clone_into(&mut edge.start);
                if !stamps.is_empty() {
                    edge.spells.extend(
                        stamps.trim_matches(['<', '[', ']', '>']).split(',').map(|stamp| stamp.trim().into()),
                    );
                }
            }
            "spell" | "slice" if edge.is_open => {
                edge.spells.push(first_given(&element.get(["start", "startopen", "timestamp"])?).into());
            }
            "attvalue" => {
                let [value, key, old_key, starts @ ..] =
                    element.get(["value", "for", "id", "start", "startopen", "timestamp"])?;
                let key = if key.is_empty() { old_key } else { key };
                let title = self.titles[usize::from(edge.is_open)].get(&*key).map_or(&*key, String::as_str);
                if !edge.is_open {
                    let on_second_side = self.node.filter(|_| title == "bipartite" && value == "1");
                    on_second_side.into_iter().for_each(|node| self.records.builder.put_on_second_side(node));
                } else if title.eq_ignore_ascii_case("weight") && !first_given(&starts).is_empty() {
                    edge.weights.push((first_given(&starts).into(), value.into()));
                } else if edge.values.len() < MAX_VALUES {
                    edge.values.push((title.into(), value.into()));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str, _: &str, text: &Text) -> Result<()> {
        let (edge, records) = (&mut self.edge, &mut self.records);
        if name != "edge" || !std::mem::take(&mut edge.is_open) {
            return Ok(());
        }
        let mut add = |start: &str, weight: &str| {
            for (name, value) in
                [("weight", weight), ("start", start)].into_iter().filter(|(_, value)| !value.is_empty())
            {
                records.attribute(name.as_bytes(), value.as_bytes());
            }
            edge.values
                .iter()
                .for_each(|(title, value)| records.attribute(title.as_bytes(), value.as_bytes()));
            records.add_named(edge.source.as_bytes(), edge.target.as_bytes(), text)
        };
        if !edge.weights.is_empty() {
            edge.weights.iter().try_for_each(|(start, weight)| add(start, weight))?;
        } else if !edge.spells.is_empty() {
            edge.spells.iter().try_for_each(|start| add(start, &edge.weight))?;
        } else {
            add(&edge.start, &edge.weight)?;
        }
        edge.values.clear();
        edge.spells.clear();
        edge.weights.clear();
        Ok(())
    }
}
