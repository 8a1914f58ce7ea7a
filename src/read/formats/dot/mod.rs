//! Graphviz DOT. Subgraphs and ports only shape the drawing, so all nodes are in one graph.

mod lexer;

use super::{deeper, past_comments, starts_with_word};
use crate::graph::{Directedness, Node};
use crate::read::bytes::Text;
use crate::read::format::{Format, Head};
use crate::read::reading::Reading;
use crate::read::records::Records;
use crate::{Error, Result};
use foldhash::HashMap;
use lexer::{Lexer, Token};

pub const FORMAT: Format = Format { id: "dot", label: "Graphviz DOT", recognise, read };

/// `{a b} -- {c d}` makes many edges from few bytes. This is how many a graph may get that way.
const MAX_MULTIPLIED: u64 = 10_000_000;
const MAX_ATTRIBUTES: usize = 64;

/// `[strict] graph [NAME] {`, with comments anywhere.
fn recognise(head: &Head) -> bool {
    let past = |rest, word: &str| starts_with_word(rest, word).then(|| past_comments(&rest[word.len()..]));
    let start = past_comments(head.bytes);
    let start = past(start, "strict").unwrap_or(start);
    let Some(rest) = past(start, "graph").or(past(start, "digraph")) else { return false };
    let name = match rest {
        [b'"' | b'<', ..] => return rest.iter().take(1000).any(|&byte| byte == b'{'),
        _ => rest.iter().take_while(|byte| !b" \t\r\n{/,".contains(byte)).count(),
    };
    past_comments(&rest[name..]).starts_with(b"{")
}

type Attributes = Vec<(Vec<u8>, Vec<u8>)>;

/// What `node [...]` and `edge [...]` have set for the rest of a block.
#[derive(Clone, Default)]
struct Defaults {
    nodes: Attributes,
    edges: Attributes,
}

struct Parser<'a, 'b, 'c> {
    lexer: Lexer<'a, 'b>,
    records: Records<'c>,
    direction: Directedness,
    /// The nodes named by the statements that are open, and where each end of their chains stops.
    named: Vec<Node>,
    stops: Vec<usize>,
    /// The first `attribute_count` are the statement's own; the rest only keep their memory.
    attributes: Attributes,
    attribute_count: usize,
    id: Vec<u8>,
    multiplied: u64,
    /// The members of each named subgraph, which may be opened again.
    subgraphs: HashMap<Vec<u8>, Vec<Node>>,
    /// In a strict graph, the one record of each pair.
    strict: Option<HashMap<[Node; 2], usize>>,
}

fn read(text: &mut Text, reading: &mut Reading) -> Result<()> {
    let mut lexer = Lexer { text, token: Token::End, value: Vec::new() };
    lexer.step()?;
    while lexer.token != Token::End {
        let strict = lexer.is_keyword("strict").then(HashMap::default);
        if strict.is_some() {
            lexer.step()?;
        }
        let direction = match lexer.is_keyword("digraph") {
            true => Directedness::Directed,
            false if lexer.is_keyword("graph") => Directedness::Undirected,
            false => return Err(lexer.unexpected("graph or digraph")),
        };
        lexer.step()?;
        if lexer.is_id() {
            lexer.step()?;
        }
        let (named, stops, attributes, attribute_count, id, multiplied, subgraphs) = Default::default();
        let records = Records::new(reading.options);
        let mut parser = Parser {
            lexer,
            records,
            direction,
            named,
            stops,
            attributes,
            attribute_count,
            id,
            multiplied,
            subgraphs,
            strict,
        };
        parser.block(&Defaults::default(), 0)?;
        parser.records.builder.declare(direction);
        parser.records.finish(None, reading)?;
        lexer = parser.lexer;
        lexer.skip(b';')?;
    }
    Ok(())
}

fn describe(node: Node, attributes: &[(Vec<u8>, Vec<u8>)], records: &mut Records) {
    for (name, value) in attributes.iter().filter(|(name, _)| name != b"label") {
        records.builder.attributes.set(node, name, None, value);
    }
}

fn multiply(so_far: &mut u64, more: u64) -> Result<()> {
    *so_far += more;
    if *so_far > MAX_MULTIPLIED {
        return Err(Error::in_file(
            "edges between subgraphs come to more than 10 million, which is the limit",
        ));
    }
    Ok(())
}

