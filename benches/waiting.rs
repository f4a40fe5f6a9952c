//! The places where users wait, as whole processes. Prints a Markdown table.
//!
//! `cargo bench --bench waiting -- OTHER` measures another gridrace binary too, in turns with ours.

mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{GRIDRACE, compile, median, time};

const ROUNDS: usize = 5;
const LAUNCHES: usize = 4000;
const HUNT_SECONDS: usize = 4;
const SOLVES: usize = 9;

/// Takes a gridrace binary, and the folder that `prepare` has filled.
type Measure = fn(&Path, &Path) -> f64;

const JOBS: [(&str, Measure); 5] = [
    ("A million small cases, in seconds", million_cases),
    ("A hunt with Python scripts, in inputs a second", python_hunt),
    ("Judging a tiny C program, in percent of a bare loop", launches),
    ("A corridor of doors, against `wc -l`", |binary, folder| reads(binary, &folder.join("chain"))),
    ("A maze of doors, against `wc -l`", |binary, folder| reads(binary, &folder.join("maze"))),
];

fn main() {
    let others = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let mut binaries = vec![PathBuf::from(GRIDRACE)];
    binaries.extend(others.map(|other| fs::canonicalize(other).unwrap()));
    let folder = tempfile::tempdir().unwrap();
    prepare(folder.path());

    let names: String = binaries.iter().map(|binary| format!(" {} |", binary.display())).collect();
    println!("| Median and range |{names}\n| --- |{}", " --: |".repeat(binaries.len()));
    for (title, measure) in JOBS {
        let mut figures = vec![Vec::new(); binaries.len()];
        for _ in 0..ROUNDS {
            for (binary, figures) in binaries.iter().zip(&mut figures) {
                figures.push(measure(binary, folder.path()));
            }
        }
        print!("| {title} |");
        for mut figures in figures {
            figures.sort_by(f64::total_cmp);
            print!(" {:.1} ({:.1}–{:.1}) |", figures[ROUNDS / 2], figures[0], figures[ROUNDS - 1]);
        }
        println!();
    }
}

fn prepare(folder: &Path) {
    let write = |name: &str, text: &[u8]| fs::write(folder.join(name), text).unwrap();
    // Each file beside a program is looked at after each run, so this one has a folder to itself.
    fs::create_dir(folder.join("c")).unwrap();
    write("c/zero.c", b"#include <stdio.h>\nint main(void) { puts(\"0\"); }\n");
    compile("cc -O2", &folder.join("c/zero.c"), &folder.join("c/zero"));

    let sum = "print(sum(map(int, input().split())))\n";
    let tally = format!("open({:?}, 'a').write('x')\n", folder.join("tally"));
    write(
        "gen.py",
        b"import random, sys\nrandom.seed(sys.argv[1])\nprint(random.getrandbits(30), 1)\n",
    );
    write("reference.py", (tally + sum).as_bytes());
    write("sum.py", sum.as_bytes());

    let generate = |family| {
        time(Command::new(GRIDRACE).args(["gen", "keys", "--size", "3100", "--family", family])).1
    };
    write("chain", &generate("door-chain"));
    write("maze", &generate("door-maze"));
}

fn run(binary: &Path, folder: &Path, arguments: &str) -> f64 {
    let out = tempfile::tempdir().unwrap();
    let mut command = Command::new(binary);
    time(command.current_dir(folder).args(arguments.split(' ')).arg("--out").arg(out.path())).0
}

fn million_cases(binary: &Path, folder: &Path) -> f64 {
    let cases = "--family random --size 20x20 --count 1000000";
    run(binary, folder, &format!("run keys {cases} --variant auto --rounds 1"))
}

/// The reference makes a mark for each input that it answers.
fn python_hunt(binary: &Path, folder: &Path) -> f64 {
    let tally = File::create(folder.join("tally")).unwrap();
    let scripts = "--generator gen.py --reference reference.py --program sum.py";
    let seconds = run(binary, folder, &format!("stress {scripts} --time {HUNT_SECONDS}"));
    tally.metadata().unwrap().len() as f64 / seconds
}

/// The bare loop only starts the program and waits for it.
fn launches(binary: &Path, folder: &Path) -> f64 {
    let folder = &folder.join("c");
    let mut program = Command::new(folder.join("zero"));
    program.stdin(Stdio::null()).stdout(Stdio::null());
    let start = Instant::now();
    for _ in 0..LAUNCHES {
        assert!(program.status().unwrap().success());
    }
    let bare = start.elapsed().as_secs_f64();
    let cases = format!("--family none --size 1 --count {LAUNCHES}");
    let options = "--rounds 0 --threads 1 --program ./zero";
    100.0 * bare / run(binary, folder, &format!("run growth {cases} {options}"))
}

fn reads(binary: &Path, input: &Path) -> f64 {
    let seconds = |command: &mut Command| time(command.stdin(File::open(input).unwrap())).0;
    median((0..SOLVES).map(|_| {
        seconds(Command::new(binary).args(["solve", "keys"]))
            / seconds(Command::new("wc").arg("-l"))
    }))
}
