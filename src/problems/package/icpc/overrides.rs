//! `submissions/submissions.yaml`: further rules and settings, for submissions chosen by globs.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::Result;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::expectations::verdicts_named;
use super::yaml::{self, Range, Value};
use crate::model::Verdict::{self, Mle, Ole, Rte, Tle, Wa};
use crate::model::expectation::{NamePattern, Rule, ScoreRule, TimeRole};
use crate::model::scoring::Scoring;
use crate::problems::package::files::Root;
use crate::problems::package::verdicts::{FAILURES, implied_role, may_fail};
use crate::problems::package::{PackageProgram, PackageSubmission, PackageTest};

/// The file's entries, in order.
pub struct Overrides(Vec<(NamePattern, SubmissionOverride)>);

/// What stands under a glob. A key that the format does not name is another glob.
#[derive(Default)]
struct SubmissionOverride {
    language: Option<String>,
    entry_point: Option<String>,
    is_model: bool,
    permitted: Option<Verdicts>,
    required: Option<Verdicts>,
    message: Option<String>,
    time_use: Option<TimeUse>,
    score: Option<Range>,
    nested: Vec<(NamePattern, SubmissionOverride)>,
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Verdicts(BTreeSet<Verdict>);

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
enum TimeUse {
    Implied,
    Never,
    As(TimeRole),
}

impl Overrides {
    pub fn read(root: &Root) -> Result<Self> {
        let file: SubmissionOverride = yaml::read(root, "submissions/submissions.yaml")?;
        Ok(Self(file.nested))
    }

    /// An entry named as the folder changes the folder's `default` rule. Any other adds to it.
    pub fn rules(&self, submission: &str, folder: &str, mut default: Option<Rule>) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (pattern, entry) in self.0.iter().filter(|(pattern, _)| pattern.matches(submission)) {
            let is_folder = pattern.to_string().trim_end_matches('/') == folder;
            rules.extend(entry.rules(default.take_if(|_| is_folder)));
            for (tests, inner) in &entry.nested {
                let on_tests = |rule| Rule { tests: Some(tests.clone()), ..rule };
                rules.extend(inner.rules(None).into_iter().map(on_tests));
            }
        }
        default.into_iter().chain(rules).collect()
    }

    /// Under a glob, a score is that of each group that matches.
    pub fn scores(&self, submission: &str, scoring: Option<&Scoring>) -> Vec<ScoreRule> {
        let mut rules = Vec::new();
        for (_, entry) in self.0.iter().filter(|(pattern, _)| pattern.matches(submission)) {
            rules.extend(scoring.and(entry.score_rule("")));
            for (pattern, inner) in &entry.nested {
                let groups = groups_matching(pattern, scoring).into_iter();
                rules.extend(groups.filter_map(|group| inner.score_rule(group)));
            }
        }
        rules
    }

    /// Sets the language and the entry point. Returns whether this is the model solution.
    pub fn configure(&self, code: &mut PackageProgram) -> bool {
        let mut is_model = false;
        for (_, entry) in self.0.iter().filter(|(pattern, _)| pattern.matches(&code.name)) {
            code.language = entry.language.clone().or(code.language.take());
            code.entry_point = entry.entry_point.clone().or(code.entry_point.take());
            is_model |= entry.is_model;
        }
        is_model
    }

    /// A notice for each glob that matches nothing, since a mistyped one would check nothing.
    pub fn unused(
        &self,
        submissions: &[PackageSubmission],
        tests: &[PackageTest],
        scoring: Option<&Scoring>,
    ) -> Vec<String> {
        let mut notices = Vec::new();
        for (pattern, entry) in &self.0 {
            if !submissions.iter().any(|submission| pattern.matches(&submission.code.name)) {
                notices.push(format!("`{pattern}` in submissions.yaml matches no submission"));
            }
            if entry.score.is_some() && scoring.is_none() {
                notices.push("`score` in submissions.yaml is only for a scoring problem".into());
            }
            for (inner, rules) in &entry.nested {
                if rules.score.is_some() && groups_matching(inner, scoring).is_empty() {
                    notices.push(format!("`{inner}` in submissions.yaml matches no scored group"));
                }
                if !tests.iter().any(|test| inner.matches(&test.name)) {
                    notices.push(format!("`{inner}` in submissions.yaml matches no test"));
                }
            }
        }
        notices
    }
}

