//! The cuts to try: halves of everything, then ever smaller parts of each list.

use std::cmp::Reverse;
use std::ops::Range;

use super::pass::{Effort, Pass};
use crate::shape::edit::{Cut, Edit, Items, Redirect};
use crate::shape::instance::Instance;
use crate::shape::rules::Rules;
use crate::shape::schema::FieldId;

pub fn cut(pass: &mut Pass, effort: Effort) -> bool {
    let sizes = &pass.rules.sizes;
    let halvings = |_: &Instance, _: &Rules| {
        vec![Edit::HalveAll(Redirect::Remove), Edit::HalveAll(Redirect::Follow)]
    };
    let mut has_gained = false;
    for depth in 1..=effort.depth {
        for &size in sizes {
            if depth == 1 {
                has_gained |= pass.sweep(|instance, rules| wholesale(instance, rules, size));
            }
            has_gained |=
                pass.sweep(|instance, rules| parts(instance, rules, size, depth, effort.singles));
        }
        if depth == 1 && sizes.len() > 1 {
            has_gained |= pass.sweep(halvings);
        }
        // After a gain, large cuts may work again.
        if has_gained && depth > 1 {
            break;
        }
    }
    if !has_gained {
        for &size in sizes {
            has_gained |=
                pass.sweep(|instance, rules| in_step(instance, rules, size, effort.depth.min(4)));
        }
    }
    has_gained
}

/// Cuts across all the rows of `size` at once.
fn wholesale(instance: &Instance, rules: &Rules, size: FieldId) -> Vec<Edit> {
    let redirects = Redirect::suited_to(&instance.schema, rules, size);
    let mut cuts = Vec::new();
    if redirects.len() > 1 {
        cuts.push(Cut { size, items: Items::Rare { most: 0 }, redirect: Redirect::Nearest });
    }
    if redirects.contains(&Redirect::Follow) {
        cuts.push(Cut { size, items: Items::Rare { most: 1 }, redirect: Redirect::Follow });
    }
    if instance.values[size].len() > 1 {
        for is_first in [false, true] {
            cuts.extend(redirects.iter().map(|&redirect| Cut {
                size,
                items: Items::Half { is_first },
                redirect,
            }));
        }
    }
    cuts.into_iter().map(Edit::Cut).collect()
}

/// In each of the `most` longest lists of `size`, drops each of two to the power `depth` parts.
fn parts(instance: &Instance, rules: &Rules, size: FieldId, depth: u32, most: usize) -> Vec<Edit> {
    let lengths = &instance.values[size];
    let mut rows: Vec<_> = (0..lengths.len()).collect();
    rows.sort_by_key(|&row| Reverse(lengths[row]));
    // Fine cuts of many lists would take too long.
    rows.truncate(most.min(2048 >> depth));
    rows.sort_unstable();

    let redirects = Redirect::suited_to(&instance.schema, rules, size);
    let mut cuts = Vec::new();
    for row in rows {
        for ranges in stretches(lengths[row].max(0) as usize, depth) {
            let items = Items::Stretches { row, ranges };
            cuts.extend(redirects.iter().map(|&redirect| Cut {
                size,
                items: items.clone(),
                redirect,
            }));
        }
    }
    cuts.into_iter().map(Edit::Cut).collect()
}

/// Cuts a lone list in several places at once, which keeps its symmetry if it has any.
fn in_step(instance: &Instance, rules: &Rules, size: FieldId, depth: u32) -> Vec<Edit> {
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
    let redirect = Redirect::suited_to(&instance.schema, rules, size)[0];
    let cut = |ranges| Cut { size, items: Items::Stretches { row: 0, ranges }, redirect };
    all.into_iter().map(cut).map(Edit::Cut).collect()
}

/// The parts are powers of two long, so that a length that must be even stays so.
fn stretches(length: usize, depth: u32) -> Vec<Vec<Range<usize>>> {
    let part = (length.next_power_of_two() >> depth).max(usize::from(length == 1 && depth == 1));
    if part == 0 {
        return Vec::new();
    }
    let only = |range| vec![range];
    let mut stretches = Vec::new();
    if depth == 1 && length > 2 {
        // Many failures show on next to nothing, which is worth a try before halving.
        for kept in
            [1, 2, 16, length / 16].into_iter().filter(|&kept| kept > 0 && 2 * kept < length)
        {
            stretches.push(only(kept..length));
        }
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
