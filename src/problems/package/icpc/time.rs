//! The time limit of an ICPC package, from any of the three files that may state it.

use anyhow::Result;

use super::domjudge;
use super::metadata::Metadata;
use super::yaml::Positive;
use crate::model::expectation::Margins;
use crate::model::{StatedLimit, TimeRule};
use crate::problems::package::files::{ConfigFile, Root};

const LEGACY_SAFETY_MARGIN: f64 = 2.0;
/// Waiting for a slow submission to pass the whole safety margin would only lengthen the run.
const LEGACY_MARGINS: Margins = Margins { below: 5.0, ..Margins::USUAL };

pub fn rule(root: &Root, metadata: &Metadata) -> Result<TimeRule> {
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
