//! Random matrices, written as programs and people write them.

use crate::tests::read::{names, only, outcomes, seeded, warnings};
use netsimile::graph::Direction;
use netsimile::read::Outcome;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Labels {
    None,
    Words,
    FromZero,
    FromOne,
    /// Numbers in no order, as taxa and patients have.
    Codes,
    /// Only some of the columns are also rows.
    PartlyShared,
}

#[derive(Debug, Clone)]
struct Written {
    size: usize,
    labels: Labels,
    /// Whether the columns and the rows are labelled.
    axes: [bool; 2],
    corner: Option<&'static str>,
    is_symmetric: bool,
    /// 0 and 1, small counts, large counts, or correlations.
    values: usize,
    density: f64,
    /// `None` for values like the others.
    diagonal: Option<&'static str>,
    separator: &'static str,
    seed: u64,
}

fn written() -> impl Strategy<Value = Written> {
    use Labels::*;
    use prop::sample::select;
    let size = prop_oneof![4 => 2usize..8, 3 => 8usize..40, 1 => 40usize..=300];
    let labels = select(vec![None, None, Words, Words, FromZero, FromOne, Codes, PartlyShared]);
    let axes = select(vec![[true, true], [true, true], [true, false], [false, true]]);
    let corner = select(vec![Some(""), Some("id"), Option::None]);
    let diagonal =
        select(vec![Some("0"), Some("1"), Some("nan"), Some("inf"), Some("NA"), Some(""), Option::None]);
    let rest = (
        any::<bool>(),
        0usize..4,
        select(vec![0.2, 0.6, 1.0]),
        select(vec![",", "\t", " ", ";"]),
        any::<u64>(),
    );
    (size, labels, axes, corner, diagonal, rest).prop_map(|(size, labels, axes, corner, diagonal, rest)| {
        let (is_symmetric, values, density, separator, seed) = rest;
        // Spaces cannot show an empty cell.
        let separator =
            if separator == " " && (diagonal == Some("") || corner == Some("")) { "," } else { separator };
        let axes = if labels == None {
            [false; 2]
        } else if labels == PartlyShared {
            [true; 2]
        } else {
            axes
        };
        Written {
            size,
            labels,
            axes,
            corner,
            is_symmetric: is_symmetric && labels != PartlyShared,
            values,
            density,
            diagonal,
            separator,
            seed,
        }
    })
}

