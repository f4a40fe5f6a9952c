//! The files that a program's code names, as far as reading it can tell.

use std::collections::BTreeSet;
use std::path::PathBuf;

pub const DATA_EXTENSIONS: [&str; 6] = ["txt", "in", "inp", "dat", "out", "ans"];

#[derive(Default)]
pub struct Mentions {
    /// Names such as `input.txt`, which the program may read in place of standard input.
    pub input_names: Vec<String>,
    pub output_names: Vec<String>,
    /// The files and folders that it may use, absolute or from its working folder.
    pub paths: Vec<PathBuf>,
    /// Each file's name and text, where a report may need to quote them.
    pub texts: Vec<(String, String)>,
}

impl Mentions {
    /// Reads a program's arguments, and its scripts or the literals of its code. A relative path
    /// there may start from any of `folders`.
    pub fn find(texts: &[String], folders: &BTreeSet<PathBuf>) -> Self {
        let words: BTreeSet<_> = texts.iter().flat_map(|text| path_words(text)).collect();
        let mut mentions = Self::default();
        mentions.paths.extend(folders.iter().cloned());
        for &word in words.iter().filter(|word| !word.starts_with('/')) {
            let paths = folders.iter().map(|folder| folder.join(word));
            mentions.paths.extend(paths.filter(|path| path.exists()));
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
    line.split(|c| !is_in_path(c)).filter(|word| !word.is_empty())
}

pub fn is_in_path(character: char) -> bool {
    character.is_alphanumeric() || "._-/".contains(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_files_are_told_by_their_names() {
        let code = "freopen(\"./cow.in\", \"r\", stdin); open('OUTPUT.TXT')";
        let mentions = Mentions::find(&[code.into()], &BTreeSet::new());
        assert_eq!(mentions.input_names, ["cow.in"]);
        assert_eq!(mentions.output_names, ["OUTPUT.TXT"]);
    }
}
