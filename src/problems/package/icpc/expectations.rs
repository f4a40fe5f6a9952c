//! What the ICPC format expects of a submission: by its folder, and by a comment in its source.
//!
//! The format knows four verdicts. Judges stop a program that takes too much memory, so that is a crash.
//! Too much output is a crash to some judges and a wrong answer to others, so it counts as either.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::model::Verdict::{self, Ac, Ce, Mle, Ole, Rte, Tle, Wa};
use crate::model::expectation::Rule;
use crate::problems::package::verdicts::{FAILURES, implied_role, may_fail, must_fail};

const WRONG: [Verdict; 2] = [Wa, Ole];
const CRASHED: [Verdict; 3] = [Rte, Mle, Ole];
const COMMENT: &str = "@EXPECTED_RESULTS@:";

/// The verdicts that a name stands for, in the format's spelling or in DOMjudge's.
pub fn verdicts_named(name: &str) -> Option<&'static [Verdict]> {
    Some(match name.to_uppercase().replace('_', "-").as_str() {
        "AC" | "ACCEPTED" | "CORRECT" => &[Ac],
        "WA" | "WRONG-ANSWER" | "NO-OUTPUT" => &WRONG,
        "TLE" | "TIME-LIMIT-EXCEEDED" | "TIMELIMIT" => &[Tle],
        "RTE" | "RUN-TIME-ERROR" | "RUN-ERROR" => &CRASHED,
        "OUTPUT-LIMIT" => &[Ole],
        "COMPILER-ERROR" => &[Ce],
        _ => return None,
    })
}

/// `None` for a folder that the format does not name.
pub fn of_folder(folder: &str, is_legacy: bool) -> Option<Rule> {
    let mut rule = match folder {
        "accepted" => may_fail(&[]),
        "wrong_answer" => must_fail(&WRONG),
        "time_limit_exceeded" => must_fail(&[Tle]),
        "run_time_error" => must_fail(&CRASHED),
        "rejected" => must_fail(&FAILURES),
        "brute_force" => must_fail(&[Tle, Rte, Mle, Ole]),
        _ => return None,
    };
    rule.time_role = implied_role(&rule);
    if is_legacy {
        match folder {
            "time_limit_exceeded" => rule.permitted.extend(WRONG),
            "run_time_error" => rule.permitted.extend(FAILURES),
            _ => {}
        }
        if folder == "wrong_answer" || folder == "run_time_error" {
            rule.time_role = None;
        }
    }
    Some(rule)
}

/// DOMjudge's `@EXPECTED_RESULTS@: CORRECT, TIMELIMIT`, in any file of the submission.
pub fn of_comment(submission: &Path) -> Option<Rule> {
    let files = WalkDir::new(submission).sort_by_file_name().into_iter().flatten();
    let mut texts = files.filter_map(|file| fs::read(file.path()).ok());
    let listed = texts.find_map(|text| listed_verdicts(&String::from_utf8_lossy(&text)))?;
    let ways: Vec<Verdict> = listed.iter().copied().collect();
    Some(if listed.contains(&Ac) { may_fail(&ways) } else { must_fail(&ways) })
}

fn listed_verdicts(source: &str) -> Option<BTreeSet<Verdict>> {
    let source = source.to_uppercase();
    let line = source.split_once(COMMENT)?.1.lines().next()?;
    let listed: BTreeSet<Verdict> =
        line.split([',', ' ', '\t']).filter_map(verdicts_named).flatten().copied().collect();
    (!listed.is_empty()).then_some(listed)
}

/// What the rules over all tests add up to, such as `TLE` or `AC or WA`.
pub fn describe(rules: &[Rule]) -> String {
    let mut possible: BTreeSet<Verdict> = [Ac, Wa, Tle, Rte].into();
    let mut is_by_group = false;
    for rule in rules {
        if rule.tests.is_none() {
            possible.retain(|verdict| rule.permitted.contains(verdict));
        } else {
            is_by_group = true;
        }
    }
    if let Some(rule) = rules.iter().find(|rule| rule.requires_failure()) {
        possible.retain(|verdict| rule.required.contains(verdict));
        if possible.is_empty() {
            possible = rule.required.clone();
        }
    }
    let codes: Vec<&str> = possible.iter().map(|verdict| verdict.code()).collect();
    match codes[..] {
        [_, _, _, _] if is_by_group => "by group".into(),
        [_, _, _, _] => "any".into(),
        ["WA", "TLE", "RTE"] => "rejected".into(),
        _ => codes.join(" or "),
    }
}
