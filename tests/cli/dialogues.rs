//! Interactive and multi-pass problems.

use std::fs;

use rustix::process::Pid;

use crate::isolation::is_gone;
use crate::support::*;

const RUN: &str = "run p --rounds 0 --time-limit 0.5 --out r";
/// Says a number, and wants its double.
const INTERACTOR: &str = "read n < $1; echo $n; read said || exit 2
    test $said = $((2 * n)) || { echo -1; echo \"not $said\" >&2; exit 1; }";
const DOUBLER: &str = "read n; echo $((2 * n))";
const SPIN: &str = "while :; do :; done";

fn game(interactor: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", "21\n").write("p/interactor.sh", interactor);
    sandbox
}

/// The options that name a shell script for each text.
fn programs(sandbox: &Sandbox, texts: &[&str]) -> String {
    let option = |(number, text)| {
        sandbox.write(&format!("{number}.sh"), text);
        format!(" --program 'sh {number}.sh'")
    };
    texts.iter().enumerate().map(option).collect()
}

#[track_caller]
fn assert_verdicts(sandbox: &Sandbox, cases: &[(&str, &str)]) -> Done {
    let (texts, verdicts): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
    let code = i32::from(verdicts.iter().any(|verdict| *verdict != "AC"));
    let done = sandbox.run(code, &format!("{RUN}{}", programs(sandbox, &texts)));
    assert_eq!(sandbox.column("r/correctness.csv", "verdict"), verdicts);
    done
}

#[test]
fn who_ended_first_decides() {
    let done = assert_verdicts(
        &game(INTERACTOR),
        &[
            (DOUBLER, "AC"),
            (&format!("{DOUBLER}; sleep 0.1; echo bye"), "AC"),
            ("read n; echo 7; read reply; exit 3", "WA"),
            ("echo 7; exit 3", "WA"),
            (&format!("echo 7; {SPIN}"), "WA"),
            ("yes 7", "WA"),
            ("true", "WA"),
            ("read n; exit 3", "RTE"),
            (&format!("{DOUBLER}; sleep 0.1; exit 3"), "RTE"),
            (&format!("{DOUBLER}; {SPIN}"), "TLE"),
            ("sleep 100", "TLE"),
        ],
    );
    assert_has(&done.out, &["not 7", "< 21", "> 7"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_deadlock_is_named_long_before_the_limit() {
    let sandbox = game(INTERACTOR);
    let unflushed = programs(&sandbox, &["read n; printf 42; read reply"]);
    let done = sandbox.run(1, &format!("run p --time-limit 10000 {unflushed}"));
    assert_has(&done.out, &["TLE", "flush", "> 42 (no line break)"]);
}

#[test]
fn a_slow_interactor_costs_the_program_nothing() {
    let waiting = if cfg!(target_os = "linux") { "sleep 1.7" } else { "true" };
    assert_verdicts(&game(&format!("{waiting}; {INTERACTOR}")), &[(DOUBLER, "AC")]);
}

#[test]
fn a_program_that_never_stops_asking_is_out_of_time() {
    let sandbox = game("while read question; do sleep 0.02; echo no; done; exit 1");
    assert_verdicts(&sandbox, &[("yes", "TLE"), ("while :; do echo; read reply; done", "TLE")]);
}

#[test]
fn a_flood_of_questions_is_cut_off_although_the_interactor_only_naps() {
    let interactor = "#include <stdio.h>\n#include <unistd.h>\n\
        int main(void) { while (getchar() != EOF) { usleep(50); write(1, \"n\", 1); } return 1; }";
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", "21\n").write("p/interactor.c", interactor);
    assert_has(&assert_verdicts(&sandbox, &[("yes", "TLE")]).out, &["far past the limit"]);
}

#[test]
fn an_interactor_may_close_its_output_and_wait() {
    let interactor = "seq 100000; exec >&-; test $(wc -l) = 100000";
    assert_verdicts(&game(interactor), &[("cat", "AC"), ("head -n 9", "WA")]);
}

#[test]
fn a_long_dialogue_is_cut_to_its_end() {
    let sandbox = game("seq 1000000 & wc -l > /dev/null; exit 1");
    assert_verdicts(&sandbox, &[("head -n 1000000", "WA")]);
    let dialogue = &sandbox.column("r/failures.csv", "dialogue")[0];
    assert!(dialogue.starts_with('…') && dialogue.ends_with("> 1000000\n") && dialogue.len() < 999);
}

#[test]
fn a_broken_interactor_is_no_verdict() {
    for interactor in ["echo lost >&2; exit 3", "cat; echo lost >&2; kill -SEGV $$"] {
        let sandbox = game(interactor);
        let done = sandbox.run(2, &format!("{RUN} --program false"));
        assert_has(&done.err, &["the interactor", "lost"]);
    }
    game(INTERACTOR).run(2, &format!("{RUN} --program cat --input-file in.txt"));
}

#[test]
fn the_checker_judges_what_the_interactor_wrote() {
    let cases = [(DOUBLER, "AC"), ("echo 7", "WA")];
    let sandbox = game("cat $1; head -n 1 > $2");
    assert_verdicts(sandbox.write("p/reference.sh", DOUBLER), &cases);
    let sandbox = game("cat $1; head -n 1 > $2");
    assert_verdicts(sandbox.write("p/checker.sh", "grep -q 42 $2"), &cases);
}

#[test]
fn a_hunt_needs_no_reference_but_never_makes_up_an_answer() {
    let sandbox = game(INTERACTOR);
    sandbox.write("p/constraints.txt", "n\n\n1 <= n <= 100\n");
    let flawed = programs(&sandbox, &["read n; echo $((2 * n + (n > 50)))"]);
    let hunt = sandbox.run(1, &format!("stress p --time 60 --out h {flawed}"));
    assert_eq!(sandbox.read("h/smallest.in"), "51\n");
    assert_has(&hunt.out, &["> 103"]);
    repeat(&sandbox, &hunt);
    sandbox.write("p/1.ans", "42\n");
    assert_has(&sandbox.run(2, &format!("stress p --out h2 {flawed}")).err, &["--reference"]);
}

#[test]
fn an_interrupt_ends_both_sides() {
    let sandbox = Sandbox::new();
    let pids = sandbox.path("pids");
    let text = format!("sleep 100 & echo $$ $! >> {}; wait", pids.display());
    sandbox.write("p/1.in", "").write("p/interactor.sh", &text);
    let options = programs(&sandbox, &[&text]);
    let run = sandbox.command(&format!("run p --time-limit 100 {options}")).spawn().unwrap();
    wait_until(|| fs::read_to_string(&pids).is_ok_and(|text| text.lines().count() == 2));
    interrupt(&run);
    finish(130, run);
    let is_ended = |pid: &str| is_gone(&Pid::from_raw(pid.parse().unwrap()).unwrap());
    assert!(sandbox.read("pids").split_whitespace().all(is_ended));
}

/// Wants a number doubled, and in the next pass halved again.
const COURIER_JUDGE: &str = "read n < $1; test $4 && echo $n; read said
    if test -e $3/first; then test $said = $(cat $3/first) && exit 42; exit 43; fi
    test $said = $((2 * n)) || exit 43
    echo $n > $3/first; echo $said > $3/nextpass.in; exit 42";
const COURIER: &str = "read n; echo $((n % 2 ? 2 * n : n / 2))";

fn icpc(kind: &str, judge: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.yaml", format!("problem_format_version: 2025-09\ntype: {kind}\n"));
    sandbox.write("p/data/secret/1.in", "21\n").write("p/data/secret/1.ans", "");
    if kind.contains("interactive") {
        sandbox.write("p/data/secret/test_group.yaml", "output_validator_args: [talk]");
    }
    sandbox.write("p/output_validator/run", judge);
    sandbox
}

#[test]
fn each_pass_is_judged_and_finds_nothing_of_the_last() {
    let places = "note ../note $HOME/note $TMPDIR/note";
    let hoarder =
        format!("for f in {places}; do test -e $f && exit 3; done; touch {places}; {COURIER}");
    for kind in ["multi-pass", "[interactive, multi-pass]"] {
        let done = assert_verdicts(
            &icpc(kind, COURIER_JUDGE),
            &[
                (COURIER, "AC"),
                (&hoarder, "AC"),
                ("echo 7", "WA"),
                (DOUBLER, "WA"),
                ("read n; test $n = 21 && echo 42", "RTE"),
            ],
        );
        assert_has(&done.out, &["in pass 1", "in pass 2"]);
    }
}

#[test]
fn a_validator_that_misuses_passes_is_broken() {
    for (code, fault) in [(42, "more than the 2 passes"), (43, "rejects")] {
        let sandbox = icpc("multi-pass", &format!("echo 1 > $3/nextpass.in; exit {code}"));
        assert_has(&sandbox.run(2, &format!("{RUN} --program cat")).err, &[fault]);
    }
}

#[test]
fn polygon_gives_the_second_run_what_the_first_led_to() {
    let interactor = "<interactor><source path='talk.sh'/>RUNS</interactor>";
    let both = interactor.replace("RUNS", "<runs><run>1</run><run>2</run></runs>");
    for assets in ["", &interactor.replace("RUNS", ""), &both] {
        let sandbox = Sandbox::new();
        let manifest = format!(
            "<problem><judging run-count='2'><testset name='tests'><time-limit>1000</time-limit>
            <memory-limit>268435456</memory-limit><test-count>1</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests><test method='manual'/></tests></testset></judging>
            <assets><checker><source path='check.sh'/></checker>{assets}</assets></problem>"
        );
        sandbox.write("p/problem.xml", manifest).write("p/talk.sh", "cat $1; head -n 1 > $2");
        sandbox.write("p/check.sh", "cat $2; test $(cat $1) = 21 || cmp -s $2 $3");
        sandbox.write("p/tests/01", "21\n").write("p/tests/01.a", "21\n");
        assert_verdicts(&sandbox, &[(COURIER, "AC"), (DOUBLER, "WA")]);
    }
}
