//! Follows a layout through a text, and adds up what it leaves unexplained.

use std::collections::BTreeMap;

use super::steps::LayoutStep;
use crate::shape::text::{SplitText, TextLine};
use crate::shape::{Times, integer, letter};

/// Text that is wrapped at some column has lines of unequal widths, but none narrower than this.
const MIN_RAGGED_WIDTH: usize = 5;

#[derive(Clone)]
pub struct LineCursor<'a> {
    pub text: &'a SplitText<'a>,
    pub at: usize,
    /// The fields in scope, where they are whole numbers.
    pub numbers: Vec<Option<i64>>,
}

impl<'a> LineCursor<'a> {
    pub fn new(text: &'a SplitText<'a>) -> Self {
        Self { text, at: 0, numbers: Vec::new() }
    }

    pub fn line(&self) -> Option<&'a TextLine<'a>> {
        self.text.line(self.at)
    }

    pub fn is_at_end(&self) -> bool {
        self.at >= self.text.filled_lines
    }

    /// Whether enough lines are left for a body to repeat `times`.
    pub fn has_room_for(&self, times: &Times) -> bool {
        let left = self.text.line_count().saturating_sub(self.at);
        !matches!(times, Times::Given(_)) || self.repeats(times).is_some_and(|count| count <= left)
    }

    /// How many lines from here hold just `length` tokens, if they look like one wrapped list.
    pub fn wrapped_lines(&self, length: usize) -> Option<usize> {
        let first_width = self.line()?.width();
        let mut at = self.at;
        let mut left = length;
        loop {
            let line = self.text.line(at).filter(|line| !line.is_spaced)?;
            let width = line.width();
            if width == left {
                return Some(at + 1 - self.at);
            }
            if width > left || width == 0 || width != first_width && width < MIN_RAGGED_WIDTH {
                return None;
            }
            let full_lines = line.run.min((left - 1) / width);
            at += full_lines;
            left -= full_lines * width;
        }
    }

    /// How often a body repeats, if that is known before walking through it.
    pub fn repeats(&self, times: &Times) -> Option<usize> {
        match times {
            Times::Given(formula) => formula.length(|field| self.numbers[field]),
            Times::Fixed(count) => Some(*count),
            _ => None,
        }
    }
}

/// A line that a step has matched.
pub struct Match<'a> {
    pub line: &'a TextLine<'a>,
    pub tokens: &'a [&'a [u8]],
    /// Whether a number in scope is its length in letters.
    pub is_measured: bool,
}

/// The lines that each step has matched, by where the step lies.
pub type Matches<'a> = BTreeMap<*const LayoutStep, Vec<Match<'a>>>;

#[derive(Default)]
pub struct Walker<'a> {
    /// The steps taken so far.
    pub work: usize,
    pub unexplained: f64,
    /// They are collected only if this is present.
    pub matches: Option<Matches<'a>>,
}

pub fn fits(steps: &[LayoutStep], text: &SplitText) -> bool {
    let mut cursor = LineCursor::new(text);
    Walker::default().steps(steps, &mut cursor).is_some() && cursor.is_at_end()
}

impl<'a> Walker<'a> {
    pub fn steps(&mut self, steps: &[LayoutStep], cursor: &mut LineCursor<'a>) -> Option<()> {
        steps.iter().try_for_each(|step| self.step(step, cursor))
    }

    pub fn step(&mut self, step: &LayoutStep, cursor: &mut LineCursor<'a>) -> Option<()> {
        self.work += 1;
        if let LayoutStep::Repeat { times, body } = step {
            return self.repeat(times, body, cursor);
        }
        let line = cursor.line()?;
        let tokens = cursor.text.tokens(line);
        if let Some(matches) = &mut self.matches {
            let is_measured = cursor.numbers.contains(&Some(letter::count(line.bytes) as i64));
            matches.entry(step).or_default().push(Match { line, tokens, is_measured });
        }
        if let LayoutStep::Wrapped { length, .. } = step {
            let lines = cursor.wrapped_lines(length.length(|field| cursor.numbers[field])?)?;
            self.work += lines;
            cursor.at += lines;
            return Some(());
        }
        cursor.at += 1;
        let (LayoutStep::Fields(head) | LayoutStep::List { head, .. }) = *step else {
            self.unexplained += 1.0;
            return (cursor.at < cursor.text.line_count()).then_some(());
        };
        cursor.numbers.extend(tokens.get(..head)?.iter().map(|token| integer(token)));
        let mut listed = 0;
        if let LayoutStep::List { length, group, .. } = *step {
            listed = length.length(|field| cursor.numbers[field])?.checked_mul(group)?;
        }
        (tokens.len() - head == listed && !line.is_spaced).then_some(())
    }

    fn repeat(
        &mut self,
        times: &Times,
        body: &[LayoutStep],
        cursor: &mut LineCursor<'a>,
    ) -> Option<()> {
        if matches!(times, Times::Until(_) | Times::ToEnd { .. }) {
            let mut count = 0;
            while cursor.text.goes_on(times, cursor.at)? {
                self.once(body, cursor)?;
                count += 1;
            }
            let has_marker = matches!(times, Times::Until(_));
            cursor.at += usize::from(has_marker);
            self.unexplained += f64::from(count + 1).log2() + if has_marker { 1.0 } else { 2.0 };
            return Some(());
        }
        let left = cursor.text.line_count().saturating_sub(cursor.at);
        let count = cursor.repeats(times).filter(|&count| count <= left)?;
        // The commonest bodies are matched without a look at each line.
        match body {
            _ if self.matches.is_some() || count == 0 => {}
            [LayoutStep::Fields(width)] => {
                let line = cursor.line()?;
                cursor.at += count;
                return (line.width() == *width && line.run >= count).then_some(());
            }
            [LayoutStep::Prose] if matches!(times, Times::Given(_)) => {
                cursor.at += count;
                // Far less than a line that nothing counts, or it would pay to split off the first.
                self.unexplained += 0.08 * count as f64;
                return (cursor.at < cursor.text.line_count()).then_some(());
            }
            _ => {}
        }
        (0..count).try_for_each(|_| self.once(body, cursor))
    }

    fn once(&mut self, body: &[LayoutStep], cursor: &mut LineCursor<'a>) -> Option<()> {
        let in_scope = cursor.numbers.len();
        let start = cursor.at;
        self.steps(body, cursor)?;
        cursor.numbers.truncate(in_scope);
        (cursor.at > start).then_some(())
    }
}
