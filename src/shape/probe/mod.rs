//! Finds a problem's true specification from a few samples, by asking its validator.

use std::time::Instant;

use anyhow::Result;

use super::specification::Specification;

/// `None` if no new input was accepted.
pub fn probe(
    _samples: &[&[u8]],
    _accepts: &(dyn Fn(&[u8]) -> Result<bool> + Sync),
    _deadline: Instant,
) -> Result<Option<Specification>> {
    Ok(None)
}
