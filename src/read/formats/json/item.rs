//! The simple values of one node or edge.

#[derive(Clone, Copy)]
pub struct Field {
    pub key: usize,
    pub value: usize,
    pub end: usize,
    /// The value was not in quotes.
    pub bare: bool,
    pub layer: Layer,
}

/// Where in its node or edge a field stands. An attribute never overrides a key of the format itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Own,
    /// Under `data`, where Cytoscape keeps keys and attributes alike.
    Data,
    Attribute,
}

/// Fields point into `bytes`. Both are reused from item to item.
#[derive(Clone, Default)]
pub struct Item {
    pub bytes: Vec<u8>,
    pub fields: Vec<Field>,
}

const END_KEYS: [[&str; 2]; 9] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["sourceId", "targetId"],
    ["source_id", "target_id"],
    ["node1", "node2"],
    ["u", "v"],
    ["v", "w"],
];

impl Item {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.fields.clear();
    }

    pub fn key(&self, field: usize) -> &[u8] {
        &self.bytes[self.fields[field].key..self.fields[field].value]
    }

    pub fn value(&self, field: usize) -> &[u8] {
        &self.bytes[self.fields[field].value..self.fields[field].end]
    }

    /// The field with this key, after how well it fits: the outer layers first, then the same letter case.
    #[inline]
    fn best(&self, key: &str) -> Option<((Layer, bool), usize)> {
        let matches =
            (0..self.fields.len()).filter(|&field| self.key(field).eq_ignore_ascii_case(key.as_bytes()));
        matches.map(|field| ((self.fields[field].layer, self.key(field) != key.as_bytes()), field)).min()
    }

    /// The field that fits one of these keys best, of those that have a value.
    pub fn find(&self, keys: &[&str]) -> Option<usize> {
        let found =
            keys.iter().filter_map(|key| self.best(key)).filter(|&(_, field)| !self.value(field).is_empty());
        found.min_by_key(|&(fit, _)| fit).map(|(_, field)| field)
    }

    pub fn get(&self, keys: &[&str]) -> Option<&[u8]> {
        self.find(keys).map(|field| self.value(field))
    }

    /// The fields of the source and the target.
    #[inline]
    pub fn ends(&self, chosen: Option<[&str; 2]>) -> Option<[usize; 2]> {
        let pair = |[source, target]: [&str; 2]| {
            let (source, target) = (self.best(source)?, self.best(target)?);
            Some((source.0.max(target.0), [source.1, target.1]))
        };
        // The usual keys, in the usual place, need no search.
        let usual = || pair(END_KEYS[0]).filter(|&(fit, _)| fit == (Layer::Own, false));
        let best = || END_KEYS.into_iter().filter_map(pair).min_by_key(|&(fit, _)| fit);
        chosen.and_then(pair).or_else(usual).or_else(best).map(|(_, ends)| ends)
    }

    /// In a list of both: Cytoscape may say which it is, and otherwise calls the ends of an edge `source` and `target`.
    pub fn is_node(&self, ends: Option<[usize; 2]>) -> bool {
        let is_nested =
            |[source, _]: [usize; 2]| self.fields[source].layer > Layer::Own && self.key(source) != b"source";
        match self.get(&["group"]) {
            Some(b"nodes") => true,
            Some(b"edges") => false,
            _ => ends.is_none_or(is_nested) && self.find(&["id"]).is_some(),
        }
    }

    /// Keys and values but for the fields `skipped`. The outer ones come last, so that they stand.
    #[inline]
    pub fn attributes(&self, skipped: &[usize], mut take: impl FnMut(&[u8], &[u8])) {
        for is_own in [false, true] {
            let wanted = |field: &usize| {
                (self.fields[*field].layer == Layer::Own) == is_own && !skipped.contains(field)
            };
            (0..self.fields.len()).filter(wanted).for_each(|field| take(self.key(field), self.value(field)));
        }
    }
}
