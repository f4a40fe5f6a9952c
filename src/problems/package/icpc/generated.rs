//! Notices a package whose tests are made by a script that has not been run.
//!
//! Judging its samples alone would look like an all-clear.

use anyhow::{Result, bail};
use serde_json::Value;

use super::yaml;
use crate::base::display::escape::printable_path;
use crate::problems::package::PackageTest;
use crate::problems::package::files::Root;

const BAPC_SCRIPT: &str = "generators/generators.yaml";
/// An entry with one of these is a group, and no test.
const GROUP_KEYS: [&str; 3] = ["include", "testdata.yaml", "test_group.yaml"];

/// If only some tests are missing, it says which.
pub fn ensure(root: &Root, tests: &[PackageTest]) -> Result<Option<String>> {
    let secret: Vec<_> = tests.iter().filter(|test| test.name.starts_with("secret/")).collect();
    let listed = listed_secret_tests(root);
    let remedy = remedy(root, listed)?;
    let has_answers = secret.iter().any(|test| test.answer.is_some());
    if !has_answers && (remedy.is_some() || tests.is_empty()) {
        bail!(
            "the test data of {} has not been generated: data/secret has no test with an answer; {}",
            printable_path(&root.shown),
            remedy.as_deref().unwrap_or("add .in and .ans files to it"),
        );
    }
    if secret.is_empty() {
        return Ok(Some("data/secret has no tests, and the samples alone are no verdict".into()));
    }
    Ok(listed.filter(|&listed| listed > secret.len()).map(|listed| {
        format!(
            "some of the test data has not been generated: {BAPC_SCRIPT} lists {listed} secret \
             tests, and data/secret has {}; run `bt generate`",
            secret.len()
        )
    }))
}

/// How to make the secret tests, if the package has a way.
fn remedy(root: &Root, listed: Option<usize>) -> Result<Option<String>> {
    if let Some(listed) = listed {
        return Ok((listed > 0).then(|| "run `bt generate` of BAPCtools first".into()));
    }
    if !root.entries("generators")?.is_empty() {
        return Ok(Some("run what is in generators/ first".into()));
    }
    let in_data = root.entries("data")?;
    let mut scripts = in_data.iter().filter(|entry| entry.name.contains("gen"));
    let script = scripts.clone().find(|entry| entry.name.ends_with(".sh")).or(scripts.next());
    Ok(script.map(|script| format!("run {} first", root.show(&script.path))))
}

/// `None` if the package has no such list, or it cannot be read.
fn listed_secret_tests(root: &Root) -> Option<usize> {
    let script: Value = yaml::parse(&root.manifest(BAPC_SCRIPT).ok()??).ok()?;
    Some(count_tests(&script["data"]["secret"]["data"]))
}

/// `data` is a map from names to tests and groups, or a list of such maps.
fn count_tests(data: &Value) -> usize {
    let count = |entry: &Value| match entry.get("data") {
        Some(inner) => count_tests(inner),
        None if GROUP_KEYS.iter().any(|key| entry.get(key).is_some()) => 0,
        None => repeats(&entry["count"]).unwrap_or(1),
    };
    match data {
        Value::Array(maps) => maps.iter().map(count_tests).sum(),
        Value::Object(entries) => entries.values().map(count).sum(),
        _ => 0,
    }
}

/// How many tests a `count` stands for. It is a number, a list, or a range such as `-2..=2`.
fn repeats(count: &Value) -> Option<usize> {
    if let Value::Array(values) = count {
        return Some(values.len());
    }
    let count = count.as_str()?;
    let (first, last) = count.split_once("..=").unwrap_or(("1", count));
    let [first, last] = [first, last].map(|end| end.trim().parse::<i32>().ok());
    Some((first?..=last?).size_hint().0)
}
