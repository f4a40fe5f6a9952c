//! `solve`, `gen`, `list`, `check`, `draw` and the help.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;

use crate::support::*;

#[test]
fn solve_answers_the_examples() {
    let sandbox = Sandbox::new();
    for (problem, input, answer) in
        [("keys", KEYS, "1\n"), ("wind", WIND, "15\n"), ("growth", GROWTH, "36\n")]
    {
        let done = sandbox.write("case.in", input).run(0, &format!("solve {problem} case.in"));
        assert_eq!((&*done.out, &*done.err), (answer, ""));
    }
}

#[test]
fn large_inputs_give_the_reference_answer_from_a_file_and_from_a_pipe() {
    let sandbox = Sandbox::new();
    for shape in [
        "keys --family percolation --size 1100x1100",
        "keys --family random --count 150",
        "wind --family mirrors --size 800x800",
        "wind --family crowd --size 800x800",
        "growth --family sparse --size 1100x1100 --steps 20",
    ] {
        let input = sandbox.run(0, &format!("gen {shape}")).out;
        let problem = shape.split(' ').next().unwrap();
        let expected = sandbox
            .write("big.in", &input)
            .run(0, &format!("solve {problem} big.in --variant reference"))
            .out;
        let solve = || sandbox.command(&format!("solve {problem}"));
        assert_eq!(
            finish(0, solve().stdin(File::open(sandbox.path("big.in")).unwrap()).spawn().unwrap())
                .out,
            expected
        );
        let mut piped = solve().stdin(Stdio::piped()).spawn().unwrap();
        piped.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert_eq!(finish(0, piped).out, expected);
    }
}

#[test]
fn a_malformed_input_gets_its_place_and_no_answers() {
    let sandbox = Sandbox::new();
    let done =
        sandbox.write("7.in", "2\n1 1\n$\n0\n2 5\n**B**\n**$*\n0\n").run(2, "solve keys 7.in");
    let error = "error: row 2 has 4 cells, but the header says 5\n --> 7.in:7:5\n  |\n7 | **$*\n  |     ^ 1 more cell expected\n";
    assert_eq!((&*done.out, &*done.err), ("", error));
}

#[test]
fn what_is_assumed_is_said_in_one_line() {
    let done = Sandbox::new()
        .write("blog.txt", "Example\n2 5\n**B**\n**$*b\n")
        .run(0, "solve keys blog.txt");
    assert_eq!((&*done.out, done.err.lines().count()), ("1\n", 1));
    assert_has(&done.err, &["skipped 1 line", "no case count", "no key line"]);
}

#[test]
fn a_variant_declines_what_would_not_fit() {
    let sandbox = Sandbox::new();
    let done = sandbox
        .write("far.in", "1 1\no\n1000000000\n")
        .run(2, "solve growth far.in --variant canvas");
    assert_has(&done.err, &["SKIP", "memory"]);
}

#[test]
fn a_mistyped_name_gets_the_valid_ones() {
    let sandbox = Sandbox::new();
    for (arguments, valid) in [
        ("solve kyes", "growth"),
        ("solve keys --variant tile", "flat-bfs"),
        ("run wind --variant tiles", "headings"),
        ("gen wind --family snek", "snake"),
        ("run --suite fast", "quick"),
    ] {
        assert_has(&sandbox.run(2, arguments).err, &[valid]);
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn every_command_has_examples_a_manual_section_and_completions() {
    let sandbox = Sandbox::new();
    let help = sandbox.run(0, "--help").out;
    let man = sandbox.run(0, "man").out;
    let bash = sandbox.run(0, "completions bash").out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 14);
    for command in commands {
        assert_has(
            &sandbox.run(0, &format!("{command} --help")).out,
            &["Examples:", &format!("gridrace {command}")],
        );
        assert!(
            !sandbox.run(0, &format!("{command} --help")).out.starts_with("Usage"),
            "{command}"
        );
        assert_has(&man, &[&format!(".SH \"gridrace {command}\"")]);
    }
    assert_has(&man, &[r"\-\-time\-limit"]);
    assert_has(&bash, &["--time-limit", "growth"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in ["gen keys --family open --count 100000000", "list", "list --csv", "man"] {
        let sandbox = Sandbox::new();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(finish(0, sandbox.command(arguments).stdout(writer).spawn().unwrap()).err, "");
    }
}

#[test]
fn generated_pairs_pass_the_check_and_are_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "gen wind --family random --size 9x12 --count 12 --out data");
    assert_eq!(
        sandbox.run(0, "solve wind data/random-9x12-07.in").out,
        sandbox.read("data/random-9x12-07.ans")
    );
    assert_eq!(sandbox.run(0, "check wind data").out.matches("ok:").count(), 12);
    sandbox.run(2, "gen wind --family random --size 9x12 --count 12 --out data");
    assert_has(&sandbox.run(2, "gen wind --family random --count 2").err, &["--out"]);

    assert_has(
        &sandbox.write("data/crlf.in", WIND.replace('\n', "\r\n")).run(1, "check wind data").out,
        &["crlf.in:1:4", "carriage return"],
    );
    sandbox.run(2, "check wind nowhere.in");
}

#[test]
fn list_has_the_promised_columns_and_names() {
    let out = Sandbox::new().run(0, "list --csv").out;
    assert!(out.starts_with("problem,kind,name,summary\n"));
    assert_has(
        &out,
        &[
            "keys,variant,sectors,",
            "wind,variant,rays,",
            "growth,variant,canvas,",
            "keys,family,maze,",
            "wind,suite,judge,",
        ],
    );
}

#[test]
fn draw_shows_what_is_reached() {
    let sandbox = Sandbox::new();
    sandbox
        .write("keys.in", "1\n3 5\n*C*.*\n*$*$*\n*****\n0\n")
        .write("far.in", "1 1\no\n1000000000\n");
    assert!(
        sandbox.run(0, "draw keys keys.in").out.starts_with("* C * ~ *\n* ? * $ *\n* * * * *\n")
    );
    let with = |variable| {
        finish(
            0,
            sandbox
                .command("draw keys keys.in")
                .env("CLICOLOR_FORCE", "1")
                .env(variable, "1")
                .spawn()
                .unwrap(),
        )
        .out
    };
    assert!(with("OTHER").contains('\x1b') && !with("NO_COLOR").contains('\x1b'));

    assert!(sandbox.run(0, "draw growth far.in").out.lines().count() < 110);
    sandbox.run(0, "draw growth far.in --png far.png");
    let png = std::io::BufReader::new(File::open(sandbox.path("far.png")).unwrap());
    assert_eq!(png::Decoder::new(png).read_info().unwrap().info().size(), (1600, 1600));
}
