//! GraphML. The nodes of nested graphs belong to the outermost one.

use super::xml::{self, Element, Visitor};
use crate::graph::{Directedness, Node};
use crate::read::bytes::Text;
use crate::read::format::Format;
use crate::read::own;
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::{Error, Result};
use std::borrow::Cow;

pub const FORMAT: Format =
    Format { id: "graphml", label: "GraphML", recognise: |head| xml::has_root(head, "graphml"), read };

struct Key {
    name: String,
    for_edges: bool,
    is_boolean: bool,
    default: Option<String>,
}

#[derive(Default)]
struct Edge {
    is_open: bool,
    source: String,
    target: String,
    /// The keys for which it has data.
    given: Vec<usize>,
}

struct Document<'a, 'b> {
    reading: &'a mut Reading<'b>,
    records: Records<'b>,
    keys: Vec<Key>,
    key_ids: foldhash::HashMap<String, usize>,
    /// The edge keys that have a default.
    defaults: Vec<usize>,
    /// The default direction of each open graph.
    graphs: Vec<Directedness>,
    /// Each open node, and whether it has its label.
    nodes: Vec<(Node, bool)>,
    edge: Edge,
    /// The key of the open `data` element. Whatever is inside it belongs to another vocabulary.
    data: Option<usize>,
    /// How many elements are open inside it.
    inside_data: usize,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let records = Records::new(reading.options);
    let (keys, key_ids, defaults, graphs, nodes, edge) = Default::default();
    xml::walk(
        text,
        &mut Document {
            reading,
            records,
            keys,
            key_ids,
            defaults,
            graphs,
            nodes,
            edge,
            data: None,
            inside_data: 0,
        },
    )
}

impl Visitor for Document<'_, '_> {
    fn open(&mut self, name: &str, element: Element, text: &Text) -> Result<()> {
        if self.data.is_some() {
            self.inside_data += 1;
            return Ok(());
        } else if name == "graph" {
            // An edge may hold a graph, which comes after its data.
            self.close_edge(text)?;
        }
        match (name, self.graphs.last()) {
            ("key", _) => {
                let [id, name, domain, kind] = element.get(["id", "attr.name", "for", "attr.type"])?;
                let name = if name.is_empty() { &id } else { &name }.to_string();
                self.key_ids.insert(id.into(), self.keys.len());
                let for_edges = matches!(&*domain, "edge" | "all" | "");
                self.keys.push(Key { name, for_edges, is_boolean: kind == "boolean", default: None });
            }
            ("graph", _) => self.graphs.push(match &*element.get(["edgedefault"])?[0] {
                "directed" => Directedness::Directed,
                "undirected" => Directedness::Undirected,
                _ => Directedness::Unstated,
            }),
            ("node", Some(_)) => {
                let [id] = element.get(["id"])?;
                if id.is_empty() {
                    return Err(Error::new("a node has no id"));
                }
                let id = self.id(&id);
                self.nodes.push((self.records.declare_node(id.as_bytes(), text)?, false));
            }
            ("edge", Some(&default)) => {
                let [source, target, directed] = element.get(["source", "target", "directed"])?;
                self.records.direction(match &*directed {
                    "true" | "1" => Directedness::Directed,
                    "false" | "0" => Directedness::Undirected,
                    _ => default,
                });
                self.edge.is_open = true;
                self.edge.given.clear();
                (*source).clone_into(&mut self.edge.source);
                (*target).clone_into(&mut self.edge.target);
            }
            ("data", _) => {
                let [key] = element.get(["key"])?;
                self.data = self.key_ids.get(&*key).copied();
                // Some writers declare no keys, and use the name as the id.
                if self.data.is_none() {
                    self.data = Some(self.keys.len());
                    self.key_ids.insert(key.to_string(), self.keys.len());
                    self.keys.push(Key {
                        name: key.into(),
                        for_edges: true,
                        is_boolean: false,
                        default: None,
                    });
                }
            }
            ("hyperedge", _) => _ = self.reading.warn(super::HYPEREDGES.into()),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str, content: &str, text: &Text) -> Result<()> {
        if self.inside_data > 0 {
            self.inside_data -= 1;
            // yEd keeps the label inside the node's drawing.
            if name == "NodeLabel" && !self.edge.is_open {
                self.label(content, false);
            }
            return Ok(());
        }
        match name {
            "default" => {
                if let Some(key) =
                    self.keys.last_mut().filter(|key| key.for_edges && self.defaults.len() < 100)
                {
                    key.default = Some(content.into());
                    self.defaults.push(self.keys.len() - 1);
                }
            }
            "data" => self.data.take().into_iter().for_each(|key| self.take_data(key, content)),
            "node" => _ = self.nodes.pop(),
            "edge" => self.close_edge(text)?,
            "graph" if self.graphs.len() == 1 => {
                let mut records = std::mem::replace(&mut self.records, Records::new(self.reading.options));
                records.builder.declare(self.graphs.remove(0));
                self.nodes.clear();
                records.finish(None, self.reading)?;
            }
            "graph" => _ = self.graphs.pop(),
            _ => {}
        }
        Ok(())
    }
}

impl Document<'_, '_> {
    fn close_edge(&mut self, text: &Text) -> Result<()> {
        if !std::mem::take(&mut self.edge.is_open) {
            return Ok(());
        }
        for key in
            self.defaults.iter().filter(|key| !self.edge.given.contains(key)).map(|&key| &self.keys[key])
        {
            self.records
                .attribute(key.name.as_bytes(), key.default.as_deref().unwrap_or_default().as_bytes());
        }
        let Edge { source, target, .. } = &self.edge;
        if source.is_empty() || target.is_empty() {
            return self.records.add_named(source.as_bytes(), target.as_bytes(), text);
        }
        let ids = [source, target].map(|id| self.id(id));
        let [source, target] = ids.map(|id| self.records.builder.node(id.as_bytes()));
        self.records.add(source, target, text)
    }

    #[inline]
    fn id<'t>(&self, written: &'t str) -> Cow<'t, str> {
        if self.records.is_own { own::unescape(written) } else { written.into() }
    }

    fn take_data(&mut self, index: usize, content: &str) {
        let key = &self.keys[index];
        let is = |name: &str| key.name.eq_ignore_ascii_case(name);
        if self.edge.is_open {
            self.edge.given.push(index);
            self.records.attribute(key.name.as_bytes(), content.as_bytes());
        } else if self.nodes.len() < self.graphs.len() {
            // The data of a graph, even of one inside a node, is not that node's.
            if is(own::ATTRIBUTE)
                && let Some(direction) = self.graphs.last_mut()
            {
                self.records.is_own = true;
                *direction = if content == own::UNSTATED { Directedness::Unstated } else { *direction };
            }
        } else if is("label") || is("name") {
            self.label(content, is("label"));
        } else if (is("bipartite") || (is("type") && key.is_boolean))
            && matches!(content, "1" | "true" | "True")
        {
            self.nodes.last().iter().for_each(|(node, _)| self.records.builder.put_on_second_side(*node));
        }
    }

    fn label(&mut self, label: &str, outranks: bool) {
        if let Some((node, labelled)) =
            self.nodes.last_mut().filter(|(_, labelled)| (outranks || !labelled) && !label.is_empty())
        {
            *labelled = true;
            self.records.builder.label(*node, label.as_bytes());
        }
    }
}
