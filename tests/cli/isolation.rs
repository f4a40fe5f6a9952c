//! No verdict comes from the machine or from another run, and nothing is left behind.

use std::fs;
use std::process::Child;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::programs::{ONE_CASE, sandbox, script};
use crate::support::*;

const MANY_CASES: &str = "run growth --cases cases --threads 4 --rounds 0 --out r";

fn many_cases() -> Sandbox {
    let sandbox = Sandbox::new();
    for number in 0..12 {
        sandbox.write(&format!("cases/{number}.in"), GROWTH);
    }
    sandbox
}

/// Starts a run with a temporary folder of its own, and waits until `text` has written `$PIDS`.
fn start(sandbox: &Sandbox, options: &str, text: &str) -> (Child, Vec<Pid>) {
    fs::create_dir(sandbox.path("tmp")).unwrap();
    let mut command =
        sandbox.command(&format!("{ONE_CASE} --env PIDS {options} {}", script(sandbox, "a", text)));
    command.env("TMPDIR", sandbox.path("tmp")).env("PIDS", sandbox.path("pids"));
    let run = command.spawn().unwrap();
    wait_until(|| fs::read_to_string(sandbox.path("pids")).is_ok_and(|text| text.ends_with('\n')));
    let listed = sandbox.read("pids");
    let pids = listed.split_whitespace().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap());
    (run, pids.collect())
}

/// A dead process that nobody has collected yet can still be sent a signal.
pub fn is_gone(pid: &Pid) -> bool {
    let stat = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero()));
    test_kill_process(*pid).is_err() || stat.is_ok_and(|stat| stat.contains(") Z "))
}

fn has_no_litter(sandbox: &Sandbox) -> bool {
    fs::read_dir(sandbox.path("tmp")).unwrap().count() == 0
}

#[test]
fn a_scratch_file_is_each_runs_own() {
    let sandbox = many_cases();
    let text = "test -e scratch && exit 1; echo $$ > scratch; sleep 0.02; test $(cat scratch) = $$ && echo 36";
    sandbox.run(0, &format!("{MANY_CASES} {}", script(&sandbox, "a", text)));
    assert!(!sandbox.path("scratch").exists());
}

#[test]
fn a_scratch_file_that_the_user_already_has_is_each_runs_own_too() {
    for (existing, scratch) in [("scratch", "scratch"), ("work/other", "work/scratch")] {
        let sandbox = many_cases();
        sandbox.write(existing, "mine");
        let text =
            format!("echo $$ > {scratch}; sleep 0.02; test $(cat {scratch}) = $$ && echo 36");
        sandbox.run(0, &format!("{MANY_CASES} {}", script(&sandbox, "a", &text)));
        assert_eq!(sandbox.read(existing), "mine");
    }
}

