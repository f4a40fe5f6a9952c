//! Running out of memory or of room on the disk.

use std::process::{Command, Stdio};

use crate::support::*;

/// Runs gridrace after a `ulimit` with these options, and demands exit code 2.
fn fails_under(sandbox: &Sandbox, ulimit: &str, arguments: &str) -> Done {
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        &format!("ulimit {ulimit}; exec \"$0\" {arguments}"),
        env!("CARGO_BIN_EXE_gridrace"),
    ]);
    shell.current_dir(sandbox.path("")).env("RUST_BACKTRACE", "1");
    shell.env("XDG_CACHE_HOME", sandbox.path("cache"));
    finish(2, shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn too_little_memory_is_one_line_and_exit_code_2() {
    let sandbox = Sandbox::new();
    sandbox.write("far.in", "1 1\no\n9000\n");
    let done = fails_under(&sandbox, "-v 200000", "solve growth far.in --variant canvas");
    assert_eq!(done.err, "error: out of memory\n");
}

#[test]
fn a_full_disk_leaves_no_cut_file() {
    let sandbox = Sandbox::new();
    let done = fails_under(&sandbox, "-f 4", "gen keys --family open --size 5,200 --out data");
    assert_has(&done.err, &["cannot write"]);
    let files = std::fs::read_dir(sandbox.path("data")).unwrap().flatten();
    let mut names: Vec<_> = files.map(|file| file.file_name()).collect();
    names.sort();
    assert_eq!(names, ["open-5x5-1.ans", "open-5x5-1.in"]);
}

#[test]
fn a_full_disk_is_no_compile_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "char table[100000] = {1}; int main(int n) { return table[n]; }");
    let done = fails_under(&sandbox, "-f 16", "run growth --program a.c");
    assert_has(&done.err, &["no room to build"]);
}

#[test]
fn more_programs_than_open_files_are_built() {
    let sandbox = Sandbox::new();
    for number in 0..110 {
        sandbox.write(&format!("group/{number}.c"), number.to_string());
    }
    // Each build is a script, which is quick to make.
    let compiler = "#!/bin/sh\nuntil test $# = 0 -o \"$1\" = -o; do shift; done\n\
        test $# = 0 || { printf '#!/bin/sh\\necho 36' > $2; chmod +x $2; }";
    sandbox.write("case.in", GROWTH).write_executable("cc", compiler).write("no-cache", "");
    for cache in ["cache", "no-cache"] {
        let script = "ulimit -n 100; exec \"$0\" run growth --cases case.in --rounds 0 --threads 2 --program group";
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_gridrace")]).current_dir(sandbox.path(""));
        shell.env("XDG_CACHE_HOME", sandbox.path(cache)).env("CC", sandbox.path("cc"));
        finish(0, shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    }
}
