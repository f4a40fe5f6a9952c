//! The recipes that a hunt knows, what each has cost, and what it may cost at full size.

use std::collections::HashSet;

use crate::base::order::Order;
use crate::base::stats::median;
use crate::model::{Recipe, Recipes};

/// The shares of its two limits that a program used, beyond what it takes to start.
pub type ResourceLoad = [f64; 2];
pub const TIME: usize = 0;
pub const MEMORY: usize = 1;

pub struct Corpus {
    /// The catalog comes first, and then its variations.
    pub entries: Vec<CorpusEntry>,
    catalog_length: usize,
    known: HashSet<Recipe>,
    programs: usize,
}

pub struct CorpusEntry {
    pub recipe: Recipe,
    pub full_size: u64,
    /// What the validator last said of one of its inputs.
    pub is_valid: Option<bool>,
    /// For each limit, the highest value in the first of its inputs that was timed.
    pub highest_values: Vec<i64>,
    /// One for each program.
    pub curves: Vec<CostCurve>,
}

#[derive(Clone, Default)]
pub struct CostCurve {
    /// A run of this size may still be going on, or have come to nothing.
    pub largest_started: u64,
    /// In ascending order of size.
    points: Vec<(u64, ResourceLoad)>,
}

impl Corpus {
    pub fn new(recipes: &dyn Recipes, programs: usize) -> Self {
        let mut corpus =
            Self { entries: Vec::new(), catalog_length: 0, known: HashSet::new(), programs };
        for recipe in recipes.catalog() {
            corpus.add(recipes, recipe);
        }
        corpus.catalog_length = corpus.entries.len();
        corpus
    }

    pub fn catalog(&self) -> &[CorpusEntry] {
        &self.entries[..self.catalog_length]
    }

    /// The place of the recipe, if it is new.
    pub fn add(&mut self, recipes: &dyn Recipes, recipe: Recipe) -> Option<usize> {
        if !self.known.insert(recipe.clone()) {
            return None;
        }
        self.entries.push(CorpusEntry {
            full_size: recipes.full_size(&recipe).max(1),
            recipe,
            is_valid: None,
            highest_values: Vec::new(),
            curves: vec![CostCurve::default(); self.programs],
        });
        Some(self.entries.len() - 1)
    }

    /// The places of the recipes with the highest predicted loads.
    pub fn costliest(&self, program: usize, resource: usize, count: usize) -> Vec<usize> {
        self.ranking(program, resource).into_iter().take(count).map(|(place, _)| place).collect()
    }

    /// A recipe that may cost more than any has at full size, with its predicted load.
    pub fn most_promising(&self, program: usize) -> Option<(usize, f64)> {
        let best_for = |resource| {
            for (place, load) in self.ranking(program, resource) {
                let entry = &self.entries[place];
                let curve = &entry.curves[program];
                let &(size, _) = curve.points.last()?;
                if size == entry.full_size {
                    break;
                } else if size == curve.largest_started {
                    return Some((place, load));
                }
            }
            None
        };
        [TIME, MEMORY].into_iter().filter_map(best_for).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The recipes that have run and were not rejected, the highest predicted load first.
    fn ranking(&self, program: usize, resource: usize) -> Vec<(usize, f64)> {
        let mut measured = Vec::new();
        for (place, entry) in self.entries.iter().enumerate() {
            let rates = entry.rates(program, resource);
            if !entry.is_rejected() && !rates.is_empty() {
                measured.push((place, rates));
            }
        }
        if measured.is_empty() {
            return Vec::new();
        }
        let usual = median(&Vec::from_iter(measured.iter().map(|(_, rates)| rates[0].rate)));
        let mut ranking: Vec<_> =
            measured.iter().map(|(place, rates)| (*place, predict(rates, usual))).collect();
        ranking.order_by(|one, other| other.1.total_cmp(&one.1));
        ranking
    }
}

impl CorpusEntry {
    pub fn is_rejected(&self) -> bool {
        self.is_valid == Some(false)
    }

    pub fn start(&mut self, programs: &[usize], size: u64) {
        for &program in programs {
            let started = &mut self.curves[program].largest_started;
            *started = size.max(*started);
        }
    }

    /// Only the largest size that was started counts, since smaller ones predict less.
    pub fn observe(&mut self, program: usize, size: u64, load: ResourceLoad) {
        let curve = &mut self.curves[program];
        if size == curve.largest_started {
            curve.points.retain(|&(other, _)| other < size);
            curve.points.push((size, load));
        }
    }

    fn rates(&self, program: usize, resource: usize) -> Vec<LoadRate> {
        let rate = |&(size, load): &(u64, ResourceLoad)| {
            let share = size as f64 / self.full_size as f64;
            LoadRate { share, rate: load[resource] / share }
        };
        self.curves[program].points.iter().map(rate).collect()
    }
}

#[derive(Clone, Copy)]
struct LoadRate {
    /// Of the full size.
    share: f64,
    /// The load divided by that share.
    rate: f64,
}

/// The load at full size, if the cost is a linear part and a quadratic one.
///
/// The rate then lies on a straight line. With one measurement, the line starts at the usual rate.
fn predict(rates: &[LoadRate], usual: f64) -> f64 {
    let (before, last) = match *rates {
        [.., before, last] => (before, last),
        _ => (LoadRate { share: 0.0, rate: usual }, rates[0]),
    };
    let slope = (last.rate - before.rate) / (last.share - before.share);
    last.rate + slope.max(0.0) * (1.0 - last.share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quadratic_part_is_told_from_a_linear_one() {
        let at = |share: f64| LoadRate { share, rate: 0.1 + 4.0 * share };
        assert!((predict(&[at(0.05)], 0.1) - 4.1).abs() < 1e-9);
        assert!((predict(&[at(0.05), at(0.15)], 9.0) - 4.1).abs() < 1e-9);
        let linear = |share| LoadRate { share, rate: 0.3 };
        assert_eq!(predict(&[linear(0.05), linear(0.15)], 0.1), 0.3);
    }
}
