//! The independent items of a test, each a graph or the centroid of a unit's graphs in one group.

use super::design::{Plan, Setting};
use crate::dataset::variable::Variable;
use crate::stats::linear::{Predictor, Space, items_of};
use crate::stats::mean;
use crate::stats::partition::Model;
use crate::stats::shuffles::Shuffles;
use crate::{ErrorKind, Result};

/// A column with more categories is fitted by their means, and not by a column for each.
const FEW_CLASSES: usize = 8;
/// Each further column of a model costs a pass over all pairs, in every shuffle.
pub const MOST_COLUMNS: usize = 100;

pub(super) struct Sample {
    /// The graphs of each item.
    pub items: Vec<Vec<usize>>,
    /// Each item's group, or the place of its number among the different ones.
    pub classes: Vec<u32>,
    pub term: Predictor,
    pub covariates: Vec<Predictor>,
    /// Items are compared only with others of their stratum: their unit if that has several, and else their block.
    pub strata: Vec<u32>,
    pub shuffles: Shuffles,
    pub setting: Setting,
}

/// Each key's place among the different ones.
fn numbered(keys: impl Iterator<Item = u64>) -> Vec<u32> {
    let keys: Vec<u64> = keys.collect();
    let mut different = keys.clone();
    different.sort_unstable();
    different.dedup();
    keys.iter().map(|key| different.partition_point(|other| other < key) as u32).collect()
}

fn code(column: &Variable, graph: usize) -> u64 {
    column.values.code(graph).unwrap_or(0).into()
}

impl Plan<'_> {
    /// Of graphs that have all that the test needs.
    pub fn sample(&self, graphs: &[usize]) -> Result<Sample> {
        let (term, ascending) = (&self.term, self.term.ascending());
        let mut place_of = vec![0; ascending.len()];
        ascending.iter().zip(0..).for_each(|(&code, place)| place_of[code as usize] = place);
        let unit_of = |graph: usize| self.unit.as_ref().map_or(graph as u64, |unit| code(unit, graph));
        let block_of = |graph: usize| self.within.as_ref().map_or(0, |block| code(block, graph));
        let cells = items_of(&numbered(graphs.iter().map(|&graph| unit_of(graph) << 32 | code(term, graph))));
        let items: Vec<Vec<usize>> =
            cells.iter().map(|cell| cell.iter().map(|&at| graphs[at]).collect()).collect();
        let of_items = |key: &dyn Fn(usize) -> u64| numbered(items.iter().map(|graphs| key(graphs[0])));
        let means = |value: &dyn Fn(usize) -> Option<f64>| {
            Predictor::Numbers(
                items
                    .iter()
                    .map(|graphs| mean(graphs.iter().filter_map(|&graph| value(graph))).unwrap_or(0.0))
                    .collect(),
            )
        };
        let (classes, units, blocks) = (
            of_items(&|graph| place_of[code(term, graph) as usize]),
            of_items(&unit_of),
            of_items(&block_of),
        );
        let (members, of_units) = (items_of(&classes), items_of(&units));
        if members.len() < 2 || (!term.is_number && members.len() == items.len()) {
            return Err(self
                .unit
                .as_ref()
                .map_or(ErrorKind::NeedsGroupOfTwo, |unit| ErrorKind::NeedsTwoUnits(unit.name().into()))
                .into());
        }
        if let (Some(unit), Some(within)) = (&self.unit, &self.within) {
            let is_split = |unit: &Vec<usize>| {
                unit.iter()
                    .flat_map(|&item| &items[item])
                    .any(|&graph| block_of(graph) != block_of(items[unit[0]][0]))
            };
            if of_units.iter().any(is_split) {
                return Err(ErrorKind::UnitAcrossBlocks {
                    unit: unit.name().into(),
                    within: within.name().into(),
                }
                .into());
            }
        }
        let is_uniform = |block: &Vec<usize>| block.iter().all(|&item| classes[item] == classes[block[0]]);
        if let Some(within) = self.within.as_ref().filter(|_| items_of(&blocks).iter().all(is_uniform)) {
            return Err(ErrorKind::ConstantInBlocks {
                column: term.name().into(),
                within: within.name().into(),
            }
            .into());
        }

        let sizes = [0, 1].into_iter().filter(|_| self.design.has_size());
        let mut covariates =
            Vec::from_iter(sizes.map(|which| means(&|graph| Some(self.graphs.ln_size(graph)?[which]))));
        for column in &self.covariates {
            let levels = column.values.levels().len() as u64;
            if column.is_number {
                covariates.push(means(&|graph| column.number(graph)));
            } else if items
                .iter()
                .all(|graphs| graphs.iter().all(|&graph| code(column, graph) == code(column, graphs[0])))
            {
                covariates.push(Predictor::Classes(of_items(&|graph| code(column, graph))));
            } else {
                check_width(levels as usize)?;
                covariates.extend(
                    (0..levels).map(|level| means(&|graph| Some(f64::from(code(column, graph) == level)))),
                );
            }
        }
        let stratum = |item: usize| {
            if of_units[units[item] as usize].len() > 1 {
                1 << 32 | u64::from(units[item])
            } else {
                blocks[item].into()
            }
        };
        let (shuffles, name) = (Shuffles::new(&units, &blocks), |class: &Vec<usize>| {
            term.values.text(items[class[0]][0]).map(String::from)
        });
        let setting = Setting {
            column: self.graphs.grouped_by().map(String::from),
            groups: members.iter().filter(|_| !term.is_number).filter_map(name).collect(),
            design: self.design.clone(),
            graphs: graphs.len(),
            items: items.len(),
            least_p: shuffles.least_p(&classes, !term.is_number || members.len() == 2),
            is_circular: self.is_circular,
        };
        Ok(Sample {
            term: if term.is_number {
                means(&|graph| term.number(graph))
            } else {
                Predictor::Classes(classes.clone())
            },
            strata: numbered((0..items.len()).map(stratum)),
            items,
            classes,
            covariates,
            shuffles,
            setting,
        })
    }
}

pub(super) fn check_width(columns: usize) -> Result<()> {
    if columns > MOST_COLUMNS { Err(ErrorKind::TooManyCategories(MOST_COLUMNS).into()) } else { Ok(()) }
}

impl Sample {
    fn space(&self, mut predictors: Vec<&Predictor>) -> Result<Space> {
        let widest = (0..predictors.len()).rev().max_by_key(|&place| predictors[place].width());
        let start = match widest
            .filter(|&place| predictors[place].width() > FEW_CLASSES)
            .map(|place| predictors.remove(place))
        {
            Some(Predictor::Classes(classes)) => Space::of_classes(classes),
            _ => Space::of_classes(&vec![0; self.items.len()]),
        };
        check_width(predictors.iter().map(|predictor| predictor.width()).sum())?;
        Ok(start.with(predictors))
    }

    pub fn model(&self) -> Result<Model> {
        let covariates = || self.covariates.iter();
        self.checked(Model {
            reduced: self.space(covariates().collect())?,
            full: self.space(covariates().chain([&self.term]).collect())?,
        })
    }

    /// Unless the term adds nothing to the covariates, or they leave nothing to chance.
    pub fn checked(&self, model: Model) -> Result<Model> {
        let Setting { column, design, .. } = &self.setting;
        if model.full.rank() >= self.items.len() {
            Err(ErrorKind::TooFewForModel { items: self.items.len(), columns: model.full.rank() }.into())
        } else if model.freedom() == 0 {
            Err(ErrorKind::Confounded { column: column.clone(), covariates: design.adjust.clone() }.into())
        } else {
            Ok(model)
        }
    }
}
