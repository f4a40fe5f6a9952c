//! Settles a program's language: by its extensions first, and then by its text.

use std::path::PathBuf;

use super::file::CodeFile;
use crate::program::command;
use crate::program::language::{CPP, LANGUAGES, Language, PYPY, PYTHON, PYTHON_2, imports, syntax};
use crate::program::source::{Dialect, Source};

pub fn by_extensions(source: &Source, files: &[PathBuf]) -> Option<&'static Language> {
    if let Some(name) = &source.language {
        return Language::named(name);
    }
    let present: Vec<_> = files.iter().filter_map(|file| Language::of_file(file)).collect();
    LANGUAGES.into_iter().find(|language| present.contains(language))
}

/// Some extensions stand for several languages, and the text tells which.
pub fn by_text(
    language: &'static Language,
    files: &[CodeFile],
    dialect: Dialect,
) -> &'static Language {
    let main = &files[0];
    let is_contest = dialect == Dialect::Contest;
    let is_capital_c = main.path.extension().is_some_and(|extension| extension == "C");
    if is_capital_c && (is_contest || has_cpp_header(main)) {
        &CPP
    } else if *language == PYTHON {
        kind_of_python(files, is_contest)
    } else {
        language
    }
}

fn kind_of_python(files: &[CodeFile], is_contest: bool) -> &'static Language {
    let text = &files[0].text;
    let shebang = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    let says_2 = shebang.contains("python2") || shebang.contains("pypy2");
    if is_contest && (says_2 || (!shebang.contains('3') && reads_as_python_2(text))) {
        return &PYTHON_2;
    }
    let needs_cpython = files.iter().any(|file| file.text.contains("numpy"));
    let prefers_pypy = shebang.contains("pypy") || (is_contest && !needs_cpython);
    if prefers_pypy && command::on_path(PYPY.commands[0]).is_some() { &PYPY } else { &PYTHON }
}

fn has_cpp_header(file: &CodeFile) -> bool {
    let code = syntax::C.bare_code(&file.text);
    let mut headers =
        code.lines().filter_map(|line| line.split_once("include")?.1.trim().strip_prefix('<'));
    headers.any(|header| !header.contains('.') || header.starts_with("bits/"))
}

/// Old packages have Python 2 with nothing to mark it but its `print` statements.
fn reads_as_python_2(text: &str) -> bool {
    let code = syntax::PYTHON.bare_code(text);
    let mut printed = code.split(['\n', ':']).filter_map(|line| line.trim().strip_prefix("print "));
    let has_statement = printed.any(|rest| !rest.trim_start().starts_with(['(', '=']));
    has_statement
        || (code.contains("raw_input(") && imports::identifiers(&code).all(|word| word != "input"))
}