fn groups_matching<'a>(pattern: &NamePattern, scoring: Option<&'a Scoring>) -> Vec<&'a str> {
    let groups = scoring.into_iter().flat_map(|scoring| scoring.root.groups()).skip(1);
    groups.map(|group| &*group.name).filter(|name| pattern.matches_exactly(name)).collect()
}

impl SubmissionOverride {
    fn score_rule(&self, group: &str) -> Option<ScoreRule> {
        // JSON has no infinity.
        let Range { low, high } = self.score?;
        let [low, high] = [low, high].map(|end| end.0.clamp(f64::MIN, f64::MAX));
        Some(ScoreRule::Within { group: group.into(), low, high })
    }

    /// The entry's own keys laid over `base`.
    fn rules(&self, base: Option<Rule>) -> Vec<Rule> {
        let has_verdicts = self.permitted.is_some() || self.required.is_some();
        if !has_verdicts && self.message.is_none() && self.time_use.is_none() {
            return Vec::from_iter(base);
        }
        let mut rule = base.unwrap_or_else(|| may_fail(&FAILURES));
        if let Some(Verdicts(permitted)) = &self.permitted {
            rule.permitted = permitted.clone();
        }
        if let Some(Verdicts(required)) = &self.required {
            rule.required = required.clone();
        }
        // The checker's message is kept as one line.
        let message = self.message.as_ref().map(|text| Vec::from_iter(text.lines()).join(" "));
        rule.message = message.filter(|message| !message.is_empty());
        let bound = match self.time_use.unwrap_or(TimeUse::Implied) {
            TimeUse::Implied => return vec![Rule { time_role: implied_role(&rule), ..rule }],
            TimeUse::Never => return vec![Rule { time_role: None, ..rule }],
            TimeUse::As(TimeRole::LowerBound) => may_fail(&[Wa, Mle, Ole, Rte]),
            TimeUse::As(TimeRole::UpperBound) => {
                Rule { required: [Tle].into(), ..may_fail(&FAILURES) }
            }
        };
        [rule, bound].map(|rule| Rule { time_role: implied_role(&rule), ..rule }).into()
    }
}

impl TryFrom<Value> for Verdicts {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let mut verdicts = BTreeSet::new();
        for name in value.words() {
            let named = verdicts_named(&name);
            verdicts.extend(named.ok_or_else(|| format!("`{name}` is not AC, WA, TLE or RTE"))?);
        }
        Ok(Self(verdicts))
    }
}

impl TryFrom<String> for TimeUse {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "true" => Ok(Self::Implied),
            "false" => Ok(Self::Never),
            "lower" => Ok(Self::As(TimeRole::LowerBound)),
            "upper" => Ok(Self::As(TimeRole::UpperBound)),
            _ => Err(format!("`{word}` is not true, false, lower or upper")),
        }
    }
}

impl<'de> Deserialize<'de> for SubmissionOverride {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// Deriving this with a flattened map would lose the places of errors.
impl<'de> Visitor<'de> for SubmissionOverride {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map of rules")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<NamePattern>()? {
            match key.to_string().as_str() {
                "language" => self.language = map.next_value()?,
                "entrypoint" => self.entry_point = map.next_value()?,
                "model_solution" => self.is_model = map.next_value()?,
                "permitted" => self.permitted = map.next_value()?,
                "required" => self.required = map.next_value()?,
                "message" => self.message = map.next_value()?,
                "use_for_time_limit" => self.time_use = map.next_value()?,
                "score" => self.score = map.next_value()?,
                "authors" | "author" => {
                    map.next_value::<IgnoredAny>()?;
                }
                _ => self.nested.push((key, map.next_value::<Option<Self>>()?.unwrap_or_default())),
            }
        }
        Ok(self)
    }
}
