//! What a method keeps of one graph. Several methods may share one kind of descriptor.

use crate::study::Study;
use crate::work::Progress;
use crate::{ErrorKind, Result, signature};
use serde::Serialize;
use std::any::Any;
use std::sync::Arc;

/// No descriptor holds a number of this size, so products of three stay finite.
pub const TOO_LARGE: f64 = 1e100;

pub trait Descriptor: Send + Sync + Sized + 'static {
    const INFO: DescriptorInfo;

    fn of(study: &Study, progress: Progress) -> Result<Self>;

    /// As it passes between workers. Users store those of [`Reveals::Statistics`], so their layout never changes.
    fn to_bytes(&self) -> Vec<u8>;

    /// It checks all that a distance relies on, since the bytes may come from a stranger's link.
    fn from_bytes(bytes: &[u8]) -> Option<Self>;
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct DescriptorInfo {
    pub id: &'static str,
    /// What it is, for someone who is about to share it.
    pub label: &'static str,
    pub reveals: Reveals,
}

/// What can be learnt of a graph from its descriptor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Reveals {
    /// Numbers about the whole graph. Its bytes are those of `f64`s, and only such descriptors are stored or shared.
    Statistics,
    /// Whether it has a node of some name.
    Names,
    Edges,
}

/// A descriptor of any kind.
pub type Described = Arc<dyn Any + Send + Sync>;

/// A [`Descriptor`] without its type.
pub struct DescriptorKind {
    pub info: DescriptorInfo,
    pub describe: fn(&Study, Progress) -> Result<Described>,
    pub to_bytes: fn(&Described) -> Vec<u8>,
    pub from_bytes: fn(&[u8]) -> Result<Described>,
}

impl DescriptorKind {
    pub(super) const fn of<D: Descriptor>() -> Self {
        Self {
            info: D::INFO,
            describe: |study, progress| Ok(Arc::new(D::of(study, progress)?)),
            to_bytes: |described| described.downcast_ref().map(D::to_bytes).unwrap_or_default(),
            from_bytes: |bytes| Ok(Arc::new(D::from_bytes(bytes).ok_or(ErrorKind::DamagedDescriptor)?)),
        }
    }

    pub fn is_shareable(&self) -> bool {
        self.info.reveals == Reveals::Statistics
    }

    /// The numbers of a descriptor that is statistics.
    pub fn numbers(&self, described: &Described) -> Option<Vec<f64>> {
        self.is_shareable().then(|| bytemuck::pod_collect_to_vec(&(self.to_bytes)(described)))
    }

    pub fn of_numbers(&self, numbers: &[f64]) -> Result<Described> {
        (self.from_bytes)(bytemuck::cast_slice(numbers))
    }
}

pub(super) fn bytes_of(numbers: &[f64]) -> Vec<u8> {
    bytemuck::cast_slice(numbers).into()
}

pub(super) fn numbers_of<const N: usize>(bytes: &[u8]) -> Option<[f64; N]> {
    let (numbers, []) = bytes.as_chunks() else { return None };
    let numbers = <[[u8; 8]; N]>::try_from(numbers).ok()?.map(f64::from_le_bytes);
    numbers.iter().all(|number| number.abs() < TOO_LARGE).then_some(numbers)
}

pub struct Signature(pub signature::Signature);

impl Descriptor for Signature {
    const INFO: DescriptorInfo =
        DescriptorInfo { id: "signature", label: "signature", reveals: Reveals::Statistics };

    fn of(study: &Study, progress: Progress) -> Result<Self> {
        Ok(Self(study.features(progress).signature()))
    }

    fn to_bytes(&self) -> Vec<u8> {
        bytes_of(&self.0)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        numbers_of(bytes).map(Self)
    }
}
