//! Tests that lie in files. A program gets an input's exact bytes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::script::Script;
use crate::base::display::escape::{printable, printable_path};
use crate::base::files::{self, Layout, Listing, Location, Pair};
use crate::base::notices::Notices;
use crate::base::reading::{decode, unpack};
use crate::model::{Answer, AnswerSource, Test, TestSettings};

/// Text files that stand beside tests, and are none.
const PROSE: [&str; 8] = [
    "constraints",
    "readme",
    "license",
    "makefile",
    "notes",
    "problem",
    "statement",
    "requirements",
];

/// How a file starts that Git LFS has not replaced by its content.
const LARGE_FILE_POINTER: &[u8] = b"version https://git-lfs";

/// A test that the problem or the user brings, before it is read.
#[derive(Clone)]
pub struct TestFiles {
    pub name: String,
    pub input: InputFile,
    pub answer: Option<Location>,
    pub settings: Option<Arc<TestSettings>>,
    /// It may have been saved on Windows, and is meant to have this system's line ends.
    pub has_foreign_line_ends: bool,
}

#[derive(Clone)]
pub enum InputFile {
    File(Location),
    Script(Script),
}

/// What is remembered of a test between its first reading and its run.
pub struct StoredTest {
    pub files: TestFiles,
    pub input_bytes: u64,
    /// A hash of its name, its input, its answer and its arguments.
    pub digest: u64,
}

/// The inputs in a file, a folder or an archive that the user has named as holding tests.
pub fn inputs_under(path: &Path, notices: &Notices) -> Result<Vec<TestFiles>> {
    let Listing { pairs, mut strays } = files::find(path, &Layout::default(), notices)?;
    // Where no name marks an input, every text file is one.
    let has_marked_inputs = pairs.iter().any(|pair| pair.is_certain);
    let is_input =
        |pair: &Pair| pair.is_certain || !has_marked_inputs && !is_prose(&pair.input.name);
    let (inputs, others): (Vec<_>, Vec<_>) = pairs.into_iter().partition(is_input);
    strays.extend(others.into_iter().map(|pair| pair.input.name));
    let inputs: Vec<_> = inputs.into_iter().map(TestFiles::from).collect();
    report_strays(path, strays, &inputs, notices);
    ensure!(!inputs.is_empty(), "there is no input file in {}", printable_path(path));
    Ok(inputs)
}

/// Names the files under `path` that belong to no test. An `.ans` among them means that a test is lost.
pub fn report_strays(path: &Path, mut strays: Vec<String>, tests: &[TestFiles], notices: &Notices) {
    let is_lone_answer = |name: &mut String| {
        let stem = name.strip_suffix(".ans").filter(|stem| !files::is_hidden(stem.as_ref()));
        stem.is_some_and(|stem| !tests.iter().any(|test| test.name == stem))
    };
    for answer in strays.extract_if(.., is_lone_answer) {
        let shown = printable_path(&path.join(answer));
        notices.bad_file(anyhow!("{shown} is an answer with no input"));
    }
    notices.note_all(files::passed_over(path, &strays));
}

pub fn is_prose(name: &str) -> bool {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    PROSE.iter().any(|prose| stem.eq_ignore_ascii_case(prose))
}

impl From<Pair> for TestFiles {
    fn from(pair: Pair) -> Self {
        Self {
            name: pair.input.name.clone(),
            input: InputFile::File(pair.input),
            answer: pair.answer,
            settings: None,
            has_foreign_line_ends: false,
        }
    }
}

impl TestFiles {
    /// What a message calls it.
    pub fn label(&self) -> String {
        match &self.input {
            InputFile::File(file) => file.shown.clone(),
            InputFile::Script(script) => format!("{} (`{script}`)", self.name),
        }
    }

