//! The files that a program's code names, as far as reading it can tell.

use std::collections::BTreeSet;

pub const DATA_EXTENSIONS: [&str; 6] = ["txt", "in", "inp", "dat", "out", "ans"];

#[derive(Default)]
pub struct Mentions {
    /// Names such as `input.txt`, which the program may read in place of standard input.
    pub input_names: Vec<String>,
    pub output_names: Vec<String>,
    /// Whether a path starts with `..`.
    pub has_parent_folder: bool,

    /// Each file's name and text, where a report may need to quote them.
    pub texts: Vec<(String, String)>,
}

impl Mentions {
    /// Reads a program's arguments, and its scripts or the literals of its code.
    pub fn find<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let words: BTreeSet<_> = texts.into_iter().flat_map(path_words).collect();
        let mut mentions = Self::default();
        for &word in &words {
            mentions.has_parent_folder |= word == ".." || word.contains("../");
            mentions.add_data_name(word);
        }
        if words.contains("/dev/stdin") {
            // Such code picks a file only on its author's machine.
            mentions.input_names.clear();
        }
        mentions
    }

    fn add_data_name(&mut self, word: &str) {
        let name = word.trim_start_matches("./");
        let lower = name.to_lowercase();
        let Some((stem, extension)) = lower.rsplit_once('.') else { return };
        if name.contains('/') || stem.is_empty() || !DATA_EXTENSIONS.contains(&extension) {
            return;
        }
        if lower.contains("out") || extension == "ans" {
            self.output_names.push(name.into());
        } else {
            self.input_names.push(name.into());
        }
    }
}

pub fn path_words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| !c.is_alphanumeric() && !"._-/".contains(c));
    words.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_files_are_told_by_their_names() {
        let code = "freopen(\"./cow.in\", \"r\", stdin); open('OUTPUT.TXT')";
        let mentions = Mentions::find([code]);
        assert_eq!(mentions.input_names, ["cow.in"]);
        assert_eq!(mentions.output_names, ["OUTPUT.TXT"]);
        assert!(!mentions.has_parent_folder);
    }
}
