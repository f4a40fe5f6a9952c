//! All that a shape needs to know about a problem's inputs, wherever it was learnt.

use std::sync::Arc;

use super::instance::Instance;
use super::rules::{MAX_ITEMS, Rules};
use super::schema::Schema;
use super::text;

#[derive(Clone)]
pub struct Specification {
    /// The fields, and how they are laid out.
    pub schema: Arc<Schema>,
    pub rules: Rules,
}

impl Specification {
    /// `None` if the text has another layout, or sizes too large to edit.
    pub fn read(&self, bytes: &[u8]) -> Option<Instance> {
        let instance = text::read(&self.schema, bytes)?;
        let is_modest = |&size: &usize| instance.total(size) <= MAX_ITEMS + bytes.len() as i64;
        self.rules.sizes.iter().all(is_modest).then_some(instance)
    }

    pub fn admits(&self, bytes: &[u8]) -> bool {
        self.read(bytes).is_some_and(|instance| self.rules.hold(&instance))
    }

    /// For edits that leave it to the validator to say what matters.
    pub fn lax(&self) -> Self {
        Self { schema: Arc::clone(&self.schema), rules: self.rules.lax(&self.schema) }
    }
}
