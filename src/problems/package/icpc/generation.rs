//! Runs a package's own tool for its test data on a copy, which stays in the cache.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::data;
use super::generated::{self, DataTool, TestList};
use super::metadata::Metadata;
use crate::base::display::escape::{self, printable, printable_path};
use crate::base::sys::temporary::remove_all;
use crate::model::ToolFailure;
use crate::problems::package::Constants;
use crate::problems::package::files::{ConfigFile, Root, fingerprint};
use crate::problems::package::staging::copy_all;
use crate::program::{
    self, CacheEntry, Ending, Execution, Executor, Job, Limits, ProcessExecutor, Source,
};

/// They only stop a tool that hangs.
const LIMITS: Limits = Limits { seconds: 4.0 * 3600.0, megabytes: 64 << 10 };
const BAPC_VERSION: &str = "2025-09";
/// In the cache entry: the finished copy, and what is only needed to make it.
const COPY: &str = "package";
const WORK: &str = "work";

pub struct GeneratedCopy {
    pub root: Root,
    /// BAPCtools may have upgraded it, along with the data's settings.
    pub metadata: Metadata,
    pub entry: CacheEntry,
}

pub fn generate(root: &Root, tool: &DataTool) -> Result<GeneratedCopy> {
    let (DataTool::Bapc(script) | DataTool::Script(_, script)) = tool;
    let sourced = match tool {
        DataTool::Bapc(_) => Vec::new(),
        DataTool::Script(..) => sourced_files(root, script)?,
    };
    // Saving a submission that makes no answer must not cost the data.
    let submissions = root.join("submissions");
    let is_needed = |path: &Path| {
        let folder = path.strip_prefix(&submissions).ok().and_then(|inner| inner.iter().next());
        folder
            .is_none_or(|name| name == "accepted" || script.text.contains(&*name.to_string_lossy()))
    };
    let outside: Vec<_> = sourced.iter().map(|file| root.join("data").join(file)).collect();
    let paths = [&root.path].into_iter().chain(&outside).map(PathBuf::as_path);
    let key = fingerprint("icpc", paths, is_needed)?;
    let entry = program::cached_data(&key, &root.notices, |folder| {
        // The copy has the whole path of the original, so that `../../tools` means the same from it.
        let work = folder.join(WORK);
        let copy = work.join(PathBuf::from_iter(root.path.iter().skip(1)));
        copy_all(
            std::slice::from_ref(&root.path),
            copy.parent().unwrap_or(&work),
            &Constants::default(),
        )?;
        for (file, original) in sourced.iter().zip(&outside) {
            let to = copy.join("data").join(file);
            fs::create_dir_all(to.parent().unwrap_or(&work))?;
            fs::write(to, fs::read(original)?)?;
        }
        let copy = Root { path: copy, ..root.clone() };
        match tool {
            DataTool::Bapc(_) => run_bapc(&copy, &work)?,
            DataTool::Script(name, _) => run_script(&copy, &work, name)?,
        }
        fs::rename(&copy.path, folder.join(COPY))?;
        remove_all(&work);
        Ok(())
    })?;
    let root = Root { path: entry.folder.join(COPY), ..root.clone() };
    Ok(GeneratedCopy { metadata: Metadata::read(&root)?, root, entry })
}

/// The files that a script reads with `.` or `source`, as seen from `data/`.
fn sourced_files(root: &Root, script: &ConfigFile) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for line in script.text.lines() {
        let words = shell_words::split(line).unwrap_or_default();
        let [command, file, ..] = &words[..] else { continue };
        let steps_up = Path::new(file).iter().filter(|part| *part == "..").count();
        let is_relative = !file.starts_with(['/', '~']) && !file.contains('$');
        if [".", "source"].contains(&&**command) && is_relative {
            ensure!(
                root.join("data").join(file).is_file() && steps_up <= root.path.iter().count(),
                "{} needs {}, which is missing; get it with `git submodule update --init`, or \
                 from https://github.com/Kodsport/testdata_tools",
                script.shown,
                printable(file)
            );
            files.push(file.into());
        }
    }
    Ok(files)
}

fn run_bapc(copy: &Root, work: &Path) -> Result<()> {
    ensure!(
        program::on_path("bt").is_some(),
        "the test data of {} has not all been generated, and that takes `bt`; install it with \
         `pipx install bapctools`",
        printable_path(&copy.shown)
    );
    if !copy.manifest("problem.yaml")?.is_some_and(|file| file.text.contains(BAPC_VERSION)) {
        // If this fails, so does what follows, which says why.
        run(copy, work, &copy.path, &["bt", "upgrade", "-B"])?;
    }
    let words = ["bt", "generate", "-B", "--no-visualizer"];
    let execution = run(copy, work, &copy.path, &words)?;
    // A mere warning makes it exit with 1 too, so it is judged by what it has made.
    let metadata = Metadata::read(copy)?;
    let tests = data::read(copy, &metadata, &metadata.constants())?.tests;
    let list = TestList::read(copy)?;
    match execution.ending {
        Ending::Exited(0) => Ok(()),
        Ending::Exited(1) if generated::needed_tool(copy, list.as_ref(), &tests)?.is_none() => {
            Ok(())
        }
        _ => Err(failure(&words, execution)),
    }
}

fn run_script(copy: &Root, work: &Path, name: &str) -> Result<()> {
    let words = ["bash", name];
    let execution = run(copy, work, &copy.join("data"), &words)?;
    match execution.ending {
        Ending::Exited(0) => Ok(()),
        _ if program::on_path("pypy3").is_some() => Err(failure(&words, execution)),
        _ => Err(failure(&words, execution)
            .context("testdata_tools runs Python with PyPy, which is missing (Debian: pypy3)")),
    }
}

/// The tool's temporary files go to `work`.
fn run(copy: &Root, work: &Path, folder: &Path, words: &[&str]) -> Result<Execution> {
    let shown = printable_path(&copy.shown);
    copy.notices.note(format!("running `{}` on a copy of {shown}", printable(&words.join(" "))));
    let scratch = format!("TMPDIR={}", work.display());
    let command = escape::command(["env", &scratch].iter().chain(words));
    let tool = program::build_all(&[Source::from_command(&command)?], &copy.notices)?.remove(0);
    ProcessExecutor::new(&copy.notices)
        .run(&Job { folder: Some(folder), ..Job::new(&tool, &[], LIMITS) })
}

fn failure(words: &[&str], execution: Execution) -> anyhow::Error {
    let message =
        format!("`{}` did not make the tests: {}", words.join(" "), execution.describe_ending());
    let errors = String::from_utf8_lossy(&execution.output).into_owned() + &execution.errors;
    ToolFailure { message, ending: execution.ending, input: Vec::new(), errors }.into()
}
