//! `stress` on a problem of the user's own: add up a list of numbers.

use crate::support::*;

/// Prints 5 to 20 numbers from 1 to 99.
const GENERATOR: &str = r#"BEGIN {
    state = ARGV[1] * 7919 % 65537 + 1
    count = 5 + state % 16
    print count
    for (i = 1; i <= count; i++) {
        state = state * 75 % 65537
        printf "%d%s", 1 + state % 99, i < count ? " " : "\n"
    }
}"#;

const TOOLS: &str = "--generator 'awk -f gen.awk' --reference ./right";
/// A hunt that is sure to find something needs no limit that a busy machine could reach.
const UNHURRIED: &str = "--time 600 --shrink-time 600 --out found";
/// Just one small and one large input are tried.
const HURRIED: &str = "--time 0.001 --threads 1 --out found";

/// A folder with the generator, a right solution, and one that forgets the fourth number on.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gen.awk", GENERATOR);
    solution(&sandbox, "right", "");
    solution(&sandbox, "three", "sum = $1 + $2 + $3");
    sandbox
}

/// `mistake` is awk code that runs when `sum` is known, with the numbers as its fields.
fn solution(sandbox: &Sandbox, name: &str, mistake: &str) {
    let code = format!("NR == 2 {{ for (i = 1; i <= NF; i++) sum += $i; {mistake}; print sum }}");
    sandbox.write_executable(name, &format!("#!/bin/sh\nexec awk '{code}'\n"));
}

/// Writes a test with its answer for each length. All its numbers are 1.
fn store_tests(sandbox: &Sandbox, lengths: &[usize]) {
    for length in lengths {
        let input = format!("{length}\n{}\n", vec!["1"; *length].join(" "));
        sandbox.write(&format!("sum/{length}.in"), input);
        sandbox.write(&format!("sum/{length}.ans"), format!("{length}\n"));
    }
}

/// How many numbers a saved input has. Its first line must say the same.
fn length(sandbox: &Sandbox, file: &str) -> usize {
    let input = sandbox.read(file);
    let (count, numbers) = input.split_once('\n').unwrap();
    assert_eq!(count.parse(), Ok(numbers.split_whitespace().count()), "{input}");
    count.parse().unwrap()
}

#[test]
fn a_generator_and_a_reference_are_all_it_takes() {
    let sandbox = sandbox();
    let done = sandbox.run(1, &format!("stress --program ./three {TOOLS} {UNHURRIED}"));
    assert!(length(&sandbox, "found/smallest.in") <= 5);
    let input = sandbox.read("found/smallest.in");
    assert_has(&done.out, &["WA (wrong answer)", &input, "Validity was inferred"]);
    assert!(!done.out.contains("cell") && !done.out.contains("unstable"), "{}", done.out);
    assert_has(&repeat(&sandbox, &done)[0].out, &["WA"]);
}

#[test]
fn every_candidate_passes_the_validator() {
    let sandbox = sandbox();
    let valid = "NR == 1 { n = $1 } NR == 2 { ok = NF == n && n >= 5 && $1 > 0 } END { exit !ok }";
    sandbox.write("valid.awk", valid);
    let options = format!("{TOOLS} --validator 'awk -f valid.awk' {UNHURRIED}");
    let done = sandbox.run(1, &format!("stress --program ./three {options}"));
    assert_eq!(length(&sandbox, "found/smallest.in"), 5);
    assert!(!done.out.contains("inferred"), "{}", done.out);
}

#[test]
fn each_of_several_programs_gets_its_own_smallest_input() {
    let sandbox = sandbox();
    solution(&sandbox, "seven", "if (NF >= 7) exit 3");
    sandbox.write("typo.c", "int main( {");
    let programs = "--program ./three --program ./seven --program typo.c";
    let done = sandbox.run(1, &format!("stress {programs} {TOOLS} {UNHURRIED}"));
    assert!(length(&sandbox, "found/three/smallest.in") <= 5);
    assert_eq!(length(&sandbox, "found/seven/smallest.in"), 7);

    let rows =
        done.out.lines().rev().take(3).map(|row| Vec::from_iter(row.split_whitespace().take(2)));
    assert_eq!(Vec::from_iter(rows), [["typo.c", "CE"], ["seven", "RTE"], ["three", "WA"]]);
    let repeats = repeat(&sandbox, &done);
    assert!(repeats[0].out.contains("WA") && !repeats[0].out.contains("seven"));
    assert!(repeats[1].out.contains("RTE") && !repeats[1].out.contains("three"));
}

#[test]
fn the_command_to_repeat_keeps_what_decides_the_verdict() {
    let sandbox = sandbox();
    sandbox.write_executable("picky", "#!/bin/sh\necho never right >&2\nexit 1\n");
    let options = format!("{TOOLS} --checker=./picky --time 600 --shrink-time=0.001 --out 'it s'");
    let done = sandbox.run(1, &format!("stress --program ./right {options}"));
    assert_has(&repeat(&sandbox, &done)[0].out, &["never right"]);
}

