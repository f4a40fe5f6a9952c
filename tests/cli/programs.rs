//! Judging users' programs, however they behave.

use crate::support::*;

pub const ONE_CASE: &str = "run growth --cases case.in --rounds 0 --out r";

/// A folder with the one case of `ONE_CASE`, whose answer is 36.
pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("case.in", GROWTH);
    sandbox
}

/// A `--program` option that runs a shell script.
pub fn script(sandbox: &Sandbox, name: &str, text: &str) -> String {
    sandbox.write(&format!("{name}.sh"), text);
    format!("--program '{name}=sh {name}.sh'")
}

#[test]
fn each_kind_of_misbehaviour_gets_its_verdict() {
    let sandbox = sandbox();
    let scripts = [
        ("spacey", "printf '\\n  36 \\r\\n\\n'", "AC"),
        ("wrong", "echo 37", "WA"),
        ("chatty", "echo 36 done", "WA"),
        ("mute", "true", "WA"),
        ("binary", "printf '\\377\\000\\033[2J'", "WA"),
        ("quitter", "echo 36; printf 'last \\033[31mwords\\n' >&2; exit 3", "RTE"),
        ("liar", "echo java.lang.OutOfMemoryError >&2; exit 1", "RTE"),
        ("crasher", "kill -SEGV $$", "RTE"),
        ("sleeper", "sleep 100", "TLE"),
        ("spinner", "while :; do :; done", "TLE"),
        ("grumbler", "yes >&2", "TLE"),
        ("flooder", "yes 36", "OLE"),
    ];
    let programs: Vec<_> =
        scripts.iter().map(|(name, text, _)| script(&sandbox, name, text)).collect();
    let done = sandbox.run(1, &format!("{ONE_CASE} --time-limit 0.5 {}", programs.join(" ")));
    assert_eq!(sandbox.column("r/correctness.csv", "verdict"), scripts.map(|script| script.2));
    assert_has(
        &done.out,
        &[
            "expected 36, got 37",
            "exit code 3",
            "SIGSEGV",
            r"last \u{1b}[31mwords",
            "input: r/failures/",
        ],
    );
    assert!(!done.out.contains('\x1b'));
}

#[test]
fn memory_is_the_programs_own_and_an_unread_input_is_no_matter() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "run wind --family snake --size 3000x3000 --count 1 --program 'echo 9000000' --memory-limit 30 --rounds 1 --out r");
    let row = &sandbox.rows("r/programs.csv")[0];
    assert!(
        ["cpu_seconds", "wall_seconds", "peak_bytes"]
            .iter()
            .all(|column| row[*column].parse::<f64>().is_ok())
    );
}

#[cfg(target_os = "linux")]
#[test]
fn pages_shared_by_forked_children_count_once() {
    let sandbox = sandbox();
    let source = "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\nchar room[40 << 20];\n\
        int main() { memset(room, 36, sizeof room); if (!fork() || !fork() || !fork()) pause(); usleep(100000); printf(\"%d\", room[9]); }";
    sandbox
        .write("forks.c", source)
        .run(0, &format!("{ONE_CASE} --program forks.c --memory-limit 100 --time-limit 10"));
}

#[test]
fn a_command_is_never_given_to_a_shell() {
    let sandbox = sandbox();
    sandbox.run(1, &format!("{ONE_CASE} --program 'echo $(touch x) > y; z --a=b'"));
    assert_eq!(sandbox.column("r/correctness.csv", "actual"), ["$(touch x) > y; z --a=b"]);
    assert_has(&sandbox.run(2, "run growth --program ./nothing").err, &["no such program"]);
    assert_has(&sandbox.run(2, "run --program true").err, &["one problem"]);
}

#[test]
fn a_source_file_is_compiled_or_its_errors_are_shown() {
    let sandbox = sandbox();
    sandbox
        .write("my sol.rs", "fn main() { println!(\"36\") }")
        .write("bad.c", "int main() { return oops; }");
    sandbox.run(0, &format!("{ONE_CASE} --program 'my sol.rs'"));
    assert_has(
        &sandbox.run(2, "run growth --program bad.c").err,
        &["bad.c does not compile", "oops"],
    );
}

#[test]
fn a_program_in_the_current_folder_comes_before_the_path() {
    let sandbox = sandbox();
    sandbox.write("test", "#!/bin/sh\necho 36");
    assert_has(&sandbox.run(2, "run growth --program test").err, &["not executable"]);
    sandbox.write_executable("test", "#!/bin/sh\necho 36");
    sandbox.run(0, &format!("{ONE_CASE} --program test"));
}

#[test]
fn a_folder_is_a_group_in_which_one_compile_error_stops_nobody() {
    let sandbox = sandbox();
    let printing = |answer| format!("#include <stdio.h>\nint main() {{ puts(\"{answer}\"); }}");
    sandbox.write("group/kim/a.c", printing(36)).write("group/lee/a.c", printing(35));
    sandbox.write("group/park.c", "int main( {").write("group/README.md", "notes");
    sandbox.write("group/.old/a.c", "").write("group/node_modules/a.js", "");
    sandbox.run(1, &format!("{ONE_CASE} --program group"));
    assert_eq!(sandbox.column("r/correctness.csv", "solver"), ["kim/a.c", "lee/a.c", "park.c"]);
    assert_eq!(sandbox.column("r/correctness.csv", "verdict"), ["AC", "WA", "CE"]);
}

