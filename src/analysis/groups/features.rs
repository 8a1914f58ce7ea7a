//! Which of the signature's numbers differ.

use super::ranks::{Difference, RankTest, corrected};
use super::{Design, Setting};
use crate::dataset::Dataset;
use crate::method::SIGNATURE;
use crate::signature::{LENGTH, column_names};
use crate::stats::linear::items_of;
use crate::stats::{mean, median};
use crate::table::cells;
use crate::{Cell, Remark, Result, Table};
use serde::Serialize;

/// How each of the 35 numbers differs between the groups.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct FeatureDifferences {
    pub setting: Setting,
    /// The largest effect first.
    pub features: Vec<Difference>,
    /// In the signature's order: what each number is called, and its median in each group.
    pub labels: Vec<String>,
    pub medians: Vec<Vec<f64>>,
    pub remarks: Vec<Remark>,
}

impl Dataset {
    /// Of graphs that have their signatures.
    pub(crate) fn feature_differences(&self, design: &Design) -> Result<FeatureDifferences> {
        let plan = self.plan(design)?;
        let (graphs, remarks) = plan.described_by(&SIGNATURE)?;
        let sample = plan.sample(&graphs)?;
        let (test, members) = (RankTest::new(&sample)?, items_of(&sample.classes));
        let signatures: Vec<_> = self.members().iter().map(|member| member.numbers(&SIGNATURE)).collect();
        let (mut varying, mut constant, mut medians) = (Vec::new(), Vec::new(), Vec::new());
        for feature in 0..LENGTH {
            let of_item = |graphs: &Vec<usize>| {
                mean(graphs.iter().filter_map(|&graph| Some(signatures[graph].as_ref()?[feature])))
            };
            let mut values: Vec<f64> = sample.items.iter().filter_map(of_item).collect();
            let middle = |items: &Vec<usize>| median(&Vec::from_iter(items.iter().map(|&item| values[item])));
            medians.push(members.iter().take(sample.setting.groups.len()).filter_map(middle).collect());
            test.judge(feature, &mut values)
                .map_or_else(|| constant.push(Difference::none(feature)), |found| varying.push(found));
        }
        Ok(FeatureDifferences {
            features: [corrected(varying), constant].concat(),
            labels: (0..LENGTH).map(crate::method::signature_label).collect(),
            medians,
            setting: sample.setting.clone(),
            remarks,
        })
    }
}

impl FeatureDifferences {
    /// A row for each number, with its median in each group.
    pub fn table(&self) -> Table<'_> {
        let names: Vec<String> = column_names().collect();
        let row = move |one: &Difference| {
            let first =
                cells![names[one.index].clone(), one.effect, one.p, one.q, self.setting.direction(one)];
            Vec::from_iter(
                first.into_iter().chain(self.medians[one.index].iter().map(|&median| Cell::from(median))),
            )
        };
        let medians = self.setting.groups.iter().map(|group| format!("median in {group}"));
        Table::new(
            ["name", "effect", "p", "q", "direction"].map(String::from).into_iter().chain(medians),
            self.features.iter().map(row),
        )
    }
}
