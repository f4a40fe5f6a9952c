//! Recipes: a pattern for each field, which makes an input of any size.

use anyhow::{Result, ensure};

use super::specification::Specification;
use super::{make, text};
use crate::base::rng::Rng;
use crate::model::{FieldLimit, Recipe, Recipes};

/// The recipes for one specification.
pub struct RecipeBook {
    specification: Specification,
}

impl RecipeBook {
    pub fn new(specification: Specification) -> Result<Self> {
        Ok(Self { specification })
    }

    pub fn parse(&self, text: &str) -> Result<Recipe> {
        ensure!(text == "random", "there is no recipe called {text:?}");
        Ok(Recipe(text.to_owned()))
    }
}

impl Recipes for RecipeBook {
    fn catalog(&self) -> Vec<Recipe> {
        vec![Recipe("random".to_owned())]
    }

    fn vary(&self, _rng: &mut Rng, parent: &Recipe, _partner: &Recipe) -> Recipe {
        parent.clone()
    }

    fn full_size(&self, _recipe: &Recipe) -> u64 {
        let rules = &self.specification.rules;
        rules.sizes.iter().map(|&size| rules.domains[size].high() as u64).max().unwrap_or(1)
    }

    fn make(&self, recipe: &Recipe, size: u64) -> Option<Vec<u8>> {
        let rng = &mut Rng::stream(0, &recipe.0, 0);
        Some(text::write(&make::any(&self.specification, rng, size as i64)?))
    }

    fn describe(&self, _recipe: &Recipe, size: u64) -> String {
        format!("random values, with sizes up to {size}")
    }

    fn limits(&self) -> Vec<FieldLimit> {
        Vec::new()
    }

    fn reached(&self, _input: &[u8]) -> Option<Vec<i64>> {
        None
    }
}