#[test]
fn the_largest_test_is_tried_however_short_the_hunt() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[1, 2, 3, 40]);
    let done = sandbox.run(1, &format!("stress sum --program ./three {HURRIED}"));
    assert_has(&done.out, &["40.in", "give a right solution with --reference"]);
    assert_eq!(sandbox.read("found/smallest.ans"), "40\n");
}

#[test]
fn a_hunt_that_leaves_tests_out_says_so() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[1, 10, 20, 30]);
    solution(&sandbox, "slow", r#"system("sleep 0.01")"#);
    let done = sandbox.run(3, &format!("stress sum --program ./slow {HURRIED}"));
    assert_has(&done.out, &["incomplete", "2 of the problem's 4 tests", "Left out: "]);
    assert!(!done.out.contains("No failure"), "{}", done.out);
    assert!(sandbox.path("found/slowest.in").exists());
}

#[test]
fn a_program_that_passes_every_test_gets_its_worst_case() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[1, 10]);
    let done =
        sandbox.run(3, &format!("stress sum --program ./right --reference ./right {HURRIED}"));
    assert_has(&done.out, &["the problem's 2 tests", "checked 2 answers", "found/slowest.in"]);
    assert!(done.out.trim_end().lines().last().unwrap().starts_with("Not known to hold"));
    assert!(!done.out.contains("No failure"), "{}", done.out);
}

#[test]
fn a_right_program_with_a_generator_gets_an_all_clear() {
    let done = sandbox().run(0, &format!("stress --program ./right {TOOLS} {HURRIED}"));
    assert_has(&done.out, &["No failure", "found/slowest.in"]);
}

#[test]
fn a_lone_program_is_not_its_own_reference() {
    let sandbox = sandbox();
    let done =
        sandbox.run(3, &format!("stress --program ./three --generator 'awk -f gen.awk' {HURRIED}"));
    assert_has(&done.out, &["No answer was checked", "no --reference"]);
    assert!(!done.out.contains("No failure"), "{}", done.out);
}

#[test]
fn with_no_reference_the_first_program_gives_the_answers() {
    let sandbox = sandbox();
    let programs = "--program ./right --program ./three";
    let options = "--generator 'awk -f gen.awk' --time 0.001 --shrink-time 600 --out found";
    let done = sandbox.run(1, &format!("stress {programs} {options}"));
    assert_has(&done.out, &["The expected output is that of right"]);
    assert!(length(&sandbox, "found/three/smallest.in") <= 5);
    repeat(&sandbox, &done);
}

#[test]
fn an_input_too_large_for_the_reference_still_shows_a_crash() {
    let sandbox = sandbox();
    solution(&sandbox, "brute", r#"system("sleep 600")"#);
    solution(&sandbox, "fragile", "exit 3");
    sandbox.write("large.in", "3\n1 2 3\n");
    let options = format!("--cases large.in --reference ./brute --shrink-time 0.001 {HURRIED}");
    let done = sandbox.run(1, &format!("stress --program ./fragile {options}"));
    assert_has(&done.out, &["RTE", "no reference answered"]);
    assert!(!sandbox.path("found/smallest.ans").exists());
    assert_has(&repeat(&sandbox, &done)[0].out, &["RTE"]);
}

#[test]
fn an_input_too_large_for_the_reference_is_no_checked_answer() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[1]);
    sandbox.write("sum/large.in", "4\n1 2 3 4\n");
    solution(&sandbox, "brute", r#"if (NF > 1) system("sleep 600")"#);
    let done =
        sandbox.run(3, &format!("stress sum --program ./three --reference ./brute {HURRIED}"));
    assert_has(&done.out, &["1 input tested only time, memory and crashes", "large.in"]);
}

