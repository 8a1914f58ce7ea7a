//! Node names. Most large files name nodes by number, and those cost four bytes each.

use super::Node;
use std::borrow::Cow;
use std::fmt::Write;

/// Slots below this are the name itself, as a number; the rest point into the text.
pub(super) const TEXT_SLOT: u32 = 1 << 31;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Names {
    pub(super) slots: Vec<u32>,
    pub(super) text_ends: Vec<u32>,
    pub(super) text: Vec<u8>,
}

impl Names {
    pub(super) fn numbered(count: usize) -> Self {
        Self { slots: (0..count as u32).collect(), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The name as text. Bytes that are not UTF-8 show as `\xE9`, so two names never look alike.
    pub fn get(&self, node: Node) -> Cow<'_, str> {
        let Some(bytes) = self.text_of(node) else { return self.slots[node as usize].to_string().into() };
        if let Ok(text) = str::from_utf8(bytes) {
            return text.into();
        }
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02X}"));
        }
        text.into()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        (0..self.len() as Node).map(|node| self.get(node))
    }

    /// The nodes with these names, in the names' order. Unknown and repeated names are passed over.
    pub fn positions(&self, names: &[impl AsRef<str>]) -> Vec<Node> {
        let (mut numbers, mut texts) = (foldhash::HashMap::default(), foldhash::HashMap::default());
        for (place, name) in names.iter().map(AsRef::as_ref).enumerate().rev() {
            match as_number(name.as_bytes()) {
                Some(number) => numbers.insert(number, place),
                None => texts.insert(canonical(name.as_bytes()), place),
            };
        }
        let mut found = vec![None; names.len()];
        for (node, slot) in (0..).zip(&self.slots) {
            if let Some(&place) = if *slot < TEXT_SLOT {
                numbers.get(slot)
            } else {
                texts.get(&*canonical(self.get(node).as_bytes()))
            } {
                found[place] = Some(node);
            }
        }
        found.into_iter().flatten().collect()
    }

    /// The first node whose name is not valid UTF-8.
    pub fn first_undecodable(&self) -> Option<Node> {
        if self.text.is_ascii() {
            return None;
        }
        (0..self.len() as Node)
            .find(|&node| self.text_of(node).is_some_and(|text| str::from_utf8(text).is_err()))
    }

    /// Up to `limit` nodes whose name holds `query`, in any letter case: the shortest names first.
    pub fn search(&self, query: &str, limit: usize) -> Vec<Node> {
        let query = composed(query.trim()).to_lowercase();
        let mut found: Vec<u64> = (0..)
            .zip(self.iter())
            .filter(|(_, name)| name.to_lowercase().contains(&query))
            .map(|(node, name)| (name.len() as u64) << 32 | node)
            .collect();
        found.sort_unstable();
        found.into_iter().take(limit).map(|key| key as Node).collect()
    }

    pub(super) fn bytes(&self, node: Node) -> Cow<'_, [u8]> {
        self.text_of(node)
            .map_or_else(|| self.slots[node as usize].to_string().into_bytes().into(), Cow::from)
    }

    pub(super) fn text_of(&self, node: Node) -> Option<&[u8]> {
        let index = self.slots[node as usize].checked_sub(TEXT_SLOT)? as usize;
        let start = index.checked_sub(1).map_or(0, |before| self.text_ends[before]);
        Some(&self.text[start as usize..self.text_ends[index] as usize])
    }

    pub(super) fn push(&mut self, name: &[u8]) -> Node {
        let slot = as_number(name).unwrap_or_else(|| {
            self.text.extend_from_slice(name);
            self.text_ends.push(self.text.len() as u32);
            TEXT_SLOT + (self.text_ends.len() - 1) as u32
        });
        self.push_slot(slot)
    }

    pub(super) fn push_slot(&mut self, slot: u32) -> Node {
        self.slots.push(slot);
        (self.slots.len() - 1) as Node
    }

    pub(super) fn subset(&self, nodes: &[Node]) -> Self {
        let mut subset = Self::default();
        for &node in nodes {
            match self.text_of(node) {
                Some(text) => subset.push(text),
                None => subset.push_slot(self.slots[node as usize]),
            };
        }
        subset
    }
}

/// The one spelling (NFC) of all that Unicode calls the same text: `é` for `e` and a combining accent.
#[inline]
pub fn canonical(name: &[u8]) -> Cow<'_, [u8]> {
    // Below U+0300, which starts with this byte, nothing combines.
    if name.iter().all(|&byte| byte < 0xCC) {
        return name.into();
    }
    let composed = str::from_utf8(name).map(composed).ok().filter(|composed| composed.as_bytes() != name);
    composed.map_or(name.into(), |composed| composed.into_bytes().into())
}

#[cfg(not(all(target_arch = "wasm32", feature = "web")))]
fn composed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// The browser has the tables, which spares the page their download.
#[cfg(all(target_arch = "wasm32", feature = "web"))]
fn composed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

/// The number that prints as exactly these bytes: `7`, but not `007` or `+7`.
#[inline]
pub(super) fn as_number(name: &[u8]) -> Option<u32> {
    if !matches!(name, [b'0'] | [b'1'..=b'9', ..]) || name.len() > 10 {
        return None;
    }
    let number = name
        .iter()
        .try_fold(0u64, |sum, byte| byte.is_ascii_digit().then(|| sum * 10 + u64::from(byte - b'0')))?;
    (number < u64::from(TEXT_SLOT)).then_some(number as u32)
}

/// The order that people expect: `day2` before `day10`.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(a, b)
}
