//! GEXF. An edge that is present in several spells gives one record for each, at its start.

use super::xml::{self, Element, Visitor};
use crate::graph::{Directedness, Node, SIDE_ATTRIBUTE};
use crate::read::bytes::Text;
use crate::read::format::Format;
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::read::report::quoted;
use crate::read::values::date;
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
    /// The title of the attribute last declared, and those of nodes and of edges that have a default, with it.
    declared: String,
    defaults: [Vec<(String, String)>; 2],
    /// What a date with no zone of its own is to end in.
    zone: String,
    node: Option<Node>,
    edge: Edge,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let (titles, declaring_for_edges, declared, defaults, zone, node, edge) = Default::default();
    let (records, direction) = (Records::new(reading.options).with_own_weight(), Directedness::Undirected);
    let mut document =
        Document { records, direction, titles, declaring_for_edges, declared, defaults, zone, node, edge };
    xml::walk(text, &mut document)?;
    if !document.zone.is_empty() && date::parse(zoned("2000-01-01", &document.zone).as_bytes()).is_none() {
        reading.warn(format!(
            "the time zone {} is not known, so times were read as UTC",
            quoted(&document.zone)
        ));
    }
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

/// A date that has no zone, in this one.
fn zoned<'a>(time: &'a str, zone: &str) -> Cow<'a, str> {
    match time.split_once('T') {
        _ if zone.is_empty() || time.as_bytes().get(4) != Some(&b'-') => time.into(),
        Some((_, clock)) if clock.contains(['Z', '+', '-']) => time.into(),
        Some(_) => format!("{time} {zone}").into(),
        None => format!("{time} 00:00 {zone}").into(),
    }
}

/// The times in `<[1, 5]>`, or the starts in `<[1, 2]; [5, 6]>`.
fn starts_in<'a>(stamps: &'a str, intervals: &'a str) -> impl Iterator<Item = String> {
    let starts = intervals.split(';').filter_map(|interval| interval.split(',').next());
    let bare =
        stamps.split(',').chain(starts).map(|time| time.trim_matches(['<', '[', '(', ']', '>', ' ', '"']));
    bare.filter(|time| !time.is_empty()).map(String::from)
}

impl Visitor for Document<'_> {
    fn open(&mut self, name: &str, element: Element, text: &Text) -> Result<()> {
        let edge = &mut self.edge;
        match name {
            "graph" => {
                let [kind, zone] = element.get(["defaultedgetype", "timezone"])?;
                (self.direction, self.zone) = (direction(&kind).unwrap_or(self.direction), zone.into());
            }
            "attributes" => self.declaring_for_edges = element.get(["class"])?[0] == "edge",
            "attribute" => {
                let [id, title, kind] = element.get(["id", "title", "type"])?;
                self.declared = if title.is_empty() { id.to_string() } else { title.into() };
                if !self.declaring_for_edges {
                    self.records.builder.attributes.column(self.declared.as_bytes(), xml::column_kind(&kind));
                }
                self.titles[usize::from(self.declaring_for_edges)].insert(id.into(), self.declared.clone());
            }
            "node" => {
                let [id, label] = element.get(["id", "label"])?;
                if id.is_empty() {
                    return Err(Error::in_file("a node has no id"));
                }
                let node = *self.node.insert(self.records.declare_node(id.as_bytes(), text)?);
                self.records.builder.label(node, label.as_bytes());
                for (title, value) in &self.defaults[0] {
                    self.records.builder.attributes.set(node, title.as_bytes(), None, value.as_bytes());
                }
            }
            "edge" => {
                let [source, target, weight, kind, stamps, intervals, starts @ ..] = element.get([
                    "source",
                    "target",
                    "weight",
                    "type",
                    "timestamps",
                    "intervals",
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
                if !stamps.is_empty() || !intervals.is_empty() {
                    edge.spells.extend(starts_in(&stamps, &intervals));
                }
            }
            "spell" | "slice" if edge.is_open => {
                edge.spells.push(first_given(&element.get(["start", "startopen", "timestamp"])?).into());
            }
            "attvalue" => {
                let [value, key, old_key, bounds @ ..] = element.get([
                    "value",
                    "for",
                    "id",
                    "start",
                    "startopen",
                    "timestamp",
                    "end",
                    "endopen",
                ])?;
                let key = if key.is_empty() { old_key } else { key };
                let title = self.titles[usize::from(edge.is_open)].get(&*key).map_or(&*key, String::as_str);
                if !edge.is_open {
                    let Some(node) = self.node else { return Ok(()) };
                    self.records.builder.attributes.set(node, title.as_bytes(), None, value.as_bytes());
                    if title == SIDE_ATTRIBUTE && value == "1" {
                        self.records.builder.put_on_second_side(node);
                    }
                } else if title.eq_ignore_ascii_case("weight") && !first_given(&bounds).is_empty() {
                    edge.weights.push((first_given(&bounds[..3]).into(), value.into()));
                } else if edge.values.len() < MAX_VALUES {
                    edge.values.push((title.into(), value.into()));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str, content: &str, text: &Text) -> Result<()> {
        let (edge, records) = (&mut self.edge, &mut self.records);
        let defaults = &mut self.defaults[usize::from(self.declaring_for_edges)];
        if name == "default" && defaults.len() < MAX_VALUES {
            defaults.push((self.declared.clone(), content.into()));
        }
        if name != "edge" || !std::mem::take(&mut edge.is_open) {
            return Ok(());
        }
        let mut add = |start: &str, weight: &str| {
            let in_zone = zoned(start, &self.zone);
            let is_known = in_zone == start || date::parse(in_zone.as_bytes()).is_some();
            let own = [("weight", weight), ("start", if is_known { &in_zone } else { start })];
            // The last value of a name stands.
            let named =
                self.defaults[1].iter().chain(&edge.values).map(|(title, value)| (&**title, &**value));
            for (name, value) in named.chain(own.into_iter().filter(|(_, value)| !value.is_empty())) {
                records.attribute(name.as_bytes(), value.as_bytes());
            }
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
