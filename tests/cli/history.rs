//! `trend` and `export`, which take figures out of result folders.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::old_folders::fixture;
use crate::support::*;

/// Copies its input, and reports its argument as `steps`.
const COUNTER: &str = "#!/bin/sh\necho \"gridrace: steps=$1\" >&2\nexec cat\n";

fn counter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_executable("count", COUNTER).write("p/1.in", "1\n").write("p/1.ans", "1\n");
    sandbox
}

fn export(sandbox: &Sandbox, folder: &str, format: &str) -> Value {
    let done = sandbox.run(0, &format!("export {folder} --format {format}"));
    serde_json::from_str(&done.out).unwrap()
}

#[test]
fn a_step_is_named_by_its_label_which_stays_text() {
    let sandbox = counter();
    let label = "=1<b>|*\x1b";
    for (run, steps) in [100, 100, 103, 103, 0].into_iter().enumerate() {
        let programs = format!("--program 'p=./count {steps}' --program 'q=./count 7'");
        let label = if run == 2 { format!("--label '{label}'") } else { String::new() };
        sandbox
            .run(0, &format!("run ./p {programs} --metric steps --rounds 2 {label} --out {run}"));
    }
    let done = sandbox.run(0, "trend 0 1 2 3 4 --out t");
    assert_has(&done.out, &["2 steps in 5 runs", "1 for the worse", "1.03×"]);
    let rows = sandbox.rows("t/changes.csv");
    let rows =
        Vec::from_iter(rows.iter().map(|row| ["label", "solver", "ratio"].map(|key| &*row[key])));
    assert_eq!(rows, [[&*format!("'{label}"), "p", "1.03"], ["4", "p", "0.0"]]);
    for file in ["report.html", "report.md", "charts/trend-1.svg"] {
        let text = sandbox.read(&format!("t/{file}"));
        assert!(
            text.contains("=1&lt;") && !text.contains("1<b>") && !text.contains('\x1b'),
            "{text}"
        );
    }
    assert_has(&sandbox.run(2, "trend 0 1 --out 0").err, &["never overwritten"]);
    assert_has(&sandbox.run(2, "trend 0 p --out u").err, &["p is not a result folder"]);
    assert!(!sandbox.path("u").exists());
}

#[test]
fn other_cases_and_failures_are_told_and_make_no_step() {
    let sandbox = counter();
    sandbox.run(0, "run ./p --program 'p=./count 1' --metric steps --out 1");
    sandbox.run(1, "run ./p --program p=false --metric steps --out 2");
    sandbox.write("p/1.in", "2\n").write("p/1.ans", "2\n");
    sandbox.run(0, "run ./p --program 'p=./count 9' --metric steps --out 3");
    let done = sandbox.run(0, "trend 1 2 3 --out t");
    assert_has(&done.out, &["Nothing could be compared", "differ in their cases", "first in 2"]);
    assert!(sandbox.rows("t/changes.csv").is_empty());
    assert_has(&sandbox.run(2, "export 2 --format github").err, &["nothing to export"]);
}

#[test]
fn a_slowdown_on_every_dataset_of_an_old_folder_is_one_step() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-2/grid"), "other");
    for folder in ["old", "new"] {
        sandbox.copy_folder(&fixture("format-1"), folder);
    }
    let mut samples = String::new();
    for line in sandbox.read("old/samples.csv").lines() {
        let mut fields = Vec::from_iter(line.split(',').map(String::from));
        if fields[2] == "flat-bfs" {
            fields[5] = (2.0 * fields[5].parse::<f64>().unwrap()).to_string();
        }
        samples += &(fields.join(",") + "\n");
    }
    sandbox.write("new/samples.csv", samples);
    sandbox.run(0, "trend old old old other new new new --out t");
    let [row] = &sandbox.rows("t/changes.csv")[..] else { panic!("there must be one step") };
    let fields = ["label", "solver", "ratio", "metric"].map(|key| &*row[key]);
    assert_eq!(fields, ["new", "flat-bfs", "2.0", "wall"]);
}

#[test]
fn generated_cases_are_followed_from_an_older_format_into_this_one() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-2/own"), "old");
    let cases = "--generator 'seq {size}' --size 10,100,1000 --count 1 --reference 'wc -l'";
    sandbox.run(0, &format!("run {cases} --program 'lines=wc -l' --rounds 2 --out new"));
    sandbox.write("new/machines.csv", sandbox.read("old/machines.csv"));
    let out = sandbox.run(0, "trend old new --out t").out;
    assert!(!out.contains("differ") && !out.contains("Nothing"), "{out}");
}

#[test]
fn exports_have_the_metric_of_the_run_in_each_tools_shape() {
    let sandbox = counter();
    let programs = r#"--program 'a"=./count 30' --program 'b=./count 20' --program c=false"#;
    sandbox.run(1, &format!("run ./p {programs} --metric steps --rounds 4 --out r"));
    let name = format!("p/{}/a\"", sandbox.column("r/datasets.csv", "dataset")[0]);
    let github = export(&sandbox, "r", "github");
    assert_eq!(github.as_array().unwrap().len(), 2);
    let fields = ["name", "unit", "value"].map(|key| github[0][key].clone());
    assert_eq!(fields, [json!(name), json!("steps"), json!(30.0)]);
    let measures = json!({ "steps": { "value": 30.0 } });
    assert_eq!(export(&sandbox, "r", "bencher-0")[&name], measures);
    assert_eq!(export(&sandbox, "r", "bencher")[&name], json!([{ "measures": measures }]));

    let result = &export(&sandbox, "r", "hyperfine")["results"][0];
    let seconds = sandbox.column("r/samples.csv", "seconds");
    let times = Vec::from_iter(seconds[..4].iter().map(|text| text.parse::<f64>().unwrap()));
    assert_eq!([&result["command"], &result["times"]], [&json!("a\""), &json!(times)]);
    assert_has(&sandbox.run(0, "export r --format github").err, &["c is left out"]);
}

#[test]
fn an_old_folder_is_exported_with_its_times_in_each_tools_unit() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-1"), "r");
    let rows = sandbox.rows("r/throughput.csv");
    let name = "keys/maze-20x20, 1 thread/auto";
    let is_it = |row: &&Row| {
        ["dataset", "solver", "threads"].map(|key| &*row[key]) == ["maze-20x20", "auto", "1"]
    };
    let seconds: f64 = rows.iter().find(is_it).unwrap()["seconds"].parse().unwrap();
    let bencher = export(&sandbox, "r", "bencher-0");
    assert_eq!(bencher.as_object().unwrap().len(), rows.len());
    for (value, scale) in [
        (&bencher[name]["latency"]["value"], 1e9),
        (&export(&sandbox, "r", "github")[0]["value"], 1e3),
        (&export(&sandbox, "r", "hyperfine")["results"][0]["median"], 1.0),
    ] {
        assert!((value.as_f64().unwrap() / scale / seconds - 1.0).abs() < 1e-6, "{value}");
    }
}
