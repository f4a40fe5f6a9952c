//! Numbers that are hard for arithmetic, or for the hash tables of standard libraries.

use std::iter::successors;

use super::pattern::{Method, Pattern, Spot, item, pattern};
use crate::shape::rules::is_prime;

/// Finding a large prime takes microseconds, so a long list repeats this many.
const MAX_PRIMES: usize = 2000;

pub static HARD: &[Pattern] = &[
    cycle("prime", "the largest prime", |at| primes_from(at.high).take(1).collect()),
    cycle("composite", "the number with the most divisors", |at| {
        vec![most_divisors(at.high, &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43], 62).1]
    }),
    cycle("semiprime", "the product of two large primes", |at| {
        vec![primes_from(at.high.max(0).isqrt()).take(2).product()]
    }),
    cycle("square", "the square of a large prime", |at| {
        primes_from(at.high.max(0).isqrt()).take(1).map(|prime| prime * prime).collect()
    }),
    item("power", "the largest power of two", |at| 1 << at.high.max(1).ilog2()),
    item("ones", "all ones in binary", |at| (1 << (at.high.max(1) + 1).ilog2()) - 1),
    // Euclid's algorithm takes the most steps on these.
    cycle("fibonacci", "among the two largest Fibonacci numbers", |at| {
        let pairs = successors(Some([1, 1]), |&[one, next]| Some([next, one + next]));
        let mut pair = pairs.take_while(|pair| pair[1] <= at.high).last().unwrap_or([1, 1]);
        pair.rotate_left(at.column as usize % 2);
        pair.to_vec()
    }),
];

pub static HARD_LISTS: &[Pattern] = &[
    cycle("buckets", "keys that share a bucket of std::unordered_map (GCC 12)", |at| {
        one_bucket(at, 2357)
    }),
    cycle("dict", "keys along one probe order of a Python dict", |at| {
        let tables = (3..26).map(|power| (1 << power, (2 << power) / 3));
        one_probe_order(at, tables, 0)
    }),
    cycle("strides", "multiples of a power of two, as large as leaves them distinct", |at| {
        multiples(at, 1 << (at.high / at.length).max(1).ilog2(), at.length)
    }),
    cycle("set", "keys along one probe order of a Python set", |at| {
        let grown = |&slots: &i64| Some(slots * if slots * 3 / 5 > 50_000 { 2 } else { 4 });
        let tables = successors(Some(8), grown).take(15).map(|slots| (slots, (slots - 1) * 3 / 5));
        one_probe_order(at, tables, 9)
    }),
    cycle("primes", "the largest primes", |at| {
        let primes = primes_from(at.high).take_while(|&prime| prime >= at.low);
        primes.take(MAX_PRIMES.min(at.length as usize)).collect()
    }),
    cycle("old-buckets", "keys that share a bucket of an older GCC's std::unordered_map", |at| {
        one_bucket(at, if at.number == 1 { 1741 } else { 1493 })
    })
    .with(&[1, 2]),
    cycle("reserved", "keys that share a bucket of std::unordered_map after reserve({n}n)", |at| {
        multiples(at, bucket_count(at.length * at.number).unwrap_or(1), at.length)
    })
    .with(&[1, 2]),
    cycle("shifted", "multiples of 2^{n}, if any fit", |at| {
        multiples(at, 1 << at.number.min(62), at.length)
    })
    .with(&[16, 10, 20, 32]),
    cycle("multiples", "multiples of {n}, if any fit", |at| multiples(at, at.number, at.length))
        .with(&[10_000, 2, 1_000_000, 1_000_000_007]),
    // Such a permutation has about the highest order that its length allows.
    cycle("cycles", "a permutation whose cycles have the primes as their lengths", |at| {
        let mut ranks = Vec::new();
        for prime in (2..).filter(|&number| is_prime(number)) {
            let start = ranks.len() as i64;
            let length = prime.min(at.length - start);
            if length <= 0 {
                break;
            }
            ranks.extend((1..=length).map(|step| at.dense(start + step % length, at.last())));
        }
        ranks
    }),
    item("powers", "the powers of two, over and over", |at| {
        1 << (at.place % i64::from(at.high.max(1).ilog2() + 1))
    }),
];

