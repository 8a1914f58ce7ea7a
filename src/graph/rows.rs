//! Ascending lists of nodes, end to end, and fast ways to walk many of them.

use super::Node;
use std::ops::Range;

#[derive(Debug, Clone, PartialEq)]
pub struct Rows {
    /// Where each row starts in `cells`, then where the last one ends.
    pub starts: Vec<u32>,
    pub cells: Vec<Node>,
}

impl Rows {
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn span(&self, row: Node) -> Range<usize> {
        self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize
    }

    #[inline]
    pub fn row(&self, row: Node) -> &[Node] {
        &self.cells[self.span(row)]
    }

    /// Brings these rows into the cache. Wasm has no prefetch, but loads with no branch
    /// between them overlap, where a walk would wait for each in turn.
    #[inline]
    pub fn warm(&self, rows: &[Node]) {
        let Some(last) = self.cells.len().checked_sub(1) else { return };
        let ends = |&row: &Node| {
            let span = self.span(row);
            self.cells[span.start.min(last)] ^ self.cells[span.end.saturating_sub(1).min(last)]
        };
        std::hint::black_box(rows.iter().map(ends).fold(0, |all, cell| all ^ cell));
    }

    /// These rows end to end, in `buffer`. A nested loop over short rows would mispredict at each
    /// row's end; this copies whole blocks, and leaves one long loop to the caller.
    #[inline]
    pub fn gather<'a>(&self, rows: impl Iterator<Item = Node>, buffer: &'a mut Vec<Node>) -> &'a [Node] {
        const BLOCK: usize = 16;
        let mut length = 0;
        for row in rows {
            let span = self.span(row);
            let end = length + span.end - span.start;
            if buffer.len() < end + BLOCK {
                buffer.resize(end + BLOCK, 0);
            }
            let blocks = (end - length).div_ceil(BLOCK) * BLOCK;
            match self.cells.get(span.start..span.start + blocks) {
                // A short copy of unknown length would be a slow call in wasm.
                Some(cells) if blocks == BLOCK => {
                    buffer[length..length + BLOCK].copy_from_slice(&cells[..BLOCK])
                }
                Some(cells) if blocks <= 4 * BLOCK => {
                    for (block, at) in cells.as_chunks::<BLOCK>().0.iter().zip((length..).step_by(BLOCK)) {
                        buffer[at..at + BLOCK].copy_from_slice(block);
                    }
                }
                _ => buffer[length..end].copy_from_slice(&self.cells[span]),
            }
            length = end;
        }
        &buffer[..length]
    }
}

/// One longer than `sizes`: where each bucket starts, then where the last one ends.
pub fn prefix_sums(sizes: &[u32]) -> Vec<u32> {
    let mut total = 0;
    let running = sizes.iter().map(|size| {
        total += size;
        total
    });
    std::iter::once(0).chain(running).collect()
}
