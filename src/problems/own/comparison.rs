//! Judges an output with no checker program: token by token, with the leniency that a problem asks for.

use anyhow::{Result, bail};

use crate::base::display::escape::{printable, shorten, visible};
use crate::model::Check;

const MAX_SHOWN_CHARACTERS: usize = 40;

/// The default is exact tokens, with any white space between them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenChecker {
    pub ignores_case: bool,
    pub minds_space: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

/// A text as runs of white space, each followed by a token.
struct SpacedTokens<'a> {
    rest: &'a [u8],
}

impl TokenChecker {
    /// Numbers may differ by `tolerance`, absolutely or relatively.
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { absolute_tolerance: Some(tolerance), relative_tolerance: Some(tolerance), ..self }
    }

    /// The default output validator of the ICPC format, given these arguments.
    pub fn from_icpc_flags(flags: &[String]) -> Result<Self> {
        let mut comparison = Self { ignores_case: true, ..Self::default() };
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || match flags.next().and_then(|word| number(word.as_bytes())) {
                Some(tolerance) if tolerance >= 0.0 => Ok(tolerance),
                _ => bail!("`{flag}` must be followed by a number that is not negative"),
            };
            match flag.as_str() {
                "case_sensitive" => comparison.ignores_case = false,
                "space_change_sensitive" => comparison.minds_space = true,
                "float_absolute_tolerance" => comparison.absolute_tolerance = Some(tolerance()?),
                "float_relative_tolerance" => comparison.relative_tolerance = Some(tolerance()?),
                "float_tolerance" => comparison = comparison.with_tolerance(tolerance()?),
                _ => bail!("the default checker has no flag `{}`", printable(flag)),
            }
        }
        Ok(comparison)
    }

    pub fn check(&self, output: &[u8], answer: &[u8]) -> Check {
        if output == answer {
            return Check::Right;
        }
        let mut actual_tokens = SpacedTokens { rest: output };
        let mut expected_tokens = SpacedTokens { rest: answer };
        loop {
            let actual_space = actual_tokens.take(is_space);
            let expected_space = expected_tokens.take(is_space);
            let read = &output[..output.len() - actual_tokens.rest.len()];
            if self.minds_space && actual_space != expected_space {
                let before = &read[..read.len() - actual_space.len()];
                return wrong(before, &spelled(expected_space), &spelled(actual_space));
            }
            let actual = actual_tokens.take(|byte| !is_space(byte));
            let expected = expected_tokens.take(|byte| !is_space(byte));
            if actual.is_empty() && expected.is_empty() {
                return Check::Right;
            }
            if !self.agree(actual, expected) {
                let [expected, actual] = shown_apart(expected, actual);
                return wrong(read, &expected, &actual);
            }
        }
    }

    fn agree(&self, actual: &[u8], expected: &[u8]) -> bool {
        if actual == expected || (self.ignores_case && actual.eq_ignore_ascii_case(expected)) {
            return true;
        }
        let (Some(actual_value), Some(expected_value)) = (number(actual), number(expected)) else {
            return false;
        };
        let size = expected_value.abs();
        let allowed = [self.absolute_tolerance, self.relative_tolerance.map(|share| share * size)];
        let Some(allowed) = allowed.into_iter().flatten().reduce(f64::max) else { return false };
        // Floating point would call two neighbouring integers of 17 digits equal.
        if let (Some(actual), Some(expected)) = (integer(actual), integer(expected)) {
            return actual.abs_diff(expected) as f64 <= allowed;
        }
        // An error of exactly the tolerance must pass, however the decimals were rounded to binary.
        let rounding = if allowed > 0.0 { 4.0 * f64::EPSILON * size.max(allowed) } else { 0.0 };
        (actual_value - expected_value).abs() <= allowed + rounding
    }
}

