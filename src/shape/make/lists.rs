//! Patterns for single values, lists, words, grids and pairs.

use super::pattern::{Method, Pattern, Spot, item, pattern};
use crate::shape::rules::draw_between;

/// For any value, alone or in a list.
pub static VALUES: &[Pattern] = &[
    item("random", "random", |at| at.random()),
    item("highest", "always {high}", |at| at.high),
    item("lowest", "always {low}", |at| at.low),
    item("middle", "always in the middle of the range", |at| at.spread(1, 2)),
    item("small", "random, within {n} of the plainest value", |at| {
        let plainest = 0.clamp(at.low, at.high);
        draw_between(at.rng, at.low.max(plainest - at.number), at.high.min(plainest + at.number))
    })
    .with(&[2, 1, 8, 100]),
    item("large", "random, within {n} of {high}", |at| {
        draw_between(at.rng, at.low.max(at.high - at.number), at.high)
    })
    .with(&[100, 1, 10_000]),
    item("extremes", "{low} or {high}, at random", |at| at.rng.pick(&[at.low, at.high])),
];

/// For lists of anything: numbers, letters and kinds of line.
pub static SEQUENCES: &[Pattern] = &[
    item("ascending", "ascending over the whole range", |at| at.spread(at.place, at.last())),
    item("descending", "descending over the whole range", |at| at.spread(at.left(), at.last())),
    item("alternating", "{low} and {high} in turn", |at| at.end(at.place % 2 == 1)),
    item("halves", "{low} in the first half, then {high}", |at| at.end(at.place > at.left())),
    item("odd-last", "{low}, but {high} at the end", |at| at.end(at.left() == 0)),
    item("odd-first", "{high} at the start, then {low}", |at| at.end(at.place == 0)),
    item("odd-middle", "{low}, but {high} in the middle", |at| at.end(at.place == at.length / 2)),
    item("drop", "{high}, but {low} at the end", |at| at.end(at.left() > 0)),
    item("run", "{low} for nine tenths, then random", |at| {
        if at.left() < at.length / 10 { at.random() } else { at.low }
    }),
    item("rare", "{low}, but random once in {n} times", |at| {
        if at.rng.one_in(at.number as usize) { at.random() } else { at.low }
    })
    .with(&[8, 3, 1000]),
    item("few", "drawn from {n} random values", |at| {
        let key = at.rng.below(at.number as usize);
        at.keyed(key as i64)
    })
    .with(&[2, 1, 5, 450]),
    item("periodic", "a random block of {n}, repeated", |at| at.keyed(at.place % at.number))
        .with(&[3, 26, 450]),
    item("saw", "a saw with teeth of {n}", |at| at.spread(at.place % at.number, at.number - 1))
        .with(&[450, 3, 26]),
    item("palindrome", "a random palindrome", |at| at.keyed(at.inset())),
    // A block of 2^11 letters and its complement have one polynomial hash modulo 2^64, in any odd base.
    item("thue-morse", "the Thue-Morse sequence", |at| at.end(at.place.count_ones() % 2 == 1)),
    item("fibonacci-word", "the Fibonacci word", |at| {
        let floor = |place: i64| (place as f64 * 0.381_966_011_250_105_1) as i64;
        at.end(floor(at.place + 2) > floor(at.place + 1))
    }),
    item("zimin", "the Zimin word, like abacaba", |at| {
        at.low + i64::from(at.place.trailing_ones())
    }),
];

/// For lists of numbers, where the order matters to sorts, stacks and search trees.
pub static ORDERS: &[Pattern] = &[
    item("counting", "counting up from {low}", |at| at.dense(at.place, at.last())),
    item("countdown", "counting down to {low}", |at| at.dense(at.left(), at.last())),
    item("pipe", "rising to the middle, then falling", |at| at.spread(at.inset(), at.last() / 2)),
    item("valley", "falling to the middle, then rising", |at| {
        at.spread(at.last() / 2 - at.inset(), at.last() / 2)
    }),
    item("zigzag", "from each end of the range in turn, closing in", |at| {
        let step = at.place / 2;
        at.spread(if at.place % 2 == 0 { step } else { at.last() - step }, at.last())
    }),
    item("rotated", "ascending, with the least moved to the end", |at| {
        at.spread((at.place + 1) % at.length, at.last())
    }),
    // Musser's sequence makes the median of the first, middle and last item the second least, each time.
    item("median-killer", "in the worst order for a median-of-three pivot", |at| {
        let half = at.length / 4 * 2;
        let rank = match at.place + 1 {
            place if place > 2 * half => place,
            place if place > half => 2 * (place - half),
            place if place % 2 == 1 => place,
            place => half + place - 1,
        };
        at.dense(rank - 1, at.last())
    }),
];

pub static COPIES: &[Pattern] = &[
    pattern("copy", "a copy of {sibling}", Method::Copy { is_reversed: false }),
    pattern("reverse", "the reverse of {sibling}", Method::Copy { is_reversed: true }),
];

/// For lists of words or of lists.
pub static LINES: &[Pattern] = &[
    item("same", "random, and the same each time", |at| at.keyed(at.place)),
    item("prefix", "a long common prefix, then a serial number", |at| {
        let base = at.high - at.low + 1;
        at.low + base.checked_pow(at.left().min(64) as u32).map_or(0, |unit| at.line / unit % base)
    }),
];

