//! A `gridrace` command line, and the one rule that makes it repeat a failure.

use std::fmt;
use std::path::Path;

use super::Recipe;
use crate::base::display::escape;

/// The options that say which programs run, and how they are built.
pub const PROGRAM_OPTIONS: [&str; 6] =
    ["--program", "--flags", "--parameter", "--sanitize", "--input-file", "--output-file"];

/// The options that define a problem of the user's own. A test holds these lists to the parser's.
pub const PROBLEM_OPTIONS: [&str; 7] = [
    "--generator",
    "--reference",
    "--validator",
    "--constraints",
    "--checker",
    "--interactor",
    "--tolerance",
];

pub const LIMIT_OPTIONS: [&str; 3] = ["--time-limit", "--memory-limit", "--all-tests"];

/// The options that take no value.
pub const SWITCHES: [&str; 4] = ["--all-tests", "--higher-is-better", "--resume", "--sanitize"];

#[derive(Clone, Debug, Default)]
pub struct CommandLine {
    command: String,
    arguments: Vec<Argument>,
}

/// A positional argument, or an option with its value, in the words that the user typed.
#[derive(Clone, Debug)]
struct Argument {
    option: Option<String>,
    words: Vec<String>,
}

impl CommandLine {
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), arguments: Vec::new() }
    }

    /// The first word is the binary, which is called `gridrace` wherever it lies.
    pub fn from_words(words: impl IntoIterator<Item = String>) -> Self {
        let mut words = words.into_iter().skip(1).filter(|word| word != "--");
        let mut line = Self::new(&words.next().unwrap_or_default());
        while let Some(word) = words.next() {
            let name = word.split('=').next().unwrap_or_default().to_owned();
            let option = Some(name).filter(|name| name.starts_with("--"));
            let has_value_next = option.as_ref() == Some(&word) && !SWITCHES.contains(&&*word);
            let value = if has_value_next { words.next() } else { None };
            line.arguments
                .push(Argument { option, words: [word].into_iter().chain(value).collect() });
        }
        line
    }

    /// Reads a command as a result folder records it.
    pub fn parse(text: &str) -> Option<Self> {
        shell_words::split(text).ok().map(Self::from_words)
    }

    pub fn with_problem(mut self, name: &str) -> Self {
        self.arguments.insert(0, Argument { option: None, words: vec![name.into()] });
        self
    }

    pub fn with_switch(mut self, option: &str) -> Self {
        self.arguments.push(Argument { option: Some(option.into()), words: vec![option.into()] });
        self
    }

    /// Gives the option once for each value.
    pub fn with(mut self, option: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        for value in values.into_iter().map(|value| value.to_string()) {
            let words = if value.starts_with('-') {
                vec![format!("{option}={value}")]
            } else {
                vec![option.into(), value]
            };
            self.arguments.push(Argument { option: Some(option.into()), words });
        }
        self
    }

    pub fn without(mut self, options: &[&str]) -> Self {
        self.arguments.retain(|argument| !argument.is_among(options));
        self
    }

    /// The `run` that judges the same programs in the same way, on one saved input.
    pub fn repeating(mut self, input: &Path) -> Self {
        let judging = [&PROGRAM_OPTIONS[..], &PROBLEM_OPTIONS, &LIMIT_OPTIONS, &["--env"]].concat();
        self.arguments.retain(|argument| argument.option.is_none() || argument.is_among(&judging));
        self.command = "run".into();
        // A generator stays only if nothing else says that the problem is the user's own.
        let lean = self.clone().without(&["--generator"]);
        let defines_problem =
            |argument: &Argument| argument.option.is_none() || argument.is_among(&PROBLEM_OPTIONS);
        let line = if lean.arguments.iter().any(defines_problem) { lean } else { self };
        line.with("--cases", [input.display()])
    }

    /// The `gen` that prints a recipe's input. The tests and the seed stay, since the limits come from them.
    pub fn making(mut self, recipe: &Recipe, size: u64) -> Self {
        let defining = [&PROBLEM_OPTIONS[..], &["--cases", "--seed"]].concat();
        self.arguments.retain(|argument| argument.option.is_none() || argument.is_among(&defining));
        self.command = "gen".into();
        self.with("--family", [&recipe.0]).with("--size", [size])
    }
}

impl Argument {
    fn is_among(&self, options: &[&str]) -> bool {
        self.option.as_deref().is_some_and(|option| options.contains(&option))
    }
}

/// As it is typed into a shell.
impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let arguments = self.arguments.iter().flat_map(|argument| &argument.words);
        let words = ["gridrace", &self.command].into_iter().chain(arguments.map(String::as_str));
        f.write_str(&escape::command(words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_keeps_only_what_bears_on_the_verdict() {
        for (command, repeat) in [
            ("stress --time 5 keys --sanitize --program=a.c", "keys --sanitize --program=a.c"),
            (
                "run --generator g --reference 'r 1' --flags --seed",
                "--reference 'r 1' --flags --seed",
            ),
            ("stress --generator g --program a --seed=3", "--generator g --program a"),
        ] {
            let line = CommandLine::parse(&format!("gridrace {command}")).unwrap();
            let expected = format!("gridrace run {repeat} --cases a.in");
            assert_eq!(line.repeating("a.in".as_ref()).to_string(), expected);
        }
    }
}
