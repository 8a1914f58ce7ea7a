//! Plotters' elements in CSS pixels, behind one object so that the layout code is compiled once.
//!
//! Text is measured by the caller: plotters would add an element to the page for each label.

use super::{Area, Frame, TextWidth};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::cell::Cell;

pub type Point = (f64, f64);

pub enum Shape<'a> {
    Path(Vec<(i32, i32)>, ShapeStyle),
    Box([(i32, i32); 2], ShapeStyle),
    Dot((i32, i32), u32, ShapeStyle),
    Text(&'a str, (i32, i32), TextStyle<'a>),
}

pub trait Surface {
    fn put(&self, shape: Shape) -> bool;
}

impl<Backend: DrawingBackend> Surface for DrawingArea<Backend, Shift> {
    fn put(&self, shape: Shape) -> bool {
        match shape {
            Shape::Path(points, style) => self.draw(&PathElement::new(points, style)),
            Shape::Box(corners, style) => self.draw(&Rectangle::new(corners, style)),
            Shape::Dot(centre, radius, style) => self.draw(&Circle::new(centre, radius, style)),
            Shape::Text(text, at, style) => self.draw_text(text, &style, at),
        }
        .is_ok()
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

pub struct Pen<'a> {
    pub frame: &'a Frame,
    surface: &'a dyn Surface,
    scale: f64,
    font_scale: f64,
    text_width: TextWidth<'a>,
    failed: Cell<bool>,
}

impl<'a> Pen<'a> {
    pub fn new(
        surface: &'a dyn Surface,
        frame: &'a Frame,
        [scale, font_scale]: [f64; 2],
        text_width: TextWidth<'a>,
    ) -> Self {
        Self { frame, surface, scale, font_scale, text_width, failed: Cell::new(false) }
    }

    pub fn failed(&self) -> bool {
        self.failed.get()
    }

    /// The height of a line of text.
    pub fn line_height(&self) -> f64 {
        self.frame.font_size * 1.25
    }

    pub fn width(&self, text: &str) -> f64 {
        (self.text_width)(text)
    }

    pub fn widest<'t>(&self, texts: impl IntoIterator<Item = &'t str>) -> f64 {
        texts.into_iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    /// Shortened in the middle to fit, since names often differ only at the end.
    pub fn fit(&self, text: &str, room: f64) -> String {
        let letters: Vec<char> =
            text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        let shortened = |kept: usize| -> String {
            let gap = (kept < letters.len()).then_some(&'…');
            letters[..kept.div_ceil(2)]
                .iter()
                .chain(gap)
                .chain(&letters[letters.len() - kept / 2..])
                .collect()
        };
        let most = letters.len().min((room / self.frame.font_size * 4.0) as usize);
        (1..=most).rev().map(shortened).find(|text| self.width(text) <= room + 0.5).unwrap_or_default()
    }

    pub fn line(&self, points: impl IntoIterator<Item = Point>, color: &str, width: f64) {
        let points = points.into_iter().map(|point| self.pixel(point)).collect();
        self.put(Shape::Path(points, rgb(color).stroke_width(self.length(width))));
    }

    pub fn dashes(&self, from: Point, to: Point, color: &str) {
        let count = ((to.0 - from.0).hypot(to.1 - from.1) / 8.0).ceil();
        let at =
            |step: f64| (from.0 + (to.0 - from.0) * step / count, from.1 + (to.1 - from.1) * step / count);
        (0..count as u32).map(f64::from).for_each(|step| self.line([at(step), at(step + 0.6)], color, 1.5));
    }

    pub fn fill(&self, area: Area, color: &str, opacity: f64) {
        let corners = [(area.x, area.y), (area.right(), area.bottom())].map(|corner| self.pixel(corner));
        self.put(Shape::Box(corners, rgb(color).mix(opacity).filled()));
    }

    pub fn dot(&self, centre: Point, radius: f64, color: &str, opacity: f64) {
        self.put(Shape::Dot(self.pixel(centre), self.length(radius), rgb(color).mix(opacity).filled()));
    }

    pub fn ring(&self, centre: Point, radius: f64, color: &str) {
        self.put(Shape::Dot(
            self.pixel(centre),
            self.length(radius),
            rgb(color).stroke_width(self.length(2.0)),
        ));
    }

    pub fn text(&self, text: &str, at: Point, align: Align, color: &str) {
        self.write(text, at, align, color, FontTransform::None);
    }

    /// Reads from bottom to top.
    pub fn upright_text(&self, text: &str, at: Point, align: Align, color: &str) {
        self.write(text, at, align, color, FontTransform::Rotate270);
    }

    fn write(&self, text: &str, at: Point, align: Align, color: &str, turn: FontTransform) {
        let across = [HPos::Left, HPos::Center, HPos::Right][align as usize];
        let font =
            (self.frame.font.as_str(), self.frame.font_size * self.font_scale).into_font().transform(turn);
        self.put(Shape::Text(
            text,
            self.pixel(at),
            font.color(&rgb(color)).pos(Pos::new(across, VPos::Center)),
        ));
    }

    fn put(&self, shape: Shape) {
        if !self.surface.put(shape) {
            self.failed.set(true);
        }
    }

    fn pixel(&self, (x, y): Point) -> (i32, i32) {
        ((x * self.scale).round() as i32, (y * self.scale).round() as i32)
    }

    fn length(&self, length: f64) -> u32 {
        ((length * self.scale).round() as u32).max(1)
    }
}

fn rgb(color: &str) -> RGBColor {
    let [_, red, green, blue] =
        u32::from_str_radix(color.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    RGBColor(red, green, blue)
}
