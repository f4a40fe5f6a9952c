//! What a package may set for one test, besides its text.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::scoring::Worth;
use crate::program::Job;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TestSettings {
    pub program_arguments: Vec<String>,
    pub checker_arguments: Vec<String>,
    pub validator_arguments: ValidatorArguments,
    /// They are put in the working folder of the program, and of the validators.
    pub files: Vec<PathBuf>,
    /// Only a test of a scored problem has one.
    pub worth: Option<Worth>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValidatorArguments {
    pub for_all: Vec<String>,
    pub by_name: BTreeMap<String, Vec<String>>,
}

impl TestSettings {
    /// A solution's run, with the arguments and the files that the test has for it.
    pub fn given_to<'a>(&'a self, job: Job<'a>) -> Job<'a> {
        Job { arguments: &self.program_arguments, files: &self.files, ..job }
    }
}

impl ValidatorArguments {
    /// A validator may be named with its extension or without.
    pub fn of(&self, validator: &str) -> Vec<String> {
        let stem = validator.rsplit_once('.').map_or(validator, |(stem, _)| stem);
        let own = self.by_name.get(validator).or_else(|| self.by_name.get(stem));
        own.into_iter().flatten().chain(&self.for_all).cloned().collect()
    }
}
