//! Scoring since 2025-09: `secret` and its groups each have a maximum, and a way to add up.

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use super::tree::{GroupFiles, by_folder};
use crate::base::display::escape::printable;
use crate::model::scoring::{Aggregation, DefaultGrader, Grader, Group, Member, Scoring, Worth};
use crate::problems::package::PackageTest;
use crate::problems::package::icpc::yaml::{Number, Value};

const SECRET: &str = "secret";
const SECRET_SCORE: f64 = 100.0;

/// The other names are the drafts', which keep these keys under `scoring`.
#[derive(Default, Deserialize)]
struct ScoreConfig {
    #[serde(alias = "score")]
    max_score: Option<Number>,
    #[serde(alias = "aggregation")]
    score_aggregation: Option<Aggregation>,
    #[serde(alias = "require-pass")]
    require_pass: Option<Value>,
    scoring: Option<Box<ScoreConfig>>,
}

pub fn read(files: GroupFiles, tests: &mut [PackageTest]) -> Result<Scoring> {
    let mut root = Group::new("", Aggregation::Sum, Vec::new());
    for (folder, tests) in by_folder("", tests) {
        let name = folder.unwrap_or_default();
        let group = if name == SECRET {
            group(files, SECRET, tests)?
        } else {
            let samples = Group::new(&name, Aggregation::Sum, members(tests, Worth::Nothing));
            Group { max_score: Some(0.0), ..samples }
        };
        root.max_score = group.max_score;
        root.members.push(Member::Group(group));
    }
    root.grader = Grader::Default(DefaultGrader { ignores_sample: true, ..Default::default() });
    Ok(Scoring { root, lower_is_better: false, enforces_ranges: true })
}

fn group(files: GroupFiles, name: &str, tests: &mut [PackageTest]) -> Result<Group> {
    let shown = files.root.show(&files.root.join("data").join(name));
    let mut config: ScoreConfig = files.read(name)?.unwrap_or_default();
    config = config.scoring.take().map_or(config, |inner| *inner);
    let is_secret = name == SECRET;
    let max_score = config.max_score.map_or(is_secret.then_some(SECRET_SCORE), Number::finite);
    let usual = if is_secret { Aggregation::Sum } else { Aggregation::PassFail };
    let aggregation = config.score_aggregation.unwrap_or(usual);
    let worth = match (aggregation, max_score) {
        (Aggregation::PassFail, None) => bail!("{shown} is pass-fail, and needs a max_score"),
        (Aggregation::PassFail, _) => Worth::Fixed(0.0),
        (_, None) => Worth::Open,
        (Aggregation::Sum, Some(all)) => Worth::UpTo(all / tests.len() as f64),
        (_, Some(each)) => Worth::UpTo(each),
    };

    let mut all = Vec::new();
    for (folder, tests) in by_folder(name, tests) {
        match folder {
            Some(folder) if files.read::<ScoreConfig>(&folder)?.is_some() => {
                all.push(Member::Group(group(files, &folder, tests)?));
            }
            _ => all.extend(members(tests, worth)),
        }
    }
    let is_test = |member: &Member| matches!(member, Member::Test(_));
    ensure!(
        all.iter().all(is_test) || !all.iter().any(is_test),
        "{shown} holds both groups and tests that are in none; a group needs a test_group.yaml"
    );
    let requires = config.require_pass.as_ref().map(Value::words).unwrap_or_default();
    for required in &requires {
        let is_group = files.read::<ScoreConfig>(required)?.is_some() && required.as_str() < name;
        ensure!(
            is_group || required == "sample",
            "{shown} requires `{}`, which is no earlier group",
            printable(required)
        );
    }
    Ok(Group { requires, max_score, ..Group::new(name, aggregation, all) })
}

fn members(tests: &mut [PackageTest], worth: Worth) -> Vec<Member> {
    for test in tests.iter_mut() {
        test.settings.worth = Some(worth);
    }
    tests.iter().map(|test| Member::Test(test.name.clone())).collect()
}
