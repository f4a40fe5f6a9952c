//! Result folders that were cut, edited, or saved again by a spreadsheet.

use crate::old_folders::fixture;
use crate::support::*;

const TABLES: [&str; 12] = [
    "correctness",
    "throughput",
    "samples",
    "metrics",
    "programs",
    "failures",
    "datasets",
    "problems",
    "solvers",
    "machines",
    "tallies",
    "run",
];

/// A finished run in `r`, with right and wrong solvers of both kinds.
fn finished() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("d/1.in", KEYS).write("d/1.ans", "5").write("d/2.in", KEYS);
    let solvers = format!("--variant sectors,auto {}", mistaken("keys", "none"));
    let cases = "--cases d --family maze --size 9,12 --count 3";
    sandbox.run(1, &format!("run keys {cases} {solvers} --rounds 2 --out r"));
    sandbox
}

fn table(sandbox: &Sandbox, file: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_path(sandbox.path(file));
    reader.unwrap().deserialize().map(Result::unwrap).collect()
}

fn encoded(rows: &[Vec<String>], builder: &csv::WriterBuilder) -> Vec<u8> {
    let mut writer = builder.from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    writer.into_inner().unwrap()
}

/// Copies `r` to `edited`, and changes one table there.
fn edit(sandbox: &Sandbox, name: &str, change: impl Fn(&mut Vec<Vec<String>>)) {
    sandbox.copy_folder(&sandbox.path("r"), "edited");
    let file = format!("edited/{name}.csv");
    let mut rows = table(sandbox, &file);
    change(&mut rows);
    sandbox.write(&file, encoded(&rows, &csv::WriterBuilder::new()));
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, name: &str) {
    for command in ["report edited", "compare r edited", "merge edited --out merged"] {
        assert_has(&sandbox.run(2, command).err, &[&format!("{name}.csv")]);
    }
    assert!(gridrace::Results::open(sandbox.path("edited")).is_err());
    assert!(!sandbox.path("merged").exists());
}

#[test]
fn a_lost_or_repeated_row_of_any_table_is_refused() {
    let sandbox = finished();
    for name in TABLES.into_iter().filter(|&name| name != "run") {
        edit(&sandbox, name, |rows| rows.truncate(rows.len() - 1));
        assert_refused(&sandbox, name);
        edit(&sandbox, name, |rows| rows.push(rows[1].clone()));
        assert_refused(&sandbox, name);
    }
}

#[test]
fn failures_cannot_be_edited_away_in_either_format() {
    let old = Sandbox::new();
    old.copy_folder(&fixture("format-1"), "r");
    for sandbox in [finished(), old] {
        edit(&sandbox, "correctness", |rows| rows.retain(|row| row[6] != "WA"));
        assert_refused(&sandbox, "correctness");
        edit(&sandbox, "correctness", |rows| {
            for row in rows {
                row[6] = row[6].replace("WA", "AC");
            }
        });
        assert_refused(&sandbox, "correctness");
        for name in ["throughput", "samples", "programs"] {
            edit(&sandbox, name, |rows| rows.truncate(rows.len() - 1));
            assert_refused(&sandbox, name);
        }
    }
}

#[test]
fn a_folder_that_a_spreadsheet_sorted_and_saved_reads_the_same() {
    let sandbox = finished();
    let mut european = csv::WriterBuilder::new();
    european.delimiter(b';').terminator(csv::Terminator::CRLF);
    for name in TABLES.into_iter().chain(["profile"]) {
        let mut rows = table(&sandbox, &format!("r/{name}.csv"));
        rows[1..].reverse();
        for field in rows.iter_mut().flatten().filter(|field| field.parse::<f64>().is_ok()) {
            *field = field.replace('.', ",");
        }
        rows.push(vec![String::new(); rows[0].len()]);
        let content = ["\u{feff}".as_bytes(), &encoded(&rows, &european)].concat();
        sandbox.write(&format!("saved/{name}.csv"), content);
    }
    sandbox.run(0, "report saved");
    assert_eq!(sandbox.read("saved/report.html"), sandbox.read("r/report.html"));
    sandbox.run(1, "merge saved --out merged");
    sandbox.run(0, "compare r merged");
}

#[test]
fn what_a_spreadsheet_spoils_gets_a_message_that_names_the_cause() {
    let sandbox = finished();
    edit(&sandbox, "run", |rows| {
        rows.iter_mut().find(|row| row[0] == "shard").unwrap()[1] = "01-Jan".into();
    });
    assert_has(&sandbox.run(2, "report edited").err, &["`shard`", "01-Jan", "spreadsheet"]);
    edit(&sandbox, "throughput", |rows| rows[1][5] = "1.2E+11".into());
    assert_has(&sandbox.run(2, "report edited").err, &["line 2", "`cells`", "spreadsheet"]);
    edit(&sandbox, "datasets", |_| {});
    sandbox.write("edited/datasets.csv", b"problem,dataset\nkeys,\xb9\xcc\xb7\xce\n");
    assert_has(&sandbox.run(2, "report edited").err, &["datasets.csv", "not UTF-8"]);
}
