//! Paints the diamonds of the live cells if they are few, and leaves the rest to `dilation`.
//!
//! The cost of painting follows from the number of live cells and from K, wherever the cells lie, so
//! no grid can mislead the choice.

use super::dilation::Dilation;
use crate::base::cores::Cores;
use crate::problems::grid::growth::case::Colony;
use crate::problems::grid::growth::diamonds::Diamonds;
use crate::problems::grid::growth::outside::Outside;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn = BuiltIn::new::<Auto>(
    "auto",
    "what the solve command uses: dilation, or painting for few live cells",
);

#[derive(Default)]
struct Auto {
    diamonds: Diamonds,
    dilation: Dilation,
    outside: Outside,
}

impl Algorithm for Auto {
    type Case = Colony;

    fn solve(&mut self, colony: &Colony, cores: Cores) -> u64 {
        let size = colony.size();
        let fills_the_rectangle = colony.steps >= size.height + size.width;
        if !fills_the_rectangle
            && let Some(inside) = self.diamonds.count_within(colony, few_cells(colony), cores)
        {
            return if inside == 0 { 0 } else { inside + self.outside.count(colony) };
        }
        self.dilation.solve(colony, cores)
    }

    fn scratch_bytes(colony: &Colony) -> u64 {
        Diamonds::bytes_for(colony, few_cells(colony))
            + Dilation::scratch_bytes(colony)
            + Outside::bytes_for(colony)
    }
}

/// How many diamonds can be painted in the time of `dilation`. Painting a word costs about what a
/// pass of `dilation` spends on one.
fn few_cells(colony: &Colony) -> usize {
    let passes = 2 * (colony.steps + 1).ilog2() as usize;
    let diamond_rows = colony.size().height.min(2 * colony.steps + 1);
    let diamond_words = colony.alive.stride().min(2 + colony.steps / 32);
    passes * colony.alive.words().len() / (diamond_rows * diamond_words)
}
