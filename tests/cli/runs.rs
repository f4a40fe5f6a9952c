//! `run` with our own variants.

use crate::support::*;

#[test]
fn the_quick_suite_runs_in_an_empty_folder() {
    let sandbox = Sandbox::new();
    let done = sandbox.run(0, "run --suite quick --rounds 2");
    assert_has(&done.out, &["keys:", "wind:", "growth:", "flat-bfs", "(parsing)", "none wrong"]);

    let folder =
        std::fs::read_dir(sandbox.path("results")).unwrap().next().unwrap().unwrap().file_name();
    let file = |name: &str| format!("results/{}/{name}", folder.to_str().unwrap());
    for (name, header) in [
        ("correctness.csv", "problem,dataset,case,solver,expected,actual,verdict,"),
        (
            "throughput.csv",
            "problem,dataset,solver,threads,cases,cells,seconds,cases_per_second,cells_per_second,",
        ),
        ("samples.csv", "problem,dataset,solver,threads,round,seconds,"),
        ("run.csv", "key,value\nformat_version,3\n"),
    ] {
        assert!(sandbox.read(&file(name)).starts_with(header), "{name}");
    }
    let rows = sandbox.rows(&file("correctness.csv"));
    assert!(rows.iter().all(|row| row["verdict"] == "AC" && row["expected"] == row["actual"]));
    assert!(
        ["file", "reference"]
            .iter()
            .all(|source| rows.iter().any(|row| row["expected_from"] == *source))
    );

    let timings = sandbox.rows(&file("throughput.csv"));
    let samples = sandbox.rows(&file("samples.csv"));
    assert_eq!(samples.len(), 2 * timings.len());
    let number = |row: &Row, column: &str| row[column].parse::<f64>().unwrap();
    for (timing, rounds) in timings.iter().zip(samples.chunks(2)) {
        let median = number(&rounds[0], "seconds").midpoint(number(&rounds[1], "seconds"));
        assert!((number(timing, "seconds") / median - 1.0).abs() < 1e-6);
        assert!(
            (number(timing, "cells_per_second") * median / number(timing, "cells") - 1.0).abs()
                < 1e-5
        );
    }
}

#[test]
fn rows_are_the_same_for_any_number_of_threads_and_match_gen() {
    let sandbox = Sandbox::new();
    let shape = "keys --family random --size 200x200 --count 450 --seed 5";
    for threads in ["1", "2"] {
        sandbox.run(
            0,
            &format!("run {shape} --variant auto --rounds 0 --threads {threads} --out {threads}"),
        );
    }
    assert_eq!(sandbox.read("1/correctness.csv"), sandbox.read("2/correctness.csv"));
    let answers = sandbox
        .write("all.in", sandbox.run(0, &format!("gen {shape}")).out)
        .run(0, "solve keys all.in")
        .out;
    assert_eq!(Vec::from_iter(answers.lines()), sandbox.column("1/correctness.csv", "expected"));
}

#[test]
fn lists_of_sizes_and_threads_are_each_measured() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "run wind --family snake --size 10x20,40 --count 4 --threads 1,2 --variant rays --rounds 1 --out r");
    assert_eq!(sandbox.column("r/throughput.csv", "threads"), ["1", "2", "1", "2"]);
    assert_eq!(sandbox.column("r/throughput.csv", "cells"), ["800", "800", "6400", "6400"]);
    assert_has(&sandbox.read("r/report.html"), &["Time against size", "Scaling with threads"]);
}

#[test]
fn a_wrong_answer_is_saved_and_never_timed() {
    let sandbox = Sandbox::new();
    sandbox.write("bad/1.in", WIND).write("bad/1.ans", "14\n").write("good/1.in", WIND);
    let done = sandbox.run(1, "run wind --cases bad --cases good --rounds 2 --out r");
    assert_has(&done.out, &["expected 14, got 15", "fails elsewhere"]);
    assert!(!done.out.contains("fastest") && !done.out.contains("tied"));
    assert!(sandbox.column("r/throughput.csv", "dataset").iter().all(|dataset| dataset == "good"));
    assert_eq!(sandbox.read(&format!("r/{}", sandbox.column("r/failures.csv", "input")[0])), WIND);
}

#[test]
fn a_report_says_where_the_small_reference_gave_the_answers() {
    let sandbox = Sandbox::new();
    let cases = "--family random --size 3x3 --count 100000";
    sandbox.run(0, &format!("run keys {cases} --variant auto --rounds 0 --out r"));
    assert_has(&sandbox.run(0, "report r").out, &["In random-3x3,", "quicker reference"]);
}

#[test]
fn a_case_past_the_memory_budget_is_skipped() {
    let sandbox = Sandbox::new();
    let done = sandbox.run(
        0,
        "run growth --family one --size 1x1 --steps 1000000000 --count 1 --rounds 1 --out r",
    );
    assert_has(&done.out, &["SKIP", "the budget is 2.00 GiB"]);
    let row = |solver: &str| {
        sandbox.rows("r/correctness.csv").into_iter().find(|row| row["solver"] == solver).unwrap()
    };
    assert_eq!(
        [&row("canvas")["verdict"], &row("distance")["actual"]],
        ["SKIP", "2000000002000000001"]
    );
}

#[test]
fn a_folder_that_holds_anything_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/correctness.csv", "precious");
    for resume in ["", "--resume"] {
        assert_has(
            &sandbox.run(2, &format!("run --suite quick --out mine {resume}")).err,
            &["never overwritten"],
        );
    }
    assert_eq!(sandbox.read("mine/correctness.csv"), "precious");
    assert_eq!(std::fs::read_dir(sandbox.path("mine")).unwrap().count(), 1);
}

#[test]
fn another_program_s_lock_file_does_not_make_a_folder_ours() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/.lock", "").write("mine/video.part", "precious");
    let done = sandbox.run(2, "run --suite quick --out mine --resume");
    assert_has(&done.err, &["never overwritten"]);
    assert_eq!(sandbox.read("mine/video.part"), "precious");
}
