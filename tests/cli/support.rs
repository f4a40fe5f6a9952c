//! A scratch folder to run the binary in.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const KEYS: &str = "1\n2 5\n**B**\n**$*b\n0\n";
pub const WIND: &str = "3 5\n9 0 0 0 4\n4 0 0 0 0\n0 0 0 0 3\n";
pub const GROWTH: &str = "2 2\noo\no.\n3\n";

pub type Row = HashMap<String, String>;

pub struct Sandbox(tempfile::TempDir);

pub struct Done {
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    #[cfg(unix)]
    pub fn write_executable(&self, name: &str, content: &str) -> &Self {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(self.write(name, content).path(name), permissions).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn copy_folder(&self, from: &Path, to: &str) {
        for entry in walkdir::WalkDir::new(from)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            self.write(
                &format!("{to}/{}", entry.path().strip_prefix(from).unwrap().display()),
                fs::read(entry.path()).unwrap(),
            );
        }
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    pub fn column(&self, name: &str, column: &str) -> Vec<String> {
        self.rows(name).into_iter().map(|row| row[column].clone()).collect()
    }

    /// The arguments are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridrace"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("RUST_BACKTRACE");
        command.env_remove("CC").env_remove("CXX");
        // The tests share one build cache, which is not the user's.
        command.env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs gridrace, and demands this exit code.
    #[track_caller]
    pub fn run(&self, code: i32, arguments: &str) -> Done {
        finish(code, self.command(arguments).spawn().unwrap())
    }
}

#[track_caller]
pub fn finish(code: i32, child: Child) -> Done {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{out}\n{err}");
    Done { out, err }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// The patience is only a guard against hanging.
#[track_caller]
pub fn wait_until(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[cfg(unix)]
pub fn interrupt(child: &Child) {
    rustix::process::kill_process(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::INT,
    )
    .unwrap();
}

/// A `--program` option for a solution with a known mistake, named after it.
pub fn mistaken(problem: &str, mistake: &str) -> String {
    static BINARY: LazyLock<String> = LazyLock::new(|| {
        let binary = format!("{}/mistaken", env!("CARGO_TARGET_TMPDIR"));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/mistaken.rs");
        let own = format!("{binary}-{}", std::process::id());
        assert!(
            Command::new("rustc")
                .args(["-O", "--edition", "2024", source, "-o", &own])
                .status()
                .unwrap()
                .success()
        );
        fs::rename(own, &binary).unwrap();
        binary
    });
    format!(
        "--program {}",
        shell_words::quote(&format!(
            "{mistake}={} {problem} {mistake}",
            shell_words::quote(&BINARY)
        ))
    )
}

/// Runs each command that a hunt printed to repeat a failure, and demands that it finds one.
#[track_caller]
pub fn repeat(sandbox: &Sandbox, hunt: &Done) -> Vec<Done> {
    let commands: Vec<_> =
        hunt.out.lines().filter_map(|line| line.strip_prefix("  gridrace ")).collect();
    assert!(!commands.is_empty(), "{}", hunt.out);
    commands.into_iter().map(|command| sandbox.run(1, command)).collect()
}
