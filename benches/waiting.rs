//! What judging costs: a whole `gridrace run` of a trivial C program, against a bare loop that only
//! starts the program and waits for it, on the same number of threads.

mod support;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{GRIDRACE, compile, median, time};

const LAUNCHES: usize = 4000;
const ROUNDS: usize = 7;

fn bare(program: &Path, threads: usize) -> f64 {
    let launch = || {
        assert!(
            Command::new(program)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        )
    };
    let start = Instant::now();
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| (0..LAUNCHES / threads).for_each(|_| launch()));
        }
    });
    start.elapsed().as_secs_f64()
}

fn judged(program: &Path, threads: usize) -> f64 {
    let options = format!(
        "run growth --family none --size 1 --count {LAUNCHES} --rounds 0 --threads {threads}"
    );
    let out = tempfile::tempdir().unwrap();
    time(
        Command::new(GRIDRACE)
            .args(options.split(' '))
            .arg("--program")
            .arg(program)
            .arg("--out")
            .arg(out.path()),
    )
    .0
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("zero.c");
    let program = folder.path().join("zero");
    fs::write(&source, "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n").unwrap();
    compile("cc -O2", &source, &program);

    println!(
        "| Threads | Bare launches/s | Judged launches/s | Share |\n| --: | --: | --: | --: |"
    );
    for threads in [1, std::thread::available_parallelism().unwrap().get()] {
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| [bare(&program, threads), judged(&program, threads)]).collect();
        let [bare, judged] =
            [0, 1].map(|who| LAUNCHES as f64 / median(rounds.iter().map(|round| round[who])));
        let share = 100.0 * median(rounds.iter().map(|[bare, judged]| bare / judged));
        println!("| {threads} | {bare:.0} | {judged:.0} | {share:.0}% |");
    }
}
