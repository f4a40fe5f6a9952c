//! An SVG picture that is filled from the top down, with text that wraps instead of being cut.

use maud::{Markup, html};

use crate::base::display::width::wrap;
use crate::report::document::chart::Chart;

/// Narrow enough that its text can be read on a phone.
pub const WIDTH: f64 = 420.0;
pub const MARGIN: f64 = 8.0;
pub const LINE_HEIGHT: f64 = 17.0;

pub struct SvgCanvas {
    pub width: f64,
    /// Where the next thing goes.
    pub y: f64,
    pub body: String,
}

#[derive(Clone, Copy)]
pub enum Font {
    Title,
    Strong,
    Regular,
    Faint,
}

impl SvgCanvas {
    pub fn new(width: f64, chart: &Chart) -> Self {
        let mut canvas = Self { width, y: MARGIN, body: String::new() };
        canvas.paragraph(MARGIN, Font::Title, &chart.title);
        canvas.paragraph(MARGIN, Font::Faint, &chart.caption);
        canvas.y += MARGIN;
        canvas
    }

    pub fn add(&mut self, markup: Markup) {
        self.body += &markup.into_string();
    }

    /// Writes text from `left` to the right margin, and moves down past it.
    pub fn paragraph(&mut self, left: f64, font: Font, text: &str) {
        let (class, scale) = match font {
            Font::Title => ("title", 1.2),
            Font::Strong => ("strong", 1.12),
            Font::Regular => ("name", 1.0),
            Font::Faint => ("faint", 0.93),
        };
        for line in wrap(text, (self.width - MARGIN - left) / scale) {
            self.y += LINE_HEIGHT;
            self.add(html! { text class=(class) x=(left) y=(self.y - 4.0) { (line) } });
        }
    }
}
