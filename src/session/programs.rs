//! Builds the programs of a run or a hunt, and gives each its limits.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::model::Problem;
use crate::program::{self, LimitRules, Obstacle, Program, Source};
use crate::runner::LimitedProgram;

/// The limits that the user has set. Nothing is added to them for any language.
#[derive(Clone, Copy, Default)]
pub struct ExactLimits {
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
}

/// A lone program that cannot run is an error. Among several, it keeps its obstacle.
pub fn prepare_programs(
    sources: &[Source],
    problem: &dyn Problem,
    exact: ExactLimits,
    notices: &Notices,
) -> Result<Vec<LimitedProgram>> {
    let programs = program::build_all(sources, notices)?;
    if let [lone] = &programs[..] {
        lone.ensure_runnable()?;
    }
    notices.note_all(missing_languages(&programs));
    let rules = exact.laid_over(problem);
    let limited = |program: Program| LimitedProgram { limits: program.limits(rules), program };
    Ok(programs.into_iter().map(limited).collect())
}

impl ExactLimits {
    pub fn laid_over(self, problem: &dyn Problem) -> LimitRules {
        LimitRules {
            exact_seconds: self.seconds,
            exact_megabytes: self.megabytes,
            ..problem.limits()
        }
    }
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
