//! Contest packages, end to end. Each one here asks for the sum of two numbers.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::support::{Sandbox, assert_has, repeat};

const RIGHT: &str = "print(sum(map(int, input().split())))\n";
/// Wrong on `secret/2` alone.
const WRONG: &str = "print(abs(sum(map(int, input().split()))))\n";
const ENDLESS_ON_SAMPLE: &str =
    "a, b = map(int, input().split())\nwhile a == 1: pass\nprint(a + b)\n";
const CURRENT: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n";
const TESTS: [(&str, &str, &str); 4] = [
    ("sample/1", "1 2\n", "3\n"),
    ("secret/1", "5 5\n", "10\n"),
    ("secret/2", "-7 1\n", "-6\n"),
    ("secret/3", "20 22\n", "42\n"),
];

/// An ICPC package in `sum/`, with one accepted submission.
fn icpc(metadata: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("sum/problem.yaml", metadata).write("sum/submissions/accepted/a.py", RIGHT);
    for (name, input, answer) in TESTS {
        sandbox.write(&format!("sum/data/{name}.in"), input);
        sandbox.write(&format!("sum/data/{name}.ans"), answer);
    }
    sandbox
}

/// A solver's verdicts in the order of the tests, such as `AC AC WA`.
fn verdicts(sandbox: &Sandbox, folder: &str, solver: &str) -> String {
    let mut rows = sandbox.rows(&format!("{folder}/correctness.csv"));
    rows.retain(|row| row["solver"] == solver);
    rows.iter().map(|row| row["verdict"].as_str()).collect::<Vec<_>>().join(" ")
}

fn files_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let named = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(folder).unwrap().display().to_string();
        (name, fs::read(entry.path()).unwrap_or_default())
    };
    entries.map(named).collect()
}

#[test]
fn a_submission_that_fails_as_expected_is_no_finding_and_stops_if_nothing_is_forbidden() {
    let sandbox = icpc(CURRENT);
    sandbox.write("sum/submissions/wrong_answer/a.py", WRONG);
    sandbox.write("sum/submissions/rejected/a.py", WRONG);
    sandbox.write("sum/submissions/run_time_error/two/__main__.py", "import helper\n");
    sandbox.write("sum/submissions/run_time_error/two/helper.py", "open('left', 'w'); 1 / 0\n");
    let before = files_in(&sandbox.path("sum"));
    for threads in [1, 4] {
        let out = format!("out{threads}");
        let done = sandbox.run(0, &format!("run sum --threads {threads} --out {out}"));
        assert_has(&done.out, &["accepted/a.py", "wrong_answer/a.py", "run_time_error/two"]);
        assert_eq!(verdicts(&sandbox, &out, "accepted/a.py"), "AC AC AC AC");
        assert_eq!(verdicts(&sandbox, &out, "wrong_answer/a.py"), "AC AC WA AC");
        assert_eq!(verdicts(&sandbox, &out, "rejected/a.py"), "AC AC WA");
        assert_eq!(verdicts(&sandbox, &out, "run_time_error/two"), "RTE RTE RTE RTE");
        assert!(sandbox.rows(&format!("{out}/samples.csv")).is_empty());
    }
    sandbox.run(0, "run sum --all-tests --rounds 1 --out all");
    assert_eq!(verdicts(&sandbox, "all", "rejected/a.py"), "AC AC WA AC");
    assert_eq!(sandbox.column("all/samples.csv", "solver"), ["accepted/a.py"]);
    assert_eq!(files_in(&sandbox.path("sum")), before);
}

#[test]
fn a_broken_expectation_is_a_finding() {
    for (path, code, why) in [
        ("wrong_answer/b.py", RIGHT, "passed every test"),
        ("accepted/b.py", WRONG, "WA on secret/2"),
        ("time_limit_exceeded/b.py", WRONG, "WA on secret/2"),
        ("wrong_answer/b.py", "assert input() != '20 22'\nprint(0)", "RTE on secret/3"),
        ("rejected/b.c", "not C", "CE"),
    ] {
        let sandbox = icpc(CURRENT);
        sandbox.write(&format!("sum/submissions/{path}"), code);
        assert_has(&sandbox.run(1, "run sum").out, &[why]);
    }
}

