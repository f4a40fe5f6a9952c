//! `problem.yaml`, as far as judging needs it. Other keys are passed over.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::yaml::{self, Positive, Value};
use crate::problems::package::Constants;
use crate::problems::package::files::Root;

#[derive(Default, Deserialize)]
pub struct Metadata {
    problem_format_version: Option<Version>,
    #[serde(rename = "type")]
    kinds: Option<Kinds>,
    validation: Option<Kinds>,
    validator_flags: Option<Value>,
    limits: Option<StatedLimits>,
    constants: Option<BTreeMap<String, Value>>,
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
                let on = switches.into_iter().filter(|(_, value)| value.words() == ["true"]);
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
