//! The tests under `data/`, each with the settings that it inherits from its groups.

use std::mem::take;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::metadata::Metadata;
use super::programs::extension;
use super::yaml::{self, Value};
use crate::base::display::human::counted;
use crate::model::{TestSettings, ValidatorArguments};
use crate::problems::package::files::{self, Root};
use crate::problems::package::{
    Constants, Loss, LossKind, PackageTest, Probe, ProbeClaim, TestInput,
};

pub const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const JUDGED: [&str; 2] = ["sample", "secret"];
/// The plural names and `bad` are those of earlier drafts.
const INVALID_INPUTS: [&str; 3] = ["invalid_input", "invalid_inputs", "bad"];
const OUTPUTS: [&str; 4] = ["invalid_output", "invalid_outputs", "valid_output", "valid_outputs"];
/// With one of these beside it, a sample's answer is not what solvers are shown.
const SHOWN_INSTEAD: [&str; 4] = ["out", "ans.statement", "ans.download", "interaction"];

#[derive(Default)]
pub struct Data {
    pub tests: Vec<PackageTest>,
    pub probes: Vec<Probe>,
    pub defects: Vec<String>,
    pub losses: Vec<Loss>,
    pub notices: Vec<String>,
    /// The samples do not count towards a submission's verdict.
    pub ignores_samples: bool,
}

/// The file of a group or of one test.
#[derive(Clone, Default, Deserialize)]
struct Config {
    args: Option<Value>,
    input_validator_args: Option<Value>,
    input_validator_flags: Option<Value>,
    output_validator_args: Option<Value>,
    output_validator_flags: Option<Value>,
    grader_flags: Option<Value>,
    static_validation_score: Option<Value>,
}

struct Walk<'a> {
    root: &'a Root,
    constants: &'a Constants,
    /// They go before a group's own.
    checker_flags: Vec<String>,
    /// The real paths of the groups that are being read, to notice a link to one of them.
    open_groups: Vec<PathBuf>,
    lost_inputs: Vec<String>,
    /// The secret groups that have settings and no test.
    empty_groups: Vec<String>,
}

pub fn read(root: &Root, metadata: &Metadata, constants: &Constants) -> Result<Data> {
    let mut walk = Walk {
        root,
        constants,
        checker_flags: metadata.checker_flags(),
        open_groups: Vec::new(),
        lost_inputs: Vec::new(),
        empty_groups: Vec::new(),
    };
    let top = walk.group_config(&root.join("data"), &Config::default())?;
    let mut data = Data {
        ignores_samples: words(&top.grader_flags).iter().any(|flag| flag == "ignore_sample"),
        ..Data::default()
    };
    for group in JUDGED {
        data.tests.extend(walk.group(group, &top)?);
    }
    for test in &data.tests {
        // To the legacy format, a secret test's `.out` is any leftover.
        let is_sample = test.name.starts_with("sample/");
        let output = output_of(test).filter(|_| is_sample || !metadata.is_legacy());
        let is_shown = |answer: &PathBuf| {
            is_sample && !SHOWN_INSTEAD.iter().any(|other| answer.with_extension(other).exists())
        };
        if let Some(output) = output.or(test.answer.clone().filter(is_shown)) {
            data.probes.push(Probe { test: test.clone(), claim: ProbeClaim::RightOutput(output) });
        }
    }
    let unanswered = data.tests.iter().filter(|test| test.answer.is_none());
    let unanswered: Vec<String> = unanswered.map(|test| test.name.clone()).collect();
    data.defects.extend(defect(&unanswered, "no .ans file"));
    let lost = take(&mut walk.lost_inputs);
    if let Some(message) = defect(&lost, "no .in file, and cannot be judged") {
        data.lose(message, lost.iter().all(|name| is_secret(name)));
    }
    for group in &walk.empty_groups {
        data.lose(format!("{group} has no tests"), true);
    }
    walk.probes(&top, &mut data)?;
    data.defects.extend(defect(&walk.lost_inputs, "no .in file"));
    for entry in root.entries("data")? {
        let is_read = [&JUDGED[..], &INVALID_INPUTS, &OUTPUTS].concat().contains(&&*entry.name);
        if !is_read && files::walk(&entry.path).flatten().any(|it| extension(it.path()) == "in") {
            data.notices.push(format!("{} is not judged", root.show(&entry.path)));
        }
    }
    Ok(data)
}

impl Data {
    pub fn has_only_samples(&self) -> bool {
        !self.tests.is_empty() && !self.tests.iter().any(|test| is_secret(&test.name))
    }

    pub fn lose(&mut self, message: String, is_of_secret_tests: bool) {
        let is_trace = is_of_secret_tests && self.has_only_samples();
        let kind = if is_trace { LossKind::SecretData } else { LossKind::Gap };
        self.losses.push(Loss { message, kind });
    }
}

/// Whether a test or a group lies below `data/secret`.
pub fn is_secret(name: &str) -> bool {
    name.starts_with("secret/")
}

fn defect(tests: &[String], what: &str) -> Option<String> {
    match tests {
        [] => None,
        [test] => Some(format!("{test} has {what}")),
        [test, others @ ..] => {
            Some(format!("{test} and {} have {what}", counted(others.len(), "other test")))
        }
    }
}

fn output_of(test: &PackageTest) -> Option<PathBuf> {
    Some(test.answer.as_ref()?.with_extension("out")).filter(|path| path.is_file())
}

