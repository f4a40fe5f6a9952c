//! What the reports say about programs: their rows, their failures and their growth.
#![cfg(unix)]

use crate::support::*;

fn row<'a>(terminal: &'a str, program: &str) -> &'a str {
    let mut rows = terminal.lines().filter(|line| line.starts_with(&format!("  {program} ")));
    let row = rows.next().unwrap();
    assert_eq!(rows.next(), None, "{terminal}");
    row
}

/// Three tests whose answer is their input, and programs that go wrong on some of them.
fn study_group() -> (Sandbox, Done) {
    let sandbox = Sandbox::new();
    for test in 1..=3 {
        let text = format!("<{test}>\n");
        sandbox.write(&format!("p/{test}.in"), &text).write(&format!("p/{test}.ans"), &text);
    }
    sandbox.write("broken.c", "int main() { return undeclared; }");
    let programs = "--program right=cat --program 'once=tr 2 x' --program 'twice=tr 13 yy' \
        --program crash=false --program broken.c";
    let done = sandbox.run(1, &format!("run ./p {programs} --time-limit 7 --rounds 0 --out r"));
    (sandbox, done)
}

#[test]
fn each_program_has_one_row_and_each_kind_of_failure_is_shown() {
    let (sandbox, done) = study_group();
    assert_has(row(&done.out, "right"), &["AC", "3/3", "/ 7 s", "/ 512 MB"]);
    assert_has(row(&done.out, "once"), &["WA", "2/3", "2.in"]);
    assert_has(row(&done.out, "broken.c"), &["CE"]);
    assert_eq!(done.out.matches("CE broken.c").count(), 1);
    assert_has(&done.out, &["undeclared", "3 more failures not shown"]);

    let html = sandbox.read("r/report.html");
    assert_has(&html, &["✗ WA", "✗ RTE", "✗ CE", "3 more failures not shown"]);
    assert_has(
        &html,
        &["<code>&lt;2&gt;\n</code>", "<code>&lt;x&gt;\n</code>", "href=\"failures/"],
    );
    assert_has(&html, &["2.in</b> catches <b>once</b>."]);
    assert_eq!(html.matches(" catches ").count(), 1);
    assert!(!html.contains('★') && !html.contains("cell"));
}

#[test]
fn the_command_beside_a_failure_repeats_it() {
    let (programs, _) = study_group();
    let variants = Sandbox::new();
    variants.write("1.in", KEYS).write("1.ans", "5");
    variants.run(1, "run --cases 1.in --variant auto --rounds 0 --out r");
    for (sandbox, failure) in [(programs, "WA once"), (variants, "WA auto")] {
        let html = sandbox.read("r/report.html");
        let (_, rest) = html.split_once("<code>gridrace ").unwrap();
        let (command, _) = rest.split_once("</code>").unwrap();
        assert_has(command, &["--cases r/failures/"]);
        assert_has(&sandbox.run(1, command).out, &[failure]);
    }
}

#[test]
fn agreement_with_a_program_is_never_called_right() {
    let sandbox = Sandbox::new();
    let run = "run --generator 'echo {seed}' --count 2 --program a=cat --program b=cat";
    let done = sandbox.run(3, &format!("{run} --rounds 0 --out r"));
    for report in [done.out, sandbox.read("r/report.md"), sandbox.read("r/report.html")] {
        assert_has(&report, &["the answers of a are unchecked", "AC means only agreement"]);
        assert!(!report.contains("none wrong") && !report.contains("is right"), "{report}");
    }
}

/// Replaces the times of a real run, so that no clock is part of the test.
fn set_times(sandbox: &Sandbox, folder: &str, seconds: impl Fn(&Row) -> [f64; 2]) {
    let file = format!("{folder}/samples.csv");
    let mut text = sandbox.read(&file).lines().next().unwrap().to_owned();
    for row in sandbox.rows(&file) {
        let [wall, cpu] = seconds(&row);
        let fields = ["problem", "dataset", "solver", "threads", "round"].map(|name| &*row[name]);
        text += &format!("\n{},{wall},{},{cpu}", fields.join(","), row["host"]);
    }
    sandbox.write(&file, text);
}

