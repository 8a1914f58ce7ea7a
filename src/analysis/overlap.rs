//! How many node names graphs have in common, and whether distance follows that.

use super::Comparison;
use super::label::members;
use crate::Table;
use crate::dataset::Dataset;
use crate::method::NAMES;
use crate::method::named::NodeNames;
use crate::stats::condensed::pairs;
use crate::stats::{Moments, evenly, median, merge};
use crate::table::cells;
use serde::{Deserialize, Serialize};

/// Of a larger group, an evenly spread subset is taken.
pub const MOST_IN_GROUP: usize = 50;
/// This many graphs are enough to tell whether all are on the same nodes.
const SAMPLE: usize = 12;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct GroupOverlap {
    pub trend: OverlapTrend,
    /// More than `trend.graphs` where a subset was taken.
    pub members: usize,
    pub points: Vec<OverlapPoint>,
    /// The two ends of the fitted line, each as a distance and an overlap.
    pub ends: Vec<[f64; 2]>,
}

/// The line that fits overlap to distance within one group. It has none where the distances are all the same.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct OverlapTrend {
    pub method: String,
    /// Absent for the graphs that have none, which count as one group.
    pub group: Option<String>,
    pub graphs: usize,
    pub pairs: usize,
    pub slope: Option<f64>,
    pub intercept: Option<f64>,
    pub rms: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct OverlapPoint {
    pub graphs: [usize; 2],
    pub distance: f64,
    pub overlap: f64,
}

impl Dataset {
    fn node_names(&self, graph: usize) -> Option<&NodeNames> {
        self.members()[graph].descriptor(&NAMES).ok()?.downcast_ref()
    }

    /// |A ∩ B| / √(|A| |B|) of two graphs' node names.
    fn overlap(&self, [a, b]: [usize; 2]) -> Option<f64> {
        let (a, b, mut shared) = (&self.node_names(a)?.0, &self.node_names(b)?.0, 0.0);
        merge([a, b], |[a, b]| shared += f64::from(a.is_some() && b.is_some()));
        Some(shared / (a.len() as f64 * b.len() as f64).sqrt())
    }

    /// Whether a typical pair shares most of its node names. The graphs have been described by [`NAMES`].
    pub(crate) fn shares_names(&self) -> bool {
        let graphs = evenly(&(0..self.len()).collect::<Vec<_>>(), SAMPLE);
        median(&pairs(&graphs).filter_map(|pair| self.overlap(pair)).collect::<Vec<_>>()) > Some(0.5)
    }
}

impl Comparison {
    /// For each group of two or more graphs that have been described by [`NAMES`].
    pub(crate) fn node_overlap(&self) -> Vec<GroupOverlap> {
        let (graphs, names) = (self.graphs(), self.graphs().group_names());
        let groups: Vec<_> =
            graphs.group_numbers().into_iter().map(|group| group.or(Some(u32::MAX))).collect();
        let mut members =
            members(&groups, (0..self.len()).filter(|&graph| graphs.node_names(graph).is_some()));
        members.retain(|(_, graphs)| graphs.len() >= 2);
        crate::work::map(members.len(), |index| {
            let (group, all) = &members[index];
            let used = evenly(all, MOST_IN_GROUP);
            let point = |[a, b]: [usize; 2]| {
                Some(OverlapPoint {
                    graphs: [a, b],
                    distance: self.distance(a, b)?,
                    overlap: graphs.overlap([a, b])?,
                })
            };
            let (points, mut moments): (Vec<_>, _) =
                (pairs(&used).filter_map(point).collect(), Moments::default());
            points.iter().for_each(|point| moments.add(point.distance, point.overlap));
            let span = crate::stats::range(points.iter().map(|point| point.distance));
            let ends = moments
                .line()
                .iter()
                .flat_map(|[slope, intercept, _]| span.map(|x| [x, intercept + slope * x]))
                .collect();
            let [slope, intercept, rms] = moments.line().map_or([None; 3], |line| line.map(Some));
            let method = self.source_id().into();
            let (group, graphs) = (names.get(*group as usize).cloned(), used.len());
            let trend = OverlapTrend { method, group, graphs, pairs: points.len(), slope, intercept, rms };
            GroupOverlap { trend, members: all.len(), points, ends }
        })
    }
}

pub fn table(trends: &[OverlapTrend]) -> Table<'_> {
    let rows = trends.iter().map(|one| {
        cells![&one.method, one.group.as_ref(), one.graphs, one.pairs, one.slope, one.intercept, one.rms]
    });
    Table::new(["method", "group", "graphs", "pairs", "slope", "intercept", "rms"], rows)
}
