//! What a method has to say and to do, and how the rest of the crate sees it once its types are erased.

use super::{Described, Descriptor, DescriptorKind, Method, Parts};
use crate::parameter::Parameter;
use crate::stats::canberra::Tiles;
use crate::words::uncapitalized;
use serde::Serialize;
use std::ops::Range;
use std::sync::Arc;

/// The type that implements this holds the method's parameters.
pub trait Definition: Send + Sync + Sized + 'static {
    const INFO: MethodInfo;
    type Descriptor: Descriptor;
    /// A descriptor, with whatever would otherwise be worked out again for each pair.
    type Point: Send + Sync;

    fn new(method: &Method) -> Self;

    /// `None` for a graph that has no distance to any other.
    fn point(&self, descriptor: Arc<Self::Descriptor>) -> Option<Self::Point>;

    /// The same to the last bit, whichever comes first.
    fn distance(&self, pair: [&Self::Point; 2]) -> Option<f64>;

    /// The same distance, taken apart. It is asked only where there is one.
    fn explain(&self, pair: [&Self::Point; 2], names: [&str; 2]) -> Parts;

    /// The same, but it may give up with any value that is at least `bar`.
    fn distance_below(&self, pair: [&Self::Point; 2], _bar: f64) -> Option<f64> {
        self.distance(pair)
    }

    /// A faster way to the distances among these points than pair by pair. Its values may differ by rounding.
    fn block<'a>(&'a self, _points: Vec<Option<&'a Self::Point>>) -> Option<Block<'a>> {
        None
    }

    /// Its sentences in a paper's methods paragraph.
    fn account(&self) -> String {
        plain_account(&Self::INFO)
    }
}

pub(super) fn plain_account(info: &MethodInfo) -> String {
    format!("The distance was “{}”, which {}", info.label, uncapitalized(info.summary))
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct MethodInfo {
    pub id: &'static str,
    pub label: &'static str,
    pub summary: &'static str,
    pub sees: Sees,
    /// What two graphs must have for it to give them a distance.
    #[serde(skip)]
    pub needs: &'static str,
    pub parameters: &'static [Parameter],
    /// It is among those that are set side by side, and kept in a signature file, unless others are asked for.
    pub usual: bool,
    /// The paper's labelling experiment sets it against the default method.
    pub rival: bool,
    /// When it is offered to someone who has chosen another.
    #[serde(skip)]
    pub offer: Option<Offer>,
    /// The lesson that teaches it.
    pub lesson: Option<&'static str>,
}

impl MethodInfo {
    pub(super) const fn new(id: &'static str, label: &'static str, summary: &'static str) -> Self {
        let sees = Sees::ONLY_LINKS;
        Self {
            id,
            label,
            summary,
            sees,
            needs: "graphs that have edges",
            parameters: &[],
            usual: false,
            rival: false,
            offer: None,
            lesson: None,
        }
    }
}

/// What about a graph can change a method's distances, beyond which nodes are linked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Sees {
    /// Which way the edges point.
    pub direction: bool,
    /// The edges' weights, before any default cut.
    pub weights: bool,
    /// The nodes' names, by which it matches them between graphs.
    pub names: bool,
    /// The nodes' types.
    pub types: bool,
    /// Sheer size: a larger graph of the same kind is far from a smaller one.
    pub size: bool,
}

impl Sees {
    pub(super) const ONLY_LINKS: Self =
        Self { direction: false, weights: false, names: false, types: false, size: false };
    pub(super) const SIZE: Self = Self { size: true, ..Self::ONLY_LINKS };
}

#[derive(Debug, Clone, Copy)]
pub struct Offer {
    pub when: Occasion,
    /// What its button says.
    pub label: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Occasion {
    UnequalSizes,
    SharedNames,
    /// The graphs have something that the method does not see.
    Unseen,
}

/// Any source of distances among graphs that are known by their places: a method, or a user's own table.
pub trait Distances: Send + Sync {
    /// For places that exist, with `a <= b`.
    fn get(&self, a: usize, b: usize) -> Option<f64>;

