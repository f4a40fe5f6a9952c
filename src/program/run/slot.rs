//! A launcher with its files and its working folder, which serves one job at a time.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::execution::{Ending, Execution};
use super::job::{BuildStep, DialogueJob, Job};
use super::launcher::{ForkServer, Launcher, relay};
use super::protocol::{INPUT, OUTPUT, Reply, Request};
use super::workspace::{Workspace, vacate};
use crate::base::sys::temporary::TemporaryFolder;
use crate::program::language::FULL_HEAP_FILE;

const CANNOT_WRITE: &str = "cannot write a temporary file";
const CANNOT_PREPARE: &str = "cannot make a working folder";
const CANNOT_READ: &str = "cannot read a temporary file";
/// The forks of one interpreter share its seed for hashes, so a new one starts after this many.
const RUNS_OF_A_SERVER: usize = 100;

pub struct Slot {
    // The launcher comes first, so that its programs are dead before their folder is removed.
    launcher: Launcher,
    /// What the launcher runs, if the slot is for warm runs.
    server: Option<ForkServer>,
    input: File,
    workspace: Workspace,
    folder: TemporaryFolder,
}

/// An execution, with what else the slot saw of it.
pub struct SlotRun {
    pub execution: Execution,
    pub has_read_input: bool,
    /// The files that the program made or changed unasked, from its working folder if they lie in
    /// it. That is undone by now.
    pub written_files: Vec<String>,
    pub lacks_output_file: bool,
}

/// A job whose files are in place.
struct Prepared {
    request: Request,
    folder: PathBuf,
    /// What was put in the working folder, or is expected there.
    given: Vec<PathBuf>,
    output_file: Option<PathBuf>,
}

impl Slot {
    pub fn new() -> Result<Self> {
        let folder = TemporaryFolder::new("run")?;
        let input = File::create(folder.path().join(INPUT)).context(CANNOT_WRITE)?;
        File::create(folder.path().join(OUTPUT)).context(CANNOT_WRITE)?;
        Ok(Self {
            launcher: Launcher::start(folder.path())?,
            server: None,
            input,
            workspace: Workspace::new(folder.path()).context(CANNOT_PREPARE)?,
            folder,
        })
    }

    /// A run that missed some of the user's files does not count, and is repeated with them.
    pub fn run(&mut self, job: &Job) -> Result<SlotRun> {
        loop {
            let prepared = self.prepare(job)?;
            let reply = self.launcher.run(&prepared.request)?;
            if let Some(run) = self.conclude(job, prepared, reply)? {
                return Ok(run);
            }
        }
    }

    /// Runs the Python script at this place among the job's words, which must be the slot's only one.
    /// `None` if it was slow, or has missed files.
    pub fn run_warm(&mut self, job: &Job, script: usize) -> Result<Option<Execution>> {
        let prepared = self.prepare(job)?;
        let request = &prepared.request;
        let mut server = match self.server.take() {
            Some(server) => server,
            None => ForkServer::start(&mut self.launcher, request, script, self.folder.path())?,
        };
        let Ok(reply) = server.run(&request.words[script + 1..]) else {
            server.stop(&mut self.launcher)?;
            self.workspace.tidy()?;
            return Ok(None);
        };
        let run = self.conclude(job, prepared, reply)?;
        if run.is_some() && server.runs < RUNS_OF_A_SERVER {
            self.server = Some(server);
        } else {
            server.stop(&mut self.launcher)?;
        }
        Ok(run.map(|run| run.execution))
    }

    /// Runs the program here and the interactor in `other`. `None` if either has missed files.
    pub fn converse(
        &mut self,
        other: &mut Self,
        job: &DialogueJob,
    ) -> Result<Option<[SlotRun; 2]>> {
        let mut ours = self.prepare(job.program)?;
        let mut theirs = other.prepare(job.interactor)?;
        ours.request.is_in_dialogue = true;
        theirs.request.is_in_dialogue = true;
        let sides = [(&mut self.launcher, &ours.request), (&mut other.launcher, &theirs.request)];
        let ([reply, their_reply], transcript) = relay(sides, job.accepting_codes)?;
        let run = self.conclude(job.program, ours, reply)?;
        let their_run = other.conclude(job.interactor, theirs, their_reply)?;
        Ok(run.zip(their_run).map(|(mut run, their_run)| {
            run.execution.dialogue = transcript.to_string();
            [run, their_run]
        }))
    }

