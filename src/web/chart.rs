//! Charts. These run on the page itself, since plotters-canvas needs the document.

use crate::chart::{Chart, Frame};
use crate::{Error, ErrorKind};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// Measures on the canvas, in a font of its own so that drawing does not disturb it.
fn ruler(canvas: &HtmlCanvasElement, frame: &Frame) -> crate::Result<impl Fn(&str) -> f64 + use<>> {
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d").ok().flatten().ok_or_else(no_canvas)?.unchecked_into();
    let font = format!("{}px {}", frame.font_size, frame.font);
    Ok(move |text: &str| {
        context.set_font(&font);
        context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    })
}

fn no_canvas() -> Error {
    ErrorKind::ChartFailed.into()
}

export! {
    fn draw_chart as drawChart [canvas: HtmlCanvasElement](chart: Chart, frame: Frame) -> "Drawn" {
        let (density, ruler) = (f64::from(canvas.width()) / frame.width, ruler(&canvas, &frame)?);
        chart.draw(CanvasBackend::with_canvas_object(canvas).ok_or_else(no_canvas)?, &frame, density, &ruler)?
    }

    fn chart_svg as chartSvg [canvas: HtmlCanvasElement](chart: Chart, frame: Frame) -> "string" {
        chart.svg(&frame, &ruler(&canvas, &frame)?)?
    }
}
