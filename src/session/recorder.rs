//! Saves each chunk's rows and failing inputs in the result folder.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use rayon::prelude::*;

use super::profile;
use crate::base::display::escape::printable_field;
use crate::base::tokens;
use crate::model::{Answer, Dataset, Judgement, PictureRoom, Test, Verdict};
use crate::records::{
    ChunkRows, CorrectnessRow, FailureRow, Logs, ProgramRow, encode, picture_to_text,
};
use crate::runner::ChunkResults;

/// A solver that is wrong a million times must not fill the disk.
const MAX_SAVED_FAILURES: usize = 50;
const MAX_SAVED_BYTES: usize = 256 << 20;

const PICTURE_ROOM: PictureRoom = PictureRoom { rows: 48, columns: 48 };
/// Rows are encoded side by side, in pieces of this many tests.
const TESTS_IN_PIECE: usize = 512;

pub struct Recorder<'a> {
    logs: &'a mut Logs,
    host: &'a str,
    /// By problem, dataset and solver.
    saved: HashMap<[String; 3], Saved>,
    /// The programs whose compile errors are saved.
    not_compiled: HashSet<String>,
}

#[derive(Default)]
struct Saved {
    failures: usize,
    bytes: usize,
}

impl<'a> Recorder<'a> {
    pub fn new(logs: &'a mut Logs, host: &'a str) -> Result<Self> {
        let mut saved = HashMap::<_, Saved>::new();
        let mut not_compiled = HashSet::new();
        for row in logs.failures()? {
            if row.verdict == Verdict::Ce {
                not_compiled.insert(row.solver.to_string());
            }
            let key = [row.problem, row.dataset, row.solver].map(|name| name.to_string());
            saved.entry(key).or_default().failures += 1;
        }
        Ok(Self { logs, host, saved, not_compiled })
    }

    /// Makes a chunk permanent, and gives its tests back. `place` is the dataset's in the run.
    pub fn record(
        &mut self,
        place: usize,
        dataset: &Dataset,
        mut results: ChunkResults,
    ) -> Result<Vec<Test>> {
        let timings = std::mem::take(&mut results.timings);
        let judged = judged_tests(dataset, &results);
        let encode_piece =
            |tests: &[JudgedTest]| encode(tests.iter().flat_map(JudgedTest::correctness_rows));
        let mut encoded: Vec<_> =
            judged.par_chunks(TESTS_IN_PIECE).map(encode_piece).collect::<Result<_>>()?;
        encoded.push(encode(judged.iter().flat_map(|test| test.program_rows(self.host)))?);
        encoded.push(encode(profile::rows(dataset, &results))?);
        let mut failures = Vec::new();
        for test in &judged {
            for entry in test.entries().filter(|entry| entry.judgement.verdict.is_failure()) {
                failures.extend(self.save_failure(place, test, &entry)?);
            }
        }
        let tests = judged.len() as u64;
        self.logs.commit(ChunkRows { tests, encoded, failures, timings })?;
        Ok(results.tests)
    }

    /// Returns `None` if the solver has enough saved failures on this dataset.
    fn save_failure(
        &mut self,
        place: usize,
        judged: &JudgedTest,
        entry: &SolverJudgement,
    ) -> Result<Option<FailureRow>> {
        let dataset = judged.dataset;
        let problem = &*dataset.problem;
        let judgement = entry.judgement;
        let field = |text: &str| printable_field(text).into_owned().into();
        let row = |test: &Test| FailureRow {
            problem: problem.name().to_owned().into(),
            dataset: dataset.name.clone().into(),
            case: test.name.clone().into(),
            solver: entry.solver.to_owned().into(),
            verdict: judgement.verdict,
            note: field(&judgement.note),
            stderr: field(&judgement.errors),
            index: test.index,
            input: String::new(),
            picture: "".into(),
            actual: "".into(),
            expected: "".into(),
            input_text: "".into(),
            dialogue: judgement.dialogue.clone().into(),
        };
        if judgement.verdict == Verdict::Ce {
            // No input is to blame, and the compiler's message is the same for all.
            let is_new = self.not_compiled.insert(entry.solver.into());
            return Ok(is_new.then(|| row(judged.test)));
        }

        let key = [problem.name(), &dataset.name, entry.solver].map(String::from);
        let saved = self.saved.entry(key).or_default();
        if saved.failures >= MAX_SAVED_FAILURES || saved.bytes >= MAX_SAVED_BYTES {
            return Ok(None);
        }
        let single_case = entry.case.and_then(|case| isolate(judged, case));
        let test = single_case.as_ref().unwrap_or(judged.test);
        let mut picture = None;
        if saved.failures == 0 {
            picture = problem.picture(test, judgement.actual.as_bytes(), PICTURE_ROOM);
        }
        saved.failures += 1;
        saved.bytes += test.input.len() + test.answer_text().unwrap_or_default().len();

        let stem = file_stem(place, dataset, test);
        let actual = if entry.case.is_some() { &judgement.actual } else { &judgement.output_start };
        Ok(Some(FailureRow {
            input: self.logs.save_failure(&stem, &test.input, test.answer_text())?,
            picture: picture.as_ref().map(picture_to_text).unwrap_or_default().into(),
            actual: field(actual),
            ..row(test)
        }))
    }
}

/// A test of one case alone, since a variant fails on a case and not on a file.
fn isolate(judged: &JudgedTest, place: usize) -> Option<Test> {
    let case = &judged.test.cases[place];
    let input = judged.dataset.problem.in_process()?.isolate(&judged.test.input, place);
    let text = format!("{}\n", case.answer).into_bytes();
    Some(Test {
        index: judged.test.index + place as u64,
        answer: Some(Answer { text, source: case.answer_source.clone() }),
        ..Test::new(&case.name, input)
    })
}

/// The same in every shard, so that their files can share a folder after a merge.
fn file_stem(place: usize, dataset: &Dataset, test: &Test) -> String {
    let plain = |name: &str| -> String {
        name.chars().take(40).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect()
    };
    let problem = plain(dataset.problem.name());
    let stem = format!("{:02}-{problem}-{}-{}", place + 1, plain(&dataset.name), test.index + 1);
    match test.case_count() {
        1 => stem,
        count => format!("{stem}-to-{}", test.index + count),
    }
}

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
                judgement: variant.judgements[self.first_case + case].in_full(),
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
            (Some(case), _) => (case.answer.to_string(), case.answer_source.name()),
            (None, Some(answer)) => {
                (printable_field(&tokens::excerpt(&answer.text)).into_owned(), answer.source.name())
            }
            (None, None) => Default::default(),
        };
        let is_right_number = case.is_some() && entry.judgement.is_right();
        let actual = if is_right_number {
            expected.clone().into()
        } else {
            printable_field(&entry.judgement.actual)
        };
        CorrectnessRow {
            problem: self.dataset.problem.name().into(),
            dataset: (&self.dataset.name).into(),
            case: case.map_or(&test.name, |case| &case.name).into(),
            solver: entry.solver.into(),
            expected: expected.into(),
            actual: actual.into(),
            verdict: entry.judgement.verdict,
            expected_from: source.into(),
            index: test.index + entry.case.unwrap_or(0) as u64,
            note: printable_field(&entry.judgement.note).into(),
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
                score: judgement.score.map(|score| score.score),
                max_score: judgement.score.and_then(|score| score.max_score),
            },
        )
    }
}
