//! Which groups differ from which: the test on each two, with Holm's correction.

use super::permanova::{GroupVerdict, Permanova};
use super::{Design, Setting};
use crate::analysis::Comparison;
use crate::stats::condensed::pairs;
use crate::stats::linear::items_of;
use crate::stats::tails::holm;
use crate::table::cells;
use crate::work::Progress;
use crate::{ErrorKind, Remark, Result, Table};
use serde::Serialize;

/// Among more pairs of groups, no corrected p from 999 permutations is under 0.05.
pub const MOST_GROUPS: usize = 10;

/// The test on each two groups.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Contrasts {
    pub pairs: Vec<Contrast>,
    /// On the pairs that could not be tested.
    pub remarks: Vec<Remark>,
}

/// The test on two groups alone.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Contrast {
    pub groups: [String; 2],
    pub graphs: usize,
    pub r_squared: f64,
    pub p: f64,
    /// After Holm's correction, on which the verdict rests.
    pub corrected_p: f64,
    pub verdict: GroupVerdict,
}

impl Comparison {
    /// Of up to ten groups.
    pub fn contrasts(&self, design: &Design, seed: u32, progress: Progress) -> Result<Contrasts> {
        let plan = self.graphs().plan(design)?;
        let tested = self.tested(&plan, seed, &|done| progress(0.1 * done))?;
        let all = plan.sample(&tested.coverage.graphs)?;
        let (names, members) = (&all.setting.groups, items_of(&all.classes));
        if !(2..=MOST_GROUPS).contains(&names.len()) {
            return Err(ErrorKind::NoContrasts.into());
        }
        let twos: Vec<[usize; 2]> = pairs(&Vec::from_iter(0..names.len())).collect();
        let (mut tests, mut remarks) = (Vec::new(), Vec::new());
        for (done, two) in twos.iter().enumerate() {
            let graphs: Vec<usize> = two
                .iter()
                .flat_map(|&group| &members[group])
                .flat_map(|&item| all.items[item].clone())
                .collect();
            let groups = two.map(|group| names[group].clone());
            match tested
                .test(&plan, &graphs, &|part| progress(0.1 + 0.9 * (done as f64 + part) / twos.len() as f64))
            {
                Ok(test) => tests.push((groups, test)),
                Err(error) => remarks.push(Remark::contrast_left_out(&groups, &error)),
            }
        }
        let corrected = holm(&Vec::from_iter(tests.iter().map(|(_, test)| test.p)));
        // A pair's least p is corrected too, as far as the other pairs leave room.
        let least = |pair: usize| {
            let p = |(other, (_, test)): (usize, &(_, Permanova))| {
                if other == pair { test.setting.least_p } else { test.p }
            };
            holm(&Vec::from_iter(tests.iter().enumerate().map(p)))[pair]
        };
        let contrast = |(pair, (groups, test)): (usize, &([String; 2], Permanova))| Contrast {
            groups: groups.clone(),
            graphs: test.setting.graphs,
            r_squared: test.r_squared,
            p: test.p,
            corrected_p: corrected[pair],
            verdict: Setting { least_p: least(pair), ..test.setting.clone() }.verdict(corrected[pair]),
        };
        Ok(Contrasts { pairs: tests.iter().enumerate().map(contrast).collect(), remarks })
    }
}

impl Contrasts {
    /// A row for each two groups.
    pub fn table(&self) -> Table<'_> {
        let rows = self.pairs.iter().map(|one| {
            cells![&one.groups[0], &one.groups[1], one.graphs, one.r_squared, one.p, one.corrected_p]
        });
        Table::new(["group", "other", "graphs", "r_squared", "p", "holm_p"], rows)
    }
}
