//! Turns what the runner found in a chunk into the rows of the result folder.

use crate::base::tokens;
use crate::model::{Dataset, Judgement, Test, Verdict};
use crate::records::{CorrectnessRow, ProgramRow};
use crate::runner::ChunkResults;

/// One test of a chunk, with every solver's judgements on it.
pub struct JudgedTest<'a> {
    pub dataset: &'a Dataset,
    pub test: &'a Test,
    results: &'a ChunkResults,
    /// The place of the test among the chunk's tests.
    place: usize,
    /// The place of its first case among the chunk's cases.
    first_case: usize,
}

/// One solver's judgement on a test, or on one case of it.
pub struct SolverJudgement<'a> {
    pub solver: &'a str,
    pub judgement: &'a Judgement,
    /// For a variant, the place of the case in the test.
    pub case: Option<usize>,
}

pub fn judged_tests<'a>(dataset: &'a Dataset, results: &'a ChunkResults) -> Vec<JudgedTest<'a>> {
    let mut judged = Vec::new();
    let mut first_case = 0;
    for (place, test) in results.tests.iter().enumerate() {
        judged.push(JudgedTest { dataset, test, results, place, first_case });
        first_case += test.cases.len();
    }
    judged
}

impl<'a> JudgedTest<'a> {
    /// The variants case by case, and then the programs.
    pub fn entries(&self) -> impl Iterator<Item = SolverJudgement<'a>> {
        let of_case = move |case: usize| {
            self.results.variants.iter().map(move |variant| SolverJudgement {
                solver: &variant.name,
                judgement: &variant.judgements[self.first_case + case],
                case: Some(case),
            })
        };
        (0..self.test.cases.len()).flat_map(of_case).chain(self.program_entries())
    }

    fn program_entries(&self) -> impl Iterator<Item = SolverJudgement<'a>> {
        self.results.programs.iter().filter_map(|program| {
            let judgement = program.on_test(self.place)?;
            Some(SolverJudgement { solver: &program.name, judgement, case: None })
        })
    }

    pub fn correctness_rows(&self) -> impl Iterator<Item = CorrectnessRow<'a>> {
        self.entries().map(|entry| self.correctness_row(&entry))
    }

    fn correctness_row(&self, entry: &SolverJudgement<'a>) -> CorrectnessRow<'a> {
        let test = self.test;
        let case = entry.case.map(|place| &test.cases[place]);
        let (expected, source) = match (case, &test.answer) {
            (Some(case), _) => (case.answer.to_string(), case.answer_source.to_string()),
            (None, Some(answer)) => (tokens::excerpt(&answer.text), answer.source.to_string()),
            (None, None) => Default::default(),
        };
        CorrectnessRow {
            problem: self.dataset.problem.name().into(),
            dataset: (&self.dataset.name).into(),
            case: case.map_or(&test.name, |case| &case.name).into(),
            solver: entry.solver.into(),
            expected: expected.into(),
            actual: (&entry.judgement.actual).into(),
            verdict: entry.judgement.verdict,
            expected_from: source.into(),
            index: test.index + entry.case.unwrap_or(0) as u64,
            note: (&entry.judgement.note).into(),
        }
    }

    /// What each program that ran has used.
    pub fn program_rows(&self, host: &'a str) -> impl Iterator<Item = ProgramRow<'a>> {
        let has_run = |entry: &SolverJudgement| {
            !matches!(entry.judgement.verdict, Verdict::Ce | Verdict::Skip)
        };
        let to_microseconds = |seconds: f64| (seconds * 1e6).round() / 1e6;
        self.program_entries().filter(has_run).map(
            move |SolverJudgement { solver, judgement, .. }| ProgramRow {
                problem: self.dataset.problem.name().into(),
                dataset: (&self.dataset.name).into(),
                case: (&self.test.name).into(),
                solver: solver.into(),
                verdict: judgement.verdict,
                cpu_seconds: to_microseconds(judgement.cost.cpu_seconds),
                wall_seconds: to_microseconds(judgement.cost.wall_seconds),
                peak_bytes: judgement.cost.peak_bytes,
                host: host.into(),
                index: self.test.index,
            },
        )
    }
}
