//! A validator reads an input, and its exit code says whether the judge may send it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::definition::Definition;
use super::stored::TestFiles;
use super::tool::{self, Protocol, Tool};
use crate::base::locks::lock;
use crate::model::{Test, TestSettings, Validity};
use crate::program::{Ending, Executor, Job, Uncaught};
use crate::shape::Constraints;

/// The ICPC format exits with this for a valid input, and all others with 0.
const ICPC_VALID: i32 = 42;
/// SIGABRT, which a failed `assert` or an uncaught exception raises in compiled languages.
const ABORTED: Ending = Ending::Signalled(6);

/// All that has a say in whether an input is valid, and in which group of tests.
pub struct Validators {
    pub programs: Vec<Validator>,
    pub constraints: Option<Constraints>,
    is_strict: bool,
    /// False if there are none, one cannot run here, or there are only incomplete constraints.
    pub are_complete: bool,
    /// The different settings of the tests, for inputs that have none of their own. There is at
    /// least one, and the last group's come first, since that is usually the most general.
    group_settings: Vec<Arc<TestSettings>>,
    /// The group that a new input is valid in, by the input's hash, if that is not the first.
    groups_of_inputs: Mutex<HashMap<u64, usize>>,
}

pub struct Validator {
    pub tool: Tool,
    pub protocol: Protocol,
}

impl Validators {
    /// `programs` are those of the definition that can run here.
    pub(super) fn new(
        programs: Vec<Validator>,
        constraints: Option<Constraints>,
        definition: &Definition,
    ) -> Self {
        let is_stated = constraints.as_ref().is_some_and(Constraints::is_complete);
        Self {
            are_complete: programs.len() == definition.validators.len()
                && (is_stated || !programs.is_empty()),
            programs,
            constraints,
            is_strict: definition.is_strict,
            group_settings: group_settings(&definition.tests),
            groups_of_inputs: Mutex::default(),
        }
    }

    /// Whether there is a program, or there are constraints.
    pub fn exist(&self) -> bool {
        !self.programs.is_empty() || self.constraints.is_some()
    }

    pub fn validate(&self, executor: &dyn Executor, test: &Test) -> Result<Validity> {
        if let Some(breach) = self.breach(test) {
            return Ok(Validity::Invalid(breach));
        }
        let Some((validator, mut reason)) = self.objection(executor, test)? else {
            return Ok(Validity::Valid { cases: None });
        };
        if self.programs.len() > 1 {
            reason = format!("{reason} (says {})", validator.program.name);
        }
        Ok(Validity::Invalid(format!("{}: {reason}", test.label())))
    }

    pub fn ensure_valid(&self, executor: &dyn Executor, test: &Test) -> Result<()> {
        if let Some(breach) = self.breach(test) {
            return Err(tool::contradiction(test, breach));
        }
        if let Some((validator, reason)) = self.objection(executor, test)? {
            let message = format!("{} rejects {}: {reason}", validator.title(), test.label());
            return Err(tool::contradiction(test, message));
        }
        Ok(())
    }

    /// A new input gets those of the group whose validators have accepted it.
    pub fn settings_of<'a>(&'a self, test: &'a Test) -> &'a TestSettings {
        match (&test.settings, &self.group_settings[..]) {
            (Some(settings), _) | (None, [settings]) => settings,
            (None, groups) => {
                let hash = xxh3_64(&test.input);
                &groups[lock(&self.groups_of_inputs).get(&hash).copied().unwrap_or(0)]
            }
        }
    }

    /// How the test departs from the constraints, if it does.
    fn breach(&self, test: &Test) -> Option<String> {
        let judge =
            if self.is_strict { Constraints::strict_objection } else { Constraints::objection };
        Some(format!("{}: {}", test.label(), judge(self.constraints.as_ref()?, &test.input)?))
    }

    /// A validator that rejects the test, and why. A new input is valid if it is so in any group.
    fn objection(&self, executor: &dyn Executor, test: &Test) -> Result<Option<(&Tool, String)>> {
        let own = test.settings.as_slice();
        let mut first_objection = None;
        let groups = if own.is_empty() { &self.group_settings } else { own };
        'groups: for (group, settings) in groups.iter().enumerate() {
            for validator in &self.programs {
                if let Some(reason) = validator.objection(executor, test, settings)? {
                    first_objection.get_or_insert((&validator.tool, reason));
                    continue 'groups;
                }
            }
            if group > 0 {
                lock(&self.groups_of_inputs).insert(xxh3_64(&test.input), group);
            }
            return Ok(None);
        }
        Ok(first_objection)
    }
}

fn group_settings(tests: &[TestFiles]) -> Vec<Arc<TestSettings>> {
    let mut different: Vec<Arc<TestSettings>> = Vec::new();
    for settings in tests.iter().rev().filter_map(|test| test.settings.as_ref()) {
        let arguments = &settings.validator_arguments;
        if different.iter().all(|known| known.validator_arguments != *arguments) {
            different.push(Arc::clone(settings));
        }
    }
    if different.is_empty() { vec![Arc::default()] } else { different }
}

impl Validator {
    /// Why the input is invalid, if it is.
    fn objection(
        &self,
        executor: &dyn Executor,
        test: &Test,
        settings: &TestSettings,
    ) -> Result<Option<String>> {
        let mut arguments = Vec::new();
        if matches!(self.protocol, Protocol::Icpc | Protocol::Testlib) {
            arguments = settings.validator_arguments.of(&self.tool.program.name);
        }
        let job = self.tool.job(&test.input, test.input.len());
        let mut execution =
            executor.run(&Job { arguments: &arguments, files: &settings.files, ..job })?;
        let is_mistaken = self.tool.program.uncaught(&mut execution) == Some(Uncaught::Mistake);
        let is_rejection = match (self.protocol, execution.ending) {
            (Protocol::Icpc, Ending::Exited(0)) => {
                return Ok(Some(format!("exit code 0, where {ICPC_VALID} would mean valid")));
            }
            (_, Ending::Exited(0)) => return Ok(None),
            (Protocol::Plain | Protocol::Icpc, Ending::Exited(ICPC_VALID)) => return Ok(None),
            (Protocol::Checktestdata, ending) => ending == Ending::Exited(1),
            (_, Ending::Exited(_)) => !is_mistaken && !tool::did_not_start(&execution),
            (_, ending) => ending == ABORTED,
        };
        if is_rejection {
            Ok(Some(tool::message(&execution)))
        } else {
            Err(self.tool.failure(test, execution))
        }
    }

    /// For a grammar: whether the program that reads it is installed.
    pub fn has_reader(&self, executor: &dyn Executor) -> Result<bool> {
        if self.tool.program.obstacle.is_some() {
            return Ok(false);
        }
        let execution = executor.run(&self.tool.job(&[], 0))?;
        Ok(!tool::did_not_start(&execution) && !execution.errors.contains("No module named"))
    }
}
