//! What a hunt found out, and the files that its inputs are saved in.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::coverage::{Coverage, HuntGap, NamedSize};
use super::files::{cannot, write_whole};
use crate::base::display::escape::printable_path;
use crate::model::{Exit, ExitReasons, InputSize, Judgement, Recipe, Test};
use crate::program::{Cost, Limits, Obstacle};

/// Well within what file systems allow for one name, whatever the characters are.
const MAX_NAME_CHARACTERS: usize = 60;

pub struct HuntRecord {
    /// In the order that the programs were given.
    pub programs: Vec<Finding>,
    pub coverage: Coverage,
    pub warnings: Vec<String>,
    /// What ended the hunt early, unless that was Ctrl-C.
    pub error: Option<anyhow::Error>,
}

pub struct Finding {
    pub name: String,
    pub limits: Limits,
    pub outcome: Outcome,
}

pub enum Outcome {
    Failed(Box<Failure>),
    Survived(Box<Survival>),
    Unrunnable(Obstacle),
    /// The hunt ended before the program had run at all.
    Untried,
}

/// One run of a program on one test.
#[derive(Clone)]
pub struct Attempt {
    pub test: Arc<Test>,
    /// Whether gridrace made the input, rather than the user's generator or a stored test.
    pub is_made_up: bool,
    /// What makes exactly this input, if a recipe does.
    pub recipe: Option<SizedRecipe>,
    pub judgement: Judgement,
}

#[derive(Clone)]
pub struct SizedRecipe {
    pub recipe: Recipe,
    pub size: u64,
    /// What it makes at this size.
    pub words: String,
}

/// What a program used, alone, on one size of a recipe.
pub struct SizeCost {
    pub size: u64,
    pub cost: Cost,
    pub has_failed: bool,
    /// Whether it may have used more, had it been left to run.
    pub was_stopped: bool,
}

pub struct Failure {
    /// The smallest input that is known to fail.
    pub witness: Attempt,
    pub size: InputSize,
    /// The input that failed first.
    pub first: NamedSize,
    /// How many inputs had been tried by then.
    pub inputs_tried: u64,
    /// The last failing input that a recipe made. The witness may have been cut from it.
    pub recipe: Option<SizedRecipe>,
    /// For too much time or memory: the costs of that recipe, the smallest size first.
    pub growth: Vec<SizeCost>,
    /// Whether the hunt found no failure that is well past the limit.
    pub is_near_miss: bool,
    pub shrinking: Shrinking,
    pub reruns: Reruns,
}

/// Why shrinking stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum Shrinking {
    /// Nothing smaller failed.
    Finished,
    /// By the time, by Ctrl-C or by an error.
    CutShort,
    /// A wrong answer cannot be seen on a new input, since nothing gives the right one.
    LacksAnswers,
}

/// How a witness did when it was run again alone.
#[derive(Clone, Copy, Default)]
pub struct Reruns {
    pub runs: usize,
    pub failures: usize,
}

pub struct Survival {
    pub slowest: Attempt,
    pub hungriest: Attempt,
}

impl HuntRecord {
    /// The first reason why a hunt with no failure does not show that all is well.
    pub fn gap(&self) -> Option<HuntGap<'_>> {
        let never_ran = |finding: &&Finding| {
            matches!(finding.outcome, Outcome::Unrunnable(_) | Outcome::Untried)
        };
        let program = self.programs.iter().find(never_ran);
        program.map(|finding| HuntGap::NeverRan(&finding.name)).or_else(|| self.coverage.gap())
    }

    pub fn exit(&self) -> Exit {
        let has_error = self.error.is_some();
        ExitReasons { has_error, has_finding: self.has_failure(), has_gap: self.gap().is_some() }
            .exit()
    }

    pub fn has_failure(&self) -> bool {
        self.programs.iter().any(|finding| {
            matches!(
                finding.outcome,
                Outcome::Failed(_) | Outcome::Unrunnable(Obstacle::CompileError(_))
            )
        })
    }
}

