//! The format and the limits of an input, as a problem's statement prints them.
//!
//! The text is brought to one spelling (`plain`) and cut into `clauses`. The rows of the `format` give
//! a schema, and the `claims` of the other clauses get their `meaning` from its `fields`.

mod claims;
mod clauses;
mod fields;
mod format;
mod meaning;
mod naming;
mod plain;
mod prose;
mod ranges;
mod sentences;
mod structure;
mod terms;
#[cfg(test)]
mod tests;
mod translation;
mod validation;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::rules::{Expression, FieldBound, Inequality, Rules};
use super::{FieldId, MAX_VALUE, Notation, ROOT, text};
use crate::base::display::escape::{printable, shorten};
use crate::base::order::Order;
use crate::model::BoundOrigin;
use claims::{Promise, Stipulation};
use clauses::Clauses;
use fields::NamedSchema;
use meaning::{Required, Requirement};
use plain::{Clause, MAX_QUOTED};

/// The input section of a statement is far shorter.
const MAX_BYTES: usize = 16 << 10;
const MAX_FIELDS: usize = 200;

pub struct Constraints {
    rules: Rules,
    required: Required,
    /// What was understood, in a few lines.
    pub notes: Vec<String>,
    /// What was not, and what is not limited.
    pub warnings: Vec<String>,
}

impl Constraints {
    /// The samples are the problem's tests. They show what the text leaves open, and may be invalid.
    pub fn read(text: &str, samples: &[&[u8]]) -> Result<Self> {
        if text.len() > MAX_BYTES {
            bail!("there are over {MAX_BYTES} bytes; give only the input's format and limits");
        }
        let clauses = clauses::read(text);
        let limits: Vec<_> = clauses.limits.iter().flat_map(|(_, limits)| limits).collect();
        let format = &clauses.format;
        let by_format = || {
            let mut named = format::schema(&format.rows)?;
            let fields = named.schema.fields.len();
            ensure!(fields <= MAX_FIELDS, "the format has over {MAX_FIELDS} values");
            named.settle(&limits, samples);
            Self::new(named, &clauses, samples, false)
        };
        if !format.written.is_empty() {
            return by_format();
        }
        // Prose is easily misread, so its format must be whole, and some test must fit it.
        if !format.rows.is_empty() && format.unused.is_empty() {
            let told = by_format();
            let fits = |it: &Self| samples.iter().any(|test| it.rules.read(test).is_some());
            if samples.is_empty() || told.as_ref().is_ok_and(fits) {
                return told;
            }
        }
        if let (Some(clause), []) = (format.unused.first(), samples) {
            bail!(
                "the format is not understood at {clause}; give a test, or write it a row a line"
            );
        }
        let example = clauses.unknown.first().map(|clause| format!(", not even in {clause}"));
        let example = example.unwrap_or_default();
        ensure!(!limits.is_empty(), "no format and no limit was found{example}");
        let is_kept = |it: &Self| samples.iter().all(|sample| it.objection(sample).is_none());
        let mut first = None;
        for named in naming::candidates(&limits, &super::select(samples))? {
            let reading = Self::new(named, &clauses, samples, true);
            if reading.as_ref().is_ok_and(is_kept) {
                return reading;
            }
            first.get_or_insert(reading);
        }
        first.expect("there is always a reading with the names in order")
    }

