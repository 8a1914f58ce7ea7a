//! Finds the node that an id stands for, adding it on first sight.

use super::Node;
use super::names::{Names, TEXT_SLOT, as_number, canonical};
use foldhash::fast::RandomState;
use hashbrown::{HashTable, hash_table};
use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

const UNSEEN: Node = Node::MAX;
/// The direct table may be this many times longer than the nodes so far, so one huge id costs nothing.
const TABLE_SLACK: usize = 64;

/// An id of up to 15 bytes with its length, so that most look-ups never touch the stored names.
type ShortKey = [u64; 2];

#[derive(Default)]
pub(super) struct Interner {
    by_number: Vec<Node>,
    far_numbers: foldhash::HashMap<u32, Node>,
    short_text: foldhash::HashMap<ShortKey, Node>,
    long_text: HashTable<(u32, Node)>,
    hasher: RandomState,
}

impl Interner {
    #[inline]
    pub fn id(&mut self, id: &[u8], names: &mut Names) -> Node {
        if let Some(number) = as_number(id) {
            return self.number(number, names);
        }
        // Only canonical spellings are stored, so only an id that is not found needs checking.
        let respelled = || Some(canonical(id)).filter(|canonical| matches!(canonical, Cow::Owned(_)));
        let canonical = if let Some(key) = short_key(id) {
            match self.short_text.entry(key) {
                Entry::Occupied(known) => return *known.get(),
                Entry::Vacant(slot) => match respelled() {
                    None => return *slot.insert(names.push(id)),
                    Some(canonical) => canonical,
                },
            }
        } else {
            let hash = self.hasher.hash_one(id) as u32;
            let same = |&(other, node): &(u32, Node)| other == hash && names.text_of(node) == Some(id);
            match self.long_text.entry(widen(hash), same, |&(hash, _)| widen(hash)) {
                hash_table::Entry::Occupied(known) => return known.get().1,
                hash_table::Entry::Vacant(slot) => match respelled() {
                    None => return slot.insert((hash, names.push(id))).get().1,
                    Some(canonical) => canonical,
                },
            }
        };
        self.respelled_id(&canonical, names)
    }

    #[cold]
    fn respelled_id(&mut self, id: &[u8], names: &mut Names) -> Node {
        self.id(id, names)
    }

    #[inline]
    pub fn number(&mut self, number: u32, names: &mut Names) -> Node {
        match self.by_number.get(number as usize) {
            Some(&node) if node != UNSEEN => node,
            _ => self.number_not_in_table(number, names),
        }
    }

    #[inline(never)]
    fn number_not_in_table(&mut self, number: u32, names: &mut Names) -> Node {
        if number >= TEXT_SLOT {
            return self.id(number.to_string().as_bytes(), names);
        }
        let index = number as usize;
        if index >= self.by_number.len() {
            if index / TABLE_SLACK > names.len() {
                return *self.far_numbers.entry(number).or_insert_with(|| names.push_slot(number));
            }
            self.by_number.resize((index + 1).next_power_of_two(), UNSEEN);
            let table = &mut self.by_number;
            self.far_numbers
                .retain(|&far, node| table.get_mut(far as usize).map(|slot| *slot = *node).is_none());
        }
        if self.by_number[index] == UNSEEN {
            self.by_number[index] = names.push_slot(number);
        }
        self.by_number[index]
    }

    pub fn find(&self, id: &[u8], names: &Names) -> Option<Node> {
        if let Some(number) = as_number(id) {
            let near = self.by_number.get(number as usize).filter(|&&node| node != UNSEEN);
            return near.or_else(|| self.far_numbers.get(&number)).copied();
        }
        let id = &*canonical(id);
        if let Some(key) = short_key(id) {
            return self.short_text.get(&key).copied();
        }
        let hash = widen(self.hasher.hash_one(id) as u32);
        self.long_text.find(hash, |&(_, node)| names.text_of(node) == Some(id)).map(|&(_, node)| node)
    }
}

/// The table takes its bucket from the low bits of a hash and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Two overlapping loads cover every byte; a copy of variable length is a slow call in wasm.
#[inline]
fn short_key(id: &[u8]) -> Option<ShortKey> {
    let length = id.len() as u64;
    if let (Some(first), Some(last)) = (id.first_chunk(), id.last_chunk()) {
        // The last word's first byte is also in the first word, so the length can take its place.
        return (length < 16)
            .then(|| [u64::from_le_bytes(*first), u64::from_le_bytes(*last) & !0xFF | length]);
    }
    let word = match (id.first_chunk(), id.last_chunk()) {
        (Some(first), Some(last)) => {
            u64::from(u32::from_le_bytes(*first)) << 32 | u64::from(u32::from_le_bytes(*last))
        }
        _ => id.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    Some([word, length])
}