#[test]
fn a_reference_that_never_answers_is_an_error() {
    let sandbox = sandbox();
    solution(&sandbox, "right", r#"system("sleep 600")"#);
    let done = sandbox.run(2, &format!("stress --program ./three {TOOLS} {HURRIED}"));
    assert_has(&done.err, &["the reference `right`", "still waiting"]);
}

#[test]
fn a_tool_that_crashes_is_named_and_blames_no_program() {
    for (tool, others) in [
        ("generator", "--reference ./right"),
        ("reference", "--generator 'awk -f gen.awk'"),
        ("validator", TOOLS),
        ("checker", TOOLS),
    ] {
        let sandbox = sandbox();
        sandbox.write_executable("broken", "#!/bin/sh\necho last words >&2\nkill -SEGV $$\n");
        let options = format!("--{tool} ./broken {others} {UNHURRIED}");
        let done = sandbox.run(2, &format!("stress --program ./three {options}"));
        assert_has(&done.err, &[&format!("the {tool} `broken"), "last words"]);
        assert!(!done.out.contains("WA") && !sandbox.path("found/smallest.in").exists());
        if ["reference", "checker"].contains(&tool) {
            assert!(length(&sandbox, "found/tool.in") >= 5);
        }
    }
}

#[test]
fn a_made_up_input_that_crashes_the_reference_is_merely_invalid() {
    let sandbox = sandbox();
    solution(&sandbox, "right", "if (NF < 5) exit 3");
    solution(&sandbox, "zero", "sum = -1");
    sandbox.run(1, &format!("stress --program ./zero {TOOLS} {UNHURRIED}"));
    assert_eq!(length(&sandbox, "found/smallest.in"), 5);
}

#[test]
fn a_failure_that_comes_and_goes_is_unstable() {
    let sandbox = sandbox();
    let flag = sandbox.path("flag").display().to_string();
    let every_other_time =
        format!("#!/bin/sh\nrm '{flag}' && exec ./right\ntouch '{flag}'\nexit 3\n");
    sandbox.write_executable("flaky", &every_other_time);
    let done =
        sandbox.run(1, &format!("stress --program ./flaky {TOOLS} --shrink-time 0.001 {HURRIED}"));
    assert_has(&done.out, &["unstable", "--sanitize"]);
    let counts = done.out.split("it failed ").nth(1).unwrap().split(' ');
    let counts: Vec<usize> = counts.take(3).filter_map(|word| word.parse().ok()).collect();
    assert!(counts[1] >= 3 && counts[1].abs_diff(2 * counts[0]) <= 1, "{}", done.out);
}

#[test]
fn ctrl_c_keeps_the_smallest_input_so_far() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[64]);
    let log = sandbox.path("log").display().to_string();
    // It crashes on the test and on one smaller input, and then waits to be interrupted.
    let script = format!(
        "#!/bin/sh
        [ $(wc -l < '{log}') -ge 2 ] && echo >> '{log}' && sleep 600
        read length; [ $length -lt 20 ] && exit 0
        echo >> '{log}'; exit 3"
    );
    sandbox.write("log", "").write_executable("stalling", &script);
    let options = format!("--reference ./right --threads 1 --time-limit 600 {UNHURRIED}");
    let child =
        sandbox.command(&format!("stress sum --program ./stalling {options}")).spawn().unwrap();
    wait_until(|| sandbox.read("log").len() > 2);
    interrupt(&child);
    assert_has(&finish(130, child).out, &["RTE", "cut short", "not run again"]);
    assert!((20..64).contains(&length(&sandbox, "found/smallest.in")));
}

#[test]
fn a_package_is_hunted_for_accepted_solutions_that_disagree() {
    let sandbox = sandbox();
    let adder = |numbers| format!("input()\nprint(sum(map(int, input().split(){numbers})))\n");
    sandbox
        .write("sum/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 30}\n");
    sandbox.write("sum/submissions/accepted/a.py", adder(""));
    sandbox.write("sum/submissions/accepted/b.py", adder("[:1]"));
    sandbox.write("sum/submissions/wrong_answer/c.py", "print(0)\n");
    sandbox.write("sum/data/sample/1.in", "1\n1\n").write("sum/data/sample/1.ans", "1\n");
    sandbox.write("sum/data/secret/1.in", "4\n1 1 1 1\n").write("sum/data/secret/1.ans", "4\n");
    let done = sandbox.run(1, &format!("stress sum --shrink-time 600 {HURRIED}"));
    assert_eq!(length(&sandbox, "found/accepted/b.py/smallest.in"), 2);
    assert_has(&done.out, &["The expected output is that of accepted/a.py"]);
    assert!(!done.out.contains("c.py"), "{}", done.out);
}

#[test]
fn a_reference_that_crashes_on_large_inputs_gives_no_all_clear() {
    let sandbox = sandbox();
    sandbox
        .write_executable("ones", "#!/bin/sh\necho $2; yes 1 | head -n $2 | paste -s -d ' ' -\n");
    solution(&sandbox, "brute", r#"if (NF > 8) { print "too deep" > "/dev/stderr"; exit 3 }"#);
    solution(&sandbox, "fragile", "if (NF > 8) exit 3");
    let options =
        "--generator './ones {seed} {size}' --reference ./brute --time 0.001 --shrink-time 0.001";
    let done = sandbox.run(3, &format!("stress --program ./right {options}"));
    assert_has(&done.out, &["inconclusive", "too deep"]);
    assert!(!done.out.contains("No failure"), "{}", done.out);
    assert_has(&sandbox.run(1, &format!("stress --program ./fragile {options}")).out, &["RTE"]);
}

#[test]
fn a_failure_is_shown_even_if_it_cannot_be_saved() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[4]);
    let obstacle = sandbox.path("found/smallest.in/taken").display().to_string();
    sandbox.write_executable("messy", &format!("#!/bin/sh\nmkdir -p '{obstacle}'\necho 0\n"));
    let done = sandbox.run(2, &format!("stress sum --program ./messy {HURRIED}"));
    assert_has(&done.out, &["WA", "1 1 1 1"]);
    assert!(!done.out.contains("Saved as"), "{}", done.out);
    assert_has(&done.err, &["cannot write"]);
}

