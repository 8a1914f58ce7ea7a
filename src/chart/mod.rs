//! Charts, drawn by plotters on any backend: a canvas on the screen, SVG for export.
//!
//! All lengths are CSS pixels. The caller gives the colors, so a chart follows the page's theme.

mod axis;
mod matrix;
mod pen;
mod plot;
mod tree;

pub use matrix::BlockMap;
pub use plot::Plot;
pub use tree::Tree;

use crate::{ErrorKind, Result};
use pen::Pen;
use plotters::prelude::{DrawingBackend, IntoDrawingArea, SVGBackend};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Chart {
    Plot(Plot),
    Tree(Tree),
    Blocks(BlockMap),
}

/// Colors are `#rrggbb`.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub width: f64,
    pub height: f64,
    pub font: String,
    pub font_size: f64,
    pub paper: String,
    pub ink: String,
    pub muted: String,
    pub grid: String,
    pub accent: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    fn right(&self) -> f64 {
        self.x + self.width
    }

    fn bottom(&self) -> f64 {
        self.y + self.height
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }
}

/// Where things ended up, so that the page can tell what the pointer is on.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Drawn {
    /// The plotting area, or the heat map.
    pub area: Area,
    /// The dendrogram, whose left edge is at `tree_top` and right edge at 0.
    pub branches: Area,
    pub tree_top: f64,
    /// For each series, the x and y of each mark in turn.
    pub spots: Vec<Vec<f32>>,
}

/// The width of a text at the frame's font size.
pub type TextWidth<'a> = &'a dyn Fn(&str) -> f64;

impl Chart {
    /// `density` is device pixels per CSS pixel.
    pub fn draw(
        &self,
        backend: impl DrawingBackend,
        frame: &Frame,
        density: f64,
        text_width: TextWidth,
    ) -> Result<Drawn> {
        self.draw_with(backend, frame, [density, density], text_width)
    }

    /// Drawn at four times the size, since plotters places things on whole pixels.
    pub fn svg(&self, frame: &Frame, text_width: TextWidth) -> Result<String> {
        const SCALE: f64 = 4.0;
        /// The SVG backend divides font sizes by this.
        const FONT_FACTOR: f64 = 1.24;
        let mut svg = String::new();
        let (width, height) = ((frame.width * SCALE) as u32, (frame.height * SCALE) as u32);
        self.draw_with(
            SVGBackend::with_string(&mut svg, (width, height)),
            frame,
            [SCALE, SCALE * FONT_FACTOR],
            text_width,
        )?;
        let size = |width, height| format!(r#"width="{width}" height="{height}""#);
        Ok(svg.replacen(&size(width, height), &size(frame.width as u32, frame.height as u32), 1))
    }

    fn draw_with(
        &self,
        backend: impl DrawingBackend,
        frame: &Frame,
        scales: [f64; 2],
        text_width: TextWidth,
    ) -> Result<Drawn> {
        let surface = backend.into_drawing_area();
        let pen = Pen::new(&surface, frame, scales, text_width);
        pen.fill(Area { x: 0.0, y: 0.0, width: frame.width, height: frame.height }, &frame.paper, 1.0);
        let drawn = match self {
            Self::Plot(plot) => plot.draw(&pen),
            Self::Tree(tree) => tree.draw(&pen),
            Self::Blocks(blocks) => blocks.draw(&pen),
        };
        if pen.failed() || surface.present().is_err() {
            return Err(ErrorKind::ChartFailed.into());
        }
        Ok(drawn)
    }
}
