//! Splits a series of figures into levels, so that each step between two of them is beyond the noise.
//!
//! First it finds the levels that fit best when each costs a penalty. Then it joins those that do
//! not surely differ. A level is cut at a fixed length in between, which keeps the work linear.

use std::ops::Range;

use crate::base::stats::{deviation, median};

/// The chance that noise alone gives a step in any series.
const FALSE_ALARMS: f64 = 0.01;
const MAX_FITTED_LENGTH: usize = 64;
/// The noise is measured from this many figures on, and from there the assumed noise fades.
const FIGURES_TO_MEASURE: usize = 5;
/// A level of fewer runs may be a spell in which the machine was busy.
const LASTING_RUNS: usize = 3;

/// All of these are logarithms, like the figures.
#[derive(Clone, Copy)]
pub struct StepRules {
    /// The standard deviation of a figure, as far as it is known without looking at the series.
    pub assumed_noise: f64,
    /// Whether differences between runs are real however often they come.
    pub is_exact: bool,
    pub least_step: f64,
    /// If there is noise, the least step to or from a level that does not last.
    pub least_brief_step: f64,
}

struct Series {
    logs: Vec<f64>,
    noise: f64,
    /// How many standard errors a step must reach.
    deviations: f64,
    rules: StepRules,
}

/// A step between the runs that are compared on its two sides.
pub struct Step {
    pub before: Range<usize>,
    pub after: Range<usize>,
}

/// There must be at least one figure. All of the `series` that are searched share the false alarms.
pub fn steps(logs: &[f64], rules: StepRules, series: usize) -> Vec<Step> {
    let noise = noise(logs, rules);
    // A normal error exceeds z deviations with a chance below exp(-z²/2).
    let deviations = (2.0 * ((logs.len() * series) as f64 / FALSE_ALARMS).ln()).sqrt();
    let series = Series { logs: without_spikes(logs, noise), noise, deviations, rules };

    let mut cuts = series.fitted_cuts();
    let mut doubts = Vec::from_iter(cuts.windows(3).map(|cuts| series.doubt(&Step::at(cuts))));
    while let Some(weakest) = least_position(&doubts) {
        doubts.remove(weakest);
        cuts.remove(weakest + 1);
        for beside in weakest.saturating_sub(1)..doubts.len().min(weakest + 1) {
            doubts[beside] = series.doubt(&Step::at(&cuts[beside..]));
        }
    }
    cuts.windows(3).map(Step::at).collect()
}

fn least_position(values: &[Option<f64>]) -> Option<usize> {
    let known =
        values.iter().enumerate().filter_map(|(position, value)| Some((position, (*value)?)));
    known.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(position, _)| position)
}

/// Most neighbours have no step between them, so their differences measure the noise.
fn noise(logs: &[f64], rules: StepRules) -> f64 {
    if rules.is_exact || logs.len() < FIGURES_TO_MEASURE {
        return rules.assumed_noise;
    }
    let differences = Vec::from_iter(logs.windows(2).map(|two| two[1] - two[0]));
    let scarcity = FIGURES_TO_MEASURE as f64 / logs.len() as f64;
    // A few figures often lie closer together than their noise would have them.
    let measured = deviation(&differences) / 2f64.sqrt() * (1.0 + scarcity);
    let repeats = differences.iter().filter(|&&difference| difference == 0.0).count();
    let measured = if 2 * repeats >= differences.len() { 0.0 } else { measured };
    measured.max(rules.assumed_noise * scarcity.sqrt())
}

/// Where there is noise, one run that is far from both of its neighbours was disturbed.
fn without_spikes(logs: &[f64], noise: f64) -> Vec<f64> {
    let mut calm = logs.to_vec();
    for (log, three) in calm.iter_mut().skip(1).zip(logs.windows(3)) {
        if noise > 0.0 && (*log - median(three)).abs() > 3.0 * noise {
            *log = median(three);
        }
    }
    calm
}

impl Step {
    /// The step at the second of these cuts.
    fn at(cuts: &[usize]) -> Self {
        let place = cuts[1];
        Self {
            before: cuts[0].max(place.saturating_sub(MAX_FITTED_LENGTH))..place,
            after: place..cuts[2].min(place + MAX_FITTED_LENGTH),
        }
    }
}

