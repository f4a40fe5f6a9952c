//! An SVG picture that is filled from the top down, with text that wraps and scales with round ticks.

use maud::{Markup, html};

use crate::base::display::human::{quantity, seconds};
use crate::base::display::width::wrap;
use crate::report::document::chart::{AxisUnit, Chart};

/// Narrow enough that its text can be read on a phone.
pub const WIDTH: f64 = 420.0;
pub const MARGIN: f64 = 8.0;
pub const LINE_HEIGHT: f64 = 17.0;
const MAX_STEPS: u32 = 6;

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

pub struct ChartAxis {
    /// Ascending. The first and the last are the ends of the axis.
    pub ticks: Vec<f64>,
    is_logarithmic: bool,
}

/// The least and the greatest of the values that a log scale can show.
fn range(values: &[f64]) -> (f64, f64) {
    let usable = values.iter().copied().filter(|value| value.is_finite() && *value > 0.0);
    let least = usable.clone().reduce(f64::min).unwrap_or(1.0);
    (least, usable.reduce(f64::max).unwrap_or(1.0))
}

impl ChartAxis {
    /// Ticks at powers of ten or, for a narrow range, at 1, 2 and 5 times them.
    pub fn logarithmic(values: &[f64]) -> Self {
        let (least, most) = range(values);
        let low = least.log10().floor() as i32;
        let decades = (most.log10().ceil() as i32 - low).max(1) as u32;

        let powers = (low..=low + decades as i32).map(|power| 10f64.powi(power));
        let fine: Vec<f64> = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]).collect();
        let first = fine.iter().rposition(|&tick| tick <= least).unwrap_or(0);
        let last = fine.iter().position(|&tick| tick >= most).unwrap_or(0).max(first + 1);
        if last - first <= MAX_STEPS as usize && last < fine.len() {
            return Self { ticks: fine[first..=last].to_vec(), is_logarithmic: true };
        }
        let step = decades.div_ceil(MAX_STEPS);
        let ticks = (0..=decades.div_ceil(step)).map(|tick| 10f64.powi(low + (tick * step) as i32));
        Self { ticks: ticks.collect(), is_logarithmic: true }
    }

    /// From zero, in whole steps.
    pub fn linear(values: &[f64]) -> Self {
        let (_, most) = range(values);
        let step = ((most / f64::from(MAX_STEPS)).ceil().min(1e18) as u64).next_power_of_two();
        let steps = ((most / step as f64).ceil() as u64).min(MAX_STEPS.into());
        let ticks = (0..=steps).map(|tick| (tick * step) as f64);
        Self { ticks: ticks.collect(), is_logarithmic: false }
    }

    /// Where a value lies, on an axis that runs from the pixel `start` to the pixel `end`.
    pub fn position(&self, value: f64, start: f64, end: f64) -> f64 {
        let scaled = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let low = scaled(self.ticks[0]);
        let high = scaled(self.ticks[self.ticks.len() - 1]);
        let share = ((scaled(value) - low) / (high - low)).clamp(0.0, 1.0);
        ((start + share * (end - start)) * 10.0).round() / 10.0
    }
}

fn without_zeros(label: &str) -> String {
    label.replace(".00", "").replace(".0", "")
}

pub fn tick_label(tick: f64, unit: AxisUnit) -> String {
    match unit {
        AxisUnit::Count if tick > 0.0 && tick < 1.0 => ((tick * 1e9).round() / 1e9).to_string(),
        AxisUnit::Count => without_zeros(&quantity(tick)),
        AxisUnit::Seconds if tick < 0.99e-9 => {
            format!("{} ns", tick_label(tick * 1e9, AxisUnit::Count))
        }
        AxisUnit::Seconds => without_zeros(&seconds(tick)),
        AxisUnit::Factor => format!("{tick}×"),
    }
}