impl Written {
    fn random(&self, a: usize, b: usize) -> f64 {
        let mut bits = self.seed
            ^ (a as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ (b as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (bits >> 11) as f64 / (1u64 << 53) as f64
    }

    fn cell(&self, row: usize, column: usize) -> String {
        let (a, b) = if self.is_symmetric { (row.min(column), row.max(column)) } else { (row, column) };
        let value = self.random(a + 1000, b);
        match (self.diagonal.filter(|_| row == column && self.labels != Labels::PartlyShared), self.values) {
            (Some(diagonal), _) => diagonal.into(),
            // Every row has an edge, so that none is blank.
            _ if self.random(a, b) > self.density && a + 1 != b => "0".into(),
            (_, 0) => "1".into(),
            (_, 1) => (1.0 + value * 9.0).floor().to_string(),
            (_, 2) => (1.0 + value * 5000.0).floor().to_string(),
            _ => format!("{:.6}", 2.0 * value - 1.0),
        }
    }

    fn name(&self, node: usize) -> String {
        let letters = |node: usize| ["ba", "ko", "mi", "ta", "ren", "lo", "su"][node % 7];
        match self.labels {
            Labels::None | Labels::FromOne => (node + 1).to_string(),
            Labels::FromZero => node.to_string(),
            Labels::Codes => (20_000 + (node * 7919 + 13) % 1009 * 61).to_string(),
            _ => [letters(node), letters(node / 7), letters(node / 49), letters(node / 343)].concat(),
        }
    }

    fn column_name(&self, column: usize) -> String {
        self.name(
            column
                + if self.labels == Labels::PartlyShared {
                    1 + self.seed as usize % (self.size - 1)
                } else {
                    0
                },
        )
    }

    fn text(&self) -> String {
        let corner = self.corner.filter(|_| self.axes[1]).map(String::from);
        let header =
            corner.into_iter().chain((0..self.size).map(|column| self.column_name(column))).collect();
        let row = |row| {
            self.axes[1]
                .then(|| self.name(row))
                .into_iter()
                .chain((0..self.size).map(|column| self.cell(row, column)))
                .collect()
        };
        let rows = self.axes[0].then_some(header).into_iter().chain((0..self.size).map(row));
        rows.map(|cells: Vec<String>| cells.join(self.separator) + "\n").collect()
    }

    fn arcs(&self) -> BTreeMap<(String, String), f64> {
        let cells = (0..self.size).flat_map(|row| (0..self.size).map(move |column| (row, column)));
        let arcs = cells.filter_map(|(row, column)| {
            Some(((self.name(row), self.column_name(column)), self.cell(row, column).parse::<f64>().ok()?))
        });
        arcs.filter(|((from, to), weight)| from != to && *weight != 0.0).collect()
    }

    /// Whether the same text is also, in earnest, some other table.
    fn is_ambiguous(&self) -> bool {
        let has_number_labels = matches!(self.labels, Labels::FromZero | Labels::FromOne | Labels::Codes);
        // With an empty corner, a first row of different whole numbers may be labels.
        let may_have_labels =
            self.labels == Labels::None && self.diagonal == Some("") && (1..=2).contains(&self.values);
        self.size <= 4 || (has_number_labels && self.size <= 6) || may_have_labels
    }
}

impl Written {
    /// What is wrong with the way it is read.
    fn fault(&self) -> Option<String> {
        let text = self.text();
        let read = match outcomes("matrix.txt", text.as_bytes(), &Default::default()).remove(0) {
            Outcome::Failed { error, .. } => return Some(format!("refused: {error}")),
            _ => only("matrix.txt", &text),
        };
        let name = |node| read.graph.names().get(node).to_string();
        let rows = read.graph.matrix(Direction::Out, true);
        let found: BTreeMap<_, _> =
            rows.entries().map(|(from, to, weight)| ((name(from), name(to)), weight)).collect();
        let nodes: BTreeSet<_> =
            (0..self.size).flat_map(|at| [self.name(at), self.column_name(at)]).collect();
        let is_right =
            found == self.arcs() && names(&read.graph).into_iter().collect::<BTreeSet<_>>() == nodes;
        match (is_right, warnings(&read)) {
            (is_right, said) if said.is_empty() => (!is_right).then(|| "misread in silence".into()),
            (is_right, said) => (!self.is_ambiguous())
                .then(|| format!("{}: {said}", if is_right { "needless" } else { "misread" })),
        }
    }
}

/// `MATRICES` makes a longer run.
#[test]
fn a_matrix_is_read_rightly_or_with_a_warning_where_it_is_ambiguous() {
    let (mut runner, count) =
        (TestRunner::new(seeded(0)), std::env::var("MATRICES").map_or(1500, |count| count.parse().unwrap()));
    let matrices = (0..count).map(|_| written().new_tree(&mut runner).unwrap().current());
    // Three rows of two numbers, or two of three, are edges, not a matrix with numbers along one side.
    let matrices = matrices.filter(|matrix| {
        matrix.size > 2 || matrix.axes[0] == matrix.axes[1] || matrix.labels == Labels::Words
    });
    let described = |matrix: Written| {
        Some(format!(
            "{} {}: {:?}",
            matrix.size,
            matrix.fault()?,
            matrix.text().chars().take(150).collect::<String>()
        ))
    };
    let faults: Vec<String> = matrices.filter_map(described).collect();
    assert!(faults.is_empty(), "{} of {count}:\n{}", faults.len(), faults.join("\n"));
}