impl Series {
    /// Where each level starts, and where the last ends.
    fn fitted_cuts(&self) -> Vec<usize> {
        let penalty = (self.deviations * self.noise).max(self.rules.least_step / 2.0).powi(2);
        // For each beginning of the series: its least misfit, and where its last level starts then.
        let mut misfits = vec![0.0];
        let mut starts = vec![0];
        for end in 1..=self.logs.len() {
            misfits.push(f64::INFINITY);
            starts.push(0);
            let mut sum = 0.0;
            let mut squares = 0.0;
            for start in (end.saturating_sub(MAX_FITTED_LENGTH)..end).rev() {
                let offset = self.logs[start] - self.logs[end - 1];
                sum += offset;
                squares += offset * offset;
                let misfit = misfits[start] + penalty + squares - sum * sum / (end - start) as f64;
                if misfit < misfits[end] {
                    misfits[end] = misfit;
                    starts[end] = start;
                }
            }
        }
        let earlier = |&cut: &usize| (cut > 0).then(|| starts[cut]);
        let mut cuts = Vec::from_iter(std::iter::successors(Some(self.logs.len()), earlier));
        cuts.reverse();
        cuts
    }

    /// The height of a step that may be noise.
    fn doubt(&self, step: &Step) -> Option<f64> {
        let before = &self.logs[step.before.clone()];
        let after = &self.logs[step.after.clone()];
        let height = (median(after) - median(before)).abs();
        let error = self.noise * (1.0 / before.len() as f64 + 1.0 / after.len() as f64).sqrt();
        // A longer history has longer spells.
        let lasting = LASTING_RUNS + (self.logs.len().ilog10() as usize).saturating_sub(1);
        let is_brief = self.noise > 0.0 && before.len().min(after.len()) < lasting;
        let least = if is_brief { self.rules.least_brief_step } else { self.rules.least_step };
        (height <= least.max(self.deviations * error)).then_some(height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    const TIME: StepRules = StepRules {
        assumed_noise: 0.05,
        is_exact: false,
        least_step: 0.05,
        least_brief_step: 0.45,
    };
    const FIGURE: StepRules = StepRules { assumed_noise: 0.0, least_step: 0.001, ..TIME };

    fn places(logs: &[f64], rules: StepRules) -> Vec<usize> {
        steps(logs, rules, 1).iter().map(|step| step.after.start).collect()
    }

    /// In how many of 200 trials exactly the expected steps are found. One run in 30 is disturbed.
    fn hits(
        runs: usize,
        rules: StepRules,
        level: impl Fn(usize) -> f64,
        expected: &[usize],
    ) -> usize {
        let is_hit = |&trial: &u64| {
            let rng = &mut Rng::stream(1, "steps", trial);
            let mut noise = || 0.03 * rng.normal() + if rng.normal() > 1.83 { 0.3 } else { 0.0 };
            let found = places(&Vec::from_iter((0..runs).map(|run| level(run) + noise())), rules);
            // A disturbed run next to a step cannot be told from the step.
            let is_near = |(found, expected): (&usize, &usize)| found.abs_diff(*expected) <= 1;
            found.len() == expected.len() && found.iter().zip(expected).all(is_near)
        };
        (0..200).filter(is_hit).count()
    }

    #[test]
    fn noise_alone_gives_no_step() {
        for runs in [1, 2, 3, 6, 12, 100, 1000] {
            let quiet = hits(runs, TIME, |_| 0.0, &[]);
            assert!(quiet >= 190, "{quiet} of {runs} times");
        }
        for runs in [6, 12, 100] {
            let quiet = hits(runs, FIGURE, |_| 0.0, &[]);
            assert!(quiet >= 190, "{quiet} of {runs} figures");
        }
    }

    #[test]
    fn steps_are_found_where_they_are_even_if_soon_taken_back() {
        let small = hits(100, TIME, |run| if run < 70 { 0.0 } else { 0.15 }, &[70]);
        let bump = |run| if (500..505).contains(&run) { 0.7 } else { 0.0 };
        let brief = hits(1000, TIME, bump, &[500, 505]);
        assert!(small >= 180 && brief >= 180, "{small} {brief}");
        assert_eq!(places(&[0.0, 0.01, 0.0, 0.7], TIME), [3]);
    }

    #[test]
    fn without_noise_every_change_is_a_step() {
        assert_eq!(places(&[0.0, 0.0, 0.0, 0.03, 0.03, 0.03], FIGURE), [3]);
        assert_eq!(places(&[0.0, 0.0, 0.01, 0.0, 0.0, 0.0], FIGURE), [2, 3]);
        let counted = StepRules { is_exact: true, ..FIGURE };
        assert_eq!(places(&[0.0, 0.1, 0.105, 0.105_01, -0.3, 0.2], counted), [1, 2, 4, 5]);
    }
}