pub static GRIDS: &[Pattern] = &[
    item("snake", "one path of {low} that winds row by row", |at| {
        let gap = if at.line % 4 == 1 { at.last() } else { 0 };
        at.end(at.line % 2 == 1 && at.place != gap && at.line + 1 < at.lines)
    }),
    item("spiral", "one path of {low} that spirals inwards", |at| {
        let ring = at.inset().min(at.line).min(at.lines - 1 - at.line);
        // One cell of each ring is changed, which shuts a lap or opens the way to the next.
        let is_changed = at.place == ring && at.line == ring + 1;
        at.end((ring % 2 == 1) != is_changed)
    }),
    item("checkerboard", "a checkerboard", |at| at.end((at.line + at.place) % 2 == 1)),
    item("stripes", "rows of {low} and {high} in turn", |at| at.end(at.line % 2 == 1)),
    item("comb", "a comb of {low}", |at| at.end(at.line > 0 && at.place % 2 == 1)),
    item("odd-cell", "{low}, but {high} in the centre", |at| {
        at.end(at.line == at.lines / 2 && at.place == at.length / 2)
    }),
    item("walled", "{low}, but the last cell is walled off by {high}", |at| {
        at.end(at.left() + (at.lines - 1 - at.line) == 1)
    }),
    item("scattered", "{low}, with {high} in {n}% of the cells", |at| {
        let is_wall = (at.rng.below(100) as i64) < at.number;
        at.end(is_wall)
    })
    .with(&[10, 1, 30, 40, 90]),
    item("slope", "rising from the first corner to the last", |at| {
        at.spread(at.line + at.place, at.lines - 1 + at.last())
    }),
    item("winding", "rising along a path that winds row by row", |at| {
        let along = if at.line % 2 == 0 { at.place } else { at.left() };
        at.spread(at.line * at.length + along, at.lines * at.length - 1)
    }),
];

/// For numbers on edges. Each makes a search for shortest paths find better ways again and again.
pub static WEIGHTS: &[Pattern] = &[
    item("across", "least between consecutive nodes, and random elsewhere", |at| {
        if span(at) == 1 { light(at) } else { draw_between(at.rng, light(at), at.high) }
    }),
    item("span", "the edge's span, doubled unless it leaves the first node", |at| {
        span(at) * if at.edge[0] == 0 { 1 } else { 2 }
    }),
    item("falling", "least between consecutive nodes, and else less from later nodes", |at| {
        if span(at) == 1 { light(at) } else { at.high - 2 * at.edge[0] }
    }),
    item("squared", "the square of the edge's span", |at| span(at).saturating_mul(span(at))),
];

/// For an index into a graph that comes before it.
pub static NODES: &[Pattern] = &[
    item("deepest", "always the node farthest from the first", |at| at.landmarks.deepest),
    item("hub", "always the node with the most edges", |at| at.landmarks.hub),
];

pub static NODE_PAIRS: &[Pattern] = &[
    pair("far", "always two nodes that are far apart", |at| {
        [at.landmarks.opposite, at.landmarks.deepest]
    }),
    pair("deepest", "a random node and the node farthest from the first", |at| {
        [at.random(), at.landmarks.deepest]
    }),
    pair("hub", "the node with the most edges and a random node", |at| {
        [at.landmarks.hub, at.random()]
    }),
];

/// For ranges, queries and points.
pub static PAIRS: &[Pattern] = &[
    pair("random", "random", |at| [at.random(), at.random()]),
    pair("widest", "always the two ends of the range", |at| [at.low, at.high]),
    pair("wide", "random, one near each end of the range", |at| {
        let reach = (at.high - at.low) / 16;
        [at.low + draw_between(at.rng, 0, reach), at.high - draw_between(at.rng, 0, reach)]
    }),
    pair("nested", "nested, closing in", |at| {
        let last = 2 * at.length - 1;
        [at.spread(at.place, last), at.spread(last - at.place, last)]
    }),
    pair("disjoint", "short, one after another", |at| {
        [0, 1].map(|end| at.spread(2 * at.place + end, 2 * at.length - 1))
    }),
    pair("points", "a random value, twice", |at| [at.random(); 2]),
    pair("repeated", "always the same", |at| [at.spread(1, 3), at.spread(2, 3)]),
    pair("first", "always the start of the range", |at| [at.low; 2]),
    pair("last", "always the end of the range", |at| [at.high; 2]),
    pair("prefixes", "growing prefixes", |at| [at.low, at.spread(at.place, at.last())]),
    pair("suffixes", "shrinking suffixes", |at| [at.spread(at.place, at.last()), at.high]),
    pair("sliding", "a window of half the range that slides along", |at| {
        [0, at.last()].map(|end| at.spread(at.place + end, 2 * at.last()))
    }),
    pair("jumping", "at each end of the range in turn", |at| [at.end(at.place % 2 == 1); 2]),
    pair("diagonal", "points along the diagonal", |at| [at.spread(at.place, at.last()); 2]),
    pair("antichain", "one rising while the other falls", |at| {
        [at.place, at.left()].map(|step| at.spread(step, at.last()))
    }),
    pair("lattice", "the points of a square lattice", |at| {
        let side = at.last().isqrt() + 1;
        [at.place / side, at.place % side].map(|step| at.spread(step, side - 1))
    }),
    // All of them are on the convex hull, as far as the range has room.
    pair("parabola", "points along a parabola", |at| {
        [at.dense(at.place, at.last()), at.dense(at.place.pow(2), at.last().pow(2))]
    }),
];

const fn pair(name: &'static str, words: &'static str, make: fn(&mut Spot) -> [i64; 2]) -> Pattern {
    pattern(name, words, Method::Pair(make))
}

fn span(at: &Spot) -> i64 {
    (at.edge[0] - at.edge[1]).abs()
}

/// The least weight that is still a cost.
fn light(at: &Spot) -> i64 {
    1.clamp(at.low, at.high)
}
