//! The cuts to try: halves of everything, then ever smaller parts of each list.

use std::cmp::Reverse;
use std::ops::Range;

use super::pass::{Edit, Effort, Pass};
use crate::base::order::Order;
use crate::shape::edit::Redirect;
use crate::shape::rules::Rules;
use crate::shape::{FieldId, Instance, edit};

type Stretches = Vec<Range<usize>>;

pub fn cut(pass: &mut Pass, effort: Effort) -> bool {
    let rules = pass.rules;
    let halving =
        |way| Box::new(move |instance: &Instance| halve_all(instance, rules, way)) as Edit;
    let mut has_gained = false;
    for depth in 1..=effort.depth {
        for &size in &rules.sizes {
            has_gained |= depth == 1 && pass.sweep(|instance| wholesale(instance, rules, size));
            has_gained |=
                pass.sweep(|instance| parts(instance, rules, size, depth, effort.singles));
        }
        if depth == 1 && rules.sizes.len() > 1 {
            has_gained |= pass.sweep(|_| [Redirect::Remove, Redirect::Follow].map(halving).into());
        }
        // After a gain, large cuts may work again.
        if has_gained && depth > 1 {
            break;
        }
    }
    if !has_gained {
        for &size in &rules.sizes {
            has_gained |=
                pass.sweep(|instance| in_step(instance, rules, size, effort.depth.min(4)));
        }
    }
    has_gained
}

/// Halves every size at once, which keeps the relations between them.
fn halve_all(instance: &Instance, rules: &Rules, redirect: Redirect) -> Option<Instance> {
    let mut halved = instance.clone();
    for &size in &rules.sizes {
        // A size may have fallen already, as its items went with others.
        if 3 * halved.total(size) > 2 * instance.total(size) {
            let gone = halves(&halved, rules, size, false);
            edit::drop_items(&mut halved, rules, size, gone, redirect)?;
        }
    }
    edit::drop_offenders(&mut halved, rules)?;
    edit::settle(halved, rules)
}

/// In every row, one half of the items, as far as the size may fall.
fn halves(instance: &Instance, rules: &Rules, size: FieldId, is_first: bool) -> Vec<bool> {
    let rows = instance.values[size].iter().flat_map(|&all| {
        let kept = rules.domains[size].near((all + 1) / 2, all);
        (0..all).map(move |item| if is_first { item < all - kept } else { item >= kept })
    });
    rows.collect()
}

/// The items that at most `most` indices name: unused nodes, or the leaves of a tree.
fn rare(instance: &Instance, rules: &Rules, size: FieldId, most: usize) -> Vec<bool> {
    let starts = edit::starts(instance, size);
    let mut uses = vec![0; starts[starts.len() - 1]];
    for (field, reference) in rules.referrers(size) {
        let owners = instance.owners(rules.schema.table_of(field), rules.schema.table_of(size));
        for (value, row) in instance.values[field].iter().zip(owners) {
            let items = &mut uses[starts[row]..starts[row + 1]];
            if let Some(uses) = items.get_mut((value - reference.base) as usize) {
                *uses += 1;
            }
        }
    }
    uses.into_iter().map(|uses| uses <= most).collect()
}

/// Cuts across all the rows of `size` at once.
fn wholesale<'a>(instance: &Instance, rules: &'a Rules, size: FieldId) -> Vec<Edit<'a>> {
    let redirects = Redirect::suited_to(rules, size);
    let cut = move |instance: &Instance, gone: Vec<bool>, way| {
        edit::cut(instance, rules, size, &gone, way)
    };
    let mut cuts: Vec<Edit> = Vec::new();
    for (most, way) in [(0, Redirect::Nearest), (1, Redirect::Follow)] {
        if redirects.len() > 1 && redirects.contains(&way) {
            cuts.push(Box::new(move |whole| cut(whole, rare(whole, rules, size, most), way)));
        }
    }
    for is_first in [false, true].into_iter().filter(|_| instance.values[size].len() > 1) {
        for &way in &redirects {
            cuts.push(Box::new(move |whole| cut(whole, halves(whole, rules, size, is_first), way)));
        }
    }
    cuts
}

