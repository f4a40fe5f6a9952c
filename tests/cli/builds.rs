//! Building source files, and the cache. C serves for all, since Rust itself needs its compiler.

use std::fs;
use std::process::Child;

use crate::programs::{ONE_CASE, sandbox};
use crate::support::*;

const PRINT_ANSWER: &str = "#include <stdio.h>\nint main() { printf(\"%d\", ANSWER); }\n";

/// A sandbox with a cache of its own, and a `cc` that counts its calls.
struct Counted(Sandbox);

impl Counted {
    fn new() -> Self {
        let counted = Self(sandbox());
        counted.install_compiler("");
        counted.0.write("calls", "");
        counted
    }

    fn install_compiler(&self, first_line: &str) {
        let count = format!("echo >> '{}'", self.0.path("calls").display());
        let text = format!("#!/bin/sh\n{first_line}\n{count}\nPATH=${{PATH#*:}} exec cc \"$@\"");
        self.0.write_executable("bin/cc", &text);
    }

    fn start(&self, options: &str) -> Child {
        let mut command =
            self.0.command(&format!("run growth --cases case.in --rounds 0 {options}"));
        let path = format!("{}:{}", self.0.path("bin").display(), std::env::var("PATH").unwrap());
        command.env("PATH", path).env("XDG_CACHE_HOME", self.0.path("cache")).spawn().unwrap()
    }

    /// Runs gridrace, and tells whether it compiled anything.
    #[track_caller]
    fn compiles(&self, code: i32, options: &str) -> bool {
        self.0.write("calls", "");
        finish(code, self.start(options));
        !self.0.read("calls").is_empty()
    }
}

#[test]
fn only_a_change_of_source_header_flags_or_compiler_compiles_again() {
    let counted = Counted::new();
    let sandbox = &counted.0;
    sandbox.write("a.c", format!("#include \"lib/outer.h\"\n{PRINT_ANSWER}"));
    sandbox.write("lib/outer.h", "#include <inner.h>").write("far/inner.h", "#define ANSWER 36");
    let options = "--program a.c --flags -Ifar";
    assert!(counted.compiles(0, options));
    assert!(!counted.compiles(0, options));
    assert!(counted.compiles(0, &format!("{options} --flags -O1")));
    counted.install_compiler("# a newer version");
    assert!(counted.compiles(0, options));
    sandbox.write("far/inner.h", "#define ANSWER 35");
    assert!(counted.compiles(1, options));
    sandbox.write("a.c", "int main( {");
    assert!(counted.compiles(2, options));
    assert!(!counted.compiles(2, options));
}

#[test]
fn a_header_that_a_macro_names_is_never_stale() {
    let counted = Counted::new();
    let source = format!("#define QUOTE(name) #name\n#include QUOTE(a.h)\n{PRINT_ANSWER}");
    counted.0.write("a.c", &source).write("a.h", "#define ANSWER 36");
    assert!(counted.compiles(0, "--program a.c --out r"));
    assert!(!counted.compiles(0, "--program a.c --out r --resume"));
    counted.0.write("copy/a.c", &source).write("copy/a.h", "#define ANSWER 34");
    assert!(counted.compiles(1, "--program copy/a.c"));
    counted.0.write("a.h", "#define ANSWER 35");
    assert!(counted.compiles(1, "--program a.c"));
    assert!(!counted.compiles(2, "--program a.c --out r --resume"));
    counted.0.write("a.h", "#error broken");
    assert!(counted.compiles(2, "--program a.c"));
    counted.0.write("a.h", "#define ANSWER 36");
    assert!(!counted.compiles(0, "--program a.c --out r --resume"));
}

