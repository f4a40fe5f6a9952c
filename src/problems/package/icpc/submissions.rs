//! The submissions of an ICPC package, each with all the rules that apply to it.

use anyhow::Result;

use super::data::Data;
use super::expectations::{self, describe};
use super::metadata::Metadata;
use super::overrides::Overrides;
use super::programs::{passed_over, programs};
use crate::base::display::escape::printable;
use crate::base::order::Order;
use crate::model::Verdict;
use crate::model::expectation::{Expectation, NamePattern, Rule, ScoreRule};
use crate::model::scoring::Scoring;
use crate::problems::package::files::Root;
use crate::problems::package::verdicts::{FAILURES, anything, may_fail, must_fail};
use crate::problems::package::{PackageProgram, PackageSubmission};

/// Folders come in this order, and any others after them.
const FOLDERS: [&str; 5] =
    ["accepted", "partially_accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];
const PARTIAL: &str = FOLDERS[1];

struct SubmissionReader<'a> {
    root: &'a Root,
    metadata: &'a Metadata,
    overrides: Overrides,
    /// The tests that count, if the samples do not.
    counted: Option<NamePattern>,
    scoring: Option<&'a Scoring>,
}

/// Also returns a notice for each file or rule that has no effect.
pub fn read(
    root: &Root,
    metadata: &Metadata,
    data: &Data,
    scoring: Option<&Scoring>,
) -> Result<(Vec<PackageSubmission>, Vec<String>)> {
    let reader = SubmissionReader {
        root,
        metadata,
        overrides: Overrides::read(root)?,
        counted: NamePattern::try_from("secret".to_owned()).ok().filter(|_| data.ignores_samples),
        scoring,
    };
    let mut folders = root.entries("submissions")?;
    folders.retain(|entry| entry.path.is_dir());
    folders.order_by_key(|entry| FOLDERS.iter().take_while(|name| **name != entry.name).count());
    let mut submissions = Vec::new();
    let mut notices = Vec::new();
    for folder in folders {
        let path = format!("submissions/{}", folder.name);
        notices.extend(passed_over(root, &path)?);
        for entry in programs(root, &path)? {
            let code = PackageProgram::new(format!("{}/{}", folder.name, entry.name), entry.path);
            submissions.push(reader.submission(&folder.name, code)?);
        }
    }
    for free in submissions.iter().filter(|submission| submission.expectation == anything()) {
        notices.push(format!("nothing is expected of {}", printable(&free.code.name)));
    }
    notices.extend(reader.overrides.unused(&submissions, &data.tests, scoring));
    if programs(root, "submissions")?.iter().any(|entry| entry.path.is_file()) {
        notices
            .push("files directly in submissions/ are not run; they belong in a subfolder".into());
    }
    Ok((submissions, notices))
}

impl SubmissionReader<'_> {
    fn submission(&self, folder: &str, mut code: PackageProgram) -> Result<PackageSubmission> {
        let mut default = expectations::of_folder(folder, self.metadata.is_legacy());
        if let Some(rule) = default.as_mut().filter(|rule| rule.requires_failure()) {
            rule.tests = self.counted.clone();
        }
        let mut rules = self.overrides.rules(&code.name, folder, default);
        if !FOLDERS.contains(&folder) {
            rules.extend(expectations::of_comment(self.root, &code.path)?);
        }
        let mut expectation = if folder == PARTIAL {
            self.partial(rules)
        } else if rules.is_empty() {
            anything()
        } else {
            Expectation::new(describe(&rules), rules)
        };
        for rule in self.overrides.scores(&code.name, self.scoring) {
            expectation.description += &format!(", score {}", rule.describe());
            expectation.scores.push(rule);
        }
        let is_main = self.overrides.configure(&mut code) && expectation.is_accepted();
        Ok(PackageSubmission { code, expectation, is_main })
    }

    fn partial(&self, rules: Vec<Rule>) -> Expectation {
        let mut expectation = Expectation::new(ScoreRule::Partial.describe(), rules);
        if self.scoring.is_some() {
            expectation.rules.push(may_fail(&FAILURES));
            expectation.scores.push(ScoreRule::Partial);
        } else {
            // All that can be asked is that it is right on some test, and not on all.
            let some_right = Rule { required: [Verdict::Ac].into(), ..may_fail(&FAILURES) };
            let counted = |rule| Rule { tests: self.counted.clone(), ..rule };
            expectation.rules.extend([some_right, must_fail(&FAILURES)].map(counted));
        }
        expectation
    }
}
