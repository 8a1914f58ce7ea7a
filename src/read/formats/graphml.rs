//! GraphML. The nodes of nested graphs belong to the outermost one.

use super::xml::{self, Element, Visitor};
use crate::graph::{ColumnKind, Directedness, MAX_COLUMNS, Node, SIDE_ATTRIBUTE};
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
    for_nodes: bool,
    kind: Option<ColumnKind>,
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
    /// The keys that are named attributes of nodes alone.
    node_keys: Vec<usize>,
    /// The keys that have a default.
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
    let (keys, key_ids, node_keys, defaults, graphs, nodes, edge) = Default::default();
    xml::walk(
        text,
        &mut Document {
            reading,
            records,
            keys,
            key_ids,
            node_keys,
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
                if domain == "node" && !name.is_empty() && !name.eq_ignore_ascii_case("label") {
                    self.node_keys.extend((self.node_keys.len() <= MAX_COLUMNS).then_some(self.keys.len()));
                }
                let name = if name.is_empty() { &id } else { &name }.to_string();
                self.key_ids.insert(id.into(), self.keys.len());
                let [for_edges, for_nodes] = ["edge", "node"].map(|own| [own, "all", ""].contains(&&*domain));
                self.keys.push(Key {
                    name,
                    for_edges,
                    for_nodes,
                    kind: xml::column_kind(&kind),
                    default: None,
                });
            }
            ("graph", _) => self.graphs.push(match &*element.get(["edgedefault"])?[0] {
                "directed" => Directedness::Directed,
                "undirected" => Directedness::Undirected,
                _ => Directedness::Unstated,
            }),
            ("node", Some(_)) => {
                let [id] = element.get(["id"])?;
                if id.is_empty() {
                    return Err(Error::in_file("a node has no id"));
                }
                let id = self.id(&id);
                let node = self.records.declare_node(id.as_bytes(), text)?;
                self.nodes.push((node, false));
                let attributes = &mut self.records.builder.attributes;
                // An attribute that no node has a value of is kept too.
                for Key { name, kind, .. } in
                    self.node_keys.iter().filter(|_| node == 0).map(|&key| &self.keys[key])
                {
                    attributes.column(
                        if self.records.is_own { own::unescape(name) } else { name.into() }.as_bytes(),
                        *kind,
                    );
                }
                for Key { name, kind, default, .. } in
                    self.defaults.iter().map(|&key| &self.keys[key]).filter(|key| key.for_nodes)
                {
                    attributes.set(
                        node,
                        name.as_bytes(),
                        *kind,
                        default.as_deref().unwrap_or_default().as_bytes(),
                    );
                }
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
                        for_nodes: true,
                        kind: None,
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
                    self.keys.last_mut().filter(|_| !content.is_empty() && self.defaults.len() < 100)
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
        for key in self
            .defaults
            .iter()
            .filter(|key| !self.edge.given.contains(key))
            .map(|&key| &self.keys[key])
            .filter(|key| key.for_edges)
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
        } else if let Some(&(node, _)) = self.nodes.last() {
            // In this program's own files, only the key of the sides means more than an attribute.
            let (is_own, is_label, is_name) = (self.records.is_own, is("label"), is("name"));
            let is_side = match is_own {
                true => self.key_ids.get(SIDE_ATTRIBUTE) == Some(&index),
                false => is(SIDE_ATTRIBUTE) || (is("type") && key.kind == Some(ColumnKind::Flag)),
            };
            if is_side && matches!(content, "1" | "true" | "True") {
                self.records.builder.put_on_second_side(node);
            }
            if is_own {
                let (name, value) = (own::unescape(&key.name), own::unescape(content));
                return self.records.builder.attributes.set(
                    node,
                    name.as_bytes(),
                    key.kind,
                    value.as_bytes(),
                );
            } else if !is_label && (!content.is_empty() || key.default.is_some()) {
                self.records.builder.attributes.set(node, key.name.as_bytes(), key.kind, content.as_bytes());
            }
            if is_label || is_name {
                self.label(content, is_label);
            }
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
