//! Recipes: a pattern for each field, as a short text that makes an input of any size.

mod catalog;
mod describe;
mod limits;
mod notation;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};

use super::make::{MAX_TOKENS, Maker};
use super::rules::Rules;
use super::text;
use crate::base::display::human::grouped;
use crate::base::rng::Rng;
use crate::model::{FieldLimit, Recipe, Recipes};
use limits::Gauge;

/// The recipes for one problem's rules.
pub struct RecipeBook {
    maker: Maker,

    gauges: Vec<Gauge>,
}

impl RecipeBook {
    /// Refuses limits that are too large to make.
    pub fn new(rules: Rules) -> Result<Self> {
        let maker = Maker::new(&rules);
        if let Some((size, limit)) = maker.oversized {
            bail!(
                "cannot make an input in which {} is {}: it would have more than {} values; state a lower limit",
                describe::subject(&maker, size),
                grouped(limit as u64),
                grouped(MAX_TOKENS as u64),
            );
        }
        Ok(Self { gauges: limits::gauges(&maker), maker })
    }

    /// Checks a recipe that a person typed, and gives it in its usual spelling.
    pub fn parse(&self, text: &str) -> Result<Recipe> {
        Ok(self.maker.write(&self.maker.read(text)?))
    }
}

impl Recipes for RecipeBook {
    fn catalog(&self) -> Vec<Recipe> {
        catalog::catalog(&self.maker)
    }

    fn vary(&self, rng: &mut Rng, parent: &Recipe, partner: &Recipe) -> Recipe {
        let read = |recipe: &Recipe| {
            self.maker.read(&recipe.0).unwrap_or_else(|_| self.maker.default_plan())
        };
        let plan = catalog::vary(&self.maker, rng, read(parent), &read(partner));
        self.maker.write(&plan)
    }

    fn full_size(&self, recipe: &Recipe) -> u64 {
        self.maker.read(&recipe.0).map_or(1, |plan| self.maker.full_size(&plan) as u64)
    }

    fn make(&self, recipe: &Recipe, size: u64) -> Option<Vec<u8>> {
        let plan = self.maker.read(&recipe.0).ok()?;
        Some(text::write(&self.maker.make(&plan, signed(size))?))
    }

    fn describe(&self, recipe: &Recipe, size: u64) -> String {
        match self.maker.read(&recipe.0) {
            Ok(plan) => describe::describe(&self.maker, &plan, signed(size)),
            Err(_) => recipe.0.clone(),
        }
    }

    fn limits(&self) -> Vec<FieldLimit> {
        self.gauges.iter().map(|gauge| gauge.limit.clone()).collect()
    }

    fn reached(&self, input: &[u8]) -> Option<Vec<i64>> {
        let instance = text::read(&self.maker.schema, input)?;
        Some(self.gauges.iter().map(|gauge| gauge.highest(&instance)).collect())
    }
}

fn signed(size: u64) -> i64 {
    size.clamp(1, i64::MAX as u64) as i64
}
