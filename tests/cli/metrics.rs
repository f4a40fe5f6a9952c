//! `run --metric`, and the choice of a clock without it.

use crate::support::*;

/// Reports its first argument times its input, in the midst of much else.
const COUNTER: &str = "#!/bin/sh\nread n\nseq 20000 >&2\necho \"gridrace: steps=$(($1 * n))\" >&2\n\
    seq 20000 >&2\necho $n\n";
const LOOP: &str = "#include <stdio.h>\nvolatile long x;\nint main() {\n  long n;\n  \
    scanf(\"%ld\", &n);\n  for (long i = 0; i < TURNS * n; ++i)\n    x = x * 31 + i;\n  \
    printf(\"%ld\\n\", n);\n}\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_executable("count", COUNTER);
    for (name, number) in [("1", "1000\n"), ("2", "500\n")] {
        sandbox
            .write(&format!("data/{name}.in"), number)
            .write(&format!("data/{name}.ans"), number);
    }
    sandbox
}

fn race(old: u32, new: u32) -> String {
    format!("run ./data --program 'old=./count {old}' --program 'new=./count {new}' --metric steps")
}

fn gate_row(sandbox: &Sandbox, folder: &str) -> [String; 3] {
    let rows = sandbox.rows(&format!("{folder}/gate.csv"));
    ["decision", "ratio", "metric"].map(|column| rows[0][column].clone())
}

#[test]
fn a_figure_gates_in_either_direction_and_may_be_zero() {
    let sandbox = sandbox();
    for (number, (old, new, options, code, ratio, says)) in [
        (100, 125, "", 1, "1.25", "25.0% worse than old on tests (steps, 187,500 against 150,000)"),
        (100, 105, "", 0, "1.05", "within 5%"),
        (125, 100, "--higher-is-better", 1, "1.25", "20.0% worse"),
        (100, 125, "--higher-is-better", 0, "0.8", "or better, by steps"),
        (0, 0, "", 0, "1", "within 5%"),
        (0, 1, "", 1, "inf", "new is worse than old"),
    ]
    .into_iter()
    .enumerate()
    {
        let run = format!("{} --baseline old --rounds 2 {options} --out r{number}", race(old, new));
        assert_has(&sandbox.run(code, &run).out, &[says]);
        assert_has(&sandbox.run(0, &format!("report r{number}")).out, &[says]);
        let [_, found, metric] = gate_row(&sandbox, &format!("r{number}"));
        let [found, ratio] = [&*found, ratio].map(|text| text.parse::<f64>().unwrap());
        assert!(metric == "steps" && (found == ratio || (found - ratio).abs() < 1e-9), "{found}");
    }
}

#[test]
fn a_figure_is_summed_over_shards_and_compared_between_runs() {
    let sandbox = sandbox();
    for shard in 1..=2 {
        sandbox.run(0, &format!("{} --rounds 2 --shard {shard}/2 --out s{shard}", race(100, 100)));
    }
    sandbox.run(0, "merge s1 s2 --out merged");
    let mut rows = sandbox.rows("merged/metrics.csv");
    rows.retain(|row| row["metric"] == "steps");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["value"])), ["150000.0"; 4]);

    sandbox.run(0, &format!("{} --rounds 2 --out later", race(100, 101)));
    assert_has(
        &sandbox.run(1, "compare merged later --threshold 0.5").out,
        &["1 worse", "151,500"],
    );
    sandbox.run(0, "compare merged later --threshold 1");
    let other_way =
        format!("{} --rounds 2 --out later --resume --higher-is-better", race(100, 101));
    assert_has(&sandbox.run(2, &other_way).err, &["metrics differ"]);
}

#[test]
fn a_metric_that_cannot_be_had_is_an_error_that_says_why() {
    let sandbox = sandbox();
    for (arguments, says) in [
        (&*format!("{} --program mute=cat", race(1, 1)), "mute does not report the metric `steps`"),
        ("run keys --suite quick --variant auto --metric steps", "auto does not report"),
        ("run ./data --program cat --metric cpu --higher-is-better", "not for cpu"),
        ("run ./data --program cat --metric memory --clock wall", "disagree"),
        ("run ./data --program cat --metric memory --rounds 0", "at least one"),
    ] {
        assert_has(&sandbox.run(2, arguments).err, &[says]);
    }
    let mut command = sandbox.command("run ./data --program './count 1' --metric instructions");
    assert_has(&finish(2, command.env("PATH", "").spawn().unwrap()).err, &["apt install valgrind"]);
}

#[test]
fn a_program_that_sleeps_is_gated_by_wall_time_unless_the_user_names_a_metric() {
    let sandbox = sandbox();
    let run =
        "run ./data --program old=cat --program \"new=sh -c 'sleep 0.3; cat'\" --baseline old";
    assert_has(&sandbox.run(1, &format!("{run} --out usual")).out, &["new waits", "(wall time, "]);
    assert_eq!(gate_row(&sandbox, "usual")[2], "wall");
    let named = sandbox.run(0, &format!("{run} --threshold 100000 --clock cpu --out named"));
    assert_has(&named.out, &["its CPU time is not how long it takes"]);
    assert_eq!(gate_row(&sandbox, "named")[2], "cpu");
}

#[test]
fn the_kernels_counters_stand_in_for_valgrind() {
    let sandbox = sandbox();
    let perf = "#!/bin/sh\nout=/dev/stderr\nuntil [ $1 = -- ]; do [ $1 = -o ] && out=$2; shift; done\n\
        shift\nprintf '# started\\n\\n30,,cpu_atom/instructions:u/\\n12,,cpu_core/instructions:u/\\n' > $out\n\"$@\"\n";
    sandbox.write_executable("bin/perf", perf);
    let mut command =
        sandbox.command("run ./data --program /bin/cat --metric instructions --out r");
    finish(0, command.env("PATH", sandbox.path("bin")).spawn().unwrap());
    assert_has(&sandbox.read("r/metrics.csv"), &[",instructions,84.0,"]);
}

