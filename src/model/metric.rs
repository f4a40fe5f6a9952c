//! What solvers can be ranked by, and how two solvers' values of it are compared.

use crate::base::display::human;
use crate::base::stats::Estimate;

/// Times and peaks that differ by less than this factor are within what memory layout alone causes.
const LAYOUT_FACTOR: f64 = 1.01;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Metric {
    /// The time spent on a processor, summed over the threads. A busy machine hardly changes it.
    #[default]
    CpuTime,
    /// The time from start to end.
    WallTime,
    /// A variant's scratch on one thread, or a program's peak resident memory.
    PeakMemory,
    /// The instructions that a program carries out, outside the kernel.
    Instructions,
    /// A number that a program reports. It is never negative, but may be zero.
    Figure { name: &'static str, higher_is_better: bool },
}

impl Metric {
    /// How long a program slept, or waited for anything but a core.
    pub const BLOCKED: Self = Self::Figure { name: "blocked_seconds", higher_is_better: false };
    /// The wall time of the runs in which instructions were counted.
    pub const COUNTING: Self = Self::Figure { name: "counting_seconds", higher_is_better: false };

    /// Those that gridrace measures itself. No figure of a program can take their place.
    pub const BUILT_IN: [Self; 6] = [
        Self::CpuTime,
        Self::WallTime,
        Self::PeakMemory,
        Self::Instructions,
        Self::BLOCKED,
        Self::COUNTING,
    ];

    /// A run names one metric, so a figure's name is kept for good, and a metric stays `Copy`.
    pub fn from_key(key: &str, higher_is_better: bool) -> Self {
        let built_in = Self::BUILT_IN.into_iter().find(|metric| metric.key() == key);
        built_in.unwrap_or_else(|| Self::Figure { name: key.to_owned().leak(), higher_is_better })
    }

    /// What options and tables call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::CpuTime => "cpu",
            Self::WallTime => "wall",
            Self::PeakMemory => "memory",
            Self::Instructions => "instructions",
            Self::Figure { name, .. } => name,
        }
    }

    /// What a sentence calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::CpuTime => "CPU time",
            Self::WallTime => "wall time",
            Self::PeakMemory => "peak memory",
            Self::Instructions | Self::Figure { .. } => self.key(),
        }
    }

    pub fn is_time(self) -> bool {
        matches!(self, Self::CpuTime | Self::WallTime)
    }

    pub fn higher_is_better(self) -> bool {
        matches!(self, Self::Figure { higher_is_better: true, .. })
    }

    /// A value with its unit.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::CpuTime | Self::WallTime => human::seconds(value),
            Self::PeakMemory => human::bytes(value as u64),
            Self::Instructions | Self::Figure { .. } => human::number(value),
        }
    }

    /// Turns a value into a cost, of which less is always better, and a cost back into its value.
    pub fn cost(self, value: f64) -> f64 {
        if self.higher_is_better() { value.recip() } else { value }
    }

    /// The factor on the cost that makes the value worse by this much.
    pub fn worse_by(self, percent: f64) -> f64 {
        let change = if self.higher_is_better() { -percent } else { percent };
        self.cost((1.0 + change / 100.0).max(0.0))
    }

    /// Values within this factor are the same value. The length of a path moves a count a little,
    /// and rounding moves a sum.
    pub fn tolerance(self) -> f64 {
        if self == Self::Instructions { 1.0001 } else { 1.0 + 1e-11 }
    }

    /// Whether these rounds show no noise. One round can show that only of counted instructions.
    pub fn repeats(self, rounds: &[f64]) -> bool {
        let least_rounds = if self == Self::Instructions { 1 } else { 2 };
        let is_same =
            |&round: &f64| round.max(rounds[0]) <= round.min(rounds[0]) * self.tolerance();
        !self.is_time() && rounds.len() >= least_rounds && rounds.iter().all(is_same)
    }

    /// How many times the cost of `other` that of `one` is, from the same rounds.
    pub fn ratio(self, one: &[f64], other: &[f64]) -> Estimate {
        let ratio = Estimate::paired(one, other);
        if self.repeats(one) && self.repeats(other) { Estimate::exact(ratio.median) } else { ratio }
    }

    /// Whether a ratio cannot be told from 1.
    pub fn is_tie(self, ratio: Estimate) -> bool {
        let margin = match self {
            Self::CpuTime | Self::WallTime | Self::PeakMemory => LAYOUT_FACTOR,
            Self::Instructions | Self::Figure { .. } => self.tolerance(),
        };
        ratio.low <= margin && ratio.high >= 1.0 / margin
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_for_a_tie_comes_from_the_metric() {
        let steps = Metric::from_key("steps", false);
        for (metric, one, other, is_tie) in [
            (Metric::CpuTime, &[100.0][..], &[1.0][..], true),
            (Metric::CpuTime, &[3.0, 3.2, 2.9], &[1.0; 3], false),
            (Metric::CpuTime, &[1.005; 3], &[1.0; 3], true),
            (Metric::Instructions, &[1.005e6], &[1e6], false),
            (Metric::Instructions, &[1e6 + 20.0], &[1e6], true),
            (Metric::Instructions, &[1.1e6, 0.95e6], &[1e6; 2], true),
            (steps, &[1e6 + 1.0; 2], &[1e6; 2], false),
            (steps, &[2.0], &[1.0], true),
            (steps, &[0.0; 2], &[0.0; 2], true),
            (steps, &[1.0; 2], &[0.0; 2], false),
        ] {
            assert_eq!(metric.is_tie(metric.ratio(one, other)), is_tie, "{metric:?} {one:?}");
        }
    }
}
