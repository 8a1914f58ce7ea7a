//! What the comments above an edge list say: SNAP's direction and counts, and KONECT's.

use super::sample::Sample;
use crate::graph::{Csr, Directedness, GraphBuilder};
use crate::read::reading::Reading;
use crate::read::report::counted;
use crate::read::values::number::whole;

#[derive(Default)]
pub struct Declared {
    pub direction: Directedness,
    pub two_mode: bool,
    /// The columns after the ends are a weight and a time.
    pub is_konect: bool,
    /// KONECT's `dynamic`, where a weight of -1 removes an edge.
    pub has_removals: bool,
    nodes: Option<u64>,
    edges: Option<u64>,
}

impl Declared {
    pub fn read(sample: &Sample) -> Self {
        let mut declared = Self::default();
        // A title may stand among them.
        let end = sample.rows.get(2).map_or(usize::MAX, |row| row.place.start);
        for (index, (_, comment)) in
            sample.comments.iter().take_while(|comment| comment.0 < end).take(100).enumerate()
        {
            let lower = comment.to_ascii_lowercase();
            let words: Vec<&str> = lower
                .split([' ', '\t', '#', '%', ':', '='])
                .map(|word| word.trim_matches([',', ';', '.']))
                .filter(|word| !word.is_empty())
                .take(12)
                .collect();
            let number = |word: &str| whole(word.replace(',', "").as_bytes());
            match words[..] {
                [kind @ ("sym" | "asym" | "bip"), weights] if index == 0 && comment.starts_with('%') => {
                    (declared.is_konect, declared.two_mode) = (true, kind == "bip");
                    declared.has_removals = weights == "dynamic";
                    declared.direction =
                        if kind == "asym" { Directedness::Directed } else { Directedness::Undirected };
                }
                [edges, rows, columns] if index == 1 && declared.is_konect => {
                    let second_side = number(columns).filter(|_| declared.two_mode).unwrap_or(0);
                    (declared.edges, declared.nodes) =
                        (number(edges), number(rows).map(|rows| rows.saturating_add(second_side)));
                }
                ["nodes", nodes, "edges", edges, ..] => {
                    (declared.nodes, declared.edges) = (number(nodes), number(edges))
                }
                _ if declared.direction != Directedness::Unstated => {}
                ["directed"] | ["directed", "graph" | "network" | "true", ..] | [_, "directed"]
                    if words[0] != "not" =>
                {
                    declared.direction = Directedness::Directed
                }
                ["undirected", ..] | [_, "undirected"] | ["directed", "false"] => {
                    declared.direction = Directedness::Undirected
                }
                _ => {}
            }
        }
        declared
    }

    /// Whether the comments are those of an edge list.
    pub fn says_edges(&self) -> bool {
        self.is_konect || self.edges.is_some()
    }

    /// Warns of a count that no way of counting gives.
    pub fn check(&self, builder: &GraphBuilder, reading: &mut Reading) {
        let (nodes, rows) = (builder.node_count(), builder.ends().len());
        let fits = |promised: u64, count: usize| {
            [count as u64, count as u64 / 2, count as u64 * 2].contains(&promised)
        };
        let fits_merged = |promised| {
            let simple = Csr::new(nodes, builder.ends()).edge_count();
            let loops = builder.ends().iter().filter(|[source, target]| source == target).count();
            let mut distinct = builder.ends().to_vec();
            distinct.sort_unstable();
            distinct.dedup();
            [simple, simple + loops, rows - loops, distinct.len()]
                .into_iter()
                .any(|count| fits(promised, count))
        };
        if let Some(promised) = self.edges.filter(|&promised| !fits(promised, rows) && !fits_merged(promised))
        {
            let rows = counted(rows, "row");
            reading.warn(format!(
                "the header promises {promised} edges, but the file has {rows}; it may be cut off or edited"
            ));
        } else if let Some(promised) = self.nodes.filter(|&promised| promised != nodes as u64) {
            let nodes = counted(nodes, "node");
            reading.warn(format!(
                "the header promises {promised} nodes, but the rows name {nodes}, and only those were read"
            ));
        }
    }
}
