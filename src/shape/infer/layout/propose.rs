//! The steps that might come next, judging by one sample, and what each costs.

use super::steps::{LayoutStep, MAX_FIELDS};
use super::walk::LineCursor;
use crate::shape::{Formula, MAX_FIXED, Times, integer};

/// A count is looked for among this many of the latest numbers, and the first few.
const RECENT_NUMBERS: usize = 6;
/// How far to look for the line that ends a list.
const MARKER_DISTANCE: usize = 5000;

/// The patterns that the line at `cursor` has.
pub fn patterns(cursor: &LineCursor) -> Vec<LayoutStep> {
    let Some(line) = cursor.line() else { return Vec::new() };
    let tokens = cursor.text.tokens(line);
    let mut patterns = vec![LayoutStep::Prose];
    if tokens.len() <= MAX_FIELDS {
        patterns.push(LayoutStep::Fields(tokens.len()));
    }
    let mut numbers = cursor.numbers.clone();
    for head in 0..=tokens.len().min(4) {
        numbers.truncate(cursor.numbers.len());
        numbers.extend(tokens[..head].iter().map(|token| integer(token)));
        let given_here = (cursor.numbers.len()..numbers.len()).map(Formula::itself).collect();
        // Fields come before a list mostly to give its length.
        for formula in if head <= 1 { formulas(&numbers) } else { given_here } {
            if head > 0 && !formula.is_count() {
                continue;
            }
            let Some(length) = formula.length(|field| numbers[field]) else { continue };
            let most = if formula.cost() == 0.0 { 3 } else { 1 };
            for group in 1..=most {
                if length.checked_mul(group) == Some(tokens.len() - head) {
                    patterns.push(LayoutStep::List { head, length: formula, group });
                }
            }
        }
    }
    patterns
}

/// The lists that may start at `cursor` and go on in the next line.
pub fn wrapped_lists(cursor: &LineCursor) -> Vec<LayoutStep> {
    let width = cursor.line().map_or(0, |line| line.width());
    let fits = |formula: &Formula| {
        let length = formula.length(|field| cursor.numbers[field]).unwrap_or(0);
        // Full lines alone are likelier the rows of a matrix, or pairs.
        let is_telling = formula.cost() == 0.0 || !length.is_multiple_of(width);
        width > 1 && length > width && is_telling && cursor.wrapped_lines(length).is_some()
    };
    let lengths = formulas(&cursor.numbers).into_iter().filter(fits);
    lengths.map(|length| LayoutStep::Wrapped { length, width }).collect()
}

/// How often something that starts at `cursor` may repeat.
pub fn times(cursor: &LineCursor, is_outermost: bool) -> Vec<Times> {
    let mut times: Vec<_> = formulas(&cursor.numbers).into_iter().map(Times::Given).collect();
    if let Some(line) = cursor.line()
        && (3..=MAX_FIXED).contains(&line.run)
    {
        times.push(Times::Fixed(line.run));
    }
    if is_outermost {
        times.push(Times::ToEnd { spare: 0 });
        times.push(Times::ToEnd { spare: 1 });
    }
    let last = cursor.text.filled_lines.saturating_sub(1);
    let ahead = cursor.at + 1..last.min(cursor.at + MARKER_DISTANCE);
    let next_marker = ahead.filter_map(|at| marker(cursor, at)).next();
    let last_marker = marker(cursor, last).filter(|last| Some(last) != next_marker.as_ref());
    let markers = next_marker.into_iter().chain(last_marker);
    times.extend(markers.map(|line| Times::Until(line.to_vec())));
    times
}

/// Line `at`, if it is one that people end a list with: blank, zeros, -1, a sign or a short word.
fn marker<'a>(cursor: &LineCursor<'a>, at: usize) -> Option<&'a [u8]> {
    let line = cursor.text.line(at)?;
    let bytes = line.bytes.trim_ascii();
    let words = ["end", "eof", "stop", "quit", "exit", "done", "endofinput"];
    let is_word = words.iter().any(|word| bytes.eq_ignore_ascii_case(word.as_bytes()));
    let is_sign = matches!(bytes, [sign] if sign.is_ascii_punctuation());
    let is_null = line.width() <= MAX_FIELDS
        && cursor.text.tokens(line).iter().all(|&token| token == b"0" || token == b"-1");
    (is_word || is_sign || is_null).then_some(bytes)
}

fn formulas(numbers: &[Option<i64>]) -> Vec<Formula> {
    let is_near = |field: usize| field < 4 || field + RECENT_NUMBERS >= numbers.len();
    let is_natural = |field: usize| numbers[field].is_some_and(|value| value >= 0);
    let fields: Vec<_> =
        (0..numbers.len()).filter(|&field| is_near(field) && is_natural(field)).collect();
    let mut formulas = Formula::all(&fields);
    let is_recent = |field: usize| field < 2 || field + 3 >= numbers.len();
    formulas.retain(|formula| {
        formula.is_count() || is_recent(formula.first) && is_recent(formula.second)
    });
    formulas
}

pub fn cost(step: &LayoutStep) -> f64 {
    match step {
        LayoutStep::Fields(width) => 1.0 + 0.25 * *width as f64,
        LayoutStep::List { head, length, group } => {
            let grouping = if *group > 1 { 1.0 } else { 0.0 };
            1.6 + 0.4 * *head as f64 + length.cost() + grouping
        }
        LayoutStep::Wrapped { length, .. } => 4.0 + length.cost(),
        LayoutStep::Prose => 3.5,
        // Two runs of lines are likelier than one as long as both, and each has its own values.
        LayoutStep::Repeat { times: Times::Given(formula), body } if formula.is_sum() => {
            2.6 + 2.0 * body.iter().map(cost).sum::<f64>()
        }
        LayoutStep::Repeat { times, body } => {
            times_cost(times) + body.iter().map(cost).sum::<f64>()
        }
    }
}

fn times_cost(times: &Times) -> f64 {
    match times {
        Times::Given(formula) => 1.0 + formula.cost(),
        Times::Fixed(count) => 4.5 + (*count as f64).log2(),
        Times::ToEnd { spare } => 1.0 + 1.5 * *spare as f64,
        _ => 1.0,
    }
}

/// The fields that give a length in `steps`, in the order of their use.
pub fn counts(steps: &[LayoutStep]) -> Vec<usize> {
    let mut used = Vec::new();
    for step in steps {
        if let LayoutStep::List { length, .. }
        | LayoutStep::Wrapped { length, .. }
        | LayoutStep::Repeat { times: Times::Given(length), .. } = step
        {
            used.push(length.first);
        }
        if let LayoutStep::Repeat { body, .. } = step {
            used.extend(counts(body));
        }
    }
    used
}
