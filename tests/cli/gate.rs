//! `run --baseline`. How finely it decides is tested with a fake clock, beside the rounds.

use crate::support::*;

const RUN: &str = "run growth --family one --size 1 --count 1 --steps 300";

#[test]
fn a_search_of_every_cell_falls_behind_a_formula_and_not_the_other_way_round() {
    let sandbox = Sandbox::new();
    let race = format!("{RUN} --variant distance,canvas");
    assert_has(
        &sandbox.run(1, &format!("{race} --baseline distance")).out,
        &["slower than distance"],
    );
    assert_has(&sandbox.run(0, &format!("{race} --baseline canvas")).out, &["within 5%"]);
}

#[test]
fn a_gate_with_nothing_to_compare_does_not_pass() {
    let sandbox = Sandbox::new();
    for (options, why) in [
        ("--variant auto --baseline auto", "another variant"),
        ("--baseline fastest", "no growth solver `fastest`"),
        ("--baseline auto --rounds 0", "needs timed rounds"),
    ] {
        assert_has(&sandbox.run(2, &format!("{RUN} {options}")).err, &[why]);
    }
    let declined =
        "run growth --family one --steps 9000000 --variant distance,canvas --baseline canvas";
    assert_has(&sandbox.run(3, declined).out, &["Nothing was compared"]);
}