#[test]
#[ignore = "needs valgrind"]
fn counted_instructions_see_one_percent_and_name_the_line_although_it_has_moved() {
    let sandbox = sandbox();
    sandbox.write("old.cpp", LOOP.replace("TURNS", "2000"));
    sandbox.write("same.cpp", LOOP.replace("TURNS", "2000"));
    sandbox.write("new.cpp", format!("\n\n{}", LOOP.replace("TURNS", "2020")));
    let script = "n = int(input())\nprint(n + 0 * len({str(i) for i in range(TURNS * n)}))\n";
    for (name, turns) in [("old", "100"), ("same", "100"), ("new", "102")] {
        sandbox.write(&format!("{name}.py"), script.replace("TURNS", turns));
    }
    let gate = "--metric instructions --baseline old --threshold 0.5";
    for (rival, code) in [("same", 0), ("new", 1)] {
        let programs = format!("--program old=old.cpp --program {rival}.cpp");
        sandbox.run(code, &format!("run ./data {programs} {gate} --out {rival}-cpp"));
    }
    // Each count of Python takes seconds, so one run on one test has both rivals.
    let programs = "--program old=old.py --program same.py --program new.py";
    sandbox.run(1, &format!("run --cases data/1.in {programs} {gate} --out py"));
    assert_eq!(sandbox.column("py/gate.csv", "solver"), ["same.py", "new.py"]);
    assert_eq!(sandbox.column("py/gate.csv", "decision"), ["within", "slower"]);

    let report = sandbox.run(0, "report new-cpp").out;
    for (place, code) in [("new.cpp:8", "i < 2020 * n"), ("new.cpp:9", "x = x * 31 + i;")] {
        let line = report.lines().find(|line| line.contains(place)).expect(&report);
        assert_has(line, &["main", code]);
        assert!(!line.contains('–'), "{line}");
    }
}

#[test]
fn a_parameter_makes_a_solver_for_each_value_in_commands_and_flags() {
    let sandbox = sandbox();
    let source = "#include <stdio.h>\nint main(int _, char** words) { int n; scanf(\"%d\", &n);\n\
        fprintf(stderr, \"gridrace: steps=%d\\n\", BLOCK + (words[1][0] == 'b')); printf(\"%d\", n); }";
    sandbox.write("p.c", source);
    let programs = "--program 'p=p.c {mode}' --flags 'p=-DBLOCK={block}' --program './count 1'";
    let parameters = r#"--parameter block=16,4 --parameter "mode=a's {block},b""#;
    sandbox
        .run(0, &format!("run ./data {programs} {parameters} --metric steps --rounds 2 --out r"));
    let steps = sandbox.rows("r/metrics.csv");
    let mut found = Vec::new();
    for row in sandbox.rows("r/solvers.csv") {
        let is_own = |step: &&Row| step["solver"] == row["solver"] && step["metric"] == "steps";
        let value = &steps.iter().find(is_own).unwrap()["value"];
        found.push(format!("{} {} {value}", row["solver"], row["parameters"]));
    }
    let expected = [
        r#"p block=16 mode=a's {block} {"block":"16","mode":"a's {block}"} 32.0"#,
        r#"p block=16 mode=b {"block":"16","mode":"b"} 34.0"#,
        r#"p block=4 mode=a's {block} {"block":"4","mode":"a's {block}"} 8.0"#,
        r#"p block=4 mode=b {"block":"4","mode":"b"} 10.0"#,
        "count 1 {} 1500.0",
    ];
    assert_eq!(found, expected);
    assert_has(
        &sandbox.run(0, "report r").out,
        &["the best block for p is 4.", "mode for p is a's {block}."],
    );
    assert_has(&sandbox.read("r/charts/1-data-parameter-1.svg"), &["p mode=b: 34 to 10"]);

    for (options, says) in [
        ("--parameter size=1,2", "write {size} in"),
        ("--parameter 1,2", "NAME=A,B"),
        ("--parameter n=1 --parameter n=2", "given twice"),
    ] {
        assert_has(&sandbox.run(2, &format!("run ./data --program cat {options}")).err, &[says]);
    }
}

#[test]
fn a_best_value_that_changes_with_the_size_is_not_averaged_away() {
    let sandbox = Sandbox::new();
    let script = "#!/bin/sh\nread n\necho \"gridrace: steps=$(($1 + n / $1))\" >&2\necho $n\n";
    sandbox.write_executable("blocks", script);
    let cases = "--generator 'echo {size}' --size 4,9,10000 --count 1 --reference cat";
    let sweep = "--program 'p=./blocks {b}' --parameter b=2,100,0 --metric steps --rounds 2";
    let done = sandbox.run(1, &format!("run {cases} {sweep}"));
    assert_has(&done.out, &["right on every test, depends on the dataset: 2 on ", "-9; 100 on "]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_peak_of_memory_below_that_of_gridrace_itself_is_seen() {
    let sandbox = sandbox();
    let source = "#include <stdio.h>\nvolatile char held[MB << 20];\nint main() { int n; scanf(\"%d\", &n);\n\
        for (int i = 0; i < MB << 20; i += 512) held[i] = 1;\nprintf(\"%d\", n); }";
    sandbox.write("p.c", source);
    let sweep = "--program p=p.c --flags -DMB={mb} --parameter mb=3,5 --metric memory";
    let done = sandbox.run(1, &format!("run ./data {sweep} --baseline 'p mb=3' --threshold 20"));
    assert_has(&done.out, &["worse than p mb=3 on tests (peak memory, "]);
}
