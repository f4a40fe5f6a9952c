//! Saves each chunk's rows and failing inputs in the result folder.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use rayon::prelude::*;

use super::rows::{self, JudgedTest, SolverJudgement};
use crate::model::{Answer, Dataset, PictureRoom, Test, Verdict};
use crate::records::{ChunkRows, FailureRow, Logs, encode, picture_to_text};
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

    /// Makes a chunk permanent. `place` is the dataset's among those of the run.
    pub fn record(
        &mut self,
        place: usize,
        dataset: &Dataset,
        mut results: ChunkResults,
    ) -> Result<()> {
        let timings = std::mem::take(&mut results.timings);
        let judged = rows::judged_tests(dataset, &results);
        let encode_piece =
            |tests: &[JudgedTest]| encode(tests.iter().flat_map(JudgedTest::correctness_rows));
        let mut encoded: Vec<_> =
            judged.par_chunks(TESTS_IN_PIECE).map(encode_piece).collect::<Result<_>>()?;
        encoded.push(encode(judged.iter().flat_map(|test| test.program_rows(self.host)))?);
        let mut failures = Vec::new();
        for test in &judged {
            for entry in test.entries().filter(|entry| entry.judgement.verdict.is_failure()) {
                failures.extend(self.save_failure(place, test, &entry)?);
            }
        }
        let tests = judged.len() as u64;
        self.logs.commit(ChunkRows { tests, encoded, failures, timings })?;
        // Freeing a million small cases is work too.
        results.tests.into_par_iter().for_each(drop);
        Ok(())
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
        let row = |test: &Test| FailureRow {
            problem: problem.name().to_owned().into(),
            dataset: dataset.name.clone().into(),
            case: test.name.clone().into(),
            solver: entry.solver.to_owned().into(),
            verdict: judgement.verdict,
            note: judgement.note.clone().into(),
            stderr: judgement.errors.clone().into(),
            index: test.index,
            input: String::new(),
            picture: "".into(),
            actual: "".into(),
            expected: "".into(),
            input_text: "".into(),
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
            actual: actual.clone().into(),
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
