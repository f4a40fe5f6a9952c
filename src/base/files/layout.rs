//! Tells inputs from answers by their names, as contests lay them out, and pairs them.

use std::collections::{HashMap, HashSet};

use super::location::Location;
use crate::base::order::Order;

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "inp"];
/// In order of preference: beside a `.ans`, a `.out` is usually somebody's attempt.
const ANSWER_WORDS: [&str; 7] =
    ["ans", "answer", "answers", "expected", "out", "output", "outputs"];
const ANSWER_EXTENSIONS: [&str; 3] = ["a", "ok", "sol"];
const TEXT_EXTENSIONS: [&str; 4] = ["txt", "csv", "tsv", "dat"];

/// How the files of a problem are named.
#[derive(Default)]
pub struct Layout {
    /// What marks an input, besides the usual words.
    pub input_extensions: Vec<&'static str>,
}

pub struct Listing {
    /// In natural order: 2 comes before 10.
    pub pairs: Vec<Pair>,
    /// The names of all other files.
    pub strays: Vec<String>,
}

/// An input with its answer file.
#[derive(Clone)]
pub struct Pair {
    pub input: Location,
    pub answer: Option<Location>,
    /// Whether the name says that it is an input. If not, a file that does not read is a stray.
    pub is_certain: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum FileRole {
    Input,
    Answer {
        preference: usize,
    },
    /// A text file, or one with no extension.
    Possible,
    /// An input only if it has an answer file.
    Unlikely,
    Hidden,
}

/// What a file's name says of it.
struct NameReading {
    role: FileRole,
    /// The path without the words that give the role. An input and its answer share it.
    key: String,
}

fn role_of(word: &str) -> Option<FileRole> {
    match ANSWER_WORDS.iter().position(|answer| answer.eq_ignore_ascii_case(word)) {
        Some(preference) => Some(FileRole::Answer { preference }),
        None => is_among(&INPUT_WORDS, word).then_some(FileRole::Input),
    }
}

fn is_among(words: &[&str], word: &str) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn holds_inputs(folder: &str) -> bool {
    role_of(folder) == Some(FileRole::Input)
}

pub fn holds_answers(folder: &str) -> bool {
    matches!(role_of(folder), Some(FileRole::Answer { .. }))
}

/// Takes the word that gives a role out of a name such as `sampleInput2` or `4_ans`.
fn take_role_word(stem: &str) -> Option<(FileRole, String)> {
    let same_word = |one: &u8, next: &u8| {
        one.is_ascii_alphabetic() && next.is_ascii_lowercase()
            || one.is_ascii_uppercase() && next.is_ascii_uppercase()
    };
    let mut words: Vec<_> = stem.as_bytes().chunk_by(same_word).collect();
    let (at, role) = words
        .iter()
        .enumerate()
        .rev()
        .find_map(|(at, word)| Some((at, role_of(str::from_utf8(word).ok()?)?)))?;
    words.remove(at);
    Some((role, String::from_utf8_lossy(&words.concat()).trim_matches(['_', '-', ' ']).into()))
}

impl Layout {
    /// Finds the inputs among `files`, and the answer file of each.
    pub fn pair(&self, mut files: Vec<Location>) -> Listing {
        files.order_by(|one, other| {
            natord::compare_ignore_case(&one.name, &other.name).then(one.name.cmp(&other.name))
        });
        let readings: Vec<_> = files.iter().map(|file| self.read_file(file)).collect();
        let answers = best_answers(&readings);
        let inputs = readings.iter().filter(|reading| reading.role == FileRole::Input);
        let keys_of_inputs: HashSet<_> = inputs.map(|reading| &reading.key).collect();

        let mut pairs = Vec::new();
        let mut is_used = vec![false; files.len()];
        for (place, NameReading { role, key }) in readings.iter().enumerate() {
            let is_named_input = *role == FileRole::Input;
            // An answer belongs to a file that is named as an input, if there is one.
            let may_have_answer = is_named_input || !keys_of_inputs.contains(key);
            let answer = answers.get(&**key).copied().filter(|_| may_have_answer);
            if !matches!(
                (role, answer),
                (FileRole::Input | FileRole::Possible, _) | (FileRole::Unlikely, Some(_))
            ) {
                continue;
            }
            is_used[place] = true;
            if let Some(answer) = answer {
                is_used[answer] = true;
            }
            pairs.push(Pair {
                input: files[place].clone(),
                answer: answer.map(|answer| files[answer].clone()),
                is_certain: is_named_input || answer.is_some(),
            });
        }
        let unused = files.into_iter().zip(is_used).filter(|(_, is_used)| !is_used);
        Listing { pairs, strays: unused.map(|(file, _)| file.name).collect() }
    }

    /// Gives each input that has no answer file the one among `files` that has its name.
    pub(super) fn add_answers(&self, pairs: &mut [Pair], files: &[Location]) {
        let readings: Vec<_> = files.iter().map(|file| self.read_file(file)).collect();
        let answers = best_answers(&readings);
        for pair in pairs.iter_mut().filter(|pair| pair.answer.is_none()) {
            let name = &pair.input.name;
            let keys = [self.read(name).key, self.read(&format!("in/{name}")).key];
            let mut named = keys.iter().filter_map(|key| Some(&files[*answers.get(&**key)?]));
            pair.answer = named.find(|file| file.name != *name).cloned();
            pair.is_certain |= pair.answer.is_some();
        }
    }