impl Parser<'_, '_, '_> {
    /// Statements in braces. Their nodes stay in `named`, unless this is the graph itself.
    fn block(&mut self, inherited: &Defaults, depth: usize) -> Result<()> {
        let (depth, mut defaults) = (deeper(depth)?, std::borrow::Cow::Borrowed(inherited));
        if !self.lexer.skip(b'{')? {
            return Err(self.lexer.unexpected("{"));
        }
        while !self.lexer.skip(b'}')? {
            if ["edge", "node", "graph"].iter().any(|keyword| self.lexer.is_keyword(keyword)) {
                let [for_edges, for_nodes] = ["edge", "node"].map(|keyword| self.lexer.is_keyword(keyword));
                self.lexer.step()?;
                self.attribute_lists()?;
                for attribute in
                    self.attributes[..self.attribute_count].iter().filter(|_| for_edges || for_nodes)
                {
                    let list =
                        if for_edges { &mut defaults.to_mut().edges } else { &mut defaults.to_mut().nodes };
                    list.retain(|default| default.0 != attribute.0);
                    list.push(attribute.clone());
                    list.truncate(MAX_ATTRIBUTES);
                }
            } else if !self.lexer.skip(b';')? {
                self.chain(&defaults, depth)?;
            }
            if depth == 1 {
                self.named.clear();
            }
        }
        Ok(())
    }

    /// A node, a subgraph, a setting, or a chain of edges.
    fn chain(&mut self, defaults: &Defaults, depth: usize) -> Result<()> {
        let first = self.stops.len();
        self.stops.push(self.named.len());
        loop {
            self.end(defaults, depth)?;
            self.stops.push(self.named.len());
            if self.lexer.token != Token::Link {
                break;
            }
            self.lexer.step()?;
        }
        self.attribute_lists()?;
        let own = &self.attributes[..self.attribute_count];
        if let [start, stop] = self.stops[first..]
            && stop == start + 1
        {
            // Record and HTML labels, and those with escapes, describe a drawing and are no names.
            let is_name = |label: &[u8]| !label.iter().any(|byte| b"\\|<{".contains(byte));
            let labels = own.iter().filter(|(name, label)| name == b"label" && is_name(label));
            labels.for_each(|(_, label)| self.records.builder.label(self.named[start], label));
        }
        if let [start, stop] = self.stops[first..] {
            self.named[start..stop].iter().for_each(|&node| describe(node, own, &mut self.records));
        }
        let inherited =
            defaults.edges.iter().filter(|default| own.iter().all(|attribute| attribute.0 != default.0));
        let unpointed = inherited
            .clone()
            .chain(own)
            .any(|(name, value)| name == b"dir" && (value == b"none" || value == b"both"));
        for link in self.stops[first..].windows(3) {
            let (sources, targets) = (&self.named[link[0]..link[1]], &self.named[link[1]..link[2]]);
            let more = |ends: &[Node]| (ends.len() as u64).saturating_sub(1);
            multiply(&mut self.multiplied, more(sources) * more(targets))?;
            self.records.direction(if unpointed { Directedness::Undirected } else { self.direction });
            for (&source, &target) in
                sources.iter().flat_map(|source| targets.iter().map(move |target| (source, target)))
            {
                let (next, is_directed) =
                    (self.records.builder.ends().len(), self.direction == Directedness::Directed);
                let pair = if is_directed || source < target { [source, target] } else { [target, source] };
                let record =
                    self.strict.as_mut().map_or(next, |records| *records.entry(pair).or_insert(next));
                let given = inherited.clone().filter(|_| record == next).chain(own);
                given.for_each(|(name, value)| self.records.attribute(name, value));
                if record == next {
                    self.records.add(source, target, self.lexer.text)?;
                } else {
                    self.records.amend(record);
                }
            }
        }
        self.stops.truncate(first);
        Ok(())
    }

    /// One end of an edge: nodes with commas between, or a subgraph.
    fn end(&mut self, defaults: &Defaults, depth: usize) -> Result<()> {
        if self.lexer.is_keyword("subgraph") || self.lexer.token == Token::Mark(b'{') {
            return self.subgraph(defaults, depth);
        }
        loop {
            self.lexer.take_id(&mut self.id)?;
            if self.lexer.skip(b'=')? {
                return self.lexer.take_id(&mut self.id);
            }
            let (known, node) = (self.records.builder.node_count(), self.records.builder.node(&self.id));
            if node as usize == known {
                describe(node, &defaults.nodes, &mut self.records);
            }
            self.named.push(node);
            self.records.builder.check_limits()?;
            while self.lexer.skip(b':')? {
                self.lexer.take_id(&mut self.id)?;
            }
            if !self.lexer.skip(b',')? || !self.lexer.is_id() {
                return Ok(());
            }
        }
    }

    fn subgraph(&mut self, defaults: &Defaults, depth: usize) -> Result<()> {
        let (start, mut name) = (self.named.len(), Vec::new());
        if self.lexer.is_keyword("subgraph") {
            self.lexer.step()?;
            if self.lexer.is_id() {
                self.lexer.take_id(&mut name)?;
            }
        }
        if self.lexer.token == Token::Mark(b'{') {
            self.block(defaults, depth)?;
        }
        let earlier = self.subgraphs.remove(&name).unwrap_or_default();
        multiply(&mut self.multiplied, earlier.len() as u64)?;
        let (inside, mut seen) = (self.named.split_off(start), foldhash::HashSet::default());
        self.named.extend(earlier.into_iter().chain(inside).filter(|&node| seen.insert(node)));
        if !name.is_empty() {
            self.subgraphs.insert(name, self.named[start..].to_vec());
        }
        Ok(())
    }

    fn attribute_lists(&mut self) -> Result<()> {
        self.attribute_count = 0;
        while self.lexer.skip(b'[')? {
            while !self.lexer.skip(b']')? {
                self.attribute_count = MAX_ATTRIBUTES.min(self.attribute_count + 1);
                self.attributes
                    .resize_with(self.attributes.len().max(self.attribute_count), Default::default);
                let (name, value) = &mut self.attributes[self.attribute_count - 1];
                self.lexer.take_id(name)?;
                value.clear();
                if self.lexer.skip(b'=')? {
                    self.lexer.take_id(value)?;
                }
                _ = self.lexer.skip(b',')? || self.lexer.skip(b';')?;
            }
        }
        Ok(())
    }
}
