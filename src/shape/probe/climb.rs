//! Finds the last number that is accepted. Limits are nearly always round, so those are tried first.

use super::questions::Reply;
use crate::model::BoundOrigin;
use crate::shape::rules::FieldBound;

/// No number is taken higher than this.
pub const MAX_PROBED: i64 = 1_000_000_000_000_000_000;
/// Sizes grow by steps, so that the last accepted input is most of the cost.
pub const SIZE_LADDER: [i64; 10] =
    [100, 1000, 10_000, 100_000, 200_000, 200_001, 1_000_000, 500_000, 1_000_001, 10_000_000];
/// The gaps between primes below `MAX_PROBED` are narrower than this.
const WIDEST_GAP: i64 = 1500;

pub struct Climb<'a> {
    /// The highest number that is known to be accepted.
    good: i64,
    /// The lowest that is not, and why.
    bad: i64,
    refusal: Reply,
    is_allowed: &'a dyn Fn(i64) -> bool,
    ask: &'a mut dyn FnMut(i64) -> Reply,
}

impl<'a> Climb<'a> {
    /// Only numbers that are allowed, such as the even ones, are asked about.
    pub fn new(
        good: i64,
        is_allowed: &'a dyn Fn(i64) -> bool,
        ask: &'a mut dyn FnMut(i64) -> Reply,
    ) -> Self {
        Self { good, bad: MAX_PROBED + 2, refusal: Reply::TooLarge, is_allowed, ask }
    }

    /// Nothing above `ceiling` need be asked about, since other limits rule it out.
    pub fn below(self, ceiling: i64) -> Self {
        if ceiling > MAX_PROBED {
            return self;
        }
        Self { bad: ceiling.max(self.good) + 1, refusal: Reply::Rejected, ..self }
    }

    pub fn run(mut self, hints: &[i64]) -> FieldBound {
        for &hint in hints {
            self.try_at(hint);
        }
        self.bisect_among(multiples(&[10]));
        // One more than a round number was itself such a question.
        if self.good < 100 || self.good % 100 != 1 {
            self.try_next();
        }
        self.bisect_among(multiples(&[20, 25, 30, 50]));
        // Where our own cap is in the way, there is no exact limit to find.
        if self.refusal == Reply::Rejected {
            self.try_next();
            self.try_at(self.bad - 1);
            let powers = (1..60).flat_map(|power| [1 << power, -(1 << power)]);
            self.bisect_among(powers.chain(multiples(&[15, 40, 60, 70, 80, 90])).collect());
            self.try_next();
            self.try_at(self.bad - 1);
            while self.try_at(self.good + (self.bad - self.good) / 2) || self.try_next() {}
        }
        let origin = match self.refusal {
            Reply::Rejected => BoundOrigin::Probed,
            Reply::TooLarge if self.good > 0 => BoundOrigin::Guessed,
            _ => BoundOrigin::Seen,
        };
        FieldBound { value: self.good.min(MAX_PROBED), origin }
    }

    fn bisect_among(&mut self, mut numbers: Vec<i64>) {
        numbers.sort_unstable();
        loop {
            numbers.retain(|&number| self.good < number && number < self.bad);
            if numbers.is_empty() {
                return;
            }
            self.try_at(numbers.remove((numbers.len() - 1) / 2));
        }
    }

    fn try_next(&mut self) -> bool {
        let mut above = (self.good + 1..self.good + WIDEST_GAP).chain([2 * self.good]);
        above.find(|&number| (self.is_allowed)(number)).is_some_and(|number| self.try_at(number))
    }

    /// Asks about the last allowed number up to `wanted`, and says whether that was still open.
    fn try_at(&mut self, wanted: i64) -> bool {
        if wanted >= self.bad || self.refusal == Reply::Unanswered {
            return false;
        }
        let mut open = (self.good + 1..=wanted).rev().take(WIDEST_GAP as usize);
        let Some(number) = open.find(|&number| (self.is_allowed)(number)) else { return false };
        match (self.ask)(number) {
            Reply::Accepted => self.good = number,
            refusal => {
                self.bad = number;
                self.refusal = refusal;
            }
        }
        true
    }
}

/// So many tenths of each power of ten, with either sign.
fn multiples(tenths: &[i64]) -> Vec<i64> {
    let times = |power: u32, tenths: i64| (10_i128.pow(power) * i128::from(tenths) / 10) as i64;
    let all = (0..=18).flat_map(|power| tenths.iter().map(move |&tenths| times(power, tenths)));
    all.flat_map(|number| [number, -number]).collect()
}

/// Whether people would choose it as a limit, give or take one.
pub fn is_round(number: i64) -> bool {
    let number = number.abs();
    let step = 10_i64.pow(number.max(100).ilog10() - 1);
    (number - 1..=number + 1).any(|near| near % step == 0 || near.count_ones() == 1)
}
