//! `info.toml`, as the project's `generate.py` reads it.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use crate::base::display::escape::printable;
use crate::model::Verdict::{self, Mle, Ole, Rte, Tle, Wa};
use crate::problems::package::files::Root;

pub const FILE: &str = "info.toml";

#[derive(Deserialize)]
#[serde(default)]
pub struct Info {
    pub timelimit: f64,
    pub checker: String,
    pub verifier: String,
    pub tests: Vec<TestSeries>,
    pub solutions: Vec<Solution>,
    params: Table,
}

/// The tests that one generator makes, or some stored ones if the name ends in `.in`.
#[derive(Debug, Deserialize)]
pub struct TestSeries {
    pub name: String,
    pub number: u16,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Solution {
    pub name: String,
    pub expect: Option<Failure>,
    pub allow_wa: bool,
    pub allow_tle: bool,
    pub allow_re: bool,
    /// It is only a function, which the grader calls.
    pub function: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Failure {
    Wa,
    Tle,
    Re,
}

impl Default for Info {
    fn default() -> Self {
        Self {
            timelimit: 0.0,
            checker: "checker.cpp".into(),
            verifier: "verifier.cpp".into(),
            tests: Vec::new(),
            solutions: Vec::new(),
            params: Table::new(),
        }
    }
}

impl Info {
    pub fn read(root: &Root) -> Result<Self> {
        let file = root.manifest(FILE)?.with_context(|| format!("{FILE} is gone"))?;
        let info: Self = toml::from_str(&file.text).map_err(|error: toml::de::Error| {
            file.fault(error.span().map_or(0, |span| span.start), error.message())
        })?;
        let has_limit = info.timelimit > 0.0 && info.timelimit.is_finite();
        ensure!(has_limit, "{} needs a `timelimit` above 0", file.shown);
        Ok(info)
    }

    pub fn params_header(&self) -> Result<String> {
        let mut header = String::new();
        for (key, value) in &self.params {
            let value = match value {
                Value::Integer(number) => format!("(long long){number}"),
                Value::Float(number) => format!("{number:?}"),
                Value::String(text) => format!("\"{text}\""),
                _ => bail!("{FILE}: the parameter {} is no number or text", printable(key)),
            };
            header += &format!("#define {key} {value}\n");
        }
        Ok(header)
    }
}

impl Failure {
    /// The format has no limit on memory or output, so going past ours counts as its nearest failure.
    pub fn verdicts(self) -> &'static [Verdict] {
        match self {
            Self::Wa => &[Wa, Ole],
            Self::Tle => &[Tle],
            Self::Re => &[Rte, Mle],
        }
    }
}
