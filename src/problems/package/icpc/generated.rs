//! Notices a package whose tests are made by a tool that has not been run, or not to its end.
//!
//! Judging the tests that are there would look like an all-clear.

use anyhow::{Result, bail};
use serde_json::Value;

use super::yaml;
use crate::base::display::escape::printable_path;
use crate::problems::package::PackageTest;
use crate::problems::package::files::{ConfigFile, Root};

const BAPC_SCRIPT: &str = "generators/generators.yaml";
/// An entry with one of these is a group, and no test.
const GROUP_KEYS: [&str; 3] = ["include", "testdata.yaml", "test_group.yaml"];

/// What makes a package's tests, with the file that tells it how.
pub enum DataTool {
    Bapc(ConfigFile),
    /// With its name in `data/`. It uses testdata_tools.
    Script(String, ConfigFile),
}

/// The tool that has to run, if the package has one and `tests` are not all that it makes.
pub fn needed_tool(root: &Root, tests: &[PackageTest]) -> Result<Option<DataTool>> {
    let answered = Vec::from_iter(secret(tests).filter(|test| test.answer.is_some()));
    if let Some(file) = root.manifest(BAPC_SCRIPT)? {
        let listed = listed_secret_tests(&file);
        let is_lacking = listed.map_or(answered.is_empty(), |listed| listed > answered.len());
        return Ok(is_lacking.then_some(DataTool::Bapc(file)));
    }
    let mut scripts = Vec::new();
    for entry in root.entries("data")?.into_iter().filter(|entry| entry.name.ends_with(".sh")) {
        scripts.extend(root.manifest(&entry.path)?.map(|file| (entry.name, file)));
    }
    // A generator may be a shell script too, and so may the library itself.
    scripts.retain(|(name, file)| sources_library(file) || name.starts_with("gen"));
    let best = scripts.into_iter().min_by_key(|(name, file)| (!sources_library(file), name.len()));
    let Some((name, file)) = best else { return Ok(None) };
    let is_made = |case: &str| answered.iter().any(|test| test.name.ends_with(case));
    let is_lacking = answered.is_empty() || !named_cases(&file.text).all(is_made);
    Ok(is_lacking.then_some(DataTool::Script(name, file)))
}

/// Says what is missing from tests that no tool can complete. With none at all, that is an error.
pub fn ensure(root: &Root, tests: &[PackageTest]) -> Result<Option<String>> {
    let has_generators = !root.entries("generators")?.is_empty();
    let listed = root.manifest(BAPC_SCRIPT)?.and_then(|file| listed_secret_tests(&file));
    let is_scripted = has_generators && listed != Some(0)
        || root.entries("data")?.iter().any(|entry| entry.name.contains("gen"));
    if secret(tests).all(|test| test.answer.is_none()) && (is_scripted || tests.is_empty()) {
        bail!(
            "the test data of {} has not been generated: data/secret has no test with an answer; {}",
            printable_path(&root.shown),
            if is_scripted { "run its generators first" } else { "add .in and .ans files to it" },
        );
    }
    let found = secret(tests).count();
    if found == 0 {
        return Ok(Some("data/secret has no tests, and the samples alone are no verdict".into()));
    }
    Ok(listed.filter(|&listed| listed > found).map(|listed| {
        format!("{BAPC_SCRIPT} lists {listed} secret tests, and only {found} were generated")
    }))
}

fn secret(tests: &[PackageTest]) -> impl Iterator<Item = &PackageTest> {
    tests.iter().filter(|test| test.name.starts_with("secret/"))
}

fn sources_library(script: &ConfigFile) -> bool {
    let mut lines = script.text.lines().map(str::trim);
    lines.any(|line| {
        (line.starts_with(". ") || line.starts_with("source ")) && line.contains("gen.sh")
    })
}

/// The tests of a script's `tc NAME` lines, apart from those in a loop or a condition.
fn named_cases(script: &str) -> impl Iterator<Item = &str> {
    let names =
        script.lines().filter_map(|line| line.strip_prefix("tc ")?.split_whitespace().next());
    names.filter(|name| !name.contains(['$', '"', '\'', '`']))
}

/// `None` if the list cannot be read.
fn listed_secret_tests(file: &ConfigFile) -> Option<usize> {
    let script: Value = yaml::parse(file).ok()?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_a_number_a_list_or_a_range() {
        for (count, tests) in [("1", 1), ("2", 2), ("[4, 5]", 2), ("-1..=1", 3)] {
            let text = format!("data: {{secret: {{data: [a: {{generate: g, count: {count}}}]}}}}");
            assert_eq!(
                listed_secret_tests(&ConfigFile { text, shown: String::new() }),
                Some(tests)
            );
        }
    }
}
