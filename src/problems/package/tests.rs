//! The readers against small packages, and the unpacking against archives that try to get out.

use std::fs;
use std::io::Write;

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use std::path::Path;

use anyhow::Result;

use super::*;
use crate::base::notices::Notices;
use crate::model::Verdict;
use crate::model::expectation::TimeRole;

const ONE_TEST: [(&str, &str); 2] = [("data/secret/1.in", ""), ("data/secret/1.ans", "")];

fn read(files: &[(&str, &str)]) -> Result<Package> {
    read_only(&[&ONE_TEST, files].concat())
}

fn read_only(files: &[(&str, &str)]) -> Result<Package> {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Ok(ProblemFolder::open(folder.path(), &Notices::default())?.package()?.unwrap())
}

fn error(files: &[(&str, &str)]) -> String {
    format!("{:#}", read(files).err().unwrap())
}

#[test]
fn a_broken_manifest_is_shown_with_its_line() {
    let submissions = "submissions/submissions.yaml";
    for (file, text, line) in [
        ("problem.yaml", "name: a\nlimits:\n  memory: lots\n", 3),
        ("problem.yaml", "name: a\nlimits:\n  time_limit: -1\n", 3),
        ("problem.yaml", "name: a\ntype: interactiv\n", 2),
        ("problem.yaml", "name: a\nproblem_format_version: 1999\n", 2),
        ("problem.yaml", "name: a\nsource: b: c\n", 2),
        ("problem.yaml", "name: a\nvalidator_flags: float_tolerance\n", 2),
        ("data/secret/testdata.yaml", "\n\noutput_validator_flags: fast\n", 3),
        (submissions, "accepted:\n  authors: a\n  permitted: [OK]\n", 3),
        (submissions, "accepted:\n  permited: [AC]\n", 2),
        ("domjudge-problem.ini", "name = a\ntimelimit = soon\n", 2),
    ] {
        let message = error(&[("problem.yaml", ""), (file, text)]);
        assert!(message.contains(&format!("{file}:{line}:")), "{message}");
    }
}

#[test]
fn each_setting_comes_from_the_nearest_group_that_has_it() {
    let package = read(&[
        ("problem.yaml", "validator_flags: case_sensitive"),
        (
            "data/testdata.yaml",
            "input_validator_flags: n=9\noutput_validator_flags: float_tolerance 1",
        ),
        ("data/secret/small/test_group.yaml", "input_validator_args: {v: [n=2]}"),
        ("data/secret/small/a.in", ""),
        ("data/secret/small/a.yaml", "args: [1e-6]"),
        ("data/invalid_input/b.in", ""),
    ])
    .unwrap();
    let [plain, small] = &package.tests[..] else { panic!("expected two tests") };
    assert_eq!(plain.settings.validator_arguments.of("v.py"), ["n=9"]);
    assert_eq!(small.settings.validator_arguments.of("v.py"), ["n=2", "1e-6"]);
    assert_eq!(small.settings.checker_arguments, ["case_sensitive", "float_tolerance", "1"]);
    assert_eq!(package.probes[0].claim, ProbeClaim::InvalidInput);
    assert_eq!(package.defects, ["secret/small/a has no .ans file"]);
}

#[test]
fn the_version_decides_what_a_folder_permits() {
    let submissions = |metadata, overrides| {
        let files = [
            ("problem.yaml", metadata),
            ("submissions/submissions.yaml", overrides),
            ("submissions/time_limit_exceeded/a.py", ""),
            ("submissions/time_limit_exceeded/a.py.bak", ""),
            ("submissions/wrong_answer/b.py", ""),
        ];
        let submissions = read(&files).unwrap().submissions.into_iter();
        <[_; 2]>::try_from(submissions.map(|one| one.expectation).collect::<Vec<_>>()).unwrap()
    };
    let [wrong, slow] = submissions("", "");
    assert!(slow.permits(Verdict::Wa) && !wrong.has_role(TimeRole::LowerBound, "secret/1"));

    let current = "problem_format_version: 2025-09";
    let [wrong, slow] = submissions(current, "");
    assert!(!slow.permits(Verdict::Wa) && wrong.has_role(TimeRole::LowerBound, "secret/1"));

    let [_, replaced] = submissions(current, "time_limit_exceeded: {permitted: [AC, WA, TLE]}");
    assert!(replaced.permits(Verdict::Wa) && replaced.requires_failure());
    let [_, added] = submissions(current, "time_limit_exceeded/*: {permitted: [AC, WA, TLE]}");
    assert!(!added.permits(Verdict::Wa));
}

#[test]
fn values_stay_as_they_were_typed() {
    let package = read(&[
        ("problem.yaml", "name: é\nconstants: {a: NO, b: {value: 1e9, c: 007}, d: True}"),
        ("data/secret/testdata.yaml", "input_validator_flags: 1.50"),
        ("data/secret/1.yaml", "args: ['{{a}}']"),
    ])
    .unwrap();
    assert_eq!(package.constants.fill(b"{{a}} {{b}} {{b.c}} {{d}}"), b"NO 1e9 007 True");
    assert_eq!(package.tests[0].settings.validator_arguments.of("v"), ["1.50", "{{a}}"]);
    let message = error(&[("problem.yaml", "name: é\nlimits: {code: 1, memory: lots}")]);
    assert!(message.contains("problem.yaml:2:"), "{message}");
}

