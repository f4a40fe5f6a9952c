//! Precompiles `<bits/stdc++.h>`, which is most of the work in building a typical C++ solution.

use std::path::Path;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_128;

use super::native::{cpp_standards, judge_flags};
use super::product::{Artifact, Product};
use super::recipe::Recipe;
use super::workshop::{run_step, write};
use crate::program::code::syntax;
use crate::program::language::CPP;
use crate::program::run::BuildStep;
use crate::program::{ProcessExecutor, command};

/// The header in the cache that a build includes. The compiler finds the precompiled one beside it.
pub const FILE_NAME: &str = "all.h";
const INCLUDE: &str = "#include<bits/stdc++.h>";
/// Flags that name no file, so that the key can stand for all that they do.
const SELF_CONTAINED_FLAGS: [&str; 5] = ["-O", "-D", "-W", "-std=", "-g"];

/// One way to precompile the header. It serves only the builds that have the same flags.
#[derive(PartialEq)]
pub struct Header {
    pub key: String,
    compiler: String,
    flags: Vec<String>,
}

impl Header {
    /// Including the header ahead of the code changes nothing only if the code starts with it.
    pub fn for_recipe(recipe: &Recipe) -> Option<Self> {
        let is_self_contained =
            |flag: &String| SELF_CONTAINED_FLAGS.iter().any(|start| flag.starts_with(start));
        let fits = *recipe.code.language == CPP
            && recipe.source.flags.iter().all(is_self_contained)
            && recipe.code.files.iter().all(|file| !file.path.ends_with("bits/stdc++.h"))
            && recipe.code.units().iter().all(|unit| starts_with_the_header(&unit.text));
        if !fits {
            return None;
        }
        let flags = recipe.flags(&judge_flags(recipe.source, cpp_standards(recipe)[0]));
        let key = xxh3_128(format!("{} {flags:?}", recipe.toolchain.identity).as_bytes());
        Some(Self {
            key: format!("{key:032x}"),
            compiler: recipe.toolchain.compiler.clone(),
            flags,
        })
    }

    /// Precompiling takes as long as three builds, during which the other workers go without it.
    pub fn pays_off(builds: usize, workers: usize) -> bool {
        builds >= 3 * workers + 2
    }

    pub fn build(&self, folder: &Path, executor: &ProcessExecutor) -> Result<Product> {
        let header = command::word_for(&folder.join(FILE_NAME));
        write(header.as_ref(), INCLUDE.as_bytes())?;
        let mut words = vec![self.compiler.clone(), "-x".into(), "c++-header".into()];
        words.extend([header.clone(), "-o".into(), format!("{header}.gch")]);
        words.extend_from_slice(&self.flags);
        let step = BuildStep { words, folder: None, build: Some(folder.into()) };
        Product::of(run_step(executor, &step).map(|()| Artifact::default()))
    }
}

fn starts_with_the_header(text: &str) -> bool {
    let code = syntax::C.bare_code(text);
    code.trim_start().lines().next().is_some_and(|line| line.replace([' ', '\t'], "") == INCLUDE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_come_before_the_header() {
        assert!(starts_with_the_header(
            "/* a\n */ // b\r\n\n# include <bits/stdc++.h> // c\r\nint x;"
        ));
        assert!(!starts_with_the_header("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>"));
    }
}
