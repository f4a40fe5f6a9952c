//! The commands of the README and of the walk-throughs, read from the pages themselves.

use std::fs;
use std::path::Path;

use crate::support::{Sandbox, assert_has, finish};

/// A `gridrace` command, with the block that follows it on its page.
struct Step {
    folder: String,
    arguments: String,
    shown: String,
}

fn steps(page: &str) -> Vec<Step> {
    let blocks: Vec<&str> = page.split("```").skip(1).step_by(2).collect();
    let mut folder = ".".to_owned();
    let mut steps = Vec::new();
    for (place, block) in blocks.iter().enumerate() {
        let Some(script) = block.strip_prefix("sh\n") else { continue };
        for line in script.replace("\\\n", "").lines() {
            if let Some(name) = line.strip_prefix("cd ") {
                folder = format!("{folder}/{name}");
            } else if let Some(arguments) = line.strip_prefix("gridrace ") {
                steps.push(Step {
                    folder: folder.clone(),
                    arguments: arguments.to_owned(),
                    shown: blocks.get(place + 1).copied().unwrap_or_default().to_owned(),
                });
            } else {
                assert!(line.starts_with("cargo "), "this test cannot run `{line}`");
            }
        }
    }
    steps
}

/// Each command has its exit code, and a phrase that both the page and the real output must hold.
/// No phrase may depend on how long anything took.
fn follow(page: &str, expected: &[(i32, &str)]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let steps = steps(&fs::read_to_string(root.join(page)).unwrap());
    assert_eq!(steps.len(), expected.len(), "the number of commands in {page}");

    let sandbox = Sandbox::new();
    sandbox.copy_folder(&root.join("examples"), "examples");
    // Whoever has followed a page by hand has left results, and those are never overwritten.
    fs::remove_dir_all(sandbox.path("examples/warmer/results")).ok();
    for (step, &(code, phrase)) in steps.iter().zip(expected) {
        println!("gridrace {}", step.arguments);
        assert_has(&step.shown, &[phrase]);
        let mut command = sandbox.command(&step.arguments);
        let done = finish(code, command.current_dir(sandbox.path(&step.folder)).spawn().unwrap());
        assert_has(&done.out, &[phrase]);
    }
}

#[test]
#[ignore = "needs c++ and python3"]
fn the_readme_runs_as_shown() {
    follow(
        "README.md",
        &[(1, "WA (wrong answer)"), (0, "stack.cpp  AC"), (1, "pairs.py should get WA")],
    );
}

#[test]
#[ignore = "needs c++ and python3"]
fn a_contestant_breaks_two_solutions_and_not_the_third() {
    follow(
        "docs/guides/contestant.md",
        &[(1, "WA (wrong answer)"), (1, "TLE (out of time)"), (0, "200,000 (stated, reached)")],
    );
}

#[test]
#[ignore = "needs c++ and python3"]
fn a_setter_finds_the_missing_test() {
    follow(
        "docs/guides/setter.md",
        &[
            (0, "ok: examples/divisors/data/secret/1-prime.in"),
            (1, "unexpected: passed every test"),
            (1, "expected 1, got 2"),
            (0, "3 of 3 submissions did as expected"),
        ],
    );
}

#[test]
#[ignore = "needs c++ and python3"]
fn algorithms_are_compared_by_size_by_parameter_and_by_family() {
    follow(
        "docs/guides/algorithms.md",
        &[(0, "8 results checked, none wrong"), (0, "stack.cpp level=-O0"), (0, "snake-300x300")],
    );
}

#[test]
#[ignore = "needs c++, python3 and valgrind"]
fn a_gate_fails_the_slower_program() {
    follow(
        "docs/guides/ci.md",
        &[(1, "Regression against old"), (0, "warmer/t=descending-1000/new")],
    );
}
