//! Hands `--flags` to the programs that it is for, and notices flags given in the wrong place.

use anyhow::{Result, anyhow, ensure};

use super::language::Language;
use super::source::Source;
use crate::base::display::escape::printable;
use crate::base::names::choose;
use crate::base::notices::Notices;

const COMPILER_FLAG_STARTS: [&str; 9] =
    ["-O", "-D", "-W", "-I", "-std=", "-march=", "-mavx", "-fsanitize", "-fno-"];

pub fn give_flags(argument: &str, sources: &mut [Source], notices: &Notices) -> Result<()> {
    let is_named = |source: &&mut Source| argument.starts_with(&format!("{}=", source.name));
    if let Some(source) = sources.iter_mut().filter(is_named).max_by_key(|named| named.name.len()) {
        ensure!(
            source.apparent_language().is_some(),
            "--flags is for source files, and `{}` is a command",
            printable(&source.name)
        );
        source.flags.extend(split_flags(&argument[source.name.len() + 1..])?);
        return Ok(());
    }
    if let Some((name, _)) = argument.split_once('=')
        && !name.starts_with('-')
        && !name.contains(" -")
    {
        choose("program", name, sources.iter(), |source| &source.name)?;
    }
    give_flags_to_all(&split_flags(argument)?, sources, notices);
    Ok(())
}

/// One compiler refuses another's flags, so among mixed languages they are for C and C++.
fn give_flags_to_all(flags: &[String], sources: &mut [Source], notices: &Notices) {
    let is_compiled =
        |source: &Source| source.apparent_language().is_some_and(Language::is_compiled);
    let has_c_family = sources.iter().any(is_c_family);
    if !sources.iter().any(is_compiled) {
        notices.note("--flags changes nothing: no program is compiled");
    } else if has_c_family && sources.iter().any(|one| is_compiled(one) && !is_c_family(one)) {
        notices.note("--flags goes to C and C++; for another program, write NAME=FLAGS");
    }
    for source in sources {
        if is_c_family(source) || (!has_c_family && is_compiled(source)) {
            source.flags.extend_from_slice(flags);
        }
    }
}

fn split_flags(flags: &str) -> Result<Vec<String>> {
    shell_words::split(flags)
        .map_err(|error| anyhow!("cannot split `{}`: {error}", printable(flags)))
}

pub fn is_c_family(source: &Source) -> bool {
    source.apparent_language().is_some_and(Language::is_c_family)
}

pub fn misplaced_flag(source: &Source) -> Option<String> {
    source.apparent_language().filter(|language| language.is_compiled())?;
    let flag = source.arguments.iter().find(|argument| {
        ["-g", "-static", "-lm", "-pthread", "-C"].contains(&argument.as_str())
            || COMPILER_FLAG_STARTS.iter().any(|start| argument.starts_with(start))
            || (argument.starts_with("-f") && argument.len() > "-file".len())
    })?;
    Some(format!(
        "{}: `{}` goes to the program, not to its compiler; for that, use --flags",
        printable(&source.name),
        printable(flag)
    ))
}