    fn read_file(&self, file: &Location) -> NameReading {
        let reading = self.read(&file.name);
        if file.name.ends_with(".out") && file.is_binary_program() {
            return NameReading { role: FileRole::Hidden, ..reading };
        }
        reading
    }

    fn read(&self, path: &str) -> NameReading {
        let unpacked = path.strip_suffix(".gz").unwrap_or(path);
        let mut folders: Vec<_> = unpacked.split('/').filter(|part| *part != ".").collect();
        if folders.iter().any(|part| part.starts_with('.') && *part != ".." || *part == "__MACOSX")
        {
            return NameReading { role: FileRole::Hidden, key: path.into() };
        }
        let mut extensions: Vec<_> = folders.pop().unwrap_or_default().split('.').collect();
        let mut stem = extensions.remove(0).to_owned();
        let has_text_extension =
            extensions.pop_if(|last| is_among(&TEXT_EXTENSIONS, last)).is_some();

        // The extensions say most, then the stem, and then the folders.
        let mut role = self.take_role_extensions(&mut extensions);
        let is_text = extensions.last().is_none_or(|last| last.parse::<u64>().is_ok());
        if is_text && role.is_none() {
            if let Some((named, rest)) = take_role_word(&stem) {
                role = Some(named);
                stem = rest;
            } else {
                role = folders.iter().rev().find_map(|folder| role_of(folder));
            }
        }
        let role = role.unwrap_or(if !is_text {
            FileRole::Unlikely
        } else if stem.parse::<u64>().is_ok() && !has_text_extension {
            FileRole::Input
        } else {
            FileRole::Possible
        });
        for folder in folders.iter_mut().filter(|folder| role_of(folder).is_some()) {
            *folder = "";
        }
        NameReading { role, key: format!("{folders:?}{stem}.{}", extensions.join(".")) }
    }

    fn take_role_extensions(&self, extensions: &mut Vec<&str>) -> Option<FileRole> {
        let answer = extensions.pop_if(|last| is_among(&ANSWER_EXTENSIONS, last));
        let input = extensions.pop_if(|last| is_among(&self.input_extensions, last));
        let named = extensions.iter().find_map(|extension| role_of(extension));
        extensions.retain(|extension| role_of(extension).is_none());
        match (answer, input) {
            (Some(_), _) => Some(FileRole::Answer { preference: 0 }),
            (None, Some(_)) => Some(FileRole::Input),
            (None, None) => named,
        }
    }
}

/// For each key, the place of the answer file that is preferred.
fn best_answers(readings: &[NameReading]) -> HashMap<&str, usize> {
    let mut answers = Vec::new();
    for (place, reading) in readings.iter().enumerate() {
        if let FileRole::Answer { preference } = reading.role {
            answers.push((preference, place));
        }
    }
    answers.sort_unstable();
    // A later entry replaces an earlier one, so the best comes last.
    answers.into_iter().rev().map(|(_, place)| (&*readings[place].key, place)).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn paired(names: &str) -> (Vec<String>, Vec<String>) {
        let files = names.split(' ').map(|name| Location::on_disk(name.as_ref(), Path::new("")));
        let Listing { pairs, strays } =
            Layout { input_extensions: vec!["rle"] }.pair(files.collect());
        let show = |pair: Pair| {
            format!("{}>{}", pair.input.name, pair.answer.map(|file| file.name).unwrap_or_default())
        };
        (pairs.into_iter().map(show).collect(), strays)
    }

    #[test]
    fn every_common_layout_pairs_up() {
        for (input, answer) in [
            ("data/secret/1.in", "data/secret/1.ans"),
            ("A.IN", "A.OUT"),
            ("tests/01", "tests/01.a"),
            ("input/input7.txt", "output/output7.txt"),
            ("in/1", "out/1"),
            ("input/x.in.gz", "output/x.out"),
            ("task.in.3b", "task.out.3b"),
            ("1.in.txt", "1.out.txt"),
            ("case_input_1.txt", "case_output_1.txt"),
            ("glider.rle", "glider.ans"),
            ("way-out.in", "way-out.ans"),
            ("inside_in.txt", "inside_out.txt"),
            ("4.txt", "4_ans.txt"),
            ("sampleInput.txt", "sampleOutput.txt"),
        ] {
            assert_eq!(
                paired(&format!("{answer} {input}")),
                (vec![format!("{input}>{answer}")], vec![])
            );
        }
    }

    #[test]
    fn order_is_natural_and_strays_are_set_aside() {
        let (pairs, strays) = paired(
            "A.in a.in a.ans 10.in 2.in 2.out 2.ans 3.ans __MACOSX/._2.in input/gen.py fan-in.in fan-out.ans",
        );
        assert_eq!(pairs, ["2.in>2.ans", "10.in>", "A.in>", "a.in>a.ans", "fan-in.in>"]);
        assert_eq!(strays, ["2.out", "3.ans", "__MACOSX/._2.in", "fan-out.ans", "input/gen.py"]);
    }
}
