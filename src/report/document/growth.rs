//! How the cost of a recipe grew with its size, up to the limit that it broke.

use super::Sentence;
use crate::base::display::human::{bytes, grouped, seconds};
use crate::model::Verdict;
use crate::records::hunt::SizeCost;

/// An exponent rests on times of at least this many seconds, and this many times the shortest.
const MIN_SECONDS: f64 = 0.01;
const MIN_TIMES_SHORTEST: f64 = 4.0;
/// They must span sizes of this ratio, and its two parts must agree on the exponent this well.
const MIN_SPAN: f64 = 2.0;
const MAX_DISAGREEMENT: f64 = 0.3;

/// The points are in ascending order of size.
pub fn sentences(points: &[SizeCost], verdict: Verdict) -> Vec<Sentence> {
    if points.len() < 2 {
        return Vec::new();
    }
    let is_time = verdict == Verdict::Tle;
    let measured = |point: &SizeCost| {
        let cost = point.cost;
        let amount = if is_time { seconds(cost.cpu_seconds) } else { bytes(cost.peak_bytes) };
        let bound = if point.was_stopped { "at least " } else { "" };
        format!("{bound}{amount} at {}", grouped(point.size))
    };
    let list = Vec::from_iter(points.iter().map(measured)).join("; ");
    let resource = if is_time { "CPU time" } else { "Memory" };
    let mut texts = vec![format!("{resource} by the size of the recipe: {list}.")];
    if let Some(exponent) = exponent(points).filter(|_| is_time) {
        texts.push(format!("The time grows about as size^{exponent:.1}."));
    }
    if let Some([within, past]) = points.windows(2).find(|it| !it[0].has_failed && it[1].has_failed)
    {
        let (within, past) = (grouped(within.size), grouped(past.size));
        texts.push(format!("It crosses the limit between sizes {within} and {past}."));
    }
    texts.into_iter().map(Sentence::plain).collect()
}

/// `None` unless three times stand out from the cost of starting, and agree.
fn exponent(points: &[SizeCost]) -> Option<f64> {
    let shortest = points.iter().map(|point| point.cost.cpu_seconds).reduce(f64::min)?;
    let floor = MIN_SECONDS.max(MIN_TIMES_SHORTEST * shortest);
    let is_sound = |point: &&SizeCost| !point.was_stopped && point.cost.cpu_seconds >= floor;
    let [first, middle, .., last] = Vec::from_iter(points.iter().filter(is_sound))[..] else {
        return None;
    };
    let span = |from: &SizeCost, to: &SizeCost| to.size as f64 / from.size as f64;
    let slope = |from: &SizeCost, to: &SizeCost| {
        let ratio = (to.cost.cpu_seconds - shortest) / (from.cost.cpu_seconds - shortest);
        ratio.log(span(from, to))
    };
    let agrees = (slope(first, middle) - slope(middle, last)).abs() <= MAX_DISAGREEMENT;
    (agrees && span(first, last) >= MIN_SPAN).then(|| slope(first, last))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Cost;

    #[test]
    fn an_exponent_is_given_only_if_it_is_steady() {
        let of = |times: [f64; 4]| {
            let point = |(size, cpu_seconds)| {
                let cost = Cost { cpu_seconds, ..Cost::default() };
                SizeCost { size, cost, has_failed: false, was_stopped: false }
            };
            exponent(&Vec::from_iter([1, 100, 200, 400].into_iter().zip(times).map(point)))
        };
        assert!((of([0.001, 0.101, 0.401, 1.601]).unwrap() - 2.0).abs() < 1e-9);
        assert_eq!(of([0.001, 0.1, 0.2, 1.6]), None);
        assert_eq!(of([0.1, 0.2, 0.5, 1.7]), None);
    }
}
