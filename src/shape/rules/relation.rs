//! How one number compares with another.

use super::domain::{Interval, draw_between};
use crate::base::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Different,
}

impl Relation {
    /// The strictest relation that all the pairs have, if there are any.
    pub fn of(pairs: impl Iterator<Item = (i64, i64)>) -> Option<Self> {
        let mut seen = [false; 3];
        for (one, other) in pairs {
            seen[(one.cmp(&other) as isize + 1) as usize] = true;
            if seen == [true; 3] {
                break;
            }
        }
        match seen {
            [false, true, false] => Some(Self::Equal),
            [true, false, false] => Some(Self::Less),
            [false, false, true] => Some(Self::Greater),
            [true, true, false] => Some(Self::AtMost),
            [false, true, true] => Some(Self::AtLeast),
            [true, false, true] => Some(Self::Different),
            _ => None,
        }
    }

    pub fn holds(self, one: i64, other: i64) -> bool {
        match self {
            Self::Equal => one == other,
            Self::Less => one < other,
            Self::Greater => one > other,
            Self::AtMost => one <= other,
            Self::AtLeast => one >= other,
            Self::Different => one != other,
        }
    }

    /// Its order, with ties allowed.
    pub fn with_ties(self) -> Self {
        match self {
            Self::Less => Self::AtMost,
            Self::Greater => Self::AtLeast,
            other => other,
        }
    }

    /// The same relation, with the two sides exchanged.
    pub fn reversed(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Different => self,
        }
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Less | Self::Greater)
    }

    pub fn is_below(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }

    pub fn is_above(self) -> bool {
        matches!(self, Self::Greater | Self::AtLeast)
    }

    /// Whether it puts one of the two above the other.
    pub fn is_order(self) -> bool {
        self.is_below() || self.is_above()
    }

    /// Where a number lies that has this relation to one from `low` to `high`.
    pub fn allows(self, [low, high]: Interval) -> Interval {
        match self {
            Self::Equal => [low, high],
            Self::Less => [i64::MIN, high.saturating_sub(1)],
            Self::Greater => [low.saturating_add(1), i64::MAX],
            Self::AtMost => [i64::MIN, high],
            Self::AtLeast => [low, i64::MAX],
            Self::Different => [i64::MIN, i64::MAX],
        }
    }

    /// A value in this relation to `other`, between `low` and `high` if there is room.
    pub fn draw(self, rng: &mut Rng, other: i64, low: i64, high: i64) -> i64 {
        let mut between = |[from, to]: Interval| draw_between(rng, from.max(low), to.min(high));
        match self {
            Self::Equal => other,
            Self::Different if other <= low => between([other + 1, high]),
            Self::Different => match between([low, high - 1]) {
                value if value >= other => value + 1,
                value => value,
            },
            order => between(order.allows([other; 2])),
        }
    }
}
