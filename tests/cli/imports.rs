//! Test data as contests ship it, and suites as people save them.

use std::io::Write;

use crate::support::*;

const CHECK: &str = "--variant auto --rounds 0";

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_folder_and_its_archive_give_the_same_rows() {
    let sandbox = Sandbox::new();
    let files = [
        ("data/secret/10.in", WIND),
        ("data/secret/10.ans", "\u{feff}Output:\r\n15\r\n"),
        ("data/secret/2.in", "3,5\n90004\n40000\n00003"),
        ("data/secret/2.out", "15"),
        ("tests/1", KEYS),
        ("tests/1.a", "1\n"),
        ("input/input3.txt", GROWTH),
        ("output/output3.txt", "36\n"),
        ("README.txt", "Have fun.\n"),
        ("solution.cpp", "int main() {}\n"),
    ];
    for (name, content) in files {
        sandbox.write(&format!("contest/{name}"), content);
    }
    sandbox.write("contest.bin", zip(&files));
    for (path, out) in [("contest", "a"), ("contest.bin", "b")] {
        assert_has(
            &sandbox.run(0, &format!("run --cases {path} {CHECK} --out {out}")).err,
            &["2 stray files", "README.txt"],
        );
        let column = |name| sandbox.column(&format!("{out}/correctness.csv"), name);
        assert_eq!(
            column("case"),
            ["tests/1", "data/secret/2.in", "data/secret/10.in", "input/input3.txt"]
        );
        assert_eq!(column("problem"), ["keys", "wind", "wind", "growth"]);
        assert_eq!(column("expected_from"), ["file"; 4]);
    }
    for (number, file) in
        ["contest/input/input3.txt", "contest/input", "contest/tests/1"].iter().enumerate()
    {
        sandbox.run(0, &format!("run --cases {file} {CHECK} --out {number}"));
        assert_eq!(sandbox.column(&format!("{number}/correctness.csv"), "expected_from"), ["file"]);
    }
}

#[test]
fn bad_files_are_reported_and_the_others_still_run() {
    let sandbox = Sandbox::new();
    sandbox
        .write("d/1.in", KEYS)
        .write("d/2.in", "1\n2 2\n.#\n..\n0\n")
        .write("d/3.in", KEYS)
        .write("d/3.ans", "1\n1\n");
    sandbox
        .write("d/4.in", GROWTH)
        .write("d/5.zip", &zip(&[("1.in", KEYS)])[..40])
        .write("d/6.in", KEYS);
    sandbox.write("d/seven.txt", "\u{feff}Test 7\n1\n1 1\n#\n0\n");
    let done = sandbox.run(2, &format!("run keys --cases d {CHECK} --out r"));
    assert_has(
        &done.err,
        &["2.in:3:2", "3.ans:2:1", "an input for growth", "5.zip", "seven.txt:4:1"],
    );
    assert_has(&done.out, &["could not be read (5 errors)"]);
    assert_eq!(sandbox.column("r/correctness.csv", "case"), ["1.in", "6.in"]);
}

#[test]
fn an_archive_that_claims_too_much_is_refused() {
    let mut archive = zip(&[("1.in", KEYS)]);
    let entry = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + 24..entry + 28].copy_from_slice(&3_000_000_000u32.to_le_bytes());
    assert_has(
        &Sandbox::new().write("big.zip", archive).run(2, "run keys --cases big.zip").err,
        &["1 GiB"],
    );
}

#[test]
fn a_suite_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("suites/own/1.in", WIND);
    let suites = [
        "problem,family,size,steps,count,cases\ngrowth,one,3x4,1200,2,\nwind,,,,,own\n",
        "problem;family;size;steps;count;cases\ngrowth;one;3x4;1.2E+03;2,00e0;\nwind;;;;;own\n",
        "\u{feff}sep=;\r\nMy suite;;;\r\n;;;\r\nProblem;FAMILY;Size; Steps ;Count;Cases;;\r\n;;;;\r\nGrowth;One;3 × 4;1 200;2,0\r\nwind;;;;;own;;\r\n",
        "count\tsteps\theight\twidth\tfamily\tproblem\tcases\tnotes\r2.0\t\"1,200\"\t3\t4\tone\tgrowth\t\t\"a\tb\"\r# more\r\t\t\t\t\twind\town\r",
    ];
    for (number, suite) in suites.iter().enumerate() {
        sandbox
            .write("suites/mine.csv", suite)
            .run(0, &format!("run --suite suites/mine.csv {CHECK} --out {number}"));
        assert_eq!(
            sandbox.column(&format!("{number}/correctness.csv"), "actual"),
            ["2882401", "2882401", "15"]
        );
    }
    for (row, place) in [
        ("keys,maze,3y4,1", "2:11"),
        ("keys,mace,3x4,1", "2:6"),
        ("keys,maze,3x4,1.000", "2:15"),
        ("keys,maze,3x4,1,000", "2:1"),
        ("keys,maze,3x4,1.25E+01", "2:15"),
        ("keys,maze,3x4,1.23457E+11", "2:15"),
        ("keys,maze,3x4,\"1\nkeys,maze,3x4,1", "2:1"),
    ] {
        let done = sandbox
            .write("bad.csv", format!("problem,family,size,count\n{row}\n"))
            .run(2, "run --suite bad.csv");
        assert_has(&done.err, &[&format!("bad.csv:{place}\n")]);
    }
}

#[test]
fn korean_names_in_an_archive_from_windows_are_read() {
    let mut archive = zip(&[("NAME1.in", KEYS)]);
    let korean = encoding_rs::EUC_KR.encode("예제").0;
    while let Some(at) = archive.windows(4).position(|bytes| bytes == b"NAME") {
        archive[at..at + 4].copy_from_slice(&korean);
    }
    let sandbox = Sandbox::new();
    sandbox.write("tests.zip", archive).run(0, &format!("run --cases tests.zip {CHECK} --out r"));
    assert_eq!(sandbox.column("r/correctness.csv", "case"), ["예제1.in"]);
}

#[test]
fn an_archive_with_another_compression_gets_advice() {
    const BZIP2: u8 = 12;
    let mut archive = zip(&[("1.in", KEYS)]);
    let entry = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[8] = BZIP2;
    archive[entry + 10] = BZIP2;
    let done = Sandbox::new().write("tests.zip", archive).run(2, "run keys --cases tests.zip");
    assert_has(&done.err, &["compressed with bzip2", "unpack the archive"]);
}

#[cfg(unix)]
#[test]
fn a_mistyped_grid_keeps_its_error_when_no_problem_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.in", "1\n2 5\n**B**\n**$*\n0\n");
    assert_has(
        &sandbox.run(2, "run keys --cases broken.in --program 'echo 1'").err,
        &["broken.in:4:5"],
    );
}
