//! `stress` against grid solutions with known mistakes.

use crate::support::*;

/// Hunts, and returns what was printed and the smallest input.
///
/// Each mistake is sure to be found, so the times are only a guard against hanging.
fn hunt(problem: &str, mistake: &str, options: &str) -> (String, String) {
    let sandbox = Sandbox::new();
    let program = mistaken(problem, mistake);
    let times = "--time 20 --shrink-time 600";
    let done = sandbox.run(1, &format!("stress {problem} {program} {times} {options} --out found"));
    sandbox.run(0, &format!("check {problem} found/smallest.in"));
    let solved = sandbox.run(0, &format!("solve {problem} found/smallest.in"));
    assert_eq!(solved.out, sandbox.read("found/smallest.ans"));
    repeat(&sandbox, &done);
    (done.out, sandbox.read("found/smallest.in"))
}

#[test]
fn a_wrong_answer_is_shrunk_drawn_and_repeatable() {
    let (out, input) = hunt("keys", "bottom-row", "");
    assert!(input.starts_with("1\n2 2\n..\n") && input.matches('$').count() == 1, "{input}");
    let parts =
        ["WA (wrong answer)", "to 4 cells", &input, "document taken", "Expected  1", "Actual    0"];
    assert_has(&out, &parts);
}

#[test]
fn a_hungry_program_is_stopped_and_keeps_its_number_of_steps() {
    let (out, input) = hunt("growth", "hungry", "--memory-limit 50");
    assert_has(&out, &["MLE"]);
    assert_eq!(input, "1 1\n.\n1401\n");
}

#[test]
fn an_endless_loop_is_out_of_time() {
    let sandbox = Sandbox::new();
    sandbox.write("loop.in", "2 3\n3 9 4\n4 0 3\n");
    let program = mistaken("wind", "endless");
    let options = "--cases loop.in --time 600 --shrink-time 0.001 --time-limit 0.1 --out found";
    let done = sandbox.run(1, &format!("stress wind {program} {options}"));
    assert_has(&done.out, &["TLE"]);
    assert_has(&repeat(&sandbox, &done)[0].out, &["TLE"]);
}

#[test]
fn a_short_hunt_is_incomplete_and_still_gives_its_worst_case() {
    let sandbox = Sandbox::new();
    let program = mistaken("keys", "none");
    let done =
        sandbox.run(3, &format!("stress keys {program} --time 0.001 --time-limit 30 --out found"));
    let parts = ["incomplete", "Left out: ", "% of the 30.0 s limit", "% of the 256 MiB limit"];
    assert_has(&done.out, &parts);
    sandbox.run(0, "check keys found/slowest.in found/hungriest.in");
    assert!(sandbox.read("found/slowest.in").starts_with("100\n"));
}
