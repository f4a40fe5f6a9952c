//! Whatever is made, mutated or offered in shrinking has the form of the samples.

use std::collections::HashSet;

use super::{shown, slices};
use crate::base::rng::Rng;
use crate::shape::{Scale, Shape, shrink};

/// Returns what the last sample shrinks to, when every input fails.
fn check(
    samples: impl IntoIterator<Item = String>,
    is_valid: impl Fn(&str) -> bool + Sync,
) -> Vec<u8> {
    let samples: Vec<_> = samples.into_iter().map(String::into_bytes).collect();
    let samples = slices(&samples);
    let mut oracle = |input: &[u8]| {
        assert!(str::from_utf8(input).is_ok_and(&is_valid), "{}", shown(input));
        true
    };
    let shape = Shape::learn(&samples, false);
    let rng = &mut Rng::stream(1, "well formed", 0);
    let mut made = HashSet::<_>::from_iter(shape.every_input(20));
    for round in 0..20 {
        for scale in [Scale::UpTo(8), Scale::Relaxed(8), Scale::Extreme] {
            made.extend(shape.make(rng, scale));
        }
        made.extend(shape.mutate(rng, samples[round % samples.len()]));
    }
    assert!(made.len() > 20 && made.iter().all(|input| oracle(input)));
    shrink(samples[samples.len() - 1], &samples, None, false, &mut oracle).unwrap()
}

fn counted_list(input: &str) -> Option<Vec<&str>> {
    let mut tokens = input.split_ascii_whitespace();
    let count: usize = tokens.next()?.parse().ok()?;
    Some(Vec::from_iter(tokens)).filter(|items| items.len() == count)
}

#[test]
fn a_wrapped_list_keeps_its_count_and_its_width() {
    for counts in [[7, 12, 23], [5, 10, 20]] {
        let samples = counts.map(|count| {
            let items =
                Vec::from_iter((0..count).map(|item| (item * count % 13 + item % 4).to_string()));
            let lines = Vec::from_iter(items.chunks(5).map(|line| line.join(" ")));
            format!("{count}\n{}\n", lines.join("\n"))
        });
        let is_narrow = |input: &str| input.lines().all(|line| line.split(' ').count() <= 5);
        let smallest = check(samples, |input| counted_list(input).is_some() && is_narrow(input));
        assert!(smallest.len() < 12, "{}", shown(&smallest));
    }
}

#[test]
fn letters_of_several_bytes_stay_whole_and_are_counted_as_in_the_samples() {
    let measures: [fn(&str) -> usize; 2] = [|word| word.chars().count(), str::len];
    for measure in measures {
        let samples = (8..16).map(|length| {
            let word: String = "가é나다".chars().cycle().skip(length).take(length).collect();
            format!("{}\n{word}\n", measure(&word))
        });
        let smallest = check(samples, |input| {
            input
                .split_once('\n')
                .is_some_and(|(count, word)| count == measure(word.trim()).to_string())
        });
        assert!(smallest.len() < 30, "{}", shown(&smallest));
    }
}

#[test]
fn long_numbers_get_no_leading_zeros() {
    let rng = &mut Rng::stream(2, "digits", 0);
    let mut number = || format!("{}{:020}{:020}", rng.within(1..=9), rng.word(), rng.word());
    let samples = (3..9).map(|count| {
        format!("{count}\n{}\n", Vec::from_iter((0..count).map(|_| number())).join(" "))
    });
    check(samples, |input| {
        counted_list(input)
            .is_some_and(|all| all.iter().all(|item| *item == "0" || !item.starts_with('0')))
    });
}