/// Drops stretches of the items that one `row` of the size's table counts.
fn without(rules: &Rules, size: FieldId, row: usize, ranges: Stretches, way: Redirect) -> Edit<'_> {
    Box::new(move |instance| {
        let starts = edit::starts(instance, size);
        let mut gone = vec![false; starts[starts.len() - 1]];
        ranges.iter().for_each(|range| gone[starts[row]..][range.clone()].fill(true));
        edit::cut(instance, rules, size, &gone, way)
    })
}

/// In each of the `most` longest lists of `size`, drops each of two to the power `depth` parts.
fn parts<'a>(
    instance: &Instance,
    rules: &'a Rules,
    size: FieldId,
    depth: u32,
    most: usize,
) -> Vec<Edit<'a>> {
    let lengths = &instance.values[size];
    let mut rows: Vec<_> = (0..lengths.len()).collect();
    rows.order_by_key(|&row| Reverse(lengths[row]));
    // Fine cuts of many lists would take too long.
    rows.truncate(most.min(2048 >> depth));
    rows.sort_unstable();

    let redirects = Redirect::suited_to(rules, size);
    let mut cuts = Vec::new();
    for row in rows {
        for ranges in stretches(lengths[row].max(0) as usize, depth) {
            let cut = |&way: &Redirect| without(rules, size, row, ranges.clone(), way);
            cuts.extend(redirects.iter().map(cut));
        }
    }
    cuts
}

/// Cuts a lone list in several places at once, which keeps its symmetry if it has any.
fn in_step<'a>(instance: &Instance, rules: &'a Rules, size: FieldId, depth: u32) -> Vec<Edit<'a>> {
    let &[length @ 4..=i64::MAX] = &instance.values[size][..] else { return Vec::new() };
    let length = length as usize;
    let mut all = Vec::new();
    for depth in 1..=depth {
        let ranges = |span: usize| {
            let part = (span >> depth).max(1);
            (0..span).step_by(part).map(move |start| start..span.min(start + part))
        };
        // The same stretch of each of several equal parts, for a text that repeats itself.
        for parts in [2, 3].into_iter().filter(|&parts| length.is_multiple_of(parts)) {
            for range in ranges(length / parts) {
                let starts = (0..length).step_by(length / parts);
                all.push(starts.map(|start| start + range.start..start + range.end).collect());
            }
        }
        // A stretch and its mirror image, for a palindrome.
        for range in ranges(length / 2) {
            all.push(vec![length - range.end..length - range.start, range]);
        }
    }
    let redirect = Redirect::suited_to(rules, size)[0];
    all.into_iter().map(|ranges| without(rules, size, 0, ranges, redirect)).collect()
}

/// The parts are powers of two long, so that a length that must be even stays so.
fn stretches(length: usize, depth: u32) -> Vec<Stretches> {
    let part = (length.next_power_of_two() >> depth).max(usize::from(length == 1 && depth == 1));
    if part == 0 {
        return Vec::new();
    }
    let only = |range| vec![range];
    let mut stretches = Vec::new();
    if depth == 1 && length > 2 {
        // Many failures show on next to nothing, which is worth a try before halving.
        let few = [1, 2, 16, length / 16].into_iter().filter(|&kept| kept > 0 && 2 * kept < length);
        stretches.extend(few.map(|kept| only(kept..length)));
        stretches.push(vec![0..length / 4, length - length / 4..length]);
    }
    // The end goes first: a program that fails on some query fails without those after it.
    // Brackets and other pairs may start anywhere.
    let step = if part == 2 && length <= 64 { 1 } else { part };
    for end in (1..=length).rev().step_by(step) {
        stretches.push(only(end.saturating_sub(part)..end));
    }
    if depth == 1 {
        stretches.push(only(0..part.min(length)));
    }
    stretches
}
