//! What the ICPC format expects of a submission: by its folder, and by a comment in its source.
//!
//! The format knows four verdicts. Judges stop a program that takes too much memory, so that is a crash.
//! Too much output is a crash to some judges and a wrong answer to others, so it counts as either.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::base::display::escape::printable;
use crate::model::Verdict::{self, Ac, Ce, Mle, Ole, Rte, Tle, Wa};
use crate::model::expectation::Rule;
use crate::problems::package::files::{ConfigFile, Root, walk};
use crate::problems::package::verdicts::{FAILURES, implied_role, may_fail, must_fail};

const WRONG: [Verdict; 2] = [Wa, Ole];
const CRASHED: [Verdict; 3] = [Rte, Mle, Ole];
const COMMENTS: [&str; 2] = ["@EXPECTED_RESULTS@:", "@EXPECTED_SCORE@:"];

/// The verdicts that a name stands for, as the format, DOMjudge or BAPCtools spells it.
pub fn verdicts_named(name: &str) -> Option<&'static [Verdict]> {
    let letters = name.to_ascii_uppercase().replace(|it: char| !it.is_ascii_alphabetic(), "");
    Some(match letters.trim_end_matches("EXCEEDED") {
        "AC" | "ACCEPTED" | "CORRECT" => &[Ac],
        "WA" | "WRONGANSWER" | "NOOUTPUT" | "PRESENTATIONERROR" => &WRONG,
        "TLE" | "TIMELIMIT" => &[Tle],
        "RTE" | "RUNTIMEERROR" | "RUNERROR" => &CRASHED,
        "MLE" | "MEMORYLIMIT" => &[Mle],
        "OLE" | "OUTPUTLIMIT" => &[Ole],
        "CE" | "COMPILERERROR" | "COMPILEERROR" => &[Ce],
        "CHECKMANUALLY" => &[Ac, Wa, Tle, Mle, Ole, Rte],
        _ => return None,
    })
}

/// `None` for a folder that the format does not name, and that is not named for a verdict.
pub fn of_folder(folder: &str, is_legacy: bool) -> Option<Rule> {
    let mut rule = match folder {
        "accepted" => may_fail(&[]),
        "wrong_answer" => must_fail(&WRONG),
        "time_limit_exceeded" => must_fail(&[Tle]),
        "run_time_error" => must_fail(&CRASHED),
        "rejected" => must_fail(&FAILURES),
        "brute_force" => must_fail(&[Tle, Rte, Mle, Ole]),
        _ => of_verdicts(verdicts_named(folder)?),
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
pub fn of_comment(root: &Root, submission: &Path) -> Result<Option<Rule>> {
    for file in walk(submission).flatten() {
        let text = String::from_utf8_lossy(&fs::read(file.path()).unwrap_or_default()).into_owned();
        let upper = text.to_ascii_uppercase();
        let Some(start) = COMMENTS.iter().find_map(|mark| Some(upper.find(mark)? + mark.len()))
        else {
            continue;
        };
        let mut ways = Vec::new();
        for name in upper[start..].lines().next().unwrap_or_default().split(',') {
            // Failing the whole, it may be several names, or a name with a remark.
            let words = name.split_whitespace().filter_map(verdicts_named);
            let named: Vec<_> = verdicts_named(name).into_iter().chain(words).flatten().collect();
            if named.is_empty() && name.contains(char::is_alphabetic) {
                let message = format!("`{}` is not a verdict", printable(name.trim()));
                return Err(
                    ConfigFile { text, shown: root.show(file.path()) }.fault(start, message)
                );
            }
            ways.extend(named);
        }
        return Ok((!ways.is_empty()).then(|| of_verdicts(&ways)));
    }
    Ok(None)
}

/// The submission as a whole gets one of these verdicts.
fn of_verdicts(ways: &[Verdict]) -> Rule {
    if ways.contains(&Ac) { may_fail(ways) } else { must_fail(ways) }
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
