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

    fn distance(&self, pair: [&Self::Point; 2]) -> Option<f64>;

    /// The same distance, taken apart. It is asked only where there is one.
    fn explain(&self, pair: [&Self::Point; 2], names: [&str; 2]) -> Parts;

    /// A faster way to many distances than pair by pair, to the same values.
    fn block<'a>(&'a self, _points: &'a [Option<Self::Point>], _targets: &[usize]) -> Option<Block<'a>> {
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
}

/// Any source of distances among graphs that are known by their places: a method, or a user's own table.
pub trait Distances: Send + Sync {
    /// For places that exist, with `a <= b`.
    fn get(&self, a: usize, b: usize) -> Option<f64>;

    fn block(&self, _targets: &[usize]) -> Option<Block<'_>> {
        None
    }

    fn explain(&self, _pair: [usize; 2], _names: [&str; 2]) -> Option<Parts> {
        None
    }
}

/// From each of some graphs, the distances to the targets in these places, with NaN for undefined.
pub type Block<'a> = Box<dyn Fn(&[usize], Range<usize>) -> Vec<Vec<f64>> + Sync + 'a>;

/// The block of a method that is Canberra over whole vectors of one length.
pub(super) fn canberra_block<'a>(
    vectors: Vec<Option<&'a [f64]>>,
    length: usize,
    targets: &[usize],
) -> Block<'a> {
    let tiles = Tiles::new(length, &targets.iter().map(|&graph| vectors[graph]).collect::<Vec<_>>());
    Box::new(move |from, places| {
        let row = |&graph: &usize| match vectors[graph] {
            Some(vector) => tiles.distances(vector, places.clone()),
            None => vec![f64::NAN; places.len()],
        };
        from.iter().map(row).collect()
    })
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
}

impl<D: Definition> Distances for Points<D> {
    fn get(&self, a: usize, b: usize) -> Option<f64> {
        self.definition.distance(self.pair([a, b])?).filter(|distance| distance.is_finite())
    }

    fn block(&self, targets: &[usize]) -> Option<Block<'_>> {
        self.definition.block(&self.points, targets)
    }

    fn explain(&self, pair: [usize; 2], names: [&str; 2]) -> Option<Parts> {
        Some(self.definition.explain(self.pair(pair)?, names))
    }
}
