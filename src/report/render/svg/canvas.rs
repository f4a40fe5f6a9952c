//! An SVG picture that is filled from the top down, with text that wraps and scales with round ticks.

use maud::{Markup, html};

use crate::base::display::escape::{printable, shorten};
use crate::base::display::human::{number, quantity};
use crate::base::display::width::{text_width, wrap};
use crate::model::Metric;
use crate::report::document::chart::{AxisLabel, AxisUnit, Chart};

/// Narrow enough that its text can be read on a phone.
pub const WIDTH: f64 = 420.0;
pub const MARGIN: f64 = 8.0;
pub const LINE_HEIGHT: f64 = 17.0;
const MAX_STEPS: u32 = 6;
/// Names are wider than numbers, so fewer of them fit.
const MAX_NAMED_STEPS: usize = 4;
const NAME_WIDTH: f64 = 72.0;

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
    /// Ticks at powers of ten or, for a narrow range, at 1, 2 and 5 times them, or closer still.
    pub fn logarithmic(values: &[f64]) -> Self {
        let (least, most) = range(values);
        if most < 2.0 * least {
            return Self::narrow(least, most);
        }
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

    /// Even steps, which are wide enough to show in the three digits of a label.
    fn narrow(least: f64, most: f64) -> Self {
        let smallest = ((most - least) / 4.0).max(most / 90.0);
        let power = 10f64.powf(smallest.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = steps.find(|&step| step >= smallest).unwrap_or(10.0 * power);
        let first = (least / step).floor() as u32;
        let last = ((most / step).ceil() as u32).max(first + 1);
        let ticks = (first..=last).map(|tick| f64::from(tick) * step);
        Self { ticks: ticks.collect(), is_logarithmic: true }
    }

    /// For the places from 0 on. The last always has a tick, and a lone place is in the middle.
    pub fn of_places(count: usize) -> Self {
        let last = count.saturating_sub(1);
        let step = last.div_ceil(MAX_NAMED_STEPS).max(1);
        let has_room = |place: &usize| 10 * (last - place) >= 9 * step;
        let places = (0..last).step_by(step).filter(has_room).chain([last]);
        Self { ticks: places.map(|place| place as f64).collect(), is_logarithmic: false }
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
        let share = if low < high { (scaled(value) - low) / (high - low) } else { 0.5 };
        ((start + share.clamp(0.0, 1.0) * (end - start)) * 10.0).round() / 10.0
    }
}

/// As much of the text as fits in one line.
fn cut(text: &str, width: f64) -> String {
    let lengths = (1..=text.chars().count().min(width as usize)).rev();
    let mut shorter = lengths.map(|length| printable(&shorten(text, length)).into_owned());
    shorter.find(|text| text_width(text) <= width).unwrap_or_default()
}

pub fn axis_title(label: &AxisLabel, width: f64) -> String {
    cut(&label.name, width)
}

/// `2.5 ms` for `2.50 ms`.
fn without_zeros(label: &str) -> String {
    let (number, unit) = label.split_at(label.find(' ').unwrap_or(label.len()));
    let is_fraction = number.contains('.');
    let number = if is_fraction { number.trim_end_matches('0') } else { number };
    format!("{}{unit}", number.trim_end_matches('.'))
}

pub fn tick_label(tick: f64, unit: &AxisUnit) -> String {
    match unit {
        AxisUnit::Names(_) => {
            // Paths differ at their ends.
            let name = unit.show(tick);
            let end = name.trim_end_matches('/').rsplit('/').next();
            cut(end.filter(|_| text_width(&name) > NAME_WIDTH).unwrap_or(&name), NAME_WIDTH)
        }
        AxisUnit::Metric(metric) if metric.is_time() && tick < 0.99e-9 => {
            format!("{} ns", tick_label(tick * 1e9, &AxisUnit::Count))
        }
        AxisUnit::Metric(Metric::CpuTime | Metric::WallTime | Metric::PeakMemory) => {
            without_zeros(&unit.show(tick))
        }
        AxisUnit::Count | AxisUnit::Metric(_) if (1.0..1e15).contains(&tick) => {
            without_zeros(&quantity(tick))
        }
        AxisUnit::Count | AxisUnit::Metric(_) => number(tick),
        AxisUnit::Factor => format!("{tick}×"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_holds_its_values_and_no_two_ticks_read_the_same() {
        for least in [1.1e-7, 0.00999, 0.1, 1.0, 1.049, 99.7, 1000.0, 3.3e9] {
            for spread in [1.0, 1.001, 1.03, 1.3, 1.99, 2.0, 7.0, 1e6] {
                let ticks = ChartAxis::logarithmic(&[least, least * spread]).ticks;
                let slack = 1.0 + 1e-9;
                assert!(0.0 < ticks[0] && ticks[0] <= least * slack, "{least} {ticks:?}");
                assert!(ticks[ticks.len() - 1] * slack >= least * spread, "{least} {ticks:?}");
                for unit in [AxisUnit::Count, AxisUnit::Metric(Metric::CpuTime)] {
                    let labels = Vec::from_iter(ticks.iter().map(|&tick| tick_label(tick, &unit)));
                    assert!(labels.windows(2).all(|two| two[0] != two[1]), "{labels:?}");
                }
            }
        }
        assert_eq!(tick_label(1.05, &AxisUnit::Metric(Metric::CpuTime)), "1.05 s");
    }
}
