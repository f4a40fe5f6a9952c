//! The values that a field may take.

use crate::base::rng::Rng;
use crate::model::BoundOrigin;

/// The lowest and the highest value.
pub type Interval = [i64; 2];

#[derive(Clone, Debug)]
pub struct Domain {
    pub low: FieldBound,
    pub high: FieldBound,
    /// All the values, in order, if they are known one by one.
    pub choices: Option<Vec<i64>>,
    pub properties: Vec<NumberProperty>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldBound {
    pub value: i64,
    pub origin: BoundOrigin,
}

#[derive(Clone, Copy, Debug)]
pub enum NumberProperty {
    PowerOfTwo,
    MultipleOf(i64),
    Prime,
    Odd,
    NotZero,
}

impl FieldBound {
    pub fn seen(value: i64) -> Self {
        Self { value, origin: BoundOrigin::Seen }
    }

    pub fn moved_to(self, value: i64) -> Self {
        if value == self.value { self } else { Self { value, origin: BoundOrigin::Guessed } }
    }
}

impl Domain {
    /// Every number from `low` to `high`. A bound that moves is a guess.
    pub fn moved_to(&self, low: i64, high: i64) -> Self {
        let low = self.low.moved_to(low);
        let high = self.high.moved_to(high);
        Self { low, high, choices: None, properties: Vec::new() }
    }

    pub fn low(&self) -> i64 {
        self.low.value
    }

    pub fn high(&self) -> i64 {
        self.high.value
    }

    pub fn range(&self) -> Interval {
        [self.low(), self.high()]
    }

    pub fn contains(&self, value: i64) -> bool {
        match &self.choices {
            Some(choices) => choices.binary_search(&value).is_ok(),
            None => {
                (self.low()..=self.high()).contains(&value)
                    && self.properties.iter().all(|property| property.holds(value))
            }
        }
    }

    /// The allowed value nearest to zero.
    pub fn plainest(&self) -> i64 {
        match &self.choices {
            Some(choices) => choices.iter().copied().min_by_key(|value| value.abs()).unwrap_or(0),
            None => self.near(0, self.high()),
        }
    }

    /// An allowed value close to `wanted` and at most `high`, if one is easily found.
    pub fn near(&self, wanted: i64, high: i64) -> i64 {
        let wanted = wanted.min(high).max(self.low());
        if let Some(choices) = &self.choices {
            let place = choices.partition_point(|&choice| choice <= wanted);
            return choices.get(place.saturating_sub(1)).copied().unwrap_or(wanted);
        }
        if self.properties.is_empty() {
            return wanted;
        }
        let start = self.properties.iter().fold(wanted, |value, property| match *property {
            NumberProperty::PowerOfTwo => 1 << value.max(1).ilog2(),
            NumberProperty::MultipleOf(step) if value < self.low() + step => {
                value + (-value).rem_euclid(step)
            }
            NumberProperty::MultipleOf(step) => value - value.rem_euclid(step),
            _ => value,
        });
        let mut nearby = (0..100).flat_map(|distance| [start + distance, start - distance]);
        nearby.find(|&value| value <= high && self.contains(value)).unwrap_or(wanted)
    }

    /// A plain value that is not `value`, if there is one.
    pub fn other_than(&self, value: i64) -> i64 {
        let choices = self.choices.iter().flatten().copied();
        let mut others =
            [self.plainest()].into_iter().chain(choices).chain([self.near(value + 1, self.high())]);
        others.find(|&other| other != value).unwrap_or(value)
    }

    pub fn draw(&self, rng: &mut Rng, high: i64) -> i64 {
        match &self.choices {
            Some(choices) if !choices.is_empty() => rng.pick(choices),
            _ => self.near(draw_between(rng, self.low(), high), high),
        }
    }
}

pub fn tally(list: &[i64], value: i64) -> usize {
    list.iter().filter(|&&other| other == value).count()
}

/// Gives `low` if `high` is lower.
pub fn draw_between(rng: &mut Rng, low: i64, high: i64) -> i64 {
    let values = u128::from(high.max(low).abs_diff(low)) + 1;
    low + ((u128::from(rng.word()) * values) >> 64) as i64
}

impl NumberProperty {
    /// What all the sorted values have in common, if chance is an unlikely cause.
    pub fn of(seen: &[i64], is_size: bool) -> Option<Self> {
        let divisor = seen.iter().fold(0, |divisor, value| gcd(divisor, value.abs()));
        // People like round sizes, but few problems ask for them.
        let is_round = is_size && divisor != 2;
        let (&low, &high) = seen.first().zip(seen.last())?;
        let candidates = [
            (Self::PowerOfTwo, seen.len() >= 4 || seen.len() >= 2 && low >= 16),
            (Self::MultipleOf(divisor), seen.len() >= 4 && divisor > 1 && !is_round),
            (Self::Prime, seen.len() >= 5 || !is_size && low > 100),
            (Self::Odd, seen.len() >= 4),
            (Self::NotZero, low < 0 && high > 0),
        ];
        let mut telling = candidates.into_iter().filter(|(_, is_telling)| *is_telling);
        Some(telling.find(|(property, _)| seen.iter().all(|&value| property.holds(value)))?.0)
    }

    pub fn holds(self, value: i64) -> bool {
        match self {
            Self::PowerOfTwo => value > 0 && value.count_ones() == 1,
            Self::MultipleOf(step) => value % step == 0,
            Self::Prime => value > 1 && is_prime(value),
            Self::Odd => value % 2 != 0,
            Self::NotZero => value != 0,
        }
    }
}

/// By the Miller-Rabin test, with bases that make it exact for 64 bits.
pub fn is_prime(value: i64) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let value = value as u128;
    if let Some(base) = BASES.into_iter().find(|base| value.is_multiple_of(*base)) {
        return value == base;
    }
    let twos = (value - 1).trailing_zeros();
    let odd = (value - 1) >> twos;
    BASES.into_iter().all(|base| {
        let mut power = 1;
        for bit in (0..=odd.ilog2()).rev() {
            power = power * power % value * if odd >> bit & 1 == 1 { base } else { 1 } % value;
        }
        let mut squares = std::iter::successors(Some(power), |power| Some(power * power % value));
        power == 1 || squares.by_ref().take(twos as usize).any(|square| square == value - 1)
    })
}

fn gcd(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { gcd(other, one % other) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_told_from_other_numbers() {
        for value in 2..3000 {
            assert_eq!(is_prime(value), (2..value).all(|divisor| value % divisor != 0), "{value}");
        }
        assert!(is_prime((1 << 61) - 1));
        assert!(!is_prime(1_000_000_007 * 998_244_353));
    }
}