    fn new(
        mut named: NamedSchema,
        clauses: &Clauses,
        samples: &[&[u8]],
        is_inferred: bool,
    ) -> Result<Self> {
        let limits: Vec<_> = clauses.limits.iter().flat_map(|(_, limits)| limits).collect();
        named.schema.allows_empty_words = true;
        named.choose_alphabet(&limits, samples);
        named.name_the_rest();
        let mut unknown = clauses.unknown.clone();
        unknown.extend(clauses.format.unused.iter().filter(|_| !is_inferred).cloned());
        let mut required = Vec::new();
        for (clause, limits) in &clauses.limits {
            match meaning::requirements(&named, limits) {
                Some(all) => required.extend(all.into_iter().map(|each| (clause.clone(), each))),
                None => unknown.push(clause.clone()),
            }
        }
        let schema = Arc::new(named.schema);
        let seen: Vec<_> =
            samples.iter().filter_map(|sample| text::read(&schema, sample)).collect();
        let mut rules = structure::rules(&schema, &required, &seen)?;
        let mut checked = Vec::new();
        let mut graph_facts = Vec::new();
        for (clause, requirement) in required {
            let Requirement::Graph(promise, ends) = &requirement else {
                checked.push((clause, requirement));
                continue;
            };
            let Some(facts) = structure::of_graph(&rules, promise, ends, clauses.is_directed)
            else {
                unknown.push(clause);
                continue;
            };
            for fact in facts {
                graph_facts.push(Arc::clone(&fact));
                checked.push((clause.clone(), Requirement::Fact(fact)));
            }
        }
        // Mending goes in this order, and planting a tree would undo the rest.
        rules.facts.splice(..0, graph_facts);
        unknown.order_by(|one, other| (one.line, &one.text).cmp(&(other.line, &other.text)));
        let mut warnings: Vec<_> =
            unknown.iter().map(|clause| format!("{clause} is not understood")).collect();
        warnings.extend(clauses.limits.iter().filter_map(lost_power));
        warnings.dedup();
        let no_tree =
            "there is one edge fewer than nodes, but no clause says that they form a tree";
        warnings.extend(structure::has_unstated_tree(&rules).then(|| no_tree.into()));
        let mut constraints = Self { rules, required: checked, notes: Vec::new(), warnings };
        constraints.describe(clauses, is_inferred);
        Ok(constraints)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// False if a clause was not understood, or a value has no stated limit.
    pub fn is_complete(&self) -> bool {
        self.warnings.is_empty()
    }

    /// Why the input is invalid, if it is. White space that a solution would pass over is allowed.
    pub fn objection(&self, input: &[u8]) -> Option<String> {
        validation::objection(&self.rules.schema, &self.required, input)
    }

    /// As `objection`, but the white space must be exact too.
    pub fn strict_objection(&self, input: &[u8]) -> Option<String> {
        let is_longer = || {
            let schema = &self.rules.schema;
            let lines = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
            text::read(schema, input).is_some_and(|read| lines(&text::write(&read)) < lines(input))
        };
        let blank_end = || {
            (input.ends_with(b"\n\n") && is_longer()).then(|| "it ends with a blank line".into())
        };
        self.objection(input).or_else(|| validation::untidiness(input)).or_else(blank_end)
    }

    fn describe(&mut self, clauses: &Clauses, is_inferred: bool) {
        let Rules { schema, domains, .. } = &self.rules;
        let source = if is_inferred { ", inferred from the tests and named in order," } else { "" };
        self.notes.push(format!("the format{source} is `{}`", validation::outline(schema, ROOT)));
        let mut parts = Vec::new();
        for (id, (field, domain)) in schema.fields.iter().zip(domains).enumerate() {
            let is_implied = matches!(field.notation, Notation::Word { .. })
                || field.notation == Notation::Hidden
                    && !field.name.starts_with('|')
                    && domain.high.origin == BoundOrigin::Stated;
            if is_implied || schema.is_key(id) {
                continue;
            }
            parts.push(self.range(id));
            if domain.high.origin != BoundOrigin::Stated
                || domain.low.origin == BoundOrigin::Guessed
            {
                self.warnings.push(format!("{} lacks a stated limit", field.name));
            } else if domain.high() >= MAX_VALUE - 1 {
                self.warnings.push(format!("{} is read and made only up to 4e18", field.name));
            }
        }
        for (clause, requirement) in &self.required {
            let text = printable(&shorten(&clause.text, MAX_QUOTED)).into_owned();
            let is_shown = match requirement {
                Requirement::Comparison(Inequality { left, right, .. }) => {
                    matches!((left, right), (Expression::Field(_), Expression::Number(_)))
                }
                other => matches!(other, Requirement::Choices(..)),
            };
            if !is_shown && !parts.contains(&text) {
                parts.push(text);
            }
        }
        self.notes.push(format!("the limits are: {}", parts.join("; ")));
        let mut lines: Vec<_> =
            clauses.descriptions.iter().map(|clause| clause.line.to_string()).collect();
        lines.dedup();
        if !lines.is_empty() {
            let lines = lines.join(", ");
            self.notes.push(format!("only what is above was taken from the prose in line {lines}"));
        }
    }

    fn range(&self, field: FieldId) -> String {
        let Rules { schema, domains, .. } = &self.rules;
        let domain = &domains[field];
        let mark = |bound: FieldBound| match bound.origin {
            BoundOrigin::Seen => " (seen)",
            BoundOrigin::Guessed => " (guessed)",
            _ => "",
        };
        let shown = |value: i64| schema.shown(field, value);
        let name = &schema.fields[field].name;
        if let Some(choices) = &domain.choices {
            let separator = if schema.notation(field) == Notation::Letter { "" } else { " " };
            let all = Vec::from_iter(choices.iter().map(|&value| shown(value))).join(separator);
            return format!("{name} one of `{}`{}", shorten(&all, MAX_QUOTED), mark(domain.high));
        }
        let [low, high] = [domain.low, domain.high].map(|bound| shown(bound.value) + mark(bound));
        format!("{name} from {low} to {high}")
    }
}

/// Copying from a web page turns 2·10⁵ into `2·105`, and 2³¹ into `231`.
fn lost_power((clause, limits): &(Clause, Vec<Stipulation>)) -> Option<String> {
    let mut numbers = clause.text.split(|sign: char| !sign.is_ascii_digit()).flat_map(str::parse);
    let number: u32 =
        numbers.find(|number| matches!(number, 103..=109 | 1010..=1018 | 230..=232 | 260..=264))?;
    // The limits in the brackets of prose are clauses of their own.
    let is_bound = |limit: &Stipulation| match limit {
        Stipulation::Comparison(..) => true,
        Stipulation::Promise(_, promise) => {
            matches!(promise, Promise::Bound(..) | Promise::Length(..))
        }
    };
    let warning = format!("{clause} has {number}, which may be a power that lost its ^ in pasting");
    limits.iter().any(is_bound).then_some(warning)
}

/// Reads constraints and then samples, which are `bytes` cut at each zero. It must never panic.
#[cfg(any(test, fuzzing))]
pub fn exercise(bytes: &[u8]) {
    let parts: Vec<_> = bytes.split(|&byte| byte == 0).collect();
    if let Ok(constraints) = Constraints::read(&String::from_utf8_lossy(parts[0]), &parts[1..]) {
        for sample in &parts[1..] {
            constraints.strict_objection(sample);
        }
    }
}
