//! Polygon's solutions, and what their tags expect of them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use super::testsets;
use super::xml::Element;
use crate::base::order::Order;
use crate::model::Verdict::{Mle, Ole, Rte, Tle, Wa};
use crate::model::expectation::{Expectation, NamePattern, Rule, TimeRole};
use crate::problems::package::verdicts::{FAILURES, anything, implied_role, may_fail, must_fail};
use crate::problems::package::{PackageProgram, PackageSubmission, PackageTest};

/// The ICPC code of each language, and how Polygon's types for it start.
const TYPES: [(&str, &str); 12] = [
    ("c", "c."),
    ("cpp", "cpp."),
    ("csharp", "csharp."),
    ("go", "go"),
    ("java", "java"),
    ("javascript", "js"),
    ("kotlin", "kotlin"),
    ("python2", "python.2"),
    ("python2", "python.pypy2"),
    ("python3", "python.3"),
    ("python3", "python.pypy3"),
    ("rust", "rust"),
];

/// Also returns a notice for each solution that is held to nothing.
pub fn read(
    problem: Element,
    testset: Element,
    tests: &[PackageTest],
) -> Result<(Vec<PackageSubmission>, Vec<String>)> {
    let mut notices = Vec::new();
    let mut submissions = Vec::new();
    for solution in problem.all("assets/solutions/solution") {
        let source = solution.child("source")?;
        let tag = solution.attribute("tag").unwrap_or_default();
        // A solution that is tagged `failed` is there to make the checker fail.
        if tag == "do-not-run" || tag == "failed" {
            let path = source.attribute("path").unwrap_or_default();
            notices.push(format!("{path} is not run, since its tag is `{tag}`"));
            continue;
        }
        let code = code(problem, source)?;
        let mut expectation = of_tag(tag).unwrap_or_else(|| {
            notices
                .push(format!("nothing is expected of {}: its tag `{tag}` is unknown", code.name));
            anything()
        });
        for extra in solution.all("extra-tags/extra-tag") {
            expectation.rules.extend(extra_rule(extra, testset, tests));
        }
        submissions.push(PackageSubmission { code, expectation, is_main: tag == "main" });
    }
    submissions
        .order_by_key(|submission| (!submission.is_main, !submission.expectation.is_accepted()));
    Ok((submissions, notices))
}

fn of_tag(tag: &str) -> Option<Expectation> {
    let (description, mut rule) = match tag {
        "main" | "accepted" => return Some(Expectation::accepted()),
        "wrong-answer" | "presentation-error" => ("WA", must_fail(&[Wa, Ole])),
        "time-limit-exceeded" => ("TLE", must_fail(&[Tle])),
        "time-limit-exceeded-or-accepted" => ("AC or TLE", may_fail(&[Tle])),
        "time-limit-exceeded-or-memory-limit-exceeded" => ("TLE or MLE", must_fail(&[Tle, Mle])),
        "memory-limit-exceeded" => ("MLE", must_fail(&[Mle])),
        "runtime-error" => ("RTE", must_fail(&[Rte])),
        "rejected" => ("rejected", must_fail(&FAILURES)),
        _ => return None,
    };
    rule.time_role = implied_role(&rule).filter(|role| *role == TimeRole::UpperBound);
    // To Polygon, partial points are no OK.
    rule.counts_partial = rule.required.contains(&Wa);
    Some(Expectation::new(description, vec![rule]))
}

/// A tag that holds for one group, or for one testset.
fn extra_rule(extra: Element, testset: Element, tests: &[PackageTest]) -> Option<Rule> {
    if extra.attribute("testset").is_some_and(|name| name != testsets::name_of(testset)) {
        return None;
    }
    let mut rule = of_tag(extra.attribute("tag")?)?.rules.pop()?;
    if let Some(group) = extra.attribute("group") {
        let listed = testset.all("tests/test").into_iter().zip(tests);
        let members = listed.filter(|(element, _)| element.attribute("group") == Some(group));
        let names: Vec<&str> = members.map(|(_, test)| test.name.as_str()).collect();
        if names.is_empty() {
            return None;
        }
        rule.tests = Some(NamePattern::try_from(format!("{{{}}}", names.join(","))).ok()?);
    }
    Some(rule)
}

/// The resources that are compiled into every solution, by its language.
pub fn graders(problem: Element) -> Result<BTreeMap<String, Vec<PathBuf>>> {
    let mut graders = BTreeMap::<String, Vec<PathBuf>>::new();
    for resource in problem.all("files/resources/file") {
        let assets = resource.all("assets/asset");
        if !assets.iter().any(|asset| asset.attribute("name") == Some("solution")) {
            continue;
        }
        for wanted in resource.attribute("for-types").unwrap_or("*").split_terminator(';') {
            let wanted = wanted.trim_end_matches('*');
            for (language, kind) in TYPES {
                if kind.starts_with(wanted) || wanted.starts_with(kind) {
                    graders.entry(language.into()).or_default().push(resource.file()?);
                }
            }
        }
    }
    Ok(graders)
}

/// A solution or a tool, with the headers or the modules that it may use.
pub fn code(problem: Element, source: Element) -> Result<PackageProgram> {
    let path = source.file()?;
    let kind = source.attribute("type").unwrap_or_default();
    let is_python2 = kind.starts_with("python.2") || kind.starts_with("python.pypy2");
    let extensions: &[&str] = match kind.split('.').next() {
        Some("cpp" | "c" | "") => &["h", "hpp"],
        // A solution gets only the modules that are marked as its graders.
        Some("python") if !path.starts_with(problem.resolve("solutions")?) => &["py"],
        _ => &[],
    };
    let is_companion = |file: &PathBuf| {
        extensions.iter().any(|extension| file.extension() == Some(extension.as_ref()))
    };
    let resources = problem.all("files/resources/file");
    let files = resources.iter().filter_map(|resource| resource.file().ok());
    Ok(PackageProgram {
        name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        path,
        language: is_python2.then(|| "python2".into()),
        entry_point: None,
        includes: Vec::new(),
        companions: files.filter(is_companion).collect(),
    })
}
