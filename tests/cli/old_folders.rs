//! Folders that earlier releases wrote. The stored ones must never be regenerated.

use std::path::{Path, PathBuf};

use crate::support::*;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[test]
fn a_partial_folder_of_format_1_opens_with_its_timings() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-1-partial"), "r");
    sandbox.write("r/correctness.csv", sandbox.read("r/correctness.csv") + "keys,\"half a ro");
    assert_has(&sandbox.run(0, "report r").out, &["partial", "8 results", "cells/s"]);
    let results = gridrace::Results::open(sandbox.path("r")).unwrap();
    assert_eq!(
        Vec::from_iter(results.throughput().iter().map(|row| row.cells)),
        [128, 128, 26, 26]
    );
    assert!(!results.passed());
}

#[test]
fn shards_of_format_1_merge_into_whole_rows_of_today() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-1-shards"), "old");
    sandbox.run(1, "merge old/2 old/1 --out r");
    assert_eq!(sandbox.read("r/correctness.csv"), sandbox.read("old/merged-correctness.csv"));
    assert_has(&sandbox.read("r/run.csv"), &["format_version,3"]);
    let failure = &sandbox.rows("r/failures.csv")[0];
    assert_eq!(failure["input_text"], sandbox.read(&format!("r/{}", failure["input"])));
    assert_eq!(sandbox.column("r/throughput.csv", "cpu_seconds"), [""; 2]);

    // This `auto` is a program that crashes, though a variant has the same name.
    assert_eq!(sandbox.column("r/solvers.csv", "solver"), ["flat-bfs", "auto"]);
    assert_eq!(sandbox.column("r/solvers.csv", "kind"), ["variant", "program"]);
    sandbox.run(0, "report r");
}

#[test]
fn a_folder_of_format_1_compares_with_a_new_one() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-1"), "old");
    let cases = "keys --family maze,border --size 20x20,60x60 --count 3";
    let solvers = format!("--variant auto,flat-bfs {}", mistaken("keys", "none"));
    sandbox.run(0, &format!("run {cases} {solvers} --threads 1,2 --rounds 1 --out new"));
    let done = sandbox.run(0, "compare old new --threshold 1e12");
    assert_has(&done.out, &["0 new failures; of 16 timings"]);
    assert!(!done.err.contains("datasets differ"), "{}", done.err);
}

#[test]
fn folders_of_format_2_open_whole() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-2"), ".");
    for (folder, code, says) in [
        ("grid", 1, &["cells/s", "wrong fails: 2 WA of 2", "maze-9x9, 2 threads"][..]),
        ("own", 3, &["bytes/s", "the answers of lines are unchecked", "mostly start-up"]),
        ("package", 1, &["1 of 3 submissions did not do as expected", "passed every test"]),
    ] {
        assert_has(&sandbox.run(0, &format!("report {folder}")).out, says);
        sandbox.run(code, &format!("merge {folder} --out merged-{folder}"));
        sandbox.run(0, &format!("compare {folder} merged-{folder}"));

        let results = gridrace::Results::open(sandbox.path(folder)).unwrap();
        assert_eq!(results.passed(), code == 0);
        let stored = sandbox.column(&format!("{folder}/throughput.csv"), "seconds");
        let stored: Vec<f64> = stored.iter().map(|text| text.parse().unwrap()).collect();
        assert_eq!(Vec::from_iter(results.throughput().iter().map(|row| row.seconds)), stored);
    }
    assert_has(&sandbox.read("package/report.html"), &["secret/2</b> catches"]);
}

/// The rows of a table in these columns, sorted.
fn cells(sandbox: &Sandbox, file: &str, columns: &[&String]) -> Vec<Vec<String>> {
    let in_columns = |row: &Row| columns.iter().map(|&column| row[column].clone()).collect();
    let mut rows: Vec<_> = sandbox.rows(file).iter().map(in_columns).collect();
    rows.sort();
    rows
}

#[test]
fn every_row_of_an_old_folder_comes_back_in_the_format_of_today() {
    for (name, code) in [
        ("format-1", 1),
        ("format-2/grid", 1),
        ("format-2/own", 3),
        ("format-2/package", 1),
        ("format-3/own", 0),
        ("format-3/scored", 0),
    ] {
        let sandbox = Sandbox::new();
        sandbox.copy_folder(&fixture(name), "old");
        sandbox.run(code, "merge old --out new");
        assert_has(&sandbox.read("new/run.csv"), &["format_version,3"]);
        sandbox.run(0, "report new");
        sandbox.run(0, "compare old new");

        for entry in walkdir::WalkDir::new(fixture(name)).into_iter().flatten() {
            let file = entry.path().strip_prefix(fixture(name)).unwrap().to_str().unwrap();
            let [old, new] = ["old", "new"].map(|folder| format!("{folder}/{file}"));
            // The record says who wrote the folder, and the exponents are derived anew.
            if !entry.file_type().is_file() || ["run.csv", "scaling.csv"].contains(&file) {
                continue;
            }
            if !file.ends_with(".csv") {
                assert_eq!(sandbox.read(&old), sandbox.read(&new));
                continue;
            }
            let first_row = sandbox.rows(&old).into_iter().next().unwrap_or_default();
            let columns: Vec<_> = first_row.keys().collect();
            assert_eq!(
                cells(&sandbox, &old, &columns),
                cells(&sandbox, &new, &columns),
                "{name}/{file}"
            );
        }
    }
}

#[test]
fn a_partial_folder_of_format_2_opens_with_its_timings() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-2-partial"), "r");
    assert_has(&sandbox.run(0, "report r").out, &["partial", "8 results", "cells/s"]);
    let timings = gridrace::Results::open(sandbox.path("r")).unwrap().throughput();
    assert_eq!(Vec::from_iter(timings.iter().map(|row| row.cells)), [128, 128, 26, 26]);
    assert!((4.03e-6..4.11e-6).contains(&timings[0].seconds));
}

#[test]
fn an_unfinished_run_of_an_older_format_is_not_resumed_and_loses_nothing() {
    let run = "run keys --family all --size 8x8 --count 2 --variant auto,flat-bfs --threads 1";
    for (version, rounds) in [(1, 12), (2, 6)] {
        let sandbox = Sandbox::new();
        let stored = fixture(&format!("format-{version}-partial"));
        sandbox.copy_folder(&stored, "r");
        let refusal = sandbox.run(2, &format!("{run} --rounds {rounds} --resume --out r")).err;
        assert_has(&refusal, &[&format!("gridrace 0.{version}.0 wrote it in format {version}")]);
        for file in std::fs::read_dir(stored).unwrap().flatten() {
            let now = sandbox.read(&format!("r/{}", file.file_name().display()));
            assert_eq!(now, std::fs::read_to_string(file.path()).unwrap());
        }
    }
}

#[test]
fn shards_of_format_2_merge_with_each_other_but_not_with_new_ones() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-2-shards"), "old");
    sandbox.run(0, "merge old/2 old/1 --out r");
    assert_eq!(sandbox.read("r/correctness.csv"), sandbox.read("old/merged-correctness.csv"));

    let run = "run keys --family maze,border --size 8x8 --count 4 --variant auto,flat-bfs";
    sandbox.run(0, &format!("{run} --rounds 3 --threads 1 --shard 2/2 --out new"));
    assert_has(&sandbox.run(2, "merge old/1 new --out mixed").err, &["versions differ"]);
    assert!(!sandbox.path("mixed").exists());
}
