//! Points, lines, bars and rules on two axes, with a legend.

use super::axis::{Axis, Scale, height_across};
use super::pen::{Align, Pen, Point};
use super::{Area, Drawn};
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Plot {
    pub x: Axis,
    /// With names, its first place is at the top.
    pub y: Axis,
    pub series: Vec<Series>,
    /// A unit is as long on both axes, as a map needs.
    #[serde(default)]
    pub equal_scales: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Series {
    pub kind: MarkKind,
    pub color: String,
    pub marks: Vec<Mark>,
    /// A series with a name is in the legend.
    #[serde(default)]
    pub name: String,
    /// Write the marks' labels beside them, as far as there is room.
    #[serde(default)]
    pub labelled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum MarkKind {
    Points,
    Rings,
    Line,
    /// From `x` to `to`, as high as `y`.
    Columns,
    /// Columns as one line along their tops, to lay over others.
    Steps,
    /// From 0 to `x`, in the row `y`.
    Bars,
    /// An upright line at each `x`.
    RulesAtX,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default)]
pub struct Mark {
    pub x: Option<f64>,
    /// Absent, it is a gap in a line.
    pub y: Option<f64>,
    pub to: Option<f64>,
    pub label: String,
}

const MOST_LEGEND_LINES: f64 = 3.0;

impl Plot {
    pub(super) fn draw(&self, pen: &Pen) -> Drawn {
        let (frame, line) = (pen.frame, pen.line_height());
        let marks = || self.series.iter().flat_map(|series| &series.marks);
        let has = |kind| self.series.iter().any(|series| series.kind == kind);
        let mut x = self.x.scale(
            marks().flat_map(|mark| [mark.x, mark.to]).flatten(),
            if has(MarkKind::Columns) { 0.01 } else { 0.06 },
        );
        let mut y = self.y.scale(marks().filter_map(|mark| mark.y), 0.08);

        let top = self.draw_legend(pen) + line / 2.0;
        let bottom = (frame.height - height_across(pen)).max(top + 1.0);
        y.pixels = if self.y.names.is_empty() { [bottom, top] } else { [top, bottom] };
        let title_room = if self.y.title.is_empty() { 0.0 } else { line + 4.0 };
        let label_room = |y: &Scale| {
            pen.widest(y.ticks(|_| line).iter().map(|tick| tick.1.as_str())).min(frame.width * 0.5)
        };
        // Equal scales can lengthen the labels after the room for them is fixed, and stacked series should align.
        let label_room = label_room(&y).max(if self.equal_scales || !self.x.names.is_empty() {
            pen.width("−0.05")
        } else {
            0.0
        });
        x.pixels = [title_room + label_room + 8.0, frame.width - 8.0];
        let area = Area { x: x.pixels[0], y: top, width: x.pixels[1] - x.pixels[0], height: bottom - top };
        if self.equal_scales {
            equalise(&mut x, &mut y);
        }

        for (at, text) in y.ticks(|_| line) {
            pen.line([(area.x, at), (area.right(), at)], &frame.grid, 1.0);
            pen.text(&pen.fit(&text, label_room + 4.0), (area.x - 6.0, at), Align::End, &frame.muted);
        }
        pen.upright_text(
            &pen.fit(&self.y.title, frame.height),
            (line / 2.0, (top + bottom) / 2.0),
            Align::Middle,
            &frame.ink,
        );

        let crowd = marks().count();
        let spots: Vec<Vec<Point>> =
            self.series.iter().map(|series| series.draw(pen, [&x, &y], area, crowd)).collect();
        x.draw_across(pen, bottom);
        self.draw_labels(pen, area, &spots);
        let flat = |spots: Vec<Point>| spots.into_iter().flat_map(|(x, y)| [x as f32, y as f32]).collect();
        Drawn { area, spots: spots.into_iter().map(flat).collect(), ..Drawn::default() }
    }

    /// Returns the height that it took.
    fn draw_legend(&self, pen: &Pen) -> f64 {
        let named = self.series.iter().filter(|series| !series.name.is_empty() && !series.marks.is_empty());
        legend(pen, named.map(|series| (series.name.as_str(), series.color.as_str(), series.kind)))
    }

    /// Each label takes the first free place around its mark, or is left to the hover.
    fn draw_labels(&self, pen: &Pen, area: Area, spots: &[Vec<Point>]) {
        let around = |&(x, y): &Point| Area { x: x - 4.0, y: y - 4.0, width: 8.0, height: 8.0 };
        let dots = self.series.iter().zip(spots).filter(|(series, _)| series.kind == MarkKind::Points);
        let mut taken: Vec<Area> = dots.flat_map(|(_, spots)| spots).map(around).collect();
        for (series, spots) in self.series.iter().zip(spots).rev().filter(|(series, _)| series.labelled) {
            for (mark, &(x, y)) in series.marks.iter().zip(spots) {
                let text = pen.fit(&mark.label, area.width * 0.45);
                let (width, height) = (pen.width(&text), pen.frame.font_size + 1.0);
                let places = [
                    (9.0, -0.5 * height),
                    (-9.0 - width, -0.5 * height),
                    (-0.5 * width, -7.0 - height),
                    (-0.5 * width, 7.0),
                ];
                let is_free = |place: &Area| {
                    let inside = place.x >= area.x
                        && place.right() <= pen.frame.width
                        && place.y >= area.y - 4.0
                        && place.bottom() <= area.bottom();
                    inside && !taken.iter().any(|other| other.overlaps(place))
                };
                if let Some(place) = places
                    .map(|(dx, dy)| Area { x: x + dx, y: y + dy, width, height })
                    .into_iter()
                    .find(is_free)
                {
                    pen.text(&text, (place.x, place.y + height / 2.0), Align::Start, &pen.frame.ink);
                    taken.push(place);
                }
            }
        }
    }
}

/// Draws `(name, color, kind)` keys along the top, and returns the height that they took.
pub(super) fn legend<'a>(pen: &Pen, keys: impl Iterator<Item = (&'a str, &'a str, MarkKind)>) -> f64 {
    let (step, frame) = (pen.line_height() + 2.0, pen.frame);
    let (mut x, mut lines) = (0.0, 0.0f64);
    let mut keys = keys.peekable();
    while let Some((name, color, kind)) = keys.next() {
        let text = pen.fit(name, frame.width * 0.8);
        let width = pen.width(&text) + 32.0;
        let reserved =
            if lines == MOST_LEGEND_LINES && keys.peek().is_some() { pen.width("+ 0000 more") } else { 0.0 };
        if lines == 0.0 || x + width - 14.0 + reserved > frame.width {
            if lines == MOST_LEGEND_LINES {
                pen.text(
                    &format!("+ {} more", keys.count() + 1),
                    (frame.width, (lines - 0.5) * step),
                    Align::End,
                    &frame.muted,
                );
                break;
            }
            (x, lines) = (0.0, lines + 1.0);
        }
        let y = (lines - 0.5) * step;
        match kind {
            MarkKind::Points => pen.dot((x + 7.0, y), 4.5, color, 1.0),
            MarkKind::Rings => pen.ring((x + 7.0, y), 5.0, color),
            MarkKind::Line | MarkKind::Steps => pen.line([(x, y), (x + 14.0, y)], color, 2.0),
            MarkKind::RulesAtX => pen.dashes((x, y), (x + 16.0, y), color),
            MarkKind::Columns | MarkKind::Bars => {
                pen.fill(Area { x: x + 2.0, y: y - 5.0, width: 10.0, height: 10.0 }, color, 1.0)
            }
        }
        pen.text(&text, (x + 18.0, y), Align::Start, &frame.ink);
        x += width;
    }
    lines * step + lines.min(1.0) * 4.0
}

