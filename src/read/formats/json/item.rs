//! The simple values of one node or edge.

#[derive(Clone, Copy)]
pub struct Field {
    pub key: usize,
    pub value: usize,
    pub end: usize,
    /// The value was not in quotes.
    pub bare: bool,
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

    #[inline]
    pub fn find(&self, key: &str) -> Option<usize> {
        (0..self.fields.len()).find(|&field| self.key(field).eq_ignore_ascii_case(key.as_bytes()))
    }

    /// The value of the first of these keys that has one.
    pub fn get(&self, keys: &[&str]) -> Option<&[u8]> {
        keys.iter()
            .filter_map(|key| self.find(key))
            .map(|field| self.value(field))
            .find(|value| !value.is_empty())
    }

    /// The fields of the source and the target, if this is an edge.
    #[inline]
    pub fn ends(&self, chosen: Option<[&str; 2]>) -> Option<[usize; 2]> {
        chosen
            .iter()
            .chain(&END_KEYS)
            .find_map(|[source, target]| Some([self.find(source)?, self.find(target)?]))
    }
}
