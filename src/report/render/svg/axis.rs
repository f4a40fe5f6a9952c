//! Scales with round ticks.

use crate::base::display::human::{quantity, seconds};
use crate::report::document::chart::AxisUnit;

const MAX_STEPS: u32 = 6;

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
