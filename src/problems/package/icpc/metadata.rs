//! `problem.yaml`, as far as judging needs it, and the other two files that may state a time limit.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::domjudge;
use super::yaml::{self, Positive, Value};
use crate::model::expectation::Margins;
use crate::model::{StatedLimit, TimeRule};
use crate::problems::own::{CheckerLimits, OutputLimit};
use crate::problems::package::Constants;
use crate::problems::package::files::{ConfigFile, Root};

const DEFAULT_OUTPUT_MEGABYTES: u64 = 8;
const LEGACY_SAFETY_MARGIN: f64 = 2.0;

#[derive(Default, Deserialize)]
pub struct Metadata {
    problem_format_version: Option<Version>,
    #[serde(rename = "type")]
    kinds: Option<Kinds>,
    validation: Option<Kinds>,
    validator_flags: Option<Value>,
    limits: Option<StatedLimits>,
    constants: Option<BTreeMap<String, Value>>,
    languages: Option<Value>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
enum Version {
    Legacy,
    Current,
}

/// The words of `type` or of `validation`.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Kinds(Vec<String>);

#[derive(Clone, Copy, Default, Deserialize)]
pub struct StatedLimits {
    pub time_limit: Option<Positive>,
    pub time_resolution: Option<Positive>,
    pub time_multiplier: Option<Positive>,
    pub time_safety_margin: Option<Positive>,
    pub time_multipliers: Option<Multipliers>,
    pub memory: Option<Positive>,
    pub output: Option<Positive>,
    pub validation_passes: Option<Positive>,
    pub code: Option<Positive>,
    pub validation_time: Option<Positive>,
    pub validation_memory: Option<Positive>,
    pub validation_output: Option<Positive>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Multipliers {
    pub ac_to_time_limit: Option<Positive>,
    pub time_limit_to_tle: Option<Positive>,
}

impl Metadata {
    pub fn read(root: &Root) -> Result<Self> {
        yaml::read(root, "problem.yaml")
    }

    pub fn is_legacy(&self) -> bool {
        self.problem_format_version != Some(Version::Current)
    }

    /// Whether `type` or `validation` has this word.
    pub fn is(&self, kind: &str) -> bool {
        self.kinds
            .iter()
            .chain(&self.validation)
            .flat_map(|kinds| &kinds.0)
            .any(|word| word == kind)
    }

    pub fn limits(&self) -> StatedLimits {
        self.limits.unwrap_or_default()
    }

    pub fn checker_flags(&self) -> Vec<String> {
        self.validator_flags.as_ref().map(Value::words).unwrap_or_default()
    }

    /// Empty if all are allowed.
    pub fn languages(&self) -> Vec<String> {
        let languages = self.languages.as_ref().map(Value::words);
        languages.filter(|languages| *languages != ["all"]).unwrap_or_default()
    }

    pub fn output_limit(&self) -> OutputLimit {
        let stated = self.limits().output;
        OutputLimit {
            bytes: stated.map_or(DEFAULT_OUTPUT_MEGABYTES, Positive::whole) << 20,
            is_stated: stated.is_some(),
            counts_errors: !self.is_legacy(),
        }
    }

    pub fn checker_limits(&self) -> CheckerLimits {
        let limits = self.limits();
        CheckerLimits {
            seconds: limits.validation_time.map(|seconds| seconds.0),
            megabytes: limits.validation_memory.map(Positive::whole),
            output_bytes: limits.validation_output.map(|megabytes| megabytes.whole() << 20),
        }
    }

    pub fn constants(&self) -> Constants {
        let mut constants = Constants::default();
        for (name, value) in self.constants.iter().flatten() {
            let variants = match value {
                Value::Map(variants) => variants.clone(),
                plain => [("value".to_owned(), plain.clone())].into(),
            };
            for (variant, value) in variants {
                let Value::Text(text) = value else { continue };
                if variant == "value" {
                    constants.insert(name.clone(), text.clone());
                }
                constants.insert(format!("{name}.{variant}"), text);
            }
        }
        constants
    }
}

impl TryFrom<String> for Version {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.trim_end_matches("-draft") {
            "legacy" | "legacy-icpc" => Ok(Self::Legacy),
            "2023-07" | "2025-09" | "draft" => Ok(Self::Current),
            _ => Err(format!("the version `{name}` is not legacy, 2023-07-draft or 2025-09")),
        }
    }
}

impl TryFrom<Value> for Kinds {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let words = match value {
            // An early draft wrote `validation: { interactive: true }`.
            Value::Map(switches) => {
                let on = switches.into_iter().filter(|(_, value)| value.is_true());
                on.map(|(word, _)| word).collect()
            }
            other => other.words(),
        };
        let words: Vec<_> =
            words.iter().map(|word| word.replace("multipass", "multi-pass")).collect();
        let known = "pass-fail scoring interactive multi-pass submit-answer default custom score";
        match words.iter().find(|word| !known.split(' ').any(|kind| kind == *word)) {
            Some(word) => Err(format!("`{word}` is not a kind of problem or of validation")),
            None => Ok(Self(words)),
        }
    }
}

/// Waiting for a slow submission to pass the whole safety margin would only lengthen the run.
const LEGACY_MARGINS: Margins = Margins { below: 5.0, ..Margins::USUAL };

pub fn time_rule(root: &Root, metadata: &Metadata) -> Result<TimeRule> {
    let limits = metadata.limits();
    let stated = stated_limit(root, metadata)?;
    // A legacy package that states a limit is made for DOMjudge, which knows no multiplier.
    let is_legacy = metadata.is_legacy() && stated.is_none();
    let defaults = if is_legacy { LEGACY_MARGINS } else { Margins::USUAL };
    let multipliers = limits.time_multipliers.unwrap_or_default();
    let below = multipliers.ac_to_time_limit.or(limits.time_multiplier);
    let above = multipliers.time_limit_to_tle.or(limits.time_safety_margin);
    Ok(TimeRule {
        stated,
        margins: Margins {
            below: below.map_or(defaults.below, |factor| factor.0.max(1.0)),
            above: above.map_or(defaults.above, |factor| factor.0.max(1.0)),
        },
        resolution: limits.time_resolution.map_or(1.0, |seconds| seconds.0),
        extra_time: if is_legacy {
            above.map_or(LEGACY_SAFETY_MARGIN, |factor| factor.0.max(1.0))
        } else {
            1.0
        },
    })
}

fn stated_limit(root: &Root, metadata: &Metadata) -> Result<Option<StatedLimit>> {
    if let Some(Positive(seconds)) = metadata.limits().time_limit {
        return Ok(Some(StatedLimit { seconds, source: "problem.yaml" }));
    }
    let source = ".timelimit";
    if let Some(file) = root.manifest(source)?.filter(|file| !file.text.trim().is_empty()) {
        return Ok(Some(StatedLimit { seconds: seconds(&file, 1, &file.text)?, source }));
    }
    let Some(setting) = domjudge::setting(root, "timelimit")? else { return Ok(None) };
    let seconds = seconds(&setting.file, setting.line, &setting.value)?;
    Ok(Some(StatedLimit { seconds, source: domjudge::FILE }))
}

fn seconds(file: &ConfigFile, line: usize, value: &str) -> Result<f64> {
    match Positive::try_from(value.trim().to_owned()) {
        Ok(Positive(seconds)) => Ok(seconds),
        Err(message) => Err(file.fault_at(line, 1, message)),
    }
}