fn equalise<'a>(x: &mut Scale<'a>, y: &mut Scale<'a>) {
    let length = |ends: [f64; 2]| (ends[1] - ends[0]).abs();
    let per_pixel = (length(x.domain) / length(x.pixels)).max(length(y.domain) / length(y.pixels));
    for scale in [x, y] {
        let (middle, half) =
            ((scale.domain[0] + scale.domain[1]) / 2.0, per_pixel * length(scale.pixels) / 2.0);
        scale.domain = [middle - half, middle + half];
    }
}

impl Series {
    /// Returns where each mark is; NaN for a gap.
    fn draw(&self, pen: &Pen, [x, y]: [&Scale; 2], area: Area, crowd: usize) -> Vec<Point> {
        let place = |mark: &Mark| {
            (mark.x.map_or(f64::NAN, |value| x.at(value)), mark.y.map_or(f64::NAN, |value| y.at(value)))
        };
        let mut spots: Vec<Point> = self.marks.iter().map(place).collect();
        let is_real = |spot: &Point| spot.0.is_finite() && spot.1.is_finite();
        let (color, (radius, opacity)) = (
            &self.color,
            if crowd > 1000 {
                (2.0, 0.5)
            } else if crowd > 150 {
                (3.0, 0.7)
            } else {
                (4.5, 0.9)
            },
        );
        match self.kind {
            MarkKind::Points => spots
                .iter()
                .filter(|spot| is_real(spot))
                .for_each(|&spot| pen.dot(spot, radius, color, opacity)),
            MarkKind::Rings => {
                spots.iter().filter(|spot| is_real(spot)).for_each(|&spot| pen.ring(spot, 7.5, color))
            }
            MarkKind::Line => {
                for run in spots.split(|spot| !is_real(spot)) {
                    pen.line(run.iter().copied(), color, 2.0);
                    if run.len() == 1 || (3..=100).contains(&spots.len()) {
                        run.iter().for_each(|&spot| pen.dot(spot, 3.0, color, 1.0));
                    }
                }
            }
            MarkKind::Columns => {
                for (mark, spot) in self.marks.iter().zip(&mut spots) {
                    let width = mark.to.map_or(1.0, |to| x.at(to) - spot.0).max(1.0);
                    // One node among thousands must still show.
                    let height = (area.bottom() - spot.1).max(if mark.y > Some(0.0) { 1.5 } else { 0.0 });
                    let gap = if width > 4.0 { 1.0 } else { 0.0 };
                    pen.fill(
                        Area { x: spot.0, y: area.bottom() - height, width: width - gap, height },
                        color,
                        0.8,
                    );
                    spot.0 += width / 2.0;
                }
            }
            MarkKind::Steps => {
                let mut outline: Vec<Point> =
                    spots.first().map(|first| (first.0, area.bottom())).into_iter().collect();
                for (mark, spot) in self.marks.iter().zip(&mut spots) {
                    let end = mark.to.map_or(spot.0, |to| x.at(to));
                    outline.extend([*spot, (end, spot.1)]);
                    spot.0 = (spot.0 + end) / 2.0;
                }
                outline.extend(outline.last().map(|last| (last.0, area.bottom())));
                pen.line(outline, color, 2.0);
            }
            MarkKind::Bars => {
                let (start, height) = (x.at(0.0), (y.at(1.0) - y.at(0.0)).abs().min(26.0) * 0.7);
                for &(end, middle) in &spots {
                    pen.fill(
                        Area {
                            x: start.min(end),
                            y: middle - height / 2.0,
                            width: (end - start).abs(),
                            height,
                        },
                        color,
                        0.9,
                    );
                }
            }
            MarkKind::RulesAtX => spots.iter_mut().for_each(|spot| {
                pen.dashes((spot.0, area.y), (spot.0, area.bottom()), color);
                spot.1 = area.y + 6.0;
            }),
        }
        spots
    }
}
