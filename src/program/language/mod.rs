//! The languages, one row each, and the ways to tell which is meant. Flags and allowances follow BOJ's.

pub mod imports;
mod runtime;
pub mod syntax;

use std::path::Path;

pub use runtime::{FULL_HEAP_FILE, Runtime};

use imports::Imports;
use syntax::Syntax;

use super::limits::Allowance;

pub struct Language {
    pub name: &'static str,
    /// In lower case, with the usual one first.
    pub extensions: &'static [&'static str],
    /// What contest packages call it, besides by an extension. ICPC's code comes first.
    pub aliases: &'static [&'static str],
    /// The first of these commands that is installed builds or checks the code.
    pub commands: &'static [&'static str],
    pub flags: &'static str,
    pub tool: BuildTool,
    /// About how long a build takes, so that the longest can start first.
    pub build_seconds: f64,
    pub runtime: Runtime,
    /// Completes the advice "install ...".
    pub install: &'static str,
    pub allowance: Allowance,
    pub syntax: &'static Syntax,
    pub imports: Imports,
}

/// The way of building, which several languages may share.
#[derive(Clone, Copy)]
pub enum BuildTool {
    C,
    Cpp,
    Rust,
    Go,
    Java,
    Kotlin,
    CSharp,
    Python,
    JavaScript,
}

static C: Language = Language {
    name: "C",
    extensions: &["c"],
    aliases: &["c", "cgmp"],
    commands: &["cc", "gcc", "clang"],
    flags: "-O2",
    tool: BuildTool::C,
    build_seconds: 0.2,
    runtime: Runtime::Native,
    install: "GCC or Clang (Debian: gcc)",
    allowance: Allowance::NONE,
    syntax: &syntax::C,
    imports: Imports { marks: &["include"], endings: &[] },
};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    aliases: &["cpp", "cppgmp"],
    commands: &["c++", "g++", "clang++"],
    tool: BuildTool::Cpp,
    build_seconds: 1.0,
    install: "GCC or Clang (Debian: g++)",
    ..C
};

static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    aliases: &["rust"],
    commands: &["rustc"],
    flags: "-O --edition 2021",
    tool: BuildTool::Rust,
    build_seconds: 1.0,
    runtime: Runtime::Native,
    install: "Rust (Debian: rustc)",
    allowance: Allowance::NONE,
    syntax: &syntax::RUST,
    imports: Imports { marks: &["mod ", "include", "#[path"], endings: &[".rs"] },
};

static GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    aliases: &["go"],
    commands: &["go"],
    flags: "build",
    tool: BuildTool::Go,
    build_seconds: 0.5,
    runtime: Runtime::Native,
    install: "Go (Debian: golang-go)",
    allowance: Allowance::time(1.0, 2.0).memory(1, 512),
    syntax: &syntax::GO,
    imports: Imports::NONE,
};

static JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    aliases: &["java", "javaalgs"],
    commands: &["javac"],
    flags: "-encoding UTF-8",
    tool: BuildTool::Java,
    build_seconds: 1.0,
    runtime: Runtime::Jvm,
    install: "a JDK (Debian: default-jdk-headless)",
    allowance: Allowance::time(2.0, 1.0).memory(2, 16),
    syntax: &syntax::JAVA,
    imports: Imports::NONE,
};

static KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    aliases: &["kotlin"],
    commands: &["kotlinc-jvm", "kotlinc"],
    flags: "-include-runtime",
    tool: BuildTool::Kotlin,
    build_seconds: 10.0,
    install: "the Kotlin compiler and a JDK (Debian: kotlin)",
    syntax: &syntax::KOTLIN,
    ..JAVA
};

static CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    aliases: &["csharp"],
    commands: &["mcs"],
    flags: "-optimize+ -unsafe -codepage:utf8 -r:System.Numerics",
    tool: BuildTool::CSharp,
    build_seconds: 0.5,
    runtime: Runtime::Mono,
    install: "Mono (Debian: mono-mcs and libmono-system-numerics4.0-cil)",
    allowance: JAVA.allowance,
    syntax: &syntax::CSHARP,
    imports: Imports::NONE,
};

