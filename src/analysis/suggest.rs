//! Other methods that the graphs at hand call for.

use crate::method::{METHODS, Method, Occasion};
use serde::{Deserialize, Serialize};

/// From this ratio of the most nodes to the fewest, size alone is much of a distance that sees it.
const UNEQUAL_FROM: f64 = 10.0;

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Circumstances {
    pub fewest_nodes: f64,
    pub most_nodes: f64,
    pub share_names: bool,
    pub all_weighted: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    pub occasion: Occasion,
    /// How many times as many nodes the largest graph has as the smallest.
    pub size_ratio: f64,
    /// Each method's id, and what its button says.
    pub offers: Vec<[&'static str; 2]>,
}

pub fn suggestions(chosen: &Method, graphs: Circumstances) -> Vec<Suggestion> {
    let size_ratio = graphs.most_nodes / graphs.fewest_nodes;
    let occasions = [
        (Occasion::UnequalSizes, size_ratio > UNEQUAL_FROM && chosen.sees().size),
        (Occasion::SharedNames, graphs.share_names && !chosen.sees().names),
    ];
    let offers = |occasion: Occasion| {
        let usable =
            METHODS.iter().map(|method| method.info).filter(|info| graphs.all_weighted || !info.sees.weights);
        usable
            .filter_map(|info| Some([info.id, info.offer.filter(|offer| offer.when == occasion)?.label]))
            .collect()
    };
    let arisen = occasions.into_iter().filter(|(_, arises)| *arises);
    arisen
        .map(|(occasion, _)| Suggestion {
            occasion,
            size_ratio: size_ratio.round(),
            offers: offers(occasion),
        })
        .collect()
}
