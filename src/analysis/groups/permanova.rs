//! Do the graphs differ by a column? PERMANOVA (Anderson 2001) on the chosen distance, before and after size.

use super::design::{Design, Plan, Setting};
use super::sample::Sample;
use crate::analysis::pairs::Pairs;
use crate::analysis::{Comparison, Coverage};
use crate::dataset::columns::{MEASURED, SIZE};
use crate::stats::condensed::rows;
use crate::stats::lanes::sum_at;
use crate::stats::linear::{Space, items_of};
use crate::stats::partition::{Partition, share_along};
use crate::stats::shuffles::Shuffles;
use crate::stats::{PERMUTATIONS, SIGNIFICANT, mean};
use crate::table::cells;
use crate::work::Progress;
use crate::{ErrorKind, Remark, Result, Table};
use serde::Serialize;
use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

/// Each permutation reads every pair. Of more graphs, an evenly spread subset is taken.
pub const MOST_GRAPHS: usize = 2000;
/// In a smaller group, all are equally far from the centroid.
const FEWEST_FOR_SPREAD: usize = 3;

/// Whether the groups differ.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Permanova {
    pub coverage: Coverage,
    pub setting: Setting,
    /// The share of all variance that the groups explain, after any covariates.
    pub r_squared: f64,
    /// `None` where there is no variance within groups.
    pub pseudo_f: Option<f64>,
    /// The degrees of freedom of the groups, and of the rest.
    pub freedom: [usize; 2],
    pub p: f64,
    pub permutations: usize,
    pub verdict: GroupVerdict,
    /// The label of the method or the table that gave the distances.
    pub distances: String,
    pub remarks: Vec<Remark>,
}

/// What a p-value of groups allows one to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum GroupVerdict {
    /// p is under 0.05.
    Differ,
    /// Which does not show that they are alike.
    NoDifferenceShown,
    /// With groups this small, p could not be under 0.05 however much they differed.
    TooFewToTell,
    /// The groups have the names that the page gives to clusters, and those differ whatever the graphs are.
    Circular,
}

impl Setting {
    pub(crate) fn verdict(&self, p: f64) -> GroupVerdict {
        match (self.least_p < SIGNIFICANT * (1.0 - 1e-9), p < SIGNIFICANT) {
            _ if self.is_circular => GroupVerdict::Circular,
            (false, _) => GroupVerdict::TooFewToTell,
            (_, true) => GroupVerdict::Differ,
            _ => GroupVerdict::NoDifferenceShown,
        }
    }
}

/// A [`Permanova`] before and after size, and whether the groups differ in spread.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct GroupTest {
    pub before_size: Permanova,
    /// Absent where the sizes are unknown, all equal or the column itself, or leave nothing to test.
    pub after_size: Option<Permanova>,
    /// The share of the variance that size alone explains. Absent where the sizes are unknown, or the column itself.
    pub size_share: Option<f64>,
    /// Among the groups of three or more, if there are two.
    pub spread: Option<Spread>,
}

/// Whether some groups are more varied than others (Anderson 2006).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Spread {
    /// Each group's name, its number of items, and their mean distance to its centroid.
    pub groups: Vec<(String, usize, f64)>,
    pub p: f64,
    pub verdict: GroupVerdict,
}

type Orders = Rc<[Vec<usize>]>;

/// The distances that all tests of one design share.
pub(super) struct Tested<'a> {
    comparison: &'a Comparison,
    pub coverage: Coverage,
    /// −½ D², among `coverage.graphs`.
    square: Vec<f64>,
    seed: u32,
    /// The last that were drawn, which the next test mostly wants again.
    drawn: Cell<Option<(Shuffles, Orders)>>,
}

impl Comparison {
    /// One-way PERMANOVA among the graphs that have a group. The seed is that of its 999 permutations.
    pub fn permanova(&self, seed: u32, progress: Progress) -> Result<Permanova> {
        let plan = self.graphs().plan(&Design::default())?;
        let tested = self.tested(&plan, seed, &|done| progress(0.1 * done))?;
        tested.test(&plan, &tested.coverage.graphs, &|done| progress(0.1 + 0.9 * done))
    }

    /// The same under a design, both before and after size. The spread is after the design's own covariates.
    pub fn test_groups(&self, design: &Design, seed: u32, progress: Progress) -> Result<GroupTest> {
        let plan = self.graphs().plan(design)?;
        let tested = self.tested(&plan, seed, &|done| progress(0.1 * done))?;
        let (graphs, sized) = (&tested.coverage.graphs, |wanted| self.graphs().plan(&design.sized(wanted)));
        let before_size = tested.test(&sized(false)?, graphs, &|done| progress(0.1 + 0.3 * done))?;
        let is_size = MEASURED.contains(&plan.term.name()) || plan.term.name() == SIZE;
        let with_size = sized(true).ok().filter(|_| !is_size || design.has_size());
        let size_share = with_size.as_ref().map(|plan| tested.size_share(plan)).transpose()?;
        let after = with_size
            .filter(|_| size_share > Some(0.0))
            .map(|plan| tested.test(&plan, graphs, &|done| progress(0.4 + 0.6 * done)));
        let after_size = if design.has_size() { after.transpose()? } else { after.and_then(Result::ok) };
        Ok(GroupTest { before_size, after_size, size_share, spread: tested.spread(&plan).ok() })
    }

    pub(super) fn tested(&self, plan: &Plan, seed: u32, progress: Progress) -> Result<Tested<'_>> {
        let Pairs { coverage, condensed } =
            self.pairs(&|graph| plan.is_complete[graph], MOST_GRAPHS, progress);
        let count = coverage.graphs.len();
        if count < 2 {
            return Err(self.lack_of_distances());
        }
        let mut square = vec![0.0; count * count];
        for (a, row) in rows(&condensed, count) {
            for (b, distance) in (a + 1..).zip(row) {
                [square[a * count + b], square[b * count + a]] = [-0.5 * distance * distance; 2];
            }
        }
        Ok(Tested { comparison: self, coverage, square, seed, drawn: Cell::new(None) })
    }
}