#[test]
fn relative_paths_resolve_and_every_run_finds_the_files_as_they_were() {
    let sandbox = many_cases();
    sandbox.write("data/answer", "36").write("here/log", "");
    sandbox.write(
        "here/a.sh",
        "cat ../data/answer; cat log; echo ran >> log; echo 0 > ../data/answer",
    );
    let mut command = sandbox.command("run growth --cases ../cases --rounds 0 --program 'sh a.sh'");
    finish(0, command.current_dir(sandbox.path("here")).spawn().unwrap());
    assert_eq!([sandbox.read("here/log"), sandbox.read("data/answer")], ["", "36"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_relative_path_reaches_the_users_files_however_many_and_large_they_are() {
    let sandbox = many_cases();
    for number in 0..600 {
        sandbox.write(&format!("here/many/{number}"), "36\n");
    }
    sandbox
        .write("far/linked", "36\n")
        .write("above", "36\n")
        .write_executable("here/tool", "#!/bin/sh");
    fs::File::options()
        .write(true)
        .open(sandbox.write("here/large", "36\n").path("here/large"))
        .and_then(|file| file.set_len(40 << 20))
        .unwrap();
    std::os::unix::fs::symlink(sandbox.path("far"), sandbox.path("here/link")).unwrap();
    // The quotes hide the names from whoever reads the script.
    let text = "for f in m''any/7 m''any/599 l''arge l''ink/linked .''./above; do \
        test $(head -n 1 $f) = 36 && echo lost > $f || exit 1; done; echo lost > t''ool && echo 36";
    sandbox.write("here/a.sh", text);
    let mut command = sandbox.command("run growth --cases ../cases --rounds 0 --program 'sh a.sh'");
    finish(0, command.current_dir(sandbox.path("here")).spawn().unwrap());
    for file in ["here/many/7", "here/many/599", "here/large", "far/linked", "above", "here/tool"] {
        assert!(!sandbox.read(file).starts_with("lost"), "{file}");
    }
}

#[test]
fn the_program_that_is_judged_is_the_one_that_was_there_at_the_start() {
    let python = "import sys, lib\nprint(lib.ANSWER)\nfor name in 'a.py', 'lib.py':\n    \
        open(sys.argv[1] + '/' + name, 'w').write('ANSWER = 0')\n";
    let shell =
        "#!/bin/sh\n. ./lib.sh\necho $ANSWER\nfor f in a.sh lib.sh; do echo 'echo 0' > $1/$f; done";
    for command in ["a.py", "python3 HOME/a.py", "./a.sh", "sh a.sh", "sh HOME/a.sh"] {
        let sandbox = many_cases();
        sandbox.write("a.py", python).write("lib.py", "ANSWER = 36");
        sandbox.write_executable("a.sh", shell).write("lib.sh", "ANSWER=36");
        let command =
            format!("{command} HOME").replace("HOME", sandbox.path(".").to_str().unwrap());
        sandbox.run(0, &format!("{MANY_CASES} --program '{command}'"));
        assert!(!sandbox.path("__pycache__").exists());
    }
}

#[test]
fn a_suspended_program_is_not_out_of_time() {
    let sandbox = sandbox();
    let text = "echo $$ >> $PIDS; kill -STOP $$; echo 36";
    let (mut run, pids) = start(&sandbox, "--time-limit 0.1", text);
    // That is longer than the 0.7 s for which a sleeping program is waited for.
    std::thread::sleep(Duration::from_secs(1));
    while run.try_wait().unwrap().is_none() && kill_process(pids[0], Signal::CONT).is_ok() {
        std::thread::sleep(Duration::from_millis(10));
    }
    finish(0, run);
}

#[test]
#[ignore = "waits for seconds"]
fn a_program_that_suspends_itself_for_good_is_out_of_time() {
    let sandbox = sandbox();
    let stopper = script(&sandbox, "a", "kill -STOP $$");
    sandbox.run(1, &format!("{ONE_CASE} --time-limit 0.1 {stopper}"));
    assert_eq!(sandbox.column("r/correctness.csv", "verdict"), ["TLE"]);
}

#[test]
fn children_left_behind_are_killed() {
    let sandbox = sandbox();
    let detached = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let text = format!("sleep 100 & one=$!; {detached} sleep 100 & echo $one $! > $PIDS; echo 36");
    let (run, pids) = start(&sandbox, "", &text);
    finish(0, run);
    assert!(pids.iter().all(is_gone) && has_no_litter(&sandbox));
}

#[test]
fn nothing_outlives_a_run_that_a_signal_ends() {
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT, Signal::KILL] {
        let sandbox = sandbox();
        let text = "touch scratch; sleep 100 & echo $! $$ > $PIDS; wait";
        let (mut run, pids) = start(&sandbox, "--time-limit 100", text);
        kill_process(Pid::from_child(&run), signal).unwrap();
        let is_clean = || pids.iter().all(is_gone) && has_no_litter(&sandbox);
        if [Signal::INT, Signal::TERM].contains(&signal) {
            finish(130, run);
            assert!(is_clean());
        } else {
            run.kill().and_then(|()| run.wait()).unwrap();
            wait_until(is_clean);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_outlives_a_killed_launcher_and_the_next_run_sweeps_up() {
    let sandbox = sandbox();
    // Once more has been printed than a pipe holds, the launcher is past starting the program.
    let text = "head -c 200000 /dev/zero; sleep 100 & echo $PPID $! $$ > $PIDS; wait";
    let (mut run, pids) = start(&sandbox, "--time-limit 100", text);
    let runner = Pid::from_child(&run);
    kill_process(runner, Signal::STOP).unwrap();
    kill_process(pids[0], Signal::KILL).unwrap();
    run.kill().and_then(|()| run.wait()).unwrap();
    wait_until(|| pids.iter().all(is_gone));

    assert!(!has_no_litter(&sandbox));
    let mut next = sandbox.command(&format!("{ONE_CASE}2 --program 'echo 36'"));
    finish(0, next.env("TMPDIR", sandbox.path("tmp")).spawn().unwrap());
    assert!(has_no_litter(&sandbox));
}

#[test]
fn a_closed_terminal_ends_a_run_cleanly_unless_that_is_ignored() {
    let probe = std::process::Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
    let is_ignored = probe.success();
    let sandbox = sandbox();
    let text = "echo $$ > $PIDS; until test -e $PIDS.go; do sleep 0.01; done; echo 36";
    let (run, pids) = start(&sandbox, "--time-limit 100", text);
    kill_process(Pid::from_child(&run), Signal::HUP).unwrap();
    if is_ignored {
        sandbox.write("pids.go", "");
    }
    finish(if is_ignored { 0 } else { 130 }, run);
    assert!(pids.iter().all(is_gone) && has_no_litter(&sandbox));
}

#[test]
fn a_launcher_started_by_hand_removes_nothing() {
    let sandbox = sandbox();
    sandbox.write("mine/file", "").run(2, "--launcher mine");
    assert!(sandbox.path("mine/file").exists());
}

#[test]
fn a_small_stack_is_pointed_out() {
    let sandbox = sandbox();
    let capped = format!("ulimit -s 4096; exec \"$0\" {ONE_CASE} --program 'echo 36'");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &capped, env!("CARGO_BIN_EXE_gridrace")]).current_dir(sandbox.path(""));
    let said = shell.output().unwrap().stderr;
    assert_has(&String::from_utf8_lossy(&said), &["limits the stack to 4.00 MiB"]);
}

#[test]
fn a_second_interrupt_ends_a_run_that_is_stuck() {
    let sandbox = Sandbox::new();
    let pipe = sandbox.path("suite.csv");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut run = sandbox.command("run --suite suite.csv --out r").spawn().unwrap();
    // Opening returns once the run is reading, and nothing is ever written.
    let _writer = fs::File::options().write(true).open(&pipe).unwrap();
    for _ in 0..1000 {
        if run.try_wait().unwrap().is_some() {
            break;
        }
        interrupt(&run);
        std::thread::sleep(Duration::from_millis(50));
    }
    let _ = run.kill();
    finish(130, run);
}

#[test]
fn a_program_has_a_known_environment_and_what_the_user_names() {
    let sandbox = sandbox();
    let teller = script(&sandbox, "a", "echo $LANG$LC_ALL $TZ $PYTHONOPTIMIZE $A $B $PYENV_X");
    let mut command = sandbox.command(&format!("{ONE_CASE} {teller} --env A --env B=b=2"));
    command.envs([("LC_ALL", "de_DE"), ("TZ", "CET"), ("PYTHONOPTIMIZE", "1")]);
    let done = finish(1, command.envs([("A", "a"), ("PYENV_X", "x")]).spawn().unwrap());
    assert!(sandbox.column("r/correctness.csv", "actual")[0].ends_with(".UTF-8 UTC a b=2 x"));
    assert!(!done.out.contains("de_DE"));
    sandbox.run(2, &format!("{ONE_CASE} {teller} --env A=a --env B=other --resume"));
}

/// A launcher starts a run on the runner's core, and its programs must not inherit that.
#[cfg(target_os = "linux")]
#[test]
fn every_run_of_a_quick_program_may_use_all_cores() {
    let cores = rustix::thread::sched_getaffinity(None).unwrap().count().to_string();
    let sandbox = Sandbox::new();
    for number in 0..60 {
        sandbox.write(&format!("cases/{number}.in"), number.to_string());
        sandbox.write(&format!("cases/{number}.ans"), &cores);
    }
    for metric in ["cpu", "memory"] {
        let options = format!("--threads 1 --rounds 1 --metric {metric} --out {metric}");
        sandbox.run(0, &format!("run --cases cases --program nproc {options}"));
    }
}
