//! A hunt forks small Python scripts from a warm interpreter, and no result may depend on that.

use std::collections::HashSet;

use crate::support::*;

const GENERATOR: &str =
    "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randrange(10**9))\n";
/// Only the interpreter that forks was started with `-c`.
const IS_WARM: &str = "import sys\nis_warm = '-c' in sys.orig_argv\n";

/// The limits keep the hunt to the generator's inputs and a few others.
fn hunt(reference: &str, program: &str, exit_code: i32) -> (Sandbox, Done) {
    let sandbox = Sandbox::new();
    let log = format!("log = open({:?}, 'a')\n", sandbox.path("log"));
    sandbox.write("gen.py", GENERATOR).write("log", "");
    sandbox.write("reference.py", format!("{IS_WARM}{reference}\n"));
    sandbox.write("mine.py", format!("{IS_WARM}{log}{program}\n"));
    let tools = "--generator 'python3 gen.py' --reference reference.py --program mine.py";
    let done = sandbox.run(exit_code, &format!("stress {tools} --time 3 --threads 1 --out found"));
    (sandbox, done)
}

#[test]
#[ignore = "needs python3"]
fn every_warm_run_starts_clean() {
    let program = "import os, random\n\
        assert not hasattr(random, 'mark') and 'json' not in sys.modules\n\
        assert not os.path.exists('left') and __name__ == '__main__'\n\
        print(is_warm, random.random(), os.open('left', os.O_CREAT), file=log)\n\
        random.mark = True\n\
        out = open(1, 'w')\n\
        out.write(input())";
    let (sandbox, _) = hunt("print(input())", program, 0);
    let log = sandbox.read("log");
    let runs: Vec<Vec<_>> = log.lines().map(|line| line.split(' ').collect()).collect();
    let different = |field: usize| HashSet::<_>::from_iter(runs.iter().map(|run| run[field])).len();
    assert_eq!([different(0), different(1), different(2)], [2, runs.len(), 1], "{log}");
}

#[test]
#[ignore = "needs python3"]
fn a_failure_counts_only_if_plain_runs_repeat_it() {
    let right = "print(input())";
    let wrong_if_warm = "print(input() + 'x' * is_warm)";
    hunt(right, wrong_if_warm, 0);
    hunt(wrong_if_warm, right, 0);
    hunt(right, "assert not is_warm\nprint(input())", 0);
    let (_, done) = hunt(right, "print(int(input()) | 1)", 1);
    assert_has(&done.out, &["WA (wrong answer)"]);
}