    /// `make` gives the input of a test that has a script in place of a file.
    pub(super) fn read(&self, make: impl FnOnce(&Script) -> Result<Vec<u8>>) -> Result<Test> {
        let mut input = match &self.input {
            InputFile::File(file) => content(file)?,
            InputFile::Script(script) => make(script)?,
        };
        let mut answer = self.answer.as_ref().map(read_answer).transpose()?;
        if self.has_foreign_line_ends {
            answer.iter_mut().chain([&mut input]).for_each(drop_returns);
        }
        Ok(Test {
            origin: Some(self.label()),
            answer: answer.map(|text| Answer { text, source: AnswerSource::File }),
            settings: self.settings.clone(),
            ..Test::new(&self.name, input)
        })
    }
}

impl StoredTest {
    /// Reads the files of each test once. One that cannot be read is a bad file, and is left out.
    pub fn survey_all(tests: Vec<TestFiles>, notices: &Notices) -> Vec<Self> {
        let survey = |files| Self::survey(files, notices).map_err(|error| notices.bad_file(error));
        tests.into_iter().flat_map(survey).collect()
    }

    /// Gives a notice if programs are likely to stumble over the input.
    fn survey(files: TestFiles, notices: &Notices) -> Result<Self> {
        // A script is not run yet, so it stands in for its output.
        let test = files.read(|script| Ok(script.to_string().into_bytes()))?;
        let shown = printable(test.label());
        ensure!(
            !test.input.starts_with(LARGE_FILE_POINTER),
            "{shown} only points to its data; fetch that with `git lfs pull`"
        );
        if let Some((encoding, _)) = Encoding::for_bom(&test.input) {
            let name = encoding.name();
            notices.note(format!(
                "{shown} starts with a {name} byte order mark, which programs are given too"
            ));
        }
        Ok(Self { input_bytes: test.input.len() as u64, digest: digest(&test), files })
    }

    pub fn load(&self, read: impl FnOnce(&TestFiles) -> Result<Test>) -> Result<Test> {
        let test = read(&self.files)?;
        let is_scripted = matches!(self.files.input, InputFile::Script(_));
        let label = printable(test.label());
        ensure!(is_scripted || digest(&test) == self.digest, "{label} changed during the run");
        Ok(test)
    }
}

fn read_answer(file: &Location) -> Result<Vec<u8>> {
    let text = content(file)?;
    // Windows editors and shells add a mark or save UTF-16, and no program prints that.
    if Encoding::for_bom(&text).is_none() {
        return Ok(text);
    }
    let decoded = decode::characters(&text);
    Ok(decoded.map_err(|fault| fault.in_file(&file.shown))?.0.into_owned().into_bytes())
}

/// Turns each CRLF into LF.
pub fn drop_returns(text: &mut Vec<u8>) {
    if !text.contains(&b'\r') {
        return;
    }
    let mut plain = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(start) => plain.extend(start.iter().chain(b"\n")),
            None => plain.extend_from_slice(line),
        }
    }
    *text = plain;
}

/// An input may be any bytes, so only its name can say that it is packed.
fn content(file: &Location) -> Result<Vec<u8>> {
    let bytes = file.read()?;
    if !file.name.ends_with(".gz") {
        return Ok(bytes);
    }
    let unpacked = unpack::gunzip(&bytes).with_context(|| printable(&file.shown).into_owned())?;
    Ok(unpacked.into_owned())
}

fn digest(test: &Test) -> u64 {
    let mut hash = Xxh3::new();
    for part in [test.name.as_bytes(), &test.input].into_iter().chain(test.answer_text()) {
        hash.update(&(part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    if let Some(settings) = &test.settings {
        let arguments = [&settings.program_arguments, &settings.checker_arguments];
        hash.update(format!("{arguments:?} {:?}", settings.validator_arguments).as_bytes());
        if let Some(worth) = settings.worth {
            hash.update(format!("{worth:?}").as_bytes());
        }
        let files = settings.files.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name());
        for file in files.flatten() {
            hash.update(file.file_name().as_encoded_bytes());
            hash.update(&std::fs::read(file.path()).unwrap_or_default());
        }
    }
    hash.digest()
}