impl Walk<'_> {
    fn probes(&mut self, top: &Config, data: &mut Data) -> Result<()> {
        for group in INVALID_INPUTS {
            for test in self.group(group, top)? {
                if group != "bad" || test.answer.is_none() {
                    data.probes.push(Probe { test, claim: ProbeClaim::InvalidInput });
                }
            }
        }
        for group in OUTPUTS {
            for test in self.group(group, top)? {
                let Some(output) = output_of(&test) else {
                    data.defects.push(format!("{} lacks its .ans or .out file", test.name));
                    continue;
                };
                let claim = if group.starts_with("valid") {
                    ProbeClaim::RightOutput(output)
                } else {
                    ProbeClaim::WrongOutput(output)
                };
                data.probes.push(Probe { test: test.clone(), claim: ProbeClaim::ValidInput });
                data.probes.push(Probe { test, claim });
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &str, parent: &Config) -> Result<Vec<PackageTest>> {
        let folder = self.root.join("data").join(group);
        let Ok(real) = folder.canonicalize() else { return Ok(Vec::new()) };
        let shown = self.root.show(&folder);
        ensure!(!self.open_groups.contains(&real), "{shown} is a link to a folder that holds it");
        self.open_groups.push(real);

        let config = self.group_config(&folder, parent)?;
        let mut entries = self.root.entries(&folder)?;
        // The order is that of the tests' names, so `a` comes before `a-b` although `.` is after `-`.
        entries.sort_by_cached_key(|entry| entry.name.trim_end_matches(".in").to_owned());
        let mut tests = Vec::new();
        for entry in entries {
            let name = format!("{group}/{}", entry.name);
            if entry.path.is_dir() {
                if !name.ends_with(".files") {
                    tests.extend(self.group(&name, &config)?);
                }
            } else if let Some(name) = name.strip_suffix(".in") {
                tests.extend(self.test(name, entry.path, &config)?);
            } else if let Some(name) = name.strip_suffix(".ans")
                && entry.path.with_extension("in").symlink_metadata().is_err()
                && !entry.path.with_extension("interaction").exists()
            {
                self.lost_inputs.push(name.into());
            }
        }
        self.open_groups.pop();
        let has_settings = GROUP_FILES.iter().any(|name| folder.join(name).is_file());
        // A group may be there for the static validator alone.
        if tests.is_empty()
            && has_settings
            && is_secret(group)
            && config.static_validation_score.is_none()
        {
            self.empty_groups.push(group.into());
        }
        Ok(tests)
    }

    fn test(&mut self, name: &str, input: PathBuf, group: &Config) -> Result<Option<PackageTest>> {
        if !input.is_file() {
            self.lost_inputs.push(name.into());
            return Ok(None);
        }
        let config = self.config(&input.with_extension("yaml"), group, &Constants::default())?;
        let program_arguments = words(&config.args);
        let mut validator_arguments = validator_arguments(&config.input_validator_args);
        validator_arguments.for_all.extend(program_arguments.iter().cloned());
        let files = self.root.entries(input.with_extension("files"))?;
        let settings = TestSettings {
            program_arguments,
            checker_arguments: [self.checker_flags.clone(), words(&config.output_validator_args)]
                .concat(),
            validator_arguments,
            files: files.into_iter().map(|file| file.path).collect(),
            worth: None,
        };
        let answer = Some(input.with_extension("ans")).filter(|answer| answer.is_file());
        Ok(Some(PackageTest { name: name.into(), input: TestInput::File(input), answer, settings }))
    }

    fn group_config(&self, folder: &Path, parent: &Config) -> Result<Config> {
        let inherit = |config, name| self.config(&folder.join(name), &config, self.constants);
        GROUP_FILES.into_iter().try_fold(parent.clone(), inherit)
    }

    /// Each key that the file lacks is its parent's. The legacy names of keys become the current ones.
    fn config(&self, file: &Path, parent: &Config, constants: &Constants) -> Result<Config> {
        let parent = parent.clone();
        let Some(own) = yaml::read_filled::<Config>(self.root, file, constants)? else {
            return Ok(parent);
        };
        let input_arguments = own.input_validator_args.or(own.input_validator_flags);
        let output_arguments = own.output_validator_args.or(own.output_validator_flags);
        Ok(Config {
            args: own.args.or(parent.args),
            input_validator_args: input_arguments.or(parent.input_validator_args),
            output_validator_args: output_arguments.or(parent.output_validator_args),
            grader_flags: own.grader_flags.or(parent.grader_flags),
            static_validation_score: own.static_validation_score,
            ..Config::default()
        })
    }
}

fn words(value: &Option<Value>) -> Vec<String> {
    value.as_ref().map(Value::words).unwrap_or_default()
}

fn validator_arguments(value: &Option<Value>) -> ValidatorArguments {
    let mut arguments = ValidatorArguments::default();
    let Some(Value::Map(map)) = value else {
        arguments.for_all = words(value);
        return arguments;
    };
    if let (Some(Value::Text(name)), Some(flags)) = (map.get("name"), map.get("flags")) {
        arguments.by_name.insert(name.clone(), flags.words());
    } else {
        arguments.by_name = map.iter().map(|(name, own)| (name.clone(), own.words())).collect();
    }
    arguments
}
