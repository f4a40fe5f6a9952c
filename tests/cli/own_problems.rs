//! Problems of the user's own. Their tools are shell scripts, so that no compiler is needed.
//!
//! The problem is to add up a list: its length is on the first line, and its numbers follow.

use crate::support::*;

const GENERATOR: &str = "size=${2:-3}; echo $size; seq $1 $(($1 + size - 1))";
const RIGHT: &str = "awk 'NR > 1 { sum += $1 } END { print sum }'";
const WRONG: &str = "awk 'NR > 1 && $1 != 4 { sum += $1 } END { print sum }'";
const VALIDATOR: &str =
    "awk 'NR == 1 { n = $1 } END { if (NR != n + 1) { print \"wrong length\"; exit 1 } }'";
const TOOLS: &str = "--generator 'sh gen.sh' --reference 'sh right.sh'";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gen.sh", GENERATOR).write("right.sh", RIGHT).write("wrong.sh", WRONG);
    sandbox.write("validator.sh", VALIDATOR);
    sandbox
}

fn verdicts(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    sandbox.column(&format!("{folder}/correctness.csv"), "verdict")
}

#[test]
fn options_define_a_problem_whose_work_is_counted_in_bytes() {
    let sandbox = sandbox();
    let programs = "--program 'right=sh right.sh' --program 'wrong=sh wrong.sh'";
    let done = sandbox.run(1, &format!("run {TOOLS} {programs} --count 2 --rounds 2 --out r"));
    assert_eq!(verdicts(&sandbox, "r"), ["AC", "AC", "AC", "WA"]);
    assert_has(&done.out, &["line 1: expected 9, got 5"]);
    assert_eq!(
        sandbox.read(&format!("r/{}", sandbox.column("r/failures.csv", "input")[0])),
        "3\n2\n3\n4\n"
    );

    let timing = &sandbox.rows("r/throughput.csv")[0];
    assert_eq!([&timing["solver"], &timing["input_bytes"], &timing["cells"]], ["right", "16", ""]);
    for text in [done.out, done.err, sandbox.read("r/report.md")] {
        assert!(!text.to_lowercase().contains("cell"), "{text}");
    }
}

#[test]
fn a_folder_of_inputs_and_answers_is_enough_and_programs_get_its_exact_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", b"a  b\r\n\xff\0\n\n").write("p/1.ans", "\u{feff}10\r\n");
    sandbox.write("p/deep/2.in", "").write("p/deep/2.ans", "0");
    for (out, problem) in [("a", "p"), ("b", "--cases p")] {
        sandbox.run(0, &format!("run {problem} --program 'wc -c' --rounds 0 --out {out}"));
        assert_eq!(sandbox.column(&format!("{out}/correctness.csv"), "expected_from"), ["file"; 2]);
    }
}

#[test]
fn a_folder_brings_its_tools_and_solutions_and_its_old_results_are_no_tests() {
    let sandbox = Sandbox::new();
    sandbox.write("gen.sh", GENERATOR).write("brute.sh", RIGHT).write("validator.sh", VALIDATOR);
    sandbox
        .write("general.in", "1\n4\n")
        .write("solutions/seven.c", "int puts(); int main() { puts(\"7\"); }");
    for out in ["first", "second"] {
        sandbox.run(1, &format!("run . --size 2 --count 3 --rounds 0 --out {out}"));
        assert_eq!(verdicts(&sandbox, out), ["WA", "WA", "WA", "AC"]);
        assert_eq!(sandbox.column(&format!("{out}/datasets.csv"), "dataset"), ["tests", "gen-2"]);
    }
}

#[test]
fn a_long_output_is_shown_at_its_first_difference_and_may_be_as_long_as_its_answer() {
    let sandbox = Sandbox::new();
    let text = format!("{}\n", "x".repeat(999)).repeat(17_000) + "the end\n";
    sandbox.write("p/1.in", &text).write("p/1.ans", &text);
    let programs = "--program cat --program 'sed s/end/start/'";
    let done = sandbox.run(1, &format!("run p {programs} --time-limit 30 --rounds 0 --out r"));
    assert_eq!(verdicts(&sandbox, "r"), ["AC", "WA"]);
    assert_has(&done.out, &["line 17001, token 2: expected end, got start"]);
    assert!(sandbox.read("r/correctness.csv").len() < 20_000);
}

#[test]
fn numbers_may_differ_by_the_tolerance() {
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", "").write("p/1.ans", "pi 3.14159\n");
    for (code, options) in [(1, ""), (1, "--tolerance 1e-6"), (0, "--tolerance 1e-3")] {
        sandbox.run(code, &format!("run p --program 'echo pi 3.1416' --rounds 0 {options}"));
    }
    sandbox.run(1, "run p --program 'echo pi nan' --rounds 0 --tolerance 1000");
}

