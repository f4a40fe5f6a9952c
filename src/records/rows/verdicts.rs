//! The rows that a run appends as it goes: verdicts, programs' costs and saved failures.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::model::Verdict;
use crate::model::scoring::TestScore;
use crate::records::files::{CsvRow, UserText, borrowed_text};

#[derive(Serialize, Deserialize)]
pub struct CorrectnessRow<'a> {
    pub problem: UserText<'a>,
    pub dataset: UserText<'a>,
    pub case: UserText<'a>,
    pub solver: UserText<'a>,
    pub expected: UserText<'a>,
    pub actual: UserText<'a>,
    pub verdict: Verdict,
    /// The name of an `AnswerSource`.
    pub expected_from: UserText<'a>,
    /// The number of the case, or of the file's first case, from 0. Shards are merged by it.
    pub index: u64,
    pub note: UserText<'a>,
}

impl CsvRow for CorrectnessRow<'_> {
    const FILE: &'static str = "correctness.csv";
    const HEADER: &'static str =
        "problem,dataset,case,solver,expected,actual,verdict,expected_from,index,note";
}

#[derive(Serialize, Deserialize)]
pub struct ProgramRow<'a> {
    pub problem: UserText<'a>,
    pub dataset: UserText<'a>,
    pub case: UserText<'a>,
    pub solver: UserText<'a>,
    pub verdict: Verdict,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: u64,
    pub host: UserText<'a>,
    pub index: u64,
    /// What a right output earned in a scored problem, and what it could have.
    #[serde(default)]
    pub score: Option<f64>,
    #[serde(default)]
    pub max_score: Option<f64>,
}

impl ProgramRow<'_> {
    pub fn test_score(&self) -> Option<TestScore> {
        Some(TestScore { score: self.score?, max_score: self.max_score })
    }
}

impl CsvRow for ProgramRow<'_> {
    const FILE: &'static str = "programs.csv";
    const HEADER: &'static str = "problem,dataset,case,solver,verdict,cpu_seconds,wall_seconds,peak_bytes,host,index,score,max_score";
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FailureRow {
    pub problem: UserText<'static>,
    pub dataset: UserText<'static>,
    pub case: UserText<'static>,
    pub solver: UserText<'static>,
    pub verdict: Verdict,
    pub note: UserText<'static>,
    pub stderr: UserText<'static>,
    /// The saved input, from the result folder, or nothing. Its `.ans` file lies beside it.
    pub input: String,
    pub index: u64,
    pub picture: UserText<'static>,
    /// The start of what the solver answered.
    #[serde(default)]
    pub actual: UserText<'static>,
    /// The saved answer, if it is small. It is filled in when the row is committed.
    #[serde(default)]
    pub expected: UserText<'static>,
    /// The saved input, if it is small. It is filled in likewise.
    #[serde(default)]
    pub input_text: UserText<'static>,
    /// The last lines that a program exchanged with the interactor.
    #[serde(default)]
    pub dialogue: UserText<'static>,
}

impl FailureRow {
    pub fn place(&self) -> String {
        place_of_case(&self.dataset, &self.case)
    }
}

impl CsvRow for FailureRow {
    const FILE: &'static str = "failures.csv";
    const HEADER: &'static str = "problem,dataset,case,solver,verdict,note,stderr,input,index,\
        picture,actual,expected,input_text,dialogue";
}

/// How often a solver got a verdict on a dataset. The audit holds `correctness.csv` against it.
#[derive(Serialize, Deserialize)]
pub struct TallyRow {
    pub problem: UserText<'static>,
    pub dataset: UserText<'static>,
    pub solver: UserText<'static>,
    pub verdict: Verdict,
    pub count: u64,
}

impl CsvRow for TallyRow {
    const FILE: &'static str = "tallies.csv";
    const HEADER: &'static str = "problem,dataset,solver,verdict,count";
}

/// The total has no group.
#[derive(Serialize)]
pub struct ScoreRow<'a> {
    pub problem: UserText<'a>,
    pub solver: UserText<'a>,
    pub group: UserText<'a>,
    pub score: f64,
    pub max_score: Option<f64>,
}

impl CsvRow for ScoreRow<'_> {
    const FILE: &'static str = "scores.csv";
    const HEADER: &'static str = "problem,solver,group,score,max_score";
}

/// A row of `correctness.csv` as it is read back, without the answers.
#[derive(Deserialize)]
pub struct VerdictRow<'a> {
    #[serde(deserialize_with = "borrowed_text")]
    pub problem: &'a str,
    #[serde(deserialize_with = "borrowed_text")]
    pub dataset: &'a str,
    #[serde(deserialize_with = "borrowed_text")]
    pub case: &'a str,
    #[serde(deserialize_with = "borrowed_text")]
    pub solver: &'a str,
    #[serde(default, rename = "expected")]
    _expected: IgnoredAny,
    #[serde(default, rename = "actual")]
    _actual: IgnoredAny,
    pub verdict: Verdict,
    #[serde(deserialize_with = "borrowed_text")]
    pub expected_from: &'a str,
    pub index: u64,
    #[serde(deserialize_with = "borrowed_text")]
    pub note: &'a str,
}

/// Such as `maze-9x9, case 3` or `data, secret/7.in`.
pub fn place_of_case(dataset: &str, case: &str) -> String {
    let is_numbered = case.chars().all(|c| c.is_ascii_digit() || c == '.');
    if is_numbered {
        let noun = if case.contains("..") { "cases" } else { "case" };
        format!("{dataset}, {noun} {case}")
    } else if dataset == "tests" || dataset == case {
        // The name of a problem's own stored test, or of a lone file, says enough.
        case.into()
    } else {
        format!("{dataset}, {case}")
    }
}
