//! Notices a package whose tests are made by a tool that has not been run, or not to its end.
//!
//! Judging the tests that are there would look like an all-clear.

use anyhow::{Result, bail};
use serde_json::Value;

use super::{data, yaml};
use crate::base::display::escape::printable_path;
use crate::problems::package::PackageTest;
use crate::problems::package::files::{ConfigFile, Root};

const BAPC_SCRIPT: &str = "generators/generators.yaml";
/// An entry with one of these is a group, and no test.
const GROUP_KEYS: [&str; 4] = ["data", "include", "testdata.yaml", "test_group.yaml"];

/// The file that lists a package's tests for BAPCtools.
pub struct TestList {
    file: ConfigFile,
    /// Its entry for `data/secret`. `None` if the file cannot be parsed.
    secret: Option<Value>,
}

/// What makes a package's tests, with the file that tells it how.
pub enum DataTool {
    Bapc(ConfigFile),
    /// With its name in `data/`. It uses testdata_tools.
    Script(String, ConfigFile),
}

impl TestList {
    /// `None` if the package has none.
    pub fn read(root: &Root) -> Result<Option<Self>> {
        let Some(file) = root.manifest(BAPC_SCRIPT)? else { return Ok(None) };
        let secret = yaml::parse::<Value>(&file).ok().map(|list| list["data"]["secret"].clone());
        Ok(Some(Self { file, secret }))
    }

    /// The first secret test or group of which `tests` hold less than it lists.
    fn first_missing(&self, tests: &[PackageTest]) -> Option<String> {
        let paths =
            Vec::from_iter(tests.iter().filter_map(|test| test.name.strip_prefix("secret/")));
        Some(format!("secret/{}", missing_in(self.secret.as_ref()?, &paths)?))
    }
}

/// The tool that has to run, if the package has one and `tests` are not all that it makes.
pub fn needed_tool(
    root: &Root,
    list: Option<&TestList>,
    tests: &[PackageTest],
) -> Result<Option<DataTool>> {
    let answered = Vec::from_iter(secret(tests).filter(|test| test.answer.is_some()));
    if let Some(list) = list {
        let may_list_any = list.secret.as_ref().is_none_or(|group| !entries(group).is_empty());
        let is_lacking = tests.is_empty()
            || may_list_any && answered.is_empty()
            || list.first_missing(tests).is_some();
        return Ok(is_lacking.then(|| DataTool::Bapc(list.file.clone())));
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
pub fn ensure(
    root: &Root,
    list: Option<&TestList>,
    tests: &[PackageTest],
) -> Result<Option<String>> {
    let is_scripted = !root.entries("generators")?.is_empty() && list.is_none()
        || root.entries("data")?.iter().any(|entry| entry.name.contains("gen"));
    if secret(tests).all(|test| test.answer.is_none()) && (is_scripted || tests.is_empty()) {
        bail!(
            "the test data of {} has not been generated: data/secret has no test with an answer; {}",
            printable_path(&root.shown),
            if is_scripted { "run its generators first" } else { "add .in and .ans files to it" },
        );
    }
    let missing = list.and_then(|list| list.first_missing(tests));
    Ok(missing.map(|name| format!("{name} has fewer tests than {BAPC_SCRIPT} lists")))
}

fn secret(tests: &[PackageTest]) -> impl Iterator<Item = &PackageTest> {
    tests.iter().filter(|test| data::is_secret(&test.name))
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

/// `paths` are those of the group's tests. A name in them may have a number before it and after it.
fn missing_in(group: &Value, paths: &[&str]) -> Option<String> {
    let is_group = |entry: &Value| GROUP_KEYS.iter().any(|key| entry.get(key).is_some());
    let (groups, tests): (Vec<_>, Vec<_>) =
        entries(group).into_iter().partition(|(_, entry)| is_group(entry));
    for (name, _) in &tests {
        let alike = tests.iter().filter(|(other, _)| other.contains(name));
        let listed: usize = alike.map(|(_, entry)| repeats(&entry["count"]).unwrap_or(1)).sum();
        if paths.iter().filter(|path| !path.contains('/') && path.contains(name)).count() < listed {
            return Some((*name).into());
        }
    }
    groups.into_iter().find_map(|(name, inner)| {
        let below = paths.iter().filter_map(|path| path.split_once('/'));
        let own = Vec::from_iter(
            below.filter(|(folder, _)| folder.ends_with(name)).map(|(_, rest)| rest),
        );
        Some(format!("{name}/{}", missing_in(inner, &own)?))
    })
}

/// A group's `data` is a map from names to tests and groups, or a list of such maps.
fn entries(group: &Value) -> Vec<(&str, &Value)> {
    let data = &group["data"];
    let maps = data.as_array().map_or(std::slice::from_ref(data), Vec::as_slice);
    maps.iter()
        .filter_map(Value::as_object)
        .flatten()
        .map(|(name, entry)| (&**name, entry))
        .collect()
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
    fn a_test_that_is_missing_is_not_made_up_for_by_others() {
        for (list, paths, missing) in [
            ("[a: {count: 2}]", "1-a-1 2-a-2", None),
            ("[a: {count: [4, 5]}]", "1-a-4 included", Some("a")),
            ("[a: {count: -1..=1}]", "1-a--1 2-a-0", Some("a")),
            ("[a: g 1, a: g 2]", "1-a", Some("a")),
            ("['': g 1, b: g 2]", "1 2-b", None),
            ("{big: {data: {a: g}}, more: {include: [big]}}", "big/a", None),
            ("[big: {data: {a: g}}, small: {data: {a: g}}]", "1-big/a 1-big/b", Some("small/a")),
        ] {
            let file = ConfigFile { text: format!("data: {list}"), shown: String::new() };
            let found = missing_in(&yaml::parse(&file).unwrap(), &Vec::from_iter(paths.split(' ')));
            assert_eq!(found.as_deref(), missing, "{list}");
        }
    }
}