#[test]
fn a_missing_language_is_skipped_with_one_notice() {
    let sandbox = icpc(CURRENT);
    sandbox.write("sum/submissions/accepted/b.sno", "END\n");
    sandbox.write("sum/submissions/wrong_answer/c.sno", "END\n");
    let done = sandbox.run(3, "run sum --out out");
    assert_eq!(done.err.lines().filter(|line| line.contains(".sno")).count(), 1, "{}", done.err);
    assert!(verdicts(&sandbox, "out", "accepted/b.sno").starts_with("SKIP"));
}

#[test]
fn python_2_is_told_by_its_raw_input_unless_the_code_provides_for_both() {
    let sandbox = icpc(CURRENT);
    sandbox.write("sum/submissions/other/old.py", "n = input()\nprint(raw_input())\n");
    let both = "raw_input = input\nprint(sum(map(int, raw_input().split())))\n";
    sandbox.write("sum/submissions/accepted/both.py", both);
    // The exit code depends on whether the machine has Python 2.
    sandbox.command("run sum --out out").output().unwrap();
    let summaries = sandbox.column("out/solvers.csv", "summary");
    let is_old: Vec<_> = summaries.iter().map(|it| it.starts_with("Python 2")).collect();
    assert_eq!(is_old, [false, false, true], "{summaries:?}");
}

#[test]
fn the_limit_is_inferred_from_one_run_of_each_test() {
    let sandbox = icpc("problem_format_version: 2025-09\nlimits: {time_resolution: 0.7}\n");
    let log = sandbox.path("log");
    let logging = format!("open({log:?}, 'a').write('x')\n{RIGHT}");
    sandbox.write("sum/submissions/accepted/a.py", logging);
    sandbox.write("sum/submissions/time_limit_exceeded/slow.py", ENDLESS_ON_SAMPLE);
    sandbox.write("sum/data/secret/4.in", TESTS[0].1).write("sum/data/secret/4.ans", TESTS[0].2);
    let done = sandbox.run(0, "run sum --out out");
    assert_has(&done.out, &["0.7 s", "inferred"]);
    assert_eq!(verdicts(&sandbox, "out", "accepted/a.py"), "AC AC AC AC AC");
    assert_eq!(verdicts(&sandbox, "out", "time_limit_exceeded/slow.py"), "TLE AC AC AC TLE");
    assert_eq!(sandbox.read("log"), "xxxx");
}

#[test]
fn a_slow_wrong_answer_of_a_legacy_package_gets_extra_time() {
    let sandbox = icpc("limits: {time_multiplier: 1, time_safety_margin: 9}");
    let slow =
        "import time\nif input() == '1 2':\n while time.process_time() < 1.1: pass\nprint(0)\n";
    sandbox.write("sum/submissions/wrong_answer/slow.py", slow);
    assert_has(&sandbox.run(0, "run sum --out out").err, &["slow.py needed extra time"]);
    assert_eq!(verdicts(&sandbox, "out", "wrong_answer/slow.py"), "WA WA WA WA");
}

#[test]
fn a_resumed_run_keeps_its_limit_and_its_stopped_submissions() {
    let sandbox = icpc("");
    // Inputs this large end the first chunk, so that the checker fails in the second.
    let padding = " ".repeat(9 << 20);
    sandbox.write("sum/data/secret/2.in", format!("-7 1\n{padding}"));
    let fixed = sandbox.path("fixed");
    let checker = format!(
        "import os, sys\nanswer = open(sys.argv[2]).read()\n\
         if answer == '42\\n' and os.path.exists('{0}-not'): sys.exit(1)\n\
         if answer == '42\\n' and not os.path.exists('{0}'): open('{0}-not', 'w')\n\
         sys.exit(42 if sys.stdin.read() == answer else 43)\n",
        fixed.display()
    );
    sandbox.write("sum/output_validator/check.py", checker);
    // This one has no say in the limit, so it meets the last test only after the first chunk.
    sandbox.write("sum/submissions/other/right.py", RIGHT);
    sandbox.write("sum/submissions/rejected/b.py", WRONG);
    sandbox.run(2, "run sum --threads 1 --out out");
    assert_eq!(verdicts(&sandbox, "out", "accepted/a.py"), "AC AC AC");

    fs::rename(sandbox.path("fixed-not"), fixed).unwrap();
    sandbox.run(0, "run sum --threads 1 --out out --resume");
    assert_eq!(verdicts(&sandbox, "out", "accepted/a.py"), "AC AC AC AC");
    assert_eq!(verdicts(&sandbox, "out", "rejected/b.py"), "AC AC WA");
}

