//! Medians, their 95% intervals, and paired comparisons.

/// The error that is assumed of a timing with too few rounds to measure it.
const UNKNOWN_ERROR: f64 = 0.08;

/// How many standard errors an interval must reach to cover 95% or 97%, under normal noise.
pub struct StudentT {
    pub at_95: f64,
    pub at_97: f64,
}

impl StudentT {
    /// From 1 degree of freedom on. Beyond 6, it errs on the wide side.
    pub fn of(freedom: usize) -> Self {
        let (at_95, at_97) = match freedom {
            0 | 1 => (12.706, 21.205),
            2 => (4.303, 5.643),
            3 => (3.182, 3.896),
            4 => (2.776, 3.298),
            5 => (2.571, 3.003),
            _ => (2.447, 2.829),
        };
        Self { at_95, at_97 }
    }
}

/// A median with its 95% interval. From one sample, the interval is all positive numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Estimate {
    /// There must be at least one sample, and none below zero.
    pub fn of(samples: &[f64]) -> Self {
        let sorted = sorted(samples);
        let median = median(&sorted);
        let (low, high) = match sorted.len() {
            0 | 1 => (0.0, f64::INFINITY),
            2..=5 => interval_of_few(&sorted),
            count => (sorted[spare_samples(count)], sorted[count - 1 - spare_samples(count)]),
        };
        Self { low, median, high }
    }

    /// How many times as long `one` takes as `other`, round by round, so that drift cancels.
    pub fn paired(one: &[f64], other: &[f64]) -> Self {
        // Two counts of zero are equal.
        let ratio = |(one, other): (&f64, &f64)| if one == other { 1.0 } else { one / other };
        Self::of(&Vec::from_iter(one.iter().zip(other).map(ratio)))
    }

    pub fn exact(value: f64) -> Self {
        Self { low: value, median: value, high: value }
    }

    /// Whether it has an interval worth showing.
    pub fn is_range(self) -> bool {
        self.is_bounded() && self.low < self.high
    }

    pub fn is_bounded(self) -> bool {
        self.high.is_finite()
    }

    /// From seconds to `work` a second.
    pub fn rate(self, work: f64) -> Self {
        Self { low: work / self.high, median: work / self.median, high: work / self.low }
    }
}

/// So few samples may all lie on one side of the true median, so no two of them bound it. Student's
/// interval on the logarithms reaches further. It is centred on their mean, for which it is exact,
/// and is widened to hold every sample, which helps when the noise is skewed.
fn interval_of_few(sorted: &[f64]) -> (f64, f64) {
    let count = sorted.len();
    let centre = geometric_mean(sorted.iter().copied());
    let squares: f64 = sorted.iter().map(|sample| (sample / centre).ln().powi(2)).sum();
    let error = (squares / ((count - 1) * count) as f64).sqrt();
    // It takes 97% under normal noise to cover 95% under noise that is skewed or flat.
    let reach = (StudentT::of(count - 1).at_97 * error).exp();
    (sorted[0].min(centre / reach), sorted[count - 1].max(centre * reach))
}

/// Rounded to this many digits that matter.
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

fn sorted(samples: &[f64]) -> Vec<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

pub fn median(samples: &[f64]) -> f64 {
    let sorted = sorted(samples);
    match sorted.len() {
        0 => f64::NAN,
        count => sorted[(count - 1) / 2].midpoint(sorted[count / 2]),
    }
}

/// A standard deviation that outliers do not move.
pub fn deviation(values: &[f64]) -> f64 {
    let centre = median(values);
    let distances: Vec<f64> = values.iter().map(|value| (value - centre).abs()).collect();
    // For normal noise, this is the ratio of the deviation to the median distance.
    1.4826 * median(&distances)
}

/// The standard error of the logarithm of the median. Under three samples show none of their own.
pub fn error_of_median(samples: &[f64]) -> f64 {
    if samples.len() < 3 {
        return UNKNOWN_ERROR;
    }
    let logs: Vec<f64> = samples.iter().map(|sample| sample.ln()).collect();
    deviation(&logs) * (std::f64::consts::FRAC_PI_2 / samples.len() as f64).sqrt()
}

pub fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for value in values {
        sum += value.ln();
        count += 1.0;
    }
    f64::exp(sum / count)
}

/// How many samples may lie beyond each end of the interval. Each falls below the true median as a
/// fair coin falls heads, whatever the shape of the noise.
fn spare_samples(count: usize) -> usize {
    let mut log_chance = -(count as f64) * std::f64::consts::LN_2;
    let mut tail = log_chance.exp();
    for below in 1..count {
        log_chance += ((count + 1 - below) as f64 / below as f64).ln();
        tail += log_chance.exp();
        if tail > 0.025 {
            return below - 1;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_follow_the_sign_test() {
        assert_eq!([6, 8, 9, 12, 20, 100, 5000].map(spare_samples), [0, 0, 1, 2, 5, 39, 2430]);
        let with_outlier = Estimate::of(&[5.0, 1.0, 4.0, 2.0, 3.0, 900.0, 6.0, 8.0, 7.0]);
        assert_eq!(with_outlier, Estimate { low: 2.0, median: 5.0, high: 8.0 });
    }

    #[test]
    fn few_rounds_cover_the_true_median_under_even_and_skewed_noise() {
        const TRIALS: u32 = 40_000;
        let rng = &mut crate::base::rng::Rng::stream(1, "coverage", 0);
        for count in 2..=5 {
            // Both kinds of noise have a median of 0. The second has a long tail of slow rounds.
            for skew in [false, true] {
                let mut covered = 0;
                for _ in 0..TRIALS {
                    let mut noise =
                        || if skew { (0.5 * rng.normal()).exp() - 1.0 } else { rng.normal() };
                    let samples: Vec<f64> = (0..count).map(|_| (0.1 * noise()).exp()).collect();
                    let estimate = Estimate::of(&samples);
                    covered += u32::from(estimate.low <= 1.0 && 1.0 <= estimate.high);
                }
                let share = f64::from(covered) / f64::from(TRIALS);
                assert!(share >= 0.95, "{share} of {count} rounds, skew {skew}");
            }
        }
    }
}
