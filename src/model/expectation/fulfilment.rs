//! Whether a submission did what is expected of it.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fulfilment {
    Held,
    /// With the reason, such as `WA on secret/03`.
    Broken(String),
    /// The submission was not run, or the tests that could decide have not been.
    Undecided,
}

impl Fulfilment {
    /// Of two demands together.
    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (broken @ Self::Broken(_), _) | (_, broken @ Self::Broken(_)) => broken,
            (Self::Held, Self::Held) => Self::Held,
            _ => Self::Undecided,
        }
    }
}