/// The bucket counts from 1,000 up that libstdc++ chooses from.
const BUCKET_COUNTS: [i64; 99] = [
    1031, 1109, 1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029, 2179, 2357, 2549, 2753, 2971, 3209,
    3469, 3739, 4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123, 8783, 9497, 10273,
    11113, 12011, 12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281, 26267, 28411,
    30727, 33223, 35933, 38873, 42043, 45481, 49201, 53201, 57557, 62233, 67307, 72817, 78779,
    85229, 92203, 99733, 107897, 116731, 126271, 136607, 147793, 159871, 172933, 187091, 202409,
    218971, 236897, 256279, 277261, 299951, 324503, 351061, 379787, 410857, 444487, 480881, 520241,
    562841, 608903, 658753, 712697, 771049, 834181, 902483, 976369, 1056323, 1142821, 1236397,
    1337629, 1447153, 1565659, 1693859, 1832561, 1982627, 2144977,
];

const fn cycle(name: &'static str, words: &'static str, make: fn(&Spot) -> Vec<i64>) -> Pattern {
    pattern(name, words, Method::Cycle(make))
}

/// Downwards.
fn primes_from(high: i64) -> impl Iterator<Item = i64> {
    (2..=high).rev().filter(|&value| is_prime(value))
}

/// The most divisors that a number up to `high` has, and that number. No exponent is above `most`.
fn most_divisors(high: i64, primes: &[i64], most: u32) -> (i64, i64) {
    let Some((&prime, rest)) = primes.split_first() else { return (1, 1) };
    let options = (1..=most.min(high.max(1).ilog(prime))).map(|exponent| {
        let power = prime.pow(exponent);
        let (divisors, number) = most_divisors(high / power, rest, exponent);
        (divisors * i64::from(exponent + 1), number * power)
    });
    options.max().unwrap_or((1, 1))
}

/// The first positive ones within the range.
fn multiples(at: &Spot, step: i64, most: i64) -> Vec<i64> {
    let factors = (at.low.max(1) - 1) / step + 1..=at.high / step;
    factors.take(most as usize).map(|factor| factor * step).collect()
}

fn bucket_count(least: i64) -> Option<i64> {
    BUCKET_COUNTS.into_iter().find(|&count| count >= least)
}

/// libstdc++ hashes an integer to itself, modulo the bucket count. When the keys outnumber the
/// buckets, it takes the next count that is twice as large. `start` is one count on that way.
///
/// A count is only of use if the range has enough of its multiples to make the table grow to it.
fn one_bucket(at: &Spot, start: i64) -> Vec<i64> {
    let counts: Vec<_> = successors(Some(start), |&count| bucket_count(2 * count)).collect();
    let keys = |count: i64| count.min(at.high / count).min(at.length);
    let reached = counts.windows(2).filter(|pair| keys(pair[1]) > pair[0]);
    let worst = reached.max_by_key(|pair| (at.length - pair[0]) * keys(pair[1]));
    let count = worst.map_or(start, |pair| pair[1]);
    multiples(at, count, count.min(at.length))
}

/// CPython hashes a small integer to itself. After a miss it tries `run` more slots in a row, and
/// then leaps to `5 * slot + 1`, plus what is left of the hash. So this fills the slots that one key
/// tries, and then repeats that key. `tables` has each size of table, with the most keys it takes.
fn one_probe_order(at: &Spot, tables: impl Iterator<Item = (i64, i64)>, run: i64) -> Vec<i64> {
    let target = at.low.max(0);
    let tables: Vec<_> = tables.take_while(|&(slots, _)| slots + target <= at.high).collect();
    let options = tables.windows(2).map(|pair| {
        let (slots, most) = pair[1];
        (slots, (at.length / 2).clamp(pair[0].1 + 2, most - 2))
    });
    let (slots, count) =
        options.max_by_key(|&(_, count)| count * (at.length - count)).unwrap_or((1, 0));
    let mut is_taken = vec![false; slots as usize];
    let mut keys = Vec::new();
    let mut slot = target % slots;
    let mut rest = target;
    while (keys.len() as i64) < count {
        for tried in slot..=slot + if slot + run < slots { run } else { 0 } {
            if !std::mem::replace(&mut is_taken[tried as usize], true) {
                keys.push(target + 1 + (tried - target - 1).rem_euclid(slots));
            }
        }
        rest >>= 5;
        slot = (5 * slot + 1 + rest) % slots;
    }
    keys.truncate(count as usize);
    keys.resize(at.length as usize, target);
    keys
}
