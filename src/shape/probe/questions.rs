//! Puts inputs to the validator: each only once, and none after the deadline.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Error, Result};
use xxhash_rust::xxh3::xxh3_128;

use crate::base::locks::lock;
use crate::shape::{Instance, text};

/// A validator with no upper bound must not make us build more than this.
pub const MAX_BYTES: usize = 16 << 20;

pub type Accepts<'a> = &'a (dyn Fn(&[u8]) -> Result<bool> + Sync);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Accepted,
    Rejected,
    TooLarge,
    /// The time is up, or the validator could not be run.
    Unanswered,
}

pub struct Questioner<'a> {
    accepts: Accepts<'a>,
    deadline: Instant,
    answers: Mutex<HashMap<u128, bool>>,
    failure: Mutex<Option<Error>>,
}

impl<'a> Questioner<'a> {
    pub fn new(accepts: Accepts<'a>, deadline: Instant) -> Self {
        Self { accepts, deadline, answers: Mutex::default(), failure: Mutex::default() }
    }

    pub fn is_over(&self) -> bool {
        Instant::now() >= self.deadline || lock(&self.failure).is_some()
    }

    /// `None` stands for an input that was too large to build.
    pub fn ask(&self, instance: Option<&Instance>) -> Reply {
        if self.is_over() {
            return Reply::Unanswered;
        }
        let Some(bytes) = instance.map(text::write).filter(|bytes| bytes.len() <= MAX_BYTES) else {
            return Reply::TooLarge;
        };
        let key = xxh3_128(&bytes);
        let known = lock(&self.answers).get(&key).copied();
        match known.map_or_else(|| (self.accepts)(&bytes), Ok) {
            Ok(is_accepted) => {
                lock(&self.answers).insert(key, is_accepted);
                if is_accepted { Reply::Accepted } else { Reply::Rejected }
            }
            Err(error) => {
                lock(&self.failure).get_or_insert(error);
                Reply::Unanswered
            }
        }
    }

    /// Whether anything but the samples was accepted.
    pub fn finish(self, samples: &[&[u8]]) -> Result<bool> {
        if let Some(error) = lock(&self.failure).take() {
            return Err(error);
        }
        let mut answers = lock(&self.answers);
        for sample in samples {
            answers.remove(&xxh3_128(sample));
        }
        Ok(answers.values().any(|&is_accepted| is_accepted))
    }
}
