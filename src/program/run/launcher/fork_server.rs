//! The runner's end of a Python interpreter that forks for each run of one script.
//!
//! It runs under a launcher, as one side of a dialogue does, so it ends with all that it has started.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::connection::Launcher;
use super::supervisor::readable;
use crate::program::command::word_for;
use crate::program::run::execution::{Cost, Ending, Figures};
use crate::program::run::protocol::{INPUT, OUTPUT, Reply, Request};

const SERVER: &str = include_str!("fork_server.py");
const LONGEST_START: Duration = Duration::from_secs(2);
/// A longer run would gain little. No watchdog looks at one, so this also bounds its memory.
const LONGEST_RUN: Duration = Duration::from_millis(100);
/// So much always passes through a pipe in one piece.
const MAX_MESSAGE_BYTES: usize = 512;

pub struct ForkServer {
    request: Request,
    requests: File,
    replies: File,
    /// How many runs it has been asked for.
    pub runs: usize,
}

impl ForkServer {
    /// `script` is the place of the script among the words of `plain`. `home` is the launcher's folder.
    pub fn start(
        launcher: &mut Launcher,
        plain: &Request,
        script: usize,
        home: &Path,
    ) -> Result<Self> {
        let mut request = Request { is_in_dialogue: true, is_watched: false, ..plain.clone() };
        request.words.truncate(script + 1);
        request.words.splice(script..script, ["-c".into(), SERVER.into()]);
        request.words.extend([INPUT, OUTPUT].map(|name| word_for(&home.join(name))));
        let (_, pipes) = launcher.start_in_dialogue(&request)?;
        let [requests, replies] = pipes.map(File::from);
        let mut server = Self { request, requests, replies, runs: 0 };
        server.receive(LONGEST_START)?;
        Ok(server)
    }

    /// After an error, the server must be stopped.
    pub fn run(&mut self, arguments: &[String]) -> Result<Reply> {
        self.runs += 1;
        let line = String::from_iter(arguments.iter().map(|word| format!("{word}\0"))) + "\n";
        ensure!(line.len() <= MAX_MESSAGE_BYTES, "the arguments are too long");
        self.requests.write_all(line.as_bytes())?;
        let (status, seconds, peak_bytes, error_length) =
            serde_json::from_slice(&self.receive(LONGEST_RUN)?)?;
        let code = ExitStatus::from_raw(status).code().context("the script was killed")?;
        Ok(Reply {
            ending: Ending::Exited(code),
            cost: Cost {
                cpu_seconds: seconds,
                wall_seconds: seconds,
                blocked_seconds: 0.0,
                peak_bytes,
                is_estimated: true,
            },
            figures: Figures::new(),
            short_output: None,
            errors: String::new(),
            error_length,
            has_read_input: true,
        })
    }

    /// Leaves the launcher ready for another request.
    pub fn stop(self, launcher: &mut Launcher) -> Result<()> {
        launcher.stop()?;
        launcher.receive::<Reply>(&self.request, Vec::new()).map(drop)
    }

    fn receive(&mut self, patience: Duration) -> Result<Vec<u8>> {
        ensure!(readable([self.replies.as_fd()], patience)? == [true], "the script is slow");
        let mut message = [0; MAX_MESSAGE_BYTES];
        let length = self.replies.read(&mut message)?;
        ensure!(length > 0, "the interpreter has ended");
        Ok(message[..length].into())
    }
}
