//! Each language, written as people write it. These tests need the compilers that CI installs.

use crate::programs::{ONE_CASE, sandbox};
use crate::support::*;

/// Runs each file as a program, and demands the verdicts.
#[track_caller]
fn judge(sandbox: &Sandbox, options: &str, programs: &[(&str, &str, &str)]) -> Done {
    let mut command = format!("{ONE_CASE} {options}");
    for (name, text, _) in programs {
        sandbox.write(name, text);
        command.push_str(&format!(" --program '{name}'"));
    }
    let expected: Vec<_> = programs.iter().map(|(_, _, verdict)| *verdict).collect();
    let done = sandbox.run(expected.iter().any(|verdict| *verdict != "AC").into(), &command);
    assert_eq!(sandbox.column("r/correctness.csv", "verdict"), expected, "{}", done.out);
    done
}

#[test]
#[ignore = "needs c++"]
fn cpp() {
    let old =
        "#include <iostream>\nchar row[9]; int main() { std::cin >> (row + 1); std::cout << 36; }";
    let new = "#include <cstdio>\nconsteval int f() { return 36 * BOJ * ONLINE_JUDGE; }\n\
        int main() { printf(\"%d\", f()); }";
    let done =
        judge(&sandbox(), "", &[("old.cc", old, "AC"), ("NEW.CPP", new, "AC"), ("b.C", new, "AC")]);
    assert_has(&done.err, &["old.cc: built as C++17"]);
}

#[test]
#[ignore = "needs c++ with its sanitizers"]
fn sanitizers() {
    let program = |body| {
        format!("#include <cstdio>\n#include <vector>\nint main(int n, char**) {{\n{body}\n}}")
    };
    let leak = program("printf(\"%d\", *new int(36));");
    let overrun = program("int* a = new int[4]; a[n + 3] = 36; printf(\"%d\", a[n + 3]);");
    let overflow = program("int large = 2147483647; printf(\"%d\", large + n);");
    let spare = program("std::vector<int> a(4); a.reserve(9); printf(\"%d\", a[n + 3] = 36);");
    let liar = program("fputs(\"a: runtime error: none\", stderr); for (volatile int i = 1; i;);");
    judge(&sandbox(), "--sanitize --time-limit 0.5", &[("liar.cpp", &liar, "TLE")]);
    let programs = [
        ("leak.cpp", &*leak, "AC"),
        ("overrun.cpp", &overrun, "RTE"),
        ("overflow.cpp", &overflow, "RTE"),
        ("spare.cpp", &spare, "RTE"),
    ];
    let done = judge(&sandbox(), "--sanitize", &programs);
    assert_has(&done.out, &["overrun.cpp:4", "overflow.cpp:4", "spare.cpp:4", "int large = "]);
}

#[test]
fn rust() {
    let sandbox = sandbox();
    sandbox.write("grid/mod.rs", "pub const SIX: usize =\u{a0}6;");
    let main = "mod grid; fn main() { print!(\"{}\", grid::SIX * 6) }";
    judge(&sandbox, "--flags '-C opt-level=1 --edition 2018'", &[("A.RS", main, "AC")]);
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let main = |body| format!("public static void main(String[] words) {{ {body} }}");
    let right = main("System.out.println(36 * Integer.getInteger(\"BOJ\"));");
    let wrong = main("");
    let large = main(
        "int[] a = new int[50_000_000]; java.util.Arrays.fill(a, 36); System.out.println(a[9]);",
    );
    let too_large = main("System.out.println(new int[80_000_000].length);");
    let churning = main(
        "int[][] a = new int[150][]; for (int i = 0; i < 2000; i++) a[i % 150] = new int[250_000]; \
        System.out.println(36);",
    );
    let liar = main("throw new Error(\"java.lang.OutOfMemoryError\");");
    let careful =
        main("try { int[] a = new int[1 << 30]; } catch (Error e) { System.out.println(36); }");
    let programs = [
        ("liar.java", &*format!("class Main {{ {liar} }}"), "RTE"),
        ("careful.java", &format!("class Main {{ {careful} }}"), "AC"),
        ("two.java", &format!("class Draft {{ {wrong} }} class Main {{ {right} }}"), "AC"),
        (
            "packed.java",
            &format!("package a.b; // public class X\n public final class Sol {{ {right} }}"),
            "AC",
        ),
        (
            "nested.JAVA",
            &format!("\u{feff}class A {{ public static class B {{ {right} }} }}"),
            "AC",
        ),
        ("large.java", &format!("class Main {{ {large} }}"), "AC"),
        ("churning.java", &format!("class Main {{ {churning} }}"), "AC"),
        ("hungry.java", &format!("class Main {{ {too_large} }}"), "MLE"),
    ];
    judge(&sandbox(), "--memory-limit 256 --time-limit 20", &programs);
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin() {
    let main =
        "fun main(words: Array<String>) { println(18 * readLine()!!.split(\" \")[0].toInt()) }";
    judge(&sandbox(), "", &[("my sol.kt", main, "AC")]);
}

#[test]
#[ignore = "needs go"]
fn go() {
    let main =
        "package main\nimport \"fmt\"\nfunc main() { h := 0; fmt.Scan(&h); fmt.Println(18 * h) }";
    judge(&sandbox(), "", &[("_my_test.GO", main, "AC")]);
}

#[test]
#[ignore = "needs Mono"]
fn csharp() {
    let main = "using System.Linq; class A { static void Main() {\n#if BOJ\n\
        System.Console.WriteLine(new System.Numerics.BigInteger(new[] { 36 }.Sum()));\n#endif\n} }";
    judge(&sandbox(), "", &[("a.cs", main, "AC")]);
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    let sandbox = sandbox();
    sandbox.write("lib/six.js", "module.exports = 6");
    let deep = "const f = n => n ? f(n - 1) + 0 : require('./lib/six');\n\
        console.log(f(100000) * 3 * require('fs').readFileSync('/dev/stdin', 'utf8')[0])";
    let hungry = "const all = []; for (;;) all.push(new Array(100000).fill(0.5))";
    let liar = "console.error('JavaScript heap out of memory'); process.abort()";
    let programs =
        [("deep.js", deep, "AC"), ("hungry.js", hungry, "MLE"), ("liar.js", liar, "RTE")];
    judge(&sandbox, "--time-limit 20", &programs);
}

#[test]
#[ignore = "needs python3"]
fn python() {
    let sandbox = sandbox();
    sandbox.write("in/six.py", encoding_rs::EUC_KR.encode("SIX = 3 * len('격자')").0);
    let pasted = "import six\nif True:\n\u{a0}\u{a0}print(six.SIX * 6 * ('\u{a0}' != ' '))";
    judge(&sandbox, "", &[("in/a.py", pasted, "AC")]);
    assert!(!sandbox.path("in/__pycache__").exists());
    sandbox.write("in/six.py", "SIX = 7").run(2, &format!("{ONE_CASE} --program in/a.py --resume"));
    let done = sandbox.write("b.py", "print(36").run(2, "run growth --program b.py");
    assert_has(&done.err, &["SyntaxError"]);
}

#[test]
#[ignore = "needs pypy3"]
fn pypy() {
    let marked = "#!/usr/bin/env pypy3\nimport __pypy__; print(36)";
    judge(
        &sandbox(),
        "",
        &[("a.py", marked, "AC"), ("b.pypy", "import __pypy__; print(36)", "AC")],
    );
}