#[test]
fn results_go_beside_a_package_that_is_the_current_folder() {
    let sandbox = icpc(CURRENT);
    let child = sandbox.command("run .").current_dir(sandbox.path("sum")).spawn().unwrap();
    crate::support::finish(0, child);
    assert!(sandbox.path("results").is_dir() && !sandbox.path("sum/results").exists());
}

#[test]
fn a_test_without_its_input_is_never_an_all_clear() {
    let sandbox = icpc(CURRENT);
    fs::remove_file(sandbox.path("sum/data/secret/2.in")).unwrap();
    assert_has(&sandbox.run(2, "run sum --out out").err, &["secret/2 has no .in file"]);
    assert_eq!(verdicts(&sandbox, "out", "accepted/a.py"), "AC AC AC");
    assert_has(&sandbox.run(2, "stress sum --time 1").err, &["secret/2 has no .in file"]);
}

#[test]
#[cfg(unix)]
fn a_link_to_nothing_is_named_and_stops_what_needs_it() {
    for (link, code) in [
        ("output_validator", 2),
        ("data/secret/more", 2),
        ("data/secret/test_group.yaml", 2),
        ("submissions/accepted/b.py", 2),
        ("input_validators", 0),
    ] {
        let sandbox = icpc(CURRENT);
        std::os::unix::fs::symlink("gone", sandbox.path(&format!("sum/{link}"))).unwrap();
        assert_has(&sandbox.run(code, "run sum").err, &[&format!("{link} is a link to nothing")]);
    }
    let sandbox = polygon();
    std::os::unix::fs::symlink("gone", sandbox.path("sum/tests/02.a")).unwrap();
    assert_has(&sandbox.run(2, "run sum").err, &["tests/02.a is a link to nothing"]);
}

#[test]
fn tools_and_submissions_find_their_files_in_the_working_folder() {
    let sandbox = icpc(&format!("{CURRENT}constants: {{code: 42}}"));
    for tool in ["input_validators/v", "output_validator"] {
        sandbox.write(&format!("sum/{tool}/data/code"), "{{code}}");
        sandbox.write(&format!("sum/{tool}/v.py"), "exit(int(open('data/code').read()))");
    }
    sandbox.write("sum/input_validators/w/build", "echo 'exit 42' > made");
    sandbox.write("sum/input_validators/w/run", ". ./made");
    sandbox.write("sum/include/default/data/one", "1").write("sum/include/default/other.c", "");
    sandbox.write("sum/include/default/__main__.py", "import a\na.solve(open('data/one'))\n");
    sandbox.write("sum/submissions/accepted/a.py", "def solve(file): pass\n");
    sandbox.write("sum/submissions/run_time_error/a.py", "def solve(file): 1 / 0\n");
    sandbox.write("sum/submissions/accepted/b.sh", "cat data/one\n");
    sandbox.run(0, "check sum");
    sandbox.run(0, "run sum");
}

#[test]
fn a_script_sees_its_packages_resources_but_not_the_programs_beside_it() {
    let sandbox = icpc(CURRENT);
    sandbox.write("sum/submissions/accepted/heapq.py", RIGHT);
    sandbox.write("sum/submissions/accepted/b.py", format!("from heapq import heapify\n{RIGHT}"));
    sandbox.run(0, "run sum");

    let sandbox = polygon();
    let resource = r#"<files><resources><file path="files/shared.py"/></resources>"#;
    sandbox.write("sum/problem.xml", POLYGON.replace("<files>", resource));
    let generator = format!("import shared\n{}", sandbox.read("sum/files/gen.py"));
    sandbox.write("sum/files/shared.py", "").write("sum/files/gen.py", generator);
    sandbox.run(0, "run sum");
}

#[test]
fn a_validator_that_is_never_run_is_no_all_clear() {
    let sandbox = icpc(CURRENT);
    sandbox.write("sum/input_validators/v.py", "exit(42)").write("sum/input_validators/w.viva", "");
    assert_has(&sandbox.run(3, "check sum").err, &["w.viva"]);
    sandbox.write("sum/static_validator/v.py", "exit(43)");
    assert_has(&sandbox.run(3, "run sum").out, &["the static validator is not supported"]);
}

#[test]
fn a_program_of_ones_own_is_built_as_a_submission_but_keeps_its_braces() {
    let sandbox = icpc(&format!("{CURRENT}constants: {{a: 0}}"));
    let grader = "#include <stdio.h>\nint add(int, int);\n\
        int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b) + {{a}}); }";
    sandbox.write("sum/include/c/grader.c", grader).write("plus.h", "#define PLUS +\n");
    let mine = "#include \"plus.h\"\n#ifndef BOJ\n\
        int add(int a, int b) { int c[1][1] = {{a}}; return c[0][0] PLUS b; }\n#endif\n";
    sandbox.write("mine.c", mine).run(0, "run sum --program mine.c");
}

