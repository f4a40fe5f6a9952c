//! `--parameter NAME=A,B`: every combination of the values, and how one fills a text.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::base::display::escape::printable;

/// Each is a program to build and to time in every round.
const MAX_COMBINATIONS: usize = 1000;

/// A value for each of some parameters, by their names.
pub type Parameters = BTreeMap<String, String>;

/// In the order given, with the last parameter changing first. Of no parameters there is one.
pub fn combinations(options: &[String]) -> Result<Vec<Parameters>> {
    let mut combinations = vec![Parameters::new()];
    for option in options {
        let is_name = |name: &str| !name.is_empty() && !name.contains(['{', '}', ' ']);
        let (name, values) =
            option.split_once('=').filter(|(name, _)| is_name(name)).with_context(|| {
                format!("--parameter takes NAME=A,B,..., not `{}`", printable(option))
            })?;
        let shown = printable(name);
        ensure!(!combinations[0].contains_key(name), "the parameter `{shown}` is given twice");
        ensure!(!values.is_empty(), "the parameter `{shown}` has no values");
        let mut longer = Vec::new();
        for combination in &combinations {
            for value in values.split(',') {
                let mut combination = combination.clone();
                combination.insert(name.into(), value.trim().into());
                longer.push(combination);
            }
            ensure!(
                longer.len() <= MAX_COMBINATIONS,
                "the parameters have over {MAX_COMBINATIONS} combinations"
            );
        }
        combinations = longer;
    }
    Ok(combinations)
}

/// Those whose `{NAME}` is in `text`.
pub fn used_in(text: &str, parameters: &Parameters) -> Parameters {
    let mut used = parameters.clone();
    used.retain(|name, _| text.contains(&format!("{{{name}}}")));
    used
}

/// It goes through the text once, so that a value which looks like a placeholder stays as it is.
pub fn fill(text: &str, parameters: &Parameters) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .split_once('}')
            .and_then(|(name, rest)| Some([parameters.get(name)?.as_str(), rest]))
        {
            Some(parts) => filled.extend(parts),
            None => filled.extend(["{", piece]),
        }
    }
    filled
}

/// The template filled in, and then each parameter that it does not show, as in `sort block=4`.
pub fn name(template: &str, parameters: &Parameters) -> String {
    let shown = used_in(template, parameters);
    let mut name = fill(template, parameters);
    for (parameter, value) in parameters.iter().filter(|(name, _)| !shown.contains_key(*name)) {
        name += &format!(" {parameter}={value}");
    }
    name
}
