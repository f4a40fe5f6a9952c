//! What a pattern is: a name, its meaning in words, and the way that it makes things.

use super::sketch::Sketch;
use crate::base::rng::Rng;
use crate::shape::FieldId;
use crate::shape::rules::draw_between;

pub struct Pattern {
    /// It has no digit, since its number follows it in a recipe.
    pub name: &'static str,
    /// `{n}` stands for its number, and `{low}` and `{high}` for the ends of the range.
    pub words: &'static str,
    /// The numbers worth trying, if it takes one. The first is the default.
    pub numbers: &'static [i64],
    pub method: Method,
}

#[derive(Clone, Copy)]
pub enum Method {
    /// The size that is wanted, by the highest that it can be and the pattern's number.
    Size(Turn, fn(i64, i64) -> i64),
    /// A size that differs from row to row, at random.
    Varied,
    /// The first rows have all that they can of a size's total.
    Piled,
    Item(fn(&mut Spot) -> i64),
    /// Values that are repeated to fill a list.
    Cycle(fn(&Spot) -> Vec<i64>),
    /// The values of an earlier field.
    Copy {
        is_reversed: bool,
    },
    Pair(fn(&mut Spot) -> [i64; 2]),
    Edges(fn(&mut Sketch)),
    /// Puts nodes or edges in another order.
    Arrange(fn(&mut [usize], &mut Rng)),
    /// Says whether an edge is turned round.
    Flip(fn(&mut Rng) -> bool),
    /// Only its number matters, if anything.
    Setting,
}

/// When a size is settled. One that is settled early takes what it wants of a shared limit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    First,
    Early,
    Together,
    Last,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub pattern: &'static Pattern,
    pub number: i64,
}

/// A choice for each slot.
pub type Plan = Vec<Choice>;

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Size,
    Values,
    /// Which of a field's few values counts as the lowest.
    Palette,
    /// The field and the next of its row, together.
    Pair {
        to: FieldId,
    },
    Numbering,
    EdgeOrder,
    Arrows,
    Extras,
    Seed,
}

pub struct Slot {
    pub field: FieldId,
    pub aspect: Aspect,
    /// The first is the default.
    pub menu: Vec<&'static Pattern>,
}

/// The place for which a pattern gives a value.
pub struct Spot<'a> {
    pub rng: &'a mut Rng,
    pub number: i64,
    pub low: i64,
    pub high: i64,
    /// In its list, from 0.
    pub place: i64,
    pub length: i64,
    /// The list's own place, as a word of a list or a row of a grid.
    pub line: i64,
    pub lines: i64,
    /// The field's place in its row.
    pub column: i64,
    /// It is the same throughout a field.
    pub salt: u64,
    /// The ends of the row's edge, in the order in which the graph was drawn.
    pub edge: [i64; 2],
    pub landmarks: Landmarks,
}

/// Nodes of a graph that was made before, as they are written.
#[derive(Clone, Copy, Default)]
pub struct Landmarks {
    /// The farthest from the first node.
    pub deepest: i64,
    /// The farthest from the deepest. In a tree, the two end a longest path.
    pub opposite: i64,
    /// The one with the most edges.
    pub hub: i64,
}

pub const fn pattern(name: &'static str, words: &'static str, method: Method) -> Pattern {
    Pattern { name, words, numbers: &[], method }
}

pub const fn item(name: &'static str, words: &'static str, make: fn(&mut Spot) -> i64) -> Pattern {
    pattern(name, words, Method::Item(make))
}

impl Pattern {
    pub const fn with(self, numbers: &'static [i64]) -> Self {
        Self { numbers, ..self }
    }

    pub fn plain(&'static self) -> Choice {
        Choice { pattern: self, number: self.numbers.first().copied().unwrap_or(0) }
    }
}

impl Slot {
    pub fn default(&self) -> Choice {
        self.menu[0].plain()
    }

    pub fn draw(&self, rng: &mut Rng) -> Choice {
        let pattern = rng.pick(&self.menu);
        match pattern.numbers {
            _ if self.aspect == Aspect::Seed => {
                Choice { pattern, number: rng.within(1..=999) as i64 }
            }
            [] => pattern.plain(),
            numbers => Choice { pattern, number: rng.pick(numbers) },
        }
    }
}

impl Choice {
    pub fn is_random(self) -> bool {
        self.pattern.name == "random"
    }

    pub fn is_graph(self) -> bool {
        matches!(self.pattern.method, Method::Edges(_))
    }
}

impl PartialEq for Choice {
    fn eq(&self, other: &Self) -> bool {
        self.pattern.name == other.pattern.name && self.number == other.number
    }
}

impl Spot<'_> {
    pub fn random(&mut self) -> i64 {
        draw_between(self.rng, self.low, self.high)
    }

    /// A random value that is always the same for one key.
    pub fn keyed(&self, key: i64) -> i64 {
        draw_between(&mut Rng::stream(self.salt, "", key as u64), self.low, self.high)
    }

    pub fn end(&self, is_high: bool) -> i64 {
        if is_high { self.high } else { self.low }
    }

    /// The value for `step`, if the steps from 0 to `last` are spread over the range.
    pub fn spread(&self, step: i64, last: i64) -> i64 {
        let width = i128::from(self.high - self.low);
        self.low + (width * i128::from(step.min(last)) / i128::from(last.max(1))) as i64
    }

    /// The value for `step`, as close to the lowest as the steps from 0 to `last` allow.
    pub fn dense(&self, step: i64, last: i64) -> i64 {
        if last <= self.high - self.low { self.low + step } else { self.spread(step, last) }
    }

    pub fn last(&self) -> i64 {
        self.length - 1
    }

    /// How many places follow.
    pub fn left(&self) -> i64 {
        self.last() - self.place
    }

    /// How far it is to the nearer end of the list.
    pub fn inset(&self) -> i64 {
        self.place.min(self.left())
    }
}