#[test]
fn the_stated_limits_are_held_to() {
    let with = |limit: &str| icpc(&CURRENT.replace('}', &format!(", {limit}}}")));
    for (limit, checker) in [
        ("validation_time: 0.2", "while True: pass"),
        ("validation_memory: 100", "held = b'x' * (200 << 20)"),
        ("validation_output: 1", "open(sys.argv[3] + 'log', 'w').write('x' * (2 << 20))"),
    ] {
        let sandbox = with(limit);
        sandbox.write("sum/output_validator/v.py", format!("import sys\n{checker}\nexit(42)"));
        assert_has(&sandbox.run(2, "run sum").err, &[limit.split_once(':').unwrap().0]);
    }
    for (sandbox, start, verdict) in [
        (with("output: 1"), "import sys; sys.stderr.write('x' * (2 << 20))".into(), "OLE"),
        (with("code: 1"), "#".repeat(2000), "CE"),
        (icpc(&format!("{CURRENT}languages: [c, cpp]")), String::new(), "CE"),
        (icpc(&format!("{CURRENT}languages: python3numpy")), String::new(), "AC"),
    ] {
        sandbox.write("sum/submissions/accepted/b.py", format!("{start}\n{RIGHT}"));
        sandbox.run(i32::from(verdict != "AC"), "run sum --out out");
        assert!(verdicts(&sandbox, "out", "accepted/b.py").starts_with(verdict), "{verdict}");
    }
}

#[test]
fn a_new_input_gets_the_arguments_of_the_group_that_it_is_valid_in() {
    let sandbox = icpc(CURRENT);
    sandbox.write("sum/data/sample/test_group.yaml", "args: ['3']");
    sandbox.write("sum/data/secret/test_group.yaml", "args: ['5']");
    let is_valid = "import sys\nexit(42 if (sys.argv[1] == '3') == (input()[0] == '1') else 43)";
    sandbox.write("sum/input_validators/v.py", is_valid);
    let mine = "import sys\na, b = input().split()\nassert (sys.argv[1] == '3') == (a == '1')\n\
                print(int(a) + int(b))";
    sandbox.write("new/1.in", "1 7\n").write("new/2.in", "2 7\n").write("mine.py", mine);
    sandbox.run(0, "run sum --program mine.py --cases new");
}

#[test]
fn check_holds_the_answers_that_solvers_are_shown_to_the_checker() {
    let sandbox = icpc(CURRENT);
    sandbox.write("sum/input_validators/v.py", "exit(43 if input() == 'bad' else 42)");
    sandbox.write("sum/output_validator/v.py", "exit(42 if input() == '4' else 43)");
    assert_has(&sandbox.run(1, "check sum").out, &["sample/1", "meant to be right"]);
    sandbox.write("sum/data/sample/1.ans.statement", "").run(0, "check sum");
    for (ending, text) in [("in", "bad"), ("ans", ""), ("out", "4")] {
        sandbox.write(&format!("sum/data/valid_output/1.{ending}"), text);
    }
    assert_has(&sandbox.run(1, "check sum").out, &["valid_output/1"]);
}

#[test]
fn shards_of_a_package_merge_into_the_whole_verdict() {
    let sandbox = icpc("");
    sandbox.write("sum/submissions/wrong_answer/b.py", WRONG);
    sandbox.write("sum/submissions/wrong_answer/uncaught.py", RIGHT);
    sandbox.run(0, "run sum --shard 1/2 --out one");
    sandbox.run(0, "run sum --shard 2/2 --out two");
    sandbox.run(0, "run sum --shard 2/2 --all-tests --out other");
    sandbox.run(2, "merge one other --out mixed");
    let merged = sandbox.run(1, "merge one two --out both").out;
    let broken: Vec<_> = merged.lines().filter(|line| line.contains("passed every test")).collect();
    assert!(!broken.is_empty() && broken.iter().all(|line| line.contains("uncaught")), "{merged}");
}

#[test]
fn a_program_of_ones_own_replaces_the_submissions() {
    let sandbox = icpc(CURRENT);
    sandbox.write("mine.py", WRONG).run(1, "run sum --program mine.py --out out");
    assert_eq!(sandbox.column("out/correctness.csv", "verdict"), ["AC", "AC", "WA", "AC"]);
}

