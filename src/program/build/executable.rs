//! Describes a command that needs no build.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use super::recipe::add_to_hash;
use crate::program::code::behind::{code_behind, has_extension, is_installed};
use crate::program::code::{DATA_EXTENSIONS, Mentions};
use crate::program::language::{Language, Runtime};
use crate::program::source::file_name;
use crate::program::{Program, command};

const MAX_READ_BYTES: usize = 8 << 20;

pub fn describe(path: &Path, program: &mut Program) {
    let mut hash = Xxh3::new();
    add_to_hash(&mut hash, format!("{:?} {:?}", program.arguments, program.named_files));
    let files = code_behind(path, &program.arguments);
    let mut texts = program.arguments.clone();
    for file in &files {
        // Code that may be run but not read is known by its name alone.
        let bytes = fs::read(file).unwrap_or_default();
        add_to_hash(&mut hash, file_name(file));
        add_to_hash(&mut hash, &bytes);
        texts.extend(telling_text(file, &bytes));
    }
    program.digest = format!("{:016x}", hash.digest());
    program.start = vec![command::word_for(path)];
    program.summary = "a command".into();
    let mentions = Mentions::find(texts.iter().map(String::as_str));
    program.mentions = Arc::new(mentions);
    if let Some(language) = files.iter().find_map(|file| Language::run_by(&file_name(file))) {
        program.summary = format!("{}, as a command", language.name);
        program.allowance = language.allowance;
        if language.runtime == Runtime::Python {
            program.environment.push(("PYTHONDONTWRITEBYTECODE".into(), "1".into()));
        }
    }
}

/// The part of a file that may name the program's data. The system's own commands name none.
fn telling_text(file: &Path, bytes: &[u8]) -> Option<String> {
    if bytes.len() > MAX_READ_BYTES || is_installed(file) {
        return None;
    }
    let text = String::from_utf8_lossy(bytes);
    if let Some(language) = Language::of_file(file) {
        return Some(language.syntax.literals(&text));
    }
    if !bytes.contains(&0) {
        return Some(text.into_owned());
    }
    // In a binary, a file's name is a whole string, which only its extension tells from noise.
    let strings = text.split(|c: char| !c.is_ascii_graphic());
    let is_name =
        |string: &&str| string.len() > 3 && has_extension(Path::new(string), &DATA_EXTENSIONS);
    Some(Vec::from_iter(strings.filter(is_name)).join("\n"))
}
