//! Fits `time = start-up + factor · x^exponent` to a solver's times.
//!
//! A straight line through a program's times on log scales would be far too flat, since its small
//! cases are mostly start-up. So each exponent is tried in turn with the start-up and the factor
//! that suit it best. The interval holds the exponents that fit nearly as well as the best one.

use crate::base::stats::StudentT;

/// Timings of separate datasets differ by this much for reasons that rounds cannot see.
const LEAST_ERROR: f64 = 0.03;
/// A point that the curve misses by more than this factor, and by more than noise, is off the line.
const LARGEST_MISS: f64 = 1.2;
const MAX_EXPONENT: f64 = 8.0;
const EXPONENT_STEP: f64 = 0.01;
/// A normal error lies within this many deviations 95% of the time.
const DEVIATIONS: f64 = 1.96;

#[derive(Clone, Copy)]
pub struct SweepPoint {
    pub x: f64,
    /// What a case costs.
    pub value: f64,
    /// The standard error of its logarithm.
    pub error: f64,
    /// The processes started for each case: 0 for a variant, and under 1 if a file holds several.
    pub launches: f64,
}

pub struct PowerFit {
    pub exponent: f64,
    pub low: f64,
    pub high: f64,
    /// The cost of one launch, if that was fitted.
    pub start_up: Option<f64>,
    pub warning: Option<FitWarning>,
    /// The fitted time at each point.
    pub curve: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FitWarning {
    NotOnALine,
    MostlyStartUp,
    TwoPoints,
}

impl FitWarning {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::NotOnALine => "the points are not on a line",
            Self::MostlyStartUp => "mostly start-up; try larger sizes",
            Self::TwoPoints => "two points cannot separate the start-up",
        }
    }
}

/// The best curve with a given exponent.
struct TrialCurve {
    exponent: f64,
    start_up: f64,
    curve: Vec<f64>,
    /// The sum of the squared misses, each in units of its point's error.
    misfit: f64,
}

/// The points must be in order, with at least two values of x.
pub fn fit(points: &[SweepPoint]) -> PowerFit {
    let is_program = points.iter().any(|point| point.launches > 0.0);
    let sizes = points.chunk_by(|one, other| one.x == other.x).count();
    if !is_program {
        return straight(points);
    }
    if sizes == 2 {
        return PowerFit { warning: Some(FitWarning::TwoPoints), ..straight(points) };
    }
    let steps = (MAX_EXPONENT / EXPONENT_STEP) as u32;
    let candidates: Vec<_> =
        (0..=steps).map(|step| best_with(points, f64::from(step) * EXPONENT_STEP)).collect();
    let best = candidates.iter().min_by(|one, other| one.misfit.total_cmp(&other.misfit));
    let best = best.expect("there are candidates");

    let most = best.misfit + reach(best.misfit, points.len() - 3).powi(2);
    let mut plausible = candidates.iter().filter(|candidate| candidate.misfit <= most);
    let low = plausible.next().unwrap_or(best).exponent;
    let high = plausible.next_back().unwrap_or(best).exponent;
    let mut fit = PowerFit {
        exponent: best.exponent,
        low: (low - EXPONENT_STEP).max(0.0),
        high: high + EXPONENT_STEP,
        start_up: (best.start_up > 0.0).then_some(best.start_up),
        warning: is_off_line(points, best).then_some(FitWarning::NotOnALine),
        curve: best.curve.clone(),
    };
    // If every exponent up to the largest fits, the times hardly rise above the start-up.
    if fit.warning.is_none() && fit.high > MAX_EXPONENT {
        fit.warning = Some(FitWarning::MostlyStartUp);
        fit.exponent = low;
    }
    fit
}

/// A weighted straight line on log scales.
fn straight(points: &[SweepPoint]) -> PowerFit {
    let centre = weighted_mean(points, |point| point.x.ln());
    let offset = |point: &SweepPoint| point.x.ln() - centre;
    let spread = weighted_mean(points, |point| offset(point).powi(2));
    let exponent = weighted_mean(points, |point| offset(point) * point.value.ln()) / spread;
    let best = without_start_up(points, exponent);
    let error = (spread * points.iter().map(weight).sum::<f64>()).sqrt().recip();
    let reach = error * reach(best.misfit, points.len() - 2);
    PowerFit {
        exponent,
        low: exponent - reach,
        high: exponent + reach,
        start_up: None,
        warning: is_off_line(points, &best).then_some(FitWarning::NotOnALine),
        curve: best.curve,
    }
}

/// How many errors the interval reaches out. It is more if the points scatter beyond their errors.
fn reach(misfit: f64, freedom: usize) -> f64 {
    if freedom == 0 {
        return DEVIATIONS;
    }
    // With one spare point, Student's 12.7 would let a miss well within the errors hide everything.
    let student = StudentT::of(freedom.max(2)).at_95;
    let scatter = (misfit / freedom as f64).sqrt();
    (student * scatter).max(DEVIATIONS)
}

