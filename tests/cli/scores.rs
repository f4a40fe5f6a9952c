//! Scored packages, end to end. Each one here asks to double a number.

use std::fs;

use crate::support::{Sandbox, assert_has};

const CURRENT: &str = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 9}\n";
const LEGACY: &str = "type: scoring\nlimits: {time_limit: 9}\n";
/// Given a file and a number, it writes the number there, or half of it for an answer one too high.
const CHECKER: &str = r#"read output; read answer < "$2"; error=$((output - answer))
if [ $error = 0 ]; then points=$5; elif [ $error = 1 ]; then points=$6; else exit 43; fi
[ -z "$4" ] || echo $points > "$3$4"
exit 42"#;
const HALVED: &str = "output_validator_args: [score_multiplier.txt, 1, 0.5]";

/// It is wrong on the digits in `wrong`, and one too high on those in `near`.
fn doubler(wrong: &str, near: &str) -> String {
    format!(
        "#!/bin/sh\nread n\ncase '{wrong}' in *$n*) echo -5; exit;; esac\n\
         case '{near}' in *$n*) echo $((2 * n + 1));; *) echo $((2 * n));; esac\n"
    )
}

/// Each group has its settings, and a test for each digit.
fn icpc(metadata: &str, groups: &[(&str, &str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.yaml", metadata).write("p/output_validator/run", CHECKER);
    sandbox.write("p/submissions/accepted/all.sh", doubler("", ""));
    let file = if metadata.contains("2025-09") { "test_group.yaml" } else { "testdata.yaml" };
    for (group, digits, settings) in groups {
        sandbox.write(&format!("p/data/{group}/{file}"), settings);
        for number in digits.chars().filter_map(|digit| digit.to_digit(10)) {
            sandbox.write(&format!("p/data/{group}/{number}.in"), format!("{number}\n"));
            sandbox.write(&format!("p/data/{group}/{number}.ans"), format!("{}\n", 2 * number));
        }
    }
    sandbox
}

fn groups() -> Sandbox {
    let sum = format!("max_score: 30\nscore_aggregation: sum\n{HALVED}");
    let min = format!("max_score: 50\nscore_aggregation: min\nrequire_pass: secret/a\n{HALVED}");
    icpc(
        CURRENT,
        &[
            ("sample", "1", ""),
            ("secret/a", "23", "max_score: 20"),
            ("secret/b", "456", &sum),
            ("secret/c", "48", &min),
        ],
    )
}

/// A solver's rows of `scores.csv`, such as `=70/100 secret/a=20/20`.
fn scores(sandbox: &Sandbox, folder: &str, solver: &str) -> String {
    let mut rows = sandbox.rows(&format!("{folder}/scores.csv"));
    rows.retain(|row| row["solver"] == solver && !["sample", "secret"].contains(&&*row["group"]));
    let words =
        rows.iter().map(|row| format!("{}={}/{}", row["group"], row["score"], row["max_score"]));
    words.collect::<Vec<_>>().join(" ").replace(".0", "").replace("secret/", "")
}

fn tests_run(sandbox: &Sandbox, folder: &str, solver: &str) -> usize {
    let solvers = sandbox.column(&format!("{folder}/correctness.csv"), "solver");
    solvers.iter().filter(|name| *name == solver).count()
}

#[test]
fn groups_score_the_same_in_one_run_in_shards_and_in_a_later_report() {
    let sandbox = groups();
    sandbox.write("p/submissions/partially_accepted/near.sh", doubler("", "4"));
    sandbox.write("p/submissions/rejected/early.sh", doubler("12", ""));
    let done = sandbox.run(0, "run p --out out");
    assert_has(&done.out, &["70 of 100", "25 partial", "0 WA", "0 not counted"]);
    let near = scores(&sandbox, "out", "partially_accepted/near.sh");
    assert_eq!(near, "=70/100 a=20/20 b=25/30 c=25/50");
    assert_eq!(scores(&sandbox, "out", "rejected/early.sh"), "=30/100 a=0/20 b=30/30 c=0/50");
    assert_eq!(tests_run(&sandbox, "out", "rejected/early.sh"), 5);
    for page in ["out/report.md", "out/report.html"] {
        assert_has(&sandbox.read(page), &["25 partial"]);
    }

    let whole = sandbox.read("out/scores.csv");
    for shard in 1..=3 {
        sandbox.run(0, &format!("run p --shard {shard}/3 --out {shard}"));
        assert!(!scores(&sandbox, &shard.to_string(), "accepted/all.sh").starts_with('='));
    }
    fs::remove_dir_all(sandbox.path("p")).unwrap();
    fs::remove_file(sandbox.path("out/scores.csv")).unwrap();
    sandbox.run(0, "merge 1 2 3 --out merged");
    sandbox.run(0, "report out");
    assert_eq!(sandbox.read("merged/scores.csv"), whole);
    assert_eq!(sandbox.read("out/scores.csv"), whole);
}

#[test]
fn expected_scores_are_held_to() {
    let sandbox = groups();
    sandbox.write("p/submissions/other/near.sh", doubler("", "4"));
    for (rules, code, said) in [
        ("{score: 70, secret: {score: [60, 70]}, 'secret/{b,c}': {score: 25}}", 0, "as expected"),
        ("{score: [71, 80]}", 1, "score 71 to 80, but: scored 70"),
        ("{secret/*: {score: 25}}", 1, "scored 20 in secret/a"),
    ] {
        sandbox.write("p/submissions/submissions.yaml", format!("other/near.sh: {rules}"));
        assert_has(&sandbox.run(code, "run p").out, &[said]);
    }
}

#[test]
fn a_program_of_ones_own_with_partial_points_is_no_plain_ac_and_runs_a_shared_test_once() {
    let sandbox = groups();
    let log = format!("echo $n >> {}\n", sandbox.path("log").display());
    sandbox.write_executable("mine.sh", &(doubler("", "4") + &log));
    let done = sandbox.run(1, "run p --program mine.sh --out out");
    assert_has(&done.out, &["only partial points: 70 of 100"]);
    assert!(!done.out.contains(" AC "), "{}", done.out);
    assert_eq!(sandbox.read("log").matches('4').count(), 1);
    let notes = sandbox.column("out/correctness.csv", "note").join(",");
    assert_has(&notes, &["partial: 5 of 10", "partial: 25 of 50"]);

    sandbox.write_executable("mine.sh", &doubler("", ""));
    sandbox.run(0, "run p --program mine.sh --out full");
    assert_has(&sandbox.run(1, "compare full out").out, &["it scores 70, and scored 100"]);
    sandbox.run(0, "compare out full");
}

#[test]
fn points_that_the_format_forbids_are_the_checkers_fault() {
    for (settings, arguments, said) in [
        ("", "score.txt, 101", "not from 0 to 100"),
        ("", "score.txt, many", "holds no number"),
        ("", "score_multiplier.txt, 1.5", "not from 0 to 1"),
        ("score_aggregation: pass-fail", "score.txt, 1", "takes none"),
        ("max_score: unbounded", "", "no score"),
        ("max_score: unbounded", "score_multiplier.txt, 1", "no maximum"),
        ("require_pass: secret/z", "", "no earlier group"),
        ("max_score: lots", "", "test_group.yaml:1:"),
    ] {
        let settings = format!("{settings}\noutput_validator_args: [{arguments}]");
        assert_has(&icpc(CURRENT, &[("secret", "1", &settings)]).run(2, "run p").err, &[said]);
    }
    let rejecting = icpc(CURRENT, &[("secret", "1", "")]);
    rejecting.write("p/output_validator/run", "echo 0 > $3score.txt; exit 43");
    assert_has(&rejecting.run(2, "run p").err, &["scored an output that it rejects"]);
    let too_many = icpc(CURRENT, &[("secret/a", "1", "scoring: {score: 120}")]);
    assert_has(&too_many.run(2, "run p").out, &["scores 120", "outside the range"]);
}

#[test]
fn legacy_groups_inherit_their_settings_and_stop_as_they_say() {
    let sandbox = icpc(
        LEGACY,
        &[
            (".", "", "on_reject: continue\nrange: 0 50\ngrader_flags: ignore_sample"),
            ("sample", "1", "accept_score: 7"),
            ("secret", "", "grader_flags: first_error accept_if_any_accepted"),
            ("secret/a", "234", "on_reject: break\naccept_score: 30\ngrader_flags: min"),
            ("secret/b", "25", "accept_score: 10\nreject_score: 1\nrange: 0 20"),
        ],
    );
    sandbox.write("p/submissions/partially_accepted/a.sh", doubler("15", ""));
    sandbox.write("p/submissions/partially_accepted/b.sh", doubler("3", ""));
    sandbox.run(0, "run p --out out");
    assert_eq!(scores(&sandbox, "out", "partially_accepted/a.sh"), "=41/50 a=30/50 b=11/20");
    assert_eq!(scores(&sandbox, "out", "partially_accepted/b.sh"), "=20/50 a=0/50 b=20/20");
    assert_eq!(tests_run(&sandbox, "out", "partially_accepted/b.sh"), 5);

    sandbox.write("p/submissions/partially_accepted/a.sh", doubler("1", ""));
    sandbox.write("p/submissions/partially_accepted/b.sh", doubler("25", ""));
    assert_has(&sandbox.run(1, "run p").out, &["scored 50, the best there is", "no score"]);
}

fn own_grader(grader: &str) -> Sandbox {
    let metadata = format!("{LEGACY}validation: custom score\nvalidator_flags: score.txt 8 3");
    let root = "on_reject: continue\ngrading: custom\ngrader_flags: 2";
    let sandbox = icpc(&metadata, &[(".", "", root), ("secret", "123", "grader_flags: 10")]);
    sandbox.write("p/output_validator/run", format!("echo 0 > $3score.txt\n{CHECKER}"));
    sandbox.write("p/graders/times.sh", grader);
    sandbox.write("p/submissions/partially_accepted/a.sh", doubler("1", "2"));
    sandbox
}

const TIMES: &str = r#"awk -v times=$1 '{ sum += $2 } END { print "AC", sum * times }'"#;

#[test]
fn a_packages_own_grader_is_heard_once_and_its_grades_outlast_the_package() {
    let sandbox = own_grader(TIMES);
    sandbox.run(0, "run p --shard 1/2 --out 1");
    assert_has(&sandbox.run(0, "run p --shard 2/2 --out 2").err, &["shard 1 runs every test"]);
    fs::remove_dir_all(sandbox.path("p")).unwrap();
    sandbox.run(0, "merge 2 1 --out out");
    sandbox.run(0, "report out");
    assert_eq!(scores(&sandbox, "out", "accepted/all.sh"), "=480/");
    assert_eq!(scores(&sandbox, "out", "partially_accepted/a.sh"), "=220/");
}

#[test]
fn a_grader_that_fails_is_no_score_and_the_run_resumes() {
    let sandbox = own_grader("");
    let mended = sandbox.path("mended");
    let grader = format!("[ -e {} ] || exec echo JE 0\n{TIMES}", mended.display());
    sandbox.write("p/graders/times.sh", grader);
    assert_has(&sandbox.run(2, "run p --out out").err, &["times.sh", "`JE 0` is no verdict"]);
    sandbox.write("mended", "").run(0, "run p --out out --resume");
    assert_eq!(scores(&sandbox, "out", "partially_accepted/a.sh"), "=220/");

    fs::rename(sandbox.path("p/graders/times.sh"), sandbox.path("p/graders/times.a68")).unwrap();
    assert_has(&sandbox.run(3, "run p").out, &["the grader times.a68 cannot run", "unknown"]);
}

#[test]
fn an_interactive_problem_of_several_passes_is_scored_by_its_last() {
    let metadata = CURRENT.replace("scoring", "[scoring, interactive, multi-pass]");
    let sandbox = icpc(&metadata, &[("secret", "12", "")]);
    let judge = r#"read n < $1; echo $n; read output
[ $output = -5 ] && exit 43
[ $n = 7 ] || echo 7 > $3nextpass.in
echo $((10 * (2 * n + 2 - output))) > $3score.txt; exit 42"#;
    sandbox.write("p/output_validator/run", judge);
    sandbox.write("p/submissions/partially_accepted/near.sh", doubler("", "7"));
    sandbox.write("p/submissions/wrong_answer/late.sh", doubler("7", ""));
    sandbox.run(0, "run p --out out");
    assert_eq!(scores(&sandbox, "out", "accepted/all.sh"), "=40/100");
    assert_eq!(scores(&sandbox, "out", "partially_accepted/near.sh"), "=20/100");
    assert_eq!(scores(&sandbox, "out", "wrong_answer/late.sh"), "=0/100");
}

const POLYGON: &str = r#"<problem><judging treat-points-from-checker-as-percent="true"><testset>
  <time-limit>9000</time-limit><memory-limit>268435456</memory-limit>
  <input-path-pattern>tests/%d</input-path-pattern>
  <tests>
    <test group="a" points="0"/><test group="a" points="20"/><test group="b" points="10"/>
    <test group="b" points="20"/><test group="c" points="40"/><test points="10"/>
  </tests>
  <groups>
    <group name="a" points-policy="complete-group"/>
    <group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>
    <group name="c" points-policy="each-test"><dependencies><dependency group="b"/></dependencies></group>
  </groups></testset></judging>
  <assets><checker><source path="check.sh"/></checker><solutions>
    <solution tag="main"><source path="all.sh"/></solution>
    <solution tag="rejected"><source path="near.sh"/></solution>
    <solution tag="rejected"><source path="early.sh"/></solution>
  </solutions></assets></problem>"#;

#[test]
fn polygon_groups_need_all_that_they_depend_on_and_partial_points_are_no_pass() {
    let sandbox = Sandbox::new();
    let checker = "read output < $2; read answer < $3\n[ $output = $answer ] && exit\n\
                   [ $output = $((answer + 1)) ] || exit 1\necho points 25 near >&2; exit 7";
    sandbox.write("p/problem.xml", POLYGON).write("p/check.sh", checker);
    sandbox.write("p/all.sh", doubler("", "")).write("p/near.sh", doubler("", "4"));
    sandbox.write("p/early.sh", doubler("1", ""));
    for number in 1..=6 {
        sandbox.write(&format!("p/tests/{number}"), format!("{number}\n"));
    }
    sandbox.run(0, "run p --out out");
    assert_eq!(scores(&sandbox, "out", "near.sh"), "=45/100 a=20/20 b=15/30 c=0/40");
    assert_eq!(scores(&sandbox, "out", "early.sh"), "=10/100 a=0/20 b=0/30 c=0/40");
    sandbox.write_executable("mine.sh", &doubler("", "1"));
    sandbox.run(1, "run p --program mine.sh --out mine");
    assert_eq!(scores(&sandbox, "mine", "mine.sh"), "=10/100 a=0/20 b=0/30 c=0/40");
}
