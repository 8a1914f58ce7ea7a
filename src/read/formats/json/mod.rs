//! Graphs in JSON: node-link (NetworkX, d3), graphology and Gephi Lite, Cytoscape, JSON Graph
//! Format, and bare lists of edges. All are lists of nodes and edges, at some depth.

mod draft;
mod item;
mod scanner;

use super::{past_comments, peek_past_comments};
use crate::graph::Directedness;
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::reading::Reading;
use crate::read::records::Zeros;
use crate::{Error, Result};
use draft::Draft;
use item::{Field, Item, Layer};
use scanner::Scanner;

pub const FORMAT: Format = Format { id: "json", label: "JSON", recognise, read };

/// Values after this many in one object are ignored.
const MAX_FIELDS: usize = 256;

fn recognise(head: &Head) -> bool {
    let Some((first, rest)) = past_comments(head.bytes).split_first() else { return false };
    matches!(
        (first, past_comments(rest).first()),
        (b'{', Some(b'"' | b'}')) | (b'[', Some(b'{' | b'[' | b']'))
    )
}

#[derive(Clone, Copy, PartialEq)]
enum List {
    Nodes,
    Edges,
    /// Nodes, edges or whole graphs.
    Mixed,
    Graphs,
}

struct Parser<'a, 'b, 'c> {
    scanner: Scanner<'a, 'b>,
    reading: &'a mut Reading<'c>,
    draft: Draft<'c>,
    /// Whether the draft has had its list of nodes, and of edges.
    seen: [bool; 2],
    /// Under `graph` or `graphs`, as in JSON Graph Format, where edges are directed unless it says otherwise.
    in_graph_key: bool,
    /// Gephi Lite keeps the attributes of nodes and of edges apart from them, by key.
    kept: [foldhash::HashMap<Vec<u8>, Item>; 2],
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    doubt_small_matrix(text.rest(), reading);
    let draft = Draft::new(reading.options);
    let scanner = Scanner { text, depth: 0 };
    let mut parser =
        Parser { scanner, reading, draft, seen: [false; 2], in_graph_key: false, kept: Default::default() };
    let mut item = Item::default();
    while let Some(first) = peek_past_comments(parser.scanner.text)? {
        match first {
            b'[' => parser.list(List::Mixed)?,
            b'{' => parser.element(List::Mixed, None, &mut item)?,
            _ => return Err(parser.scanner.unexpected()),
        }
    }
    if parser.reading.parts.is_empty()
        && parser.draft.records.builder.ends().is_empty()
        && parser.seen == [false; 2]
    {
        return Err(parser.reading.not_a_graph("JSON, but has no list of nodes or edges"));
    }
    parser.finish_graph()
}

/// A larger matrix is refused, since its rows are too long to be edges.
fn doubt_small_matrix(head: &[u8], reading: &mut Reading) {
    let only_numbers =
        head.len() < 1000 && head.iter().all(|byte| b"[],.+-eE0123456789 \t\r\n".contains(byte));
    let count = |mark: u8| head.iter().filter(|&&byte| byte == mark).count();
    let rows = count(b'[').saturating_sub(1);
    if only_numbers && rows > 1 && count(b',') + 1 == rows * rows {
        reading.warn(format!(
            "its {rows} lists were read as edges, but could be a matrix; if so, save it as CSV"
        ));
    }
}

