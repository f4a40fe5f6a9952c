//! Sums up `correctness.csv` and `programs.csv`, which may be too large to hold.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;

use super::reader::RowReader;
use super::rows::{ProgramRow, VerdictRow, place_of_case};
use crate::model::Verdict;

/// How one solver did on one dataset.
#[derive(Default)]
pub struct Tally {
    pub problem: String,
    pub dataset: String,
    pub solver: String,
    pub verdicts: BTreeMap<Verdict, u64>,
    /// The first case with each verdict other than `AC`.
    pub first_cases: BTreeMap<Verdict, FirstCase>,
    /// Where the expected answers came from.
    pub expected_from: BTreeSet<String>,
}

pub struct FirstCase {
    pub index: u64,
    /// The dataset and the case, for a person.
    pub place: String,
    pub note: String,
}

/// One program's worst figures on one problem.
#[derive(Default)]
pub struct Costs {
    /// How many tests it was run on.
    pub runs: u64,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: u64,
}

/// By problem and program.
pub type CostsByProgram = HashMap<(String, String), Costs>;

impl Tally {
    pub fn sum<'a>(tallies: impl IntoIterator<Item = &'a Self>) -> BTreeMap<Verdict, u64> {
        let mut sums = BTreeMap::new();
        for (&verdict, count) in tallies.into_iter().flat_map(|tally| &tally.verdicts) {
            *sums.entry(verdict).or_default() += count;
        }
        sums
    }

    pub fn results(&self) -> u64 {
        self.verdicts.values().sum()
    }

    pub fn count(&self, verdict: Verdict) -> u64 {
        self.verdicts.get(&verdict).copied().unwrap_or(0)
    }

    pub fn failures(&self) -> u64 {
        let failing = self.verdicts.iter().filter(|(verdict, _)| verdict.is_failure());
        failing.map(|(_, count)| count).sum()
    }

    pub fn first_failure(&self) -> Option<(Verdict, &FirstCase)> {
        let failures = self.first_cases.iter().filter(|(verdict, _)| verdict.is_failure());
        let (verdict, case) = failures.min_by_key(|(_, case)| case.index)?;
        Some((*verdict, case))
    }

    /// The programs whose output stood in for the right answers.
    pub fn answering_programs(&self) -> impl Iterator<Item = &str> {
        self.expected_from.iter().filter_map(|source| source.strip_prefix("program "))
    }

    /// Whether it was held to an answer that is more than a program's word.
    pub fn has_checked_answer(&self) -> bool {
        self.count(Verdict::Skip) < self.results()
            && self.answering_programs().count() < self.expected_from.len()
    }

    pub fn is_all_right(&self) -> bool {
        self.first_cases.is_empty()
    }

    fn add(&mut self, row: &VerdictRow) {
        *self.verdicts.entry(row.verdict).or_default() += 1;
        if !self.expected_from.contains(row.expected_from) {
            self.expected_from.insert(row.expected_from.into());
        }
        let is_first = |first: &FirstCase| row.index < first.index;
        if row.verdict != Verdict::Ac && self.first_cases.get(&row.verdict).is_none_or(is_first) {
            let place = place_of_case(row.dataset, row.case);
            let first = FirstCase { index: row.index, place, note: row.note.into() };
            self.first_cases.insert(row.verdict, first);
        }
    }
}

pub fn count(mut reader: RowReader) -> Result<Vec<Tally>> {
    let mut tallies = Vec::new();
    let mut positions = HashMap::<String, usize>::new();
    // One buffer serves as the key of every row, so that reading a row allocates nothing.
    let mut key = String::new();
    while reader.advance()? {
        let row = reader.verdict_row()?;
        key.clear();
        key.extend([row.problem, "\0", row.dataset, "\0", row.solver]);
        let position = positions.get(&key).copied().unwrap_or(tallies.len());
        if position == tallies.len() {
            positions.insert(key.clone(), position);
            tallies.push(Tally {
                problem: row.problem.into(),
                dataset: row.dataset.into(),
                solver: row.solver.into(),
                ..Tally::default()
            });
        }
        tallies[position].add(&row);
    }
    Ok(tallies)
}

pub fn worst_costs(mut reader: RowReader) -> Result<CostsByProgram> {
    let mut all = CostsByProgram::new();
    while reader.advance()? {
        let row: ProgramRow = reader.row()?;
        let costs = all.entry((row.problem.to_string(), row.solver.to_string())).or_default();
        costs.runs += 1;
        costs.cpu_seconds = costs.cpu_seconds.max(row.cpu_seconds);
        costs.wall_seconds = costs.wall_seconds.max(row.wall_seconds);
        costs.peak_bytes = costs.peak_bytes.max(row.peak_bytes);
    }
    Ok(all)
}
