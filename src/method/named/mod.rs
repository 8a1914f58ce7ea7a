//! Descriptors in which nodes are known by name, for the methods and analyses that match nodes between graphs.

mod aligned;
mod edges;
mod links;
mod products;

pub use aligned::{Aligned, Within};
pub use edges::NamedEdges;
pub use links::{DIRECTION_RULE, Links};
pub use products::Products;

use super::{Descriptor, DescriptorInfo, Reveals};
use crate::Result;
use crate::graph::{Graph, Names, Node, pack};
use crate::study::Study;
use crate::work::Progress;

/// A 64-bit hash of a node's name: FNV-1a, then the SplitMix64 finaliser.
pub type NameKey = u64;

fn key(name: &str) -> NameKey {
    let mut hash = name
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}

/// The nodes' keys in ascending order, and the node of each.
pub fn keyed(names: &Names) -> (Vec<NameKey>, Vec<Node>) {
    let mut nodes: Vec<(NameKey, Node)> = names.iter().map(|name| key(&name)).zip(0..).collect();
    nodes.sort_unstable();
    nodes.into_iter().unzip()
}

/// Ascending.
pub struct NodeNames(pub Vec<NameKey>);

impl Descriptor for NodeNames {
    const INFO: DescriptorInfo =
        DescriptorInfo { id: "names", label: "names of the nodes", reveals: Reveals::Names };

    fn of(study: &Study, _: Progress) -> Result<Self> {
        Ok(Self(keyed(study.graph().names()).0))
    }

    fn to_bytes(&self) -> Vec<u8> {
        bytemuck::cast_slice(&self.0).into()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let keys: Vec<NameKey> = bytemuck::pod_collect_to_vec(bytes);
        (!keys.is_empty() && keys.is_sorted()).then_some(Self(keys))
    }
}

/// The nodes with their names spelled out and their attributes, and no edges.
pub struct Roster(pub Graph);

impl Descriptor for Roster {
    const INFO: DescriptorInfo =
        DescriptorInfo { id: "roster", label: "names and attributes of the nodes", reveals: Reveals::Names };

    fn of(study: &Study, _: Progress) -> Result<Self> {
        Ok(Self(study.graph().with_edges(Vec::new(), None)))
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        _ = pack::write([&self.0], &mut bytes);
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        pack::read(bytes, bytes.len() as u64).ok()?.pop().map(Self)
    }
}