#[test]
fn a_verdict_is_expected_in_any_spelling() {
    for (path, comment, expected) in [
        ("other/a.c", "/* @EXPECTED_RESULTS@: RUNTIME_ERROR */", "RTE"),
        ("other/a.c", "// @expected_results@: Time Limit Exceeded,wrong-answer", "WA or TLE"),
        ("other/a.c", "// @EXPECTED_SCORE@: CORRECT TIMELIMIT (on 3)", "AC or TLE"),
        ("other/a.c", "// @EXPECTED_RESULTS@: MEMORY-LIMIT", "MLE"),
        ("run-error/a.c", "", "RTE"),
        ("accepted/a.c", "// @EXPECTED_RESULTS@: TIMELIMIT", "AC"),
    ] {
        let package = read(&[(&format!("submissions/{path}"), comment)]).unwrap();
        assert_eq!(package.submissions[0].expectation.description, expected, "{comment}");
    }
    let mistyped = error(&[("submissions/other/a.c", "\n// @EXPECTED_RESULTS@: WORNG")]);
    assert!(mistyped.contains("other/a.c:2:") && mistyped.contains("WORNG"), "{mistyped}");
}

#[test]
fn a_bound_on_the_time_limit_adds_to_the_other_demands() {
    let rules = "other: {required: [WA], use_for_time_limit: upper}";
    let files = [("submissions/other/a.c", ""), ("submissions/submissions.yaml", rules)];
    let rules = read(&files).unwrap().submissions.remove(0).expectation.rules;
    let required: Vec<_> = rules.into_iter().flat_map(|rule| rule.required).collect();
    assert!(required.contains(&Verdict::Wa) && required.contains(&Verdict::Tle));
}

#[test]
fn data_that_is_partly_there_is_a_loss() {
    let losses = |file| -> String {
        let package = read(&[("problem.yaml", ""), file]).unwrap();
        package.losses.into_iter().map(|loss| loss.message).collect()
    };
    assert_eq!(losses(("data/secret/big/test_group.yaml", "")), "secret/big has no tests");
    assert_eq!(losses(("data/secret/big/test_group.yaml", "static_validation_score: 5")), "");
}

#[test]
fn a_lost_secret_test_is_a_gap_only_beside_other_secret_tests() {
    for (present, lost, kind) in [
        ("data/sample/1.in", "data/secret/2.ans", LossKind::SecretData),
        ("data/sample/1.in", "data/sample/2.ans", LossKind::Gap),
        ("data/secret/1.in", "data/secret/2.ans", LossKind::Gap),
    ] {
        let package = read_only(&["problem.yaml", present, lost].map(|file| (file, ""))).unwrap();
        assert_eq!(package.losses[0].kind, kind, "{present} {lost}");
    }
}

#[test]
fn what_is_passed_over_is_named() {
    let files = ["data/extra/1.in", "submissions/accepted/a.r", "submissions/wrong/b.py"];
    let notices = read(&files.map(|file| (file, ""))).unwrap().notices.join("\n");
    for name in ["data/extra", "a.r", "wrong/b.py"] {
        assert!(notices.contains(name), "{notices}");
    }
}

enum ZipMember<'a> {
    File(&'a str),
    Link(&'a str, &'a Path),
}

fn open_archive(folder: &Path, entries: &[ZipMember]) -> Result<ProblemFolder> {
    let path = folder.join("problem.zip");
    let mut zip = ZipWriter::new(fs::File::create(&path).unwrap());
    let options = SimpleFileOptions::default();
    for entry in entries {
        match entry {
            ZipMember::File(name) => {
                zip.start_file(name, options).unwrap();
                zip.write_all(b"text").unwrap();
            }
            ZipMember::Link(name, target) => {
                zip.add_symlink(name, target.display(), options).unwrap()
            }
        }
    }
    zip.finish().unwrap();
    ProblemFolder::open(&path, &Notices::default())
}

#[test]
#[cfg(unix)]
fn an_archive_cannot_write_outside_its_folder() {
    let folder = TempDir::new().unwrap();
    let outside = folder.path().join("outside");
    fs::create_dir(&outside).unwrap();
    let absolute = format!("{}/file", outside.display());
    let climbing = format!("a/../../../../../../..{absolute}");
    for entries in [
        &[ZipMember::File(&absolute)][..],
        &[ZipMember::File(&climbing)],
        &[ZipMember::File(&climbing.replace('/', "\\"))],
        &[ZipMember::Link("door", &outside), ZipMember::File("door/file")],
        &[ZipMember::Link("door", &outside), ZipMember::Link("door/file", &outside)],
    ] {
        assert!(open_archive(folder.path(), entries).is_err());
        assert_eq!(outside.read_dir().unwrap().count(), 0);
    }
}

#[test]
#[cfg(unix)]
fn only_the_links_that_stay_inside_an_archive_are_kept() {
    let folder = TempDir::new().unwrap();
    let entries = [
        ZipMember::Link("b/near", "../a".as_ref()),
        ZipMember::Link("far", folder.path()),
        ZipMember::File("a"),
    ];
    let unpacked = open_archive(folder.path(), &entries).unwrap();
    assert_eq!(fs::read(unpacked.path().join("b/near")).unwrap(), b"text");
    let far = unpacked.path().join("far");
    assert!(far.is_symlink() && !far.exists());
}