    fn prepare(&mut self, job: &Job) -> Result<Prepared> {
        let folder = self.workspace.prepare(job.program).context(CANNOT_PREPARE)?;
        let root = self.workspace.root().to_string_lossy().into_owned();
        let output_name = job.program.named_files.output.as_ref();
        let output_file = output_name.map(|name| vacate(&folder, name.as_ref()));
        let mut given = self.give_files(job, &folder).context(CANNOT_WRITE)?;
        given.extend(output_file.clone());
        let request = job.request(&root, &folder, output_file.as_deref());
        Ok(Prepared { request, folder, given, output_file })
    }

    /// Collects what the run has left, and tidies up. `None` if it has missed files.
    fn conclude(&mut self, job: &Job, prepared: Prepared, reply: Reply) -> Result<Option<SlotRun>> {
        let Prepared { folder, given, output_file, .. } = prepared;
        let root = self.workspace.root().to_string_lossy().into_owned();
        let has_read_input = reply.has_read_input || job.input.is_empty();
        let mut execution = self.execution(reply)?;
        execution.errors = execution.errors.replace(&root, "");
        if let Some(file) = &output_file {
            replace_output(&mut execution, file, job.max_output_bytes).context(CANNOT_READ)?;
        }
        let sign = job.folder.unwrap_or(&folder).join(FULL_HEAP_FILE);
        execution.has_filled_heap = fs::remove_file(sign).is_ok();
        let lacks_output_file = output_file.is_some_and(|file| !file.is_file());

        let has_missed_files = self.workspace.fetch_missed().context(CANNOT_PREPARE)?;
        let written = self.workspace.tidy().context("cannot clean a working folder")?;
        let name = |path: &PathBuf| {
            let inside = path.strip_prefix(&folder).unwrap_or(path);
            inside.to_string_lossy().replace(&root, "")
        };
        let written_files = written.iter().filter(|path| !given.contains(path)).map(name).collect();
        let run = SlotRun { execution, has_read_input, written_files, lacks_output_file };
        Ok((!has_missed_files).then_some(run))
    }

    pub fn run_build_step(&mut self, step: &BuildStep) -> Result<Execution> {
        self.write_input(&[]).context(CANNOT_WRITE)?;
        let reply = self.launcher.run(&step.request(self.folder.path()))?;
        self.execution(reply)
    }

    /// Puts the input and the job's files in place. Returns what is new in the working folder.
    fn give_files(&mut self, job: &Job, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut given = Vec::new();
        for file in job.program.working_files.iter().chain(job.files) {
            let copy = vacate(folder, file.file_name().ok_or(io::ErrorKind::InvalidInput)?);
            copy_all(file, &copy)?;
            given.push(copy);
        }
        if let Some(name) = &job.program.named_files.input {
            let file = vacate(folder, OsStr::new(name));
            fs::write(&file, job.input)?;
            given.push(file);
            self.write_input(&[])?;
        } else {
            self.write_input(job.input)?;
        }
        Ok(given)
    }

    fn write_input(&mut self, input: &[u8]) -> io::Result<()> {
        // Cutting the file to nothing first would make some file systems flush it.
        self.input.rewind()?;
        self.input.write_all(input)?;
        // Asking costs far less than setting.
        if self.input.seek(SeekFrom::End(0))? > input.len() as u64 {
            self.input.set_len(input.len() as u64)?;
        }
        Ok(())
    }

    fn execution(&self, reply: Reply) -> Result<Execution> {
        let output = match reply.short_output {
            Some(text) => text.into_bytes(),
            None => fs::read(self.folder.path().join(OUTPUT)).context(CANNOT_READ)?,
        };
        Ok(Execution {
            errors: reply.errors,
            error_length: reply.error_length,
            figures: reply.figures,
            ..Execution::new(reply.ending, reply.cost, output)
        })
    }
}

/// Takes the output from the file that the program was to write. A missing one counts as empty.
fn replace_output(execution: &mut Execution, file: &Path, max_bytes: u64) -> io::Result<()> {
    if execution.ending == Ending::TooMuchOutput && execution.output.len() as u64 == max_bytes {
        return Ok(());
    }
    execution.output.clear();
    if file.is_file() {
        File::open(file)?.take(max_bytes).read_to_end(&mut execution.output)?;
        if file.metadata()?.len() > max_bytes {
            execution.ending = Ending::TooMuchOutput;
        }
    }
    Ok(())
}

/// Copies a file, or a folder with all that is in it.
fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    for entry in WalkDir::new(from).follow_links(true) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
