//! Legacy scoring: every folder is a group, and a grader sums up its members.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::tree::{GroupFiles, by_folder};
use crate::model::scoring::{
    Aggregation, DefaultGrader, Grader, Group, Member, Scoring, VerdictMode, Worth,
};
use crate::problems::package::PackageTest;
use crate::problems::package::icpc::metadata::Metadata;
use crate::problems::package::icpc::yaml::{self, Number, Range, Value};

/// A group's file. Old packages have these keys in `problem.yaml`, where `objective` still is.
#[derive(Clone, Default, Deserialize)]
struct GradingConfig {
    on_reject: Option<OnReject>,
    grading: Option<GraderChoice>,
    grader_flags: Option<Value>,
    accept_score: Option<Number>,
    reject_score: Option<Number>,
    range: Option<Range>,
    objective: Option<Objective>,
}

#[derive(Default, Deserialize)]
struct ProblemConfig {
    #[serde(alias = "scoring")]
    grading: Option<GradingConfig>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OnReject {
    #[serde(alias = "first_error")]
    Break,
    #[serde(alias = "grade")]
    Continue,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum GraderChoice {
    Default,
    Custom,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Objective {
    Min,
    Max,
}

/// Packages that declare a later version may still be scored this way.
pub fn is_used(files: GroupFiles, tests: &[PackageTest]) -> Result<bool> {
    let groups: BTreeSet<_> = tests.iter().map(PackageTest::group).chain(["", "secret"]).collect();
    for group in groups {
        let own: GradingConfig = files.read(group)?.unwrap_or_default();
        if own.grader_flags.is_some() || own.accept_score.is_some() || own.range.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn read(files: GroupFiles, metadata: &Metadata, tests: &mut [PackageTest]) -> Result<Scoring> {
    let top = yaml::read::<ProblemConfig>(files.root, "problem.yaml")?.grading.unwrap_or_default();
    Ok(Scoring {
        root: group(files, metadata, "", &top, tests)?,
        lower_is_better: top.objective == Some(Objective::Min),
        enforces_ranges: true,
    })
}

fn group(
    files: GroupFiles,
    metadata: &Metadata,
    name: &str,
    parent: &GradingConfig,
    tests: &mut [PackageTest],
) -> Result<Group> {
    let own: GradingConfig = files.read(name)?.unwrap_or_default();
    let config = GradingConfig {
        on_reject: own.on_reject.or(parent.on_reject),
        grading: own.grading.or(parent.grading),
        grader_flags: own.grader_flags.or(parent.grader_flags.clone()),
        accept_score: own.accept_score.or(parent.accept_score),
        reject_score: own.reject_score.or(parent.reject_score),
        range: own.range.or(parent.range),
        objective: None,
    };
    let score = |stated: Option<Number>, default| {
        let score = stated.map_or(Some(default), Number::finite);
        score.with_context(|| format!("a test in data/{name} would have an endless score"))
    };
    let worth = if metadata.is("score") {
        Worth::Open
    } else if metadata.is_legacy() {
        Worth::Fixed(score(config.accept_score, 1.0)?)
    } else {
        Worth::Usually(score(config.accept_score, 1.0)?)
    };
    let mut members = Vec::new();
    for (folder, tests) in by_folder(name, tests) {
        if let Some(folder) = folder {
            members.push(Member::Group(group(files, metadata, &folder, &config, tests)?));
            continue;
        }
        for test in tests {
            test.settings.worth = Some(worth);
            members.push(Member::Test(test.name.clone()));
        }
    }
    let flags = config.grader_flags.as_ref().map(Value::words).unwrap_or_default();
    Ok(Group {
        name: name.into(),
        grader: match config.grading {
            Some(GraderChoice::Custom) => Grader::Custom(flags),
            _ => Grader::Default(default_grader(&flags, name.is_empty())),
        },
        stops_at_failure: config.on_reject != Some(OnReject::Continue),
        requires: Vec::new(),
        rejected_score: score(config.reject_score, 0.0)?,
        min_score: config.range.and_then(|range| range.low.finite()),
        max_score: config.range.and_then(|range| range.high.finite()),
        members,
    })
}

/// Other words are passed over, since a group may inherit those of a custom grader.
fn default_grader(flags: &[String], is_root: bool) -> DefaultGrader {
    let mut grader = DefaultGrader::default();
    for flag in flags {
        match flag.as_str() {
            "sum" => grader.aggregation = Aggregation::Sum,
            "avg" => grader.aggregation = Aggregation::Avg,
            "min" => grader.aggregation = Aggregation::Min,
            "max" => grader.aggregation = Aggregation::Max,
            "worst_error" | "no_errors" => grader.verdict_mode = VerdictMode::WorstError,
            "first_error" => grader.verdict_mode = VerdictMode::FirstError,
            "always_accept" => grader.verdict_mode = VerdictMode::AlwaysAccept,
            "accept_if_any_accepted" => grader.accepts_any = true,
            "ignore_sample" => grader.ignores_sample = is_root,
            _ => {}
        }
    }
    grader
}
