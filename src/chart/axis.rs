//! An axis: its range, where values fall on it, and ticks whose labels do not collide.

use super::pen::{Align, Pen};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use serde::Deserialize;

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default)]
pub struct Axis {
    pub title: String,
    /// Places values by ln(1 + x), which keeps a 0.
    pub log: bool,
    /// Ticks only at whole numbers.
    pub whole: bool,
    /// Values that the axis must reach, besides the data.
    pub include: Vec<f64>,
    /// Names for the places 0, 1, 2…, instead of numbers.
    pub names: Vec<String>,
}

pub struct Scale<'a> {
    axis: &'a Axis,
    /// Both ends, after the logarithm if there is one.
    pub domain: [f64; 2],
    pub pixels: [f64; 2],
}

impl Axis {
    /// `margin` is added at each end that the data set, as a share of the range.
    pub(super) fn scale(&self, data: impl Iterator<Item = f64>, margin: f64) -> Scale<'_> {
        let mut scale = Scale { axis: self, domain: [0.0, 1.0], pixels: [0.0, 1.0] };
        let span = |values: &mut dyn Iterator<Item = f64>| {
            let warped = values.map(|value| scale.warp(value)).filter(|value| value.is_finite());
            warped.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
                [low.min(value), high.max(value)]
            })
        };
        let (data, fixed) = (span(&mut { data }), span(&mut self.include.iter().copied()));
        let [low, high] = [data[0].min(fixed[0]), data[1].max(fixed[1])];
        let pad = (high - low) * margin;
        scale.domain = if !self.names.is_empty() {
            [-0.5, self.names.len() as f64 - 0.5]
        } else if high - low > 1e-9 * high.abs().max(1e-3) {
            [if low < fixed[0] { low - pad } else { low }, if high > fixed[1] { high + pad } else { high }]
        } else if low.is_finite() {
            [if fixed[0] == low { low } else { low - 0.5 }, high + 0.5]
        } else {
            [0.0, 1.0]
        };
        scale
    }
}

impl Scale<'_> {
    fn warp(&self, value: f64) -> f64 {
        if self.axis.log { value.max(0.0).ln_1p() } else { value }
    }

    pub fn at(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.domain, self.pixels);
        from + (self.warp(value) - low) / (high - low) * (to - from)
    }

    /// `(pixel, label)`, at least `room(label)` apart.
    pub fn ticks(&self, room: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
        let [low, high] = self.domain;
        let most = ((self.pixels[1] - self.pixels[0]).abs() / 24.0).clamp(4.0, 9.0) as usize;
        let mut ticks: Vec<(f64, String)> = if !self.axis.names.is_empty() {
            (0..).zip(&self.axis.names).map(|(place, name)| (f64::from(place), name.clone())).collect()
        } else {
            let inside = |value: &f64| (low - 1e-9..=high + 1e-9).contains(&self.warp(*value));
            let steps: &[f64] = if high - low < 5.0 { &[1.0, 3.0] } else { &[1.0] };
            let decades = (0..12).flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
            let decades: Vec<f64> = [0.0].into_iter().chain(decades).filter(inside).collect();
            let even = |low: f64, high: f64| RangedCoordf64::from(low..high).key_points(most);
            let values = match self.axis.log {
                true if decades.len() >= 3 => decades,
                true => even(low.exp_m1(), high.exp_m1()),
                false => even(low, high),
            };
            values
                .into_iter()
                .filter(|value| !self.axis.whole || value.fract() == 0.0)
                .map(|value| (value, label(value)))
                .collect()
        };
        ticks.iter_mut().for_each(|tick| tick.0 = self.at(tick.0));
        let clear = |step: &usize| {
            let apart = |(a, b): (&(f64, String), &(f64, String))| {
                (a.0 - b.0).abs() + 0.01 >= (room(&a.1) + room(&b.1)) / 2.0
            };
            ticks.iter().step_by(*step).zip(ticks.iter().step_by(*step).skip(1)).all(apart)
        };
        let step = (1..ticks.len()).find(clear).unwrap_or(ticks.len().max(1));
        ticks.into_iter().step_by(step).collect()
    }

    /// The line, ticks and title of a horizontal axis at height `y`. They take two lines of text.
    pub fn draw_across(&self, pen: &Pen, y: f64) {
        let ([from, to], frame) = (self.pixels, pen.frame);
        pen.line([(from, y), (to, y)], &frame.muted, 1.0);
        let most = frame.width / 3.0;
        let inside =
            |x: f64, text: &str| x.min(frame.width - pen.width(text) / 2.0).max(pen.width(text) / 2.0);
        for (x, text) in self.ticks(|text| pen.width(text).min(most) + 14.0) {
            let text = pen.fit(&text, most);
            pen.line([(x, y), (x, y + 4.0)], &frame.muted, 1.0);
            pen.text(
                &text,
                (inside(x, &text), y + 5.0 + pen.line_height() / 2.0),
                Align::Middle,
                &frame.muted,
            );
        }
        let title = pen.fit(&self.axis.title, frame.width);
        pen.text(
            &title,
            (inside((from + to) / 2.0, &title), y + 7.0 + pen.line_height() * 1.5),
            Align::Middle,
            &frame.ink,
        );
    }
}

/// The height that [`Scale::draw_across`] needs.
pub fn height_across(pen: &Pen) -> f64 {
    2.0 * pen.line_height() + 9.0
}

fn label(value: f64) -> String {
    let (unit, suffix) = match value.abs() {
        1e6.. => (1e6, "M"),
        1e4.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    let digits = format!("{:.9}", value.abs() / unit);
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    format!("{}{digits}{suffix}", if value < 0.0 && digits != "0" { "−" } else { "" })
}
