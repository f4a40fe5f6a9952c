//! Exit code 3: nothing failed, but it is not known to hold.

use crate::support::*;

#[track_caller]
fn assert_open(sandbox: &Sandbox, command: &str, parts: &[&str]) {
    let done = sandbox.run(3, command);
    let last_line = done.out.lines().last().unwrap();
    assert!(last_line.starts_with("Not known to hold: "), "{}", done.out);
    assert_has(last_line, parts);
}

fn echo_problem() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "1\n").write("t/1.ans", "1\n").write("g/a.py", "print(input())\n");
    sandbox
}

#[test]
fn a_program_that_never_ran_comes_after_a_failure_and_a_bad_file() {
    let sandbox = echo_problem();
    let run = "run ./t --program g --rounds 0";
    sandbox.run(0, &format!("{run} --out old"));
    sandbox.write("g/b.hs", "main = interact id\n");
    assert_open(&sandbox, &format!("{run} --out new"), &["b.hs never ran", "install"]);
    assert_has(&sandbox.read("new/report.md"), &["Not known to hold"]);
    assert_open(&sandbox, "compare old new", &["in the new run, b.hs never ran"]);
    sandbox.run(0, "compare new old");

    sandbox.write("g/c.py", "print(2)\n");
    assert!(!sandbox.run(1, run).out.contains("Not known to hold"));
    sandbox.write("t/2.in.gz", b"\x1f\x8b broken");
    sandbox.run(2, run);
}

#[test]
fn programs_own_answers_check_nothing() {
    let sandbox = Sandbox::new();
    let options = "--generator 'echo {seed}' --count 2 --program a=cat";
    let run = format!("run {options} --rounds 0");
    assert_open(&sandbox, &run, &["no answer was checked", "--reference"]);
    assert_open(&sandbox, &format!("{run} --program b=cat"), &["the programs agree"]);
    assert_open(&sandbox, &format!("stress {options} --program b=cat --time 1"), &["agree"]);
    sandbox.run(0, &format!("{run} --reference cat"));
    for shard in 1..=2 {
        sandbox.run(3, &format!("{run} --shard {shard}/2 --out {shard}"));
    }
    assert_open(&sandbox, "merge 1 2 --out whole", &["no answer was checked"]);
}

#[test]
fn one_round_leaves_the_gate_undecided() {
    let run = "run ./t --program a=cat --program b=cat --baseline a --rounds 1";
    assert_open(&echo_problem(), run, &["undecided", "--rounds"]);
}

#[test]
fn only_a_named_variant_must_take_some_case() {
    let sandbox = Sandbox::new();
    let run = "run growth --family one --size 1x1 --count 1 --rounds 0 --steps 1000000000";
    assert_open(&sandbox, &format!("{run} --variant distance,canvas"), &["canvas never ran"]);
    sandbox.run(0, &format!("{run},5 --variant distance,canvas"));
    sandbox.run(0, &format!("{run} --variant all"));
}

#[test]
fn a_check_needs_every_validator() {
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.yaml", "name: P\n").write("p/input_validators/v.py", "exit(42)\n");
    sandbox.write("p/data/secret/1.in", "1\n").write("p/data/secret/1.ans", "1\n");
    sandbox.write("p/submissions/accepted/a.py", "print(1)\n");
    sandbox.run(0, "check p");
    sandbox.write("p/input_validators/w.sno", "END\n");
    assert_open(&sandbox, "check p", &["a validator could not run"]);
}
