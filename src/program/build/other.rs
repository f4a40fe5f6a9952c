//! The languages whose build is one plain command.

use std::fs;

use anyhow::Result;

use super::compilation::Compilation;
use super::dependencies::files_in;
use super::product::Artifact;
use crate::program::code::CodeFile;
use crate::program::source::Dialect;

const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0\n\
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub fn rust(compilation: &Compilation) -> Result<Artifact> {
    let binary = compilation.output("program");
    let mut flags = compilation.plan.flags(&[]);
    // rustc refuses to be told one thing twice.
    let own_flags = &compilation.plan.source.flags;
    if own_flags.iter().any(|flag| flag.starts_with("--edition")) {
        flags.drain(1..3);
    }
    if own_flags.iter().any(|flag| flag == "-O" || flag.contains("opt-level")) {
        flags.remove(0);
    }
    let sets_debug_info = own_flags.iter().any(|flag| flag == "-g" || flag.contains("debuginfo"));
    if compilation.plan.source.is_profiled && !sets_debug_info {
        flags.push("-Cdebuginfo=1".into());
    }
    let files =
        ["--crate-name=solution".into(), "-o".into(), binary.clone(), main_file(compilation)];
    let rules = compilation.output("program.d");
    let listing = [format!("--emit=dep-info={rules}"), "--emit=link".into()];
    compilation.compile_listing(&[&flags, &listing, &files], |messages| {
        let text = fs::read_to_string(&rules).unwrap_or_default();
        let first_rule = text.lines().next().and_then(|line| line.split_once("program.d: "));
        (files_in(first_rule.unwrap_or_default().1), messages.into())
    })?;
    Ok(Artifact { start: vec![binary], flags, ..Artifact::default() })
}

/// Go skips a file whose name starts with `_`, or ends as in `_test.go` or `_windows.go`.
pub fn go(compilation: &Compilation) -> Result<Artifact> {
    let binary = compilation.output("program");
    let flags = compilation.plan.flags(&[]);
    let units = compilation.renamed_units(|unit| format!("{}.go", stem(unit).replace('_', "U")))?;
    let output = ["-o".into(), binary.clone()];
    compilation.compile_in(Some(compilation.folder.into()), &[&flags, &output, &units])?;
    Ok(Artifact { start: vec![binary], flags, ..Artifact::default() })
}

pub fn csharp(compilation: &Compilation) -> Result<Artifact> {
    let assembly = compilation.output("program.exe");
    let flags = match compilation.plan.source.dialect {
        Dialect::Boj => compilation.plan.flags(&["-d:ONLINE_JUDGE".into(), "-d:BOJ".into()]),
        Dialect::Contest => compilation.plan.flags(&["-d:ONLINE_JUDGE".into()]),
    };
    let mut files = compilation.renamed_units(|unit| format!("{}.cs", stem(unit)))?;
    files.push(format!("-out:{assembly}"));
    files.extend(compilation.plan.source.entry_point.iter().map(|class| format!("-main:{class}")));
    compilation.compile(&[&flags, &files])?;
    Ok(Artifact { start: vec![assembly], flags, ..Artifact::default() })
}

/// Only checks the syntax. The script runs from where it is.
pub fn python(compilation: &Compilation) -> Result<Artifact> {
    let check = ["-ESc".into(), PYTHON_CHECK.into(), main_file(compilation)];
    compilation.compile_in(Some(compilation.folder.into()), &[&check])?;
    Ok(interpreted(compilation))
}

pub fn javascript(compilation: &Compilation) -> Result<Artifact> {
    compilation.compile(&[&["--check".into(), main_file(compilation)]])?;
    Ok(interpreted(compilation))
}

fn interpreted(compilation: &Compilation) -> Artifact {
    let flags = compilation.plan.flags(&[]);
    Artifact { start: flags.clone(), flags, ..Artifact::default() }
}

fn main_file(compilation: &Compilation) -> String {
    compilation.input(&compilation.plan.code.files[0].path)
}

pub fn stem(file: &CodeFile) -> String {
    file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
