//! A test is one input file with its answer. It may hold several cases.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Parsed, TestSettings};

#[derive(Default)]
pub struct Test {
    /// What the result folder calls it.
    pub name: String,
    /// Where it came from, such as a path or a generator's command, if its name does not say.
    pub origin: Option<String>,
    /// The number of its first case in its dataset, from 0.
    pub index: u64,
    /// The exact bytes that a program is given.
    pub input: Vec<u8>,
    pub answer: Option<Answer>,
    /// Only a package's own tests have any.
    pub settings: Option<Arc<TestSettings>>,
    /// Its size, in the problem's unit.
    pub work: u64,
    /// Its cases as variants read them. Empty for a problem that has no variants.
    pub cases: Vec<ParsedCase>,
}

pub struct ParsedCase {
    pub name: String,
    pub parsed: Parsed,
    pub answer: u64,
    pub answer_source: AnswerSource,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub text: Vec<u8>,
    pub source: AnswerSource,
}

/// Who says that an answer is right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnswerSource {
    File,
    Reference,
    /// A package's other accepted solutions have outvoted the reference.
    Majority,
    /// A program's output, which the checker accepts without looking at any answer.
    Checker,
    /// It is empty, since an interactor or a checker knows what is right.
    NotNeeded,
    /// A variant stood in, because the case is too large for the reference.
    Variant(&'static str),
    /// There is no reference, so a program that is itself being judged gave the answer.
    Program(String),
}

impl Test {
    /// A test that has no answer yet.
    pub fn new(name: impl Into<String>, input: Vec<u8>) -> Self {
        Self { name: name.into(), work: input.len() as u64, input, ..Self::default() }
    }

    /// What an error message calls it.
    pub fn label(&self) -> &str {
        self.origin.as_deref().unwrap_or(&self.name)
    }

    pub fn answer_text(&self) -> Option<&[u8]> {
        self.answer.as_ref().map(|answer| &answer.text[..])
    }

    /// The memory that its input and its answer take.
    pub fn bytes(&self) -> usize {
        self.input.len() + self.answer_text().unwrap_or_default().len()
    }

    /// A file whose cases nobody has parsed counts as one.
    pub fn case_count(&self) -> u64 {
        self.cases.len().max(1) as u64
    }
}

impl AnswerSource {
    /// As the `expected_from` column has it.
    pub fn name(&self) -> Cow<'static, str> {
        match self {
            Self::File => "file".into(),
            Self::Reference => "reference".into(),
            Self::Majority => "majority".into(),
            Self::Checker => "checker".into(),
            Self::NotNeeded => "not needed".into(),
            Self::Variant(name) => (*name).into(),
            Self::Program(name) => format!("program {name}").into(),
        }
    }
}
