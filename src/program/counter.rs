//! Counts the instructions that a program carries out, and finds the lines that they belong to.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use super::built::Program;
use super::limits::{Allowance, Limits};
use super::run::job::promised_stack;
use super::{command, environment};
use crate::base::sys::temporary::TemporaryFolder;

/// The verdict is given by then, so these limits only have to stop a run that never ends.
const ROOM_TO_COUNT: Allowance = Allowance::time(100.0, 30.0).memory(2, 1024);
/// How the files with the counts begin.
const COUNTS: &str = "counts";
/// Without scaling, the two kinds of core in one processor add up.
const PERF_ARGUMENTS: [&str; 5] = ["stat", "-x,", "--no-scale", "-e", "instructions:u"];
/// What cachegrind calls a file or a function that it does not know.
const UNKNOWN: &str = "???";

/// A tool that counts, with its path.
pub enum Counter {
    Cachegrind(PathBuf),
    /// It reads the processor's own counters, which know no lines.
    Perf(PathBuf),
}

/// What is not known is empty, or 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CodeLine {
    pub function: String,
    pub file: String,
    pub number: u32,
}

/// The instructions of each line.
pub type Profile = HashMap<CodeLine, u64>;

/// A program inside a counter, for one run.
pub struct CountedProgram<'a> {
    pub program: Program,
    pub limits: Limits,
    counter: &'a Counter,
    folder: TemporaryFolder,
}

impl Counter {
    pub fn find() -> Result<Self> {
        if let Some(valgrind) = command::on_path("valgrind") {
            return Ok(Self::Cachegrind(valgrind));
        }
        match command::on_path("perf") {
            Some(perf) if has_counters(&perf) => Ok(Self::Perf(perf)),
            _ => bail!(
                "--metric instructions needs valgrind: install it (Debian: apt install valgrind). \
                 perf does too, on a Linux machine that lets it read the processor's counters"
            ),
        }
    }

    pub fn wrap(&self, program: &Program, limits: Limits) -> Result<CountedProgram<'_>> {
        let folder = TemporaryFolder::new("count")?;
        let mut program = program.clone();
        program.wrapper = self.words(&command::word_for(folder.path()), limits);
        // Python's order of sets, and so its work, differs from run to run unless this is fixed.
        let seed = environment::named("PYTHONHASHSEED").unwrap_or("0");
        program.environment.push(("PYTHONHASHSEED".into(), seed.into()));
        Ok(CountedProgram { program, limits: ROOM_TO_COUNT.apply(limits), counter: self, folder })
    }

    fn words(&self, folder: &str, limits: Limits) -> Vec<String> {
        let (Self::Cachegrind(tool) | Self::Perf(tool)) = self;
        let mut words = vec![command::word_for(tool)];
        if let Self::Perf(_) = self {
            words.extend(PERF_ARGUMENTS.map(String::from));
            words.extend(["-o".into(), format!("{folder}/{COUNTS}"), "--".into()]);
            return words;
        }
        // A user's .valgrindrc may hold options for another tool.
        let options = "--command-line-only=yes --tool=cachegrind --cache-sim=no --vgdb=no -q \
            --trace-children=yes";
        words.extend(options.split(' ').map(String::from));
        words.push(format!("--main-stacksize={}", promised_stack(limits)));
        words.push(format!("--cachegrind-out-file={}/{COUNTS}.%p", folder.replace('%', "%%")));
        words
    }
}

/// Virtual machines often have none.
fn has_counters(perf: &Path) -> bool {
    let trial = Command::new(perf).args(PERF_ARGUMENTS).args(["--", "true"]).output();
    trial.is_ok_and(|trial| perf_count(&String::from_utf8_lossy(&trial.stderr)) > 0)
}

impl CountedProgram<'_> {
    /// What the run has counted, in all its processes.
    pub fn profile(&self) -> Result<Profile> {
        let mut profile = Profile::new();
        for entry in fs::read_dir(self.folder.path())? {
            let path = entry?.path();
            if path.file_stem() != Some(COUNTS.as_ref()) {
                continue;
            }
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            match self.counter {
                Counter::Cachegrind(_) => add_cachegrind_counts(&text, &mut profile),
                Counter::Perf(_) => profile.extend([(CodeLine::default(), perf_count(&text))]),
            }
        }
        Ok(profile)
    }
}

/// Each row starts with a count, or with words such as `<not supported>`.
fn perf_count(text: &str) -> u64 {
    text.lines().filter_map(|row| row.split(',').next()?.parse::<u64>().ok()).sum()
}

/// A row is a line's number and its count, under the last `fl=` for its file and `fn=` for its function.
fn add_cachegrind_counts(text: &str, profile: &mut Profile) {
    let known = |name: &str| if name == UNKNOWN { String::new() } else { name.into() };
    let mut line = CodeLine::default();
    for row in text.lines() {
        let mut numbers = row.split_whitespace().map_while(|word| word.parse::<u64>().ok());
        if let Some(file) = row.strip_prefix("fl=") {
            line.file = known(file);
        } else if let Some(function) = row.strip_prefix("fn=") {
            line.function = known(function);
        } else if let Some((number, count)) = numbers.next().zip(numbers.next()) {
            *profile.entry(CodeLine { number: number as u32, ..line.clone() }).or_default() +=
                count;
        }
    }
}