impl Parser<'_, '_, '_> {
    fn finish_graph(&mut self) -> Result<()> {
        let draft = std::mem::replace(&mut self.draft, Draft::new(self.reading.options));
        self.seen = [false; 2];
        if draft.is_empty() && draft.endless == 0 {
            Ok(())
        } else {
            draft.finish(self.scanner.text, self.reading)
        }
    }

    /// An array, or an object that holds its items by id.
    fn list(&mut self, list: List) -> Result<()> {
        let (keyed, mut item, mut id) = (self.scanner.peek()? == b'{', Item::default(), Vec::new());
        self.scanner.enter()?;
        while if keyed { self.scanner.key(&mut id)? } else { self.scanner.more(b']')? } {
            self.element(list, keyed.then_some(&id), &mut item)?;
            id.clear();
        }
        Ok(())
    }

    fn element(&mut self, list: List, id: Option<&Vec<u8>>, item: &mut Item) -> Result<()> {
        item.clear();
        match self.scanner.peek()? {
            b'{' if self.object(item, Layer::Own, matches!(list, List::Mixed | List::Graphs))? => {
                return self.finish_graph_in(list);
            }
            b'{' => {}
            b'[' if list != List::Nodes => return self.pair(item),
            _ if list == List::Nodes => {
                self.scanner.flat(&mut item.bytes)?;
                return self.draft.node(Some(id.unwrap_or(&item.bytes)), item);
            }
            _ => return self.scanner.skip(&mut item.bytes),
        }
        let options = self.reading.options;
        let chosen = options.source.as_deref().zip(options.target.as_deref()).map(<[&str; 2]>::from);
        let kept =
            |side: usize| self.kept[side].get(item.get(&["key"]).filter(|_| !self.kept[side].is_empty())?);
        let ends = item.ends(chosen);
        if list == List::Nodes || (list != List::Edges && item.is_node(ends)) {
            return self
                .draft
                .node(id.map(|id| &id[..]).or(item.get(&["id", "key"])), kept(0).unwrap_or(item));
        }
        let Some(ends) = ends else {
            self.draft.endless += usize::from(list == List::Edges);
            return Ok(());
        };
        let records = &mut self.draft.records;
        kept(1).into_iter().for_each(|kept| kept.attributes(&[], |key, value| records.attribute(key, value)));
        item.attributes(&ends, |key, value| records.attribute(key, value));
        records.direction(direction(item).unwrap_or_default());
        let bare = ends.iter().all(|&end| item.fields[end].bare);
        self.draft.edge(ends.map(|end| item.value(end)), bare, self.scanner.text)
    }

    /// An object that held both nodes and edges is a whole graph, and more may follow.
    fn finish_graph_in(&mut self, list: List) -> Result<()> {
        if list == List::Graphs || self.seen == [true; 2] { self.finish_graph() } else { Ok(()) }
    }

    /// An edge written `[source, target]` or `[source, target, weight]`.
    fn pair(&mut self, item: &mut Item) -> Result<()> {
        let (mut stops, mut count, mut bare) = ([0; 3], 0, true);
        self.scanner.enter()?;
        while self.scanner.more(b']')? {
            match (count, self.scanner.peek()?) {
                (3, _) => {
                    return Err(Error::in_file(
                        "a list here has more than the 2 or 3 values of an edge; save a matrix as CSV",
                    ));
                }
                (2, b'{') => {
                    self.object(item, Layer::Own, false)?;
                    item.attributes(&[], |key, value| self.draft.records.attribute(key, value));
                }
                (_, first) => {
                    self.scanner.flat(&mut item.bytes)?;
                    bare &= count == 2 || first.is_ascii_digit();
                    if count == 2 {
                        self.draft.records.zeros = Zeros::InDoubt;
                        self.draft.records.attribute(b"weight", &item.bytes[stops[1]..]);
                    }
                }
            }
            stops[count..].fill(item.bytes.len());
            count += 1;
        }
        self.draft.edge([&item.bytes[..stops[0]], &item.bytes[stops[0]..stops[1]]], bare, self.scanner.text)
    }

    /// Gathers an object's simple values. With `search`, also reads the lists in it, and tells whether it had any.
    fn object(&mut self, item: &mut Item, layer: Layer, search: bool) -> Result<bool> {
        let (first_field, mut held_lists) = (item.fields.len(), false);
        self.scanner.enter()?;
        while let key = item.bytes.len()
            && self.scanner.key(&mut item.bytes)?
        {
            let value = item.bytes.len();
            let bare = match (self.scanner.peek()?, &item.bytes[key..]) {
                // d3 replaces the ends of links with the nodes themselves.
                (b'{', b"source" | b"target") if !search => {
                    let mut node = Item::default();
                    self.object(&mut node, Layer::Own, false)?;
                    let id = node.find(&["id", "index", "name"]);
                    item.bytes.extend(id.map(|field| node.value(field)).unwrap_or_default());
                    id.is_some_and(|field| node.fields[field].bare)
                }
                (b'[', name @ (b"source" | b"target" | b"id" | b"value"))
                    if name != b"value" || layer == Layer::Data =>
                {
                    self.scanner.flat(&mut item.bytes).map(|()| false)?
                }
                (b'{', b"data" | b"attributes" | b"metadata" | b"properties" | b"options") => {
                    let inner = if matches!(&item.bytes[key..], b"data" | b"options") {
                        Layer::Data
                    } else {
                        Layer::Attribute
                    };
                    held_lists |=
                        self.object(item, layer.max(inner), search && item.bytes[key..] == *b"data")?;
                    continue;
                }
                (b'[' | b'{', _) => {
                    let name = if search { item.bytes[key..].to_ascii_lowercase() } else { Vec::new() };
                    item.bytes.truncate(key);
                    held_lists |= if search {
                        self.search(&name)?
                    } else {
                        self.scanner.skip(&mut item.bytes).map(|()| false)?
                    };
                    continue;
                }
                _ => self.scanner.simple(&mut item.bytes)?,
            };
            if item.fields.len() < MAX_FIELDS {
                item.fields.push(Field { key, value, end: item.bytes.len(), bare, layer });
            } else {
                item.bytes.truncate(key);
            }
        }
        if held_lists && item.fields.len() > first_field {
            self.draft.direction = direction(item).unwrap_or(self.draft.direction);
        }
        Ok(held_lists)
    }

    /// Reads the array or object under `key`. True if nodes or edges were in it.
    fn search(&mut self, key: &[u8]) -> Result<bool> {
        let is_array = self.scanner.peek()? == b'[';
        match key {
            b"nodes" | b"vertices" | b"edges" | b"links" | b"arcs" => {
                let of_edges = !matches!(key, b"nodes" | b"vertices");
                if self.seen == [true; 2] && !of_edges {
                    self.finish_graph()?;
                }
                if key == b"edges" && self.in_graph_key && self.draft.direction == Directedness::Unstated {
                    self.draft.direction = Directedness::Directed;
                }
                self.seen[usize::from(of_edges)] = true;
                self.list(if of_edges { List::Edges } else { List::Nodes })?;
            }
            b"graph" | b"graphs" if !self.in_graph_key => {
                self.in_graph_key = true;
                let held_lists = self.search(key);
                self.in_graph_key = false;
                return held_lists;
            }
            b"graphs" if is_array => self.list(List::Graphs)?,
            b"elements" | b"items" | b"data" if is_array => self.list(List::Mixed)?,
            b"hyperedges" => {
                self.reading.warn(super::HYPEREDGES.into());
                self.scanner.skip(&mut Vec::new())?;
            }
            b"adjacency" if is_array => self.adjacency()?,
            b"nodedata" | b"edgedata" if !is_array => {
                self.scanner.enter()?;
                while let (mut id, mut item) = Default::default()
                    && self.scanner.key(&mut id)?
                {
                    match self.scanner.peek()? {
                        b'{' => _ = self.object(&mut item, Layer::Own, false)?,
                        _ => self.scanner.skip(&mut id)?,
                    }
                    self.kept[usize::from(key == b"edgedata")].insert(id, item);
                }
                return Ok(false);
            }
            _ if is_array => return self.scanner.skip(&mut Vec::new()).map(|()| false),
            _ => return self.object(&mut Item::default(), Layer::Own, true),
        }
        Ok(true)
    }

    /// NetworkX's adjacency form: for each listed node, its neighbors.
    fn adjacency(&mut self) -> Result<()> {
        let (mut item, mut position) = (Item::default(), 0);
        self.seen[1] = true;
        self.scanner.enter()?;
        while self.scanner.more(b']')? {
            let source = self.draft.listed_id(position).filter(|_| self.scanner.peek() == Ok(b'['));
            let source = source.ok_or_else(|| {
                Error::in_file("adjacency must follow the nodes, and hold one list for each")
            })?;
            self.scanner.enter()?;
            while self.scanner.more(b']')? {
                if self.scanner.peek()? != b'{' {
                    return Err(self.scanner.unexpected());
                }
                item.clear();
                self.object(&mut item, Layer::Own, false)?;
                item.attributes(&[], |key, value| self.draft.records.attribute(key, value));
                self.draft.edge(
                    [&source, item.get(&["id"]).unwrap_or_default()],
                    false,
                    self.scanner.text,
                )?;
            }
            position += 1;
        }
        Ok(())
    }
}

/// What a graph or an edge says of its direction.
#[inline]
fn direction(item: &Item) -> Option<Directedness> {
    (0..item.fields.len()).filter(|&field| item.fields[field].layer < Layer::Attribute).find_map(|field| {
        match (item.key(field), item.value(field)) {
            (b"directed", b"true") | (b"type", b"directed" | b"Directed" | b"mixed") => {
                Some(Directedness::Directed)
            }
            (b"directed", b"false") | (b"undirected", b"true") | (b"type", b"undirected" | b"Undirected") => {
                Some(Directedness::Undirected)
            }
            _ => None,
        }
    })
}
