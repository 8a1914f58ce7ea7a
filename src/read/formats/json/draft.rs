//! One JSON graph while it is read. Edges may come before the nodes, and may name them by id, by
//! name or by position, so ends are only matched with nodes at the end.

use super::item::{Field, Item, Layer};
use crate::graph::{ColumnKind, Directedness, GraphBuilder, Node};
use crate::read::ReadOptions;
use crate::read::bytes::Text;
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::read::values::number::whole;
use crate::{Error, Result};

/// A listed node. Its id and name are in `Draft::texts`.
struct Listed {
    id: Option<Node>,
    name: Option<Node>,
    label: Option<Node>,
    /// What NetworkX's Cytoscape form calls the node in edges.
    value: Option<Node>,
    second_side: bool,
}

pub struct Draft<'a> {
    pub records: Records<'a>,
    pub direction: Directedness,
    /// Edges in the list of edges that have no source or no target.
    pub endless: usize,
    /// Every id, name and edge end, each once. Until the end, records point here.
    texts: GraphBuilder,
    listed: Vec<Listed>,
    /// Some end was a string, so ends are not positions in `listed`.
    quoted_ends: bool,
}

impl<'a> Draft<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let (direction, endless, texts, listed, quoted_ends) = Default::default();
        Self { records: Records::new(options), direction, endless, texts, listed, quoted_ends }
    }

    pub fn is_empty(&self) -> bool {
        self.texts.node_count() == 0 && self.listed.is_empty()
    }

    pub fn node(&mut self, id: Option<&[u8]>, item: &Item) -> Result<()> {
        let mut text = |value: Option<&[u8]>| value.map(|value| self.texts.node(value));
        let (id, name) = (text(id.or(item.get(&["id", "key"]))), text(item.get(&["name", "label"])));
        let label = text(item.get(&["label", "name"]));
        let value = item.find(&["value"]).filter(|&field| item.fields[field].layer == Layer::Data);
        let value = text(value.map(|field| item.value(field)));
        let own = [item.find(&["id", "key"]), item.find(&["label", "name"])];
        for (field, &Field { bare, layer, .. }) in
            item.fields.iter().enumerate().filter(|(field, _)| !own.contains(&Some(*field)))
        {
            let (key, value) = (item.key(field), item.value(field));
            // Cytoscape says which of its elements are nodes.
            if !(bare && value == b"null") && (layer, key, value) != (Layer::Own, b"group", b"nodes") {
                self.records.builder.attributes.set(
                    self.listed.len() as u32,
                    key,
                    (!bare).then_some(ColumnKind::Text),
                    value,
                );
            }
        }
        self.listed.push(Listed {
            id,
            name,
            label,
            value,
            second_side: item.get(&["bipartite"]) == Some(b"1"),
        });
        GraphBuilder::check_declared(self.listed.len() as u64)?;
        self.texts.check_limits()
    }

    /// The id of the node at this position in the list.
    pub fn listed_id(&self, position: usize) -> Option<Vec<u8>> {
        Some(self.texts.id(self.listed.get(position)?.id?).into())
    }

    #[inline]
    pub fn edge(&mut self, [source, target]: [&[u8]; 2], bare: bool, text: &Text) -> Result<()> {
        if source.is_empty() || target.is_empty() {
            return self.records.add_named(source, target, text);
        }
        self.quoted_ends |= !bare;
        let (source, target) = (self.texts.node(source), self.texts.node(target));
        self.texts.check_limits()?;
        self.records.add(source, target, text)
    }

    pub fn finish(mut self, text: &Text, reading: &mut Reading) -> Result<()> {
        if self.endless > 0 {
            let message = format!(
                "{} of the edges have no source and target; name the keys that hold them",
                self.endless
            );
            if self.records.builder.ends().is_empty() {
                return Err(Error::in_file(message));
            }
            reading.warn(message);
        }
        let mut is_end = vec![false; self.texts.node_count()];
        self.records.builder.ends().as_flattened().iter().for_each(|&end| is_end[end as usize] = true);
        let ends = || (0..is_end.len() as Node).filter(|&end| is_end[end as usize]);
        let covers = |key: fn(&Listed) -> Option<Node>| {
            let mut known = vec![false; is_end.len()];
            self.listed.iter().filter_map(key).for_each(|text| known[text as usize] = true);
            ends().all(|end| known[end as usize])
        };
        let position =
            |end: Node| whole(&self.texts.id(end)).filter(|&position| position < self.listed.len() as u64);
        let by_id = covers(|node| node.id);
        let by_value = !by_id && covers(|node| node.value);
        let by_position =
            !by_id && !by_value && !self.quoted_ends && ends().all(|end| position(end).is_some());
        let by_name = !by_id && !by_position && covers(|node| node.name);
        if by_position
            && self.listed.iter().any(|node| node.id.is_some_and(|id| whole(&self.texts.id(id)).is_some()))
        {
            reading.warn("the ends of edges are not all among the nodes' ids, so they were read as positions in the list".into());
        }

        let (mut node_of, mut listed_nodes) =
            (vec![None; is_end.len()], Vec::with_capacity(self.listed.len()));
        for (index, listed) in self.listed.iter().enumerate() {
            let key = listed
                .value
                .filter(|_| by_value)
                .or(listed.name.filter(|_| by_name))
                .or(listed.id)
                .or(listed.name);
            let node = match key.filter(|_| !by_position) {
                Some(key) => {
                    *node_of[key as usize].insert(self.records.declare_node(&self.texts.id(key), text)?)
                }
                None => self.records.declare_node(index.to_string().as_bytes(), text)?,
            };
            if let Some(label) = listed.label.or(listed.id.filter(|_| by_position || by_value)) {
                self.records.builder.label(node, &self.texts.id(label));
            }
            if listed.second_side {
                self.records.builder.put_on_second_side(node);
            }
            listed_nodes.push(node);
        }
        self.records.builder.attributes.renumber(|place| listed_nodes[place as usize]);
        for end in ends() {
            let known = if by_position {
                position(end).map(|position| position as Node)
            } else {
                node_of[end as usize]
            };
            node_of[end as usize] = known.or_else(|| Some(self.records.builder.node(&self.texts.id(end))));
        }
        self.records.builder.renumber_ends(|ends| ends.map(|end| node_of[end as usize].unwrap_or_default()));
        self.records.default_direction(self.direction);
        self.records.finish(None, reading)
    }
}
