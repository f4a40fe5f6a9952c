//! How chunks are to be run, and what running one finds out.

use std::sync::LazyLock;

use crate::model::{Gate, Judgement, Metric, Test, Timing, Verdict};
use crate::program::{Counter, Profile};

pub struct Settings {
    /// Variants are timed with each number of threads. The largest also makes and checks the tests.
    pub threads: Vec<usize>,
    pub rounds: usize,
    /// The scratch that a variant may take for one case.
    pub memory_budget: u64,
    pub host: String,
    /// What the user has asked to rank by.
    pub metric: Option<Metric>,
    /// There is one if that is instructions.
    pub counter: Option<Counter>,
    pub gate: Option<Gate>,
    /// How many datasets share the gate's budget.
    pub datasets: usize,
}

/// All that running one chunk found out.
pub struct ChunkResults {
    pub tests: Vec<Test>,
    /// Each has a judgement for every case.
    pub variants: Vec<SolverChunk<CaseJudgement>>,
    /// Each has a judgement for every test that it was run on.
    pub programs: Vec<SolverChunk>,
    /// Only of solvers that got the whole chunk right.
    pub timings: Vec<Timing>,
}

/// How one solver did on one chunk.
pub struct SolverChunk<J = Judgement> {
    pub name: String,
    pub judgements: Vec<J>,
    /// For a program, the place in the chunk of each judgement's test.
    pub places: Vec<usize>,
    /// Where its instructions went in the last round, if they were counted.
    pub profile: Profile,
    /// One for each number of threads, if every judgement is `AC`. The runner adds what they are of.
    pub(super) timings: Vec<Timing>,
}

/// How a variant did on one case. There may be millions, so a right answer takes no room.
pub enum CaseJudgement {
    Right,
    Other(Box<Judgement>),
}

impl CaseJudgement {
    /// A right one has no `actual`, since that is the case's answer.
    pub fn in_full(&self) -> &Judgement {
        static RIGHT: LazyLock<Judgement> = LazyLock::new(|| Judgement::new(Verdict::Ac, ""));
        match self {
            Self::Right => &RIGHT,
            Self::Other(judgement) => judgement,
        }
    }
}

impl<J> SolverChunk<J> {
    pub(super) fn new(name: &str, judgements: Vec<J>) -> Self {
        Self {
            name: name.into(),
            judgements,
            places: Vec::new(),
            profile: Profile::new(),
            timings: Vec::new(),
        }
    }
}

impl SolverChunk<CaseJudgement> {
    pub(super) fn is_all_right(&self) -> bool {
        self.judgements.iter().all(|judgement| matches!(judgement, CaseJudgement::Right))
    }
}

impl SolverChunk {
    /// A program's judgement on the test at this place in the chunk, if it was run on it.
    pub fn on_test(&self, place: usize) -> Option<&Judgement> {
        Some(&self.judgements[self.places.binary_search(&place).ok()?])
    }

    pub(super) fn is_all_right(&self) -> bool {
        self.judgements.iter().all(Judgement::is_right)
    }
}