impl Reruns {
    pub fn is_unstable(self) -> bool {
        self.failures < self.runs
    }
}

/// With several programs, each has a folder of its own.
pub struct HuntFiles {
    /// One for each program.
    folders: Vec<PathBuf>,
    pub are_saved: bool,
}

impl HuntFiles {
    pub fn new(record: &HuntRecord, out: &Path) -> Self {
        let names: Vec<_> = record.programs.iter().map(|finding| &*finding.name).collect();
        Self { folders: folders(out, &names), are_saved: false }
    }

    pub fn save(&mut self, record: &HuntRecord) -> Result<()> {
        for (program, finding) in record.programs.iter().enumerate() {
            match &finding.outcome {
                Outcome::Failed(failure) => save(&failure.witness.test, &self.smallest(program))?,
                Outcome::Survived(survival) => {
                    save(&survival.slowest.test, &self.slowest(program))?;
                    save(&survival.hungriest.test, &self.hungriest(program))?;
                }
                Outcome::Unrunnable(_) | Outcome::Untried => {}
            }
        }
        self.are_saved = true;
        Ok(())
    }

    /// A path for the report, which must not promise a file that is not there.
    pub fn shown(&self, path: &Path) -> String {
        if self.are_saved { printable_path(path) } else { "(not saved)".into() }
    }

    pub fn smallest(&self, program: usize) -> PathBuf {
        self.folders[program].join("smallest.in")
    }

    pub fn slowest(&self, program: usize) -> PathBuf {
        self.folders[program].join("slowest.in")
    }

    pub fn hungriest(&self, program: usize) -> PathBuf {
        self.folders[program].join("hungriest.in")
    }
}

/// Saves the input on which one of the problem's own tools failed, and returns its path.
pub fn save_tool_input(input: &[u8], out: &Path) -> Result<PathBuf> {
    let path = out.join("tool.in");
    write_whole(&path, input)?;
    Ok(path)
}

fn save(test: &Test, input: &Path) -> Result<()> {
    if let Some(folder) = input.parent() {
        fs::create_dir_all(folder).with_context(|| cannot("create", folder))?;
    }
    write_whole(input, &test.input)?;
    match test.answer_text() {
        Some(answer) => write_whole(&input.with_extension("ans"), answer),
        None => Ok(()),
    }
}

fn folders(out: &Path, names: &[&str]) -> Vec<PathBuf> {
    if names.len() == 1 {
        return vec![out.into()];
    }
    // Some file systems ignore case.
    let mut taken = HashSet::new();
    let mut folders = Vec::new();
    for name in names {
        let wanted = relative_path(name);
        let mut path = wanted.clone();
        let mut copy = 1;
        while !taken.insert(path.to_lowercase()) {
            copy += 1;
            path = format!("{wanted}-{copy}");
        }
        folders.push(out.join(path));
    }
    folders
}

/// A program's name as a path that stays inside the folder, and that hides nothing.
fn relative_path(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split('/').filter(|part| !part.is_empty()) {
        let mut safe = String::new();
        for c in part.chars().take(MAX_NAME_CHARACTERS) {
            let is_harmful = c.is_control() || c == '\\' || c == '.' && safe.is_empty();
            safe.push(if is_harmful { '_' } else { c });
        }
        parts.push(safe);
    }
    if parts.is_empty() { "_".into() } else { parts.join("/") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_program_gets_its_own_folder_inside_the_result() {
        let names = ["wrong/a.cpp", "A", "a", "../../up", "/etc", "/", ".lock"];
        let wanted = ["wrong/a.cpp", "A", "a-2", "_./_./up", "etc", "_", "_lock"];
        assert_eq!(folders("out".as_ref(), &names), wanted.map(|path| Path::new("out").join(path)));
    }
}