#[test]
fn a_language_gets_its_allowance_unless_a_limit_is_given() {
    let sandbox = sandbox();
    for name in ["java", "python3", "solver"] {
        sandbox.write_executable(name, "#!/bin/sh\necho 36");
    }
    let programs = "--program ./solver --program ./java --program ./python3";
    sandbox.run(0, &format!("{ONE_CASE} {programs}"));
    assert_eq!(sandbox.column("r/solvers.csv", "time_limit"), ["2.0", "5.0", "8.0"]);
    assert_eq!(sandbox.column("r/solvers.csv", "memory_limit"), ["512", "1040", "1056"]);
    sandbox.run(0, &format!("{ONE_CASE}2 {programs} --time-limit 3 --memory-limit 100"));
    assert_eq!(sandbox.column("r2/solvers.csv", "time_limit"), ["3.0"; 3]);
    assert_eq!(sandbox.column("r2/solvers.csv", "memory_limit"), ["100"; 3]);
}

#[test]
fn named_files_stand_in_for_the_streams_and_the_users_own_stay_as_they_are() {
    let sandbox = sandbox();
    sandbox.write("in.txt", "mine").write("out.txt", "36");
    let filer =
        script(&sandbox, "filer", "read h w < in.txt; echo $((9 * h * w)) > out.txt; echo 0");
    let printer = script(&sandbox, "printer", "echo 36");
    let files = "--input-file in.txt --output-file out.txt";
    let done = sandbox.run(1, &format!("{ONE_CASE} {files} {filer} {printer}"));
    assert_eq!(sandbox.column("r/correctness.csv", "verdict"), ["AC", "WA"]);
    assert_has(&done.out, &["wrote no out.txt"]);
    assert_eq!([sandbox.read("in.txt"), sandbox.read("out.txt")], ["mine", "36"]);
    sandbox.run(2, "run growth --program true --output-file ../out.txt");
}

#[test]
fn a_failing_program_that_names_a_file_gets_a_hint() {
    let sandbox = sandbox();
    let filer = script(&sandbox, "filer", "cat cow.in > cow.out");
    let done = sandbox.run(1, &format!("{ONE_CASE} {filer}"));
    assert_has(&done.out, &["--input-file cow.in --output-file cow.out"]);

    let spinner = script(&sandbox, "spinner", "read line; while :; do :; done; ./a.out > a.out");
    let done = sandbox.run(1, &format!("{ONE_CASE}3 --time-limit 0.1 {spinner}"));
    assert!(!done.out.contains("-file"));

    let guarded =
        "#include <stdio.h>\nint main() {\n#ifndef BOJ\nfopen(\"cow.in\", \"r\");\n#endif\n}";
    let done = sandbox.write("a.c", guarded).run(1, &format!("{ONE_CASE}2 --program a.c"));
    assert!(!done.out.contains("--input-file"));
}

#[test]
fn programs_and_variants_are_ranked_apart() {
    let sandbox = sandbox();
    let done = sandbox.run(0, "run growth --cases case.in --program 'echo 36' --program 'echo 36' --variant auto --rounds 2 --out r");
    assert_has(&done.out, &["Among programs", "Among variants", "not comparable", "echo 36 (2)"]);
}

fn judge_suite_catches(problem: &str, options: &str, mistakes: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    let programs: Vec<_> = mistakes.iter().map(|(mistake, _)| mistaken(problem, mistake)).collect();
    sandbox.run(1, &format!("run {problem} {options} --rounds 0 --out r {}", programs.join(" ")));
    let rows = sandbox.rows("r/correctness.csv");
    for (mistake, verdict) in mistakes {
        let mut verdicts =
            rows.iter().filter(|row| row["solver"] == *mistake).map(|row| &row["verdict"]);
        assert!(
            if *verdict == "AC" {
                verdicts.all(|found| found == "AC")
            } else {
                verdicts.any(|found| verdict.contains(found))
            },
            "{mistake}"
        );
    }
}

#[test]
fn the_judge_suite_catches_wrong_answers_and_crashes() {
    let wrong = |mistake| (mistake, "WA");
    let generous = "--time-limit 30";
    judge_suite_catches(
        "keys",
        generous,
        &[
            ("none", "AC"),
            wrong("border-door"),
            wrong("first-door"),
            wrong("bottom-row"),
            wrong("zero"),
            wrong("stale"),
        ],
    );
    judge_suite_catches(
        "wind",
        generous,
        &[("none", "AC"), wrong("any-direction"), wrong("blocker"), ("overrun", "RTE")],
    );
    judge_suite_catches("growth", generous, &[("none", "AC"), wrong("canvas"), wrong("dying")]);
}

/// Each test that they fail takes seconds, so a part of the suite must be enough.
#[test]
#[ignore = "takes seconds, waiting for time limits"]
fn the_judge_suite_catches_slow_and_hungry_programs() {
    let suite = include_str!("../../datasets/judge.csv");
    let catches = |problem: &str, families: &[&str], mistakes: &[(&str, &str)]| {
        let of_all = suite.lines().find(|row| row.starts_with(&format!("{problem},all,"))).unwrap();
        let rows = families.iter().map(|family| of_all.replacen("all", family, 1));
        let part: Vec<_> = suite.lines().take(1).map(String::from).chain(rows).collect();
        let sandbox = Sandbox::new();
        sandbox.write("part.csv", part.join("\n"));
        let options = format!("--suite '{}'", sandbox.path("part.csv").display());
        judge_suite_catches(problem, &options, mistakes);
    };
    catches("keys", &["random", "key-floor"], &[("restart", "TLE"), ("key-sets", "TLE or MLE")]);
    catches("growth", &["random"], &[("hungry", "MLE")]);
    judge_suite_catches("wind", "--shard 1/8", &[("endless", "TLE"), ("turn", "WA")]);
}
