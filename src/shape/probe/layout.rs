//! Chooses among the layouts that fit the samples.

use rayon::prelude::*;

use super::belief::{Belief, Filling};
use super::questions::Questioner;
use super::request::InputRequest;
use crate::shape::{FieldId, Instance, RowPart, Times, infer, integer};

/// Lines that may start with this number start with data, and not with their kind.
const NO_KIND: i64 = 7;

/// Under the true layout, each count can change.
pub fn choose<'a>(samples: &[&[u8]], questioner: &'a Questioner) -> Option<Belief<'a>> {
    let readings = infer::readings_to_probe(samples).into_iter();
    let mut rivals: Vec<_> = readings.map(|each| Belief::new(each, samples, questioner)).collect();
    rivals.retain(|belief| !belief.examples.is_empty());
    if rivals.iter().any(has_numbered_kinds)
        && let Some(plain) =
            rivals.iter().find(|it| !has_numbered_kinds(it) && !has_ragged_lines(it))
        && starts_with_data(plain)
    {
        rivals.retain(|belief| !has_numbered_kinds(belief));
    }
    if rivals.len() == 1 {
        return rivals.pop();
    }
    let mut best: Option<(i64, Belief)> = None;
    let mut most_explained = 0;
    for belief in rivals {
        let mut counts = belief.numbers();
        counts.retain(|&field| belief.schema.is_length(field));
        // A layout that works can only be beaten by one in which more of the numbers are counts.
        let explained = counts.iter().filter(|&&count| !belief.schema.is_hidden(count)).count() + 1;
        if explained <= most_explained {
            continue;
        }
        let changed = counts.par_iter().filter(|&&count| can_change(&belief, count)).count();
        let works = changed == counts.len() && changed > 0;
        if works {
            most_explained = explained;
        }
        let score = 2 * changed as i64 - counts.len() as i64;
        if works || most_explained == 0 && best.as_ref().is_none_or(|best| score > best.0) {
            best = Some((score, belief));
        }
    }
    best.map(|best| best.1)
}

fn like_a_sample(belief: &Belief, filling: Filling) -> InputRequest {
    let mut request = InputRequest { filling, ..belief.request(&[]) };
    let largest = &belief.examples[belief.examples.len() - 1];
    for (value, column) in request.point.iter_mut().zip(&largest.values) {
        *value = column.iter().copied().max().unwrap_or(*value);
    }
    request
}

fn can_change(belief: &Belief, count: FieldId) -> bool {
    let tries = [(1, Filling::Copied), (2, Filling::Random(1)), (-1, Filling::Copied)];
    tries.into_iter().any(|(step, filling)| {
        let mut request = like_a_sample(belief, filling);
        request.point[count] += step;
        request.point[count] > 0 && belief.accepts(belief.build(&request).as_ref())
    })
}

fn has_numbered_kinds(Belief { schema, rules, .. }: &Belief) -> bool {
    let keys = schema.field_ids().filter(|&field| schema.is_key(field));
    let mut kinds = keys.flat_map(|key| rules.domains[key].choices.iter().flatten());
    kinds.any(|&kind| integer(&schema.symbols[kind as usize]).is_some())
}

/// Such lines may hold anything, so they say nothing against kinds.
fn has_ragged_lines(Belief { schema, .. }: &Belief) -> bool {
    schema.tables.iter().any(|table| table.times == Times::RestOfLine)
}

/// Whether each repeated line that starts with a small number may start with a larger one.
fn starts_with_data(belief: &Belief) -> bool {
    let mut firsts = belief.schema.tables[1..].iter().filter_map(|table| match table.items[..] {
        [RowPart::Token(first), RowPart::Token(_), ..] => Some(first),
        _ => None,
    });
    firsts.all(|first| {
        !belief.schema.is_integer(first)
            || belief.schema.is_length(first)
            || belief.rules.domains[first].high() >= NO_KIND
            || belief.accepts(with_no_kind(belief, first).as_ref())
    })
}

fn with_no_kind(belief: &Belief, first: FieldId) -> Option<Instance> {
    let mut request = like_a_sample(belief, Filling::Copied);
    for &size in &belief.rules.sizes {
        request.point[size] += NO_KIND;
    }
    let mut instance = belief.build(&request)?;
    if !instance.values[first].contains(&NO_KIND) {
        *instance.values[first].last_mut()? = NO_KIND;
    }
    Some(instance)
}
