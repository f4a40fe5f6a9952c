//! Properties that hold for every problem and variant, so a new one is tested by being listed.

mod answers;
mod families;
mod memory;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::catalog::ALL;
use crate::base::cores::Cores;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::Size;
use crate::problems::grid::{Family, GridProblem, Spec};

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 30,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn sized(height: usize, width: usize) -> Spec {
    Spec { size: Size::new(height, width), steps: None }
}

fn every_family() -> impl Iterator<Item = (&'static GridProblem, &'static Family)> {
    ALL.iter().flat_map(|&problem| problem.families.iter().map(move |family| (problem, family)))
}

/// Sides on and around the lengths of a tile and of a word.
fn side() -> impl Strategy<Value = usize> {
    prop_oneof![1..=4usize, 6..=10usize, 11..=40usize, 62..=66usize, 126..=130usize]
}

fn spec() -> impl Strategy<Value = Spec> {
    let steps = prop_oneof![Just(None), (0..=9u64).prop_map(Some), (10..=140u64).prop_map(Some)];
    (side(), side(), steps)
        .prop_map(|(height, width, steps)| Spec { size: Size::new(height, width), steps })
}

fn reference(problem: &GridProblem, draft: &Draft) -> u64 {
    (problem.reference.solver)().solve(&*problem.case(draft), Cores::ONE)
}
