//! A dendrogram, and joined to its leaves a heat map in the same order.

use super::axis::{Axis, height_across};
use super::pen::{Align, Pen};
use super::plot::{MarkKind, legend};
use super::{Area, Drawn};
use crate::stats::linkage::{Merge, leaf_order};
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Tree {
    pub merges: Vec<Merge>,
    /// What the heights are.
    pub title: String,
    /// By item. They are written if the rows are tall enough.
    pub labels: Vec<String>,
    /// By item, for a strip beside the labels; an empty string is none.
    #[serde(default)]
    pub colors: Vec<String>,
    /// `[name, color]` for the strip's legend.
    #[serde(default)]
    pub keys: Vec<(String, String)>,
    #[serde(default)]
    pub cut: Option<f64>,
    /// Only the first merges are drawn in full, to show the tree growing.
    #[serde(default)]
    pub shown: Option<usize>,
    #[serde(default)]
    pub heat: Option<HeatMap>,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct HeatMap {
    /// One color a cell, row by row. If empty, the caller paints an image over the area.
    pub cells: Vec<String>,
    pub title: String,
    /// The colors from `low` to `high`.
    pub ramp: Vec<String>,
    pub low: f64,
    pub high: f64,
}

const STRIP: f64 = 10.0;

impl Tree {
    pub(super) fn draw(&self, pen: &Pen) -> Drawn {
        let (frame, order) = (pen.frame, leaf_order(&self.merges));
        let top = legend(
            pen,
            self.keys.iter().map(|(name, color)| (name.as_str(), color.as_str(), MarkKind::Bars)),
        ) + 2.0;
        let strip = if self.colors.iter().any(|color| !color.is_empty()) { STRIP + 3.0 } else { 0.0 };
        let count = order.len() as f64;
        let ramp_room = if self.heat.is_some() { 14.0 } else { 0.0 };
        let height = (frame.height - top - height_across(pen) - ramp_room - 4.0).max(1.0);
        let labelled = height / count >= frame.font_size * 0.95;
        let label_room = if labelled {
            pen.widest(self.labels.iter().map(String::as_str)).min(frame.width * 0.32) + 6.0
        } else {
            0.0
        };

        let room = frame.width - label_room - strip - 8.0;
        let heat_width = if self.heat.is_some() { (room * 0.66).min(height.max(room * 0.3)) } else { 0.0 };
        let branches = Area { x: 8.0, y: top, width: room - heat_width - 2.0, height };
        let area = Area { x: branches.right() + 2.0, y: top, width: heat_width, height };
        let row =
            |place: usize| Area { y: top + place as f64 * height / count, height: height / count, ..area };

        for (place, &item) in order.iter().enumerate() {
            if let Some(color) = self.colors.get(item as usize).filter(|color| !color.is_empty()) {
                pen.fill(Area { x: area.right() + 3.0, width: STRIP, ..row(place) }, color, 1.0);
            }
            if let Some(label) = self.labels.get(item as usize).filter(|_| labelled) {
                let at = (area.right() + strip + 6.0, row(place).y + row(place).height / 2.0);
                pen.text(&pen.fit(label, label_room - 6.0), at, Align::Start, &frame.ink);
            }
        }
        let tree_top = self.draw_branches(pen, branches, &order, ramp_room);
        if let Some(heat) = &self.heat {
            heat.draw(pen, area, ramp_room);
        }
        Drawn { area, branches, tree_top, spots: Vec::new() }
    }

    /// Returns the height at the left edge.
    fn draw_branches(&self, pen: &Pen, area: Area, order: &[u32], ramp_room: f64) -> f64 {
        let frame = pen.frame;
        let axis = Axis { title: self.title.clone(), include: vec![0.0], ..Axis::default() };
        let mut scale = axis.scale(self.merges.iter().map(|merge| merge.height), 0.04);
        scale.pixels = [area.right(), area.x];
        let mut tips = vec![(area.right(), 0.0); order.len()];
        for (place, &item) in order.iter().enumerate() {
            tips[item as usize].1 = area.y + (place as f64 + 0.5) * area.height / order.len() as f64;
        }
        let width = if order.len() > 150 { 0.75 } else { 1.5 };
        for merge in self.merges.iter().take(self.shown.unwrap_or(usize::MAX)) {
            let (a, b, x) = (tips[merge.left as usize], tips[merge.right as usize], scale.at(merge.height));
            let color =
                if self.cut.is_some_and(|cut| merge.height > cut) { &frame.muted } else { &frame.ink };
            pen.line([a, (x, a.1), (x, b.1), b], color, width);
            tips.push((x, (a.1 + b.1) / 2.0));
        }
        if let Some(x) = self.cut.map(|cut| scale.at(cut).clamp(area.x, area.right())) {
            pen.dashes((x, area.y), (x, area.bottom() + ramp_room), &frame.accent);
        }
        scale.draw_across(pen, area.bottom() + ramp_room + 4.0);
        scale.domain[1]
    }
}

impl HeatMap {
    pub(super) fn draw(&self, pen: &Pen, area: Area, ramp_room: f64) {
        let side = self.cells.len().isqrt().max(1);
        let (width, height) = (area.width / side as f64, area.height / side as f64);
        for (cell, color) in self.cells.iter().enumerate() {
            let (x, y) = (area.x + (cell % side) as f64 * width, area.y + (cell / side) as f64 * height);
            pen.fill(Area { x, y, width, height }, color, 1.0);
        }
        let bar = Area {
            x: area.x + 26.0,
            y: area.bottom() + ramp_room - 4.0,
            width: area.width - 26.0,
            height: 8.0,
        };
        let width = bar.width / self.ramp.len() as f64;
        for (step, color) in self.ramp.iter().enumerate() {
            pen.fill(Area { x: bar.x + step as f64 * width, width, ..bar }, color, 1.0);
        }
        let axis = Axis { title: self.title.clone(), include: vec![self.low, self.high], ..Axis::default() };
        let mut scale = axis.scale(std::iter::empty(), 0.0);
        scale.pixels = [bar.x, bar.right()];
        scale.draw_across(pen, bar.bottom());
    }
}
