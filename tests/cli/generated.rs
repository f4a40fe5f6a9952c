//! Problems whose tests have to be made first: by a package's own tool, or from a saved file.

use std::fs;

use crate::support::*;

const SHA_OF_0: &str = "9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa";
const SHA_OF_1: &str = "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865";

/// Runs with a cache of its own, and with `bin` first on the path.
#[track_caller]
fn run(sandbox: &Sandbox, code: i32, arguments: &str) -> Done {
    let mut command = sandbox.command(arguments);
    command.env("XDG_CACHE_HOME", sandbox.path("cache"));
    command.env("PATH", format!("{}:/usr/bin:/bin", sandbox.path("bin").display()));
    finish(code, command.spawn().unwrap())
}

fn files(sandbox: &Sandbox, folder: &str) -> usize {
    walkdir::WalkDir::new(sandbox.path(folder)).into_iter().count()
}

fn cpp(body: &str) -> String {
    format!("#include <cstdio>\n#include <cstdlib>\nint main(int, char** words) {{ {body} }}\n")
}

#[test]
fn a_library_checker_problem_is_made_hashed_and_held_to_its_expectations() {
    let sandbox = Sandbox::new();
    let info = "timelimit = 5\ntests = [{name = 'example.in', number = 1}, {name = 'up.cpp', number = 2}]\n\
        solutions = [{name = 'zero.py', expect = 'WA'}, {name = 'f.cpp', function = true}]\n\
        params = {MOST = 1}";
    let read = "int n; scanf(\"%d\", &n);";
    let verifier = cpp(&format!("{read} return n > MOST;"));
    let hashes = [("example_00", SHA_OF_1), ("up_00", SHA_OF_0), ("up_01", SHA_OF_1)]
        .map(|(name, hash)| format!("\"{name}.in\": \"{hash}\", \"{name}.out\": \"{hash}\""));
    let hashes = format!("{{{}}}", hashes.join(","));
    for (path, text) in [
        ("info.toml", info.into()),
        ("hash.json", hashes.clone()),
        ("gen/example_00.in", "1\n".into()),
        (
            "gen/up.cpp",
            format!(
                "#include \"../params.h\"\n#include \"say.h\"\n{}",
                cpp("say(MOST * atoi(words[1]));")
            ),
        ),
        ("verifier.cpp", format!("#include \"params.h\"\n{verifier}")),
        (
            "checker.cpp",
            cpp("return 3 * (getc(fopen(words[2], \"r\")) != getc(fopen(words[3], \"r\")));"),
        ),
        ("sol/correct.cpp", cpp(&format!("{read} printf(\"%d\\n\", n);"))),
        ("sol/zero.py", "print(0)".into()),
        ("sol/f.cpp", "int f(int n) { return n; }".into()),
        (
            "grader/grader.cpp",
            format!("int f(int);\n{}", cpp(&format!("{read} printf(\"%d\", f(n));"))),
        ),
    ] {
        sandbox.write(&format!("all/math/p/{path}"), text);
    }
    sandbox.write("all/common/say.h", "#define say(n) printf(\"%lld\\n\", n)\n");
    let before = files(&sandbox, "all");
    assert_has(&run(&sandbox, 0, "run all/math/p").out, &["3 of 3 submissions did as expected"]);
    assert_eq!(files(&sandbox, "all"), before);

    let cached = files(&sandbox, "cache/gridrace/data");
    sandbox.write("all/math/p/sol/zero.py", "print(input())");
    assert_has(&run(&sandbox, 1, "run all/math/p").out, &["passed every test"]);
    sandbox.write("all/math/p/hash.json", hashes.replacen(SHA_OF_0, SHA_OF_1, 1));
    assert_has(&run(&sandbox, 2, "run all/math/p").err, &["hash.json does not match", "up_00.in"]);
    assert_eq!(files(&sandbox, "cache/gridrace/data"), cached);

    sandbox.write("all/math/p/gen/example_00.in", "2\n");
    assert_has(&run(&sandbox, 1, "check all/math/p").out, &["the verifier rejects"]);
    sandbox.write("all/math/p/info.toml", info.replace("'WA'", "'OK'"));
    assert_has(&run(&sandbox, 2, "run all/math/p").err, &["info.toml:3:"]);
}

fn echo_package() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n");
    sandbox.write("p/submissions/accepted/a.py", "print(input())");
    sandbox
}

