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
    let done = sandbox.run(0, "check --constraints 'n<=5, a<=200; a is lucky' tests");
    assert_has(&done.err, &["`n / n × (a)`", "`a is lucky` (line 1 of the constraints) is not"]);
    sandbox.run(1, "check --constraints 'n<=4, a<=200' tests");
    assert_has(&sandbox.run(2, "check --constraints lost.txt tests").err, &["no file lost.txt"]);
}
