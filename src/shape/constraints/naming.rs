//! Gives the names in limits that come with no format to the fields that the tests show.

use anyhow::{Context, Result};

use super::claims::Stipulation;
use super::fields::NamedSchema;
use super::terms::Variable;
use crate::shape::{Notation, Schema, infer};

/// Readings of the tests, the likeliest first: the names as they come, and then with two swapped,
/// since `1 <= k <= n` names `k` first.
pub fn candidates(limits: &[&Stipulation], samples: &[&[u8]]) -> Result<Vec<NamedSchema>> {
    let inferred = infer::rivals(samples, true);
    let schema = &inferred
        .first()
        .context("there are limits but no format, and no tests to infer one from; put the format first, a row a line, as in `n` and `a_1 ... a_n`")?
        .schema;
    let names = names(limits);
    let mut all = vec![assign(schema, &names)];
    for place in 1..names.len().min(schema.fields.len()) {
        let mut swapped = names.clone();
        swapped.swap(place - 1, place);
        all.push(assign(schema, &swapped));
    }
    Ok(all)
}

fn names(limits: &[&Stipulation]) -> Vec<Variable> {
    let mut names: Vec<Variable> = Vec::new();
    for limit in limits {
        let variables = match limit {
            Stipulation::Comparison(left, _, right) => {
                [left.variables(), right.variables()].concat()
            }
            Stipulation::Promise(names, _) => {
                names.iter().filter(|name| name.name.len() == 1).collect()
            }
        };
        for variable in variables {
            let item = variable.with_lost_subscript();
            let variable = item.as_ref().unwrap_or(variable);
            let is_known = |name: &str| names.iter().any(|known| known.name == name);
            let is_compound = variable
                .name
                .split_at_checked(1)
                .is_some_and(|(first, rest)| is_known(first) && is_known(rest));
            let is_new = names.iter().all(|known| known.full_name() != variable.full_name());
            if is_new && !is_compound && !["i", "j"].contains(&&*variable.name) {
                names.push(variable.clone());
            }
        }
    }
    names
}

/// A name with a subscript passes over the values that are in no list.
fn assign(schema: &Schema, names: &[Variable]) -> NamedSchema {
    let mut named = NamedSchema { schema: schema.clone(), ..NamedSchema::default() };
    let is_written = |field| !matches!(schema.notation(field), Notation::Hidden | Notation::Letter);
    let mut free = schema.fields_where(|field| is_written(field) && !schema.is_key(field));
    for name in names {
        let is_item = !name.index.is_empty() && name.full_name() == name.name;
        if let Some(place) = free.iter().position(|&field| !is_item || !schema.is_scalar(field)) {
            named.name(free.remove(place), &name.full_name());
        }
    }
    named
}
