//! One rule, for every language, for the files that a text may import.
//!
//! A compiler says what it read only afterwards, and an interpreter never does. So any name on a
//! line that looks like an import counts. Naming too many costs only a needless build.

use std::path::PathBuf;

#[derive(Clone, Copy)]
pub struct Imports {
    /// A line that holds one of these may import something.
    pub marks: &'static [&'static str],
    /// What an import may leave off a file's name. Where it may, a bare word names a module too.
    pub endings: &'static [&'static str],
}

impl Imports {
    pub const NONE: Self = Self { marks: &[], endings: &[] };

    /// Gives paths that need not exist. A folder stands for all the code in it.
    pub fn paths(&self, text: &str) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        let text = text.replace("\\\r\n", "").replace("\\\n", "");
        for line in text.lines().filter(|line| self.marks.iter().any(|mark| line.contains(mark))) {
            let quoted = line.split(['"', '\'', '`', '<', '>']).skip(1);
            let bare = identifiers(line).filter(|_| !self.endings.is_empty());
            for name in quoted.chain(bare).filter(|name| name.contains(char::is_alphanumeric)) {
                paths.push(name.into());
                paths.extend(self.endings.iter().map(|ending| format!("{name}{ending}").into()));
            }
        }
        paths
    }
}

pub fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use crate::program::language::Language;

    #[test]
    fn every_way_to_name_a_module_is_found() {
        for (language, text, expected) in [
            ("c", " #  include \\\n\"../a b.h\" // x", "../a b.h"),
            ("c", "/* x */ #include<lib/a.h>", "lib/a.h"),
            ("rust", "pub(crate) mod grid;", "grid.rs"),
            ("rust", "include_str!(r\"table.txt\")", "table.txt"),
            ("python", "import os, grid as g", "grid.py"),
            ("python", "from lib.grid import x", "lib"),
            ("js", "const f = n => require( './grid' )", "./grid.js"),
        ] {
            let paths = Language::named(language).unwrap().imports.paths(text);
            assert!(paths.contains(&expected.into()), "{text}");
        }
    }
}