#[test]
fn a_file_that_only_rustc_can_name_is_never_stale() {
    let sandbox = sandbox();
    sandbox.write("a.rs", r#"fn main() { print!("{}", include_str!(concat!("the ans", "wer"))) }"#);
    sandbox.write("the answer", "36").run(0, &format!("{ONE_CASE} --program a.rs"));
    sandbox.write("the answer", "35").run(1, &format!("{ONE_CASE}2 --program a.rs"));
}

#[test]
fn equal_builds_are_made_once_even_by_runs_side_by_side() {
    let counted = Counted::new();
    counted.0.write("one/a.c", PRINT_ANSWER).write("two/a.c", PRINT_ANSWER);
    assert!(counted.compiles(0, "--program one/a.c --flags '-DANSWER=36 -O1'"));
    let calls_for_one = counted.0.read("calls");
    counted.0.write("calls", "");
    let options = "--program one/a.c --program two/a.c --flags -DANSWER=36";
    for run in ["x", "y", "z"].map(|out| counted.start(&format!("{options} --out {out}"))) {
        finish(0, run);
    }
    assert_eq!(counted.0.read("calls"), calls_for_one);
    assert_eq!(counted.0.column("x/correctness.csv", "solver"), ["one/a.c", "two/a.c"]);
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    let counted = Counted::new();
    counted.0.write("cache", "a file").write("a.c", PRINT_ANSWER);
    let done = finish(0, counted.start("--program a.c --flags -DANSWER=36"));
    assert_has(&done.err, &["builds cannot be kept"]);
}

#[test]
fn a_killed_build_leaves_nothing_in_the_cache() {
    let counted = Counted::new();
    counted.install_compiler("touch started; sleep 100");
    counted.0.write("a.c", PRINT_ANSWER);
    let mut run = counted.start("--program a.c");
    wait_until(|| counted.0.path("started").exists());
    run.kill().and_then(|()| run.wait()).unwrap();
    wait_until(|| fs::read_dir(counted.0.path("cache/gridrace/builds")).unwrap().count() == 0);
}

#[test]
fn a_compile_error_is_one_whatever_it_says() {
    let sandbox = sandbox();
    sandbox.write("a.c", "#error Cannot allocate memory: No space left on device");
    sandbox.run(1, &format!("{ONE_CASE} --program a.c --program 'echo 36'"));
    assert_eq!(sandbox.column("r/correctness.csv", "verdict"), ["CE", "AC"]);
}

#[test]
fn a_compiler_or_an_interpreter_that_is_a_stub_is_missing() {
    let counted = Counted::new();
    counted.0.write("a.c", PRINT_ANSWER).write("a.py", "").write("a.rs", "");
    for name in ["cc", "python3", "rustc"] {
        counted.0.write_executable(&format!("bin/{name}"), "#!/bin/sh\nexit 1");
    }
    let stubs = "--program a.c --program a.py --program a.rs --program 'python3 a.py'";
    finish(1, counted.start(&format!("{stubs} --program 'echo 0' --out r")));
    let verdicts = counted.0.column("r/correctness.csv", "verdict");
    assert_eq!(verdicts, ["SKIP", "SKIP", "SKIP", "SKIP", "WA"]);
}

#[test]
fn the_toolchain_is_recorded_and_cannot_change_within_a_run() {
    let counted = Counted::new();
    counted.0.write("a.c", PRINT_ANSWER);
    for (version, code, resume) in [("1.0", 0, ""), ("2.10", 2, "--resume")] {
        counted.install_compiler(&format!("test $1 = --version && exec echo my cc {version}"));
        finish(code, counted.start(&format!("--program a.c --flags -DANSWER=36 --out r {resume}")));
        assert_eq!(counted.0.column("r/solvers.csv", "toolchain"), ["my cc 1.0"]);
    }
}

#[test]
fn the_compiler_is_the_one_that_cc_names() {
    let sandbox = sandbox();
    sandbox.write("a.c", PRINT_ANSWER);
    for (choice, code) in [("env cc -DANSWER=36", 0), ("env cc -DANSWER=35", 1), ("nothing", 2)] {
        let mut command = sandbox.command(&format!("{ONE_CASE}{code} --program a.c"));
        finish(code, command.env("CC", choice).spawn().unwrap());
    }
}

#[test]
fn flags_go_to_one_program_or_to_all() {
    let sandbox = sandbox();
    sandbox.write("a.c", PRINT_ANSWER);
    let flags = "--flags '-DANSWER=6*SIX' --flags one=-DSIX=6 --flags two=-DSIX=7";
    sandbox.run(1, &format!("{ONE_CASE} --program one=a.c --program 'two=a.c -O3' {flags}"));
    assert_eq!(sandbox.column("r/correctness.csv", "actual"), ["36", "42"]);
    let done = sandbox.run(0, &format!("{ONE_CASE}2 --program 'a.c -O3' --flags -DANSWER=36"));
    assert_has(&done.err, &["`-O3` goes to the program", "--flags"]);
    let done = sandbox.run(2, "run growth --program one=a.c --flags won=-O3");
    assert_has(&done.err, &["no program `won`"]);
}

#[test]
fn a_cleaned_copy_finds_its_headers_and_keeps_its_literals() {
    let sandbox = sandbox();
    let source = "#include <stdio.h>\n#include \"../six.h\"\n#include \"near.h\"\n\
        \u{a0}int\u{a0}main() { printf(\"%d\", SIX * (int) sizeof \"\u{a0}격\"); }";
    let wide = format!("\u{feff}{source}");
    sandbox.write("in/A.C", Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.write("six.h", "#define\u{a0}SIX 6").write("in/near.h", "");
    let done = sandbox.run(0, &format!("{ONE_CASE} --program in/A.C"));
    assert_has(&done.err, &["A.C: read as UTF-16", "six.h", "cleaned copy"]);
}

#[test]
fn a_source_in_utf32_is_a_compile_error_that_names_the_cause() {
    let sandbox = sandbox();
    let wide = "\u{feff}int main() {}".chars().flat_map(|c| u32::from(c).to_le_bytes());
    sandbox.write("a.c", Vec::from_iter(wide));
    assert_has(&sandbox.run(2, "run growth --program a.c").err, &["does not compile", "UTF-32"]);
}

#[test]
fn a_missing_compiler_is_named_with_its_package() {
    let sandbox = sandbox();
    let mut command = sandbox.write("a.go", "").command("run growth --program a.go");
    assert_has(
        &finish(2, command.env("PATH", "").spawn().unwrap()).err,
        &["install Go", "golang-go"],
    );
}

#[test]
fn a_changed_program_cannot_resume_however_it_is_named() {
    let script = "#!/bin/sh\necho 36\n";
    for (options, file, text) in [
        ("--program 'sh s.sh'", "s.sh", script),
        ("--program '/bin/sh s'", "s", script),
        ("--program 'env A=1 sh s.txt'", "s.txt", script),
        ("--program \"sh -c 'sh s'\"", "s", script),
        ("--program solver", "bin/solver", script),
        ("--program 'env solver'", "bin/solver", script),
        ("--program 'sh outer.sh'", "inner", script),
        ("--program a.c", "a.h", "#define ANSWER 36\n"),
        ("--program 'a.c table' --flags -DANSWER=36", "table", "36"),
    ] {
        let counted = Counted::new();
        counted.0.write("a.c", format!("#include \"a.h\"\n{PRINT_ANSWER}"));
        counted.0.write("a.h", "").write("outer.sh", "./inner").write_executable(file, text);
        finish(0, counted.start(&format!("{options} --out r")));
        finish(0, counted.start(&format!("{options} --out r --resume")));
        counted.0.write_executable(file, &text.replace("36", "37"));
        let done = finish(2, counted.start(&format!("{options} --out r --resume")));
        assert_has(&done.err, &["programs"]);
    }
}

#[test]
fn a_log_that_a_program_writes_is_no_change_to_it() {
    let sandbox = sandbox();
    sandbox.write("a.sh", "echo ran >> $1; echo 36").write("trace", "");
    let program = format!("--program '/bin/sh a.sh {}'", sandbox.path("trace").display());
    sandbox.run(0, &format!("{ONE_CASE} {program}"));
    sandbox.run(0, &format!("{ONE_CASE} {program} --resume"));
    assert_eq!(sandbox.read("trace"), "ran\n");
}

#[test]
fn a_source_that_is_saved_during_its_build_is_not_kept() {
    let counted = Counted::new();
    counted.install_compiler("test -e saved && mv saved a.c");
    let options = "--program a.c --flags -DANSWER=36";
    counted.0.write("a.c", PRINT_ANSWER).write("saved", "int main() {}");
    assert_has(&finish(2, counted.start(options)).err, &["changed while it was being built"]);
    counted.0.write("a.c", PRINT_ANSWER);
    assert!(counted.compiles(0, options));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_whose_name_is_not_utf8_builds() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = sandbox();
    let korean = std::ffi::OsStr::from_bytes(b"\xb0\xdd.c");
    fs::create_dir(sandbox.path("group")).unwrap();
    fs::write(sandbox.path("group").join(korean), PRINT_ANSWER).unwrap();
    sandbox.run(0, &format!("{ONE_CASE} --program group --flags -DANSWER=36"));
}