fn is_off_line(points: &[SweepPoint], best: &TrialCurve) -> bool {
    points.iter().zip(&best.curve).any(|(point, fitted)| {
        let miss = (point.value / fitted).ln().abs();
        miss > LARGEST_MISS.ln() && miss > 3.0 * point.error
    })
}

fn best_with(points: &[SweepPoint], exponent: f64) -> TrialCurve {
    let plain = without_start_up(points, exponent);
    match with_start_up(points, exponent) {
        Some(candidate) if candidate.misfit < plain.misfit => candidate,
        _ => plain,
    }
}

fn without_start_up(points: &[SweepPoint], exponent: f64) -> TrialCurve {
    let log_factor = weighted_mean(points, |point| point.value.ln() - exponent * point.x.ln());
    let curve = points.iter().map(|point| (log_factor + exponent * point.x.ln()).exp());
    candidate(points, exponent, 0.0, curve.collect())
}

/// Least squares on the relative misses, which is linear in the start-up and the factor.
fn with_start_up(points: &[SweepPoint], exponent: f64) -> Option<TrialCurve> {
    let largest = points[points.len() - 1].x;
    let growth = |point: &SweepPoint| (point.x / largest).powf(exponent);
    let fixed = |point: &SweepPoint| point.launches / point.value;
    let growing = |point: &SweepPoint| growth(point) / point.value;

    let fixed_squares = weighted_mean(points, |point| fixed(point).powi(2));
    let growing_squares = weighted_mean(points, |point| growing(point).powi(2));
    let products = weighted_mean(points, |point| fixed(point) * growing(point));
    let fixed_mean = weighted_mean(points, fixed);
    let growing_mean = weighted_mean(points, growing);
    let determinant = fixed_squares * growing_squares - products * products;
    let mut start_up = (fixed_mean * growing_squares - growing_mean * products) / determinant;
    let mut factor = (growing_mean * fixed_squares - fixed_mean * products) / determinant;
    if factor < 0.0 {
        factor = 0.0;
        start_up = fixed_mean / fixed_squares;
    }
    if !start_up.is_finite() || !factor.is_finite() || start_up <= 0.0 {
        return None;
    }
    let curve = points.iter().map(|point| start_up * point.launches + factor * growth(point));
    Some(candidate(points, exponent, start_up, curve.collect()))
}

fn candidate(points: &[SweepPoint], exponent: f64, start_up: f64, curve: Vec<f64>) -> TrialCurve {
    let mut misfit = 0.0;
    for (point, fitted) in points.iter().zip(&curve) {
        misfit += weight(point) * (point.value / fitted).ln().powi(2);
    }
    TrialCurve { exponent, start_up, curve, misfit }
}

fn weight(point: &SweepPoint) -> f64 {
    1.0 / (point.error.powi(2) + LEAST_ERROR.powi(2))
}

fn weighted_mean(points: &[SweepPoint], value: impl Fn(&SweepPoint) -> f64) -> f64 {
    let sum: f64 = points.iter().map(|point| weight(point) * value(point)).sum();
    sum / points.iter().map(weight).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    const SIZES: [f64; 5] = [1000.0, 2000.0, 4000.0, 8000.0, 16000.0];

    /// Times with 3% of noise.
    fn measured(trial: u64, launches: f64, time: impl Fn(f64) -> f64) -> PowerFit {
        let rng = &mut Rng::stream(1, "fit", trial);
        let point = |x| SweepPoint {
            x,
            value: time(x) * (0.03 * rng.normal()).exp(),
            error: 0.01,
            launches,
        };
        fit(&SIZES.map(point))
    }

    #[test]
    fn the_exponent_is_found_under_a_start_up_that_hides_the_small_sizes() {
        for (exponent, start_up) in [(1.0, 0.0), (1.0, 0.02), (2.0, 0.0), (2.0, 0.02)] {
            let mut near = 0;
            let mut covered = 0;
            for trial in 0..100 {
                let launches = if start_up > 0.0 { 1.0 } else { 0.0 };
                let time = |x: f64| start_up + 0.2 * (x / 16000.0).powf(exponent);
                let fit = measured(trial, launches, time);
                assert_eq!(fit.warning, None);
                near += u32::from((fit.exponent - exponent).abs() <= 0.2);
                covered += u32::from(fit.low <= exponent && exponent <= fit.high);
            }
            assert!(near >= 98 && covered >= 95, "{exponent} {start_up}: {near} {covered}");
        }
    }

    #[test]
    fn a_step_or_a_plateau_is_not_on_a_line() {
        for launches in [0.0, 1.0] {
            let step = measured(0, launches, |x| if x < 3000.0 { x } else { 10.0 * x });
            let plateau = measured(0, launches, |x| x.min(4000.0).powi(2));
            assert_eq!([step.warning, plateau.warning], [Some(FitWarning::NotOnALine); 2]);
        }
    }

    #[test]
    fn a_program_that_is_all_start_up_gets_no_confident_exponent() {
        let fits = (0..50).map(|trial| measured(trial, 1.0, |_| 0.02));
        assert!(fits.filter(|fit| fit.warning == Some(FitWarning::MostlyStartUp)).count() >= 48);
    }
}