#[test]
fn a_checker_decides_by_its_exit_code_and_gives_the_message() {
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", "in").write("p/1.ans", "answer");
    sandbox.write("p/checker.sh", "echo $(cat $1) $(cat $2) $(cat $3) >&2; exit $(cat $2)");
    let programs = [0, 1, 2, 4, 8].map(|code| format!("--program 'echo {code}'")).join(" ");
    sandbox.run(1, &format!("run p {programs} --rounds 0 --out r"));
    assert_eq!(verdicts(&sandbox, "r"), ["AC", "WA", "WA", "WA", "WA"]);
    assert_eq!(sandbox.column("r/correctness.csv", "note")[4], "in 8 answer");
}

#[test]
fn without_a_reference_the_first_program_gives_the_answers() {
    let sandbox = sandbox();
    let run = "run --generator 'sh gen.sh' --count 2 --rounds 0";
    let done = sandbox
        .run(1, &format!("{run} --program 'a=sh wrong.sh' --program 'b=sh right.sh' --out r"));
    assert_eq!(verdicts(&sandbox, "r"), ["AC", "AC", "AC", "WA"]);
    assert_eq!(sandbox.column("r/correctness.csv", "expected_from"), ["program a"; 4]);
    assert_has(&done.out, &["gave the answers"]);

    sandbox.run(1, &format!("{run} --program false --program 'sh right.sh' --out crashed"));
    assert_eq!(verdicts(&sandbox, "crashed"), ["RTE", "AC", "RTE", "AC"]);
}

#[test]
fn a_broken_tool_is_named_with_its_input_and_stderr_and_is_never_a_wrong_answer() {
    for (role, script) in [
        ("generator", "echo oops >&2; exit 3"),
        ("reference", "echo 6; echo oops >&2; exit 1"),
        ("validator", "echo oops >&2; kill -SEGV $$"),
        ("checker", "echo oops >&2; exit 3"),
        ("checker", "echo oops >&2; kill -KILL $$"),
        ("checker", "./oops"),
        ("validator", "./oops"),
    ] {
        let sandbox = sandbox();
        sandbox.write("broken.sh", script);
        let others = if role == "reference" { "--generator 'sh gen.sh'" } else { TOOLS };
        let done = sandbox.run(
            2,
            &format!("run {others} --{role} 'sh broken.sh' --program 'sh right.sh' --out r"),
        );
        assert_has(&done.err, &[&format!("the {role} `sh broken.sh"), "oops"]);
        if role != "generator" {
            assert_has(&done.err, &["`sh gen.sh 1`", "input:  3"]);
            assert_eq!(sandbox.read("r/failures/tool.in"), "3\n1\n2\n3\n");
            assert!(verdicts(&sandbox, "r").is_empty());
        }
    }
}

#[test]
#[ignore = "takes most of a minute, waiting for a tool's limit"]
fn a_tool_that_hangs_is_named() {
    let done =
        sandbox().run(2, "run --generator 'sh gen.sh' --reference 'sleep 999' --program cat");
    assert_has(&done.err, &["the reference `sleep 999` failed", "still waiting"]);
}

#[test]
fn a_generated_input_that_the_validator_rejects_stops_the_run() {
    let sandbox = sandbox();
    let tools = "--generator 'echo {seed}' --validator 'sh validator.sh'";
    for command in ["gen", "run --program cat"] {
        let done = sandbox.run(2, &format!("{command} {tools}"));
        assert_has(&done.err, &["rejects the output of `echo 1`: wrong length"]);
    }
}

#[test]
fn a_generator_that_mistreats_its_seed_gets_a_warning() {
    let sandbox = sandbox();
    for (script, warning) in
        [("echo 1", "ignores its seed"), ("echo $$", "two different inputs for one seed")]
    {
        let done = sandbox.write("odd.sh", script).run(0, "gen --generator 'sh odd.sh'");
        assert_has(&done.err, &["warning:", warning]);
    }
    assert_eq!(sandbox.run(0, "gen --generator 'sh gen.sh'").err, "");
}

#[test]
fn gen_fills_in_seeds_and_sizes_and_check_validates_what_it_wrote() {
    let sandbox = sandbox();
    let generator = "--generator 'sh gen.sh {seed} {size}'";
    assert_eq!(sandbox.run(0, &format!("gen {generator} --size 2")).out, "2\n1\n2\n");
    sandbox.run(
        0,
        &format!("gen {generator} --reference 'sh right.sh' --size 1,1e1 --count 2 --out d"),
    );
    assert_eq!(sandbox.read("d/gen-10-2.ans"), "65\n");

    let check = "check --validator 'sh validator.sh' d";
    assert_eq!(sandbox.run(0, check).out.matches("ok:").count(), 4);
    assert_has(
        &sandbox.write("d/short.in", "2\n1\n").run(1, check).out,
        &["d/short.in: wrong length"],
    );
    assert_has(&sandbox.run(2, "check d").err, &["no validator"]);
    assert_has(&sandbox.run(2, "gen --generator 'sh gen.sh' --size 5").err, &["{size}"]);
}

