//! Finds the cheapest layouts, by adding one step at a time to the most promising beginning.
//!
//! The body of a block is found by the same search, on its first occurrence in each sample. The work
//! is capped in proportion to the number of lines, so the time is linear whatever the input.

use std::collections::HashMap;
use std::rc::Rc;

use super::agenda::{Agenda, Beginning, Lead};
use super::propose;
use super::steps::{LayoutStep, LineLayout, MAX_FIELDS, is_one_line};
use super::walk::{LineCursor, Walker};
use crate::base::order::Order;
use crate::shape::Times;
use crate::shape::text::SplitText;

/// How far one attempt looks, in the whole input, in a block, and in a block within a block.
#[derive(Clone, Copy)]
struct Breadth {
    /// How many beginnings are followed.
    beginnings: [usize; 3],
    /// How many of them may be followed by a block.
    blocks: [usize; 3],
}

/// What an attempt finds bounds the next, so simple inputs take little time.
const ATTEMPTS: [Breadth; 4] = [
    Breadth { beginnings: [250, 0, 0], blocks: [0, 0, 0] },
    Breadth { beginnings: [150, 15, 0], blocks: [16, 0, 0] },
    Breadth { beginnings: [60, 200, 0], blocks: [3, 0, 0] },
    Breadth { beginnings: [40, 30, 12], blocks: [3, 4, 0] },
];
/// How many different beginnings may end at the same place.
const RIVALS: usize = 6;
const LAYOUTS: usize = 12;

struct LayoutSearch<'a> {
    walker: Walker<'a>,
    reach: Breadth,
    max_work: usize,
}

pub fn cheapest<'a>(texts: &[&'a SplitText<'a>]) -> Vec<LineLayout> {
    let lines: usize = texts.iter().map(|text| text.line_count()).sum();
    let mut search = LayoutSearch { walker: Walker::default(), reach: ATTEMPTS[0], max_work: 0 };
    let mut layouts: Vec<LineLayout> = Vec::new();
    let mut max_estimate = f64::INFINITY;
    for reach in ATTEMPTS {
        search.reach = reach;
        search.max_work = search.walker.work + 300_000 + 20 * lines;
        let cursors = texts.iter().map(|text| LineCursor::new(text)).collect();
        for found in search.beginnings(cursors, 0, max_estimate) {
            let is_new = !layouts.iter().any(|layout| layout.steps == found.steps);
            if found.is_complete() && is_new {
                max_estimate = max_estimate.min(found.estimate_to_beat());
                let cost = found.cost + disorder(&found.steps);
                layouts.push(LineLayout { steps: found.steps.clone(), cost });
            }
        }
    }
    if layouts.is_empty() {
        let body = vec![LayoutStep::Prose];
        let steps = vec![LayoutStep::Repeat { times: Times::ToEnd { spare: 0 }, body }];
        layouts.push(LineLayout { steps, cost: lines as f64 });
    }
    layouts.order_by(|one, other| one.cost.total_cmp(&other.cost));
    layouts.truncate(LAYOUTS);
    layouts
}

/// Breaks ties: counts mostly come in the order of what they count, and each is used.
fn disorder(steps: &[LayoutStep]) -> f64 {
    let used = propose::counts(steps);
    let swaps = used.windows(2).filter(|pair| pair[0] >= pair[1]).count();
    0.02 * swaps as f64 + 0.001 * used.iter().sum::<usize>() as f64
}

impl<'a> LayoutSearch<'a> {
    /// The likeliest sequences of steps that can be walked from all of `cursors`.
    fn beginnings(
        &mut self,
        cursors: Vec<LineCursor<'a>>,
        depth: usize,
        mut max_estimate: f64,
    ) -> Vec<Rc<Beginning<'a>>> {
        let mut agenda = Agenda::default();
        let outer_fields = cursors.first().map_or(0, |cursor| cursor.numbers.len());
        let start = Rc::new(Beginning { cursors, outer_fields, ..Beginning::default() });
        propose_lines(&start, depth, &mut agenda);
        agenda.add(3.0, Lead::ProposeBlocks(start));

