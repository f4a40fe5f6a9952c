//! What every command that has a problem starts with: threads, an executor, the problem's tools, and
//! the programs with their limits.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::{Plan, choice};
use crate::base::cores;
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::model::expectation::Expectation;
use crate::model::{Jury, Problem, ProblemSource, Resources};
use crate::problems::own::Task;
use crate::program::{self, LimitRules, Obstacle, Program, Source};
use crate::runner::LimitedProgram;

const MAX_THREADS: usize = 1024;

pub struct Setup<'a> {
    pub plan: &'a Plan,
    /// In ascending order, and at least one. There are as many workers as the last.
    pub thread_counts: Vec<usize>,
    pub resources: Resources,
    pub source: Box<dyn ProblemSource>,
}

impl<'a> Setup<'a> {
    pub fn new(plan: &'a Plan, task: Task, notices: &Notices) -> Result<Self> {
        let thread_counts = thread_counts(plan)?;
        let resources = Resources::new(thread_counts[thread_counts.len() - 1], notices)?;
        Ok(Self { plan, thread_counts, resources, source: choice::choose(plan, task, notices)? })
    }

    pub fn sources(&self) -> Result<Vec<Source>> {
        self.source.sources(&self.plan.programs, &self.resources.notices)
    }

    /// What its package expects of a program. `None` if the user has named the programs.
    pub fn expectation_of(&self, name: &str) -> Option<&Expectation> {
        self.source.jury().filter(|_| !self.plan.names_programs())?.expectation_of(name)
    }

    /// The jury of a package whose time limit has to be inferred, since nobody states one.
    pub fn jury_without_limit(&self) -> Option<&Jury> {
        let jury = self.source.jury()?;
        (self.plan.limits.seconds.is_none() && jury.time.stated.is_none()).then_some(jury)
    }

    pub fn limit_rules(&self, problem: &dyn Problem, inferred_seconds: Option<f64>) -> LimitRules {
        let rules = problem.limits();
        LimitRules {
            judge: rules.judge.with(inferred_seconds, None),
            exact: self.plan.limits,
            ..rules
        }
    }

    /// A lone program that cannot run is an error. Among several, it keeps its obstacle.
    pub fn build(&self, sources: &[Source], rules: LimitRules) -> Result<Vec<LimitedProgram>> {
        let programs = program::build_all(sources, &self.resources.notices)?;
        if let [lone] = &programs[..] {
            lone.ensure_runnable()?;
        }
        self.resources.notices.note_all(missing_languages(&programs));
        let limited = |program: Program| LimitedProgram { limits: program.limits(rules), program };
        Ok(programs.into_iter().map(limited).collect())
    }
}

fn thread_counts(plan: &Plan) -> Result<Vec<usize>> {
    if plan.threads.is_empty() {
        return Ok(vec![cores::available()]);
    }
    let mut counts = plan.threads.clone();
    let is_legal = |count| (1..=MAX_THREADS).contains(count);
    ensure!(counts.iter().all(is_legal), "threads must be from 1 to {MAX_THREADS}");
    counts.sort_unstable();
    counts.dedup();
    Ok(counts)
}

/// One notice for all the programs that will be skipped.
fn missing_languages(programs: &[Program]) -> Option<String> {
    let mut by_advice = BTreeMap::<String, Vec<&str>>::new();
    for program in programs {
        if let Some(obstacle @ Obstacle::MissingLanguage(_)) = &program.obstacle {
            by_advice.entry(obstacle.to_string()).or_default().push(&program.name);
        }
    }
    let mut parts = Vec::new();
    for (advice, names) in by_advice {
        parts.push(format!("{} {advice}", printable(&names.join(", "))));
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}
