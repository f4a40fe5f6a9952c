//! Globs over the names of tests and submissions, as `submissions.yaml` writes them.

use std::fmt;

use globset::{GlobBuilder, GlobMatcher};
use serde::{Deserialize, Serialize};

/// `*` stops at a slash, and `{a,b}` is either. To match a folder is to match all that is in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct NamePattern {
    text: String,
    matcher: GlobMatcher,
}

impl NamePattern {
    pub fn matches(&self, name: &str) -> bool {
        let mut folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        self.matcher.is_match(name) || folders.any(|folder| self.matcher.is_match(folder))
    }

    /// Without what is in a folder.
    pub fn matches_exactly(&self, name: &str) -> bool {
        self.matcher.is_match(name)
    }
}

impl TryFrom<String> for NamePattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        // People write `{a, b}`, and the format allows no space in a name.
        let pieces: Vec<&str> = text.split_inclusive(['{', ',', '}']).map(str::trim).collect();
        let tight = pieces.concat().replace(" ,", ",").replace(" }", "}");
        let glob = GlobBuilder::new(tight.trim_end_matches('/'))
            .literal_separator(true)
            .empty_alternates(true)
            .build()
            .map_err(|error| error.kind().to_string())?;
        Ok(Self { text, matcher: glob.compile_matcher() })
    }
}

impl From<NamePattern> for String {
    fn from(pattern: NamePattern) -> Self {
        pattern.text
    }
}

impl PartialEq for NamePattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for NamePattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