#[test]
fn groups_give_flags_to_the_checker_and_arguments_and_files_to_submissions() {
    let sandbox = icpc(&format!("{CURRENT}constants: {{error: 0.25}}"));
    sandbox
        .write("sum/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.5]");
    sandbox.write("sum/data/secret/3.yaml", "args: [more]");
    sandbox.write("sum/data/secret/3.in", "").write("sum/data/secret/3.files/more", "20 22");
    sandbox.write("sum/include/python3/given.py", "ERROR = {{error}}\n");
    let code = "import sys, given\nline = open(sys.argv[1]).read() if sys.argv[1:] else input()\n\
                print(sum(map(int, line.split())) + given.ERROR)\n";
    sandbox.write("sum/submissions/accepted/a.py", code).run(1, "run sum --out out");
    assert_eq!(verdicts(&sandbox, "out", "accepted/a.py"), "WA AC AC AC");
}

#[test]
fn an_icpc_checker_is_built_by_its_script_and_heard() {
    let sandbox = icpc(CURRENT);
    sandbox.write("sum/output_validator/build", "cp check.sh run\n");
    let checker = "#!/bin/sh\n[ \"$(cat)\" = \"$(cat \"$2\")\" ] && exit 42\n\
                   echo \"not the sum of $(cat \"$1\")\" > \"$3judgemessage.txt\"; exit 43\n";
    sandbox.write("sum/output_validator/check.sh", checker);
    sandbox.write("sum/submissions/wrong_answer/b.py", WRONG);
    let rules = "sum/submissions/submissions.yaml";
    sandbox.write(rules, "wrong_answer/*: {message: sum of -7 1}").run(0, "run sum");
    sandbox.write(rules, "wrong_answer/*: {message: too big}").run(1, "run sum");
    assert!(!sandbox.path("sum/output_validator/run").exists());

    sandbox.write("sum/output_validator/check.sh", "#!/bin/sh\nexit 0\n");
    assert_has(&sandbox.run(2, "run sum").err, &["output_validator", "exit code 0"]);
}

#[test]
fn check_runs_the_validators_on_all_the_data() {
    let sandbox = icpc("");
    let validator = "import sys\nmost = int(sys.argv[1]) if sys.argv[1:] else 99\n\
                     if max(map(int, input().split())) > most: sys.exit('too large')\nsys.exit(42)\n";
    sandbox.write("sum/input_validators/range.py", validator);
    sandbox.write("sum/data/invalid_input/large.in", "100 1\n").run(0, "check sum");

    sandbox.write("sum/data/secret/testdata.yaml", "input_validator_flags: '9'");
    sandbox.write("sum/data/invalid_input/fine.in", "1 1\n");
    let done = sandbox.run(1, "check sum");
    assert_has(&(done.out + &done.err), &["secret/3", "too large", "invalid_input/fine"]);
}

#[test]
fn a_grammar_without_its_program_gets_advice() {
    let sandbox = icpc("");
    sandbox.write("sum/input_validators/format.ctd", "INT(0, 9)\n");
    let child = sandbox.command("check sum").env("PATH", "").spawn().unwrap();
    assert_has(&crate::support::finish(2, child).err, &["format.ctd", "install checktestdata"]);
}

#[test]
fn what_cannot_be_judged_is_refused_by_name() {
    for (metadata, kind) in [
        ("validation: custom interactive", "interactive"),
        ("type: [submit-answer]", "submit-answer"),
    ] {
        assert_has(&icpc(metadata).run(2, "run sum").err, &[kind]);
    }
    let sandbox = icpc("validation: custom\nvalidator_flags: its_own");
    assert_has(&sandbox.run(2, "run sum").err, &["custom checker"]);
    sandbox.run(0, "run sum --tolerance 0");
    fs::remove_dir_all(sandbox.path("sum/data/secret")).unwrap();
    sandbox.write("sum/generators/make.sh", "");
    assert_has(&sandbox.run(2, "run sum").err, &["has not been generated"]);
}

#[test]
fn samples_alone_are_no_verdict_but_enough_for_a_hunt() {
    let sandbox = icpc("");
    fs::remove_dir_all(sandbox.path("sum/data/secret")).unwrap();
    assert_has(&sandbox.run(3, "run sum --program sum/submissions/accepted").out, &["secret data"]);

    sandbox.write("sum/data/gen.sh", "exit 1").write("sum/data/secret/big/testdata.yaml", "");
    assert_has(&sandbox.run(2, "run sum").err, &["did not make the tests"]);
    let hunt = sandbox.run(1, "stress sum --program 'echo wrong' --out found");
    assert_has(&hunt.err, &["only the samples are used"]);
    repeat(&sandbox, &hunt);
}

