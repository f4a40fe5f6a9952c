//! Which functions and lines take more instructions than in the baseline.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::base::order::Order;
use crate::base::stats::median;
use crate::model::Metric;
use crate::records::{GateResult, ProfileRow, Records};

/// What has grown by less than this share of the whole growth explains nothing.
const LEAST_SHARE: f64 = 0.02;

/// One function or line, in the baseline and in its rival.
#[derive(Default)]
pub struct CodeChange<'a> {
    pub function: &'a str,
    pub code: &'a str,
    /// The rival's files and lines. Equal lines of one function cannot be told apart.
    pub places: BTreeSet<(&'a str, u32)>,
    pub old: u64,
    pub new: u64,
}

/// Each with the most growth first, but the lines of the system's headers after all others.
pub struct CodeGrowth<'a> {
    pub functions: Vec<CodeChange<'a>>,
    pub lines: Vec<CodeChange<'a>>,
}

impl<'a> CodeGrowth<'a> {
    pub fn of(records: &'a Records, result: &GateResult) -> Self {
        let [old, new] = [result.baseline, result.timing]
            .map(|timing| median(&timing.rounds_by(Metric::Instructions)));
        let least = (LEAST_SHARE * (new - old)) as u64;
        let mut functions = BTreeMap::<_, CodeChange>::new();
        let mut lines = BTreeMap::<_, CodeChange>::new();
        for row in records.profile.iter().filter(|row| *row.dataset == result.timing.dataset) {
            let is_new = *row.solver == result.timing.solver;
            if !is_new && *row.solver != result.baseline.solver {
                continue;
            }
            if !row.function.is_empty() {
                functions.entry(&row.function).or_default().add(row, is_new);
            }
            let Some(number) = row.line else { continue };
            // Edits move lines, so a line goes by its text wherever that is known.
            let place = row.code.is_empty().then_some((&row.file, number));
            let line = lines.entry((&row.function, &row.code, place)).or_default();
            line.add(row, is_new);
            line.code = &row.code;
            line.places.extend(is_new.then_some((&*row.file, number)));
        }
        let mut lines: Vec<_> = lines.into_values().collect();
        pair_edited(&mut lines);
        let mut lines = grown(lines, least);
        lines.order_by_key(|line| {
            line.places.iter().all(|(file, _)| file.starts_with("/usr/include/"))
        });
        Self { functions: grown(functions.into_values().collect(), least), lines }
    }
}

impl<'a> CodeChange<'a> {
    fn add(&mut self, row: &'a ProfileRow, is_new: bool) {
        self.function = &row.function;
        let count = if is_new { &mut self.new } else { &mut self.old };
        *count = count.saturating_add(row.instructions);
    }
}

/// Gives a line that only the rival has the count of the line that it seems to be an edit of.
fn pair_edited(lines: &mut [CodeChange]) {
    for function in lines.chunk_by_mut(|one, other| one.function == other.function) {
        let (mut gone, mut rest): (Vec<_>, Vec<_>) =
            function.iter_mut().partition(|line| line.new == 0);
        rest.order_by_key(|line| Reverse(line.new));
        for line in rest.into_iter().filter(|line| line.old == 0) {
            let unused = gone.iter_mut().filter(|old| old.old > 0);
            if let Some(old) = unused.max_by_key(|old| shared_ends(old.code, line.code))
                && 2 * shared_ends(old.code, line.code) > line.code.len()
            {
                line.old = std::mem::take(&mut old.old);
            }
        }
    }
}

/// How many bytes two texts have in common at their starts and their ends.
fn shared_ends(one: &str, other: &str) -> usize {
    let is_same = |(one, other): &(u8, u8)| one == other;
    let start = one.bytes().zip(other.bytes()).take_while(is_same).count();
    start + one.bytes().rev().zip(other.bytes().rev()).take_while(is_same).count()
}

fn grown(mut changes: Vec<CodeChange>, least: u64) -> Vec<CodeChange> {
    changes.retain(|change| change.new.saturating_sub(change.old) > least);
    changes.order_by_key(|change| Reverse(change.new - change.old));
    changes
}
