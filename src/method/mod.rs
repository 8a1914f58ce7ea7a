//! A method describes each graph by itself, and then gives the distance between two descriptors.
//!
//! To add one, write a file with a [`Definition`], and name it in the list below. The page's menus, the command's
//! options, the hints and the methods paragraph all follow from what it says of itself.

mod definition;
mod descriptor;
mod explanation;
pub mod named;
mod never_zero;
mod table;

pub use definition::{Block, Definition, Distances, MethodInfo, MethodKind, Occasion, Offer, Sees};
use descriptor::TOO_LARGE;
pub use descriptor::{Described, Descriptor, DescriptorInfo, DescriptorKind, Reveals};
pub use explanation::{Explanation, Parts, SAME_WITHIN, Term};
pub use never_zero::NeverZero;
pub use table::DistanceTable;
pub use {canberra::label as signature_label, weights::Weights};

use crate::parameter::Parameter;
use crate::{ErrorKind, Result};
use std::collections::BTreeMap;

macro_rules! methods {
    ($($file:ident: $($method:ident),+;)*) => {
        $(mod $file;)*
        /// The first is the default.
        pub static METHODS: &[MethodKind] = &[$($(MethodKind::of::<$file::$method>()),+),*];
    };
}

methods! {
    canberra: Canberra;
    cosine: Cosine;
    shape: Shape;
    eig: Eig;
    fsm: Fsm, FsmCosine, Fsm5, Fsm5Cosine;
    edges: SameEdges;
    weights: SameWeights;
}

/// Every graph is given its signature as it is loaded.
pub static SIGNATURE: DescriptorKind = DescriptorKind::of::<descriptor::Signature>();
/// For the analyses that ask whether graphs share their nodes.
pub static NAMES: DescriptorKind = DescriptorKind::of::<named::NodeNames>();

/// For the analyses that say which nodes and edges differ.
pub static ROSTER: DescriptorKind = DescriptorKind::of::<named::Roster>();
pub static WEIGHTS: DescriptorKind = DescriptorKind::of::<Weights>();

/// Each kind of descriptor once.
pub fn descriptors() -> Vec<&'static DescriptorKind> {
    let mut kinds = vec![&SIGNATURE];
    for kind in METHODS.iter().map(|method| &method.descriptor).chain([&NAMES, &ROSTER]) {
        if kinds.iter().all(|known| known.info.id != kind.info.id) {
            kinds.push(kind);
        }
    }
    kinds
}

pub fn descriptor(id: &str) -> Result<&'static DescriptorKind> {
    descriptors()
        .into_iter()
        .find(|kind| kind.info.id == id)
        .ok_or_else(|| ErrorKind::UnknownMethod(id.into()).into())
}

/// Those of all methods, each once.
pub fn parameters() -> Vec<&'static Parameter> {
    let all = METHODS.iter().flat_map(|method| method.info.parameters);
    all.map(|parameter| (parameter.key, parameter)).collect::<BTreeMap<_, _>>().into_values().collect()
}

/// A distance between graphs, with its settings. The default is NetSimile's own, `canberra`.
///
/// ```
/// let method = netsimile::Method::named("fsm")?.with("minSupport", 0.2)?;
/// assert_eq!(method.label(), "Frequent subgraphs (FSM)");
/// # Ok::<(), netsimile::Error>(())
/// ```
#[derive(Clone)]
pub struct Method {
    kind: &'static MethodKind,
    settings: BTreeMap<&'static str, f64>,
}

impl Default for Method {
    fn default() -> Self {
        Self { kind: &METHODS[0], settings: BTreeMap::new() }
    }
}

impl std::fmt::Debug for Method {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {:?}", self.id(), self.settings)
    }
}

impl Method {
    /// Every method, with its default settings.
    pub fn all() -> impl Iterator<Item = Self> {
        METHODS.iter().map(|kind| Self { kind, ..Self::default() })
    }

    /// The method with this id, in any letter case.
    pub fn named(id: &str) -> Result<Self> {
        Self::all()
            .find(|method| method.id().eq_ignore_ascii_case(id))
            .ok_or_else(|| ErrorKind::UnknownMethod(id.into()).into())
    }

    /// Sets a parameter. That of another method is checked and has no effect, so one list of settings serves all.
    pub fn with(mut self, key: &str, value: f64) -> Result<Self> {
        let parameter = parameters().into_iter().find(|parameter| parameter.key == key);
        let parameter = parameter.ok_or_else(|| ErrorKind::UnknownParameter(key.into()))?;
        parameter.check(value)?;
        self.settings.insert(parameter.key, value);
        Ok(self)
    }

    /// Its name in the command and in addresses.
    pub fn id(&self) -> &'static str {
        self.kind.info.id
    }

    /// Its name for people.
    pub fn label(&self) -> &'static str {
        self.kind.info.label
    }

    /// What it compares, in one sentence.
    pub fn summary(&self) -> &'static str {
        self.kind.info.summary
    }

    /// What about a graph can change its distances, beyond which nodes are linked.
    pub fn sees(&self) -> Sees {
        self.kind.info.sees
    }

    pub(crate) fn needs(&self) -> &'static str {
        self.kind.info.needs
    }

    pub(crate) fn descriptor(&self) -> &'static DescriptorKind {
        &self.kind.descriptor
    }

    /// Among the graphs with these descriptors, which are of this method's kind.
    pub(crate) fn distances(&self, descriptors: Vec<Option<Described>>) -> Box<dyn Distances> {
        (self.kind.distances)(self, descriptors)
    }

    /// Its sentences in a paper's methods paragraph.
    pub(crate) fn account(&self) -> String {
        (self.kind.account)(self)
    }

    fn value(&self, parameter: &Parameter) -> f64 {
        self.settings.get(parameter.key).copied().unwrap_or(parameter.default)
    }
}