const POLYGON: &str = r#"<problem short-name="sum">
<judging input-file="" output-file=""><testset name="tests">
  <time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
  <input-path-pattern>tests/%02d</input-path-pattern>
  <answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests>
    <test method="manual" group="small"/><test cmd="gen -7 1"/>
    <test cmd="many" from-file="3"/><test cmd="many" from-file="4"/>
  </tests>
</testset></judging>
<files><executables>
  <executable><source path="files/gen.py" type="python.3"/></executable>
  <executable><source path="files/many.py" type="python.3"/></executable>
</executables></files>
<assets>
  <checker><source path="files/check.py" type="python.3"/></checker>
  <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
  <solutions>
    <solution tag="wrong-answer"><source path="solutions/wrong.py" type="python.3"/>
      <extra-tags><extra-tag group="small" tag="accepted"/></extra-tags></solution>
    <solution tag="main"><source path="solutions/right.py" type="python.3"/></solution>
  </solutions>
</assets></problem>"#;

fn polygon() -> Sandbox {
    let sandbox = Sandbox::new();
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n";
    let validator = "import sys\nassert sys.argv[1:3] == ['--testset', 'tests']\n\
                     text = sys.stdin.buffer.read()\nassert b'\\r' not in text and len(text) < 9\n";
    for (name, text) in [
        ("problem.xml", POLYGON),
        ("tests/01", "1 2\r\n"),
        ("files/gen.py", "import sys\nprint(*sys.argv[1:])\n"),
        ("files/many.py", "for n in 3, 4: open('%02d' % n, 'w').write('%d 1\\n' % n)\n"),
        ("files/check.py", checker),
        ("files/val.py", validator),
        ("solutions/right.py", RIGHT),
        ("solutions/wrong.py", WRONG),
    ] {
        sandbox.write(&format!("sum/{name}"), text);
    }
    sandbox
}

#[test]
fn a_zipped_polygon_package_gets_its_tests_and_answers_made() {
    let sandbox = polygon();
    let mut zip = zip::ZipWriter::new(fs::File::create(sandbox.path("sum.zip")).unwrap());
    for (name, bytes) in files_in(&sandbox.path("sum")).iter().filter(|file| !file.1.is_empty()) {
        zip.start_file(format!("inner/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();

    sandbox.run(0, "run sum.zip --out out");
    assert_eq!(verdicts(&sandbox, "out", "wrong.py"), "AC WA AC AC");
    let mut rows = sandbox.rows("out/correctness.csv");
    rows.retain(|row| row["solver"] == "right.py");
    assert_eq!(rows.iter().map(|row| &row["expected"]).collect::<Vec<_>>(), ["3", "-6", "4", "5"]);
    sandbox.run(0, "check sum.zip");

    sandbox.run(0, "gen sum.zip --out made");
    let made: Vec<_> = files_in(&sandbox.path("made")).into_iter().map(|file| file.1).collect();
    assert!(made.contains(&b"-7 1\n".to_vec()) && made.contains(&b"-6\n".to_vec()));
}

#[test]
fn a_program_of_ones_own_gets_a_polygon_packages_grader() {
    let sandbox = polygon();
    let resource = r#"<files><resources><file path="files/given.py" for-types="python.*">
        <assets><asset name="solution"/></assets></file></resources>"#;
    sandbox.write("sum/problem.xml", POLYGON.replace("<files>", resource));
    sandbox.write("sum/files/given.py", RIGHT).write("mine.py", "import given\n");
    sandbox.run(0, "run sum --program mine.py");
}

#[test]
fn a_broken_polygon_package_is_never_a_verdict() {
    for (from, to, parts) in [
        ("gen -7 1", "gen 100000 100000", ["val.py", "tests/02"]),
        ("5000", "soon", ["problem.xml:3:", "soon"]),
        ("</tests>", "</test>", ["problem.xml:9:", "test"]),
        ("<checker>", "<interactor/><checker>", ["problem.xml", "source"]),
    ] {
        let sandbox = polygon();
        sandbox.write("sum/problem.xml", POLYGON.replace(from, to));
        assert_has(&sandbox.run(2, "run sum").err, &parts);
    }
}
