//! `report` and `compare`, and the folders that they must keep opening.

use crate::old_folders::fixture;
use crate::support::*;

#[test]
fn a_folder_of_format_1_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-1"), "old");
    assert_has(
        &sandbox.run(0, "report old").out,
        &["border-door fails", "maze-60x60, 2 threads", "Among programs"],
    );
    assert_has(
        &sandbox.read("old/report.html"),
        &["What failed", "class=\"case\"", "Time against size", "Scaling with threads"],
    );
    sandbox.run(0, "compare old old");

    let results = gridrace::Results::open(fixture("format-1")).unwrap();
    let stored: Vec<f64> = sandbox
        .column("old/throughput.csv", "seconds")
        .iter()
        .map(|text| text.parse().unwrap())
        .collect();
    assert_eq!(Vec::from_iter(results.throughput().iter().map(|row| row.seconds)), stored);
    assert!(!results.passed() && !stored.is_empty());
}

#[test]
fn a_newer_or_damaged_folder_gets_a_clear_message() {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-1"), "r");
    sandbox.write("r/samples.csv", sandbox.read("r/samples.csv") + "keys,x\n");
    assert_has(&sandbox.run(2, "report r").err, &["samples.csv", "line"]);
    sandbox.write("r/run.csv", "key,value\nformat_version,99\nsomething,new\n");
    for command in
        ["report r", "compare r r", "merge r --out m", "run --suite quick --resume --out r"]
    {
        assert_has(&sandbox.run(2, command).err, &["format version 99", "newer gridrace"]);
    }
}

#[test]
fn reports_are_rebuilt_from_the_csv_files_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .write("d/1.in", KEYS)
        .write("d/1.ans", "5")
        .run(1, "run keys --cases d --family maze --size 9,30 --rounds 3 --out r");
    for entry in std::fs::read_dir(sandbox.path("r"))
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().extension() == Some("csv".as_ref()))
    {
        sandbox.write(
            &format!("copy/{}", entry.file_name().display()),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    sandbox.run(0, "report copy");
    for report in ["report.html", "report.md"] {
        assert_eq!(sandbox.read(&format!("copy/{report}")), sandbox.read(&format!("r/{report}")));
    }
}

#[cfg(unix)]
#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    let name = "=1+<script>|*a*[b](c)\x1b[2J\n\",";
    sandbox
        .write(&format!("{name}/{name}.in"), KEYS)
        .write(&format!("{name}/{name}.ans"), "5")
        .write(&format!("-{name}/{name}.in"), KEYS);
    let options =
        [format!("--cases={name}"), format!("--cases=-{name}"), format!("--program={name}=echo 1")];
    let done = finish(
        1,
        sandbox
            .command("run keys --variant auto --rounds 1 --out r")
            .args(options)
            .spawn()
            .unwrap(),
    );
    let html = sandbox.read("r/report.html");
    let markdown = sandbox.read("r/report.md");
    assert!([&done.out, &done.err, &html, &markdown].iter().all(|text| !text.contains('\x1b')));
    assert!(!html.contains("<script") && html.contains("=1+&lt;script&gt;|"));
    let prose = markdown.split("```").next().unwrap();
    assert!(!prose.contains("<script") && prose.contains(r"=1+&lt;script&gt;\|\*a\*\[b\](c)"));
    for file in ["correctness", "throughput", "samples", "programs", "failures", "datasets", "run"]
    {
        let rows = sandbox.rows(&format!("r/{file}.csv"));
        assert!(
            rows.iter().flat_map(Row::values).all(|field| !field.starts_with(['=', '+', '-', '@'])),
            "{file}"
        );
    }
    let rows = gridrace::Results::open(sandbox.path("r")).unwrap().throughput();
    assert!(rows.iter().any(|row| row.solver == name && row.dataset == format!("-{name}")));
}

/// The stored folder as `old`, and as `new` with some rows of one file changed.
fn edited(file: &str, edit: impl Fn(&mut Vec<String>)) -> Sandbox {
    let sandbox = Sandbox::new();
    ["old", "new"].iter().for_each(|name| sandbox.copy_folder(&fixture("format-1"), name));
    let mut writer = csv::Writer::from_path(sandbox.path(&format!("new/{file}"))).unwrap();
    for row in csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(fixture("format-1").join(file))
        .unwrap()
        .deserialize()
    {
        let mut row = row.unwrap();
        edit(&mut row);
        writer.write_record(row).unwrap();
    }
    sandbox
}

#[test]
fn compare_fails_only_for_a_slowdown_beyond_threshold_and_noise() {
    let slowed = |factor: f64| {
        edited("samples.csv", |row| {
            if row[2] == "flat-bfs" {
                row[5] = (row[5].parse::<f64>().unwrap() * factor).to_string();
            }
        })
    };
    slowed(1.15).run(0, "compare old new");
    let sandbox = slowed(2.0);
    assert_has(&sandbox.run(1, "compare old new").out, &["2.00×", "slower"]);
    sandbox.run(0, "compare old new --threshold 150");
    assert_has(&sandbox.run(0, "compare new old").out, &["0.50×", "faster"]);
}

#[test]
fn compare_puts_changed_verdicts_first_and_warns_of_other_machines() {
    let sandbox = edited("correctness.csv", |row| {
        if row[1..4] == ["maze-20x20", "2", "auto"] {
            row[6] = "WA".into();
        }
    });
    sandbox.write("new/machines.csv", "host,cpu,cores,system,vectors\nother,other,1,other,other\n");
    let done = sandbox.run(1, "compare old new");
    assert!(done.out.starts_with("Changed verdicts"));
    assert_has(&done.out, &["1 new failure"]);
    assert_has(&done.err, &["machines differ"]);
    sandbox.run(0, "compare new old");
}
