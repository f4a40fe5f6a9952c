//! Makes the tests that a package gives as commands.

use std::collections::HashMap;
use std::sync::Mutex;
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};

use super::tool::{self, Tool};
use crate::base::display::escape::{self, printable};
use crate::base::locks::lock;
use crate::base::sys::temporary::TemporaryFolder;
use crate::program::{Ending, Executor, Job};

/// Generators that make a test, each reading what the one before printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// Each is a generator's name and then its arguments.
    pub commands: Vec<Vec<String>>,
    /// The file that the last one writes, if it does not print the test.
    pub file: Option<String>,
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let commands: Vec<String> = self.commands.iter().map(escape::command).collect();
        f.write_str(&commands.join(" | "))
    }
}

#[derive(Default)]
pub struct ScriptRunner {
    pub generators: Vec<Tool>,
    /// A command that writes several tests runs once, and its folder is kept.
    folders: Mutex<HashMap<Vec<Vec<String>>, TemporaryFolder>>,
}

impl ScriptRunner {
    pub fn new(generators: Vec<Tool>) -> Self {
        Self { generators, ..Self::default() }
    }

    pub fn make(&self, executor: &dyn Executor, script: &Script) -> Result<Vec<u8>> {
        let Some(file) = &script.file else { return self.run(executor, script, None) };
        let mut folders = lock(&self.folders);
        if !folders.contains_key(&script.commands) {
            let folder = TemporaryFolder::new("tests")?;
            self.run(executor, script, Some(&folder))?;
            folders.insert(script.commands.clone(), folder);
        }
        // Polygon takes a file that is named by the test's number with any padding.
        let folder = folders[&script.commands].path();
        let mut paths = ["", "0", "00"].iter().map(|zeros| folder.join(format!("{zeros}{file}")));
        paths.find_map(|path| fs::read(path).ok()).with_context(|| {
            printable(&format!("the generator `{script}` wrote no file named {file}")).into_owned()
        })
    }

    fn run(
        &self,
        executor: &dyn Executor,
        script: &Script,
        folder: Option<&TemporaryFolder>,
    ) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        for words in &script.commands {
            let generator = self.generators.iter().find(|tool| tool.program.name == words[0]);
            let job = Job {
                arguments: &words[1..],
                folder: folder.map(TemporaryFolder::path),
                ..generator.context("a generator has not been built")?.job(&text, text.len())
            };
            let execution = executor.run(&job)?;
            if execution.ending != Ending::Exited(0) {
                return Err(tool::generator_failure(&escape::command(words), &text, execution));
            }
            text = execution.output;
        }
        ensure!(
            folder.is_some() || !text.is_empty(),
            "the generator `{}` prints nothing",
            printable(&script.to_string())
        );
        Ok(text)
    }
}
