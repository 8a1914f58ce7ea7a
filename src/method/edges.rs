//! 1 − the Jaccard index of two edge sets, with nodes matched by name.

use super::named::{DIRECTION_RULE, Links, NamedEdges, Products};
use super::{Block, Definition, Descriptor, DescriptorInfo, Method, MethodInfo, Occasion, Offer, Parts, Reveals, Sees, Term};
use crate::Result;
use crate::study::Study;
use crate::words::{figure, percent};
use crate::work::Progress;
use std::sync::Arc;

pub struct Edges(Links);

impl Descriptor for Edges {
    const INFO: DescriptorInfo = DescriptorInfo { id: "edges", label: "edges", reveals: Reveals::Edges };

    fn of(study: &Study, _: Progress) -> Result<Self> {
        Ok(Self(Links::of(study.graph(), false)))
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Links::from_bytes(bytes).map(Self)
    }
}

pub struct SameEdges;

impl Definition for SameEdges {
    const INFO: MethodInfo = MethodInfo {
        sees: Sees { names: true, direction: true, ..Sees::ONLY_LINKS },
        offer: Some(Offer { when: Occasion::SharedNames, label: "Compare edges" }),
        ..MethodInfo::new(
            "edges",
            "Same edges",
            "Compares graphs on the same named nodes by the share of their edges that only one of them has.",
        )
    };
    type Descriptor = Edges;
    type Point = Arc<Edges>;

    fn new(_: &Method) -> Self {
        Self
    }

    fn point(&self, edges: Arc<Edges>) -> Option<Self::Point> {
        Some(edges)
    }

    fn distance(&self, [p, q]: [&Self::Point; 2]) -> Option<f64> {
        let [first, second, both] = counts(Links::comparable([&p.0, &q.0]));
        Some(distance(first + second + 2.0 * both, both))
    }

    fn block<'a>(&'a self, points: Vec<Option<&'a Self::Point>>) -> Option<Block<'a>> {
        Links::block(points.iter().map(|&point| Some(&point?.0)).collect(), block)
    }

    fn explain(&self, [p, q]: [&Self::Point; 2], [a, b]: [&str; 2]) -> Parts {
        let pair = Links::comparable([&p.0, &q.0]);
        let [first, second, both] = counts(pair);
        let all = first + second + both;
        let terms = vec![
            Term::new(format!("edges only in {a}"), [first, 0.0], first / all),
            Term::new(format!("edges only in {b}"), [0.0, second], second / all),
            Term::new("edges in both", [both, both], 0.0),
        ];
        let (share, kind) = (percent(both / all), if pair[0].directed { "directed edges" } else { "edges" });
        let [first, second, both, all] = [first, second, both, all].map(figure);
        (terms, format!("{a} and {b} share {both} of their {all} {kind} ({share}); {a} has {first} of its own, and {b} has {second}."))
    }

    fn account(&self) -> String {
        format!("The distance was 1 − the Jaccard index of the two edge sets, with nodes matched by name. {DIRECTION_RULE}")
    }
}

fn block(graphs: Vec<Option<&NamedEdges>>) -> Option<Block<'_>> {
    let products = Products::new(graphs.iter().copied())?;
    let sizes: Vec<f64> = graphs.iter().map(|graph| graph.map_or(f64::NAN, |graph| graph.edge_count() as f64)).collect();
    Some(Box::new(move |rows, first, _| {
        let mut cells = products.block(rows.clone(), first);
        for (own, row) in sizes[rows].iter().zip(cells.chunks_mut(sizes.len() - first)) {
            row.iter_mut().zip(&sizes[first..]).for_each(|(cell, other)| *cell = distance(own + other, *cell));
        }
        cells
    }))
}

/// From the sum of the two graphs' numbers of edges, and the number that both have. NaN if neither has any.
fn distance(sum: f64, both: f64) -> f64 {
    (sum - 2.0 * both) / (sum - both)
}

/// The edges only in the first, only in the second, and in both.
fn counts([a, b]: [&NamedEdges; 2]) -> [f64; 3] {
    let mut both = 0;
    a.align(b, |[a, b]| both += usize::from(a.is_some() && b.is_some()));
    [a.edge_count() - both, b.edge_count() - both, both].map(|count| count as f64)
}
