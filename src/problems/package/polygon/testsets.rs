//! Polygon's lists of tests: the one that submissions are judged on, and those that test its tools.

use std::path::PathBuf;

use anyhow::Result;

use super::xml::Element;
use crate::model::TestSettings;
use crate::problems::own::Script;
use crate::problems::package::{PackageTest, Probe, ProbeClaim, TestInput};

const MAIN: &str = "tests";

/// The one named `tests`, or else the first. Others, such as `pretests`, repeat a part of it.
pub fn main_testset(judging: Element<'_>) -> Result<Element<'_>> {
    let named = judging.all("testset").into_iter().find(|testset| name_of(*testset) == MAIN);
    named.map_or_else(|| judging.child("testset"), Ok)
}

pub fn name_of(testset: Element<'_>) -> &str {
    testset.attribute("name").unwrap_or(MAIN)
}

pub fn tests(testset: Element) -> Result<Vec<PackageTest>> {
    let mut listed = testset.all("tests/test");
    if listed.is_empty() {
        // Packages that other tools write may give only the count.
        let count = testset.child("test-count")?.positive()?;
        listed = vec![testset; count.min(100_000) as usize];
    }
    let mut tests = Vec::new();
    for (index, test) in listed.into_iter().enumerate() {
        let number = index + 1;
        let path = numbered_path(testset, "input-path-pattern", number)?;
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{}/{file_name}", name_of(testset));
        let answer = match testset.child("answer-path-pattern") {
            Ok(_) => Some(numbered_path(testset, "answer-path-pattern", number)?),
            Err(_) => None,
        };
        let is_stored = path.is_file();
        let input = if is_stored { TestInput::File(path) } else { script(test, &name)? };
        tests.push(PackageTest {
            name,
            input,
            // A generator may give other bytes here than it gave when the answer was made.
            answer: answer.filter(|answer| is_stored && answer.is_file()),
            settings: settings(name_of(testset), test),
        });
    }
    Ok(tests)
}

fn settings(testset: &str, test: Element) -> TestSettings {
    let mut settings = TestSettings::default();
    let arguments = &mut settings.validator_arguments.for_all;
    arguments.extend(["--testset", testset].map(String::from));
    if let Some(group) = test.attribute("group") {
        arguments.extend(["--group", group].map(String::from));
    }
    settings
}

fn script(test: Element, name: &str) -> Result<TestInput> {
    let Some(line) = test.attribute("cmd") else {
        return Err(
            test.fault(format!("{name} is not in the package, and no command generates it"))
        );
    };
    let words = shell_words::split(&line.replace('\\', "\\\\").replace('#', "\\#"));
    let words = words.unwrap_or_else(|_| line.split_whitespace().map(String::from).collect());
    let commands: Vec<Vec<String>> = words.split(|word| word == "|").map(Vec::from).collect();
    if commands.iter().any(Vec::is_empty) {
        return Err(test.fault(format!("the command of {name} names no generator")));
    }
    Ok(TestInput::Script(Script { commands, file: test.attribute("from-file").map(String::from) }))
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered_path(testset: Element, tag: &str, number: usize) -> Result<PathBuf> {
    let pattern = testset.child(tag)?;
    let filled = pattern.text().split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
        Some(format!("{before}{number:0width$}{after}", width = usize::from(width)))
    });
    pattern.resolve(&filled.ok_or_else(|| pattern.fault("expected a pattern such as tests/%02d"))?)
}

/// The tests of the validators and of the checker.
pub fn probes(problem: Element) -> Result<Vec<Probe>> {
    let mut probes = Vec::new();
    for place in ["assets/validators/validator/testset", "assets/checker/testset"] {
        for testset in problem.all(place) {
            for (index, test) in testset.all("tests/test").into_iter().enumerate() {
                probes.extend(probe(testset, test, index + 1)?);
            }
        }
    }
    Ok(probes)
}

fn probe(testset: Element, test: Element, number: usize) -> Result<Option<Probe>> {
    let output = || numbered_path(testset, "output-path-pattern", number);
    let (tool, claim) = match test.attribute("verdict") {
        Some("valid") => ("validator", ProbeClaim::ValidInput),
        Some("invalid") => ("validator", ProbeClaim::InvalidInput),
        Some("ok") => ("checker", ProbeClaim::RightOutput(output()?)),
        Some("wrong-answer" | "presentation-error") => {
            ("checker", ProbeClaim::WrongOutput(output()?))
        }
        _ => return Ok(None),
    };
    let input = numbered_path(testset, "input-path-pattern", number)?;
    if !input.is_file() {
        return Ok(None);
    }
    let test = PackageTest {
        name: format!("{tool}-tests/{number:02}"),
        input: TestInput::File(input),
        answer: numbered_path(testset, "answer-path-pattern", number).ok(),
        settings: settings(test.attribute("testset").unwrap_or(MAIN), test),
    };
    Ok(Some(Probe { test, claim }))
}