pub static PYTHON: Language = Language {
    name: "Python 3",
    extensions: &["py", "py3"],
    aliases: &["python3", "python", "python3numpy"],
    commands: &["python3"],
    flags: "-B",
    tool: BuildTool::Python,
    build_seconds: 0.1,
    runtime: Runtime::Python,
    install: "Python 3 (Debian: python3)",
    allowance: Allowance::time(3.0, 2.0).memory(2, 32),
    syntax: &syntax::PYTHON,
    imports: Imports { marks: &["import"], endings: &[".py"] },
};

pub static PYPY: Language = Language {
    name: "PyPy 3",
    extensions: &["pypy", "pypy3"],
    aliases: &["python3"],
    commands: &["pypy3"],
    install: "PyPy (Debian: pypy3)",
    allowance: Allowance::time(3.0, 2.0).memory(2, 128),
    ..PYTHON
};

pub static PYTHON_2: Language = Language {
    name: "Python 2",
    extensions: &["py2"],
    aliases: &["python2", "pypy2"],
    commands: &["pypy2", "python2", "python2.7"],
    install: "Python 2.7",
    ..PYTHON
};

static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    aliases: &["javascript", "nodejs"],
    commands: &["node", "nodejs"],
    flags: "",
    tool: BuildTool::JavaScript,
    build_seconds: 0.1,
    runtime: Runtime::Node,
    install: "Node.js (Debian: nodejs)",
    allowance: Allowance::time(3.0, 2.0).memory(2, 0),
    syntax: &syntax::JAVASCRIPT,
    imports: Imports {
        marks: &["require", "import", "from '", "from \""],
        endings: &[".js", ".json", "/index.js"],
    },
};

/// A folder that holds several languages is taken to be in the first.
pub static LANGUAGES: [&Language; 11] =
    [&CPP, &C, &RUST, &GO, &KOTLIN, &JAVA, &CSHARP, &PYTHON, &PYPY, &PYTHON_2, &JAVASCRIPT];

impl Language {
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&&*extension))
    }

    /// Takes ICPC's names, such as `python3`, and Polygon's, such as `cpp.g++17` or `python.pypy3`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_ascii_lowercase();
        let joined = name.replace("python.pypy", "pypy").replace("python.", "python");
        let first = joined.split(['.', '-']).next().unwrap_or_default();
        let unnumbered = first.trim_end_matches(|c: char| c.is_ascii_digit());
        Self::with_alias(first).or_else(|| Self::with_alias(unnumbered))
    }

    /// The language whose interpreter or virtual machine a command starts.
    pub fn run_by(command: &str) -> Option<&'static Self> {
        match command.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "python" => Some(&PYTHON),
            "pypy" => Some(&PYPY),
            "java" | "kotlin" => Some(&JAVA),
            "node" | "nodejs" => Some(&JAVASCRIPT),
            "mono" | "dotnet" => Some(&CSHARP),
            _ => None,
        }
    }

    fn with_alias(name: &str) -> Option<&'static Self> {
        let is_called = |language: &&Self| {
            language.aliases.contains(&name) || language.extensions.contains(&name)
        };
        LANGUAGES.into_iter().find(is_called)
    }

    pub fn is_compiled(&self) -> bool {
        !matches!(self.runtime, Runtime::Python | Runtime::Node)
    }

    pub fn is_c_family(&self) -> bool {
        *self == C || *self == CPP
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Whether a path has the extension of a language, in upper or lower case.
pub fn is_source_file(path: &Path) -> bool {
    Language::of_file(path).is_some()
}

pub fn usual_extensions() -> String {
    LANGUAGES.map(|language| format!(".{}", language.extensions[0])).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packages_name_languages_in_their_own_ways() {
        for (name, expected) in [
            ("cpp", "C++"),
            ("cpp.gcc13-64-winlibs-g++20", "C++"),
            ("c.gcc", "C"),
            ("java21", "Java"),
            ("kotlin16", "Kotlin"),
            ("python3", "Python 3"),
            ("python.3", "Python 3"),
            ("python.2", "Python 2"),
            ("python.pypy3-64", "PyPy 3"),
            ("csharp.mono", "C#"),
        ] {
            assert_eq!(Language::named(name).map(|language| language.name), Some(expected));
        }
        assert!(Language::named("pas.fpc").is_none());
    }
}
