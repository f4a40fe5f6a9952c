//! Runs a package's own grader once the tests are judged, and records what it says.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

use super::setup::Setup;
use crate::base::display::escape::shorten;
use crate::model::Verdict::{Ac, Mle, Ole, Rte, Tle, Wa};
use crate::model::scoring::{Grade, Grades, PendingGroup, Scorecard};
use crate::model::{Shard, ToolFailure};
use crate::program::{self, Ending, Executor, Job, Limits, Obstacle, Program};
use crate::records::Logs;

const LIMITS: Limits = Limits { seconds: 20.0, megabytes: 4096 };

/// One whose language is missing keeps its obstacle, and the tests are judged without it.
pub fn build(setup: &Setup) -> Result<Option<Program>> {
    let Some(source) = setup.source.jury().and_then(|jury| jury.grader.clone()) else {
        return Ok(None);
    };
    let grader = program::build_all(&[source], &setup.resources.notices)?.remove(0);
    if !matches!(grader.obstacle, Some(Obstacle::MissingLanguage(_))) {
        grader.ensure_runnable().context("cannot use the grader")?;
    }
    Ok(Some(grader))
}

/// The share of the tests to run. A grader needs all the results, and `merge` runs no program.
pub fn shard(setup: &Setup, grader: Option<&Program>) -> Option<Shard> {
    let shard = setup.plan.shard;
    if grader.is_none() || shard == Shard::WHOLE {
        return Some(shard);
    }
    let notice = "the package's own grader needs all the results, so shard 1 runs every test";
    setup.resources.notices.note(notice);
    (shard.number == 1).then_some(Shard::WHOLE)
}

pub fn run(setup: &Setup, grader: Option<&Program>, logs: &mut Logs) -> Result<()> {
    let Some(grader) = grader.filter(|grader| grader.obstacle.is_none()) else {
        return Ok(());
    };
    let records = logs.records()?;
    let Some(scoring) = records.scored_dataset().and_then(|row| row.scoring.as_ref()) else {
        return Ok(());
    };
    let mut all = BTreeMap::new();
    for (solver, tests) in records.test_grades()? {
        let solver = &*records.solvers[solver].solver;
        let mut custom = Grades::new();
        // One group's grade may be what the next is waiting for.
        while let Some(group) = Scorecard::new(scoring, &tests, &custom).pending.first() {
            let grade = ask(&*setup.resources.executor, grader, group, solver)?;
            custom.insert(group.name.clone(), grade);
        }
        all.insert(solver.to_owned(), custom);
    }
    if !all.is_empty() {
        logs.set_custom_grades(all);
    }
    Ok(())
}

fn ask(
    executor: &dyn Executor,
    grader: &Program,
    group: &PendingGroup,
    solver: &str,
) -> Result<Grade> {
    // The format knows four verdicts.
    let line = |grade: &Grade| match grade.verdict {
        Mle => format!("{Rte} {}\n", grade.score),
        Ole => format!("{Wa} {}\n", grade.score),
        verdict => format!("{verdict} {}\n", grade.score),
    };
    let input = group.grades.iter().map(line).collect::<String>().into_bytes();
    let job = Job { arguments: &group.arguments, ..Job::new(grader, &input, LIMITS) };
    let execution = executor.run(&job)?;
    let output = String::from_utf8_lossy(&execution.output);
    let fault = match (execution.ending, parse(&output)) {
        (Ending::Exited(0), Some(grade)) => return Ok(grade),
        (Ending::Exited(0), None) => {
            format!("`{}` is no verdict and score", shorten(output.trim(), 80))
        }
        _ => execution.describe_ending(),
    };
    bail!(ToolFailure {
        message: format!(
            "the grader `{}` failed on data/{} for {solver}: {fault}",
            grader.name, group.name
        ),
        ending: execution.ending,
        input,
        errors: execution.errors,
    })
}

fn parse(output: &str) -> Option<Grade> {
    let [code, score] = output.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let verdict =
        [Ac, Wa, Tle, Mle, Ole, Rte].into_iter().find(|verdict| verdict.code() == code)?;
    Some(Grade::new(verdict, score.parse().ok().filter(|score: &f64| score.is_finite())?))
}