impl<'a> SpacedTokens<'a> {
    fn take(&mut self, belongs: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().take_while(|&&byte| belongs(byte)).count();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}

fn integer(token: &[u8]) -> Option<i128> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// A finite decimal number. `inf` and `nan` are words.
fn number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

/// `before` is the output up to the difference.
fn wrong(before: &[u8], expected: &str, actual: &str) -> Check {
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let last_line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let passed = last_line.split(|&byte| is_space(byte)).filter(|token| !token.is_empty()).count();
    let token = if passed > 0 { format!(", token {}", passed + 1) } else { String::new() };
    Check::Wrong(format!("line {line}{token}: expected {expected}, got {actual}"))
}

fn spelled(space: &[u8]) -> String {
    format!("\"{}\"", shorten(&space.escape_ascii().to_string(), MAX_SHOWN_CHARACTERS))
}

/// Long tokens are shown from a little before the first byte in which they differ.
fn shown_apart(expected: &[u8], actual: &[u8]) -> [String; 2] {
    let common = expected.iter().zip(actual).take_while(|(first, second)| first == second).count();
    let start = if common < MAX_SHOWN_CHARACTERS - 10 { 0 } else { common - 10 };
    [expected, actual].map(|token| {
        if token.is_empty() {
            return "the end".to_owned();
        }
        let end = token.len().min(start + 8 * MAX_SHOWN_CHARACTERS);
        let text = shorten(&visible(&token[start..end]), MAX_SHOWN_CHARACTERS);
        if start > 0 { format!("…{text}") } else { text }
    })
}

/// The complaint about a tolerance such as `1e6`, which lets nearly any number pass.
pub fn lost_minus(tolerance: &str) -> Option<String> {
    let (digits, exponent) = tolerance.split_once(['e', 'E'])?;
    let exponent: u32 = exponent.parse().ok().filter(|&exponent| exponent > 0)?;
    (tolerance.parse::<f64>().ok()? >= 1.0).then(|| {
        format!(
            "a tolerance of {tolerance} lets nearly any number pass; is {digits}e-{exponent} meant?"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(flags: &str) -> Result<TokenChecker> {
        TokenChecker::from_icpc_flags(
            &flags.split_whitespace().map(String::from).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn each_flag_of_the_default_checker_is_honoured() {
        for (flags, output, answer, is_right) in [
            ("", "yes\x0b 1\r\n", "YES 1", true),
            ("", "1.0", "1", false),
            ("", "1 2", "1", false),
            ("", "", "1", false),
            ("case_sensitive", "yes", "YES", false),
            ("space_change_sensitive", "a b\n", "A b\n", true),
            ("space_change_sensitive", "a b", "a b\n", false),
            ("space_change_sensitive", "a\tb", "a b", false),
            ("float_absolute_tolerance 0.5", "+.1e3", "100.5", true),
            ("float_absolute_tolerance 0.5", "101", "100", false),
            ("float_relative_tolerance 0.1", "109.", "100", true),
            ("float_relative_tolerance 0.1", "0.01", "0", false),
            ("float_tolerance 0.1", "0.01 109", "0 100", true),
            ("float_tolerance 1e9", "nan", "1", false),
            ("float_tolerance 1e9", "0x1", "1", false),
            ("float_tolerance 1", "1e999", "2e999", false),
        ] {
            let check = parse(flags).unwrap().check(output.as_bytes(), answer.as_bytes());
            assert_eq!(check == Check::Right, is_right, "{flags}: {output:?} for {answer:?}");
        }
    }

    #[test]
    fn an_unknown_flag_or_a_missing_tolerance_is_refused() {
        for flags in ["float_tolerance", "float_tolerance x", "float_tolerance -1", "fast"] {
            assert!(parse(flags).is_err(), "{flags}");
        }
    }

    #[test]
    fn the_first_difference_is_shown_with_its_place() {
        let note = |output: &str, answer: &str| {
            TokenChecker::default().check(output.as_bytes(), answer.as_bytes())
        };
        assert_eq!(
            note("1\n2 4", "1 2 3"),
            Check::Wrong("line 2, token 2: expected 3, got 4".into())
        );
        assert_eq!(note("", "7"), Check::Wrong("line 1: expected 7, got the end".into()));
        let long = "a".repeat(99);
        assert_eq!(
            note(&format!("{long}b"), &format!("{long}c")),
            Check::Wrong("line 1: expected …aaaaaaaaaac, got …aaaaaaaaaab".into())
        );
    }
}
