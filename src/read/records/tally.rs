//! Counts the rows that share a flaw, and remembers the first for the message.

use crate::read::bytes::Text;
use crate::read::report::{counted, quoted};

#[derive(Default)]
pub struct Tally {
    pub count: usize,
    example: String,
    line: Option<u64>,
}

impl Tally {
    pub fn add(&mut self, example: &[u8], text: &Text) {
        if self.add_unplaced(example) {
            self.place(text);
        }
    }

    /// True for the first case, whose line [`Self::place`] is then to find.
    pub fn add_unplaced(&mut self, example: &[u8]) -> bool {
        self.count += 1;
        if self.count == 1 {
            self.example = if example.is_empty() { "empty".into() } else { quoted(example) };
        }
        self.count == 1
    }

    pub fn place(&mut self, text: &Text) {
        if self.count > 0 && self.line.is_none() {
            self.line = Some(text.line());
        }
    }

    /// `3 rows with no target (the first is "a", on line 7)`, if there were any.
    pub fn describe(&self, thing: &str, flaw: &str) -> Option<String> {
        (self.count > 0).then(|| {
            let first = if self.count > 1 { "the first is " } else { "" };
            let line = self.line.map(|line| format!(", on line {line}")).unwrap_or_default();
            format!("{} {flaw} ({first}{}{line})", counted(self.count, thing), self.example)
        })
    }
}
