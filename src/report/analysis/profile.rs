//! Which functions and lines take more instructions than in the baseline.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::model::Timing;
use crate::records::{ProfileRow, Records};

/// One function or line, in the baseline and in its rival.
#[derive(Default)]
pub struct CodeChange<'a> {
    /// The first of the rival's rows for it.
    pub row: Option<&'a ProfileRow>,
    pub old: u64,
    pub new: u64,
}

/// What makes a line the same in two versions, although its file and its number may change.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum CodeKey<'a> {
    Function(&'a str),
    Code { function: &'a str, code: &'a str },
    Place { function: &'a str, file: &'a str, line: u32 },
}

pub fn by_function(row: &ProfileRow) -> Option<CodeKey<'_>> {
    (!row.function.is_empty()).then_some(CodeKey::Function(&row.function))
}

pub fn by_line(row: &ProfileRow) -> Option<CodeKey<'_>> {
    let ProfileRow { function, file, code, .. } = row;
    let line = row.line?;
    Some(if code.is_empty() {
        CodeKey::Place { function, file, line }
    } else {
        CodeKey::Code { function, code }
    })
}

/// What has grown on one dataset, the most first.
pub fn grown<'a>(
    records: &'a Records,
    baseline: &str,
    rival: &Timing,
    key: fn(&ProfileRow) -> Option<CodeKey<'_>>,
) -> Vec<CodeChange<'a>> {
    let mut changes = BTreeMap::<CodeKey, CodeChange>::new();
    for row in records.profile.iter().filter(|row| *row.dataset == rival.dataset) {
        let Some(key) = key(row) else { continue };
        let change = changes.entry(key).or_default();
        if *row.solver == *baseline {
            change.old += row.instructions;
        } else if *row.solver == rival.solver {
            change.new += row.instructions;
            change.row.get_or_insert(row);
        }
    }
    let mut grown: Vec<_> =
        changes.into_values().filter(|change| change.new > change.old).collect();
    grown.sort_by_key(|change| Reverse(change.new - change.old));
    grown
}