        let mut found = Vec::new();
        let mut arrivals: HashMap<Vec<usize>, usize> = HashMap::new();
        let mut blocks_left = self.reach.blocks[depth];
        while let Some((estimate, task)) = agenda.next() {
            // Steps that were proposed may still complete the layout, when no more are to be.
            let is_full = found.len() >= self.reach.beginnings[depth];
            if is_full && depth > 0 || self.walker.work > self.max_work || estimate > max_estimate {
                break;
            }
            let longer = match task {
                Lead::Append(_, step) if is_full && !is_block(&step) => None,
                Lead::Append(beginning, step) => self.append(&beginning, step, estimate),
                Lead::ProposeBlocks(beginning) if blocks_left > 0 => {
                    blocks_left -= 1;
                    let left = max_estimate - beginning.estimate - 1.0;
                    self.propose_blocks(&beginning, depth, left, &mut agenda);
                    None
                }
                Lead::ProposeBlocks(_) => None,
            };
            let Some(longer) = longer.map(Rc::new) else { continue };
            found.push(Rc::clone(&longer));
            if longer.is_complete() {
                if depth == 0 {
                    max_estimate = max_estimate.min(longer.estimate_to_beat());
                }
                continue;
            }
            let place = longer.cursors.iter().map(|cursor| cursor.at).collect();
            let rivals = arrivals.entry(place).or_default();
            *rivals += 1;

            if *rivals <= RIVALS && !is_full {
                propose_lines(&longer, depth, &mut agenda);
                agenda.add(estimate + 3.0, Lead::ProposeBlocks(longer));
            }
        }
        found
    }

    fn append(
        &mut self,
        beginning: &Beginning<'a>,
        step: LayoutStep,
        estimate: f64,
    ) -> Option<Beginning<'a>> {
        self.walker.unexplained = 0.0;
        let mut cursors = Vec::new();
        for cursor in &beginning.cursors {
            let mut cursor = cursor.clone();
            self.walker.step(&step, &mut cursor)?;
            cursors.push(cursor);
        }
        let cost = beginning.cost + propose::cost(&step) + self.walker.unexplained;
        let mut steps = beginning.steps.clone();
        steps.push(step);
        Some(Beginning { steps, cursors, cost, estimate, outer_fields: beginning.outer_fields })
    }

    /// Proposes to repeat several lines.
    fn propose_blocks(
        &mut self,
        beginning: &Rc<Beginning<'a>>,
        depth: usize,
        max_estimate: f64,
        agenda: &mut Agenda<'a>,
    ) {
        let mut bodies_by_samples = HashMap::new();
        for times in possible_times(&beginning.cursors, depth) {
            let is_odd = match times {
                Times::Given(formula) => formula.cost() > 1.0,
                Times::Fixed(_) | Times::ToEnd { spare: 1.. } => true,
                _ => false,
            };
            let cursors: Vec<_> = entered(&beginning.cursors, &times).cloned().collect();
            if is_odd || cursors.is_empty() {
                continue;
            }
            let samples: Vec<_> =
                cursors.iter().map(|cursor| cursor.text as *const SplitText).collect();
            let bodies = bodies_by_samples
                .entry(samples)
                .or_insert_with(|| self.beginnings(cursors, depth + 1, max_estimate));

            for body in bodies.iter().filter(|body| !is_one_line(&body.steps)) {
                let oddness = body.estimate - body.steps.iter().map(propose::cost).sum::<f64>();
                let block = LayoutStep::Repeat { times: times.clone(), body: body.steps.clone() };
                agenda.append(beginning, block, oddness);
            }
        }
    }
}

/// Proposes a single line, and runs of one kind of line.
fn propose_lines<'a>(beginning: &Rc<Beginning<'a>>, depth: usize, agenda: &mut Agenda<'a>) {
    let Beginning { cursors, steps, .. } = &**beginning;
    let Some(example) = example(cursors) else { return };
    let patterns = propose::patterns(example);
    let is_in_run = example.line().is_some_and(|line| line.run > 4) && !steps.is_empty();
    for pattern in patterns.clone() {
        agenda.append(beginning, pattern, if is_in_run { 1.5 } else { 0.0 });
    }
    for pattern in propose::wrapped_lists(example) {
        agenda.append(beginning, pattern, 0.0);
    }
    if matches!(steps.last(), Some(LayoutStep::Repeat { times: Times::ToEnd { .. }, .. })) {
        return;
    }
    for times in possible_times(cursors, depth) {
        let Some(first) = entered(cursors, &times).next() else { continue };
        let is_entered = entered(cursors, &times).any(|cursor| std::ptr::eq(cursor, example));
        let is_even = entered(cursors, &times).all(|cursor| starts_even_run(cursor, &times));
        let is_computed = matches!(times, Times::Given(formula) if formula.cost() > 1.0);
        for pattern in if is_entered { patterns.clone() } else { propose::patterns(first) } {
            // Prose matches anything, so it would lead the search astray.
            let oddness = match (pattern == LayoutStep::Prose, is_even, is_computed) {
                (true, true, true) => continue,
                (false, ..) | (_, false, false) => 0.0,
                _ => 4.0,
            };
            let body = vec![pattern];
            agenda.append(beginning, LayoutStep::Repeat { times: times.clone(), body }, oddness);
        }
    }
}

fn possible_times(cursors: &[LineCursor], depth: usize) -> Vec<Times> {
    let mut all = example(cursors).map_or(Vec::new(), |cursor| propose::times(cursor, depth == 0));
    all.retain(|times| cursors.iter().all(|cursor| cursor.has_room_for(times)));
    all
}

fn is_block(step: &LayoutStep) -> bool {
    matches!(step, LayoutStep::Repeat { body, .. } if !is_one_line(body))
}

/// The cursor to take proposals from. The widest line has the fewest chance matches.
fn example<'a, 'b>(cursors: &'b [LineCursor<'a>]) -> Option<&'b LineCursor<'a>> {
    cursors.iter().max_by_key(|cursor| cursor.line().map(|line| (line.width(), line.run)))
}

/// The cursors at which a body that repeats `times` occurs at least once.
fn entered<'a, 'b>(
    cursors: &'b [LineCursor<'a>],
    times: &'b Times,
) -> impl Iterator<Item = &'b LineCursor<'a>> {
    cursors.iter().filter(move |cursor| match (times, cursor.repeats(times)) {
        (_, Some(count)) => (1..=cursor.text.line_count()).contains(&count),
        (Times::ToEnd { .. }, _) => !cursor.is_at_end(),
        _ => cursor.text.goes_on(times, cursor.at) == Some(true),
    })
}

/// Whether the first of the repeated lines are all as wide, and few enough tokens to be fields.
fn starts_even_run(cursor: &LineCursor, times: &Times) -> bool {
    let Some(line) = cursor.line() else { return false };
    let left = cursor.text.filled_lines.saturating_sub(cursor.at);
    line.run >= cursor.repeats(times).unwrap_or(left).min(20) && line.width() <= MAX_FIELDS
}