impl Tested<'_> {
    fn orders(&self, Sample { shuffles, .. }: &Sample) -> Orders {
        let kept = self.drawn.take().filter(|(last, _)| last == shuffles);
        let orders = kept.map_or_else(|| shuffles.orders(self.seed).into(), |(_, orders)| orders);
        self.drawn.set(Some((shuffles.clone(), Rc::clone(&orders))));
        orders
    }

    /// Among a sample's items, which are centroids.
    fn square_of(&self, sample: &Sample) -> Cow<'_, [f64]> {
        let graphs = &self.coverage.graphs;
        if sample.items.iter().map(Vec::as_slice).eq(graphs.chunks(1)) {
            return Cow::Borrowed(&self.square);
        }
        let place = |graph: &usize| graphs.partition_point(|other| other < graph);
        let items: Vec<Vec<usize>> =
            sample.items.iter().map(|item| item.iter().map(place).collect()).collect();
        let mut square = Vec::with_capacity(items.len().pow(2));
        for own in &items {
            let mut row = vec![0.0; graphs.len()];
            for &place in own {
                row.iter_mut()
                    .zip(&self.square[place * graphs.len()..])
                    .for_each(|(sum, value)| *sum += value);
            }
            square.extend(items.iter().map(|other| sum_at(&row, other) / (own.len() * other.len()) as f64));
        }
        square.into()
    }

    pub fn test(&self, plan: &Plan, graphs: &[usize], progress: Progress) -> Result<Permanova> {
        let (sample, source) = (plan.sample(graphs)?, self.comparison);
        let model = sample.model()?;
        let Partition { total, term, residual, p } =
            model.partition(self.square_of(&sample).into(), &self.orders(&sample), progress);
        if total < 1e-18 {
            return Err(ErrorKind::NoVariance.into());
        } else if !(term + residual).is_normal() || (term + residual).abs() < 1e-12 * total {
            return Err(ErrorKind::NothingLeft.into());
        }
        let freedom = [model.freedom(), sample.items.len() - model.full.rank()];
        Ok(Permanova {
            coverage: self.coverage.clone(),
            r_squared: term / total,
            pseudo_f: (residual > 1e-13 * total)
                .then(|| term / residual * freedom[1] as f64 / freedom[0] as f64),
            freedom,
            p,
            permutations: PERMUTATIONS,
            verdict: sample.setting.verdict(p),
            setting: sample.setting,
            distances: if source.method().is_some() {
                source.source_label().into()
            } else {
                format!("“{}”", source.source_label())
            },
            remarks: [plan.remarks.clone(), source.remarks_on(&self.coverage, "the test")].concat(),
        })
    }

    fn size_share(&self, sized: &Plan) -> Result<f64> {
        let sample = sized.sample(&self.coverage.graphs)?;
        let size = Space::of_classes(&vec![0; sample.items.len()]).with(&sample.covariates[..2]);
        Ok(share_along(&self.square_of(&sample), &size.basis))
    }

    fn spread(&self, plan: &Plan) -> Result<Spread> {
        let all = plan.sample(&self.coverage.graphs)?;
        let large = items_of(&all.classes)
            .into_iter()
            .filter(|items| items.len() >= FEWEST_FOR_SPREAD && !plan.term.is_number);
        let sample =
            plan.sample(&Vec::from_iter(large.flatten().flat_map(|item| all.items[item].clone())))?;
        let model = sample.model()?;
        let deviations = model.deviations(self.square_of(&sample).into());
        let group = |(name, items): (&String, Vec<usize>)| {
            (name.clone(), items.len(), mean(items.iter().map(|&item| deviations[item])).unwrap_or(0.0))
        };
        let groups = sample.setting.groups.iter().zip(items_of(&sample.classes)).map(group).collect();
        let p = model.spread_p(&deviations, &self.orders(&sample));
        Ok(Spread { groups, p, verdict: sample.setting.verdict(p) })
    }
}

const HEADER: [&str; 8] =
    ["graphs", "groups", "r_squared", "pseudo_f", "p", "permutations", "after", "items"];

impl Permanova {
    /// One row.
    pub fn table(&self) -> Table<'_> {
        Table::new(HEADER, [self.row()])
    }

    fn row(&self) -> [crate::Cell<'_>; 8] {
        let Setting { graphs, groups, design, items, .. } = &self.setting;
        let groups = Some(groups.len()).filter(|&count| count > 0);
        cells![
            *graphs,
            groups,
            self.r_squared,
            self.pseudo_f,
            self.p,
            self.permutations,
            design.adjust.join(" + "),
            *items
        ]
    }
}

impl GroupTest {
    /// The test that the design asked for.
    pub fn under(&self, design: &Design) -> &Permanova {
        self.after_size.as_ref().filter(|_| design.has_size()).unwrap_or(&self.before_size)
    }

    /// A row before size, and one after it.
    pub fn table(&self) -> Table<'_> {
        Table::new(HEADER, [&self.before_size].into_iter().chain(&self.after_size).map(Permanova::row))
    }

    /// A row for each group whose spread was tested, with the p-value of all.
    pub fn spread_table(&self) -> Table<'_> {
        let rows = self.spread.iter().flat_map(|spread| {
            spread.groups.iter().map(|(name, items, mean)| cells![name, *items, *mean, spread.p])
        });
        Table::new(["group", "items", "to_centroid", "p"], rows)
    }
}