#[test]
fn bapctools_completes_the_data_once_and_on_a_copy() {
    let sandbox = echo_package();
    sandbox.write(
        "p/generators/generators.yaml",
        "data: {secret: {data: {a: {generate: g, count: 3}}}}",
    );
    sandbox.write("p/data/secret/a-1.in", "1").write("p/data/secret/a-1.ans", "1");
    assert_has(&run(&sandbox, 2, "run p").err, &["pipx install bapctools"]);

    let tool = |tests| {
        format!(
            "#!/bin/sh\nfor n in {tests}; do echo $n | tee data/secret/a-$n.in >data/secret/a-$n.ans; done\necho oops >&2; exit 1"
        )
    };
    sandbox.write_executable("bin/bt", &tool("1 2"));
    assert_has(&run(&sandbox, 2, "run p").err, &["did not make the tests", "oops"]);
    sandbox.write_executable("bin/bt", &tool("1 2 3"));
    run(&sandbox, 0, "run p --out first");
    assert_eq!(sandbox.rows("first/correctness.csv").len(), 3);
    assert_eq!(files(&sandbox, "p/data/secret"), 3);

    fs::remove_file(sandbox.path("bin/bt")).unwrap();
    sandbox.write("p/submissions/wrong_answer/b.py", "print(1)");
    run(&sandbox, 0, "run p");
    sandbox.write("p/generators/g.py", "");
    run(&sandbox, 2, "run p");
}

#[test]
fn a_script_makes_the_data_with_the_library_that_lies_outside_the_package() {
    let sandbox = echo_package();
    sandbox.write("p/data/generator.sh", "#!/bin/bash\n. ../../tools/gen.sh\ntc one 1\ntc two 2\n");
    sandbox.write("p/data/secret/one.in", "1").write("p/data/secret/one.ans", "1");
    assert_has(&run(&sandbox, 2, "run p").err, &["../../tools/gen.sh, which is missing"]);

    let library =
        "rm -rf secret; mkdir secret\ntc() { echo $2 | tee secret/$1.in >secret/$1.ans; }";
    run(sandbox.write("tools/gen.sh", library), 0, "run p --out r");
    assert_eq!(sandbox.column("r/correctness.csv", "case"), ["secret/one", "secret/two"]);
    assert_eq!(files(&sandbox, "p/data/secret"), 3);
    assert_has(
        &run(sandbox.write("tools/gen.sh", "echo oops >&2; exit 1"), 2, "run p").err,
        &["oops"],
    );
}

#[test]
fn a_saved_problem_brings_its_samples_limits_and_file_names() {
    let sandbox = Sandbox::new();
    let problem = r#"{"name": "A. Echo", "memoryLimit": 300, "timeLimit": 4500,
        "tests": [{"input": "yes\r\n", "output": "yes\n"}],
        "input": {"type": "file", "fileName": "e.in"}, "output": {"type": "stdout"}}"#;
    sandbox.write("a.json", format!("\u{feff}{problem}"));
    sandbox.run(0, "run a.json --program 'cat e.in' --out r");
    assert_has(&sandbox.read("r/run.csv"), &["time_limit,4.5", "memory_limit,300"]);
    sandbox.run(1, "run a.json --program 'echo YES'");
    assert_has(&sandbox.run(2, "run a.json").err, &["--program"]);
    for (old, new, complaint) in [
        ("4500", "\"long\"", "a.json:1:"),
        ("e.in", "../e.in", "bare name"),
        ("\"name\"", "\"interactive\": true, \"name\"", "interactive"),
    ] {
        sandbox.write("a.json", problem.replace(old, new));
        assert_has(&sandbox.run(2, "run a.json --program cat").err, &[complaint]);
    }
}

#[test]
fn cph_names_the_solution_and_the_checker_wherever_they_were_saved() {
    let sandbox = Sandbox::new();
    let problem = r#"{"name": "a", "memoryLimit": 0, "timeLimit": 5000, "srcPath": "c:\\work\\a.py",
        "tests": [{"id": 1, "input": "1", "output": ""}]}"#;
    let run = "run w/.cph/.a.py_0f.prob --rounds 0";
    sandbox.write("w/a.py", "print(2)").write("w/.cph/.a.py_0f.prob", problem);
    assert_has(&sandbox.run(3, run).out, &["no answer was checked"]);

    let with_checker =
        problem.replace("\"name\"", "\"customCheckerPath\": \"/gone/c.py\", \"name\"");
    assert_has(
        &sandbox.write("w/.cph/.a.py_0f.prob", with_checker).run(2, run).err,
        &["--checker"],
    );
    sandbox.write("w/c.py", "import sys\nexit(open(sys.argv[2]).read() != '2\\n')").run(0, run);
    sandbox.write("w/a.py", "print(3)").run(1, run);
}
