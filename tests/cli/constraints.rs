//! A statement's format and limits in place of a validator.

use crate::support::*;

const STATEMENT: &str = "n\r\na_1 … a_n\r\n\r\n• 1 ≤ n ≤ 2·10^5\r\n• 1 ≤ a_i ≤ 100\r\n";

#[test]
fn a_folder_is_checked_by_its_constraints() {
    let sandbox = Sandbox::new();
    sandbox.write("sum/constraints.txt", STATEMENT).write("sum/1.in", "2\n1 100\n");
    let done = sandbox.run(0, "check sum");
    assert_has(&done.err, &["`n / n × (a)`", "n from 1 to 200,000; a from 1 to 100"]);
    assert!(!done.err.contains("passed over"), "{}", done.err);

    sandbox.write("sum/2.in", "2\n1 101\n");
    let done = sandbox.run(1, "check sum");
    assert_has(&done.out, &["2.in: a = 101 in line 2 breaks `1 ≤ a_i ≤ 100` (line 5 of"]);
}

#[test]
fn limits_alone_serve_for_named_tests() {
    let sandbox = Sandbox::new();
    sandbox.write("tests/1.in", "3\n10 200 7\n").write("tests/2.in", "5\n3 1 30 3 1\n");
    let done = sandbox.run(3, "check --constraints 'n<=5, a<=200; a is lucky' tests");
    assert_has(&done.err, &["`n / n × (a)`", "`a is lucky` (line 1 of the constraints) is not"]);
    sandbox.run(1, "check --constraints 'n<=4, a<=200' tests");
    assert_has(&sandbox.run(2, "check --constraints lost.txt tests").err, &["no file lost.txt"]);
}

/// A folder with no tests. One solution forgets that values may repeat.
fn distinct_values() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("p/constraints.txt", "n\na_1 ... a_n\n\n1 <= n <= 300; 1 <= a_i <= 1e9\n")
        .write("p/reference.py", "input()\nprint(len(set(input().split())))\n")
        .write("p/solutions/hasty.py", "print(input())\n");
    sandbox
}

#[test]
fn extreme_inputs_are_written_as_a_test_set() {
    let sandbox = distinct_values();
    let done = sandbox.run(0, "gen p --count 4 --out set");
    assert_has(&done.err, &["set/extreme-2.in is made by the recipe `a=highest`"]);
    sandbox.run(0, "check p set");
    assert!(sandbox.read("set/extreme-1.in").starts_with("300\n"));
    assert_eq!(sandbox.read("set/extreme-1.ans"), "300\n");

    let done = sandbox.run(0, "gen p --family a=highest --size 2");
    assert_eq!(done.out, "2\n1000000000 1000000000\n");
    assert_has(&sandbox.run(2, "gen p --size 301").err, &["allow 300 at most"]);
    assert_has(&sandbox.run(2, "gen p --family a=hihgest").err, &["`hihgest`", "highest"]);
}

#[test]
fn programs_are_judged_on_extreme_inputs_of_each_size() {
    let sandbox = distinct_values();
    sandbox.run(1, "run p --size 10,100 --count 2 --rounds 0 --out out");
    let datasets = sandbox.column("out/correctness.csv", "dataset");
    assert_eq!(datasets, ["extreme-10", "extreme-10", "extreme-100", "extreme-100"]);
    assert_eq!(sandbox.column("out/correctness.csv", "verdict"), ["AC", "WA", "AC", "WA"]);
}

#[test]
fn a_size_too_large_to_make_is_refused() {
    let done = Sandbox::new().run(2, "gen --constraints 'n\na_1 ... a_n\n\n1<=n<=1e12; 1<=a<=5'");
    assert_has(&done.err, &["n is 1,000,000,000,000", "state a lower limit"]);
}