#[test]
fn a_sweep_gives_each_programs_exponent_net_of_its_start_up() {
    let sandbox = Sandbox::new();
    let cases = "--generator 'seq {size}' --size 100,200,400,800 --count 1 --reference cat";
    let programs = "--program linear=cat --program quadratic=cat --program stepped=cat";
    sandbox.run(0, &format!("run {cases} {programs} --rounds 3 --out r"));
    set_times(&sandbox, "r", |row| {
        let size: f64 = row["dataset"].rsplit('-').next().unwrap().parse().unwrap();
        let work = match &*row["solver"] {
            "linear" => size / 2000.0,
            "quadratic" => (size / 1000.0).powi(2),
            _ if size < 300.0 => 0.0,
            _ => 1.0,
        };
        [1.0, 0.05 + work]
    });
    assert_has(&sandbox.run(0, "report r").out, &["exponent", "not on a line"]);

    let rows = sandbox.rows("r/scaling.csv");
    let fit = |solver| rows.iter().find(|row| row["solver"] == solver).unwrap();
    for (solver, exponent) in [("linear", "1.0"), ("quadratic", "2.0")] {
        let fields = ["exponent", "of", "start_up_seconds", "note"].map(|name| &*fit(solver)[name]);
        assert_eq!(fields, [exponent, "size", "0.05", ""]);
    }
    assert_has(&fit("stepped")["note"], &["not on a line"]);
    let markdown = sandbox.read("r/report.md");
    let (_, rest) = markdown.rsplit_once("](").unwrap();
    let chart = sandbox.read(&format!("r/{}", rest.split(')').next().unwrap()));
    assert_has(&chart, &["xmlns", "quadratic: 60.0 ms to 690 ms, exponent 2.00"]);
}

#[test]
fn a_change_of_leader_is_told_with_its_range_and_no_mean_hides_it() {
    let sandbox = Sandbox::new();
    let cases = "--generator 'seq {size}' --size 10,20,40,100,500 --count 1 --reference cat";
    sandbox.run(
        0,
        &format!("run {cases} --program linear=cat --program square=cat --clock cpu --out r"),
    );
    set_times(&sandbox, "r", |row| {
        let size: f64 = row["dataset"].rsplit('-').next().unwrap().parse().unwrap();
        [if row["solver"] == "linear" { size / 1e3 } else { size * size / 1e5 }; 2]
    });
    let out = sandbox.run(0, "report r").out;
    assert_has(&out, &["the lead changes", "square is 5.00× slower than linear"]);
    assert_has(&out, &["from square to linear between size = 40 and 500"]);
    assert!(!out.contains("fastest"), "{out}");
    let [row] = &sandbox.rows("r/crossovers.csv")[..] else { panic!("there must be one") };
    let fields = ["before", "after", "size_low", "size_high"].map(|name| &*row[name]);
    assert_eq!(fields, ["square", "linear", "40", "500"]);
}

#[test]
fn a_busy_machine_is_named_with_how_far_its_times_hold() {
    let sandbox = Sandbox::new();
    sandbox.run(
        0,
        "run --generator 'echo {seed}' --count 1 --reference cat --program cat --rounds 9 --out r",
    );
    for (wall, scatter, words) in [
        (2.0, 0.0, Some("waited for a core for 50% of their wall time")),
        (
            1.0,
            0.1,
            Some("unsteady, as on a busy machine. A typical time here is uncertain by ±20%"),
        ),
        (1.02, 0.001, None),
    ] {
        set_times(&sandbox, "r", |row| {
            let cpu = 1000.0 * (1.0 + scatter * row["round"].parse::<f64>().unwrap());
            [wall * cpu, cpu]
        });
        let out = sandbox.run(0, "report r").out;
        assert!(words.map_or(!out.contains("busy"), |words| out.contains(words)), "{out}");
    }
}

