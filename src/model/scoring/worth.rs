//! What one test is worth, and what a checker's points make of that.

/// What a checker gave an output that it accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Points {
    Number(f64),
    /// Of the test's worth, from 0 to 1.
    Share(f64),
}

/// What a right output scores, and which points a checker may give in place of that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// Whatever the checker gives.
    Nothing,
    /// The checker must give no points.
    Fixed(f64),
    /// The checker must give a number.
    Open,
    /// The checker may give less, as a number or a share.
    UpTo(f64),
    /// The checker may give any other number.
    Usually(f64),
    /// The checker may give a percentage.
    Percent(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TestScore {
    pub score: f64,
    pub max_score: Option<f64>,
}

impl Worth {
    /// An error says what the checker did that the format forbids.
    pub fn score(self, points: Option<Points>) -> Result<TestScore, String> {
        use Points::{Number, Share};
        let score = match (self, points) {
            (Self::Open, None) => {
                return Err("no score, though the test has none of its own".into());
            }
            (Self::Nothing, _) | (_, None) => self.full().unwrap_or_default(),
            (Self::Fixed(_), _) => return Err("a score, though the test takes none".into()),
            (Self::UpTo(full), Some(Number(number))) if number < 0.0 || is_below(full, number) => {
                return Err(format!("the score {number}, which is not from 0 to {full}"));
            }
            (Self::Percent(full), Some(Number(percent))) => full * percent / 100.0,
            (_, Some(Number(number))) => number,
            (_, Some(Share(share))) => share * self.full().ok_or("a multiplier of no maximum")?,
        };
        Ok(TestScore { score, max_score: self.full() })
    }

    pub fn full(self) -> Option<f64> {
        match self {
            Self::Nothing => Some(0.0),
            Self::Open => None,
            Self::Fixed(full) | Self::UpTo(full) | Self::Usually(full) | Self::Percent(full) => {
                Some(full)
            }
        }
    }
}

impl TestScore {
    pub fn is_partial(self) -> bool {
        self.max_score.is_some_and(|max_score| is_below(self.score, max_score))
    }
}

/// By more than rounding: checkers and graders print six decimals, and thirds do not add up exactly.
pub fn is_below(score: f64, other: f64) -> bool {
    other - score > 1e-6 + 1e-12 * score.abs()
}
