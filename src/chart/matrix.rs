//! A square heat map whose rows and columns come in the same named blocks.

use super::axis::height_across;
use super::pen::{Align, Pen};
use super::tree::HeatMap;
use super::{Area, Drawn};
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct BlockMap {
    pub heat: HeatMap,
    /// What the rows and the columns are.
    pub title: String,
    /// Each block's name and its number of rows.
    pub blocks: Vec<(String, usize)>,
}

const RAMP_ROOM: f64 = 16.0;
const STRIP: f64 = 6.0;

impl BlockMap {
    pub(super) fn draw(&self, pen: &Pen) -> Drawn {
        let (frame, line) = (pen.frame, pen.line_height());
        let room = pen.widest(self.blocks.iter().map(|block| block.0.as_str())).min(frame.width * 0.3);
        let (left, top) = (room + STRIP + 8.0, line + STRIP + 6.0);
        let side =
            (frame.width - left - 8.0).min(frame.height - top - RAMP_ROOM - height_across(pen)).max(1.0);
        let area =
            Area { x: left + (frame.width - left - 8.0 - side) / 2.0, y: top, width: side, height: side };
        pen.text(&pen.fit(&self.title, frame.width), (area.right(), line / 2.0), Align::End, &frame.ink);

        let unit = side / self.blocks.iter().map(|block| block.1).sum::<usize>() as f64;
        let (mut start, mut free_from) = (0.0, 0.0);
        for ((name, rows), color) in self.blocks.iter().zip([&frame.muted, &frame.grid].into_iter().cycle()) {
            let length = unit * *rows as f64;
            pen.fill(
                Area { x: area.x - STRIP - 2.0, y: top + start, width: STRIP, height: length },
                color,
                1.0,
            );
            pen.fill(
                Area { x: area.x + start, y: top - STRIP - 2.0, width: length, height: STRIP },
                color,
                1.0,
            );
            let middle = top + start + length / 2.0;
            if middle >= free_from {
                pen.text(&pen.fit(name, room), (area.x - STRIP - 6.0, middle), Align::End, &frame.ink);
                free_from = middle + frame.font_size;
            }
            start += length;
        }
        self.heat.draw(pen, area, RAMP_ROOM);
        Drawn { area, ..Drawn::default() }
    }
}
