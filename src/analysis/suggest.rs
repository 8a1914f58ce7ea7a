//! What a method does not see in the graphs at hand, and other methods that they call for.

use crate::graph::Directedness;
use crate::method::{METHODS, Method, MethodInfo, Occasion};
use crate::study::Traits;
use crate::words;
use serde::{Deserialize, Serialize};

/// From this ratio of the most nodes to the fewest, size alone is much of a distance that sees it.
const UNEQUAL_FROM: f64 = 10.0;

/// How many of some graphs have each thing that a method may not see.
#[derive(Debug, Clone, Copy, Default)]
pub struct Has {
    pub graphs: usize,
    pub direction: usize,
    /// Its file does not say whether it has a direction.
    pub unstated: usize,
    pub weights: usize,
    pub types: usize,
}

impl Has {
    pub fn among(graphs: impl Iterator<Item = Option<Traits>>) -> Self {
        let mut has = Self::default();
        for traits in graphs {
            has.graphs += 1;
            let Some(traits) = traits else { continue };
            has.direction += usize::from(traits.directedness == Directedness::Directed);
            has.unstated += usize::from(traits.directedness == Directedness::Unstated && !traits.two_mode);
            has.weights += usize::from(traits.weighted);
            has.types += usize::from(traits.typed || traits.two_mode);
        }
        has
    }
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Circumstances {
    pub fewest_nodes: f64,
    pub most_nodes: f64,
    pub share_names: bool,
    /// Those of the graphs, each different one at least once.
    pub traits: Vec<Option<Traits>>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    pub occasion: Occasion,
    /// How many times as many nodes the largest graph has as the smallest.
    pub size_ratio: f64,
    /// The sentence on what the method does not see. It goes with the offers that do.
    pub unseen: Option<String>,
    /// Each method's id, and what its button says.
    pub offers: Vec<[&'static str; 2]>,
}

/// Whether a method can say anything of such graphs.
pub fn applies(method: &MethodInfo, has: &Has, share_names: bool) -> bool {
    (share_names || !method.sees.names) && (has.weights == has.graphs || !method.sees.weights)
}

pub fn suggestions(chosen: &Method, graphs: &Circumstances) -> Vec<Suggestion> {
    let (size_ratio, sees) = (graphs.most_nodes / graphs.fewest_nodes, chosen.sees());
    let has = Has::among(graphs.traits.iter().copied());
    let unseen = words::unseen(chosen, &has);
    let by_name = graphs.share_names && !sees.names;
    let occasions = [
        (Occasion::UnequalSizes, size_ratio > UNEQUAL_FROM && !sees.names),
        (Occasion::SharedNames, by_name),
        (Occasion::Unseen, unseen.is_some() && !by_name),
    ];
    let suggestion = |(occasion, _): (Occasion, bool)| {
        let offer = |info: MethodInfo| {
            let sees_more = occasion == Occasion::Unseen && info.sees.weights && !sees.weights;
            Some([info.id, info.offer.filter(|offer| offer.when == occasion || sees_more)?.label])
        };
        let usable = METHODS
            .iter()
            .map(|method| method.info)
            .filter(|info| info.id != chosen.id() && applies(info, &has, graphs.share_names));
        Suggestion {
            occasion,
            size_ratio: size_ratio.round(),
            unseen: unseen.clone().filter(|_| occasion != Occasion::UnequalSizes),
            offers: usable.filter_map(offer).collect(),
        }
    };
    occasions.into_iter().filter(|(_, arises)| *arises).map(suggestion).collect()
}

/// The methods that are set side by side unless others are asked for: the usual ones, and those by name that apply.
pub fn contenders(has: &Has, share_names: bool) -> Vec<&'static str> {
    let takes_part = |info: &&MethodInfo| (info.usual || info.sees.names) && applies(info, has, share_names);
    METHODS.iter().map(|method| &method.info).filter(takes_part).map(|info| info.id).collect()
}