#[test]
fn what_does_not_apply_to_one_program_and_one_file_is_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("p/1.in", "1").write("p/1.ans", "1");
    for (rounds, absent) in [(0, &["round", "median", "Ranking"][..]), (2, &["Ranking", "slowest"])]
    {
        sandbox.run(0, &format!("run ./p --program cat --rounds {rounds} --out {rounds}"));
        for file in ["report.md", "report.html"] {
            let report = sandbox.read(&format!("{rounds}/{file}"));
            let prose = report.rsplit("</style>").next().unwrap().replace("--rounds", "");
            for word in
                absent.iter().chain(&["fastest", "tied", "geometric", "by solver", "by test"])
            {
                assert!(!prose.contains(word), "{word} is in {prose}");
            }
        }
    }
}

#[test]
fn programs_are_ranked_and_compared_by_the_clock_of_the_run() {
    let sandbox = Sandbox::new();
    let run = "run --generator 'echo {seed}' --count 1 --reference cat --rounds 3";
    let programs = "--program busy=cat --program idle=cat";
    for (clock, winner) in [("cpu", "idle is fastest"), ("wall", "busy is fastest")] {
        sandbox.run(0, &format!("{run} {programs} --clock {clock} --out {clock}"));
        set_times(
            &sandbox,
            clock,
            |row| if row["solver"] == "busy" { [1.0; 2] } else { [2.0, 0.1] },
        );
        assert_has(&sandbox.run(0, &format!("report {clock}")).out, &[winner]);
    }
    for (wall, cpu, code) in [(1.0, 1.0, 0), (1.4, 1.0, 0), (1.4, 1.4, 1), (3.0, 1.0, 1)] {
        sandbox.copy_folder(&sandbox.path("cpu"), "new");
        set_times(&sandbox, "cpu", |_| [1.0; 2]);
        set_times(&sandbox, "new", |_| [wall, cpu]);
        assert_has(&sandbox.run(code, "compare cpu new").out, &["can show a slowdown of about"]);
    }
}

#[test]
fn a_skip_has_its_reason_and_too_many_threads_a_warning() {
    let sandbox = Sandbox::new();
    let run = "run growth --family one --size 1x1 --steps 1000000000 --count 1 --variant canvas";
    sandbox.run(3, &format!("{run} --rounds 0 --out skipped"));
    let reason = &sandbox.column("skipped/correctness.csv", "note")[0];
    assert!(!reason.is_empty());
    assert_has(&sandbox.read("skipped/report.html"), &["What was skipped", &format!(">{reason}<")]);

    let threads = std::thread::available_parallelism().unwrap().get() + 1;
    let run = "run keys --family maze --size 5 --count 1 --variant auto --rounds 1";
    let done = sandbox.run(0, &format!("{run} --threads {threads}"));
    assert_has(&done.out, &["More threads than cores"]);
}

#[test]
fn a_required_failure_is_missed_only_when_every_shard_lacks_it() {
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n");
    for test in ["p/data/secret/1", "p/data/secret/2"] {
        sandbox.write(&format!("{test}.in"), "1\n").write(&format!("{test}.ans"), "1\n");
    }
    for submission in ["accepted/right.c", "wrong_answer/lucky.c"] {
        let source = "#include <stdio.h>\nint main() { puts(\"1\"); }";
        sandbox.write(&format!("p/submissions/{submission}"), source);
    }
    for shard in 1..=2 {
        let done = sandbox.run(0, &format!("run ./p --shard {shard}/2 --out {shard}"));
        assert_has(row(&done.out, "wrong_answer/lucky.c"), &["undecided"]);
    }
    let done = sandbox.run(1, "merge 1 2 --out r");
    assert_has(row(&done.out, "wrong_answer/lucky.c"), &["passed every test"]);
}