    /// Among these graphs, which it knows by their places in this list.
    fn block(&self, graphs: Vec<usize>) -> Block<'_> {
        pair_by_pair(graphs, |&a, &b, _| self.get(a.min(b), a.max(b)))
    }

    fn explain(&self, _pair: [usize; 2], _names: [&str; 2]) -> Option<Parts> {
        None
    }
}

/// Row by row, the distances from some of the graphs to each graph from one on, with NaN for undefined.
/// They are symmetric to the last bit.
///
/// Each graph has a bar. A distance that reaches the bars of both its graphs need only be said to reach them.
pub type Block<'a> = Box<dyn Fn(Range<usize>, usize, &[f64]) -> Vec<f64> + Sync + 'a>;

fn pair_by_pair<'a, T: Sync>(
    items: impl AsRef<[T]> + Sync + 'a,
    distance: impl Fn(&T, &T, f64) -> Option<f64> + Sync + 'a,
) -> Block<'a> {
    // So many columns stay in the cache while the rows go by.
    const STRETCH: usize = 8;
    Box::new(move |rows, first, bars| {
        let (items, width) = (items.as_ref(), bars.len() - first);
        let mut distances = vec![0.0; rows.len() * width];
        for start in (first..items.len()).step_by(STRETCH) {
            for (row, cells) in rows.clone().zip(distances.chunks_mut(width)) {
                for column in start..items.len().min(start + STRETCH) {
                    let bar = if bars[row] < bars[column] { bars[column] } else { bars[row] };
                    cells[column - first] = distance(&items[row], &items[column], bar).unwrap_or(f64::NAN);
                }
            }
        }
        distances
    })
}

/// The block of a method that is Canberra over whole vectors of one length.
pub(super) fn canberra_block(vectors: Vec<Option<&[f64]>>, length: usize) -> Block<'_> {
    let tiles = Tiles::new(length, &vectors);
    Box::new(move |rows, first, _| tiles.distances(&vectors[rows], first))
}

/// A [`Definition`] without its types, so that all can stand in one list.
pub struct MethodKind {
    pub info: MethodInfo,
    pub descriptor: DescriptorKind,
    pub(super) distances: fn(&Method, Vec<Option<Described>>) -> Box<dyn Distances>,
    pub(super) account: fn(&Method) -> String,
}

impl MethodKind {
    pub(super) const fn of<D: Definition>() -> Self {
        Self {
            info: D::INFO,
            descriptor: DescriptorKind::of::<D::Descriptor>(),
            distances: |method, descriptors| {
                let definition = D::new(method);
                let point = |described: Option<Described>| definition.point(described?.downcast().ok()?);
                Box::new(Points { points: descriptors.into_iter().map(point).collect(), definition })
            },
            account: |method| D::new(method).account(),
        }
    }
}

struct Points<D: Definition> {
    definition: D,
    points: Vec<Option<D::Point>>,
}

impl<D: Definition> Points<D> {
    fn pair(&self, [a, b]: [usize; 2]) -> Option<[&D::Point; 2]> {
        Some([self.points[a].as_ref()?, self.points[b].as_ref()?])
    }

    #[inline]
    fn between(&self, pair: [&D::Point; 2], bar: f64) -> Option<f64> {
        self.definition.distance_below(pair, bar).filter(|distance| distance.is_finite())
    }
}

impl<D: Definition> Distances for Points<D> {
    fn get(&self, a: usize, b: usize) -> Option<f64> {
        self.between(self.pair([a, b])?, f64::INFINITY)
    }

    fn block(&self, graphs: Vec<usize>) -> Block<'_> {
        let points = || graphs.iter().map(|&graph| self.points[graph].as_ref()).collect::<Vec<_>>();
        self.definition
            .block(points())
            .unwrap_or_else(|| pair_by_pair(points(), |&a, &b, bar| self.between([a?, b?], bar)))
    }

    fn explain(&self, pair: [usize; 2], names: [&str; 2]) -> Option<Parts> {
        Some(self.definition.explain(self.pair(pair)?, names))
    }
}