#[test]
fn a_program_whose_language_is_missing_is_no_success() {
    let sandbox = sandbox();
    sandbox.write("1.in", "0\n").write("1.ans", "0\n").write("other.py", "print(0)\n");
    sandbox.write_executable("zero", "#!/bin/sh\necho 0\n");
    let arguments = format!("stress --cases 1.in --program ./zero --program other.py {HURRIED}");
    let done = finish(3, sandbox.command(&arguments).env("PATH", "").spawn().unwrap());
    assert_has(&done.out, &["SKIP", "The other programs"]);
    assert_has(&done.out, &["other.py never ran"]);
}

#[test]
fn a_reference_is_first_tried_on_a_stored_test() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[1, 2]);
    for (reference, fault) in
        [("false", "exit code 1"), ("echo 0", "is wrong"), ("sleep 600", "still waiting")]
    {
        let done = sandbox.run(
            2,
            &format!("stress sum --program ./right --reference '{reference}' --time 0.001"),
        );
        assert_has(&done.err, &["the reference", "sum/1.in", fault]);
        assert_eq!(done.out, "");
    }
}

#[test]
fn a_slow_program_is_broken_from_constraints_by_an_input_that_gen_makes_again() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[2]);
    sandbox.write("sum/constraints.txt", "n\na_1 ... a_n\n\n1 <= n <= 3000; 1 <= a_i <= 99\n");
    solution(&sandbox, "slow", "if (NF > 2900) while (1) sum++");
    let options = "--reference ./right --time-limit 0.2 --time 40 --out found";
    let done = sandbox.run(1, &format!("stress sum --program ./slow {options}"));
    assert_has(&done.out, &["TLE", "The input: ", "It crosses the limit between sizes"]);
    assert!(length(&sandbox, "found/smallest.in") > 2900);
    let command =
        done.out.lines().find_map(|line| line.split("To make it again: gridrace ").nth(1));
    assert_eq!(sandbox.run(0, command.unwrap()).out, sandbox.read("found/smallest.in"));
}

#[test]
fn an_all_clear_names_the_limits_that_were_reached() {
    let sandbox = sandbox();
    store_tests(&sandbox, &[1]);
    sandbox.write("sum/constraints.txt", "n\na_1 ... a_n\n\n1 <= n <= 2; 1 <= a_i <= 3\n");
    let done =
        sandbox.run(0, &format!("stress sum --program ./right --reference ./right {UNHURRIED}"));
    assert_has(&done.out, &["No failure", "n up to 2 (stated, reached)"]);
}

/// A package that asks for a number from 1 to 9 back.
fn echo_package() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.yaml", "name: Echo\nlimits: {time_limit: 5}\n");
    sandbox.write("p/data/secret/1.in", "1\n").write("p/data/secret/1.ans", "1\n");
    sandbox.write("p/submissions/accepted/b.py", "print(input())");
    sandbox
}

#[test]
fn an_outvoted_accepted_solution_is_named_and_gives_no_answer() {
    let sandbox = echo_package();
    sandbox.write("p/submissions/accepted/a.py", "print(1)");
    sandbox.write("p/submissions/accepted/c.py", "print(int(input()))");
    let options = "p --generator 'echo {seed}' --count 3";
    let done = sandbox.run(0, &format!("run --program cat {options}"));
    assert_has(&done.err, &["accepted/a.py is outvoted by accepted/b.py and accepted/c.py"]);
    let done = sandbox.run(1, &format!("stress {options} --time 10 --shrink-time 1"));
    assert_has(&done.out, &["== accepted/a.py =="]);
    assert!(!done.out.contains("== accepted/b.py =="), "{}", done.out);
}

#[test]
fn a_slow_validator_is_asked_only_about_failures() {
    let sandbox = Sandbox::new();
    for test in 1..=40 {
        let input = format!("{test:02}{}", " ".repeat(if test == 20 { 50 } else { test + 20 }));
        sandbox.write(&format!("p/{test}.in"), input);
        sandbox.write(&format!("p/{test}.ans"), format!("{test:02}"));
    }
    sandbox.write("p/validator.sh", "sleep 1");
    let hunt = "stress p --program 'sed s/20/x/' --time 10 --shrink-time 0.1 --threads 1";
    assert_has(&sandbox.run(1, hunt).out, &["expected 20, got x"]);
}