#[test]
fn shards_merge_and_a_changed_tool_cannot_resume() {
    let sandbox = sandbox();
    let run = format!("run {TOOLS} --program 'sh right.sh' --count 5 --rounds 2");
    sandbox.run(0, &format!("{run} --out whole"));
    for shard in 1..=2 {
        sandbox.run(0, &format!("{run} --shard {shard}/2 --out {shard}"));
    }
    sandbox.run(0, "merge 1 2 --out merged");
    assert_eq!(sandbox.read("merged/correctness.csv"), sandbox.read("whole/correctness.csv"));
    assert_has(&sandbox.run(0, "compare whole whole").out, &["0 new failures"]);

    sandbox.run(0, &format!("{run} --resume --out whole"));
    sandbox.write("gen.sh", format!("{GENERATOR} # changed"));
    assert_has(&sandbox.run(2, &format!("{run} --resume --out whole")).err, &["tools differ"]);
}

#[test]
fn a_built_in_name_wins_and_a_mistyped_one_is_no_problem() {
    let sandbox = sandbox();
    sandbox.write("keys/1.in", "1\n5\n").write("keys/1.ans", "5");
    sandbox.run(0, "run ./keys --program 'sh right.sh' --rounds 0");
    assert_has(&sandbox.run(2, "run keys --generator 'sh gen.sh'").err, &["./keys"]);
    assert_has(&sandbox.run(2, "run kyes").err, &["no problem `kyes`", "growth"]);
    assert_has(&sandbox.run(2, "run ./keys").err, &["--program"]);
}

#[test]
#[ignore = "needs c++ and python3"]
fn the_examples_hold_and_their_wrong_programs_fail() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/examples").as_ref(), "examples");
    for (example, wrong) in [("islands", "corners.py"), ("pair-sum", "reuse.py")] {
        let folder = format!("examples/{example}");
        sandbox.run(0, &format!("check {folder}"));
        sandbox.run(0, &format!("run {folder} --rounds 0"));
        sandbox.run(1, &format!("stress {folder} --program {folder}/{wrong}"));
    }
}

#[test]
fn a_compiled_a_out_is_no_answer() {
    let sandbox = sandbox();
    sandbox.write("p/a.in", "1\n5\n").write("p/a.out", "\x7fELF and so on");
    sandbox.run(0, "run p --reference 'sh right.sh' --program 'echo 5' --rounds 0");
}

#[test]
fn a_checker_is_never_passed_over_in_silence() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", "").write("p/1.ans", "1").write("p/check.sh", "#!/bin/sh\nexit 0");
    let run = "run p --program 'echo 2' --rounds 0";
    assert_has(&sandbox.run(1, run).err, &["p/check.sh is not used", "--checker"]);

    std::fs::rename(sandbox.path("p/check.sh"), sandbox.path("p/checker")).unwrap();
    std::fs::set_permissions(sandbox.path("p/checker"), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.run(0, run);
}

#[test]
fn a_tolerance_holds_exactly_at_its_edge() {
    for (answer, output, tolerance, code) in [
        ("0.3", "0.300001", "1e-6", 0),
        ("0.3", "0.3000011", "1e-6", 1),
        ("9007199254740993", "9007199254740992", "0", 1),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("p/1.in", output).write("p/1.ans", answer);
        sandbox.run(code, &format!("run p --program cat --rounds 0 --tolerance {tolerance}"));
    }
}

#[test]
fn runs_with_nothing_in_common_do_not_pass_a_comparison() {
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", "1").write("p/1.ans", "1");
    for name in ["old", "new"] {
        sandbox.run(0, &format!("run p --program {name}=cat --rounds 0 --out {name}"));
    }
    assert_has(&sandbox.run(2, "compare old new").err, &["nothing was compared"]);
}

fn one_test() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", "1\n").write("p/1.ans", "1\n");
    sandbox
}

