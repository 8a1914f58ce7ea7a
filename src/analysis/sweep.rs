//! A result at several densities, since it can hold at one and vanish at another.
//!
//! Each graph is described at each density ([`at_density`]), each density gives a [`SweepPoint`], and [`Sweep::of`]
//! puts those together.

use super::Comparison;
use super::groups::permanova::GroupVerdict;
use crate::graph::Preparation;
use crate::study::Study;
use crate::table::cells;
use crate::work::{Progress, QUIET};
use crate::{ErrorKind, Remark, Result, Table, words};
use serde::{Deserialize, Serialize};

pub const DENSITIES: [f64; 9] = [0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5];

/// The same graph cut to this density, in place of that of its own preparation.
pub fn at_density(study: &Study, density: f64) -> Result<Study> {
    study.as_read().weights().ok_or(ErrorKind::NoWeights)?;
    Study::new(
        study.as_read().clone(),
        &Preparation { density: Some(density), ..study.preparation().clone() },
    )
}

/// Two graphs have a distance, and more have the test and the labeler's accuracy.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SweepPoint {
    pub density: f64,
    pub of_pair: bool,
    pub distance: Option<f64>,
    pub graphs: Option<usize>,
    pub r_squared: Option<f64>,
    pub p: Option<f64>,
    pub differ: bool,
    pub accuracy: Option<f64>,
    /// Why there is no distance or no test, or none that could be significant.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Sweep {
    pub points: Vec<SweepPoint>,
    pub remarks: Vec<Remark>,
}

impl Comparison {
    /// The graphs have been cut to this density.
    pub(crate) fn sweep_point(&self, density: f64, seed: u32, progress: Progress) -> Result<SweepPoint> {
        let point = SweepPoint { density, ..SweepPoint::default() };
        if self.len() == 2 {
            let distance = self.defined_distance(0, 1);
            let problem = distance.clone().err().map(|error| error.message);
            return Ok(SweepPoint { of_pair: true, distance: distance.ok(), problem, ..point });
        }
        let point = SweepPoint { accuracy: self.label(QUIET).ok().map(|found| found.accuracy), ..point };
        Ok(match self.permanova(seed, progress) {
            // No density would mend that.
            Err(error) if error.kind == ErrorKind::NeedsTwoGroups => return Err(error),
            Err(error) => SweepPoint { problem: Some(error.message), ..point },
            Ok(test) => SweepPoint {
                graphs: Some(test.coverage.graphs.len()),
                r_squared: Some(test.r_squared),
                p: Some(test.p),
                problem: (test.verdict == GroupVerdict::TooFewToTell)
                    .then(|| words::too_few(test.setting.least_p)),
                differ: test.verdict == GroupVerdict::Differ,
                ..point
            },
        })
    }
}

impl Sweep {
    pub fn of(points: Vec<SweepPoint>) -> Self {
        let remarks = points.chunk_by(|a, b| a.problem == b.problem).filter_map(|run| {
            Some(Remark::at_densities([run[0].density, run[run.len() - 1].density], run[0].problem.as_ref()?))
        });
        Self { remarks: remarks.collect(), points }
    }

    pub fn table(&self) -> Table<'_> {
        if self.points.iter().all(|point| point.of_pair) {
            return Table::new(
                ["density", "distance"],
                self.points.iter().map(|point| cells![point.density, point.distance]),
            );
        }
        let rows =
            self.points.iter().map(|one| cells![one.density, one.graphs, one.r_squared, one.p, one.accuracy]);
        Table::new(["density", "graphs", "r_squared", "p", "accuracy"], rows)
    }
}
