//! Infers rules from valid inputs, in time proportional to their size.

mod columns;
mod layout;

use std::sync::Arc;

use super::rules::Rules;
use super::text::{SplitText, TokenColumns};
use super::{Instance, Schema, rules};

const MAX_GUESSES: usize = 4;
/// With no validator, guesses that cost at most this much more than the best must all agree.
const TIE: f64 = 0.45;
/// With a validator, guesses that cost at most this much more than the best are worth a try.
const WORTH_A_TRY: f64 = 2.5;
/// The rules compare fields in pairs, so there must not be too many.
const MAX_SCHEMA_FIELDS: usize = 200;

/// What stands between a wrong guess and the user.
#[derive(Clone, Copy, PartialEq)]
enum Caution {
    Unchecked,
    /// A validator sees each input that is made.
    Checked,
    /// A validator is asked about the guess itself.
    Probed,
}

/// The likeliest first. With no validator there is none unless it is safe to act on.
pub fn rivals(samples: &[&[u8]], has_validator: bool) -> Vec<Rules> {
    let caution = if has_validator { Caution::Checked } else { Caution::Unchecked };
    readings(samples, caution).iter().map(rules::learn).collect()
}

/// The samples under each likely layout, with an alphabet that has room for unseen letters.
pub fn readings_to_probe(samples: &[&[u8]]) -> Vec<Instance> {
    readings(samples, Caution::Probed)
}

fn readings(samples: &[&[u8]], caution: Caution) -> Vec<Instance> {
    let has_validator = caution != Caution::Unchecked;
    let is_probed = caution == Caution::Probed;
    let unseen: Vec<_> =
        (0..=u8::MAX).filter(|byte| is_probed && byte.is_ascii_alphanumeric()).collect();
    let texts: Vec<_> = samples.iter().map(|sample| SplitText::new(sample)).collect();
    let mut layouts = layout::guess(&texts, is_probed);
    let Some(best) = layouts.first().filter(|best| has_validator || !best.is_loose) else {
        return Vec::new();
    };
    let most_cost = best.cost + if has_validator { WORTH_A_TRY } else { TIE };
    layouts.retain(|layout| layout.cost <= most_cost);
    if !is_probed {
        layouts.truncate(MAX_GUESSES);
    }
    let readings =
        layouts.into_iter().filter_map(|layout| tabulate(layout.schema, &texts, &unseen));
    readings.filter(|samples| samples.schema.fields.len() <= MAX_SCHEMA_FIELDS).collect()
}

/// Reads all the texts that fit `schema` into one instance, and settles the schema to suit them.
fn tabulate(mut schema: Schema, texts: &[SplitText], unseen: &[u8]) -> Option<Instance> {
    let texts: Vec<_> =
        texts.iter().filter(|text| TokenColumns::read(&schema, &[text]).is_some()).collect();
    let first = texts.first()?;
    schema.has_crlf = first.has_crlf;
    schema.has_last_line_end = texts.iter().any(|text| text.has_last_line_end);
    schema.ends_with_blank_line = first.ends_with_blank_line();
    let mut tokens = TokenColumns::read(&schema, &texts)?;
    columns::choose_notations(&mut schema, &mut tokens, unseen);
    columns::explain_lengths(&mut schema, &tokens);
    tokens.to_instance(&Arc::new(schema))
}