#[test]
fn a_tool_is_judged_by_how_it_ends_and_not_by_what_it_says() {
    let caught = "import traceback\ntry: gone\nexcept NameError: traceback.print_exc()\nexit(1)";
    for (role, name, text, code) in [
        ("checker", "a.py", "exit('sh: 1: Syntax error: No such file')", 1),
        ("checker", "a.py", "exit('Exception in thread \"main\" x\\n\\tat y')", 1),
        ("checker", "a.py", caught, 1),
        ("checker", "a.py", "import sys\nassert open(sys.argv[2]).read() == '1\\n'", 1),
        ("checker", "a.py", "assert False", 2),
        ("checker", "a.py", "{}['key']", 2),
        ("checker", "a.sh", "#!/bin/sh\nif then", 2),
        ("validator", "a.py", caught, 1),
        ("validator", "a.py", "raise RuntimeError('too large')", 1),
        ("validator", "a.py", "misspelt()", 2),
        ("validator", "a.sh", "#!/bin/sh\necho 'awk: cannot open x' >&2; exit 2", 1),
        ("validator", "a.sh", "#!/bin/sh\nkill -ABRT $$", 1),
    ] {
        let command = if role == "checker" { "run p --program 'echo 2'" } else { "check p" };
        one_test().write_executable(name, text).run(code, &format!("{command} --{role} ./{name}"));
    }
    let done = one_test().run(2, "run p --program cat --checker 'python3 gone.py'");
    assert_has(&done.err, &["there is no file gone.py"]);
}

#[test]
#[ignore = "needs java, node and go"]
fn a_checkers_uncaught_exception_is_no_wrong_answer_in_any_language() {
    let java = |body| format!("class A {{ public static void main(String[] w) {{ {body} }} }}");
    let go = |body| format!("package main\nimport \"os\"\nfunc main() {{ {body}; os.Exit(2) }}");
    for (name, crash, rejection) in [
        ("A.java", java("w[9].length();"), java("System.exit(1);")),
        ("a.js", "null.x".into(), "console.error(new Error()); process.exit(1)".into()),
        ("a.go", go("panic(1)"), go("println(\"\\ngoroutine 1\")")),
    ] {
        for (code, text) in [(2, crash), (1, rejection)] {
            one_test()
                .write(name, text)
                .run(code, &format!("run p --program cat --checker {name}"));
        }
    }
}

#[test]
fn a_checker_that_needs_no_answer_checks_a_lone_program() {
    let sandbox = Sandbox::new();
    let run =
        "run --generator 'echo {seed}' --count 2 --rounds 0 --program cat --checker 'sh c.sh'";
    for (code, checker) in [(0, "cmp $1 $2"), (3, "cmp $2 $3"), (3, "true")] {
        sandbox.write("c.sh", checker).run(code, run);
    }
}

#[test]
fn files_that_look_like_grids_are_given_as_they_are() {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "2 3\n010\n110\n").write("t/1.ans", "12");
    sandbox.run(0, "run --cases t --program 'wc -c' --rounds 0");
}

#[test]
fn what_is_lost_or_mistyped_is_named() {
    let run = "run p --program p/solutions --rounds 0";
    for link in ["p/checker.py", "p/2.in", "p/solutions/b.py"] {
        let sandbox = one_test();
        sandbox.write("p/solutions/a.py", "print(1)");
        std::os::unix::fs::symlink("gone", sandbox.path("p/.#1.in")).unwrap();
        sandbox.run(0, run);
        std::os::unix::fs::symlink("gone", sandbox.path(link)).unwrap();
        assert_has(&sandbox.run(2, run).err, &[&format!("{link} is a link to nothing")]);
    }
    for (options, complaint) in [
        ("p", "p/2.ans is an answer with no input"),
        ("--cases p", "p/2.ans is an answer with no input"),
        ("--generator true", "prints nothing"),
        ("p --tolerance 1e6", "is 1e-6 meant?"),
    ] {
        let done = one_test().write("p/2.ans", "2").run(2, &format!("run {options} --program cat"));
        assert_has(&done.err, &[complaint]);
    }
}

#[test]
fn control_bytes_in_an_output_are_spelled_out_everywhere() {
    let sandbox = one_test();
    let print = r"printf 'a\0b\033[2J\rc\177\302\233\n'";
    sandbox.write("a.sh", format!("{print}; {print} >&2")).write("p/2.in", "\x07");
    sandbox.write("p/2.ans", "\x01").write("p/checker.sh", "cat $2; exit 1");
    let done = sandbox.run(1, "run p --program 'sh a.sh' --out r");
    let hunt = sandbox.run(1, "stress p --program 'sh a.sh' --time 1");
    let files = ["correctness.csv", "failures.csv", "report.md", "report.html"];
    let texts = files.map(|file| sandbox.read(&format!("r/{file}")));
    for text in texts.iter().chain([&done.out, &hunt.out]) {
        assert!(!text.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "{text:?}");
        assert_has(text, &["u{0}b"]);
    }
}
