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

/// Gives a notice if only some are missing.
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
        return Ok(Some("data/secret has no tests, so only the samples are judged".into()));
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
        None => usize::from(entry.get("include").is_none()),
    };
    match data {
        Value::Array(maps) => maps.iter().map(count_tests).sum(),
        Value::Object(entries) => entries.values().map(count).sum(),
        _ => 0,
    }
}
